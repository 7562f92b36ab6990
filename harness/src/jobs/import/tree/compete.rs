//! Imports a cargo-compete package. Each binary becomes a problem, with its test suite and link.

use super::Tree;
use super::cargo::value_at;
use crate::base::files::entries;
use crate::base::paths::{name_of, stays_inside};
use crate::base::text::slug;
use crate::jobs::import::cargo_compete;
use crate::jobs::import::fingerprint;
use crate::workspace::Note;
use anyhow::Result;
use std::path::{Path, PathBuf};
use toml_edit::Item;

struct Binary {
    alias: String,
    source: PathBuf,
    suite: PathBuf,
    link: Option<String>,
}

impl Tree<'_, '_> {
    pub(super) fn read_cargo_compete(&mut self, folder: &Path) -> Result<()> {
        let is_bare = folder == self.root && name_of(folder) == "testcases";
        let suites = if is_bare { folder.to_path_buf() } else { folder.join("testcases") };
        let mut binaries = self.listed_binaries(folder)?;
        for suite in entries(&suites)? {
            if suite.extension().is_some_and(|extension| extension == "yml" || extension == "yaml")
                && binaries.iter().all(|binary| binary.suite != suite)
            {
                let alias = suite.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let source = folder.join(format!("src/bin/{alias}.rs"));
                binaries.push(Binary { alias, source, suite, link: None });
            }
        }
        let group =
            if folder == self.root { self.stem.to_string() } else { slug(&name_of(folder)) };
        for binary in binaries {
            let suite = binary.suite.clone();
            self.taken.extend([suite.clone(), suites.clone()]);
            let read = self.read_binary(&group, binary);
            self.or_pass_over(&suite, read)?;
        }
        Ok(())
    }

    fn read_binary(&mut self, group: &str, binary: Binary) -> Result<()> {
        let Binary { alias, source, suite, link } = binary;
        let mut draft = if self.is_usable_file(&suite) {
            cargo_compete::translate(self.session.workspace, &suite)?
        } else {
            let mut draft = self.draft()?;
            draft.note(Note::NoSuite);
            draft.origin = Some(fingerprint(&draft)?);
            draft
        };
        draft.settings.source = link;
        if self.is_usable_file(&source) {
            self.adopt(&mut draft, &source)?;
        }
        self.add(format!("{group}/{}", slug(&alias)), draft);
        Ok(())
    }

    fn listed_binaries(&self, folder: &Path) -> Result<Vec<Binary>> {
        if !folder.join("Cargo.toml").is_file() {
            return Ok(Vec::new());
        }
        let manifests = self.settings_above(folder, "Cargo.toml")?;
        let Some((_, manifest)) = manifests.first() else { return Ok(Vec::new()) };
        let settings = self.settings_above(folder, "compete.toml")?;
        let text = |item: &Item, keys: &[&str]| Some(value_at(item, keys)?.as_str()?.to_string());
        let mut binaries = Vec::new();
        for (kind, usual_folder) in [("bin", "src/bin"), ("example", "examples")] {
            let listed = value_at(manifest, &["package", "metadata", "cargo-compete", kind]);
            for (key, entry) in
                listed.and_then(Item::as_table_like).iter().flat_map(|table| table.iter())
            {
                // Older versions have the alias as the key, and the link in a table.
                let name = text(entry, &["name"]).unwrap_or(key.to_string());
                let alias = text(entry, &["alias"]).unwrap_or(key.to_string());
                let link = text(entry, &["problem"]).or(text(entry, &["problem", "url"]));
                let mut targets = (0..).map_while(|index: usize| manifest.get(kind)?.get(index));
                let target = targets.find(|target| text(target, &["name"]).as_ref() == Some(&name));
                let source = target.and_then(|target| text(target, &["path"]));
                let source = source.unwrap_or(format!("{usual_folder}/{name}.rs"));
                let values = [("bin_name", &name), ("contest", &name_of(folder))];
                let suite = settings.first().and_then(|(base, settings)| {
                    let template = text(settings, &["test-suite"])?;
                    let (base, template) = match template.split_once("manifest_dir") {
                        Some((_, rest)) => (folder, rest.split_once("}}/")?.1),
                        None => (*base, template.as_str()),
                    };
                    let path = fill_template(template, &values, &alias);
                    Some(base.join(&path))
                        .filter(|suite| stays_inside(path.as_ref()) && suite.is_file())
                });
                let usual_suite = format!("testcases/{alias}.yml");
                if [&source, &usual_suite].iter().all(|path| stays_inside(path.as_ref())) {
                    let suite = suite.unwrap_or(folder.join(usual_suite));
                    binaries.push(Binary { alias, source: folder.join(source), suite, link });
                }
            }
        }
        Ok(binaries)
    }
}

/// Replaces each `{{ variable }}` in a Liquid template. A variable that is not in `values` stands
/// for the alias.
fn fill_template(template: &str, values: &[(&str, &String)], alias: &str) -> String {
    let fill = |part: &str| {
        let Some((variable, rest)) = part.split_once("}}") else { return part.to_string() };
        let value = values.iter().find(|(name, _)| variable.trim_start().starts_with(name));
        let value = value.map_or(alias, |(_, value)| value);
        (if variable.contains("kebabcase") { slug(value) } else { value.to_string() }) + rest
    };
    template.split("{{").map(fill).collect()
}
