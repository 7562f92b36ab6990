//! Runs that share the machine, and may slow each other down.

use super::solution::Trial;
use super::worker::Conditions;
use super::{Judge, Outcome, Solution, Test, Worker};
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::process::Stop;
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

/// Beside other runs, a solution goes on to this multiple of the time limit.
const NARROW: f64 = 1.3;

pub struct Contention {
    is_parallel: bool,
    /// Held shared during a run, and alone for a second chance.
    machine: RwLock<()>,
    has_timed_out_alone: AtomicBool,
}

impl Contention {
    pub fn new(is_parallel: bool) -> Contention {
        Contention {
            is_parallel,
            machine: RwLock::default(),
            has_timed_out_alone: AtomicBool::new(false),
        }
    }
}

impl Judge<'_> {
    /// Judges within the problem's limits, with the verdict of the judge's build.
    pub fn judge_in_parallel(
        &self,
        contention: &Contention,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
    ) -> Result<Outcome> {
        let trial = {
            let _shared = contention.machine.read().unwrap_or_else(PoisonError::into_inner);
            self.try_first_build(worker, solution, test)?
        };
        match trial {
            Trial::Stands(outcome) => Ok(*outcome),
            Trial::NeedsJudges(quick_panic) => Ok(Outcome {
                quick_panic,
                ..self.with_second_chance(contention, worker, solution.judges()?, test)?
            }),
        }
    }

    /// A timeout beside other runs gets a second chance alone: always if it was narrow, and
    /// otherwise until one has been confirmed.
    fn with_second_chance(
        &self,
        contention: &Contention,
        worker: &mut Worker,
        program: &Program,
        test: &Test,
    ) -> Result<Outcome> {
        let conditions = self.conditions(self.problem.limits());
        let patience = if contention.is_parallel { NARROW } else { 1.0 };
        let outcome = {
            let _shared = contention.machine.read().unwrap_or_else(PoisonError::into_inner);
            self.judge_under(worker, program, test, Conditions { patience, ..conditions })?
        };
        let stopped = outcome.run.execution.stopped;
        if !contention.is_parallel
            || outcome.verdict() != Verdict::TimeLimit
            || stopped == Some(Stop::Idle)
        {
            return Ok(outcome);
        }
        let _alone = contention.machine.write().unwrap_or_else(PoisonError::into_inner);
        if stopped == Some(Stop::Cpu) && contention.has_timed_out_alone.load(Ordering::Relaxed) {
            return Ok(outcome);
        }
        let outcome = self.judge_under(worker, program, test, conditions)?;
        contention
            .has_timed_out_alone
            .fetch_or(outcome.verdict() == Verdict::TimeLimit, Ordering::Relaxed);
        Ok(outcome)
    }
}
