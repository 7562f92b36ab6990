//! `run`: the solution on the user's own input.

use super::{CASE_LIMIT, Context, Format, Output, Status, Target, read_argument};
use crate::compile::Profile;
use crate::run::run;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;
use std::path::Path;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = Workspace::find()?;
        let (problem, path) = self.target.find(&workspace)?;
        // With files, values or JSON in between, there can be no conversation.
        let uses_files =
            problem.settings.input_file.is_some() || problem.settings.output_file.is_some();
        let is_live = !uses_files
            && self.output.format == Format::Human
            && workspace.source(&problem, &path)?.leetcode.is_none();
        let input = (!is_live)
            .then(|| problem.cleaned(read_argument(Path::new("-"), CASE_LIMIT)?))
            .transpose()?;

        let result = context.with_session(&workspace, None, |session| {
            let program = context.build(session, &problem, &path, Profile::Judge, &self.output)?;
            program
                .map(|program| run(session, &problem, &program.first, input.as_ref()))
                .transpose()
        })?;
        let Some(result) = result else { return Ok(Status::Failed) };
        context.report(&self.output, &result)?;
        Ok(Status::passed_if(result.failure.is_none()))
    }
}
