//! What a new problem lacks, or had to assume. `report/import.rs` has the words.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A part of the source, by the format's own name for it, and what follows from its loss.
    NotCarriedOver {
        what: String,
        effect: Option<&'static str>,
    },
    /// Parts of the source that decide no verdict.
    PassedOver(Vec<String>),
    UnknownKey {
        key: String,
        file: String,
    },
    /// With the reason that `problem.toml` keeps.
    Unsupported(String),
    Interactive,
    /// `limit` is "time" or "memory".
    DefaultLimit {
        limit: &'static str,
        error: String,
    },
    NoLimits,
    /// With the factor, and the slowest run that must be in time and its submission, if any ran.
    InferredTimeLimit {
        limit: Duration,
        factor: f64,
        slowest: Option<(Duration, String)>,
    },
    /// The submissions that should have bounded that limit, and do not build or finish here.
    Untimed(Vec<String>),
    /// `stream` is "input" or "output", and `kind` what stands for it.
    NamelessStream {
        stream: &'static str,
        kind: String,
    },
    NoSamples,
    NoSuite,
    /// The name of the solution that should have been there.
    NoSource(String),
    /// The files that were joined with the solution.
    Joined(Vec<String>),
    NoStatement,
    /// The case's name, if it is the only one to tell of.
    Unanswered(Option<String>),
    StrayFiles(Vec<String>),
    GeneratedCases(usize),
    /// Why the main solution made no answers, and the solution that did in its place, if any.
    AnswersFrom {
        reason: String,
        stand_in: Option<String>,
    },
    /// A submission, or a folder of them.
    NoExpectation(String),
    UnknownLanguage(String),
    /// With the error that kept it out of `solutions/Cargo.toml`.
    NotListed(String),
}
