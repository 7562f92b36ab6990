//! Makes a failing input as small as it gets with the same verdict, within a budget of time.

use super::programs::Haste;
use super::{Failure, Hunt, Progress, Round};
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::description::shrink;
use crate::description::{Instance, Plan, ShrinkEffort};
use crate::judge::{Generated, Worker};
use crate::process::Limits;
use anyhow::Result;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const BUDGET: Duration = Duration::from_millis(4500);
/// A timeout gets so many time limits, if that is more.
const BUDGET_IN_LIMITS: u32 = 4;
/// Seeds tried at each size of `gen.rs`.
const SEEDS: u64 = 60;
/// On an input of so few bytes, a run this much longer than usual is taken for an endless loop.
const TINY_INPUT: u64 = 200;
const QUICK_LIMIT: Duration = Duration::from_millis(60);
/// A case that times out only just would not do so every time.
const CLEAR_TIMEOUT: f64 = 1.3;

struct Shrinker<'a> {
    hunt: &'a Hunt<'a>,
    worker: &'a mut Worker,
    best: &'a mut Failure,
    /// The hashes of inputs that the search has seen pass.
    passed: &'a HashSet<u128>,
    progress: &'a mut dyn FnMut(Progress),
    deadline: Instant,
    is_hasty: bool,
    tries: usize,
    /// Some input was not tried, or not to its end, for lack of time.
    ran_out: bool,
}

/// Such a program takes tens of times as long to start.
fn has_runtime(program: &Program) -> bool {
    program.source.language.run != ["{program}"]
}

impl Hunt<'_> {
    /// Replaces `failure` with smaller ones as they are found, so an interruption loses nothing.
    /// Returns the budget, if it ran out.
    pub fn minimise(
        &self,
        failure: &mut Failure,
        budget: Option<Duration>,
        passed: &HashSet<u128>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Option<Duration>> {
        let original = failure.clone();
        let limit = self.judge.problem.limits().cpu;
        let is_timeout = original.outcome.verdict() == Verdict::TimeLimit;
        let budget = budget.unwrap_or(if is_timeout {
            BUDGET.max(limit * BUDGET_IN_LIMITS)
        } else {
            BUDGET
        });
        // A timeout has to be confirmed at the end.
        let deadline =
            Instant::now() + budget.saturating_sub(if is_timeout { limit } else { Duration::ZERO });
        self.session.with_worker(|worker| {
            let mut shrinker = Shrinker {
                hunt: self,
                worker,
                best: failure,
                passed,
                progress,
                deadline,
                is_hasty: is_timeout,
                tries: 0,
                ran_out: false,
            };
            // Waiting out the time limit for each candidate is the last resort.
            loop {
                shrinker.run()?;
                if !is_timeout
                    || shrinker.best.test.input.is_clone_of(&original.test.input)
                    || shrinker.confirm()?
                {
                    break;
                }
                let was_hasty = std::mem::take(&mut shrinker.is_hasty)
                    && shrinker.best.test.input.len() <= TINY_INPUT;
                shrinker.best.clone_from(&original);
                if !was_hasty {
                    break;
                }
            }
            Ok((shrinker.ran_out || Instant::now() > deadline && !is_timeout).then_some(budget))
        })
    }
}

impl Shrinker<'_> {
    fn is_slow_to_start(&self) -> bool {
        self.hunt.brute.iter().chain([&self.hunt.solution.first]).any(has_runtime)
    }

    fn run(&mut self) -> Result<()> {
        let hunt = self.hunt;
        let seed = self.best.seed;
        let deadline = self.deadline;
        let (Some(description), Some(start)) =
            (hunt.generator.description(), self.best.generated.instance.clone())
        else {
            return self.by_size();
        };
        let is_over = &|| Instant::now() > deadline;
        let effort = match self.is_slow_to_start() {
            true => ShrinkEffort { extra_runs: 15, small_values: 2, is_over },
            false => ShrinkEffort { extra_runs: 300, small_values: 12, is_over },
        };
        let mut fails = |instance: &Instance| -> Result<Option<bool>> {
            let Some(generated) = hunt.generator.render(self.worker, instance.clone())? else {
                return Ok(Some(false));
            };
            if self.passed.contains(&generated.input.hash()?) {
                return Ok(None);
            }
            let Some(failure) = self.same_failure(generated, (self.best.plan, seed))? else {
                return Ok(Some(false));
            };
            if self
                .best
                .generated
                .instance
                .as_ref()
                .is_some_and(|best| description.is_simpler(instance, best))
            {
                *self.best = failure;
            }
            Ok(Some(true))
        };
        shrink(description, start, seed, &effort, &mut fails)?;
        self.ran_out |= is_over();
        Ok(())
    }

    /// With `gen.rs`: the smallest size at which some seed fails, and there the shortest input.
    fn by_size(&mut self) -> Result<()> {
        // Sizes are bisected with few seeds first, so that a short budget is not spent on tiny ones.
        for seeds in [2, SEEDS] {
            let mut passing = 0;
            while passing + 1 < self.best.plan.size && !self.ran_out {
                let size = (2 * passing).max(1).min(passing.midpoint(self.best.plan.size));
                if !self.try_size(size, seeds, false)? {
                    passing = size;
                }
            }
        }
        self.try_size(self.best.plan.size, SEEDS, true).map(drop)
    }

    fn try_size(&mut self, size: u64, seeds: u64, only_shorter: bool) -> Result<bool> {
        let plan = Plan { size, ..self.best.plan };
        for seed in [self.best.seed].into_iter().chain(1..=seeds) {
            self.ran_out |= Instant::now() > self.deadline;
            if self.ran_out {
                break;
            }
            let generated = self.hunt.generator.generate(self.worker, plan, seed)?;
            if only_shorter && generated.input.len() >= self.best.test.input.len() {
                continue;
            }
            if let Some(failure) = self.same_failure(generated, (plan, seed))? {
                *self.best = failure;
                if !only_shorter {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn same_failure(
        &mut self,
        generated: Generated,
        origin: (Plan, u64),
    ) -> Result<Option<Failure>> {
        let limits = self.hunt.judge.problem.limits();
        let left = self.deadline.saturating_duration_since(Instant::now());
        let is_timeout = self.best.outcome.verdict() == Verdict::TimeLimit;
        let (cpu, idle) = if self.is_hasty && generated.input.len() <= TINY_INPUT {
            let quick = QUICK_LIMIT * if has_runtime(&self.hunt.solution.first) { 8 } else { 1 };
            (limits.cpu.min(quick), limits.cpu.min(quick))
        } else if is_timeout {
            (limits.cpu.mul_f64(CLEAR_TIMEOUT), limits.idle)
        } else {
            (limits.cpu.min(left), limits.idle.min(left))
        };
        if left.is_zero() || cpu > left {
            self.ran_out = true;
            return Ok(None);
        }
        let haste = Haste {
            limits: Limits { cpu, idle, ..limits },
            time_left: left,
            is_side_by_side: !is_timeout && self.hunt.session.jobs > 1 && self.is_slow_to_start(),
            wants_overflow: self.best.overflow.is_some(),
        };
        let round = self.hunt.examine(self.worker, generated, origin, Some(haste))?;
        self.tries += 1;
        (self.progress)(Progress::Shrinking { tries: self.tries, input: &self.best.test.input });
        let kind = |failure: &Failure| (failure.outcome.verdict(), failure.overflow.is_some());
        Ok(match round {
            Round::Failed(failure) if kind(&failure) == kind(self.best) => Some(*failure),
            _ => None,
        })
    }

    /// Whether a timeout that was found with other limits is one under the problem's own.
    fn confirm(&mut self) -> Result<bool> {
        let Hunt { judge, solution, .. } = self.hunt;
        self.best.outcome = judge.judge(
            self.worker,
            solution.judge_build()?,
            &self.best.test,
            judge.problem.limits(),
        )?;
        Ok(self.best.outcome.verdict() == Verdict::TimeLimit)
    }
}
