//! Has cargo build the `solutions` library, and reads its report of what went into that build.

use super::Compiler;
use super::reads::Reads;
use super::tools::{find_on_path, stamp};
use crate::base::json::list;
use crate::base::paths::{name_of, real, relative_name};
use crate::base::units::Size;
use crate::bundle::{CargoPackage, Obstacle};
use crate::process::{Job, Limits, Runner, Stdin, Streams, Tail};
use crate::workspace::Manifest;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct CargoReport {
    pub packages: Vec<CargoPackage>,
    /// The files of the local packages that `solutions` depends on, at any depth.
    pub reads: Reads,
    /// The files of the `solutions` library itself.
    pub library_reads: Reads,
}

/// Is told how far cargo has got, since a first build can take minutes.
pub trait CargoProgress: Sync {
    /// `count` crates are ready, and the last of them is called `name`.
    fn crate_built(&self, count: usize, name: &str);
}

/// Cargo has no limits: a judge's whole set of crates takes longer than any one source.
const CARGO_LIMITS: Limits =
    Limits { cpu: Limits::FOREVER, idle: Limits::FOREVER, memory: Size::UNLIMITED, ..Limits::TOOL };

/// These override the user's profile. A crate has to link with what plain `rustc -O` builds, and
/// to behave as it will inside the file that is sent.
const JUDGE_PROFILE: [&str; 4] = [
    "CARGO_PROFILE_RELEASE_PANIC=unwind",
    "CARGO_PROFILE_RELEASE_LTO=false",
    "CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS=false",
    "CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS=false",
];

/// Where and how cargo builds the crates.
pub struct CargoBuild<'a> {
    /// The folder for all that cargo writes.
    pub target: PathBuf,
    /// If there are any, each crate gets these flags in place of those in cargo's settings.
    pub flags: &'a [String],
}

/// Collects the messages of a build, and passes on each crate that is ready.
struct MessageReader<'a> {
    unfinished_line: Vec<u8>,
    messages: Vec<Value>,
    progress: Option<&'a dyn CargoProgress>,
}

impl Write for MessageReader<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unfinished_line.extend(bytes);
        while let Some(end) = memchr::memchr(b'\n', &self.unfinished_line) {
            let line: Vec<u8> = self.unfinished_line.drain(..=end).collect();
            let Ok(message) = serde_json::from_slice::<Value>(&line) else { continue };
            if let Some(progress) = self.progress
                && is_library(&message)
                && message["fresh"] == false
            {
                let earlier = self.messages.iter().filter(|message| is_library(message)).count();
                progress.crate_built(earlier + 1, &text(&message["target"]["name"]));
            }
            self.messages.push(message);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Compiler<'_> {
    /// Runs cargo with `arguments`. It has to succeed.
    fn cargo(&self, build: &CargoBuild, arguments: &[&str], stdout: &mut dyn Write) -> Result<()> {
        let root = &self.workspace.root;
        let cargo = find_on_path("cargo", root).context("`cargo` is not on the PATH")?;
        let mut environment = Vec::from(JUDGE_PROFILE.map(OsString::from));
        if !build.flags.is_empty() {
            environment
                .push(format!("CARGO_ENCODED_RUSTFLAGS={}", build.flags.join("\x1f")).into());
        }
        environment.push(format!("CARGO_TARGET_DIR={}", build.target.display()).into());
        // This setting is a template, in which a brace has a meaning. So it is given relative to
        // the root, whose own path may hold one.
        let folder = relative_name(root, &build.target);
        environment.push(format!("CARGO_BUILD_BUILD_DIR={folder}").into());
        let command = [cargo.into()].into_iter().chain(arguments.iter().map(Into::into)).collect();
        let job = Job { command, folder: Some(root.clone()), environment, limits: CARGO_LIMITS };
        let mut errors = Tail::default();
        let streams = Streams { stdin: Stdin::Empty, stdout, stderr: &mut errors };
        let execution = Runner::new(false)?.run(&job, streams, &self.cancel)?;
        let command = arguments.join(" ");
        ensure!(execution.succeeded(), "`cargo {command}` failed\n{}", errors.text().trim_end());
        Ok(())
    }

    /// Runs cargo with `arguments`, and returns what it prints.
    fn ask_cargo(&self, build: &CargoBuild, arguments: &[&str]) -> Result<String> {
        let mut printed = Vec::new();
        self.cargo(build, arguments, &mut printed)?;
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }

    /// This machine's platform. Solutions are built for it, whichever one cargo's settings name.
    fn cargo_host(&self, build: &CargoBuild) -> Result<String> {
        let version = self.ask_cargo(build, &["-vV"])?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        Ok(host.context("cargo does not name its host")?.to_string())
    }

    /// Makes cargo rebuild `solutions`, and each package whose manifest is among `reads`.
    pub(super) fn clean_local_crates(&self, reads: &Reads, build: &CargoBuild) -> Result<()> {
        let manifests = reads.files.iter().filter(|file| file.ends_with("Cargo.toml"));
        let name = |manifest: &PathBuf| {
            let document: toml_edit::DocumentMut =
                fs::read_to_string(manifest).ok()?.parse().ok()?;
            Some(format!("--package={}", document.get("package")?.get("name")?.as_str()?))
        };
        let packages: Vec<String> = manifests.filter_map(name).collect();
        let packages: Vec<&str> = packages.iter().map(String::as_str).collect();
        let host = self.cargo_host(build)?;
        let clean = ["clean", "-q", "--release", "--target", &host, "--package=solutions"];
        self.ask_cargo(build, &[&clean, &packages[..]].concat()).map(drop)
    }

    /// Builds the library and its dependencies.
    pub(super) fn run_cargo(&self, manifest: &Manifest, build: &CargoBuild) -> Result<CargoReport> {
        let host = self.cargo_host(build)?;
        let format = "--message-format=json-render-diagnostics";
        let arguments =
            ["build", "-q", "--release", "-p", "solutions", "--lib", "--target", &host, format];
        let mut reader = MessageReader {
            unfinished_line: Vec::new(),
            messages: Vec::new(),
            progress: self.cargo_progress,
        };
        self.cargo(build, &arguments, &mut reader)?;
        let messages = reader.messages;
        // Unless it is told `--no-deps`, cargo fetches the whole workspace's dependencies for this.
        let scope = if manifest.has_dependencies {
            format!("--filter-platform={host}")
        } else {
            "--no-deps".to_string()
        };
        let metadata = self.ask_cargo(build, &["metadata", "-q", "--format-version=1", &scope])?;
        let packages = read_packages(&serde_json::from_str(&metadata)?, &messages, &host)
            .context("cargo's account lacks the package `solutions`")?;
        let (reads, library_reads) =
            local_reads(&messages, &packages, &self.workspace.root, &build.target);
        Ok(CargoReport { packages, reads, library_reads })
    }
}

fn is_library(message: &Value) -> bool {
    message["reason"] == "compiler-artifact" && message["target"]["kind"][0] != "custom-build"
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_string()
}

/// Lists `solutions` first, and then every package that it needs.
fn read_packages(metadata: &Value, messages: &[Value], host: &str) -> Option<Vec<CargoPackage>> {
    let is_solutions =
        |package: &&Value| package["name"] == "solutions" && package["source"].is_null();
    let mut ids = vec![&list(&metadata["packages"]).find(is_solutions)?["id"]];
    let mut packages = Vec::new();
    while let Some(&id) = ids.get(packages.len()) {
        let its_messages: Vec<&Value> =
            messages.iter().filter(|message| message["package_id"] == *id).collect();
        let listed = list(&metadata["packages"]).find(|package| package["id"] == *id)?;
        let mut package = read_package(listed, &its_messages, host);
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
fn read_package(listed: &Value, messages: &[&Value], host: &str) -> CargoPackage {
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
    // A package that a procedural macro also needs is built twice. The build for the program is
    // the one below a folder that is named after the platform.
    let platform_folders = |path: &Value| text(path).matches(host).count();
    let libraries = messages.iter().filter(|message| is_library(message));
    if let Some(built) = libraries.max_by_key(|built| platform_folders(&built["filenames"][0])) {
        let target = &built["target"];
        package.crate_name = text(&target["name"]).replace('-', "_");
        package.root = text(&target["src_path"]).into();
        package.edition = text(&target["edition"]);
        package.cfgs.extend(list(&built["features"]).map(|feature| format!("feature={feature}")));
        let is_macro = target["kind"][0] == "proc-macro";
        package.obstacle = is_macro.then_some(Obstacle::ProceduralMacro);
        // The metadata may be in a file of its own, without which the library is of no use.
        let is_linked = |file: &String| match file.rsplit('.').next() {
            Some("rlib" | "rmeta") => true,
            extension => is_macro && extension == Some(DLL_EXTENSION),
        };
        package.files.extend(list(&built["filenames"]).map(text).filter(is_linked).map(Into::into));
    }
    let scripts = messages.iter().filter(|message| message["reason"] == "build-script-executed");
    if let Some(script) = scripts.max_by_key(|script| platform_folders(&script["out_dir"])) {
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
    for file in &solutions.files {
        add(&mut reads, &file.with_extension("d"));
    }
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
    const PREFIXES: [&str; 10] = [
        "RUSTFLAGS",
        "RUSTC",
        "CARGO_BUILD_",
        "CARGO_PROFILE_",
        "CARGO_TARGET_",
        "CARGO_ENCODED_",
        "CARGO_UNSTABLE_",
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
