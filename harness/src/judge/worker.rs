//! A place to run one case: the solution, and beside it a checker or an interactor.

use super::Cause;
use super::capture::Capture;
use super::rule::{failure_of, under_caps};
use crate::base::blob::Blob;
use crate::base::files::write_in;
use crate::base::json;
use crate::base::paths::shown;
use crate::base::text::clean::LineFeeds;
use crate::base::text::escape::brief;
use crate::base::units::Size;
use crate::compile::{Profile, Program};
use crate::leetcode::RESULT_FILE;
use crate::process::{
    Cancel, ContainmentGaps, Execution, HOST, Job, Limits, Runner, Stdin, Stop, Streams, Tail,
};
use crate::workspace::Settings;
use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

pub struct Worker {
    pub runner: Runner,
    /// With a scratch folder that the solution cannot touch.
    jury_runner: Option<Runner>,
    pub(super) is_contained: bool,
    pub cancel: Cancel,
}

/// What came of running a program.
#[derive(Clone)]
pub struct Run {
    pub profile: Profile,
    pub is_contained: bool,
    pub execution: Execution,
    /// Why it failed, if it did whatever it printed.
    pub failure: Option<Cause>,
    pub output: Blob,
    /// So many bytes of the output are known to equal the answer's.
    pub known_equal: u64,
    /// Its two ends, if it is long.
    pub stderr: String,
    pub(super) long_stderr: Option<Blob>,
    /// Its standard output, when the result goes elsewhere.
    pub printed: Blob,
}

/// What a run cost.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Figures {
    #[serde(rename = "cpu_ms", serialize_with = "json::plain")]
    pub cpu: Duration,
    #[serde(rename = "wall_ms", serialize_with = "json::plain")]
    pub wall: Duration,
    #[serde(rename = "memory_kib", serialize_with = "json::plain")]
    pub memory: Size,
    /// The program took less memory than can be measured.
    #[serde(rename = "memory_at_most")]
    pub is_memory_floor: bool,
}

impl Figures {
    /// The larger of each.
    pub fn max(self, other: Figures) -> Figures {
        let larger = if self.memory > other.memory { self } else { other };
        Figures { cpu: self.cpu.max(other.cpu), wall: self.wall.max(other.wall), ..larger }
    }
}

impl Run {
    pub fn figures(&self) -> Figures {
        let Execution { cpu, wall, memory, is_memory_floor, .. } = self.execution;
        Figures { cpu, wall, memory, is_memory_floor }
    }

    pub fn whole_stderr(&self) -> Blob {
        self.long_stderr.clone().unwrap_or_else(|| self.stderr.as_str().into())
    }

    /// `limits` are the problem's; the program may have been let run for longer.
    pub fn new(program: &Program, execution: Execution, limits: &Limits, errors: Tail) -> Run {
        let stderr = program.source.translate(&errors.text());
        let failure = failure_of(&execution, limits, &stderr, &program.source.language)
            .map(|cause| under_caps(cause, execution.exit, limits));
        Run {
            profile: program.options.profile,
            is_contained: false,
            execution,
            failure,
            output: Blob::default(),
            known_equal: 0,
            stderr,
            long_stderr: errors.whole(),
            printed: Blob::default(),
        }
    }
}

/// How to run a solution, apart from its input.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub settings: &'a Settings,
    pub limits: Limits,
    /// It is stopped only at this multiple of the time limit, to learn whether it was close.
    pub patience: f64,
}

impl Conditions<'_> {
    pub fn job(&self, program: &Program, arguments: &[OsString]) -> Job {
        program
            .job(arguments, Limits { cpu: self.limits.cpu.mul_f64(self.patience), ..self.limits })
    }
}

impl Worker {
    pub fn new(is_contained: bool, cancel: Cancel) -> Result<Worker> {
        Ok(Worker { runner: Runner::new(is_contained)?, jury_runner: None, is_contained, cancel })
    }

    pub fn gaps(&self) -> ContainmentGaps {
        self.runner.gaps()
    }

    pub fn close(&self) {
        self.jury_runner.iter().chain([&self.runner]).for_each(Runner::close);
    }

    /// The solution's runner and the interactor's.
    pub fn both_runners(&mut self) -> Result<(&mut Runner, &mut Runner)> {
        let judge = match &mut self.jury_runner {
            Some(runner) => runner,
            none => none.insert(Runner::new(self.is_contained)?),
        };
        Ok((&mut self.runner, judge))
    }

    /// Runs a solution on `input`, through files if the problem says so. Knowing the `answer`
    /// only spares storing the output.
    pub fn solve(
        &mut self,
        program: &Program,
        conditions: Conditions,
        input: &Blob,
        answer: Option<&Blob>,
    ) -> Result<Run> {
        let Conditions { settings, limits, .. } = conditions;
        let is_leetcode = program.source.leetcode.is_some();
        let result_file =
            if is_leetcode { Some(RESULT_FILE) } else { settings.output_file.as_deref() };
        let input_file = settings.input_file.as_deref().filter(|_| !is_leetcode);
        self.runner.empty_scratch()?;
        let stdin = match input_file {
            Some(name) => {
                write_in(self.runner.scratch(), name, input.clone()).map(|_| Stdin::Empty)?
            }
            None => Stdin::Given(input),
        };
        let job = conditions.job(program, &Vec::from_iter(is_leetcode.then(|| RESULT_FILE.into())));
        let mut stdout = Capture::new(answer.filter(|_| result_file.is_none()));
        let mut stderr = Tail::default();
        let streams = Streams { stdin, stdout: &mut stdout, stderr: &mut stderr };
        let mut execution = self.runner.run(&job, streams, &self.cancel)?;
        let (printed, known_equal) = stdout.finish().context("cannot keep the output")?;
        let Some(name) = result_file else {
            return Ok(Run {
                output: printed,
                known_equal,
                ..Run::new(program, execution, &limits, stderr)
            });
        };

        // On a full disk the file may be missing or cut short, with nothing else to show for it.
        self.runner.check_room()?;
        let path = self.runner.scratch().join(name);
        let output = path
            .symlink_metadata()
            .is_ok_and(|file| file.is_file())
            .then(|| open_written(&path))
            .transpose()?;
        if output.as_ref().is_some_and(|output| output.len() > limits.output.0) {
            execution.stopped = Some(Stop::Output);
        }
        let mut run = Run::new(program, execution, &limits, stderr);
        if output.is_none() && run.failure.is_none() {
            run.failure = Some(if is_leetcode {
                Cause::NoReturn
            } else {
                Cause::NoOutputFile(name.to_string())
            });
        }
        Ok(Run { output: output.unwrap_or_default(), printed, ..run })
    }

    /// Runs a program in the scratch folder as it is.
    pub fn run(
        &mut self,
        program: &Program,
        arguments: &[OsString],
        limits: Limits,
        input: Option<&Blob>,
    ) -> Result<Run> {
        program.lay_out(self.runner.scratch())?;
        let stdin = input.map_or(Stdin::Empty, Stdin::Given);
        let mut stdout = Capture::new(None);
        let mut stderr = Tail::default();
        let streams = Streams { stdin, stdout: &mut stdout, stderr: &mut stderr };
        let execution = self.runner.run(&program.job(arguments, limits), streams, &self.cancel)?;
        Ok(Run { output: stdout.finish()?.0, ..Run::new(program, execution, &limits, stderr) })
    }

    /// What a generator prints. That it fails is an error.
    pub fn generate(
        &mut self,
        generator: &Program,
        arguments: &[OsString],
        input: Option<&Blob>,
    ) -> Result<Blob> {
        self.runner.empty_scratch()?;
        let run = self.run(
            generator,
            arguments,
            Limits { output: Size::mib(1024), ..Settings::default().checker_limits() },
            input,
        )?;
        let Some(cause) = run.failure else { return Ok(run.output) };
        let given = match input {
            Some(input) => {
                format!("on the input `{}`", brief(input.slice(0, 400)?.trim_ascii_end(), 80))
            }
            None => format!("for the arguments {}", arguments.join(" ".as_ref()).to_string_lossy()),
        };
        bail!("{} failed {given}: {cause}", shown(&generator.source.path))
    }

    /// A file that the last program wrote in its folder.
    pub fn written_file(&self, name: &str) -> Result<Blob> {
        open_written(&self.runner.scratch().join(&*crate::workspace::FileName::new(name)?))
    }

    /// Runs a solution on the user's own streams.
    pub fn run_live(
        &mut self,
        program: &Program,
        limits: Limits,
        streams: Streams,
    ) -> Result<Option<Cause>> {
        let limits = Limits { output: Size::UNLIMITED, ..limits };
        let execution = self.runner.run(&program.job(&[], limits), streams, &self.cancel)?;
        Ok(Run::new(program, execution, &limits, Tail::default()).failure)
    }
}

/// A file that a program wrote, as it would have on a judge.
fn open_written(path: &Path) -> Result<Blob> {
    let blob = Blob::open(path)?;
    Ok(if HOST.writes_crlf { LineFeeds::of(&blob)? } else { blob })
}
