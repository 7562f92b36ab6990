//! A timed attempt from a blank file.

use crate::files::read_source;
use crate::paths::name_of;
use crate::verdict::Verdict;
use crate::workspace::history::{self, History};
use crate::workspace::{Problem, Workspace, scaffold};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub struct Sitting<'a> {
    workspace: &'a Workspace,
    pub problem: Problem,
    /// The file to write in.
    pub path: PathBuf,
    best_before: Option<Duration>,
    start: Instant,
    attempts: usize,
    judged_text: String,
}

/// The attempt's file at some moment.
pub struct Save {
    text: String,
    elapsed: Duration,
}

/// A save that was judged and recorded.
pub struct Attempt {
    /// From 1.
    pub number: usize,
    pub is_solved: bool,
    pub elapsed: Duration,
    pub best_before: Option<Duration>,
}

impl<'a> Sitting<'a> {
    /// Picks among `names`, makes the blank file and starts the clock.
    pub fn start(
        workspace: &'a Workspace,
        history: &History,
        names: Vec<String>,
    ) -> Result<Sitting<'a>> {
        let problem = pick(workspace, history, names)?;
        let language = workspace.language_of(&problem)?;
        let blank = scaffold::blank(workspace, &problem, language)?;
        let path = problem.writer().add_attempt(language, &blank)?;
        // If cargo cannot be told of it now, the next `check` says why.
        _ = workspace.sync_bins(std::slice::from_ref(&problem.name));
        Ok(Sitting {
            workspace,
            path,
            best_before: history.standing(&problem.name).best_time,
            problem,
            start: Instant::now(),
            attempts: 0,
            judged_text: blank,
        })
    }

    /// The file as it is now, unless nothing has been written yet.
    pub fn save_to_judge(&self) -> Option<Save> {
        let text = read_source(&self.path).unwrap_or_else(|_| self.judged_text.clone());
        (text != self.judged_text || self.attempts > 0)
            .then(|| Save { text, elapsed: self.start.elapsed() })
    }

    /// A new case is worth a run, but only new text, or an acceptance, is an attempt.
    pub fn record(
        &mut self,
        Save { text, elapsed }: Save,
        verdict: Verdict,
    ) -> Result<Option<Attempt>> {
        let is_solved = verdict == Verdict::Accepted;
        if verdict == Verdict::JudgeError || (text == self.judged_text && !is_solved) {
            return Ok(None);
        }
        history::record(
            self.workspace,
            &self.problem.name,
            &name_of(&self.path),
            verdict,
            elapsed,
        )?;
        self.attempts += 1;
        self.judged_text = text;
        Ok(Some(Attempt {
            number: self.attempts,
            is_solved,
            elapsed,
            best_before: self.best_before,
        }))
    }
}

/// The first that was never tried; else the one that failed longest ago; else the one solved longest ago.
fn pick(workspace: &Workspace, history: &History, mut names: Vec<String>) -> Result<Problem> {
    if let [only] = &names[..] {
        return workspace.problem(only);
    }
    names.sort_by_key(|name| (history.standing(name).state(), history.standing(name).last_line));
    let can_be_judged = |problem: &Problem| {
        problem.settings.unsupported.is_none()
            && problem.cases().is_ok_and(|found| !found.cases.is_empty())
    };
    names
        .iter()
        .filter_map(|name| workspace.problem(name).ok())
        .find(can_be_judged)
        .context("no problem here has cases to practise on")
}
