//! The keys of `[workspace.metadata.harness]` that are about the user, and no problem's default.

use super::fields::Fields;
use super::keys::{Setting, Table, keys, table};
use anyhow::Result;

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
