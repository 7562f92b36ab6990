//! Builds a program whose folder has `build` and `run` scripts, as Kattis's format defines them.

use super::tools::{find_on_path, stamp};
use super::{Built, Compiler, Options, Profile, Program};
use crate::base::blob::Blob;
use crate::base::cache::{self, CacheFolder};
use crate::base::filesystem::make_executable;
use crate::base::language::Unavailable;
use crate::base::paths::{name_of, relative_name, shown};
use crate::base::units::Size;
use crate::bundle::Source;
use crate::process::{HOST, Job, Limits, Runner, Stdin, Streams, Tail};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

/// The tools that the format lets the scripts rely on. They are part of the cache key.
const TOOLS: [&str; 3] = ["cc", "c++", "python3"];

impl Compiler<'_> {
    /// The command that runs `script` through the shell, which also works without a `#!` line.
    fn through_shell(&self, script: &str) -> Result<Vec<String>> {
        let shell = find_on_path(HOST.shell, &self.workspace.root).ok_or_else(|| {
            let fix = "install one, such as Git's, and put it on the PATH";
            Unavailable(format!("`build` and `run` scripts need the shell `{}`; {fix}", HOST.shell))
        })?;
        Ok([&shell.to_string_lossy(), "-c", r#"exec "$0" "$@""#, script]
            .map(str::to_string)
            .to_vec())
    }

    pub(super) fn build_by_script(&self, source: &Arc<Source>, options: Options) -> Result<Built> {
        let start = Instant::now();
        let cache = &self.workspace.cache;
        let tools = TOOLS.iter().filter_map(|tool| find_on_path(tool, &self.workspace.root));
        let mut parts: Vec<String> = tools.map(|tool| stamp(&tool)).collect();
        for file in all_files(&source.path)? {
            parts.extend([
                relative_name(&source.path, &file),
                Blob::open(&file)?.hash()?.to_string(),
            ]);
        }
        let key = cache::key(parts);
        let (entry, compiled_in) = match cache.get(CacheFolder::PROGRAMS, &key) {
            Some(entry) => (entry, None),
            None => {
                let work = cache.build_folder("plain")?;
                let output_folder = work.empty_subfolder("made")?;
                if let Err(messages) = self.run_build_script(&source.path, &output_folder)? {
                    return Ok(Built::Rejected(messages));
                }
                (cache.put(CacheFolder::PROGRAMS, &key, &output_folder)?, Some(start.elapsed()))
            }
        };
        Ok(Built::Program(Program {
            source: Arc::clone(source),
            options: Options { profile: Profile::Judge, ..options },
            key,
            compiled_in,
            warnings: Vec::new(),
            run: self.through_shell("{dir}/run")?,
            entry,
            alias: None,
        }))
    }

    /// Builds a copy of `folder`, and leaves the program in `output_folder`. The inner error is the
    /// message for a script that failed.
    fn run_build_script(&self, folder: &Path, output_folder: &Path) -> Result<Result<(), String>> {
        let mut runner = Runner::new(self.is_contained)?;
        let scratch = runner.scratch().to_path_buf();
        // Archives lose the executable bit, and Windows adds a CR that breaks a `#!` line.
        copy_executable(folder, &scratch, "\r\n", "\n")?;
        if scratch.join("build").is_file() {
            let limits = Limits { output: Size::mib(1024), ..Limits::TOOL };
            let job =
                Job::new(self.through_shell("./build")?.iter().map(Into::into).collect(), limits);
            let mut printed = Tail::default();
            let mut errors = Tail::default();
            let streams =
                Streams { stdin: Stdin::Empty, stdout: &mut printed, stderr: &mut errors };
            let execution = runner.run(&job, streams, &self.cancel)?;
            if !execution.succeeded() {
                runner.check_disk_space()?;
                let help = if execution.was_denied {
                    "\n  help: the sandbox denied it something; `--no-sandbox` lifts that"
                } else {
                    ""
                };
                let output = errors.text() + &printed.text();
                return Ok(Err(format!("error: its `build` script failed{help}\n{output}")));
            }
        }
        if !scratch.join("run").is_file() {
            return Ok(Err("error: its `build` script makes no `run`".to_string()));
        }
        // The scratch folder is about to be removed, so its path in a script becomes `.`. That
        // works because each run's own folder has links to the same files.
        copy_executable(&scratch, output_folder, &scratch.to_string_lossy(), ".").map(Ok)
    }
}

/// Lists the files below `folder`, including hidden ones, since a script may use any.
fn all_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().collect::<Result<Vec<_>, _>>()?;
    let files = entries.into_iter().filter(|entry| entry.file_type().is_file());
    Ok(files.map(walkdir::DirEntry::into_path).collect())
}

/// Copies a folder, makes its files executable, and replaces `old` with `new` in its scripts.
fn copy_executable(from: &Path, to: &Path, old: &str, new: &str) -> Result<()> {
    for file in all_files(from)? {
        let target = to.join(relative_name(from, &file));
        let mut content = Blob::open(&file)?;
        let is_script =
            ["build", "run"].contains(&name_of(&file).as_str()) || content.slice(0, 2)? == b"#!";
        if is_script && let Ok(text) = String::from_utf8(content.to_vec()?) {
            content = text.replace(old, new).into();
        }
        fs::create_dir_all(target.parent().unwrap_or(to))
            .and_then(|()| content.copy_to(&mut File::create(&target)?))
            .and_then(|()| make_executable(&target))
            .with_context(|| format!("cannot write {}", shown(&target)))?;
    }
    Ok(())
}
