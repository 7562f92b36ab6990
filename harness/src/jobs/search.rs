//! The search for a failing input that `watch` and `submit` run unasked. It saves nothing.
//!
//! Its first look takes about two seconds: a short `stress`, and the inputs that most often break a
//! limit. The rest is a longer `stress`, `scale`, and `stress` again. It stops at the first
//! failure.

use super::describe::fill_in;
use super::doubt::Doubt;
use super::scale::{Effort, ScaleResult, scale};
use super::stress::{Budget, Progress, Request, StressResult, stress};
use crate::base::verdict::Verdict;
use crate::compile::{Built, Profile};
use crate::derive::Obstacle;
use crate::judge::Solution;
use crate::session::{Session, TrustedPaths};
use crate::workspace::Problem;
use anyhow::{Result, bail};
use serde::Serialize;
use std::path::Path;
use std::time::Duration;

/// The first look gives this long to `stress`, and begins no large input after this much more.
const FIRST_STRESS: Duration = Duration::from_millis(1300);
const KILLERS: Duration = Duration::from_millis(600);
const SECOND_STRESS: Duration = Duration::from_secs(2);
const THIRD_STRESS: Duration = Duration::from_secs(7);
/// Shrinking is cut short, since hearing of a failure soon matters more than the smallest input.
const SHRINKING: Duration = Duration::from_secs(2);

/// How far a search goes, or has come.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    #[default]
    None,
    FirstLook,
    Whole,
}

/// How the search ended.
#[derive(Serialize)]
pub enum Discovery {
    #[serde(rename = "stress")]
    Fails(Box<StressResult>),
    /// The solution breaks a limit or crashes on a large input.
    #[serde(rename = "scale")]
    DoesNotFit(Box<ScaleResult>),
    #[serde(skip)]
    Nothing(CleanSearch),
    /// No inputs can be made, for this reason.
    #[serde(skip)]
    NoInputs(Obstacle),
}

/// What a search tried without finding a failure.
#[derive(Clone, Copy, Default)]
pub struct CleanSearch {
    pub inputs: usize,
    /// The time of the slowest large input, and the time limit. `None` if none could be tried.
    pub slowest: Option<[Duration; 2]>,
    /// Wrong answers could have been noticed, by a trusted program or a checker.
    pub knows_answers: bool,
    /// Several answers are valid and there is no checker, so only their existence is compared.
    pub lacks_checker: bool,
    /// The time ran out before the last of the inputs.
    pub was_cut_short: bool,
}

#[derive(Clone, Copy)]
pub enum SearchProgress {
    /// This many inputs have passed so far.
    Searching(usize),
    Shrinking,
    /// The first look has found nothing.
    PastFirstLook,
}

impl Discovery {
    /// The verdict of the failure that was found, and the reasons to doubt it.
    pub fn failure(&self) -> Option<(Verdict, &[Doubt])> {
        match self {
            Discovery::Fails(result) => {
                result.failure.as_ref().map(|found| (found.verdict, &found.doubts[..]))
            }
            Discovery::DoesNotFit(result) => {
                Some((result.measured.last()?.verdict?, &result.doubts[..]))
            }
            Discovery::Nothing(_) | Discovery::NoInputs(_) => None,
        }
    }

    pub fn is_certain_failure(&self) -> bool {
        self.failure().is_some_and(|(_, doubts)| doubts.is_empty())
    }
}

/// Searches for an input on which the solution at `path` fails. Only the last step uses `seed`. The
/// others have fixed ones, so that after a fix the solution meets the input that it failed on.
pub fn search(
    session: &Session,
    mut problem: Problem,
    path: &Path,
    (depth, seed): (Depth, u64),
    progress: &(dyn Fn(SearchProgress) + Sync),
) -> Result<Discovery> {
    if let Some(obstacle) =
        fill_in(session.workspace, &mut problem)?.and_then(|result| result.reason)
    {
        return Ok(Discovery::NoInputs(obstacle));
    }
    progress(SearchProgress::Searching(0));
    let Built::Program(solution) = session.build(&problem, path, Profile::Judge)? else {
        bail!("the judge's build does not compile")
    };
    let clean = CleanSearch { lacks_checker: problem.lacks_checker(), ..CleanSearch::default() };
    let mut search = Search { session, problem: &problem, solution: &solution, progress, clean };
    let steps = [
        (FIRST_STRESS, 1, Some(Effort::Killers(KILLERS))),
        (SECOND_STRESS, 2, Some(Effort::Full)),
        (THIRD_STRESS, seed, None),
    ];
    for (time, seed, effort) in steps {
        if let Some(found) = search.stress(time, seed)? {
            return Ok(found);
        } else if let Some(effort) = effort
            && let Some(found) = search.scale(effort)?
        {
            return Ok(found);
        } else if depth == Depth::FirstLook {
            break;
        }
        progress(SearchProgress::PastFirstLook);
    }
    Ok(Discovery::Nothing(search.clean))
}

struct Search<'a> {
    session: &'a Session<'a>,
    problem: &'a Problem,
    solution: &'a Solution<'a>,
    progress: &'a (dyn Fn(SearchProgress) + Sync),
    clean: CleanSearch,
}

impl Search<'_> {
    /// A failure is returned even if the search was cancelled while it was shrunk.
    fn stress(&mut self, time: Duration, seed: u64) -> Result<Option<Discovery>> {
        let Search { session, problem, solution, progress, clean } = *self;
        let budget =
            Budget { time: Some(time), shrinking: Some(SHRINKING), ..Budget::standard(seed) };
        let trusted = TrustedPaths::written(session.workspace, problem);
        let request = Request { budget, case: None, trusted: &trusted, saves: Some(false) };
        let result = stress(session, problem, solution, request, &mut |stress_progress| {
            progress(match stress_progress {
                Progress::Searching(tally) => {
                    SearchProgress::Searching(clean.inputs + tally.judged)
                }
                Progress::Shrinking { .. } => SearchProgress::Shrinking,
            })
        })?;
        if result.failure.is_some() {
            return Ok(Some(Discovery::Fails(Box::new(result))));
        }
        session.cancel.check()?;
        self.clean.inputs += result.tally.judged;
        self.clean.knows_answers = result.knows_answers;
        self.clean.was_cut_short = result.tally.cut_short;
        Ok(None)
    }

    fn scale(&mut self, effort: Effort) -> Result<Option<Discovery>> {
        let scaled = scale(self.session, self.problem, &self.solution.first, effort, &mut |_| {});
        self.session.cancel.check()?;
        // After an error, the report says that none of the largest inputs was tried.
        let Ok(result) = scaled else { return Ok(None) };
        if !result.fits {
            return Ok(Some(Discovery::DoesNotFit(Box::new(result))));
        }
        self.clean.inputs += result.tried.inputs;
        let slowest = result.measured.last().filter(|_| result.tried.shared == 0);
        self.clean.slowest = slowest.map(|point| [point.cpu, result.limits.cpu]);
        Ok(None)
    }
}
