//! The detail of a failure, as lines for a terminal.

use super::paint;
use super::{Console, diff, style, tree};
use crate::base::paths::shown;
use crate::compare::Excerpt;
use crate::judge::{Evidence, TestNumber, TextPart};
use crate::process::Speaker;
use anstyle::Style;
use std::fmt::{self, Display, Formatter};

/// Prints the lines as they stand under a case.
pub fn show(console: &Console, evidence: &Evidence) {
    lines(evidence).iter().for_each(|line| console.line(format!("      {line}").trim_end()));
}

pub fn lines(evidence: &Evidence) -> Vec<String> {
    let mut lines = Vec::new();
    let mut section = |title: String, body: Vec<String>| {
        lines.push(paint(style::DIM, title.trim_end()));
        lines.extend(body.into_iter().map(|line| format!("  {line}")));
    };
    if evidence.input.is_some() || evidence.input_path.is_some() {
        let test = evidence.test.map(|test| format!(", {test}"));
        let path = evidence.input_path.as_deref().map(shown).unwrap_or_default();
        section(
            format!("input{}  {path}", test.unwrap_or_default()),
            evidence.input.as_ref().map(plain).unwrap_or_default(),
        );
    }
    if let Some((expected, found)) = &evidence.sides {
        section("- expected  + found".to_string(), diff_lines(expected, found));
    }
    if let Some(output) = &evidence.output {
        section("output".to_string(), plain(output));
    }
    let trees = tree::side_by_side(&evidence.trees);
    if !trees.is_empty() {
        section("as trees".to_string(), trees);
    }
    if !evidence.transcript.is_empty() {
        let line = |(speaker, text): &(Speaker, String)| {
            if *speaker == Speaker::Solution {
                format!("> {text}")
            } else {
                paint(style::CYAN, format!("< {text}"))
            }
        };
        section(
            "the end of the conversation  > solution  < interactor".to_string(),
            evidence.transcript.iter().map(line).collect(),
        );
    }
    if let Some(printed) = &evidence.printed {
        section("printed, apart from the result".to_string(), plain(printed));
    }
    if let Some(stderr) = &evidence.stderr {
        section("stderr".to_string(), plain(stderr));
    }
    if let Some(path) = &evidence.output_file {
        section(format!("whole output  {}", shown(path)), Vec::new());
    }
    for (part, path) in &evidence.whole_files {
        let name = match part {
            TextPart::Input => "input",
            TextPart::Answer => "answer",
            TextPart::Printed => "prints",
            TextPart::Stderr => "stderr",
            TextPart::Conversation => "conversation",
        };
        section(format!("whole {name}  {}", shown(path)), Vec::new());
    }
    lines
}

/// With `…` where lines are left out.
pub fn plain(excerpt: &Excerpt) -> Vec<String> {
    let gap = |is_there: bool| is_there.then(|| "…".to_string());
    gap(excerpt.first_line > 1)
        .into_iter()
        .chain(excerpt.lines.clone())
        .chain(gap(excerpt.is_cut))
        .collect()
}

impl Display for TestNumber {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let doubt = if self.is_guess { "probably " } else { "" };
        write!(out, "{doubt}test {} of {}", self.number, self.count)
    }
}

fn diff_lines(expected: &Excerpt, found: &Excerpt) -> Vec<String> {
    let width = (expected.first_line.max(found.first_line) + 8).to_string().len();
    let line = |style: Style, sign: char, (number, text): diff::Line| {
        paint(style, format!("{number:>width$} {sign} {text}").trim_end())
    };
    let mut lines = Vec::new();
    for row in diff::rows(expected, found) {
        lines.extend(
            row.expected.filter(|_| !row.is_same).map(|expected| line(style::GREEN, '-', expected)),
        );
        lines.extend(row.found.map(|found| {
            if row.is_same { line(Style::new(), ' ', found) } else { line(style::RED, '+', found) }
        }));
    }
    lines
}
