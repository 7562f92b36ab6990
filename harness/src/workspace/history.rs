//! The practice history: a line of JSON for each thing that happened, only ever appended to.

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
pub struct Standing {
    pub attempts: u64,
    pub best_time: Option<Duration>,
    /// The number of the latest line about it: later is higher.
    pub last_line: usize,
    /// Whether the latest sitting ended with AC.
    pub is_solved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Unsolved,
    Failed,
    Solved,
}

impl Standing {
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
    standings: BTreeMap<String, Standing>,
    /// About lines that could not be read. They stay in the file.
    pub warning: Option<Warning>,
}

fn path(workspace: &Workspace) -> PathBuf {
    workspace.root.join(FILE)
}

impl History {
    pub fn read(workspace: &Workspace) -> Result<History> {
        let path = path(workspace);
        // On Windows, a writer's lock makes reading fail.
        let _shared = File::open(&path).inspect(|file| _ = file.lock_shared());
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes.with_context(|| format!("cannot read {}", shown(&path)))?,
        };
        let mut history = History::default();
        for (index, line) in
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines().enumerate()
        {
            if !line.trim().is_empty() && history.add(index + 1, line).is_none() {
                history.warning =
                    Some(Warning::SkippedHistoryLine { file: path.clone(), line: index + 1 });
            }
        }
        Ok(history)
    }

    fn add(&mut self, number: usize, line: &str) -> Option<()> {
        let record = serde_json::from_str::<Value>(line)
            .ok()
            .filter(|record| record["version"] == VERSION)?;
        let verdict = record["verdict"].as_str()?;
        let elapsed = Duration::from_millis(record["elapsed_ms"].as_u64()?);
        let standing = self.standings.entry(record["problem"].as_str()?.to_string()).or_default();
        standing.attempts += 1;
        standing.last_line = number;
        standing.is_solved = verdict == Verdict::Accepted.code();
        standing.best_time =
            standing.best_time.into_iter().chain(standing.is_solved.then_some(elapsed)).min();
        Some(())
    }

    pub fn standing(&self, problem: &str) -> Standing {
        self.standings.get(problem).copied().unwrap_or_default()
    }
}

/// Appends one judged attempt. `elapsed` runs from the start of the sitting.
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
        // After a torn line, a fresh one keeps this record whole.
        let lead = if last == [b'\n'] { "" } else { "\n" };
        history.write_all(format!("{lead}{record}\n").as_bytes())?;
        history.sync_data()
    };
    append().with_context(|| format!("cannot write {}", shown(&path(workspace))))
}
