//! Colours. Reports always add them, and the console removes them where they cannot be shown.

use crate::base::text::escape::visible_lines;
use crate::base::verdict::Verdict;
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use unicode_width::UnicodeWidthStr;

pub const PLAIN: Style = Style::new();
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

/// `text` in `style`, with its control characters escaped. Spaces at the end stay outside the
/// colour codes, so that they can still be trimmed.
pub fn paint(style: Style, text: impl Display) -> String {
    let text = visible_lines(&text.to_string());
    let (words, padding) = text.split_at(text.trim_end().len());
    if words.is_empty() { text } else { format!("{style}{words}{style:#}{padding}") }
}

/// How many columns `painted` takes on the screen, not counting its colour codes.
pub fn width_of(painted: &str) -> usize {
    anstream::adapter::strip_str(painted).map(UnicodeWidthStr::width).sum()
}
