//! `bundle` and `submit`: make the one file to submit, and hand it over.

use crate::base::json;
use crate::base::verdict::Verdict;
use crate::compile::{Caution, Flaw};
use crate::process::desktop::{self, Copied};
use crate::session::Session;
use crate::workspace::{Problem, fill_command};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// These fields are the JSON of `bundle`.
#[derive(Serialize)]
pub struct Bundle {
    pub problem: String,
    pub bytes: usize,
    /// The packages that the judge must have, each with its version.
    pub crates: Vec<String>,
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copied: Option<Copied>,
    #[serde(skip)]
    file_name: String,
    /// Why the file would not compile at the judge, if it would not.
    #[serde(skip)]
    pub flaw: Option<Flaw>,
    #[serde(skip)]
    pub cautions: Vec<Caution>,
    /// The problem's online judge is unknown, so it may or may not have `crates`.
    #[serde(skip)]
    pub is_judge_unknown: bool,
}

impl Bundle {
    /// Whether it may be sent without `--force`, after a check that gave `verdict`.
    pub fn may_be_sent(&self, verdict: Verdict) -> bool {
        !verdict.is_failure() && self.flaw.is_none()
    }
}

/// Makes the file to submit. With `inlines_all`, crates that the judge may have go into it too.
pub fn submission(
    session: &Session,
    problem: &Problem,
    path: &Path,
    inlines_all: bool,
) -> Result<Bundle> {
    let source = session.workspace.source(problem, path)?;
    let file = session.one_file(problem, &source, inlines_all)?;
    Ok(Bundle {
        problem: problem.name.clone(),
        bytes: file.source.text.len(),
        crates: file.crates,
        source: file.source.text,
        copied: None,
        file_name: file.source.name,
        flaw: file.fault,
        cautions: file.cautions,
        is_judge_unknown: session.workspace.judge_for(problem, &source).is_none(),
    })
}

/// These fields are the JSON of `submit`.
#[derive(Serialize)]
pub struct SubmitResult {
    pub problem: String,
    /// The verdict of the check that ran before sending.
    pub verdict: Verdict,
    /// `None` if the solution was not sent.
    pub sent: Option<Sent>,
}

#[derive(Serialize)]
pub struct Sent {
    #[serde(serialize_with = "json::plain")]
    pub file: PathBuf,
    /// `None` if the workspace's `submit` command ran instead of copying.
    pub copied: Option<Copied>,
    pub link: Option<String>,
    pub opened: bool,
}

/// Runs the workspace's `submit` command, which prints to `output`. If there is no such command,
/// it copies the file to the clipboard and opens the problem's page.
pub fn send(
    session: &Session,
    problem: &Problem,
    submission: &Bundle,
    output: Stdio,
) -> Result<Sent> {
    let workspace = session.workspace;
    let mut artifacts = session.artifacts(problem, Path::new("submitted"));
    let file = artifacts.keep(&submission.file_name, &submission.source.as_str().into())?;
    let mut sent =
        Sent { file, copied: None, link: problem.link().map(str::to_string), opened: false };
    if workspace.preferences.submit.is_empty() {
        sent.copied = Some(desktop::copy(&submission.source)?);
        sent.opened = problem.link().is_some_and(desktop::open_link);
        return Ok(sent);
    }
    let run = || {
        let words = fill_command(&workspace.preferences.submit, &sent.file, problem.link())?;
        let status = desktop::run_command(&words, &workspace.root, output)?;
        ensure!(status.success(), "`{}` ended with {status}", words[0]);
        Ok(())
    };
    run().context("the workspace's `submit` command failed")?;
    Ok(sent)
}
