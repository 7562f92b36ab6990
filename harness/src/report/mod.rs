//! Formats what the judge found. Each format is a file that only formats.

mod console;
mod diff;
mod evidence;
pub mod html;
mod human;
pub mod json;
pub mod junit;
pub mod plot;
pub mod statement;
mod tree;

pub use console::{Console, style};
pub use evidence::evidence_lines;
pub use human::Human;
