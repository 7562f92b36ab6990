//! Brings any paste into the one form that the readers take: Markdown, within limits of size.

use super::html;
use crate::base::units::Size;
use anyhow::{Result, ensure};

/// A saved page is smaller than this, even with all its scripts.
const PAGE_LIMIT: Size = Size::mib(4);
const MAX_LINES: usize = 200_000;
const MAX_TAGS: usize = 100_000;

/// The pasted text as Markdown, or an error if it is too large to be a page.
pub fn markdown_of(pasted: &str) -> Result<String> {
    ensure!(
        pasted.len() as u64 <= PAGE_LIMIT.0,
        "it is larger than {PAGE_LIMIT}, the limit for a page"
    );
    ensure!(
        !pasted.contains('\0'),
        "it is not text\n  help: select the page, copy it, and paste it into a file"
    );
    ensure!(
        pasted.matches('<').count() <= MAX_TAGS,
        "it has over {MAX_TAGS} tags, the limit for a page"
    );
    let text = html::to_markdown(&without_padding(pasted)).replace("$$$", "$");
    ensure!(
        text.lines().count() <= MAX_LINES,
        "it has over {MAX_LINES} lines, the limit for a page"
    );
    Ok(text)
}

/// A space at the end of a line shows that a formula broke it, unless every line has one.
fn without_padding(text: &str) -> String {
    let padding = |line: &str| line.len() - line.trim_end_matches(' ').len();
    let ended = text.trim_end().lines().rev().skip(1).filter(|line| !line.trim().is_empty());
    let paddings: Vec<usize> = ended.map(padding).collect();
    let (Some(&least), Some(&most)) = (paddings.iter().min(), paddings.iter().max()) else {
        return text.to_string();
    };
    // A terminal pads each line to its width.
    let width = if least > 0 && most > least + 2 { most } else { least };
    text.lines().flat_map(|line| [&line[..line.len() - width.min(padding(line))], "\n"]).collect()
}
