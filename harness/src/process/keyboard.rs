//! Reads single keys and pastes from the terminal, and always restores the terminal's modes.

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
/// Bytes that follow each other within this time are one burst, since nobody types that fast.
const FASTEST_TYPING: Duration = Duration::from_millis(10);
/// On a slow connection, a paste may pause for this long.
const LONGEST_STALL: Duration = Duration::from_secs(3);
/// An editor that has not taken over the terminal after this time is taken to have a window.
const EDITOR_START: Duration = Duration::from_secs(2);
/// These turn the terminal's bracketed paste mode on and off.
const MARK_PASTES: &str = "\x1b[?2004h";
const STOP_MARKING: &str = "\x1b[?2004l";

pub struct Keyboard(Arc<Shared>);

struct Shared {
    original: Modes,
    wanted: Modes,
    is_lent: AtomicBool,
    /// Held while the terminal is read or set.
    terminal_lock: Mutex<()>,
}

impl Keyboard {
    /// Starts a thread that calls `on_input` for each key or paste. Returns `None` if standard
    /// input is not a terminal, or the process is in the background.
    pub fn take(on_input: impl Fn(Input) + Send + 'static) -> Result<Option<Keyboard>> {
        let Some(original) = Modes::now() else { return Ok(None) };
        let wanted = original.clone().for_keys();
        let mut keys = Keys::new()?;
        let shared = Arc::new(Shared {
            original,
            wanted,
            is_lent: AtomicBool::new(false),
            terminal_lock: Mutex::new(()),
        });
        let keyboard = Keyboard(Arc::clone(&shared));
        set_modes(&shared.wanted, MARK_PASTES);
        std::thread::spawn(move || {
            while let Ok(inputs) = shared.next_inputs(&mut keys) {
                match inputs {
                    Some(inputs) => inputs.into_iter().for_each(&on_input),
                    None => std::thread::sleep(TICK),
                }
            }
        });
        Ok(Some(keyboard))
    }

    /// Restores the terminal for as long as `work` takes, so that another program can use it.
    pub fn with_normal_terminal<T>(&self, work: impl FnOnce() -> T) -> T {
        self.give_back();
        let result = work();
        set_modes(&self.0.wanted, MARK_PASTES);
        self.0.is_lent.store(false, SeqCst);
        result
    }

    fn give_back(&self) {
        self.0.is_lent.store(true, SeqCst);
        let _lock = self.0.terminal_lock.lock();
        set_modes(&self.0.original, STOP_MARKING);
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.give_back();
    }
}

impl Shared {
    /// Returns `None` while another program has the terminal.
    fn next_inputs(&self, keys: &mut Keys) -> io::Result<Option<Vec<Input>>> {
        let _lock = self.terminal_lock.lock();
        let is_lent = self.is_lent.load(SeqCst);
        keys.suspend_if_asked(|| {
            if !is_lent {
                set_modes(&self.original, STOP_MARKING);
            }
        })?;
        Ok(match Modes::now().filter(|_| !is_lent) {
            Some(modes) if modes.reads_lines() => {
                set_modes(&self.wanted, MARK_PASTES);
                Some(vec![Input::Resumed])
            }
            // The modes differ if an editor that was slow to start has taken the terminal.
            Some(modes) if modes.is_like(&self.wanted) => {
                let mut inputs = decode(&read_burst(keys)?);
                if keys.was_resized() {
                    inputs.push(Input::Resized);
                }
                Some(inputs)
            }
            _ => None,
        })
    }
}

fn set_modes(wanted: &Modes, request: &str) {
    if Modes::now().is_some() {
        wanted.apply();
        if stdout().is_terminal() {
            _ = write!(stdout(), "{request}").and_then(|()| stdout().flush());
        }
    }
}

/// Reads the bytes that arrive together. Far past `TEXT_LIMIT` they are dropped, but enough are
/// kept for the text to be refused as too long.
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
    /// `None` if the editor is still running in a separate window.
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
