//! Imports cases that are plain files. Either each problem has a folder, as with oj, or the names
//! of the cases start with the name of their source, as with competitest, CP Editor and cpbooster.

use super::Tree;
use super::solution::RESERVED;
use crate::base::files::read_source;
use crate::base::paths::name_of;
use crate::jobs::import::plain;
use crate::workspace::{Case, Cases, is_program, owner, stem_of};
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// A source with one of these names gives the problem no name, so its folder does. They are in
/// order of how likely each is to be the solution.
const PLAIN_STEMS: [&str; 5] = ["main", "solution", "sol", "solve", "code"];
const HELPER_STEMS: [&str; 6] = ["generate", "generator", "naive", "stress", "template", "lib"];

impl Tree<'_, '_> {
    /// Makes problems of `files`, which are in and below `folder`. Returns the files left over.
    pub(super) fn read_cases(
        &mut self,
        folder: &Path,
        mut files: Vec<PathBuf>,
    ) -> Result<Vec<PathBuf>> {
        files.retain(|file| !is_program(file));
        let is_near =
            |file: &Path| file.parent() == Some(folder) || *file == folder.join("src/main.rs");
        let is_helper = |stem: String| RESERVED.contains(&&*stem) || HELPER_STEMS.contains(&&*stem);
        let mut sources = files.clone();
        sources.retain(|file| is_near(file) && self.is_source(file) && !is_helper(stem_of(file)));
        let has_case_folder = plain::case_folder(folder, &files).is_some();
        if sources.is_empty() && !has_case_folder {
            return Ok(files);
        }

        let data = files.iter().filter(|file| !self.is_source(file)).cloned().collect();
        let stems: HashSet<String> = sources.iter().map(|source| stem_of(source)).collect();
        let mut owned: HashMap<&String, Vec<PathBuf>> = HashMap::new();
        let cases = Cases::among(folder, data).cases;
        for case in &cases {
            let inner = case.name.split_once('/').map_or("", |(_, inner)| inner);
            if let Some(stem) = owner(&case.name, &stems).or(owner(inner, &stems)) {
                let case_files = case.answers.iter().chain([&case.input]).cloned();
                owned.entry(stem).or_default().extend(case_files);
            }
        }
        let mut owners: Vec<_> = sources
            .iter()
            .filter_map(|source| Some((source, owned.remove(&stem_of(source))?)))
            .collect();
        // An input with no answer counts only beside the source. Further down it may be anything.
        let is_sure = |case: &Case| !case.answers.is_empty() || case.input.parent() == Some(folder);
        if owners.len() > 1 {
            for (source, case_files) in owners {
                self.add_cases(folder, self.name_for_source(source), Some(source), case_files)?;
            }
        } else if has_case_folder || cases.iter().any(is_sure) {
            let owner = owners.pop().map(|(source, _)| source);
            let source = owner.or(likeliest_solution(folder, &sources)).map(PathBuf::as_path);
            self.add_cases(folder, self.name_for(folder), source, files.clone())?;
        }
        files.retain(|file| !self.taken.contains(file));
        Ok(files)
    }

    fn add_cases(
        &mut self,
        folder: &Path,
        name: String,
        source: Option<&Path>,
        mut files: Vec<PathBuf>,
    ) -> Result<()> {
        let mut draft = self.draft()?;
        let adopted = source.map(|source| self.adopt(&mut draft, source)).transpose();
        files.retain(|file| !self.taken.contains(file));
        self.taken.extend(files.iter().cloned());
        let filled = adopted.and_then(|_| plain::fill(&mut draft, folder, files));
        if self.or_pass_over(source.unwrap_or(folder), filled)?.is_some() {
            self.add(name, draft);
        }
        Ok(())
    }

    pub(super) fn name_for_source(&self, source: &Path) -> String {
        let folder = source.parent().filter(|_| PLAIN_STEMS.contains(&&*stem_of(source)));
        self.name_for(folder.unwrap_or(&source.with_extension("")))
    }
}

/// The source that is named like a solution or like its folder, or else the only one that can be a
/// program.
fn likeliest_solution<'a>(folder: &Path, sources: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let folder_name = name_of(folder).to_lowercase();
    let mut stems = PLAIN_STEMS.into_iter().chain([folder_name.as_str()]);
    let named = stems.find_map(|stem| sources.iter().find(|source| stem_of(source) == stem));
    let has_main = |source: &&PathBuf| read_source(source).is_ok_and(|text| text.contains("main"));
    let programs: Vec<&PathBuf> =
        sources.iter().filter(|source| sources.len() == 1 || has_main(source)).collect();
    named.or((programs.len() == 1).then(|| programs[0]))
}
