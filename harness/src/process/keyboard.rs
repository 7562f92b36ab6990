//! Single keys and pastes from the terminal, which is always left as it was found.

use super::desktop::wait_while;
use super::keys::{Input, decode, is_pasting};
use super::system::terminal::{Keys, Modes};
use crate::base::files::TEXT_LIMIT;
use anyhow::Result;
use std::io::{self, IsTerminal, Write, stdout};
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
    found: Modes,
    wanted: Modes,
    is_lent: AtomicBool,
    /// Held while the terminal is read or set.
    busy: Mutex<()>,
}

impl Keyboard {
    /// `None` if standard input is no terminal, or the process is in the background.
    pub fn take(hear: impl Fn(Input) + Send + 'static) -> Result<Option<Keyboard>> {
        let Some(found) = Modes::now() else { return Ok(None) };
        let wanted = found.clone().for_keys();
        let mut keys = Keys::new()?;
        let shared = Arc::new(Shared {
            found,
            wanted,
            is_lent: AtomicBool::new(false),
            busy: Mutex::new(()),
        });
        let keyboard = Keyboard(Arc::clone(&shared));
        set(&shared.wanted, MARK_PASTES);
        std::thread::spawn(move || {
            while let Ok(inputs) = shared.next_inputs(&mut keys) {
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
    fn next_inputs(&self, keys: &mut Keys) -> io::Result<Option<Vec<Input>>> {
        let _busy = self.busy.lock();
        let is_lent = self.is_lent.load(SeqCst);
        keys.suspend_if_asked(|| {
            if !is_lent {
                set(&self.found, STOP_MARKING);
            }
        })?;
        Ok(match Modes::now().filter(|_| !is_lent) {
            Some(now) if now.reads_lines() => {
                set(&self.wanted, MARK_PASTES);
                Some(vec![Input::Resumed])
            }
            // An editor that was slow to start may have set others.
            Some(now) if now.is_like(&self.wanted) => {
                let mut inputs = decode(&read_burst(keys)?);
                inputs.extend(keys.was_resized().then_some(Input::Resized));
                Some(inputs)
            }
            _ => None,
        })
    }
}

fn set(wanted: &Modes, request: &str) {
    if Modes::now().is_some() {
        wanted.apply();
        if stdout().is_terminal() {
            _ = write!(stdout(), "{request}").and_then(|()| stdout().flush());
        }
    }
}

/// What is past the limit of a text is read and dropped, but for enough to refuse it.
fn read_burst(keys: &mut Keys) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let mut chunk = keys.read(if bytes.is_empty() { TICK } else { FASTEST_TYPING })?;
        if chunk.is_none() && is_pasting(&bytes) {
            chunk = keys.read(LONGEST_STALL)?;
        }
        match chunk {
            None => return Ok(bytes),
            Some(chunk) if bytes.len() as u64 <= 2 * TEXT_LIMIT.0 => bytes.extend(chunk),
            Some(_) => {}
        }
    }
}

/// What became of an editor.
pub struct Edited {
    pub took_terminal: bool,
    /// `None` if it goes on in a window of its own.
    pub status: Option<ExitStatus>,
}

/// Waits for an editor only if it takes the terminal, which has been lent to it.
pub fn wait_for_editor(editor: Child) -> Edited {
    let start = Instant::now();
    let mut took_terminal = false;
    let status = wait_while(editor, || {
        took_terminal |= Modes::now().is_some_and(|now| !now.reads_lines());
        took_terminal || start.elapsed() < EDITOR_START
    });
    Edited { took_terminal, status }
}
