//! Times the solution on one input after another, and keeps track of the budget.

use super::results::{Base, Point, Shape, Tried};
use super::runner::{Measurement, Runner};
use crate::base::clock::Clock;
use crate::base::verdict::Verdict;
use crate::description::{Aim, Description, GenerationError, HashTable, Plan};
use crate::judge::{Cause, Generated};
use crate::process::Limits;
use anyhow::{Result, bail};
use std::time::{Duration, Instant};

/// `scale` ends within this time, or within this many time limits if that is longer.
const MIN_BUDGET: Duration = Duration::from_secs(10);
const BUDGET_IN_LIMITS: u32 = 5;
/// Runs quicker than this are mostly noise, so a point of the plot is the best of several.
const NOISY_RUN: Duration = Duration::from_millis(30);
const PLOT_RUNS: u32 = 3;

pub struct Timer<'a> {
    runner: &'a mut dyn Runner,
    clock: &'a dyn Clock,
    progress: &'a mut dyn FnMut(u64),
    /// `None` if the inputs come from `gen.rs`.
    pub description: Option<&'a Description>,
    /// The name of what grows.
    pub label: String,
    pub largest_size: u64,
    pub limits: Limits,
    pub budget: Duration,
    start: Instant,
    /// The longest that making and validating an input has taken.
    longest_preparation: Duration,
    pub tried: Tried,
    /// The largest size that has run, apart from shapes that set what grows below the size.
    pub reached_size: u64,
}

impl<'a> Timer<'a> {
    /// `building_time` is taken from the budget, but a slow compiler takes at most half of it.
    pub fn new(
        runner: &'a mut dyn Runner,
        clock: &'a dyn Clock,
        description: Option<&'a Description>,
        building_time: Duration,
        progress: &'a mut dyn FnMut(u64),
    ) -> Timer<'a> {
        let (label, largest_size) = runner.growth();
        let limits = runner.limits();
        let whole_budget = MIN_BUDGET.max(limits.cpu * BUDGET_IN_LIMITS);
        Timer {
            runner,
            clock,
            progress,
            description,
            label,
            largest_size,
            limits,
            budget: whole_budget.saturating_sub(building_time).max(whole_budget / 2),
            start: clock.now(),
            longest_preparation: Duration::ZERO,
            tried: Tried::default(),
            reached_size: 0,
        }
    }

    pub fn hash_tables(&self) -> Vec<HashTable> {
        self.runner.hash_tables()
    }

    pub fn elapsed(&self) -> Duration {
        self.clock.since(self.start)
    }

    /// The share of the budget that `time` is.
    pub fn share_of(&self, time: Duration) -> f64 {
        time.div_duration_f64(self.budget)
    }

    pub fn share_spent(&self) -> f64 {
        self.share_of(self.elapsed())
    }

    /// How long the next run may take, and still end within the budget.
    fn time_left(&self) -> Duration {
        let needed = self.elapsed() + self.longest_preparation;
        self.budget.mul_f64(0.95).saturating_sub(needed)
    }

    pub fn has_time_for_a_timeout(&self) -> bool {
        self.time_left() > self.limits.idle
    }

    /// Returns `None` if there is no valid input of this size and shape. Validating may take longer
    /// than the run. So until an input is invalid, only one that beats `record` is validated.
    pub fn measure(
        &mut self,
        size: u64,
        shape: &Shape,
        record: Option<&Point>,
    ) -> Result<Option<Point>> {
        let record = record.filter(|_| self.tried.invalid == 0);
        self.measure_within(size, shape, self.limits, 1, record)
    }

    /// Like `measure`, but with less noise. Also returns `None` if the budget ends before the run.
    pub fn measure_for_plot(&mut self, size: u64, shape: &Shape) -> Result<Option<Point>> {
        let full = self.limits;
        let time_left = self.time_left();
        if time_left < NOISY_RUN * PLOT_RUNS {
            return Ok(None);
        }
        let limits =
            Limits { cpu: full.cpu.min(time_left), idle: full.idle.min(time_left), ..full };
        let point = self.measure_within(size, shape, limits, PLOT_RUNS, None)?;
        Ok(point.filter(|point| limits == full || point.verdict != Some(Verdict::TimeLimit)))
    }

    fn measure_within(
        &mut self,
        size: u64,
        shape: &Shape,
        limits: Limits,
        max_runs: u32,
        record: Option<&Point>,
    ) -> Result<Option<Point>> {
        (self.progress)(size);
        let start = self.clock.now();
        let Some((size, generated)) = self.input_near(size, shape, record.is_none())? else {
            return Ok(None);
        };
        self.longest_preparation = self.longest_preparation.max(self.clock.since(start));
        let Measurement { mut cpu, wall, memory, failure } =
            self.runner.run(&generated.input, limits)?;
        let cost = self.clock.since(start);
        if wall < NOISY_RUN && cpu > NOISY_RUN / 30 {
            for _ in 1..max_runs {
                cpu = cpu.min(self.runner.run(&generated.input, limits)?.cpu);
            }
        }
        let verdict = failure.as_ref().map(Cause::verdict);
        if let (Some(cause), Some(Verdict::JudgeError)) = (&failure, verdict) {
            bail!("{cause}");
        }
        let is_smaller = generated.smaller_size.is_some();
        let failing_input = failure.is_some().then(|| generated.input.clone());
        let point = Point {
            size,
            is_smaller,
            shape: shape.clone(),
            cpu,
            memory,
            verdict,
            failure,
            failing_input,
            cost,
        };
        if record.is_some_and(|record| point.beats(record)) && !self.is_valid(&generated)? {
            return Ok(None);
        }
        let is_cut_short = limits != self.limits && point.verdict == Some(Verdict::TimeLimit);
        if point.failure.is_some()
            && !is_cut_short
            && self.runner.fails_reference(&generated.input)?
        {
            self.tried.shared += 1;
            return Ok(None);
        }
        self.tried.inputs += 1;
        self.tried.smaller += usize::from(is_smaller);
        if !shape.lowers(&self.label) {
            self.reached_size = self.reached_size.max(size);
        }
        Ok(Some(point))
    }

    /// An input and its size. If this size is rejected, the one below it is tried, since many
    /// problems need an odd size or an even one.
    fn input_near(
        &mut self,
        size: u64,
        shape: &Shape,
        validates: bool,
    ) -> Result<Option<(u64, Generated)>> {
        for size in [size, size - 1].into_iter().filter(|&size| size > 0) {
            match self.input(size, shape) {
                Err(error)
                    if error.downcast_ref().is_some_and(|error: &GenerationError| {
                        *error != GenerationError::Stopped
                    }) =>
                {
                    break;
                }
                Err(error) => return Err(error),
                Ok(None) => self.tried.unfinished += 1,
                Ok(Some(generated)) => {
                    if !validates || self.is_valid(&generated)? {
                        return Ok(Some((size, generated)));
                    }
                }
            }
        }
        Ok(None)
    }

    fn input(&mut self, size: u64, shape: &Shape) -> Result<Option<Generated>> {
        let plan = |size: u64, aim: Aim| Plan { size, bits: Plan::ALL_BITS, aim };
        let (plan, seed) = match shape.base {
            Base::Values(pattern) => (plan(size, Aim::Largest(pattern)), 1),
            Base::ManyTests => (plan(1, Aim::ManyTests), 1),
            Base::Seed(seed) => (plan(size, Aim::Varied), seed),
        };
        if shape.tuning.0.is_empty() {
            self.runner.draft(plan, seed)
        } else {
            self.runner.draft_tuned(plan, &shape.tuning, seed)
        }
    }

    fn is_valid(&mut self, generated: &Generated) -> Result<bool> {
        let Some(fault) = self.runner.validate(generated)? else { return Ok(true) };
        self.tried.invalid += 1;
        self.tried.first_fault.get_or_insert(fault);
        Ok(false)
    }
}
