//! The supervisor on Windows, where one thread owns each program's whole life.

use super::group::{Group, peak_of};
use super::snapshot::Process;
use super::{Flag, Handle, Poll, TICK};
use crate::base::units::Size;
use crate::process::watchdog::{Usage, Watchdog};
use crate::process::{ContainmentGaps, Execution, Exit, Job, Limits, Stop, set_environment};
use std::io;
use std::os::windows::io::AsHandle;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub struct Supervisor {
    scratch: PathBuf,
    gaps: ContainmentGaps,
    has_ended: Flag,
    /// The program, unless it could not be started.
    running: Option<io::Result<Running>>,
}

struct Running {
    group: Arc<Group>,
    watcher: JoinHandle<io::Result<Execution>>,
}

impl Supervisor {
    pub fn new(scratch: &Path, is_contained: bool) -> io::Result<Supervisor> {
        let gaps =
            ContainmentGaps { files: is_contained, network: is_contained, processes: is_contained };
        Ok(Supervisor { scratch: scratch.into(), gaps, has_ended: Flag::new()?, running: None })
    }

    pub fn start(&mut self, job: &Job, streams: [Handle; 3]) -> io::Result<()> {
        self.has_ended = Flag::new()?;
        self.running = Some(self.spawn(job, streams).inspect_err(|_| self.has_ended.set()));
        Ok(())
    }

    fn spawn(&self, job: &Job, [stdin, stdout, stderr]: [Handle; 3]) -> io::Result<Running> {
        let mut command = Command::new(&job.command[0]);
        set_environment(&mut command, &self.scratch);
        command
            .args(&job.command[1..])
            .current_dir(job.folder.as_ref().unwrap_or(&self.scratch))
            // Python then uses UTF-8, as on a judge, and not this machine's code page.
            .env("PYTHONUTF8", "1")
            // Microsoft's linkers would share one server, which ends with the job that started it.
            .env("_MSPDBSRV_ENDPOINT_", self.scratch.file_name().unwrap_or_default())
            .envs(job.environment.iter().filter_map(|pair| pair.to_str()?.split_once('=')))
            .stdin(stdin.try_clone_to_owned()?)
            .stdout(stdout.try_clone_to_owned()?)
            .stderr(stderr.try_clone_to_owned()?);
        let group = Arc::new(Group::new(job.limits.cpu)?);
        let child = group.spawn(&mut command)?;
        let shared = Arc::clone(&group);
        let limits = job.limits;
        let has_ended = self.has_ended.clone();
        let watcher = std::thread::Builder::new().spawn(move || {
            let execution = run(&shared, child, limits);
            has_ended.set();
            execution
        })?;
        Ok(Running { group, watcher })
    }

    /// A handle that becomes ready when the program has ended.
    pub fn handle(&self) -> Handle<'_> {
        self.has_ended.handle()
    }

    pub fn stop(&self) {
        self.group().inspect(|group| group.kill());
    }

    /// Waits for the program to end. The inner error means that it could not be started.
    pub fn finish(&mut self) -> io::Result<(io::Result<Execution>, ContainmentGaps)> {
        let outcome = match self.running.take().ok_or(io::ErrorKind::NotFound)? {
            Ok(running) => Ok(running.watcher.join().map_err(|_| io::ErrorKind::Other)??),
            Err(error) => Err(error),
        };
        Ok((outcome, self.gaps))
    }

    /// Whether the running program is computing rather than waiting.
    pub fn is_busy(&self) -> bool {
        self.group().is_some_and(|group| is_busy(&group.processes()))
    }

    /// There is no process to end here.
    pub fn close(&self) {}

    fn group(&self) -> Option<&Group> {
        Some(&self.running.as_ref()?.as_ref().ok()?.group)
    }
}

fn run(group: &Group, mut child: Child, limits: Limits) -> io::Result<Execution> {
    let start = Instant::now();
    let mut watchdog = Watchdog::new(limits);
    let mut sampled_cpu = Duration::ZERO;
    let mut watch = || -> io::Result<Option<Stop>> {
        while Poll::new([child.as_handle()]).wait(Some(watchdog.until_next_sample()))?.is_empty() {
            let usage = usage(&group.processes(), sampled_cpu);
            sampled_cpu = sampled_cpu.max(usage.cpu);
            if let Some(stop) = watchdog.check(usage) {
                // If the memory is stack, it is about to overflow. That is worth a short wait,
                // because it tells the user more.
                if stop == Stop::Memory {
                    Poll::new([child.as_handle()]).wait(Some(TICK))?;
                }
                return Ok(Some(stop));
            }
        }
        Ok(None)
    };
    let stopped = watch();
    let wall = start.elapsed();
    let cpu = group.end().max(sampled_cpu);
    let exit = Exit::of(child.wait()?.code().unwrap_or(1));
    let memory = peak_of(&child).max(watchdog.peak);
    let stopped = stopped?;
    Ok(Execution {
        exit,
        stopped,
        cpu,
        wall,
        memory,
        is_memory_upper_bound: false,
        was_denied: false,
    })
}

/// With nothing alive, the program's end is about to be reported.
fn is_busy(all: &[Process]) -> bool {
    all.is_empty() || all.iter().any(|process| process.is_busy)
}

/// Makes one sample. A program is not idle if it has computed since the last sample, or if it waits
/// for the disk or for the harness to read its output.
fn usage(all: &[Process], cpu_before: Duration) -> Usage {
    let cpu = all.iter().map(|process| process.cpu).sum();
    let peak = all.iter().map(|process| process.peak).max().unwrap_or_default();
    Usage {
        cpu,
        memory: peak.max(Size(all.iter().map(|process| process.memory.0).sum())),
        is_busy: is_busy(all)
            || cpu > cpu_before
            || all.iter().any(|process| process.is_transferring),
    }
}
