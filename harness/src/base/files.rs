//! Reading and writing the user's files safely.

use super::blob::Blob;
use super::filesystem;
use super::paths::{is_ignored_name, name_of, real, shown};
use super::text::clean;
use super::text::natural_order;
use super::units::Size;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

/// The most that a source, a statement or a settings file may hold.
pub const TEXT_LIMIT: Size = Size::mib(16);

/// What `folder` holds, in natural order, without editors' backups and hidden files. A missing
/// folder holds nothing.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = match fs::read_dir(folder) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            return Ok(Vec::new());
        }
        listing => listing.and_then(|listing| listing.map(|entry| Ok(entry?.path())).collect()),
    };
    let mut paths: Vec<PathBuf> =
        listing.with_context(|| format!("cannot list {}", shown(folder)))?;
    paths.retain(|path| !is_ignored_name(&name_of(path)));
    paths.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    Ok(paths)
}

/// Like [`entries`], but lists the files at any depth below `folder`.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    if folder.is_dir() {
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        for entry in
            walk.filter_entry(|entry| !is_ignored_name(&entry.file_name().to_string_lossy()))
        {
            // An editor's lock is a link to nowhere, which fails before it can be filtered.
            if entry.as_ref().is_err_and(|error| {
                error.path().is_some_and(|path| is_ignored_name(&name_of(path)))
            }) {
                continue;
            }
            let entry = entry.map_err(|error| {
                let reason =
                    error.io_error().map_or("its links form a loop".into(), |e| e.to_string());
                anyhow::anyhow!("cannot read {}: {reason}", shown(error.path().unwrap_or(folder)))
            })?;
            if !entry.file_type().is_dir() {
                paths.push(entry.into_path());
            }
        }
    }
    paths.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    Ok(paths)
}

fn open_text(path: &Path) -> Result<Blob> {
    let blob = Blob::open(path)?;
    ensure!(blob.len() <= TEXT_LIMIT.0, "{} is larger than {TEXT_LIMIT}, the limit", shown(path));
    Ok(blob)
}

/// Reads settings or prose as clean UTF-8, however the file was saved.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(clean::text(open_text(path)?)?.to_text()?)
}

/// Reads source code. It is decoded, but its line endings and spaces stay as they are.
pub fn read_source(path: &Path) -> Result<String> {
    Ok(clean::decoded(&open_text(path)?)?.to_text()?)
}

/// Like [`read_source`], for a language that accepts bytes that are not UTF-8.
pub fn read_source_bytes(path: &Path) -> Result<Vec<u8>> {
    Ok(clean::decoded(&open_text(path)?)?.to_vec()?)
}

/// Replaces `path` in one step, keeping its permissions and any link to it.
pub fn replace(path: &Path, content: &Blob) -> Result<()> {
    let write = || -> io::Result<()> {
        let target = real(path).unwrap_or_else(|_| path.to_path_buf());
        let file = staged(&target, content)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_data()?;
        persist(file, &target)
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Replaces a file that can be rebuilt, without waiting for the disk.
pub fn replace_derived(path: &Path, content: &Blob) -> Result<()> {
    let write = || -> io::Result<()> {
        let file = staged(path, content)?;
        filesystem::prepare_rename(path);
        persist(file, path)
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Writes a file directly, and returns its path. The folder must hold none of the user's files.
pub fn write_in(folder: &Path, name: &str, content: impl Into<Blob>) -> Result<PathBuf> {
    let path = folder.join(name);
    let create = || File::create(&path);
    create()
        .or_else(|_| fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| create()))
        .and_then(|mut file| content.into().write_to(&mut file))
        .with_context(|| format!("cannot write {}", shown(&path)))?;
    Ok(path)
}

/// Creates `path` in one step. Returns false, and writes nothing, if it exists.
pub fn create(path: &Path, content: &Blob) -> Result<bool> {
    let write = || -> io::Result<bool> {
        match staged(path, content)?.persist_noclobber(path) {
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            result => Ok(result.map(|_| true)?),
        }
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Writes `content` to a temporary file beside `path`, ready to be renamed.
fn staged(path: &Path, content: &Blob) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `make_in` gives the permissions of an ordinary new file, not a temporary file's strict ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    content.copy_to(file.as_file_mut())?;
    Ok(file)
}

/// Renames the file. `tempfile`'s `persist` fails on Windows if anyone has the old file open.
fn persist(mut file: NamedTempFile, path: &Path) -> io::Result<()> {
    filesystem::rename(file.path(), path)?;
    file.disable_cleanup(true);
    Ok(())
}
