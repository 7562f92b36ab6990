//! The text of a description: parsing it into the model, and printing it again.

pub mod lex;
mod parse;
mod print;
