//! A local judge for competitive programmers. docs/architecture.md is the map.
//!
//! The library exists for the binary, its tests and its fuzzers; it is no public interface.

pub mod blob;
pub mod bundle;
mod cache;
mod check;
pub mod commands;
pub mod compare;
mod compile;
mod files;
pub mod import;
pub mod input;
mod judge;
pub mod language;
pub mod leetcode;
mod paths;
pub mod process;
mod report;
mod rust_syntax;
pub mod scale;
mod session;
pub mod statement;
mod stress;
pub mod text;
mod units;
mod verdict;
mod verify;
mod watch;
mod workspace;
