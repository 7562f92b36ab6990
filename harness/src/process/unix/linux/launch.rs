//! Starts a program with `clone`.
//!
//! Sharing memory until `exec` saves the cost of a fork. But the kernel then counts this process's
//! peak as the program's, so only the small supervisor process does it.

use super::broker::Broker;
use super::{landlock, seccomp};
use crate::base::units::Size;
use crate::process::system::kernel::{kernel_limits, reap};
use crate::process::{ContainmentGaps, Job};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use std::cell::Cell;
use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The signals that the supervisor, or Rust's runtime in it, handles or ignores.
const CHANGED_SIGNALS: [c_int; 4] = [libc::SIGCHLD, libc::SIGPIPE, libc::SIGSEGV, libc::SIGBUS];

/// An unoptimised build does not share memory. It has twice the code, and most of that may be
/// resident, which would add to the program's peak.
const SHARES_MEMORY: bool = !matches!(env!("OPT_LEVEL").as_bytes(), b"0");

pub struct Launcher {
    environment: Vec<CString>,
    /// The child's stack until `exec`.
    stack: Vec<u128>,
    report: &'static Report,
    ruleset: Option<OwnedFd>,
    broker: Option<Arc<Broker>>,
    gaps: ContainmentGaps,
}

/// All that the child needs, made beforehand because it may not allocate.
struct Launch<'a> {
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    folder: Option<CString>,
    streams: &'a [OwnedFd; 3],
    limits: [(Resource, Rlimit); 2],
    ruleset: Option<BorrowedFd<'a>>,
    report: &'static Report,
}

/// What the child reports before it execs or exits. It is in a shared page, so this also works
/// after a fork.
struct Report {
    error_number: AtomicI32,
    usage: Cell<libc::rusage>,
}

impl Report {
    fn new() -> io::Result<&'static Report> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
        // SAFETY: the new page is never unmapped, and its zeros are a valid report.
        unsafe {
            match libc::mmap(ptr::null_mut(), size_of::<Report>(), access, flags, -1, 0) {
                libc::MAP_FAILED => Err(io::Error::last_os_error()),
                page => Ok(&*page.cast()),
            }
        }
    }
}

impl Launcher {
    pub fn new(scratch: &Path, is_contained: bool) -> io::Result<Launcher> {
        // Orphans come to this process, which can then end them by id.
        process::set_child_subreaper(Some(process::getpid()))?;
        let pairs = std::env::vars_os()
            .map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat());
        let environment = pairs.map(CString::new).collect::<Result<_, _>>()?;
        let mut launcher = Launcher {
            environment,
            stack: vec![0; 2048],
            report: Report::new()?,
            ruleset: None,
            broker: None,
            gaps: ContainmentGaps::default(),
        };
        if is_contained {
            // SAFETY: this `prctl` takes only numbers.
            unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize) };
            launcher.ruleset = landlock::writes_only_in(scratch).ok();
            let filter = Broker::start(scratch);
            launcher.gaps = ContainmentGaps {
                files: launcher.ruleset.is_none(),
                network: filter.is_err(),
                processes: !matches!(filter, Ok(Some(_))),
            };
            launcher.broker = filter.ok().flatten();
        }
        Ok(launcher)
    }

    pub fn gaps(&self) -> ContainmentGaps {
        self.gaps
    }

    /// Starts `job` as the leader of a new process group.
    pub fn spawn(&mut self, job: &Job, streams: &[OwnedFd; 3]) -> io::Result<Pid> {
        let arguments = job.command.iter().map(c_string).collect::<io::Result<Vec<_>>>()?;
        let added = job.environment.iter().map(c_string).collect::<io::Result<Vec<_>>>()?;
        let mut launch = Launch {
            arguments: pointers(&arguments),
            // Of two entries with one name, programs see the first.
            environment: pointers(added.iter().chain(&self.environment)),
            folder: job.folder.as_ref().map(c_string).transpose()?,
            streams,
            limits: kernel_limits(&job.limits),
            ruleset: self.ruleset.as_ref().map(OwnedFd::as_fd),
            report: self.report,
        };
        let sharing = if SHARES_MEMORY { libc::CLONE_VM } else { 0 };
        let flags = sharing | libc::CLONE_VFORK | libc::SIGCHLD;
        let stack_top = self.stack.as_mut_ptr_range().end.cast();
        let mark = seccomp::SUPERVISOR_CLONE as usize;
        // A handler that ran in the child would work on this process's memory.
        let mask = set_signal_mask(&signal_set(libc::sigfillset));
        // SAFETY: this thread sleeps until the child execs or exits, so the launch and the stack
        // outlive their use. With these flags the kernel ignores the last three arguments.
        let pid = unsafe {
            libc::clone(child, stack_top, flags, (&raw mut launch).cast(), 0usize, mark, mark)
        };
        let started = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error);
        set_signal_mask(&mask);
        let started = started?;
        match self.report.error_number.swap(0, Relaxed) {
            0 => Ok(started),
            number => reap(pid, 0).and(Err(io::Error::from_raw_os_error(number))),
        }
    }

    /// The peak memory that the last program inherited. The kernel never reports a lower one for
    /// it.
    pub fn inherited_memory(&self) -> Size {
        Size((self.report.usage.get().ru_maxrss as u64) << 10)
    }

    /// Tidies up after a run, and returns whether containment denied it anything.
    pub fn end_run(&self) -> bool {
        self.broker.as_ref().is_some_and(|broker| broker.end_run())
    }
}

extern "C" fn child(launch: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its launch, and does not touch it until this process is on its own.
    let launch = unsafe { &*launch.cast::<Launch>() };
    let number = launch.execute().err().and_then(|error| error.raw_os_error());
    launch.report.error_number.store(number.unwrap_or(libc::EIO), Relaxed);
    127
}

impl Launch<'_> {
    /// Returns only if it fails.
    fn execute(&self) -> io::Result<()> {
        process::setpgid(None, None)?;
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        for (resource, limit) in self.limits {
            process::setrlimit(resource, limit)?;
        }
        if let Some(folder) = &self.folder {
            process::chdir(folder.as_c_str())?;
        }
        if let Some(ruleset) = self.ruleset {
            landlock::restrict_self(ruleset)?;
        }
        let program = self.arguments[0];
        let usage = self.report.usage.as_ptr();
        let arguments = self.arguments.as_ptr();
        let environment = self.environment.as_ptr();
        // SAFETY: the descriptors are open, a usage is plain data, and both arrays end with null.
        unsafe {
            for (target, stream) in (0..).zip(self.streams) {
                if libc::dup2(stream.as_raw_fd(), target) < 0 {
                    return Err(io::Error::last_os_error());
                }
            }
            for signal in CHANGED_SIGNALS {
                libc::signal(signal, libc::SIG_DFL);
            }
            set_signal_mask(&signal_set(libc::sigemptyset));
            // One function makes both calls, and none runs between them: the first use of any other
            // code could map megabytes of it, which would count as the program's.
            libc::syscall(libc::SYS_getrusage, libc::RUSAGE_SELF, usage);
            libc::syscall(libc::SYS_execve, program, arguments, environment);
        }
        Err(io::Error::last_os_error())
    }
}

fn signal_set(fill: unsafe extern "C" fn(*mut libc::sigset_t) -> c_int) -> libc::sigset_t {
    // SAFETY: a set is plain data, and `fill` only writes to it.
    unsafe {
        let mut set = std::mem::zeroed();
        fill(&mut set);
        set
    }
}

/// Returns the mask that this thread had.
fn set_signal_mask(mask: &libc::sigset_t) -> libc::sigset_t {
    let mut before = signal_set(libc::sigemptyset);
    // SAFETY: both pointers are to live sets.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, mask, &mut before) };
    before
}

fn c_string(text: impl AsRef<OsStr>) -> io::Result<CString> {
    Ok(CString::new(text.as_ref().as_bytes())?)
}

fn pointers<'a>(strings: impl IntoIterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.into_iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}
