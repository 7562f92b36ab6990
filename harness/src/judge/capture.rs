//! Captures a solution's output without storing the part that equals the answer.

use crate::base::blob::{Blob, BlobWriter};
use std::io::{self, Write};

/// Compares the output with the answer as it arrives. So a right output of any size takes no memory
/// and no disk.
pub struct Capture<'a> {
    answer: Option<&'a Blob>,
    /// How many bytes at the start have matched the answer.
    matched: u64,
    buffer: Vec<u8>,
    /// Everything from the first difference on.
    rest: Option<BlobWriter>,
}

impl<'a> Capture<'a> {
    pub fn new(answer: Option<&'a Blob>) -> Capture<'a> {
        Capture { answer, matched: 0, buffer: Vec::new(), rest: None }
    }

    /// The whole output, and how many of its first bytes are known to equal the answer's.
    pub fn finish(self) -> io::Result<(Blob, u64)> {
        let rest = self.rest.unwrap_or_default().finish()?;
        Ok(match self.answer.filter(|_| self.matched > 0) {
            Some(answer) => (answer.prefix_then(self.matched, rest), self.matched),
            None => (rest, 0),
        })
    }
}

impl Write for Capture<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let (None, Some(answer)) = (&self.rest, self.answer) {
            self.buffer.resize(self.buffer.len().max(bytes.len()), 0);
            if answer.read_at(&mut self.buffer[..bytes.len()], self.matched)? == bytes {
                self.matched += bytes.len() as u64;
                return Ok(bytes.len());
            }
        }
        self.rest.get_or_insert_default().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
