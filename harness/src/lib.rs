//! A local judge for competitive programmers. docs/architecture.md is the map.
//!
//! The library exists for the binary, its tests and its fuzzers; it is no public interface.

// Each room uses only those of its own floor and below, and never in a circle.
pub mod commands;

mod report;

// The jobs.
mod add;
mod check;
mod create;
pub mod import;
mod list;
mod practice;
mod run;
pub mod scale;
mod show;
mod stress;
mod submit;
mod verify;
mod watch;

pub mod statement;

mod session;

mod judge;

mod compile;
mod workspace;

pub mod input;

pub mod bundle;
pub mod compare;
pub mod leetcode;

pub mod process;

pub mod blob;
mod cache;
mod files;
mod json;
pub mod language;
mod paths;
mod rust_syntax;
pub mod text;
mod units;
mod verdict;
