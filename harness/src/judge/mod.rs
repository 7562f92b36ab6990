//! One solution on one input: the only way to a case's verdict.

mod capture;
mod checker;
mod evidence;
mod explain;
mod generator;
mod interaction;
mod validator;
mod worker;

pub use evidence::Evidence;
pub use explain::{LARGE, is_unexplained};
pub use generator::{Generated, Generator};
pub use validator::Validator;
pub use worker::{Run, Worker};

use crate::blob::Blob;
use crate::compare::{Comparison, Difference, DifferenceKind, Rules, compare, compare_values};
use crate::compile::Program;
use crate::leetcode::{self, Signature, Value, parse_values};
use crate::paths::shown;
use crate::process::{Limits, Speaker, Stop};
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Answer, Case, Problem, Protocol};
use anyhow::{Context, Result, bail, ensure};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};
use worker::Conditions;

/// Beside other runs, a solution goes on to this multiple of the time limit.
const NARROW: f64 = 1.3;
/// Values are parsed whole, so the text of one has a limit.
const VALUE_LIMIT: Size = Size::mib(64);

/// An input, and its answer if it has one.
#[derive(Clone)]
pub struct Test {
    pub name: String,
    pub input: Blob,
    pub answer: Option<Answer>,
}

impl Test {
    pub fn load(problem: &Problem, case: &Case) -> Result<Test> {
        Ok(Test {
            name: case.name.clone(),
            input: problem.read(&case.input)?,
            answer: problem.answer_of(case)?,
        })
    }

    pub fn unanswered(input: Blob) -> Test {
        Test { name: "generated".to_string(), input, answer: None }
    }

    pub fn cleaned_answer(&self) -> Result<Option<&Blob>> {
        Ok(self.answer.as_ref().map(Answer::cleaned).transpose()?)
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub message: String,
    pub run: Run,
    pub difference: Option<Difference>,
    pub transcript: Vec<(Speaker, Vec<u8>)>,
}

impl Outcome {
    pub fn new(verdict: Verdict, message: String, run: Run) -> Outcome {
        Outcome { verdict, message, run, difference: None, transcript: Vec::new() }
    }
}

/// Runs that share the machine, and may slow each other down.
pub struct Crowd {
    is_crowded: bool,
    /// Held shared during a run, and alone for a second chance.
    floor: RwLock<()>,
    has_timed_out_alone: AtomicBool,
}

impl Crowd {
    pub fn new(is_crowded: bool) -> Crowd {
        Crowd { is_crowded, floor: RwLock::default(), has_timed_out_alone: AtomicBool::new(false) }
    }
}

/// A problem with its checker and interactor built.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    checker: Option<Program>,
    interactor: Option<Program>,
}

impl<'a> Judge<'a> {
    pub fn new(
        problem: &'a Problem,
        checker: Option<Program>,
        interactor: Option<Program>,
    ) -> Judge<'a> {
        Judge { problem, checker, interactor }
    }

    /// One that only runs solutions, with no checker or interactor.
    pub fn bare(problem: &'a Problem) -> Judge<'a> {
        Judge { problem, checker: None, interactor: None }
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Whether verdicts come from comparing with the answer.
    pub fn compares(&self) -> bool {
        self.checker.is_none() && self.interactor.is_none()
    }

    pub fn conditions(&self, limits: Limits) -> Conditions<'_> {
        Conditions {
            settings: &self.problem.settings,
            limits,
            patience: 1.0,
            wants_backtrace: false,
        }
    }

    /// Reads a case and judges it.
    pub fn judge_case(
        &self,
        crowd: &Crowd,
        worker: &mut Worker,
        program: &Program,
        case: &Case,
    ) -> Result<(Outcome, Test)> {
        let test = Test::load(self.problem, case)?;
        Ok((self.judge_among(crowd, worker, program, &test)?, test))
    }

    /// Judges within the problem's limits. A timeout beside other runs gets a second chance alone:
    /// always if it was narrow, and otherwise until one has been confirmed.
    pub fn judge_among(
        &self,
        crowd: &Crowd,
        worker: &mut Worker,
        program: &Program,
        test: &Test,
    ) -> Result<Outcome> {
        let conditions = self.conditions(self.problem.limits());
        let outcome = {
            let _shared = crowd.floor.read().unwrap_or_else(PoisonError::into_inner);
            self.judge_under(
                worker,
                program,
                test,
                Conditions { patience: if crowd.is_crowded { NARROW } else { 1.0 }, ..conditions },
            )?
        };
        let stopped = outcome.run.execution.stopped;
        if !crowd.is_crowded || outcome.verdict != Verdict::TimeLimit || stopped == Some(Stop::Idle)
        {
            return Ok(outcome);
        }
        let _alone = crowd.floor.write().unwrap_or_else(PoisonError::into_inner);
        if stopped == Some(Stop::Cpu) && crowd.has_timed_out_alone.load(Ordering::Relaxed) {
            return Ok(outcome);
        }
        let outcome = self.judge_under(worker, program, test, conditions)?;
        crowd
            .has_timed_out_alone
            .fetch_or(outcome.verdict == Verdict::TimeLimit, Ordering::Relaxed);
        Ok(outcome)
    }

    pub fn judge(
        &self,
        worker: &mut Worker,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<Outcome> {
        self.judge_under(worker, program, test, self.conditions(limits))
    }

    /// Runs the solution, and judges only how the run ended.
    pub fn run(
        &self,
        worker: &mut Worker,
        program: &Program,
        input: &Blob,
        limits: Limits,
    ) -> Result<Run> {
        self.run_under(worker, program, &Test::unanswered(input.clone()), self.conditions(limits))
    }

    /// What a trusted solution prints. It gets ten times the time, and that it fails is an error.
    pub fn answer(&self, worker: &mut Worker, model: &Program, input: &Blob) -> Result<Blob> {
        let limits = self.problem.limits();
        let run = self.run(worker, model, input, Limits { cpu: limits.cpu * 10, ..limits })?;
        match run.failure {
            Some((verdict, reason)) => bail!(
                "{} got {verdict}, so there is no answer: {reason}",
                shown(&model.source.path)
            ),
            None => Ok(run.output),
        }
    }

    pub fn run_under(
        &self,
        worker: &mut Worker,
        program: &Program,
        test: &Test,
        conditions: Conditions,
    ) -> Result<Run> {
        if let Some(interactor) = &self.interactor {
            let Outcome { verdict, message, run, .. } =
                worker.interact(program, interactor, conditions, test)?;
            return Ok(Run { failure: verdict.is_failure().then_some((verdict, message)), ..run });
        }
        let input = match &program.source.leetcode {
            Some(editor) => {
                let arguments = editor.signature.arguments(&value_text(&test.input)?);
                leetcode::lines(&arguments.with_context(|| format!("case `{}`", test.name))?).into()
            }
            None => test.input.clone(),
        };
        worker.solve(program, conditions, &input, test.answer.as_ref().map(|answer| &answer.saved))
    }

    fn judge_under(
        &self,
        worker: &mut Worker,
        program: &Program,
        test: &Test,
        conditions: Conditions,
    ) -> Result<Outcome> {
        let settings = &self.problem.settings;
        if let Some(interactor) = &self.interactor {
            let mut outcome = worker.interact(program, interactor, conditions, test)?;
            if let Some(checker) = self.checker.as_ref().filter(|_| {
                outcome.verdict == Verdict::Accepted && settings.protocol == Protocol::Testlib
            }) {
                (outcome.verdict, outcome.message) =
                    worker.consult(checker, settings, test, &outcome.run.output)?;
            }
            return Ok(outcome);
        }
        let signature = program
            .source
            .leetcode
            .as_ref()
            .map(|editor| &editor.signature)
            .filter(|_| self.checker.is_none());
        let run = self.run_under(worker, program, test, conditions)?;
        let values = signature
            .zip(test.answer.as_ref())
            .map(|(signature, answer)| answer_values(signature, answer.cleaned()?, &test.name))
            .transpose()?;
        let rules = &settings.grading_of(&test.name).compare;
        let comparison = match (run.failure.clone(), &self.checker, &test.answer, values) {
            (Some((verdict, reason)), ..) => return Ok(Outcome::new(verdict, reason, run)),
            (_, Some(checker), ..) => {
                let (verdict, said) = worker.consult(checker, settings, test, &run.output)?;
                return Ok(Outcome::new(verdict, said, run));
            }
            (_, _, None, _) => {
                return Ok(Outcome::new(
                    Verdict::Unchecked,
                    "the case has no answer".to_string(),
                    run,
                ));
            }
            (.., Some(values)) => compare_result(&values, &run.output, rules)?,
            (_, _, Some(answer), _) => compare_text(answer, &run, rules)?,
        };
        Ok(match comparison {
            Comparison::Same { breaks_differ } => Outcome::new(
                Verdict::Accepted,
                if breaks_differ { "the line breaks differ from the answer's" } else { "" }
                    .to_string(),
                run,
            ),
            Comparison::Different(difference) => {
                let outcome = Outcome::new(Verdict::WrongAnswer, difference.to_string(), run);
                Outcome { difference: Some(difference), ..outcome }
            }
        })
    }
}

fn compare_text(answer: &Answer, run: &Run, rules: &Rules) -> Result<Comparison> {
    let is_identical = [answer.saved.len(), run.output.len()] == [run.known_equal; 2];
    let text = if is_identical { &answer.saved } else { answer.cleaned()? };
    let known_equal = if text.is_clone_of(&answer.saved) { run.known_equal } else { 0 };
    Ok(compare(text, &run.output, known_equal, rules)?)
}

fn value_text(blob: &Blob) -> Result<String> {
    ensure!(blob.len() <= VALUE_LIMIT.0, "a LeetCode-style case may hold at most {VALUE_LIMIT}");
    Ok(blob.to_text()?)
}

fn answer_values(signature: &Signature, answer: &Blob, name: &str) -> Result<Vec<Value>> {
    signature.answer(&value_text(answer)?).with_context(|| format!("the answer of case `{name}`"))
}

fn compare_result(answer: &[Value], output: &Blob, rules: &Rules) -> Result<Comparison> {
    Ok(match parse_values(&value_text(output)?) {
        Ok(values) => compare_values(
            answer,
            &values.into_iter().map(|(_, value)| value).collect::<Vec<_>>(),
            rules,
        ),
        Err(error) => {
            Comparison::Different(Difference::of_values(DifferenceKind::NoValue(error.to_string())))
        }
    })
}
