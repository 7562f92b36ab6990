//! All the English that `describe` knows. A new phrasing is a line here, and one in the tests.
//!
//! A sentence first has its [`SYNONYMS`] replaced, so the other tables use only the first of each.
//! `pattern.rs` has the notation. A final `s` never counts.

mod facts;
mod lines;
mod words;

pub use facts::*;
pub use lines::*;
pub use words::*;
