//! Keeps parallel runs from causing false timeouts.
//!
//! Runs that share the machine slow each other down. So a timeout beside other runs is tried again
//! with the machine to itself. That always happens if the run ended a little over the limit. If it
//! was far over, it happens only until one timeout has been confirmed alone, since a slow solution
//! would otherwise run every case twice.

use super::worker::Conditions;
use super::{Judge, Outcome, Solution, Test, Worker};
use crate::base::verdict::Verdict;
use crate::compile::{Profile, Program};
use crate::process::Stop;
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

/// Beside other runs, a solution is stopped only at this multiple of the time limit, to learn
/// whether it was a little over or far over.
const PARALLEL_TIME_FACTOR: f64 = 1.3;

/// What the parallel runs of one solution share.
pub struct Contention {
    is_parallel: bool,
    /// Each run holds this for reading. A run that needs the machine alone holds it for writing.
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
    /// Judges a test within the problem's limits, while other tests may be running. The verdict is
    /// that of the judge's build.
    pub fn judge_in_parallel(
        &self,
        contention: &Contention,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
    ) -> Result<Outcome> {
        let program = solution.current_build();
        if program.options.profile == Profile::Static {
            let _shared = contention.machine.read().unwrap_or_else(PoisonError::into_inner);
            let outcome = self.judge(worker, program, test, self.problem.limits())?;
            if !matches!(outcome.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
                return Ok(outcome);
            }
        }
        self.judge_with_retry_alone(contention, worker, solution.judge_build()?, test)
    }

    fn judge_with_retry_alone(
        &self,
        contention: &Contention,
        worker: &mut Worker,
        program: &Program,
        test: &Test,
    ) -> Result<Outcome> {
        let conditions = self.conditions(self.problem.limits());
        let time_factor = if contention.is_parallel { PARALLEL_TIME_FACTOR } else { 1.0 };
        let outcome = {
            let _shared = contention.machine.read().unwrap_or_else(PoisonError::into_inner);
            self.judge_under(worker, program, test, Conditions { time_factor, ..conditions })?
        };
        let stopped = outcome.run.execution.stopped;
        if !contention.is_parallel
            || outcome.verdict() != Verdict::TimeLimit
            || stopped == Some(Stop::Idle)
        {
            return Ok(outcome);
        }
        let _alone = contention.machine.write().unwrap_or_else(PoisonError::into_inner);
        let was_far_over = stopped == Some(Stop::Cpu);
        if was_far_over && contention.has_timed_out_alone.load(Ordering::Relaxed) {
            return Ok(outcome);
        }
        let outcome = self.judge_under(worker, program, test, conditions)?;
        contention
            .has_timed_out_alone
            .fetch_or(outcome.verdict() == Verdict::TimeLimit, Ordering::Relaxed);
        Ok(outcome)
    }
}
