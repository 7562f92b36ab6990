//! Lets solutions use the crates in `solutions/Cargo.toml`: cargo builds those once, and each
//! solution still goes straight to `rustc`.

use super::Compiler;
use super::cargo::{CargoBuild, cargo_settings};
use super::reads::Reads;
use super::tools::stamp;
use crate::base::cache::{self, CacheFolder};
use crate::bundle::{CargoPackage, Links, NamedPackage, SOLUTIONS, Source, crates_in_scope};
use crate::workspace::Manifest;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// What cargo would add to a run of `rustc`.
#[derive(Default)]
pub struct CrateArguments {
    pub flags: Vec<String>,
    pub environment: Vec<String>,
    /// Text that changes when a crate is rebuilt.
    pub identity: String,
}

/// Cargo's report, with the state of the files for which it is valid.
#[derive(Deserialize, Serialize)]
struct CachedReport {
    packages: Vec<CargoPackage>,
    /// The [`library_stamps`] of `packages` right after the build.
    built: String,
    /// The reads of the local dependencies, and those of the `solutions` library. Each is a list in
    /// the form of [`Reads::to_text`], and its [`Reads::state`].
    reads: [(String, String); 2],
}

/// Text that changes when the built library of any of `packages` does.
fn library_stamps(packages: &[CargoPackage]) -> String {
    cache::key(packages.iter().flat_map(|package| &package.files).map(|file| stamp(file)))
}

/// The folders that hold the `linked` libraries, and those that they depend on at any depth.
fn library_folders<'a>(
    packages: &'a [CargoPackage],
    linked: &[NamedPackage],
) -> BTreeSet<&'a Path> {
    let mut folders = BTreeSet::new();
    let mut seen = BTreeSet::new();
    let mut unvisited: Vec<usize> = linked.iter().map(|(_, index)| *index).collect();
    while let Some(index) = unvisited.pop() {
        if let Some(package) = packages.get(index).filter(|_| seen.insert(index)) {
            folders.extend(package.files.iter().filter_map(|file| file.parent()));
            unvisited.extend(package.dependencies.iter().map(|(_, index)| *index));
        }
    }
    folders
}

/// Whether cargo has to be asked before `source` is built. A library's name is known only once it
/// is built (`ac-library-rs` is `ac_library`), so this may miss a crate. The build then fails.
pub fn may_use_crates(source: &Source, manifest: &Manifest) -> bool {
    manifest.dependencies.iter().map(|key| key.replace('-', "_")).any(|key| {
        source.path_roots.iter().any(|root| key.contains(root.as_str()) || root.contains(&key))
    })
}

impl Compiler<'_> {
    /// The arguments that link `source` with its crates, which are built first if necessary.
    pub(super) fn crates_for(
        &self,
        source: &Source,
        manifest: &Manifest,
        online_judge: bool,
    ) -> Result<CrateArguments> {
        let mut crates = CrateArguments::default();
        let needs_cargo = match &source.links {
            Links::Named => may_use_crates(source, manifest),
            Links::Only(linked) => !linked.is_empty(),
            Links::All => true,
        };
        if !needs_cargo {
            return Ok(crates);
        }
        let packages = self.packages_built_for(source, manifest, online_judge)?;
        let solutions = &packages[SOLUTIONS];
        let mut linked = solutions.dependencies.clone();
        match &source.links {
            Links::Named => linked.retain(|(name, _)| source.path_roots.contains(name)),
            Links::Only(only) => linked.clone_from(only),
            Links::All => {
                linked = crates_in_scope(&packages);
                crates.flags.push("--crate-name=main".to_string());
                crates.flags.extend(solutions.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
                let settings =
                    solutions.environment.iter().map(|(name, value)| format!("{name}={value}"));
                crates.environment.extend(settings);
            }
        }
        for (name, index) in &linked {
            for file in packages.get(*index).into_iter().flat_map(|package| &package.files) {
                crates.flags.push(format!("--extern={name}={}", file.display()));
                crates.identity += &stamp(file);
            }
        }
        if !linked.is_empty() {
            let folders = library_folders(&packages, &linked).into_iter();
            crates.flags.extend(folders.map(|folder| format!("-Ldependency={}", folder.display())));
            let native = packages.iter().flat_map(|package| &package.native_folders);
            crates.flags.extend(native.map(|folder| format!("-L{folder}")));
        }
        crates.identity += &crates.environment.concat();
        Ok(crates)
    }

    /// The packages as `source` sees them: a renamed dependency that it has chosen takes the place
    /// of any other with that crate's name.
    pub(super) fn packages(
        &self,
        source: &Source,
        manifest: &Manifest,
    ) -> Result<Vec<CargoPackage>> {
        self.packages_built_for(source, manifest, false)
    }

    /// Like [`packages`](Self::packages). With `online_judge`, they are built with `ONLINE_JUDGE`
    /// defined, as they will be inside the file that is sent.
    fn packages_built_for(
        &self,
        source: &Source,
        manifest: &Manifest,
        online_judge: bool,
    ) -> Result<Vec<CargoPackage>> {
        let root = &self.workspace.cache.root;
        let build = if online_judge {
            CargoBuild { target: root.join("crates-online"), flags: &source.language.online_judge }
        } else {
            CargoBuild { target: root.join("crates"), flags: &[] }
        };
        let mut packages = self.report(source, manifest, &build)?;
        for key in &source.renamed_crates {
            let dependencies = &packages[SOLUTIONS].dependencies;
            let Some(&(_, index)) =
                dependencies.iter().find(|(name, _)| *name == key.replace('-', "_"))
            else {
                continue;
            };
            let name = packages[index].crate_name.clone();
            packages[SOLUTIONS]
                .dependencies
                .retain(|(other_name, other)| *other_name != name && *other != index);
            packages[SOLUTIONS].dependencies.push((name, index));
        }
        Ok(packages)
    }

    /// Builds the packages and returns cargo's report of them, unless the cached report is still
    /// valid. The `solutions` library is kept up to date only for a source that links it. Other
    /// sources have it bundled, so that editing it does not run cargo.
    fn report(
        &self,
        source: &Source,
        manifest: &Manifest,
        build: &CargoBuild,
    ) -> Result<Vec<CargoPackage>> {
        let compiler = self.resolve_tool(&mut source.language.compile.clone(), &source.language)?;
        let root = &self.workspace.root;
        let cache = &self.workspace.cache;
        let key = || {
            let lock = fs::read_to_string(root.join("Cargo.lock")).unwrap_or_default();
            let texts = [compiler.clone(), manifest.settings.clone(), lock, build.flags.concat()];
            let files = ["Cargo.toml", "solutions/build.rs"].map(|name| stamp(&root.join(name)));
            cache::key(texts.into_iter().chain(files).chain(cargo_settings(root)))
        };
        let text = cache.get(CacheFolder::FACTS, &key()).and_then(|entry| entry.read("account"));
        if let Some(old) = text.and_then(|text| serde_json::from_str::<CachedReport>(&text).ok()) {
            let is_fresh =
                |(reads, state): &(String, String)| Reads::from_text(reads).state() == *state;
            let [dependency_reads, library_reads] = &old.reads;
            self.note_crate_reads(source, &old.reads);
            let is_whole = library_stamps(&old.packages) == old.built;
            let are_dependencies_fresh = is_fresh(dependency_reads);
            let links_library = source.links == Links::All;
            if is_whole && are_dependencies_fresh && (!links_library || is_fresh(library_reads)) {
                return Ok(old.packages);
            }
            // Cargo goes by modification times, and would notice neither damage nor an older file.
            let stale =
                Reads::from_text(if are_dependencies_fresh { "" } else { &dependency_reads.0 });
            if !is_whole || self.clean_local_crates(&stale, build).is_err() {
                _ = fs::remove_dir_all(&build.target);
            }
        }
        cache.remove(CacheFolder::FACTS, &key());
        let start = SystemTime::now();
        let report = self
            .run_cargo(manifest, build)
            .context("cannot build the crates in solutions/Cargo.toml")?;
        let reads = [report.reads, report.library_reads].map(|reads| {
            // An empty state matches nothing, so a file that changed meanwhile is built again.
            let state = if reads.changed_since(start) { String::new() } else { reads.state() };
            (reads.to_text(), state)
        });
        self.note_crate_reads(source, &reads);
        let built = library_stamps(&report.packages);
        let new = CachedReport { packages: report.packages, built, reads };
        cache.put_files(
            CacheFolder::FACTS,
            &key(),
            &[("account", &serde_json::to_string(&new)?.into())],
        )?;
        Ok(new.packages)
    }

    /// Tells the workspace which of the crates' files go into `source`.
    fn note_crate_reads(&self, source: &Source, reads: &[(String, String); 2]) {
        let lists = reads.iter().take(if source.links == Links::All { 2 } else { 1 });
        let files = lists.flat_map(|(list, _)| Reads::from_text(list).files);
        self.workspace.files_read.note(&source.path, files);
    }
}
