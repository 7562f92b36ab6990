//! Where random inputs come from: the input description, or `gen.rs`.

use super::Worker;
use crate::blob::Blob;
use crate::compile::Program;
use crate::input::{Description, Pattern, Plan, Sample};
use crate::leetcode::Signature;
use crate::workspace::Problem;
use anyhow::Result;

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
            Generator::Program(_, problem) => {
                ("size".to_string(), problem.settings.max_size.max(1))
            }
        }
    }

    /// Random values at this size, or at the largest.
    pub fn full_plan(&self, size: Option<u64>) -> Plan {
        Plan::largest(size.unwrap_or(self.growth().1), Pattern::Random)
    }
}
