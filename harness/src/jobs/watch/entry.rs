//! A case that is being typed: first its input, and then its answer.

use crate::process::Input;
use std::mem::take;

#[derive(Default)]
pub struct TypedCase {
    /// The case's input, once the user has ended it. What is typed after that is the answer.
    input: Option<String>,
    /// The finished lines of the part that is being typed.
    lines: String,
    /// The line that the cursor is on.
    pub line: String,
}

#[derive(Debug, PartialEq)]
pub enum TypingStep {
    Typing,
    AsksForAnswer,
    Done { input: String, answer: Option<String> },
    Cancelled,
}

impl TypedCase {
    /// Takes a key or a paste. Returns what follows from it, and the lines that it finished.
    pub fn press(&mut self, input: Input) -> (TypingStep, String) {
        match &input {
            Input::Char(character) => self.line.push(*character),
            Input::Pasted(text) => self.line += text,
            Input::Backspace => _ = self.line.pop(),
            Input::End if !self.line.is_empty() => self.line.push('\n'),
            Input::Escape => return (TypingStep::Cancelled, String::new()),
            _ => {}
        }
        let finished_length = self.line.rfind('\n').map_or(0, |end| end + 1);
        let completed: String = self.line.drain(..finished_length).collect();
        self.lines += &completed;
        if input != Input::End {
            return (TypingStep::Typing, completed);
        }
        let text = Some(take(&mut self.lines)).filter(|text| !text.trim().is_empty());
        let step = match (self.input.take(), text) {
            (Some(input), answer) => TypingStep::Done { input, answer },
            (None, None) => TypingStep::Cancelled,
            (None, text) => {
                self.input = text;
                TypingStep::AsksForAnswer
            }
        };
        (step, completed)
    }
}
