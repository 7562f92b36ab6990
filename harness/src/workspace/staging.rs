//! Finds drafts a place from which one rename moves them into `problems/`.
//!
//! That is in the cache, where neither git nor the user sees what a killed harness leaves, and the
//! next one clears it away. If the cache is on another disk, it is hidden in `problems/` itself.

use super::Workspace;
use crate::base::cache::Entry;
use crate::base::filesystem::rename;
use crate::base::paths::shown;
use anyhow::{Context, Result};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

const PREFIX: &str = ".staging-";
/// A folder of this age in `problems/` was left behind by a harness that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(86_400);

/// A folder in the cache that only this process uses.
pub(super) struct Staging {
    folder: PathBuf,
    _lock: Entry,
}

impl Workspace {
    /// A new folder for one draft.
    pub(super) fn staging_folder(&self) -> Result<TempDir> {
        let problems = self.problems_folder();
        let make = || {
            fs::create_dir_all(&problems)?;
            let staging = self.staging.get_or_init(|| {
                remove_abandoned(&problems);
                self.staging_in_cache().ok()
            });
            if let Some(staging) = staging {
                return new_folder_in(&staging.folder);
            }
            let hidden = new_folder_in(&problems)?;
            fs::write(hidden.path().join(".gitignore"), "*\n")?;
            Ok(hidden)
        };
        make().with_context(|| format!("cannot write in {}", shown(&problems)))
    }

    /// Fails if a folder cannot be moved from the cache to `problems/`.
    fn staging_in_cache(&self) -> Result<Staging> {
        let lock = self.cache.build_folder("drafts")?;
        let folder = lock.empty_subfolder("drafts")?;
        let trial = new_folder_in(&folder)?;
        let destination = new_folder_in(&self.problems_folder())?;
        rename(trial.path(), &destination.path().join("trial"))?;
        Ok(Staging { folder, _lock: lock })
    }
}

fn new_folder_in(parent: &Path) -> io::Result<TempDir> {
    fs::create_dir_all(parent)?;
    tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)
}

fn remove_abandoned(problems: &Path) {
    for entry in fs::read_dir(problems).into_iter().flatten().flatten() {
        let is_old = || {
            let modified = entry.metadata().and_then(|folder| folder.modified());
            modified.is_ok_and(|time| time.elapsed().unwrap_or_default() > ABANDONED_AFTER)
        };
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_old() {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
