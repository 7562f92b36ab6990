//! The ways of finding a fault in a solution.
//!
//! Once the solution has run on an input, each detector looks at the run in turn, and the first
//! that finds a fault ends the trial. The search, the shrinker and the report see only the
//! `Finding`. So a new way needs an implementation of `Detector` and a line in `detectors`.

use crate::compile::Program;
use crate::judge::{Cause, Judge, Outcome, Solution, Test, Worker};
use crate::session::Session;
use anyhow::Result;

pub trait Detector: Sync {
    /// The fault that it finds, if any. `outcome` is the solution's judged run on `test`.
    fn detect(&self, worker: &mut Worker, test: &Test, outcome: &Outcome) -> Result<Option<Cause>>;
}

/// The position of a detector in the order in which they are asked.
#[derive(Clone, Copy, PartialEq)]
pub struct DetectorId(usize);

impl DetectorId {
    pub const JUDGE: DetectorId = DetectorId(0);
}

/// A fault, and the detector that found it.
#[derive(Clone)]
pub struct Finding {
    pub detector: DetectorId,
    pub cause: Cause,
}

impl Finding {
    pub fn of_judge(outcome: &Outcome) -> Finding {
        Finding { detector: DetectorId::JUDGE, cause: outcome.cause.clone() }
    }

    /// Whether the two are likely to show the same bug. Shrinking keeps to one bug.
    pub fn is_like(&self, other: &Finding) -> bool {
        self.detector == other.detector && self.cause.verdict() == other.cause.verdict()
    }
}

/// The detectors that suit a problem, in the order in which they are asked.
pub struct Detectors<'a>(Vec<Box<dyn Detector + 'a>>);

pub fn detectors<'a>(
    session: &Session,
    judge: &'a Judge<'a>,
    solution: &Solution,
    knows_answers: bool,
) -> Result<Detectors<'a>> {
    let mut detectors: Vec<Box<dyn Detector>> = vec![Box::new(JudgeVerdict)];
    // Where answers are known, a harmful overflow shows as a wrong answer, at no extra cost.
    if !knows_answers && let Some(program) = session.checked_build(&solution.first)? {
        detectors.push(Box::new(CheckedBuild { judge, program }));
    }
    Ok(Detectors(detectors))
}

impl Detectors<'_> {
    /// Asks the detectors in order. If `last` is given, those after it are not asked.
    pub fn first_finding(
        &self,
        worker: &mut Worker,
        test: &Test,
        outcome: &Outcome,
        last: Option<DetectorId>,
    ) -> Result<Option<Finding>> {
        let count = last.map_or(self.0.len(), |last| last.0 + 1);
        for (position, detector) in self.0.iter().take(count).enumerate() {
            if let Some(cause) = detector.detect(worker, test, outcome)? {
                return Ok(Some(Finding { detector: DetectorId(position), cause }));
            }
        }
        Ok(None)
    }
}

/// Finds what the judge rejects: a crash, a broken limit, or an output that is wrong by the
/// trusted program's answer, the checker or the interactor.
struct JudgeVerdict;

impl Detector for JudgeVerdict {
    fn detect(&self, _: &mut Worker, _: &Test, outcome: &Outcome) -> Result<Option<Cause>> {
        Ok(outcome.verdict().is_failure().then(|| outcome.cause.clone()))
    }
}

/// Runs the solution again, built with overflow checks and debug assertions.
struct CheckedBuild<'a> {
    judge: &'a Judge<'a>,
    program: Program,
}

impl Detector for CheckedBuild<'_> {
    fn detect(&self, worker: &mut Worker, test: &Test, _: &Outcome) -> Result<Option<Cause>> {
        Ok(self.judge.run_checked(worker, &self.program, test)?.map(Cause::FailedCheck))
    }
}
