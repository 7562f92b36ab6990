//! `import`: a package, a JSON file, or a folder or archive of cases.

use super::{Context, Output, Status};
use crate::paths::shown;
use crate::text::count;
use crate::text::escape::{brief, visible};
use crate::units::readable_duration;
use crate::workspace::{Placed, Workspace};
use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// A folder, an archive (zip, kpp, tar, tar.gz), or a JSON, CPH or cargo-compete file
    path: PathBuf,
    /// The problem's name or, for several problems, their group's
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = Workspace::find()?;
        let placed = context.with_session(&workspace, None, |session| {
            crate::import::import(session, &self.path, self.name.as_deref())
        })?;
        let sentences: Vec<String> =
            placed.iter().map(|placed| describe(&workspace, placed)).collect();
        let fields = |placed: &Placed| {
            let kept: Vec<String> = placed.kept.iter().map(|path| shown(path)).collect();
            json!({
                "name": placed.name,
                "path": shown(&placed.folder),
                "new": placed.is_new,
                "kept": kept,
                "notes": placed.notes,
            })
        };
        Ok(context.tell(
            &self.output,
            &sentences.join("\n"),
            json!({"problems": placed.iter().map(fields).collect::<Value>()}),
        ))
    }
}

pub(super) fn describe(workspace: &Workspace, placed: &Placed) -> String {
    let folder = shown(&placed.folder);
    if !placed.is_new {
        let kept: Vec<String> = placed
            .kept
            .iter()
            .map(|path| crate::paths::relative_name(&placed.folder, path))
            .collect();
        let kept = if kept.is_empty() {
            String::new()
        } else {
            format!("; kept your {}", brief(kept.join(", "), 200))
        };
        let added = if placed.added > 0 {
            format!("; added {}", count(placed.added, "missing file"))
        } else {
            String::new()
        };
        return format!("{} is already in {folder}{added}{kept}", placed.name);
    }
    let facts = workspace.problem(&placed.name).and_then(|problem| {
        let (settings, cases) = (&problem.settings, count(problem.cases()?.cases.len(), "case"));
        let title = settings
            .title
            .as_ref()
            .map(|title| format!("{}, ", brief(title, 60)))
            .unwrap_or_default();
        Ok(format!(
            "{title}{cases}, {}, {}",
            readable_duration(settings.time_limit),
            settings.memory_limit
        ))
    });
    let notes: String =
        placed.notes.iter().map(|note| format!("\n  note: {}", visible(note))).collect();
    format!(
        "Imported {} to {folder}: {}{notes}",
        placed.name,
        facts.unwrap_or_else(|error| format!("{error:#}"))
    )
}
