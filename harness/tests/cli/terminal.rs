//! A real pseudo-terminal, and what a person would see in it.

#![allow(unsafe_code)]

use crate::support::{PATIENCE, skip};
use rustix::process::{Pid, Signal, ioctl_tiocsctty, kill_process, setsid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const SCROLLBACK: usize = 2000;

pub fn without_a_terminal(command: &mut Command) -> &mut Command {
    // SAFETY: `setsid` may be called between fork and exec.
    unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) }
}

struct Seen {
    parser: vt100::Parser,
    bytes: Vec<u8>,
}

/// The program is killed when the test ends.
pub struct Terminal {
    child: Child,
    master: File,
    slave: File,
    seen: Arc<Mutex<Seen>>,
}

impl Terminal {
    pub fn start(mut command: Command, columns: u16) -> Terminal {
        let master = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let slave = File::from(rustix::fs::open(&*name, flags, rustix::fs::Mode::empty()).unwrap());
        tcsetwinsize(&master, size(columns)).unwrap();
        let stream = || slave.try_clone().unwrap();
        command
            .stdin(stream())
            .stdout(stream())
            .stderr(stream())
            .env("TERM", "xterm")
            .env_remove("NO_COLOR");
        // SAFETY: the call is one `ioctl`, and standard input is open.
        unsafe {
            without_a_terminal(&mut command)
                .pre_exec(|| Ok(ioctl_tiocsctty(BorrowedFd::borrow_raw(0))?))
        };
        let seen = Arc::new(Mutex::new(Seen {
            parser: vt100::Parser::new(24, columns, SCROLLBACK),
            bytes: Vec::new(),
        }));
        let mut reader = master.try_clone().unwrap();
        let shared = Arc::clone(&seen);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let mut seen = shared.lock().unwrap();
                seen.parser.process(&buffer[..count]);
                seen.bytes.extend(&buffer[..count]);
            }
        });
        Terminal { child: command.spawn().unwrap(), master, slave, seen }
    }

    pub fn press(&self, keys: &str) -> &Terminal {
        (&self.master).write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn paste(&self, text: &str) -> &Terminal {
        self.press(&format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
    }

    pub fn resize(&self, columns: u16) -> &Terminal {
        self.seen.lock().unwrap().parser.screen_mut().set_size(24, columns);
        tcsetwinsize(&self.master, size(columns)).unwrap();
        self
    }

    pub fn screen(&self) -> String {
        self.seen.lock().unwrap().parser.screen().contents()
    }

    /// The lines that have scrolled off the top.
    pub fn scrollback(&self) -> String {
        let mut screen = self.seen.lock().unwrap().parser.screen().clone();
        screen.set_scrollback(SCROLLBACK);
        let top_line = |back| {
            screen.set_scrollback(back);
            screen.rows(0, 999).next().unwrap() + "\n"
        };
        (1..=self.lines_scrolled()).rev().map(top_line).collect()
    }

    fn lines_scrolled(&self) -> usize {
        let mut screen = self.seen.lock().unwrap().parser.screen().clone();
        screen.set_scrollback(SCROLLBACK);
        screen.scrollback()
    }

    pub fn bytes(&self) -> String {
        String::from_utf8_lossy(&self.seen.lock().unwrap().bytes).into_owned()
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&str) -> bool) -> &Terminal {
        let start = Instant::now();
        while !holds(&self.screen()) {
            assert!(start.elapsed() < PATIENCE, "no {what} in:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(10));
        }
        self
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Terminal {
        self.until(text, |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn has_on_top(&self, line: &str) -> &Terminal {
        self.until(line, |screen| screen.lines().next().map(str::trim_end) == Some(line))
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Whether it reads lines and echoes them, as a shell leaves it.
    pub fn is_plain(&self) -> bool {
        // A Mac revokes the slave when the session's leader ends, and may then reset the modes.
        let modes = tcgetattr(&self.slave).or_else(|_| tcgetattr(&self.master));
        if modes.is_err() {
            skip("the terminal's modes can no longer be read");
        }
        modes
            .ok()
            .is_none_or(|modes| modes.local_modes.contains(LocalModes::ICANON | LocalModes::ECHO))
            && !self.seen.lock().unwrap().parser.screen().bracketed_paste()
    }

    /// Also asserts that the terminal is left as it was found.
    #[track_caller]
    pub fn exits(&mut self, code: i32) {
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{}", self.screen());
        self.until("plain terminal", |_| self.is_plain());
    }
}

fn size(columns: u16) -> Winsize {
    Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
