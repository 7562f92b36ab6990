//! The signals that end a program, and those that ask the harness to end.

use super::Handle;
use crate::process::Exit;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::{flag, low_level};
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

impl Exit {
    pub fn is_abort(self) -> bool {
        self == Exit::Signal(libc::SIGABRT)
    }

    pub fn is_invalid_access(self) -> bool {
        matches!(self, Exit::Signal(libc::SIGSEGV | libc::SIGBUS))
    }

    /// No signal tells a stack overflow from any other invalid access.
    pub fn is_stack_overflow(self) -> bool {
        false
    }

    pub fn is_file_too_large(self) -> bool {
        self == Exit::Signal(SIGXFSZ)
    }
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

/// A flag that can be waited for.
pub struct Flag {
    is_set: Arc<AtomicBool>,
    reader: PipeReader,
    writer: PipeWriter,
}

impl Flag {
    pub fn new() -> io::Result<Flag> {
        io::pipe().map(|(reader, writer)| Flag { is_set: Arc::default(), reader, writer })
    }

    pub fn set(&self) {
        if !self.is_set.swap(true, SeqCst) {
            _ = (&self.writer).write(&[0]);
        }
    }

    pub fn is_set(&self) -> bool {
        self.is_set.load(SeqCst)
    }

    pub fn handle(&self) -> Handle<'_> {
        self.reader.as_fd()
    }

    /// Makes Ctrl-C set the flag or, while `exits_at_once` is true, exit with `code`.
    pub fn set_by_interrupt(&self, code: u8, exits_at_once: Arc<AtomicBool>) -> io::Result<()> {
        flag::register_conditional_shutdown(SIGINT, code.into(), exits_at_once)?;
        // With this, writing past the shell's file size limit gives an error and does not kill us.
        flag::register(SIGXFSZ, Arc::default())?;
        self.set_by(SIGINT)
    }

    /// Makes the other signals that ask for termination set the flag too.
    pub fn set_by_termination(&self) -> io::Result<()> {
        [SIGTERM, SIGHUP, SIGQUIT].into_iter().try_for_each(|signal| self.set_by(signal))
    }

    fn set_by(&self, signal: i32) -> io::Result<()> {
        flag::register(signal, Arc::clone(&self.is_set))?;
        low_level::pipe::register(signal, self.writer.try_clone()?).map(drop)
    }
}
