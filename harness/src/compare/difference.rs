//! How an output differs from its answer.

use super::Position;

/// So much of a token, a line or a value is kept: more than any report shows.
const KEPT_BYTES: usize = 200;

/// The start of a token, a line or a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Snippet(pub Vec<u8>);

impl Snippet {
    pub fn of(bytes: impl AsRef<[u8]>) -> Snippet {
        let bytes = bytes.as_ref();
        Snippet(bytes[..bytes.len().min(KEPT_BYTES)].to_vec())
    }
}

/// The first place where the two differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub kind: DifferenceKind,
    pub in_answer: Position,
    pub in_output: Position,
    pub slip: Option<Slip>,
    /// The call of a design class that gave the value.
    pub call: Option<Snippet>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DifferenceKind {
    Token {
        expected: Snippet,
        found: Snippet,
    },
    /// Tokens so long that only their ends, from the position on, are worth showing.
    TokenEnd {
        expected: Snippet,
        found: Snippet,
    },
    MissingToken(Snippet),
    ExtraToken(Snippet),
    /// `None` is the end of the text.
    Space {
        expected: Option<u8>,
        found: Option<u8>,
    },
    /// The number of line breaks between two tokens.
    Breaks {
        expected: u64,
        found: u64,
    },
    /// With lines in any order.
    MissingLine(Snippet),
    ExtraLine(Snippet),
    /// The path is the indices of the lists round the value, outermost first.
    Value {
        path: Vec<usize>,
        expected: Snippet,
        found: Snippet,
    },
    /// One list is the start of the other. `next` is the longer one's next element.
    Length {
        path: Vec<usize>,
        expected: usize,
        found: usize,
        next: Snippet,
    },
    /// With elements in any order: the first left over on each side, and its index.
    Unpaired {
        missing: Option<(usize, Snippet)>,
        extra: Option<(usize, Snippet)>,
    },
    NoListAfterLength,
    /// With the parser's error.
    NoValue(String),
}

/// The only way in which the two differ, where a setting or a look-alike explains it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    Lookalike(char),
    LetterCase,
    WhiteSpace,
    /// With the tolerance that is enough.
    LastDigits(f64),
    LineOrder,
    OuterOrder,
    InnerOrder,
    BothOrders,
}

impl Difference {
    /// One that has no place in the texts.
    pub fn of_values(kind: DifferenceKind) -> Difference {
        let start = Position::default();
        Difference { kind, in_answer: start, in_output: start, slip: None, call: None }
    }

    /// The index, in the outermost list, of the value that differs.
    pub fn outer_index(&self) -> Option<usize> {
        match &self.kind {
            DifferenceKind::Value { path, .. } | DifferenceKind::Length { path, .. } => {
                path.first().copied()
            }
            _ => None,
        }
    }

    /// Whether the output is right as far as it goes.
    pub fn is_cut_short(&self) -> bool {
        matches!(
            self.kind,
            DifferenceKind::MissingToken(_) | DifferenceKind::Space { found: None, .. }
        )
    }
}
