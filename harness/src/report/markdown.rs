//! Renders a statement's Markdown for a terminal.

use super::paint;
use super::style;
use crate::base::text::tex;
use crate::page::html;
use anstyle::Style;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 80;

struct Renderer {
    out: String,
    /// The words of the current paragraph, each with its colour codes and its width on the screen.
    words: Vec<(String, usize)>,
    /// No space has come since the last word, so the next text continues it.
    is_in_word: bool,
    styles: Vec<Style>,
    /// For each open list, the next number if it is numbered.
    lists: Vec<Option<u64>>,
    /// The marker of the list item that has started, until its first line is written.
    bullet: String,
    /// The targets of the links that are open.
    links: Vec<String>,
    in_code: bool,
}

pub fn render(markdown: &str) -> String {
    // Codeforces and MathJax mark formulas with these, and the Markdown parser knows only `$`.
    let markdown = ["$$$", "\\(", "\\)"]
        .iter()
        .fold(markdown.to_string(), |text, mark| text.replace(mark, "$"));
    let markdown = markdown.split_inclusive('\n').map(trim_formulas).collect::<String>();
    let mut renderer = Renderer {
        out: String::new(),
        words: Vec::new(),
        is_in_word: false,
        styles: Vec::new(),
        lists: Vec::new(),
        bullet: String::new(),
        links: Vec::new(),
        in_code: false,
    };
    for (event, bytes) in
        Parser::new_ext(&markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES).into_offset_iter()
    {
        // In `a*b <= c*d`, the stars multiply and do not mark emphasis.
        let is_product = markdown[..bytes.start].ends_with(char::is_alphanumeric);
        match event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_product => {
                renderer.text("*")
            }
            event => renderer.event(event),
        }
    }
    renderer.end_block();
    renderer.out.trim_end().to_string()
}

impl Renderer {
    fn event(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) if self.in_code => self
                .out
                .extend(text.lines().map(|line| format!("    {}\n", paint(Style::new(), line)))),
            Event::Text(text) => self.text(&render_bare_formulas(&text)),
            Event::Code(text) => self.styled(style::CYAN, &text),
            Event::InlineMath(source) | Event::DisplayMath(source) => {
                self.text(&tex::formula(&source))
            }
            Event::Html(text) | Event::InlineHtml(text) => {
                self.text(&render_bare_formulas(&html::without_tags(&text)))
            }
            Event::SoftBreak => self.text(" "),
            Event::HardBreak => self.end_line(),
            _ => self.end_block(),
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { .. } | Tag::Strong | Tag::TableHead => self.styles.push(style::BOLD),
            Tag::Emphasis => self.styles.push(Style::new().italic()),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(dest_url.to_string())
            }
            Tag::CodeBlock(_) => {
                self.end_line();
                self.in_code = true;
            }
            Tag::List(first) => {
                self.end_line();
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                self.bullet = number.map_or("• ".to_string(), |number| format!("{number}. "));
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        if matches!(tag, TagEnd::Heading(_) | TagEnd::Strong | TagEnd::TableHead | TagEnd::Emphasis)
        {
            self.styles.pop();
        }
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => {}
            TagEnd::Link | TagEnd::Image => {
                let target = self.links.pop().unwrap_or_default();
                if !self.words.last().is_some_and(|(word, _)| word.contains(&target)) {
                    self.styled(style::DIM, &format!(" ({target})"));
                }
            }
            TagEnd::TableCell => self.styled(style::DIM, " │ "),
            TagEnd::Item | TagEnd::TableRow | TagEnd::TableHead => self.end_line(),
            TagEnd::List(_) if self.lists.pop().is_some() && !self.lists.is_empty() => {}
            _ => self.end_block(),
        }
    }

    fn text(&mut self, text: &str) {
        self.styled(self.styles.last().copied().unwrap_or_default(), text);
    }

    fn styled(&mut self, style: Style, text: &str) {
        for (index, piece) in text.split([' ', '\n', '\t', '\u{a0}']).enumerate() {
            self.is_in_word &= index == 0;
            if !piece.is_empty() && !std::mem::replace(&mut self.is_in_word, true) {
                self.words.push(Default::default());
            }
            if let Some((word, width)) = self.words.last_mut() {
                *word += &paint(style, piece);
                *width += piece.width();
            }
        }
    }

    fn end_line(&mut self) {
        if self.words.is_empty() {
            return;
        }
        let indent = 2 * self.lists.len().min(10);
        let bullet = std::mem::take(&mut self.bullet);
        let margin = indent + bullet.chars().count();
        self.out += &format!("{:indent$}{bullet}", "");
        let mut column = margin;
        for (word, width) in self.words.drain(..) {
            if column > margin {
                let is_full = column + 1 + width > WIDTH;
                self.out += &if is_full { format!("\n{:margin$}", "") } else { " ".to_string() };
                column = if is_full { margin } else { column + 1 };
            }
            self.out += &word;
            column += width;
        }
        self.out.push('\n');
        self.is_in_word = false;
    }

    fn end_block(&mut self) {
        self.end_line();
        self.in_code = false;
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }
}

/// Turns `$ x $` into `$x$`. Markdown reads the first as plain text, but statements mean a formula.
fn trim_formulas(line: &str) -> String {
    let parts: Vec<&str> = line.split('$').collect();
    let is_formula = |index: usize| {
        index % 2 == 1
            && index + 1 < parts.len()
            && parts[index].starts_with(' ')
            && parts[index].ends_with(' ')
    };
    (0..parts.len())
        .map(|index| if is_formula(index) { parts[index].trim() } else { parts[index] })
        .collect::<Vec<_>>()
        .join("$")
}

/// Makes TeX such as `\le` and `10^5` readable where a pasted statement has no dollar signs.
fn render_bare_formulas(text: &str) -> String {
    let is_formula = |word: &str| {
        word.as_bytes().windows(2).any(|pair| {
            (pair[0] == b'\\' && pair[1].is_ascii_alphabetic())
                || (pair[0].is_ascii_digit() && pair[1] == b'^')
        })
    };
    let readable = |word: &str| {
        Some(word)
            .filter(|word| is_formula(word) && !word.ends_with('^'))
            .map(tex::formula)
            .filter(|plain| !plain.contains('\\') && !word.contains("\\n\""))
    };
    text.split(' ')
        .map(|word| readable(word).unwrap_or(word.to_string()))
        .collect::<Vec<_>>()
        .join(" ")
}
