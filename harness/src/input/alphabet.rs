//! The letters that a character or a string may hold.

use std::ops::Deref;

/// In the order in which they were written. A letter is held as its place.
#[derive(Clone, Debug)]
pub struct Alphabet {
    letters: Vec<char>,
    /// The place of each ASCII character.
    ascii: Box<[Option<u16>; 128]>,
}

impl Alphabet {
    pub fn new(letters: Vec<char>) -> Alphabet {
        let mut ascii = Box::new([None; 128]);
        for (place, &letter) in (0..).zip(&letters).filter(|(_, letter)| letter.is_ascii()) {
            ascii[letter as usize] = Some(place);
        }
        Alphabet { letters, ascii }
    }

    pub fn place(&self, letter: char) -> Option<usize> {
        match self.ascii.get(letter as usize) {
            Some(place) => place.map(usize::from),
            None => self.letters.iter().position(|&known| known == letter),
        }
    }

    /// Whether `text` is all ASCII letters of this alphabet: the quick test for a long string.
    pub fn covers_ascii(&self, text: &str) -> bool {
        let (bytes, mut at) = (text.as_bytes(), 0);
        let (ascii, end) = (&*self.ascii, bytes.len());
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
