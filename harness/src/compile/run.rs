//! Runs a compiler, and distinguishes a rejected source from a failure of the machine.

use super::lints::without_warnings;
use super::reads::LIST_FILE;
use super::{Compiler, program_file};
use crate::base::files::write_in;
use crate::base::language::{Family, Unavailable};
use crate::base::paths::{name_of, shown};
use crate::base::text::escape::brief;
use crate::bundle::Source;
use crate::process::{Execution, Exit, Job, Limits, Runner, Stdin, Stop, Streams, Tail};
use anyhow::{Result, anyhow};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::sync::PoisonError;

/// Phrases that compilers print when the machine is at fault.
const MACHINE_FAILURES: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "File size limit exceeded",
    "internal compiler error",
    "signal terminated program",
    "terminated with signal",
];

/// How a run of the compiler ended. `printed` is its stdout, and `messages` its stderr.
pub enum Compiled {
    Done { printed: String, messages: String },
    Rejected(String),
}

impl Compiler<'_> {
    /// Compiles in `folder`, which holds the source. A compiler that fails for any other reason
    /// than the source is an error.
    pub(super) fn run_compiler(
        &self,
        source: &Source,
        command: &[String],
        environment: &[String],
        folder: &Path,
    ) -> Result<Compiled> {
        let Some(tool) = command.first() else {
            return Ok(Compiled::Done { printed: String::new(), messages: String::new() });
        };
        let mut printed = Vec::new();
        let name = source.given_name();
        let (execution, errors) = self.run_tool_with(
            fill_placeholders(source, &name, command),
            environment,
            folder,
            &mut printed,
        )?;
        let mut messages = errors.text();
        let printed = String::from_utf8_lossy(&printed).into_owned();
        if execution.succeeded() {
            return Ok(Compiled::Done { printed, messages });
        } else if let Some(Stop::Cpu | Stop::Memory) = execution.stopped {
            return Ok(Compiled::Rejected(
                "error: the compiler ran out of time or memory".to_string(),
            ));
        }
        // A C compiler's standard output holds only the list of reads.
        if source.language.family == Family::C {
            messages = without_warnings(&messages);
        } else {
            messages += &printed;
        }
        // A quoted line of the source, or an error about one, can contain any phrase.
        let blames_machine = |line: &str| {
            let is_about_source =
                line.contains(" | ") || (line.contains(&name) && !line.contains("error writing"));
            !is_about_source && MACHINE_FAILURES.iter().any(|failure| line.contains(failure))
        };
        let could_be_rejection =
            matches!((execution.stopped, execution.exit), (None, Exit::Code(1..=100)))
                && !messages.trim().is_empty()
                && !messages.lines().any(blames_machine);
        if could_be_rejection
            && (messages.contains(&name) || self.builds_empty_program(source, command, folder)?)
        {
            return Ok(Compiled::Rejected(messages));
        }
        Err(self.compiler_failure(source, tool, &messages))
    }

    /// The error for a compiler that failed although the source is not at fault.
    fn compiler_failure(&self, source: &Source, tool: &str, messages: &str) -> anyhow::Error {
        let lines: Vec<String> = messages.lines().map(|line| brief(line, 200)).collect();
        let last = lines[lines.len().saturating_sub(8)..].join("\n");
        let version = if source.language.family == Family::Java { "-version" } else { "--version" };
        if source.language.family != Family::Other && self.ask_tool(&[tool, version]).is_err() {
            let tool = name_of(tool.trim_end_matches(EXE_SUFFIX).as_ref());
            let language = &source.language.name;
            return anyhow!(Unavailable(format!(
                "`{tool}`, which {language} needs, is missing or does not work; install it\n{last}"
            )));
        }
        anyhow!(
            "{tool} failed while building {}, through no fault of the source\n{last}",
            shown(&source.path)
        )
    }

    /// Whether the command can build a program that does nothing, which shows that the compiler
    /// works. It is assumed to if no such program is known for the language.
    fn builds_empty_program(
        &self,
        source: &Source,
        command: &[String],
        folder: &Path,
    ) -> Result<bool> {
        if source.language.smallest.is_empty() {
            return Ok(true);
        }
        for (name, _) in &source.companions {
            write_in(folder, name, "")?;
        }
        write_in(folder, &source.name, source.language.smallest)?;
        let command = fill_placeholders(source, &source.name, command);
        let (execution, _) = self.run_tool(command, folder, &mut std::io::sink())?;
        Ok(execution.succeeded())
    }

    /// Runs a compiler or a similar tool without containment. Also returns its stderr.
    pub(super) fn run_tool(
        &self,
        command: Vec<OsString>,
        folder: &Path,
        stdout: &mut dyn Write,
    ) -> Result<(Execution, String)> {
        let (execution, errors) = self.run_tool_with(command, &[], folder, stdout)?;
        Ok((execution, errors.text()))
    }

    /// Like [`run_tool`](Self::run_tool), with extra `NAME=value` settings in the environment.
    pub(super) fn run_tool_with(
        &self,
        command: Vec<OsString>,
        environment: &[String],
        folder: &Path,
        stdout: &mut dyn Write,
    ) -> Result<(Execution, Tail)> {
        let idle_runners = || self.idle_runners.lock().unwrap_or_else(PoisonError::into_inner);
        let idle = idle_runners().pop();
        let mut runner = idle.map_or_else(|| Runner::new(false), Ok)?;
        // This makes GCC list its reads even when a script or a user-defined language calls it.
        let list =
            (folder != self.workspace.root).then(|| format!("SUNPRO_DEPENDENCIES={LIST_FILE}"));
        let environment = list.iter().chain(environment).map(Into::into).collect();
        let job =
            Job { folder: Some(folder.to_path_buf()), environment, command, limits: Limits::TOOL };
        let mut errors = Tail::default();
        let execution = runner.run(
            &job,
            Streams { stdin: Stdin::Empty, stdout, stderr: &mut errors },
            &self.cancel,
        )?;
        idle_runners().push(runner);
        Ok((execution, errors))
    }

    /// Runs a tool in the workspace's root, and returns what it prints. It has to succeed.
    pub(super) fn ask_tool(&self, command: &[&str]) -> Result<String> {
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

/// Fills in a compiler's command. A `{source}` that is a whole word becomes `name`, followed by the
/// companions that are sources too.
pub fn fill_placeholders(source: &Source, name: &String, command: &[String]) -> Vec<OsString> {
    let fill = |word: &String| -> Vec<OsString> {
        if word == "{source}" {
            let is_source = |name: &&String| {
                name.rsplit('.')
                    .next()
                    .is_some_and(|end| source.language.extensions.iter().any(|known| known == end))
            };
            return [name]
                .into_iter()
                .chain(source.companions.iter().map(|(name, _)| name).filter(is_source))
                .map(Into::into)
                .collect();
        }
        vec![
            word.replace("{source}", name)
                .replace("{program}", &program_file())
                .replace("{dir}", ".")
                .into(),
        ]
    };
    command.iter().flat_map(fill).collect()
}
