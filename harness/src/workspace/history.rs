//! The practice history: a file with one line of JSON for each attempt. It is only appended to.

use super::{Warning, Workspace};
use crate::base::filesystem::read_at;
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

const FILE: &str = "practice-history.jsonl";
const VERSION: u64 = 1;

/// What the history says of one problem.
#[derive(Clone, Copy, Debug, Default)]
pub struct PracticeSummary {
    pub attempts: u64,
    pub best_time: Option<Duration>,
    /// The number of the latest line about the problem. A higher number means more recent practice.
    pub last_line: usize,
    /// Whether the latest attempt got AC.
    pub is_solved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Unsolved,
    Failed,
    Solved,
}

impl PracticeSummary {
    pub fn state(&self) -> State {
        match (self.is_solved, self.attempts) {
            (true, _) => State::Solved,
            (false, 0) => State::Unsolved,
            (false, _) => State::Failed,
        }
    }
}

impl State {
    pub fn name(self) -> &'static str {
        ["unsolved", "failed", "solved"][self as usize]
    }
}

#[derive(Default)]
pub struct History {
    summaries: BTreeMap<String, PracticeSummary>,
    /// Present if a line could not be read. Such lines stay in the file.
    pub warning: Option<Warning>,
}

fn path(workspace: &Workspace) -> PathBuf {
    workspace.root.join(FILE)
}

impl History {
    pub fn read(workspace: &Workspace) -> Result<History> {
        let path = path(workspace);
        // On Windows, reading fails while a writer has the lock, so wait for that first.
        let _lock = File::open(&path).inspect(|file| _ = file.lock_shared());
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes.with_context(|| format!("cannot read {}", shown(&path)))?,
        };
        let mut history = History::default();
        let text = String::from_utf8_lossy(&bytes);
        for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
            if !line.trim().is_empty() && history.add(index + 1, line).is_none() {
                history.warning =
                    Some(Warning::SkippedHistoryLine { file: path.clone(), line: index + 1 });
            }
        }
        Ok(history)
    }

    /// Counts the attempt on line `number`. Returns `None` if the line cannot be read.
    fn add(&mut self, number: usize, line: &str) -> Option<()> {
        let record = serde_json::from_str::<Value>(line)
            .ok()
            .filter(|record| record["version"] == VERSION)?;
        let verdict = record["verdict"].as_str()?;
        let elapsed = Duration::from_millis(record["elapsed_ms"].as_u64()?);
        let summary = self.summaries.entry(record["problem"].as_str()?.to_string()).or_default();
        summary.attempts += 1;
        summary.last_line = number;
        summary.is_solved = verdict == Verdict::Accepted.code();
        summary.best_time =
            summary.best_time.into_iter().chain(summary.is_solved.then_some(elapsed)).min();
        Some(())
    }

    pub fn summary(&self, problem: &str) -> PracticeSummary {
        self.summaries.get(problem).copied().unwrap_or_default()
    }
}

/// Appends one judged attempt. `elapsed` is the time since the practice session began.
pub fn record(
    workspace: &Workspace,
    problem: &str,
    file: &str,
    verdict: Verdict,
    elapsed: Duration,
) -> Result<()> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let record = json!({
        "version": VERSION,
        "time": now,
        "problem": problem,
        "file": file,
        "verdict": verdict.code(),
        "elapsed_ms": elapsed.as_millis() as u64,
    });
    let append = || -> io::Result<()> {
        let mut history =
            File::options().read(true).append(true).create(true).open(path(workspace))?;
        _ = history.lock();
        let mut last = [b'\n'];
        if let Some(end) = history.metadata()?.len().checked_sub(1) {
            read_at(&history, &mut last, end)?;
        }
        // If an earlier write was cut short, this record must still get a line of its own.
        let lead = if last == [b'\n'] { "" } else { "\n" };
        history.write_all(format!("{lead}{record}\n").as_bytes())?;
        history.sync_data()
    };
    append().with_context(|| format!("cannot write {}", shown(&path(workspace))))
}
