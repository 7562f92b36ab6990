//! The system calls that every Unix has.

pub mod supervisor;
pub mod wire;

// What differs between Unixes. Both modules offer the same few items.
#[cfg(all(target_os = "linux", not(feature = "portable")))]
#[path = "linux/mod.rs"]
pub mod platform;
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
#[path = "portable.rs"]
pub mod platform;

use super::{Exit, Limits};
use crate::units::Size;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Resource, Rlimit, getrlimit};
use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

/// A program may keep files of this size in its scratch folder, whatever its output limit.
const SCRATCH_FILE_LIMIT: Size = Size::mib(64);

/// A set of descriptors to wait for.
pub struct Poll<'a>(Vec<PollFd<'a>>);

impl<'a> Poll<'a> {
    pub fn new(readable: impl IntoIterator<Item = BorrowedFd<'a>>) -> Poll<'a> {
        Poll(readable.into_iter().map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect())
    }

    /// Also waits for `fd` to be readable, and returns its index.
    pub fn reading(&mut self, fd: BorrowedFd<'a>) -> usize {
        self.0.push(PollFd::from_borrowed_fd(fd, PollFlags::IN));
        self.0.len() - 1
    }

    /// Also waits for `fd` to be writable, and returns its index.
    pub fn writing(&mut self, fd: BorrowedFd<'a>) -> usize {
        self.0.push(PollFd::from_borrowed_fd(fd, PollFlags::OUT));
        self.0.len() - 1
    }

    /// Waits for a descriptor, a signal or the timeout.
    pub fn wait(mut self, timeout: Option<Duration>) -> io::Result<Ready> {
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        match rustix::event::poll(&mut self.0, timeout.as_ref()) {
            Err(rustix::io::Errno::INTR) => Ok(Ready(0)),
            Err(error) => Err(error.into()),
            Ok(_) => Ok(Ready(
                self.0.iter().rfold(0, |bits, fd| bits << 1 | u32::from(!fd.revents().is_empty())),
            )),
        }
    }
}

/// Which descriptors of a [`Poll`] are ready, by index.
#[derive(Clone, Copy)]
pub struct Ready(u32);

impl Ready {
    pub fn has(self, index: impl Into<Option<usize>>) -> bool {
        index.into().is_some_and(|index| self.0 >> index & 1 == 1)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// The limits that the kernel enforces. Memory is not among them: a cap on address space would
/// fail programs that reserve more than they touch.
pub fn kernel_limits(limits: &Limits) -> [(Resource, Rlimit); 2] {
    let file_size = limits.output.max(SCRATCH_FILE_LIMIT).0.saturating_add(1);
    [(Resource::Stack, limits.stack.0 & !0xffff), (Resource::Fsize, file_size)].map(
        |(resource, wanted)| {
            let maximum = getrlimit(resource).maximum;
            let current = Some(wanted.max(1 << 20).min(maximum.unwrap_or(i64::MAX as u64)));
            (resource, Rlimit { current, maximum })
        },
    )
}

/// The hard limit that the harness inherited, and cannot raise.
pub fn stack_cap() -> Option<Size> {
    getrlimit(Resource::Stack).maximum.map(Size)
}

/// Like [`stack_cap`].
pub fn file_size_cap() -> Option<Size> {
    getrlimit(Resource::Fsize).maximum.map(Size)
}

/// A child that has been waited for.
pub struct Reaped {
    pub exit: Exit,
    pub cpu: Duration,
    pub memory: Size,
}

/// Waits for child `pid`, or any child for -1. With `WNOHANG`, `None` means that none has ended.
pub fn reap(pid: i32, options: i32) -> io::Result<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain data, for which all zeros is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live locals.
        match unsafe { libc::wait4(pid, &mut status, options, &mut usage) } {
            0 => return Ok(None),
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(io::Error::last_os_error()),
            _ => break,
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok(Some(Reaped {
        exit: if libc::WIFEXITED(status) {
            Exit::Code(libc::WEXITSTATUS(status))
        } else {
            Exit::Signal(libc::WTERMSIG(status))
        },
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory: Size(usage.ru_maxrss as u64 * unit),
    }))
}

/// A signal's name and its usual cause.
pub fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "SIGSEGV (an invalid memory access, or a stack overflow)".to_string(),
        libc::SIGFPE => "SIGFPE (a division by zero)".to_string(),
        _ => signal_hook::low_level::signal_name(signal)
            .map_or(format!("signal {signal}"), str::to_string),
    }
}
