//! Writes tokens with a space only where they would otherwise run together.

/// Past this column, a line break is written where a space is needed.
const WIDTH: usize = 200;

/// Code that is being written as compactly as possible.
#[derive(Default)]
pub struct Squeezed {
    text: String,
    line_start: usize,
}

impl Squeezed {
    /// Appends a token. `was_apart` says whether a space or a comment came before it.
    pub fn push(&mut self, token: &str, was_apart: bool) {
        let ends = self.text.chars().next_back().zip(token.chars().next());
        if was_apart && ends.is_some_and(|(last, first)| may_join(last, first)) {
            if self.text.len() - self.line_start > WIDTH && !token.starts_with('#') {
                self.text.push('\n');
                self.line_start = self.text.len();
            } else {
                self.text.push(' ');
            }
        }
        self.text.push_str(token);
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

/// Whether the `last` character of one token and the `first` of the next could be read as one
/// token.
fn may_join(last: char, first: char) -> bool {
    let is_delimiter = |c: char| "(){}[],;\n".contains(c);
    let is_wordy = |c: char| !c.is_ascii_punctuation() || "_\"'#$\\".contains(c);
    let is_dot = last == '.' || first == '.';
    !is_delimiter(last) && !is_delimiter(first) && (is_dot || is_wordy(last) == is_wordy(first))
}
