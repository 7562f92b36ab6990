//! The setting `input`: an input description, with comments that say where it may be wrong.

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

/// An input description and the text that it was parsed from. It is cheap to clone.
#[derive(Clone)]
pub struct DescribedInput {
    text: Arc<str>,
    description: Arc<Description>,
}

impl DescribedInput {
    /// Adds a comment to `text` for each sentence that was not read and for each guess.
    /// Returns `None` if `text` is not a valid description.
    pub fn with_doubts(
        text: &str,
        unread: &[impl Display],
        guessed: &[impl Display],
    ) -> Option<DescribedInput> {
        let comment =
            |label: &str, doubt: &dyn Display| format!("{label}{}\n", visible(doubt.to_string()));
        let comments = unread
            .iter()
            .map(|sentence| comment(UNREAD, sentence))
            .chain(guessed.iter().map(|guess| comment(GUESSED, guess)));
        let text = comments.fold(text.to_string(), |text, comment| text + &comment);
        let description = Description::parse(&text).ok()?;
        Some(DescribedInput { text: text.into(), description: description.into() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn comments(&self, label: &str) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(move |line| line.trim().strip_prefix(label))
    }

    /// The reasons why a generated input may be illegal. The user settles one by deleting its line.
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
        &self.description
    }
}

impl PartialEq for DescribedInput {
    fn eq(&self, other: &DescribedInput) -> bool {
        self.text == other.text
    }
}

setting!(Option<DescribedInput>, read_description, |input| value(
    input.as_ref().map_or("", |input| input.text())
));

fn read_description(fields: Fields, key: &str) -> Result<Option<Option<DescribedInput>>> {
    let Some(text) = fields.text(key)? else { return Ok(None) };
    let (path, first_line) = fields.text_start(key);
    let description =
        Description::parse(&text).map_err(|mistake| mistake.shown_in(path, first_line, &text))?;
    Ok(Some(Some(DescribedInput { text: text.into(), description: description.into() })))
}
