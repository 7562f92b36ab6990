//! `init`: a workspace for an installed harness.

use super::{Context, Output, Status};
use crate::create;
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// The folder to make it in
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        context.interrupt.defer();
        context.report(&self.output, &create::workspace(&self.folder)?).map(|()| Status::Passed)
    }
}
