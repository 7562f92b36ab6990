//! `bundle`: the one file to submit.

use super::{Context, Output, Status, Target};
use crate::jobs::submit::submission;
use crate::process::desktop;
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Put it on the clipboard instead of printing it
    #[arg(long)]
    copy: bool,
    /// Put registry crates in the file even if the judge may have them
    #[arg(long)]
    inline: bool,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(mut self, context: &Context) -> Result<Status> {
        let (workspace, problem, path) = self.target.find_or_recent(&context.console)?;
        let mut result = context.with_session(&workspace, None, |session| {
            submission(session, &problem, &path, self.inline)
        })?;
        result.copied = self.copy.then(|| desktop::copy(&result.source)).transpose()?;
        context.report(&self.output, &result)?;
        Ok(if result.flaw.is_some() { Status::Failed } else { Status::Passed })
    }
}
