//! Tells headings, fences and prose from data.

/// The words of a heading, in the languages of the large judges.
pub const INPUT_WORDS: [&str; 4] = ["input", "输入", "入力", "входные данные"];
pub const OUTPUT_WORDS: [&str; 4] = ["output", "输出", "出力", "выходные данные"];
pub const EXAMPLE_WORDS: [&str; 7] =
    ["sample", "example", "示例", "样例", "例", "пример", "expected"];
pub const SECTION_WORDS: [&str; 12] = [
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

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Input,
    Output,
    /// `Example 2`, above the two.
    Example,
    Other,
}

pub struct Heading<'a> {
    pub kind: Kind,
    /// It says "sample" or "example" itself, so it is not the statement's "Input" section.
    pub is_of_example: bool,
    /// What follows it on its line.
    pub rest: &'a str,
}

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
    let tail = strip_word(tail, &["copy", "复制", "-up", " up"]).unwrap_or(tail);
    let is_of_example = after_example.is_some() || example_after.is_some();
    let rest = match tail.strip_prefix([':', '：']) {
        Some(rest) => rest.strip_prefix("**").or(rest.strip_prefix("__")).unwrap_or(rest).trim(),
        // A sample may have a line that is just the word `note`.
        None if kind == Kind::Other && line.starts_with(char::is_lowercase) => return None,
        None if tail.trim_matches(is_decoration).is_empty() => "",
        None if kind == Kind::Other && line.starts_with('#') => "",
        None => return None,
    };
    Some(Heading { kind, is_of_example, rest })
}

pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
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
