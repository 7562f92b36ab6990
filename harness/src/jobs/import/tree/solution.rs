//! Makes the user's source a problem's solution.

use super::Tree;
use crate::base::files::read_source;
use crate::base::language::Family;
use crate::base::paths::{name_of, real, relative_name};
use crate::bundle::{SearchPaths, Source};
use crate::workspace::{Draft, FileName, NamedFiles, Note};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// In a problem's folder, these names have a special meaning.
pub const RESERVED: [&str; 8] =
    ["brute", "reference", "gen", "finish", "checker", "interactor", "validator", "tests"];

impl Tree<'_, '_> {
    /// Copies `path` and the modules or headers that it needs. If those cannot keep their relative
    /// paths in the problem's folder, they are joined with it into one file.
    pub(super) fn adopt(&mut self, draft: &mut Draft, path: &Path) -> Result<()> {
        let workspace = self.session.workspace;
        let folder = path.parent().unwrap_or(path);
        let main = format!("main.{}", path.extension().unwrap_or_default().to_string_lossy());
        draft.copy(&main, path)?;
        draft.sources.push(path.to_path_buf());
        self.taken.insert(path.to_path_buf());
        let headers = self.header_folders(path);
        let search_paths = SearchPaths {
            languages: &workspace.languages,
            library: Path::new(""),
            headers: &headers,
        };
        // A broken source is imported as it is, and `check` will say what is wrong with it.
        let Ok(source) = Source::load(path, &search_paths) else { return Ok(()) };
        take_named_files(draft, source.own_text());
        if source.language.family == Family::C {
            let missing = includes(&source.text).filter(|(is_quoted, _)| *is_quoted);
            missing.for_each(|(_, name)| draft.note(Note::NoHeader(name.to_string())));
        }
        if source.language.family == Family::Rust {
            self.take_manifest(draft, path, &source.path_roots)?;
        }
        for (name, _) in &source.companions {
            let file = folder.join(name);
            if !self.is_usable_file(&file) {
                draft.leave_out(name, Some("it is outside the imported folder"));
                continue;
            }
            draft.copy(name, &file)?;
            draft.sources.push(file.clone());
            self.taken.insert(file);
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
        if headers.is_empty() && files.iter().all(keeps_its_place) {
            files.iter().try_for_each(|file| draft.copy(&relative_name(&folder, file), file))?;
        } else {
            draft.write(&main, source.own_text())?;
            draft.note(Note::Joined(
                files.iter().map(|file| relative_name(&real_root, file)).collect(),
            ));
        }
        draft
            .sources
            .extend(files.iter().map(|file| self.root.join(relative_name(&real_root, file))));
        self.taken.extend(draft.sources.iter().cloned());
        Ok(())
    }

    /// The folders above `source` that hold a header which it includes and does not have beside it.
    /// The user's compiler must have been told of them.
    fn header_folders(&self, source: &Path) -> Vec<PathBuf> {
        let text = read_source(source).unwrap_or_default();
        let mut names: Vec<&str> = includes(&text).map(|(_, name)| name).collect();
        names.retain(|name| !source.with_file_name(name).is_file());
        let above = source.ancestors().skip(2).take_while(|folder| folder.starts_with(self.root));
        above
            .filter(|folder| names.iter().any(|name| folder.join(name).is_file()))
            .map(Path::to_path_buf)
            .collect()
    }
}

/// The headers that `text` includes and that may be the user's, each with whether it is in quotes.
fn includes(text: &str) -> impl Iterator<Item = (bool, &str)> {
    text.lines().filter_map(|line| {
        let rest =
            line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim();
        let name = rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        (name.contains('.') && !name.starts_with("bits/")).then_some((rest.starts_with('"'), name))
    })
}

/// Sets up the problem for a solution that opens its input and its output by name.
fn take_named_files(draft: &mut Draft, text: &str) {
    let mut files = NamedFiles::opened_by(text);
    let settings = &mut draft.settings;
    files.input.take_if(|_| settings.input_file.is_some());
    files.output.take_if(|_| settings.output_file.is_some());
    if !files.is_empty() {
        let checked = |name: &Option<String>| FileName::new(name.as_ref()?).ok();
        settings.input_file = checked(&files.input).or(settings.input_file.take());
        settings.output_file = checked(&files.output).or(settings.output_file.take());
        draft.note(Note::OpensFiles(files));
    } else if !settings.online_judge && NamedFiles::are_opened_only_at_home(text) {
        settings.online_judge = true;
        draft.note(Note::OpensFilesAtHome);
    }
}
