//! What a person needs to see of one run, cut to fit a screen.

use super::{Outcome, Test};
use crate::blob::Blob;
use crate::compare::{Excerpt, Position};
use crate::compile::Program;
use crate::leetcode::{Signature, Type, Value, parse_values};
use crate::process::Speaker;
use crate::text::escape::brief;
use crate::verdict::Verdict;
use anyhow::Result;
use std::path::PathBuf;

const STDERR_LINES: usize = 6;
/// Longer values are not drawn as trees.
const TREE_TEXT_LIMIT: u64 = 400;

#[derive(Default)]
pub struct Evidence {
    pub input_path: Option<PathBuf>,
    pub input: Option<Excerpt>,
    /// Which of how many tests failed, from 1. The input is then only that test's.
    pub test: Option<(usize, usize)>,
    /// The answer round the difference.
    pub expected: Option<Excerpt>,
    pub found: Option<Excerpt>,
    /// Where the whole output is kept.
    pub output_path: Option<PathBuf>,
    pub stderr: Vec<String>,
    /// Debug prints, when the result goes elsewhere.
    pub printed: Option<Excerpt>,
    pub transcript: Vec<(Speaker, String)>,
    /// Small trees in level order, each with what it is.
    pub trees: Vec<(String, Vec<Value>)>,
}

impl Evidence {
    /// Only what the solution said on the side.
    pub fn of_prints(outcome: &Outcome) -> Result<Evidence> {
        let lines = outcome.run.stderr.lines().filter(|line| {
            !line.trim().is_empty() && !line.starts_with("note: run with `RUST_BACKTRACE")
        });
        let mut stderr: Vec<String> = lines
            .rev()
            .take(STDERR_LINES)
            .map(|line| brief(line.replace('\t', "    "), 110))
            .collect();
        stderr.reverse();
        Ok(Evidence { stderr, printed: head(&outcome.run.printed)?, ..Evidence::default() })
    }

    pub fn of(program: &Program, test: &Test, outcome: &Outcome) -> Result<Evidence> {
        let (output, mut evidence) = (&outcome.run.output, Evidence::of_prints(outcome)?);
        evidence.input = Some(Excerpt::head(&test.input)?);
        evidence.transcript = outcome
            .transcript
            .iter()
            .map(|(speaker, line)| (*speaker, brief(line.strip_suffix(b"\n").unwrap_or(line), 72)))
            .collect();
        if let (Some(answer), Some(difference)) = (test.cleaned_answer()?, &outcome.difference) {
            evidence.expected = Some(Excerpt::around(answer, difference.in_answer)?);
            evidence.found = Some(Excerpt::around(output, difference.in_output)?);
        } else if outcome.verdict != Verdict::JudgeError {
            evidence.found = head(output)?;
        }
        if let Some(editor) = &program.source.leetcode {
            evidence.add_values(&editor.signature, test, outcome)?;
        }
        Ok(evidence)
    }

    fn add_values(&mut self, signature: &Signature, test: &Test, outcome: &Outcome) -> Result<()> {
        let small = |blob: &Blob| {
            Some(blob)
                .filter(|blob| blob.len() <= TREE_TEXT_LIMIT)
                .and_then(|blob| blob.to_text().ok())
        };
        let sides = [
            ("expected", test.cleaned_answer()?.filter(|_| outcome.difference.is_some())),
            ("found", Some(&outcome.run.output)),
        ];
        if let [(_, Some(answer)), (_, Some(output))] = sides {
            // In one spelling, the two line up, and a window can go to where they part.
            let [answer, output] = [answer, output].map(|blob| {
                let values = parse_values(&blob.to_text().unwrap_or_default()).unwrap_or_default();
                values.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(", ")
            });
            let same =
                answer.bytes().zip(output.bytes()).take_while(|(a, b)| a == b).count() as u64;
            let window = |text: String| {
                let blob = Blob::from(text);
                Excerpt::around(&blob, Position::default().advanced(&blob, same)?)
            };
            (self.expected, self.found) = (Some(window(answer)?), Some(window(output)?));
        }
        let Signature::Function(function) = signature else { return Ok(()) };
        let arguments =
            small(&test.input).and_then(|text| signature.arguments(&text).ok()).unwrap_or_default();
        let trees = function
            .parameters
            .iter()
            .zip(arguments)
            .filter(|(parameter, _)| parameter.kind == Type::Tree);
        let results = sides.into_iter().filter(|_| *function.result() == Type::Tree);
        let results = results.filter_map(|(label, blob)| {
            Some((label.to_string(), parse_values(&small(blob?)?).ok()?.pop()?.1))
        });
        let all = trees.map(|(parameter, value)| (parameter.name.clone(), value)).chain(results);
        self.trees =
            all.filter_map(|(label, value)| Some((label, value.as_list()?.to_vec()))).collect();
        Ok(())
    }
}

fn head(blob: &Blob) -> Result<Option<Excerpt>> {
    Ok((!blob.is_empty()).then(|| Excerpt::head(blob)).transpose()?)
}
