//! Turns a file as it was saved into the file that was meant.

use crate::base::blob::{Blob, BlobWriter};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr_iter, memchr3};
use std::io::{self, Write};

/// Returns plain UTF-8 with `\n` after every line, and with the special spaces of web pages
/// replaced by ordinary ones.
///
/// A blob that is already clean is returned as it is, after one pass over it.
pub fn text(blob: Blob) -> io::Result<Blob> {
    if is_plain(&blob)? { Ok(blob) } else { rewritten(&decoded(&blob)?) }
}

/// Whether `blob` ends with a line break and has no byte that could start a byte-order mark or
/// anything that [`replacement`] replaces.
pub fn is_plain(blob: &Blob) -> io::Result<bool> {
    let mut is_clean = true;
    let mut last = b'\n';
    blob.scan(blob.len(), |chunk| {
        is_clean = memchr3(b'\r', 0x1a, 0xa0, chunk).or(memchr3(0xe2, 0xef, 0xff, chunk)).is_none();
        last = chunk[chunk.len() - 1];
        Ok(is_clean)
    })?;
    Ok(is_clean && last == b'\n')
}

/// Decodes to UTF-8 as the byte-order mark says. Without a mark, the bytes stay as they are.
pub fn decoded(blob: &Blob) -> io::Result<Blob> {
    Blob::from_reader(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(blob.reader()),
    )
}

/// Turns each `\r\n` of a stream into `\n`. A `\r` at its very end is dropped.
#[derive(Default)]
pub struct LineFeeds {
    holds_return: bool,
}

impl LineFeeds {
    pub fn convert(&mut self, bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
        let ends = memchr_iter(b'\r', bytes).map(|at| at + 1).chain([bytes.len()]);
        let mut start = 0;
        for end in ends {
            let piece = &bytes[std::mem::replace(&mut start, end)..end];
            let Some(&first) = piece.first() else { continue };
            if self.holds_return && first != b'\n' {
                out.write_all(b"\r")?;
            }
            self.holds_return = piece.ends_with(b"\r");
            out.write_all(&piece[..piece.len() - usize::from(self.holds_return)])?;
        }
        Ok(())
    }

    pub fn of(blob: &Blob) -> io::Result<Blob> {
        let mut line_feeds = LineFeeds::default();
        let mut out = BlobWriter::default();
        blob.scan(blob.len(), |chunk| line_feeds.convert(chunk, &mut out).map(|()| true))?;
        out.finish()
    }
}

/// If `bytes` starts with something to replace: the replacement, and how many bytes it replaces.
fn replacement(bytes: &[u8], previous: u8) -> Option<(&'static [u8], usize)> {
    Some(match bytes {
        [b'\r', b'\r', b'\n', ..] => (b"\n", 3),
        [b'\r', b'\n', ..] => (b"\n", 2),
        [b'\r', ..] => (b"\n", 1),
        // No-break spaces: the usual one, its Windows-1252 form, and the figure and narrow ones.
        [0xc2, 0xa0, ..] => (b" ", 2),
        [0xa0, ..] if previous.is_ascii() => (b" ", 1),
        [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] => (b" ", 3),
        // A zero-width space, a stray byte-order mark, and DOS's end-of-file mark.
        [0xe2, 0x80, 0x8b, ..] | [0xef, 0xbb, 0xbf, ..] => (b"", 3),
        [0x1a] => (b"", 1),
        _ => return None,
    })
}

fn rewritten(blob: &Blob) -> io::Result<Blob> {
    let mut out = BlobWriter::default();
    let mut pending = Vec::new();
    let mut cleaned = Vec::new();
    let mut unread = blob.len();
    let mut previous = b'\n';
    blob.scan(blob.len(), |chunk| {
        pending.extend_from_slice(chunk);
        unread -= chunk.len() as u64;
        // A sequence may go on in the next chunk.
        let end = if unread == 0 { pending.len() } else { pending.len() - 2 };
        let mut at = 0;
        while at < end {
            let (bytes, taken) =
                replacement(&pending[at..], previous).unwrap_or((&pending[at..=at], 1));
            if let [byte] = *bytes {
                cleaned.push(byte);
                previous = byte;
            }
            at += taken;
        }
        pending.drain(..at);
        out.write_all(&cleaned)?;
        cleaned.clear();
        Ok(true)
    })?;
    if previous != b'\n' {
        out.write_all(b"\n")?;
    }
    out.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_return_before_a_line_feed_goes_wherever_the_stream_is_cut() {
        let stream = b"a\r\n\r\r\nb\rc\r\n";
        for cut in 0..=stream.len() {
            let mut line_feeds = LineFeeds::default();
            let mut out = Vec::new();
            line_feeds.convert(&stream[..cut], &mut out).unwrap();
            line_feeds.convert(&stream[cut..], &mut out).unwrap();
            assert_eq!(out, b"a\n\r\nb\rc\n", "{cut}");
        }
    }
}
