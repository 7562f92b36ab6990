//! The key `input`: a description, and the doubts that stand in its comments.

use super::fields::Fields;
use super::keys::{Setting, setting};
use crate::base::text::escape::visible;
use crate::description::Description;
use anyhow::Result;
use std::fmt::Display;
use std::ops::Deref;
use std::sync::Arc;
use toml_edit::{Item, value};

const UNREAD: &str = "# unread: ";
const GUESSED: &str = "# guessed: ";

/// An input description, and its text.
#[derive(Clone)]
pub struct DescribedInput(Arc<(String, Description)>);

impl DescribedInput {
    /// `None` if `text` is no description.
    pub fn with_doubts(
        text: &str,
        unread: &[impl Display],
        guessed: &[impl Display],
    ) -> Option<DescribedInput> {
        let comment =
            |label: &str, doubt: &dyn Display| format!("{label}{}\n", visible(doubt.to_string()));
        let comments = unread
            .iter()
            .map(|own| comment(UNREAD, own))
            .chain(guessed.iter().map(|own| comment(GUESSED, own)));
        let text = comments.fold(text.to_string(), |text, comment| text + &comment);
        let description = Description::parse(&text).ok()?;
        Some(DescribedInput(Arc::new((text, description))))
    }

    pub fn text(&self) -> &str {
        &self.0.0
    }

    fn comments(&self, label: &str) -> impl Iterator<Item = &str> {
        self.0.0.lines().filter_map(move |line| line.trim().strip_prefix(label))
    }

    /// Why an input that is made from it may be illegal. They end when the user deletes their
    /// lines.
    pub fn doubts(&self) -> Vec<String> {
        self.comments(UNREAD).chain(self.comments(GUESSED)).map(str::to_string).collect()
    }

    pub fn has_guess(&self) -> bool {
        self.comments(GUESSED).next().is_some()
    }
}

impl Deref for DescribedInput {
    type Target = Description;

    fn deref(&self) -> &Description {
        &self.0.1
    }
}

impl PartialEq for DescribedInput {
    fn eq(&self, other: &DescribedInput) -> bool {
        self.0.0 == other.0.0
    }
}

setting!(Option<DescribedInput>, read_description, |input| value(
    input.as_ref().map_or("", |input| &input.0.0)
));

fn read_description(fields: Fields, key: &str) -> Result<Option<Option<DescribedInput>>> {
    let Some(text) = fields.text(key)? else { return Ok(None) };
    let (path, first_line) = fields.text_start(key);
    let description =
        Description::parse(&text).map_err(|mistake| mistake.shown_in(path, first_line, &text))?;
    Ok(Some(Some(DescribedInput(Arc::new((text, description))))))
}
