//! Formats what the judge found. Each format is a file that only formats.

mod console;
mod diff;
mod difference;
mod evidence;
pub mod html;
mod human;
pub mod json;
pub mod junit;
pub mod plot;
pub mod statement;
pub mod style;
mod tree;

pub use console::Console;
pub use evidence::lines as evidence_lines;
pub use human::Human;
pub use style::paint;
