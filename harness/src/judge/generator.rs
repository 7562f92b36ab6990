//! Where random inputs come from: the input description, or `gen.rs`.

use super::{Session, Worker};
use crate::blob::Blob;
use crate::compile::Program;
use crate::input::{Description, Pattern, Plan, Sample};
use crate::leetcode::Signature;
use crate::paths::shown;
use crate::workspace::Problem;
use anyhow::{Context, Result};

pub enum Generator<'a> {
    Described(&'a Description, Option<Signature>),
    Program(Box<Program>, &'a Problem),
}

#[derive(Clone)]
pub struct Generated {
    pub input: Blob,
    /// What shrinking starts from, for a described input.
    pub sample: Option<Sample>,
}

impl Session<'_> {
    /// `gen.rs` comes first: a problem has one because the description is not enough.
    pub fn generator<'a>(
        &self,
        problem: &'a Problem,
        signature: Option<Signature>,
    ) -> Result<Generator<'a>> {
        if let Some(program) = self.helper(problem, "gen")? {
            return Ok(Generator::Program(Box::new(program), problem));
        }
        let settings = shown(&problem.folder.join("problem.toml"));
        let help = || {
            format!(
                "{} has neither an input description nor a gen.rs\n  help: put its constraints in \
                 {settings}, like this:\n    input = \"\"\"\n    n: 1..=200_000\n    a: \
                 [-1e9..=1e9; n]\n    \"\"\"",
                problem.name
            )
        };
        let description = problem.settings.input.as_ref().with_context(help)?;
        description.check_size().context(settings)?;
        Ok(Generator::Described(description, signature))
    }
}

impl Generator<'_> {
    pub fn generate(&self, worker: &mut Worker, plan: Plan, seed: u64) -> Result<Generated> {
        match self {
            Generator::Described(description, _) => self.render(description.generate(plan, seed)?),
            Generator::Program(program, problem) => {
                let printed = worker.generate(
                    program,
                    &[seed, plan.size].map(|number| number.to_string().into()),
                )?;
                Ok(Generated { input: problem.cleaned(printed)?, sample: None })
            }
        }
    }

    pub fn render(&self, sample: Sample) -> Result<Generated> {
        let Generator::Described(description, signature) = self else {
            anyhow::bail!("only a description has samples")
        };
        Ok(Generated {
            input: description.write(&sample, signature.as_ref())?.into(),
            sample: Some(sample),
        })
    }

    /// What grows, and the size of the largest input.
    pub fn growth(&self) -> (String, u64) {
        match self {
            Generator::Described(description, _) => description.growth(),
            Generator::Program(_, problem) => ("size".to_string(), problem.settings.max_size),
        }
    }

    /// Random values at this size, or at the largest.
    pub fn full_plan(&self, size: Option<u64>) -> Plan {
        Plan::largest(size.unwrap_or(self.growth().1), Pattern::Random)
    }
}
