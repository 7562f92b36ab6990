//! Reads the errors and warnings that `rustc --error-format=json` prints about a bundle.

use crate::base::json::list;
use serde_json::Value;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Diagnostic {
    pub is_error: bool,
    /// An error's number, or a lint's name.
    pub code: String,
    pub message: String,
    /// The full message, as a terminal would show it.
    pub rendered: String,
    /// The bytes that the message is about.
    pub places: Vec<Range<usize>>,
    /// The first byte of each macro call that produced `places`, from the innermost outwards.
    pub calls: Vec<usize>,
    /// The replacements that the compiler suggests and is sure of.
    pub fixes: Vec<(Range<usize>, String)>,
}

impl Diagnostic {
    /// Parses one line of the compiler's output. Places outside `file` are left out.
    pub fn parse(line: &str, file: &str) -> Option<Diagnostic> {
        let json: Value = serde_json::from_str(line).ok()?;
        let bytes = |span: &Value| {
            let at = |key: &str| Some(span[key].as_u64()? as usize);
            (span["file_name"] == file).then_some(at("byte_start")?..at("byte_end")?)
        };
        let primary = || list(&json["spans"]).filter(|span| span["is_primary"] == true);
        let calls = primary().flat_map(|span| {
            std::iter::successors(Some(span), |span| span["expansion"].get("span")).skip(1)
        });
        let suggested = list(&json["children"]).map(|child| {
            let spans = list(&child["spans"]);
            let sure = spans.filter(|span| span["suggestion_applicability"] == "MachineApplicable");
            sure.filter_map(|span| {
                Some((bytes(span)?, span["suggested_replacement"].as_str()?.into()))
            })
            .collect::<Vec<_>>()
        });
        Some(Diagnostic {
            is_error: json["level"].as_str()?.starts_with("error"),
            code: json["code"]["code"].as_str().unwrap_or_default().to_string(),
            message: json["message"].as_str()?.to_string(),
            rendered: json["rendered"].as_str().unwrap_or_default().to_string(),
            places: primary().filter_map(bytes).collect(),
            calls: calls.filter_map(bytes).map(|call| call.start).collect(),
            fixes: suggested.into_iter().find(|fixes| !fixes.is_empty()).unwrap_or_default(),
        })
    }

    pub fn is_lint(&self) -> bool {
        self.code.starts_with(char::is_lowercase)
    }

    /// The words that the message quotes in backticks.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let quotes = self.message.split('`').skip(1).step_by(2);
        quotes.flat_map(words_in)
    }
}

pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}
