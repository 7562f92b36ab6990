//! The one file to submit.

use crate::language::Family;
use crate::session::Session;
use crate::workspace::Problem;
use anyhow::Result;
use serde::Serialize;
use std::path::Path;

/// CodeChef's limit, the lowest of the large judges'.
pub const SOURCE_LIMIT: usize = 50_000;

/// These fields are the JSON of `bundle`.
#[derive(Serialize)]
pub struct Submission {
    pub problem: String,
    pub bytes: usize,
    /// The packages that the judge must have, each with its version.
    pub crates: Vec<String>,
    pub source: String,
    /// Files that the solution needs, and that cannot be joined with it.
    #[serde(skip)]
    pub left_out: Vec<String>,
}

pub fn submission(session: &Session, problem: &Problem, path: &Path) -> Result<Submission> {
    let source = session.workspace.source(problem, path)?;
    let may_use_crates = source.language.family == Family::Rust
        && !session.workspace.manifest()?.dependencies.is_empty();
    Ok(Submission {
        problem: problem.name.clone(),
        bytes: source.submission().len(),
        crates: if may_use_crates { session.crates_of(&source)? } else { Vec::new() },
        source: source.submission().to_string(),
        left_out: source.companions.iter().map(|(name, _)| name.clone()).collect(),
    })
}
