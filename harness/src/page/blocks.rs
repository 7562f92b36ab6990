//! Reads a sample from the lines under its input and output headings.
//!
//! In a plain paste nothing marks where an answer ends and its explanation starts, so that is
//! judged from how the lines look. A sample that stays in doubt is reported, and never guessed.

use super::copied::{MOST_PIECES, is_doubled, is_typeset};
use super::heading::{closes_fence, is_fence, is_prose};
use super::outline::Section;
use super::{Doubt, Example, Skipped};

/// The example in a sample's two sections, and the remark that follows it.
pub struct Sample<'a> {
    pub example: Result<Example, Skipped>,
    /// The examples in the further rows of a table.
    pub further: Vec<Result<Example, Skipped>>,
    pub remark: Vec<&'a str>,
}

/// How a site separates an answer from the remark that explains it.
#[derive(Clone, Copy, PartialEq)]
pub enum Remarks {
    /// No remark follows directly, so the answer runs up to the next heading.
    Marked,
    /// A remark usually has a heading.
    Headed,
    /// A remark follows the answer with nothing between them.
    Bare,
    /// Like `Bare`, but each formula is first copied piece by piece, so its numbers look like lines
    /// of the answer.
    Typeset,
}

pub fn sample<'a>(
    input: &Section<'a>,
    output: Option<&Section<'a>>,
    remarks: Remarks,
) -> Sample<'a> {
    let opening = input.lines.first().and_then(|line| line.split_once("Output:"));
    if let Some((input, rest)) = opening {
        let answer = rest.split("Explanation").next().unwrap_or_default();
        let [input, answer] = [input, answer].map(|text| [text.trim().trim_matches('`')]);
        return Sample {
            example: example_of(&input, &answer),
            further: Vec::new(),
            remark: Vec::new(),
        };
    }
    let Some(output) = output else {
        return Sample { example: Err(Skipped::NoOutput), further: Vec::new(), remark: Vec::new() };
    };
    let (first, rest) = block(&output.lines);
    let is_fenced = is_fence(trimmed(&output.lines).first().unwrap_or(&""));
    let input = block(&input.lines).0;
    let mut further = Vec::new();
    let (example, remark) = if input.is_empty() {
        // A table is copied as both headings, followed by both blocks.
        let gap = first.iter().position(|line| *line == "\t");
        match (gap, trimmed(rest).first()) {
            (_, Some(line)) if is_fence(line) => {
                let (answer, mut remark) = block(rest);
                while let Some((input, rest)) = fenced_block(remark)
                    && let Some((answer, rest)) = fenced_block(rest)
                {
                    further.push(example_of(&input, &answer));
                    remark = rest;
                }
                (example_of(&first, &answer), remark.to_vec())
            }
            (Some(gap), _) => (example_of(&first[..gap], trimmed(&first[gap..])), Vec::new()),
            // Rows with two cells may be one sample or several.
            _ if first.len() < 2
                || first.iter().all(|line| line.is_empty() || line.trim().contains('\t')) =>
            {
                (Err(Skipped::EmptyInput), rest.to_vec())
            }
            _ => (Err(Skipped::Unsure(Doubt::new(None, &first))), rest.to_vec()),
        }
    } else if is_fenced {
        (example_of(&input, &first), rest.to_vec())
    } else {
        match answer_length(&first, remarks) {
            Some(0) if output.lines.iter().filter(|line| line.trim() == "Copy").count() > 1 => {
                (Err(Skipped::NoOutput), Vec::new())
            }
            Some(end) => (example_of(&input, &first[..end]), first[end..].to_vec()),
            None => (Err(Skipped::Unsure(Doubt::new(Some(text_of(&input)), &first))), Vec::new()),
        }
    };
    Sample { example, further, remark }
}

fn example_of(input: &[&str], answer: &[&str]) -> Result<Example, Skipped> {
    if text_of(input).is_empty() {
        return Err(Skipped::EmptyInput);
    }
    let is_indented =
        |lines: &[&str]| lines.iter().all(|line| line.is_empty() || line.starts_with([' ', '\t']));
    // A picture may start with spaces, but then the other block does not.
    let is_code = is_indented(input) && is_indented(answer);
    let text = |lines: &[&str]| {
        // A tab is never part of a picture.
        let has_tab = lines.iter().any(|line| line.starts_with('\t'));
        match (has_tab, is_code) {
            (true, _) => text_of(&lines.iter().map(|line| line.trim_start()).collect::<Vec<_>>()),
            (false, true) => text_of(&dedented(lines)),
            (false, false) => text_of(lines),
        }
    };
    Ok(Example { input: text(input), answer: text(answer) })
}

/// Drops the blank lines around a block, and the label of the copy button above it.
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
    let follows_blank = lines.first().is_some_and(|line| line.is_empty());
    let lines = trimmed(lines);
    if let [opener, rest @ ..] = lines
        && is_fence(opener)
    {
        let end = rest.iter().position(|line| closes_fence(opener, line)).unwrap_or(rest.len());
        return (rest[..end].to_vec(), rest.get(end + 1..).unwrap_or_default());
    }
    let (unfenced, rest) =
        lines.split_at(lines.iter().position(|line| is_fence(line)).unwrap_or(lines.len()));
    let indent = |line: &&'a str| {
        line.strip_prefix("    ").or(line.strip_prefix('\t')).or(line.is_empty().then_some(""))
    };
    let code: Vec<&str> = unfenced.iter().map_while(indent).collect();
    match unfenced {
        // An indented block of Markdown stands between blank lines. Elsewhere, the spaces are part
        // of the sample.
        _ if follows_blank
            && !code.is_empty()
            && (code.len() == unfenced.len() || code.last() == Some(&"")) =>
        {
            let rest = &lines[code.len()..];
            (code, rest)
        }
        [line] if line.starts_with('`') && line.ends_with('`') => {
            (vec![line.trim_matches('`')], rest)
        }
        _ => (unfenced.to_vec(), rest),
    }
}

fn fenced_block<'a, 'b>(lines: &'b [&'a str]) -> Option<(Vec<&'a str>, &'b [&'a str])> {
    is_fence(trimmed(lines).first()?).then(|| block(lines))
}

/// The lines without the indentation that they all share.
pub fn dedented<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let filled = lines.iter().filter(|line| !line.trim().is_empty());
    let shared = filled.map(|line| indent(line)).min().unwrap_or(0);
    lines.iter().map(|line| &line[shared.min(indent(line))..]).collect()
}

pub fn text_of(lines: &[impl AsRef<str>]) -> String {
    let text: String = lines.iter().map(|line| format!("{}\n", line.as_ref().trim_end())).collect();
    if text.trim().is_empty() { String::new() } else { format!("{}\n", text.trim_matches('\n')) }
}

/// What a line after the first says about where an answer ends.
enum Boundary {
    /// The line is part of the answer.
    NotYet,
    /// The remark starts at the line with this index.
    At(usize),
    Unsure,
}

/// How many of the lines are the answer, when no markup ends it. `None` if that is in doubt.
pub fn answer_length(lines: &[&str], remarks: Remarks) -> Option<usize> {
    let has_bare_remarks = matches!(remarks, Remarks::Bare | Remarks::Typeset);
    let Some(first) = lines.first().filter(|_| remarks != Remarks::Marked) else {
        return Some(lines.len());
    };
    // The answer may be empty, and then the remark comes first.
    if has_bare_remarks && could_open_remark(first) {
        return None;
    }
    for at in 1..lines.len() {
        let boundary = if has_bare_remarks {
            bare_boundary(lines, at, remarks == Remarks::Typeset)
        } else {
            headed_boundary(lines, at)
        };
        match boundary {
            Boundary::NotYet => {}
            Boundary::At(start) => return Some(start),
            Boundary::Unsure => return None,
        }
    }
    Some(lines.len())
}

fn could_open_remark(line: &str) -> bool {
    let is_sentence = is_prose(line) && line.ends_with(['.', ' ']);
    let breaks_at_formula = line.ends_with(' ') && line.contains(char::is_lowercase);
    is_sentence || breaks_at_formula || is_typeset(line)
}

/// Judges the line `at`, on a site whose remarks have no heading.
fn bare_boundary(lines: &[&str], at: usize, has_typeset_formulas: bool) -> Boundary {
    if has_typeset_formulas && starts_with_spelled_name(&lines[at..]) {
        return Boundary::At(at);
    }
    let first = lines[0];
    let line = lines[at];
    let follows_blank = lines[at - 1].trim().is_empty();
    let last_character = &first[first.floor_char_boundary(first.len().saturating_sub(1))..];
    let opens_remark = follows_blank
        && line.ends_with(['.', ':'])
        && !line.ends_with(last_character)
        && line.contains(char::is_alphanumeric);
    let is_caption = line.ends_with(':') && line.contains(' ') && !first.contains(':');
    let compares =
        line.ends_with('.') && line.contains(['<', '>', '=']) && line.contains(char::is_numeric);
    if looks_like_answer(line, first) && !opens_remark && !is_caption && !compares {
        return Boundary::NotYet;
    }
    if has_typeset_formulas && let Some(start) = formula_start(lines, at) {
        return Boundary::At(start);
    }
    // A remark breaks at each formula, so its first line may be short.
    let remark = lines[at..].iter().take(40).copied().collect::<Vec<_>>().join(" ");
    let is_remark =
        word_count(&remark) > 1 && (is_sentence(line) || line.ends_with([' ', '.', ':']));
    if is_remark || compares || follows_blank || is_prose(&remark) && line.contains(' ') {
        Boundary::At(at)
    } else {
        Boundary::Unsure
    }
}

/// Judges the line `at`, on a site whose remarks usually have a heading.
fn headed_boundary(lines: &[&str], at: usize) -> Boundary {
    let first = lines[0];
    let line = lines[at];
    let follows_blank = lines[at - 1].trim().is_empty();
    let is_rule = line == "---";
    if word_count(first) > 0 {
        // An answer with words may have sentences too, so only a clear break ends it.
        let is_unlike_answer = is_sentence(line) && !is_prose(first) && !first.ends_with(':');
        let is_break = follows_blank && (is_rule || is_unlike_answer);
        return if is_break { Boundary::At(at) } else { Boundary::NotYet };
    }
    let is_label = word_count(line) == 1 && line.ends_with(':') && !line.contains(' ');
    let could_be_remark =
        is_sentence(line) || follows_blank && (is_rule || is_label || word_count(line) > 1);
    if !could_be_remark {
        Boundary::NotYet
    } else if follows_blank || is_prose(line) && line.ends_with(['.', ':', ' ']) {
        Boundary::At(at)
    } else {
        Boundary::Unsure
    }
}

/// Whether `line` is only numbers, or else resembles `first`, the answer's first line.
fn looks_like_answer(line: &str, first: &str) -> bool {
    // A line that ends with a space was broken before a formula.
    if line.ends_with(' ') {
        return false;
    }
    let is_numbers = line.chars().all(|c| c.is_ascii_digit() || " -.".contains(c));
    let has_few_words = word_count(line) <= word_count(first).max(1);
    let has_new_mark =
        line.chars().any(|c| !c.is_ascii() || "=,".contains(c) && !first.contains(c));

    is_numbers || has_few_words && !has_new_mark
}

/// Whether `lines` start with a typeset function name, which is copied one letter to a line and
/// then again as a whole.
fn starts_with_spelled_name(lines: &[&str]) -> bool {
    let letters = lines.iter().take(MOST_PIECES).take_while(|line| line.len() == 1).count();
    letters > 2
        && lines[0].starts_with(char::is_alphabetic)
        && lines.get(letters).is_some_and(|next| next.starts_with(&lines[..letters].concat()))
}

/// The first line of the typeset formula that the line `at` is part of, if there is one.
fn formula_start(lines: &[&str], at: usize) -> Option<usize> {
    let reaches_line = |&start: &usize| {
        (at - start..(lines.len() - start).min(MOST_PIECES))
            .any(|count| is_doubled(&lines[start..], count))
    };
    let earlier = (at.saturating_sub(MOST_PIECES / 3).max(1)..at).find(reaches_line);
    earlier.or(is_typeset(lines[at]).then_some(at))
}

fn is_sentence(line: &str) -> bool {
    is_prose(line) || line.ends_with('.') && line.contains('=')
}

/// Counts the words that have a lower-case letter, so `YES` and `a` do not count.
pub fn word_count(line: &str) -> usize {
    let is_word = |word: &&str| word.len() > 1 && word.contains(char::is_lowercase);
    line.split(|c: char| !c.is_alphabetic()).filter(is_word).count()
}
