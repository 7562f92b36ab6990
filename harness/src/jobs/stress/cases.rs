//! The user's own cases: as inputs to build on, and as a failure to shrink.

use super::corpus::MOST_VALUES;
use super::programs::Haste;
use super::{Failure, Hunt, Round};
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::description::Instance;
use crate::judge::{Generated, Test, Worker};
use crate::workspace::Case;
use anyhow::{Context, Result, anyhow, bail};
use std::time::Duration;

/// So many of the smallest cases are built on.
const CASES: usize = 16;
const LARGEST_CASE: u64 = 64 << 10;

impl Hunt<'_> {
    /// The cases that the user wrote or took from the statement, the smallest first. What `stress`
    /// saved is left out, so that a seed gives the same result again after a find.
    pub fn own_cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.judge.problem.cases()?.cases;
        cases.retain(|case| !case.is_recipe() && !case.name.starts_with("stress-"));
        cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
        Ok(cases)
    }

    /// Those that fit the description; `verify` is there to name the others.
    pub fn small_cases(&self) -> Result<Vec<Instance>> {
        let read = |case: &Case| {
            case.input.metadata().ok().filter(|file| file.len() <= LARGEST_CASE)?;
            let instance =
                self.generator.read(&self.judge.problem.read(&case.input).ok()?).ok()?.ok()?;
            self.generator
                .description()?
                .repair(&instance)
                .filter(|instance| instance.value_count() <= MOST_VALUES)
        };
        Ok(self.own_cases()?.iter().take(CASES).filter_map(read).collect())
    }

    /// How the solution fails on a case, if it does.
    pub fn failure_on(&self, worker: &mut Worker, case: &Case) -> Result<Option<Failure>> {
        let problem = self.judge.problem;
        let path = shown(&case.input);
        let test = Test::load(problem, case)?;
        let instance = self.generator.read(&test.input)?.map_err(|invalid| {
            let help = problem.program("finish").map_or("", |_| {
                "\n  help: of what a finishing program changes, only lines at the end can be read back"
            });
            anyhow!("{path} does not fit the input description, so it cannot be shrunk: {invalid}{help}")
        })?;
        let description =
            self.generator.description().context("only a description can shrink a case")?;
        let origin = (description.plan_of(&instance), 1);
        let generated =
            Generated { input: test.input.clone(), instance: Some(instance), smaller_size: None };
        let own = self.judge.judge_in_parallel(&self.contention, worker, self.solution, &test)?;
        let is_wrong = own.verdict() == Verdict::WrongAnswer;
        let is_failure = own.verdict().is_failure();
        if is_wrong && !self.knows_answers() {
            bail!(
                "a wrong answer cannot be shrunk without the answers of smaller inputs\n  help: write {}",
                shown(&problem.folder.join("brute.rs"))
            );
        }
        let unhurried = Haste {
            limits: problem.limits(),
            time_left: Duration::MAX,
            is_side_by_side: false,
            wants_overflow: true,
        };
        Ok(match self.examine(worker, generated.clone(), origin, Some(unhurried))? {
            Round::Invalid(fault) => bail!("{path} is not a valid input: {fault}"),
            Round::Passed(_) if is_wrong => bail!(
                "on {path} the brute force agrees with the solution, and not with the case's answer\n  \
                 help: mend the brute force or the answer first"
            ),
            Round::Failed(failure) if !is_failure => Some(*failure),
            // It may be too much for the brute force, which a smaller one will not be.
            _ => is_failure.then_some(Failure {
                generated,
                test,
                outcome: own,
                overflow: None,
                plan: origin.0,
                seed: origin.1,
            }),
        })
    }
}
