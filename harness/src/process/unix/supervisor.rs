//! The supervisor process, in which one loop owns each program's whole life.
//!
//! It starts the program, samples it until it ends or breaks a limit, and then kills and reaps all
//! that it left behind. Only then does it reply, so no process outlives its run.

use super::Poll;
use super::folders::remove_folder;
use super::kernel::reap;
use super::platform::{self, Launcher};
use super::wire::{self, Request};
use crate::base::units::Size;
use crate::process::watchdog::Watchdog;
use crate::process::{Execution, Job, Limits, Stop};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

/// The first argument that makes the harness's binary a supervisor.
pub const SUPERVISOR_FLAG: &str = "--supervise";
pub const CONTAINED: &str = "contained";

/// The kernel counts resident pages only roughly.
const COUNTING_ERROR: Size = Size::mib(1);

struct Server {
    harness: UnixStream,
    /// Readable after each SIGCHLD.
    child_ended: UnixStream,
    launcher: Launcher,
}

/// Does a supervisor's work, if that is what the process was started for.
pub fn serve_if_supervisor(arguments: &[OsString]) -> Option<io::Result<()>> {
    arguments.get(1).filter(|flag| *flag == SUPERVISOR_FLAG).map(|_| supervise(&arguments[2..]))
}

/// Serves the runner on standard input until it closes, then removes the scratch folder.
fn supervise(arguments: &[OsString]) -> io::Result<()> {
    let [scratch, mode] = arguments else { return Err(io::ErrorKind::InvalidInput.into()) };
    let scratch = Path::new(scratch);
    let served = Server::new(scratch, mode == CONTAINED).and_then(Server::serve);
    _ = std::fs::remove_dir(scratch).or_else(|_| remove_folder(scratch));
    served
}

impl Server {
    fn new(scratch: &Path, is_contained: bool) -> io::Result<Server> {
        // In a new session, a signal to the harness's group cannot end the supervisor before it
        // has tidied up. A program can also read the terminal without being in the foreground.
        process::setsid()?;
        process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        std::env::set_current_dir(scratch)?;
        let (child_ended, notifier) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
        let harness = io::stdin().as_fd().try_clone_to_owned()?.into();
        Ok(Server { harness, child_ended, launcher: Launcher::new(scratch, is_contained)? })
    }

    fn serve(mut self) -> io::Result<()> {
        loop {
            match wire::receive_request(&self.harness)? {
                Request::Run(job, streams) => {
                    let outcome = self.run(&job, streams);
                    wire::send_reply(&self.harness, outcome, self.launcher.gaps())?;
                }
                // The program ended by itself first.
                Request::Stop => {}
                Request::Closed => return Ok(()),
            }
        }
    }

    fn run(&mut self, job: &Job, streams: [OwnedFd; 3]) -> io::Result<Execution> {
        let start = Instant::now();
        let pid = self.launcher.spawn(job, &streams)?;
        // The pipes are kept only to see if a full one is why the program sleeps. Without an idle
        // limit that does not matter, and keeping them would hide their end from the other side.
        let streams = (job.limits.idle < Limits::FOREVER).then_some(streams);
        let outputs = streams.as_ref().map_or(&[][..], |streams| &streams[1..]);
        let mut watchdog = Watchdog::new(job.limits);
        let stop_reason = self.watch(pid, job.limits.memory, outputs, &mut watchdog);
        let peak = watchdog.peak;
        let wall = start.elapsed();

        // The group's id is safe to use until its leader is reaped.
        _ = process::kill_process_group(pid, Signal::KILL);
        _ = process::kill_process(pid, Signal::KILL);
        let main = reap(pid.as_raw_pid(), 0)?.ok_or(io::ErrorKind::NotFound)?;
        let mut cpu = main.cpu;
        let mut memory = main.memory.max(peak);
        while let Ok(ended) = reap(-1, libc::WNOHANG) {
            let ended = match ended {
                None if platform::kill_orphans() => reap(-1, 0)?,
                ended => ended,
            };
            let Some(orphan) = ended else { break };
            cpu += orphan.cpu;
            memory = memory.max(orphan.memory);
        }
        let mut is_memory_upper_bound =
            memory.0 <= self.launcher.inherited_memory().0 + COUNTING_ERROR.0;
        // An inherited peak says only that the program's was no higher, so it breaks no limit.
        if is_memory_upper_bound && memory > job.limits.memory {
            memory = peak.max(job.limits.memory);
            is_memory_upper_bound = false;
        }
        let was_denied = self.launcher.end_run();
        let stopped = stop_reason?.or(main.exit.is_file_too_large().then_some(Stop::Output));
        Ok(Execution {
            exit: main.exit,
            stopped,
            cpu,
            wall,
            memory,
            is_memory_upper_bound,
            was_denied,
        })
    }

    /// Returns when the program ends, breaks a limit, or is no longer wanted.
    fn watch(
        &mut self,
        pid: Pid,
        memory_limit: Size,
        outputs: &[OwnedFd],
        watchdog: &mut Watchdog,
    ) -> io::Result<Option<Stop>> {
        loop {
            let poll = Poll::new([self.harness.as_fd(), self.child_ended.as_fd()]);
            let ready = poll.wait(Some(watchdog.until_next_sample()))?;
            if ready.has(0) {
                return Ok(None);
            }
            if ready.has(1) {
                _ = self.child_ended.read(&mut [0; 64])?;
            }
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            if process::waitid(WaitId::Pid(pid), options)?.is_some() {
                return Ok(None);
            }
            if !watchdog.until_next_sample().is_zero() {
                continue;
            }
            let mut usage = platform::usage(std::process::id(), memory_limit);
            usage.is_busy = usage.is_busy || outputs.iter().any(is_full);
            match watchdog.check(usage) {
                Some(Stop::Memory) if platform::stack_size(pid).0 > memory_limit.0 / 2 => {
                    return Ok(Some(Stop::Stack));
                }
                Some(stop) => return Ok(Some(stop)),
                None => {}
            }
        }
    }
}

/// Whether a pipe is full. A program that waits for the harness to read its output is not idle.
fn is_full(pipe: &OwnedFd) -> bool {
    let mut poll = Poll::new([]);
    poll.writing(pipe.as_fd());
    poll.wait(Some(Duration::ZERO)).is_ok_and(|ready| ready.is_empty())
}
