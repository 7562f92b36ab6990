//! Records a conversation in a bounded amount of memory.

use super::Tail;
use std::collections::VecDeque;
use std::io::Write;

const KEPT_LINES: usize = 12;
const KEPT_WIDTH: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Transcript {
    /// The last few lines of the conversation.
    pub lines: VecDeque<(Speaker, Vec<u8>)>,
    /// The whole conversation, with `>` or `<` before each line.
    pub log: Tail,
}

impl Transcript {
    pub fn record(&mut self, speaker: Speaker, said: &[u8]) {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            let last_line = self.lines.back();
            let is_open = last_line.is_some_and(|(_, line)| !line.ends_with(b"\n"));
            let is_same_speaker = last_line.is_some_and(|(last, _)| *last == speaker);
            if !(is_open && is_same_speaker) {
                let mark = if speaker == Speaker::Solution { b"\n> " } else { b"\n< " };
                _ = self.log.write(&mark[usize::from(!is_open)..]);
                self.lines.push_back((speaker, Vec::new()));
            }
            _ = self.log.write(piece);
            if let Some((_, line)) = self.lines.back_mut() {
                line.truncate(KEPT_WIDTH);
                line.extend(piece.iter().take(KEPT_WIDTH));
                if piece.ends_with(b"\n") && !line.ends_with(b"\n") {
                    line.push(b'\n');
                }
            }
            if self.lines.len() > KEPT_LINES {
                self.lines.pop_front();
            }
        }
    }
}
