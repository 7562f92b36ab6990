//! LeetCode-style problems: the editor's text, its signature, and cases as values.
//!
//! `signature` and `value` are the model, which is the same for every language. A `dialect`, with
//! a folder of its own, reads a source as an `outline` and supplies a driver. `rare` knows the
//! problems whose cases are more than their function's arguments. `case` checks a case, and `call`
//! turns it into what every driver reads, with the nodes that `heap` builds. `editor` joins them.

mod call;
mod case;
mod cpp;
mod curly;
mod dialect;
mod editor;
mod heap;
mod java;
mod outline;
mod python;
mod rare;
pub mod rust;
mod shape;
mod signature;
mod value;

pub use call::{BadResult, Exchange, REPLY_MARK};
pub use editor::{Editor, checker_skeleton, dialect_for};
pub use heap::Tangle;
pub use shape::Shape;
pub use signature::{Function, Parameter, Signature, Special, Type};
pub use value::{MAX_NESTING, Value, leading_values, lines, parse_values};

use crate::base::blob::Blob;
use crate::base::units::Size;
use anyhow::{Result, ensure};

/// Values are parsed in memory, so the size of their text is limited.
const VALUE_LIMIT: Size = Size::mib(64);

pub fn text_of(values: &Blob) -> Result<String> {
    ensure!(values.len() <= VALUE_LIMIT.0, "a LeetCode-style case may hold at most {VALUE_LIMIT}");
    Ok(values.to_text()?)
}

/// An input in a form to compare, in which white space and the way of writing values do not count.
pub fn normalised(input: &str, signature: Option<&Signature>) -> String {
    match signature.map(|signature| signature.arguments(input)) {
        Some(Ok(arguments)) => lines(&arguments),
        _ => input.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

/// The line on which the value at `index` in a case ends.
pub fn line_of_value(case: &str, index: usize) -> usize {
    leading_values(case).0.get(index).map_or(1, |(_, end)| crate::base::text::line_at(case, *end))
}
