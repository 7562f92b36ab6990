//! Turns the prose of a statement into sentences of tokens.

pub mod lex;
pub mod words;
