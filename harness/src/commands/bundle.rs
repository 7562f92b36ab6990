//! `bundle`: the one file to submit.

use super::{Context, Format, Output, Status, Target};
use crate::language::Family;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;
use serde_json::json;

/// CodeChef's limit, the lowest of the large judges'.
const SOURCE_LIMIT: usize = 50_000;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (workspace, console) = (Workspace::find()?, &context.console);
        let (problem, path) = self.target.find(&workspace)?;
        let source = workspace.source(&problem, &path)?;
        let text = source.submission();
        if text.len() > SOURCE_LIMIT {
            console.warn(format!(
                "the bundle has {} bytes, over CodeChef's limit of 50,000",
                text.len()
            ));
        }
        for (name, _) in &source.companions {
            console.warn(format!("the solution also needs {name}, which cannot be bundled"));
        }
        let mut crates = Vec::new();
        if source.language.family == Family::Rust && !workspace.manifest()?.dependencies.is_empty()
        {
            crates =
                context.with_session(&workspace, None, |session| session.crates_of(&source))?;
        }
        if !crates.is_empty() {
            console.aside(format!("The judge must have these crates: {}", crates.join(", ")));
        }
        match self.output.format {
            Format::Human => console.write(text.as_bytes()),
            Format::Json => context.json(json!({
                "problem": problem.name,
                "bytes": text.len(),
                "crates": crates,
                "source": text,
            })),
        }
        Ok(Status::Passed)
    }
}
