//! Places in a text, and the few lines round them that fit a screen.

use super::scanner::is_space;
use crate::base::blob::{Blob, CHUNK};
use crate::base::text::escape::{brief, visible};
use serde::Serialize;
use std::io;

const WIDTH: usize = 72;
const LINES_BEFORE: usize = 2;
const LINES_FROM_PLACE: usize = 4;
const LINES_OF_A_HEAD: usize = 8;
/// How many bytes an excerpt reads before and after the place of interest.
const WINDOW: u64 = 1 << 13;

/// A byte offset, with the line and the token that it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub offset: u64,
    /// The line's number, counted from 0.
    pub line: u64,
    pub line_start: u64,
    /// How many tokens of the line start before the offset.
    pub tokens: u64,
    in_token: bool,
}

impl Position {
    /// The position of a later `offset` of the same text.
    pub fn advanced(mut self, blob: &Blob, offset: u64) -> io::Result<Position> {
        let mut buffer = vec![0; offset.saturating_sub(self.offset).min(CHUNK as u64) as usize];
        while self.offset < offset.min(blob.len()) {
            let wanted = (offset - self.offset).min(buffer.len() as u64) as usize;
            let mut chunk = blob.read_at(&mut buffer[..wanted], self.offset)?;
            let end = self.offset + chunk.len() as u64;
            if let Some(last) = memchr::memrchr(b'\n', chunk) {
                self.line += memchr::memchr_iter(b'\n', chunk).count() as u64;
                self.line_start = self.offset + last as u64 + 1;
                self.tokens = 0;
                self.in_token = false;
                chunk = &chunk[last + 1..];
            }
            if let [first, .., last] | [first @ last] = chunk {
                self.tokens += u64::from(!self.in_token && !is_space(*first)) + token_starts(chunk);
                self.in_token = !is_space(*last);
            }
            self.offset = end;
        }
        Ok(self)
    }
}

/// Counts the tokens that start after the first byte. It sums into a `u8` for each block of 256
/// bytes, because the compiler turns that into vector code.
fn token_starts(bytes: &[u8]) -> u64 {
    let starts = |(before, after): (&[u8], &[u8])| {
        before
            .iter()
            .zip(after)
            .fold(0u8, |sum, (&a, &b)| sum.wrapping_add(u8::from(is_space(a) & !is_space(b))))
    };
    bytes.chunks(256).zip(bytes[1..].chunks(256)).map(starts).map(u64::from).sum()
}

/// Some lines of a text, escaped and cut to the screen's width.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Excerpt {
    /// The number of the first line, from 1.
    #[serde(skip)]
    pub first_line: u64,
    /// How many of the lines come before the place of interest.
    #[serde(skip)]
    pub before: usize,
    #[serde(serialize_with = "crate::base::json::lines")]
    pub lines: Vec<String>,
    /// The text goes on after these lines.
    #[serde(skip)]
    pub is_cut: bool,
}

impl Excerpt {
    /// The first lines.
    pub fn head(blob: &Blob) -> io::Result<Excerpt> {
        Excerpt::first_lines(blob, LINES_OF_A_HEAD)
    }

    pub fn first_lines(blob: &Blob, count: usize) -> io::Result<Excerpt> {
        Excerpt { first_line: 1, ..Excerpt::default() }.extended(blob, 0, count)
    }

    /// Every line, at its whole length.
    pub fn whole(blob: &Blob) -> io::Result<Excerpt> {
        let text = blob.to_vec()?;
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        let lines = lines.map(|line| visible(line.strip_suffix(b"\n").unwrap_or(line))).collect();
        Ok(Excerpt { first_line: 1, lines, ..Excerpt::default() })
    }

    /// Whether the text has more, before, after or beside what is shown.
    pub fn hides_some(&self) -> bool {
        let is_shortened = |line: &String| line.starts_with('…') || line.ends_with('…');
        self.is_cut || self.first_line > 1 || self.lines.iter().any(is_shortened)
    }

    pub fn around(blob: &Blob, place: Position) -> io::Result<Excerpt> {
        let from = place.line_start.saturating_sub(WINDOW);
        let earlier = blob.slice(from, place.line_start - from)?;
        // The first piece may be only the end of a line.
        let whole: Vec<&[u8]> =
            earlier.split_inclusive(|&byte| byte == b'\n').skip(usize::from(from > 0)).collect();
        let lines: Vec<String> = whole[whole.len().saturating_sub(LINES_BEFORE)..]
            .iter()
            .map(|line| shown(line))
            .collect();
        let before = lines.len();
        let excerpt =
            Excerpt { first_line: place.line + 1 - before as u64, before, lines, is_cut: false };

        let is_far_right = place.offset - place.line_start > WIDTH as u64 * 2 / 3;
        let start = if is_far_right { place.offset - WIDTH as u64 / 3 } else { place.line_start };
        let mut excerpt = excerpt.extended(blob, start, LINES_FROM_PLACE)?;
        if let Some(line) = excerpt.lines.get_mut(before).filter(|_| is_far_right) {
            line.insert(0, '…');
        }
        Ok(excerpt)
    }

    fn extended(mut self, blob: &Blob, start: u64, count: usize) -> io::Result<Excerpt> {
        let mut end = start;
        for line in blob.slice(start, WINDOW)?.split_inclusive(|&byte| byte == b'\n').take(count) {
            self.lines.push(shown(line));
            end += line.len() as u64;
        }
        self.is_cut = end < blob.len();
        Ok(self)
    }
}

fn shown(line: &[u8]) -> String {
    brief(line.strip_suffix(b"\n").unwrap_or(line), WIDTH)
}
