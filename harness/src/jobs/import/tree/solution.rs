//! Makes the user's source a problem's solution.

use super::Tree;
use crate::base::language::Family;
use crate::base::paths::{name_of, real, relative_name};
use crate::bundle::{SearchPaths, Source};
use crate::workspace::{Draft, Note};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// In a problem's folder, these names have a meaning of their own.
pub const RESERVED: [&str; 7] =
    ["brute", "gen", "finish", "checker", "interactor", "validator", "tests"];

impl Tree<'_, '_> {
    /// Copies `path` and the modules or headers that it needs. If those would not lie in the
    /// problem's folder as they lie here, they are joined with it.
    pub(super) fn adopt(&mut self, draft: &mut Draft, path: &Path) -> Result<()> {
        let workspace = self.session.workspace;
        let folder = path.parent().unwrap_or(path);
        let main = format!("main.{}", path.extension().unwrap_or_default().to_string_lossy());
        draft.copy(&main, path)?;
        draft.has_solution = true;
        self.taken.insert(path.to_path_buf());
        let around =
            SearchPaths { languages: &workspace.languages, library: Path::new(""), headers: &[] };
        // A source that is broken comes as it is, and `check` says what is wrong with it.
        let Ok(source) = Source::load(path, &around) else { return Ok(()) };
        if source.language.family == Family::Rust {
            self.take_manifest(draft, path, &source.path_roots)?;
        }
        for (name, _) in &source.companions {
            draft.copy(name, &folder.join(name))?;
            self.taken.insert(folder.join(name));
        }
        let files = source.map.own_files().iter().filter(|file| *file != path);
        let files: Vec<PathBuf> = files.flat_map(real).collect();
        let real_root = real(self.root)?;
        let folder = real(folder)?;
        if let Some(outside) = files.iter().find(|file| !file.starts_with(&real_root)) {
            draft.leave_out(name_of(outside), Some("it is outside the imported folder"));
            return Ok(());
        }
        let keeps_its_place = |file: &PathBuf| {
            let first = file.strip_prefix(&folder).ok().and_then(|rest| rest.iter().next());
            let stem = first.and_then(|first| Path::new(first).file_stem()?.to_str());
            stem.is_some_and(|stem| stem != "main" && !RESERVED.contains(&stem))
        };
        if files.iter().all(keeps_its_place) {
            files.iter().try_for_each(|file| draft.copy(&relative_name(&folder, file), file))?;
        } else {
            draft.write(&main, source.own_text())?;
            draft
                .note(Note::Joined(files.iter().map(|it| relative_name(&real_root, it)).collect()));
        }
        self.taken.extend(files.iter().map(|file| self.root.join(relative_name(&real_root, file))));
        Ok(())
    }
}
