//! Orders an editorial's programs by what the text around them says.
//!
//! Samples are weak, so a slow or a wrong program often passes them. Only its label tells.

use super::code::Program;
use crate::base::text::is_among;
use crate::page::heading::is_prose;

/// Programs with no more lines than this between them are one solution in several languages.
const LABEL_LINES: usize = 3;
/// A heading with one of these words opens a solution, however much prose follows it.
const SOLUTION_WORDS: &str = "approach method attempt subtask way";
const SLOW_WORDS: &str = "brute bruteforce naive slow slower subtask tle exceeded attempt tester \
 checker generator";
const WRONG_WORDS: &str = "wa wrong incorrect fail fails failing bug buggy";
/// A sentence that opens so, just below a program, is about that program.
const BACK_REFERENCES: &str = "this that it however but unfortunately why";

/// Leaves out what is said to be wrong, and puts last what is labelled as slow. Of one solution in
/// several languages, a compiled one comes first, since a search then tries more inputs.
pub fn ranked(programs: Vec<Program>, lines: &[&str]) -> Vec<Program> {
    let mut ranked = Vec::new();
    let mut solution = 0;
    let mut is_slow = false;
    let mut previous_end = 0;
    for program in programs {
        let has_words = |line: &&str| line.contains(char::is_alphabetic);
        let above: Vec<&str> = lines[previous_end..program.lines.start]
            .iter()
            .copied()
            .rev()
            .filter(has_words)
            .collect();
        let below = lines[program.lines.end..].iter().copied().find(has_words);
        previous_end = program.lines.end;
        let heading = above.iter().find(|line| is_label(line) && has_word(line, SOLUTION_WORDS));
        if above.len() > LABEL_LINES || heading.is_some() {
            solution += 1;
            is_slow = heading.is_some_and(|heading| has_word(heading, SLOW_WORDS));
        }
        let mut labels = above.iter().take(LABEL_LINES).filter(|line| is_label(line));
        let is_last = is_slow || labels.any(|label| has_word(label, SLOW_WORDS));
        let slowness =
            ["java", "kt", "py", "py2"].iter().position(|slow| *slow == program.extension);
        if !is_called_wrong(above.first().copied(), below) {
            ranked.push(((is_last, solution, slowness), program));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, program)| program).collect()
}

/// "Why does my code give WA?" above a program, or "This is wrong" below it.
fn is_called_wrong(above: Option<&str>, below: Option<&str>) -> bool {
    let introduces = |line: &str| is_label(line) || line.contains('?') || has_word(line, "my");
    let refers_back =
        |line: &str| words(line).next().is_some_and(|word| is_among(BACK_REFERENCES, &word));
    let mut remarks = above
        .filter(|line| introduces(line))
        .into_iter()
        .chain(below.filter(|line| refers_back(line)));
    remarks.any(|line| {
        words(line)
            .take_while(|word| !is_among("not never avoids without", word))
            .any(|word| is_among(WRONG_WORDS, &word))
    })
}

fn is_label(line: &str) -> bool {
    let is_numbered = words(line).next().is_some_and(|word| is_among(SOLUTION_WORDS, &word));
    !is_prose(line) || line.starts_with('#') || is_numbered
}

fn words(line: &str) -> impl Iterator<Item = String> {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn has_word(line: &str, wanted: &str) -> bool {
    words(line).any(|word| is_among(wanted, &word))
}
