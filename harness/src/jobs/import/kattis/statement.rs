//! Imports a Kattis package's statement. English and Markdown are preferred.

use super::Package;
use crate::base::files::{entries, read_text};
use crate::base::paths::name_of;
use crate::base::text::tex;
use crate::workspace::{Draft, Note};
use anyhow::Result;
use std::path::{Path, PathBuf};

impl Package<'_> {
    pub(super) fn add_statement(&self, draft: &mut Draft) -> Result<()> {
        let mut files: Vec<PathBuf> = Vec::new();
        for (from, to) in [
            ("problem_statement", "statement"),
            ("statement", "statement"),
            ("attachments", "attachments"),
        ] {
            if self.root.join(from).is_dir() {
                draft.copy(to, &self.root.join(from))?;
                files.extend(
                    entries(&self.root.join(from))?
                        .into_iter()
                        .filter(|file| to == "statement" && name_of(file).starts_with("problem.")),
                );
            }
        }
        let has_ending = |file: &Path, ending: &str| name_of(file).ends_with(ending);
        files.retain(|file| has_ending(file, ".md") || has_ending(file, ".tex"));
        let is_english =
            |file: &Path| name_of(file).contains(".en.") || name_of(file).matches('.').count() == 1;
        let Some(file) =
            files.iter().min_by_key(|file| (!is_english(file), has_ending(file, ".tex")))
        else {
            draft.note(Note::NoStatement);
            return Ok(());
        };
        let text = if has_ending(file, ".tex") {
            tex::to_markdown(&self.constants.fill_tex(&read_text(file)?)?)
        } else {
            self.constants.fill(&read_text(file)?)?
        };
        let heading = text
            .lines()
            .find_map(|line| line.strip_prefix("# "))
            .filter(|title| !title.trim().is_empty());
        draft.settings.title = draft.settings.title.take().or(heading.map(str::to_string));
        draft.write("statement.md", text)
    }
}
