//! Finds an input on which a solution fails, shrinks it and saves it.

mod cases;
mod corpus;
mod ladder;
mod planner;
mod programs;
mod results;
mod search;
mod shrink;
mod sizes;

pub use results::{BruteFailure, Found, Note, Progress, StressResult, Tally};
pub use search::Budget;

use crate::compare::Excerpt;
use crate::judge::{Cause, Evidence, Hint, Solution};
use crate::session::Session;
use crate::workspace::{Case, Problem};
use anyhow::Result;
use programs::{Failure, Hunt, Round};
use std::collections::HashSet;
use std::path::Path;

/// A shrunk input is short, so more of it is shown than of a case.
const INPUT_LINES: usize = 20;

/// What to look for.
pub struct Request<'a> {
    pub budget: Budget,
    /// The name of a case to shrink, in place of a search.
    pub case: Option<&'a String>,
    /// The solution whose outputs are the answers.
    pub brute: Option<&'a Path>,
    /// `None` saves a failure unless its input may be illegal.
    pub saves: Option<bool>,
}

pub fn stress(
    session: &Session,
    problem: &Problem,
    solution: &Solution,
    Request { budget, case, brute, saves }: Request,
    progress: &mut (dyn FnMut(Progress) + Send),
) -> Result<StressResult> {
    let judge = session.judge(problem)?;
    let case = case.map(|name| problem.only_case(name)).transpose()?;
    let hunt = Hunt::new(session, &judge, solution, brute, case.is_some())?;
    let mut tally = Tally::default();
    let mut passed = HashSet::new();
    let failure = match &case {
        Some(case) => {
            let (made, _files) = session.make_recipes(&judge, vec![case.clone()])?;
            session.with_worker(|worker| hunt.failure_on(worker, &made[0]))?
        }
        None => hunt.search(&budget, &mut tally, &mut passed, progress)?,
    };
    let mut result = StressResult {
        problem: problem.name.clone(),
        seed: budget.seed,
        tally,
        case: case.as_ref().map(|case| case.name.clone()),
        failure: None,
        knows_answers: hunt.knows_answers(),
    };
    let Some(mut failure) = failure else { return Ok(result) };

    let first_input = failure.test.input.clone();
    let shrunk = hunt.preparing_to_explain(failure.outcome.verdict(), || {
        hunt.minimise(&mut failure, budget.shrinking, &passed, progress)
    });
    let spent_budget = shrunk.as_ref().ok().copied().flatten();
    let explained = shrunk.and_then(|_| hunt.explain(&failure));
    result.tally.steered_by_time |= spent_budget.is_some();
    let was_interrupted = session.cancel.check().is_err();
    let failed_check = if was_interrupted { explained.unwrap_or(None) } else { explained? };
    let Failure { test, outcome, overflow, .. } = failure;
    let cause = overflow.map_or(outcome.cause.clone(), Cause::FailedCheck);
    let mut hints = judge.hints(&solution.first, &test, &outcome);
    hints.extend(failed_check.map(Hint::FailedCheck));
    let is_new = case.is_none() || !test.input.is_clone_of(&first_input);
    let mut evidence = Evidence {
        input: Some(Excerpt::first_lines(&test.input, INPUT_LINES)?),
        ..Evidence::of(&solution.first, &test, &outcome)?
    };
    let mut artifacts = session.artifacts(problem, &solution.first.source.path);
    let kept = artifacts.keep_cut_texts(&mut evidence, (&test, &outcome), None);
    hints.extend(kept.err().map(|error| Hint::OutputNotKept(format!("{error:#}"))));
    // A shrunk output is mostly there to see.
    let outputs = evidence.sides.iter().map(|(_, found)| found).chain(&evidence.output);
    if !outputs.into_iter().any(Excerpt::hides_some) {
        evidence.output_file = None;
    }
    let mut found = Found {
        verdict: cause.verdict(),
        cause,
        hints,
        answer: test.cleaned_answer()?.cloned(),
        input: test.input,
        saved_as: None,
        unread: problem.doubts(),
        is_withheld: false,
        spent_budget,
        evidence,
        is_unchanged: !is_new,
        was_interrupted,
        saving_error: None,
    };
    found.save(problem, saves);
    result.failure = Some(found);
    Ok(result)
}

impl Found {
    /// `saves` is as in a [`Request`].
    pub fn save(&mut self, problem: &Problem, saves: Option<bool>) {
        self.is_withheld = saves.is_none() && !self.unread.is_empty();
        if saves.unwrap_or(!self.is_withheld) && !self.is_unchanged {
            // Trouble with saving must not lose the find.
            match self.add_case(problem) {
                Ok(name) => {
                    self.evidence.input_path = Some(problem.input_path(&name));
                    self.saved_as = Some(name);
                }
                Err(error) => self.saving_error = Some(error),
            }
        }
    }

    /// Returns the name of the case. One that an earlier run saved is not saved again.
    fn add_case(&self, problem: &Problem) -> Result<String> {
        let is_same = |case: &Case| {
            case.name.starts_with("stress-")
                && case.answers.is_empty() == self.answer.is_none()
                && problem
                    .read(&case.input)
                    .is_ok_and(|known| known.hash().ok() == self.input.hash().ok())
        };
        match problem.cases()?.cases.into_iter().find(is_same) {
            Some(case) => Ok(case.name),
            None => {
                problem.writer().add_numbered_case("stress-", &self.input, self.answer.as_ref())
            }
        }
    }
}
