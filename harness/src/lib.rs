//! A local judge for competitive programmers. docs/architecture.md is the map.
//!
//! The library exists for the binary, its tests and its fuzzers; it is no public interface.

pub mod base;
pub mod bundle;
pub mod cli;
pub mod compare;
mod compile;
pub mod derive;
pub mod description;
pub mod jobs;
mod judge;
pub mod leetcode;
pub mod page;
pub mod process;
mod report;
mod session;
mod workspace;
