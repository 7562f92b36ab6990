//! The two forms that an input is read from: lines of text, and LeetCode's values.

use crate::leetcode::{Value, parse_values};
use crate::text::escape::brief;
use crate::text::line_at;
use std::borrow::Cow;

/// Errors are what was found instead.
pub trait Stream: Clone {
    /// The number of the line last read from.
    fn line(&self) -> usize;
    fn offset(&self) -> usize;
    fn token(&mut self) -> Result<Cow<'_, str>, String>;
    /// A string of `length` characters, if that is known, that may be empty or hold spaces.
    fn string(
        &mut self,
        length: Option<usize>,
        may_be_empty: bool,
        has_spaces: bool,
    ) -> Result<Cow<'_, str>, String>;
    /// A list of numbers and nulls.
    fn tree(&mut self) -> Result<Cow<'_, Value>, String>;
    /// Enters a list or a record, and gives the number of its items if the form tells.
    fn open(&mut self) -> Result<Option<usize>, String>;
    fn close(&mut self) -> Result<(), String>;
    /// The number of tokens left on this line.
    fn tokens_in_line(&self) -> usize;
    /// Whether anything but the line `until` follows.
    fn has_more(&self, until: Option<&str>) -> bool;
    fn end_line(&mut self) -> Result<(), String>;
    /// Steps over the line that ends a list.
    fn skip_line(&mut self, until: &str) -> Result<(), String>;
}

#[derive(Clone)]
pub struct Text<'a> {
    text: &'a str,
    at: usize,
    /// The offset of the last thing read.
    last: usize,
    is_in_line: bool,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Text<'a> {
        Text { text, at: 0, last: 0, is_in_line: false }
    }

    fn rest_of_line(&self) -> &'a str {
        let rest = &self.text[self.at..];
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    }

    fn take(&mut self, length: usize) -> &'a str {
        (self.last, self.at, self.is_in_line) = (self.at, self.at + length, true);
        &self.text[self.last..self.at]
    }

    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at +=
            self.text.as_bytes()[self.at..].iter().take_while(|&&byte| is_skipped(byte)).count();
    }
}

impl Stream for Text<'_> {
    fn line(&self) -> usize {
        line_at(self.text, self.last)
    }

    fn offset(&self) -> usize {
        self.at
    }

    fn token(&mut self) -> Result<Cow<'_, str>, String> {
        let may_cross_lines = !self.is_in_line;
        self.skip(|byte| byte.is_ascii_whitespace() && (may_cross_lines || byte != b'\n'));
        let length = self.text.as_bytes()[self.at..]
            .iter()
            .take_while(|byte| !byte.is_ascii_whitespace())
            .count();
        match self.take(length) {
            "" if may_cross_lines => Err("the end of the input".to_string()),
            "" => Err("the end of the line".to_string()),
            token => Ok(token.into()),
        }
    }

    fn string(
        &mut self,
        length: Option<usize>,
        may_be_empty: bool,
        has_spaces: bool,
    ) -> Result<Cow<'_, str>, String> {
        if length == Some(0) {
            return Ok("".into());
        } else if has_spaces {
            self.at += usize::from(self.is_in_line && self.text[self.at..].starts_with(' '));
            let line = self.rest_of_line().trim_end_matches('\r');
            let end = length
                .and_then(|length| line.char_indices().nth(length))
                .map_or(line.len(), |(end, _)| end);
            return Ok(self.take(end).into());
        }
        let next = self.text[self.at..].trim_start_matches([' ', '\t', '\r']);
        if may_be_empty && (next.is_empty() || next.starts_with('\n')) {
            Ok(self.take(0).into())
        } else {
            self.token()
        }
    }

    fn tree(&mut self) -> Result<Cow<'_, Value>, String> {
        let line = self.take(self.rest_of_line().len());
        let tree = parse_values(line)
            .ok()
            .and_then(|mut values| values.pop())
            .ok_or_else(|| format!("`{}`", brief(line, 30)))?;
        self.end_line().map(|()| Cow::Owned(tree.1))
    }

    fn open(&mut self) -> Result<Option<usize>, String> {
        Ok(None)
    }

    fn close(&mut self) -> Result<(), String> {
        Ok(())
    }

    fn tokens_in_line(&self) -> usize {
        self.rest_of_line().split_ascii_whitespace().count()
    }

    fn has_more(&self, until: Option<&str>) -> bool {
        let next = self.text[self.at..].trim_ascii_start().lines().next();
        next.is_some_and(|line| {
            until.is_none_or(|until| !line.split_whitespace().eq(until.split_whitespace()))
        })
    }

    fn end_line(&mut self) -> Result<(), String> {
        let rest = self.rest_of_line();
        if let Some(extra) = rest.split_ascii_whitespace().next() {
            // A line with nothing to hold may be left out.
            return if self.is_in_line { Err(format!("`{}`", brief(extra, 30))) } else { Ok(()) };
        }
        (self.at, self.is_in_line) = ((self.at + rest.len() + 1).min(self.text.len()), false);
        Ok(())
    }

    fn skip_line(&mut self, until: &str) -> Result<(), String> {
        for word in until.split_whitespace() {
            let token = self.token()?;
            if token != word {
                return Err(format!("`{}`", brief(&*token, 30)));
            }
        }
        self.end_line()
    }
}

#[derive(Clone)]
pub struct Values<'a> {
    /// What is left of each list that has been entered.
    open: Vec<&'a [Value]>,
    arguments: usize,
}

impl<'a> Values<'a> {
    pub fn new(arguments: &'a [Value]) -> Values<'a> {
        Values { open: vec![arguments], arguments: arguments.len() }
    }

    fn next(&mut self) -> Result<&'a Value, String> {
        self.open
            .last_mut()
            .and_then(|rest| rest.split_off_first())
            .ok_or_else(|| "the end of the list".to_string())
    }
}

fn quoted(value: &Value) -> String {
    format!("`{}`", brief(value.to_string(), 30))
}

impl Stream for Values<'_> {
    fn line(&self) -> usize {
        (self.arguments - self.open[0].len()).max(1)
    }

    fn offset(&self) -> usize {
        0
    }

    fn token(&mut self) -> Result<Cow<'_, str>, String> {
        match self.next()? {
            list @ Value::List(_) => Err(quoted(list)),
            Value::Text(text) => Ok(text.into()),
            other => Ok(other.to_string().into()),
        }
    }

    fn string(&mut self, _: Option<usize>, _: bool, _: bool) -> Result<Cow<'_, str>, String> {
        let letter = |value: &Value| {
            if let Value::Text(letter) = value { letter.clone() } else { value.to_string() }
        };
        match self.next()? {
            Value::Text(text) => Ok(text.into()),
            Value::List(letters) => Ok(letters.iter().map(letter).collect::<String>().into()),
            other => Err(quoted(other)),
        }
    }

    fn tree(&mut self) -> Result<Cow<'_, Value>, String> {
        self.next().map(Cow::Borrowed)
    }

    fn open(&mut self) -> Result<Option<usize>, String> {
        let value = self.next()?;
        let items = value.as_list().ok_or_else(|| quoted(value))?;
        self.open.push(items);
        Ok(Some(items.len()))
    }

    fn close(&mut self) -> Result<(), String> {
        self.open.pop().and_then(<[Value]>::first).map_or(Ok(()), |extra| Err(quoted(extra)))
    }

    fn tokens_in_line(&self) -> usize {
        self.open.last().map_or(0, |rest| rest.len())
    }

    fn has_more(&self, _: Option<&str>) -> bool {
        self.tokens_in_line() > 0
    }

    fn end_line(&mut self) -> Result<(), String> {
        Ok(())
    }

    fn skip_line(&mut self, _: &str) -> Result<(), String> {
        Ok(())
    }
}
