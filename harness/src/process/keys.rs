//! Decodes the bytes from a terminal into keys and pastes.
//!
//! The crate crossterm is not used, because version 0.29 stalls on an unmarked paste of over 1 KiB.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use memchr::memmem;

const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const ESCAPE: u8 = 0x1b;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Enter is `\n`.
    Char(char),
    Backspace,
    Escape,
    /// Ctrl-D.
    End,
    Previous,
    Next,
    Pasted(String),
    Resized,
    /// The harness has the terminal again, for example after Ctrl-Z and `fg`.
    Resumed,
}

/// Whether the terminal has begun a paste that it has not ended.
pub fn is_pasting(bytes: &[u8]) -> bool {
    memmem::rfind(bytes, PASTE_START) > memmem::rfind(bytes, PASTE_END)
}

/// Decodes bytes that came faster than anyone types. Several letters in a row are therefore a
/// paste and never commands, even if the terminal did not mark them as one.
pub fn decode(mut burst: &[u8]) -> Vec<Input> {
    let mut inputs = Vec::new();
    loop {
        let (typed, rest) = split(burst, PASTE_START);
        inputs.extend(keys(typed));
        if rest.is_empty() {
            return inputs;
        }
        let pasted;
        (pasted, burst) = split(rest, PASTE_END);
        inputs.push(Input::Pasted(with_line_feeds(&String::from_utf8_lossy(pasted))));
    }
}

fn split<'a>(bytes: &'a [u8], mark: &[u8]) -> (&'a [u8], &'a [u8]) {
    memmem::find(bytes, mark).map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + mark.len()..]))
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn keys(bytes: &[u8]) -> Vec<Input> {
    let mut parser = Parser::<DefaultCharAccumulator>::new();
    let mut keys = KeyDecoder::default();
    bytes.iter().for_each(|&byte| parser.advance(&mut keys, byte));
    keys.push((bytes.last() == Some(&ESCAPE)).then_some(Input::Escape));
    keys.inputs
}

#[derive(Default)]
struct KeyDecoder {
    inputs: Vec<Input>,
    /// The characters since the last special key.
    letters: String,
    /// The last sequence was `ESC O`, which some terminals send in place of `ESC [`.
    awaits_arrow: bool,
}

impl KeyDecoder {
    fn push(&mut self, key: Option<Input>) {
        let text = with_line_feeds(&std::mem::take(&mut self.letters));
        if text.trim_end().chars().count() > 1 {
            self.inputs.push(Input::Pasted(text));
        } else {
            self.inputs.extend(text.chars().map(Input::Char));
        }
        self.inputs.extend(key);
    }

    fn push_arrow(&mut self, letter: char) {
        self.push(match letter {
            'A' | 'D' => Some(Input::Previous),
            'B' | 'C' => Some(Input::Next),
            _ => None,
        });
    }
}

impl Perform for KeyDecoder {
    fn print(&mut self, character: char) {
        match character {
            _ if std::mem::take(&mut self.awaits_arrow) => self.push_arrow(character),
            '\x7f' | '\x08' => self.push(Some(Input::Backspace)),
            '\x04' => self.push(Some(Input::End)),
            _ if character.is_control() && !"\r\n\t".contains(character) => {}
            _ => self.letters.push(character),
        }
    }

    fn execute(&mut self, byte: u8) {
        self.print(byte.into());
    }

    fn csi_dispatch(&mut self, _: &Params, _: &[u8], _: bool, action: u8) {
        self.push_arrow(action.into());
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        self.awaits_arrow = byte == b'O';
    }
}

#[cfg(test)]
mod tests {
    use super::Input::*;

    #[test]
    fn bytes_become_keys_and_pastes() {
        let pasted = |text: &str| Pasted(text.to_string());
        for (bytes, inputs) in [
            ("q\r", vec![Char('q'), Char('\n')]),
            ("é\x7f\x04\x1b", vec![Char('é'), Backspace, End, Escape]),
            ("\x1b[C\x1bOD\x1b[1;5B\x1b[3~\x1bs", vec![Next, Previous, Next]),
            ("YES\r\n", vec![pasted("YES\n")]),
            ("a\x1b[200~S\r\x04\x1b[201~\x04", vec![Char('a'), pasted("S\n\x04"), End]),
            ("\x1b[200~cut", vec![pasted("cut")]),
            ("\x1b[", vec![]),
        ] {
            assert_eq!(super::decode(bytes.as_bytes()), inputs, "{bytes:?}");
        }
    }
}
