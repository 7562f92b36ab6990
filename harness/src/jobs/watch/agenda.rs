//! Decides what `watch` does next, from the saves and keys so far. It touches no terminal.

use crate::jobs::search::Discovery;
use crate::page::Editorial;
use crate::workspace::Workspace;
use std::path::Path;

/// Slow work that the user asked for with a key.
pub enum Task {
    Submit {
        is_forced: bool,
    },
    /// Tries the programs of a paste, and keeps one as the reference.
    AddEditorial(Editorial),
    Debug,
    Verbose,
    Stress,
    Scale,
}

/// The work that `watch` does next by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    Nothing,
    Check,
    /// The cases have passed, so generated inputs are tried.
    Search,
}

/// Where the report of the next check goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    NewPage,
    /// Below a message that the user has not had time to read.
    SamePage,
    /// Only the verdict on the top line changes, so that a task's report stays in view.
    BoardOnly,
}

pub struct Agenda {
    /// The name of the current problem.
    pub problem: Option<String>,
    pub task: Option<Task>,
    pub next: Next,
    pub placement: Placement,
    /// Until a source is saved, a solution that is still the template is not judged.
    pub was_saved: bool,
    /// The case that failed last. It runs first, and the keys `d` and `v` show it.
    pub failed_case: Option<String>,
    /// What the search found. It holds until the next save.
    pub discovery: Option<Discovery>,
    /// What the key `y` does, after a question. Any other key or a new source withdraws it.
    pub offer: Option<Task>,
    /// The problems in which a file was saved since the last work started.
    saved_problems: Vec<String>,
    /// `solutions/Cargo.toml` without its list of binaries, which every import changes.
    manifest: Option<String>,
}

impl Agenda {
    /// Starts with a check of `problem`.
    pub fn new(workspace: &Workspace, problem: Option<String>) -> Agenda {
        Agenda {
            problem,
            task: None,
            next: Next::Check,
            placement: Placement::SamePage,
            was_saved: true,
            failed_case: None,
            discovery: None,
            offer: None,
            saved_problems: Vec::new(),
            manifest: manifest_settings(workspace),
        }
    }

    pub fn has_work(&self) -> bool {
        self.task.is_some() || self.next != Next::Nothing
    }

    /// Whether `path` is `solutions/Cargo.toml`, and only its list of binaries has changed.
    pub fn is_own_write(&mut self, workspace: &Workspace, path: &Path) -> bool {
        if !path.ends_with("solutions/Cargo.toml") {
            return false;
        }
        let before = std::mem::replace(&mut self.manifest, manifest_settings(workspace));
        before == self.manifest
    }

    /// Plans a check for the change at `path`. Returns false if the change calls for none, because
    /// it only adds or removes other problems.
    pub fn note_save(&mut self, workspace: &Workspace, path: &Path) -> bool {
        let owner = workspace.problem_at(path);
        // A new folder is an import. The first problem of a contest stays in view while the rest
        // arrive.
        let is_import = !path.is_file() && self.problem.is_some();
        if self.is_in_another_problem(workspace, path) && (owner.is_none() || is_import) {
            return false;
        }
        self.saved_problems.extend(owner);
        let is_source = workspace.languages.by_extension(path).is_some();
        self.was_saved |= is_source;
        // A paste's own files must not withdraw the question about its code.
        self.offer.take_if(|offer| is_source || matches!(offer, Task::Submit { .. }));
        let is_case_from_stress = !is_source && self.placement == Placement::BoardOnly;
        if !is_case_from_stress {
            self.discovery = None;
            if self.placement != Placement::SamePage {
                self.placement = Placement::NewPage;
            }
        }
        self.next = Next::Check;
        true
    }

    fn is_in_another_problem(&self, workspace: &Workspace, path: &Path) -> bool {
        let problems = workspace.problems_folder();
        let touches_current = self.problem.as_ref().is_some_and(|name| {
            let folder = problems.join(name);
            path.starts_with(&folder) || folder.starts_with(path)
        });
        path.starts_with(&problems) && !touches_current
    }

    /// Goes to the problem that was saved last. If many were saved at once, as by git, and the
    /// current one is among them, it stays.
    pub fn go_to_saved_problem(&mut self) {
        let mut saved = std::mem::take(&mut self.saved_problems);
        let includes_current = saved.iter().any(|name| Some(name) == self.problem.as_ref());
        if !saved.is_empty() && !includes_current {
            let was_saved = self.was_saved;
            self.go_to(saved.pop());
            self.was_saved = was_saved;
        }
    }

    /// Drops all that was planned or found for the current problem, and plans a check of this one.
    pub fn go_to(&mut self, problem: Option<String>) {
        self.problem = problem;
        self.task = None;
        self.next = Next::Check;
        self.placement = Placement::NewPage;
        self.was_saved = false;
        self.failed_case = None;
        self.saved_problems.clear();
        self.discovery = None;
        self.offer = None;
    }
}

fn manifest_settings(workspace: &Workspace) -> Option<String> {
    workspace.manifest().ok().map(|manifest| manifest.settings.trim_end().to_string())
}
