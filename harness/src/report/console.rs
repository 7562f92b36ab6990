//! All writing to the terminal, and the progress line. A failed write is remembered, and never
//! panics.

use super::screen::{Screen, StatusLine};
use super::style::{self, paint};
use crate::base::blob::Blob;
use crate::base::text::escape::{brief, shell_word, visible_lines};
use crate::compile::CargoProgress;
use crate::process::{enable_escapes, printable};
use anstyle::Style;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

pub struct Console {
    /// The command with which the user starts the harness, for messages that suggest one.
    pub program: &'static str,
    shows_progress: bool,
    state: Mutex<ConsoleState>,
}

struct ConsoleState {
    progress_shown: bool,
    last_progress: Instant,
    /// The first error in writing to standard output.
    failure: Option<io::Error>,
    /// While `watch` has the terminal, every line is drawn through this.
    screen: Option<Screen>,
}

impl Default for Console {
    fn default() -> Console {
        let variable_is =
            |name: &str, value: &str| std::env::var_os(name).is_some_and(|actual| actual == value);
        let is_from_cargo = variable_is("CARGO_PKG_NAME", "harness");
        Console {
            program: if is_from_cargo { "cargo run -p harness --" } else { "harness" },
            shows_progress: enable_escapes()
                && io::stderr().is_terminal()
                && !variable_is("TERM", "dumb"),
            state: Mutex::new(ConsoleState {
                progress_shown: false,
                last_progress: Instant::now(),
                failure: None,
                screen: None,
            }),
        }
    }
}

impl CargoProgress for Console {
    fn crate_built(&self, count: usize, name: &str) {
        self.progress(|| format!("Building crates: {count} ready, the last was {name}…"));
    }
}

impl Console {
    /// Writes a line whose user text is escaped already, as `paint` does. Otherwise use `say`.
    pub fn line(&self, text: impl Display) {
        let text = text.to_string();
        if !self.draw(|screen| screen.push(&text)) {
            self.send(anstream::stdout().lock(), (text + "\n").as_bytes());
        }
    }

    /// Whether standard output is a terminal whose cursor can be moved.
    pub fn can_draw(&self) -> bool {
        io::stdout().is_terminal() && self.shows_progress
    }

    /// How many of `lines` fit before the top line of `watch` scrolls away. `None` outside `watch`.
    pub(super) fn lines_that_fit(&self, lines: &[String]) -> Option<usize> {
        let (columns, rows) = self.state().screen.as_ref()?.space_left();
        let rows_taken = lines.iter().scan(0, |rows_taken, line| {
            *rows_taken += style::width_of(line).div_ceil(columns).max(1);
            Some(*rows_taken)
        });
        Some(rows_taken.take_while(|rows_taken| *rows_taken <= rows).count().max(1))
    }

    pub(super) fn replace_screen(&self, screen: Option<Screen>) -> Option<Screen> {
        std::mem::replace(&mut self.state().screen, screen)
    }

    /// Applies `change` to the screen, and writes the text that it returns. Returns false if there
    /// is no screen.
    pub(super) fn draw(&self, change: impl FnOnce(&mut Screen) -> String) -> bool {
        let mut state = self.state();
        let Some(screen) = &mut state.screen else { return false };
        let mut out = io::stdout().lock();
        // One write avoids flicker. Errors are ignored, since a closed terminal ends the process
        // anyway.
        _ = out.write_all(change(screen).as_bytes()).and_then(|()| out.flush());
        true
    }

    /// Writes text with its control characters escaped, and a line break.
    pub fn say(&self, text: impl Display) {
        self.line(paint(style::PLAIN, text));
    }

    /// Writes bytes as they are.
    pub fn write(&self, bytes: &[u8]) {
        self.send(io::stdout().lock(), &printable(bytes));
    }

    /// Writes an input or an output as it is.
    pub fn write_blob(&self, blob: &Blob) {
        let read = blob.scan(blob.len(), |chunk| {
            self.write(chunk);
            Ok(true)
        });
        let mut state = self.state();
        state.failure = state.failure.take().or(read.err());
    }

    fn send(&self, mut stream: impl Write, bytes: &[u8]) {
        let mut state = self.without_progress();
        // It is no failure if the reader stops early, as `head` does.
        let failure = stream
            .write_all(bytes)
            .and_then(|()| stream.flush())
            .err()
            .filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        state.failure = state.failure.take().or(failure);
    }

    /// Writes a line to standard error.
    pub fn aside(&self, text: impl Display) {
        self.labelled(style::PLAIN, "", text);
    }

    pub fn warn(&self, text: impl Display) {
        self.labelled(style::YELLOW.bold(), "warning: ", text);
    }

    pub fn error(&self, text: impl Display) {
        self.labelled(style::RED.bold(), "error: ", text);
    }

    fn labelled(&self, style: Style, label: &str, text: impl Display) {
        let line = paint(style, label) + &visible_lines(text.to_string().trim_end());
        if !self.draw(|screen| screen.push(&line)) {
            let _state = self.without_progress();
            _ = anstream::stderr().write_all((line + "\n").as_bytes());
        }
    }

    /// Shows a line that the next output replaces. It is updated at intervals, so quick work shows
    /// none.
    pub fn progress(&self, text: impl FnOnce() -> String) {
        if self.shows_progress && self.state().last_progress.elapsed() >= PROGRESS_INTERVAL {
            self.progress_now(text());
        }
    }

    /// Like [`progress`](Self::progress), but does not wait for the interval.
    pub fn progress_now(&self, text: String) {
        if !self.shows_progress {
            return;
        }
        let mut state = self.state();
        state.last_progress = Instant::now();
        if state.screen.is_some() {
            drop(state);
            self.draw(|screen| screen.set_status(StatusLine::Busy(text)));
        } else {
            state.progress_shown = true;
            let columns = self.width().map_or(70, |width| width.saturating_sub(2));
            _ = write!(io::stderr(), "\r\x1b[K{}", brief(text, columns));
        }
    }

    pub fn clear_screen(&self) {
        if self.can_draw() { self.write(b"\x1b[H\x1b[2J") } else { self.line("") }
    }

    /// The columns of standard output, if it is a terminal.
    pub fn width(&self) -> Option<usize> {
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
    }

    /// A command line that the user can copy.
    pub fn command(&self, command: &str, problem: &str) -> String {
        format!("{} {command} {}", self.program, shell_word(problem))
    }

    /// Erases the progress line, and returns the first error in writing, if there was one.
    pub fn finish(&self) -> io::Result<()> {
        self.without_progress().failure.take().map_or(Ok(()), Err)
    }

    fn state(&self) -> MutexGuard<'_, ConsoleState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks the state, and erases the progress line so that other text can be written.
    fn without_progress(&self) -> MutexGuard<'_, ConsoleState> {
        let mut state = self.state();
        if std::mem::take(&mut state.progress_shown) {
            _ = io::stderr().write_all(b"\r\x1b[K");
        }
        state
    }
}
