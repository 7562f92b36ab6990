//! Single keys and pastes from the terminal, which is always left as it was found.

use super::desktop::wait_while;
use anyhow::Result;
use crossterm::event::{
    self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyModifiers,
};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::SIGTSTP;
use std::io::{IsTerminal, stdin, stdout};
use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(50);
/// So many keys, each this soon after the last, are a paste that the terminal did not mark.
const FASTEST_TYPING: Duration = Duration::from_millis(10);
const MOST_TYPED_AT_ONCE: usize = 8;
/// An editor that has not taken the terminal by then has a window of its own.
const EDITOR_START: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Enter is `\n`.
    Char(char),
    Backspace,
    Escape,
    /// Ctrl-D.
    End,
    Previous,
    Next,
    Pasted(String),
    Resized,
    /// After Ctrl-Z and `fg`.
    Resumed,
}

pub struct Keyboard(Arc<Shared>);

struct Shared {
    found: Termios,
    is_lent: AtomicBool,
    /// Held while keys are awaited.
    reading: Mutex<()>,
}

impl Keyboard {
    /// `None` if standard input is no terminal, or the process is in the background.
    pub fn take(hear: impl Fn(Input) + Send + 'static) -> Result<Option<Keyboard>> {
        let is_behind =
            termios::tcgetpgrp(stdin()).is_ok_and(|group| group != rustix::process::getpgrp());
        let Some(found) = termios::tcgetattr(stdin()).ok().filter(|_| !is_behind) else {
            return Ok(None);
        };
        let must_stop = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(SIGTSTP, Arc::clone(&must_stop))?;
        let shared =
            Arc::new(Shared { found, is_lent: AtomicBool::new(false), reading: Mutex::new(()) });
        let keyboard = Keyboard(Arc::clone(&shared));
        shared.listen();
        std::thread::spawn(move || {
            loop {
                let reading = shared.reading.lock();
                let is_lent = shared.is_lent.load(SeqCst);
                if must_stop.swap(false, SeqCst) {
                    shared.stop(is_lent);
                    (!is_lent).then(|| hear(Input::Resumed));
                } else if is_lent {
                    drop(reading);
                    std::thread::sleep(TICK);
                } else {
                    let Ok(inputs) = read_burst() else { return };
                    with_pastes(inputs).into_iter().for_each(&hear);
                }
            }
        });
        Ok(Some(keyboard))
    }

    /// Gives the terminal back for as long as `work` takes.
    pub fn lend<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.is_lent.store(true, SeqCst);
        drop(self.0.reading.lock());
        self.0.restore();
        let result = work();
        self.0.listen();
        self.0.is_lent.store(false, SeqCst);
        result
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.0.is_lent.store(true, SeqCst);
        self.0.restore();
    }
}

impl Shared {
    /// Unlike raw mode, this leaves Ctrl-C, Ctrl-Z and line ends working.
    fn listen(&self) {
        let mut modes = self.found.clone();
        modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        modes.input_modes -= InputModes::ICRNL;
        modes.special_codes[SpecialCodeIndex::VMIN] = 1;
        modes.special_codes[SpecialCodeIndex::VTIME] = 0;
        _ = termios::tcsetattr(stdin(), OptionalActions::Now, &modes);
        if stdout().is_terminal() {
            _ = crossterm::execute!(stdout(), EnableBracketedPaste);
        }
    }

    fn restore(&self) {
        if stdout().is_terminal() {
            _ = crossterm::execute!(stdout(), DisableBracketedPaste);
        }
        _ = termios::tcsetattr(stdin(), OptionalActions::Now, &self.found);
    }

    /// Returns when the shell lets the process go on.
    fn stop(&self, is_lent: bool) {
        (!is_lent).then(|| self.restore());
        _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
        (!is_lent).then(|| self.listen());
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
    let (start, mut took_terminal) = (Instant::now(), false);
    let status = wait_while(editor, || {
        took_terminal |= termios::tcgetattr(stdin())
            .is_ok_and(|modes| !modes.local_modes.contains(LocalModes::ICANON));
        took_terminal || start.elapsed() < EDITOR_START
    });
    Edited { took_terminal, status }
}

fn read_burst() -> std::io::Result<Vec<Input>> {
    let (mut inputs, mut patience) = (Vec::new(), TICK);
    while event::poll(patience)? {
        inputs.extend(input_of(event::read()?));
        patience = FASTEST_TYPING;
    }
    Ok(inputs)
}

fn input_of(event: Event) -> Option<Input> {
    let key = match event {
        Event::Key(key) => key,
        Event::Paste(text) => {
            return Some(Input::Pasted(text.replace("\r\n", "\n").replace('\r', "\n")));
        }
        Event::Resize(..) => return Some(Input::Resized),
        _ => return None,
    };
    let is_chord = key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
    Some(match key.code {
        KeyCode::Char('d') if key.modifiers == KeyModifiers::CONTROL => Input::End,
        KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => Input::Backspace,
        KeyCode::Char(character) if !is_chord => Input::Char(character),
        KeyCode::Enter => Input::Char('\n'),
        KeyCode::Tab => Input::Char('\t'),
        KeyCode::Backspace => Input::Backspace,
        KeyCode::Esc => Input::Escape,
        KeyCode::Left | KeyCode::Up => Input::Previous,
        KeyCode::Right | KeyCode::Down => Input::Next,
        _ => return None,
    })
}

/// A page's letters must never be taken for commands.
fn with_pastes(burst: Vec<Input>) -> Vec<Input> {
    let letter =
        |input: &Input| if let Input::Char(character) = input { Some(*character) } else { None };
    let runs = burst.chunk_by(|a, b| letter(a).and(letter(b)).is_some());
    runs.flat_map(|run| match run.len() > MOST_TYPED_AT_ONCE {
        true => vec![Input::Pasted(run.iter().filter_map(letter).collect())],
        false => run.to_vec(),
    })
    .collect()
}
