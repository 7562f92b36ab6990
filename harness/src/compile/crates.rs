//! Lets solutions use the crates in `solutions/Cargo.toml`: cargo builds those once, and each
//! solution still goes straight to `rustc`.

use super::Compiler;
use super::reads::Reads;
use super::tools::{find_on_path, stamp};
use crate::bundle::Source;
use crate::cache::{self, Shelf};
use crate::paths::name_of;
use crate::workspace::{Dependency, Manifest};
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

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
        let key = || {
            let lock = fs::read_to_string(root.join("Cargo.lock")).unwrap_or_default();
            let own = [
                compiler.to_string(),
                manifest.settings.clone(),
                stamp(&root.join("Cargo.toml")),
                lock,
            ];
            cache::key(own.into_iter().chain(cargo_settings(root)))
        };
        let is_intact = |row: &str| matches!(row.split('\t').collect::<Vec<_>>()[..], [_, _, file, built] if stamp(Path::new(file)) == built);
        let cache = &self.workspace.cache;
        let target = cache.root.join("crates");
        if let Some(entry) = cache.get(Shelf::FACTS, &key()) {
            let [rows, reads, state] =
                ["crates", "reads", "state"].map(|name| entry.read(name).unwrap_or_default());
            let reads = Reads::from_text(&reads);
            let is_whole = rows.lines().all(is_intact);
            if is_whole && reads.state() == state {
                return Ok(rows);
            }
            // Cargo goes by modification times, and would notice neither damage nor an older file.
            if !is_whole || self.forget_local_crates(&reads, &target).is_err() {
                _ = fs::remove_dir_all(&target);
            }
            cache.remove(Shelf::FACTS, &key());
        }
        let start = SystemTime::now();
        let (rows, reads) = self
            .run_cargo(manifest, &target)
            .context("cannot build the crates in solutions/Cargo.toml")?;
        let state = if reads.changed_since(start) { String::new() } else { reads.state() };
        let files = [
            ("crates", &rows.as_str().into()),
            ("reads", &reads.to_text().into()),
            ("state", &state.into()),
        ];
        cache.put_files(Shelf::FACTS, &key(), &files)?;
        Ok(rows)
    }

    /// Makes cargo build anew each package whose manifest is among `reads`.
    fn forget_local_crates(&self, reads: &Reads, target: &Path) -> Result<()> {
        let cargo = self.cargo()?;
        let target = target.to_string_lossy();
        let manifests = reads.files.iter().filter(|file| file.ends_with("Cargo.toml"));
        let name = |manifest: &PathBuf| {
            let document: toml_edit::DocumentMut =
                fs::read_to_string(manifest).ok()?.parse().ok()?;
            Some(format!("--package={}", document.get("package")?.get("name")?.as_str()?))
        };
        let packages: Vec<String> = manifests.filter_map(name).collect();
        let mut command = vec![&*cargo, "clean", "-q", "--release", "--target-dir", &target];
        command.extend(packages.iter().map(String::as_str));
        self.ask_tool(&command).map(drop)
    }

    fn cargo(&self) -> Result<String> {
        let cargo =
            find_on_path("cargo", &self.workspace.root).context("`cargo` is not on the PATH")?;
        Ok(cargo.to_string_lossy().into_owned())
    }

    fn run_cargo(&self, manifest: &Manifest, folder: &Path) -> Result<(String, Reads)> {
        let cargo = self.cargo()?;
        let target = folder.to_string_lossy();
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
        let rows = tree.lines().skip(1).filter_map(row).collect();
        Ok((rows, local_reads(&artifacts, &self.workspace.root, folder)))
    }
}

/// What went into the crates that are on this machine and may be edited, at any depth.
fn local_reads(artifacts: &[Value], root: &Path, target: &Path) -> Reads {
    let add = |reads: &mut Reads, list: &Path| {
        reads.add_list(&fs::read_to_string(list).unwrap_or_default(), root)
    };
    let mut reads = Reads::default();
    let mut library = Reads::default();
    // Only cargo's list for the whole build has what build scripts read.
    add(&mut reads, &target.join("release/libsolutions.d"));
    for artifact in artifacts {
        let is_local = artifact["package_id"].as_str().is_some_and(|id| id.contains("path+"));
        let Some(manifest) = artifact["manifest_path"].as_str().filter(|_| is_local) else {
            continue;
        };
        let is_library = artifact["target"]["name"] == "solutions";
        for file in artifact["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str)
        {
            let list = Path::new(file).with_extension("d");
            let list = list.with_file_name(name_of(&list).replacen("lib", "", 1));
            add(if is_library { &mut library } else { &mut reads }, &list);
        }
        reads.files.extend((!is_library).then(|| manifest.into()));
    }
    // The library is bundled, so its edits need no cargo.
    let is_library =
        |file: &Path| file.canonicalize().is_ok_and(|file| library.files.contains(&file));
    reads.files.retain(|file| !is_library(file) && !file.starts_with(target));
    reads
}

/// The variables and files that change how cargo builds.
fn cargo_settings(root: &Path) -> Vec<String> {
    const PREFIXES: [&str; 9] = [
        "RUSTFLAGS",
        "RUSTC",
        "CARGO_BUILD_",
        "CARGO_PROFILE_",
        "CARGO_TARGET_",
        "CARGO_ENCODED_",
        "CC",
        "CFLAGS",
        "CXX",
    ];
    let variables =
        std::env::vars_os().map(|(name, value)| format!("{}={}", name.display(), value.display()));
    let mut settings: Vec<String> = variables
        .filter(|setting| PREFIXES.iter().any(|prefix| setting.starts_with(prefix)))
        .collect();
    settings.sort();
    let home = std::env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(std::env::home_dir().map(|home| home.join(".cargo")));
    for folder in root.ancestors().map(|folder| folder.join(".cargo")).chain(home) {
        settings.extend(["config.toml", "config"].map(|name| stamp(&folder.join(name))));
    }
    settings
}
