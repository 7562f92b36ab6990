//! Writes tokens with a space only where they would otherwise run together.

use std::collections::HashSet;

/// Past this column, a line break is written where a space is needed.
const WIDTH: usize = 200;

/// Code that is being written as compactly as possible.
#[derive(Default)]
pub struct Squeezed {
    text: String,
    line_start: usize,
    /// The last token starts with a digit.
    is_after_number: bool,
}

impl Squeezed {
    /// Appends a token. `was_apart` says whether a space or a comment came before it.
    pub fn push(&mut self, token: &str, was_apart: bool) {
        let ends = self.text.chars().next_back().zip(token.chars().next());
        // To C, `0xFE-1` is one number, with the exponent -1.
        let is_exponent = |last: char, first: char| {
            self.is_after_number && "eEpP".contains(last) && "+-".contains(first)
        };
        let needs_space = |(last, first)| may_join(last, first) || is_exponent(last, first);
        if was_apart && ends.is_some_and(needs_space) {
            if self.text.len() - self.line_start > WIDTH && !token.starts_with('#') {
                self.text.push('\n');
                self.line_start = self.text.len();
            } else {
                self.text.push(' ');
            }
        }
        self.text.push_str(token);
        self.is_after_number = token.starts_with(|first: char| first.is_ascii_digit());
    }

    /// Appends text that must start and end a line, such as a preprocessor directive.
    pub fn push_lines(&mut self, lines: &str) {
        if !lines.is_empty() {
            self.end_line();
            self.text.push_str(lines);
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.line_start = self.text.len();
    }

    pub fn finish(self) -> String {
        self.text.trim_end().to_string() + "\n"
    }
}

/// The macros that turn their arguments into text, so that the spaces there must stay. Those are
/// the ones in `quoting`, and all that use one of them. Each definition is a name and its words.
pub fn quoting_macros<'a>(
    mut quoting: HashSet<&'a str>,
    definitions: &[(&'a str, Vec<&'a str>)],
) -> HashSet<&'a str> {
    loop {
        let count = quoting.len();
        for (name, words) in definitions {
            if words.iter().any(|word| quoting.contains(word)) {
                quoting.insert(name);
            }
        }
        if quoting.len() == count {
            return quoting;
        }
    }
}

/// Whether the `last` character of one token and the `first` of the next could be read as one
/// token.
fn may_join(last: char, first: char) -> bool {
    let is_delimiter = |c: char| "(){}[],;\n".contains(c);
    let is_wordy = |c: char| !c.is_ascii_punctuation() || "_\"'#$\\".contains(c);
    let is_dot = last == '.' || first == '.';
    !is_delimiter(last) && !is_delimiter(first) && (is_dot || is_wordy(last) == is_wordy(first))
}
