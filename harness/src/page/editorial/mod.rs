//! Reads an editorial, or bare code: the prose about one problem, and its programs.
//!
//! `sections` finds the problem's part of a contest's editorial, `code` finds the programs in it,
//! and `copying` undoes what copying did to them. Nothing here runs a program, so each is only a
//! candidate. `statement` keeps a solution that is on the problem's own page out of the statement.

mod code;
mod copying;
mod sections;
mod statement;
#[cfg(test)]
mod tests;

pub use sections::{Identity, Relation};
pub(super) use statement::without_solution;

use super::heading::{is_fence, is_prose};
use super::markdown::markdown_of;
use crate::base::text::is_among;
use anyhow::Result;
use code::{Program, language_of, programs};

/// The lines above a program that may label it.
const LABEL_LINES: usize = 3;
/// A label with one of these words marks a program that may be slow or wrong.
const POOR_LABELS: &str = "brute bruteforce naive slow slower subtask tle wa wrong incorrect fails \
    failing my tester checker generator";

pub struct Editorial {
    /// The problem's part, as Markdown and without its programs.
    pub prose: String,
    /// The likeliest to be a fast and right solution comes first.
    pub candidates: Vec<Candidate>,
    pub relation: Relation,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub text: String,
    pub extension: String,
}

impl Editorial {
    pub fn read(pasted: &str, identity: &Identity) -> Result<Editorial> {
        let text = markdown_of(pasted)?;
        let lines: Vec<&str> = text.lines().collect();
        let part = sections::part_about(&lines, identity);
        let lines: Vec<&str> =
            part.ranges.into_iter().flat_map(|range| &lines[range]).copied().collect();
        let found = programs(&lines.join("\n"));
        let mut prose = without(&lines, &found);
        let mut candidates = ranked(found, &lines);
        let is_sentence =
            |line: &str| is_prose(line) && !line.trim_start().starts_with(['/', '#', '*']);
        if !prose.lines().any(is_sentence) {
            // This is bare code. The search for its ends may have left out a line of it.
            let whole =
                copying::dedented(&Vec::from_iter(copying::plain_characters(&text).lines()));
            let is_one_program = candidates.len() <= 1 && !lines.iter().any(|line| is_fence(line));
            if let Some(extension) = language_of(&whole).filter(|_| is_one_program) {
                candidates.push(Candidate { text: whole, extension: extension.to_string() });
            }
            prose.clear();
        }
        candidates.dedup();
        Ok(Editorial { prose, candidates, relation: part.relation })
    }

    /// Whether the text holds a program, for any problem.
    pub fn has_program(pasted: &str) -> bool {
        markdown_of(pasted).is_ok_and(|text| !programs(&text).is_empty())
    }

    /// A source file, which is taken as it is.
    pub fn of_source(text: String, extension: &str) -> Editorial {
        let candidates = vec![Candidate { text, extension: extension.to_string() }];
        Editorial { prose: String::new(), candidates, relation: Relation::Named }
    }
}

fn without(lines: &[&str], programs: &[Program]) -> String {
    let mut kept: Vec<Option<&str>> = lines.iter().copied().map(Some).collect();
    programs.iter().for_each(|program| kept[program.lines.clone()].fill(None));
    kept.into_iter().flatten().map(|line| format!("{line}\n")).collect()
}

/// Keeps the page's order, but puts last what is labelled as slow or wrong. Of one solution in
/// several languages, a compiled one comes first, since a search then tries more inputs.
fn ranked(programs: Vec<Program>, lines: &[&str]) -> Vec<Candidate> {
    let mut ranked = Vec::new();
    let mut solution = 0;
    let mut previous_end = 0;
    for Program { lines: place, text, extension } in programs {
        let above = lines[previous_end..place.start].iter().rev();
        let above: Vec<&str> =
            above.copied().filter(|line| line.contains(char::is_alphabetic)).collect();
        previous_end = place.end;
        solution += usize::from(above.len() > LABEL_LINES);
        let is_label = |line: &&&str| !is_prose(line) || line.starts_with('#');
        let labels = above.iter().take(1).chain(above.iter().take(LABEL_LINES).filter(is_label));
        let is_poor = labels
            .flat_map(|line| line.split(|c: char| !c.is_alphabetic()))
            .any(|word| is_among(POOR_LABELS, &word.to_lowercase()));
        let slowness = ["java", "kt", "py", "py2"].iter().position(|slow| *slow == extension);
        ranked.push((
            (is_poor, solution, slowness),
            Candidate { text, extension: extension.to_string() },
        ));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}
