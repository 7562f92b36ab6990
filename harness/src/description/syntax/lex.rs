//! Splits a description into tokens, and shows the mistakes that parsing finds.

use super::tree::{Expr, Span};
use crate::base::paths::shown;
use crate::base::text::escape::{brief, visible};
use crate::base::text::line_at;
use crate::description::model::HUGE;
use std::ops::Range;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

const MAX_TOKENS: usize = 2000;
/// Each symbol comes before any shorter one that it starts with.
const SYMBOLS: [&str; 31] = [
    "..=", "..", "<=", ">=", "!=", "==", "**", "<<", "&&", "||", "<", ">", "+", "-", "*", "/", "%",
    "^", "(", ")", "[", "]", "{", "}", ",", ":", ";", "|", "=", "!", "\n",
];

/// A syntax error, or a description that cannot be met.
#[derive(Debug)]
pub struct Mistake {
    pub message: String,
    pub help: Option<String>,
    /// Where in the description's text it is.
    pub bytes: Range<usize>,
}

impl Mistake {
    pub(in crate::description) fn at(span: Span, message: impl Into<String>) -> Mistake {
        Mistake { message: message.into(), help: None, bytes: span.start..span.end }
    }

    pub(in crate::description) fn with_help(self, help: impl Into<String>) -> Mistake {
        Mistake { help: Some(help.into()), ..self }
    }

    /// Returns the error with the mistake's line and carets under it. `text` is the description,
    /// which starts on `first_line` of the file `path`.
    pub fn shown_in(&self, path: &Path, first_line: usize, text: &str) -> anyhow::Error {
        let start = text[..self.bytes.start].rfind('\n').map_or(0, |offset| offset + 1);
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
pub enum SyntaxKind {
    Name,
    Number(Expr),
    /// 10 to this power, which is too large for arithmetic.
    LongPower(usize),
    /// Text in quotes.
    Text,
    Symbol,
    End,
}

#[derive(Clone, Debug)]
pub struct SyntaxToken<'a> {
    pub kind: SyntaxKind,
    /// The token as it was written, including any quotes.
    pub text: &'a str,
    pub bytes: Range<usize>,
}

/// Returns the tokens of `text`, ending with `End`. A line break is a token only outside round and
/// square brackets.
pub fn tokens(text: &str) -> Result<Vec<SyntaxToken<'_>>, Mistake> {
    let mut lexer = Lexer { text, start: 0, open_brackets: 0 };
    let mut tokens = Vec::new();
    while let Some(first) = lexer.rest().chars().next() {
        let (kind, length) = lexer.scan(first)?;
        if tokens.len() == MAX_TOKENS {
            let message = format!("a description may have at most {MAX_TOKENS} words and signs");
            return Err(lexer.mistake(&message, length));
        }
        let bytes = lexer.start..lexer.start + length;
        tokens.extend(kind.map(|kind| SyntaxToken { kind, text: &text[bytes.clone()], bytes }));
        lexer.start += length;
    }
    let end = text.trim_end().len();
    tokens.push(SyntaxToken { kind: SyntaxKind::End, text: "", bytes: end..end });
    Ok(tokens)
}

struct Lexer<'a> {
    text: &'a str,
    /// The offset of the next token.
    start: usize,
    open_brackets: i32,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    /// A mistake in the next `length` bytes.
    fn mistake(&self, message: &str, length: usize) -> Mistake {
        Mistake { message: message.to_string(), help: None, bytes: self.start..self.start + length }
    }

    /// Returns the kind and the length of the token that starts with `first`. White space and
    /// comments have no kind.
    fn scan(&mut self, first: char) -> Result<(Option<SyntaxKind>, usize), Mistake> {
        let rest = self.rest();
        Ok(if first == '#' || rest.starts_with("//") {
            (None, rest.find('\n').unwrap_or(rest.len()))
        } else if first.is_whitespace() && (first != '\n' || self.open_brackets > 0) {
            (None, first.len_utf8())
        } else if first.is_alphabetic() || first == '_' {
            let end = rest.find(|next: char| !next.is_alphanumeric() && next != '_');
            (Some(SyntaxKind::Name), end.unwrap_or(rest.len()))
        } else if first.is_ascii_digit() {
            let length = number_length(rest.as_bytes());
            (Some(self.number(length)?), length)
        } else if first == '"' || first == '\'' {
            let end =
                rest[1..].find([first, '\n']).filter(|&end| rest[1 + end..].starts_with(first));
            let end = end.ok_or_else(|| self.mistake("this text is not closed", 1))?;
            (Some(SyntaxKind::Text), end + 2)
        } else {
            let Some(symbol) = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)) else {
                return Err(self.mistake(
                    "this character means nothing here; a range is `1..=10`, a product is \
                     `2 * n`, and `&&` joins conditions",
                    first.len_utf8(),
                ));
            };
            self.open_brackets += i32::from("([".contains(first)) - i32::from(")]".contains(first));
            (Some(SyntaxKind::Symbol), symbol.len())
        })
    }

    /// Parses the next `length` bytes as a number.
    fn number(&self, length: usize) -> Result<SyntaxKind, Mistake> {
        let (text, after) = self.rest().split_at(length);
        let long_power =
            || text.strip_prefix("1e")?.replace('_', "").parse().ok().map(SyntaxKind::LongPower);
        let Some(kind) = parse_number(text).map(SyntaxKind::Number).or_else(long_power) else {
            let message = "this is not a number of at most 36 digits; a product is written `2 * n`";
            return Err(self.mistake(message, length));
        };
        let has_thousands_comma = after.strip_prefix(',').map(str::as_bytes).is_some_and(|next| {
            number_length(next) == 3 && next[..3].iter().all(u8::is_ascii_digit)
        });
        if self.open_brackets == 0 && has_thousands_comma {
            let message =
                "write thousands like `200_000`, or put a space after a comma between two fields";
            return Err(self.mistake(message, length + 4));
        }
        Ok(kind)
    }
}

fn number_length(bytes: &[u8]) -> usize {
    let is_digit = |offset: usize| bytes.get(offset).is_some_and(u8::is_ascii_digit);
    let belongs = |offset: usize| match bytes[offset] {
        b'.' => is_digit(offset + 1),
        b'-' | b'+' => {
            offset > 0 && bytes[offset - 1].eq_ignore_ascii_case(&b'e') && is_digit(offset + 1)
        }
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (0..bytes.len()).find(|&offset| !belongs(offset)).unwrap_or(bytes.len())
}

/// Parses a number. `2e5` and `1.5e3` are exact integers; `0.5` and `1.0` are fractions.
fn parse_number(text: &str) -> Option<Expr> {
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
