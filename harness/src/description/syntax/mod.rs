//! The text of a description. `parse` turns it into a syntax tree, `print` turns a tree into text,
//! and `resolve` checks a tree and turns it into the model.

pub mod lex;
mod parse;
mod print;
mod resolve;
pub mod tree;
