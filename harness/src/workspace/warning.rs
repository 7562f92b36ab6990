//! What may surprise in a workspace, and stops nothing. `report/hint.rs` has the words.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    /// An answer with no input.
    LoneAnswer(PathBuf),
    /// A file among the cases that is part of none.
    StrayFile(PathBuf),
    MoreStrayFiles(usize),
    RivalSolution {
        judged: PathBuf,
        other: PathBuf,
    },
    /// A key in the problem's `crates` that `[dependencies]` lacks.
    UnknownCrate(String),
    /// The compiler's, of a kind that predicts a wrong answer.
    Compiler {
        place: String,
        message: String,
    },
    /// The source asks for `ONLINE_JUDGE`, which the judge of this name defines and this run does
    /// not.
    DefinedThere(String),
    /// A run was given rules for comparing, and the problem's own program decides.
    RulesUnused,
    SkippedHistoryLine {
        file: PathBuf,
        line: usize,
    },
}
