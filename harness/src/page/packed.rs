//! Unpacks a code block that holds a whole sample: both its blocks, and their headings.

use super::blocks::{Remarks, answer_length, text_of};
use super::heading::{SectionKind, closes_fence, fenced, heading, is_fence};

/// Gives each block of such a sample a heading and a fence of its own.
pub fn unpacked(text: &str) -> String {
    let mut out = String::new();
    let mut is_under_label = false;
    let mut is_in_examples = false;
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if !is_fence(line) {
            // Directly below "Input" or "Output", a block is data, whatever it says.
            if !line.trim().is_empty() && line.trim() != "Copy" {
                is_under_label = side_of(line).is_some();
            }
            is_in_examples =
                heading(line).map_or(is_in_examples, |found| found.kind == SectionKind::Example);
            out.extend([line, "\n"]);
            continue;
        }
        let length = lines.clone().take_while(|next| !closes_fence(line, next)).count();
        let inner: Vec<&str> = lines.by_ref().take(length).collect();
        let closer = lines.next();
        match samples_in(&inner, is_in_examples)
            .filter(|_| !is_under_label && side_of(line).is_none())
        {
            Some(samples) => out += &samples,
            None => {
                let block = [line].into_iter().chain(inner).chain(closer);
                out.extend(block.flat_map(|line| [line, "\n"]));
            }
        }
        is_under_label = false;
    }
    out
}

/// Whether the line heads an input or an output, and the text after the heading.
fn side_of(line: &str) -> Option<(SectionKind, &str)> {
    let found = heading(line)?;
    matches!(found.kind, SectionKind::Input | SectionKind::Output)
        .then_some((found.kind, found.rest))
}

/// Below a heading such as "Example", a code block may also hold just one side of a sample.
fn samples_in(lines: &[&str], is_in_examples: bool) -> Option<String> {
    let lines = &lines[lines.iter().position(|line| !line.trim().is_empty())?..];
    let is_heading = |line: &&str| {
        heading(line).is_some_and(|found| found.kind != SectionKind::Story)
            && !line.trim_start().starts_with(char::is_lowercase)
    };
    let mut out = String::new();
    let mut kinds = Vec::new();
    for section in lines.chunk_by(|_, next| !is_heading(next)) {
        let first = heading(section[0]).filter(|_| is_heading(&section[0]))?;
        let Some((kind, rest)) = side_of(section[0]) else {
            out += &format!("\n## Explanation\n\n{}\n{}\n", first.rest, section[1..].join("\n"));
            continue;
        };
        let text = text_of(&[&[rest], &section[1..]].concat());
        let block: Vec<&str> = text.lines().collect();
        let is_input = kind == SectionKind::Input;
        out += if is_input { "\n## Sample Input\n\n" } else { "\n## Sample Output\n\n" };
        let length =
            if is_input { Some(block.len()) } else { answer_length(&block, Remarks::Headed) };
        match length.map(|length| block.split_at(length)) {
            Some(([], _)) => {}
            Some((data, remark)) => out += &(fenced(&text_of(data)) + &text_of(remark)),
            // Without a fence, the sample is found to be in doubt.
            None => out += &format!("{text}\n## Explanation\n"),
        }
        kinds.push(kind);
    }
    let is_whole = kinds.starts_with(&[SectionKind::Input, SectionKind::Output]);
    (is_whole || is_in_examples && !kinds.is_empty()).then_some(out)
}
