//! `init`: makes a new workspace.

use super::{Context, Lang, Output, Status};
use crate::jobs::create;
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// The folder to make it in
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    lang: Lang,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        context.interrupt.defer();
        let result = create::workspace(&self.folder, self.lang.word.as_deref())?;
        context.report(&self.output, &result)?;
        Ok(Status::Passed)
    }
}
