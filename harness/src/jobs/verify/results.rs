//! What `verify` finds. These fields are its JSON.

use crate::base::verdict::Verdict;
use crate::judge::{Cause, Fault};
use crate::workspace::Warning;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Serialize)]
pub struct VerifyResult {
    pub problems: Vec<Verified>,
}

#[derive(Serialize)]
pub struct Verified {
    pub name: String,
    #[serde(rename = "sound")]
    pub is_sound: bool,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Finding {
    /// A part of the problem, or a program's name.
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
    /// It could not be judged.
    Error,
}

/// A case's name, and what came of it.
#[derive(Clone)]
pub struct Judged {
    pub case: String,
    pub cause: Cause,
    /// What it counts as, which for a score need not be the cause's verdict.
    pub verdict: Verdict,
    /// It timed out on CPython, and is meant for PyPy.
    pub lacks_pypy: bool,
}

/// What a submission got, over all the cases that it was run on.
pub enum Got {
    Clean(Verdict),
    Failure(Judged),
}

pub enum Detail {
    Warning(Warning),
    /// With the error of a program that this machine cannot build.
    Unavailable(String),
    Error(String),
    ValidInputs(usize),
    InvalidInput(PathBuf, Fault),
    MoreInvalidInputs(usize),
    NoValidator {
        has_description: bool,
    },
    /// With the compiler's messages.
    DoesNotCompile(String),
    BruteAgrees {
        agreed: usize,
        cases: usize,
    },
    BruteFails(Judged),
    BruteFinishesNothing,
    NoExpectation,
    AsExpected(Got),
    /// Whether it is as expected hangs on a score that may or may not be full.
    Undecided(Judged),
    /// A case got a verdict that is not allowed.
    Forbidden {
        wanted: Vec<Verdict>,
        got: Judged,
    },
    /// No case got a verdict that is required.
    Lacking {
        wanted: Vec<Verdict>,
        got: Got,
    },
}

impl Detail {
    pub fn soundness(&self) -> Soundness {
        use Detail::*;
        match self {
            ValidInputs(_) | BruteAgrees { .. } | AsExpected(_) => Soundness::Ok,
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

/// What a report hears while the work goes on.
pub enum Event<'a> {
    Started(&'a str),
    Found(&'a Finding),
}
