//! Cuts a page into its title and its sections, and leaves out the site's menus and footers.

use super::heading::{SectionKind, closes_fence, heading, is_fence, is_prose, markdown_heading};
use super::sites::{is_footer, is_menu, is_notice};

/// At most this many lines of menus stand between the title and the limits or the story.
const LONGEST_HEADER: usize = 24;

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
    let (title, start) = header(&lines);
    let mut sections = sections(&lines[start..], are_values);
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
    Outline { title: title.map(plain_title).filter(|title| !title.is_empty()), sections }
}

fn plain_title(line: &str) -> String {
    let title = line
        .trim_matches(['#', ' ', '*', '\t'])
        .trim_end_matches([' ', '/'])
        .trim_end_matches("Editorial")
        .trim();
    let linked = title.strip_prefix('[').and_then(|rest| rest.rsplit_once("]("));
    linked.map_or(title, |(words, _)| words).replace('\\', "")
}

/// Finds the title, and the index of the line after it.
fn header<'a>(lines: &[&'a str]) -> (Option<&'a str>, usize) {
    let starts_body = |line: &&str| {
        let is_section = heading(line)
            .is_some_and(|found| !matches!(found.kind, SectionKind::Story | SectionKind::Other));
        is_fence(line) || is_section && !is_menu(line)
    };
    let body = lines.iter().position(starts_body).unwrap_or(lines.len());
    let is_title = |line: &str| !is_menu(line) && !is_notice(line) && line.len() <= 120;
    let title_before = |end: usize| {
        let near = (0..end).rev().filter(|&at| !lines[at].trim().is_empty()).take(LONGEST_HEADER);
        near.into_iter().find(|&at| is_title(lines[at]))
    };
    let is_limit = |line: &&str| {
        line.trim_start_matches(['*', '-', ' ']).to_lowercase().starts_with("time limit")
    };
    let is_difficulty = |line: &&str| ["Easy", "Medium", "Hard"].contains(&line.trim());
    let is_story = |line: &&str| {
        let is_paragraph = is_prose(line) && !line.starts_with('#') && !line.contains('|');
        let breaks_at_formula = line.ends_with(' ') && line.trim().contains(' ') && !is_menu(line);
        (is_paragraph || breaks_at_formula) && !is_notice(line)
    };
    let story = lines[..body].iter().position(is_story);
    let is_top_heading = |line: &&str| markdown_heading(line).is_some_and(|(level, _)| level == 1);
    let by_limit = lines[..body].iter().position(is_limit).and_then(title_before);
    let at = by_limit
        .filter(|&at| !is_story(&lines[at]) || !lines[at].trim_end().ends_with('.'))
        .or_else(|| {
            lines[..story.unwrap_or(body)]
                .iter()
                .rposition(|line| is_top_heading(line) && is_title(line))
        })
        .or_else(|| lines[..body].iter().position(is_difficulty).and_then(title_before))
        .or_else(|| {
            story.and_then(title_before).filter(|&at| !lines[at].ends_with([' ', '.', ':', ',']))
        });
    match at {
        Some(at) => (Some(lines[at]), at + 1),
        None => (None, 0),
    }
}

/// How many of the first lines name a stream, as `input` and `standard input` do in the header on
/// Codeforces. Anywhere else, `input` would be a heading.
fn stream_lines(lines: &[&str]) -> usize {
    let is_stream = |text: &str| {
        let text = text.trim();
        ["standard input", "standard output", "stdin", "stdout"].contains(&text)
            || [".txt", ".in", ".out"].iter().any(|end| text.ends_with(end)) && !text.contains(' ')
    };
    let Some(rest) = ["input", "output"].iter().find_map(|word| lines[0].trim().strip_prefix(word))
    else {
        return 0;
    };
    let next = lines.iter().skip(1).take(2).position(|line| !line.trim().is_empty());
    match next {
        _ if is_stream(rest.trim_start_matches(':')) => 1,
        Some(at) if rest.is_empty() && is_stream(lines[at + 1]) => at + 2,
        _ => 0,
    }
}

fn sections<'a>(mut lines: &[&'a str], are_values: bool) -> Vec<Section<'a>> {
    let mut finished = Vec::new();
    let mut section = Section::new(SectionKind::Story, "", None);
    // A line is not a footer if a sample comes after it.
    let after_samples =
        lines.iter().rev().position(|line| line.starts_with("Sample Input")).unwrap_or(lines.len());
    let mut fence = None;
    let mut is_in_header = true;
    let mut is_under_button = false;
    while let [line, rest @ ..] = lines {
        if is_in_header {
            let is_figure = line.trim().starts_with(|c: char| c.is_ascii_digit())
                && line.len() < 20
                && ["second", "byte", "MB", "points"].iter().any(|unit| line.contains(unit));
            let skipped =
                stream_lines(lines).max(usize::from(is_menu(line) || is_notice(line) || is_figure));
            lines = &lines[skipped..];
            is_in_header = skipped > 0;
            continue;
        }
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
        opened.retain(|section| {
            !is_under_button || has_button || section.kind == SectionKind::Other && is_above_text()
        });
        is_under_button = if opened.is_empty() { is_under_button } else { has_button };
        let is_heading = !opened.is_empty() && fence.is_none();
        finished.extend(opened.into_iter().map(|next| std::mem::replace(&mut section, next)));
        if !is_heading && (section.kind == SectionKind::Input || !is_notice(line)) {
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
        let is_sample = match section.kind {
            SectionKind::Input => section.is_of_example.unwrap_or_else(|| {
                is_in_examples && has_format
                    || !is_text(section) && (is_in_examples || !next.is_some_and(is_text))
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
