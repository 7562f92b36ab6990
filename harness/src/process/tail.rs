//! Keeps the two ends of a stream of any length.

use std::io::{self, Write};

const KEPT: usize = 1 << 15;

/// A sink for stderr: a compiler's first error is at its start, a panic at its end.
#[derive(Debug, Default)]
pub struct Tail {
    bytes: Vec<u8>,
    is_cut: bool,
}

impl Tail {
    /// What was written, with a line `…` where the middle was dropped.
    pub fn text(&self) -> String {
        let (start, end) = self.bytes.split_at(if self.is_cut { KEPT } else { 0 });
        let gap = if self.is_cut { "\n…\n" } else { "" };
        format!("{}{gap}{}", String::from_utf8_lossy(start), String::from_utf8_lossy(end))
    }
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 4 * KEPT {
            self.bytes.drain(KEPT..self.bytes.len() - KEPT);
            self.is_cut = true;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
