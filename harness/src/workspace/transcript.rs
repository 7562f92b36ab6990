//! An interactive problem's examples. They are conversations in Kattis's format, which are shown
//! and never run.

use super::Problem;
use crate::base::files::files_below;
use anyhow::Result;
use std::path::PathBuf;

pub const EXTENSION: &str = "interaction";
/// The first line of a transcript that was made from an input block and an output block.
pub const UNORDERED: &str = "# The page gives each side's lines, and not their order.\n";

/// Makes a transcript of all that the solution reads, followed by all that it writes.
pub fn of_sides(read: &str, written: &str) -> String {
    let side = |mark: char, text: &str| {
        text.lines().map(|line| format!("{mark}{line}\n")).collect::<String>()
    };
    format!("{UNORDERED}{}{}", side('<', read), side('>', written))
}

impl Problem {
    pub fn is_interactive(&self) -> bool {
        self.settings.interactive || self.program("interactor").is_some()
    }

    pub fn transcripts(&self) -> Result<Vec<PathBuf>> {
        let mut files = files_below(&self.tests_folder())?;
        files.retain(|path| path.extension().is_some_and(|end| end == EXTENSION));
        Ok(files)
    }
}
