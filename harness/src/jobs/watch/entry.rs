//! A case that is being typed: first its input, and then its answer.

use crate::process::Input;
use std::mem::take;

#[derive(Default)]
pub struct TypedCase {
    /// Once it is complete.
    input: Option<String>,
    lines: String,
    pub line: String,
}

#[derive(Debug, PartialEq)]
pub enum Step {
    Typing,
    AsksForAnswer,
    Done { input: String, answer: Option<String> },
    Cancelled,
}

impl TypedCase {
    /// Also returns the lines that this key or paste completed.
    pub fn take(&mut self, input: Input) -> (Step, String) {
        match &input {
            Input::Char(character) => self.line.push(*character),
            Input::Pasted(text) => self.line += text,
            Input::Backspace => _ = self.line.pop(),
            Input::End if !self.line.is_empty() => self.line.push('\n'),
            Input::Escape => return (Step::Cancelled, String::new()),
            _ => {}
        }
        let completed: String =
            self.line.drain(..self.line.rfind('\n').map_or(0, |end| end + 1)).collect();
        self.lines += &completed;
        if input != Input::End {
            return (Step::Typing, completed);
        }
        let text = Some(take(&mut self.lines)).filter(|text| !text.trim().is_empty());
        let step = match (self.input.take(), text) {
            (Some(input), answer) => Step::Done { input, answer },
            (None, None) => Step::Cancelled,
            (None, text) => {
                self.input = text;
                Step::AsksForAnswer
            }
        };
        (step, completed)
    }
}
