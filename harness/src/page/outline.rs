//! Cuts a page into its title and its sections, and leaves out the site's menus and footers.

use super::heading::{SectionKind, closes_fence, heading, is_fence, is_prose, markdown_heading};
use super::sites::{is_footer, is_menu, is_notice};
use super::title;

pub struct Section<'a> {
    pub kind: SectionKind,
    /// Whether this is a sample's input or output, and not the statement's description of one.
    pub is_sample: bool,
    /// The heading, without its markup.
    pub title: &'a str,
    pub lines: Vec<&'a str>,
    /// Whether this is a sample, if the words of its heading say so.
    is_of_example: Option<bool>,
}

pub struct Outline<'a> {
    pub title: Option<String>,
    /// The files that the header names in place of standard input and output.
    pub files: [Option<String>; 2],
    /// The first section is always the story.
    pub sections: Vec<Section<'a>>,
}

impl<'a> Section<'a> {
    fn new(kind: SectionKind, title: &'a str, is_of_example: Option<bool>) -> Section<'a> {
        let title = title.trim_matches(|c: char| c.is_whitespace() || "#*_:：".contains(c));
        Section { kind, is_sample: false, title, lines: Vec::new(), is_of_example }
    }

    /// The first line that is not blank.
    pub fn opening(&self) -> &'a str {
        self.lines.iter().copied().find(|line| !line.trim().is_empty()).unwrap_or_default()
    }
}

/// With `are_values`, an `Input:` is part of an example's text, as on LeetCode.
pub fn outline(text: &str, are_values: bool) -> Outline<'_> {
    let lines: Vec<&str> = text.lines().collect();
    let (title, start) = title::find(&lines);
    let (files, body) = header(&lines[start..]);
    let mut sections = sections(body, are_values);
    // A table is copied as both headings and then both blocks. The user may have typed another
    // "Output" between the blocks, to separate them.
    for at in (2..sections.len()).rev() {
        if let [input, first, second] = &mut sections[at - 2..=at]
            && [input.kind, first.kind, second.kind]
                == [SectionKind::Input, SectionKind::Output, SectionKind::Output]
            && input.opening().is_empty()
        {
            input.lines = std::mem::take(&mut first.lines);
            first.lines = std::mem::take(&mut second.lines);
        }
    }
    mark_samples(&mut sections);
    Outline { title, files, sections }
}

/// Skips the limits and menus below the title. Returns the files that they name, and the rest.
fn header<'a, 'b>(mut lines: &'b [&'a str]) -> ([Option<String>; 2], &'b [&'a str]) {
    let mut files = [None, None];
    while let [line, rest @ ..] = lines {
        let is_figure = line.trim().starts_with(|c: char| c.is_ascii_digit())
            && line.len() < 20
            && ["second", "byte", "MB", "points"].iter().any(|unit| line.contains(unit));
        if let Some((side, name, length)) = stream(lines) {
            files[side] = is_file_name(name).then(|| name.to_string());
            lines = &lines[length..];
        } else if is_menu(line) || is_notice(line) || is_figure {
            lines = rest;
        } else {
            break;
        }
    }
    (files, lines)
}

/// Reads a stream from the first lines, as `input` and `standard input` in the header on
/// Codeforces. Anywhere else, `input` would be a heading. Returns 0 for the input or 1 for the
/// output, the stream's name, and the number of lines.
fn stream<'a>(lines: &[&'a str]) -> Option<(usize, &'a str, usize)> {
    let plain = |text: &'a str| text.trim_matches([' ', '\t', ':', '*', '`']);
    let is_stream = |name: &str| {
        ["standard input", "standard output", "stdin", "stdout"].contains(&name)
            || is_file_name(name)
    };
    let (side, rest) = ["input", "output"]
        .iter()
        .enumerate()
        .find_map(|(side, word)| Some((side, strip_start(plain(lines[0]), word)?)))?;
    let rest = plain(strip_start(rest, " file").unwrap_or(rest));
    if !rest.is_empty() {
        return is_stream(rest).then_some((side, rest, 1));
    }
    let next = (1..lines.len().min(3)).find(|&at| !lines[at].trim().is_empty())?;
    // A sample's block may be a file's name too, but its heading has a capital.
    let is_label =
        lines[0].trim_start().starts_with(char::is_lowercase) || lines[0].contains("file");
    (is_label && is_stream(plain(lines[next]))).then(|| (side, plain(lines[next]), next + 1))
}

fn strip_start<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (found, rest) = text.split_at_checked(start.len())?;
    found.eq_ignore_ascii_case(start).then_some(rest)
}

fn is_file_name(text: &str) -> bool {
    let extension = text.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    extension
        .is_some_and(|extension| ["txt", "in", "out", "dat", "ans", "sol"].contains(&&*extension))
        && !text.contains(' ')
}

fn sections<'a>(mut lines: &[&'a str], are_values: bool) -> Vec<Section<'a>> {
    let mut finished = Vec::new();
    let mut section = Section::new(SectionKind::Story, "", None);
    // A line is not a footer if a sample comes after it.
    let after_samples =
        lines.iter().rev().position(|line| line.starts_with("Sample Input")).unwrap_or(lines.len());
    let mut fence = None;
    let mut is_under_button = false;
    let mut is_in_examples = false;
    while let [line, rest @ ..] = lines {
        lines = rest;
        if let Some(opener) = fence {
            fence = fence.filter(|_| !closes_fence(opener, line));
            section.lines.push(line);
            continue;
        }
        let may_be_data = matches!(
            section.kind,
            SectionKind::Input | SectionKind::Output | SectionKind::Example | SectionKind::Story
        );
        let is_end =
            is_footer(line, may_be_data) || *line == "Rule" && rest.first() == Some(&"Glossary");
        if !finished.is_empty() && rest.len() < after_samples && is_end {
            break;
        }
        fence = is_fence(line).then_some(*line);
        let mut opened = opened_by(line, &section, are_values);
        // Under a heading with a copy button, a line without one is part of the sample, unless it
        // is the heading of a note.
        let has_button = line.ends_with("putCopy");
        let is_above_text =
            || rest.iter().take(3).any(|line| line.contains(' ') && !is_footer(line, true));
        // A note may be only a picture, which is not copied.
        let is_unlike_sample =
            || !section.lines.iter().any(|line| line.contains(char::is_lowercase));
        opened.retain(|next| {
            !is_under_button
                || has_button
                || next.kind == SectionKind::Other
                    && (is_above_text()
                        || section.kind == SectionKind::Output && is_unlike_sample())
        });
        is_under_button = if opened.is_empty() { is_under_button } else { has_button };
        let is_heading = !opened.is_empty() && fence.is_none();
        finished.extend(opened.into_iter().map(|next| std::mem::replace(&mut section, next)));
        is_in_examples |= section.is_of_example == Some(true);
        let could_be_sample = section.kind == SectionKind::Input
            || section.kind == SectionKind::Output && is_in_examples;
        if !is_heading && (could_be_sample || !is_notice(line)) {
            section.lines.push(line);
        }
    }
    finished.push(section);
    finished
}

/// The sections that start at this line.
fn opened_by<'a>(line: &'a str, current: &Section, are_values: bool) -> Vec<Section<'a>> {
    let kind_of = |text: &str| heading(text).map(|found| found.kind);
    if is_fence(line) {
        // Some archives name a sample's block in its fence: `input1`, or `input1|2,3`.
        let name = line.trim().trim_start_matches('`').split('|').next().unwrap_or_default();
        let kind =
            kind_of(name).filter(|kind| matches!(kind, SectionKind::Input | SectionKind::Output));
        return Vec::from_iter(kind.map(|kind| Section::new(kind, "", Some(true))));
    }
    // A table's two headings share a line.
    let second = ["Sample Output", "\tOutput", " Output"].iter().find_map(|word| line.find(word));
    if let Some((input, output)) = second.map(|at| line.split_at(at))
        && heading(input)
            .is_some_and(|found| found.kind == SectionKind::Input && found.rest.is_empty())
        && kind_of(output) == Some(SectionKind::Output)
        && !are_values
    {
        return Vec::from(
            [SectionKind::Input, SectionKind::Output]
                .map(|kind| Section::new(kind, "", Some(true))),
        );
    }
    let Some(found) = heading(line) else {
        let is_subtitle = current.kind == SectionKind::Story;
        let other = markdown_heading(line).filter(|_| !is_subtitle);
        return Vec::from_iter(
            other.map(|(_, title)| Section::new(SectionKind::Other, title, None)),
        );
    };
    let is_part_of_text = match found.kind {
        SectionKind::Input | SectionKind::Output => are_values,
        SectionKind::Story => !line.starts_with('#') || !found.rest.is_empty(),
        SectionKind::Other if are_values => current.kind != SectionKind::Constraints,
        SectionKind::Other => {
            !found.rest.is_empty()
                && current.kind != SectionKind::Constraints
                && current.is_of_example.is_none()
                && is_prose(current.opening())
        }
        _ => false,
    };
    if is_part_of_text {
        return Vec::new();
    }
    let title = &line[..line.trim_end().len().saturating_sub(found.rest.len())];
    let mut section = Section::new(found.kind, title, found.is_of_example);
    section.lines.extend(Some(found.rest).filter(|rest| !rest.is_empty()));
    vec![section]
}

/// Marks the sections that are samples. A bare "Input" may head the statement's section or a
/// sample's block, so its position and its text decide.
fn mark_samples(sections: &mut [Section]) {
    let is_text = |section: &Section| {
        let start = section.lines.iter().filter(|line| !line.trim().is_empty()).take(40);
        !is_fence(section.opening())
            && start
                .into_iter()
                .any(|line| is_prose(line) || line.contains(['$', '≤']) || line.contains("line"))
    };
    let mut is_in_examples = false;
    let mut has_format = false;
    for at in 0..sections.len() {
        let section = &sections[at];
        let next = sections.get(at + 1).filter(|next| next.kind == SectionKind::Output);
        let precedes_interaction =
            sections.get(at + 1).is_some_and(|next| next.kind == SectionKind::Interaction);
        let is_sample = match section.kind {
            SectionKind::Input => section.is_of_example.unwrap_or_else(|| {
                is_in_examples && has_format
                    || !is_text(section)
                        && (is_in_examples || !next.is_some_and(is_text) && !precedes_interaction)
            }),
            SectionKind::Output => {
                section.is_of_example.unwrap_or(false)
                    || sections[at - 1].is_sample && sections[at - 1].kind == SectionKind::Input
            }
            _ => false,
        };
        is_in_examples |= section.kind == SectionKind::Example || is_sample;
        has_format |= section.kind == SectionKind::Input && !is_sample;
        sections[at].is_sample = is_sample;
    }
}
