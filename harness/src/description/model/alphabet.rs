//! The letters that a character or a string may hold.

use std::fmt;
use std::ops::Deref;

const MAX_LETTERS: usize = 1000;

/// The letters in the order in which they were written. An instance stores a letter's index.
#[derive(Clone, Debug)]
pub struct Alphabet {
    letters: Vec<char>,
    /// The index of each ASCII character, for quick lookup.
    ascii: Box<[Option<u16>; 128]>,
}

fn limit_message() -> String {
    format!("an alphabet has at most {MAX_LETTERS} letters, all of them printable")
}

/// Whether `first-last` means a range of characters, as `a-z` and `!-~` do.
fn is_range(first: char, last: char) -> bool {
    let is_alphanumeric = first.is_alphanumeric() && last.is_alphanumeric();
    let is_printable_ascii = matches!(first, ' ' | '!') && last == '~';
    first < last && (is_alphanumeric || is_printable_ascii)
}

/// Expands characters and ranges of them, such as `a-z0-9_`, into single letters.
pub fn letters_of(mut written: &[char]) -> Result<Vec<char>, String> {
    let mut letters = Vec::new();
    while let [first, ..] = *written {
        let (last, taken) = match *written {
            [_, '-', last, ..] if is_range(first, last) => (last, 3),
            _ => (first, 1),
        };
        for letter in first..=last {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
            let is_printable = letter == ' ' || !(letter.is_whitespace() || letter.is_control());
            if letters.len() > MAX_LETTERS || !is_printable {
                return Err(limit_message());
            }
        }
        written = &written[taken..];
    }
    Ok(letters)
}

impl Alphabet {
    pub fn new(letters: Vec<char>) -> Result<Alphabet, String> {
        if !(1..=MAX_LETTERS).contains(&letters.len()) {
            return Err(limit_message());
        }
        let mut ascii = Box::new([None; 128]);
        for (index, &letter) in (0..).zip(&letters).filter(|(_, letter)| letter.is_ascii()) {
            ascii[letter as usize] = Some(index);
        }
        Ok(Alphabet { letters, ascii })
    }

    pub fn index_of(&self, letter: char) -> Option<usize> {
        match self.ascii.get(letter as usize) {
            Some(index) => index.map(usize::from),
            None => self.letters.iter().position(|&known| known == letter),
        }
    }

    /// Whether `text` has only ASCII letters of this alphabet. This is the fast path for a long
    /// string, and a plain loop so that it is fast in an unoptimised build too.
    pub fn covers_ascii(&self, text: &str) -> bool {
        let bytes = text.as_bytes();
        let mut offset = 0;
        let ascii = &*self.ascii;
        let end = bytes.len();
        while offset < end
            && bytes[offset] < 128
            && let Some(_) = ascii[bytes[offset] as usize]
        {
            offset += 1;
        }
        offset == end
    }
}

impl Deref for Alphabet {
    type Target = [char];

    fn deref(&self) -> &[char] {
        &self.letters
    }
}

/// Writes the alphabet as a description would, with ranges such as `a-z`.
impl fmt::Display for Alphabet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // A run is a group of letters with consecutive character codes.
        let runs: Vec<&[char]> = self.letters.chunk_by(|&a, &b| a as u32 + 1 == b as u32).collect();
        for (index, &run) in runs.iter().enumerate() {
            let is_inner = index > 0 && index + 1 < runs.len();
            match *run {
                // Only four letters or more are shorter as a range.
                [first, _, _, .., last] if is_range(first, last) => write!(out, "{first}-{last}")?,
                // Between two letters, a lone hyphen would be taken for a range, so it is doubled.
                ['-'] if is_inner => out.write_str("--")?,
                _ => out.write_str(&String::from_iter(run))?,
            }
        }
        Ok(())
    }
}
