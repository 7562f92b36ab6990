//! Turns outcomes into results, with as much detail as anyone will read.

use super::{CaseResult, Event, Listener};
use crate::cache::{self, Entry, Shelf};
use crate::compare::Excerpt;
use crate::compile::Program;
use crate::files;
use crate::judge::{Evidence, Judge, LARGE, Outcome, Test, Worker, is_unexplained};
use crate::session::Session;
use crate::text::slug;
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::Case;
use anyhow::Result;
use std::path::PathBuf;

/// Of one problem's cases, so many keep their evidence and output, up to so much output.
const DETAILED_CASES: usize = 50;
const KEPT_OUTPUT: Size = Size::mib(256);

const TOO_LARGE: &str =
    "this case is large, so it is rerun with overflow checks only when named with --case";

pub struct Recorder<'a> {
    session: &'a Session<'a>,
    judge: &'a Judge<'a>,
    program: &'a Program,
    /// The user named the cases, and wants all that there is to say.
    is_asked_for: bool,
    detailed: usize,
    has_seen_failure: bool,
    kept: Size,
    outputs: Option<Entry>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        session: &'a Session,
        judge: &'a Judge,
        program: &'a Program,
        is_asked_for: bool,
    ) -> Recorder<'a> {
        Recorder {
            session,
            judge,
            program,
            is_asked_for,
            detailed: 0,
            has_seen_failure: false,
            kept: Size(0),
            outputs: None,
        }
    }

    /// Reports a case and then, if it is the first to fail, looks for the reason.
    pub fn record(
        &mut self,
        worker: &mut Worker,
        case: &Case,
        tried: Result<(Outcome, Test)>,
        listener: &mut Listener,
    ) -> Result<CaseResult> {
        let (outcome, test) = match tried {
            Ok(tried) => tried,
            Err(error) => {
                let result = unjudged(case, &error);
                listener(Event::Case(&result));
                return Ok(result);
            }
        };
        let is_first_failure =
            outcome.verdict.is_failure() && !std::mem::replace(&mut self.has_seen_failure, true);
        let is_large =
            test.input.len().max(outcome.run.output.len()) > LARGE.0 && !self.is_asked_for;
        let mut result = self.result(case, &test, &outcome, is_first_failure)?;
        if let Some(evidence) =
            result.evidence.as_mut().filter(|_| outcome.verdict.is_failure() && !is_large)
        {
            result.hints.extend(self.invalidity(&test));
            if is_first_failure
                && let Some((index, count, input)) =
                    self.judge.failing_test(worker, self.program, &test, &outcome)?
            {
                (evidence.test, evidence.input) =
                    (Some((index + 1, count)), Some(Excerpt::head(&input)?));
            }
        }
        listener(Event::Case(&result));

        if is_first_failure && is_unexplained(self.program, &outcome) {
            let hint = if is_large {
                Some(TOO_LARGE.to_string())
            } else {
                self.session.diagnose(self.judge, worker, self.program, &test).unwrap_or(None)
            };
            hint.iter().for_each(|hint| listener(Event::Hint(hint)));
            result.hints.extend(hint);
        }
        Ok(result)
    }

    fn result(
        &mut self,
        case: &Case,
        test: &Test,
        outcome: &Outcome,
        needs_evidence: bool,
    ) -> Result<CaseResult> {
        let Outcome { verdict, message, run, difference, .. } = outcome;
        let mut hints = Vec::from_iter(
            difference.as_ref().and_then(|difference| Some(difference.slip?.to_string())),
        );
        if let (Some(name), Verdict::RuntimeError) =
            (&self.judge.problem.settings.input_file, verdict)
        {
            hints.push(format!("this problem's input is in the file {name}, not on stdin"));
        }
        let shows_stderr = self.is_asked_for || self.program.source.leetcode.is_some();
        let has_prints = !run.printed.is_empty() || (shows_stderr && !run.stderr.is_empty());
        let evidence = match verdict {
            _ if self.detailed >= DETAILED_CASES && !needs_evidence => None,
            Verdict::Accepted => has_prints.then(|| Evidence::of_prints(outcome)).transpose()?,
            _ => {
                let kept = self.keep_output(test, outcome);
                hints.extend(
                    kept.as_ref().err().map(|error| format!("the output is not kept: {error:#}")),
                );
                let (input_path, output_path) = (Some(case.input.clone()), kept.unwrap_or(None));
                Some(Evidence {
                    input_path,
                    output_path,
                    ..Evidence::of(self.program, test, outcome)?
                })
            }
        };
        self.detailed += usize::from(evidence.is_some());
        Ok(CaseResult {
            name: case.name.clone(),
            verdict: *verdict,
            message: message.clone(),
            hints,
            execution: Some(run.execution),
            evidence: evidence.map(Box::new),
        })
    }

    fn invalidity(&self, test: &Test) -> Option<String> {
        let description = self.judge.problem.settings.input.as_ref()?;
        let signature = self.program.source.leetcode.as_ref().map(|editor| &editor.signature);
        let invalid = description.validate(&test.input.to_text().ok()?, signature).ok()??;
        Some(format!("this case is itself invalid by the input description: {invalid}"))
    }

    fn keep_output(&mut self, test: &Test, outcome: &Outcome) -> Result<Option<PathBuf>> {
        let output = &outcome.run.output;
        if output.is_empty() || self.kept > KEPT_OUTPUT {
            return Ok(None);
        }
        self.kept.0 += output.len();
        let source = cache::key([self.program.source.path.as_os_str().as_encoded_bytes()]);
        let outputs = match &mut self.outputs {
            Some(outputs) => outputs,
            none => none.insert(self.session.workspace.cache.open_folder(
                Shelf::OUTPUTS,
                &format!("{}-{}", slug(&self.judge.problem.name), &source[..4]),
            )?),
        };
        let path = outputs.folder.join(format!("{}.out", test.name));
        files::replace_derived(&path, output).map(|()| Some(path))
    }
}

fn unjudged(case: &Case, error: &anyhow::Error) -> CaseResult {
    let evidence = Evidence { input_path: Some(case.input.clone()), ..Evidence::default() };
    CaseResult {
        name: case.name.clone(),
        verdict: Verdict::JudgeError,
        message: format!("{error:#}"),
        hints: Vec::new(),
        execution: None,
        evidence: Some(Box::new(evidence)),
    }
}
