//! Finds the phrases of a sentence, by the rules in `english/`.
//!
//! `rules` reads the tables into `pattern`s, and `parser` matches them; `openings` lets it skip a
//! rule that cannot start here. Formulas are no English, so `formula` and `chains` read them in
//! code. The result is a tree of [`Phrase`]s, each with a [`Meaning`].

mod chains;
mod formula;
mod meaning;
mod openings;
mod parser;
mod pattern;
mod phrase;
mod rules;

pub use formula::{FormulaReader, Run, run_between};
pub use meaning::{Meaning, Noun};
pub use parser::Parser;
pub use phrase::Phrase;
