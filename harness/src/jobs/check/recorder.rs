//! Turns outcomes into results, with as much detail as anyone will read.

use super::quick::in_own_line;
use super::{CaseResult, Event, Listener, Selection};
use crate::base::verdict::Verdict;
use crate::compare::Excerpt;
use crate::compile::Profile;
use crate::judge::{
    Cause, Crash, Evidence, FailedCheck, Hint, Judge, LARGE, Outcome, Panic, Solution, Test,
    Worker, is_unexplained,
};
use crate::process::Limits;
use crate::session::{Artifacts, Session};
use crate::workspace::{Case, OnlineJudge};
use anyhow::Result;

/// Of one problem's cases, so many keep their evidence and output.
const DETAILED_CASES: usize = 50;
/// So many lines are shown of the test that failed, or of an input in which it cannot be found.
const TEST_LINES: usize = 20;
const INPUT_LINES: usize = 40;

pub struct Recorder<'a> {
    session: &'a Session<'a>,
    judge: &'a Judge<'a>,
    solution: &'a Solution<'a>,
    /// The user named the cases, and wants all that there is to say.
    is_asked_for: bool,
    is_verbose: bool,
    detailed: usize,
    has_seen_failure: bool,
    /// Of the online judge's stack.
    has_seen_overflow: bool,
    artifacts: Artifacts<'a>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        session: &'a Session,
        judge: &'a Judge,
        solution: &'a Solution<'a>,
        selection: &Selection,
    ) -> Recorder<'a> {
        Recorder {
            session,
            judge,
            solution,
            is_asked_for: !selection.cases.is_empty(),
            is_verbose: selection.is_verbose,
            detailed: 0,
            has_seen_failure: false,
            has_seen_overflow: false,
            artifacts: session.artifacts(judge.problem, &solution.first.source.path),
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
        if (self.detailed < DETAILED_CASES || is_first_failure)
            && let Some(mut evidence) = self.evidence(case, &test, &outcome)?
        {
            self.detailed += 1;
            if has_failed && !is_large {
                result.hints.extend(self.invalidity(&test));
            }
            if is_first_failure && !is_large && !self.is_verbose {
                self.show_failing_test(worker, &mut evidence, &test, &outcome)?;
            }
            let kept =
                self.artifacts.complete(&mut evidence, (&test, &outcome), case.answers.first());
            result.hints.extend(kept.err().map(|error| Hint::OutputNotKept(format!("{error:#}"))));
            result.evidence = Some(Box::new(evidence));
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
        if !has_failed && !self.has_seen_overflow {
            let hint = self.overflow_there(worker, &test, &outcome)?;
            self.has_seen_overflow = hint.is_some();
            result.hints.extend(hint);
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

    fn evidence(&self, case: &Case, test: &Test, outcome: &Outcome) -> Result<Option<Evidence>> {
        let program = &self.solution.first;
        let run = &outcome.run;
        if outcome.verdict() == Verdict::Accepted && !self.is_verbose {
            let shows_stderr = self.is_asked_for
                || run.profile == Profile::Debug
                || program.source.leetcode.is_some();
            let has_prints = !run.printed.is_empty() || (shows_stderr && !run.stderr.is_empty());
            return has_prints.then(|| Evidence::of_prints(outcome)).transpose();
        }
        let mut evidence = Evidence::of(program, test, outcome)?;
        evidence.input_path = Some(case.input.clone());
        if self.is_verbose {
            evidence.uncut(test, outcome)?;
        }
        Ok(Some(evidence))
    }

    /// The start of an input with many tests seldom holds the one that failed.
    fn show_failing_test(
        &self,
        worker: &mut Worker,
        evidence: &mut Evidence,
        test: &Test,
        outcome: &Outcome,
    ) -> Result<()> {
        let is_cut = evidence.input.as_ref().is_some_and(|input| input.is_cut);
        let program = self.solution.build_of(outcome)?;
        if let Some((number, input)) =
            self.judge.failing_test(worker, program, (test, outcome), is_cut)?
        {
            evidence.test = Some(number);
            evidence.input = Some(Excerpt::first_lines(&input, TEST_LINES)?);
        } else if is_cut {
            let more = Excerpt::first_lines(&test.input, INPUT_LINES)?;
            let may_count_tests =
                more.lines.first().is_some_and(|line| line.trim().parse::<u32>().is_ok());
            if may_count_tests && !more.is_cut {
                evidence.input = Some(more);
            }
        }
        Ok(())
    }

    /// Runs the test again with the online judge's stack, if it used more memory than that.
    fn overflow_there(
        &self,
        worker: &mut Worker,
        test: &Test,
        outcome: &Outcome,
    ) -> Result<Option<Hint>> {
        let problem = self.judge.problem;
        let run = &outcome.run;
        let there = self.session.workspace.judge_for(problem, &self.solution.first.source);
        let Some(OnlineJudge { name, stack: Some(stack), .. }) = there else { return Ok(None) };
        if run.execution.memory <= *stack || run.profile == Profile::Debug {
            return Ok(None);
        }
        let limits = Limits { stack: *stack, ..problem.limits() };
        let again = self.judge.judge(worker, &self.solution.with_stack(*stack)?, test, limits)?;
        let crashes = matches!(again.verdict(), Verdict::RuntimeError | Verdict::MemoryLimit);
        Ok(crashes.then(|| Hint::OverflowsThere { judge: name.clone(), stack: *stack }))
    }

    fn invalidity(&self, test: &Test) -> Option<Hint> {
        let description = self.judge.problem.description_of_cases()?;
        description
            .validate(&test.input, self.solution.first.source.signature())
            .ok()?
            .map(Hint::InvalidCase)
    }
}
