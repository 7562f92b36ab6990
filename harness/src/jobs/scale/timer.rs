//! Times one input after another, for as long as the budget lasts.

use super::{Base, Point, Shape, Tried};
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::description::{Aim, GenerationError, Plan};
use crate::judge::{Cause, Generated, Generator, Judge, Validator, Worker};
use crate::process::Limits;
use anyhow::{Result, bail};
use std::time::{Duration, Instant};

/// `scale` ends within this, or within so many time limits if that is longer.
const LEAST_BUDGET: Duration = Duration::from_secs(10);
const BUDGET_IN_LIMITS: u32 = 5;
/// Runs quicker than this are mostly noise, so a point of the plot is the best of three.
const NOISY: Duration = Duration::from_millis(30);

/// What is left for measuring after `spent` on building. Slow compilers take at most half.
pub fn budget(time_limit: Duration, spent: Duration) -> Duration {
    let whole = LEAST_BUDGET.max(time_limit * BUDGET_IN_LIMITS);
    whole.saturating_sub(spent).max(whole / 2)
}

pub struct Meter<'a> {
    pub judge: &'a Judge<'a>,
    pub program: &'a Program,
    pub generator: &'a Generator<'a>,
    pub validator: &'a Validator<'a>,
    pub worker: &'a mut Worker,
    pub progress: &'a mut dyn FnMut(u64),
    pub start: Instant,
    pub budget: Duration,
    /// The longest that making and validating an input has taken.
    pub preparing: Duration,
    pub tried: Tried,
    /// The largest size at which an input ran whose shape did not lower it.
    pub reached: u64,
}

impl Meter<'_> {
    pub fn share_spent(&self) -> f64 {
        self.start.elapsed().div_duration_f64(self.budget)
    }

    /// How long the next run may take, and still end within the budget.
    fn time_left(&self) -> Duration {
        self.budget.mul_f64(0.95).saturating_sub(self.start.elapsed() + self.preparing)
    }

    pub fn has_time_for_a_timeout(&self) -> bool {
        self.time_left() > self.judge.problem.limits().idle
    }

    /// `None` if there is no valid input of this size and shape. While no input has been invalid,
    /// one that does not beat `record` is not validated: that may take longer than the run.
    pub fn measure(
        &mut self,
        size: u64,
        shape: &Shape,
        record: Option<&Point>,
    ) -> Result<Option<Point>> {
        let record = record.filter(|_| self.tried.invalid == 0);
        self.measure_within(size, shape, self.judge.problem.limits(), 1, record)
    }

    /// A point for the plot. `None` too if the budget ends before the run does.
    pub fn plot(&mut self, size: u64, shape: &Shape) -> Result<Option<Point>> {
        let limits = self.judge.problem.limits();
        let left = self.time_left();
        if left < NOISY * 3 {
            return Ok(None);
        }
        let within = Limits { cpu: limits.cpu.min(left), idle: limits.idle.min(left), ..limits };
        let point = self.measure_within(size, shape, within, 3, None)?;
        Ok(point.filter(|point| within == limits || point.verdict != Some(Verdict::TimeLimit)))
    }

    fn measure_within(
        &mut self,
        size: u64,
        shape: &Shape,
        limits: Limits,
        runs: usize,
        record: Option<&Point>,
    ) -> Result<Option<Point>> {
        (self.progress)(size);
        let start = Instant::now();
        let Some((size, generated)) = self.input_near(size, shape, record.is_none())? else {
            return Ok(None);
        };
        self.preparing = self.preparing.max(start.elapsed());
        let mut run = || self.judge.run(self.worker, self.program, &generated.input, limits);
        let first = run()?;
        let mut cpu = first.execution.cpu;
        let cost = start.elapsed();
        if first.execution.wall < NOISY && cpu > NOISY / 30 {
            for _ in 1..runs {
                cpu = cpu.min(run()?.execution.cpu);
            }
        }
        let verdict = first.failure.as_ref().map(Cause::verdict);
        if let (Some(cause), Some(Verdict::JudgeError)) = (&first.failure, verdict) {
            bail!("{cause}");
        }
        let shape = shape.clone();
        let memory = first.execution.memory;
        let failure = first.failure;
        let is_smaller = generated.smaller_size.is_some();
        let point = Point { size, is_smaller, shape, cpu, memory, verdict, failure, cost };
        if record.is_some_and(|record| point.beats(record)) && !self.is_valid(&generated)? {
            return Ok(None);
        }
        self.tried.inputs += 1;
        self.tried.smaller += usize::from(is_smaller);
        if !point.shape.lowers(&self.generator.growth().0) {
            self.reached = self.reached.max(size);
        }
        Ok(Some(point))
    }

    /// With its size, which is one less if this one is rejected: many problems want it odd or even.
    fn input_near(
        &mut self,
        size: u64,
        shape: &Shape,
        validates: bool,
    ) -> Result<Option<(u64, Generated)>> {
        for size in [size, size - 1].into_iter().filter(|&size| size > 0) {
            match self.input(size, shape) {
                Err(error) if error.is::<GenerationError>() => break,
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
        match self.generator.description().filter(|_| !shape.tuning.0.is_empty()) {
            Some(description) => description
                .generate_tuned(plan, &shape.tuning, seed)
                .map_err(Into::into)
                .and_then(|instance| self.generator.render(self.worker, instance)),
            None => self.generator.draft(self.worker, plan, seed),
        }
    }

    fn is_valid(&mut self, generated: &Generated) -> Result<bool> {
        let Some(fault) = self.validator.fault_in_generated(self.worker, generated)? else {
            return Ok(true);
        };
        self.tried.invalid += 1;
        self.tried.first_fault.get_or_insert(fault);
        Ok(false)
    }
}
