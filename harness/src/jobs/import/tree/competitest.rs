//! Imports competitest's `NAME.testcases`, which holds all of a source's cases in MessagePack.

use super::Tree;
use crate::base::blob::Blob;
use crate::jobs::import::identify_by_cases;
use crate::workspace::Note;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

impl Tree<'_, '_> {
    /// `inside` has the entries of one folder.
    pub(super) fn read_competitest(&mut self, inside: &[PathBuf]) -> Result<()> {
        let sources = inside.iter().rev().filter(|path| self.is_source(path));
        let sources: HashMap<_, _> =
            sources.map(|path| (path.file_stem(), path.as_path())).collect();
        for file in inside
            .iter()
            .filter(|path| path.extension().is_some_and(|extension| extension == "testcases"))
        {
            self.taken.insert(file.clone());
            let read = self.read_testcases(file, sources.get(&file.file_stem()).copied());
            self.or_pass_over(file, read)?;
        }
        Ok(())
    }

    fn read_testcases(&mut self, file: &Path, source: Option<&Path>) -> Result<()> {
        let bytes = Blob::open(file)?.to_vec()?;
        let mut draft = self.draft()?;
        let cases =
            MessagePackReader(&bytes).cases().context("it is not competitest's MessagePack")?;
        for (number, [input, answer]) in cases {
            draft.write(&format!("tests/{number}.in"), input.to_vec())?;
            if !answer.is_empty() {
                draft.write(&format!("tests/{number}.out"), answer.to_vec())?;
            }
        }
        draft.note(Note::NoLimits);
        identify_by_cases(&mut draft)?;
        source.map(|source| self.adopt(&mut draft, source)).transpose()?;
        self.add(self.name_for_source(file), draft);
        Ok(())
    }
}

/// A number, an input and an answer.
type Case<'a> = (usize, [&'a [u8]; 2]);

struct MessagePackReader<'a>(&'a [u8]);

impl<'a> MessagePackReader<'a> {
    /// Reads the whole file. Lua writes the table as a list if its keys count from 1, or else as a
    /// map.
    fn cases(&mut self) -> Option<Vec<Case<'a>>> {
        let is_list = matches!(self.0.first()?, 0x90..=0x9f | 0xdc | 0xdd);
        let mut cases = Vec::new();
        for index in 1..=self.head()? {
            let number = if is_list { index } else { self.head()? };
            let mut case: [&[u8]; 2] = [b"", b""];
            for _ in 0..self.head()? {
                let side = usize::from(self.text()? == b"output");
                case[side] = self.text()?;
            }
            cases.push((number, case));
        }
        self.0.is_empty().then_some(cases)
    }

    /// Reads the start of a value, which is either a number or the length of what follows.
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
        assert_eq!(MessagePackReader(map).cases().unwrap(), cases);
        assert_eq!(
            MessagePackReader(b"\x91\x81\xa5input\xa14").cases().unwrap(),
            [(1, cases[1].1)]
        );
        assert!((0..map.len()).all(|length| MessagePackReader(&map[..length]).cases().is_none()));
        assert!(MessagePackReader(b"\xdf\xff\xff\xff\xff").cases().is_none());
    }
}
