//! Finds the examples of a LeetCode page, whose inputs and answers are values.

use super::heading::{
    EXAMPLE_WORDS, INPUT_WORDS, OUTPUT_WORDS, SectionKind, heading, is_fence, is_prose, strip_word,
};
use super::{Example, Skipped};
use crate::leetcode::{Value, leading_values, parse_values};

/// An answer that is told in words ends within this many lines.
const TOLD_LINES: usize = 5;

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

/// Why a sample holds no values, as one from another judge's page may not.
pub fn fault_in(example: &Example) -> Option<Skipped> {
    let error_in = |text: &str| parse_values(text).err().map(|error| error.to_string());
    let in_answer = || Some(Skipped::UnreadableOutput(Some(error_in(&example.answer)?)));
    error_in(&example.input).map(Skipped::UnreadableInput).or_else(in_answer)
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
    let stated = leading_answer(after);
    let list_name =
        inputs.iter().find_map(|((name, value), _)| value.as_list().and(name.as_deref()));
    let answer = list_name.and_then(|name| length_and_list(after, stated, name));
    let Some(answer) = answer.as_deref().or(stated) else {
        let error = leading_values(after).1.err().map(|error| error.to_string());
        return Err(Skipped::UnreadableOutput(error));
    };
    let tidy = |text: &str| format!("{}\n", text.trim());
    let rest = &after[stated.map_or(0, str::len)..];
    Ok((Example { input: tidy(&text[..end]), answer: tidy(answer) }, rest))
}

/// The answer of a function that shortens the list `name` in place, if `output` tells it in words:
/// "2, and the first 2 items should be [1,2]".
fn length_and_list(output: &str, stated: Option<&str>, name: &str) -> Option<String> {
    let is_in_example =
        |line: &&str| heading(line).is_none_or(|found| found.kind == SectionKind::Other);
    let told: Vec<&str> = output.lines().take(TOLD_LINES).take_while(is_in_example).collect();
    let told = told.join(" ");
    let (before, after) = told.split_once(" first ")?;
    let (words, _) = after.split_once('[')?;
    let list = leading_answer(&after[words.len()..])?;
    let length = parse_values(list).ok()?.first()?.1.as_list()?.len().to_string();
    let has_length = match stated {
        Some(stated) => stated.trim() == length,
        None => before.split(|c: char| !c.is_ascii_digit()).any(|number| number == length),
    };
    (has_length && words.contains("should be")).then(|| format!("{length}, {name} = {list}"))
}

/// The values that `text` starts with. `None` if there is none, or if the last one breaks off.
pub fn leading_input(text: &str) -> Option<&str> {
    let (values, rest) = text.split_at(leading_values(text).0.last()?.1);
    let mut next_lines = rest.lines().skip(1).filter(|line| !line.trim().is_empty());
    let is_in_line =
        rest.lines().next().is_some_and(|end| !end.trim_matches([' ', ',']).is_empty());
    let opens_value = next_lines.next().is_some_and(|line| {
        let value = line.split_once('=').map_or(line, |(_, value)| value).trim();
        value.is_empty() || value.starts_with(['[', '"'])
    });
    (!is_in_line && !opens_value).then_some(values)
}

/// The answer that `text` starts with. Numbers may open the explanation, so the answer is one
/// value, or a length and its list.
pub fn leading_answer(text: &str) -> Option<&str> {
    let end = match &leading_values(text).0[..] {
        [((_, Value::Int(_)), first), ((_, Value::List(_)), end), ..]
            if text[*first..].trim_start().starts_with([',', '，']) =>
        {
            *end
        }
        [(_, end), ..] => *end,
        [] => return None,
    };
    Some(&text[..end])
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
