//! The one writer of a problem's folder. It replaces nothing that the user wrote.

use super::Cases;
use crate::blob::Blob;
use crate::files;
use crate::paths::stays_inside;
use crate::text::escape::brief;
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

pub struct Writer {
    folder: PathBuf,
}

impl Writer {
    pub(super) fn new(folder: &Path) -> Writer {
        Writer { folder: folder.to_path_buf() }
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        ensure!(
            stays_inside(Path::new(name)),
            "`{}` would lie outside the problem's folder",
            brief(name, 80)
        );
        Ok(self.folder.join(name))
    }

    /// Returns false, and writes nothing, if the file is there.
    pub(super) fn create(&self, name: &str, content: &Blob) -> Result<bool> {
        let path = self.path(name)?;
        Ok(!path.exists() && files::create(&path, content)?)
    }

    /// Only for a draft, in which nothing is the user's yet.
    pub(super) fn overwrite(&self, name: &str, content: &Blob) -> Result<()> {
        files::replace_derived(&self.path(name)?, content)
    }

    /// Saves a case as `prefix` and the first free number, and returns that name.
    pub fn add_numbered_case(
        &self,
        prefix: &str,
        input: &Blob,
        answer: Option<&Blob>,
    ) -> Result<String> {
        let names = (1..u32::MAX).map(|number| format!("{prefix}{number}"));
        self.add_case(names, input, answer)?.context("every name for a case is taken")
    }

    /// Saves a case under the first of `names` that is free, and returns that name.
    pub fn add_case(
        &self,
        names: impl IntoIterator<Item = String>,
        input: &Blob,
        answer: Option<&Blob>,
    ) -> Result<Option<String>> {
        let found = Cases::find(&self.folder.join("tests"))?;
        let taken: HashSet<String> = found.cases.into_iter().map(|case| case.name).collect();
        for name in names.into_iter().filter(|name| !taken.contains(name)) {
            let files = ["in", "out", "ans"].map(|end| format!("tests/{name}.{end}"));
            if files.iter().any(|file| self.folder.join(file).exists()) {
                continue;
            }
            let [input_file, answer_file, _] = &files;
            // The answer goes first: if this is cut short, no input is left looking like a case.
            if let Some(answer) = answer
                && !self.create(answer_file, answer)?
            {
                continue;
            }
            let created = self.create(input_file, input);
            if matches!(created, Ok(true)) {
                return Ok(Some(name));
            } else if answer.is_some() {
                _ = std::fs::remove_file(self.folder.join(answer_file));
            }
            created?;
        }
        Ok(None)
    }

    /// A file for an attempt that holds `blank`. An earlier one is reused if it still does.
    pub fn add_attempt(&self, blank: &str) -> Result<PathBuf> {
        for name in (1..u32::MAX).map(|number| format!("attempt-{number}.rs")) {
            let path = self.path(&name)?;
            if self.create(&name, &blank.into())?
                || files::read_source(&path).is_ok_and(|text| text == blank)
            {
                return Ok(path);
            }
        }
        anyhow::bail!("every name for an attempt is taken")
    }

    /// Sets a flag under `[compare]` unless the user has, and returns whether it did.
    pub fn set_compare_flag(&self, key: &str) -> Result<bool> {
        let path = self.path("problem.toml")?;
        let mut document: DocumentMut =
            if path.exists() { files::read_source(&path)?.parse()? } else { Default::default() };
        let compare = document.entry("compare").or_insert(toml_edit::table());
        if compare.get(key).is_some() {
            return Ok(false);
        }
        compare[key] = toml_edit::value(true);
        files::replace(&path, &document.to_string().into()).map(|()| true)
    }
}
