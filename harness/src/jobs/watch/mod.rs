//! Follows the user's saves, and knows what each one calls for.

mod board;
mod entry;
mod inbox;
mod saves;
mod search;

pub use board::{Board, neighbour, owner_of_page};
pub use entry::{Step, TypedCase};
pub use inbox::Inbox;
pub use saves::follow_saves;
pub use search::{Discovery, Effort, Heard, search};

use super::check::CheckResult;
use crate::process::Cancel;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct Watch<'a> {
    workspace: &'a Workspace,
    pub saves: Inbox<PathBuf>,
    /// Those to judge now.
    pub problems: Vec<String>,
    /// No problem was named, so the one last edited is judged.
    pub follows: bool,
    /// A problem and its case.
    pub last_failure: Option<(String, String)>,
}

impl<'a> Watch<'a> {
    pub fn start(
        workspace: &'a Workspace,
        named: &[String],
        solution: Option<&Path>,
        interrupt: &Cancel,
    ) -> Result<Watch<'a>> {
        let follows = named.is_empty();
        let folder = workspace.problems_folder();
        let problems = match follows {
            true => Vec::from_iter(workspace.problem_here().or(workspace.last_edited()?)),
            false => workspace.select(named)?,
        };
        let mut places = match follows {
            true => vec![folder],
            false => problems.iter().flat_map(|name| places_of(workspace, name)).collect(),
        };
        let named = problems
            .first()
            .zip(solution)
            .map(|(name, file)| workspace.problem(name)?.solution(Some(file)));
        places.extend(named.and_then(Result::ok).or(solution.map(Path::to_path_buf)));
        // Before the watch starts, or this write would look like a save.
        _ = workspace.register(&problems);
        let saves = saves_in(workspace, places, interrupt)?;
        Ok(Watch { workspace, saves, problems, follows, last_failure: None })
    }

    /// Remembers which case failed, unless none ran.
    pub fn record(&mut self, result: &CheckResult) {
        if result.problems.iter().any(|problem| !problem.cases.is_empty()) {
            self.last_failure = result.problems.iter().find_map(|problem| {
                Some((problem.name.clone(), problem.first_failure()?.name.clone()))
            });
        }
    }

    pub fn wait_for_save(&mut self) -> Result<()> {
        let saved = self.saves.burst()?;
        if self.follows
            && let Some(edited) =
                saved.iter().rev().find_map(|path| self.workspace.problem_at(path))
        {
            self.problems = vec![edited];
        }
        Ok(())
    }
}

/// The paths that are saved in `places`.
pub fn saves_in(
    workspace: &Workspace,
    places: Vec<PathBuf>,
    interrupt: &Cancel,
) -> Result<Inbox<PathBuf>> {
    let inbox = Inbox::new(interrupt)?;
    let post = inbox.post();
    follow_saves(workspace, places, move |path| post.send(path))?;
    Ok(inbox)
}

/// The folder of a loose file may hold anything, so only its cases are watched.
fn places_of(workspace: &Workspace, name: &str) -> Vec<PathBuf> {
    match workspace.problem(name) {
        Ok(ref problem @ Problem { loose: Some(ref file), .. }) => {
            let cases = problem.cases().unwrap_or_default().cases.into_iter();
            let files = cases.flat_map(|case| case.answers.into_iter().chain([case.input]));
            files.chain(file.case_folders()).chain([file.path.clone()]).collect()
        }
        _ => vec![workspace.problems_folder().join(name)],
    }
}
