//! The types that the stages of `derive` pass to each other.

pub mod expr;
pub mod fact;
pub mod gap;
pub mod layout;
pub mod resolve;
