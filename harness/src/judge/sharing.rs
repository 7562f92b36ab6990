//! Lets the runs of a program share one process, which saves starting it. That is possible for a
//! solution in LeetCode's style, through its driver, and for Python, through `forking.py`.
//!
//! A shared run may be changed by those before it, and its time and memory are not exact. So
//! whoever asks for sharing has to repeat a failure alone before reporting it.

use super::function::{turns, with_result};
use super::worker::Conditions;
use super::{Run, Worker};
use crate::base::blob::Blob;
use crate::base::units::Size;
use crate::compile::Program;
use crate::leetcode::{Exchange, REPLY_MARK};
use crate::process::{Execution, Exit, HOST, Job, Resident, Runner, Tail};
use crate::workspace::Settings;
use anyhow::Result;
use std::collections::hash_map::Entry;
use std::time::Duration;

/// A call that takes more than this part of its time limit is made alone, to measure it properly.
const PART_OF_LIMIT: u32 = 4;
/// On a larger input, starting Python is a small part of the time.
const LARGEST_INPUT: Size = Size(64 << 10);
const FORKING: &str = include_str!("forking.py");

impl Worker {
    /// Does `work`, whose runs may share a process with earlier ones. Also returns whether any did.
    pub fn sharing<T>(&mut self, work: impl FnOnce(&mut Worker) -> T) -> (T, bool) {
        self.sharing.is_on = true;
        let result = work(self);
        self.sharing.is_on = false;
        (result, std::mem::take(&mut self.sharing.was_used))
    }

    /// Ends the processes that were kept for sharing.
    pub fn end_shared_processes(&mut self) {
        self.sharing.residents.clear();
    }

    /// Returns `None` if the call has to be made alone: it may not share, or it did not go well.
    pub(super) fn call_shared(
        &mut self,
        program: &Program,
        conditions: Conditions,
        exchange: &Exchange,
    ) -> Result<Option<Run>> {
        let job = || conditions.job(program, &[]);
        let Some((output, time)) =
            self.ask(program, job, exchange.request().as_bytes(), conditions)?
        else {
            return Ok(None);
        };
        let output = String::from_utf8_lossy(&output);
        let Some((_, Some(reply))) = turns(&output).next() else { return Ok(None) };
        let run = with_result(shared_run(program, conditions, time), exchange, reply);
        Ok(self.used_if_clean(run))
    }

    /// Like [`call_shared`](Self::call_shared), for a program that reads standard input.
    pub(super) fn run_shared(
        &mut self,
        program: &Program,
        conditions: Conditions,
        input: &Blob,
    ) -> Result<Option<Run>> {
        let Settings { input_file, output_file, .. } = conditions.settings;
        let uses_files = input_file.is_some() || output_file.is_some();
        if !self.sharing.is_on || !can_fork(program) || uses_files || input.len() > LARGEST_INPUT.0
        {
            return Ok(None);
        }
        let job = || {
            let mut job = conditions.job(program, &[]);
            let source = job.command.len() - 1;
            job.command.splice(source..source, ["-c", FORKING, REPLY_MARK].map(Into::into));
            job
        };
        let mut request = format!("{}\n", input.len()).into_bytes();
        request.extend_from_slice(&input.slice(0, input.len())?);
        let Some((reply, time)) = self.ask(program, job, &request, conditions)? else {
            return Ok(None);
        };
        let Some(output) = reply.strip_suffix(format!("\n{REPLY_MARK}0\n").as_bytes()) else {
            return Ok(None);
        };
        Ok(self.used_if_clean(Run {
            output: output.to_vec().into(),
            ..shared_run(program, conditions, time)
        }))
    }

    fn ask(
        &mut self,
        program: &Program,
        job: impl FnOnce() -> Job,
        request: &[u8],
        conditions: Conditions,
    ) -> Result<Option<(Vec<u8>, Duration)>> {
        if !self.sharing.is_on {
            return Ok(None);
        }
        let resident = match self.sharing.residents.entry(program.key.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                place.insert(Resident::new(Runner::new(self.is_contained)?, job(), REPLY_MARK))
            }
        };
        resident.ask(request, conditions.limits.cpu / PART_OF_LIMIT, &self.cancel)
    }

    fn used_if_clean(&mut self, run: Run) -> Option<Run> {
        self.sharing.was_used |= run.failure.is_none();
        run.failure.is_none().then_some(run)
    }
}

/// Whether the program's runs can share a process.
pub fn can_share(program: &Program) -> bool {
    program.source.has_driver || can_fork(program)
}

fn can_fork(program: &Program) -> bool {
    let language = &program.source.language;
    let is_python = ["python", "pypy"].contains(&&*language.name);
    HOST.can_fork && is_python && language.run.last().is_some_and(|word| word == "{source}")
}

/// A run that ended well after this time, and has no output yet.
fn shared_run(program: &Program, conditions: Conditions, time: Duration) -> Run {
    let execution = Execution {
        exit: Exit::Code(0),
        stopped: None,
        cpu: time,
        wall: time,
        memory: Size(0),
        is_memory_upper_bound: false,
        was_denied: false,
    };
    Run { is_shared: true, ..Run::new(program, execution, &conditions.limits, Tail::default()) }
}
