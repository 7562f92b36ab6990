//! Takes stock of a tree before it is imported: its sources, and what has to be passed over.

use super::Tree;
use crate::base::paths::{is_ignored_name, name_of, real, relative_name};
use crate::base::text::natural_order;
use anyhow::Result;
use serde::Serialize;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// A file or folder that could not be used. Its fields are part of the JSON of `import`.
#[derive(Serialize)]
pub struct PassedOver {
    pub path: String,
    pub reason: String,
}

impl Tree<'_, '_> {
    pub(super) fn survey(&mut self) -> Result<()> {
        let real_root = real(self.root)?;
        let mut walk =
            WalkDir::new(self.root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            self.session.cancel.check()?;
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(self.root);
                    if !is_ignored_name(&name_of(path)) {
                        self.pass_over(path, "it cannot be read, or is a broken link");
                    }
                    self.skipped.insert(path.to_path_buf());
                    continue;
                }
            };
            let path = entry.path();
            let obstacle = self.obstacle(&entry, &real_root);
            if obstacle.is_some() || is_made_by_tool(&entry) {
                obstacle.inspect(|reason| self.pass_over(path, reason));
                self.skipped.insert(path.to_path_buf());
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
            } else if self.is_source(path) {
                self.found.sources.push((path.to_path_buf(), relative_name(self.root, path)));
            }
        }
        self.found.sources.sort_by(|a, b| natural_order(&a.1, &b.1));
        Ok(())
    }

    /// Why nothing may be imported from `entry`, if that is so.
    fn obstacle(&self, entry: &DirEntry, real_root: &Path) -> Option<&'static str> {
        let workspace = self.session.workspace;
        let path = entry.path();
        let is_workspaces = || {
            let folders = [workspace.problems_folder(), workspace.root.join("solutions")];
            folders
                .iter()
                .chain([&workspace.root])
                .any(|folder| same_file::is_same_file(folder, path).unwrap_or(false))
        };
        if entry.path_is_symlink() && !real(path).is_ok_and(|real| real.starts_with(real_root)) {
            Some("the link leaves the folder")
        } else if !entry.file_type().is_dir() {
            (!entry.file_type().is_file()).then_some("it is no ordinary file")
        } else if is_workspaces() {
            Some("it belongs to this workspace")
        } else {
            path.join("pyvenv.cfg").exists().then_some("it is a virtual environment of Python's")
        }
    }

    pub(super) fn pass_over(&mut self, path: &Path, reason: &str) {
        let path = relative_name(self.root, path);
        self.found.passed_over.push(PassedOver { path, reason: reason.to_string() });
    }

    /// The value of `result`. If that is an error, `path` is passed over, and the import goes on.
    pub(super) fn or_pass_over<T>(&mut self, path: &Path, result: Result<T>) -> Result<Option<T>> {
        self.session.cancel.check()?;
        Ok(result.inspect_err(|error| self.pass_over(path, &format!("{error:#}"))).ok())
    }
}

/// Whether `entry` is a folder that holds none of the user's work. A problem may be called
/// `target`.
fn is_made_by_tool(entry: &DirEntry) -> bool {
    let path = entry.path();
    match name_of(path).as_str() {
        ".git" | "node_modules" | "__MACOSX" => true,
        "target" => {
            path.with_file_name("Cargo.toml").exists() || path.join("CACHEDIR.TAG").exists()
        }
        _ => false,
    }
}
