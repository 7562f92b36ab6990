//! Finds the examples of a LeetCode page, whose inputs and answers are values.

use super::heading::{
    EXAMPLE_WORDS, INPUT_WORDS, OUTPUT_WORDS, SectionKind, heading, is_fence, is_prose, strip_word,
};
use super::{Example, Skipped};
use crate::leetcode::{Value, leading_values};

/// Whether an input is written as LeetCode writes one: `Input: nums = ...`.
pub fn are_in(text: &str) -> bool {
    let names_a_value = |line: &str| {
        let name = heading(line)
            .filter(|heading| heading.kind == SectionKind::Input)
            .and_then(|heading| heading.rest.split_once(" = "));
        name.is_some_and(|(name, _)| {
            name.trim_start_matches('`').chars().all(char::is_alphanumeric)
        })
    };
    text.lines().any(names_a_value) && !text.contains("Sample") && !text.contains("Input Format")
}

pub fn find(text: &str) -> Vec<Result<Example, Skipped>> {
    let lines: Vec<String> =
        text.lines().filter(|line| !is_fence(line)).map(without_markdown).collect();
    let text = lines.join("\n");
    let mut examples = Vec::new();
    let mut rest = text.as_str();
    while let Some((line, after)) =
        rest.split_once('\n').or((!rest.is_empty()).then_some((rest, "")))
    {
        // `Example 1: Input: ...` has two headings on a line.
        let start = heading(line)
            .filter(|heading| heading.kind == SectionKind::Example)
            .map_or(0, |heading| line.trim_end().len() - heading.rest.len());
        let Some(values) = rest
            .get(start..)
            .and_then(|text| after_label(text, &INPUT_WORDS))
            .filter(|_| start < line.trim_end().len())
        else {
            rest = after;
            continue;
        };
        match example_at(values) {
            Ok((example, after)) => {
                examples.push(Ok(example));
                rest = after;
            }
            Err(reason) => {
                let is_labelled = heading(&line[start..]).is_some_and(|heading| {
                    heading.kind == SectionKind::Input && !is_prose(heading.rest)
                });
                if is_labelled {
                    examples.push(Err(reason));
                }
                rest = after;
            }
        }
    }
    examples
}

/// What follows `Input:`, `Input` or the like at the start of `text`.
fn after_label<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || "#>-,;".contains(c));
    let rest = strip_word(strip_word(text, &EXAMPLE_WORDS).map_or(text, str::trim_start), words)?;
    let numbered =
        rest.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).strip_prefix([':', '：']);
    numbered.or(rest.starts_with(char::is_whitespace).then_some(rest))
}

/// The example whose input starts `text`, and the text after it.
fn example_at(text: &str) -> Result<(Example, &str), Skipped> {
    let (inputs, fault) = leading_values(text);
    let end = inputs.last().map_or(0, |(_, end)| *end);
    let Some(after) = after_label(&text[end..], &OUTPUT_WORDS) else {
        return Err(fault
            .err()
            .map_or(Skipped::NoOutputLabel, |error| Skipped::UnreadableInput(error.to_string())));
    };
    let (outputs, fault) = leading_values(after);
    // Numbers may open the explanation, so the answer is one value, or a length and its list.
    let answer_end = match &outputs[..] {
        [((_, Value::Int(_)), first), ((_, Value::List(_)), end), ..]
            if after[*first..].trim_start().starts_with([',', '，']) =>
        {
            *end
        }
        [(_, end), ..] => *end,
        [] => return Err(Skipped::UnreadableOutput(fault.err().map(|error| error.to_string()))),
    };
    let tidy = |text: &str| format!("{}\n", text.trim());
    Ok((
        Example { input: tidy(&text[..end]), answer: tidy(&after[..answer_end]) },
        &after[answer_end..],
    ))
}

/// Drops emphasis, code marks and escapes, but not from inside strings.
fn without_markdown(line: &str) -> String {
    let mut out = String::new();
    let mut in_string = false;
    let mut chars = line.trim_start_matches(['>', ' ']).chars().peekable();
    while let Some(character) = chars.next() {
        match character {
            '\\' => match chars.next() {
                Some(
                    escaped @ ('[' | ']' | '_' | '*' | '`' | '#' | '-' | '.' | '(' | ')' | '<'
                    | '>'),
                ) => out.push(escaped),
                other => out.extend(['\\'].into_iter().chain(other)),
            },
            '*' | '`' if !in_string && !out.ends_with('\'') => {}
            '_' if !in_string && chars.next_if_eq(&'_').is_some() => {}
            _ => {
                in_string ^= character == '"';
                out.push(character);
            }
        }
    }
    out
}
