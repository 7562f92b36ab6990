//! What `stress` finds. These fields are its JSON.

use crate::base::blob::Blob;
use crate::base::verdict::Verdict;
use crate::judge::{Cause, Evidence, Fault, Hint};
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub struct StressResult {
    pub problem: String,
    pub seed: u64,
    #[serde(flatten)]
    pub tally: Tally,
    /// The case that was shrunk, in place of a search.
    pub case: Option<String>,
    pub failure: Option<Found>,
    /// Whether a wrong answer could be noticed at all.
    #[serde(skip)]
    pub knows_answers: bool,
    #[serde(skip)]
    pub lacks_checker: bool,
}

/// What a search has done so far.
#[derive(Default, Serialize)]
pub struct Tally {
    /// Repeated inputs are not run, and do not count.
    #[serde(rename = "iterations")]
    pub rounds: usize,
    /// The rounds in which the solution was judged.
    #[serde(skip)]
    pub judged: usize,
    pub largest_size: u64,
    pub notes: Vec<Note>,
    /// Measured time changed what was tried, so the same seed may give another result.
    pub steered_by_time: bool,
}

/// The failure, after shrinking.
#[derive(Serialize)]
pub struct Found {
    pub verdict: Verdict,
    #[serde(rename = "message")]
    pub cause: Cause,
    pub hints: Vec<Hint>,
    pub input: Blob,
    pub answer: Option<Blob>,
    /// The name of the case that it was saved as.
    pub saved_as: Option<String>,
    /// The parts of the statement that the description leaves out. They may make the input illegal.
    pub unread: Vec<String>,
    /// It was not saved, because the input may be illegal.
    #[serde(skip)]
    pub is_withheld: bool,
    /// The budget of shrinking, if it ran out.
    #[serde(skip)]
    pub spent_budget: Option<Duration>,
    #[serde(skip)]
    pub evidence: Evidence,
    /// The input is that of the case that was to be shrunk.
    #[serde(skip)]
    pub is_unchanged: bool,
    #[serde(skip)]
    pub was_interrupted: bool,
    #[serde(skip)]
    pub saving_error: Option<anyhow::Error>,
}

/// Why inputs stopped growing or were left out, and what else the search has to tell.
#[derive(Clone)]
pub enum Note {
    /// Holds the error of a validator that this machine cannot build.
    SkippedValidator(String),
    /// Holds the brute force's crash. `None` means that it got too slow.
    StoppedGrowing(Option<BruteFailure>),
    InvalidInput(Fault),
    /// The solution was wrong on this input after others, and right on it alone. `holders` are the
    /// kinds of variable that last so long.
    LeftoverState {
        input: String,
        holders: &'static str,
    },
    /// `finish.rs` printed nothing.
    Unfinished,
    /// Every input that was drawn for a long while was a repeat.
    NothingNew,
    LargestNotReached,
}

#[derive(Clone)]
pub struct BruteFailure {
    pub program: String,
    /// The start of the input.
    pub input: String,
    pub cause: Cause,
}

impl Tally {
    /// Keeps the first note of each kind.
    pub(super) fn note(&mut self, note: Note) {
        let kind = std::mem::discriminant(&note);
        if self.notes.iter().all(|known| std::mem::discriminant(known) != kind) {
            self.notes.push(note);
        }
    }
}

/// What a report is told while the work goes on.
pub enum Progress<'a> {
    Searching(&'a Tally),
    Shrinking { tries: usize, input: &'a Blob },
}
