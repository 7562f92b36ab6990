//! `show`: a statement and its samples.

use super::{Context, Status};
use crate::jobs::show::show;
use crate::report::Report;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct Arguments {
    /// The problem; it may be left out inside its folder
    #[arg(value_name = "PROBLEM")]
    problem: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let problem = Workspace::find()?.select_one(self.problem.as_deref())?;
        show(&problem)?.show(&context.console);
        Ok(Status::Passed)
    }
}
