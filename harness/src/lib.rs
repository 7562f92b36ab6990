//! A local judge for competitive programmers. docs/architecture.md is the map.
//!
//! The library exists for the binary, its tests and its fuzzers; it is no public interface.

pub mod blob;
pub mod bundle;
mod cache;
pub mod cli;
pub mod commands;
pub mod compare;
mod compile;
pub mod describe;
pub mod examples;
mod files;
mod import;
mod judge;
pub mod language;
pub mod leetcode;
pub mod listen;
mod paths;
pub mod process;
mod report;
mod rust_syntax;
pub mod scale;
mod stress;
pub mod text;
mod units;
mod verdict;
mod watch;
mod workspace;
