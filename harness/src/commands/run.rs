//! `run`: the solution on the user's own input.

use super::{CASE_LIMIT, Context, Format, Output, Status, Target, read_argument};
use crate::bundle::Source;
use crate::compile::Program;
use crate::judge::{Judge, Run, Worker};
use crate::process::{Limits, Streams};
use crate::report::json;
use crate::verdict::Verdict;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;
use serde_json::json;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::path::Path;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (workspace, console) = (Workspace::find()?, &context.console);
        let (problem, path) = self.target.find(&workspace)?;
        // With files, values or JSON in between, there can be no conversation.
        let uses_files =
            problem.settings.input_file.is_some() || problem.settings.output_file.is_some();
        let is_live = !uses_files
            && self.output.format == Format::Human
            && workspace.source(&problem, &path)?.leetcode.is_none();
        let input = (!is_live)
            .then(|| problem.cleaned(read_argument(Path::new("-"), CASE_LIMIT)?))
            .transpose()?;

        context.with_session(&workspace, None, |session| {
            let Some(program) = context.build(session, &problem, &path, 1, &self.output)? else {
                return Ok(Status::Failed);
            };
            let limits = Limits { cpu: Limits::FOREVER, idle: Limits::FOREVER, ..problem.limits() };
            let failure = session.with_worker(|worker| match &input {
                None => run_live(worker, &program, limits),
                Some(input) => {
                    let run = Judge::bare(&problem).run(worker, &program, input, limits)?;
                    self.print(context, &problem.name, &run).map(|()| run.failure)
                }
            })?;
            failure
                .iter()
                .for_each(|(verdict, reason)| console.aside(format!("{verdict}: {reason}")));
            Ok(if failure.is_some() { Status::Failed } else { Status::Passed })
        })
    }

    fn print(&self, context: &Context, problem: &str, run: &Run) -> Result<()> {
        if self.output.format == Format::Human {
            _ = run.printed.write_to(&mut io::stderr());
            _ = io::stderr().write_all(run.stderr.as_bytes());
            return context.print(&run.output);
        }
        let (verdict, message) = run.failure.clone().unwrap_or((Verdict::Unchecked, String::new()));
        let fields = json!({
            "problem": problem, "verdict": verdict.code(), "message": message,
            "output": run.output.to_text()?,
            "printed": run.printed.to_text()?,
            "stderr": run.stderr,
        });
        context.json(json::merged(fields, json::figures(Some(run.execution))));
        Ok(())
    }
}

fn run_live(
    worker: &mut Worker,
    program: &Program,
    limits: Limits,
) -> Result<Option<(Verdict, String)>> {
    let (stdin, mut stderr) =
        (io::stdin(), Translator { source: &program.source, pending: Vec::new() });
    // Unbuffered, since a prompt may lack its line break.
    let mut stdout = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let ended = worker.run_live(
        program,
        limits,
        Streams { stdin: Some(stdin.as_fd()), stdout: &mut stdout, stderr: &mut stderr },
    );
    stderr.flush()?;
    // A reader that has seen enough, such as `head`, is no failure.
    ended.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(None),
        _ => Err(error),
    })
}

/// Passes on stderr line by line, with places in the bundle turned into the user's own.
struct Translator<'a> {
    source: &'a Source,
    pending: Vec<u8>,
}

impl Write for Translator<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let whole = memchr::memrchr(b'\n', bytes).map_or(0, |last| last + 1);
        self.pending.extend(&bytes[..whole]);
        if whole > 0 || self.pending.len() > crate::blob::CHUNK {
            self.flush()?;
        }
        self.pending.extend(&bytes[whole..]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        _ = io::stderr().write_all(
            self.source
                .translate(&String::from_utf8_lossy(&std::mem::take(&mut self.pending)))
                .as_bytes(),
        );
        Ok(())
    }
}
