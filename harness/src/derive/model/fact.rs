//! What a statement says of the nodes of a layout.

use super::expr::{Comparison, Condition, Expr, NodeId};
use crate::description::tree::Effect;
use serde::Deserialize;

/// A property that a word or a phrase gives, with no formula.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Trait {
    // Of a list, a string's letters or a column.
    Distinct,
    Rising,
    Falling,
    Rotated,
    // Of a number.
    Prime,
    NoZeroDigit,
    // Of a string.
    NoLeadingZero,
    /// Words with one space between them.
    Spaced,
    Brackets,
    // Of a graph. `Tree` is also said of a list of parents.
    SearchTree,
    Tree,
    Forest,
    Connected,
    Simple,
    NoLoops,
    NoRepeats,
    Directed,
    Acyclic,
    /// Each edge leads away from the first vertex.
    Rooted,
}

impl Trait {
    pub fn is_of_graphs(self) -> bool {
        use Trait::*;
        !matches!(
            self,
            Distinct
                | Rising
                | Falling
                | Rotated
                | Prime
                | NoZeroDigit
                | NoLeadingZero
                | Spaced
                | Brackets
        )
    }
}

/// A value that something may have, or a run of them.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    One(Expr),
    Range(Expr, Expr),
}

impl Choice {
    pub fn holds_for(&self, value: &Expr) -> Condition {
        let at_most =
            |a: &Expr, b: &Expr| Condition::Compare(Comparison::at_most(a.clone(), b.clone()));
        match self {
            Choice::One(only) => Condition::equal(value.clone(), only.clone()),
            Choice::Range(low, high) => {
                Condition::All(vec![at_most(low, value), at_most(value, high)])
            }
        }
    }

    pub fn map(&self, change: impl Fn(&Expr) -> Expr) -> Choice {
        match self {
            Choice::One(only) => Choice::One(change(only)),
            Choice::Range(low, high) => Choice::Range(change(low), change(high)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Compare(Comparison),
    /// It is never a single comparison.
    Require(Condition),
    Among(NodeId, Vec<Choice>),
    /// A string has only these letters.
    Letters(NodeId, Vec<char>),
    /// A string has none of these letters.
    Without(NodeId, Vec<char>),
    Decimals(NodeId, u32),
    Is(NodeId, Trait),
    /// No two rows agree in all these columns.
    Key(Vec<NodeId>),
    /// No value is in both lists.
    Disjoint(NodeId, NodeId),
    /// The first list is a rearrangement of the second.
    Shuffled(NodeId, NodeId),
    /// The number is the value of a node of the tree.
    InTree(NodeId, NodeId),
    /// What this line of a choice does with the container.
    Operation(NodeId, Effect),
    /// All the strings or rows of a list are as long as this one.
    Uniform(NodeId),
    /// These last two change the layout, and then the sentences are read again.
    Text(NodeId),
    Alias(String, Expr),
}

impl Fact {
    pub fn equal(left: Expr, right: Expr) -> Fact {
        Fact::Compare(Comparison::equal(left, right))
    }

    pub fn at_most(left: Expr, right: Expr) -> Fact {
        Fact::Compare(Comparison::at_most(left, right))
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        if let Fact::Compare(comparison) = self { Some(comparison) } else { None }
    }
}

impl From<Condition> for Fact {
    fn from(condition: Condition) -> Fact {
        match condition {
            Condition::Compare(comparison) => Fact::Compare(comparison),
            other => Fact::Require(other),
        }
    }
}

/// `None` if the words were not understood, or cannot be said of these nodes.
pub type Facts = Option<Vec<Fact>>;

/// Joins them all, unless one is lacking or there is none.
pub fn all(each: impl IntoIterator<Item = Facts>) -> Facts {
    let all: Vec<Vec<Fact>> = each.into_iter().collect::<Option<_>>()?;
    (!all.is_empty()).then(|| all.concat())
}
