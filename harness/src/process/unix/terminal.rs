//! The terminal's modes and its keys.

use super::Poll;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGTSTP, SIGWINCH};
use std::borrow::Cow;
use std::io::{self, stdin};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

/// The keyboard and the screen, whatever the standard streams are.
pub const KEYBOARD: &str = "/dev/tty";
pub const SCREEN: &str = "/dev/tty";
/// The keys that end typed input.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// Whether the terminal obeys escape sequences.
pub fn enable_escapes() -> bool {
    true
}

/// Converts `bytes` to what standard output accepts, which here is anything.
pub fn printable(bytes: &[u8]) -> Cow<'_, [u8]> {
    bytes.into()
}

#[derive(Clone)]
pub struct Modes(Termios);

impl Modes {
    /// The present modes. Returns `None` without a terminal, and also in the background, where
    /// touching the terminal would stop the process.
    pub fn now() -> Option<Modes> {
        let is_in_background =
            termios::tcgetpgrp(stdin()).is_ok_and(|group| group != rustix::process::getpgrp());
        termios::tcgetattr(stdin()).ok().filter(|_| !is_in_background).map(Modes)
    }

    /// The modes for reading single keys. Unlike raw mode, they leave Ctrl-C, Ctrl-Z and line ends
    /// working.
    pub fn for_keys(mut self) -> Modes {
        self.0.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        self.0.input_modes -= InputModes::ICRNL;
        self.0.special_codes[SpecialCodeIndex::VMIN] = 1;
        self.0.special_codes[SpecialCodeIndex::VTIME] = 0;
        self
    }

    pub fn reads_lines(&self) -> bool {
        self.0.local_modes.contains(LocalModes::ICANON)
    }

    pub fn is_like(&self, other: &Modes) -> bool {
        self.0.local_modes == other.0.local_modes
    }

    pub fn apply(&self) {
        _ = termios::tcsetattr(stdin(), OptionalActions::Now, &self.0);
    }
}

#[derive(Default)]
pub struct Keys {
    must_stop: Arc<AtomicBool>,
    was_resized: Arc<AtomicBool>,
}

impl Keys {
    pub fn new() -> io::Result<Keys> {
        let keys = Keys::default();
        signal_hook::flag::register(SIGTSTP, Arc::clone(&keys.must_stop))?;
        signal_hook::flag::register(SIGWINCH, Arc::clone(&keys.was_resized))?;
        Ok(keys)
    }

    /// The bytes that come next, if any come in time.
    pub fn read(&mut self, timeout: Duration) -> io::Result<Option<Vec<u8>>> {
        if Poll::new([stdin().as_fd()]).wait(Some(timeout))?.is_empty() {
            return Ok(None);
        }
        let mut chunk = [0; 4096];
        match rustix::io::read(stdin(), &mut chunk)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(Some(chunk[..count].to_vec())),
        }
    }

    /// Whether the window was resized since the last call.
    pub fn was_resized(&mut self) -> bool {
        self.was_resized.swap(false, SeqCst)
    }

    /// After a Ctrl-Z, calls `prepare` and stops the process.
    pub fn suspend_if_asked(&self, prepare: impl FnOnce()) -> io::Result<()> {
        if self.must_stop.swap(false, SeqCst) {
            prepare();
            signal_hook::low_level::emulate_default_handler(SIGTSTP)?;
        }
        Ok(())
    }
}
