//! Compares tokens in order, in constant memory.

use super::scanner::{PIECE, Scanner, is_space};
use super::{Difference, DifferenceKind as Kind, Mode, Position, Rules, Snippet};
use crate::base::blob::Blob;
use std::io;

/// Tokens that share this many bytes are not quoted from their start.
const LONG_START: usize = 30;
/// They are quoted from this many bytes before they differ.
const LEAD_IN: usize = 10;

pub enum Scan {
    Match { breaks_differ: bool },
    Mismatch(Mismatch),
}

pub struct Mismatch {
    /// Where the mismatch is in the answer, and where in the output.
    offsets: [u64; 2],
    kind: Kind,
}

/// Where to start, given that the first `known_equal` bytes are the same.
pub fn resume_point(answer: &Blob, known_equal: u64) -> io::Result<u64> {
    let from = known_equal.saturating_sub(PIECE as u64);
    Ok(last_token_end(&answer.slice(from, known_equal - from)?).map_or(0, |end| from + end as u64))
}

/// The last place where white space follows a token.
fn last_token_end(bytes: &[u8]) -> Option<usize> {
    bytes.windows(2).rposition(|pair| !is_space(pair[0]) && is_space(pair[1])).map(|at| at + 1)
}

fn common_length(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0);
    let whole = 32 * blocks.take_while(|(a, b)| a == b).count();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

/// How many bytes of each buffer hold the same whole tokens, however they are spaced. It uses plain
/// loops, not iterators, so that it is quick in an unoptimised build too.
fn same_tokens(a: &[u8], b: &[u8], mode: Mode, breaks_differ: &mut bool) -> [usize; 2] {
    let mut i = 0;
    let mut j = 0;
    loop {
        let done = [i, j];
        let mut breaks = 0;
        while i < a.len() && is_space(a[i]) {
            breaks += i32::from(a[i] == b'\n');
            i += 1;
        }
        while j < b.len() && is_space(b[j]) {
            breaks -= i32::from(b[j] == b'\n');
            j += 1;
        }
        while i < a.len() && j < b.len() && a[i] == b[j] && !is_space(a[i]) {
            i += 1;
            j += 1;
        }
        if i == a.len()
            || j == b.len()
            || !is_space(a[i])
            || !is_space(b[j])
            || (breaks != 0 && mode == Mode::Lines)
        {
            return done;
        }
        *breaks_differ |= breaks != 0;
    }
}

/// Compares from `start` on. Each round skips quickly over what is plainly the same, and then
/// compares one gap and one token by the rules.
pub fn first_mismatch(answer: &Blob, output: &Blob, start: u64, rules: &Rules) -> io::Result<Scan> {
    let mut expected = Scanner::new(answer, start);
    let mut found = Scanner::new(output, start);
    let mut breaks_differ = false;
    let mismatch = |offsets: [u64; 2], kind: Kind| Ok(Scan::Mismatch(Mismatch { offsets, kind }));
    loop {
        let ahead = expected.ahead()?;
        let same = last_token_end(&ahead[..common_length(ahead, found.ahead()?)]).unwrap_or(0);
        expected.advance(same);
        found.advance(same);

        if rules.mode != Mode::Exact && expected.offset() > 0 {
            let lengths =
                same_tokens(expected.ahead()?, found.ahead()?, rules.mode, &mut breaks_differ);
            expected.advance(lengths[0]);
            found.advance(lengths[1]);
        }

        let before = [expected.offset(), found.offset()];
        if rules.mode == Mode::Exact {
            if let Some([a, b]) = skip_same_space(&mut expected, &mut found)? {
                return mismatch(
                    [expected.offset(), found.offset()],
                    Kind::Space { expected: a, found: b },
                );
            }
        } else {
            let breaks = [expected.skip_space()?, found.skip_space()?];
            if breaks[0] != breaks[1]
                && expected.offset() < answer.len()
                && found.offset() < output.len()
            {
                if rules.mode == Mode::Lines {
                    return mismatch(
                        before,
                        Kind::Breaks { expected: breaks[0], found: breaks[1] },
                    );
                }
                breaks_differ |= before[0] > 0;
            }
        }

        if expected.piece()?.is_empty() && found.piece()?.is_empty() {
            return Ok(Scan::Match { breaks_differ });
        }
        if let Some(mismatch) = compare_token(&mut expected, &mut found, rules)? {
            return Ok(Scan::Mismatch(mismatch));
        }
    }
}

/// Compares the next token of each side, and steps over it if they match. A token longer than
/// [`PIECE`] is compared piece by piece, and never as a number.
fn compare_token(
    expected: &mut Scanner,
    found: &mut Scanner,
    rules: &Rules,
) -> io::Result<Option<Mismatch>> {
    let mut is_first_piece = true;
    loop {
        let offsets = [expected.offset(), found.offset()];
        let a = expected.piece()?;
        let b = found.piece()?;
        let lengths = [a.len(), b.len()];
        let is_whole = is_first_piece && a.len().max(b.len()) < PIECE;
        let is_match = if is_whole {
            rules.tokens_match(a, b)
        } else {
            a == b || (rules.ignore_case && a.eq_ignore_ascii_case(b))
        };
        if !is_match {
            return Ok(Some(Mismatch::of_pieces([a, b], offsets, is_first_piece, rules)));
        }
        expected.advance(lengths[0]);
        found.advance(lengths[1]);
        if lengths[0] < PIECE {
            return Ok(None);
        }
        is_first_piece = false;
    }
}

/// Steps over white space that both have. Returns the next bytes if one side has other space.
fn skip_same_space(
    expected: &mut Scanner,
    found: &mut Scanner,
) -> io::Result<Option<[Option<u8>; 2]>> {
    loop {
        let next = [expected.ahead()?.first().copied(), found.ahead()?.first().copied()];
        if !next.iter().any(|byte| byte.is_some_and(is_space)) {
            return Ok(None);
        } else if next[0] != next[1] {
            return Ok(Some(next));
        }
        expected.advance(1);
        found.advance(1);
    }
}

impl Mismatch {
    /// Describes two pieces of tokens that differ, which start at `offsets`.
    fn of_pieces(
        [a, b]: [&[u8]; 2],
        offsets: [u64; 2],
        is_first_piece: bool,
        rules: &Rules,
    ) -> Mismatch {
        let is_same =
            |(a, b): &(&u8, &u8)| a == b || (rules.ignore_case && a.eq_ignore_ascii_case(b));
        let same = a.iter().zip(b).take_while(is_same).count();
        if is_first_piece && same < LONG_START {
            let kind = match (a, b) {
                (_, []) => Kind::MissingToken(Snippet::of(a)),
                ([], _) => Kind::ExtraToken(Snippet::of(b)),
                _ => Kind::Token { expected: Snippet::of(a), found: Snippet::of(b) },
            };
            return Mismatch { offsets, kind };
        }
        let from = same.saturating_sub(LEAD_IN);
        Mismatch {
            offsets: offsets.map(|at| at + from as u64),
            kind: Kind::TokenEnd {
                expected: Snippet::of(&a[from..]),
                found: Snippet::of(&b[from..]),
            },
        }
    }

    /// The tokens that differ. A side is empty where its text has ended.
    fn tokens(&self) -> [&[u8]; 2] {
        match &self.kind {
            Kind::Token { expected, found } => [&expected.0, &found.0],
            Kind::MissingToken(token) | Kind::ExtraToken(token) => [&token.0, &[]],
            _ => [&[], &[]],
        }
    }

    pub fn involves_a_fraction(&self) -> bool {
        self.tokens().concat().iter().any(|byte| b".eE".contains(byte))
    }

    /// A typographic dash or quote that only one side has. Text copied from a page often has them.
    pub fn lookalike(&self) -> Option<char> {
        let [a, b] = self
            .tokens()
            .map(|token| String::from_utf8_lossy(token).chars().find(|&c| "−–—‘’“”".contains(c)));
        a.xor(b)
    }

    /// Finds the line and the token, reading the part that both share only once.
    pub fn locate(self, answer: &Blob, output: &Blob, shared: u64) -> io::Result<Difference> {
        let shared = Position::default().advanced(answer, shared)?;
        Ok(Difference {
            kind: self.kind,
            in_answer: shared.advanced(answer, self.offsets[0])?,
            in_output: shared.advanced(output, self.offsets[1])?,
            slip: None,
            call: None,
        })
    }
}
