//! What a description says, and the values of one input that fits it.

use super::alphabet::Alphabet;
use super::expr::{Expr, HUGE, Operator, Scope, Slot};
use std::cmp::Ordering;

#[derive(Debug)]
pub struct Description {
    pub(super) root: Shape,
    pub(super) variables: Vec<Variable>,
    pub(super) constraints: Vec<Constraint>,
    /// The variable that counts the tests, if the input is that number and then the tests.
    pub(super) tests: Option<Slot>,
}

/// A named number, or the length of a named list.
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
}

/// `require a <= b`, or `sum(a) <= b` over the whole input.
#[derive(Debug)]
pub struct Constraint {
    pub sides: [Expr; 2],
    /// The results of comparing the sides that satisfy it.
    pub allows: &'static [Ordering],
    pub is_sum: bool,
    /// As it was written. `None` for one that a shape implies, which only steers generation.
    pub text: Option<String>,
    /// It is settled once this variable has its value.
    pub last: Slot,
}

impl Constraint {
    /// For `x % m == r`: what `x` lacks for that, and `m`.
    pub fn step_to_remainder(&self, scope: &Scope) -> Option<(i128, i128)> {
        let ([Expr::Binary(Operator::Remainder, parts), rest]
        | [rest, Expr::Binary(Operator::Remainder, parts)]) = &self.sides
        else {
            return None;
        };
        let modulus = parts[1].whole(scope).abs();
        let step = (rest.whole(scope) - parts[0].whole(scope)).checked_rem_euclid(modulus)?;
        (self.allows == [Ordering::Equal]).then_some((step, modulus))
    }

    pub fn holds(&self, scope: &Scope, added: i128) -> bool {
        let [left, right] = &self.sides;
        let order = if left.has_fraction() || right.has_fraction() {
            left.real(scope).partial_cmp(&right.real(scope))
        } else {
            Some(left.whole(scope).saturating_add(added).cmp(&right.whole(scope)))
        };
        order.is_some_and(|order| self.allows.contains(&order))
    }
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
    pub is_sorted: bool,
    /// The line that ends the list.
    pub until: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Spaced,
    /// A string.
    Joined,
    Lines,
}

/// A graph without loops or repeated edges.
#[derive(Debug)]
pub struct Graph {
    pub vertices: Range,
    pub edges: Expr,
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    /// The record after each edge's vertices.
    pub extra: Shape,
}

impl Shape {
    /// The values that a number, a letter or a word can have here.
    pub fn ends(&self, scope: &Scope) -> Option<(i128, i128)> {
        match self {
            Shape::Number { range, decimals } => Some(range.ends(scope, *decimals)),
            Shape::Letter(alphabet) => Some((0, alphabet.len() as i128 - 1)),
            Shape::Word(words) => Some((0, words.len() as i128 - 1)),
            _ => None,
        }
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
        matches!(self, Shape::Number { range, .. } if [&range.low, &range.high].iter().any(|end| end.any(&mut |leaf| *leaf == Expr::Index)))
    }

    pub fn fields(&self) -> &[Field] {
        if let Shape::Record(fields) | Shape::BinaryTree(fields) = self { fields } else { &[] }
    }
}

/// The values of one input, or of a part of it, in the form of its [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sample {
    One(i128),
    Many(Vec<Sample>),
}

impl Sample {
    pub(super) fn number(&self) -> i128 {
        if let Sample::One(number) = self { *number } else { 0 }
    }

    /// What its name stands for in a bound: a number itself, and a list its length.
    pub(super) fn magnitude(&self) -> i128 {
        if let Sample::Many(items) = self { items.len() as i128 } else { self.number() }
    }

    pub(super) fn items(&self) -> &[Sample] {
        if let Sample::Many(items) = self { items } else { &[] }
    }

    /// How many numbers, letters and words it holds.
    pub fn value_count(&self) -> usize {
        if let Sample::Many(items) = self { items.iter().map(Sample::value_count).sum() } else { 1 }
    }
}
