//! Finds where a sample's input ends, when its answer follows with nothing between.

use super::Doubt;
use super::fit::opens_sentence;
use super::heading::is_prose;
use crate::derive::{self, Prose};
use crate::description::Description;

/// Trying each line of a longer sample would take too long.
const MAX_LINES: usize = 500;

/// The length of the input, if just one fits the description.
pub fn by_description(doubt: &Doubt, description: &Description) -> Option<usize> {
    let fits = |length: &usize| {
        doubt.settled(*length).is_some_and(|example| {
            description.read(&example.input.into(), None).is_ok_and(|reading| reading.is_ok())
        })
    };
    let lengths =
        (1..doubt.lines.len()).filter(|_| doubt.input.is_none() && doubt.lines.len() <= MAX_LINES);
    agreed_length(doubt, lengths.filter(fits))
}

/// The length of the first block according to the Input and Output sections, unless they disagree.
pub fn by_statement(doubt: &Doubt, prose: &Prose) -> Option<usize> {
    let lines = &doubt.lines;
    if let Some(input) = &doubt.input {
        let length = derive::answer_length(prose, input.lines().next()?)?;
        let (answer, rest) = lines.split_at_checked(length)?;
        let is_data = |line: &String| !line.trim().is_empty() && !is_prose(line);
        let next = rest.iter().find(|line| !line.trim().is_empty())?;
        return (answer.iter().all(is_data) && opens_sentence(next)).then_some(length);
    }
    let is_filled = |at: &usize| !lines[*at].trim().is_empty();
    let filled: Vec<usize> = (0..lines.len()).filter(is_filled).collect();
    if let [_, second] = filled[..] {
        return Some(second);
    }
    let by_input = derive::input_length(prose, &lines.join("\n"));
    // "For each query, print a line" does not say how many lines there are.
    let is_repeated = |length: &usize| {
        *length == 1 && lines[0].trim() != "1" && prose.output.to_lowercase().contains("for each")
    };
    let by_output =
        derive::answer_length(prose, lines.first()?).filter(|length| !is_repeated(length));
    let lengths = [by_input, by_output.and_then(|length| filled.len().checked_sub(length))];
    agreed_length(
        doubt,
        lengths.into_iter().flatten().map(|length| filled.get(length).copied().unwrap_or(0)),
    )
}

/// The first of `lengths`, if all give the same example.
fn agreed_length(doubt: &Doubt, mut lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let first = lengths.next()?;
    lengths.all(|other| doubt.settled(other) == doubt.settled(first)).then_some(first)
}
