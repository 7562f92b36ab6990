//! Looks for an input that fails a solution which has passed its cases. Nothing is saved.

use crate::compile::{Built, Profile};
use crate::derive::Obstacle;
use crate::jobs::describe::fill_in;
use crate::jobs::scale::{ScaleResult, scale};
use crate::jobs::stress::{Budget, Progress, Request, StressResult, stress};
use crate::session::Session;
use crate::workspace::{Problem, scaffold};
use anyhow::{Result, bail};
use std::time::Duration;

/// Most failures show at once, so slow inputs get their turn before the longer search.
const FIRST_LOOK: Duration = Duration::from_secs(3);
const SECOND_LOOK: Duration = Duration::from_secs(7);
/// The news matters more than the smallest input.
const SHRINKING: Duration = Duration::from_secs(2);

pub enum Discovery {
    Fails(Box<StressResult>),
    /// It breaks a limit or crashes on a large input.
    DoesNotFit(Box<ScaleResult>),
    Nothing(Effort),
    NoInputs(Obstacle),
}

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub inputs: usize,
    /// The time of the slowest large input, and the limit. `None` if none could be tried.
    pub slowest: Option<[Duration; 2]>,
    pub knows_answers: bool,
    /// Several answers are valid, so a brute force would not do.
    pub lacks_checker: bool,
}

/// What a report hears while the work goes on.
#[derive(Clone, Copy)]
pub enum Heard {
    /// So many inputs have passed.
    Searching(usize),
    Shrinking {
        may_be_illegal: bool,
    },
}

impl Discovery {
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
    progress: &(dyn Fn(Heard) + Sync),
) -> Result<Discovery> {
    if let Some(obstacle) =
        fill_in(session.workspace, &mut problem)?.and_then(|result| result.reason)
    {
        return Ok(Discovery::NoInputs(obstacle));
    }
    progress(Heard::Searching(0));
    let may_be_illegal = !problem.doubts().is_empty();
    let Built::Program(solution) =
        session.build(&problem, &problem.solution(None)?, Profile::Judge)?
    else {
        bail!("the judge's build does not compile")
    };
    let lacks_checker = problem.lacks_checker();
    let brute = problem
        .program("brute")
        .filter(|path| !lacks_checker && !scaffold::is_blank(session.workspace, &problem, path));
    let mut effort = Effort { lacks_checker, ..Effort::default() };
    // The first seed is always the same, so that a mended solution meets the same inputs.
    for (time, seed) in [(FIRST_LOOK, 1), (SECOND_LOOK, seed)] {
        let budget =
            Budget { time: Some(time), shrinking: Some(SHRINKING), ..Budget::standard(seed) };
        let request = Request { budget, case: None, brute, saves: Some(false) };
        let result = stress(session, &problem, &solution, request, &mut |heard| {
            progress(match heard {
                Progress::Searching(tally) => Heard::Searching(effort.inputs + tally.judged),
                Progress::Shrinking { .. } => Heard::Shrinking { may_be_illegal },
            })
        })?;
        session.cancel.check()?;
        if result.failure.is_some() {
            return Ok(Discovery::Fails(Box::new(result)));
        }
        effort.inputs += result.tally.judged;
        effort.knows_answers = result.knows_answers;
        if time == FIRST_LOOK {
            let scaled = scale(session, &problem, &solution.first, &mut |_| {});
            session.cancel.check()?;
            match scaled {
                Ok(result) if !result.fits => return Ok(Discovery::DoesNotFit(Box::new(result))),
                Ok(result) => {
                    effort.inputs += result.tried.inputs;
                    effort.slowest =
                        result.measured.last().map(|point| [point.cpu, result.limits.cpu]);
                }
                Err(_) => {}
            }
        }
    }
    Ok(Discovery::Nothing(effort))
}
