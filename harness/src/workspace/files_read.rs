//! The files that have gone into each program since the harness started, for `watch` and `list`.

use crate::base::filesystem::identity;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// Nobody edits the hundreds of headers and libraries here, and looking at them would slow `list`.
const SYSTEM_FOLDERS: [&str; 8] = [
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/lib",
    "/lib64",
    "/nix/store",
    "/Library/Developer",
    "/Applications",
];

type FilesByProgram = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

/// A clone shares its contents with the original.
#[derive(Clone, Default)]
pub struct FilesRead(Arc<Mutex<FilesByProgram>>);

impl FilesRead {
    fn locked(&self) -> MutexGuard<'_, FilesByProgram> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that `files` go into the program whose source is at `program`.
    pub fn note(&self, program: &Path, files: impl IntoIterator<Item = PathBuf>) {
        let is_users =
            |file: &PathBuf| !SYSTEM_FOLDERS.iter().any(|folder| file.starts_with(folder));
        let files = files.into_iter().filter(is_users).flat_map(std::path::absolute);
        self.locked().entry(program.to_path_buf()).or_default().extend(files);
    }

    pub fn all(&self) -> BTreeSet<PathBuf> {
        self.locked().values().flatten().cloned().collect()
    }

    pub(super) fn for_programs_in(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let programs = self.locked();
        let inside = programs.iter().filter(|(program, _)| program.starts_with(folder));
        inside.flat_map(|(_, files)| files).cloned().collect()
    }
}

/// A time in the future does not count: it comes from another machine's clock.
pub fn has_changed_since(file: &Path, start: SystemTime) -> bool {
    identity(file).is_ok_and(|(.., changed)| (start..=SystemTime::now()).contains(&changed))
}
