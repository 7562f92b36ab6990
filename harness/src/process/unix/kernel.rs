//! The resource limits that the kernel enforces, and the usage that it reports.

use crate::base::units::Size;
use crate::process::{Exit, HOST, Limits};
use rustix::process::{Resource, Rlimit, getrlimit};
use std::io;
use std::time::Duration;

/// A program may keep files of this size in its scratch folder, whatever its output limit.
const SCRATCH_FILE_LIMIT: Size = Size::mib(64);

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

/// The hard limit that the harness inherited, and cannot raise. It does not bind a stack that is
/// set at link time.
pub fn stack_cap() -> Option<Size> {
    getrlimit(Resource::Stack).maximum.map(Size).filter(|_| !HOST.links_stack)
}

/// Like [`stack_cap`], for the size of a file.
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
