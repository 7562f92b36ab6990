//! The search that `watch` starts when a solution passes its cases. It saves nothing.
//!
//! It runs a short `stress`, then `scale`, then a longer `stress`, and stops at the first failure.
//! Most wrong answers show at once, so slow inputs get their turn before the longer search.

use crate::compile::{Built, Profile};
use crate::derive::Obstacle;
use crate::jobs::describe::fill_in;
use crate::jobs::scale::{ScaleResult, scale};
use crate::jobs::stress::{Budget, Progress, Request, StressResult, stress};
use crate::session::{Session, TrustedPaths};
use crate::workspace::Problem;
use anyhow::{Result, bail};
use std::time::Duration;

const FIRST_STRESS: Duration = Duration::from_secs(3);
const SECOND_STRESS: Duration = Duration::from_secs(7);
/// Shrinking is cut short, since hearing of a failure soon matters more than the smallest input.
const SHRINKING: Duration = Duration::from_secs(2);

/// How the search ended.
pub enum Discovery {
    Fails(Box<StressResult>),
    /// The solution breaks a limit or crashes on a large input.
    DoesNotFit(Box<ScaleResult>),
    Nothing(CleanSearch),
    /// No inputs can be made, for this reason.
    NoInputs(Obstacle),
}

/// What a search tried without finding a failure.
#[derive(Clone, Copy, Default)]
pub struct CleanSearch {
    pub inputs: usize,
    /// The time of the slowest large input, and the time limit. `None` if none could be tried.
    pub slowest: Option<[Duration; 2]>,
    /// Wrong answers could have been noticed, by a brute force or a checker.
    pub knows_answers: bool,
    /// Several answers are valid and there is no checker, so a brute force would not help.
    pub lacks_checker: bool,
}

#[derive(Clone, Copy)]
pub enum SearchProgress {
    /// This many inputs have passed so far.
    Searching(usize),
    Shrinking {
        may_be_illegal: bool,
    },
}

impl Discovery {
    /// Whether it found a failure on an input that is known to be legal.
    pub fn is_sure_failure(&self) -> bool {
        match self {
            Discovery::Fails(result) => result.failure.iter().all(|found| found.unread.is_empty()),
            Discovery::DoesNotFit(result) => result.unread.is_empty(),
            Discovery::Nothing(_) | Discovery::NoInputs(_) => false,
        }
    }
}

pub fn search(
    session: &Session,
    mut problem: Problem,
    seed: u64,
    progress: &(dyn Fn(SearchProgress) + Sync),
) -> Result<Discovery> {
    if let Some(obstacle) =
        fill_in(session.workspace, &mut problem)?.and_then(|result| result.reason)
    {
        return Ok(Discovery::NoInputs(obstacle));
    }
    progress(SearchProgress::Searching(0));
    let may_be_illegal = problem.has_doubts();
    let Built::Program(solution) =
        session.build(&problem, &problem.solution(None)?, Profile::Judge)?
    else {
        bail!("the judge's build does not compile")
    };
    let lacks_checker = problem.lacks_checker();
    let trusted = TrustedPaths::written(session.workspace, &problem);
    let mut clean = CleanSearch { lacks_checker, ..CleanSearch::default() };
    // The first seed is fixed, so that after a fix the solution meets the input that it failed on.
    for (time, seed) in [(FIRST_STRESS, 1), (SECOND_STRESS, seed)] {
        let budget =
            Budget { time: Some(time), shrinking: Some(SHRINKING), ..Budget::standard(seed) };
        let request = Request { budget, case: None, trusted: &trusted, saves: Some(false) };
        let result = stress(session, &problem, &solution, request, &mut |stress_progress| {
            progress(match stress_progress {
                Progress::Searching(tally) => {
                    SearchProgress::Searching(clean.inputs + tally.judged)
                }
                Progress::Shrinking { .. } => SearchProgress::Shrinking { may_be_illegal },
            })
        })?;
        session.cancel.check()?;
        if result.failure.is_some() {
            return Ok(Discovery::Fails(Box::new(result)));
        }
        clean.inputs += result.tally.judged;
        clean.knows_answers = result.knows_answers;
        if time == FIRST_STRESS {
            let scaled = scale(session, &problem, &solution.first, &mut |_| {});
            session.cancel.check()?;
            match scaled {
                Ok(result) if !result.fits => return Ok(Discovery::DoesNotFit(Box::new(result))),
                Ok(result) => {
                    clean.inputs += result.tried.inputs;
                    clean.slowest =
                        result.measured.last().map(|point| [point.cpu, result.limits.cpu]);
                }
                // The report then says that none of the largest inputs was tried.
                Err(_) => {}
            }
        }
    }
    Ok(Discovery::Nothing(clean))
}
