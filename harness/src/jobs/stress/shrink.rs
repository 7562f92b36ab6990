//! Makes a failing input smaller, within a budget of time.
//!
//! The result is always a valid input on which the same detector gave the same verdict. Each
//! smaller failure replaces the last as soon as it is found, so an interruption loses nothing.
//!
//! A described input is shrunk by `description::shrink`, which asks here whether each candidate
//! fails. An input from `gen.rs` cannot be edited, so smaller sizes and other seeds are tried.
//!
//! A timeout is the costly case, since each candidate that fails takes a whole time limit. So tiny
//! candidates first get a much shorter limit, and the result is confirmed under the problem's
//! limits. If that fails, shrinking starts again without the shorter limit.

use super::detector::Finding;
use super::results::Progress;
use super::trial::{Candidate, Failure, ShrinkLimits, Trial, TrialRunner};
use crate::base::clock::Clock;
use crate::description::{Description, Instance, Plan, ShrinkEffort, shrink};
use crate::process::Limits;
use anyhow::Result;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const DEFAULT_BUDGET: Duration = Duration::from_millis(4500);
/// A timeout gets this many time limits, if that is more.
const BUDGET_IN_LIMITS: u32 = 4;
/// How many seeds are tried at each size of `gen.rs`.
const SEEDS: u64 = 60;
/// On an input of at most this many bytes, a run past `QUICK_LIMIT` is taken for an endless loop.
const TINY_INPUT: u64 = 200;
const QUICK_LIMIT: Duration = Duration::from_millis(60);
/// A candidate must pass the time limit by this factor, or it might not time out every time.
const CLEAR_TIMEOUT: f64 = 1.3;

/// Shrinks `failure` in place. `passed` holds the hashes of inputs that are known to pass.
/// Returns the budget, if it ran out.
pub fn shrink_failure<R: TrialRunner>(
    runner: &R,
    worker: &mut R::Worker,
    clock: &dyn Clock,
    failure: &mut Failure,
    budget: Option<Duration>,
    passed: &HashSet<u128>,
    progress: &mut dyn FnMut(Progress),
) -> Result<Option<Duration>> {
    let is_timeout = failure.is_timeout();
    // Confirming a timeout at the end takes one time limit of the budget.
    let confirmation = if is_timeout { runner.setup().limits.cpu } else { Duration::ZERO };
    let budget = budget.unwrap_or(DEFAULT_BUDGET.max(confirmation * BUDGET_IN_LIMITS));
    let mut shrinker = Shrinker {
        runner,
        worker,
        clock,
        best: failure,
        passed,
        progress,
        deadline: clock.now() + budget.saturating_sub(confirmation),
        uses_quick_limit: false,
        tries: 0,
        ran_out: false,
    };
    if is_timeout {
        shrinker.shrink_timeout()?;
    } else {
        shrinker.shrink()?;
        shrinker.check_deadline();
    }
    Ok(shrinker.ran_out.then_some(budget))
}

struct Shrinker<'a, R: TrialRunner> {
    runner: &'a R,
    worker: &'a mut R::Worker,
    clock: &'a dyn Clock,
    best: &'a mut Failure,
    passed: &'a HashSet<u128>,
    progress: &'a mut dyn FnMut(Progress),
    deadline: Instant,
    uses_quick_limit: bool,
    tries: usize,
    /// Some input was not tried, or not to its end, for lack of time.
    ran_out: bool,
}

impl<R: TrialRunner> Shrinker<'_, R> {
    fn check_deadline(&mut self) {
        self.ran_out |= self.clock.now() > self.deadline;
    }

    fn any_starts_slowly(&self) -> bool {
        let setup = self.runner.setup();
        setup.solution_starts_slowly || setup.brute_starts_slowly
    }

    fn shrink_timeout(&mut self) -> Result<()> {
        let original = self.best.clone();
        for uses_quick_limit in [true, false] {
            self.uses_quick_limit = uses_quick_limit;
            self.shrink()?;
            if self.best.test.input.is_clone_of(&original.test.input) || self.confirm_timeout()? {
                break;
            }
            let may_blame_quick_limit = self.best.test.input.len() <= TINY_INPUT;
            self.best.clone_from(&original);
            if !may_blame_quick_limit {
                break;
            }
        }
        Ok(())
    }

    /// Whether a timeout that was found with other limits is one under the problem's limits too.
    fn confirm_timeout(&mut self) -> Result<bool> {
        self.best.outcome = self.runner.judge_exactly(self.worker, &self.best.test)?;
        self.best.finding = Finding::of_judge(&self.best.outcome);
        Ok(self.best.is_timeout())
    }

    fn shrink(&mut self) -> Result<()> {
        match (self.runner.setup().description, self.best.candidate.generated.instance.clone()) {
            (Some(description), Some(start)) => self.shrink_instance(description, start),
            _ => self.shrink_by_size(),
        }
    }

    fn shrink_instance(&mut self, description: &Description, start: Instance) -> Result<()> {
        let Shrinker { clock, deadline, .. } = *self;
        let is_over = &|| clock.now() > deadline;
        let effort = if self.any_starts_slowly() {
            ShrinkEffort { extra_runs: 15, small_values: 2, is_over }
        } else {
            ShrinkEffort { extra_runs: 300, small_values: 12, is_over }
        };
        let seed = self.best.candidate.seed;
        let mut fails = |instance: &Instance| self.try_instance(description, instance);
        shrink(description, start, seed, &effort, &mut fails)?;
        self.check_deadline();
        Ok(())
    }

    /// Whether the instance fails in the same way. `None` if it is known to pass without a run.
    fn try_instance(
        &mut self,
        description: &Description,
        instance: &Instance,
    ) -> Result<Option<bool>> {
        let Some(generated) = self.runner.render(self.worker, instance.clone())? else {
            return Ok(Some(false));
        };
        if self.passed.contains(&generated.input.hash()?) {
            return Ok(None);
        }
        let Candidate { plan, seed, .. } = self.best.candidate;
        let Some(failure) = self.same_failure(Candidate { generated, plan, seed })? else {
            return Ok(Some(false));
        };
        let best_instance = self.best.candidate.generated.instance.as_ref();
        if best_instance.is_some_and(|best| description.is_simpler(instance, best)) {
            *self.best = failure;
        }
        Ok(Some(true))
    }

    /// Finds the smallest size at which `gen.rs` makes a failing input, and there the shortest one.
    fn shrink_by_size(&mut self) -> Result<()> {
        // The first pass tries few seeds, so that a short budget is not all spent on tiny sizes.
        for seeds in [2, SEEDS] {
            let mut passing_size = 0;
            while passing_size + 1 < self.best.candidate.plan.size && !self.ran_out {
                let halfway = passing_size.midpoint(self.best.candidate.plan.size);
                let size = (2 * passing_size).max(1).min(halfway);
                if !self.try_size(size, seeds, false)? {
                    passing_size = size;
                }
            }
        }
        self.try_size(self.best.candidate.plan.size, SEEDS, true).map(drop)
    }

    /// Stops at the first seed that fails, and returns whether there is one. With `only_shorter`,
    /// it instead goes through all the seeds, and keeps the shortest failing input.
    fn try_size(&mut self, size: u64, seeds: u64, only_shorter: bool) -> Result<bool> {
        let plan = Plan { size, ..self.best.candidate.plan };
        for seed in [self.best.candidate.seed].into_iter().chain(1..=seeds) {
            self.check_deadline();
            if self.ran_out {
                break;
            }
            let generated = self.runner.generate(self.worker, plan, seed)?;
            if only_shorter && generated.input.len() >= self.best.test.input.len() {
                continue;
            }
            if let Some(failure) = self.same_failure(Candidate { generated, plan, seed })? {
                *self.best = failure;
                if !only_shorter {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Tries a candidate, and returns its failure if that is like the one being shrunk.
    fn same_failure(&mut self, candidate: Candidate) -> Result<Option<Failure>> {
        let time_left = self.deadline.saturating_duration_since(self.clock.now());
        let solution = self.solution_limits(candidate.generated.input.len(), time_left);
        if time_left.is_zero() || solution.cpu > time_left {
            self.ran_out = true;
            return Ok(None);
        }
        let has_spare_core = self.runner.setup().jobs > 1;
        let limits = ShrinkLimits {
            solution,
            brute_time: time_left,
            is_side_by_side: !self.best.is_timeout() && has_spare_core && self.any_starts_slowly(),
            may_share: !self.best.is_timeout(),
            last_detector: Some(self.best.finding.detector),
        };
        let trial = self.runner.validate_and_run(self.worker, candidate, Some(limits))?;
        self.tries += 1;
        (self.progress)(Progress::Shrinking { tries: self.tries, input: &self.best.test.input });
        Ok(match trial {
            Trial::Failed(failure) if failure.finding.is_like(&self.best.finding) => Some(*failure),
            _ => None,
        })
    }

    fn solution_limits(&self, input_length: u64, time_left: Duration) -> Limits {
        let setup = self.runner.setup();
        let limits = setup.limits;
        if self.uses_quick_limit && input_length <= TINY_INPUT {
            let factor = if setup.solution_starts_slowly { 8 } else { 1 };
            let time = limits.cpu.min(QUICK_LIMIT * factor);
            Limits { cpu: time, idle: time, ..limits }
        } else if self.best.is_timeout() {
            Limits { cpu: limits.cpu.mul_f64(CLEAR_TIMEOUT), ..limits }
        } else {
            Limits { cpu: limits.cpu.min(time_left), idle: limits.idle.min(time_left), ..limits }
        }
    }
}
