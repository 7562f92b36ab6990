//! Every result as words, colour, JSON, XML or HTML. Nothing here decides anything.

pub mod add;
mod cause;
pub mod check;
mod console;
mod create;
pub mod describe;
mod diff;
mod difference;
mod evidence;
mod hint;
pub mod html;
pub mod import;
pub mod json;
pub mod junit;
pub mod list;
mod markdown;
mod practice;
pub mod rerun;
mod run;
pub mod scale;
mod screen;
mod show;
pub mod stress;
pub mod style;
pub mod submit;
mod tree;
pub mod verify;
pub mod watch;

pub use console::Console;
pub use style::paint;

/// In a window of fewer columns, rows are shortened.
const NARROW: usize = 60;

/// A command's result, for a person.
pub trait Report {
    fn show(&self, console: &Console);

    /// What goes to standard error, whatever the format.
    fn warn(&self, _console: &Console) {}
}
