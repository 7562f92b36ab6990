//! Builds a source into a program, or finds the program that was built from it before.
//!
//! A cached program is used only if nothing that went into it has changed. Its key is made in two
//! steps, because a compiler says what it read only after it has run:
//!
//! 1. The first key covers what is known beforehand: the source and its companions, the command,
//!    the compiler, the linked crates, and the variables that compilers obey, such as `CPATH`.
//! 2. If the compiler read anything else, the entry for the first key holds only the list of those
//!    [`Reads`]. The program is stored under a second key, which adds their present state.
//!
//! The cache itself checks each entry against a digest before use, and bounds its folders.
//!
//! Compilers and cargo run without containment. Only a package's own `build` script is contained.

mod cargo;
mod crates;
mod diagnostics;
mod header;
mod host;
mod libcxx;
mod lints;
mod one_file;
mod profile;
mod program;
mod reads;
mod run;
mod rust_file;
mod scripts;
mod tools;
mod unbundled;

pub use cargo::CargoProgress;
pub use libcxx::STAND_IN_FOLDER;
pub use one_file::{Caution, ChangedBehaviour, Destination, Flaw, OneFile, Reductions};
pub use profile::{Profile, TRACE_FILE};
pub use program::Program;

use crate::base::cache::{self, CacheFolder, Entry};
use crate::base::files::write_in;
use crate::base::language::{Family, Language};
use crate::base::units::Size;
use crate::bundle::Source;
use crate::process::{Cancel, Limits, Runner};
use crate::workspace::Workspace;
use anyhow::Result;
use profile::TRACE_TEXT;
use reads::Reads;
use run::Compiled;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

/// An entry with this file holds no program. The file lists the [`Reads`] for the second key.
const READS_FILE: &str = ".reads";

/// How to build a source.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub profile: Profile,
    /// Whether `ONLINE_JUDGE` is defined.
    pub online_judge: bool,
    /// The size of the stack. It changes the program only where the stack is set at link time.
    pub stack: Size,
}

impl Options {
    /// The options for a build that only shows whether the source compiles.
    pub fn to_prove(online_judge: bool) -> Options {
        Options { profile: Profile::Judge, online_judge, stack: Limits::TOOL.stack }
    }
}

fn program_file() -> String {
    format!("program{}", std::env::consts::EXE_SUFFIX)
}

/// The result of a build. A failure of the machine or the compiler is an error instead.
pub enum Built<T = Program> {
    Program(T),
    /// The compiler's messages, pointing into the user's files.
    Rejected(String),
}

/// Work to do while the compiler runs on this source. It is not called if the program is cached.
pub type Meanwhile<'a> = &'a mut dyn FnMut(&Arc<Source>);

/// How the compiler is run for one source.
struct Invocation {
    command: Vec<String>,
    environment: Vec<String>,
    /// Text that changes with the compiler, and with the files that the command names.
    identity: String,
    /// Kept apart from `command`, so that one precompiled header serves every memory limit.
    stack_flag: Option<String>,
}

/// A program in the cache.
struct CachedProgram {
    entry: Entry,
    /// The full key, which also covers what the compiler read.
    key: String,
}

/// Builds programs for one workspace.
pub struct Compiler<'a> {
    workspace: &'a Workspace,
    cancel: Cancel,
    pub cargo_progress: Option<&'a dyn CargoProgress>,
    /// Whether a package's `build` script is contained.
    is_contained: bool,
    /// The runners that are not in use. One is started only when a tool has to run.
    idle_runners: Mutex<Vec<Runner>>,
}

impl<'a> Compiler<'a> {
    pub fn new(workspace: &'a Workspace, cancel: Cancel, is_contained: bool) -> Compiler<'a> {
        Compiler {
            workspace,
            cancel,
            cargo_progress: None,
            is_contained,
            idle_runners: Mutex::default(),
        }
    }

    /// Builds `source`, or takes it from the cache. It falls back to the judge's profile if the
    /// requested one does not suit the source, or if static linking fails.
    pub fn build(&self, source: &Arc<Source>, options: Options) -> Result<Built> {
        self.build_while(source, options, &mut |_| {})
    }

    fn build_while(
        &self,
        source: &Arc<Source>,
        options: Options,
        meanwhile: Meanwhile,
    ) -> Result<Built> {
        let driven = source.with_driver().map(Arc::new);
        let source = driven.as_ref().unwrap_or(source);
        let judge_options = Options { profile: Profile::Judge, ..options };
        if source.is_scripted {
            return self.build_by_script(source, options);
        } else if !options.profile.suits(source) {
            return self.build_exactly(source, judge_options, meanwhile);
        } else if options.profile != Profile::Static {
            return self.build_exactly(source, options, meanwhile);
        }
        let cache = &self.workspace.cache;
        let no_static_libc = cache::key(["no static libc"]);
        if cache.get(CacheFolder::FACTS, &no_static_libc).is_some() {
            return self.build_exactly(source, judge_options, meanwhile);
        }
        self.build_exactly(source, options, meanwhile).or_else(|_| {
            let built = self.build_exactly(source, judge_options, meanwhile)?;
            cache.put_files(CacheFolder::FACTS, &no_static_libc, &[])?;
            Ok(built)
        })
    }

    fn invocation(&self, source: &Source, options: Options) -> Result<Invocation> {
        let language = &source.language;
        let mut command = options.profile.command(source);
        if options.online_judge {
            command.extend(language.online_judge.iter().cloned());
        }
        let mut identity = self.resolve_tool(&mut command, language)?;
        if language.family == Family::C {
            self.adapt_to_c_compiler(&mut command, &identity)?;
        }
        let tool = command.first().map_or("", String::as_str);
        let stack_flag = self.stack_flag(language.family, [tool, &identity], options.stack)?;
        let mut environment = Vec::new();
        if language.family == Family::Rust {
            let manifest = self.workspace.manifest()?;
            let edition = source.edition.as_ref().unwrap_or(&manifest.edition);
            command.iter_mut().for_each(|word| *word = word.replace("{edition}", edition));
            let mut crates = self.crates_for(source, &manifest, options.online_judge)?;
            command.append(&mut crates.flags);
            identity += &crates.identity;
            environment = crates.environment;
        }
        command.extend(source.search_flags());
        let emptied = source.emptied_search_paths();
        identity += &emptied.concat();
        environment.extend(emptied);
        identity += &reads::environment_state(&command);
        Ok(Invocation { command, environment, identity, stack_flag })
    }

    /// Builds with the requested profile, and no fallback.
    fn build_exactly(
        &self,
        source: &Arc<Source>,
        options: Options,
        meanwhile: Meanwhile,
    ) -> Result<Built> {
        let start = Instant::now();
        let invocation = self.invocation(source, options)?;
        let language = &source.language;
        let run = self.run_command(language, options)?;
        let name = source.given_name();
        let companions = source.companions.iter().flat_map(|(name, text)| [name, text]);
        let Invocation { command, identity, stack_flag, .. } = &invocation;
        let parts =
            [identity, &name].into_iter().chain(command).chain(stack_flag).chain(companions);
        let key = cache::key(parts.map(String::as_bytes).chain([source.bytes()]));

        let (found, messages) = match self.find_program(source, &key) {
            Some(found) => (Some(found), None),
            None => {
                let (found, messages) = std::thread::scope(|scope| {
                    let compiling =
                        scope.spawn(|| self.compile(source, invocation, options.profile, &key));
                    meanwhile(source);
                    compiling.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })?;
                (found, Some(source.map.translate_diagnostics(&source.name, &messages)))
            }
        };
        let Some(CachedProgram { entry, key }) = found else {
            return Ok(Built::Rejected(messages.unwrap_or_default()));
        };
        Ok(Built::Program(Program {
            source: Arc::clone(source),
            options,
            key,
            compiled_in: messages.is_some().then(|| start.elapsed()),
            warnings: lints::likely_bugs(source, &messages.unwrap_or_default()),
            alias: program::alias_for(&entry.folder, &run)?,
            run,
            entry,
        }))
    }

    /// The command that runs a program of `language`, with its placeholders still unfilled.
    fn run_command(&self, language: &Language, options: Options) -> Result<Vec<String>> {
        let mut run = language.run.clone();
        let mut flags = Vec::new();
        if options.online_judge {
            flags.extend(&language.online_judge_run);
        }
        if options.profile == Profile::Debug {
            flags.extend(&language.debug_run);
        }
        // The flags are for the language's own runtime, and would confuse any other tool.
        if run.first().is_some_and(|tool| tool.ends_with(&language.name)) {
            run.splice(1..1, flags.into_iter().cloned());
        }
        self.resolve_tool(&mut run, language)?;
        Ok(run)
    }

    /// Looks up a program by its first key, following the second key if there is one.
    fn find_program(&self, source: &Source, key: &str) -> Option<CachedProgram> {
        let cache = &self.workspace.cache;
        let entry = cache.get(CacheFolder::PROGRAMS, key)?;
        let Some(reads) = entry.read(READS_FILE) else {
            return Some(CachedProgram { entry, key: key.to_string() });
        };
        let reads = Reads::from_text(&reads);
        let key = cache::key([key, &reads.state()]);
        self.workspace.files_read.note(&source.path, reads.files);
        Some(CachedProgram { entry: cache.get(CacheFolder::PROGRAMS, &key)?, key })
    }

    /// Runs the compiler and caches the program. Returns that, unless the source was rejected, and
    /// the compiler's messages.
    fn compile(
        &self,
        source: &Source,
        Invocation { mut command, environment, identity, stack_flag }: Invocation,
        profile: Profile,
        key: &str,
    ) -> Result<(Option<CachedProgram>, String)> {
        let cache = &self.workspace.cache;
        let is_incremental = profile.is_incremental(source);
        let source_path = source.path.as_os_str().as_encoded_bytes();
        let incremental_folder =
            cache::key(command.iter().map(String::as_bytes).chain([source_path]));
        let work =
            cache.build_folder(if is_incremental { &incremental_folder } else { "plain" })?;
        // rustc trusts its saved object files, so damage to them has to be caught here.
        if is_incremental && !work.is_whole() {
            work.empty_subfolder("incremental")?;
        }
        let folder = work.empty_subfolder("made")?;
        let list_file = folder.join(reads::LIST_FILE);
        _ = fs::remove_file(&list_file);
        write_sources(source, &command, &folder)?;
        command.extend(reads::flags(&source.language));

        let header = self.precompiled(source, &command, &identity)?;
        command.extend(stack_flag);
        command.extend(header.iter().map(|header| format!("-I{}", header.entry.folder.display())));

        let start = SystemTime::now();
        let outcome = match self.run_compiler(source, &command, &environment, &folder)? {
            Compiled::Rejected(messages) => (None, messages),
            Compiled::Done { printed, messages } => {
                let mut reads = Reads::default();
                reads.add_list(&printed, &folder);
                reads.add_list(&fs::read_to_string(&list_file).unwrap_or_default(), &folder);
                reads.forget_below(&work.folder)?;
                if let Some(header) = header {
                    reads.forget_below(&header.entry.folder)?;
                    reads.files.extend(header.reads.files);
                }
                let key = self.record_reads(key, &reads, start)?;
                self.workspace.files_read.note(&source.path, reads.files);
                let entry = cache.put(CacheFolder::PROGRAMS, &key, &folder)?;
                (Some(CachedProgram { entry, key }), messages)
            }
        };
        if is_incremental {
            _ = work.seal();
        }
        Ok(outcome)
    }

    /// Stores the list of what a build read under its first `key`, and returns the key for the
    /// program itself. The build began at `start`.
    fn record_reads(&self, key: &str, reads: &Reads, start: SystemTime) -> Result<String> {
        let cache = &self.workspace.cache;
        if reads.is_empty() {
            return Ok(key.to_string());
        }
        let state = reads.state();
        if reads.changed_since(start) {
            // The program may be stale already. No lookup makes this key, so the next run rebuilds.
            return Ok(cache::key([key, &format!("{start:?}")]));
        }
        cache.remove(CacheFolder::PROGRAMS, key);
        cache.put_files(CacheFolder::PROGRAMS, key, &[(READS_FILE, &reads.to_text().into())])?;
        Ok(cache::key([key, &state]))
    }
}

/// Writes the files that `command` compiles into `folder`.
fn write_sources(source: &Source, command: &[String], folder: &Path) -> Result<()> {
    write_in(folder, &source.name, source.bytes().to_vec())?;
    for (name, text) in &source.companions {
        write_in(folder, name, text.as_str())?;
    }
    if command.iter().any(|word| word == TRACE_FILE) {
        write_in(folder, TRACE_FILE, TRACE_TEXT)?;
    }
    if libcxx::is_used_by(command) {
        libcxx::write_stand_in(folder)?;
    }
    Ok(())
}
