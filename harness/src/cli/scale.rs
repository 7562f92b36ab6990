//! `scale`: searches for an input on which the solution is too slow.

use super::{Context, Output, Status, Target};
use crate::compile::Profile;
use crate::jobs::scale::{Effort, scale};
use crate::report::scale::show_progress;
use crate::session::Session;
use crate::workspace::Problem;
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
    pub(super) fn run(mut self, context: &Context) -> Result<Status> {
        let (workspace, problem, path) = self.target.find_or_recent(&context.console)?;
        context.with_session(&workspace, None, |session| {
            context.scale(session, &problem, &path, &self.output)
        })
    }
}

impl Context {
    pub(super) fn scale(
        &self,
        session: &Session,
        problem: &Problem,
        path: &Path,
        output: &Output,
    ) -> Result<Status> {
        let Some(program) = self.build(session, problem, path, Profile::Judge, output)? else {
            return Ok(Status::Failed);
        };
        let problem = self.with_input_source(session, problem)?;
        let result = scale(session, &problem, &program.first, Effort::Full, &mut |size| {
            show_progress(&self.console, size)
        })?;
        self.report(output, &result)?;
        Ok(Status::passed_if(result.fits))
    }
}
