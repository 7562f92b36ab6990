//! The types that the stages of `derive` pass to each other.

pub mod expr;
pub mod layout;
