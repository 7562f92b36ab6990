//! `gen`: prints one random input.

use super::{Context, Status, fresh_seed};
use crate::description::{Aim, Plan};
use crate::report;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;

/// The default input is small enough to read.
const DEFAULT_SIZE: u64 = 10;

#[derive(Args)]
pub struct Arguments {
    /// The problem; it may be left out inside its folder
    #[arg(value_name = "PROBLEM")]
    problem: Option<String>,
    /// The same seed gives the same input [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make an input of the largest size
    #[arg(long)]
    max: bool,
    /// Make every length this long, as far as its bounds allow
    #[arg(long, value_name = "N", conflicts_with = "max")]
    size: Option<u64>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = Workspace::find()?;
        let problem = workspace.select_one(self.problem.as_deref())?;
        let generated = context.with_session(&workspace, None, |session| {
            let problem = context.with_input_source(session, &problem)?;
            let generator = session.generator(&problem, session.workspace.signature(&problem)?)?;
            let varied = Plan {
                size: DEFAULT_SIZE.min(generator.largest_size()).max(2),
                bits: Plan::ALL_BITS,
                aim: Aim::Varied,
            };
            let plan = if self.max || self.size.is_some() {
                generator.full_plan(self.size)
            } else {
                varied
            };
            session.with_worker(|worker| {
                generator.generate(worker, plan, self.seed.unwrap_or_else(fresh_seed))
            })
        })?;
        context.console.write_blob(&generated.input);
        if generated.smaller_size.is_some() {
            context.console.warn(report::stress::SMALLER_INPUT_WARNING);
        }
        Ok(Status::Passed)
    }
}
