//! `import`: a package, a JSON file, or a folder or archive of cases.

use super::{Context, Output, Status};
use crate::import::import;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;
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
        let result = context.with_session(&workspace, None, |session| {
            import(session, &self.path, self.name.as_deref())
        })?;
        context.report(&self.output, &result).map(|()| Status::Passed)
    }
}
