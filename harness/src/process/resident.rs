//! Keeps a program running, so that it can answer many requests and start only once.

use super::system::{FromProgram, Poll, ToProgram, handle_of};
use super::{Cancel, Job, Limits, Runner};
use crate::base::blob::CHUNK;
use anyhow::Result;
use std::time::{Duration, Instant};

/// A program that answers each request on its standard input with a line that holds `mark`.
pub struct Resident {
    runner: Runner,
    job: Job,
    mark: &'static str,
    /// How long it may take to start. It then answers once, unasked.
    start_time: Duration,
    /// `None` while it is not running.
    pipes: Option<Pipes>,
    buffer: Vec<u8>,
}

struct Pipes {
    stdin: ToProgram,
    stdout: FromProgram,
    stderr: FromProgram,
}

impl Resident {
    /// The job's limit on memory holds for all requests together, and that on output for each.
    pub fn new(runner: Runner, job: Job, mark: &'static str) -> Resident {
        let start_time = job.limits.cpu + job.limits.idle;
        let limits = Limits { cpu: Limits::FOREVER, idle: Limits::FOREVER, ..job.limits };
        let job = Job { limits, ..job };
        Resident { runner, job, mark, start_time, pipes: None, buffer: vec![0; CHUNK] }
    }

    /// Returns all that it printed for `request`, and how long that took. If it ends, or takes
    /// longer than `patience`, this returns `None`, and the next request starts it again.
    pub fn ask(
        &mut self,
        request: &[u8],
        patience: Duration,
        cancel: &Cancel,
    ) -> Result<Option<(Vec<u8>, Duration)>> {
        if self.pipes.is_none() {
            self.start()?;
            self.exchange(&[], self.start_time, cancel)?;
        }
        let started = Instant::now();
        let output = self.exchange(request, patience, cancel)?;
        Ok(output.map(|output| (output, started.elapsed())))
    }

    fn start(&mut self) -> Result<()> {
        self.runner.empty_scratch()?;
        let (stdin, their_stdin) = ToProgram::new()?;
        let (stdout, their_stdout) = FromProgram::new()?;
        let (stderr, their_stderr) = FromProgram::new()?;
        let theirs = [&their_stdin, &their_stdout, &their_stderr].map(handle_of);
        self.runner.start(&self.job, theirs)?;
        self.pipes = Some(Pipes { stdin, stdout, stderr });
        Ok(())
    }

    /// Stops the program unless it answers, since a late answer would be taken for the next one.
    fn exchange(
        &mut self,
        request: &[u8],
        patience: Duration,
        cancel: &Cancel,
    ) -> Result<Option<Vec<u8>>> {
        let output = self.wait_for_answer(request, Instant::now() + patience, cancel);
        if !matches!(output, Ok(Some(_))) {
            self.stop();
        }
        output
    }

    fn wait_for_answer(
        &mut self,
        mut unsent: &[u8],
        deadline: Instant,
        cancel: &Cancel,
    ) -> Result<Option<Vec<u8>>> {
        let Some(pipes) = &mut self.pipes else { return Ok(None) };
        let mut output = Vec::new();
        while !ends_with_answer(&output, self.mark) {
            if !unsent.is_empty() {
                let Ok(count) = pipes.stdin.offer(unsent) else { return Ok(None) };
                unsent = &unsent[count..];
            }
            let time_left = deadline.saturating_duration_since(Instant::now());
            let mut poll = Poll::new(cancel.handles());
            let has_ended = poll.reading(self.runner.supervisor.handle());
            let has_stdout = poll.reading(pipes.stdout.handle());
            let has_stderr = poll.reading(pipes.stderr.handle());
            if !unsent.is_empty() {
                poll.writing(pipes.stdin.handle());
            }
            let ready = poll.wait(Some(time_left))?;
            cancel.check()?;
            let is_too_long = output.len() as u64 > self.job.limits.output.0;
            if ready.has(has_ended) || time_left.is_zero() || is_too_long {
                return Ok(None);
            }
            if ready.has(has_stderr) && pipes.stderr.take(&mut self.buffer)?.is_none() {
                return Ok(None);
            }
            if ready.has(has_stdout) {
                let Some(bytes) = pipes.stdout.take(&mut self.buffer)? else { return Ok(None) };
                output.extend_from_slice(bytes);
            }
        }
        Ok(Some(output))
    }

    fn stop(&mut self) {
        if let Some(_open_until_it_ends) = self.pipes.take() {
            self.runner.supervisor.stop();
            _ = self.runner.finish(&self.job);
        }
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        self.stop();
    }
}

fn ends_with_answer(output: &[u8], mark: &str) -> bool {
    let Some(lines) = output.strip_suffix(b"\n") else { return false };
    let last_line = &lines[memchr::memrchr(b'\n', lines).map_or(0, |end| end + 1)..];
    memchr::memmem::find(last_line, mark.as_bytes()).is_some()
}
