//! Lexes C, C++ and Java, which differ only in a few kinds of literal and in the preprocessor.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    C,
    Java,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CurlyTokenKind {
    /// Spaces, a comment, or a backslash that continues a line.
    Space,
    LineEnd,
    /// A string or a character.
    Literal,
    /// C++'s `R"x(…)x"`.
    RawLiteral,
    /// A name, a number, or one punctuation mark.
    Plain,
}

#[derive(Clone, Debug)]
pub struct CurlyToken {
    pub kind: CurlyTokenKind,
    pub bytes: Range<usize>,
}

/// Splits `text` so that every byte is in exactly one token. The text need not be UTF-8.
pub fn tokens(text: &[u8], dialect: Dialect) -> impl Iterator<Item = CurlyToken> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let rest = text.get(done..).filter(|rest| !rest.is_empty())?;
        let (kind, length) = first_token(rest, dialect);
        let bytes = done..text.len().min(done + length);
        done = bytes.end;
        Some(CurlyToken { kind, bytes })
    })
}

/// The kind and the length of the token that `text` starts with.
fn first_token(text: &[u8], dialect: Dialect) -> (CurlyTokenKind, usize) {
    let is_c = dialect == Dialect::C;
    let length_through = |from: usize, end: &[u8]| {
        memchr::memmem::find(&text[from..], end).map_or(text.len(), |at| from + at + end.len())
    };
    match text {
        [b'\n', ..] => (CurlyTokenKind::LineEnd, 1),
        [b'\r', next, ..] if *next != b'\n' => (CurlyTokenKind::LineEnd, 1),
        [b'\\', b'\n', ..] if is_c => (CurlyTokenKind::Space, 2),
        [b'\\', b'\r', b'\n', ..] if is_c => (CurlyTokenKind::Space, 3),
        [b' ' | b'\t' | b'\r' | 0x0b | 0x0c, ..] => (CurlyTokenKind::Space, 1),
        [b'/', b'*', ..] => (CurlyTokenKind::Space, length_through(2, b"*/")),
        [b'/', b'/', ..] => (CurlyTokenKind::Space, comment_length(text, is_c)),
        [b'"', b'"', b'"', ..] if !is_c => (CurlyTokenKind::Literal, quoted_length(text, 3)),
        [b'"' | b'\'', ..] => (CurlyTokenKind::Literal, quoted_length(text, 1)),
        [first, ..] if is_wordy(*first) => {
            let length = word_length(text);
            let is_raw = matches!(&text[..length], b"R" | b"LR" | b"uR" | b"UR" | b"u8R");
            let opening = text[length..].strip_prefix(b"\"").filter(|_| is_raw && is_c);
            // The tag between the quote and the bracket has at most 16 characters.
            match opening.and_then(|rest| rest.iter().take(17).position(|&byte| byte == b'(')) {
                Some(count) => {
                    let closing = [b")", &text[length + 1..][..count], b"\""].concat();
                    (CurlyTokenKind::RawLiteral, length_through(length + count + 2, &closing))
                }
                None => (CurlyTokenKind::Plain, length),
            }
        }
        _ => (CurlyTokenKind::Plain, 1),
    }
}

fn is_wordy(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$".contains(&byte) || !byte.is_ascii()
}

/// The length of a name or a number. A number may contain `'`, as in `1'000`.
fn word_length(text: &[u8]) -> usize {
    let is_separator = |at: usize| {
        text[0].is_ascii_digit()
            && text[at] == b'\''
            && text.get(at + 1).is_some_and(u8::is_ascii_alphanumeric)
    };
    (0..text.len()).find(|&at| !is_wordy(text[at]) && !is_separator(at)).unwrap_or(text.len())
}

/// The length of a `//` comment. In C, a backslash at the end of the line continues it.
fn comment_length(text: &[u8], is_c: bool) -> usize {
    let is_continued = |at: usize| {
        let before = &text[..at];
        is_c && (before.ends_with(b"\\") || (text[at] == b'\n' && before.ends_with(b"\\\r")))
    };
    memchr::memchr2_iter(b'\n', b'\r', text).find(|&at| !is_continued(at)).unwrap_or(text.len())
}

/// The length of a literal that opens with this many `quotes`. If a single quotation mark is never
/// closed, as in `#error don't`, the literal ends with its line.
fn quoted_length(text: &[u8], quotes: usize) -> usize {
    let mut at = quotes;
    while at < text.len() {
        match text[at..] {
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', next, ..] if next.is_ascii() => at += 2,
            [b'\n', ..] if quotes == 1 => break,
            _ if text[at..].starts_with(&text[..quotes]) => return at + quotes,
            _ => at += 1,
        }
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str, dialect: Dialect) -> Vec<&str> {
        let code =
            tokens(text.as_bytes(), dialect).filter(|token| token.kind != CurlyTokenKind::Space);
        code.map(|token| &text[token.bytes]).collect()
    }

    #[test]
    fn each_language_has_its_own_literals_and_comments() {
        assert_eq!(
            code("1'000 R\"x(\")\")x\" /* /* */ a // b \\\n c\n'\\''", Dialect::C),
            ["1'000", "R\"x(\")\")x\"", "a", "\n", "'\\''"]
        );
        assert_eq!(
            code("\"\"\"\n\" // \"\"\" // b \\\nc R\"(\"", Dialect::Java),
            ["\"\"\"\n\" // \"\"\"", "\n", "c", "R", "\"(\""]
        );
    }

    #[test]
    fn tokens_cover_any_text_and_keep_its_characters_whole() {
        let pieces = ["\"", "'", "\\", "\n", "\r", "/", "*", "R", "(", ")", "1", "é", " "];
        let mut rng = fastrand::Rng::with_seed(15);
        for round in 0..4000 {
            let text: String = (0..12).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let dialect = if round % 2 == 0 { Dialect::C } else { Dialect::Java };
            let parts = tokens(text.as_bytes(), dialect).map(|token| &text[token.bytes]);
            assert_eq!(String::from_iter(parts), text);
        }
    }
}
