//! Reads a page that was pasted as text, Markdown or HTML.
//!
//! ```text
//! page ── html ─→ Markdown ── outline ─→ sections
//!
//! sections ─┬─ blocks, values ─→ samples
//!           └─ copied ─→ prose ─┬─ judging ─→ limits, rules for comparing
//!                               └─ derive ──→ description
//! ```

mod blocks;
mod contents;
mod copied;
mod heading;
pub mod html;
mod judging;
mod outline;
mod sites;
mod split;
mod tags;
mod values;

pub use contents::Page;
pub use copied::Power;
pub use judging::Judging;

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub input: String,
    pub answer: String,
}

/// Why an example could not be taken.
#[derive(Clone, Debug)]
pub enum Skipped {
    NoOutput,
    NoOutputLabel,
    EmptyInput,
    Unsure(Doubt),
    /// Holds the parser's error.
    UnreadableInput(String),
    /// Holds the parser's error, or `None` if the output is empty.
    UnreadableOutput(Option<String>),
}

/// Lines in which nothing marks where a block ends.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// The input, if it is known. Then `lines` are the answer and a remark. Otherwise they are the
    /// input and the answer.
    pub input: Option<String>,
    pub lines: Vec<String>,
}

impl Doubt {
    fn new(input: Option<String>, lines: &[&str]) -> Doubt {
        Doubt { input, lines: lines.iter().map(|line| line.to_string()).collect() }
    }

    /// The example that results if the first block has `length` lines.
    pub fn settled(&self, length: usize) -> Option<Example> {
        let (first, rest) = self.lines.split_at_checked(length)?;
        let [first, rest] = [first, rest].map(blocks::text_of);
        let (input, answer) =
            self.input.clone().map_or((first.clone(), rest), |input| (input, first));
        (!input.is_empty() && !answer.is_empty()).then_some(Example { input, answer })
    }
}
