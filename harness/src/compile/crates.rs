//! Lets solutions use the crates in `solutions/Cargo.toml`: cargo builds those once, and each
//! solution still goes straight to `rustc`.

use super::Compiler;
use super::cargo::cargo_settings;
use super::reads::Reads;
use super::tools::stamp;
use crate::base::cache::{self, CacheFolder};
use crate::bundle::{Links, OWN, Package, Source, in_scope};
use crate::workspace::Manifest;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs;
use std::time::SystemTime;

/// What cargo would add to a run of `rustc`.
#[derive(Default)]
pub struct Crates {
    pub flags: Vec<String>,
    pub environment: Vec<String>,
    /// Changes when a crate is rebuilt.
    pub identity: String,
}

/// Cargo's account, and the state of the files for which it holds.
#[derive(Deserialize, Serialize)]
struct Remembered {
    packages: Vec<Package>,
    built: String,
    /// Each list of reads with its state: the other crates', and the library's.
    reads: [(String, String); 2],
}

fn stamps(packages: &[Package]) -> String {
    cache::key(packages.iter().flat_map(|package| &package.file).map(|file| stamp(file)))
}

/// Whether cargo has to be asked before `source` is built. A library's name is known only once it
/// is built (`ac-library-rs` is `ac_library`), so this may miss one; the build then fails.
pub fn may_use_crates(source: &Source, manifest: &Manifest) -> bool {
    manifest.dependencies.iter().map(|key| key.replace('-', "_")).any(|key| {
        source.path_roots.iter().any(|root| key.contains(root.as_str()) || root.contains(&key))
    })
}

impl Compiler<'_> {
    pub(super) fn crates_for(&self, source: &Source, manifest: &Manifest) -> Result<Crates> {
        let mut crates = Crates::default();
        let needs_cargo = match &source.links {
            Links::Named => may_use_crates(source, manifest),
            Links::Only(linked) => !linked.is_empty(),
            Links::All => true,
        };
        if !needs_cargo {
            return Ok(crates);
        }
        let packages = self.packages(source, manifest)?;
        let own = &packages[OWN];
        let mut linked = own.dependencies.clone();
        match &source.links {
            Links::Named => linked.retain(|(name, _)| source.path_roots.contains(name)),
            Links::Only(only) => linked.clone_from(only),
            Links::All => {
                linked = in_scope(&packages);
                crates.flags.push("--crate-name=main".to_string());
                crates.flags.extend(own.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
                let settings =
                    own.environment.iter().map(|(name, value)| format!("{name}={value}"));
                crates.environment.extend(settings);
            }
        }
        for (name, index) in &linked {
            if let Some(file) = packages.get(*index).and_then(|package| package.file.as_ref()) {
                crates.flags.push(format!("--extern={name}={}", file.display()));
                crates.identity += &stamp(file);
            }
        }
        if !linked.is_empty() {
            let folder = self.workspace.cache.root.join("crates/release/deps");
            crates.flags.push(format!("-Ldependency={}", folder.display()));
            let native = packages.iter().flat_map(|package| &package.native_folders);
            crates.flags.extend(native.map(|folder| format!("-L{folder}")));
        }
        crates.identity += &crates.environment.concat();
        Ok(crates)
    }

    /// The packages as `source` sees them.
    pub(super) fn packages(&self, source: &Source, manifest: &Manifest) -> Result<Vec<Package>> {
        let mut packages = self.account(source, manifest)?;
        for key in &source.stand_ins {
            let own = &packages[OWN].dependencies;
            let Some(&(_, index)) = own.iter().find(|(name, _)| *name == key.replace('-', "_"))
            else {
                continue;
            };
            let name = packages[index].crate_name.clone();
            packages[OWN].dependencies.retain(|other| other.0 != name && other.1 != index);
            packages[OWN].dependencies.push((name, index));
        }
        Ok(packages)
    }

    /// Cargo's account, with each package built. The library is kept up to date only for a source
    /// that links it: the others have it bundled, so its edits need no cargo.
    fn account(&self, source: &Source, manifest: &Manifest) -> Result<Vec<Package>> {
        let compiler = self.resolve_tool(&mut source.language.compile.clone(), &source.language)?;
        let root = &self.workspace.root;
        let cache = &self.workspace.cache;
        let key = || {
            let lock = fs::read_to_string(root.join("Cargo.lock")).unwrap_or_default();
            let own = [compiler.clone(), manifest.settings.clone(), lock];
            let files = ["Cargo.toml", "solutions/build.rs"].map(|name| stamp(&root.join(name)));
            cache::key(own.into_iter().chain(files).chain(cargo_settings(root)))
        };
        let target = cache.root.join("crates");
        let text = cache.get(CacheFolder::FACTS, &key()).and_then(|entry| entry.read("account"));
        if let Some(old) = text.and_then(|text| serde_json::from_str::<Remembered>(&text).ok()) {
            let holds =
                |(reads, state): &(String, String)| Reads::from_text(reads).state() == *state;
            let is_whole = stamps(&old.packages) == old.built;
            let are_others_fresh = holds(&old.reads[0]);
            if is_whole && are_others_fresh && (source.links != Links::All || holds(&old.reads[1]))
            {
                return Ok(old.packages);
            }
            // Cargo goes by modification times, and would notice neither damage nor an older file.
            let stale = Reads::from_text(if are_others_fresh { "" } else { &old.reads[0].0 });
            if !is_whole || self.forget_local_crates(&stale, &target).is_err() {
                _ = fs::remove_dir_all(&target);
            }
        }
        cache.remove(CacheFolder::FACTS, &key());
        let start = SystemTime::now();
        let account = self
            .run_cargo(manifest, &target)
            .context("cannot build the crates in solutions/Cargo.toml")?;
        let reads = [account.reads, account.library_reads].map(|reads| {
            (
                reads.to_text(),
                if reads.changed_since(start) { String::new() } else { reads.state() },
            )
        });
        let new =
            Remembered { built: stamps(&account.packages), packages: account.packages, reads };
        cache.put_files(
            CacheFolder::FACTS,
            &key(),
            &[("account", &serde_json::to_string(&new)?.into())],
        )?;
        Ok(new.packages)
    }
}
