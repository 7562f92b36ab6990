//! Where random inputs come from: the input description, perhaps with `finish.rs`, or `gen.rs`.

use super::Worker;
use crate::base::blob::Blob;
use crate::base::paths::shown;
use crate::compile::Program;
use crate::description::{Description, Instance, Invalid, Pattern, Plan};
use crate::leetcode::Signature;
use crate::workspace::Problem;
use anyhow::{Result, bail};

/// So many drafts in a row may be left out by the program that finishes them.
const DRAFTS: u64 = 200;

pub enum Generator<'a> {
    Described(Box<Described<'a>>),
    Program(Box<Program>, &'a Problem),
}

pub struct Described<'a> {
    pub problem: &'a Problem,
    pub description: &'a Description,
    pub signature: Option<Signature>,
    /// Reads what the description wrote, and prints the input.
    pub finish: Option<Program>,
}

#[derive(Clone)]
pub struct Generated {
    pub input: Blob,
    /// What shrinking starts from, for a described input.
    pub instance: Option<Instance>,
    /// Its size, if the conditions could not be met at the one that was asked for.
    pub smaller_size: Option<u64>,
}

impl<'a> Generator<'a> {
    pub fn description(&self) -> Option<&'a Description> {
        if let Generator::Described(own) = self { Some(own.description) } else { None }
    }

    fn described(&self) -> Result<&Described<'a>> {
        let Generator::Described(own) = self else { bail!("only a description has samples") };
        Ok(own)
    }

    pub fn generate(&self, worker: &mut Worker, plan: Plan, seed: u64) -> Result<Generated> {
        for attempt in 0..DRAFTS {
            if let Some(generated) = self.draft(worker, plan, seed.wrapping_add(attempt << 32))? {
                return Ok(generated);
            }
        }
        let finish = self.described()?.finish.iter().map(|program| shown(&program.source.path));
        bail!(
            "{} printed nothing for {DRAFTS} inputs in a row\n  help: repair an input rather than leave it out",
            finish.collect::<String>()
        )
    }

    /// `None` if the program that finishes it leaves it out.
    pub fn draft(&self, worker: &mut Worker, plan: Plan, seed: u64) -> Result<Option<Generated>> {
        match self {
            Generator::Described(own) => {
                let (instance, met) = own.description.generate_nearest(plan, seed)?;
                let has_yielded = met.aim != plan.aim || met.size < plan.size;
                let size = has_yielded.then(|| own.description.plan_of(&instance).size);
                let smaller_size = size.filter(|&size| size < plan.size);
                Ok(self
                    .render(worker, instance)?
                    .map(|generated| Generated { smaller_size, ..generated }))
            }
            Generator::Program(program, problem) => {
                let printed = worker.generate(
                    program,
                    &[seed, plan.size].map(|number| number.to_string().into()),
                    None,
                )?;
                Ok(Some(Generated {
                    input: problem.cleaned(printed)?,
                    instance: None,
                    smaller_size: None,
                }))
            }
        }
    }

    /// `None` if the program that finishes it prints nothing.
    pub fn render(&self, worker: &mut Worker, instance: Instance) -> Result<Option<Generated>> {
        let Described { problem, description, signature, finish } = self.described()?;
        let draft: Blob = description.write(&instance, signature.as_ref())?.into();
        let input = match finish {
            Some(finish) => Some(problem.cleaned(worker.generate(finish, &[], Some(&draft))?)?)
                .filter(|input| !input.is_empty()),
            None => Some(draft),
        };
        Ok(input.map(|input| Generated { input, instance: Some(instance), smaller_size: None }))
    }

    /// The sample of an input. What `finish.rs` may have appended is not read.
    pub fn read(&self, input: &Blob) -> Result<Result<Instance, Invalid>> {
        let Described { description, signature, finish, .. } = self.described()?;
        let read = if finish.is_some() { Description::read_start } else { Description::read };
        read(description, input, signature.as_ref())
    }

    /// What grows, and the size of the largest input.
    pub fn growth(&self) -> (String, u64) {
        match self {
            Generator::Described(own) => own.description.growth(),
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
