//! Single keys and pastes from the terminal, which is always left as it was found.

use super::desktop::wait_while;
use super::keys::{Input, decode, is_pasting};
use super::unix::Poll;
use crate::files::TEXT_LIMIT;
use anyhow::Result;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGTSTP, SIGWINCH};
use std::io::{self, IsTerminal, Write, stdin, stdout};
use std::os::fd::AsFd;
use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(50);
/// Bytes that follow each other this soon belong together.
const FASTEST_TYPING: Duration = Duration::from_millis(10);
/// A paste that has begun may stall for so long, on a slow line.
const LONGEST_STALL: Duration = Duration::from_secs(3);
/// An editor that has not taken the terminal by then has a window of its own.
const EDITOR_START: Duration = Duration::from_secs(2);
const MARK_PASTES: &str = "\x1b[?2004h";
const STOP_MARKING: &str = "\x1b[?2004l";

pub struct Keyboard(Arc<Shared>);

struct Shared {
    found: Termios,
    /// Unlike raw mode, these leave Ctrl-C, Ctrl-Z and line ends working.
    wanted: Termios,
    is_lent: AtomicBool,
    /// Held while the terminal is read or set.
    busy: Mutex<()>,
}

impl Keyboard {
    /// `None` if standard input is no terminal, or the process is in the background.
    pub fn take(hear: impl Fn(Input) + Send + 'static) -> Result<Option<Keyboard>> {
        let Some(found) = modes() else { return Ok(None) };
        let mut wanted = found.clone();
        wanted.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        wanted.input_modes -= InputModes::ICRNL;
        wanted.special_codes[SpecialCodeIndex::VMIN] = 1;
        wanted.special_codes[SpecialCodeIndex::VTIME] = 0;
        let [must_stop, was_resized] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        signal_hook::flag::register(SIGTSTP, Arc::clone(&must_stop))?;
        signal_hook::flag::register(SIGWINCH, Arc::clone(&was_resized))?;
        let shared = Arc::new(Shared {
            found,
            wanted,
            is_lent: AtomicBool::new(false),
            busy: Mutex::new(()),
        });
        let keyboard = Keyboard(Arc::clone(&shared));
        set(&shared.wanted, MARK_PASTES);
        std::thread::spawn(move || {
            while let Ok(inputs) = shared.next_inputs(&must_stop, &was_resized) {
                match inputs {
                    Some(inputs) => inputs.into_iter().for_each(&hear),
                    None => std::thread::sleep(TICK),
                }
            }
        });
        Ok(Some(keyboard))
    }

    /// Gives the terminal back for as long as `work` takes.
    pub fn lend<T>(&self, work: impl FnOnce() -> T) -> T {
        self.give_back();
        let result = work();
        set(&self.0.wanted, MARK_PASTES);
        self.0.is_lent.store(false, SeqCst);
        result
    }

    fn give_back(&self) {
        self.0.is_lent.store(true, SeqCst);
        let _busy = self.0.busy.lock();
        set(&self.0.found, STOP_MARKING);
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.give_back();
    }
}

impl Shared {
    /// `None` while another program has the terminal.
    fn next_inputs(
        &self,
        must_stop: &AtomicBool,
        was_resized: &AtomicBool,
    ) -> io::Result<Option<Vec<Input>>> {
        let _busy = self.busy.lock();
        let is_lent = self.is_lent.load(SeqCst);
        if must_stop.swap(false, SeqCst) {
            if !is_lent {
                set(&self.found, STOP_MARKING);
            }
            signal_hook::low_level::emulate_default_handler(SIGTSTP)?;
        }
        Ok(match modes().filter(|_| !is_lent).map(|now| now.local_modes) {
            Some(now) if now.contains(LocalModes::ICANON) => {
                set(&self.wanted, MARK_PASTES);
                Some(vec![Input::Resumed])
            }
            // An editor that was slow to start may have set others.
            Some(now) if now == self.wanted.local_modes => {
                let mut inputs = decode(&read_burst()?);
                inputs.extend(was_resized.swap(false, SeqCst).then_some(Input::Resized));
                Some(inputs)
            }
            _ => None,
        })
    }
}

/// `None` in the background too, where touching the terminal would stop the process.
fn modes() -> Option<Termios> {
    let is_behind =
        termios::tcgetpgrp(stdin()).is_ok_and(|group| group != rustix::process::getpgrp());
    termios::tcgetattr(stdin()).ok().filter(|_| !is_behind)
}

fn set(wanted: &Termios, request: &str) {
    if modes().is_some() {
        _ = termios::tcsetattr(stdin(), OptionalActions::Now, wanted);
        if stdout().is_terminal() {
            _ = write!(stdout(), "{request}").and_then(|()| stdout().flush());
        }
    }
}

/// What is past the limit of a text is read and dropped, but for enough to refuse it.
fn read_burst() -> io::Result<Vec<u8>> {
    let is_ready = |patience| {
        Ok::<_, io::Error>(!Poll::new([stdin().as_fd()]).wait(Some(patience))?.is_empty())
    };
    let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
    while is_ready(if bytes.is_empty() { TICK } else { FASTEST_TYPING })?
        || (is_pasting(&bytes) && is_ready(LONGEST_STALL)?)
    {
        match rustix::io::read(stdin(), &mut chunk)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count if bytes.len() as u64 <= 2 * TEXT_LIMIT.0 => bytes.extend(&chunk[..count]),
            _ => {}
        }
    }
    Ok(bytes)
}

/// What became of an editor.
pub struct Edited {
    pub took_terminal: bool,
    /// `None` if it goes on in a window of its own.
    pub status: Option<ExitStatus>,
}

/// Waits for an editor only if it takes the terminal, which has been lent to it.
pub fn wait_for_editor(editor: Child) -> Edited {
    let (start, mut took_terminal) = (Instant::now(), false);
    let status = wait_while(editor, || {
        took_terminal |= modes().is_some_and(|now| !now.local_modes.contains(LocalModes::ICANON));
        took_terminal || start.elapsed() < EDITOR_START
    });
    Edited { took_terminal, status }
}
