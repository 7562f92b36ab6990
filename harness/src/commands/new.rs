//! `new`: a problem's folder.

use super::{Context, Output, Status, read_pasted};
use crate::create;
use crate::text::clean;
use crate::workspace::Workspace;
use anyhow::{Context as _, Result};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// Its name, such as two-sum or abc300/a
    name: String,
    /// Start from the text of LeetCode's Rust editor, blank or solved; - is stdin
    #[arg(long, value_name = "FILE")]
    leetcode: Option<PathBuf>,
    /// Its title, for the template and problem.toml
    #[arg(long)]
    title: Option<String>,
    /// The link to its page, for the template and problem.toml
    #[arg(long)]
    url: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = Workspace::find()?;
        let mut solution = None;
        if let Some(path) = &self.leetcode {
            let pasted = clean::decoded(&read_pasted(path)?)?.to_text()?;
            solution = Some(
                create::leetcode_solution(&pasted).with_context(|| path.display().to_string())?,
            );
        }
        context.interrupt.defer();
        let result = create::problem(&workspace, &self.name, self.title, self.url, solution)?;
        context.report(&self.output, &result).map(|()| Status::Passed)
    }
}
