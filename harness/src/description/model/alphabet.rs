//! The letters that a character or a string may hold.

use std::fmt;
use std::ops::Deref;

const MAX_LETTERS: usize = 1000;

/// In the order in which they were written. A letter is held as its place.
#[derive(Clone, Debug)]
pub struct Alphabet {
    letters: Vec<char>,
    /// The place of each ASCII character.
    ascii: Box<[Option<u16>; 128]>,
}

fn limit() -> String {
    format!("an alphabet has at most {MAX_LETTERS} letters, all of them printable")
}

fn is_run(first: char, last: char) -> bool {
    first < last
        && (first.is_alphanumeric() && last.is_alphanumeric()
            || " !".contains(first) && last == '~')
}

/// Characters and runs of them, such as `a-z0-9_`, written out.
pub fn letters_of(mut written: &[char]) -> Result<Vec<char>, String> {
    let mut letters = Vec::new();
    while let [first, ..] = *written {
        let (last, taken) = match *written {
            [_, '-', last, ..] if is_run(first, last) => (last, 3),
            _ => (first, 1),
        };
        for letter in first..=last {
            letters.extend((!letters.contains(&letter)).then_some(letter));
            if letters.len() > MAX_LETTERS
                || letter != ' ' && (letter.is_whitespace() || letter.is_control())
            {
                return Err(limit());
            }
        }
        written = &written[taken..];
    }
    Ok(letters)
}

impl Alphabet {
    pub fn new(letters: Vec<char>) -> Result<Alphabet, String> {
        if !(1..=MAX_LETTERS).contains(&letters.len()) {
            return Err(limit());
        }
        let mut ascii = Box::new([None; 128]);
        for (place, &letter) in (0..).zip(&letters).filter(|(_, letter)| letter.is_ascii()) {
            ascii[letter as usize] = Some(place);
        }
        Ok(Alphabet { letters, ascii })
    }

    pub fn place(&self, letter: char) -> Option<usize> {
        match self.ascii.get(letter as usize) {
            Some(place) => place.map(usize::from),
            None => self.letters.iter().position(|&known| known == letter),
        }
    }

    /// Whether `text` is all ASCII letters of this alphabet: the quick test for a long string.
    pub fn covers_ascii(&self, text: &str) -> bool {
        let bytes = text.as_bytes();
        let mut at = 0;
        let ascii = &*self.ascii;
        let end = bytes.len();
        while at < end
            && bytes[at] < 128
            && let Some(_) = ascii[bytes[at] as usize]
        {
            at += 1;
        }
        at == end
    }
}

impl Deref for Alphabet {
    type Target = [char];

    fn deref(&self) -> &[char] {
        &self.letters
    }
}

/// As it would be written, with runs.
impl fmt::Display for Alphabet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.letters.chunk_by(|&a, &b| a as u32 + 1 == b as u32);
        for (number, run) in runs.clone().enumerate() {
            match *run {
                [first, _, _, .., last] if is_run(first, last) => write!(out, "{first}-{last}")?,
                // Between two letters, a lone hyphen would be taken for a run.
                ['-'] if (1..runs.clone().count() - 1).contains(&number) => out.write_str("--")?,
                _ => out.write_str(&String::from_iter(run))?,
            }
        }
        Ok(())
    }
}
