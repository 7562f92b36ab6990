//! Builds a source into a program, or finds the program that was built from it before.

mod crates;
mod program;
mod rustc;
mod tools;

pub use program::Program;

use crate::bundle::Source;
use crate::cache::{self, Entry, Shelf};
use crate::language::Family;
use crate::paths::shown;
use crate::process::{Cancel, Execution, Exit, Job, Limits, Runner, Stop, Streams, Tail};
use crate::workspace::Workspace;
use anyhow::{Context, Result, anyhow, bail};
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

const PROGRAM_FILE: &str = "program";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// With overflow checks and debug assertions, to explain a failure.
    pub is_checked: bool,
    pub online_judge: bool,
    /// Likely to be edited and built again, which repays keeping the compiler's state.
    pub is_edited_often: bool,
    /// Run so many times that a quicker start repays a slower link.
    pub is_run_often: bool,
}

pub enum Built {
    Program(Program),
    /// The compiler's messages, pointing into the user's files.
    Rejected(String),
}

pub struct Compiler<'a> {
    workspace: &'a Workspace,
    cancel: Cancel,
    /// Started only when a tool has to run.
    runner: Mutex<Option<Runner>>,
}

impl<'a> Compiler<'a> {
    pub fn new(workspace: &'a Workspace, cancel: Cancel) -> Compiler<'a> {
        Compiler { workspace, cancel, runner: Mutex::new(None) }
    }

    pub fn build(&self, source: &Arc<Source>, options: Options) -> Result<Built> {
        let (language, start) = (&source.language, Instant::now());
        let mut command = language.compile.clone();
        command.extend(language.checked.iter().filter(|_| options.is_checked).cloned());
        command.extend(language.online_judge.iter().filter(|_| options.online_judge).cloned());
        let identity = self.resolve_tool(&mut command, language)?;
        let mut run = language.run.clone();
        self.resolve_tool(&mut run, language)?;
        let mut crates = crates::Crates::default();
        if language.family == Family::Rust {
            let manifest = self.workspace.manifest()?;
            command
                .iter_mut()
                .for_each(|word| *word = word.replace("{edition}", &manifest.edition));
            crates = self.crates_for(source, &manifest, &identity)?;
            command.append(&mut crates.flags);
        }

        let linking = options.is_run_often.to_string();
        let companions = source.companions.iter().flat_map(|(name, text)| [name, text]);
        let key = cache::key(
            [&identity, &linking, &crates.identity, &source.name, &source.text]
                .into_iter()
                .chain(&command)
                .chain(companions),
        );
        let (entry, compiled_in) = match self.workspace.cache.get(Shelf::PROGRAMS, &key) {
            Some(entry) => (entry, None),
            None => match self.compile(source, &command, options, &key)? {
                Ok(entry) => (entry, Some(start.elapsed())),
                Err(messages) => {
                    return Ok(Built::Rejected(
                        source.map.translate_diagnostics(&source.name, &messages),
                    ));
                }
            },
        };
        Ok(Built::Program(Program { source: Arc::clone(source), key, compiled_in, run, entry }))
    }

    /// Builds a program that the problem relies on, for which a rejection is an error.
    pub fn build_helper(&self, source: Source) -> Result<Program> {
        let source = Arc::new(source);
        match self.build(&source, Options { is_run_often: true, ..Options::default() })? {
            Built::Program(program) => Ok(program),
            Built::Rejected(messages) => {
                let start: Vec<&str> = messages.lines().take(30).collect();
                bail!("{} does not compile\n{}", shown(&source.path), start.join("\n"))
            }
        }
    }

    fn compile(
        &self,
        source: &Source,
        command: &[String],
        options: Options,
        key: &str,
    ) -> Result<Result<Entry, String>> {
        let is_rustc = source.language.family == Family::Rust && rustc::is_rustc(command);
        let is_incremental = is_rustc && options.is_edited_often;
        let place =
            cache::key(command.iter().map(String::as_bytes).chain([
                source.path.as_os_str().as_encoded_bytes(),
                &[options.is_run_often.into()],
            ]));
        let work =
            self.workspace.cache.build_folder(if is_incremental { &place } else { "plain" })?;
        let attempt = |shortcuts: &[String]| -> Result<Option<String>> {
            let folder = work.empty_subfolder("made")?;
            let files = [(&source.name, &source.text)]
                .into_iter()
                .chain(source.companions.iter().map(|(name, text)| (name, text)));
            for (name, text) in files {
                let path = folder.join(name);
                let written = fs::create_dir_all(path.parent().unwrap_or(&folder))
                    .and_then(|()| fs::write(&path, text));
                written.with_context(|| format!("cannot write {}", shown(&path)))?;
            }
            self.run_compiler(source, &[command, shortcuts].concat(), &folder)
        };
        let rejection = if is_rustc {
            self.with_shortcuts(&work, options, command, attempt)?
        } else {
            attempt(&[])?
        };
        let outcome = match rejection {
            Some(messages) => Err(messages),
            None => {
                Ok(self.workspace.cache.put(Shelf::PROGRAMS, key, &work.folder.join("made"))?)
            }
        };
        if is_incremental {
            _ = work.seal();
        }
        Ok(outcome)
    }

    /// Returns the compiler's messages if it rejects the source. A compiler that fails for any
    /// other reason is an error, never the solution's fault.
    fn run_compiler(
        &self,
        source: &Source,
        command: &[String],
        folder: &Path,
    ) -> Result<Option<String>> {
        let fill = |word: &String| -> Vec<OsString> {
            if word == "{source}" {
                let is_source = |name: &&String| {
                    name.rsplit('.').next().is_some_and(|end| {
                        source.language.extensions.iter().any(|known| known == end)
                    })
                };
                return [&source.name]
                    .into_iter()
                    .chain(source.companions.iter().map(|(name, _)| name).filter(is_source))
                    .map(Into::into)
                    .collect();
            }
            vec![
                word.replace("{source}", &source.name)
                    .replace("{program}", PROGRAM_FILE)
                    .replace("{dir}", ".")
                    .into(),
            ]
        };
        if command.is_empty() {
            return Ok(None);
        }
        let mut printed = Tail::default();
        let (execution, errors) =
            self.run_tool(command.iter().flat_map(fill).collect(), folder, &mut printed)?;
        let messages = errors + &printed.text();
        const MISHAPS: [&str; 5] = [
            "No space left on device",
            "Disk quota exceeded",
            "internal compiler error",
            "error: linker `",
            "File too large",
        ];
        let is_link_failure =
            messages.contains("error: linking with") && !messages.contains("undefined");
        let is_mishap = is_link_failure
            || messages.lines().any(|line| {
                !line.contains(" | ") && MISHAPS.iter().any(|mishap| line.contains(mishap))
            });
        match (execution.stopped, execution.exit) {
            (None, Exit::Code(0)) => Ok(None),
            (Some(Stop::Cpu | Stop::Memory), _) => {
                Ok(Some("error: the compiler ran out of time or memory".to_string()))
            }
            (None, Exit::Code(1..=100)) if !is_mishap => Ok(Some(messages)),
            _ => {
                let last: Vec<String> = messages
                    .lines()
                    .rev()
                    .take(8)
                    .map(|line| crate::text::escape::brief(line, 200))
                    .collect();
                let last: Vec<String> = last.into_iter().rev().collect();
                Err(anyhow!(
                    "{} failed while building {}, through no fault of the source\n{}",
                    command[0],
                    shown(&source.path),
                    last.join("\n")
                ))
            }
        }
    }

    /// Runs a compiler or the like, uncontained, and returns its stderr too.
    fn run_tool(
        &self,
        command: Vec<OsString>,
        folder: &Path,
        stdout: &mut dyn Write,
    ) -> Result<(Execution, String)> {
        let mut runner = self.runner.lock().unwrap_or_else(PoisonError::into_inner);
        let runner = match &mut *runner {
            Some(runner) => runner,
            none => none.insert(Runner::new(false)?),
        };
        let job = Job { folder: Some(folder.to_path_buf()), ..Job::new(command, Limits::TOOL) };
        let mut errors = Tail::default();
        let execution =
            runner.run(&job, Streams { stdin: None, stdout, stderr: &mut errors }, &self.cancel)?;
        Ok((execution, errors.text()))
    }

    /// What a tool prints, if it succeeds.
    fn ask_tool(&self, command: &[&str]) -> Result<String> {
        let mut printed = Vec::new();
        let (execution, errors) = self.run_tool(
            command.iter().map(Into::into).collect(),
            &self.workspace.root,
            &mut printed,
        )?;
        anyhow::ensure!(
            execution.succeeded(),
            "`{}` failed\n{}",
            command.join(" "),
            errors.trim_end()
        );
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }
}
