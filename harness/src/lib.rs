//! A local judge for competitive programmers. docs/architecture.md is the map.
//!
//! The library exists for the binary, its tests and its fuzzers; it is no public interface.

mod add;
pub mod blob;
pub mod bundle;
mod cache;
mod check;
pub mod commands;
pub mod compare;
mod compile;
mod create;
mod describe;
mod files;
mod filesystem;
pub mod import;
pub mod input;
mod json;
mod judge;
pub mod language;
pub mod leetcode;
mod list;
mod paste;
mod paths;
mod practice;
pub mod process;
mod report;
mod run;
mod rust_syntax;
pub mod scale;
mod session;
mod show;
pub mod statement;
mod stress;
mod submit;
pub mod text;
mod units;
mod verdict;
mod verify;
mod watch;
mod workspace;
