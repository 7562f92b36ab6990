//! A statement and its samples.

use crate::blob::Blob;
use crate::files::read_text;
use crate::workspace::{Case, Problem};
use anyhow::Result;

const MAX_SAMPLES: usize = 5;
/// So much of a sample is read: more than a screen.
const SAMPLE_BYTES: u64 = 1 << 14;

pub struct ShowResult<'a> {
    pub problem: &'a Problem,
    /// Markdown.
    pub statement: Option<String>,
    pub samples: Vec<SampleStart>,
}

pub struct SampleStart {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

pub fn show(problem: &Problem) -> Result<ShowResult<'_>> {
    let path = problem.folder.join("statement.md");
    let statement = path.exists().then(|| read_text(&path)).transpose()?;
    let start = |text: &Blob| text.slice(0, SAMPLE_BYTES);
    let mut samples = Vec::new();
    for case in sample_cases(problem)? {
        let input = start(&problem.read(&case.input)?)?;
        let answer =
            problem.answer_of(&case)?.map(|answer| start(answer.cleaned()?)).transpose()?;
        samples.push(SampleStart { name: case.name, input, answer });
    }
    Ok(ShowResult { problem, statement, samples })
}

/// The cases that are named as samples, or else the first.
fn sample_cases(problem: &Problem) -> Result<Vec<Case>> {
    // An interactor's input is its secret.
    if problem.program("interactor").is_some() {
        return Ok(Vec::new());
    }
    let mut cases = problem.cases()?.cases;
    cases.retain(|case| !case.is_recipe());
    let is_sample = |case: &Case| {
        problem.is_sample(case)
            || ["sample", "example"].iter().any(|word| case.name.to_lowercase().contains(word))
    };
    if cases.iter().any(is_sample) {
        cases.retain(is_sample);
        cases.truncate(MAX_SAMPLES);
    } else {
        cases.truncate(1);
    }
    Ok(cases)
}
