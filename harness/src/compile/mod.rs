//! Builds a source into a program, or finds the program that was built from it before.

mod cargo;
mod crates;
mod diagnostics;
mod header;
mod host;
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

pub use one_file::{Caution, Destination, Flaw, OneFile};
pub use profile::{Profile, TRACE_FILE};
pub use program::Program;

use crate::base::cache::{self, CacheFolder, Entry};
use crate::base::files::write_in;
use crate::base::language::Family;
use crate::base::units::Size;
use crate::bundle::Source;
use crate::process::{Cancel, Limits, Runner};
use crate::workspace::Workspace;
use anyhow::Result;
use profile::TRACE_TEXT;
use reads::Reads;
use run::Compiled;
use std::fs;
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

/// An entry with this file holds no program, but what else its key has to cover.
const READS_FILE: &str = ".reads";

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub profile: Profile,
    pub online_judge: bool,
    /// It makes another program only where the stack is set at link time.
    pub stack: Size,
}

impl Options {
    /// For a build that is only meant to show whether the source compiles.
    pub fn to_prove(online_judge: bool) -> Options {
        Options { profile: Profile::Judge, online_judge, stack: Limits::TOOL.stack }
    }
}

fn program_file() -> String {
    format!("program{}", std::env::consts::EXE_SUFFIX)
}

pub enum Built<T = Program> {
    Program(T),
    /// The compiler's messages, pointing into the user's files.
    Rejected(String),
}

/// How the compiler is run for one source.
struct Invocation {
    command: Vec<String>,
    environment: Vec<String>,
    /// Changes with the compiler, and with what the command names.
    identity: String,
    /// Apart from the command, so that one precompiled header serves every limit.
    stack_flag: Option<String>,
}

pub struct Compiler<'a> {
    workspace: &'a Workspace,
    cancel: Cancel,
    /// Whether a package's `build` script is contained.
    is_contained: bool,
    /// Started only when a tool has to run.
    runner: Mutex<Option<Runner>>,
}

impl<'a> Compiler<'a> {
    pub fn new(workspace: &'a Workspace, cancel: Cancel, is_contained: bool) -> Compiler<'a> {
        Compiler { workspace, cancel, is_contained, runner: Mutex::new(None) }
    }

    /// Where a profile does not suit, or is only a shortcut and fails, the program is the judge's.
    pub fn build(&self, source: &Arc<Source>, options: Options) -> Result<Built> {
        if source.is_scripted {
            return self.build_by_script(source, options);
        } else if !options.profile.is_shortcut() && options.profile.suits(source) {
            return self.build_exactly(source, options);
        }
        let judges = Options { profile: Profile::Judge, ..options };
        let cache = &self.workspace.cache;
        let no_static_libc = cache::key(["no static libc"]);
        let is_static = options.profile == Profile::Static;
        if !options.profile.suits(source)
            || (is_static && cache.get(CacheFolder::FACTS, &no_static_libc).is_some())
        {
            return self.build_exactly(source, judges);
        }
        self.build_exactly(source, options).or_else(|_| {
            let built = self.build_exactly(source, judges)?;
            if is_static {
                cache.put_files(CacheFolder::FACTS, &no_static_libc, &[])?;
            }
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
        let tool = command.first().map_or("", String::as_str);
        let stack_flag = self.stack_flag(language.family, [tool, &identity], options.stack)?;
        let mut environment = Vec::new();
        if language.family == Family::Rust {
            let manifest = self.workspace.manifest()?;
            let edition = source.edition.as_ref().unwrap_or(&manifest.edition);
            command.iter_mut().for_each(|word| *word = word.replace("{edition}", edition));
            let mut crates = self.crates_for(source, &manifest)?;
            command.append(&mut crates.flags);
            identity += &crates.identity;
            environment = crates.environment;
        }
        command.extend(source.search_flags());
        identity += &reads::surroundings(&command);
        Ok(Invocation { command, environment, identity, stack_flag })
    }

    fn build_exactly(&self, source: &Arc<Source>, options: Options) -> Result<Built> {
        let start = Instant::now();
        let language = &source.language;
        let invocation = self.invocation(source, options)?;
        let mut run = language.run.clone();
        let mut run_flags = Vec::new();
        run_flags.extend(language.online_judge_run.iter().filter(|_| options.online_judge));
        run_flags.extend(language.debug_run.iter().filter(|_| options.profile == Profile::Debug));
        if run.first().is_some_and(|tool| tool.ends_with(&language.name)) {
            run.splice(1..1, run_flags.into_iter().cloned());
        }
        self.resolve_tool(&mut run, language)?;
        let name = source.given_name();
        let companions = source.companions.iter().flat_map(|(name, text)| [name, text]);
        let Invocation { command, identity, stack_flag, .. } = &invocation;
        let parts =
            [identity, &name].into_iter().chain(command).chain(stack_flag).chain(companions);
        let key = cache::key(parts.map(String::as_bytes).chain([source.bytes()]));

        let (found, messages) = match self.find(&key) {
            Some(found) => (Some(found), None),
            None => {
                let (found, messages) = self.compile(source, invocation, options.profile, &key)?;
                (found, Some(source.map.translate_diagnostics(&source.name, &messages)))
            }
        };
        let Some((entry, key)) = found else {
            return Ok(Built::Rejected(messages.unwrap_or_default()));
        };
        Ok(Built::Program(Program {
            source: Arc::clone(source),
            options,
            key,
            compiled_in: messages.is_some().then(|| start.elapsed()),
            warnings: lints::telling(source, &messages.unwrap_or_default()),
            alias: program::alias_for(&entry.folder, &run)?,
            run,
            entry,
        }))
    }

    /// The program for a key, and the whole key, which also covers what the compiler read.
    fn find(&self, key: &str) -> Option<(Entry, String)> {
        let entry = self.workspace.cache.get(CacheFolder::PROGRAMS, key)?;
        let Some(reads) = entry.read(READS_FILE) else { return Some((entry, key.to_string())) };
        let key = cache::key([key, &Reads::from_text(&reads).state()]);
        Some((self.workspace.cache.get(CacheFolder::PROGRAMS, &key)?, key))
    }

    /// Like [`find`](Self::find), and with the compiler's messages.
    fn compile(
        &self,
        source: &Source,
        Invocation { mut command, environment, identity, stack_flag }: Invocation,
        profile: Profile,
        key: &str,
    ) -> Result<(Option<(Entry, String)>, String)> {
        let cache = &self.workspace.cache;
        let is_incremental = profile.is_incremental(source);
        let own_place = cache::key(
            command
                .iter()
                .map(String::as_bytes)
                .chain([source.path.as_os_str().as_encoded_bytes()]),
        );
        let work = cache.build_folder(if is_incremental { &own_place } else { "plain" })?;
        // rustc trusts its saved object files, so damage to them has to be caught here.
        if is_incremental && !work.is_whole() {
            work.empty_subfolder("incremental")?;
        }
        let folder = work.empty_subfolder("made")?;
        let list_file = folder.join(reads::LIST_FILE);
        _ = fs::remove_file(&list_file);
        write_in(&folder, &source.name, source.bytes().to_vec())?;
        for (name, text) in &source.companions {
            write_in(&folder, name, text.as_str())?;
        }
        if command.iter().any(|word| word == TRACE_FILE) {
            write_in(&folder, TRACE_FILE, TRACE_TEXT)?;
        }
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
                let whole_key = self.record(key, &reads, start)?;
                (
                    Some((cache.put(CacheFolder::PROGRAMS, &whole_key, &folder)?, whole_key)),
                    messages,
                )
            }
        };
        if is_incremental {
            _ = work.seal();
        }
        Ok(outcome)
    }

    /// Keeps what a build that began at `start` read, and returns the key for its program.
    fn record(&self, key: &str, reads: &Reads, start: SystemTime) -> Result<String> {
        let cache = &self.workspace.cache;
        if reads.is_empty() {
            return Ok(key.to_string());
        }
        let state = reads.state();
        if reads.changed_since(start) {
            // Nothing will look for this key, so the next run builds anew.
            return Ok(cache::key([key, &format!("{start:?}")]));
        }
        cache.remove(CacheFolder::PROGRAMS, key);
        cache.put_files(CacheFolder::PROGRAMS, key, &[(READS_FILE, &reads.to_text().into())])?;
        Ok(cache::key([key, &state]))
    }
}
