//! What a person needs to see of one run, cut to fit a screen.

use super::{LARGE, Outcome, Test};
use crate::base::blob::Blob;
use crate::base::json;
use crate::base::text::escape::brief;
use crate::base::verdict::Verdict;
use crate::compare::{Excerpt, Position};
use crate::compile::{Profile, Program};
use crate::leetcode::{Signature, Type, Value, parse_values};
use crate::process::Speaker;
use anyhow::Result;
use serde::Serialize;
use std::path::PathBuf;

const STDERR_LINES: usize = 6;
/// Room for a backtrace.
const DEBUG_STDERR_LINES: usize = 40;
/// Longer values are not drawn as trees.
const TREE_TEXT_LIMIT: u64 = 400;

#[derive(Default, Serialize)]
pub struct Evidence {
    #[serde(skip)]
    pub input_path: Option<PathBuf>,
    #[serde(skip)]
    pub input: Option<Excerpt>,
    /// Which test of the input failed. `input` is then only that test's.
    #[serde(skip_serializing_if = "is_not_known")]
    pub test: Option<TestNumber>,
    /// The answer and the output, round their difference.
    #[serde(skip)]
    pub sides: Option<(Excerpt, Excerpt)>,
    /// The start of the output, where there is no difference to show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Excerpt>,
    /// Where the whole output is kept.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json::plain")]
    pub output_file: Option<PathBuf>,
    /// Debug prints, when the result goes elsewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub printed: Option<Excerpt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Excerpt>,
    /// Where the whole of each other part is, if it is cut here.
    #[serde(skip)]
    pub whole_files: Vec<(Part, PathBuf)>,
    #[serde(skip)]
    pub transcript: Vec<(Speaker, String)>,
    /// Small trees in level order.
    #[serde(skip)]
    pub trees: Vec<(TreeOf, Vec<Value>)>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub struct TestNumber {
    /// From 1.
    pub number: usize,
    #[serde(skip)]
    pub count: usize,
    /// No description told where the tests begin.
    #[serde(skip)]
    pub is_guess: bool,
}

fn is_not_known(test: &Option<TestNumber>) -> bool {
    test.is_none_or(|test| test.is_guess)
}

/// A text of a run, beside its output.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Input,
    Answer,
    Printed,
    Stderr,
    Conversation,
}

pub enum TreeOf {
    Parameter(String),
    Answer,
    Output,
}

impl Evidence {
    /// Only what the solution said on the side.
    pub fn of_prints(outcome: &Outcome) -> Result<Evidence> {
        let run = &outcome.run;
        let is_said = |line: &&str| {
            !line.trim().is_empty() && !line.starts_with("note: run with `RUST_BACKTRACE")
        };
        let said: Vec<&str> = run.stderr.lines().filter(is_said).collect();
        let most = if run.profile == Profile::Debug { DEBUG_STDERR_LINES } else { STDERR_LINES };
        let (earlier, last) = said.split_at(said.len().saturating_sub(most));
        let stderr = (!said.is_empty()).then(|| Excerpt {
            first_line: earlier.len() as u64 + 1,
            lines: last.iter().map(|line| brief(line.replace('\t', "    "), 110)).collect(),
            ..Excerpt::default()
        });
        Ok(Evidence { stderr, printed: head(&run.printed)?, ..Evidence::default() })
    }

    /// Shows each text whole, but for one that is too large for that.
    pub fn uncut(&mut self, test: &Test, outcome: &Outcome) -> Result<()> {
        let run = &outcome.run;
        let output =
            if outcome.transcript.is_empty() { &run.output } else { &outcome.conversation };
        for (excerpt, text) in [
            (&mut self.input, &test.input),
            (&mut self.output, output),
            (&mut self.printed, &run.printed),
            (&mut self.stderr, &run.whole_stderr()),
        ] {
            if !text.is_empty() {
                let shown = if text.len() <= LARGE.0 { Excerpt::whole } else { Excerpt::head };
                *excerpt = Some(shown(text)?);
            }
        }
        self.test = None;
        self.transcript.clear();
        Ok(())
    }

    /// The texts of which it shows only some.
    pub fn cut_parts(&self, test: &Test, outcome: &Outcome) -> Vec<(Part, Blob)> {
        let hides = |excerpt: &Option<Excerpt>| excerpt.as_ref().is_some_and(Excerpt::hides_some);
        let hides_answer = self.sides.as_ref().is_some_and(|(answer, _)| answer.hides_some());
        let said: usize = self.transcript.iter().map(|(_, line)| line.len() + 3).sum();
        let parts = [
            (Part::Input, hides(&self.input) && self.input_path.is_none(), test.input.clone()),
            (
                Part::Answer,
                hides_answer,
                test.answer.as_ref().map(|own| own.saved.clone()).unwrap_or_default(),
            ),
            (Part::Printed, hides(&self.printed), outcome.run.printed.clone()),
            (Part::Stderr, hides(&self.stderr), outcome.run.whole_stderr()),
            (
                Part::Conversation,
                said > 0 && outcome.conversation.len() > said as u64,
                outcome.conversation.clone(),
            ),
        ];
        parts
            .into_iter()
            .filter(|(_, is_cut, _)| *is_cut)
            .map(|(part, _, text)| (part, text))
            .collect()
    }

    pub fn of(program: &Program, test: &Test, outcome: &Outcome) -> Result<Evidence> {
        let output = &outcome.run.output;
        let mut evidence = Evidence::of_prints(outcome)?;
        evidence.input = Some(Excerpt::head(&test.input)?);
        evidence.transcript = outcome
            .transcript
            .iter()
            .map(|(speaker, line)| (*speaker, brief(line.strip_suffix(b"\n").unwrap_or(line), 72)))
            .collect();
        if let Some(difference) = outcome.cause.difference()
            && let Some(answer) = test.cleaned_answer()?
        {
            evidence.sides = Some(match program.source.signature() {
                Some(_) => sides_of_values(answer, output)?,
                None => (
                    Excerpt::around(answer, difference.in_answer)?,
                    Excerpt::around(output, difference.in_output)?,
                ),
            });
        } else if outcome.verdict() != Verdict::JudgeError {
            evidence.output = head(output)?;
        }
        if let Some(signature) = program.source.signature() {
            evidence.trees = trees(signature, test, outcome)?;
        }
        Ok(evidence)
    }
}

/// In one spelling, the two line up, and a window can go to where they part.
fn sides_of_values(answer: &Blob, output: &Blob) -> Result<(Excerpt, Excerpt)> {
    let [answer, output] = [answer, output].map(|blob| {
        let values = parse_values(&blob.to_text().unwrap_or_default()).unwrap_or_default();
        values.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(", ")
    });
    let same = answer.bytes().zip(output.bytes()).take_while(|(a, b)| a == b).count() as u64;
    let window = |text: String| {
        let blob = Blob::from(text);
        Excerpt::around(&blob, Position::default().advanced(&blob, same)?)
    };
    Ok((window(answer)?, window(output)?))
}

fn trees(
    signature: &Signature,
    test: &Test,
    outcome: &Outcome,
) -> Result<Vec<(TreeOf, Vec<Value>)>> {
    let Signature::Function(function) = signature else { return Ok(Vec::new()) };
    let small =
        |blob: &Blob| if blob.len() <= TREE_TEXT_LIMIT { blob.to_text().ok() } else { None };
    let mut trees = Vec::new();
    let arguments = small(&test.input).and_then(|text| signature.arguments(&text).ok());
    for (parameter, value) in function.parameters.iter().zip(arguments.unwrap_or_default()) {
        if let (Type::Tree, Value::List(nodes)) = (&parameter.kind, value) {
            trees.push((TreeOf::Parameter(parameter.name.clone()), nodes));
        }
    }
    if *function.result() == Type::Tree {
        let answer = outcome.cause.difference().and(test.cleaned_answer()?);
        for (side, text) in [(TreeOf::Answer, answer), (TreeOf::Output, Some(&outcome.run.output))]
        {
            let last = text.and_then(small).and_then(|text| parse_values(&text).ok()?.pop());
            if let Some((_, Value::List(nodes))) = last {
                trees.push((side, nodes));
            }
        }
    }
    Ok(trees)
}

fn head(blob: &Blob) -> Result<Option<Excerpt>> {
    Ok((!blob.is_empty()).then(|| Excerpt::head(blob)).transpose()?)
}
