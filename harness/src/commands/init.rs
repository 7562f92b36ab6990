//! `init`: a workspace for an installed harness.

use super::{Context, Output, Status};
use crate::text::escape::shell_word;
use crate::workspace::scaffold;
use anyhow::Result;
use clap::Args;
use serde_json::json;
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
        scaffold::workspace(&self.folder)?;
        let folder = self.folder.to_string_lossy();
        let sentence = format!(
            "Created a workspace in {folder}\nNext: cd {} && harness new NAME",
            shell_word(&folder)
        );
        Ok(context.tell(&self.output, &sentence, json!({"path": folder})))
    }
}
