//! Makes the user's source a problem's solution.

use super::Tree;
use crate::base::language::Family;
use crate::base::paths::{name_of, real, relative_name};
use crate::bundle::{SearchPaths, Source};
use crate::workspace::{Draft, Note};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// In a problem's folder, these names have a special meaning.
pub const RESERVED: [&str; 7] =
    ["brute", "gen", "finish", "checker", "interactor", "validator", "tests"];

impl Tree<'_, '_> {
    /// Copies `path` and the modules or headers that it needs. If those cannot keep their relative
    /// paths in the problem's folder, they are joined with it into one file.
    pub(super) fn adopt(&mut self, draft: &mut Draft, path: &Path) -> Result<()> {
        let workspace = self.session.workspace;
        let folder = path.parent().unwrap_or(path);
        let main = format!("main.{}", path.extension().unwrap_or_default().to_string_lossy());
        draft.copy(&main, path)?;
        draft.has_solution = true;
        self.taken.insert(path.to_path_buf());
        let search_paths =
            SearchPaths { languages: &workspace.languages, library: Path::new(""), headers: &[] };
        // A broken source is imported as it is, and `check` will say what is wrong with it.
        let Ok(source) = Source::load(path, &search_paths) else { return Ok(()) };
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
            draft.note(Note::Joined(
                files.iter().map(|file| relative_name(&real_root, file)).collect(),
            ));
        }
        self.taken.extend(files.iter().map(|file| self.root.join(relative_name(&real_root, file))));
        Ok(())
    }
}
