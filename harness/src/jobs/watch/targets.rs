//! Which problems `check --watch` judges, and which files it follows for them.

use super::{Inbox, saves_in};
use crate::jobs::check::CheckResult;
use crate::process::Cancel;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct Targets<'a> {
    workspace: &'a Workspace,
    /// The problems to judge in the next run.
    pub problems: Vec<String>,
    /// The user named no problem, so each run judges the one that was edited last.
    pub follows_edits: bool,
    /// The names of the problem and the case that failed last.
    pub last_failure: Option<(String, String)>,
}

impl<'a> Targets<'a> {
    /// Starts to follow the `named` problems, or all of them. Their saves arrive in the inbox.
    pub fn start(
        workspace: &'a Workspace,
        named: &[String],
        solution: Option<&Path>,
        interrupt: &Cancel,
    ) -> Result<(Targets<'a>, Inbox<PathBuf>)> {
        let follows_edits = named.is_empty();
        let (problems, mut paths) = if follows_edits {
            let current = workspace.problem_here().or(workspace.last_edited()?);
            (Vec::from_iter(current), vec![workspace.problems_folder()])
        } else {
            let problems = workspace.select(named)?;
            let paths = problems.iter().flat_map(|name| paths_of(workspace, name)).collect();
            (problems, paths)
        };
        if let Some(file) = solution {
            let find = |name: &String| workspace.problem(name).ok()?.solution(Some(file)).ok();
            paths.push(problems.first().and_then(find).unwrap_or(file.to_path_buf()));
        }
        // This may write solutions/Cargo.toml, which would look like a save once that is followed.
        _ = workspace.register(&problems);
        let saves = saves_in(workspace, paths, interrupt)?;
        Ok((Targets { workspace, problems, follows_edits, last_failure: None }, saves))
    }

    pub fn note_save(&mut self, path: &Path) {
        if self.follows_edits
            && let Some(edited) = self.workspace.problem_at(path)
        {
            self.problems = vec![edited];
        }
    }

    /// Remembers which case failed. A run without cases, as after a compile error, changes nothing.
    pub fn note_result(&mut self, result: &CheckResult) {
        if result.problems.iter().any(|problem| !problem.cases.is_empty()) {
            self.last_failure = result.problems.iter().find_map(|problem| {
                Some((problem.name.clone(), problem.first_failure()?.name.clone()))
            });
        }
    }
}

/// The paths to follow for a problem. A loose file's folder may hold anything, so there only the
/// file and its cases are followed.
fn paths_of(workspace: &Workspace, name: &str) -> Vec<PathBuf> {
    match workspace.problem(name) {
        Ok(ref problem @ Problem { loose: Some(ref file), .. }) => {
            let cases = problem.cases().unwrap_or_default().cases.into_iter();
            let files = cases.flat_map(|case| case.answers.into_iter().chain([case.input]));
            files.chain(file.case_folders()).chain([file.path.clone()]).collect()
        }
        _ => vec![workspace.problems_folder().join(name)],
    }
}
