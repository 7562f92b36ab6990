//! The one file to submit, and its way to the judge.

use crate::json;
use crate::language::Family;
use crate::process::desktop::{self, Copied};
use crate::session::Session;
use crate::verdict::Verdict;
use crate::workspace::{Problem, filled};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// CodeChef's limit, the lowest of the large judges'.
pub const SOURCE_LIMIT: usize = 50_000;

/// These fields are the JSON of `bundle`.
#[derive(Serialize)]
pub struct Submission {
    pub problem: String,
    pub bytes: usize,
    /// The packages that the judge must have, each with its version.
    pub crates: Vec<String>,
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copied: Option<Copied>,
    #[serde(skip)]
    file_name: String,
    /// Files that the solution needs, and that cannot be joined with it.
    #[serde(skip)]
    pub left_out: Vec<String>,
}

pub fn submission(session: &Session, problem: &Problem, path: &Path) -> Result<Submission> {
    let source = session.workspace.source(problem, path)?;
    let may_use_crates = source.language.family == Family::Rust
        && !session.workspace.manifest()?.dependencies.is_empty();
    Ok(Submission {
        problem: problem.name.clone(),
        bytes: source.submission().len(),
        crates: if may_use_crates { session.crates_of(&source)? } else { Vec::new() },
        source: source.submission().to_string(),
        copied: None,
        file_name: source.name.clone(),
        left_out: source.companions.iter().map(|(name, _)| name.clone()).collect(),
    })
}

/// These fields are the JSON of `submit`.
#[derive(Serialize)]
pub struct SubmitResult {
    pub problem: String,
    /// That of the check before it.
    pub verdict: Verdict,
    /// `None` if it was refused.
    pub sent: Option<Sent>,
}

#[derive(Serialize)]
pub struct Sent {
    #[serde(serialize_with = "json::plain")]
    pub file: PathBuf,
    /// `None` if the workspace's command took it.
    pub copied: Option<Copied>,
    pub link: Option<String>,
    pub opened: bool,
}

/// Gives it to the workspace's `submit` command, which prints to `output`. With none, it is copied
/// and the problem's page is opened.
pub fn send(
    session: &Session,
    problem: &Problem,
    submission: &Submission,
    output: Stdio,
) -> Result<Sent> {
    let workspace = session.workspace;
    let mut keeper = session.keeper(problem, Path::new("submitted"));
    let file = keeper.keep(&submission.file_name, &submission.source.as_str().into())?;
    let mut sent =
        Sent { file, copied: None, link: problem.link().map(str::to_string), opened: false };
    if workspace.preferences.submit.is_empty() {
        sent.copied = Some(desktop::copy(&submission.source)?);
        sent.opened = problem.link().is_some_and(desktop::open_link);
        return Ok(sent);
    }
    let run = || {
        let words = filled(&workspace.preferences.submit, &sent.file, problem.link())?;
        let status = desktop::run_command(&words, &workspace.root, output)?;
        ensure!(status.success(), "`{}` ended with {status}", words[0]);
        Ok(())
    };
    run().context("the workspace's `submit` command failed")?;
    Ok(sent)
}
