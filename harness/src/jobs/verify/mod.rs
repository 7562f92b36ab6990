//! Whether a problem is itself sound.

mod results;

pub use results::{Detail, Event, Finding, Got, Judged, Soundness, Verified, VerifyResult};

use crate::base::language::Unavailable;
use crate::base::paths::{name_of, shown};
use crate::base::verdict::Verdict;
use crate::compile::Built;
use crate::judge::{Cause, Judge, Test, Worker};
use crate::session::{Session, profile_for};
use crate::workspace::{Case, Expectation, Protocol};
use anyhow::{Result, ensure};
use std::ops::ControlFlow;
use std::path::Path;

/// No more invalid inputs than this are listed.
const LISTED: usize = 10;
/// After so many cases in a row that are too much for the brute force, the larger are left out.
const BRUTE_TRIES: usize = 3;

/// With `is_strict`, a problem of which something was skipped is not sound.
pub fn verify(
    session: &Session,
    problems: &[String],
    is_strict: bool,
    listener: &mut dyn FnMut(Event),
) -> Result<VerifyResult> {
    let mut verified = Vec::new();
    for name in problems {
        listener(Event::Started(name));
        let mut findings = Vec::new();
        let mut found = |subject: &str, detail: Result<Detail>| -> Result<()> {
            session.cancel.check()?;
            let detail = detail.unwrap_or_else(|error| match format!("{error:#}") {
                text if error.is::<Unavailable>() => Detail::Unavailable(text),
                text => Detail::Error(text),
            });
            let finding =
                Finding { subject: subject.to_string(), status: detail.soundness(), detail };
            listener(Event::Found(&finding));
            findings.push(finding);
            Ok(())
        };
        if let Err(error) = verify_problem(session, name, &mut found) {
            found("problem", Ok(Detail::Error(format!("{error:#}"))))?;
        }
        let is_sound = findings.iter().all(|finding| {
            finding.status == Soundness::Ok || (finding.status == Soundness::Skipped && !is_strict)
        });
        verified.push(Verified { name: name.clone(), is_sound, findings });
    }
    Ok(VerifyResult { problems: verified })
}

/// Reports on the inputs, the brute force and each submission.
fn verify_problem(
    session: &Session,
    name: &str,
    found: &mut dyn FnMut(&str, Result<Detail>) -> Result<()>,
) -> Result<()> {
    let problem = session.workspace.problem(name)?;
    let files = problem.cases()?;
    for warning in files.warnings() {
        found("tests", Ok(Detail::Warning(warning)))?;
    }
    ensure!(!files.cases.is_empty(), "there are no cases in {}", shown(&problem.tests_folder()));
    let judge = match session.judge(&problem) {
        Ok(judge) => judge,
        Err(error) => return found("checker", Err(error)),
    };
    let (cases, _made) = session.make_recipes(&judge, files.cases)?;
    let verifier = Verifier { session, judge: &judge, cases: &cases };
    match verifier.inputs() {
        Ok(details) => details.into_iter().try_for_each(|detail| found("inputs", Ok(detail)))?,
        Err(error) => found("inputs", Err(error))?,
    }
    if let Some(brute) = problem.program("brute") {
        found(&name_of(brute), verifier.brute(brute))?;
    }
    for submission in problem.submissions()? {
        let detail = match &submission.expectation {
            Some(expectation) => verifier.submission(&submission.path, expectation),
            None => Ok(Detail::NoExpectation),
        };
        found(&submission.name, detail)?;
    }
    Ok(())
}

struct Verifier<'a> {
    session: &'a Session<'a>,
    judge: &'a Judge<'a>,
    cases: &'a [Case],
}

impl Verifier<'_> {
    fn inputs(&self) -> Result<Vec<Detail>> {
        let Verifier { session, judge, cases } = self;
        let validator =
            session.validator(judge.problem, session.workspace.signature(judge.problem)?)?;
        let mut details: Vec<Detail> =
            validator.skipped.iter().cloned().map(Detail::Unavailable).collect();
        let mut invalid = 0;
        let work = |worker: &mut Worker, index: usize| {
            validator.fault_in(worker, &Test::load(judge.problem, &cases[index])?)
        };
        session.in_order(0..cases.len(), work, |_, index, fault| {
            invalid += usize::from(fault.is_some());
            if invalid <= LISTED {
                details.extend(
                    fault.map(|fault| Detail::InvalidInput(cases[index].input.clone(), fault)),
                );
            }
            Ok(ControlFlow::Continue(()))
        })?;
        match invalid {
            0 if validator.is_empty() => details.push(Detail::NoValidator {
                has_description: judge.problem.settings.input.is_some(),
            }),
            0 => details.push(Detail::ValidInputs(cases.len())),
            1..=LISTED => {}
            _ => details.push(Detail::MoreInvalidInputs(invalid - LISTED)),
        }
        Ok(details)
    }

    /// What came of the cases, up to the first for which `is_enough`; or the compiler's messages.
    fn judge_until(
        &self,
        path: &Path,
        cases: &[Case],
        score_counts_as: Option<Verdict>,
        is_enough: &(dyn Fn(&[Judged]) -> bool + Sync),
    ) -> Result<Result<Vec<Judged>, String>> {
        let Verifier { session, judge, .. } = self;
        let program = match session.build(judge.problem, path, profile_for(cases.len()))? {
            Built::Program(program) => program,
            Built::Rejected(messages) => return Ok(Err(messages)),
        };
        let contention = session.contention(cases.len());
        let mut all = Vec::new();
        let work = |worker: &mut Worker, index: usize| {
            let test = Test::load(judge.problem, &cases[index])?;
            Ok(judge.judge_in_parallel(&contention, worker, &program, &test)?.cause)
        };
        session.in_order(0..cases.len(), work, |_, index, cause| {
            let case = cases[index].name.clone();
            ensure!(cause.verdict() != Verdict::JudgeError, "JE on {case}: {cause}");
            let is_score = matches!(&cause, Cause::Ruled(ruling) if ruling.is_score());
            all.push(Judged {
                case,
                verdict: score_counts_as.filter(|_| is_score).unwrap_or(cause.verdict()),
                lacks_pypy: program.first.source.lacks_pypy && matches!(cause, Cause::CpuLimit(_)),
                cause,
            });
            Ok(if is_enough(&all) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(Ok(all))
    }

    fn brute(&self, path: &Path) -> Result<Detail> {
        // Smallest first, so that a few timeouts speak for all the larger cases.
        let mut by_size = self.cases.to_vec();
        by_size.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
        let is_enough = |all: &[Judged]| {
            all.iter().rev().take_while(|judged| judged.cause.is_exhaustion()).count()
                >= BRUTE_TRIES
        };
        let all = match self.judge_until(path, &by_size, None, &is_enough)? {
            Ok(all) => all,
            Err(messages) => return Ok(Detail::DoesNotCompile(messages)),
        };
        let agreed = all.iter().filter(|judged| judged.verdict == Verdict::Accepted).count();
        let is_wrong =
            |Judged { cause, .. }: &Judged| cause.verdict().is_failure() && !cause.is_exhaustion();
        Ok(match all.into_iter().find(is_wrong) {
            Some(judged) => Detail::BruteFails(judged),
            None if agreed == 0 => Detail::BruteFinishesNothing,
            None => Detail::BruteAgrees { agreed, cases: self.cases.len() },
        })
    }

    fn submission(&self, path: &Path, expectation: &Expectation) -> Result<Detail> {
        let Expectation { required, permitted } = expectation;
        // One timeout is enough of a slow submission.
        let is_enough = |all: &[Judged]| {
            all.last().map(|last| last.verdict).is_some_and(|verdict| {
                !expectation.allows(verdict)
                    || (verdict == Verdict::TimeLimit && required.contains(&verdict))
            })
        };
        // To Kattis a scored output is accepted, and only keeps a submission from full marks.
        let wants_any_fault =
            [Verdict::WrongAnswer, Verdict::TimeLimit].iter().all(|fault| required.contains(fault));
        let score_counts_as = (self.judge.problem.settings.protocol == Protocol::Kattis)
            .then_some(if wants_any_fault { Verdict::WrongAnswer } else { Verdict::Accepted });
        let all = match self.judge_until(path, self.cases, score_counts_as, &is_enough)? {
            Ok(all) => all,
            Err(messages) => return Ok(Detail::DoesNotCompile(messages)),
        };
        let first = |is_wanted: &dyn Fn(Verdict) -> bool| {
            all.iter().find(|judged| is_wanted(judged.verdict)).cloned()
        };
        let wanted = if required.is_empty() { permitted } else { required }.clone();
        if let Some(got) = first(&|verdict| !expectation.allows(verdict)) {
            return Ok(Detail::Forbidden { wanted, got });
        }
        let meeting = first(&|verdict| required.contains(&verdict));
        let is_met = meeting.is_some() || required.is_empty();
        let is_open_score = |judged: &&Judged| {
            judged.verdict == Verdict::Unchecked && matches!(judged.cause, Cause::Ruled(_))
        };
        if let Some(judged) = all.iter().find(is_open_score).filter(|_| !is_met) {
            return Ok(Detail::Undecided(judged.clone()));
        }
        let got = match meeting.or(first(&Verdict::is_failure)) {
            Some(judged) if judged.verdict.is_failure() => Got::Failure(judged),
            _ if first(&|verdict| verdict != Verdict::Unchecked).is_none() => {
                Got::Clean(Verdict::Unchecked)
            }
            _ => Got::Clean(Verdict::Accepted),
        };
        Ok(if is_met { Detail::AsExpected(got) } else { Detail::Lacking { wanted, got } })
    }
}
