//! The keys of `[workspace.metadata.harness]` that are about the user, and no problem's default.

use super::fields::Fields;
use super::keys::{Setting, Table, keys, table};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

table! {
    Preferences {
        /// That of new solutions.
        language: String = "rust".to_string(),
        /// A command, as words with `{file}`.
        editor: Vec<String> = Vec::new(),
        /// A command, as words with `{file}` and `{url}`.
        submit: Vec<String> = Vec::new(),
        /// Folders of headers and Python modules, from the workspace's root.
        include: Vec<String> = Vec::new(),
    }
}

/// A command's words, with the file and the link in their places.
pub fn filled(words: &[String], file: &Path, link: Option<&str>) -> Result<Vec<String>> {
    // With the system's own separators: to `cmd`, a slash starts an option.
    let file = PathBuf::from_iter(file);
    let fill = |word: &String| {
        let parts = word.split("{file}").map(|part| match part.contains("{url}") {
            true => Ok(part.replace("{url}", link.context(
                "the command has `{url}`, and this problem has no link\n  help: put one in its problem.toml as `source`",
            )?)),
            false => Ok(part.to_string()),
        });
        Ok(parts.collect::<Result<Vec<String>>>()?.join(&file.to_string_lossy()))
    };
    words.iter().map(fill).collect()
}
