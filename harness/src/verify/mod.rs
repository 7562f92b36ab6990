//! Whether a problem is itself sound.

use crate::compile::Built;
use crate::judge::{Judge, Test, Worker};
use crate::language::Unavailable;
use crate::paths::{name_of, shown};
use crate::session::Session;
use crate::text::count;
use crate::verdict::Verdict;
use crate::workspace::{Case, Expectation, Problem};
use anyhow::{Result, ensure};
use std::ops::ControlFlow;
use std::path::Path;

/// No more invalid inputs than this are listed.
const LISTED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Sound,
    Skipped,
    Unsound,
    /// It could not be judged.
    Broken,
}

pub struct Finding {
    pub subject: String,
    pub status: Status,
    pub message: String,
}

/// A case's name, its verdict and the reason.
type Judged = (String, Verdict, String);

impl Session<'_> {
    /// Reports on the inputs, the brute force and each submission.
    pub fn verify(&self, problem: &Problem, report: &mut dyn FnMut(Finding)) -> Result<()> {
        let mut finding = |subject: &str, judged: Result<(Status, String)>| -> Result<()> {
            self.cancel.check()?;
            let (status, message) = judged.unwrap_or_else(|error| {
                (
                    if error.is::<Unavailable>() { Status::Skipped } else { Status::Broken },
                    format!("{error:#}"),
                )
            });
            report(Finding { subject: subject.to_string(), status, message });
            Ok(())
        };
        let found = problem.cases()?;
        for warning in found.warnings() {
            finding("tests", Ok((Status::Skipped, warning)))?;
        }
        ensure!(
            !found.cases.is_empty(),
            "there are no cases in {}",
            shown(&problem.tests_folder())
        );
        let judge = match self.judge(problem) {
            Ok(judge) => judge,
            Err(error) => return finding("checker", Err(error)),
        };
        let (cases, _made) = self.make_recipes(&judge, found.cases)?;
        match self.verify_inputs(problem, &cases) {
            Ok(findings) => {
                findings.into_iter().try_for_each(|judged| finding("inputs", Ok(judged)))?
            }
            Err(error) => finding("inputs", Err(error))?,
        }
        if let Some(brute) = problem.program("brute") {
            finding(&name_of(brute), self.verify_brute(&judge, brute, &cases))?;
        }
        for submission in problem.submissions()? {
            let judged = match &submission.expectation {
                Some(expectation) => {
                    self.verify_submission(&judge, &submission.path, expectation, &cases)
                }
                None => Ok((Status::Skipped, "its folder's name promises no verdict".to_string())),
            };
            finding(&submission.name, judged)?;
        }
        Ok(())
    }

    fn verify_inputs(&self, problem: &Problem, cases: &[Case]) -> Result<Vec<(Status, String)>> {
        let validator = self.validator(problem, self.signature(problem)?)?;
        let (mut findings, mut faults): (Vec<_>, Vec<String>) = (
            validator.skipped.iter().map(|why| (Status::Skipped, why.clone())).collect(),
            Vec::new(),
        );
        let work = |worker: &mut Worker, index: usize| {
            let (test, path) = (Test::load(problem, &cases[index])?, shown(&cases[index].input));
            match validator.by_description(&test)? {
                Some((line, fault)) => Ok(Some(format!("{path}, line {line}: {fault}"))),
                None => Ok(validator
                    .by_programs(worker, &test)?
                    .map(|fault| format!("{path}: {fault}"))),
            }
        };
        self.in_order(0..cases.len(), work, |_, _, fault| {
            faults.extend(fault);
            Ok(ControlFlow::Continue(()))
        })?;
        findings.extend(faults.iter().take(LISTED).map(|fault| (Status::Unsound, fault.clone())));
        findings.extend(match faults.len() {
            0 if validator.is_empty() => Some((
                Status::Skipped,
                "there is no input description or validator to check them with".to_string(),
            )),
            0 => Some((Status::Sound, format!("{} valid", count(cases.len(), "case")))),
            all => (all > LISTED)
                .then(|| (Status::Unsound, format!("{} more are invalid", all - LISTED))),
        });
        Ok(findings)
    }

    /// The verdicts up to the first for which `is_enough`, or the compiler's first line.
    fn verdicts(
        &self,
        judge: &Judge,
        path: &Path,
        cases: &[Case],
        is_enough: impl Fn(&[Judged]) -> bool + Sync,
    ) -> Result<Result<Vec<Judged>, String>> {
        let program = match self.build(judge.problem, path, cases.len())? {
            Built::Program(program) => program,
            Built::Rejected(messages) => {
                return Ok(Err(format!(
                    "CE: {}",
                    messages.lines().find(|line| line.contains("rror")).unwrap_or_default()
                )));
            }
        };
        let (crowd, mut all) = (self.crowd(cases.len()), Vec::new());
        let work = |worker: &mut Worker, index: usize| {
            judge.judge_case(&crowd, worker, &program, &cases[index])
        };
        self.in_order(0..cases.len(), work, |_, index, (outcome, _)| {
            ensure!(
                outcome.verdict != Verdict::JudgeError,
                "JE on {}: {}",
                cases[index].name,
                outcome.message
            );
            all.push((cases[index].name.clone(), outcome.verdict, outcome.message));
            Ok(if is_enough(&all) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(Ok(all))
    }

    fn verify_brute(&self, judge: &Judge, path: &Path, cases: &[Case]) -> Result<(Status, String)> {
        let is_too_much = |(_, verdict, reason): &&Judged| {
            matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
                || reason.starts_with("stack overflow")
                || reason.starts_with("an allocation failed")
        };
        // Smallest first, so that a few timeouts speak for all the larger cases.
        let mut by_size = cases.to_vec();
        by_size.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
        let all = match self.verdicts(judge, path, &by_size, |all| {
            all.len() >= 3 && all.iter().rev().take(3).all(|judged| is_too_much(&judged))
        })? {
            Ok(all) => all,
            Err(rejection) => return Ok((Status::Unsound, rejection)),
        };
        let agreed = all.iter().filter(|(_, verdict, _)| *verdict == Verdict::Accepted).count();
        Ok(
            match all
                .iter()
                .filter(|judged| !is_too_much(judged))
                .find(|(_, verdict, _)| verdict.is_failure())
            {
                Some((case, verdict, reason)) => {
                    (Status::Unsound, format!("{verdict} on {case}: {reason}"))
                }
                None if agreed == 0 => {
                    (Status::Skipped, "it finishes no case that has an answer".to_string())
                }
                None if agreed == cases.len() => {
                    (Status::Sound, format!("agrees on {}", count(agreed, "case")))
                }
                None => (
                    Status::Sound,
                    format!("agrees on the {agreed} of {} cases that it can finish", cases.len()),
                ),
            },
        )
    }

    fn verify_submission(
        &self,
        judge: &Judge,
        path: &Path,
        expectation: &Expectation,
        cases: &[Case],
    ) -> Result<(Status, String)> {
        // One timeout is enough of a slow submission.
        let is_enough = |all: &[Judged]| {
            all.last().is_some_and(|&(_, verdict, _)| {
                !expectation.allows(verdict)
                    || (verdict == Verdict::TimeLimit && expectation.required.contains(&verdict))
            })
        };
        let all = match self.verdicts(judge, path, cases, is_enough)? {
            Ok(all) => all,
            Err(rejection) => return Ok((Status::Unsound, rejection)),
        };
        let wanted = if expectation.required.is_empty() {
            &expectation.permitted
        } else {
            &expectation.required
        };
        let wanted = wanted.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ");
        let failure = all.iter().find(|(_, verdict, _)| verdict.is_failure());
        let required = all.iter().find(|(_, verdict, _)| expectation.required.contains(verdict));
        let got =
            |judged: Option<&Judged>| match judged.filter(|(_, verdict, _)| verdict.is_failure()) {
                Some((case, verdict, _)) => format!("{verdict} on {case}"),
                None if all.iter().all(|(_, verdict, _)| *verdict == Verdict::Unchecked) => {
                    "UNCHECKED".to_string()
                }
                None => "AC".to_string(),
            };
        Ok(match all.iter().find(|(_, verdict, _)| !expectation.allows(*verdict)) {
            Some((case, verdict, reason)) => {
                (Status::Unsound, format!("expected {wanted}, got {verdict} on {case}: {reason}"))
            }
            None if required.is_none() && !expectation.required.is_empty() => {
                (Status::Unsound, format!("expected {wanted}, got {}", got(failure)))
            }
            None => (Status::Sound, got(required.or(failure))),
        })
    }
}
