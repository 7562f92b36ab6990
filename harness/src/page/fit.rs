//! Checks a sample against what its page says, to catch text that has joined it.
//!
//! The reading of a format can be wrong too. So a sample is doubted only if some of it also looks
//! like a remark.

use super::blocks::word_count;
use super::heading::is_prose;
use super::{Doubt, Example, Skipped};
use crate::derive::{self, Prose};
use std::collections::HashSet;

/// Between a row of data and the remark beside it stands one of these.
const COLUMN_GAPS: [&str; 8] = ["\t", "  ", "→", " -> ", "<-", " // ", " | ", " ("];
/// An Input section with one of these words may allow any text.
const TEXT_WORDS: [&str; 7] = ["string", "word", "text", "name", "letter", "character", "sentence"];

/// Which blocks of a sample have no markup that ends them.
#[derive(Clone, Copy, PartialEq)]
pub enum Open {
    Neither,
    Answer,
    Both,
}

/// Why the sample cannot be trusted, if it cannot. `all` are the page's samples.
pub fn fault(example: &Example, open: Open, all: &[Example], prose: &Prose) -> Option<Skipped> {
    let input: Vec<&str> = example.input.lines().filter(|line| !line.is_empty()).collect();
    let answer: Vec<&str> = example.answer.lines().collect();
    let fits = || derive::input_length(prose, &example.input) == Some(input.len());
    let format = prose.input.to_lowercase();
    let takes_text = TEXT_WORDS.iter().any(|word| format.contains(word));
    let takes_numbers =
        !takes_text && ["integer", "number"].iter().any(|word| format.contains(word));
    let named: HashSet<String> = words(&prose.story).chain(words(&format)).collect();
    let has_stray_words = |line: &str| {
        word_count(line) > 2
            || word_count(line) > 0 && words(line).any(|word| !named.contains(&word))
    };
    let is_remark = |line: &&&str| {
        has_remark_column(line)
            || !takes_text && is_prose(line)
            || open == Open::Both && takes_numbers && has_stray_words(line)
    };
    if !prose.input.is_empty()
        && let Some(line) = input.iter().find(is_remark)
        && !fits()
    {
        return Some(Skipped::Misfit(line.to_string()));
    }
    // An answer's words are named in the statement, or come from the input.
    let known: HashSet<String> = [&prose.story, &prose.output, &example.input]
        .into_iter()
        .flat_map(|text| words(text))
        .collect();
    let has_new_word = |line: &str| words(line).any(|word| !known.contains(&word));
    if !prose.output.is_empty()
        && let Some(line) = answer.iter().find(|line| has_remark_column(line) && has_new_word(line))
    {
        return Some(Skipped::Misfit(line.to_string()));
    }
    let (first, later) = answer.split_first()?;
    let is_numbers = !first.contains(char::is_alphabetic);
    let is_foreign = |line: &&str| opens_sentence(line) && has_new_word(line);
    let has_sentence = (is_numbers || !prose.output.is_empty() && !is_foreign(first))
        && later.iter().any(is_foreign);
    let has_surplus = || {
        // A picture is copied as its name, in just one of the samples.
        let others = all.iter().filter(|other| !other.answer.contains(char::is_alphabetic));
        let by_others = (all.len() > 2 && others.count() + 1 == all.len()).then_some(1);
        let length = derive::answer_length(prose, input.first()?).or(by_others)?;
        Some(is_numbers && answer.get(length..)?.iter().any(|line| has_new_word(line)))
    };
    (open != Open::Neither && (has_sentence || has_surplus() == Some(true)))
        .then(|| Skipped::Unsure(Doubt::new(Some(example.input.clone()), &answer)))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2).map(str::to_lowercase)
}

/// Whether it starts with a word that has just one capital, or is a notice of copyright.
pub fn opens_sentence(line: &str) -> bool {
    let word = line.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let rest = word.strip_prefix(char::is_uppercase).unwrap_or_default();
    line.starts_with('©') || !rest.is_empty() && rest.chars().all(char::is_lowercase)
}

/// Whether numbers open the line, and words follow them after a gap.
fn has_remark_column(line: &str) -> bool {
    COLUMN_GAPS.iter().filter_map(|gap| line.trim().split_once(gap)).any(|(data, remark)| {
        let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_lowercase);
        let has_words = remark.split([' ', ',', '.', ')']).any(is_word) || remark.contains(" = ");
        has_words && data.split_whitespace().all(|token| token.parse::<f64>().is_ok())
    })
}
