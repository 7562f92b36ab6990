//! The platform interface for any Unix. It has no containment, and samples programs with `ps`.

use super::kernel::kernel_limits;
use crate::base::units::Size;
use crate::process::watchdog::Usage;
use crate::process::{ContainmentGaps, Job};
use rustix::process::{Pid, setrlimit};
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// How often a running program is sampled.
pub const TICK: Duration = Duration::from_millis(50);

pub fn harness_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn unnamed_file() -> io::Result<File> {
    tempfile::tempfile_in(crate::base::paths::temp_folder())
}

/// Pipes have a fixed size here.
pub fn widen_pipe(_pipe: BorrowedFd) {}

/// Orphans go to `init` here, so only the process group can be ended.
pub fn kill_orphans() -> bool {
    false
}

/// The size of a stack cannot be found here.
pub fn stack_size(_pid: Pid) -> Size {
    Size(0)
}

pub struct Launcher {
    is_contained: bool,
}

impl Launcher {
    pub fn new(_scratch: &Path, is_contained: bool) -> io::Result<Launcher> {
        Ok(Launcher { is_contained })
    }

    pub fn gaps(&self) -> ContainmentGaps {
        ContainmentGaps {
            files: self.is_contained,
            network: self.is_contained,
            processes: self.is_contained,
        }
    }

    pub fn spawn(&mut self, job: &Job, [stdin, stdout, stderr]: &[OwnedFd; 3]) -> io::Result<Pid> {
        let mut command = Command::new(&job.command[0]);
        command.args(&job.command[1..]).process_group(0);
        command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        command.envs(job.environment.iter().filter_map(|pair| pair.to_str()?.split_once('=')));
        if let Some(folder) = &job.folder {
            command.current_dir(folder);
        }
        let limits = kernel_limits(&job.limits);
        // SAFETY: the closure only makes system calls.
        unsafe {
            command.pre_exec(move || {
                limits.into_iter().try_for_each(|(resource, limit)| Ok(setrlimit(resource, limit)?))
            });
        }
        Ok(Pid::from_child(&command.spawn()?))
    }

    /// This is zero, because a forked child inherits little of this process's memory.
    pub fn inherited_memory(&self) -> Size {
        Size(0)
    }

    /// Nothing is denied here.
    pub fn end_run(&self) -> bool {
        false
    }
}

/// Adds up the descendants of process `root`.
pub fn usage(root: u32, _memory_limit: Size) -> Usage {
    let columns =
        ["pid=", "ppid=", "rss=", "time=", "state="].into_iter().flat_map(|column| ["-o", column]);
    let mut ps = Command::new("ps");
    ps.arg("-A").args(columns).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let listed = ps.spawn().and_then(|ps| Ok((ps.id().to_string(), ps.wait_with_output()?.stdout)));
    let Ok((ps_pid, listing)) = listed else { return Usage::default() };
    let listing = String::from_utf8_lossy(&listing);
    let rows: Vec<[&str; 5]> = listing
        .lines()
        .filter_map(|row| row.split_whitespace().collect::<Vec<_>>().try_into().ok())
        .collect();

    let mut usage = Usage::default();
    let mut parents = vec![root.to_string()];
    let mut is_alive = false;
    while let Some(parent) = parents.pop() {
        for [pid, _, kib, time, state] in
            rows.iter().filter(|row| row[1] == parent && row[0] != ps_pid)
        {
            let seconds =
                time.split(':').fold(0.0, |total, part| total * 60.0 + part.parse().unwrap_or(0.0));
            usage.cpu += Duration::from_secs_f64(seconds);
            usage.memory.0 += kib.parse().unwrap_or(0) * 1024;
            usage.is_busy |= state.starts_with(['R', 'D', 'U']);
            is_alive |= !state.starts_with('Z');
            parents.push(pid.to_string());
        }
    }
    // With nothing alive, the program is about to start or its end is about to be reported.
    usage.is_busy |= !is_alive && !rows.is_empty();
    usage
}
