//! `scale`: is there an input on which it is too slow?

use super::{Context, Output, Status, Target};
use crate::compile::Profile;
use crate::report::scale::show_progress;
use crate::scale::scale;
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(mut self, context: &Context) -> Result<Status> {
        let (workspace, problem, path) = self.target.find_or_recent(&context.console)?;
        context.with_session(&workspace, None, |session| {
            let Some(program) =
                context.build(session, &problem, &path, Profile::Judge, &self.output)?
            else {
                return Ok(Status::Failed);
            };
            let problem = context.with_inputs(session, &problem)?;
            let result = scale(session, &problem, &program.first, &mut |size| {
                show_progress(&context.console, size)
            })?;
            context.report(&self.output, &result)?;
            Ok(Status::passed_if(result.fits))
        })
    }
}
