//! The parts of a rule, once it has been read from its table.

use super::meaning::Meaning;

/// The number of a token that the tables mention.
pub type Symbol = usize;
pub type RuleId = usize;

pub struct Alternative {
    pub parts: Vec<Part>,
    /// Without one, the rule passes on the phrases that its parts found.
    pub meaning: Option<Meaning>,
    /// What stands after the meaning.
    pub text: &'static str,
}

pub enum Part {
    /// One of these tokens.
    Symbols(Vec<Symbol>),
    Rule(RuleId),
    Slot(Slot),
    /// One of these sequences.
    Group(Vec<Vec<Part>>),
    /// Any number of times.
    Repeat(Box<Part>),
    /// It takes no token, but requires that this part matches next, or that it does not.
    Ahead {
        part: Box<Part>,
        is_wanted: bool,
    },
    Start,
    End,
}

/// What code reads, since no table could list it.
#[derive(Clone, Copy)]
pub enum Slot {
    Formula,
    /// The shortest formula, such as the `m` of `m * n`.
    Atom,
    /// A formula with a name in it.
    Variable,
    Run,
    Chain,
    Number,
    /// A number that is not whole.
    Fraction,
    Quoted,
    Sign,
    Word,
    Token,
}
