//! Reads a statement that was pasted as text, Markdown or HTML: its markup, and its examples.

mod blocks;
mod heading;
pub mod html;
pub mod tex;
mod values;

#[derive(Debug, PartialEq)]
pub struct Example {
    pub input: String,
    pub answer: String,
}

#[derive(Debug, Default)]
pub struct Examples {
    pub found: Vec<Example>,
    pub skipped: Vec<Skipped>,
    /// The statement says that the answer may be returned in any order.
    pub allows_any_order: bool,
}

/// Why an example could not be taken.
#[derive(Debug)]
pub enum Skipped {
    NoOutput,
    NoOutputLabel,
    EmptyInput,
    /// With the parser's error.
    UnreadableInput(String),
    /// With the parser's error, unless it is empty.
    UnreadableOutput(Option<String>),
}

/// `are_values` says that the examples are LeetCode's values, not lines of text.
pub fn find(pasted: &str, are_values: bool) -> Examples {
    let text = html::to_plain(pasted).replace('\u{a0}', " ").replace('\u{200b}', "");
    let mut examples = if are_values { values::find(&text) } else { blocks::find(&text) };
    let frees_order = |sentence: &str| {
        let returned = sentence
            .split_once("return")
            .and_then(|(_, rest)| Some(rest.split_once("in any order")?.0));
        // "The values within each level" is about the inner order.
        returned.is_some_and(|what| {
            !["within", "in each", "of each", "inside"].iter().any(|word| what.contains(word))
        }) || (sentence.contains("任意顺序") && sentence.contains("返回"))
    };
    let has_lists = examples.found.iter().any(|example| example.answer.contains('['));
    examples.allows_any_order = are_values
        && has_lists
        && text.to_lowercase().replace(['*', '_'], "").split(['.', '。', '\n']).any(frees_order);
    examples
}
