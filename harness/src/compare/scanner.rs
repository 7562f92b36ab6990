//! Walks through a blob by tokens, with a fixed buffer.

use crate::base::blob::{Blob, CHUNK};
use std::io;

/// A longer token is handed out in pieces of this size.
pub const PIECE: usize = 1 << 12;

#[inline(always)]
pub fn is_space(byte: u8) -> bool {
    byte == b' ' || byte.wrapping_sub(b'\t') < 5
}

pub struct Scanner<'a> {
    blob: &'a Blob,
    buffer: Vec<u8>,
    /// The blob's offset of the buffer's first byte.
    base: u64,
    at: usize,
    filled: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(blob: &'a Blob, offset: u64) -> Scanner<'a> {
        let size = (blob.len() - offset).min(CHUNK as u64) as usize;
        Scanner { blob, buffer: vec![0; size], base: offset, at: 0, filled: 0 }
    }

    pub fn offset(&self) -> u64 {
        self.base + self.at as u64
    }

    /// The bytes that come next. There are more than [`PIECE`] of them, unless the blob ends
    /// sooner.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.filled - self.at <= PIECE && self.base + (self.filled as u64) < self.blob.len() {
            (self.base, self.at) = (self.offset(), 0);
            self.filled = self.blob.read_at(&mut self.buffer, self.base)?.len();
        }
        Ok(&self.buffer[self.at..self.filled])
    }

    pub fn advance(&mut self, count: usize) {
        self.at += count;
    }

    /// Steps over white space, and returns the number of line breaks in it.
    #[inline]
    pub fn skip_space(&mut self) -> io::Result<u64> {
        let mut breaks = 0;
        loop {
            let ahead = self.ahead()?;
            let mut count = 0;
            while count < ahead.len() && is_space(ahead[count]) {
                breaks += u64::from(ahead[count] == b'\n');
                count += 1;
            }
            let is_done = count < ahead.len() || count == 0;
            self.advance(count);
            if is_done {
                return Ok(breaks);
            }
        }
    }

    /// The token that starts here, or its first piece. Empty at white space and at the end.
    #[inline]
    pub fn piece(&mut self) -> io::Result<&[u8]> {
        let ahead = self.ahead()?;
        let ahead = &ahead[..ahead.len().min(PIECE)];
        Ok(&ahead[..ahead.iter().position(|&byte| is_space(byte)).unwrap_or(ahead.len())])
    }
}
