//! Remembers what the search has found in each problem, until a source of that problem changes.

use crate::base::files::read_source;
use crate::jobs::search::Depth;
use crate::session::{TrustedPaths, locked};
use crate::workspace::{Problem, Workspace};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

/// A failure that no case shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Doubtful,
    Certain,
}

impl Mark {
    pub fn of(is_certain: bool) -> Mark {
        if is_certain { Mark::Certain } else { Mark::Doubtful }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Finding {
    pub depth: Depth,
    pub mark: Option<Mark>,
}

/// A problem, in the state that its programs and settings are in at one moment.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Version {
    problem: String,
    hash: u64,
}

impl Version {
    pub fn of(workspace: &Workspace, problem: &Problem) -> Version {
        let mut hasher = DefaultHasher::new();
        let solution = problem.solution(None).and_then(|path| workspace.source(problem, &path));
        solution.ok().map(|source| source.text).hash(&mut hasher);
        let trusted = TrustedPaths::of(problem);
        let others = ["checker", "interactor", "validator", "gen", "finish"]
            .map(|stem| problem.program(stem));
        let settings = problem.folder.join("problem.toml");
        let paths = trusted.all().map(|(path, _)| path).chain(others.into_iter().flatten());
        paths.chain([&*settings]).for_each(|path| read_source(path).ok().hash(&mut hasher));
        Version { problem: problem.name.clone(), hash: hasher.finish() }
    }
}

#[derive(Default)]
pub struct Findings(Mutex<HashMap<Version, Finding>>);

impl Findings {
    pub fn get(&self, version: &Version) -> Finding {
        locked(&self.0).get(version).copied().unwrap_or_default()
    }

    /// A later search that finds less takes nothing back.
    pub fn add(&self, version: &Version, depth: Depth, mark: Option<Mark>) {
        let mut all = locked(&self.0);
        let known = all.entry(version.clone()).or_default();
        *known = Finding { depth: known.depth.max(depth), mark: known.mark.max(mark) };
    }

    /// The mark of the problem with this name. Its files are read only if it ever had one.
    pub fn mark(&self, workspace: &Workspace, name: &str) -> Option<Mark> {
        let was_marked = |(version, finding): (&Version, &Finding)| {
            version.problem == name && finding.mark.is_some()
        };
        locked(&self.0).iter().any(was_marked).then_some(())?;
        self.get(&Version::of(workspace, &workspace.problem(name).ok()?)).mark
    }
}
