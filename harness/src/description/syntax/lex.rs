//! The words of a description, and mistakes in it.

use crate::base::paths::shown;
use crate::base::text::escape::{brief, visible};
use crate::base::text::line_at;
use crate::description::model::expr::{Expr, HUGE};
use std::ops::Range;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

const MAX_TOKENS: usize = 2000;
const MARKS: [&str; 31] = [
    "..=", "..", "<=", ">=", "!=", "==", "**", "<<", "&&", "||", "<", ">", "+", "-", "*", "/", "%",
    "^", "(", ")", "[", "]", "{", "}", ",", ":", ";", "|", "=", "!", "\n",
];

#[derive(Debug)]
pub struct Mistake {
    pub message: String,
    pub help: Option<String>,
    pub bytes: Range<usize>,
}

impl Mistake {
    pub(in crate::description) fn with_help(self, help: impl Into<String>) -> Mistake {
        Mistake { help: Some(help.into()), ..self }
    }

    /// The error with the mistake's line and a caret. `text` starts on `first_line` of `path`.
    pub fn shown_in(&self, path: &Path, first_line: usize, text: &str) -> anyhow::Error {
        let start = text[..self.bytes.start].rfind('\n').map_or(0, |at| at + 1);
        let before = visible(text[start..self.bytes.start].replace('\t', " "));
        let rest = &text[self.bytes.start..];
        let before: String =
            before.chars().skip(before.chars().count().saturating_sub(80)).collect();
        let rest = rest.lines().next().unwrap_or_default();
        let carets =
            "^".repeat(rest[..self.bytes.len().min(rest.len())].chars().count().clamp(1, 60));
        let message = &self.message;
        let help = self.help.as_ref().map(|help| format!("\n  help: {help}")).unwrap_or_default();
        let line = first_line + line_at(text, self.bytes.start) - 1;
        let indent = " ".repeat(before.width());
        anyhow::anyhow!(
            "{}:{line}: in `input`: {message}\n    {before}{}\n    {indent}{carets}{help}",
            shown(path),
            brief(rest.replace('\t', " "), 80)
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Name,
    Number(Expr),
    /// 10 to this power, which is too much to calculate with.
    Long(usize),
    Text,
    Mark,
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// With its quotes, if it is text.
    pub text: &'a str,
    pub bytes: Range<usize>,
}

/// The tokens of `text`, ending with `End`. Line breaks count only outside round and square brackets.
pub fn tokens(text: &str) -> Result<Vec<Token<'_>>, Mistake> {
    let mut tokens = Vec::new();
    let mut start = 0;
    let mut open = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let mistake = |message: &str, length: usize| Mistake {
            message: message.to_string(),
            help: None,
            bytes: start..start + length,
        };
        let (kind, length) = if first == '#' || rest.starts_with("//") {
            (None, rest.find('\n').unwrap_or(rest.len()))
        } else if first.is_whitespace() && (first != '\n' || open > 0) {
            (None, first.len_utf8())
        } else if first.is_alphabetic() || first == '_' {
            (
                Some(Kind::Name),
                rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()),
            )
        } else if first.is_ascii_digit() {
            let length = number_length(rest.as_bytes());
            let long =
                || rest[..length].strip_prefix("1e")?.replace('_', "").parse().ok().map(Kind::Long);
            let number =
                number(&rest[..length]).map(Kind::Number).or_else(long).ok_or_else(|| {
                    mistake(
                        "this is not a number of at most 36 digits; a product is written `2 * n`",
                        length,
                    )
                })?;
            if open == 0
                && rest[length..].strip_prefix(',').is_some_and(|next| {
                    number_length(next.as_bytes()) == 3
                        && next.as_bytes()[..3].iter().all(u8::is_ascii_digit)
                })
            {
                return Err(mistake(
                    "write thousands like `200_000`, or put a space after a comma between two \
                     fields",
                    length + 4,
                ));
            }
            (Some(number), length)
        } else if first == '"' || first == '\'' {
            let end =
                rest[1..].find([first, '\n']).filter(|&end| rest[1 + end..].starts_with(first));
            (Some(Kind::Text), end.ok_or_else(|| mistake("this text is not closed", 1))? + 2)
        } else {
            let mark = MARKS.iter().find(|&mark| rest.starts_with(mark));
            open += i32::from("([".contains(first)) - i32::from(")]".contains(first));
            (
                Some(Kind::Mark),
                mark.ok_or_else(|| {
                    mistake(
                        "this character means nothing here; a range is `1..=10`, a product is `2 \
                         * n`, and `&&` joins conditions",
                        first.len_utf8(),
                    )
                })?
                .len(),
            )
        };
        if tokens.len() == MAX_TOKENS {
            return Err(mistake(
                &format!("a description may have at most {MAX_TOKENS} words and signs"),
                length,
            ));
        }
        tokens.extend(kind.map(|kind| Token {
            kind,
            text: &rest[..length],
            bytes: start..start + length,
        }));
        start += length;
    }
    let end = text.trim_end().len();
    tokens.push(Token { kind: Kind::End, text: "", bytes: end..end });
    Ok(tokens)
}

fn number_length(bytes: &[u8]) -> usize {
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let belongs = |at: usize| match bytes[at] {
        b'.' => is_digit(at + 1),
        b'-' | b'+' => at > 0 && bytes[at - 1].eq_ignore_ascii_case(&b'e') && is_digit(at + 1),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (0..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

/// `2e5` and `1.5e3` are whole, and exact; `0.5` and `1.0` are fractions.
fn number(text: &str) -> Option<Expr> {
    let text = text.replace('_', "").to_lowercase();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let Ok(zeros) = u32::try_from(i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64)
    else {
        return text.parse().ok().filter(|number: &f64| *number <= HUGE as f64).map(Expr::Fraction);
    };
    let number = format!("{whole}{fraction}")
        .parse::<i128>()
        .ok()?
        .checked_mul(10i128.checked_pow(zeros)?)?;
    (number <= HUGE).then_some(Expr::Whole(number))
}
