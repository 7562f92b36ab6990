//! `run`: runs a solution on the user's own input, with no time limit.

use crate::base::blob::Blob;
use crate::base::json;
use crate::base::verdict::Verdict;
use crate::bundle::Source;
use crate::compile::Program;
use crate::judge::{Cause, Figures, Judge, Run, Worker};
use crate::process::{Limits, Stdin, Streams, printable};
use crate::session::Session;
use crate::workspace::Problem;
use anyhow::{Result, ensure};
use serde::Serialize;
use std::io::{self, Write};

/// These fields are the JSON of `run`.
#[derive(Serialize)]
pub struct RunResult {
    pub problem: String,
    pub verdict: Verdict,
    #[serde(rename = "message", serialize_with = "json::or_empty")]
    pub failure: Option<Cause>,
    pub output: Blob,
    /// What a solution wrote to standard output, if its result goes to a file instead.
    pub printed: Blob,
    pub stderr: Blob,
    #[serde(flatten)]
    pub figures: Figures,
}

pub enum RunInput {
    /// The solution reads this input, or else the terminal, and writes straight to the terminal.
    /// The result then holds no text.
    Live(Option<Blob>),
    /// The solution reads this input, and what it writes is kept in the result.
    Captured(Blob),
}

pub fn saved_input(session: &Session, problem: &Problem, name: &String) -> Result<Blob> {
    ensure!(
        problem.program("interactor").is_none(),
        "this problem's cases are for its interactor to read\n  help: `harness check --case NAME \
         --verbose` shows the conversation"
    );
    let (cases, _files) =
        session.make_recipes(&Judge::without_jury(problem), vec![problem.only_case(name)?])?;
    problem.read(&cases[0].input)
}

pub fn run(
    session: &Session,
    problem: &Problem,
    program: &Program,
    input: RunInput,
) -> Result<RunResult> {
    let limits = Limits { cpu: Limits::FOREVER, idle: Limits::FOREVER, ..problem.limits() };
    let mut result = RunResult {
        problem: problem.name.clone(),
        verdict: Verdict::Unchecked,
        failure: None,
        output: Blob::default(),
        printed: Blob::default(),
        stderr: Blob::default(),
        figures: Figures::default(),
    };
    match input {
        RunInput::Captured(input) => {
            let judge = Judge::without_jury(problem);
            let run = session.with_worker(|worker| judge.run(worker, program, &input, limits))?;
            let figures = run.figures();
            let stderr = run.whole_stderr();
            let Run { failure, output, printed, .. } = run;
            result = RunResult { failure, output, printed, stderr, figures, ..result };
        }
        RunInput::Live(input) => {
            let stdin = input.as_ref().map_or(Stdin::Inherited, Stdin::Given);
            result.failure =
                session.with_worker(|worker| run_live(worker, program, stdin, limits))?;
        }
    }
    result.verdict = result.failure.as_ref().map_or(Verdict::Unchecked, Cause::verdict);
    Ok(result)
}

fn run_live(
    worker: &mut Worker,
    program: &Program,
    stdin: Stdin,
    limits: Limits,
) -> Result<Option<Cause>> {
    let mut stderr = TranslatedStderr { source: &program.source, pending: Vec::new() };
    let streams = Streams { stdin, stdout: &mut UnbufferedStdout, stderr: &mut stderr };
    let ended = worker.run_live(program, limits, streams);
    stderr.flush()?;
    // It is no failure if the reader stops early, as `head` does.
    ended.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(None),
        _ => Err(error),
    })
}

/// Flushes after every write, so that a prompt without a line break is seen.
struct UnbufferedStdout;

impl Write for UnbufferedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write_all(&printable(bytes)).and_then(|()| self.flush()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Passes stderr on line by line, and turns line numbers of the bundle into those of the user's
/// files.
struct TranslatedStderr<'a> {
    source: &'a Source,
    pending: Vec<u8>,
}

impl Write for TranslatedStderr<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let complete_lines = memchr::memrchr(b'\n', bytes).map_or(0, |last| last + 1);
        self.pending.extend(&bytes[..complete_lines]);
        if complete_lines > 0 || self.pending.len() > crate::base::blob::CHUNK {
            self.flush()?;
        }
        self.pending.extend(&bytes[complete_lines..]);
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
