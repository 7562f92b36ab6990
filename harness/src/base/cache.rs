//! The cache under `target/harness`. It holds only what can be rebuilt, and its size is bounded.
//!
//! An entry is a folder with a `.seal` file, which has three jobs:
//! - it holds a digest of the other files, so that damage is noticed;
//! - it is locked while the entry is in use, so that no other process removes the entry;
//! - its modification time is the time of the entry's last use.

use super::blob::Blob;
use super::files::write_in;
use super::filesystem;
use super::paths::shown;
use super::units::Size;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

const SEAL: &str = ".seal";

/// A kind of entry, with its bounds. When there are too many entries or too many bytes, the least
/// recently used entries are removed.
#[derive(Clone, Copy)]
pub struct CacheFolder {
    name: &'static str,
    entries: usize,
    bytes: Size,
}

impl CacheFolder {
    pub const PROGRAMS: CacheFolder =
        CacheFolder { name: "programs", entries: 256, bytes: Size::mib(512) };
    pub const BUILDS: CacheFolder =
        CacheFolder { name: "builds", entries: 16, bytes: Size::mib(256) };
    pub const HEADERS: CacheFolder =
        CacheFolder { name: "headers", entries: 8, bytes: Size::mib(1024) };
    pub const FACTS: CacheFolder = CacheFolder { name: "facts", entries: 64, bytes: Size::mib(16) };
    pub const CASES: CacheFolder =
        CacheFolder { name: "cases", entries: 128, bytes: Size::mib(512) };
    pub const OUTPUTS: CacheFolder =
        CacheFolder { name: "outputs", entries: 32, bytes: Size::mib(512) };
}

/// The cache key of something that depends on these parts and on nothing else.
pub fn key(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Xxh3Default::new();
    for part in parts {
        hasher.update(&part.as_ref().len().to_le_bytes());
        hasher.update(part.as_ref());
    }
    format!("{:032x}", hasher.digest128())
}

pub struct Cache {
    pub root: PathBuf,
}

/// A folder in the cache. It is not removed while this value lives.
pub struct Entry {
    pub folder: PathBuf,
    seal: File,
}

impl Cache {
    /// The entry, if it exists and is undamaged.
    pub fn get(&self, kind: CacheFolder, key: &str) -> Option<Entry> {
        let entry = Entry::hold(self.root.join(kind.name).join(key)).ok()?;
        _ = entry.seal.set_modified(SystemTime::now());
        entry.is_whole().then_some(entry)
    }

    /// Moves the folder `made` into the cache as a new entry.
    pub fn put(&self, kind: CacheFolder, key: &str, made: &Path) -> Result<Entry> {
        let folder = self.root.join(kind.name).join(key);
        let store = || -> io::Result<Entry> {
            let entry = Entry::open(made)?;
            entry.seal()?;
            entry.seal.lock_shared()?;
            let held = filesystem::MOVES_OPEN_FOLDERS.then_some(entry.seal);
            make_folder(&self.root.join(kind.name))?;
            if filesystem::rename(made, &folder).is_err() {
                // Another harness was quicker, or the old entry is damaged.
                if let Some(existing) = self.get(kind, key) {
                    return Ok(existing);
                }
                _ = fs::remove_dir_all(&folder).or_else(|_| fs::remove_file(&folder));
                if let Err(error) = filesystem::rename(made, &folder) {
                    return self.get(kind, key).ok_or(error);
                }
            }
            match held {
                Some(seal) => Ok(Entry { folder: folder.clone(), seal }),
                None => Entry::hold(folder.clone()),
            }
        };
        let entry = store().with_context(|| format!("cannot write {}", shown(&folder)))?;
        self.note_growth(kind, size_of(&folder));
        Ok(entry)
    }

    /// Removes an entry even if it is in use, so this suits only entries that are read at once.
    pub fn remove(&self, kind: CacheFolder, key: &str) {
        _ = fs::remove_dir_all(self.root.join(kind.name).join(key));
    }

    /// Makes an entry of `files`.
    pub fn put_files(
        &self,
        kind: CacheFolder,
        key: &str,
        files: &[(&str, &Blob)],
    ) -> Result<Entry> {
        let work = self.build_folder("files")?;
        let made = work.empty_subfolder("made")?;
        for (name, content) in files {
            write_in(&made, name, (*content).clone())?;
        }
        self.put(kind, key, &made)
    }

    /// A folder that no other process works in. It is the same one as last time if that is free,
    /// so that the compiler finds its earlier results.
    pub fn build_folder(&self, key: &str) -> Result<Entry> {
        for slot in 0.. {
            let entry = self.open_entry(CacheFolder::BUILDS, &format!("{key}-{slot}"))?;
            // It may have been removed between the opening and the locking.
            match entry.seal.try_lock() {
                Err(fs::TryLockError::WouldBlock) => {}
                _ if filesystem::is_removed(&entry.seal, &entry.folder.join(SEAL))? => {}
                _ => {
                    // A build's size is known only afterwards, so only their number is bounded
                    // here.
                    self.note_growth(CacheFolder::BUILDS, 0);
                    return Ok(entry);
                }
            }
        }
        anyhow::bail!("every folder to build in is taken")
    }

    /// Takes a lock that all harness processes share, and holds it while the result lives.
    pub fn lock(&self, name: &str) -> Result<Entry> {
        let entry = self.open_entry(CacheFolder::FACTS, name)?;
        entry.seal.lock()?;
        Ok(entry)
    }

    /// An unsealed entry, for files that the user may want to look at later.
    pub fn open_folder(&self, kind: CacheFolder, key: &str) -> Result<Entry> {
        let entry = self.open_entry(kind, key)?;
        _ = entry.seal.lock_shared();
        self.trim(kind);
        Ok(entry)
    }

    fn open_entry(&self, kind: CacheFolder, key: &str) -> Result<Entry> {
        let folder = self.root.join(kind.name).join(key);
        let entry = make_folder(&folder).and_then(|()| Entry::open(&folder));
        let entry = entry.with_context(|| format!("cannot write in {}", shown(&folder)))?;
        _ = entry.seal.set_modified(SystemTime::now());
        Ok(entry)
    }

    /// Trims the folder if it may be full. Measuring it takes as long as several runs of a program,
    /// so its size is first estimated as if every entry were as large as the new one.
    fn note_growth(&self, kind: CacheFolder, size: u64) {
        let count = fs::read_dir(self.root.join(kind.name)).map_or(0, Iterator::count);
        if count > kind.entries || size.saturating_mul(count as u64) > kind.bytes.0 {
            self.trim(kind);
        }
    }

    /// Removes old entries down to three quarters of the bounds, so that trimming is seldom needed.
    fn trim(&self, kind: CacheFolder) {
        let folders = fs::read_dir(self.root.join(kind.name))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let last_use = |folder: &Path| {
            fs::metadata(folder.join(SEAL))
                .or_else(|_| fs::metadata(folder))
                .and_then(|seal| seal.modified())
                .ok()
        };
        let mut entries: Vec<(Option<SystemTime>, PathBuf)> =
            folders.map(|folder| (last_use(&folder), folder)).collect();
        entries.sort_by(|a, b| b.cmp(a));
        let mut bytes = 0;
        for (index, (_, folder)) in entries.iter().enumerate() {
            bytes += size_of(folder);
            if index >= kind.entries / 4 * 3 || bytes > kind.bytes.0 / 4 * 3 {
                let seal = File::open(folder.join(SEAL));
                if seal.as_ref().map_or(true, |seal| seal.try_lock().is_ok()) {
                    _ = fs::remove_dir_all(folder);
                    // Some file systems keep a file, and so its folder, until it is closed.
                    drop(seal);
                    _ = fs::remove_dir(folder);
                }
            }
        }
    }
}

fn size_of(folder: &Path) -> u64 {
    WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter_map(|file| Some(file.metadata().ok()?.len()))
        .sum()
}

/// Like `create_dir_all`, even where damage has left a file in the way.
fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder).or_else(|_| {
        folder.ancestors().take(3).for_each(|path| _ = fs::remove_file(path));
        fs::create_dir_all(folder)
    })
}

impl Entry {
    fn open(folder: &Path) -> io::Result<Entry> {
        let seal = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join(SEAL))?;
        Ok(Entry { folder: folder.to_path_buf(), seal })
    }

    /// Keeps a sealed folder from being removed.
    fn hold(folder: PathBuf) -> io::Result<Entry> {
        let seal = filesystem::open_to_touch(&folder.join(SEAL))?;
        seal.lock_shared()?;
        Ok(Entry { folder, seal })
    }

    /// Records the folder's present state as the right one.
    pub fn seal(&self) -> io::Result<()> {
        (&self.seal).rewind()?;
        (&self.seal).write_all(&self.digest()?)
    }

    /// Whether the folder is as it was when it was sealed.
    pub fn is_whole(&self) -> bool {
        let mut sealed = [0; 16];
        filesystem::read_at(&self.seal, &mut sealed, 0).is_ok()
            && self.digest().is_ok_and(|digest| digest == sealed)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.join(name)).ok()
    }

    pub fn empty_subfolder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder.join(name);
        _ = fs::remove_dir_all(&folder).or_else(|_| fs::remove_file(&folder));
        fs::create_dir(&folder)
            .with_context(|| format!("cannot write in {}", shown(&self.folder)))?;
        Ok(folder)
    }

    fn digest(&self) -> io::Result<[u8; 16]> {
        let mut hasher = Xxh3Default::new();
        let mut buffer = vec![0; crate::base::blob::CHUNK];
        for found in WalkDir::new(&self.folder).sort_by_file_name() {
            let found = found?;
            if found.file_type().is_file() && found.file_name() != SEAL {
                let mut file = File::open(found.path())?;
                hasher.update(found.file_name().as_encoded_bytes());
                hasher.update(&filesystem::mode(&file.metadata()?).to_le_bytes());
                while let count @ 1.. = file.read(&mut buffer)? {
                    hasher.update(&buffer[..count]);
                }
            }
        }
        Ok(hasher.digest128().to_le_bytes())
    }
}
