//! `new`: a problem's folder.

use super::page;
use super::{Context, Lang, Output, Status, read_pasted};
use crate::base::language::Family;
use crate::base::text::clean;
use crate::jobs::create;
use crate::jobs::paste::add_page;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context as _, Result, ensure};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Arguments {
    /// Its name, such as two-sum or abc300/a
    name: String,
    /// Take the statement, examples, limits and input description from this pasted page; - is stdin
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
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
    lang: Lang,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = self.lang.apply_to(Workspace::find()?)?;
        let is_stdin = |path: &Option<PathBuf>| path.as_deref() == Some(Path::new("-"));
        ensure!(
            !is_stdin(&self.page) || !is_stdin(&self.leetcode),
            "only one of --page and --leetcode can be `-`"
        );
        let mut solution = None;
        if let Some(path) = &self.leetcode {
            ensure!(
                self.lang.word.is_none() || workspace.language()?.family == Family::Rust,
                "LeetCode's style is judged only in Rust\n  help: leave out --lang"
            );
            let pasted = clean::decoded(&read_pasted(path)?)?.to_text()?;
            solution = Some(
                create::leetcode_solution(&pasted).with_context(|| path.display().to_string())?,
            );
        }
        let mut page =
            self.page.map(|path| page::read(context, &path, solution.is_some())).transpose()?;
        if let Some(page) = &mut page {
            page::confirm(context, page, true)?;
        }
        context.interrupt.defer();
        let title = self.title.or(page.as_ref().and_then(|page| page.title.clone()));
        let mut result = create::problem(&workspace, &self.name, title, self.url, solution)?;
        if let Some(page) = &page {
            let problem = Problem::load(&workspace, &result.name, &result.folder)?;
            let signature = workspace.signature(&problem)?;
            result.pasted = Some(add_page(&workspace, &problem, signature.as_ref(), page, true)?);
        }
        context.report(&self.output, &result)?;
        Ok(result.pasted.as_ref().map_or(Status::Passed, page::status))
    }
}
