//! Notes on what a new problem lacks, or what was assumed. `report/import.rs` puts them into words.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A part of the imported source is lost. `what` is the format's own name for it.
    NotCarriedOver {
        what: String,
        effect: Option<&'static str>,
    },
    /// These parts of the imported source are lost, but decide no verdict.
    PassedOver(Vec<String>),
    /// This sentence of the statement gave a key of `problem.toml`.
    RuleFromWording {
        key: &'static str,
        sentence: String,
    },
    UnknownKey {
        key: String,
        file: String,
    },
    /// The problem cannot be judged, for this reason, which `problem.toml` also records.
    Unsupported(String),
    Interactive,
    /// The stated limit could not be read, so the default applies. `limit` is "time" or "memory".
    DefaultLimit {
        limit: &'static str,
        error: String,
    },
    NoLimits,
    /// No time limit was stated, so it is `factor` times the `slowest` run that has to be in time.
    /// That run comes with the name of its submission, and is `None` if nothing ran.
    InferredTimeLimit {
        limit: Duration,
        factor: f64,
        slowest: Option<(Duration, String)>,
    },
    /// These submissions should have decided the time limit, but do not build or finish here.
    Untimed(Vec<String>),
    /// The "input" or "output" `stream` is of a `kind` that names no file.
    NamelessStream {
        stream: &'static str,
        kind: String,
    },
    NoSamples,
    /// A test suite file that was expected is missing.
    NoSuite,
    /// The solution of this name is missing.
    NoSource(String),
    /// These files were joined with the solution.
    Joined(Vec<String>),
    /// The solution includes a header of this name, which was not found.
    NoHeader(String),
    /// The solution opens these files, so the settings now name them.
    OpensFiles(super::NamedFiles),
    /// The solution opens files unless `ONLINE_JUDGE` is defined, so the settings now define it.
    OpensFilesAtHome,
    /// The judge has the user download an input and upload an output.
    RunsAtHome,
    NoStatement,
    /// Some cases have no answer. If a name is given, the note is about that one case.
    Unanswered(Option<String>),
    StrayFiles(Vec<String>),
    GeneratedCases(usize),
    /// The main solution made no answers, for this `reason`. `stand_in` made them instead, if set.
    AnswersFrom {
        reason: String,
        stand_in: Option<String>,
    },
    /// This submission, or folder of submissions, has no expected verdict.
    NoExpectation(String),
    UnknownLanguage(String),
    /// This error kept the problem out of `solutions/Cargo.toml`.
    NotListed(String),
}
