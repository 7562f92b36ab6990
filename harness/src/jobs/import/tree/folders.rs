//! Cases that are files: a folder for each problem, as oj has, or names that start with a
//! source's, as competitest, CP Editor and cpbooster have.

use super::Tree;
use super::solution::RESERVED;
use crate::base::files::read_source;
use crate::base::paths::name_of;
use crate::jobs::import::plain;
use crate::workspace::{Cases, is_program, owner, stem_of};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A source of such a name is called after its folder. The likeliest solution comes first.
const PLAIN_STEMS: [&str; 5] = ["main", "solution", "sol", "solve", "code"];
const HELPER_STEMS: [&str; 6] = ["generate", "generator", "naive", "stress", "template", "lib"];

impl Tree<'_, '_> {
    /// Makes problems of `files`, which are in and below `folder`. Returns those that it leaves.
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
        let has_folder = plain::case_folder(folder, &files).is_some();
        if sources.is_empty() && !has_folder {
            return Ok(files);
        }

        let data = files.iter().filter(|file| !self.is_source(file)).cloned().collect();
        let stems: Vec<String> = sources.iter().map(|source| stem_of(source)).collect();
        let mut owned: Vec<Vec<PathBuf>> = vec![Vec::new(); stems.len()];
        let cases = Cases::among(folder, data).cases;
        for case in &cases {
            let inner = case.name.split_once('/').map_or("", |(_, inner)| inner);
            let stem = owner(&case.name, &stems).or(owner(inner, &stems));
            if let Some(index) = stems.iter().position(|it| Some(it) == stem) {
                owned[index].extend(case.answers.iter().chain([&case.input]).cloned());
            }
        }
        let mut owners: Vec<_> = sources.iter().zip(owned).filter(|it| !it.1.is_empty()).collect();
        if owners.len() > 1 {
            for (source, own) in owners {
                self.add_cases(folder, self.name_for_source(source), Some(source), own)?;
            }
        } else if has_folder || cases.iter().any(|case| !case.answers.is_empty()) {
            let source = owners.pop().map(|it| it.0).or(likeliest(folder, &sources));
            self.add_cases(folder, self.name_for(folder), source.map(|it| &**it), files.clone())?;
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
        source.map(|source| self.adopt(&mut draft, source)).transpose()?;
        files.retain(|file| !self.taken.contains(file));
        self.taken.extend(files.iter().cloned());
        let filled = plain::fill(&mut draft, folder, files);
        self.about(folder, filled)?;
        self.add(name, draft);
        Ok(())
    }

    pub(super) fn name_for_source(&self, source: &Path) -> String {
        let folder = source.parent().filter(|_| PLAIN_STEMS.contains(&&*stem_of(source)));
        self.name_for(folder.unwrap_or(&source.with_extension("")))
    }
}

/// The source with a solution's name or its folder's, or else the only one that can be a program.
fn likeliest<'a>(folder: &Path, sources: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let own = name_of(folder).to_lowercase();
    let mut stems = PLAIN_STEMS.into_iter().chain([own.as_str()]);
    let named = stems.find_map(|stem| sources.iter().find(|source| stem_of(source) == stem));
    let has_main = |source: &&PathBuf| read_source(source).is_ok_and(|text| text.contains("main"));
    let programs: Vec<&PathBuf> =
        sources.iter().filter(|it| sources.len() == 1 || has_main(it)).collect();
    named.or((programs.len() == 1).then(|| programs[0]))
}
