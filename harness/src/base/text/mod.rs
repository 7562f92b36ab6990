//! Text that people wrote: decoding it, ordering it, and showing it safely.

pub mod clean;
pub mod escape;
pub mod tex;

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

/// Whether `word` is in `words`, a list separated by spaces.
pub fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// Orders names with their numbers by value: `2` before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn number(text: &[u8]) -> (&[u8], &[u8]) {
        let (digits, rest) = text.split_at(text.iter().take_while(|c| c.is_ascii_digit()).count());
        (&digits[digits.iter().take_while(|&&c| c == b'0').count()..], rest)
    }
    let mut left = a.as_bytes();
    let mut right = b.as_bytes();
    while let (Some(x), Some(y)) = (left.first(), right.first()) {
        let order = if x.is_ascii_digit() && y.is_ascii_digit() {
            let (x, y);
            ((x, left), (y, right)) = (number(left), number(right));
            x.len().cmp(&y.len()).then(x.cmp(y))
        } else {
            (left, right) = (&left[1..], &right[1..]);
            x.cmp(y)
        };
        if order.is_ne() {
            return order;
        }
    }
    left.len().cmp(&right.len()).then(a.cmp(b))
}

/// The candidate that `word` is most likely a typo for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(100).collect();
    let scored = candidates
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&word, &name.to_lowercase()), name));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(score, _)| *score > 0.75).map(|(_, name)| name)
}

/// Help that names the nearest candidate, or else `otherwise`.
pub fn suggestion<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    match nearest(word, candidates) {
        Some(name) => format!("did you mean `{name}`?"),
        None => otherwise.to_string(),
    }
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The line that `offset` is on, from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count() + 1
}

/// A name in lower case without `_` or `-`, so that `numRows` and `num_rows` compare equal.
pub fn folded(name: &str) -> String {
    name.trim_start_matches("r#").replace(['_', '-'], "").to_lowercase()
}

/// LeetCode writes `num_rows` as `numRows`.
pub fn camel_case(name: &str) -> String {
    let mut parts = name.trim_start_matches("r#").split('_');
    let first = parts.next().unwrap_or_default().to_string();
    parts.fold(first, |all, part| {
        let (initial, rest) = part.split_at(part.ceil_char_boundary(1.min(part.len())));
        all + &initial.to_uppercase() + rest
    })
}

/// Rust writes `numRows` as `num_rows`.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && snake.ends_with(|last: char| last != '_') {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// The letters and digits of `title` in lower case, joined by dashes, at most 40 characters.
pub fn slug(title: &str) -> String {
    let lower = title.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(40).collect::<String>().trim_end_matches('-').to_string()
}

/// `text` with each range replaced. Of ranges that overlap, only the first gives its text.
pub fn spliced(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(bytes, _)| (bytes.start, Reverse(bytes.end)));
    edits.dedup();
    let mut out = String::new();
    let mut done = 0;
    for (bytes, new) in edits {
        if bytes.start >= done {
            out.extend([&text[done..bytes.start], &new]);
        }
        done = done.max(bytes.end);
    }
    out + &text[done..]
}
