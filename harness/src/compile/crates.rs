//! Lets solutions use the crates in `solutions/Cargo.toml`: cargo builds those once, and each
//! solution still goes straight to `rustc`.

use super::Compiler;
use super::tools::{find_on_path, stamp};
use crate::bundle::Source;
use crate::cache::{self, Shelf};
use crate::files::files_below;
use crate::workspace::{Dependency, Manifest};
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::Path;

#[derive(Default)]
pub struct Crates {
    pub flags: Vec<String>,
    /// Changes when a crate is rebuilt.
    pub identity: String,
    /// Each package and its version.
    pub names: Vec<String>,
}

impl Compiler<'_> {
    pub fn crate_names(&self, source: &Source) -> Result<Vec<String>> {
        let compiler = self.resolve_tool(&mut source.language.compile.clone(), &source.language)?;
        Ok(self.crates_for(source, &self.workspace.manifest()?, &compiler)?.names)
    }

    pub(super) fn crates_for(
        &self,
        source: &Source,
        manifest: &Manifest,
        compiler: &str,
    ) -> Result<Crates> {
        // A library's name is known only once it is built: `ac-library-rs` is `ac_library`.
        let may_use = |dependency: &Dependency| {
            let key = dependency.key.replace('-', "_");
            source.path_roots.iter().any(|root| key.contains(root.as_str()) || root.contains(&key))
        };
        let mut crates = Crates::default();
        if !manifest.dependencies.iter().any(may_use) {
            return Ok(crates);
        }
        for row in self.built_crates(manifest, compiler)?.lines() {
            if let [name, package, file, _] = row.split('\t').collect::<Vec<_>>()[..]
                && source.path_roots.contains(name)
            {
                let folder = Path::new(file).parent().unwrap_or(Path::new(""));
                crates.flags.extend([
                    format!("--extern={name}={file}"),
                    format!("-Ldependency={}", folder.display()),
                ]);
                crates.identity += row;
                crates.names.push(package.to_string());
            }
        }
        Ok(crates)
    }

    /// A row for each dependency: its name in code, its package, its file and that file's stamp.
    fn built_crates(&self, manifest: &Manifest, compiler: &str) -> Result<String> {
        let root = &self.workspace.root;
        let key = || -> Result<String> {
            let mut parts = vec![
                compiler.to_string(),
                manifest.settings.clone(),
                stamp(&root.join("Cargo.toml")),
            ];
            parts.push(fs::read_to_string(root.join("Cargo.lock")).unwrap_or_default());
            for folder in
                manifest.dependencies.iter().filter_map(|dependency| dependency.path.as_ref())
            {
                parts.extend(
                    files_below(&folder.join("src"))?
                        .iter()
                        .chain([&folder.join("Cargo.toml")])
                        .map(|file| stamp(file)),
                );
            }
            Ok(cache::key(parts))
        };
        let is_intact = |row: &str| matches!(row.split('\t').collect::<Vec<_>>()[..], [_, _, file, built] if stamp(Path::new(file)) == built);
        let cache = &self.workspace.cache;
        let target = cache.root.join("crates");
        if let Some(rows) = cache.get(Shelf::FACTS, &key()?).and_then(|entry| entry.read("crates"))
        {
            if rows.lines().all(is_intact) {
                return Ok(rows);
            }
            // Cargo goes by modification times, and would not notice damage.
            _ = fs::remove_dir_all(&target);
            _ = fs::remove_dir_all(cache.root.join("facts").join(key()?));
        }
        let rows = self
            .run_cargo(manifest, &target)
            .context("cannot build the crates in solutions/Cargo.toml")?;
        cache.put_files(Shelf::FACTS, &key()?, &[("crates", &rows.as_str().into())])?;
        Ok(rows)
    }

    fn run_cargo(&self, manifest: &Manifest, target: &Path) -> Result<String> {
        let cargo =
            find_on_path("cargo", &self.workspace.root).context("`cargo` is not on the PATH")?;
        let (cargo, target) = (cargo.to_string_lossy(), target.to_string_lossy());
        let tree = self.ask_tool(&[
            &cargo,
            "tree",
            "-q",
            "-p",
            "solutions",
            "--depth=1",
            "--prefix=none",
            "--edges=normal",
        ])?;
        let format = "--message-format=json-render-diagnostics";
        let messages = self.ask_tool(&[
            &cargo,
            "build",
            "-q",
            "--release",
            "-p",
            "solutions",
            "--lib",
            format,
            "--target-dir",
            &target,
        ])?;
        let artifacts: Vec<Value> =
            messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();

        let row = |line: &str| -> Option<String> {
            let (package, version) = line.split_once(" v")?;
            let version = version.split(' ').next()?;
            let endings = [format!("#{package}@{version}"), format!("/{package}#{version}")];
            let is_package = |artifact: &&Value| {
                artifact["package_id"]
                    .as_str()
                    .is_some_and(|id| endings.iter().any(|ending| id.ends_with(ending)))
            };
            let (artifact, file) = artifacts.iter().filter(is_package).find_map(|artifact| {
                let mut files = artifact["filenames"].as_array()?.iter().filter_map(Value::as_str);
                Some((
                    artifact,
                    files.find(|file| {
                        [".rlib", ".so", ".dylib"].iter().any(|ending| file.ends_with(ending))
                    })?,
                ))
            })?;
            let renamed = manifest
                .dependencies
                .iter()
                .find(|dependency| dependency.package.as_deref() == Some(package));
            let name = renamed
                .map_or(artifact["target"]["name"].as_str()?, |dependency| &dependency.key)
                .replace('-', "_");
            Some(format!("{name}\t{package} {version}\t{file}\t{}\n", stamp(Path::new(file))))
        };
        Ok(tree.lines().skip(1).filter_map(row).collect())
    }
}
