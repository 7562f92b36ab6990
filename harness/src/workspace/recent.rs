//! When each problem was last edited, and what its last `check` said.

use super::Workspace;
use crate::base::cache;
use crate::base::files::{self, entries};
use crate::base::verdict::Verdict;
use anyhow::Result;
use serde::Serialize;
use std::fs::Metadata;
use std::path::PathBuf;

/// These fields are its JSON.
#[derive(Clone, Copy, Serialize)]
pub struct LastCheck {
    pub verdict: Verdict,
    /// Something in the problem's folder has changed since.
    pub outdated: bool,
}

impl Workspace {
    fn contents(&self, problem: &str) -> impl Iterator<Item = Metadata> {
        let inside = entries(&self.problems_folder().join(problem)).unwrap_or_default();
        inside.into_iter().filter_map(|path| path.metadata().ok())
    }

    /// Only files count: `tests` also changes when `stress` saves a case.
    pub fn last_edited(&self) -> Result<Option<String>> {
        let edited = |name: &String| {
            self.contents(name)
                .filter(Metadata::is_file)
                .filter_map(|file| file.modified().ok())
                .max()
        };
        Ok(self.problem_names()?.into_iter().max_by_key(edited))
    }

    /// Changes with each edit of the problem's own files, and with each new case.
    pub fn stamp_of(&self, problem: &str) -> String {
        cache::key(
            self.contents(problem).map(|file| format!("{:?} {}", file.modified().ok(), file.len())),
        )
    }

    fn verdict_file(&self, problem: &str) -> PathBuf {
        self.cache.root.join("verdicts").join(cache::key([problem]))
    }

    /// `stamp` is from before the check. A verdict that cannot be kept is only not listed.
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
