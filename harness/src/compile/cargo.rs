//! Has cargo build the `solutions` library, and reads its report of what went into that build.

use super::Compiler;
use super::reads::Reads;
use super::tools::{find_on_path, stamp};
use crate::base::json::list;
use crate::base::paths::{name_of, real};
use crate::bundle::{CargoPackage, Obstacle};
use crate::workspace::Manifest;
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

pub struct CargoReport {
    pub packages: Vec<CargoPackage>,
    /// The files of the local packages that `solutions` depends on, at any depth.
    pub reads: Reads,
    /// The files of the `solutions` library itself.
    pub library_reads: Reads,
}

impl Compiler<'_> {
    /// Runs cargo with the concatenated `arguments`, and returns what it prints.
    fn ask_cargo(&self, arguments: &[&[&str]]) -> Result<String> {
        let cargo =
            find_on_path("cargo", &self.workspace.root).context("`cargo` is not on the PATH")?;
        self.ask_tool(&[&[&*cargo.to_string_lossy()], &arguments.concat()[..]].concat())
    }

    /// Makes cargo rebuild `solutions`, and each package whose manifest is among `reads`.
    pub(super) fn clean_local_crates(&self, reads: &Reads, target: &Path) -> Result<()> {
        let manifests = reads.files.iter().filter(|file| file.ends_with("Cargo.toml"));
        let name = |manifest: &PathBuf| {
            let document: toml_edit::DocumentMut =
                fs::read_to_string(manifest).ok()?.parse().ok()?;
            Some(format!("--package={}", document.get("package")?.get("name")?.as_str()?))
        };
        let packages: Vec<String> = manifests.filter_map(name).collect();
        let packages: Vec<&str> = packages.iter().map(String::as_str).collect();
        let clean = ["clean", "-q", "--release", "--target-dir", &target.to_string_lossy()];
        self.ask_cargo(&[&clean, &["--package=solutions"], &packages]).map(drop)
    }

    /// Builds the library and its dependencies in the folder `target`.
    pub(super) fn run_cargo(&self, manifest: &Manifest, target: &Path) -> Result<CargoReport> {
        let printed = self.ask_cargo(&[
            &["build", "-q", "--release", "-p", "solutions", "--lib"],
            &["--message-format=json-render-diagnostics"],
            &["--target-dir", &target.to_string_lossy()],
        ])?;
        let messages: Vec<Value> =
            printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        // Unless it is told `--no-deps`, cargo fetches the whole workspace's dependencies for this.
        let scope = if manifest.has_dependencies {
            let version = self.ask_cargo(&[&["-vV"]])?;
            let host = version.lines().find_map(|line| line.strip_prefix("host: "));
            format!("--filter-platform={}", host.context("cargo does not name its host")?)
        } else {
            "--no-deps".to_string()
        };
        let metadata = self.ask_cargo(&[&["metadata", "-q", "--format-version=1", &scope]])?;
        let packages = read_packages(&serde_json::from_str(&metadata)?, &messages)
            .context("cargo's account lacks the package `solutions`")?;
        let (reads, library_reads) =
            local_reads(&messages, &packages, &self.workspace.root, target);
        Ok(CargoReport { packages, reads, library_reads })
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_string()
}

/// Lists `solutions` first, and then every package that it needs.
fn read_packages(metadata: &Value, messages: &[Value]) -> Option<Vec<CargoPackage>> {
    let is_solutions =
        |package: &&Value| package["name"] == "solutions" && package["source"].is_null();
    let mut ids = vec![&list(&metadata["packages"]).find(is_solutions)?["id"]];
    let mut packages = Vec::new();
    while let Some(&id) = ids.get(packages.len()) {
        let its_messages: Vec<&Value> =
            messages.iter().filter(|message| message["package_id"] == *id).collect();
        let listed = list(&metadata["packages"]).find(|package| package["id"] == *id)?;
        let mut package = read_package(listed, &its_messages);
        let node = list(&metadata["resolve"]["nodes"]).filter(|node| node["id"] == *id);
        // The dependencies of a procedural macro are not part of the program.
        let is_macro = package.obstacle == Some(Obstacle::ProceduralMacro);
        for dependency in node.flat_map(|node| list(&node["deps"])).filter(|_| !is_macro) {
            let id = &dependency["pkg"];
            let is_normal = list(&dependency["dep_kinds"]).any(|kind| kind["kind"].is_null());
            // The metadata can list more than was built, through another member's features.
            let was_built = messages.iter().any(|message| message["package_id"] == *id);
            if is_normal && was_built {
                let index = ids.iter().position(|known| *known == id).unwrap_or_else(|| {
                    ids.push(id);
                    ids.len() - 1
                });
                package.dependencies.push((text(&dependency["name"]), index));
            }
        }
        packages.push(package);
    }
    Some(packages)
}

/// Reads a package, without its dependencies, from its metadata and the build's messages about it.
fn read_package(listed: &Value, messages: &[&Value]) -> CargoPackage {
    let folder = Path::new(&text(&listed["manifest_path"])).with_file_name("");
    let mut package = CargoPackage {
        name: text(&listed["name"]),
        version: text(&listed["version"]),
        is_published: ["registry+", "sparse+"]
            .iter()
            .any(|prefix| text(&listed["source"]).starts_with(prefix)),
        folder: folder.components().collect(),
        licence: text(&listed["license"]),
        repository: text(&listed["repository"]),
        ..CargoPackage::default()
    };
    let variables = [
        ("CARGO_MANIFEST_DIR", package.folder.display().to_string()),
        ("CARGO_PKG_NAME", package.name.clone()),
        ("CARGO_PKG_VERSION", package.version.clone()),
    ];
    package.environment.extend(variables.map(|(name, value)| (name.to_string(), value)));
    // A package that a procedural macro also needs is built twice. The optimised build is ours.
    let is_library = |message: &&&Value| {
        message["reason"] == "compiler-artifact" && message["target"]["kind"][0] != "custom-build"
    };
    let libraries = messages.iter().filter(is_library);
    if let Some(built) = libraries.max_by_key(|built| built["profile"]["opt_level"] != "0") {
        let target = &built["target"];
        package.crate_name = text(&target["name"]).replace('-', "_");
        package.root = text(&target["src_path"]).into();
        package.edition = text(&target["edition"]);
        package.cfgs.extend(list(&built["features"]).map(|feature| format!("feature={feature}")));
        let is_macro = target["kind"][0] == "proc-macro";
        package.obstacle = is_macro.then_some(Obstacle::ProceduralMacro);
        let mut files = list(&built["filenames"]).map(text);
        package.file = files.find(|file| is_macro || file.ends_with(".rlib")).map(PathBuf::from);
    }
    if let Some(script) =
        messages.iter().find(|message| message["reason"] == "build-script-executed")
    {
        package.cfgs.extend(list(&script["cfgs"]).map(text));
        package.environment.push(("OUT_DIR".to_string(), text(&script["out_dir"])));
        package
            .environment
            .extend(list(&script["env"]).map(|pair| (text(&pair[0]), text(&pair[1]))));
        package.native_folders.extend(list(&script["linked_paths"]).map(text));
        let links = list(&script["linked_libs"]).next().map(|_| Obstacle::NativeCode);
        package.obstacle = package.obstacle.or(links);
    }
    package
}

/// Returns the files that went into the crates that the user can edit: first those of the local
/// dependencies, and then those of the `solutions` library.
fn local_reads(
    messages: &[Value],
    packages: &[CargoPackage],
    root: &Path,
    target: &Path,
) -> (Reads, Reads) {
    let add = |reads: &mut Reads, list: &Path| {
        reads.add_list(&fs::read_to_string(list).unwrap_or_default(), root)
    };
    let mut reads = Reads::default();
    let mut library = Reads::default();
    let solutions = &packages[crate::bundle::SOLUTIONS];
    // Only cargo's list for the whole build includes the files that build scripts read.
    add(&mut reads, &target.join(format!("release/lib{}.d", solutions.crate_name)));
    for artifact in messages.iter().filter(|message| text(&message["package_id"]).contains("path+"))
    {
        let is_library = artifact["target"]["src_path"].as_str() == solutions.root.to_str();
        for file in list(&artifact["filenames"]).map(text) {
            let list = Path::new(&file).with_extension("d");
            let list = list.with_file_name(name_of(&list).replacen("lib", "", 1));
            add(if is_library { &mut library } else { &mut reads }, &list);
        }
        let manifest = artifact["manifest_path"].as_str().map(PathBuf::from);
        reads.files.extend(manifest.filter(|path| path.parent() != Some(&solutions.folder)));
    }
    let is_library = |file: &Path| real(file).is_ok_and(|file| library.files.contains(&file));
    reads.files.retain(|file| !is_library(file) && !file.starts_with(target));
    (reads, library)
}

/// The state of the variables and files that change how cargo builds.
pub fn cargo_settings(root: &Path) -> Vec<String> {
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
