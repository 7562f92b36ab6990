//! Runs programs under limits and reports facts about them. It knows no verdicts.
//!
//! Each [`Runner`] talks to a small second process, its supervisor, which starts the programs.
//! That keeps the harness's own memory out of a program's peak, and leaves someone to end the
//! program if the harness is killed.

#![allow(unsafe_code)]

mod cancel;
pub mod desktop;
mod dialogue;
pub mod keyboard;
mod keys;
mod runner;
mod tail;
mod unix;

pub use cancel::{Cancel, Cancelled};
pub use dialogue::{Dialogue, Speaker, converse};
pub use keys::Input;
pub use runner::{Runner, Streams, stdin_from};
pub use tail::Tail;
pub use unix::supervisor::{SUPERVISOR_FLAG, supervise};
pub use unix::{file_size_cap, signal_name, stack_cap};
use unix::{platform, wire};

use crate::units::Size;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The most processes and threads that a contained program may have at once.
pub const TASK_LIMIT: usize = 256;

/// A program to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    /// The program's path, then its arguments.
    pub command: Vec<OsString>,
    /// Where it runs, if not in the runner's scratch folder.
    pub folder: Option<PathBuf>,
    /// `NAME=value` pairs that replace or add to the environment.
    pub environment: Vec<OsString>,
    pub limits: Limits,
}

impl Job {
    pub fn new(command: Vec<OsString>, limits: Limits) -> Job {
        Job { command, folder: None, environment: Vec::new(), limits }
    }
}

/// When a program is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent asleep. Waiting for a core is not idle, so a busy machine changes no verdict.
    pub idle: Duration,
    pub memory: Size,
    pub stack: Size,
    pub output: Size,
}

impl Limits {
    /// Longer than anyone waits, and short enough to multiply.
    pub const FOREVER: Duration = Duration::from_secs(1 << 32);

    /// For compilers and other tools: enough for any honest work.
    pub const TOOL: Limits = Limits {
        cpu: Duration::from_secs(120),
        idle: Duration::from_secs(120),
        memory: Size::mib(8192),
        stack: Size::mib(8),
        output: Size::UNLIMITED,
    };

    /// The most that a run may take on the clock, however it spends the time.
    pub fn wall(&self) -> Duration {
        (self.cpu + self.idle) * 10 + Duration::from_secs(30)
    }
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl Exit {
    pub fn is_abort(self) -> bool {
        self == Exit::Signal(libc::SIGABRT)
    }

    pub fn is_invalid_access(self) -> bool {
        matches!(self, Exit::Signal(libc::SIGSEGV | libc::SIGBUS))
    }

    pub fn is_file_too_large(self) -> bool {
        self == Exit::Signal(libc::SIGXFSZ)
    }
}

/// The limit for which a program was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cpu,
    Idle,
    /// It neither slept nor got its CPU time.
    Wall,
    Memory,
    /// Memory, most of which was stack.
    Stack,
    Output,
}

/// The facts of one run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Execution {
    pub exit: Exit,
    pub stopped: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Size,
    /// Containment refused it something.
    pub was_denied: bool,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Code(0) && self.stopped.is_none()
    }
}

/// The parts of containment that this system could not give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaps {
    pub files: bool,
    pub network: bool,
    pub processes: bool,
}

/// A look at a running program and its descendants.
#[derive(Debug, Default)]
struct Sample {
    cpu: Duration,
    memory: Size,
    /// Some thread is running, or waiting for a core or the disk.
    is_busy: bool,
}
