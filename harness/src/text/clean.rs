//! Turns a file as it was saved into the file that was meant.

use crate::blob::{Blob, BlobWriter};
use std::io::{self, Write};

/// Plain UTF-8 with `\n` after every line, and ordinary spaces for those of web pages.
///
/// A blob that is already clean is returned as it is, after one pass over it.
pub fn text(blob: Blob) -> io::Result<Blob> {
    if is_plain(&blob)? { Ok(blob) } else { rewritten(&decoded(blob)?) }
}

/// Whether `blob` is ASCII that cleaning would leave as it is.
pub fn is_plain(blob: &Blob) -> io::Result<bool> {
    let (mut is_clean, mut last) = (true, b'\n');
    blob.scan(blob.len(), |chunk| {
        is_clean = chunk.is_ascii() && memchr::memchr3(b'\r', 0, 0x1a, chunk).is_none();
        last = chunk[chunk.len() - 1];
        Ok(is_clean)
    })?;
    Ok(is_clean && last == b'\n')
}

/// UTF-8 without a byte-order mark, from UTF-8, UTF-16 or UTF-32.
pub fn decoded(blob: Blob) -> io::Result<Blob> {
    let head = blob.slice(0, 64)?;
    let is_wide = |text: usize, zero: usize| {
        let is_narrow = |pair: &[u8]| pair[zero] == 0 && (9..127).contains(&pair[text]);
        !head.is_empty() && blob.len().is_multiple_of(2) && head.chunks_exact(2).all(is_narrow)
    };
    let (width, is_little, mark) = match head[..] {
        [0xef, 0xbb, 0xbf, ..] => (1, true, 3),
        [0xff, 0xfe, 0, 0, ..] => (4, true, 4),
        [0, 0, 0xfe, 0xff, ..] => (4, false, 4),
        [0xff, 0xfe, ..] => (2, true, 2),
        [0xfe, 0xff, ..] => (2, false, 2),
        _ if is_wide(0, 1) => (2, true, 0),
        _ if is_wide(1, 0) => (2, false, 0),
        _ => return Ok(blob),
    };
    let (mut out, mut skip, mut high_half) = (BlobWriter::default(), mark, None);
    blob.scan(blob.len(), |chunk| {
        let chunk = &chunk[std::mem::take(&mut skip)..];
        if width == 1 {
            return out.write_all(chunk).map(|()| true);
        }
        let mut text = String::new();
        for unit in chunk.chunks_exact(width) {
            let push = |code: u32, byte: &u8| code << 8 | u32::from(*byte);
            let code =
                if is_little { unit.iter().rfold(0, push) } else { unit.iter().fold(0, push) };
            let code = match (high_half.take(), code) {
                (_, 0xd800..0xdc00) => {
                    high_half = Some(code - 0xd800);
                    continue;
                }
                (Some(high), 0xdc00..0xe000) => 0x10000 + (high << 10) + (code - 0xdc00),
                _ => code,
            };
            text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        out.write_all(text.as_bytes()).map(|()| true)
    })?;
    out.finish()
}

/// What the start of `bytes` stands for, and how many bytes that takes.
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
    let (mut out, mut pending, mut cleaned) = (BlobWriter::default(), Vec::new(), Vec::new());
    let (mut unread, mut previous) = (blob.len(), b'\n');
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
