//! Compares when the order is free.

use super::scanner::{PIECE, Scanner, is_space};
use super::{Comparison, Difference, DifferenceKind, Mode, Position, Rules, Snippet, number};
use crate::base::blob::Blob;
use std::cmp::Ordering;
use std::io;
use xxhash_rust::xxh3::Xxh3Default;

/// With a tolerance, sorting may pair the wrong items. Up to this many items are then paired by
/// bipartite matching.
const SEARCH_LIMIT: usize = 3000;

/// Compares lines in any order. Blank lines do not count.
pub fn compare_lines(answer: &Blob, output: &Blob, rules: &Rules) -> io::Result<Comparison> {
    if same_lines(answer, output, rules)? {
        return Ok(Comparison::Same { breaks_differ: false });
    }
    let texts = [answer.to_vec()?, output.to_vec()?];
    let [expected, found] = [0, 1].map(|side| lines(&texts[side], rules));
    let order = |a: &Line, b: &Line| {
        let orders = a.tokens.iter().zip(&b.tokens).map(|(a, b)| token_order(a, b, rules));
        orders
            .chain([a.tokens.len().cmp(&b.tokens.len())])
            .find(|order| order.is_ne())
            .unwrap_or(Ordering::Equal)
    };
    let matches = |a: &Line, b: &Line| a.matches(b, rules);
    let (missing, extra) = unpaired(&expected, &found, order, matches, rules.has_tolerance());
    let place = |blob: &Blob, lines: &[Line], index: Option<usize>| {
        Position::default().advanced(blob, index.map_or(blob.len(), |index| lines[index].offset))
    };
    let in_answer = place(answer, &expected, missing)?;
    let in_output = place(output, &found, extra)?;
    let kind = match (missing, extra) {
        (None, None) => return Ok(Comparison::Same { breaks_differ: false }),
        (_, Some(extra)) => DifferenceKind::ExtraLine(Snippet::of(found[extra].text)),
        (Some(missing), _) => DifferenceKind::MissingLine(Snippet::of(expected[missing].text)),
    };
    Ok(Comparison::Different(Difference { in_answer, in_output, ..Difference::of_values(kind) }))
}

/// Whether the lines match in their order, once the tokens of each are sorted.
pub fn same_within_lines(answer: &Blob, output: &Blob, rules: &Rules) -> io::Result<bool> {
    let texts = [answer.to_vec()?, output.to_vec()?];
    let [expected, found] = [0, 1].map(|side| lines(&texts[side], rules));
    Ok(expected.len() == found.len()
        && expected.iter().zip(&found).all(|(a, b)| a.matches(b, rules)))
}

/// Whether both hold just the same lines, decided in constant memory by adding up their hashes.
pub fn same_lines(answer: &Blob, output: &Blob, rules: &Rules) -> io::Result<bool> {
    let digest = |blob: &Blob| -> io::Result<u128> {
        let mut scanner = Scanner::new(blob, 0);
        let mut line = Xxh3Default::new();
        let mut sum = 0u128;
        scanner.skip_space()?;
        while scanner.offset() < blob.len() {
            let piece = scanner.piece()?;
            let length = piece.len();
            if rules.ignore_case {
                line.update(&piece.to_ascii_lowercase())
            } else {
                line.update(piece)
            }
            scanner.advance(length);
            if length < PIECE || scanner.offset() == blob.len() {
                line.update(b" ");
                if scanner.skip_space()? > 0 || scanner.offset() == blob.len() {
                    sum = sum.wrapping_add(line.digest128());
                    line.reset();
                }
            }
        }
        Ok(sum)
    };
    Ok(rules.mode != Mode::Exact && digest(answer)? == digest(output)?)
}

struct Line<'a> {
    offset: u64,
    text: &'a [u8],
    /// Split once, because sorting may compare one long line with all the others.
    tokens: Vec<&'a [u8]>,
}

impl Line<'_> {
    fn matches(&self, other: &Line, rules: &Rules) -> bool {
        self.tokens.len() == other.tokens.len()
            && self.tokens.iter().zip(&other.tokens).all(|(a, b)| rules.tokens_match(a, b))
    }
}

fn tokens<'a>(line: &'a [u8], rules: &Rules) -> Vec<&'a [u8]> {
    if rules.mode == Mode::Exact {
        return line.split(|&byte| byte == b' ').collect();
    }
    let mut tokens: Vec<&[u8]> =
        line.split(|&byte| is_space(byte)).filter(|token| !token.is_empty()).collect();
    if rules.any_inner_order {
        tokens.sort_by(|a, b| token_order(a, b, rules));
    }
    tokens
}

/// The lines that are not blank.
fn lines<'a>(text: &'a [u8], rules: &Rules) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut offset = 0;
    for line in text.split(|&byte| byte == b'\n') {
        if !line.iter().all(|&byte| is_space(byte)) {
            lines.push(Line { offset, text: line, tokens: tokens(line, rules) });
        }
        offset += line.len() as u64 + 1;
    }
    lines
}

fn token_order(a: &[u8], b: &[u8], rules: &Rules) -> Ordering {
    let value = |token: &[u8]| if rules.has_tolerance() { number(token) } else { None };
    match (value(a), value(b)) {
        (None, None) if rules.ignore_case => a.to_ascii_lowercase().cmp(&b.to_ascii_lowercase()),
        (None, None) => a.cmp(b),
        (a, b) => a.partial_cmp(&b).unwrap_or(Ordering::Equal),
    }
}

/// Pairs items that match, and returns the first index left over on each side.
///
/// `is_approximate` says that matching items may be unequal under `order`.
pub fn unpaired<T>(
    expected: &[T],
    found: &[T],
    order: impl Fn(&T, &T) -> Ordering,
    matches: impl Fn(&T, &T) -> bool,
    is_approximate: bool,
) -> (Option<usize>, Option<usize>) {
    let sorted = |items: &[T]| {
        let mut indices: Vec<usize> = (0..items.len()).collect();
        indices.sort_by(|&a, &b| order(&items[a], &items[b]));
        indices.into_iter().peekable()
    };
    let mut left = sorted(expected);
    let mut right = sorted(found);
    let mut partners = vec![None; found.len()];
    let mut missing = Vec::new();
    while let (Some(&a), Some(&b)) = (left.peek(), right.peek()) {
        if matches(&expected[a], &found[b]) {
            partners[b] = left.next();
            right.next();
        } else if order(&expected[a], &found[b]).is_lt() {
            missing.extend(left.next());
        } else {
            right.next();
        }
    }
    missing.extend(left);
    missing.sort();
    let fits = |a: usize, b: usize| matches(&expected[a], &found[b]);
    let first_missing = if is_approximate && found.len() <= SEARCH_LIMIT {
        missing
            .into_iter()
            .find(|&a| !find_partner(a, &fits, &mut partners, &mut vec![false; found.len()]))
    } else {
        missing.first().copied()
    };
    (first_missing, partners.iter().position(Option::is_none))
}

/// One step of bipartite matching: gives `item` a partner, moving others along if need be.
fn find_partner(
    item: usize,
    fits: &impl Fn(usize, usize) -> bool,
    partners: &mut [Option<usize>],
    seen: &mut [bool],
) -> bool {
    let free = (0..partners.len()).find(|&other| partners[other].is_none() && fits(item, other));
    let chosen = free.or_else(|| {
        (0..partners.len()).find(|&other| {
            !seen[other] && fits(item, other) && {
                seen[other] = true;
                partners[other].is_some_and(|holder| find_partner(holder, fits, partners, seen))
            }
        })
    });
    chosen.map(|other| partners[other] = Some(item)).is_some()
}
