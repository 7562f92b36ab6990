//! Adds one case, or the examples of a statement.

use crate::blob::Blob;
use crate::input::Invalid;
use crate::leetcode::{self, Signature};
use crate::paths::{is_litter, shown};
use crate::session::Session;
use crate::statement::{Example, Examples, Skipped};
use crate::text::escape::brief;
use crate::workspace::Problem;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::collections::HashSet;
use std::path::PathBuf;

const MAX_EXAMPLES: usize = 200;
/// A case larger than this is no example, so it need not be read to rule out a repeat.
const LARGEST_EXAMPLE: u64 = 1 << 20;

/// These fields are the JSON of `add`.
#[derive(Serialize)]
pub struct AddResult {
    pub problem: String,
    /// The names of the new cases.
    pub added: Vec<String>,
    #[serde(flatten)]
    pub what: Addition,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Addition {
    Case {
        #[serde(skip)]
        path: PathBuf,
        #[serde(skip)]
        has_answer: bool,
        #[serde(skip)]
        invalid: Option<Invalid>,
    },
    Examples {
        already_there: usize,
        skipped: Vec<Skipped>,
        #[serde(skip)]
        folder: PathBuf,
        #[serde(skip)]
        taken: Vec<Example>,
        #[serde(skip)]
        has_set_any_order: bool,
    },
}

/// `name` tidied, if a case may have it.
pub fn case_name(name: &str) -> Result<&str> {
    let name = name.strip_suffix(".in").unwrap_or(name);
    let is_fit =
        |part: &str| !part.is_empty() && !is_litter(part) && !part.contains(char::is_control);
    ensure!(
        name.split('/').all(is_fit),
        "`{}` cannot name a case\n  help: use a name such as `edge` or `large/1`",
        brief(name, 60)
    );
    Ok(name)
}

pub fn brute_answer(session: &Session, problem: &Problem, input: &Blob) -> Result<Blob> {
    let brute = session
        .helper(problem, "brute")?
        .with_context(|| format!("there is no {}", shown(&problem.folder.join("brute.rs"))))?;
    let judge = session.judge(problem)?;
    session.with_worker(|worker| judge.answer(worker, &brute, input))
}

/// With no `name`, the case gets the first free number.
pub fn add_case(
    session: &Session,
    problem: &Problem,
    name: Option<&str>,
    input: &Blob,
    answer: Option<&Blob>,
) -> Result<AddResult> {
    let name = match name {
        None => problem.writer().add_numbered_case("", input, answer)?,
        Some(name) => {
            problem.writer().add_case([name.to_string()], input, answer)?.with_context(|| {
                format!("{} already has a case of that name, which is left as it is", problem.name)
            })?
        }
    };
    let mut invalid = None;
    if let Some(description) = problem.description_of_cases() {
        let signature = session.signature(problem).unwrap_or(None);
        invalid = description.validate(input, signature.as_ref()).unwrap_or(None);
    }
    let what =
        Addition::Case { path: problem.input_path(&name), has_answer: answer.is_some(), invalid };
    Ok(AddResult { problem: problem.name.clone(), added: vec![name], what })
}

pub fn add_examples(
    problem: &Problem,
    signature: Option<&Signature>,
    examples: Examples,
) -> Result<AddResult> {
    let Examples { found: mut taken, skipped, allows_any_order } = examples;
    let found = taken.len();
    ensure!(
        found > 0,
        "found no example in that text\n  help: an example is `Input: ...` and `Output: ...`, or blocks under `Sample Input` and `Sample Output`"
    );
    ensure!(found <= MAX_EXAMPLES, "that text has over {MAX_EXAMPLES} examples, the limit");
    let essence = |input: &str| match signature.map(|signature| signature.arguments(input)) {
        Some(Ok(arguments)) => leetcode::lines(&arguments),
        _ => input.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    let mut known = HashSet::new();
    for case in problem.cases()?.cases {
        if case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_EXAMPLE) {
            known.insert(essence(&problem.read(&case.input)?.to_text()?));
        }
    }
    taken.retain(|example| known.insert(essence(&example.input)));

    let writer = problem.writer();
    let mut added = Vec::new();
    for Example { input, answer } in &taken {
        added.push(writer.add_numbered_case(
            "example-",
            &input.as_str().into(),
            Some(&answer.as_str().into()),
        )?);
    }
    let what = Addition::Examples {
        already_there: found - taken.len(),
        skipped,
        folder: problem.tests_folder(),
        taken,
        has_set_any_order: allows_any_order && writer.set_compare_flag("any_order")?,
    };
    Ok(AddResult { problem: problem.name.clone(), added, what })
}
