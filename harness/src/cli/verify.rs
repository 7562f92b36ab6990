//! `verify`: whether problems are themselves sound.

use super::{Context, Format, Jobs, Output, Status};
use crate::jobs::verify::{Event, Soundness, verify};
use crate::report;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct Arguments {
    /// Problems or groups [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Count whatever has to be skipped as a failure
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = Workspace::find()?;
        let problems = workspace.select(&self.problems)?;
        let mut listener = |event: Event| {
            if self.output.format == Format::Human {
                report::verify::show(&context.console, event);
            }
        };
        let result = context.with_session(&workspace, Some(&self.jobs), |session| {
            verify(session, &problems, self.strict, &mut listener)
        })?;
        context.report(&self.output, &result)?;
        Ok(match result.count(Soundness::Error) {
            0 => Status::passed_if(result.problems.iter().all(|problem| problem.is_sound)),
            _ => Status::NotJudged,
        })
    }
}
