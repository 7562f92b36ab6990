//! Turns the prose of a statement into sentences of tokens.
//!
//! `lex` gives the same tokens for TeX, code and plain text. `names` tells variables from words,
//! `indices` restores the indices that copying has flattened, and `sentences` puts these together.

mod indices;
mod lex;
mod names;
mod sentences;

pub use lex::{Token, stem};
pub use names::Notation;
pub use sentences::{Section, Sentence, sentences};
