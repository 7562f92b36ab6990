//! The text of a description: reading it into the model, and printing it again.

pub mod lex;
mod parse;
mod print;
