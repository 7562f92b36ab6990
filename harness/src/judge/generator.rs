//! Makes random inputs: from the description, perhaps through `finish.rs`, or with `gen.rs`.

use super::Worker;
use crate::base::blob::Blob;
use crate::base::paths::shown;
use crate::base::stop;
use crate::compile::Program;
use crate::description::{Description, GenerationError, Instance, Invalid, Pattern, Plan, Tuning};
use crate::leetcode::Signature;
use crate::workspace::{DescribedInput, Problem};
use anyhow::{Result, bail};

/// The finishing program may leave out this many drafts in a row before that is an error.
const MAX_DRAFTS: u64 = 200;
/// Making an input of more values than this takes long enough to delay Ctrl-C.
const MANY_VALUES: u64 = 200_000;

pub enum Generator<'a> {
    Described(Box<Described<'a>>),
    Program(Box<Program>, &'a Problem),
}

pub struct Described<'a> {
    pub problem: &'a Problem,
    pub description: &'a DescribedInput,
    pub signature: Option<Signature>,
    /// Reads what the description wrote, and prints the input.
    pub finish: Option<Program>,
}

#[derive(Clone)]
pub struct Generated {
    pub input: Blob,
    /// The values of a described input. Shrinking starts from them.
    pub instance: Option<Instance>,
    /// Its real size, if the conditions could not be met at the size that was asked for.
    pub smaller_size: Option<u64>,
}

impl Described<'_> {
    /// Does `work` on this many values. If they are many, a request to stop does not wait for it.
    fn compute<T: Send + 'static>(
        &self,
        values: u64,
        work: impl FnOnce(&Description) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if values <= MANY_VALUES {
            return work(self.description);
        }
        let description = self.description.clone();
        stop::abandonable(move || work(&description))?.ok_or(GenerationError::Stopped)?
    }
}

impl<'a> Generator<'a> {
    pub fn description(&self) -> Option<&'a Description> {
        if let Generator::Described(described) = self { Some(described.description) } else { None }
    }

    fn described(&self) -> Result<&Described<'a>> {
        let Generator::Described(described) = self else { bail!("only a description has samples") };
        Ok(described)
    }

    /// Makes an input. Where the finishing program leaves one out, it tries other seeds.
    pub fn generate(&self, worker: &mut Worker, plan: Plan, seed: u64) -> Result<Generated> {
        for attempt in 0..MAX_DRAFTS {
            if let Some(generated) = self.draft(worker, plan, seed.wrapping_add(attempt << 32))? {
                return Ok(generated);
            }
        }
        let finish = self.described()?.finish.iter().map(|program| shown(&program.source.path));
        bail!(
            "{} printed nothing for {MAX_DRAFTS} inputs in a row\n  help: repair an input rather \
             than leave it out",
            finish.collect::<String>()
        )
    }

    /// Makes an input. Returns `None` if the finishing program leaves it out.
    pub fn draft(&self, worker: &mut Worker, plan: Plan, seed: u64) -> Result<Option<Generated>> {
        match self {
            Generator::Described(described) => {
                let (instance, smaller_size) = described.compute(
                    described.description.values_within(plan.size),
                    move |description| draw(description, plan, seed),
                )?;
                let generated = self.render(worker, instance)?;
                Ok(generated.map(|generated| Generated { smaller_size, ..generated }))
            }
            Generator::Program(program, problem) => {
                let arguments = [seed, plan.size].map(|number| number.to_string().into());
                let printed = worker.generate(program, &arguments, None)?;
                Ok(Some(Generated {
                    input: problem.cleaned(printed)?,
                    instance: None,
                    smaller_size: None,
                }))
            }
        }
    }

    /// Draws an instance with the parameters of `tuning` set.
    pub fn tuned(&self, plan: Plan, tuning: &Tuning, seed: u64) -> Result<Instance> {
        let described = self.described()?;
        let tuning = tuning.clone();
        described.compute(described.description.values_within(plan.size), move |description| {
            Ok(description.generate_tuned(plan, &tuning, seed)?)
        })
    }

    /// Writes an instance as an input. Returns `None` if the finishing program leaves it out.
    pub fn render(&self, worker: &mut Worker, instance: Instance) -> Result<Option<Generated>> {
        let described @ Described { problem, finish, .. } = self.described()?;
        let signature = described.signature.clone();
        let (draft, instance) =
            described.compute(instance.value_count() as u64, move |description| {
                Ok((Blob::from(description.write(&instance, signature.as_ref())?), instance))
            })?;
        let input = match finish {
            Some(finish) => Some(problem.cleaned(worker.generate(finish, &[], Some(&draft))?)?)
                .filter(|input| !input.is_empty()),
            None => Some(draft),
        };
        Ok(input.map(|input| Generated { input, instance: Some(instance), smaller_size: None }))
    }

    /// Reads the values of an input. Whatever `finish.rs` may have appended is not read.
    pub fn read(&self, input: &Blob) -> Result<Result<Instance, Invalid>> {
        let Described { description, signature, finish, .. } = self.described()?;
        let read = if finish.is_some() { Description::read_start } else { Description::read };
        read(description, input, signature.as_ref())
    }

    /// The name of what grows, and the size of the largest input.
    pub fn growth(&self) -> (String, u64) {
        match self {
            Generator::Described(described) => described.description.growth(),
            Generator::Program(_, problem) => {
                ("size".to_string(), problem.settings.max_size.max(1))
            }
        }
    }

    pub fn largest_size(&self) -> u64 {
        self.growth().1
    }

    /// The plan for random values at this size, or else at the largest.
    pub fn full_plan(&self, size: Option<u64>) -> Plan {
        Plan::largest(size.unwrap_or(self.largest_size()), Pattern::Random)
    }
}

/// Draws an instance. Also returns its size, if that had to be smaller than the plan's.
pub(super) fn draw(
    description: &Description,
    plan: Plan,
    seed: u64,
) -> Result<(Instance, Option<u64>)> {
    let (instance, used_plan) = description.generate_nearest(plan, seed)?;
    let has_changed_plan = used_plan.aim != plan.aim || used_plan.size < plan.size;
    let size = has_changed_plan.then(|| description.plan_of(&instance).size);
    Ok((instance, size.filter(|&size| size < plan.size)))
}
