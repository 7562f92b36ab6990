//! `import`: a package, a JSON file, or a folder or archive of cases.

use super::{Context, Lang, Output, Status};
use crate::jobs::import::import;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// A package, a folder of cases or of old solutions, an archive of these, or a JSON, CPH or
    /// cargo-compete file
    path: PathBuf,
    /// The problem's name or, for several problems, their group's
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    lang: Lang,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = self.lang.apply_to(Workspace::find()?)?;
        let result = context.with_session(&workspace, None, |session| {
            import(session, &self.path, self.name.as_deref())
        })?;
        context.report(&self.output, &result)?;
        Ok(Status::Passed)
    }
}
