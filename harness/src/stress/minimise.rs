//! Makes a failing input as small as it gets with the same verdict.

use super::{Failure, Hunt, Progress, Round};
use crate::input::{Effort, Plan, Sample, shrink};
use crate::judge::{Generated, Generator, Worker};
use crate::process::Limits;
use crate::verdict::Verdict;
use anyhow::Result;
use std::time::{Duration, Instant};

/// Seeds tried at each size of `gen.rs`.
const SEEDS: u64 = 60;
/// On an input of so few bytes, a run this much longer than usual is taken for an endless loop.
const TINY_INPUT: u64 = 200;
const QUICK_LIMIT: Duration = Duration::from_millis(60);
/// Shrinking ends once slow runs have taken so many time limits.
const SLOW_RUNS: u32 = 10;

struct Shrinker<'a> {
    hunt: &'a Hunt<'a>,
    worker: &'a mut Worker,
    best: &'a mut Failure,
    progress: &'a mut dyn FnMut(Progress),
    /// What is left for runs that hit a limit.
    patience: Duration,
    is_hasty: bool,
    tries: usize,
}

impl Hunt<'_> {
    /// Replaces `failure` with smaller ones as they are found, so an interruption loses nothing.
    pub fn minimise(
        &self,
        failure: &mut Failure,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        let (original, limits) = (failure.clone(), self.judge.problem.limits());
        // Waiting out the time limit for each candidate would take minutes.
        for is_hasty in [true, false]
            .into_iter()
            .skip(usize::from(original.outcome.verdict() != Verdict::TimeLimit))
        {
            let is_confirmed = self.session.with_worker(|worker| {
                let mut shrinker = Shrinker {
                    hunt: self,
                    worker,
                    best: failure,
                    progress,
                    patience: limits.cpu.max(Duration::from_secs(1)) * SLOW_RUNS,
                    is_hasty,
                    tries: 0,
                };
                shrinker.run()?;
                shrinker.confirm()
            })?;
            if is_confirmed {
                break;
            }
            let was_hasty = failure.test.input.len() <= TINY_INPUT;
            failure.clone_from(&original);
            if !was_hasty {
                break;
            }
        }
        Ok(())
    }
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<()> {
        let (hunt, seed) = (self.hunt, self.best.seed);
        let (Generator::Described(description, _), Some(start)) =
            (&hunt.generator, self.best.generated.sample.clone())
        else {
            return self.by_size();
        };
        let mut fails = |sample: &Sample| -> Result<Option<bool>> {
            let failure =
                self.same_failure(hunt.generator.render(sample.clone())?, (self.best.plan, seed))?;
            let fails = failure.is_some();
            if let Some(failure) = failure.filter(|_| {
                self.best
                    .generated
                    .sample
                    .as_ref()
                    .is_some_and(|best| description.is_simpler(sample, best))
            }) {
                *self.best = failure;
            }
            Ok((!self.patience.is_zero()).then_some(fails))
        };
        let effort = Effort { extra_runs: 2000, small_values: 12, is_over: &|| false };
        shrink(description, start, seed, &effort, &mut fails).map(drop)
    }

    /// With `gen.rs`: the smallest size at which some seed fails, and there the shortest input.
    fn by_size(&mut self) -> Result<()> {
        let mut passing = 0;
        while passing + 1 < self.best.plan.size && !self.patience.is_zero() {
            let size = if passing < 12 {
                passing + 1
            } else {
                (2 * passing).min(passing.midpoint(self.best.plan.size))
            };
            if !self.try_size(size, false)? {
                passing = size;
            }
        }
        self.try_size(self.best.plan.size, true).map(drop)
    }

    fn try_size(&mut self, size: u64, only_shorter: bool) -> Result<bool> {
        let plan = Plan { size, ..self.best.plan };
        for seed in [self.best.seed].into_iter().chain(1..=SEEDS) {
            let generated = self.hunt.generator.generate(self.worker, plan, seed)?;
            if self.patience.is_zero()
                || (only_shorter && generated.input.len() >= self.best.test.input.len())
            {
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
        let mut limits = self.hunt.judge.problem.limits();
        let has_runtime = self.hunt.solution.first.source.language.run != ["{program}"];
        if self.is_hasty && generated.input.len() <= TINY_INPUT {
            let quick = limits.cpu.min(if has_runtime { QUICK_LIMIT * 8 } else { QUICK_LIMIT });
            limits = Limits { cpu: quick, idle: quick, ..limits };
        } else if self.best.outcome.verdict() == Verdict::TimeLimit {
            // A case that times out only just would not do so every time.
            limits.cpu = limits.cpu.mul_f64(1.3);
        }
        let start = Instant::now();
        let round = self.hunt.examine(self.worker, generated, origin, Some((self.best, limits)))?;
        // Quick runs cost nothing, so that timing noise cannot change the result.
        if start.elapsed() > QUICK_LIMIT * 4 {
            self.patience = self.patience.saturating_sub(start.elapsed());
        }
        self.tries += 1;
        (self.progress)(Progress::Shrinking {
            tries: self.tries,
            bytes: self.best.test.input.len(),
        });
        let kind = |failure: &Failure| (failure.outcome.verdict(), failure.overflow.is_some());
        Ok(match round {
            Round::Failed(failure) if kind(&failure) == kind(self.best) => Some(*failure),
            _ => None,
        })
    }

    /// Whether a timeout that was found with other limits is one under the problem's own.
    fn confirm(&mut self) -> Result<bool> {
        if self.best.outcome.verdict() != Verdict::TimeLimit {
            return Ok(true);
        }
        let Hunt { judge, solution, .. } = self.hunt;
        self.best.outcome = judge.judge(
            self.worker,
            solution.judges()?,
            &self.best.test,
            judge.problem.limits(),
        )?;
        Ok(self.best.outcome.verdict() == Verdict::TimeLimit)
    }
}
