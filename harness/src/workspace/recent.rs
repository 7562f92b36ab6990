//! When each problem was last edited, and what its last `check` said.

use super::Workspace;
use crate::base::cache;
use crate::base::files::{self, entries};
use crate::base::verdict::Verdict;
use anyhow::Result;
use serde::Serialize;
use std::fs::Metadata;
use std::path::PathBuf;

/// The result of a problem's last `check`. These fields are its JSON.
#[derive(Clone, Copy, Serialize)]
pub struct LastCheck {
    pub verdict: Verdict,
    /// Whether something in the problem's folder has changed since that check.
    pub outdated: bool,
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

    /// Returns text that changes when one of the problem's files is edited, or a case is added.
    pub fn stamp_of(&self, problem: &str) -> String {
        cache::key(
            self.contents(problem).map(|file| format!("{:?} {}", file.modified().ok(), file.len())),
        )
    }

    fn verdict_file(&self, problem: &str) -> PathBuf {
        self.cache.root.join("verdicts").join(cache::key([problem]))
    }

    /// Remembers a verdict for `list`. `stamp` must be from before the check. A failure to write is
    /// ignored, since it only leaves the verdict out of the list.
    pub fn record_check(&self, problem: &str, stamp: &str, verdict: Verdict) {
        let path = self.verdict_file(problem);
        let record = format!("{verdict} {stamp}");
        if !std::fs::read_to_string(&path).is_ok_and(|known| known == record) {
            _ = files::replace_derived(&path, &record.into());
        }
    }

    pub fn last_check(&self, problem: &str) -> Option<LastCheck> {
        let record = std::fs::read_to_string(self.verdict_file(problem)).ok()?;
        let (code, stamp) = record.split_once(' ')?;
        let verdict = Verdict::ALL.into_iter().find(|verdict| verdict.code() == code)?;
        Some(LastCheck { verdict, outdated: stamp != self.stamp_of(problem) })
    }
}
