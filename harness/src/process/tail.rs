//! Keeps the two ends of a stream of any length in memory, and much more of it on disk.

use crate::base::blob::{Blob, BlobWriter};
use std::io::{self, Write};

/// At least this many bytes of each end stay in memory.
const KEPT: usize = 1 << 15;
/// At most this many bytes of the middle are kept on disk, for [`Tail::whole`].
const KEPT_ON_DISK: usize = 16 << 20;
const GAP: &str = "\n…\n";

/// A sink for stderr. Both ends matter: a compiler's first error is at the start, and a panic is at
/// the end.
#[derive(Default)]
pub struct Tail {
    bytes: Vec<u8>,
    /// The bytes that were removed from the middle of `bytes`. `dropped` counts them.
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

    /// The stream with its middle, if [`text`](Self::text) lacks that and it could be kept on disk.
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
            let length = KEPT_ON_DISK.saturating_sub(self.dropped).min(leaving.len());
            let is_kept = self.middle.write_all(&leaving.as_slice()[..length]).is_ok();
            // A full disk is no reason to end the run. What is lost is marked as a gap.
            self.dropped += if is_kept { leaving.len() } else { KEPT_ON_DISK + 1 };
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
