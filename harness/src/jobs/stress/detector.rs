//! The ways of finding a fault in a solution.
//!
//! Once the solution has run on an input, each detector looks at the run in turn, and the first
//! that finds a fault ends the trial. The search, the shrinker and the report see only the
//! `Finding`. So a new way needs an implementation of `Detector` and a line in `detectors`.

use crate::base::blob::Blob;
use crate::base::files::read_text;
use crate::base::language::Family;
use crate::base::text::escape::brief;
use crate::base::units::Size;
use crate::compare::{Comparison, compare};
use crate::compile::Program;
use crate::judge::{Cause, Judge, Outcome, Run, Solution, Test, Worker};
use crate::session::Session;
use anyhow::Result;

/// What an earlier test leaves behind shows on small inputs, so larger ones are not split.
const LARGEST_TO_SPLIT: Size = Size(64 << 10);

pub trait Detector: Sync {
    /// The fault that it finds, if any. `outcome` is the solution's judged run on `test`.
    fn detect(&self, worker: &mut Worker, test: &Test, outcome: &Outcome) -> Result<Option<Cause>>;
}

/// The position of a detector in the order in which they are asked.
#[derive(Clone, Copy, PartialEq)]
pub struct DetectorId(usize);

impl DetectorId {
    pub const JUDGE: DetectorId = DetectorId(0);
}

/// A fault, and the detector that found it.
#[derive(Clone)]
pub struct Finding {
    pub detector: DetectorId,
    pub cause: Cause,
}

impl Finding {
    pub fn of_judge(outcome: &Outcome) -> Finding {
        Finding { detector: DetectorId::JUDGE, cause: outcome.cause.clone() }
    }

    /// Whether the two are likely to show the same bug. Shrinking keeps to one bug.
    pub fn is_like(&self, other: &Finding) -> bool {
        self.detector == other.detector && self.cause.verdict() == other.cause.verdict()
    }
}

/// The detectors that suit a problem, in the order in which they are asked.
pub struct Detectors<'a>(Vec<Box<dyn Detector + 'a>>);

pub fn detectors<'a>(
    session: &Session,
    judge: &'a Judge<'a>,
    solution: &'a Solution,
    knows_answers: bool,
) -> Result<Detectors<'a>> {
    let mut detectors: Vec<Box<dyn Detector>> = vec![Box::new(JudgeVerdict)];
    // Where answers are known, each of these faults shows as a wrong answer, at no extra cost.
    if !knows_answers {
        detectors.extend(needing_no_answer(session, judge, &solution.first)?);
    }
    Ok(Detectors(detectors))
}

fn needing_no_answer<'a>(
    session: &Session,
    judge: &'a Judge<'a>,
    program: &'a Program,
) -> Result<Vec<Box<dyn Detector + 'a>>> {
    let mut detectors: Vec<Box<dyn Detector>> = Vec::new();
    if let Some(program) = session.checked_build(program)? {
        detectors.push(Box::new(CheckedBuild { judge, program }));
    }
    if has_one_answer(judge) && has_separate_tests(judge) {
        detectors.push(Box::new(EarlierTests { judge, program }));
    }
    Ok(detectors)
}

/// The fault behind a run that has failed, if a detector that needs no answer finds one.
pub fn explanation(
    session: &Session,
    judge: &Judge,
    program: &Program,
    worker: &mut Worker,
    (test, outcome): (&Test, &Outcome),
) -> Result<Option<Cause>> {
    let detectors = Detectors(needing_no_answer(session, judge, program)?);
    Ok(detectors.first_finding(worker, test, outcome, None)?.map(|finding| finding.cause))
}

/// Whether two outputs that differ cannot both be right.
fn has_one_answer(judge: &Judge) -> bool {
    judge.compares() && !judge.problem.settings.several_answers
}

/// A description's `t` may also count queries, which build on each other. The statement tells.
fn has_separate_tests(judge: &Judge) -> bool {
    let statement =
        read_text(&judge.problem.folder.join("statement.md")).unwrap_or_default().to_lowercase();
    !statement.contains("quer")
        || ["test case", "testcase", "tests"].iter().any(|words| statement.contains(words))
}

/// The first tokens at which two outputs of the solution differ, by the problem's rules.
fn difference(judge: &Judge, first: &Blob, second: &Blob) -> Result<Option<[String; 2]>> {
    let Comparison::Different(difference) =
        compare(first, second, 0, &judge.problem.settings.compare)?
    else {
        return Ok(None);
    };
    let token_at = |text: &Blob, offset: u64| -> Result<String> {
        let rest = text.slice(offset, 40)?;
        let mut tokens = rest.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        Ok(tokens.next().map_or("nothing".to_string(), |token| brief(token, 40)))
    };
    Ok(Some([
        token_at(first, difference.in_answer.offset)?,
        token_at(second, difference.in_output.offset)?,
    ]))
}

impl Detectors<'_> {
    /// Asks the detectors in order. If `last` is given, those after it are not asked.
    pub fn first_finding(
        &self,
        worker: &mut Worker,
        test: &Test,
        outcome: &Outcome,
        last: Option<DetectorId>,
    ) -> Result<Option<Finding>> {
        let count = last.map_or(self.0.len(), |last| last.0 + 1);
        for (position, detector) in self.0.iter().take(count).enumerate() {
            if let Some(cause) = detector.detect(worker, test, outcome)? {
                return Ok(Some(Finding { detector: DetectorId(position), cause }));
            }
        }
        Ok(None)
    }
}

/// Finds what the judge rejects: a crash, a broken limit, or an output that is wrong by the
/// trusted program's answer, the checker or the interactor.
struct JudgeVerdict;

impl Detector for JudgeVerdict {
    fn detect(&self, _: &mut Worker, _: &Test, outcome: &Outcome) -> Result<Option<Cause>> {
        Ok(outcome.verdict().is_failure().then(|| outcome.cause.clone()))
    }
}

/// Runs the solution again, built with overflow checks and debug assertions. In C and C++, that
/// build also fills each variable that has no value with a pattern.
struct CheckedBuild<'a> {
    judge: &'a Judge<'a>,
    program: Program,
}

impl Detector for CheckedBuild<'_> {
    fn detect(&self, worker: &mut Worker, test: &Test, outcome: &Outcome) -> Result<Option<Cause>> {
        let (run, check) = self.judge.checked_run(worker, &self.program, test)?;
        let are_comparable = self.program.source.language.family == Family::C
            && has_one_answer(self.judge)
            && run.failure.is_none()
            && outcome.run.failure.is_none();
        if check.is_some() || !are_comparable {
            return Ok(check.map(Cause::FailedCheck));
        }
        Ok(difference(self.judge, &outcome.run.output, &run.output)?.map(Cause::Uninitialised))
    }
}

/// Runs the last test of an input alone. Its output must not depend on the tests before it.
struct EarlierTests<'a> {
    judge: &'a Judge<'a>,
    program: &'a Program,
}

impl Detector for EarlierTests<'_> {
    fn detect(&self, worker: &mut Worker, test: &Test, outcome: &Outcome) -> Result<Option<Cause>> {
        let Run { output, failure, .. } = &outcome.run;
        if failure.is_some() || test.input.len().max(output.len()) > LARGEST_TO_SPLIT.0 {
            return Ok(None);
        }
        let Some((number, tokens)) = self.last_alone(worker, test, output)? else {
            return Ok(None);
        };
        // If a sample's own answer depends on earlier tests, then the right output does.
        for sample in self.judge.problem.samples()? {
            let sample = Test::load(self.judge.problem, &sample)?;
            if let Some(answer) = sample.cleaned_answer()?
                && self.last_alone(worker, &sample, answer)?.is_some()
            {
                return Ok(None);
            }
        }
        Ok(Some(Cause::DependsOnEarlierTests { number, tokens }))
    }
}

impl EarlierTests<'_> {
    /// The number of the last test, and the tokens at which its output alone differs from the end
    /// of `output`.
    fn last_alone(
        &self,
        worker: &mut Worker,
        test: &Test,
        output: &Blob,
    ) -> Result<Option<(usize, [String; 2])>> {
        let problem = self.judge.problem;
        let description = problem.description_of_cases();
        let tests = description.and_then(|description| description.split_tests(&test.input));
        let Some(tests @ [_, .., last]) = tests.as_deref() else { return Ok(None) };
        let input = format!("1\n{last}").into();
        // Some problems have at least two tests, or a number of tests that is not the first line.
        if description
            .is_some_and(|description| !matches!(description.validate(&input, None), Ok(None)))
        {
            return Ok(None);
        }
        let run = self.judge.run(worker, self.program, &input, problem.limits())?;
        let [alone, together] = [run.output.to_text()?, output.to_text()?];
        let is_numbered = alone.contains('#') || alone.to_lowercase().starts_with("case");
        if run.failure.is_some() || is_numbered {
            return Ok(None);
        }
        let lines: Vec<&str> = together.trim_end().lines().collect();
        let end = lines[lines.len().saturating_sub(alone.trim().lines().count())..].join("\n");
        // A solution that prints no line breaks is right on many judges.
        if together
            .split_whitespace()
            .rev()
            .zip(alone.split_whitespace().rev())
            .all(|(a, b)| a == b)
        {
            return Ok(None);
        }
        let is_test_number = |tokens: &[String; 2]| {
            let number =
                |token: &String| token.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
            tokens.each_ref().map(number) == [Some(1), Some(tests.len())]
                && alone.trim_start().starts_with(&tokens[0])
                && alone.split_whitespace().count() > 1
        };
        let tokens = difference(self.judge, &run.output, &end.into())?;
        Ok(tokens.filter(|tokens| !is_test_number(tokens)).map(|tokens| (tests.len(), tokens)))
    }
}
