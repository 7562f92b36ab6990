//! What `check` finds. These fields are its JSON.

use crate::base::json;
use crate::base::verdict::Verdict;
use crate::compile::Profile;
use crate::judge::{Cause, Evidence, Figures, Hint, Run};
use crate::workspace::Warning;
use serde::Serialize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Serialize)]
pub struct CheckResult {
    pub problems: Vec<ProblemResult>,
}

#[derive(Serialize)]
pub struct ProblemResult {
    pub name: String,
    pub verdict: Verdict,
    pub title: Option<String>,
    /// That of the first case that failed, or what stopped the whole problem.
    #[serde(rename = "message", serialize_with = "json::or_empty")]
    pub cause: Option<Cause>,
    pub warnings: Vec<Warning>,
    pub cases: Vec<CaseResult>,
    /// The cause is no case's.
    #[serde(skip)]
    pub was_stopped: bool,
    #[serde(skip)]
    pub time_limit: Duration,
    #[serde(skip)]
    pub compiled_in: Option<Duration>,
    /// How many cases were to be run.
    #[serde(skip)]
    pub planned: usize,
    /// Where the messages of a compiler that rejected it are kept.
    #[serde(skip)]
    pub messages_file: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json::plain")]
    pub debug_program: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// `None` if the solution was not run.
    #[serde(flatten, serialize_with = "json::or_default")]
    pub figures: Option<Figures>,
    /// The build that the figures are of.
    pub build: Option<Profile>,
    #[serde(rename = "message")]
    pub cause: Cause,
    pub hints: Vec<Hint>,
    #[serde(flatten)]
    pub evidence: Option<Box<Evidence>>,
}

impl CheckResult {
    /// Those of every problem and of every case.
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.problems.iter().flat_map(|problem| {
            problem.cases.iter().map(|case| case.verdict).chain([problem.verdict])
        })
    }
}

impl ProblemResult {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases.iter().filter(|case| case.verdict == verdict).count()
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict.is_failure())
    }

    /// What kept the cases from being judged: the compiler, or an error.
    pub fn obstacle(&self) -> Option<&Cause> {
        if self.was_stopped { self.cause.as_ref() } else { None }
    }

    pub(super) fn stop(&mut self, cause: Cause) {
        self.verdict = cause.verdict();
        self.cause = Some(cause);
        self.was_stopped = true;
    }
}

impl CaseResult {
    pub(super) fn new(name: &str, cause: Cause, run: Option<&Run>) -> CaseResult {
        let verdict = cause.verdict();
        CaseResult {
            name: name.to_string(),
            verdict,
            figures: run.map(Run::figures),
            build: run.map(|run| run.profile),
            cause,
            hints: Vec::new(),
            evidence: None,
        }
    }
}

/// What a report hears while the work goes on.
pub enum Event<'a> {
    /// The solution is built, and these cases are about to run.
    Started(&'a ProblemResult, &'a [&'a str]),
    /// In the order of the cases.
    Case(&'a CaseResult),
    /// More about a case, which took a while to find out. With no name, it is the one just reported.
    Hint(Option<&'a str>, &'a Hint),
    Finished(&'a ProblemResult),
}

pub type Listener<'a> = dyn FnMut(Event) + Send + 'a;
