//! A timed attempt from a blank file.

use super::check::{Selection, check};
use super::describe::fill_in;
use super::stress::{Budget, Progress, Request, StressResult, stress};
use crate::base::files::read_source;
use crate::base::paths::name_of;
use crate::base::verdict::Verdict;
use crate::compile::{Built, Profile};
use crate::session::Session;
use crate::workspace::history::{self, History};
use crate::workspace::{Problem, Workspace, scaffold};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// With one seed, so that saving again is no second draw.
const CHALLENGE: Budget =
    Budget { rounds: 500, time: Some(Duration::from_secs(3)), seed: 1, shrinking: None };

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

    /// A short search for an input on which the attempt and the kept solution differ. `None` if
    /// there are no inputs to make, or no kept solution that passes the cases.
    pub fn challenge(
        &self,
        session: &Session,
        progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Option<StressResult>> {
        let mut problem = self.workspace.problem(&self.problem.name)?;
        fill_in(self.workspace, &mut problem)?;
        if !problem.has_generator() || problem.lacks_checker() {
            return Ok(None);
        }
        let kept = check(
            session,
            std::slice::from_ref(&problem.name),
            &Selection::default(),
            &mut |_| {},
        )?;
        if kept.problems[0].verdict != Verdict::Accepted {
            return Ok(None);
        }
        let Built::Program(attempt) = session.build(&problem, &self.path, Profile::Static)? else {
            return Ok(None);
        };
        let kept = problem.solution(None)?;
        let request =
            Request { budget: CHALLENGE, case: None, brute: Some(&kept), saves: Some(false) };
        let result = stress(session, &problem, &attempt, request, progress)?;
        session.cancel.check()?;
        Ok(Some(result))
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
