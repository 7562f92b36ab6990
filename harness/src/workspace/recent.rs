//! When each problem was last edited, and what its last `check` said.

use super::Workspace;
use super::files_read::has_changed_since;
use crate::base::cache;
use crate::base::files::{self, entries};
use crate::base::filesystem::identity;
use crate::base::verdict::Verdict;
use anyhow::Result;
use serde::Serialize;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The result of a problem's last `check`. These fields are its JSON.
#[derive(Clone, Copy, Serialize)]
pub struct LastCheck {
    pub verdict: Verdict,
    /// Whether the problem's folder, or a file that went into its programs, has changed since.
    pub outdated: bool,
}

/// The state of a problem's folder when its check began.
pub struct Stamp {
    folder: String,
    time: SystemTime,
}

/// Text that changes when one of the `files` does.
fn state_of<'a>(files: impl Iterator<Item = &'a Path>) -> String {
    cache::key(files.map(|file| format!("{:?}", identity(file).ok())))
}

impl Workspace {
    /// The metadata of each entry directly in the problem's folder.
    fn contents(&self, problem: &str) -> impl Iterator<Item = Metadata> {
        let inside = entries(&self.problems_folder().join(problem)).unwrap_or_default();
        inside.into_iter().filter_map(|path| path.metadata().ok())
    }

    /// The name of the problem that was edited last. Folders do not count, because `tests` also
    /// changes when `stress` saves a case.
    pub fn last_edited(&self) -> Result<Option<String>> {
        let edited = |name: &String| {
            self.contents(name)
                .filter(Metadata::is_file)
                .filter_map(|file| file.modified().ok())
                .max()
        };
        Ok(self.problem_names()?.into_iter().max_by_key(edited))
    }

    pub fn stamp_of(&self, problem: &str) -> Stamp {
        Stamp { time: SystemTime::now(), folder: self.folder_state(problem) }
    }

    /// Returns text that changes when one of the problem's files is edited, or a case is added.
    fn folder_state(&self, problem: &str) -> String {
        cache::key(
            self.contents(problem).map(|file| format!("{:?} {}", file.modified().ok(), file.len())),
        )
    }

    fn verdict_file(&self, problem: &str) -> PathBuf {
        self.cache.root.join("verdicts").join(cache::key([problem]))
    }

    /// Remembers a verdict for `list`. `stamp` must be from before the check. A failure to write is
    /// ignored, since it only leaves the verdict out of the list.
    pub fn record_check(&self, problem: &str, stamp: &Stamp, verdict: Verdict) {
        let path = self.verdict_file(problem);
        let read = self.files_read.for_programs_in(&self.problems_folder().join(problem));
        // A file that was saved during the check may not be the one that was judged.
        let is_stale = read.iter().any(|file| has_changed_since(file, stamp.time));
        let state =
            if is_stale { String::new() } else { state_of(read.iter().map(PathBuf::as_path)) };
        let names = String::from_iter(read.iter().map(|file| format!("\0{}", file.display())));
        let record = format!("{verdict} {}\0{state}{names}", stamp.folder);
        if !std::fs::read_to_string(&path).is_ok_and(|known| known == record) {
            _ = files::replace_derived(&path, &record.into());
        }
    }

    pub fn last_check(&self, problem: &str) -> Option<LastCheck> {
        let record = std::fs::read_to_string(self.verdict_file(problem)).ok()?;
        let (code, rest) = record.split_once(' ')?;
        let verdict = Verdict::ALL.into_iter().find(|verdict| verdict.code() == code)?;
        let mut fields = rest.split('\0');
        let is_current = fields.next()? == self.folder_state(problem)
            && fields.next().is_none_or(|state| state == state_of(fields.map(Path::new)));
        Some(LastCheck { verdict, outdated: !is_current })
    }
}
