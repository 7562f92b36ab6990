//! Turns outcomes into results, with as much detail as anyone will read.

use super::quick::in_own_line;
use super::{CaseResult, Event, Listener};
use crate::cache::{self, Entry, Shelf};
use crate::compare::Excerpt;
use crate::files;
use crate::judge::{
    Cause, Crash, Evidence, FailedCheck, Hint, Judge, LARGE, Outcome, Panic, Solution, Test,
    TestNumber, Worker, is_unexplained,
};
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

pub struct Recorder<'a> {
    session: &'a Session<'a>,
    judge: &'a Judge<'a>,
    solution: &'a Solution<'a>,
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
        solution: &'a Solution<'a>,
        is_asked_for: bool,
    ) -> Recorder<'a> {
        Recorder {
            session,
            judge,
            solution,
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
                let evidence =
                    Evidence { input_path: Some(case.input.clone()), ..Evidence::default() };
                let mut result = CaseResult::new(&case.name, Cause::of_error(&error), None);
                result.evidence = Some(Box::new(evidence));
                listener(Event::Case(&result));
                return Ok(result);
            }
        };
        let has_failed = outcome.verdict().is_failure();
        let is_first_failure = has_failed && !self.has_seen_failure;
        self.has_seen_failure |= has_failed;
        let is_large =
            test.input.len().max(outcome.run.output.len()) > LARGE.0 && !self.is_asked_for;

        let mut result = CaseResult::new(&case.name, outcome.cause.clone(), Some(&outcome.run));
        result.hints = self.judge.hints(&self.solution.first, &test, &outcome);
        if self.detailed < DETAILED_CASES || is_first_failure {
            result.evidence =
                self.evidence(case, &test, &outcome, &mut result.hints)?.map(Box::new);
        }
        self.detailed += usize::from(result.evidence.is_some());
        if has_failed
            && !is_large
            && let Some(evidence) = &mut result.evidence
        {
            result.hints.extend(self.invalidity(&test));
            if is_first_failure
                && let Some((index, count, input)) = self.judge.failing_test(
                    worker,
                    self.solution.build_of(&outcome)?,
                    &test,
                    &outcome,
                )?
            {
                evidence.test = Some(TestNumber { number: index + 1, count });
                evidence.input = Some(Excerpt::head(&input)?);
            }
        }
        // A panic that the judge's build has too is the verdict's cause already.
        let own_panic =
            |panic: &Panic| outcome.cause != Cause::Crashed(Crash::Panic(panic.clone()));
        let overflow = outcome.quick_panic.clone().filter(own_panic);
        let is_explained = overflow.is_some();
        if let Some(panic) = overflow {
            let panic =
                in_own_line(self.session, self.judge, worker, &self.solution.first, &test, panic);
            result.hints.push(if has_failed {
                Hint::FailedCheck(FailedCheck::Panic(panic))
            } else {
                Hint::Overflows(panic)
            });
        }
        listener(Event::Case(&result));

        if is_first_failure && !is_explained && is_unexplained(&self.solution.first, &outcome) {
            let hint = if is_large {
                Some(Hint::TooLargeToExplain)
            } else {
                let check = self.session.diagnose(self.judge, worker, &self.solution.first, &test);
                check.unwrap_or(None).map(Hint::FailedCheck)
            };
            hint.iter().for_each(|hint| listener(Event::Hint(None, hint)));
            result.hints.extend(hint);
        }
        Ok(result)
    }

    fn evidence(
        &mut self,
        case: &Case,
        test: &Test,
        outcome: &Outcome,
        hints: &mut Vec<Hint>,
    ) -> Result<Option<Evidence>> {
        if outcome.verdict() == Verdict::Accepted {
            let run = &outcome.run;
            let shows_stderr = self.is_asked_for || self.solution.first.source.leetcode.is_some();
            let has_prints = !run.printed.is_empty() || (shows_stderr && !run.stderr.is_empty());
            return has_prints.then(|| Evidence::of_prints(outcome)).transpose();
        }
        let mut evidence = Evidence::of(&self.solution.first, test, outcome)?;
        evidence.input_path = Some(case.input.clone());
        match self.keep_output(test, outcome) {
            Ok(file) => evidence.output_file = file,
            Err(error) => hints.push(Hint::OutputNotKept(format!("{error:#}"))),
        }
        Ok(Some(evidence))
    }

    fn invalidity(&self, test: &Test) -> Option<Hint> {
        let description = self.judge.problem.description_of_cases()?;
        description
            .validate(&test.input, self.solution.first.source.signature())
            .ok()?
            .map(Hint::InvalidCase)
    }

    fn keep_output(&mut self, test: &Test, outcome: &Outcome) -> Result<Option<PathBuf>> {
        let output = &outcome.run.output;
        if output.is_empty() || self.kept > KEPT_OUTPUT {
            return Ok(None);
        }
        self.kept.0 += output.len();
        let source = cache::key([self.solution.first.source.path.as_os_str().as_encoded_bytes()]);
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
