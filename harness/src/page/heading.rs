//! Tells headings, code fences and prose from a sample's data.

/// The words of a heading, in the languages of the large judges.
pub const INPUT_WORDS: [&str; 4] = ["input", "输入", "入力", "входные данные"];
pub const OUTPUT_WORDS: [&str; 4] = ["output", "输出", "出力", "выходные данные"];
pub const EXAMPLE_WORDS: [&str; 7] =
    ["sample", "example", "示例", "样例", "例", "пример", "expected"];
/// After "input" or "output", these words mark a section of the statement, and not a sample.
const FORMAT_WORDS: [&str; 6] =
    [" format", " specification", " section", " description", " detail", " data"];
const SECTION_WORDS: [(SectionKind, &[&str]); 5] = [
    (
        SectionKind::Story,
        &["problem statement", "problem description", "statement", "description", "problem"],
    ),
    (
        SectionKind::Constraints,
        &["input constraint", "constraint", "contraint", "constrain", "limit", "制約", "提示"],
    ),
    (
        SectionKind::Interaction,
        &["interaction", "input and output", "input/output", "input / output"],
    ),
    (
        SectionKind::Scoring,
        &["subtask", "sub-task", "sub task", "scoring", "partial score", "subscore"],
    ),
    (
        SectionKind::Other,
        &["explanation", "note", "hint", "follow", "source", "解释", "说明", "примечание"],
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SectionKind {
    Story,
    Input,
    Output,
    Constraints,
    Interaction,
    Scoring,
    /// A heading such as `Example 2`, which stands above an input and an output.
    Example,
    Other,
}

pub struct Heading<'a> {
    pub kind: SectionKind,
    /// Whether it heads a sample, if its words say so, as "Sample Input" and "Input Format" do.
    pub is_of_example: Option<bool>,
    /// The text that follows the heading on its line.
    pub rest: &'a str,
}

/// Strips the first of `words` that `text` starts with, in any case and with any plural ending.
pub fn strip_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let rest = words
        .iter()
        .find_map(|word| {
            text.split_at_checked(word.len()).filter(|(start, _)| start.to_lowercase() == *word)
        })?
        .1;
    Some(rest.strip_prefix(['s', 'S', 'ы']).unwrap_or(rest))
}

pub fn heading(line: &str) -> Option<Heading<'_>> {
    let is_decoration = |c: char| " \t#*_`>-".contains(c);
    let skip_number =
        |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit() || " #*_例".contains(c));
    let text = line.trim_start_matches(is_decoration);
    let after_example = strip_word(text, &EXAMPLE_WORDS).map(|rest| {
        skip_number(strip_word(rest, &[" test case", " case", " test"]).unwrap_or(rest))
    });
    let named = after_example.unwrap_or(text);
    let section =
        SECTION_WORDS.iter().find_map(|(kind, words)| Some((*kind, strip_word(named, words)?)));
    let role = [(SectionKind::Input, INPUT_WORDS), (SectionKind::Output, OUTPUT_WORDS)]
        .into_iter()
        .find_map(|(kind, words)| Some((kind, strip_word(named, &words)?)));
    let (kind, rest) =
        section.or(role).or(after_example.map(|rest| (SectionKind::Example, rest)))?;
    let example_after = strip_word(rest.trim_start(), &EXAMPLE_WORDS);
    let format_after = strip_word(rest, &FORMAT_WORDS);
    let tail = skip_number(example_after.or(format_after).unwrap_or(rest));
    let tail = strip_word(tail, &["copy", "复制", "-up", "up"]).unwrap_or(tail);
    let is_of_example =
        after_example.or(example_after).map(|_| true).or(format_after.map(|_| false));
    let is_section =
        !matches!(kind, SectionKind::Input | SectionKind::Output | SectionKind::Example);
    let rest = match tail.strip_prefix([':', '：']) {
        Some(rest) => rest.strip_prefix("**").or(rest.strip_prefix("__")).unwrap_or(rest).trim(),
        // A sample may have a line that is just the word `note`.
        None if is_section && line.starts_with(char::is_lowercase) => return None,
        None if tail.trim_matches(is_decoration).is_empty() => "",
        None if kind == SectionKind::Scoring && tail.starts_with(['(', '[']) => tail,
        None if is_section && kind != SectionKind::Story && line.starts_with("##") => "",
        None => return None,
    };
    Some(Heading { kind, is_of_example, rest })
}

/// The level and the words of a Markdown heading. A grid's row may start with `#` too.
pub fn markdown_heading(line: &str) -> Option<(usize, &str)> {
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    let has_word = title.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
    ((1..=6).contains(&level) && title.starts_with(' ') && has_word).then(|| (level, title.trim()))
}

pub fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```") && !line.trim_start_matches('`').contains('`')
}

pub fn closes_fence(opener: &str, line: &str) -> bool {
    let width = |line: &str| line.trim_start().bytes().take_while(|&byte| byte == b'`').count();
    is_fence(line) && width(line) >= width(opener)
}

/// Puts `text` in a code fence that is longer than any run of backticks in it.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}\n", text.trim_end())
}

pub fn is_prose(line: &str) -> bool {
    let words = line
        .split_whitespace()
        .filter(|word| {
            word.len() > 1 && word.trim_end_matches(['.', ',']).chars().all(char::is_alphabetic)
        })
        .count();
    line.contains(['。', '、', '，'])
        || words >= 6
        || (words >= 3 && line.trim_end().ends_with(['.', ':']))
}
