//! Samples that are blocks of lines under headings.

use super::heading::{closes_fence, is_fence, is_prose};
use super::outline::Section;
use super::{Doubt, Example, Skipped};
use crate::derive::text::copied::{MOST_PIECES, is_doubled, is_typeset};

/// What a sample's two sections hold, and the remark after them.
pub struct Sample<'a> {
    pub example: Result<Example, Skipped>,
    pub remark: Vec<&'a str>,
}

/// How a site goes on from an answer to its explanation.
#[derive(Clone, Copy, PartialEq)]
pub enum Remarks {
    /// Never: the answer runs up to the next heading.
    Marked,
    Headed,
    /// With nothing between.
    Bare,
    /// The same, and each formula comes first piece by piece, so that its numbers look like answers.
    Typeset,
}

pub fn sample<'a>(
    input: &Section<'a>,
    output: Option<&Section<'a>>,
    remarks: Remarks,
) -> Sample<'a> {
    let whole = |input: &[&str], answer: &[&str]| match text_of(input) {
        input if input.is_empty() => Err(Skipped::EmptyInput),
        input => Ok(Example { input, answer: text_of(answer) }),
    };
    let opening = input.lines.first().and_then(|line| line.split_once("Output:"));
    if let Some((input, rest)) = opening {
        let answer = rest.split("Explanation").next().unwrap_or_default();
        let [input, answer] = [input, answer].map(|text| [text.trim().trim_matches('`')]);
        return Sample { example: whole(&input, &answer), remark: Vec::new() };
    }
    let Some(output) = output else {
        return Sample { example: Err(Skipped::NoOutput), remark: Vec::new() };
    };
    let (first, rest) = block(&output.lines);
    let is_fenced = is_fence(trimmed(&output.lines).first().unwrap_or(&""));
    let input = block(&input.lines).0;
    let (example, remark) = if input.is_empty() {
        // A table copies as both headings, then both blocks.
        let gap = first.iter().position(|line| *line == "\t");
        match (gap, trimmed(rest).first()) {
            (_, Some(line)) if is_fence(line) => {
                let (answer, remark) = block(rest);
                (whole(&first, &answer), remark.to_vec())
            }
            (Some(gap), _) => (whole(&first[..gap], trimmed(&first[gap..])), Vec::new()),
            _ if first.len() < 2 => (Err(Skipped::EmptyInput), rest.to_vec()),
            _ => (Err(Skipped::Unsure(Doubt::new(None, &first))), rest.to_vec()),
        }
    } else if is_fenced {
        (whole(&input, &first), rest.to_vec())
    } else {
        match answer_length(&first, remarks) {
            Some(0) if output.lines.iter().filter(|line| line.trim() == "Copy").count() > 1 => {
                (Err(Skipped::NoOutput), Vec::new())
            }
            Some(end) => (whole(&input, &first[..end]), first[end..].to_vec()),
            None => (Err(Skipped::Unsure(Doubt::new(Some(text_of(&input)), &first))), Vec::new()),
        }
    };
    Sample { example, remark }
}

fn trimmed<'a, 'b>(mut lines: &'b [&'a str]) -> &'b [&'a str] {
    let is_filler = |line: &str| {
        ["", "copy", "copy to clipboard", "复制"].contains(&line.trim().to_lowercase().as_str())
    };
    while let [line, rest @ ..] = lines
        && is_filler(line)
    {
        lines = rest;
    }
    while let [rest @ .., line] = lines
        && line.trim().is_empty()
    {
        lines = rest;
    }
    lines
}

/// The lines of the block that `lines` start with, and the lines after it.
fn block<'a, 'b>(lines: &'b [&'a str]) -> (Vec<&'a str>, &'b [&'a str]) {
    let is_set_off = lines.first().is_some_and(|line| line.is_empty());
    let lines = trimmed(lines);
    if let [opener, rest @ ..] = lines
        && is_fence(opener)
    {
        let end = rest.iter().position(|line| closes_fence(opener, line)).unwrap_or(rest.len());
        return (rest[..end].to_vec(), rest.get(end + 1..).unwrap_or_default());
    }
    let (own, rest) =
        lines.split_at(lines.iter().position(|line| is_fence(line)).unwrap_or(lines.len()));
    let indent = |line: &&'a str| {
        line.strip_prefix("    ").or(line.strip_prefix('\t')).or(line.is_empty().then_some(""))
    };
    let code: Vec<&str> = own.iter().map_while(indent).collect();
    match own {
        // Markdown's indented block stands between blank lines. Elsewhere, spaces are the sample's.
        _ if is_set_off
            && !code.is_empty()
            && (code.len() == own.len() || code.last() == Some(&"")) =>
        {
            let rest = &lines[code.len()..];
            (code, rest)
        }
        [line] if line.starts_with('`') && line.ends_with('`') => {
            (vec![line.trim_matches('`')], rest)
        }
        _ => (own.to_vec(), rest),
    }
}

pub fn text_of(lines: &[impl AsRef<str>]) -> String {
    let text: String = lines.iter().map(|line| format!("{}\n", line.as_ref().trim_end())).collect();
    if text.trim().is_empty() { String::new() } else { format!("{}\n", text.trim_matches('\n')) }
}

/// How many of the lines are the answer, where no markup ends it. `None` if that is in doubt.
fn answer_length(lines: &[&str], remarks: Remarks) -> Option<usize> {
    let has_bare_remarks = matches!(remarks, Remarks::Bare | Remarks::Typeset);
    let Some(first) = lines.first().filter(|_| remarks != Remarks::Marked) else {
        return Some(lines.len());
    };
    // The answer may be empty.
    if has_bare_remarks && is_prose(first) && first.ends_with(['.', ' '])
        || has_bare_remarks
            && (is_typeset(first) || first.ends_with(' ') && first.contains(char::is_lowercase))
    {
        return None;
    }
    let words = |line: &str| {
        let is_word = |word: &&str| word.len() > 1 && word.contains(char::is_lowercase);
        line.split(|c: char| !c.is_alphabetic()).filter(is_word).count()
    };
    let is_like_first = |line: &str| {
        let is_as_wordy = words(line) <= words(first).max(1) && !line.ends_with(' ');
        let has_new_mark =
            line.chars().any(|c| !c.is_ascii() || "=,".contains(c) && !first.contains(c));
        !(has_bare_remarks && line.ends_with(' '))
            && line.chars().all(|c| c.is_ascii_digit() || " -.".contains(c))
            || is_as_wordy && !has_new_mark
    };
    for (at, line) in lines.iter().enumerate().skip(1) {
        // A function's name comes letter by letter.
        let letters = lines[at..]
            .iter()
            .take(MOST_PIECES)
            .take_while(|own| own.len() == 1 && remarks == Remarks::Typeset)
            .count();
        if letters > 2
            && line.starts_with(char::is_alphabetic)
            && lines
                .get(at + letters)
                .is_some_and(|next| next.starts_with(&lines[at..at + letters].concat()))
        {
            return Some(at);
        }
        let follows_blank = lines[at - 1].trim().is_empty();
        let is_sentence = is_prose(line) || line.ends_with('.') && line.contains('=');
        let ends = if has_bare_remarks {
            let opens_remark = follows_blank
                && line.ends_with(['.', ':'])
                && !line
                    .ends_with(&first[first.floor_char_boundary(first.len().saturating_sub(1))..])
                && line.contains(char::is_alphanumeric);
            if is_like_first(line) && !opens_remark {
                continue;
            }
            if remarks == Remarks::Typeset {
                let reaches = |&start: &usize| {
                    (at - start..(lines.len() - start).min(MOST_PIECES))
                        .any(|count| is_doubled(&lines[start..], count))
                };
                let start = (at.saturating_sub(MOST_PIECES / 3).max(1)..at).find(reaches);
                if let Some(start) = start.or(is_typeset(line).then_some(at)) {
                    return Some(start);
                }
            }
            // A remark breaks at each formula, so its first line may be short.
            let remark = lines[at..].iter().take(40).copied().collect::<Vec<_>>().join(" ");
            let is_remark = words(&remark) > 1
                && (is_sentence || line.ends_with(' ') || line.ends_with(['.', ':']));
            is_remark || follows_blank || is_prose(&remark) && line.contains(' ')
        } else if words(first) > 0 {
            if !(follows_blank
                && (*line == "---" || is_sentence && !is_prose(first) && !first.ends_with(':')))
            {
                continue;
            }
            true
        } else if is_sentence || follows_blank && (*line == "---" || words(line) > 1) {
            follows_blank || is_prose(line) && line.ends_with(['.', ':', ' '])
        } else {
            continue;
        };
        return ends.then_some(at);
    }
    Some(lines.len())
}
