//! Unpacks zip and tar archives that cannot be trusted.
//!
//! Nothing is written outside the chosen folder, and the number and total size of the files are
//! limited. Symbolic links are made last, so that no file is written through one.

use crate::base::blob::Blob;
use crate::base::filesystem;
use crate::base::paths::{check_name, real, relative_name, stays_inside};
use crate::base::text::escape::brief;
use crate::base::units::Size;
use crate::process::Cancel;
use anyhow::{Context, Result, bail, ensure};
use rawzip::{CompressionMethod, ZipArchive};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MAX_ENTRIES: u64 = 50_000;
const MAX_SIZE: Size = Size::mib(1024);

#[derive(PartialEq)]
enum Format {
    Zip,
    Tar,
    GzippedTar,
}

fn format_of(path: &Path) -> Result<Option<Format>> {
    let start = if path.is_dir() { Vec::new() } else { Blob::open(path)?.slice(0, 262)? };
    Ok(match start[..] {
        [b'P', b'K', ..] => Some(Format::Zip),
        [0x1f, 0x8b, ..] => Some(Format::GzippedTar),
        _ => (start.get(257..) == Some(b"ustar")).then_some(Format::Tar),
    })
}

pub fn is_archive(path: &Path) -> Result<bool> {
    Ok(format_of(path)?.is_some())
}

/// The number and size of the entries so far.
#[derive(Default)]
struct Totals {
    entries: u64,
    bytes: u64,
}

impl Totals {
    /// Counts an entry, and fails if that passes a limit.
    fn add(&mut self, size: u64) -> Result<()> {
        self.entries += 1;
        self.bytes = self.bytes.saturating_add(size);
        ensure!(self.entries <= MAX_ENTRIES, "it holds more than {MAX_ENTRIES} files, the limit");
        ensure!(self.bytes <= MAX_SIZE.0, "it holds more than {MAX_SIZE}, the limit");
        Ok(())
    }
}

/// Refuses a folder that is too large, or has a link to something outside it.
pub fn check_folder(root: &Path) -> Result<()> {
    let real_root = real(root)?;
    let mut totals = Totals::default();
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || ![".git", "target"].iter().any(|name| entry.file_name() == *name)
    };
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| {
            anyhow::anyhow!(
                "`{}` cannot be read, or is a broken link",
                relative_name(root, error.path().unwrap_or(root))
            )
        })?;
        let stays = !entry.path_is_symlink() || real(entry.path())?.starts_with(&real_root);
        ensure!(stays, "the link `{}` leaves the folder", relative_name(root, entry.path()));
        totals.add(entry.metadata()?.len())?;
    }
    Ok(())
}

struct Unpacker<'a> {
    folder: &'a Path,
    cancel: &'a Cancel,
    /// The symbolic links still to be made, each with its target.
    links: Vec<(PathBuf, PathBuf)>,
}

pub fn unpack(archive: &Path, folder: &Path, cancel: &Cancel) -> Result<()> {
    fs::create_dir_all(folder)?;
    let file = File::open(archive)?;
    let mut unpacker = Unpacker { folder, cancel, links: Vec::new() };
    match format_of(archive)? {
        Some(Format::Zip) => unpacker.zip(file)?,
        Some(Format::GzippedTar) => unpacker.tar(flate2::read::GzDecoder::new(file))?,
        _ => unpacker.tar(io::BufReader::new(file))?,
    }
    for (link, target) in unpacker.links {
        let is_direct = link
            .ancestors()
            .skip(1)
            .take_while(|ancestor| *ancestor != folder)
            .all(|ancestor| !ancestor.is_symlink());
        let parent = link.parent().unwrap_or(folder);
        // On some systems a link is made as a copy, so its target cannot be checked afterwards.
        let stays = || {
            fs::create_dir_all(parent)?;
            let inside = real(folder)?;
            io::Result::Ok(
                real(parent.join(&target)).map_or(true, |resolved| resolved.starts_with(inside)),
            )
        };
        ensure!(
            is_direct && target.is_relative() && stays()?,
            "the link `{}` leaves the folder",
            relative_name(folder, &link)
        );
        filesystem::link(&target, &link)
            .with_context(|| format!("cannot make the link `{}`", relative_name(folder, &link)))?;
    }
    Ok(())
}

impl Unpacker<'_> {
    /// The path that the entry `name` is unpacked to.
    fn destination(&self, name: &[u8]) -> Result<PathBuf> {
        let name = String::from_utf8_lossy(name).replace('\\', "/");
        ensure!(
            stays_inside(Path::new(&name)),
            "the entry `{}` leaves the folder",
            brief(&name, 80)
        );
        check_name(&name)?;
        Ok(self.folder.join(name))
    }

    fn write(&self, path: &Path, size: u64, content: impl Read) -> Result<()> {
        self.cancel.check()?;
        let write = || -> Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
            // An entry may hold more than it declared.
            let written = io::copy(&mut content.take(size + 1), &mut File::create(path)?)?;
            ensure!(written == size, "its size is not the declared one");
            Ok(())
        };
        write().with_context(|| {
            format!("cannot unpack `{}`", brief(relative_name(self.folder, path), 80))
        })
    }

    fn zip(&mut self, file: File) -> Result<()> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let mut totals = Totals::default();
        let mut listed = Vec::new();
        let archive =
            ZipArchive::from_file(file, &mut buffer).context("the zip file is damaged")?;
        // The whole list is checked first, so that a refusal is quick.
        let mut entries = archive.entries(&mut buffer);
        while let Some(entry) = entries.next_entry().context("the zip file is damaged")? {
            totals.add(entry.uncompressed_size_hint())?;
            let path = self.destination(entry.file_path().as_ref())?;
            let name = entry.file_path();
            if !entry.is_dir() && !name.as_ref().ends_with(b"\\") {
                listed.push((
                    path,
                    entry.wayfinder(),
                    entry.compression_method(),
                    entry.mode().is_symlink(),
                ));
            }
        }
        for (path, wayfinder, method, is_link) in listed {
            let entry = archive.get_entry(wayfinder)?;
            let content: Box<dyn Read> = match method {
                CompressionMethod::STORE => Box::new(entry.reader()),
                CompressionMethod::DEFLATE => {
                    Box::new(flate2::read::DeflateDecoder::new(entry.reader()))
                }
                _ => bail!(
                    "it is encrypted, or compressed in an unusual way\n  help: unpack it, and \
                     import the folder"
                ),
            };
            let content = entry.verifying_reader(content);
            if is_link {
                self.links.push((path, io::read_to_string(content.take(4096))?.into()));
            } else {
                self.write(&path, wayfinder.uncompressed_size_hint(), content)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, source: impl Read) -> Result<()> {
        // The limit also bounds the headers, which the reader holds in memory.
        let mut archive = tar::Archive::new(source.take(MAX_SIZE.0 + MAX_ENTRIES * 2048));
        let mut totals = Totals::default();
        for entry in archive.entries()? {
            let entry = entry.context("the archive is damaged")?;
            let path = self.destination(&entry.path_bytes())?;
            let kind = entry.header().entry_type();
            let size = entry.size();
            totals.add(size)?;
            match entry.link_name_bytes() {
                Some(target) if kind.is_symlink() => {
                    self.links.push((path, String::from_utf8_lossy(&target).into_owned().into()))
                }
                Some(target) if kind.is_hard_link() => {
                    let original = File::open(self.destination(&target)?)?;
                    totals.add(original.metadata()?.len())?;
                    self.write(&path, original.metadata()?.len(), original)?;
                }
                _ if kind.is_file() => self.write(&path, size, entry)?,
                _ => {}
            }
        }
        Ok(())
    }
}
