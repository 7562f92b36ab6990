//! What a phrase can mean. The tables in `english/` name these after a `->`.

use crate::derive::model::fact::Trait;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Meaning {
    /// It restricts nothing.
    Nothing,
    /// It restricts the input in a way that no description can say.
    Unsaid,

    // Formulas, and single tokens.
    Formula,
    /// `a_1, a_2, …, a_n`.
    Run,
    /// One or more comparisons.
    Chain,
    /// A word that the tables do not know.
    Word,

    // A noun phrase, and its parts.
    Thing,
    Count,
    Names,
    /// The `s` of "each letter of s".
    Owner,
    /// "First", "i-th".
    Position,
    Last,
    Pronoun,
    /// The quantifiers "each" and "no".
    Every,
    No,
    /// A quantifier with limits, such as "at least two of".
    Several,

    // Measures of the noun phrases in them.
    SumOf,
    LengthOf,
    NumberOf,
    MagnitudeOf,
    LargestOf,
    SmallestOf,
    /// A sum is over all the tests.
    Overall,

    // Limits. Each holds an amount.
    AtMost,
    Below,
    AtLeast,
    Above,
    Exactly,
    Unequal,

    // Lists of values.
    Choices,
    /// A class of letters, such as `a-z`.
    Letters,
    /// One fixed text.
    Literal,
    /// The values from one to another.
    Span,
    /// The values go to the subjects one by one.
    Respectively,

    // Predicates.
    Not,
    NotAll,
    /// The subject is within the limits.
    Value,
    /// Its absolute value is.
    Magnitude,
    Length,
    /// It has so many rows and columns.
    Dimensions,
    NonEmpty,
    SameLength,
    /// Its length has the property in this phrase.
    LengthIs,
    Among,
    MadeOf,
    Even,
    Odd,
    Multiple,
    Divisor,
    Coprime,
    /// The subjects are equal to each other.
    Equal,
    /// It is an element of the thing in this phrase.
    Within,
    Decimals,
    Permutation,
    Rearranged,
    /// No value is in both subjects.
    Disjoint,
    Palindrome,
    /// A tree's vertices have at most two children.
    Binary,
    /// Rising or falling, with no two alike.
    Increasing,
    Decreasing,
    /// It has none of these values.
    Unwanted,
    StartsWith,
    EndsWith,
    /// Its elements are the parents of vertices.
    Parents,
    /// The order in this phrase holds for the thing in it, and not for the subject.
    OrderedBy,
    /// It is what this statement describes: "is a string of length n".
    Described,
    /// It holds what this statement describes: "contains distinct integers".
    Holds,
    /// It holds something so many times.
    Occurs,
    Occurrence,
    /// The queries of the types in this phrase.
    OfType,

    // Clauses.
    /// A subject, and its predicates.
    Statement,
    /// Predicates of whatever was last spoken of.
    Continuation,
    All,
    Any,
    /// `a ≡ b mod m`.
    Congruent,
    /// No two of the subject are alike.
    AllDistinct,
    NeighboursDiffer,
    /// The number of a design class's calls is within the limits.
    Calls,
    /// Each value of the subject occurs so many times.
    Frequency,
    /// The operations in this phrase are only done while the container holds something.
    NeedsContent,
    /// A condition of the clauses after it, or of the one before it.
    IfBefore,
    IfAfter,

    // Sentences about the lines of the input.
    NewLine,
    /// It speaks of a line that may have been brought in already.
    SameLine,
    /// So many lines follow.
    Rows,
    /// It says how many lines something has, which are most likely described one by one.
    LineCount,
    /// So many things follow, of a line or more each.
    Blocks,
    /// Lines follow until the input ends.
    UntilEnd,
    /// The line holds this.
    Brings,
    /// It also holds this.
    Adds,
    /// An explanation starts here.
    Gloss,
    /// What follows holds for the queries that open with this word.
    Case,
    /// The form of a query, such as `1 l r`.
    Form,

    // Sentences about the output.
    AnyCase,
    AnyOrder,
    AnyInnerOrder,
    Tolerance,
    /// The size of a tolerance, and its kinds.
    Error,
    Absolute,
    Relative,
    SeveralAnswers,
    Interactive,

    #[serde(untagged)]
    Is(Trait),
    #[serde(untagged)]
    Noun(Noun),
}

impl Meaning {
    pub fn noun(self) -> Option<Noun> {
        if let Meaning::Noun(noun) = self { Some(noun) } else { None }
    }

    /// Whether it is a noun phrase, or a measure of one.
    pub fn is_subject(self) -> bool {
        use Meaning::*;
        matches!(self, Thing | SumOf | LengthOf | NumberOf | MagnitudeOf | LargestOf | SmallestOf)
    }

    /// Whether, in a statement or a noun phrase, it says something of the subject.
    pub fn is_property(self) -> bool {
        use Meaning::*;
        let is_quantifier =
            matches!(self, Count | Every | No | Several | Position | Last | Overall);
        let is_naming = matches!(self, Names | Formula | Word | Noun(_) | Owner | Pronoun);
        !self.is_subject() && !is_quantifier && !is_naming
    }
}

/// What sort of thing a noun stands for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Noun {
    Integer,
    Real,
    /// A number or an element, of any type.
    Element,
    Text,
    Letter,
    List,
    Grid,
    Cell,
    Pair,
    /// A row of a block, such as a query.
    Record,
    Point,
    Graph,
    Edge,
    Vertex,
    Call,
    /// A line, a test or the whole input.
    Line,
    /// It is no part of the input.
    Answer,
}
