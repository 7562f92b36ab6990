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

/// What build tools make.
const BUILT: [&str; 2] = ["target", "node_modules"];

pub struct Tree<'a, 'w> {
    session: &'a Session<'w>,
    root: &'a Path,
    /// What the root is called.
    stem: &'a str,
    /// The files and folders that have gone into problems.
    taken: HashSet<PathBuf>,
    sources: Vec<PathBuf>,
    /// The name and origin of each problem with a solution.
    origins: HashSet<[String; 2]>,
    found: Haul<'w>,
}

#[derive(Default)]
pub struct Haul<'w> {
    pub problems: Vec<Translated<'w>>,
    pub crates: Dependencies,
    /// The sources that are part of no problem, by their paths from the root.
    pub left_behind: Vec<String>,
}

impl<'w> From<Vec<Translated<'w>>> for Haul<'w> {
    fn from(problems: Vec<Translated<'w>>) -> Haul<'w> {
        Haul { problems, ..Haul::default() }
    }
}

impl<'a, 'w> Tree<'a, 'w> {
    pub fn new(session: &'a Session<'w>, root: &'a Path, stem: &'a str) -> Tree<'a, 'w> {
        let (taken, sources, origins, found) = Default::default();
        Tree { session, root, stem, taken, sources, origins, found }
    }

    pub fn walk(mut self) -> Result<Haul<'w>> {
        let files = self.visit(self.root)?;
        if self.found.problems.is_empty() {
            let draft = plain::translate(self.session.workspace, self.root, files)?;
            return Ok(vec![(self.stem.to_string(), draft)].into());
        }
        self.sources.retain(|source| !source.ancestors().any(|it| self.taken.contains(it)));
        let names = self.sources.iter().map(|source| relative_name(self.root, source));
        Ok(Haul { left_behind: names.collect(), ..self.found })
    }

    /// Takes only this file of CPH's, with its source.
    pub fn saved_by_cph(mut self, file: &Path) -> Result<Haul<'w>> {
        self.read_cph(file)?;
        Ok(self.found)
    }

    /// Returns the files in and below `folder` that no problem has taken.
    fn visit(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        self.session.cancel.check()?;
        let place = |tree: &Tree| relative_name(tree.root, folder);
        if let Some((name, draft)) =
            package(self.session, folder, "").with_context(|| place(self))?
        {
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
            } else if !BUILT.contains(&name_of(&path).as_str()) {
                files.extend(self.visit(&path)?);
            }
        }
        files.retain(|file| !file.ancestors().any(|it| self.taken.contains(it)));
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
        // The group keeps a level free for `--name`.
        parts.drain(..parts.len().saturating_sub(MAX_GROUP_DEPTH - 2));
        parts.insert(0, self.stem.to_string());
        parts.retain(|part| !part.is_empty());
        parts.join("/")
    }

    /// Names the file in an error about it.
    fn about<T>(&self, file: &Path, result: Result<T>) -> Result<T> {
        result.with_context(|| relative_name(self.root, file))
    }
}
