//! Makes inputs and runs the solution on them.

use super::tables::hash_tables;
use crate::base::blob::Blob;
use crate::base::units::Size;
use crate::compile::Program;
use crate::description::{HashTable, Plan, Tuning};
use crate::judge::{Cause, Fault, Generated, Generator, Judge, Validator, Worker};
use crate::process::{Execution, Limits};
use crate::session::{Session, Trust, TrustedPaths};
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

    /// Like `draft`, with the parameters of `tuning` set.
    fn draft_tuned(&mut self, plan: Plan, tuning: &Tuning, seed: u64) -> Result<Option<Generated>>;

    fn validate(&mut self, generated: &Generated) -> Result<Option<Fault>>;

    fn run(&mut self, input: &Blob, limits: Limits) -> Result<Measurement>;

    /// Whether there is a reference, and it crashes or breaks a limit on this input.
    fn fails_reference(&mut self, input: &Blob) -> Result<bool>;

    /// The hash tables that the solution may be slow with.
    fn hash_tables(&self) -> Vec<HashTable>;
}

/// A problem's real programs.
pub struct Programs<'a> {
    pub session: &'a Session<'a>,
    pub judge: &'a Judge<'a>,
    pub program: &'a Program,
    pub generator: &'a Generator<'a>,
    pub validator: &'a Validator<'a>,
    pub worker: &'a mut Worker,
    /// The builds of the reference, which are made when the solution first fails.
    pub reference: Option<Vec<Program>>,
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

    fn draft_tuned(&mut self, plan: Plan, tuning: &Tuning, seed: u64) -> Result<Option<Generated>> {
        self.generator.render(self.worker, self.generator.tuned(plan, tuning, seed)?)
    }

    fn validate(&mut self, generated: &Generated) -> Result<Option<Fault>> {
        self.validator.fault_in_generated(self.worker, generated)
    }

    fn run(&mut self, input: &Blob, limits: Limits) -> Result<Measurement> {
        let run = self.judge.run(self.worker, self.program, input, limits)?;
        let Execution { cpu, wall, memory, .. } = run.execution;
        Ok(Measurement { cpu, wall, memory, failure: run.failure })
    }

    fn fails_reference(&mut self, input: &Blob) -> Result<bool> {
        let Programs { session, judge, .. } = *self;
        if self.reference.is_none() {
            let path = TrustedPaths::of(judge.problem).reference;
            let trusted =
                path.map(|path| session.trusted(judge, &path, Trust::Reference)).transpose()?;
            let program = trusted.map(|trusted| trusted.program);
            let on_pypy = program.as_ref().and_then(|program| session.pypy_build(program));
            self.reference = Some(on_pypy.into_iter().chain(program).collect());
        }
        let builds = self.reference.as_deref().unwrap_or_default();
        for program in builds {
            match judge.run(self.worker, program, input, judge.problem.limits())?.failure {
                None => return Ok(false),
                // PyPy comes first, and CPython would be slower still.
                Some(Cause::CpuLimit(_)) => break,
                Some(_) => {}
            }
        }
        Ok(!builds.is_empty())
    }

    fn hash_tables(&self) -> Vec<HashTable> {
        let tables =
            |description| hash_tables(self.session, self.judge.problem, self.program, description);
        self.generator.description().map(tables).unwrap_or_default()
    }
}
