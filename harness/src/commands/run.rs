//! `run`: the solution on the user's own input.

use super::{CASE_LIMIT, Context, Format, Output, Status, Target, read_argument};
use crate::bundle::Source;
use crate::judge::Jury;
use crate::process::{Limits, Streams};
use crate::report::json;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;
use serde_json::json;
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

        context.with_judge(&workspace, None, |judge| {
            let Some(program) = context.build(judge, &problem, &path, 1, &self.output)? else { return Ok(Status::Failed) };
            let failure = judge.with_bench(|bench| {
                let Some(input) = &input else {
                    let (stdin, mut stdout) = (io::stdin(), Relay(|bytes: &[u8]| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())));
                    let mut stderr = Translator { source: &program.source, pending: Vec::new() };
                    let ended = bench.run_live(&program, problem.limits(), Streams { stdin: Some(stdin.as_fd()), stdout: &mut stdout, stderr: &mut stderr });
                    stderr.flush()?;
                    let is_unread = |error: &anyhow::Error| error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
                    return ended.or_else(|error| if is_unread(&error) { Ok(None) } else { Err(error) });
                };
                let run = Jury::bare(&problem).run(bench, &program, input, Limits { cpu: Limits::FOREVER, idle: Limits::FOREVER, ..problem.limits() })?;
                if self.output.format == Format::Json {
                    let (verdict, message) = run.failure.clone().unwrap_or((crate::verdict::Verdict::Unchecked, String::new()));
                    let fields = json!({"problem": problem.name, "verdict": verdict.code(), "message": message, "output": run.output.to_text()?, "printed": run.printed.to_text()?, "stderr": run.stderr});
                    context.json(json::merged(fields, json::figures(Some(run.execution))));
                } else {
                    _ = run.printed.write_to(&mut io::stderr()).and_then(|()| io::stderr().write_all(run.stderr.as_bytes()));
                    run.output.scan(run.output.len(), |chunk| {
                        console.write(chunk);
                        Ok(true)
                    })?;
                }
                Ok(run.failure)
            })?;
            failure.iter().for_each(|(verdict, reason)| console.aside(format!("{verdict}: {reason}")));
            Ok(if failure.is_some() { Status::Failed } else { Status::Passed })
        })
    }
}

/// Passes on each write at once, since a prompt may lack its line break.
struct Relay<F>(F);

impl<F: FnMut(&[u8]) -> io::Result<()>> Write for Relay<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
