//! Writes tokens with a space only where they would otherwise run together.

/// A space that is needed past this column is a line break.
const WIDTH: usize = 200;

#[derive(Default)]
pub struct Squeezed {
    text: String,
    line_start: usize,
}

impl Squeezed {
    /// `was_apart` is whether a space or a comment came before it.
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

    /// Text that needs lines of its own.
    pub fn push_lines(&mut self, lines: &str) {
        for line in [""].into_iter().chain([lines]).filter(|_| !lines.is_empty()) {
            self.text.push_str(line);
            if !self.text.is_empty() && !self.text.ends_with('\n') {
                self.text.push('\n');
            }
            self.line_start = self.text.len();
        }
    }

    pub fn finish(self) -> String {
        self.text.trim_end().to_string() + "\n"
    }
}

fn may_join(last: char, first: char) -> bool {
    let is_solid = |c: char| "(){}[],;\n".contains(c);
    let is_wordy = |c: char| !c.is_ascii_punctuation() || "_\"'#$\\".contains(c);
    let is_dot = last == '.' || first == '.';
    !is_solid(last) && !is_solid(first) && (is_dot || is_wordy(last) == is_wordy(first))
}
