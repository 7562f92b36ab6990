//! Finds the examples in a statement that was pasted as text, Markdown or HTML.

use crate::leetcode::{Value, leading_values};
use crate::text::html;

/// The words of a heading, in the languages of the large judges.
const INPUT_WORDS: [&str; 4] = ["input", "输入", "入力", "входные данные"];
const OUTPUT_WORDS: [&str; 4] = ["output", "输出", "出力", "выходные данные"];
const EXAMPLE_WORDS: [&str; 7] = ["sample", "example", "示例", "样例", "例", "пример", "expected"];
const SECTION_WORDS: [&str; 12] = [
    "explanation",
    "note",
    "constraint",
    "hint",
    "follow",
    "subtask",
    "scoring",
    "source",
    "解释",
    "提示",
    "说明",
    "примечание",
];

#[derive(Debug, PartialEq)]
pub struct Example {
    pub input: String,
    pub answer: String,
}

#[derive(Debug, Default)]
pub struct Examples {
    pub found: Vec<Example>,
    /// Why each of the others could not be taken.
    pub skipped: Vec<String>,
    /// The statement says that the answer may be returned in any order.
    pub allows_any_order: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Input,
    Output,
    /// `Example 2`, above the two.
    Example,
    Other,
}

struct Heading<'a> {
    kind: Kind,
    /// It says "sample" or "example" itself, so it is not the statement's "Input" section.
    is_of_example: bool,
    /// What follows it on its line.
    rest: &'a str,
}

/// `are_values` says that the examples are LeetCode's values, not lines of text.
pub fn find(pasted: &str, are_values: bool) -> Examples {
    let text = html::to_plain(pasted).replace('\u{a0}', " ").replace('\u{200b}', "");
    let mut examples = if are_values { find_values(&text) } else { find_blocks(&text) };
    let prose = text.to_lowercase().replace(['*', '_'], "");
    examples.allows_any_order = are_values
        && prose.split(['.', '。']).any(|sentence| {
            sentence.split_once("return").is_some_and(|(_, rest)| rest.contains("in any order"))
                || (sentence.contains("任意顺序") && sentence.contains("返回"))
        });
    examples
}

fn strip_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let rest = words
        .iter()
        .find_map(|word| {
            text.split_at_checked(word.len()).filter(|(start, _)| start.to_lowercase() == *word)
        })?
        .1;
    Some(rest.strip_prefix(['s', 'S', 'ы']).unwrap_or(rest))
}

fn heading(line: &str) -> Option<Heading<'_>> {
    let is_decoration = |c: char| " \t#*_`>-".contains(c);
    let skip_number =
        |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit() || " #*_".contains(c));
    let text = line.trim_start_matches(is_decoration);
    let after_example = strip_word(text, &EXAMPLE_WORDS).map(skip_number);
    let named = after_example.unwrap_or(text);
    let role = [(Kind::Input, INPUT_WORDS), (Kind::Output, OUTPUT_WORDS)]
        .into_iter()
        .find_map(|(kind, words)| Some((kind, strip_word(named, &words)?)));
    let (kind, rest) = role
        .or(after_example.map(|rest| (Kind::Example, rest)))
        .or_else(|| Some((Kind::Other, strip_word(text, &SECTION_WORDS)?)))?;
    let example_after = strip_word(rest.trim_start(), &EXAMPLE_WORDS);
    let tail = skip_number(example_after.unwrap_or(rest));
    let tail = strip_word(tail, &["copy", "-up", " up"]).unwrap_or(tail);
    let is_of_example = after_example.is_some() || example_after.is_some();
    let rest = match tail.strip_prefix([':', '：']) {
        Some(rest) => rest.strip_prefix("**").or(rest.strip_prefix("__")).unwrap_or(rest).trim(),
        None if tail.trim_matches(is_decoration).is_empty() => "",
        None if kind == Kind::Other && line.starts_with('#') => "",
        None => return None,
    };
    Some(Heading { kind, is_of_example, rest })
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~")
}

fn is_prose(line: &str) -> bool {
    let words = line
        .split_whitespace()
        .filter(|word| {
            word.len() > 1 && word.trim_end_matches(['.', ',']).chars().all(char::is_alphabetic)
        })
        .count();
    line.contains('。') || words >= 6 || (words >= 3 && line.trim_end().ends_with(['.', ':']))
}

fn find_blocks(text: &str) -> Examples {
    let mut sections: Vec<(Heading, Vec<&str>)> = Vec::new();
    for line in text.lines() {
        let is_markdown_heading = line.strip_prefix('#').is_some_and(|rest| {
            rest.trim_start_matches('#').strip_prefix(' ').is_some_and(|title| {
                title.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3
            })
        });
        match (heading(line), sections.last_mut()) {
            (Some(heading), _) => sections.push((heading, Vec::new())),
            (None, _) if is_markdown_heading => sections
                .push((Heading { kind: Kind::Other, is_of_example: false, rest: "" }, Vec::new())),
            (None, Some((_, lines))) => lines.push(line),
            (None, None) => {}
        }
    }
    let (mut examples, mut in_examples) = (Examples::default(), false);
    for (index, (opening, lines)) in sections.iter().enumerate() {
        in_examples |= opening.kind == Kind::Example;
        let next = sections.get(index + 1).filter(|(next, _)| next.kind == Kind::Output);
        let (input, answer) = match (opening.kind, next, opening.rest.split_once("Output:")) {
            (Kind::Input, _, Some((input, answer))) => (
                block(input, &[]),
                block(answer.split("Explanation").next().unwrap_or_default(), &[]),
            ),
            (Kind::Input, Some((closing, answer_lines)), _) => {
                (block(opening.rest, lines), block(closing.rest, answer_lines))
            }
            _ => continue,
        };
        if !(in_examples || opening.is_of_example)
            && [&input, &answer].iter().any(|text| text.lines().any(is_prose) || text.contains('$'))
        {
            continue;
        }
        // A table copies as both headings, then both blocks.
        match (input.is_empty(), answer.split("\n\n").collect::<Vec<_>>().as_slice()) {
            (true, [input, answer]) => examples
                .found
                .push(Example { input: format!("{input}\n"), answer: answer.to_string() }),
            (true, _) => examples.skipped.push(
                "an input and its output run together; put the `Output` heading between them"
                    .to_string(),
            ),
            (false, _) => examples.found.push(Example { input, answer }),
        }
    }
    examples
}

/// The data under a heading: what is fenced, or else what comes before the prose.
fn block(first: &str, lines: &[&str]) -> String {
    let is_filler = |line: &&&str| {
        ["", "copy", "copy to clipboard"].contains(&line.trim().to_lowercase().as_str())
    };
    let lines: Vec<&str> = [first.trim().trim_matches('`')]
        .iter()
        .chain(lines)
        .skip_while(is_filler)
        .copied()
        .collect();
    let is_fenced = lines.first().is_some_and(|line| is_fence(line));
    let lines = &lines[usize::from(is_fenced)..];
    let starts_prose = |index: usize| {
        !is_fenced
            && index > 0
            && lines[index - 1].trim().is_empty()
            && is_prose(lines[index])
            && !is_prose(lines[0])
    };
    let lines = &lines[..(0..lines.len())
        .find(|&index| {
            is_fence(lines[index])
                || starts_prose(index)
                || (!is_fenced && lines[index] == "---" && index > 0 && lines[index - 1].is_empty())
        })
        .unwrap_or(lines.len())];
    let is_indented =
        !is_fenced && lines.iter().all(|line| line.trim().is_empty() || line.starts_with("    "));
    let text: String = lines
        .iter()
        .map(|line| {
            format!(
                "{}\n",
                line.get(if is_indented { 4 } else { 0 }..).unwrap_or_default().trim_end()
            )
        })
        .collect();
    if text.trim().is_empty() { String::new() } else { format!("{}\n", text.trim_end()) }
}

fn find_values(text: &str) -> Examples {
    let lines: Vec<String> =
        text.lines().filter(|line| !is_fence(line)).map(without_markdown).collect();
    let text = lines.join("\n");
    let (mut examples, mut rest) = (Examples::default(), text.as_str());
    while let Some((line, after)) =
        rest.split_once('\n').or((!rest.is_empty()).then_some((rest, "")))
    {
        // `Example 1: Input: ...` has two headings on a line.
        let start = heading(line)
            .filter(|heading| heading.kind == Kind::Example)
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
                examples.found.push(example);
                rest = after;
            }
            Err(reason) => {
                let is_labelled = heading(&line[start..])
                    .is_some_and(|heading| heading.kind == Kind::Input && !is_prose(heading.rest));
                examples.skipped.extend(is_labelled.then_some(reason));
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
fn example_at(text: &str) -> Result<(Example, &str), String> {
    let (inputs, fault) = leading_values(text);
    let end = inputs.last().map_or(0, |(_, end)| *end);
    let Some(after) = after_label(&text[end..], &OUTPUT_WORDS) else {
        return Err(fault.err().map_or("an input has no `Output` after it".to_string(), |error| {
            format!("an input cannot be read: {error}")
        }));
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
        [] => {
            return Err(format!(
                "an output cannot be read: {}",
                fault.err().map_or("it is empty".to_string(), |error| error.to_string())
            ));
        }
    };
    let tidy = |text: &str| format!("{}\n", text.trim());
    Ok((
        Example { input: tidy(&text[..end]), answer: tidy(&after[..answer_end]) },
        &after[answer_end..],
    ))
}

/// Drops emphasis, code marks and escapes, but not from inside strings.
fn without_markdown(line: &str) -> String {
    let (mut out, mut in_string, mut chars) =
        (String::new(), false, line.trim_start_matches(['>', ' ']).chars().peekable());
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
