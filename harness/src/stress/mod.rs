//! Looks for an input on which a solution fails.

mod minimise;
mod schedule;

use crate::compile::Program;
use crate::describe::{Plan, Unmet};
use crate::files::{name_of, shown};
use crate::judge::{Bench, Crowd, Generated, Generator, Judge, Jury, Outcome, Test, Validator};
use crate::process::Limits;
use crate::text::escape::brief;
use crate::verdict::Verdict;
use anyhow::{Result, bail};
use schedule::Schedule;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The brute force is stopped here, and the input is not used.
const BRUTE_LIMIT: Duration = Duration::from_secs(1);
/// Inputs stop growing where the brute force takes this much longer than at its quickest.
const BRUTE_PATIENCE: Duration = Duration::from_millis(40);
/// A crash on an input no larger than this is a bug in the brute force, not its limit.
const BRUTE_MUST_MANAGE: u64 = 4;
/// No round has more values than about this.
const VALUES_IN_A_ROUND: u64 = 1_000_000;
/// So many rounds with no verdict, and none with one, mean that none will come.
const HOPELESS: usize = 200;

pub struct Budget {
    pub rounds: usize,
    pub time: Option<Duration>,
    pub seed: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub rounds: usize,
    /// Rounds in which the solution was judged.
    pub judged: usize,
    pub largest_size: u64,
    /// Why inputs stopped growing, or were left out.
    pub notes: Vec<String>,
}

pub enum Progress<'a> {
    Searching(&'a Tally),
    /// The smallest failing input so far has so many bytes.
    Shrinking(u64),
}

#[derive(Clone)]
pub struct Failure {
    pub generated: Generated,
    pub test: Test,
    pub outcome: Outcome,
    /// Where the build with overflow checks stops, if only that build fails.
    pub overflow: Option<String>,
    plan: Plan,
    seed: u64,
}

enum Round {
    /// With the time that the brute force took.
    Passed(Duration),
    Failed(Box<Failure>),
    Invalid(String),
    TooLarge,
    /// The brute force's verdict, its reason and the start of the input.
    BruteFailed(Verdict, String),
}

pub struct Hunt<'a> {
    judge: &'a Judge<'a>,
    jury: &'a Jury<'a>,
    solution: &'a Program,
    brute: Option<Program>,
    /// With nothing to compare with, overflows are found by running this too.
    checked: Option<Program>,
    generator: Generator<'a>,
    validator: Validator<'a>,
    crowd: Crowd,
}

impl<'a> Hunt<'a> {
    pub fn new(judge: &'a Judge, jury: &'a Jury, solution: &'a Program) -> Result<Hunt<'a>> {
        let (problem, signature) = (jury.problem, judge.signature_for(jury.problem, solution));
        let generator = judge.generator(problem, signature.clone())?;
        let brute = if jury.is_interactive() { None } else { judge.helper(problem, "brute")? };
        let checked = if brute.is_none() && jury.compares() {
            judge.checked_twin(problem, solution)?
        } else {
            None
        };
        Ok(Hunt {
            judge,
            jury,
            solution,
            brute,
            checked,
            generator,
            validator: judge.validator(problem, signature)?,
            crowd: judge.crowd(usize::MAX),
        })
    }

    /// Whether a wrong answer can be noticed at all.
    pub fn knows_answers(&self) -> bool {
        self.brute.is_some() || !self.jury.compares()
    }

    /// The first failure in the order of the rounds.
    pub fn search(
        &self,
        budget: &Budget,
        tally: &mut Tally,
        progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Option<Failure>> {
        let largest = match &self.generator {
            Generator::Described(description, _) => description.size_within(VALUES_IN_A_ROUND),
            program => program.growth().1,
        };
        tally.notes.extend(self.validator.skipped.iter().cloned());
        let (start, mut schedule, mut quickest, mut found) =
            (Instant::now(), Schedule::new(budget.seed, largest), Duration::MAX, None);
        let is_late = || budget.time.is_some_and(|time| start.elapsed() > time);
        let (mut timeouts, mut obstacle) = (0, None);
        // Work that ran ahead on a schedule that then changed is thrown away and done again.
        while tally.rounds < budget.rounds && found.is_none() && (tally.rounds == 0 || !is_late()) {
            let fixed = schedule.clone();
            let work = |bench: &mut Bench, number: usize| self.round(bench, fixed.round(number));
            self.judge.in_order(tally.rounds..budget.rounds, work, |_, number, round| {
                let plan = fixed.round(number).0;
                tally.rounds += 1;
                let mut is_too_much = matches!(round, Round::TooLarge | Round::BruteFailed(..));
                match round {
                    Round::Failed(failure) => {
                        (tally.judged, found) = (tally.judged + 1, Some(*failure))
                    }
                    Round::Passed(time) => {
                        (tally.judged, tally.largest_size, quickest) = (
                            tally.judged + 1,
                            tally.largest_size.max(plan.size),
                            quickest.min(time),
                        );
                        is_too_much = time > 2 * quickest + BRUTE_PATIENCE;
                    }
                    Round::BruteFailed(Verdict::RuntimeError | Verdict::WrongAnswer, why)
                        if plan.size <= BRUTE_MUST_MANAGE && plan.bits <= 4 =>
                    {
                        bail!("{why}\n  help: mend it first; the solution is not at fault")
                    }
                    Round::BruteFailed(verdict, why) => {
                        timeouts += 1;
                        tally.note(
                            verdict == Verdict::RuntimeError,
                            "inputs like this were left out",
                            &why,
                        );
                        obstacle = Some(why);
                    }
                    Round::Invalid(why) => {
                        tally.note(true, "invalid inputs were left out", &why);
                        obstacle = Some(why);
                    }
                    Round::TooLarge => {}
                }
                if is_too_much {
                    tally.note(
                        self.brute.is_some(),
                        "inputs stopped growing",
                        "the brute force got too slow",
                    );
                    schedule.avoid(plan);
                }
                progress(Progress::Searching(tally));
                if tally.judged == 0 && (tally.rounds >= HOPELESS || timeouts >= 3) {
                    bail!(
                        "no input could be judged: {}",
                        obstacle.take().unwrap_or(Unmet::TooLarge.to_string())
                    );
                }
                Ok(if is_too_much || found.is_some() || is_late() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
        }
        anyhow::ensure!(
            tally.judged > 0,
            "no input could be judged: {}",
            obstacle.unwrap_or(Unmet::TooLarge.to_string())
        );
        Ok(found)
    }

    fn round(&self, bench: &mut Bench, (plan, seed): (Plan, u64)) -> Result<Round> {
        match self.generator.generate(bench, plan, seed) {
            Err(error) if error.downcast_ref() == Some(&Unmet::TooLarge) && plan.size > 1 => {
                Ok(Round::TooLarge)
            }
            generated => self.examine(bench, generated?, (plan, seed), None),
        }
    }

    /// Judges one input, within `limits` if they are not the problem's.
    fn examine(
        &self,
        bench: &mut Bench,
        generated: Generated,
        (plan, seed): (Plan, u64),
        limits: Option<Limits>,
    ) -> Result<Round> {
        let mut test = Test::unanswered(generated.input.clone());
        let by_description =
            if generated.sample.is_none() { self.validator.by_description(&test)? } else { None };
        let fault = by_description
            .map(|(line, fault)| Ok(Some(format!("line {line} of gen.rs's output: {fault}"))));
        if let Some(fault) = fault.unwrap_or_else(|| self.validator.by_programs(bench, &test))? {
            return Ok(Round::Invalid(fault));
        }
        let mut brute_time = Duration::ZERO;
        if let Some(brute) = &self.brute {
            let run = self.jury.run(
                bench,
                brute,
                &test.input,
                Limits { cpu: BRUTE_LIMIT, idle: BRUTE_LIMIT, ..self.jury.problem.limits() },
            )?;
            if let Some((verdict, reason)) = run.failure {
                return Ok(Round::BruteFailed(
                    verdict,
                    format!(
                        "{} fails on the input `{}`: {reason}",
                        name_of(&brute.source.path),
                        opening(&test)
                    ),
                ));
            }
            (test.answer, brute_time) =
                (Some(self.jury.problem.cleaned(run.output)?), run.execution.cpu);
        }
        let outcome = match limits {
            Some(limits) => self.jury.judge(bench, self.solution, &test, limits)?,
            None => self.jury.judge_among(&self.crowd, bench, self.solution, &test)?,
        };
        if outcome.verdict == Verdict::JudgeError {
            bail!("on the input `{}`, {}", opening(&test), outcome.message);
        }
        let checked = self.checked.as_ref().filter(|_| !outcome.verdict.is_failure());
        let overflow =
            checked.map(|checked| self.jury.trip(bench, checked, &test)).transpose()?.flatten();
        let has_failed = outcome.verdict.is_failure() || overflow.is_some();
        Ok(if has_failed {
            Round::Failed(Box::new(Failure { generated, test, outcome, overflow, plan, seed }))
        } else {
            Round::Passed(brute_time)
        })
    }

    /// Makes sure that a disagreement is not the brute force's own overflow, and says what the
    /// solution's build with checks has to say.
    pub fn explain(&self, failure: &Failure) -> Result<Option<String>> {
        if failure.overflow.is_some()
            || !matches!(failure.outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
        {
            return Ok(None);
        }
        self.judge.with_bench(|bench| {
            let own = self.judge.diagnose(self.jury, bench, self.solution, &failure.test)?;
            if let Some(brute) = self
                .brute
                .as_ref()
                .filter(|_| own.is_none() && failure.outcome.verdict == Verdict::WrongAnswer)
                && let Some(trip) = self.judge.diagnose(self.jury, bench, brute, &failure.test)?
            {
                bail!(
                    "the two disagree on the input `{}`, but {} cannot be trusted there: {trip}",
                    opening(&failure.test),
                    shown(&brute.source.path)
                );
            }
            Ok(own.filter(|_| crate::judge::is_unexplained(self.solution, &failure.outcome)))
        })
    }
}

impl Tally {
    /// Notes the first time that something happens.
    fn note(&mut self, matters: bool, what: &str, why: &str) {
        if matters && !self.notes.iter().any(|note| note.starts_with(what)) {
            self.notes.push(format!("{what}: {why}"));
        }
    }
}

fn opening(test: &Test) -> String {
    brief(test.input.slice(0, 400).unwrap_or_default().trim_ascii_end(), 80)
}
