//! Turns the prose of a statement into sentences of tokens.

pub mod copied;
pub mod lex;
pub mod words;
