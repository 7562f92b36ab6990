//! The results of `verify`. These fields are its JSON.

use crate::base::verdict::Verdict;
use crate::judge::{Cause, Fault};
use crate::workspace::Warning;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Serialize)]
pub struct VerifyResult {
    pub problems: Vec<VerifiedProblem>,
}

#[derive(Serialize)]
pub struct VerifiedProblem {
    pub name: String,
    #[serde(rename = "sound")]
    pub is_sound: bool,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Finding {
    /// What was checked: a part of the problem, such as `inputs`, or a program's name.
    pub subject: String,
    pub status: Soundness,
    #[serde(rename = "message")]
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Soundness {
    Ok,
    Skipped,
    Failed,
    /// The check could not be carried out.
    Error,
}

/// How a program did on one case.
#[derive(Clone)]
pub struct JudgedCase {
    pub case: String,
    pub cause: Cause,
    /// The verdict that counts here. For a scored output, it may differ from that of the cause.
    pub verdict: Verdict,
    /// The program is meant for PyPy, which is missing, and it timed out on CPython.
    pub lacks_pypy: bool,
}

/// How a submission did over all the cases that it ran on.
pub enum SubmissionOutcome {
    Clean(Verdict),
    Failure(JudgedCase),
}

pub enum Detail {
    Warning(Warning),
    /// A program cannot be built on this machine, for this reason.
    Unavailable(String),
    Error(String),
    ValidInputs(usize),
    InvalidInput(PathBuf, Fault),
    MoreInvalidInputs(usize),
    NoValidator {
        has_description: bool,
    },
    /// Holds the compiler's messages.
    DoesNotCompile(String),
    BruteAgrees {
        agreed: usize,
        cases: usize,
    },
    BruteFails(JudgedCase),
    BruteFinishesNothing,
    /// Holds the number of cases that it was tried on and got right.
    ReferencePasses(usize),
    /// Holds the case and its verdict. `None` means that it does not compile.
    ReferenceFails(Option<(String, Verdict)>),
    NoExpectation,
    AsExpected(SubmissionOutcome),
    /// The case got a score, and nothing says whether that is the full one.
    Undecided(JudgedCase),
    /// A case got a verdict that is not allowed.
    Forbidden {
        wanted: Vec<Verdict>,
        got: JudgedCase,
    },
    /// No case got a verdict that is required.
    Lacking {
        wanted: Vec<Verdict>,
        got: SubmissionOutcome,
    },
}

impl Detail {
    pub fn soundness(&self) -> Soundness {
        use Detail::*;
        match self {
            ValidInputs(_) | BruteAgrees { .. } | ReferencePasses(_) | AsExpected(_) => {
                Soundness::Ok
            }
            Warning(_)
            | Unavailable(_)
            | NoValidator { .. }
            | BruteFinishesNothing
            | NoExpectation
            | Undecided(_) => Soundness::Skipped,
            InvalidInput(..)
            | MoreInvalidInputs(_)
            | DoesNotCompile(_)
            | BruteFails(_)
            | ReferenceFails(_)
            | Forbidden { .. }
            | Lacking { .. } => Soundness::Failed,
            Error(_) => Soundness::Error,
        }
    }
}

impl VerifyResult {
    pub fn count(&self, status: Soundness) -> usize {
        let findings = self.problems.iter().flat_map(|problem| &problem.findings);
        findings.filter(|finding| finding.status == status).count()
    }
}

/// Progress, which a report can show while `verify` goes on.
pub enum Event<'a> {
    Started(&'a str),
    Found(&'a Finding),
}
