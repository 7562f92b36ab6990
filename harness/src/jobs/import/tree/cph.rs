//! Imports CPH's `.cph/.SOURCE_HASH.prob` files, each with the source that it belongs to.

use super::Tree;
use crate::base::files::read_text;
use crate::base::paths::name_of;
use crate::jobs::import::companion;
use crate::workspace::Note;
use anyhow::Result;
use std::path::{Path, PathBuf};

impl Tree<'_, '_> {
    pub(super) fn read_cph_folder(&mut self, folder: &Path) -> Result<()> {
        // CPH's files are hidden, so `entries` would skip them.
        let folders = [folder.join(".cph"), folder.to_path_buf()];
        let hidden = folders.into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut saved: Vec<PathBuf> = hidden.map(|entry| entry.path()).collect();
        saved.retain(|path| path.extension().is_some_and(|extension| extension == "prob"));
        saved.retain(|path| self.is_usable_file(path));
        saved.sort();
        for file in saved {
            let read = self.read_cph(&file);
            self.or_pass_over(&file, read)?;
        }
        Ok(())
    }

    pub(super) fn read_cph(&mut self, file: &Path) -> Result<()> {
        let mut problems = companion::parse(&read_text(file)?)?;
        // CPH saves a missing answer as an empty string.
        for test in
            problems.iter_mut().filter_map(|problem| problem["tests"].as_array_mut()).flatten()
        {
            if test["output"] == "" {
                test["output"].take();
            }
        }
        let translated = companion::translate(self.session.workspace, &problems)?;
        let folder = file.ancestors().skip(1).find(|path| name_of(path) != ".cph").unwrap_or(file);
        let source_name = name_of(file);
        let source_name =
            source_name.trim_start_matches('.').rsplit_once('_').map(|(name, _)| name);
        for (problem, (name, mut draft)) in problems.iter().zip(translated) {
            // The path is from the machine that saved the file, so only its last part is of use.
            let stated =
                problem["srcPath"].as_str().and_then(|path| path.rsplit(['/', '\\']).next());
            let mut sources = source_name.into_iter().chain(stated).map(|name| folder.join(name));
            match (sources.find(|path| self.is_source(path)), stated.or(source_name)) {
                (Some(source), _) => self.adopt(&mut draft, &source)?,
                (None, Some(name)) => draft.note(Note::NoSource(name.to_string())),
                (None, None) => {}
            }
            self.taken.insert(file.to_path_buf());
            self.add(name, draft);
        }
        Ok(())
    }
}
