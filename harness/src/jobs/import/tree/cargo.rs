//! Takes a Rust solution's edition and crates from the `Cargo.toml` above it.

use super::Tree;
use crate::base::files::read_text;
use crate::base::paths::real;
use crate::base::text::natural_order;
use crate::workspace::{Draft, Edition, series};
use anyhow::Result;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use toml_edit::{DocumentMut, InlineTable, Item, Key, Value};

/// The crates that imported solutions use and the workspace lacks, by name.
#[derive(Default)]
pub struct Dependencies(BTreeMap<String, Vec<InlineTable>>);

/// A crate that the user has to add. Its fields are part of the JSON of `import`.
#[derive(Serialize)]
pub struct Dependency {
    pub name: String,
    /// The line for `[dependencies]`. It has the newest of the compatible versions in use.
    pub line: String,
    pub other_versions: Vec<String>,
}

fn version(table: &InlineTable) -> Option<&str> {
    table.get("version")?.as_str()
}

/// The version without its operator.
fn version_number(table: &InlineTable) -> &str {
    version(table).unwrap_or_default().trim_start_matches(['=', '^', '~', ' '])
}

/// A key such as `num_0_2`, under which this version can be listed beside an incompatible one.
fn versioned_key(name: &str, table: &InlineTable) -> Option<String> {
    let key = format!("{name}_{}", series(version_number(table))?).replace(['-', '.'], "_");
    (!table.contains_key("package")).then_some(key)
}

impl Dependency {
    /// `compatible` ends with the newest version. With `older_key`, the crate is listed under that
    /// key.
    fn new(
        name: &str,
        older_key: Option<String>,
        compatible: &[InlineTable],
    ) -> Option<Dependency> {
        let mut newest = compatible.last()?.clone();
        let others =
            compatible.iter().filter_map(version).filter(|other| Some(*other) != version(&newest));
        let mut other_versions: Vec<String> = others.map(str::to_string).collect();
        other_versions.dedup();
        if older_key.is_some() {
            newest.insert("package", name.into());
        }
        newest.fmt();
        let value = match version(&newest) {
            Some(version) if newest.len() == 1 => Value::from(version),
            _ => Value::from(newest),
        };
        let name = older_key.unwrap_or(name.to_string());
        let line = format!("{} = {}", Key::new(&name), value.to_string().trim());
        Some(Dependency { name, line, other_versions })
    }
}

impl Dependencies {
    /// Lists the newest version of each crate under its name, and each incompatible older version
    /// under a key with its number.
    pub fn dependencies(self) -> Vec<Dependency> {
        let mut dependencies = Vec::new();
        for (name, mut uses) in self.0 {
            let key = |table: &InlineTable| versioned_key(&name, table);
            uses.sort_by(|a, b| natural_order(version_number(a), version_number(b)));
            let newest = uses.last().and_then(key);
            let (older, current): (Vec<_>, Vec<_>) =
                uses.into_iter().partition(|table| key(table).is_some() && key(table) != newest);
            dependencies.extend(Dependency::new(&name, None, &current));
            let versions = older.chunk_by(|a, b| key(a) == key(b));
            dependencies.extend(
                versions.filter_map(|compatible| {
                    Dependency::new(&name, key(&compatible[0]), compatible)
                }),
            );
        }
        dependencies
    }
}

/// The value under a path of keys.
pub fn value_at<'a>(item: &'a Item, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(item, |item, key| item.get(key))
}

impl Tree<'_, '_> {
    /// The TOML files of this name in `folder` and above it in the tree, each with its folder.
    pub(super) fn settings_above<'p>(
        &self,
        folder: &'p Path,
        name: &str,
    ) -> Result<Vec<(&'p Path, Item)>> {
        let folders = folder.ancestors().take_while(|above| above.starts_with(self.root));
        let read = |folder: &'p Path| {
            let parsed =
                read_text(&folder.join(name)).and_then(|text| Ok(text.parse::<DocumentMut>()?));
            Ok((folder, self.naming_file(&folder.join(name), parsed)?.into_item()))
        };
        folders.filter(|folder| folder.join(name).is_file()).map(read).collect()
    }

    /// Gives the draft the edition and the crates of the manifest above `source`.
    /// `roots` are the words in the source that could name crates.
    pub(super) fn take_manifest(
        &mut self,
        draft: &mut Draft,
        source: &Path,
        roots: &BTreeSet<String>,
    ) -> Result<()> {
        let manifests = self.settings_above(source.parent().unwrap_or(source), "Cargo.toml")?;
        let Some((folder, manifest)) = manifests.first() else { return Ok(()) };
        // A key that says `workspace = true` has its value further up.
        let inherited = |keys: [&str; 2]| {
            let stated = value_at(manifest, &keys)?;
            if stated.get("workspace").is_none() {
                return Some((*folder, stated));
            }
            let mut above = manifests.iter();
            above.find_map(|(folder, root)| {
                Some((*folder, value_at(root.get("workspace")?, &keys)?))
            })
        };
        let workspace_manifest = self.session.workspace.manifest()?;
        let edition = inherited(["package", "edition"]).and_then(|(_, edition)| edition.as_str());
        let edition = edition.filter(|&edition| edition != workspace_manifest.edition);
        draft.settings.edition = edition.and_then(|edition| Edition::new(edition).ok());

        let mut offered = Vec::new();
        let listed = manifest.get("dependencies").and_then(Item::as_table_like);
        for (name, _) in listed.iter().flat_map(|table| table.iter()) {
            let Some((base, item)) = inherited(["dependencies", name]) else { continue };
            let mut table = match item.clone().into_value() {
                Ok(Value::InlineTable(table)) => table,
                _ => InlineTable::from_iter(item.as_str().map(|version| ("version", version))),
            };
            if let Some(path) =
                table.get("path").and_then(Value::as_str).map(|path| base.join(path))
            {
                let path = real(&path).unwrap_or(path);
                table.insert("path", path.to_string_lossy().as_ref().into());
                self.taken.insert(path);
            }
            offered.push((name.to_string(), table));
        }
        if let Some(name) = value_at(manifest, &["package", "name"]).and_then(Item::as_str)
            && folder.join("src/lib.rs").is_file()
        {
            let path = [("path", folder.to_string_lossy().into_owned())];
            offered.push((name.to_string(), InlineTable::from_iter(path)));
        }
        for (name, table) in offered {
            // Some packages are called `NAME-rs`, and their library just `NAME`.
            let words = [&name, name.trim_end_matches("-rs")].map(|word| word.replace('-', "_"));
            if !words.iter().any(|word| roots.contains(word)) {
                continue;
            }
            // The key is removed later, unless this turns out to be an older version.
            draft.settings.crates.extend(versioned_key(&name, &table));
            if !workspace_manifest.dependencies.contains(&name) {
                self.found.crates.0.entry(name).or_default().push(table);
            }
        }
        Ok(())
    }
}
