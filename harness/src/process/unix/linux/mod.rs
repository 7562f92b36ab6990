//! The platform interface for Linux.

mod broker;
mod landlock;
mod launch;
mod procfs;
mod seccomp;

pub use launch::Launcher;
pub use procfs::{kill_orphans, stack_size, usage};

use rustix::fs::{MemfdFlags, memfd_create};
use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::PathBuf;
use std::time::Duration;

/// How often a running program is sampled. A program overshoots its memory limit by at most what
/// it can touch in this time.
pub const TICK: Duration = Duration::from_millis(10);

/// This path still works after the binary has been rebuilt or removed.
pub fn harness_program() -> io::Result<PathBuf> {
    Ok(PathBuf::from("/proc/self/exe"))
}

/// A file that lives in memory.
pub fn unnamed_file() -> io::Result<File> {
    Ok(memfd_create("input", MemfdFlags::CLOEXEC)?.into())
}

/// Enlarges a pipe, so that a program with much output can run further ahead of the reader.
pub fn widen_pipe(pipe: BorrowedFd) {
    _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}
