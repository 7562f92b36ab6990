//! An input, an answer or an output of any size, which can be read in constant memory.

use super::filesystem::{self, READS_KEEP_POSITION};
use super::paths::{shown, temp_folder};
use anyhow::{Context, Result, ensure};
use serde::{Serialize, Serializer, ser};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

/// How much is read at a time.
pub const CHUNK: usize = 1 << 16;

/// A [`BlobWriter`] moves to a temporary file past this size.
const MEMORY_LIMIT: usize = 1 << 20;

/// An input, an answer or an output. Clones share the bytes.
#[derive(Clone, Debug)]
pub struct Blob {
    store: Arc<Store>,
    len: u64,
}

#[derive(Debug)]
enum Store {
    Memory(Vec<u8>),
    File(File),
    Joined(Blob, Blob),
}

impl Blob {
    pub fn open(path: &Path) -> Result<Blob> {
        let open = || -> Result<Blob> {
            let file = filesystem::open_at_once(path)?;
            let metadata = file.metadata()?;
            ensure!(metadata.is_file(), "it is not a regular file");
            Ok(Blob { store: Arc::new(Store::File(file)), len: metadata.len() })
        };
        open().with_context(|| format!("cannot read {}", shown(path)))
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether one is a clone of the other.
    pub fn is_clone_of(&self, other: &Blob) -> bool {
        Arc::ptr_eq(&self.store, &other.store) && self.len == other.len
    }

    /// The first `len` bytes followed by `rest`, without copying either.
    pub fn prefix_then(&self, len: u64, rest: Blob) -> Blob {
        let prefix = Blob { store: Arc::clone(&self.store), len };
        Blob { len: len + rest.len, store: Arc::new(Store::Joined(prefix, rest)) }
    }

    /// Fills as much of `buffer` as there is from `offset` on, and returns that part.
    pub fn read_at<'a>(&self, buffer: &'a mut [u8], offset: u64) -> io::Result<&'a [u8]> {
        let count = self.len.saturating_sub(offset).min(buffer.len() as u64) as usize;
        let buffer = &mut buffer[..count];
        match &*self.store {
            _ if count == 0 => {}
            Store::Memory(bytes) => buffer.copy_from_slice(&bytes[offset as usize..][..count]),
            Store::File(file) => filesystem::read_at(file, buffer, offset)?,
            Store::Joined(first, second) => {
                let taken = first.read_at(buffer, offset)?.len();
                second.read_at(&mut buffer[taken..], offset.saturating_sub(first.len))?;
            }
        }
        Ok(buffer)
    }

    /// At most `len` bytes from `offset` on.
    pub fn slice(&self, offset: u64, len: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; len.min(self.len.saturating_sub(offset)) as usize];
        self.read_at(&mut bytes, offset)?;
        Ok(bytes)
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        self.slice(0, self.len)
    }

    pub fn to_text(&self) -> io::Result<String> {
        let text = String::from_utf8(self.to_vec()?);
        Ok(text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }

    /// Visits the bytes before `end` in order, until `visit` returns false.
    pub fn scan(
        &self,
        end: u64,
        mut visit: impl FnMut(&[u8]) -> io::Result<bool>,
    ) -> io::Result<()> {
        let end = end.min(self.len);
        let mut buffer = vec![0; end.min(CHUNK as u64) as usize];
        for offset in (0..end).step_by(CHUNK) {
            let wanted = (end - offset).min(CHUNK as u64) as usize;
            if !visit(self.read_at(&mut buffer[..wanted], offset)?)? {
                break;
            }
        }
        Ok(())
    }

    pub fn reader(&self) -> impl Read {
        BlobReader { blob: self, offset: 0 }
    }

    pub fn write_to(&self, sink: &mut impl Write) -> io::Result<()> {
        self.scan(self.len, |chunk| sink.write_all(chunk).map(|()| true))
    }

    /// Like [`write_to`](Self::write_to), but what is in a file is copied inside the kernel.
    pub fn copy_to(&self, target: &mut File) -> io::Result<()> {
        match (&*self.store, self.file()?) {
            (Store::Joined(first, second), _) if self.len == first.len + second.len => {
                first.copy_to(target).and_then(|()| second.copy_to(target))
            }
            (_, Some(file)) => match io::copy(&mut file.take(self.len), target)? {
                copied if copied == self.len => Ok(()),
                _ => Err(io::ErrorKind::UnexpectedEof.into()),
            },
            (_, None) => self.write_to(target),
        }
    }

    pub fn hash(&self) -> io::Result<u128> {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        self.scan(self.len, |chunk| {
            hasher.update(chunk);
            Ok(true)
        })?;
        Ok(hasher.digest128())
    }

    /// A handle to the file that holds the bytes, rewound to its start. All such handles share one
    /// position, so there is none on a system where reading the blob would move that position.
    pub fn file(&self) -> io::Result<Option<File>> {
        let (Store::File(file), true) = (&*self.store, READS_KEEP_POSITION) else {
            return Ok(None);
        };
        let mut file = file.try_clone()?;
        file.rewind()?;
        Ok(Some(file))
    }

    /// Everything that `source` gives.
    pub fn from_reader(mut source: impl Read) -> io::Result<Blob> {
        let mut writer = BlobWriter::default();
        io::copy(&mut source, &mut writer)?;
        writer.finish()
    }
}

struct BlobReader<'a> {
    blob: &'a Blob,
    offset: u64,
}

impl Read for BlobReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.blob.read_at(buffer, self.offset)?.len();
        self.offset += count as u64;
        Ok(count)
    }
}

/// A blob is written to JSON as text.
impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.to_text().map_err(ser::Error::custom)?)
    }
}

impl Default for Blob {
    fn default() -> Blob {
        Vec::new().into()
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Blob {
        Blob { len: bytes.len() as u64, store: Arc::new(Store::Memory(bytes)) }
    }
}

impl From<String> for Blob {
    fn from(text: String) -> Blob {
        text.into_bytes().into()
    }
}

impl From<&str> for Blob {
    fn from(text: &str) -> Blob {
        text.as_bytes().to_vec().into()
    }
}

/// Collects a blob: in memory while it is small, then in a file with no name.
#[derive(Default)]
pub struct BlobWriter {
    pending: Vec<u8>,
    file: Option<File>,
}

impl BlobWriter {
    pub fn finish(self) -> io::Result<Blob> {
        let Some(mut file) = self.file else { return Ok(self.pending.into()) };
        file.write_all(&self.pending)?;
        Ok(Blob { len: file.stream_position()?, store: Arc::new(Store::File(file)) })
    }
}

impl Write for BlobWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() > MEMORY_LIMIT {
            let file = match &mut self.file {
                Some(file) => file,
                none => none.insert(tempfile::tempfile_in(temp_folder())?),
            };
            file.write_all(&self.pending)?;
            self.pending.clear();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
