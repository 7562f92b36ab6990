//! The terminal: colour, the progress line, and writes that never panic.

use crate::text::escape::visible_lines;
use anstyle::Style;
use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

pub mod style {
    use crate::verdict::Verdict;
    use anstyle::{AnsiColor, Style};

    pub const BOLD: Style = Style::new().bold();
    pub const DIM: Style = Style::new().dimmed();
    pub const GREEN: Style = AnsiColor::Green.on_default();
    pub const RED: Style = AnsiColor::Red.on_default();
    pub const YELLOW: Style = AnsiColor::Yellow.on_default();
    pub const CYAN: Style = AnsiColor::Cyan.on_default();

    pub fn of(verdict: Verdict) -> Style {
        match verdict {
            Verdict::Accepted => GREEN.bold(),
            Verdict::Unchecked | Verdict::JudgeError => YELLOW.bold(),
            _ => RED.bold(),
        }
    }
}

pub struct Console {
    /// For standard output and standard error.
    has_colour: [bool; 2],
    shows_progress: bool,
    state: Mutex<State>,
}

struct State {
    progress_shown: bool,
    last_progress: Instant,
    failure: Option<io::Error>,
}

impl Default for Console {
    fn default() -> Console {
        let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_capable = env::var_os("TERM").is_none_or(|name| name != "dumb");
        let terminals = [io::stdout().is_terminal(), io::stderr().is_terminal()]
            .map(|is_terminal| is_terminal && is_capable);
        Console {
            has_colour: terminals.map(|is_terminal| {
                !is_set("NO_COLOR") && (is_terminal || is_set("CLICOLOR_FORCE"))
            }),
            shows_progress: terminals[1],
            state: Mutex::new(State {
                progress_shown: false,
                last_progress: Instant::now(),
                failure: None,
            }),
        }
    }
}

impl Console {
    /// `text` for standard output, in `style` and with its control characters spelled out.
    pub fn paint(&self, style: Style, text: impl Display) -> String {
        painted(self.has_colour[0], style, text)
    }

    /// Writes text that is already safe, and a line break.
    pub fn line(&self, text: impl Display) {
        self.write(format!("{text}\n").as_bytes());
    }

    pub fn write(&self, bytes: &[u8]) {
        let mut state = self.without_progress();
        let mut stdout = io::stdout().lock();
        // A reader that has seen enough, such as `head`, is no failure.
        let failure = stdout
            .write_all(bytes)
            .and_then(|()| stdout.flush())
            .err()
            .filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        state.failure = state.failure.take().or(failure);
    }

    /// A line on standard error.
    pub fn aside(&self, text: impl Display) {
        self.labelled(Style::new(), "", text);
    }

    pub fn warn(&self, text: impl Display) {
        self.labelled(style::YELLOW.bold(), "warning: ", text);
    }

    pub fn error(&self, text: impl Display) {
        self.labelled(style::RED.bold(), "error: ", text);
    }

    fn labelled(&self, style: Style, label: &str, text: impl Display) {
        let _state = self.without_progress();
        _ = io::stderr().write_all(
            format!(
                "{}{}\n",
                painted(self.has_colour[1], style, label),
                visible_lines(text.to_string().trim_end())
            )
            .as_bytes(),
        );
    }

    /// Shows a line that the next output replaces. Quick work never shows one.
    pub fn progress(&self, text: impl FnOnce() -> String) {
        let mut state = self.state();
        if self.shows_progress && state.last_progress.elapsed() >= PROGRESS_INTERVAL {
            (state.progress_shown, state.last_progress) = (true, Instant::now());
            _ = write!(io::stderr(), "\r\x1b[K{}", crate::text::escape::brief(text(), 70));
        }
    }

    pub fn clear_screen(&self) {
        if io::stdout().is_terminal() && self.shows_progress {
            self.write(b"\x1b[H\x1b[2J")
        } else {
            self.line("")
        }
    }

    /// Ends the progress line, and tells whether all output was written.
    pub fn finish(&self) -> io::Result<()> {
        self.without_progress().failure.take().map_or(Ok(()), Err)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn without_progress(&self) -> MutexGuard<'_, State> {
        let mut state = self.state();
        if std::mem::take(&mut state.progress_shown) {
            _ = io::stderr().write_all(b"\r\x1b[K");
        }
        state
    }
}

fn painted(has_colour: bool, style: Style, text: impl Display) -> String {
    let text = visible_lines(&text.to_string());
    if has_colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text }
}
