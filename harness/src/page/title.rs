//! Finds a page's title, and compares titles.

use super::heading::{SectionKind, heading, is_fence, is_prose, markdown_heading};
use super::sites::{is_menu, is_notice};
use crate::base::text::slug;

/// At most this many lines of menus stand between the title and the limits or the story.
const LONGEST_HEADER: usize = 24;
/// A label such as `A`, `C2`, `1304` or a problem's code is no longer than this.
const LONGEST_LABEL: usize = 8;
/// On CodeChef's older pages, this follows the title.
const CODE_LABEL: &str = "Problem Code:";

pub fn is_limit(line: &str) -> bool {
    let line = line.trim_start_matches(['*', '-', ' ']).to_lowercase();
    line.starts_with("time limit") && !line.contains("exceeded")
}

pub fn is_difficulty(line: &str) -> bool {
    ["Easy", "Medium", "Hard"].contains(&line.trim())
}

fn could_be_title(line: &str) -> bool {
    !is_menu(line) && !is_notice(line) && line.len() <= 120
}

/// The lines shortly before the line `end` that could be a title, nearest first.
fn candidates_above(lines: &[&str], end: usize) -> impl Iterator<Item = usize> {
    let near = (0..end).rev().filter(|&at| !lines[at].trim().is_empty()).take(LONGEST_HEADER);
    near.filter(|&at| could_be_title(lines[at]))
}

/// The index of the title that the limits or the difficulty in the line `end` belong to.
pub fn title_above(lines: &[&str], end: usize) -> Option<usize> {
    candidates_above(lines, end).next()
}

/// Whether its longer words start with capitals, as a title's do.
fn is_capitalised(line: &str) -> bool {
    let mut words = line.split_whitespace().filter(|word| word.len() > 4);
    words.clone().next().is_some()
        && words.all(|word| !word.starts_with(char::is_lowercase))
        && !line.trim_end().ends_with(['.', ':', ','])
}

/// Whether it is a sentence, or the start of one that breaks at a formula.
fn is_sentence(line: &str) -> bool {
    let text = line.trim_end_matches(['*', '_', ' ']).trim_start_matches(['*', '_']);
    let has_mark = line.ends_with(' ') || text.ends_with(['.', ':', ',', '!', '?']);
    (has_mark || text.starts_with("This is ")) && !is_capitalised(text)
}

/// Finds the title, and the index of the line after it.
pub fn find(lines: &[&str]) -> (Option<String>, usize) {
    let starts_body = |line: &&str| {
        let is_section = heading(line)
            .is_some_and(|found| !matches!(found.kind, SectionKind::Story | SectionKind::Other));
        is_fence(line) || is_section && !is_menu(line)
    };
    let header = &lines[..lines.iter().position(starts_body).unwrap_or(lines.len())];
    let first = header.iter().position(|line| could_be_title(line));
    let is_story = |at: usize| {
        let line = lines[at];
        let is_paragraph = is_prose(line) && !line.contains('|');
        let breaks_at_formula = line.ends_with(' ') && line.trim().contains(' ') && !is_menu(line);
        let is_title = line.starts_with('#') || Some(at) == first && is_capitalised(line);
        (is_paragraph || breaks_at_formula) && !is_notice(line) && !is_title
    };
    let story = (0..header.len()).find(|&at| is_story(at));
    let above = |is_wanted: fn(&str) -> bool| {
        title_above(lines, header.iter().position(|line| is_wanted(line))?)
    };
    let is_top_heading = |line: &&str| {
        markdown_heading(line).is_some_and(|(level, _)| level == 1) && could_be_title(line)
    };
    let by_code = header
        .iter()
        .position(|line| line.contains(CODE_LABEL))
        .and_then(|at| if plain(lines[at]).is_empty() { title_above(lines, at) } else { Some(at) });
    let by_limit = above(is_limit).filter(|&at| {
        !is_story(at) || !lines[at].trim_end().ends_with('.') || split_label(lines[at]).0.is_some()
    });
    let at = by_code
        .or(by_limit)
        .or_else(|| header[..story.unwrap_or(header.len())].iter().rposition(is_top_heading))
        .or_else(|| above(is_difficulty))
        .or_else(|| above(|line| line.starts_with("Read problem")).filter(|&at| !is_story(at)))
        .or_else(|| candidates_above(lines, story?).find(|&at| !is_sentence(lines[at])));
    let title = at.map(|at| plain(lines[at])).filter(|title| !title.is_empty());
    (title, at.map_or(0, |at| at + 1))
}

fn plain(line: &str) -> String {
    let title = line
        .split(CODE_LABEL)
        .next()
        .unwrap_or(line)
        .trim_matches(['#', ' ', '*', '\t'])
        .trim_end_matches([' ', '/'])
        .trim_end_matches("Editorial")
        .trim();
    let linked = title.strip_prefix('[').and_then(|rest| rest.rsplit_once("]("));
    linked.map_or(title, |(words, _)| words).replace('\\', "")
}

/// The label and the rest of a title such as `C. Pairs` or `C - Pairs`.
pub fn split_label(title: &str) -> (Option<&str>, &str) {
    let is_label = |(label, _): &(&str, &str)| {
        (1..=LONGEST_LABEL).contains(&label.len())
            && label.chars().all(|c| c.is_ascii_alphanumeric())
            && (label.len() <= 2 || !label.contains(char::is_lowercase))
    };
    let text = title.strip_prefix("Problem ").unwrap_or(title);
    let splits = [". ", " - ", ": "].map(|mark| text.split_once(mark).filter(is_label));
    splits.into_iter().flatten().next().map_or((None, title), |(label, rest)| (Some(label), rest))
}

/// Whether two titles name one problem. The label does not count, since one side may lack it.
pub fn is_same_title(first: &str, second: &str) -> bool {
    let letters = |title: &str| -> String {
        title.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
    };
    let forms = |title: &str| [title, split_label(title).1].map(letters);
    first == second
        || forms(first).iter().any(|form| !form.is_empty() && forms(second).contains(form))
}

/// A name for each problem of a group: the label of its title, or else the title, or else its
/// number.
pub fn short_names(titles: &[Option<&str>]) -> Vec<String> {
    let are_usable = |names: &Vec<String>| {
        (0..names.len()).all(|at| !names[at].is_empty() && !names[..at].contains(&names[at]))
    };
    let by = |part: fn(&str) -> Option<&str>| -> Option<Vec<String>> {
        let names: Option<_> = titles.iter().map(|title| part((*title)?).map(slug)).collect();
        names.filter(are_usable)
    };
    by(|title| split_label(title).0)
        .or_else(|| by(|title| Some(title)))
        .unwrap_or_else(|| (1..=titles.len()).map(|number| number.to_string()).collect())
}
