//! `new`: a problem's folder.

use super::{Context, Output, Status, read_pasted};
use crate::leetcode::Editor;
use crate::paths::shown;
use crate::text::clean;
use crate::workspace::{Draft, Workspace};
use anyhow::{Context as _, Result};
use clap::Args;
use serde_json::json;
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
        let solution = self.leetcode.as_ref().map(|path| {
            // No-break spaces come with text from a web page, and are no white space to rustc.
            let pasted = clean::decoded(&read_pasted(path)?)?.to_text()?.replace('\u{a0}', " ");
            anyhow::Ok(
                Editor::parse(&pasted)
                    .with_context(|| path.display().to_string())?
                    .file_for(&pasted),
            )
        });
        let solution = solution.transpose()?;
        context.interrupt.defer();
        let mut draft = Draft::new(&workspace)?;
        (draft.settings.title, draft.settings.source) = (self.title, self.url);
        solution.map_or(Ok(()), |text| draft.write("main.rs", text))?;
        let placed = draft.place(&self.name, false)?;
        placed.notes.iter().for_each(|note| context.console.warn(note));

        let (folder, add) = (shown(&placed.folder), context.console.command("add", &placed.name));
        let cases = if self.leetcode.is_some() {
            format!("Add the page's examples with `{add} --examples FILE`")
        } else {
            format!("Put 1.in and 1.out in {folder}/tests, or use `{add}`")
        };
        let sentence = format!(
            "Created {folder}/main.rs\n{cases}, then run `{}`.",
            context.console.command("check", &placed.name)
        );
        Ok(context.tell(&self.output, &sentence, json!({"name": placed.name, "path": folder})))
    }
}
