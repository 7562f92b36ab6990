//! One file for each command: its arguments, and what it does with the other modules.

pub mod add;
pub mod bundle;
pub mod check;
pub mod cli;
pub mod completions;
pub mod generate;
pub mod import;
pub mod init;
pub mod list;
pub mod listen;
pub mod new;
pub mod practice;
pub mod run;
pub mod scale;
pub mod show;
pub mod stress;
pub mod verify;

use crate::blob::Blob;
use crate::cache::{self, Shelf};
use crate::compile::{Built, Program};
use crate::files::TEXT_LIMIT;
use crate::paths::shown;
use crate::process::{Cancel, Cancelled, Gaps};
use crate::report::{Console, json};
use crate::session::Session;
use crate::text::escape::visible_lines;
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context as _, Result, ensure};
use clap::{Args, ValueEnum};
use cli::{Cli, Command};
use serde_json::Value;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The most that a case given on the command line may hold.
const CASE_LIMIT: Size = Size::mib(1024);

/// The exit codes, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
    Interrupted = 130,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Human,
    Json,
}

#[derive(Args)]
struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Args)]
struct Jobs {
    /// How many programs to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

#[derive(Args)]
struct Target {
    /// The problem; it may be left out inside its folder
    #[arg(value_name = "PROBLEM")]
    problem: Option<String>,
    /// Use this file instead of the problem's main.rs
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
}

impl Target {
    fn find(&self, workspace: &Workspace) -> Result<(Problem, PathBuf)> {
        let problem = workspace.select_one(self.problem.as_deref())?;
        let solution = problem.solution(self.solution.as_deref())?;
        Ok((problem, solution))
    }
}

/// What every command has.
struct Context {
    console: Console,
    interrupt: Cancel,
    is_contained: bool,
}

pub fn dispatch(cli: Cli) -> Status {
    let context = match Cancel::on_interrupt(Status::Interrupted as u8) {
        Ok(interrupt) => {
            Context { console: Console::default(), interrupt, is_contained: !cli.no_sandbox }
        }
        Err(error) => {
            Console::default().error(format!("{error:#}"));
            return Status::NotJudged;
        }
    };
    let result = match cli.command {
        Command::Check(arguments) => arguments.run(&context),
        Command::Run(arguments) => arguments.run(&context),
        Command::New(arguments) => arguments.run(&context),
        Command::Add(arguments) => arguments.run(&context),
        Command::List(arguments) => arguments.run(&context),
        Command::Show(arguments) => arguments.run(&context),
        Command::Bundle(arguments) => arguments.run(&context),
        Command::Verify(arguments) => arguments.run(&context),
        Command::Stress(arguments) => arguments.run(&context),
        Command::Gen(arguments) => arguments.run(&context),
        Command::Scale(arguments) => arguments.run(&context),
        Command::Import(arguments) => arguments.run(&context),
        Command::Listen(arguments) => arguments.run(&context),
        Command::Practice(arguments) => arguments.run(&context),
        Command::Init(arguments) => arguments.run(&context),
        Command::Completions(arguments) => arguments.run(&context),
    };
    match context.console.finish().context("cannot write the output").and(result) {
        Ok(status) => status,
        Err(error) if error.is::<Cancelled>() || context.interrupt.check().is_err() => {
            context.console.aside(Cancelled);
            Status::Interrupted
        }
        Err(error) => {
            context.console.error(format!("{error:#}"));
            Status::NotJudged
        }
    }
}

impl Context {
    /// Lends a judge to `work`. Ctrl-C now cancels the work instead of ending the process.
    fn with_session<'a, T>(
        &self,
        workspace: &'a Workspace,
        jobs: Option<&Jobs>,
        work: impl FnOnce(&Session<'a>) -> Result<T>,
    ) -> Result<T> {
        self.with_session_until(self.interrupt.clone(), workspace, jobs, work)
    }

    fn with_session_until<'a, T>(
        &self,
        cancel: Cancel,
        workspace: &'a Workspace,
        jobs: Option<&Jobs>,
        work: impl FnOnce(&Session<'a>) -> Result<T>,
    ) -> Result<T> {
        self.interrupt.defer();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let session = Session::new(
            workspace,
            cancel,
            jobs.and_then(|jobs| jobs.jobs).map_or_else(cores, usize::from),
            self.is_contained,
        );
        let result = work(&session);
        self.warn_of_gaps(workspace, session.gaps());
        result
    }

    /// Says what containment lacks, once for each workspace.
    fn warn_of_gaps(&self, workspace: &Workspace, gaps: Gaps) {
        let all = [
            (gaps.files, "writing outside their folder"),
            (gaps.network, "using the network"),
            (gaps.processes, "starting any number of processes"),
        ];
        let missing = all
            .iter()
            .filter(|(is_missing, _)| *is_missing)
            .map(|(_, what)| *what)
            .collect::<Vec<_>>()
            .join(", ");
        let key = cache::key(["gaps", &missing]);
        if !missing.is_empty() && workspace.cache.get(Shelf::FACTS, &key).is_none() {
            self.console.warn(format!(
                "this system cannot keep judged programs from {missing}; that takes Linux 5.13 \
                 with Landlock and seccomp"
            ));
            _ = workspace.cache.put_files(Shelf::FACTS, &key, &[]);
        }
    }

    /// The solution, built. If it does not compile, that is reported and the result is `None`.
    fn build(
        &self,
        session: &Session,
        problem: &Problem,
        path: &Path,
        runs: usize,
        output: &Output,
    ) -> Result<Option<Program>> {
        match session.build(problem, path, runs)? {
            Built::Program(program) => return Ok(Some(program)),
            Built::Rejected(messages) if output.format == Format::Json => {
                self.json(serde_json::json!({
                    "problem": problem.name,
                    "verdict": Verdict::CompileError.code(),
                    "message": messages,
                }));
            }
            Built::Rejected(messages) => self.console.aside(format!(
                "{} {} does not compile\n{messages}",
                Verdict::CompileError,
                shown(path)
            )),
        }
        Ok(None)
    }

    /// Writes an input or an output as it is.
    fn print(&self, blob: &Blob) -> Result<()> {
        self.console.write_blob(blob, &self.interrupt)
    }

    fn json(&self, fields: Value) {
        self.console.write(json::document(fields).as_bytes());
    }

    /// Prints a result that is a sentence or two, or its fields.
    fn tell(&self, output: &Output, sentence: &str, fields: Value) -> Status {
        match output.format {
            Format::Human => self.console.line(visible_lines(sentence)),
            Format::Json => self.json(fields),
        }
        Status::Passed
    }
}

/// A file named on the command line, where `-` is standard input. It may be a pipe.
fn read_argument(path: &Path, limit: Size) -> Result<Blob> {
    let read = || -> Result<Blob> {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(std::io::stdin())
        } else {
            Box::new(std::fs::File::open(path)?)
        };
        let is_within = path.metadata().map_or(true, |file| file.len() <= limit.0);
        let blob =
            if is_within { Blob::from_reader(source.take(limit.0 + 1))? } else { Blob::default() };
        ensure!(is_within && blob.len() <= limit.0, "it is larger than {limit}, the limit");
        Ok(blob)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Text that was pasted into a file, or into standard input.
fn read_pasted(path: &Path) -> Result<Blob> {
    read_argument(path, TEXT_LIMIT)
}

/// A seed for a run that was given none, short enough to retype.
fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(()) % 1_000_000
}
