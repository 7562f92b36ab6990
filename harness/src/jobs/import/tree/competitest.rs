//! competitest's `NAME.testcases`: all of a source's cases, in MessagePack.

use super::Tree;
use crate::base::blob::Blob;
use crate::jobs::import::fingerprint;
use crate::workspace::Note;
use anyhow::{Context, Result};
use std::path::PathBuf;

impl Tree<'_, '_> {
    /// `inside` is what a folder holds.
    pub(super) fn read_competitest(&mut self, inside: &[PathBuf]) -> Result<()> {
        for file in inside.iter().filter(|it| it.extension().is_some_and(|end| end == "testcases"))
        {
            let bytes = Blob::open(file)?.to_vec()?;
            let mut draft = self.draft()?;
            let cases = Reader(&bytes).cases().context("it is not competitest's MessagePack");
            for (number, [input, answer]) in self.about(file, cases)? {
                draft.write(&format!("tests/{number}.in"), input.to_vec())?;
                if !answer.is_empty() {
                    draft.write(&format!("tests/{number}.out"), answer.to_vec())?;
                }
            }
            draft.note(Note::NoLimits);
            draft.origin = Some(fingerprint(&draft)?);
            let mut namesakes = inside.iter().filter(|it| it.file_stem() == file.file_stem());
            if let Some(source) = namesakes.find(|path| self.is_source(path)) {
                self.adopt(&mut draft, source)?;
            }
            self.taken.insert(file.clone());
            self.add(self.name_for_source(file), draft);
        }
        Ok(())
    }
}

/// A number, an input and an answer.
type Case<'a> = (usize, [&'a [u8]; 2]);

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Lua writes a table as a list if it counts from 1.
    fn cases(&mut self) -> Option<Vec<Case<'a>>> {
        let is_list = matches!(self.0.first()?, 0x90..=0x9f | 0xdc | 0xdd);
        let mut cases = Vec::new();
        for index in 1..=self.head()? {
            let number = if is_list { index } else { self.head()? };
            let mut case: [&[u8]; 2] = [b"", b""];
            for _ in 0..self.head()? {
                let place = usize::from(self.text()? == b"output");
                case[place] = self.text()?;
            }
            cases.push((number, case));
        }
        self.0.is_empty().then_some(cases)
    }

    /// A number, or the length of what follows.
    fn head(&mut self) -> Option<usize> {
        let width = match *self.0.split_off_first()? {
            number @ ..=0x7f => return Some(number.into()),
            table @ 0x80..=0x9f => return Some(usize::from(table & 0x0f)),
            text @ 0xa0..=0xbf => return Some(usize::from(text & 0x1f)),
            0xc0 => 0,
            0xc4 | 0xcc | 0xd9 => 1,
            0xc5 | 0xcd | 0xda | 0xdc | 0xde => 2,
            0xc6 | 0xce | 0xdb | 0xdd | 0xdf => 4,
            _ => return None,
        };
        Some(self.0.split_off(..width)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        let length = self.head()?;
        self.0.split_off(..length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_read_whole_or_not_at_all() {
        let map = b"\x82\x00\x82\xa6output\xa13\xa5input\xd9\x031 2\x05\x81\xa5input\xa14";
        let cases: [Case; 2] = [(0, [b"1 2", b"3"]), (5, [b"4", b""])];
        assert_eq!(Reader(map).cases().unwrap(), cases);
        assert_eq!(Reader(b"\x91\x81\xa5input\xa14").cases().unwrap(), [(1, cases[1].1)]);
        assert!((0..map.len()).all(|length| Reader(&map[..length]).cases().is_none()));
        assert!(Reader(b"\xdf\xff\xff\xff\xff").cases().is_none());
    }
}
