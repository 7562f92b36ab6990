//! Typed reads from a stream.

use std::io::{self, Read};

const CHUNK: usize = 1 << 16;

/// Reads tokens and lines, and never waits for more input than it needs.
///
/// A read that cannot be met panics with what was wanted, what was found and the input's line.
///
/// ```
/// let mut input = solutions::Input::new(&b"3 abc\n10 20 30\n"[..]);
/// let (n, word): (usize, String) = input.read();
/// assert_eq!(input.vec::<i64>(n), [10, 20, 30]);
/// assert_eq!(word, "abc");
/// assert!(input.at_end());
/// ```
pub struct Input {
    source: Box<dyn Read>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    lines_dropped: usize,
    after_token: bool,
    /// The stream's name and an exit code: a checker ends with these instead of a panic.
    pub(crate) blame: Option<(&'static str, i32)>,
}

impl Input {
    /// Reads standard input.
    pub fn stdin() -> Self {
        Self::new(io::stdin())
    }

    /// Reads any source, such as a `File`.
    pub fn new(source: impl Read + 'static) -> Self {
        Self {
            source: Box::new(source),
            buffer: vec![0; CHUNK],
            start: 0,
            end: 0,
            lines_dropped: 0,
            after_token: false,
            blame: None,
        }
    }

    /// An integer, a float, a `String` (one word), a `char`, or a tuple of those.
    #[track_caller]
    #[inline]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read(self)
    }

    /// Like [`read`](Self::read), but `None` at the end of input.
    #[track_caller]
    pub fn try_read<T: Readable>(&mut self) -> Option<T> {
        if self.at_end() { None } else { Some(self.read()) }
    }

    /// `count` values.
    #[track_caller]
    pub fn vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        let mut values = Vec::with_capacity(count.min(1 << 24));
        for _ in 0..count {
            values.push(self.read());
        }
        values
    }

    /// Every value up to the end of input.
    #[track_caller]
    pub fn rest<T: Readable>(&mut self) -> Vec<T> {
        let mut values = Vec::new();
        while !self.at_end() {
            values.push(self.read());
        }
        values
    }

    /// `rows` rows of `columns` values.
    #[track_caller]
    pub fn matrix<T: Readable>(&mut self, rows: usize, columns: usize) -> Vec<Vec<T>> {
        let mut matrix = Vec::new();
        for _ in 0..rows {
            matrix.push(self.vec(columns));
        }
        matrix
    }

    /// One word, as bytes.
    #[track_caller]
    pub fn bytes(&mut self) -> Vec<u8> {
        self.parse("a word", |token| Some(token.to_vec()))
    }

    /// One word, as characters.
    #[track_caller]
    pub fn chars(&mut self) -> Vec<char> {
        self.read::<String>().chars().collect()
    }

    /// `rows` words as bytes, such as the rows of a maze.
    #[track_caller]
    pub fn grid(&mut self, rows: usize) -> Vec<Vec<u8>> {
        let mut grid = Vec::new();
        for _ in 0..rows {
            grid.push(self.bytes());
        }
        grid
    }

    /// A one-based index, made zero-based.
    #[track_caller]
    pub fn index(&mut self) -> usize {
        self.parse("a one-based index", |token| parse_text::<usize>(token)?.checked_sub(1))
    }

    /// The next line without its line break. After a token, that is the rest of the token's
    /// line, or the following line if the rest is blank.
    #[track_caller]
    pub fn line(&mut self) -> String {
        match self.try_line() {
            Some(line) => line,
            None => self.fail("a line", 0),
        }
    }

    /// Like [`line`](Self::line), but `None` at the end of input.
    pub fn try_line(&mut self) -> Option<String> {
        let after_token = std::mem::take(&mut self.after_token);
        let length = self.length_until(|byte| byte == b'\n');
        if self.start == self.end {
            return None;
        }
        let bytes = &self.buffer[self.start..self.start + length];
        let line = String::from_utf8_lossy(bytes.strip_suffix(b"\r").unwrap_or(bytes)).into_owned();
        self.start = self.end.min(self.start + length + 1);
        match line.trim_start() {
            "" if after_token => self.try_line(),
            rest if after_token => Some(rest.to_string()),
            _ => Some(line),
        }
    }

    /// Skips white space, and tells whether the input ends there.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        loop {
            while let Some(&byte) = self.buffer[..self.end].get(self.start) {
                if byte > b' ' {
                    return false;
                }
                self.after_token &= byte != b'\n';
                self.start += 1;
            }
            if !self.refill() {
                return true;
            }
        }
    }

    #[track_caller]
    fn parse<T>(&mut self, wanted: &str, convert: impl FnOnce(&[u8]) -> Option<T>) -> T {
        if self.at_end() {
            self.fail(wanted, 0);
        }
        let length = self.length_until(|byte| byte <= b' ');
        let Some(value) = convert(&self.buffer[self.start..self.start + length]) else {
            self.fail(wanted, length)
        };
        self.advance(length);
        value
    }

    /// The usual integer, and its length: at most 18 digits, all in the buffer. Others go
    /// through `parse`.
    #[inline(always)]
    fn short_integer(&mut self) -> Option<(i64, usize)> {
        if self.at_end() {
            return None;
        }
        let window = self.buffer[..self.end].get(self.start..self.start + 20)?;
        let sign = usize::from(window[0] == b'-');
        let eight = eight_digits(&window[sign..]);
        let (mut length, mut value) = eight.map_or((sign, 0), |value| (sign + 8, value));
        while length < sign + 18 && window[length].is_ascii_digit() {
            value = value * 10 + i64::from(window[length] - b'0');
            length += 1;
        }
        (length > sign && window[length] <= b' ').then_some((value * (1 - 2 * sign as i64), length))
    }

    #[inline]
    fn advance(&mut self, length: usize) {
        self.start += length;
        self.after_token = true;
    }

    /// Buffers everything before the first byte that `stops`, and returns its length.
    fn length_until(&mut self, stops: impl Fn(u8) -> bool) -> usize {
        let mut length = 0;
        loop {
            let unseen = &self.buffer[self.start + length..self.end];
            if let Some(offset) = unseen.iter().position(|&byte| stops(byte)) {
                return length + offset;
            }
            length += unseen.len();
            if !self.refill() {
                return length;
            }
        }
    }

    /// One `read` call, so that an interactive partner is never waited for in vain.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.start > 0 {
            self.lines_dropped += count_lines(&self.buffer[..self.start]);
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(self.end + CHUNK, 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(count) => {
                    self.end += count;
                    return count > 0;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => panic!("cannot read the input: {error}"),
            }
        }
    }

    #[cold]
    #[track_caller]
    fn fail(&self, wanted: &str, length: usize) -> ! {
        let line = self.lines_dropped + count_lines(&self.buffer[..self.start]) + 1;
        let token = String::from_utf8_lossy(&self.buffer[self.start..][..length.min(40)]);
        let found = if length == 0 { "the end of input".to_string() } else { format!("{token:?}") };
        if let Some((stream, code)) = self.blame {
            eprintln!("{stream} line {line}: expected {wanted}, found {found}");
            std::process::exit(code);
        }
        panic!("input line {line}: expected {wanted}, found {found}");
    }
}

/// The value of the first eight bytes if all are digits, worked out as pairs, then fours, then one.
fn eight_digits(bytes: &[u8]) -> Option<i64> {
    let digits = u64::from_le_bytes(bytes[..8].try_into().ok()?) ^ 0x3030_3030_3030_3030;
    if (digits | digits.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0 != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours & 0xffff) * 10_000 + (fours >> 32)) as i64)
}

/// Sums in bytes, 255 at a time, which the compiler turns into vector code.
fn count_lines(bytes: &[u8]) -> usize {
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    bytes.chunks(255).map(|chunk| usize::from(count(chunk))).sum()
}

fn parse_text<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    std::str::from_utf8(token).ok()?.parse().ok()
}

/// What [`Input::read`] can read. Implement it for your own types.
pub trait Readable: Sized {
    #[track_caller]
    fn read(input: &mut Input) -> Self;
}

macro_rules! readable_integers {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            #[inline]
            fn read(input: &mut Input) -> Self {
                match input.short_integer().map(|(value, length)| (value.try_into().ok(), length)) {
                    Some((Some(value), length)) => {
                        input.advance(length);
                        value
                    }
                    _ => input.parse(stringify!($type), parse_text),
                }
            }
        }
    )*};
}
readable_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! readable_floats {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            fn read(input: &mut Input) -> Self {
                // NaN would slip through a checker's comparisons.
                input.parse(stringify!($type), |token| parse_text(token).filter(|x: &Self| x.is_finite()))
            }
        }
    )*};
}
readable_floats!(f32 f64);

impl Readable for String {
    fn read(input: &mut Input) -> Self {
        input.parse("a word", parse_text)
    }
}

/// The next character that is not white space, even from the middle of a word.
impl Readable for char {
    fn read(input: &mut Input) -> Self {
        if input.at_end() {
            input.fail("a character", 0);
        }
        let length = input.buffer[input.start].leading_ones().max(1) as usize;
        while input.end - input.start < length && input.refill() {}
        let length = length.min(input.end - input.start);
        let Some(character) = parse_text(&input.buffer[input.start..][..length]) else {
            input.fail("a character", length)
        };
        input.advance(length);
        character
    }
}

macro_rules! readable_tuples {
    ($(($($name:ident)*))*) => {$(
        impl<$($name: Readable),*> Readable for ($($name,)*) {
            fn read(input: &mut Input) -> Self {
                ($($name::read(input),)*)
            }
        }
    )*};
}
readable_tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out one byte for each call, and fails the test if asked for more than it has.
    struct Partner(std::slice::Iter<'static, u8>);

    impl Read for Partner {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            buffer[0] = *self.0.next().expect("waited for input that was not needed");
            Ok(1)
        }
    }

    fn input(text: impl Into<String>) -> Input {
        Input::new(io::Cursor::new(text.into()))
    }

    #[test]
    fn never_waits_for_more_than_it_needs() {
        let mut input = Input::new(Partner("12 é\nhello there\n-7\n".as_bytes().iter()));
        assert_eq!(input.read::<(u8, char)>(), (12, 'é'));
        assert_eq!(input.line(), "hello there");
        assert_eq!(input.read::<i32>(), -7);
    }

    #[test]
    fn integers_of_every_length_survive_chunk_borders() {
        let edges = [i64::MIN, i64::MAX, 0];
        let values: Vec<i64> = (0..60_000).map(|i| edges[i % 3] >> (i % 64)).collect();
        let text: Vec<String> = values.iter().map(i64::to_string).collect();
        assert_eq!(input(text.join(" ")).rest::<i64>(), values);
    }

    #[test]
    fn a_word_may_be_longer_than_a_chunk() {
        assert_eq!(input("x".repeat(3 * CHUNK) + " y").bytes().len(), 3 * CHUNK);
    }

    #[test]
    fn lines_follow_tokens_and_keep_blank_lines() {
        let mut input = input("2 \r\n a b\r\n\n7 rest of it\nlast");
        assert_eq!(input.index(), 1);
        assert_eq!([input.line(), input.line()], [" a b", ""]);
        assert_eq!(input.read::<f64>(), 7.0);
        assert_eq!([input.line(), input.line()], ["rest of it", "last"]);
        assert_eq!(input.try_line(), None);
    }

    #[test]
    fn grids_and_matrices_have_their_rows() {
        let mut input = input(".#\n#.\n1 2\n3 4\n");
        assert_eq!(input.grid(2), [b".#", b"#."]);
        assert_eq!(input.matrix::<u8>(2, 2), [[1, 2], [3, 4]]);
        assert_eq!(input.try_read::<u8>(), None);
    }

    #[test]
    #[should_panic(expected = "input line 40001: expected u8, found \"256\"")]
    fn a_bad_token_names_its_line() {
        input("1\n".repeat(40_000) + "256" + &" ".repeat(30)).rest::<u8>();
    }
}
