//! Finds compilers and interpreters, and tells their versions apart without starting them.

use super::Compiler;
use crate::base::cache::{self, CacheFolder};
use crate::base::filesystem::identity;
use crate::base::language::{Family, Language, Unavailable};
use crate::base::paths::name_of;
use crate::process::HOST;
use anyhow::Result;
use same_file::is_same_file;
use std::env::{self, consts::EXE_EXTENSION};
use std::path::{Path, PathBuf};

/// The variables and files that decide which toolchain a version manager picks.
const CHOOSING_VARIABLES: [&str; 3] = ["RUSTUP_TOOLCHAIN", "RUSTUP_HOME", "PYENV_VERSION"];
const CHOOSING_FILES: [&str; 3] = ["rust-toolchain.toml", "rust-toolchain", ".python-version"];
/// On Windows, the `python3` in this folder may only open the Store, so it is tried last.
const STORE_FOLDER: &str = "WindowsApps";

impl Compiler<'_> {
    /// Replaces the first word of `command` with the tool's path, and returns text that changes
    /// with the tool's version.
    pub(super) fn resolve_tool(
        &self,
        command: &mut [String],
        language: &Language,
    ) -> Result<String> {
        let Some(name) = command.first_mut().filter(|name| !name.starts_with('{')) else {
            return Ok(String::new());
        };
        let fix = if language.family == Family::Rust {
            "install Rust from https://rustup.rs"
        } else {
            "install it"
        };
        let missing = || {
            Unavailable(format!(
                "`{name}`, which {} needs, is not on the PATH; {fix}",
                language.name
            ))
        };
        let overridden = env::var("RUSTC").ok().filter(|path| name == "rustc" && !path.is_empty());
        let alternatives = if name == "python3" { HOST.pythons } else { &[] };
        let names =
            [overridden.as_deref().unwrap_or(name)].into_iter().chain(alternatives.iter().copied());
        let mut candidates =
            Vec::from_iter(names.filter_map(|name| find_on_path(name, &self.workspace.root)));
        candidates.sort_by_key(|found| is_in(found, STORE_FOLDER));
        let mut failure = None;
        for found in candidates {
            let is_proxy = is_proxy(&found);
            // These arguments make the tool say where it really is.
            let arguments: &[&str] = match language.family {
                Family::Rust if name == "rustc" => &["--print", "sysroot"],
                Family::Python if is_proxy => &["-c", "import sys; print(sys.executable)"],
                _ => &[],
            };
            let real = if arguments.is_empty() {
                Ok(found.clone())
            } else {
                self.real_tool(&found, arguments)?
            };
            let real = match real {
                Ok(real) => real,
                Err(_) if !is_proxy => found.clone(),
                Err(reason) => {
                    failure = failure.or(Some(reason).filter(|_| !is_in(&found, STORE_FOLDER)));
                    continue;
                }
            };
            // A proxy is bypassed, since it only adds start-up time. Any other wrapper is kept,
            // since it may add flags.
            let tool = if is_proxy { &real } else { &found };
            *name = tool.to_string_lossy().into_owned();
            return Ok(stamp(tool) + &stamp(&real));
        }
        let broken = |reason: String| {
            Unavailable(format!("`{name}`, which {} needs, does not work: {reason}", language.name))
        };
        Err(failure.map_or_else(missing, broken).into())
    }

    /// Runs `found` with `arguments` to learn where the real tool is. The answer is cached until
    /// something changes that could make a version manager pick another. The inner error says why
    /// there is no answer, in the version manager's own words.
    fn real_tool(&self, found: &Path, arguments: &[&str]) -> Result<Result<PathBuf, String>> {
        let home = env::home_dir().unwrap_or_default();
        let rustup = env::var_os("RUSTUP_HOME").map_or(home.join(".rustup"), PathBuf::from);
        let in_folders = self
            .workspace
            .root
            .ancestors()
            .flat_map(|folder| CHOOSING_FILES.map(|name| folder.join(name)));
        let files = in_folders.chain([
            found.to_path_buf(),
            rustup.join("settings.toml"),
            home.join(".pyenv/version"),
        ]);
        let key = cache::key(
            files
                .map(|file| stamp(&file))
                .chain(CHOOSING_VARIABLES.map(|name| env::var(name).unwrap_or_default())),
        );

        let remembered =
            self.workspace.cache.get(CacheFolder::FACTS, &key).and_then(|entry| entry.read("path"));
        if let Some(path) = remembered.map(PathBuf::from).filter(|path| path.is_file()) {
            return Ok(Ok(path));
        }
        let answer = self.ask_tool(&[&[&*found.to_string_lossy()], arguments].concat());
        self.cancel.check()?;
        let answer = match answer {
            Ok(answer) => answer,
            Err(error) => return Ok(Err(error.to_string())),
        };
        let path = Path::new(answer.trim());
        let path = if path.is_dir() {
            path.join("bin").join("rustc").with_extension(EXE_EXTENSION)
        } else {
            path.to_path_buf()
        };
        self.workspace.cache.put_files(
            CacheFolder::FACTS,
            &key,
            &[("path", &path.to_string_lossy().into_owned().into())],
        )?;
        Ok(if path.is_file() { Ok(path) } else { Err(format!("{} is missing", path.display())) })
    }
}

pub fn find_on_path(name: &str, root: &Path) -> Option<PathBuf> {
    which::which_in(name, env::var_os("PATH"), root).ok()
}

/// Whether the folder that directly holds `path` is called `folder`.
fn is_in(path: &Path, folder: &str) -> bool {
    path.parent().is_some_and(|parent| name_of(parent) == folder)
}

/// Whether `path` is a version manager's or a launcher's substitute for the real tool.
fn is_proxy(path: &Path) -> bool {
    let rustup = path.with_file_name("rustup").with_extension(EXE_EXTENSION);
    is_in(path, "shims")
        || is_in(path, STORE_FOLDER)
        || path.file_stem().is_some_and(|stem| stem == "py")
        || is_same_file(rustup, path).unwrap_or(false)
}

/// Text that changes whenever the file is replaced.
pub fn stamp(path: &Path) -> String {
    identity(path).map(|facts| format!("{} {facts:?}", path.display())).unwrap_or_default()
}
