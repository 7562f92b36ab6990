//! The layout of `watch`: a line on top, a page of ordinary lines, and a footer that is redrawn.
//!
//! Old pages scroll away, so the terminal keeps them. Each method returns what to write.

use super::{NARROW, paint, style};
use crate::base::text::escape::brief;
use anstream::adapter::strip_str;
use std::collections::VecDeque;

/// So much of a page can be drawn again: more than any window has.
const KEPT_LINES: usize = 500;
const SPARE_ROWS: usize = 4;

/// Makes lines for a window of so many columns.
pub type Fitted = Box<dyn Fn(usize) -> Vec<String> + Send>;

pub struct Screen {
    top: Fitted,
    keys: Fitted,
    page: VecDeque<String>,
    status: StatusLine,
    has_colour: bool,
    columns: usize,
    rows: usize,
    /// The rows above the footer. `None` once the top line is out of reach.
    page_rows: Option<usize>,
    footer_rows: usize,
}

#[derive(Default)]
pub enum StatusLine {
    #[default]
    None,
    Busy(String),
    /// The line that is being typed, in place of the footer.
    Typing(String),
}

fn window() -> (usize, usize) {
    let size = terminal_size::terminal_size_of(std::io::stdout());
    size.map_or((80, 24), |(columns, rows)| (columns.0.into(), rows.0.into()))
}

impl Screen {
    pub fn new(keys: Fitted) -> Screen {
        let (columns, rows) = window();
        Screen {
            top: Box::new(|_| Vec::new()),
            keys,
            page: VecDeque::new(),
            status: StatusLine::None,
            has_colour: anstream::AutoStream::choice(&std::io::stdout())
                != anstream::ColorChoice::Never,
            columns,
            rows,
            page_rows: None,
            footer_rows: 0,
        }
    }

    /// The columns and rows that are left for the page, with a few to spare.
    pub fn space_left(&self) -> (usize, usize) {
        (
            self.room(),
            self.rows.saturating_sub(self.page_rows.unwrap_or(0) + self.footer_rows + SPARE_ROWS),
        )
    }

    pub fn new_page(&mut self) -> String {
        self.page.clear();
        self.status = StatusLine::None;
        self.scroll_to_top()
    }

    /// Shows the page below whatever the terminal holds now.
    pub fn scroll_to_top(&mut self) -> String {
        (self.columns, self.rows) = window();
        self.erase_footer() + &"\n".repeat(self.rows.saturating_sub(1)) + "\x1b[H" + &self.whole()
    }

    /// Other programs have written since the footer was drawn.
    pub fn resume(&mut self) -> String {
        self.footer_rows = 0;
        self.scroll_to_top()
    }

    pub fn push(&mut self, line: &str) -> String {
        let out = self.erase_footer() + &self.write_line(line);
        self.page.push_back(line.to_string());
        if self.page.len() > KEPT_LINES {
            self.page.pop_front();
        }
        if let StatusLine::Busy(_) = self.status {
            self.status = StatusLine::None;
        }
        out + &self.refresh()
    }

    pub fn set_status(&mut self, status: StatusLine) -> String {
        self.status = status;
        self.refresh()
    }

    pub fn set_top(&mut self, top: Fitted) -> String {
        self.top = top;
        let out = self.refresh();
        match self.page_rows {
            Some(_) => format!("{out}\x1b7\x1b[H{}\x1b[K\x1b8", self.top_line()),
            None => out,
        }
    }

    /// Draws the footer again, and the page too if the window has changed.
    pub fn refresh(&mut self) -> String {
        if (self.columns, self.rows) != window() {
            (self.columns, self.rows) = window();
            if self.page_rows.is_some() {
                return "\x1b[H\x1b[J".to_string() + &self.whole();
            }
        }
        self.erase_footer() + &self.footer()
    }

    /// Leaves the cursor below the page, for another program or the shell.
    pub fn leave(&mut self) -> String {
        self.page_rows = None;
        self.erase_footer()
    }

    fn whole(&mut self) -> String {
        self.page_rows = Some(0);
        let lines = [self.top_line(), String::new()].into_iter().chain(self.page.clone());
        lines.map(|line| self.write_line(&line)).collect::<String>() + &self.footer()
    }

    fn top_line(&self) -> String {
        self.coloured(&(self.top)(self.room()).concat())
    }

    /// A line that fills the last column wraps on some terminals.
    fn room(&self) -> usize {
        self.columns.saturating_sub(1).max(1)
    }

    fn write_line(&mut self, line: &str) -> String {
        let line =
            &if self.columns < NARROW { wrapped(line, self.room()) } else { line.to_string() };
        let rows = |part: &str| style::width_of(part).div_ceil(self.room()).max(1);
        let added: usize = line.split('\n').map(rows).sum();
        self.page_rows = self.page_rows.map(|rows| rows + added);
        self.coloured(line) + "\n"
    }

    fn coloured(&self, text: &str) -> String {
        if self.has_colour { text.to_string() } else { strip_str(text).to_string() }
    }

    fn erase_footer(&mut self) -> String {
        match std::mem::take(&mut self.footer_rows) {
            0 => String::new(),
            rows => format!("\r{}\x1b[J", "\x1b[A".repeat(rows - 1)),
        }
    }

    /// The cursor stays at its end.
    fn footer(&mut self) -> String {
        let cut = |text: &str| brief(text, self.room() - 1);
        let mut lines = match &self.status {
            StatusLine::None => [vec![String::new()], (self.keys)(self.room())].concat(),
            StatusLine::Busy(text) => {
                [vec![paint(style::DIM, cut(text))], (self.keys)(self.room())].concat()
            }
            StatusLine::Typing(text) => {
                let hidden = text.chars().count().saturating_sub(self.room() - 1);
                vec![cut(&text.chars().skip(hidden).collect::<String>())]
            }
        };
        self.page_rows = self.page_rows.filter(|rows| rows + lines.len() <= self.rows);
        if self.page_rows.is_none() && !matches!(self.status, StatusLine::Typing(_)) {
            lines.insert(1, self.top_line());
        }
        lines.truncate(self.rows.max(1));
        self.footer_rows = lines.len();
        self.coloured(&lines.join("\n"))
    }
}

/// Breaks painted text between words, and keeps each line's indent. A longer word is left to the terminal.
fn wrapped(text: &str, room: usize) -> String {
    let wrap = |line: &str| {
        let words = line.trim_start_matches(' ');
        let indent = &line[..line.len() - words.len()];
        let mut out = indent.to_string();
        let mut column = indent.len();
        for word in words.split_inclusive(' ') {
            if column > indent.len() && column + style::width_of(word.trim_end()) > room {
                out = format!("{}\n{indent}", out.trim_end());
                column = indent.len();
            }
            out += word;
            column += style::width_of(word);
        }
        out
    };
    text.split('\n').map(wrap).collect::<Vec<_>>().join("\n")
}
