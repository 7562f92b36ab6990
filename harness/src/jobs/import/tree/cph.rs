//! CPH's `.cph/.SOURCE_HASH.prob`, and the source that each is for.

use super::Tree;
use crate::base::files::read_text;
use crate::base::paths::name_of;
use crate::jobs::import::companion;
use crate::workspace::Note;
use anyhow::Result;
use std::path::{Path, PathBuf};

impl Tree<'_, '_> {
    pub(super) fn read_cph_folder(&mut self, folder: &Path) -> Result<()> {
        // Its files are hidden.
        let places = [folder.join(".cph"), folder.to_path_buf()];
        let hidden = places.into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut saved: Vec<PathBuf> = hidden.map(|entry| entry.path()).collect();
        saved.retain(|path| path.extension().is_some_and(|end| end == "prob"));
        saved.sort();
        for file in saved {
            let read = self.read_cph(&file);
            self.about(&file, read)?;
        }
        Ok(())
    }

    pub(super) fn read_cph(&mut self, file: &Path) -> Result<()> {
        let mut problems = companion::parse(&read_text(file)?)?;
        // That is how it saves a case whose answer was left blank.
        for test in problems.iter_mut().filter_map(|it| it["tests"].as_array_mut()).flatten() {
            if test["output"] == "" {
                test["output"].take();
            }
        }
        let translated = companion::translate(self.session.workspace, &problems)?;
        let folder = file.ancestors().skip(1).find(|it| name_of(it) != ".cph").unwrap_or(file);
        let own_name = name_of(file);
        let own_name = own_name.trim_start_matches('.').rsplit_once('_').map(|(name, _)| name);
        for (problem, (name, mut draft)) in problems.iter().zip(translated) {
            // That path is the one on the machine where it was saved.
            let stated = problem["srcPath"].as_str().and_then(|it| it.rsplit(['/', '\\']).next());
            let mut sources = own_name.into_iter().chain(stated).map(|name| folder.join(name));
            match (sources.find(|path| self.is_source(path)), stated.or(own_name)) {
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
