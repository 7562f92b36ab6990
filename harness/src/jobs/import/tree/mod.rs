//! Walks a folder of old work, and makes a problem of each one that it finds there.

mod cargo;
mod compete;
mod competitest;
mod cph;
mod folders;
mod leetgo;
mod solution;
mod survey;

pub use cargo::{Dependencies, Dependency};
pub use survey::PassedOver;

use super::plain;
use super::{Translated, package};
use crate::base::cache;
use crate::base::files::entries;
use crate::base::paths::relative_name;
use crate::base::text::slug;
use crate::session::Session;
use crate::workspace::{Cases, Draft, MAX_GROUP_DEPTH};
use anyhow::{Context, Result};
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The state of one walk. Each file of this module adds the methods for one tool's layout.
pub struct Tree<'a, 'w> {
    session: &'a Session<'w>,
    root: &'a Path,
    /// The name of the root, which starts the name of each problem.
    stem: &'a str,
    /// The files and folders that have gone into problems.
    taken: HashSet<PathBuf>,
    /// The files and folders that nothing may be read from.
    skipped: HashSet<PathBuf>,
    /// The folders that are packages, whose own imports account for the sources in them.
    packages: HashSet<PathBuf>,
    /// The solution of each problem that has one, by the problem's name and origin.
    solutions: HashMap<[String; 2], PathBuf>,
    found: Translation<'w>,
}

/// All that an import has found, before it is placed in the workspace.
#[derive(Default)]
pub struct Translation<'w> {
    pub problems: Vec<Translated<'w>>,
    pub crates: Dependencies,
    /// Every source in the tree, with its path from the root.
    pub sources: Vec<(PathBuf, String)>,
    pub passed_over: Vec<PassedOver>,
}

impl<'w> From<Vec<Translated<'w>>> for Translation<'w> {
    fn from(problems: Vec<Translated<'w>>) -> Translation<'w> {
        Translation { problems, ..Translation::default() }
    }
}

impl<'a, 'w> Tree<'a, 'w> {
    pub fn new(session: &'a Session<'w>, root: &'a Path, stem: &'a str) -> Tree<'a, 'w> {
        Tree {
            session,
            root,
            stem,
            taken: HashSet::new(),
            skipped: HashSet::new(),
            packages: HashSet::new(),
            solutions: HashMap::new(),
            found: Translation::default(),
        }
    }

    pub fn walk(mut self) -> Result<Translation<'w>> {
        self.survey()?;
        let files = self.visit(self.root)?;
        if self.found.problems.is_empty() {
            let draft = plain::translate(self.session.workspace, self.root, files);
            let draft = match (draft, self.found.passed_over.first()) {
                (Err(error), Some(PassedOver { path, reason })) => {
                    return Err(error.context(format!("passed over {path} ({reason})")));
                }
                (draft, _) => draft?,
            };
            self.add(self.stem.to_string(), draft);
        } else {
            let data = files.into_iter().filter(|file| !self.is_source(file)).collect();
            for case in Cases::among(self.root, data).cases {
                self.pass_over(&case.input, "it is named like a case, but no problem claims it");
            }
        }
        self.merge_those_without_source()?;
        let is_in_package =
            |source: &Path| source.ancestors().any(|path| self.packages.contains(path));
        self.found.sources.retain(|(source, _)| !is_in_package(source));
        Ok(self.found)
    }

    /// Imports just one of CPH's files, with its source.
    pub fn saved_by_cph(mut self, file: &Path) -> Result<Translation<'w>> {
        self.read_cph(file)?;
        let adopted = self.found.problems.iter().flat_map(|(_, draft)| &draft.sources);
        self.found.sources =
            adopted.map(|path| (path.clone(), relative_name(self.root, path))).collect();
        Ok(self.found)
    }

    /// Where a problem was found both with and without a solution, the former gets all the cases.
    fn merge_those_without_source(&mut self) -> Result<()> {
        let problems = std::mem::take(&mut self.found.problems);
        let solved = problems.iter().filter(|(_, draft)| !draft.sources.is_empty());
        let solved: HashMap<_, _> =
            solved.map(|(name, draft)| ((name, &draft.origin), draft)).collect();
        let mut stays = Vec::new();
        for (name, draft) in &problems {
            let twin = solved.get(&(name, &draft.origin)).filter(|_| draft.sources.is_empty());
            twin.map(|twin| twin.add_cases_of(draft)).transpose()?;
            stays.push(twin.is_none());
        }
        let staying = problems.into_iter().zip(stays).filter(|(_, stays)| *stays);
        self.found.problems = staying.map(|(problem, _)| problem).collect();
        Ok(())
    }

    /// Returns the files in and below `folder` that no problem has taken.
    fn visit(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        self.session.cancel.check()?;
        let package = package(self.session, folder, "");
        match self.or_pass_over(folder, package)? {
            Some(None) => {}
            Some(Some((name, draft))) => {
                self.packages.insert(folder.to_path_buf());
                self.add(format!("{}/{name}", self.stem), draft);
                return Ok(Vec::new());
            }
            None => return Ok(Vec::new()),
        }
        let mut inside = entries(folder)?;
        inside.retain(|path| !self.skipped.contains(path));
        let read = self.read_cargo_compete(folder);
        self.or_pass_over(&folder.join("Cargo.toml"), read)?;
        let read = self.read_leetgo(folder);
        self.or_pass_over(&folder.join("testcases.txt"), read)?;
        self.read_cph_folder(folder)?;
        self.read_competitest(&inside)?;
        let mut files = Vec::new();
        for path in inside {
            if path.is_dir() {
                files.extend(self.visit(&path)?);
            } else {
                files.push(path);
            }
        }
        files.retain(|file| !file.ancestors().any(|path| self.taken.contains(path)));
        self.read_cases(folder, files)
    }

    fn is_source(&self, path: &Path) -> bool {
        self.session.workspace.languages.by_extension(path).is_some() && self.is_usable_file(path)
    }

    fn is_usable_file(&self, path: &Path) -> bool {
        path.is_file() && !path.ancestors().any(|above| self.skipped.contains(above))
    }

    fn draft(&self) -> Result<Draft<'w>> {
        Draft::new(self.session.workspace)
    }

    fn add(&mut self, name: String, mut draft: Draft<'w>) {
        while let (Some(origin), Some(source)) = (&draft.origin, draft.sources.first()) {
            match self.solutions.entry([name.clone(), origin.clone()]) {
                Entry::Vacant(free) => {
                    free.insert(source.clone());
                    break;
                }
                // With the same solution, it has nothing to add but its cases.
                Entry::Occupied(known) if known.get() == source => draft.sources.clear(),
                // A second solution to the same problem gets a folder of its own.
                Entry::Occupied(_) => {
                    draft.origin = Some(cache::key([origin]));
                    draft.is_known_by_cases = false;
                }
            }
        }
        self.found.problems.push((name.trim_matches('/').to_string(), draft));
    }

    /// A problem's name for a place in the tree: the root's name, and the folders down to it.
    fn name_for(&self, place: &Path) -> String {
        let below = place.strip_prefix(self.root).unwrap_or(place).iter();
        let mut parts: Vec<String> = below.map(|part| slug(&part.to_string_lossy())).collect();
        // One level is left free for the group that `--name` may add.
        parts.drain(..parts.len().saturating_sub(MAX_GROUP_DEPTH - 2));
        parts.insert(0, self.stem.to_string());
        parts.retain(|part| !part.is_empty());
        parts.join("/")
    }

    /// Adds the name of `file` to an error.
    fn naming_file<T>(&self, file: &Path, result: Result<T>) -> Result<T> {
        result.with_context(|| relative_name(self.root, file))
    }
}
