//! What a description says, and the values of one input that fits it.

pub mod alphabet;
pub mod condition;
pub mod domain;
pub mod expr;
pub mod grammar;
pub mod graph;
pub mod rows;
pub mod scope;
pub mod size;

use alphabet::Alphabet;
use condition::Constraint;
use domain::Domain;
use expr::{Elements, Expr, HUGE, Slot, code, letter_code};
use grammar::Grammar;
use scope::{Detail, Scope};

#[derive(Debug)]
pub struct Description {
    pub(in crate::description) root: Shape,
    pub(in crate::description) variables: Vec<Variable>,
    pub(in crate::description) constraints: Vec<Constraint>,
    /// The variable that counts the tests, if the input is that number and then the tests.
    pub(in crate::description) tests: Option<Slot>,
}

/// A named number, letter or word, or the length of a named list.
#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub range: Range,
    pub decimals: u32,
    /// The least and the most that it can ever be.
    pub bounds: (i128, i128),
    /// The amount of input depends on it.
    pub is_size: bool,
    /// Not part of the input: it is read off the first list that it is the length of.
    pub is_hidden: bool,
    pub is_length: bool,
    /// A letter or a word.
    pub is_label: bool,
    /// The variables from this one on are declared inside it, up to itself.
    pub first_inside: Slot,
    /// For a list, or for the column that it is after its block.
    pub elements: Option<Elements>,
    /// How much of those elements a bound or a condition needs.
    pub detail: Option<Detail>,
    /// The constraints that its value has to heed, and those that its elements settle.
    pub rules: Vec<usize>,
    pub element_rules: Vec<usize>,
}

/// Both ends are included.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
}

impl Range {
    pub fn exactly(value: Expr) -> Range {
        Range { low: value.clone(), high: value }
    }

    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.low.mentions(slot) || self.high.mentions(slot)
    }

    pub fn depends_on_index(&self) -> bool {
        self.low.holds(&Expr::Index) || self.high.holds(&Expr::Index)
    }

    /// Its ends, in units of the last decimal.
    pub fn ends(&self, scope: &Scope, decimals: u32) -> (i128, i128) {
        if decimals == 0 {
            return (self.low.whole(scope), self.high.whole(scope));
        }
        let scaled = |end: &Expr, inward: fn(f64) -> f64| {
            let exact = end.real(scope) * 10f64.powi(decimals as i32);
            let is_whole = (exact - exact.round()).abs() <= exact.abs() * 1e-14;
            (if is_whole { exact.round() } else { inward(exact) } as i128).clamp(-HUGE, HUGE)
        };
        (scaled(&self.low, f64::ceil), scaled(&self.high, f64::floor))
    }
}

#[derive(Debug)]
pub enum Shape {
    /// An integer, or a float held in units of its last decimal.
    Number {
        range: Range,
        decimals: u32,
        /// If there are any, it is in one of these, and `range` spans them.
        parts: Vec<Range>,
    },
    /// A character, held as its place in this alphabet.
    Letter(Alphabet),
    /// One of these words, held as its place.
    Word(Vec<String>),
    List(Box<List>),
    Record(Vec<Field>),
    /// One of these records: its place, then its values.
    Choice(Vec<Shape>),
    /// A list of edges, each two vertices from 0 and a record.
    Graph(Box<Graph>),
    /// A record of a count, the nodes' values in in-order, and their depths. The shallowest node
    /// of any run of neighbours is the root of that run, so every such record is a tree.
    BinaryTree(Vec<Field>),
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub slot: Option<Slot>,
    pub shape: Shape,
    pub is_hidden: bool,
    pub ends_line: bool,
}

#[derive(Debug)]
pub struct List {
    pub item: Shape,
    pub length: Range,
    pub layout: Layout,
    pub is_distinct: bool,
    pub order: Order,
    /// The line that ends the list.
    pub until: Option<String>,
    /// It was written as one.
    pub is_permutation: bool,
    pub grammar: Option<Grammar>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Any,
    /// Never falling.
    Rising,
    Falling,
}

impl Order {
    pub fn of(words: &[&str]) -> Order {
        match (words.contains(&"descending"), words.contains(&"sorted")) {
            (true, _) => Order::Falling,
            (_, true) => Order::Rising,
            _ => Order::Any,
        }
    }
}

impl List {
    /// Its item or, for a matrix, the item of a row.
    pub fn element(&self) -> &Shape {
        if let Shape::List(row) = &self.item { &row.item } else { &self.item }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Spaced,
    /// A string.
    Joined,
    Lines,
}

#[derive(Debug)]
pub struct Graph {
    pub vertices: Range,
    pub edges: Expr,
    /// It was written as one.
    pub is_tree: bool,
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    /// The edges lead from the first vertex to every other.
    pub is_rooted: bool,
    pub has_loops: bool,
    pub has_repeats: bool,
    /// The variables `u` and `v`, if the block after an edge names either.
    pub ends: Option<[Slot; 2]>,
    /// The record after each edge's vertices.
    pub extra: Shape,
}

impl Shape {
    pub fn number(range: Range, decimals: u32) -> Shape {
        Shape::Number { range, decimals, parts: Vec::new() }
    }

    /// What a sample may hold for a number, a letter or a word here.
    pub fn places(&self, scope: &Scope) -> Domain {
        match self {
            Shape::Number { range, decimals, parts } if parts.is_empty() => {
                let (low, high) = range.ends(scope, *decimals);
                Domain::between(low, high)
            }
            Shape::Number { parts, decimals, .. } => {
                Domain::union(parts.iter().map(|part| part.ends(scope, *decimals)))
            }
            Shape::Letter(alphabet) => Domain::between(0, alphabet.len() as i128 - 1),
            Shape::Word(words) => Domain::between(0, words.len() as i128 - 1),
            _ => Domain::between(1, 0),
        }
    }

    /// The same, as conditions see them.
    pub fn domain(&self, scope: &Scope) -> Domain {
        let places = self.places(scope);
        if let Shape::Number { .. } = self {
            return places;
        }
        let values = (places.low..=places.high).map(|place| self.value_of(&Instance::One(place)));
        Domain::union(values.map(|value| (value, value)))
    }

    /// What a field's name stands for: a number itself, a letter or a word its code, and a list its
    /// length.
    pub fn value_of(&self, instance: &Instance) -> i128 {
        let place = |count: usize| instance.number().clamp(0, count as i128 - 1) as usize;
        match self {
            Shape::Letter(alphabet) => letter_code(alphabet[place(alphabet.len())]),
            Shape::Word(words) => code(&words[place(words.len())]),
            _ => instance.magnitude(),
        }
    }

    /// The inverse of `value_of`, for a number, a letter or a word.
    pub fn place_of(&self, value: i128) -> i128 {
        let place = match self {
            Shape::Letter(alphabet) => {
                alphabet.iter().position(|&letter| letter_code(letter) == value)
            }
            Shape::Word(words) => words.iter().position(|word| code(word) == value),
            _ => return value,
        };
        place.unwrap_or(0) as i128
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Shape::Number { .. } | Shape::Letter(_) | Shape::Word(_))
    }

    /// Whether it takes whole lines of the input.
    pub fn is_block(&self) -> bool {
        match self {
            Shape::List(list) => list.layout == Layout::Lines,
            other => !other.is_scalar(),
        }
    }

    /// Whether the range of a number in it names this variable.
    pub fn has_bound_on(&self, slot: Slot) -> bool {
        match self {
            Shape::Number { range, .. } => range.mentions(slot),
            Shape::List(list) => {
                list.item.has_bound_on(slot)
                    || (!list.length.is_exact() && list.length.mentions(slot))
            }
            Shape::Graph(graph) => graph.vertices.mentions(slot) || graph.extra.has_bound_on(slot),
            Shape::Choice(options) => options.iter().any(|option| option.has_bound_on(slot)),
            other => other
                .fields()
                .iter()
                .any(|field| !field.is_hidden && field.shape.has_bound_on(slot)),
        }
    }

    pub fn depends_on_index(&self) -> bool {
        matches!(self, Shape::Number { range, .. } if range.depends_on_index())
    }

    pub fn fields(&self) -> &[Field] {
        if let Shape::Record(fields) | Shape::BinaryTree(fields) = self { fields } else { &[] }
    }
}

/// The values of one input, or of a part of it, in the form of its [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Instance {
    One(i128),
    Many(Vec<Instance>),
}

impl Instance {
    /// In a hint, an item that is still to be made.
    pub(in crate::description) const HOLE: Instance = Instance::Many(Vec::new());

    pub(in crate::description) fn number(&self) -> i128 {
        if let Instance::One(number) = self { *number } else { 0 }
    }

    /// A number itself, and of a list its length.
    pub(in crate::description) fn magnitude(&self) -> i128 {
        if let Instance::Many(items) = self { items.len() as i128 } else { self.number() }
    }

    pub(in crate::description) fn items(&self) -> &[Instance] {
        if let Instance::Many(items) = self { items } else { &[] }
    }

    /// How many numbers, letters and words it holds.
    pub fn value_count(&self) -> usize {
        if let Instance::Many(items) = self {
            items.iter().map(Instance::value_count).sum()
        } else {
            1
        }
    }
}
