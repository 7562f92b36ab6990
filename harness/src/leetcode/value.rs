//! Parses and prints LeetCode's values. They are JSON, but may have names and small typing slips.

use crate::base::text::escape::brief;
use crate::base::text::line_at;
use anyhow::{Result, anyhow};
use std::fmt::{self, Write};

/// How deep lists may be nested.
pub const MAX_NESTING: usize = 64;
const A_VALUE: &str = "a value, such as 7, \"text\" or [1,2]";
const NODE_START: &str = "{\"node\":";
/// The mark that ends a level of a tree with `next` pointers.
pub const LEVEL_END: &str = "#";
/// A few answers are a sentence without quotation marks. These are their first words.
const SENTENCES: [&str; 6] = [
    "tail connects to node index ",
    "no cycle",
    "Intersected at '",
    "No intersection",
    "You guessed the secret word",
    "Either you took too many guesses",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(String),
    List(Vec<Value>),
    /// The `_` that stands for an element which is not judged.
    Blank,
    /// A link to the node of this number. Only drivers read and write it.
    Node(usize),
}

/// A value, and its name if it came as `name = value`.
pub type Named = (Option<String>, Value);

impl Value {
    pub fn as_float(&self) -> Option<f64> {
        match *self {
            Value::Int(number) => Some(number as f64),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }

    /// An integer that is not negative.
    pub fn as_index(&self) -> Option<usize> {
        if let Value::Int(number) = *self { number.try_into().ok() } else { None }
    }

    pub fn as_node(&self) -> Option<usize> {
        if let Value::Node(number) = *self { Some(number) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }
}

/// Prints what [`parse_values`] reads back as the same value.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Null => out.write_str("null"),
            Value::Blank => out.write_str("_"),
            Value::Node(number) => write!(out, "{NODE_START}{number}}}"),
            Value::Bool(truth) => write!(out, "{truth}"),
            // The sign keeps a number such as 10^31 from being read back as bits.
            Value::Int(number) if *number > u64::MAX.into() && is_bits(&number.to_string()) => {
                write!(out, "{number:+}")
            }
            Value::Int(number) => write!(out, "{number}"),
            Value::Float(number) => write!(out, "{number:?}"),
            Value::Text(text) => write!(out, "{}", serde_json::Value::from(text.as_str())),
            Value::List(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.write_char(',')?;
                    }
                    item.fmt(out)?;
                }
                out.write_char(']')
            }
        }
    }
}

/// Values as a case holds them, one to a line.
pub fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

/// Every value of `text`. Commas or white space separate them.
pub fn parse_values(text: &str) -> Result<Vec<Named>> {
    let (values, rest) = leading_values(text);
    rest.map(|()| values.into_iter().map(|(named, _)| named).collect())
}

/// The values that `text` starts with, each with the offset of its end, and what is wrong after
/// them.
pub fn leading_values(text: &str) -> (Vec<(Named, usize)>, Result<()>) {
    let mut parser = Parser { text, rest: text };
    let mut values = Vec::new();
    while parser.peek().is_some() {
        let name = parser.name();
        match parser.value(0) {
            Ok(value) => values.push(((name, value), parser.offset())),
            Err(error) => return (values, Err(error)),
        }
        parser.take(&[',', '，']);
    }
    (values, Ok(()))
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn take(&mut self, marks: &[char]) -> bool {
        let mark = self.peek().filter(|next| marks.contains(next));
        self.rest = &self.rest[mark.map_or(0, char::len_utf8)..];
        mark.is_some()
    }

    /// The next run of characters that a name or a number can hold, and what follows it.
    fn word(&self) -> (&'a str, &'a str) {
        let end = self.rest.find(|c: char| !(c.is_ascii_alphanumeric() || "_+-.−".contains(c)));
        self.rest.split_at(end.unwrap_or(self.rest.len()))
    }

    fn name(&mut self) -> Option<String> {
        let (name, rest) = self.word();
        name.strip_prefix(|c: char| c.is_alphabetic() || c == '_')?;
        self.rest = rest.trim_start().strip_prefix('=')?;
        Some(name.to_string())
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        match self.peek() {
            Some('[') if depth == MAX_NESTING => {
                Err(self.expected(&format!("lists nested at most {MAX_NESTING} deep")))
            }
            Some('[') => {
                self.take(&['[']);
                let mut items = Vec::new();
                while !self.take(&[']']) {
                    items.push(self.value(depth + 1)?);
                    if !self.take(&[',', '，']) && self.peek() != Some(']') {
                        return Err(self.expected("`,` or `]`"));
                    }
                }
                Ok(Value::List(items))
            }
            Some(quote @ ('"' | '\'')) => self.string(quote, quote),
            Some('“') => self.string('“', '”'),
            Some('#') if depth > 0 && self.take(&['#']) => Ok(Value::Text(LEVEL_END.to_string())),
            Some('{') => self.node().ok_or_else(|| self.expected(A_VALUE)),
            Some(_) if depth == 0 && SENTENCES.iter().any(|start| self.rest.starts_with(start)) => {
                let sentence = self.rest.lines().next().unwrap_or_default();
                let sentence = sentence.split("Explanation").next().unwrap_or_default().trim_end();
                self.rest = &self.rest[sentence.len()..];
                Ok(Value::Text(sentence.to_string()))
            }
            _ => {
                let (word, rest) = self.word();
                let value = scalar(word).ok_or_else(|| self.expected(A_VALUE))?;
                self.rest = rest;
                Ok(value)
            }
        }
    }

    fn node(&mut self) -> Option<Value> {
        let (number, rest) = self.rest.strip_prefix(NODE_START)?.split_once('}')?;
        let node = Value::Node(number.parse().ok()?);
        self.rest = rest;
        Some(node)
    }

    fn string(&mut self, open: char, close: char) -> Result<Value> {
        let mut chars = self.rest[open.len_utf8()..].chars();
        let mut units: Vec<u16> = Vec::new();
        loop {
            let character = match chars.next() {
                None | Some('\n') => {
                    return Err(self.expected("a string that is closed on its line"));
                }
                Some(end) if end == close => break,
                Some('\\') => match chars.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some('r') => '\r',
                    Some('b') => '\u{8}',
                    Some('f') => '\u{c}',
                    Some(same @ ('"' | '\'' | '\\' | '/')) => same,
                    Some('u') => {
                        let digits: String = chars.by_ref().take(4).collect();
                        units.push(
                            u16::from_str_radix(&digits, 16)
                                .map_err(|_| self.expected("four hex digits after \\u"))?,
                        );
                        continue;
                    }
                    _ => {
                        return Err(
                            self.expected("a string with JSON's escapes (a backslash is \\\\)")
                        );
                    }
                },
                Some(other) => other,
            };
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
        }
        self.rest = chars.as_str();
        Ok(Value::Text(String::from_utf16_lossy(&units)))
    }

    fn expected(&self, wanted: &str) -> anyhow::Error {
        let before = &self.text[..self.offset()];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let found = self
            .rest
            .lines()
            .next()
            .map_or("the end".to_string(), |line| format!("`{}`", brief(line, 20)));
        anyhow!(
            "line {}, column {column}: expected {wanted}, found {found}",
            line_at(self.text, self.offset())
        )
    }
}

/// Whether `word` is 32 binary digits, which is how LeetCode shows a `u32`.
fn is_bits(word: &str) -> bool {
    word.len() == 32 && word.bytes().all(|digit| b"01".contains(&digit))
}

fn scalar(word: &str) -> Option<Value> {
    Some(match word {
        "null" | "None" => Value::Null,
        "true" | "True" => Value::Bool(true),
        "false" | "False" => Value::Bool(false),
        "_" => Value::Blank,
        "NaN" | "nan" | "-nan" | "inf" | "-inf" | "Infinity" | "-Infinity" => {
            Value::Float(word.parse().ok()?)
        }
        _ if is_bits(word) => Value::Int(i128::from_str_radix(word, 2).ok()?),
        _ if word.contains('−') => return scalar(&word.replace('−', "-")),
        _ if !word.contains(|c: char| c.is_ascii_digit()) => return None,
        _ => word.parse().map(Value::Int).or_else(|_| word.parse().map(Value::Float)).ok()?,
    })
}
