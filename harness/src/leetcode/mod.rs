//! LeetCode-style problems: the editor's text, its signature, and cases as values.

mod case;
mod editor;
mod foreign;
mod signature;
pub mod skeleton;
mod value;

pub use editor::Editor;
pub use foreign::refuse_foreign;
pub use signature::{Function, Parameter, Signature, Type};
pub use value::{MAX_NESTING, Value, leading_values, parse_values};

use crate::base::blob::Blob;
use crate::base::units::Size;
use anyhow::{Result, ensure};

/// Values are parsed in memory, so the size of their text is limited.
const VALUE_LIMIT: Size = Size::mib(64);

/// The file in the scratch folder that a result is written to, to keep it apart from debug prints.
pub const RESULT_FILE: &str = "result.txt";

pub fn text_of(values: &Blob) -> Result<String> {
    ensure!(values.len() <= VALUE_LIMIT.0, "a LeetCode-style case may hold at most {VALUE_LIMIT}");
    Ok(values.to_text()?)
}

/// Values as a case holds them, one to a line.
pub fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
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
