//! Whether an input is one that the problem allows.

use super::checker::LIMITS;
use super::{Test, Worker};
use crate::compile::Program;
use crate::leetcode::Signature;
use crate::paths::name_of;
use crate::process::Exit;
use crate::text::escape::brief;
use crate::verdict::{Verdict, crash_reason, panic_in};
use crate::workspace::Problem;
use anyhow::{Result, bail};

pub struct Validator<'a> {
    pub problem: &'a Problem,
    pub signature: Option<Signature>,
    pub programs: Vec<Program>,
    /// Why some validators are not used.
    pub skipped: Vec<String>,
}

impl Validator<'_> {
    pub fn is_empty(&self) -> bool {
        self.programs.is_empty()
            && self.signature.is_none()
            && self.problem.settings.input.is_none()
    }

    /// What the description or the signature has against the input: its line, and the fault.
    pub fn by_description(&self, test: &Test) -> Result<Option<(usize, String)>> {
        Ok(match (&self.problem.settings.input, &self.signature) {
            (Some(description), signature) => description
                .validate(&test.input.to_text()?, signature.as_ref())?
                .map(|invalid| (invalid.line, invalid.message)),
            (None, Some(signature)) => signature
                .arguments(&test.input.to_text()?)
                .err()
                .map(|error| (1, format!("{error:#}"))),
            (None, None) => None,
        })
    }

    /// What a validator program has against the input.
    pub fn by_programs(&self, worker: &mut Worker, test: &Test) -> Result<Option<String>> {
        let settings = &self.problem.settings;
        let arguments: Vec<_> =
            settings.grading_of(&test.name).validator_args.iter().map(Into::into).collect();
        for program in &self.programs {
            worker.runner.empty_scratch()?;
            let (run, name) = (
                worker.run(program, &arguments, LIMITS, Some(&test.input))?,
                name_of(&program.source.path),
            );
            match run.failure {
                Some((verdict, reason)) if verdict != Verdict::RuntimeError => {
                    bail!("{name} failed: {reason}")
                }
                _ if run.execution.exit == Exit::Code(settings.protocol.accepted()) => {}
                _ => {
                    let said = run
                        .stderr
                        .lines()
                        .rfind(|line| !line.trim().is_empty())
                        .filter(|_| panic_in(&run.stderr).is_none());
                    return Ok(Some(format!(
                        "{name} rejects it: {}",
                        said.map_or(crash_reason(run.execution.exit, &run.stderr), |line| brief(
                            line, 200
                        ))
                    )));
                }
            }
        }
        Ok(None)
    }
}
