//! Examples that are blocks of lines under headings.

use super::heading::{Heading, Kind, heading, is_fence, is_prose};
use super::{Example, Examples, Skipped};

pub fn find(text: &str) -> Examples {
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
                block(input, &[], false),
                block(answer.split("Explanation").next().unwrap_or_default(), &[], true),
            ),
            (Kind::Input, Some((closing, answer_lines)), _) => {
                (block(opening.rest, lines, false), block(closing.rest, answer_lines, true))
            }
            (Kind::Input, ..) if opening.is_of_example => {
                examples.skipped.push(Skipped::NoOutput);
                continue;
            }
            _ => continue,
        };
        if !(in_examples || opening.is_of_example)
            && [&input, &answer].iter().any(|text| text.lines().any(is_prose) || text.contains('$'))
        {
            continue;
        }
        match if input.is_empty() { split_table(&answer) } else { Some(Example { input, answer }) }
        {
            Some(example) => examples.found.push(example),
            None => examples.skipped.push(Skipped::EmptyInput),
        }
    }
    examples
}

/// A table copies as both headings, then both blocks with nothing between them. They can be told
/// apart if there are T tests of as many lines each, answered by a line each.
fn split_table(both: &str) -> Option<Example> {
    let lines: Vec<&str> =
        both.split_inclusive('\n').filter(|line| !line.trim().is_empty()).collect();
    let tests = lines
        .first()?
        .trim()
        .parse::<usize>()
        .ok()
        .filter(|&tests| tests > 0 && tests <= (lines.len() - 1) / 2)?;
    let (input, answer) = lines.split_at(lines.len() - tests);
    (input.len() - 1)
        .is_multiple_of(tests)
        .then(|| Example { input: input.concat(), answer: answer.concat() })
}

/// The data under a heading. Nothing marks the end of an answer that is not fenced, so that ends
/// where the page's prose begins.
fn block(first: &str, lines: &[&str], is_answer: bool) -> String {
    let is_filler = |line: &&&str| {
        ["", "copy", "copy to clipboard", "复制"].contains(&line.trim().to_lowercase().as_str())
    };
    let lines: Vec<&str> = [first.trim().trim_matches('`')]
        .iter()
        .chain(lines)
        .skip_while(is_filler)
        .copied()
        .collect();
    let is_fenced = lines.first().is_some_and(|line| is_fence(line));
    let lines = &lines[usize::from(is_fenced)..];
    let has_letters = |line: &str| line.contains(char::is_alphabetic);
    let is_wordy =
        |line: &str| line.split_whitespace().filter(|word| has_letters(word)).count() > 1;
    let starts_prose = |index: usize| {
        let (line, after_blank) = (lines[index].trim(), lines[index - 1].trim().is_empty());
        let is_remark = line == "---"
            || (line.ends_with('.') && line.contains('='))
            || (is_wordy(line) && !has_letters(lines[0]));
        (is_prose(line) && !is_prose(lines[0]))
            || (after_blank && is_remark)
            || line.contains("Copyright")
    };
    let end = (0..lines.len()).find(|&index| {
        is_fence(lines[index]) || (is_answer && !is_fenced && index > 0 && starts_prose(index))
    });
    let lines = &lines[..end.unwrap_or(lines.len())];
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
