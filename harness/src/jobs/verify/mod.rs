//! `verify`: checks a problem itself. Its inputs must be valid, its brute force must agree with the
//! answers, and each submission must get the verdict that it is kept for.

mod results;

pub use results::{
    Detail, Event, Finding, JudgedCase, Soundness, SubmissionOutcome, VerifiedProblem, VerifyResult,
};

use crate::base::language::Unavailable;
use crate::base::paths::{name_of, shown};
use crate::base::verdict::Verdict;
use crate::compile::Built;
use crate::judge::{Cause, Judge, Test, Worker};
use crate::session::{Distrust, Session, Trust, TrustedPaths, profile_for};
use crate::workspace::{Case, Expectation, Protocol};
use anyhow::{Result, ensure};
use std::ops::ControlFlow;
use std::path::Path;

/// The most invalid inputs to list one by one.
const MOST_LISTED: usize = 10;
/// After the brute force breaks a limit on this many cases in a row, the larger ones are left out.
const BRUTE_TRIES: usize = 3;

/// With `is_strict`, a problem is not sound if any of its checks had to be skipped.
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
        let mut report = |subject: &str, detail: Result<Detail>| -> Result<()> {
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
        if let Err(error) = verify_problem(session, name, &mut report) {
            report("problem", Ok(Detail::Error(format!("{error:#}"))))?;
        }
        let is_sound = findings.iter().all(|finding| {
            finding.status == Soundness::Ok || (finding.status == Soundness::Skipped && !is_strict)
        });
        verified.push(VerifiedProblem { name: name.clone(), is_sound, findings });
    }
    Ok(VerifyResult { problems: verified })
}

/// Reports on the inputs, the brute force, the reference and each submission.
fn verify_problem(
    session: &Session,
    name: &str,
    report: &mut dyn FnMut(&str, Result<Detail>) -> Result<()>,
) -> Result<()> {
    let problem = session.workspace.problem(name)?;
    let files = problem.cases()?;
    for warning in files.warnings() {
        report("tests", Ok(Detail::Warning(warning)))?;
    }
    ensure!(!files.cases.is_empty(), "there are no cases in {}", shown(&problem.tests_folder()));
    let judge = match session.judge(&problem) {
        Ok(judge) => judge,
        Err(error) => return report("checker", Err(error)),
    };
    let (cases, _recipe_files) = session.make_recipes(&judge, files.cases)?;
    let verifier = Verifier { session, judge: &judge, cases: &cases };
    match verifier.check_inputs() {
        Ok(details) => details.into_iter().try_for_each(|detail| report("inputs", Ok(detail)))?,
        Err(error) => report("inputs", Err(error))?,
    }
    if let Some(brute) = problem.program("brute") {
        report(&name_of(brute), verifier.check_brute(brute))?;
    }
    if let Some(reference) = TrustedPaths::of(&problem).reference {
        report(&name_of(&reference), verifier.check_reference(&reference))?;
    }
    for submission in problem.submissions()? {
        let detail = match &submission.expectation {
            Some(expectation) => verifier.check_submission(&submission.path, expectation),
            None => Ok(Detail::NoExpectation),
        };
        report(&submission.name, detail)?;
    }
    Ok(())
}

struct Verifier<'a> {
    session: &'a Session<'a>,
    judge: &'a Judge<'a>,
    cases: &'a [Case],
}

impl Verifier<'_> {
    fn check_inputs(&self) -> Result<Vec<Detail>> {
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
            if invalid <= MOST_LISTED {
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
            1..=MOST_LISTED => {}
            _ => details.push(Detail::MoreInvalidInputs(invalid - MOST_LISTED)),
        }
        Ok(details)
    }

    /// Judges the program at `path` on the cases in order, until `is_enough` says so. The inner
    /// error holds the compiler's messages. A scored output counts as `score_counts_as`, if that is
    /// given.
    fn judge_until(
        &self,
        path: &Path,
        cases: &[Case],
        score_counts_as: Option<Verdict>,
        is_enough: &(dyn Fn(&[JudgedCase]) -> bool + Sync),
    ) -> Result<Result<Vec<JudgedCase>, String>> {
        let Verifier { session, judge, .. } = self;
        let program = match session.build(judge.problem, path, profile_for(cases.len()))? {
            Built::Program(program) => program,
            Built::Rejected(messages) => return Ok(Err(messages)),
        };
        let contention = session.contention(cases.len());
        let mut judged_cases = Vec::new();
        let work = |worker: &mut Worker, index: usize| {
            let test = Test::load(judge.problem, &cases[index])?;
            Ok(judge.judge_in_parallel(&contention, worker, &program, &test)?.cause)
        };
        session.in_order(0..cases.len(), work, |_, index, cause| {
            let case = cases[index].name.clone();
            ensure!(cause.verdict() != Verdict::JudgeError, "JE on {case}: {cause}");
            let is_score = matches!(&cause, Cause::Ruled(ruling) if ruling.is_score());
            judged_cases.push(JudgedCase {
                case,
                verdict: score_counts_as.filter(|_| is_score).unwrap_or(cause.verdict()),
                lacks_pypy: program.first.source.lacks_pypy && matches!(cause, Cause::CpuLimit(_)),
                cause,
            });
            Ok(if is_enough(&judged_cases) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(Ok(judged_cases))
    }

    fn check_brute(&self, path: &Path) -> Result<Detail> {
        // The smallest cases run first, so that after a few timeouts the rest can be left out.
        let mut by_size = self.cases.to_vec();
        by_size.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
        let is_enough = |judged_cases: &[JudgedCase]| {
            judged_cases.iter().rev().take_while(|judged| judged.cause.is_exhaustion()).count()
                >= BRUTE_TRIES
        };
        let judged_cases = match self.judge_until(path, &by_size, None, &is_enough)? {
            Ok(judged_cases) => judged_cases,
            Err(messages) => return Ok(Detail::DoesNotCompile(messages)),
        };
        let agreed =
            judged_cases.iter().filter(|judged| judged.verdict == Verdict::Accepted).count();
        let is_wrong = |JudgedCase { cause, .. }: &JudgedCase| {
            cause.verdict().is_failure() && !cause.is_exhaustion()
        };
        Ok(match judged_cases.into_iter().find(is_wrong) {
            Some(judged) => Detail::BruteFails(judged),
            None if agreed == 0 => Detail::BruteFinishesNothing,
            None => Detail::BruteAgrees { agreed, cases: self.cases.len() },
        })
    }

    /// It gets the trial that it would get before a search, and nothing of its code is shown.
    fn check_reference(&self, path: &Path) -> Result<Detail> {
        let Verifier { session, judge, .. } = self;
        let source = session.workspace.source(judge.problem, path)?;
        Ok(match session.try_on_cases(judge, &source, Trust::Reference)? {
            Ok(trusted) => Detail::ReferencePasses(trusted.accepted),
            Err(Distrust::DoesNotCompile(_)) => Detail::ReferenceFails(None),
            Err(Distrust::Fails { case, cause }) => {
                Detail::ReferenceFails(Some((case, cause.verdict())))
            }
        })
    }

    fn check_submission(&self, path: &Path, expectation: &Expectation) -> Result<Detail> {
        let Expectation { required, permitted } = expectation;
        // Stop at a verdict that is not allowed, or at the first timeout of a submission that needs
        // one.
        let is_enough = |judged_cases: &[JudgedCase]| {
            judged_cases.last().map(|last| last.verdict).is_some_and(|verdict| {
                !expectation.allows(verdict)
                    || (verdict == Verdict::TimeLimit && required.contains(&verdict))
            })
        };
        // Kattis accepts any output that gets a score. A score counts as a failure only for a
        // submission that is expected to fail in any way, such as one in `partially_accepted`.
        let expects_any_failure =
            [Verdict::WrongAnswer, Verdict::TimeLimit].iter().all(|fault| required.contains(fault));
        let score_counts_as = (self.judge.problem.settings.protocol == Protocol::Kattis)
            .then_some(if expects_any_failure { Verdict::WrongAnswer } else { Verdict::Accepted });
        let judged_cases = match self.judge_until(path, self.cases, score_counts_as, &is_enough)? {
            Ok(judged_cases) => judged_cases,
            Err(messages) => return Ok(Detail::DoesNotCompile(messages)),
        };
        let first = |is_wanted: &dyn Fn(Verdict) -> bool| {
            judged_cases.iter().find(|judged| is_wanted(judged.verdict)).cloned()
        };
        let wanted = if required.is_empty() { permitted } else { required }.clone();
        if let Some(got) = first(&|verdict| !expectation.allows(verdict)) {
            return Ok(Detail::Forbidden { wanted, got });
        }
        let required_case = first(&|verdict| required.contains(&verdict));
        let is_met = required_case.is_some() || required.is_empty();
        let is_open_score = |judged: &&JudgedCase| {
            judged.verdict == Verdict::Unchecked && matches!(judged.cause, Cause::Ruled(_))
        };
        if let Some(judged) = judged_cases.iter().find(is_open_score).filter(|_| !is_met) {
            return Ok(Detail::Undecided(judged.clone()));
        }
        let got = match required_case.or(first(&Verdict::is_failure)) {
            Some(judged) if judged.verdict.is_failure() => SubmissionOutcome::Failure(judged),
            _ if first(&|verdict| verdict != Verdict::Unchecked).is_none() => {
                SubmissionOutcome::Clean(Verdict::Unchecked)
            }
            _ => SubmissionOutcome::Clean(Verdict::Accepted),
        };
        Ok(if is_met { Detail::AsExpected(got) } else { Detail::Lacking { wanted, got } })
    }
}
