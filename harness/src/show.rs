//! A statement and its samples.

use crate::blob::Blob;
use crate::files::read_text;
use crate::workspace::Problem;
use anyhow::Result;

const MAX_SAMPLES: usize = 5;
/// So much of a sample is read: more than a screen.
const SAMPLE_BYTES: u64 = 1 << 14;

pub struct ShowResult<'a> {
    pub problem: &'a Problem,
    /// Markdown.
    pub statement: Option<String>,
    /// Those that the statement does not hold itself.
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
    for case in problem.samples()?.into_iter().take(MAX_SAMPLES) {
        let input = start(&problem.read(&case.input)?)?;
        let lines = String::from_utf8_lossy(&input);
        if statement
            .as_ref()
            .is_some_and(|text| text.contains(&format!("```\n{}\n```", lines.trim_end())))
        {
            continue;
        }
        let answer =
            problem.answer_of(&case)?.map(|answer| start(answer.cleaned()?)).transpose()?;
        samples.push(SampleStart { name: case.name, input, answer });
    }
    Ok(ShowResult { problem, statement, samples })
}
