//! Decides whether an output matches an answer: bytes in, a value out.

mod excerpt;
mod scanner;
mod tokens;
mod unordered;
mod values;

pub use excerpt::{Excerpt, Position};
pub use values::compare_values;

use crate::blob::Blob;
use std::io;

/// Outputs larger than this are not tried in another order just to give a hint.
const ORDER_HINT_LIMIT: u64 = 1 << 20;

/// What white space means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    /// Any white space separates tokens.
    #[default]
    Tokens,
    /// Each line must hold the same tokens.
    Lines,
    /// White space must be the same, byte for byte.
    Exact,
}

/// The `[compare]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rules {
    pub mode: Mode,
    pub ignore_case: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub any_order: bool,
    pub any_inner_order: bool,
}

impl Rules {
    fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    fn numbers_match(&self, expected: f64, found: f64) -> bool {
        let relative = self.relative_tolerance.unwrap_or(0.0) * expected.abs();
        let allowed = self.absolute_tolerance.unwrap_or(0.0).max(relative);
        // Decimals are inexact in binary, so an error of just the tolerance needs a little slack.
        let slack = if allowed > 0.0 { 1e-15 } else { 0.0 };
        found.is_finite() && (expected - found).abs() <= allowed + slack
    }

    fn tokens_match(&self, expected: &[u8], found: &[u8]) -> bool {
        expected == found
            || (self.ignore_case && expected.eq_ignore_ascii_case(found))
            || (self.has_tolerance()
                && number(expected)
                    .zip(number(found))
                    .is_some_and(|(a, b)| self.numbers_match(a, b)))
    }
}

/// A finite decimal number. `NaN`, `inf` and `1e400` are not.
fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[derive(Clone, Debug, PartialEq)]
pub enum Comparison {
    Same { note: Option<&'static str> },
    Different(Difference),
}

impl Comparison {
    pub fn is_same(&self) -> bool {
        matches!(self, Comparison::Same { .. })
    }
}

/// The first place where the two differ.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Difference {
    pub message: String,
    pub in_answer: Position,
    pub in_output: Position,
    /// The setting that would make them match, if there is one.
    pub hint: Option<String>,
}

/// Compares as text. The first `known_equal` bytes of both are taken to be the same.
pub fn compare(
    answer: &Blob,
    output: &Blob,
    known_equal: u64,
    rules: &Rules,
) -> io::Result<Comparison> {
    if known_equal == answer.len() && known_equal == output.len() {
        return Ok(Comparison::Same { note: None });
    }
    if rules.any_order {
        return unordered::compare_lines(answer, output, rules);
    }
    let start = tokens::resume_point(answer, known_equal)?;
    let mismatch = match tokens::first_mismatch(answer, output, start, rules)? {
        tokens::Scan::Mismatch(mismatch) => mismatch,
        tokens::Scan::Match { breaks_differ } => {
            return Ok(Comparison::Same {
                note: breaks_differ.then_some("the line breaks differ from the answer's"),
            });
        }
    };
    let hint = hint(answer, output, start, &mismatch, rules)?;
    Ok(Comparison::Different(Difference { hint, ..mismatch.describe(answer, output, start)? }))
}

fn hint(
    answer: &Blob,
    output: &Blob,
    start: u64,
    mismatch: &tokens::Mismatch,
    rules: &Rules,
) -> io::Result<Option<String>> {
    if let Some(character) = mismatch.lookalike() {
        return Ok(Some(format!(
            "{character} is U+{:04X}, not the ASCII character that it looks like",
            character as u32
        )));
    }
    let mut lenient = vec![
        (
            Rules { ignore_case: true, ..*rules },
            "the letter case differs",
            "ignore_case = true".to_string(),
        ),
        (
            Rules { mode: Mode::Tokens, ..*rules },
            "the white space differs",
            "mode = \"tokens\"".to_string(),
        ),
    ];
    if !rules.has_tolerance() && mismatch.involves_a_fraction() {
        lenient.extend([1e-9, 1e-6, 1e-4, 1e-2].map(|error| {
            let rules = Rules {
                absolute_tolerance: Some(error),
                relative_tolerance: Some(error),
                ..*rules
            };
            (rules, "the last digits differ", format!("tolerance = {error:e}"))
        }));
    }
    for (other, cause, setting) in lenient {
        if other != *rules
            && matches!(
                tokens::first_mismatch(answer, output, start, &other)?,
                tokens::Scan::Match { .. }
            )
        {
            return Ok(Some(advice(cause, &setting)));
        }
    }
    let is_small = answer.len().max(output.len()) <= ORDER_HINT_LIMIT;
    let is_shuffled =
        rules.mode != Mode::Exact && is_small && unordered::same_lines(answer, output, rules)?;
    Ok(is_shuffled.then(|| advice("the order of the lines differs", "any_order = true")))
}

fn advice(cause: &str, setting: &str) -> String {
    format!(
        "only {cause}; if the problem allows that, put `{setting}` under [compare] in problem.toml"
    )
}
