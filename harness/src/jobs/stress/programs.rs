//! One round of a search: an input, the trusted answer, and the verdict.

use super::BruteFailure;
use super::corpus::Kind;
use crate::base::paths::{name_of, shown};
use crate::base::text::escape::brief;
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::description::{Aim, Instance, Plan};
use crate::judge::{
    Contention, FailedCheck, Fault, Generated, Generator, Judge, Outcome, Solution, Test,
    Validator, Worker,
};
use crate::process::Limits;
use crate::session::Session;
use anyhow::{Result, anyhow, bail};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

/// The brute force is stopped when it takes this much longer than it needs to start and to read.
const BRUTE_LIMIT: Duration = Duration::from_secs(1);
/// What reading and handling one value may take, in any language.
pub const TIME_FOR_A_VALUE: Duration = Duration::from_micros(4);
/// So many cases, and so many small inputs, may show that the brute force wraps on purpose.
const WITNESSES: usize = 8;

#[derive(Clone)]
pub struct Failure {
    pub generated: Generated,
    pub test: Test,
    pub outcome: Outcome,
    /// Where the build with overflow checks stops, if only that build fails.
    pub overflow: Option<FailedCheck>,
    pub plan: Plan,
    pub seed: u64,
}

/// What the trusted program did on an input that passed: the brute force, or else the solution.
pub struct Pass {
    pub time: Duration,
    pub kind: Kind,
    pub values: usize,
    pub instance: Option<Instance>,
}

/// Other limits than the search's, for shrinking.
#[derive(Clone, Copy)]
pub struct Haste {
    pub limits: Limits,
    pub time_left: Duration,
    /// The brute force and the solution run at once.
    pub is_side_by_side: bool,
    pub wants_overflow: bool,
}

pub enum Round {
    Passed(Pass),
    Failed(Box<Failure>),
    Invalid(Fault),
    TooLarge,
    /// By the program that finishes inputs.
    LeftOut,
    /// It is the same as an earlier round's, or known to be too much, or could not be made.
    Skipped,
    BruteFailed(BruteFailure),
}

pub struct Hunt<'a> {
    pub session: &'a Session<'a>,
    pub judge: &'a Judge<'a>,
    pub solution: &'a Solution<'a>,
    pub brute: Option<Program>,
    /// With nothing to compare with, overflows are found by running this too.
    checked: Option<Program>,
    pub generator: Generator<'a>,
    pub validator: Validator<'a>,
    pub contention: Contention,
    /// What the first run of the brute force took.
    brute_start: OnceLock<Duration>,
}

impl<'a> Hunt<'a> {
    /// Only a description can shrink a case, so then `gen.rs` is left aside.
    pub fn new(
        session: &'a Session,
        judge: &'a Judge,
        solution: &'a Solution,
        brute: Option<&Path>,
        shrinks_a_case: bool,
    ) -> Result<Hunt<'a>> {
        let problem = judge.problem;
        let signature = session.signature_for(problem, &solution.first);
        let source = if shrinks_a_case { Session::described } else { Session::generator };
        let generator = source(session, problem, signature.clone())?;
        let brute = brute.filter(|_| !judge.is_interactive());
        let brute = brute.map(|path| session.build_helper(problem, path)).transpose()?;
        let checked = if brute.is_none() && judge.compares() {
            session.checked_build(&solution.first)?
        } else {
            None
        };
        Ok(Hunt {
            session,
            judge,
            solution,
            brute,
            checked,
            generator,
            validator: session.validator(problem, signature)?,
            contention: session.contention(usize::MAX),
            brute_start: OnceLock::new(),
        })
    }

    /// Whether a wrong answer can be noticed at all.
    pub fn knows_answers(&self) -> bool {
        self.brute.is_some() || !self.judge.compares()
    }

    /// A trusted solution may take long on any input, to fill its tables.
    fn brute_limit(&self, generated: &Generated) -> Duration {
        let start = self.brute_start.get().copied().unwrap_or(self.judge.problem.limits().cpu);
        BRUTE_LIMIT + 2 * start + TIME_FOR_A_VALUE * values_in(generated) as u32
    }

    /// Judges one input.
    pub fn examine(
        &self,
        worker: &mut Worker,
        generated: Generated,
        origin: (Plan, u64),
        haste: Option<Haste>,
    ) -> Result<Round> {
        match self.validator.fault_in_generated(worker, &generated)? {
            Some(fault) => Ok(Round::Invalid(fault)),
            None => self.run_on(worker, generated, origin, haste),
        }
    }

    /// The same, but an input that passes is not validated: that may take longer than the rest.
    pub fn examine_on_trust(
        &self,
        worker: &mut Worker,
        generated: Generated,
        origin: (Plan, u64),
    ) -> Result<Round> {
        let round = self.run_on(worker, generated.clone(), origin, None);
        if matches!(round, Ok(Round::Passed(_))) {
            return round;
        }
        let fault = self.validator.fault_in_generated(worker, &generated)?;
        fault.map_or(round, |fault| Ok(Round::Invalid(fault)))
    }

    fn run_on(
        &self,
        worker: &mut Worker,
        generated: Generated,
        (plan, seed): (Plan, u64),
        haste: Option<Haste>,
    ) -> Result<Round> {
        let mut test = Test::unanswered(generated.input.clone());
        let mut trusted = None;
        let mut own_run = None;
        if let Some(brute) = &self.brute {
            let time = haste
                .map_or(Duration::MAX, |haste| haste.time_left)
                .min(self.brute_limit(&generated));
            let limits = Limits { cpu: time, idle: time, ..self.judge.problem.limits() };
            let run_brute =
                |worker: &mut Worker| self.judge.run(worker, brute, &test.input, limits);
            let run = match haste.filter(|haste| haste.is_side_by_side) {
                Some(haste) => std::thread::scope(|scope| {
                    let beside = std::thread::Builder::new()
                        .spawn_scoped(scope, || self.session.with_worker(run_brute))?;
                    own_run = Some(self.judge.run(
                        worker,
                        &self.solution.first,
                        &test.input,
                        haste.limits,
                    )?);
                    beside
                        .join()
                        .map_err(|_| anyhow!("the harness failed, through a bug of its own"))?
                })?,
                None => run_brute(worker)?,
            };
            if let Some(cause) = run.failure {
                let program = name_of(&brute.source.path);
                return Ok(Round::BruteFailed(BruteFailure {
                    program,
                    input: opening(&test),
                    cause,
                }));
            }
            self.brute_start.get_or_init(|| run.execution.cpu);
            trusted = Some((run.execution.cpu, Kind::of(&run.output)));
            test.answer = Some(self.judge.problem.answer(run.output));
        }
        let outcome = match (own_run, haste) {
            (Some(run), _) => self.judge.judge_run(worker, &self.solution.first, &test, run)?,
            (_, Some(haste)) => {
                self.judge.judge(worker, &self.solution.first, &test, haste.limits)?
            }
            _ => self.judge.judge_in_parallel(&self.contention, worker, self.solution, &test)?,
        };
        if outcome.verdict() == Verdict::JudgeError {
            bail!("on the input `{}`, {}", opening(&test), outcome.cause);
        }
        let checked = self.checked.as_ref().filter(|_| {
            !outcome.verdict().is_failure() && haste.is_none_or(|haste| haste.wants_overflow)
        });
        let overflow = checked
            .map(|checked| self.judge.run_checked(worker, checked, &test))
            .transpose()?
            .flatten();
        let has_failed = outcome.verdict().is_failure() || overflow.is_some();
        Ok(if has_failed {
            Round::Failed(Box::new(Failure { generated, test, outcome, overflow, plan, seed }))
        } else {
            let (time, kind) = trusted
                .unwrap_or_else(|| (outcome.run.execution.cpu, Kind::of(&outcome.run.output)));
            Round::Passed(Pass {
                time,
                kind,
                values: values_in(&generated),
                instance: generated.instance,
            })
        })
    }

    /// Does `work`, while the builds that will explain a failure are made on the other cores.
    pub fn preparing_to_explain<T>(&self, verdict: Verdict, work: impl FnOnce() -> T) -> T {
        let trusted = self.brute.iter().filter(|_| verdict == Verdict::WrongAnswer);
        let programs = trusted.chain([&self.solution.first]);
        std::thread::scope(|scope| {
            for program in
                programs.filter(|_| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError))
            {
                // What goes wrong here is met again when the build is needed.
                let build = || _ = self.session.checked_build(program);
                _ = std::thread::Builder::new().spawn_scoped(scope, build);
            }
            work()
        })
    }

    /// Makes sure that a disagreement is not the brute force's own overflow, and says what the
    /// solution's build with checks has to say.
    pub fn explain(&self, failure: &Failure) -> Result<Option<FailedCheck>> {
        if failure.overflow.is_some()
            || !matches!(failure.outcome.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
        {
            return Ok(None);
        }
        self.session.with_worker(|worker| {
            let own =
                self.session.diagnose(self.judge, worker, &self.solution.first, &failure.test)?;
            if own.is_none()
                && failure.outcome.verdict() == Verdict::WrongAnswer
                && let Some(brute) = &self.brute
                && let Some(check) =
                    self.session.diagnose(self.judge, worker, brute, &failure.test)?
                && !self.wraps_on_purpose(worker, brute, &check)?
            {
                bail!(
                    "the two disagree on the input `{}`, but {} cannot be trusted there: {check}",
                    opening(&failure.test),
                    shown(&brute.source.path)
                );
            }
            Ok(own.filter(|_| crate::judge::is_unexplained(&self.solution.first, &failure.outcome)))
        })
    }

    /// Whether the brute force trips the same check where it is right: on a saved case, or on a
    /// small input on which the solution agrees with it.
    fn wraps_on_purpose(
        &self,
        worker: &mut Worker,
        brute: &Program,
        check: &FailedCheck,
    ) -> Result<bool> {
        let Hunt { session, judge, .. } = self;
        let problem = self.judge.problem;
        let trips = |worker: &mut Worker, test: &Test| -> Result<bool> {
            Ok(session
                .diagnose(judge, worker, brute, test)?
                .is_some_and(|other| other.place() == check.place()))
        };
        let limits = Limits { cpu: BRUTE_LIMIT, idle: BRUTE_LIMIT, ..problem.limits() };
        for case in self.own_cases()?.iter().take(WITNESSES) {
            let test = Test::load(problem, case)?;
            if judge.judge(worker, brute, &test, limits)?.verdict() == Verdict::Accepted
                && trips(worker, &test)?
            {
                return Ok(true);
            }
        }
        for seed in 1..=WITNESSES as u64 {
            let plan = Plan { size: seed, bits: 4, aim: Aim::Varied };
            let generated = self.generator.generate(worker, plan, seed)?;
            let test = Test::unanswered(generated.input.clone());
            if matches!(self.examine(worker, generated, (plan, seed), None)?, Round::Passed(_))
                && trips(worker, &test)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn values_in(generated: &Generated) -> usize {
    generated.instance.as_ref().map_or(generated.input.len() as usize / 4, Instance::value_count)
}

fn opening(test: &Test) -> String {
    brief(test.input.slice(0, 400).unwrap_or_default().trim_ascii_end(), 80)
}
