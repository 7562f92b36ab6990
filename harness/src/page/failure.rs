//! Reads a judge's report of a failure: LeetCode's panel, Codeforces' log or CSES's.
//!
//! A report is a run of entries. Each has an input, and then other blocks, under labels that differ
//! from site to site. A page's example looks much the same, but its `Output` is the answer, and a
//! report's is the wrong output. So an entry needs a sign that it belongs to a report.

use super::blocks::{dedented, word_count};
use super::excerpt::Excerpt;
use super::heading::{SectionKind, heading, is_fence, is_prose};
use super::values;
use crate::leetcode::leading_values;

/// The labels of each block, in lower case. Those after the `;` stand only in reports.
const LABELS: [(Role, &str); 5] = [
    (Role::Input, "input|输入;last executed input|your input|最后执行的输入"),
    (Role::Output, "output|输出;participant's output|user output|your output|your answer"),
    (
        Role::Answer,
        "answer|expected|expected output|expected answer|correct output;jury's answer|预期结果",
    ),
    (Role::Comment, ";checker log|checker comment"),
    (Role::Stdout, "stdout|标准输出;"),
];
/// A judge names the failure in one of the lines above the input.
const STATUSES: [&str; 4] = ["wrong answer", "runtime error", "limit exceeded", "cases passed"];
const STATUS_DISTANCE: usize = 6;
/// The heading "Example" stands within this many lines above each of its samples.
const EXAMPLE_DISTANCE: usize = 200;
/// An entry with this many labels is ambiguous, so further ones change nothing.
const MAX_LABELS: usize = 16;
/// The labels of buttons, which are copied with the blocks.
const BUTTONS: [&str; 7] =
    [USE_BUTTON, "Open Raw Testcase", "View less", "Diff", "Copy", "view save", "添加到测试用例"];
/// Only LeetCode's panel has this button.
const USE_BUTTON: &str = "Use Testcase";
/// What may stand before each line of a report that is kept in a comment or a quotation.
const MARKS: [char; 7] = [' ', '\t', '/', '#', '*', '>', '-'];
const COMMENT_ENDS: [&str; 4] = ["*/", "\"\"\"", "'''", "</pre>"];

/// One test that a solution failed.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The judge's number for it.
    pub number: Option<usize>,
    pub input: Excerpt,
    /// The expected output. The solution's own output is never kept.
    pub answer: Option<Excerpt>,
    pub place: Option<Place>,
    /// A label stands twice, so one of them is data, and the blocks cannot be told apart.
    pub is_ambiguous: bool,
    /// Whether the input is a function's arguments, as on LeetCode.
    pub are_values: bool,
}

/// Where the checker found the output wrong. Each counts from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// One of the tests that the input holds.
    Test(usize),
    Line(usize),
    Token(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Output,
    Answer,
    Comment,
    Stdout,
}

struct Label<'a> {
    role: Role,
    /// The index of its line.
    at: usize,
    is_only_in_reports: bool,
    is_lower_case: bool,
    /// The text that follows it on its line.
    rest: &'a str,
}

/// The lines in which Codeforces and CSES give a test's number and verdict.
struct Header {
    start: usize,
    number: Option<usize>,
    has_passed: bool,
}

struct Entry<'a> {
    header: Option<Header>,
    /// The first is the input's.
    labels: Vec<Label<'a>>,
    /// The index of the line after the entry.
    end: usize,
}

/// If `text` has a report: the text before it, and its failures.
pub fn find(text: &str, has_signature: bool) -> Option<(String, Vec<Failure>)> {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let mut start = None;
    let mut failures = Vec::new();
    for entry in entries(&lines) {
        let blocks = Blocks::of(&entry, &lines);
        let are_values = has_signature || entry.header.is_none() && blocks.has_values();
        if entry.is_of_report(&lines, &blocks, are_values) {
            start.get_or_insert(entry.start());
            failures.extend(entry.failure(&blocks, are_values));
        }
    }
    Some((lines[..start?].join("\n"), failures))
}

fn unmarked(line: &str) -> &str {
    line.trim_start_matches(MARKS)
}

fn is_button(line: &str) -> bool {
    BUTTONS.iter().any(|button| line.split_whitespace().eq(button.split(' ')))
}

fn first_number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// The lines above the line `at` that hold anything, nearest first, each with its index.
fn lines_above<'a>(lines: &[&'a str], at: usize) -> impl Iterator<Item = (usize, &'a str)> {
    let above = lines[..at].iter().copied().map(unmarked).enumerate().rev();
    above.filter(|(_, line)| !line.is_empty())
}

fn label(line: &str, at: usize) -> Option<Label<'_>> {
    let text = unmarked(line).trim_end_matches('*').trim_end_matches("Copy");
    let first_word = text.split(' ').next().unwrap_or_default();
    let by_colon = text.split_once([':', '：']).unwrap_or((text, ""));
    let by_space = text.split_at(first_word.len());
    [(by_colon, false), (by_space, true)].into_iter().find_map(|((words, rest), needs_value)| {
        let name = words.trim_end_matches([' ', '*']).to_lowercase().replace('’', "'");
        let is_in = |labels: &str| !name.is_empty() && labels.split('|').any(|word| word == name);
        let (role, is_only_in_reports) = LABELS.iter().find_map(|(role, labels)| {
            let (common, only_in_reports) = labels.split_once(';')?;
            (is_in(common) || is_in(only_in_reports)).then(|| (*role, is_in(only_in_reports)))
        })?;
        let is_lower_case = words.starts_with(char::is_lowercase);
        let rest = rest.trim_start_matches('*').trim();
        // Many a program prints `Answer: 5`.
        let is_label = (name != "answer" || rest.is_empty())
            && !(needs_value && leading_values(rest).0.is_empty());
        is_label.then_some(Label { role, at, is_only_in_reports, is_lower_case, rest })
    })
}

/// The header that ends just above the line `at`, if there is one.
fn header_above(lines: &[&str], at: usize) -> Option<Header> {
    let mut above = lines_above(lines, at);
    let (mut start, line) = above.next()?;
    let line = line.to_lowercase();
    let (before, verdict) = line.split_once("verdict:")?;
    let mut number = before.strip_prefix("test").and_then(first_number);
    if before.is_empty() {
        let mut above = above.peekable();
        let time = above.next_if(|(_, line)| line.starts_with("Time:"));
        start = time.map_or(start, |(index, _)| index);
        if let Some((index, line)) = above.next()
            && let Some(Ok(found)) =
                line.strip_prefix("Test ").or(time.and(Some(line))).map(str::parse)
        {
            start = index;
            number = Some(found);
        }
    } else if !before.contains("time:") && !before.contains("exit code:") {
        return None;
    }
    Some(Header { start, number, has_passed: ["ok", "accepted"].contains(&verdict.trim()) })
}

fn entries<'a>(lines: &[&'a str]) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for label in lines.iter().enumerate().filter_map(|(at, line)| label(line, at)) {
        let is_input = label.role == Role::Input;
        let header = header_above(lines, label.at).filter(|_| is_input);
        if let Some(last) = entries.last_mut() {
            // The sites that have headers put each label on a line of its own, and in one case.
            let is_data = last.header.is_some()
                && (!label.rest.is_empty()
                    || label.is_lower_case != last.labels[0].is_lower_case
                    || is_input && !last.has(Role::Answer));
            let is_complete = last.has(Role::Comment) || last.labels.len() == MAX_LABELS;
            if header.is_none() && (is_data || !is_input && is_complete) {
                continue;
            } else if !is_input {
                last.labels.push(label);
                continue;
            }
            let end = header.as_ref().map_or(label.at, |header| header.start);
            last.end = end.max(last.labels[last.labels.len() - 1].at + 1);
        }
        if is_input {
            entries.push(Entry { header, labels: vec![label], end: lines.len() });
        }
    }
    entries
}

impl Entry<'_> {
    fn start(&self) -> usize {
        self.header.as_ref().map_or(self.labels[0].at, |header| header.start)
    }

    fn has(&self, role: Role) -> bool {
        self.labels.iter().any(|label| label.role == role)
    }

    fn is_of_report(&self, lines: &[&str], blocks: &Blocks, are_values: bool) -> bool {
        // A sample's output may have a line such as `Answer` or `Wrong answer` too.
        let heads_examples = |(at, line): (usize, &str)| {
            heading(line).is_some_and(|found| found.kind == SectionKind::Example)
                && label(line, at).is_none()
        };
        let could_be_report = || {
            are_values
                || !lines_above(lines, self.start()).take(EXAMPLE_DISTANCE).any(heads_examples)
        };
        let is_status = |(_, line): (usize, &str)| {
            let line = line.to_lowercase();
            let names_test = line.contains(" on test ") || line.contains(" on pretest ");
            (names_test || are_values && !is_prose(&line))
                && STATUSES.iter().any(|status| line.contains(status))
        };
        let has_status = lines_above(lines, self.start()).take(STATUS_DISTANCE).any(is_status)
            && could_be_report()
            || lines[self.start()..self.end].iter().any(|line| unmarked(line) == USE_BUTTON);
        let is_statement = |line: &&str| {
            heading(line).is_some() || *line == "standard input" || !are_values && is_prose(line)
        };
        let has_two_outputs = self.has(Role::Output)
            && self.has(Role::Answer)
            && could_be_report()
            && !blocks.get(Role::Input).iter().any(is_statement)
            && !blocks.get(Role::Output).iter().any(|line| heading(line).is_some());
        let has_sure_label = self.labels.iter().any(|label| {
            // A statement may break its line after "Your answer".
            label.is_only_in_reports && (label.role != Role::Output || self.has(Role::Answer))
        });
        self.header.is_some() || has_sure_label || has_status || has_two_outputs
    }

    /// `None` if the test passed.
    fn failure(&self, blocks: &Blocks, are_values: bool) -> Option<Failure> {
        let comment = blocks.get(Role::Comment).first().copied().unwrap_or_default();
        let has_passed = self.header.as_ref().map(|header| header.has_passed);
        if has_passed.unwrap_or(comment.starts_with("ok ")) {
            return None;
        }
        let is_of_cses = self.labels[0].is_lower_case;
        let mut input = Excerpt::new(blocks.get(Role::Input), is_of_cses);
        let mut answer = Some(blocks.get(Role::Answer))
            .filter(|lines| !matches!(lines, [] | ["(empty)"]))
            .map(|lines| Excerpt::new(lines, is_of_cses));
        if are_values {
            keep_values(&mut input, values::leading_input);
            answer.iter_mut().for_each(|answer| keep_values(answer, values::leading_answer));
        }
        let count = |role: Role| self.labels.iter().filter(|label| label.role == role).count();
        Some(Failure {
            number: self.header.as_ref().and_then(|header| header.number),
            input,
            answer,
            are_values,
            place: place_in(comment),
            is_ambiguous: count(Role::Output) > 1 || count(Role::Answer) > 1,
        })
    }
}

/// Drops what follows the values. If they cannot be read, the excerpt counts as cut.
fn keep_values(excerpt: &mut Excerpt, leading: fn(&str) -> Option<&str>) {
    let text = excerpt.whole_lines.join("\n");
    match leading(&text) {
        Some(values) => {
            // LeetCode puts a name and its value on two lines.
            let values = values.replace("=\n\n", "=\n").replace("=\n", "= ");
            let lines = values.lines().filter(|line| !line.is_empty());
            excerpt.whole_lines = lines.map(str::to_string).collect();
        }
        None => excerpt.is_cut = true,
    }
    excerpt.perhaps_whole = None;
}

/// The place that a checker's comment names.
fn place_in(comment: &str) -> Option<Place> {
    let comment = comment.to_lowercase();
    // What was expected and found is data, in which any word may stand.
    let words: Vec<&str> = comment
        .split('\'')
        .step_by(2)
        .flat_map(|part| part.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    let after = |names: &[&str]| {
        words.windows(2).find_map(|pair| pair[1].parse().ok().filter(|_| names.contains(&pair[0])))
    };
    let before = |names: &[&str]| {
        words.windows(2).find_map(|pair| {
            let digits =
                ["st", "nd", "rd", "th"].iter().find_map(|end| pair[0].strip_suffix(end))?;
            digits.parse().ok().filter(|_| names.contains(&pair[1]))
        })
    };
    let test = after(&["case", "testcase", "test"]).map(Place::Test);
    let line = before(&["lines", "line"]).or(after(&["line"])).map(Place::Line);
    test.or(line).or(before(&["numbers", "words", "tokens", "token"]).map(Place::Token))
}

/// The lines below each label of an entry, without what the user and the site put around them.
struct Blocks<'a>(Vec<(Role, Vec<&'a str>)>);

impl<'a> Blocks<'a> {
    fn of(entry: &Entry<'a>, lines: &[&'a str]) -> Blocks<'a> {
        let first = entry.labels[0].at;
        let lines = without_marks(&lines[first..entry.end]);
        let last = entry.labels[entry.labels.len() - 1].at - first;
        let is_double_spaced =
            lines.windows(2).take(last + 1).all(|pair| pair[0].is_empty() || pair[1].is_empty());
        let mut blocks = Vec::new();
        for (index, label) in entry.labels.iter().enumerate() {
            let next = entry.labels.get(index + 1);
            let end = next.map_or(lines.len(), |next| lines.len().min(next.at - first));
            let below = lines.get(label.at - first + 1..end).unwrap_or_default();
            let is_filler = |line: &&str| line.is_empty() || is_fence(line);
            let mut block: Vec<&str> = [label.rest]
                .into_iter()
                .chain(below.iter().copied())
                .filter(|line| !is_button(line))
                .skip_while(is_filler)
                .collect();
            if next.is_none() {
                block.truncate(open_length(&block, is_double_spaced));
            }
            while block.pop_if(|line| is_filler(line)).is_some() {}
            if is_double_spaced {
                block.retain(|line| !line.is_empty());
            }
            blocks.push((label.role, dedented(&block)));
        }
        Blocks(blocks)
    }

    fn get(&self, role: Role) -> &[&'a str] {
        self.0.iter().find(|(known, _)| *known == role).map_or(&[], |(_, lines)| lines)
    }

    /// Whether the input starts as only LeetCode's values do.
    fn has_values(&self) -> bool {
        let input = self.get(Role::Input).join("\n");
        let values = leading_values(&input).0;
        values.first().is_some_and(|((name, _), _)| name.is_some() || input.starts_with(['[', '"']))
    }
}

/// Strips the comment mark of the first line from every line. The first line without it ends them.
fn without_marks<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let first = lines[0];
    let mark = first[..first.len() - unmarked(first).len()].trim();
    let stripped = |mark: &str| -> Vec<&'a str> {
        let strip = |line: &&'a str| match line.trim_start() {
            rest if rest.is_empty() || mark.starts_with(rest) => Some(""),
            rest => rest.strip_prefix(mark).filter(|_| rest != "*/"),
        };
        [first].into_iter().chain(lines[1..].iter().map_while(strip)).collect()
    };
    // Only the first line of a block comment has the slash. A heading's `#` marks just that line.
    let candidates = [mark, if mark.starts_with("/*") { "*" } else { "" }];
    let is_heading = mark.starts_with("##") || first.ends_with("**");
    let marks = candidates.into_iter().filter(|mark| !is_heading && !mark.is_empty());
    let has_text = |lines: &Vec<&str>| lines[1..].iter().any(|line| !line.is_empty());
    marks.map(stripped).find(has_text).unwrap_or(lines.to_vec())
}

/// The length of a block that no label ends. The end of a comment does, and so does the user's
/// remark or code after a blank line.
fn open_length(lines: &[&str], is_double_spaced: bool) -> usize {
    let is_end = |at: &usize| {
        let line = lines[*at].trim();
        let blanks = lines[..*at].iter().rev().take_while(|line| line.is_empty()).count();
        let has_new_words = word_count(line) > 1 && word_count(lines[0]) == 0;
        let is_remark = blanks > usize::from(is_double_spaced) && has_new_words
            || blanks > 0 && is_prose(line) && !is_prose(lines[0]);
        is_fence(line) || COMMENT_ENDS.contains(&line) || is_remark
    };
    (1..lines.len()).find(|at| !lines[*at].is_empty() && is_end(at)).unwrap_or(lines.len())
}
