//! Makes inputs and runs the solution on them.

use crate::base::blob::Blob;
use crate::base::units::Size;
use crate::compile::Program;
use crate::description::{Instance, Plan};
use crate::judge::{Cause, Fault, Generated, Generator, Judge, Validator, Worker};
use crate::process::{Execution, Limits};
use anyhow::Result;
use std::time::Duration;

/// What one run of the solution took.
pub struct Measurement {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Size,
    pub failure: Option<Cause>,
}

pub trait Runner {
    /// The name of what grows, and the size of the largest input.
    fn growth(&self) -> (String, u64);

    fn limits(&self) -> Limits;

    /// Makes an input. Returns `None` if the finishing program leaves it out.
    fn draft(&mut self, plan: Plan, seed: u64) -> Result<Option<Generated>>;

    /// Writes an instance as an input. Returns `None` if the finishing program leaves it out.
    fn render(&mut self, instance: Instance) -> Result<Option<Generated>>;

    fn validate(&mut self, generated: &Generated) -> Result<Option<Fault>>;

    fn run(&mut self, input: &Blob, limits: Limits) -> Result<Measurement>;
}

/// A problem's real programs.
pub struct Programs<'a> {
    pub judge: &'a Judge<'a>,
    pub program: &'a Program,
    pub generator: &'a Generator<'a>,
    pub validator: &'a Validator<'a>,
    pub worker: &'a mut Worker,
}

impl Runner for Programs<'_> {
    fn growth(&self) -> (String, u64) {
        self.generator.growth()
    }

    fn limits(&self) -> Limits {
        self.judge.problem.limits()
    }

    fn draft(&mut self, plan: Plan, seed: u64) -> Result<Option<Generated>> {
        self.generator.draft(self.worker, plan, seed)
    }

    fn render(&mut self, instance: Instance) -> Result<Option<Generated>> {
        self.generator.render(self.worker, instance)
    }

    fn validate(&mut self, generated: &Generated) -> Result<Option<Fault>> {
        self.validator.fault_in_generated(self.worker, generated)
    }

    fn run(&mut self, input: &Blob, limits: Limits) -> Result<Measurement> {
        let run = self.judge.run(self.worker, self.program, input, limits)?;
        let Execution { cpu, wall, memory, .. } = run.execution;
        Ok(Measurement { cpu, wall, memory, failure: run.failure })
    }
}
