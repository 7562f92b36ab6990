//! What a derived description is unsure of.

/// Why a description may allow too much, or too little.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    /// This sentence may restrict the input.
    Unread(String),
    /// The samples stand in for these two.
    NoBound {
        name: String,
        is_length: bool,
    },
    NoLetters(String),
    NoSample,
    /// Another layout fits the text and the samples as well.
    RivalFormat,
}
