//! Explains a failure with the builds that check for overflow, and doubts the brute force too.

use super::programs::{BRUTE_LIMIT, Programs, input_start};
use super::trial::{Candidate, Failure, Trial, TrialRunner};
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::description::{Aim, Plan};
use crate::judge::{FailedCheck, Test, Worker, is_unexplained};
use crate::process::Limits;
use anyhow::{Result, bail};

/// This many cases, and as many small inputs, are tried to see whether an overflow is intended.
const WRAP_TESTS: usize = 8;

fn may_come_from_overflow(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
}

impl Programs<'_> {
    /// Does `work`, while the builds that `explain` will need are made on the other cores.
    pub fn while_building_checks<T>(&self, verdict: Verdict, work: impl FnOnce() -> T) -> T {
        let brute = self.brute.as_ref().filter(|_| verdict == Verdict::WrongAnswer);
        let solution = may_come_from_overflow(verdict).then_some(&self.solution.first);
        std::thread::scope(|scope| {
            for program in brute.into_iter().chain(solution) {
                // An error here comes again when the build is needed, and is reported then.
                let build = || _ = self.session.checked_build(program);
                _ = std::thread::Builder::new().spawn_scoped(scope, build);
            }
            work()
        })
    }

    /// Returns the check that the solution fails, if that adds to its verdict. It is an error if
    /// the two programs disagree because the brute force overflows.
    pub fn explain(&self, failure: &Failure) -> Result<Option<FailedCheck>> {
        let Failure { test, outcome, .. } = failure;
        if !may_come_from_overflow(outcome.verdict()) {
            return Ok(None);
        }
        let solution = &self.solution.first;
        self.session.with_worker(|worker| {
            let check = self.session.diagnose(self.judge, worker, solution, test)?;
            if check.is_none() && outcome.verdict() == Verdict::WrongAnswer {
                self.ensure_brute_is_sound(worker, test)?;
            }
            Ok(check.filter(|_| is_unexplained(solution, outcome)))
        })
    }

    fn ensure_brute_is_sound(&self, worker: &mut Worker, test: &Test) -> Result<()> {
        if let Some(brute) = &self.brute
            && let Some(check) = self.session.diagnose(self.judge, worker, brute, test)?
            && !self.wraps_on_purpose(worker, brute, &check)?
        {
            bail!(
                "the two disagree on the input `{}`, but {} cannot be trusted there: {check}",
                input_start(test),
                shown(&brute.source.path)
            );
        }
        Ok(())
    }

    /// Whether the brute force fails the same check where its answer is right: on a saved case, or
    /// on a small input on which the solution agrees with it.
    fn wraps_on_purpose(
        &self,
        worker: &mut Worker,
        brute: &Program,
        check: &FailedCheck,
    ) -> Result<bool> {
        let Programs { session, judge, .. } = self;
        let fails_same_check = |worker: &mut Worker, test: &Test| -> Result<bool> {
            let other = session.diagnose(judge, worker, brute, test)?;
            Ok(other.is_some_and(|other| other.place() == check.place()))
        };
        let limits = Limits { cpu: BRUTE_LIMIT, idle: BRUTE_LIMIT, ..self.setup.limits };
        for case in self.user_cases()?.iter().take(WRAP_TESTS) {
            let test = Test::load(judge.problem, case)?;
            let verdict = judge.judge(worker, brute, &test, limits)?.verdict();
            if verdict == Verdict::Accepted && fails_same_check(worker, &test)? {
                return Ok(true);
            }
        }
        for seed in 1..=WRAP_TESTS as u64 {
            let plan = Plan { size: seed, bits: 4, aim: Aim::Varied };
            let generated = self.generate(worker, plan, seed)?;
            let test = Test::unanswered(generated.input.clone());
            let trial = self.validate_and_run(worker, Candidate { generated, plan, seed }, None)?;
            if matches!(trial, Trial::Passed(_)) && fails_same_check(worker, &test)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
