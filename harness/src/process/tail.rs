//! Keeps the two ends of a stream of any length in memory, and much more of it on disk.

use crate::base::blob::{Blob, BlobWriter};
use std::io::{self, Write};

const KEPT: usize = 1 << 15;
/// So much of a longer stream's start is kept for whoever asks for the whole.
const KEPT_ON_DISK: usize = 16 << 20;
const GAP: &str = "\n…\n";

/// A sink for stderr: a compiler's first error is at its start, a panic at its end.
#[derive(Default)]
pub struct Tail {
    bytes: Vec<u8>,
    /// What has left the middle of `bytes`, and how much that is.
    middle: BlobWriter,
    dropped: usize,
}

impl Tail {
    /// What was written, with a line `…` where the middle was dropped.
    pub fn text(&self) -> String {
        let (start, end) = self.bytes.split_at(if self.dropped > 0 { KEPT } else { 0 });
        let gap = if self.dropped > 0 { GAP } else { "" };
        format!("{}{gap}{}", String::from_utf8_lossy(start), String::from_utf8_lossy(end))
    }

    /// More than [`text`](Self::text) has, if there is more and the disk could take it.
    pub fn whole(mut self) -> Option<Blob> {
        let end = self.bytes.get(KEPT..).filter(|_| self.dropped > 0)?;
        let gap = if self.dropped > KEPT_ON_DISK { GAP } else { "" };
        self.middle.write_all(&[gap.as_bytes(), end].concat()).ok()?;
        Some(Blob::from(self.bytes).prefix_then(KEPT as u64, self.middle.finish().ok()?))
    }
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 4 * KEPT {
            let leaving = self.bytes.drain(KEPT..self.bytes.len() - KEPT);
            let room = KEPT_ON_DISK.saturating_sub(self.dropped).min(leaving.len());
            let is_kept = self.middle.write_all(&leaving.as_slice()[..room]).is_ok();
            // A full disk is no reason to end the run; the gap is marked as any other.
            self.dropped += if is_kept { leaving.len() } else { KEPT_ON_DISK + 1 };
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
