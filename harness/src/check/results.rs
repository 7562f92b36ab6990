//! What the judge tells the reports.

use crate::judge::Evidence;
use crate::process::Execution;
use crate::verdict::Verdict;
use std::time::Duration;

pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub message: String,
    /// Likely causes. They never change the verdict.
    pub hints: Vec<String>,
    /// `None` if the solution was not run.
    pub execution: Option<Execution>,
    pub evidence: Option<Box<Evidence>>,
}

pub struct ProblemResult {
    pub name: String,
    pub title: Option<String>,
    pub verdict: Verdict,
    /// The compiler's messages, or why the problem could not be judged.
    pub message: String,
    pub time_limit: Duration,
    pub compiled_in: Option<Duration>,
    pub warnings: Vec<String>,
    /// How many cases were to be run.
    pub planned: usize,
    pub cases: Vec<CaseResult>,
}

impl ProblemResult {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases.iter().filter(|case| case.verdict == verdict).count()
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict.is_failure())
    }
}

pub enum Event<'a> {
    /// The solution is built, and these cases are about to run.
    Started(&'a ProblemResult, &'a [&'a str]),
    /// In the order of the cases.
    Case(&'a CaseResult),
    /// More about the case just reported, which took a while to find out.
    Hint(&'a str),
    Finished(&'a ProblemResult),
}

pub type Listener<'a> = dyn FnMut(Event) + Send + 'a;
