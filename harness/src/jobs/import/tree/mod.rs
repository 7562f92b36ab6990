//! Walks a folder of old work, and makes a problem of each one that it finds there.

mod cargo;
mod compete;
mod competitest;
mod cph;
mod folders;
mod leetgo;
mod solution;

pub use cargo::{Dependencies, Dependency};

use super::plain;
use super::{Translated, package};
use crate::base::cache;
use crate::base::files::entries;
use crate::base::paths::{name_of, relative_name};
use crate::base::text::slug;
use crate::session::Session;
use crate::workspace::{Draft, MAX_GROUP_DEPTH};
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Folders that build tools make, which are skipped.
const BUILD_FOLDERS: [&str; 2] = ["target", "node_modules"];

/// The state of one walk. Each file of this module adds the methods for one tool's layout.
pub struct Tree<'a, 'w> {
    session: &'a Session<'w>,
    root: &'a Path,
    /// The name of the root, which starts the name of each problem.
    stem: &'a str,
    /// The files and folders that have gone into problems.
    taken: HashSet<PathBuf>,
    sources: Vec<PathBuf>,
    /// The name and origin of each problem with a solution.
    origins: HashSet<[String; 2]>,
    found: Translation<'w>,
}

/// All that an import has found, before it is placed in the workspace.
#[derive(Default)]
pub struct Translation<'w> {
    pub problems: Vec<Translated<'w>>,
    pub crates: Dependencies,
    /// The sources that are part of no problem, by their paths from the root.
    pub left_behind: Vec<String>,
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
            sources: Vec::new(),
            origins: HashSet::new(),
            found: Translation::default(),
        }
    }

    pub fn walk(mut self) -> Result<Translation<'w>> {
        let files = self.visit(self.root)?;
        if self.found.problems.is_empty() {
            let draft = plain::translate(self.session.workspace, self.root, files)?;
            return Ok(vec![(self.stem.to_string(), draft)].into());
        }
        self.sources.retain(|source| !source.ancestors().any(|path| self.taken.contains(path)));
        let names = self.sources.iter().map(|source| relative_name(self.root, source));
        Ok(Translation { left_behind: names.collect(), ..self.found })
    }

    /// Imports just one of CPH's files, with its source.
    pub fn saved_by_cph(mut self, file: &Path) -> Result<Translation<'w>> {
        self.read_cph(file)?;
        Ok(self.found)
    }

    /// Returns the files in and below `folder` that no problem has taken.
    fn visit(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        self.session.cancel.check()?;
        let package = package(self.session, folder, "");
        if let Some((name, draft)) = self.naming_file(folder, package)? {
            self.add(format!("{}/{name}", self.stem), draft);
            return Ok(Vec::new());
        }
        let inside = entries(folder)?;
        self.sources
            .extend(inside.iter().filter(|path| self.is_source(path)).cloned().collect::<Vec<_>>());
        self.read_cargo_compete(folder)?;
        self.read_leetgo(folder)?;
        self.read_cph_folder(folder)?;
        self.read_competitest(&inside)?;
        let mut files = Vec::new();
        for path in inside {
            if !path.is_dir() {
                files.push(path);
            } else if !BUILD_FOLDERS.contains(&name_of(&path).as_str()) {
                files.extend(self.visit(&path)?);
            }
        }
        files.retain(|file| !file.ancestors().any(|path| self.taken.contains(path)));
        self.read_cases(folder, files)
    }

    fn is_source(&self, path: &Path) -> bool {
        self.session.workspace.languages.by_extension(path).is_some() && path.is_file()
    }

    fn draft(&self) -> Result<Draft<'w>> {
        Draft::new(self.session.workspace)
    }

    fn add(&mut self, name: String, mut draft: Draft<'w>) {
        // A second solution to the same problem gets a folder of its own.
        while let Some(origin) = draft.origin.as_ref().filter(|_| draft.has_solution)
            && !self.origins.insert([name.clone(), origin.clone()])
        {
            draft.origin = Some(cache::key([origin]));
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
