//! Finds a solution in LeetCode's style that keeps a value from one case to the next.
//!
//! Each case is judged in a process of its own, but LeetCode runs them all in one. So the small
//! cases also run in turn. One that passes alone and fails there has failed.

use super::quick::small_cases;
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::judge::{Judge, Outcome, Test, Worker};
use crate::process::Limits;
use crate::workspace::Case;
use anyhow::Result;
use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Duration;

/// The most CPU time to spend on the cases in turn. Those that it does not reach are let pass.
const BUDGET: Duration = Duration::from_secs(1);

pub struct Leftovers<'a> {
    judge: &'a Judge<'a>,
    program: &'a Program,
    cases: &'a [Case],
    /// The outcome of each case that fails in turn, by its name.
    failures: OnceLock<HashMap<String, Outcome>>,
}

impl<'a> Leftovers<'a> {
    pub fn new(judge: &'a Judge<'a>, program: &'a Program, cases: &'a [Case]) -> Leftovers<'a> {
        Leftovers { judge, program, cases, failures: OnceLock::new() }
    }

    /// The outcome that counts for `test`, given the one that it had `alone`.
    pub fn outcome_of(&self, worker: &mut Worker, test: &Test, alone: Outcome) -> Outcome {
        if alone.verdict() != Verdict::Accepted || !self.program.source.has_driver {
            return alone;
        }
        // An error here belongs to one of the cases, and is reported with that.
        let failures = self.failures.get_or_init(|| self.find(worker).unwrap_or_default());
        let Some(mut in_turn) = failures.get(&test.name).cloned() else { return alone };
        in_turn.run.execution = alone.run.execution;
        in_turn
    }

    /// The cases run twice, so that the first has others before it too.
    fn find(&self, worker: &mut Worker) -> Result<HashMap<String, Outcome>> {
        let problem = self.judge.problem;
        let load = |case: &Case| Test::load(problem, case);
        let tests: Vec<Test> = small_cases(self.cases).iter().map(load).collect::<Result<_>>()?;
        let twice: Vec<&Test> = tests.iter().chain(&tests).collect();
        let limits = Limits { cpu: BUDGET, idle: BUDGET, ..problem.limits() };
        let outcomes = self.judge.judge_in_turn(worker, self.program, &twice, limits)?;
        let mut failures = HashMap::new();
        for (index, (test, outcome)) in twice.iter().zip(outcomes).enumerate().skip(1) {
            // The first round fails as on LeetCode, so the second is only a last resort.
            if index == tests.len() && !failures.is_empty() {
                break;
            }
            if matches!(outcome.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError) {
                failures.insert(test.name.clone(), outcome);
            }
        }
        Ok(failures)
    }
}
