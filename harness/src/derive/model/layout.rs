//! What an input is made of, and in which order, before anything is known of its bounds.

use super::expr::{ANY_INDEX, Expr, NodeId, Quantity};
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut, Range};

pub const ROOT: NodeId = 0;
/// The spelling of a design class's list of calls.
pub const CALLS: &str = "calls";
/// The spelling of LeetCode's trees and linked lists, whose values are all called `Node.val`.
pub const NODE_VALUES: &str = ".val";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ValueType {
    #[default]
    Unknown,
    Integer,
    Real,
    Text,
    Letter,
    Bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Form {
    /// A number, a letter or a string.
    #[default]
    Value,
    /// A fixed word.
    Word(String),
    /// Many of this node, on one line or as LeetCode's list.
    List(NodeId),
    /// Many of this row, each on lines of its own.
    Block(NodeId),
    Row(Vec<NodeId>),
    /// One of these rows, each of which opens with a word.
    Choice(Vec<NodeId>),
    /// A binary tree of this value.
    Tree(NodeId),
}

/// What the samples show of a node.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    pub values: Option<(f64, f64)>,
    pub lengths: Option<(usize, usize)>,
    /// The numbers in sight that were always its length.
    pub length_is: Option<Vec<NodeId>>,
    pub decimals: u32,
    pub has_words: bool,
    pub letters: BTreeSet<char>,
    pub ends_line: Option<bool>,
}

impl Seen {
    pub fn length(&mut self, length: usize) {
        let (least, most) = self.lengths.unwrap_or((length, length));
        self.lengths = Some((least.min(length), most.max(length)));
    }

    pub fn token(&mut self, token: &str) {
        self.length(token.chars().count());
        self.letters.extend(token.chars());
        let is_padded = token.starts_with('0') && token.len() > 1 && !token.starts_with("0.");
        let is_number = !is_padded && !token.contains(char::is_alphabetic);
        let Some(value) = token.parse::<f64>().ok().filter(|_| is_number) else {
            self.has_words = true;
            return;
        };
        // A float is too coarse for a large integer, so its neighbours stand in.
        let (low, high) = if value.abs() > 1e15 {
            (value.next_down().floor(), value.next_up().ceil())
        } else {
            (value, value)
        };
        let (least, most) = self.values.unwrap_or((value, value));
        self.values = Some((least.min(low), most.max(high)));
        let decimals = token.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        self.decimals = self.decimals.max(decimals as u32);
    }

    pub fn is_below(&self, bound: &Expr) -> bool {
        self.values.zip(bound.as_real()).is_some_and(|((least, _), bound)| least < bound)
    }

    /// Whether some value was written with more than one character.
    pub fn has_long_text(&self) -> bool {
        self.lengths.is_some_and(|(_, most)| most > 1)
    }
}

/// Where the Input section brings a node in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub sentence: usize,
    pub tokens: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// What the statement calls it, without the indices that run.
    pub spellings: Vec<String>,
    pub form: Form,
    pub value_type: ValueType,
    pub parent: NodeId,
    /// Its length, if the layout states it.
    pub count: Option<Expr>,
    /// The index of its first element.
    pub first: i128,
    pub is_tests: bool,
    /// Whether it is an integer that is described as a string of digits.
    pub is_digits: bool,
    pub starts_line: bool,
    pub place: Option<Place>,
    pub seen: Seen,
}

impl Node {
    pub fn new(form: Form, parent: NodeId) -> Node {
        Node { form, parent, ..Node::default() }
    }

    pub fn make_text(&mut self) {
        self.is_digits |= self.value_type == ValueType::Integer;
        self.value_type = ValueType::Text;
    }

    pub fn row(parent: NodeId) -> Node {
        Node::new(Form::Row(Vec::new()), parent)
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// Each comes after its parent.
    pub nodes: Vec<Node>,
    /// Names that stand for no node of their own, such as the `n` of "a string of length n".
    pub aliases: Vec<(String, Expr)>,
    /// Whether it is a function's parameters, and not lines.
    pub is_of_parameters: bool,
}

impl Index<NodeId> for Layout {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Layout {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}

/// Whether an index is a letter that runs over a list.
pub fn is_running(index: &Expr) -> bool {
    matches!(index, Expr::Name(name, more) if more.is_empty() && ["i", "j", "k"].contains(&&**name))
}

/// A name without the indices that run: `x_{i,1}` is spelt `x1`.
pub fn spelling(name: &Expr) -> Option<String> {
    let Expr::Name(base, indices) = name else { return None };
    let label = |index: &Expr| match index {
        _ if is_running(index) => Some(String::new()),
        Expr::Whole(number) => Some(number.to_string()),
        Expr::Name(label, _) => Some(label.clone()),
        _ => None,
    };
    indices.iter().try_fold(base.clone(), |all, index| Some(all + &label(index)?))
}

impl Layout {
    pub fn new(is_of_parameters: bool) -> Layout {
        Layout { nodes: vec![Node::row(ROOT)], aliases: Vec::new(), is_of_parameters }
    }

    /// Adds a node at the end of its parent.
    pub fn add(&mut self, node: Node) -> NodeId {
        let id = self.nodes.len();
        match &mut self[node.parent].form {
            Form::Row(all) | Form::Choice(all) => all.push(id),
            Form::List(item) | Form::Block(item) | Form::Tree(item) => *item = id,
            Form::Value | Form::Word(_) => {}
        }
        self.nodes.push(node);
        id
    }

    /// Turns a list into a block whose rows each hold one of its items.
    pub fn make_block(&mut self, list: NodeId, item: NodeId) {
        self[list].form = Form::Block(ROOT);
        let row = self.add(Node::new(Form::Row(vec![item]), list));
        self[item].parent = row;
        self[item].starts_line = true;
    }

    /// All nodes but the root.
    pub fn ids(&self) -> Range<NodeId> {
        1..self.nodes.len()
    }

    pub fn item(&self, id: NodeId) -> Option<NodeId> {
        match self[id].form {
            Form::List(item) | Form::Block(item) | Form::Tree(item) => Some(item),
            _ => None,
        }
    }

    pub fn fields(&self, id: NodeId) -> &[NodeId] {
        if let Form::Row(all) | Form::Choice(all) = &self[id].form { all } else { &[] }
    }

    pub fn is_list(&self, id: NodeId) -> bool {
        matches!(self[id].form, Form::List(_))
    }

    pub fn is_choice(&self, id: NodeId) -> bool {
        matches!(self[id].form, Form::Choice(_))
    }

    pub fn is_tree(&self, id: NodeId) -> bool {
        matches!(self[id].form, Form::Tree(_))
    }

    pub fn is_text(&self, id: NodeId) -> bool {
        self[id].form == Form::Value
            && matches!(self[id].value_type, ValueType::Text | ValueType::Letter)
    }

    pub fn is_number(&self, id: NodeId) -> bool {
        self[id].form == Form::Value && !self.is_text(id) && self[id].value_type != ValueType::Bool
    }

    pub fn is_called(&self, id: NodeId, name: &str) -> bool {
        self[id].spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(name))
    }

    /// Whether it is the only field of its row.
    pub fn is_alone(&self, id: NodeId) -> bool {
        self.fields(self[id].parent).len() == 1
    }

    /// Its parent, the parent of that, and so on.
    pub fn above(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent)).skip(1)
    }

    pub fn is_within(&self, id: NodeId, outer: NodeId) -> bool {
        id == outer || self.above(id).any(|above| above == outer)
    }

    /// The lists, blocks and trees that it is in, the innermost first. The tests do not count.
    pub fn lists_above(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.above(id).filter(|&above| self.item(above).is_some() && !self[above].is_tests)
    }

    pub fn list_of(&self, id: NodeId) -> Option<NodeId> {
        self.lists_above(id).next()
    }

    /// The field of a row that it is, or that it is an element of.
    pub fn field_of(&self, id: NodeId) -> NodeId {
        let is_field = |&id: &NodeId| matches!(self[self[id].parent].form, Form::Row(_));
        [id].into_iter().chain(self.above(id)).find(is_field).unwrap_or(id)
    }

    /// The line of a choice that it is in.
    pub fn option_of(&self, id: NodeId) -> Option<NodeId> {
        self.above(id).find(|&above| self.is_choice(self[above].parent))
    }

    /// The word that opens this line of a choice.
    pub fn opening_word(&self, option: NodeId) -> &str {
        match self.fields(option).first().map(|&first| &self[first].form) {
            Some(Form::Word(word)) => word,
            _ => "",
        }
    }

    /// The two numbers that open each row of a block, if its rows may be edges.
    pub fn ends(&self, block: NodeId) -> Option<[NodeId; 2]> {
        let (Form::Block(row), false) = (&self[block].form, self[block].is_tests) else {
            return None;
        };
        let is_vertex = |&id: &NodeId| self.is_number(id) && self[id].value_type != ValueType::Real;
        self.fields(*row).first_chunk().copied().filter(|ends| ends.iter().all(is_vertex))
    }

    /// Every node, as they come in the input.
    pub fn in_order(&self) -> Vec<NodeId> {
        let mut all = Vec::new();
        let mut pending = vec![ROOT];
        while let Some(id) = pending.pop() {
            all.push(id);
            pending.extend(self.fields(id).iter().rev().copied().chain(self.item(id)));
        }
        all
    }

    /// Whether it is one letter of a string.
    pub fn is_letter(&self, expr: &Expr) -> bool {
        expr.quantity().is_some_and(|quantity| {
            !quantity.is_length && expr.indices().len() > self.lists_above(quantity.node).count()
        })
    }

    /// The numbers, letters and strings that it is made of.
    pub fn values_in(&self, outer: NodeId) -> Vec<NodeId> {
        self.ids().filter(|&id| self[id].form == Form::Value && self.is_within(id, outer)).collect()
    }

    /// Whether some list or block is as long as this number says.
    pub fn is_count(&self, id: NodeId) -> bool {
        let mut counts = self.nodes.iter().flat_map(|node| &node.count);
        counts.any(|count| count.as_quantity() == Some(Quantity::value(id)))
    }

    /// A quantity with these last indices. Those that are lacking run over their lists.
    pub fn element(&self, quantity: Quantity, mut indices: Vec<Expr>) -> Expr {
        let lacking = self.lists_above(quantity.node).count().saturating_sub(indices.len());
        let letters = if indices.is_empty() { "ij" } else { "" }.chars().map(Expr::Each);
        indices.splice(..0, letters.chain(std::iter::repeat(ANY_INDEX)).take(lacking));
        Expr::Of(quantity, indices)
    }

    pub fn value(&self, id: NodeId) -> Expr {
        self.element(Quantity::value(id), Vec::new())
    }

    pub fn length(&self, id: NodeId) -> Expr {
        self.element(Quantity::length(id), Vec::new())
    }

    /// Its length, in the terms of the layout if that states it.
    pub fn stated_length(&self, id: NodeId) -> Expr {
        self[id].count.clone().unwrap_or_else(|| self.length(id))
    }
}
