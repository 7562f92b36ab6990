//! Runs a solution and an interactor that talk to each other, and records which ended first.
//!
//! Every byte passes through the harness. So neither side ever writes to a closed pipe, and the
//! order of events is known instead of depending on a race.

use super::system::{FromProgram, Poll, TICK, ToProgram, handle_of};
use super::transcript::{Speaker, Transcript};
use super::{Cancel, Execution, Job, Limits, Runner, Stop, Tail};
use crate::base::blob::CHUNK;
use crate::base::units::Size;
use anyhow::Result;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// A side that is this many bytes ahead of its reader has to wait, as it would on a full pipe.
const BACKLOG: usize = 1 << 20;

/// After the solution has failed, the interactor has this long to judge the output so far.
const GRACE: Duration = Duration::from_secs(1);

/// How often the interactor is looked at while the end of the solution's output is held back.
const END_POLL_INTERVAL: Duration = Duration::from_micros(300);

/// What happened in a conversation.
pub struct Dialogue {
    pub solution: (Execution, Tail),
    pub interactor: (Execution, Tail),
    /// The interactor ended without having been shown the end of the solution's output.
    pub interactor_left_first: bool,
    /// The solution was stopped because neither side spoke or computed.
    pub both_waited: bool,
    /// The solution was stopped because it would not stop talking.
    pub talked_on: bool,
    /// The last few lines of the conversation.
    pub transcript: Vec<(Speaker, Vec<u8>)>,
    /// The whole conversation, with `>` or `<` before each line.
    pub log: Tail,
}

struct Party<'a> {
    runner: &'a mut Runner,
    job: Job,
    /// The limits as they were asked for. Those of `job` have no idle limit.
    limits: Limits,
    stdin: Option<ToProgram>,
    stdout: Option<FromProgram>,
    stderr: Option<FromProgram>,
    /// The other side's output that this side has not been given yet.
    inbox: VecDeque<u8>,
    errors: Tail,
    written: Size,
    stopped: Option<Stop>,
    is_running: bool,
    ended: Option<Execution>,
}

/// Runs both jobs, with the output of each as the input of the other. If the interactor ends first
/// with an exit code other than `accepted`, the solution is stopped.
pub fn converse(
    solution: (&mut Runner, &Job),
    interactor: (&mut Runner, &Job),
    accepted: i32,
    cancel: &Cancel,
) -> Result<Dialogue> {
    cancel.check()?;
    let mut relay = Relay {
        parties: [Party::start(solution.0, solution.1)?, Party::start(interactor.0, interactor.1)?],
        transcript: Transcript::default(),
        interactor_left_first: false,
        both_waited: false,
        talked_on: false,
        clock: Clock::default(),
    };
    relay.run(accepted, cancel)?;
    let [solution, interactor] = &mut relay.parties;
    Ok(Dialogue {
        solution: solution.result()?,
        interactor: interactor.result()?,
        interactor_left_first: relay.interactor_left_first,
        both_waited: relay.both_waited,
        talked_on: relay.talked_on,
        transcript: relay.transcript.lines.into(),
        log: relay.transcript.log,
    })
}

struct Relay<'a> {
    parties: [Party<'a>; 2],
    transcript: Transcript,
    interactor_left_first: bool,
    both_waited: bool,
    talked_on: bool,
    clock: Clock,
}

/// How the time has been spent.
#[derive(Default)]
struct Clock {
    total: Duration,
    /// The time in which the interactor was computing and nothing was said.
    thinking: Duration,
    /// The time in which the solution was a whole `BACKLOG` ahead of the interactor.
    held_up: Duration,
    since_last_word: Duration,
    since_failure: Duration,
}

impl Relay<'_> {
    fn run(&mut self, accepted: i32, cancel: &Cancel) -> Result<()> {
        let mut buffer = vec![0; CHUNK];
        let mut silence = Duration::ZERO;
        loop {
            let [solution, interactor] = &self.parties;
            let is_over = !solution.is_running && !interactor.is_running;
            let holds_back_end = solution.stdout.is_none() && interactor.stdin.is_some();
            let timeout = if is_over {
                Duration::ZERO
            } else if holds_back_end {
                END_POLL_INTERVAL
            } else {
                TICK
            };
            let started = Instant::now();
            let was_quiet = !self.exchange(timeout, &mut buffer, cancel)?;
            // A longer gap means that the harness was paused too, for example by a suspend.
            let waited = started.elapsed().min(2 * TICK);
            if !was_quiet {
                silence = Duration::ZERO;
            } else if is_over {
                return Ok(());
            } else {
                self.handle_silence(&mut silence, waited);
            }
            self.enforce_time_limits(waited);

            let [solution, interactor] = &mut self.parties;
            if let Some(ended) = interactor.ended {
                self.interactor_left_first |= interactor.stdin.take().is_some();
                if ended.exit != super::Exit::Code(accepted) && self.interactor_left_first {
                    // Its input is left open, because closing it would only add a crash to the
                    // report.
                    solution.stop(None);
                } else {
                    solution.close_input_after(interactor);
                }
            }
        }
    }

    /// Passes on whatever is ready. Returns false if nothing was said and neither side ended.
    fn exchange(&mut self, timeout: Duration, buffer: &mut [u8], cancel: &Cancel) -> Result<bool> {
        let mut poll = Poll::new(cancel.handles());
        let slots = [0, 1].map(|side| {
            let party = &self.parties[side];
            let other = &self.parties[1 - side];
            let can_receive = other.inbox.len() < BACKLOG || !other.is_running;
            [
                party.is_running.then(|| poll.reading(party.runner.supervisor.handle())),
                party
                    .stdout
                    .as_ref()
                    .filter(|_| can_receive)
                    .map(|pipe| poll.reading(pipe.handle())),
                party.stderr.as_ref().map(|pipe| poll.reading(pipe.handle())),
                party
                    .stdin
                    .as_ref()
                    .filter(|_| !party.inbox.is_empty())
                    .map(|pipe| poll.writing(pipe.handle())),
            ]
        });
        let ready = poll.wait(Some(timeout))?;
        cancel.check()?;
        for (side, [reply, stdout, stderr, _]) in slots.into_iter().enumerate() {
            if ready.has(stdout) {
                self.clock.since_last_word = Duration::ZERO;
                let said = read_or_close(&mut self.parties[side].stdout, buffer)?;
                self.transcript.record([Speaker::Solution, Speaker::Interactor][side], said);
                self.parties[1 - side].inbox.extend(said);
                self.parties[side].count_output(said.len());
            }
            let party = &mut self.parties[side];
            if ready.has(stderr) {
                party.errors.write_all(read_or_close(&mut party.stderr, buffer)?)?;
            }
            if ready.has(reply) {
                party.is_running = false;
                party.ended = Some(party.runner.finish(&party.job)?);
            }
        }
        self.parties.iter_mut().for_each(Party::deliver);
        Ok(!ready.is_empty())
    }

    /// Ends a conversation that goes on too long, though neither side breaks one of its limits.
    fn enforce_time_limits(&mut self, waited: Duration) {
        let Relay { parties: [solution, interactor], clock, .. } = self;
        let is_held_up = interactor.is_running && interactor.inbox.len() >= BACKLOG;
        let has_failed = solution.ended.is_some_and(|ended| !ended.succeeded());
        clock.total += waited;
        clock.since_last_word += waited;
        clock.held_up += if is_held_up { waited } else { Duration::ZERO };
        clock.since_failure += if has_failed { waited } else { Duration::ZERO };

        let exhausted_interactor =
            interactor.ended.is_some_and(|ended| ended.stopped == Some(Stop::Cpu))
                && clock.since_last_word < GRACE;
        let talks_on = clock.held_up > 2 * solution.limits.idle
            || clock.total - clock.thinking > 10 * solution.limits.cpu + Duration::from_secs(5)
            || exhausted_interactor;
        if solution.is_running && talks_on && !self.both_waited {
            self.talked_on = true;
            solution.stop(Some(Stop::Idle));
        } else if clock.since_failure > GRACE && !self.both_waited && interactor.is_running {
            // With its input closed, its end does not count as a verdict on the solution's output.
            interactor.stdin = None;
            interactor.stop(None);
        } else if clock.total > solution.limits.wall() + interactor.limits.wall() {
            for party in [solution, interactor].into_iter().filter(|party| party.is_running) {
                party.stop(Some(Stop::Wall));
            }
        }
    }

    /// Deals with a wait in which nothing happened. `silence` adds up the time that both were idle.
    fn handle_silence(&mut self, silence: &mut Duration, waited: Duration) {
        let [solution, interactor] = &mut self.parties;
        if interactor.is_running && interactor.runner.supervisor.is_busy() {
            self.clock.thinking += waited;
            return;
        }
        // The end of the solution's output is passed on only after the interactor has judged all
        // that came before it. So an earlier rejection is about the output, not about its end.
        interactor.close_input_after(solution);
        if interactor.is_running {
            solution.close_input_after(interactor);
        }
        if solution.is_running && solution.runner.supervisor.is_busy() {
            return;
        }
        *silence += waited;
        if solution.is_running && *silence > solution.limits.idle {
            self.both_waited = interactor.is_running;
            solution.stop(Some(Stop::Idle));
        } else if !solution.is_running && *silence > interactor.limits.idle {
            interactor.stop(Some(Stop::Idle));
        }
    }
}

fn read_or_close<'a>(pipe: &mut Option<FromProgram>, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
    let said = pipe.as_mut().map_or(Ok(None), |pipe| pipe.take(buffer))?;
    if said.is_none() {
        *pipe = None;
    }
    Ok(said.unwrap_or_default())
}

impl<'a> Party<'a> {
    fn start(runner: &'a mut Runner, job: &Job) -> Result<Party<'a>> {
        let limits = job.limits;
        // Waiting for the other side is not idling, and only the relay can tell the two apart.
        let job = Job { limits: Limits { idle: Limits::FOREVER, ..job.limits }, ..job.clone() };
        let (stdin, their_stdin) = ToProgram::new()?;
        let (stdout, their_stdout) = FromProgram::new()?;
        let (stderr, their_stderr) = FromProgram::new()?;
        runner.start(&job, [&their_stdin, &their_stdout, &their_stderr].map(handle_of))?;
        Ok(Party {
            runner,
            job,
            limits,
            stdin: Some(stdin),
            stdout: Some(stdout),
            stderr: Some(stderr),
            inbox: VecDeque::new(),
            errors: Tail::default(),
            written: Size(0),
            stopped: None,
            is_running: true,
            ended: None,
        })
    }

    /// Writes as much of the inbox as fits. If this side has stopped reading, the inbox is dropped.
    fn deliver(&mut self) {
        if self.inbox.is_empty() {
            return;
        }
        match self.stdin.as_mut().map(|pipe| pipe.offer(self.inbox.as_slices().0)) {
            Some(Ok(count)) => _ = self.inbox.drain(..count),
            _ => self.inbox.clear(),
        }
    }

    /// Closes this side's input, if the other's output has ended and has all been delivered.
    fn close_input_after(&mut self, other: &Party) {
        if other.stdout.is_none() && self.inbox.is_empty() {
            self.stdin = None;
        }
    }

    fn count_output(&mut self, count: usize) {
        self.written.0 += count as u64;
        if self.written > self.job.limits.output {
            self.stop(Some(Stop::Output));
        }
    }

    fn stop(&mut self, reason: Option<Stop>) {
        self.stopped = self.stopped.or(reason);
        if self.is_running {
            self.runner.supervisor.stop();
        }
    }

    fn result(&mut self) -> Result<(Execution, Tail)> {
        let ended = self.ended.ok_or_else(|| anyhow::anyhow!("the program has not ended"))?;
        let execution = Execution { stopped: ended.stopped.or(self.stopped), ..ended };
        Ok((execution, std::mem::take(&mut self.errors)))
    }
}

/// Leaves the runner ready for its next job, however the conversation ended.
impl Drop for Party<'_> {
    fn drop(&mut self) {
        if self.is_running {
            self.runner.supervisor.stop();
            _ = self.runner.finish(&self.job);
        }
    }
}
