//! Finds an input on which a solution fails, shrinks it and saves it.

mod hunt;
mod minimise;
mod results;
mod schedule;
mod search;

pub use results::{BruteFailure, Found, Note, Progress, StressResult, Tally};
pub use search::Budget;

use crate::compare::Excerpt;
use crate::judge::{Cause, Evidence, Hint, Solution, Test};
use crate::session::Session;
use crate::workspace::{Case, Problem};
use anyhow::Result;
use hunt::{Failure, Hunt, Round};

/// A shrunk input is short, so more of it is shown than of a case.
const INPUT_LINES: usize = 20;

pub fn stress(
    session: &Session,
    problem: &Problem,
    solution: &Solution,
    budget: &Budget,
    saves: bool,
    progress: &mut (dyn FnMut(Progress) + Send),
) -> Result<StressResult> {
    let judge = session.judge(problem)?;
    let hunt = Hunt::new(session, &judge, solution)?;
    let mut tally = Tally::default();
    let failure = hunt.search(budget, &mut tally, progress)?;
    let mut result = StressResult {
        problem: problem.name.clone(),
        seed: budget.seed,
        tally,
        failure: None,
        knows_answers: hunt.knows_answers(),
    };
    let Some(mut failure) = failure else { return Ok(result) };

    let explained = hunt.minimise(&mut failure, progress).and_then(|()| hunt.explain(&failure));
    let was_interrupted = session.cancel.check().is_err();
    let failed_check = if was_interrupted { explained.unwrap_or(None) } else { explained? };
    let Failure { test, outcome, overflow, .. } = failure;
    let cause = overflow.map_or(outcome.cause.clone(), Cause::FailedCheck);
    let mut hints = judge.hints(&solution.first, &test, &outcome);
    hints.extend(failed_check.map(Hint::FailedCheck));
    // Trouble with saving must not lose the find.
    let (saved_as, saving_error) = match saves.then(|| save(problem, &test)).transpose() {
        Ok(name) => (name, None),
        Err(error) => (None, Some(error)),
    };
    let evidence = Evidence {
        input_path: saved_as.as_ref().map(|name| problem.input_path(name)),
        input: Some(Excerpt::first_lines(&test.input, INPUT_LINES)?),
        ..Evidence::of(&solution.first, &test, &outcome)?
    };
    result.failure = Some(Found {
        verdict: cause.verdict(),
        cause,
        hints,
        answer: test.cleaned_answer()?.cloned(),
        input: test.input,
        saved_as,
        evidence,
        was_interrupted,
        saving_error,
    });
    Ok(result)
}

/// Returns the name of the case. One that an earlier run saved is not saved again.
fn save(problem: &Problem, test: &Test) -> Result<String> {
    let is_same = |case: &Case| {
        case.name.starts_with("stress-")
            && case.answers.is_empty() == test.answer.is_none()
            && problem
                .read(&case.input)
                .is_ok_and(|known| known.hash().ok() == test.input.hash().ok())
    };
    match problem.cases()?.cases.into_iter().find(is_same) {
        Some(case) => Ok(case.name),
        None => problem.writer().add_numbered_case("stress-", &test.input, test.cleaned_answer()?),
    }
}
