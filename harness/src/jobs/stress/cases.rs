//! Reads the user's cases, as inputs to mutate or as a failure to shrink.

use super::corpus::MAX_KEPT_VALUES;
use super::detector::Finding;
use super::programs::Programs;
use super::save::CASE_PREFIX;
use super::trial::{Candidate, Failure, ShrinkLimits, Trial, TrialRunner};
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::description::Instance;
use crate::judge::{Generated, Test, Worker};
use crate::workspace::Case;
use anyhow::{Context, Result, anyhow, bail};
use std::time::Duration;

/// The search builds on this many of the smallest cases, if they are small enough to read quickly.
const MAX_CASES: usize = 16;
const MAX_CASE_BYTES: u64 = 64 << 10;

impl Programs<'_> {
    /// The cases that the user wrote or took from the statement, the smallest first. Those that
    /// `stress` saved are left out, so that a seed gives the same result after a failure is saved.
    pub fn user_cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.judge.problem.cases()?.cases;
        cases.retain(|case| !case.is_recipe() && !case.name.starts_with(CASE_PREFIX));
        cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
        Ok(cases)
    }

    /// The small cases that fit the description. Reporting the others is the job of `verify`.
    pub fn small_cases(&self) -> Result<Vec<Instance>> {
        let read = |case: &Case| {
            case.input.metadata().ok().filter(|file| file.len() <= MAX_CASE_BYTES)?;
            let input = self.judge.problem.read(&case.input).ok()?;
            let instance = self.generator.read(&input).ok()?.ok()?;
            let repaired = self.setup.description?.repair(&instance)?;
            (repaired.value_count() <= MAX_KEPT_VALUES).then_some(repaired)
        };
        Ok(self.user_cases()?.iter().take(MAX_CASES).filter_map(read).collect())
    }

    /// How the solution fails on a case, if it does.
    pub fn failure_on(&self, worker: &mut Worker, case: &Case) -> Result<Option<Failure>> {
        let problem = self.judge.problem;
        let path = shown(&case.input);
        let test = Test::load(problem, case)?;
        let candidate = self.read_candidate(&test, &path)?;
        let outcome =
            self.judge.judge_in_parallel(&self.contention, worker, self.solution, &test)?;
        let is_wrong = outcome.verdict() == Verdict::WrongAnswer;
        if is_wrong && !self.setup.knows_answers {
            bail!(
                "a wrong answer cannot be shrunk without the answers of smaller inputs\n  \
                 help: write {}, or add an editorial with `harness add --editorial`",
                shown(&problem.folder.join("brute.rs"))
            );
        }
        let full_limits = ShrinkLimits {
            solution: problem.limits(),
            brute_time: Duration::MAX,
            is_side_by_side: false,
            may_share: false,
            last_detector: None,
        };
        Ok(match self.validate_and_run(worker, candidate.clone(), Some(full_limits))? {
            Trial::Invalid(fault) => bail!("{path} is not a valid input: {fault}"),
            Trial::Passed(_) if is_wrong => bail!(
                "on {path} the brute force agrees with the solution, and not with the case's \
                 answer\n  help: mend the brute force or the answer first"
            ),
            // The brute force may fail on this input, and still manage the smaller ones.
            _ if outcome.verdict().is_failure() => {
                let finding = Finding::of_judge(&outcome);
                Some(Failure { candidate, test, outcome, finding })
            }
            Trial::Failed(failure) => Some(*failure),
            _ => None,
        })
    }

    /// Reads a case by the description, which shrinking needs. `path` names it in the error.
    fn read_candidate(&self, test: &Test, path: &str) -> Result<Candidate> {
        let instance = self.generator.read(&test.input)?.map_err(|invalid| {
            let help = self.judge.problem.program("finish").map_or("", |_| {
                "\n  help: of what a finishing program changes, only lines at the end can be read \
                 back"
            });
            anyhow!(
                "{path} does not fit the input description, so it cannot be shrunk: {invalid}{help}"
            )
        })?;
        let description = self.setup.description.context("only a description can shrink a case")?;
        let plan = description.plan_of(&instance);
        let generated =
            Generated { input: test.input.clone(), instance: Some(instance), smaller_size: None };
        Ok(Candidate { generated, plan, seed: 1 })
    }
}
