//! Paths as they are shown, compared and checked.

use super::filesystem::{user_caches, why_name_is_invalid};
use anyhow::{Result, bail};
use std::io;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// The canonical path of a file that exists, in a form that other programs accept on Windows.
pub fn real(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// The current folder, in the form of [`real`].
pub fn here() -> io::Result<PathBuf> {
    std::env::current_dir().map(|folder| real(&folder).unwrap_or(folder))
}

/// The path with `/` as its separator, so that names are the same on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A path as the user would type it: relative to the current folder if that is near.
pub fn shown(path: &Path) -> String {
    let here = here().unwrap_or_default();
    let near = here.ancestors().take(5).enumerate().filter(|(_, base)| base.iter().count() > 2);
    let relative = path.strip_prefix(&here).map(Path::to_path_buf).ok().or_else(|| {
        near.into_iter().find_map(|(ups, base)| {
            Some(PathBuf::from("../".repeat(ups)).join(path.strip_prefix(base).ok()?))
        })
    });
    match relative {
        Some(relative) if relative.as_os_str().is_empty() => ".".to_string(),
        Some(relative) => with_slashes(&relative),
        None => with_slashes(path),
    }
}

/// Where temporary files go. A `TMPDIR` that is empty counts as unset, as it does for other tools.
/// Links are resolved, so that the path is the one that a program sees as its current folder.
pub fn temp_folder() -> PathBuf {
    let folder = Some(std::env::temp_dir())
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or("/tmp".into());
    real(&folder).unwrap_or(folder)
}

/// The cache folder for what belongs to no workspace.
pub fn user_cache() -> PathBuf {
    let stated =
        std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    stated.unwrap_or_else(user_caches).join("harness")
}

/// The last part of a path.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `path` below `base`, with slashes.
pub fn relative_name(base: &Path, path: &Path) -> String {
    with_slashes(path.strip_prefix(base).unwrap_or(path))
}

/// Whether joining `path` to a folder stays inside that folder.
pub fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// Refuses a relative path if this system cannot give one of its parts to a new file.
pub fn check_name(name: &str) -> Result<()> {
    let mut parts = name.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
    match parts.find_map(why_name_is_invalid) {
        Some(objection) => {
            bail!("`{}`: {objection}\n  help: choose another name", name.escape_debug())
        }
        None => Ok(()),
    }
}

/// Whether this is a hidden file, or one that an editor or the system leaves behind.
pub fn is_ignored_name(name: &str) -> bool {
    const NAMES: [&str; 4] = ["Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__"];
    const ENDINGS: [&str; 8] =
        ["~", ".swp", ".swo", ".bak", ".tmp", ".orig", ":Zone.Identifier", "___"];
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || NAMES.iter().any(|ignored| ignored.eq_ignore_ascii_case(name))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
