//! Round after round, until one fails or the budget is spent.

use super::corpus::MOST_VALUES;
use super::planner::{Order, Origin, Planner};
use super::programs::{Pass, TIME_FOR_A_VALUE};
use super::sizes::{DEAR_ODDS, Schedule};
use super::{Failure, Hunt, Note, Progress, Round, Tally};
use crate::base::verdict::Verdict;
use crate::description::{GenerationError, Plan};
use crate::judge::{Generated, Worker};
use crate::process::HOST;
use crate::session::locked;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// After so many valid inputs and no invalid one, only one passing input in so many is validated.
const TRUST_AFTER: usize = 16;
const SPOT_CHECK_ODDS: u64 = 31;
/// A round is ordered when the one so many before it has ended, at any number of jobs.
const LAG: usize = 24;
/// After so many repeats in a row, there is nothing new left to draw.
const EXHAUSTED: usize = 5000;
/// A run of the brute force that takes this much longer than its input explains is dear, or slow.
const NOISE: Duration = Duration::from_millis(8);
const BRUTE_PATIENCE: Duration = Duration::from_millis(40);
/// Once such runs have taken this long, and a little more for each round, their like is held back.
const SLACK: Duration = Duration::from_millis(300);
/// A failure on an input no larger than this is a bug in the brute force, not its limit.
const BRUTE_MUST_MANAGE: u64 = 4;
/// So many rounds with no verdict, and none with one, mean that none will come.
const HOPELESS: usize = 200;
/// A wrong answer tells more than a timeout, so the search goes on until it has met so many.
const TIMEOUTS: usize = 3;

pub struct Budget {
    pub rounds: usize,
    pub time: Option<Duration>,
    pub seed: u64,
    /// For shrinking. The default depends on the failure.
    pub shrinking: Option<Duration>,
}

impl Budget {
    pub fn standard(seed: u64) -> Budget {
        Budget { rounds: 3000, time: Some(Duration::from_secs(10)), seed, shrinking: None }
    }
}

/// What became of an order. A described input has a hash.
struct Attempt {
    hash: Option<u128>,
    plan: Plan,
    round: Round,
}

/// What the rounds so far have shown.
struct Search<'a> {
    tally: &'a mut Tally,
    planner: Planner<'a>,
    quickest: Duration,
    slack: Duration,
    repeats: usize,
    brute_failures: usize,
    has_met_invalid: bool,
    /// For the error if no round gets a verdict: why the last had none.
    obstacle: String,
    found: Option<Failure>,
    /// Those that the search went past, each with the number of its round.
    timeouts: Vec<(usize, Failure)>,
    knows_answers: bool,
    has_brute: bool,
}

impl Hunt<'_> {
    /// The first failure in the order of the rounds, but a timeout only if no other follows it.
    /// `passed` gets the hashes of the inputs that passed.
    pub fn search(
        &self,
        budget: &Budget,
        tally: &mut Tally,
        passed: &mut HashSet<u128>,
        progress: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<Option<Failure>> {
        tally.notes.extend(self.validator.skipped.iter().cloned().map(Note::SkippedValidator));
        let mut search = Search {
            tally,
            planner: Planner::new(&self.generator, self.small_cases()?, budget.seed),
            quickest: Duration::MAX,
            slack: SLACK,
            repeats: 0,
            brute_failures: 0,
            has_met_invalid: false,
            obstacle: GenerationError::TooLarge.to_string(),
            found: None,
            timeouts: Vec::new(),
            knows_answers: self.knows_answers(),
            has_brute: self.brute.is_some(),
        };
        let start = Instant::now();
        let seen = Mutex::new(HashSet::new());
        let mut next = 0;
        let orders: HashMap<usize, Order> =
            (0..LAG).map(|number| (number, search.planner.order())).collect();
        let orders = Mutex::new(orders);
        let is_over = |search: &Search| {
            let is_late =
                search.tally.rounds > 0 && budget.time.is_some_and(|time| start.elapsed() > time);
            is_late
                || search.found.is_some()
                || search.timeouts.len() >= TIMEOUTS
                || search.tally.rounds >= budget.rounds
                || search.repeats >= EXHAUSTED
        };
        // Work that ran ahead on a schedule that then changed is thrown away and done again.
        while !is_over(&search) {
            let schedule = search.planner.schedule.clone();
            let first = next;
            let work = |worker: &mut Worker, number: usize| {
                let order = locked(&orders).get(&number).cloned();
                self.attempt(
                    worker,
                    &order.context("a round began before its order")?,
                    &schedule,
                    &seen,
                )
            };
            let deliver = |_: &mut Worker, number: usize, Attempt { hash, plan, round }| {
                next = number + 1;
                let is_new = hash.is_none_or(|hash| locked(&seen).insert(hash));
                passed.extend(hash.filter(|_| matches!(round, Round::Passed(_))));
                let order = locked(&orders).remove(&number).context("a round ended twice")?;

                search.add(&order, plan, if is_new { round } else { Round::Skipped })?;
                let order = search.planner.order();
                locked(&orders).insert(number + LAG, order);
                progress(Progress::Searching(search.tally));
                Ok(if search.planner.schedule != schedule || is_over(&search) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            };
            let ended = self.session.in_order_within(LAG, first..usize::MAX / 2, work, deliver);
            // Whatever ends the search, a timeout that it has found is not lost.
            if ended.is_err() && !search.timeouts.is_empty() {
                break;
            }
            ended?;
        }
        search.end(self.generator.growth().1)
    }

    /// An input is not run if its hash is among those `seen`, or if the schedule avoids its size.
    fn attempt(
        &self,
        worker: &mut Worker,
        order: &Order,
        schedule: &Schedule,
        seen: &Mutex<HashSet<u128>>,
    ) -> Result<Attempt> {
        self.session.cancel.check()?;
        let generator = &self.generator;
        let seed = order.seed;
        let unrun = |plan: Plan, round: Round| Ok(Attempt { hash: None, plan, round });
        let description = || generator.description().context("only a description has samples");
        let instance = match &order.source {
            &(Origin::Drawn(plan) | Origin::Tuned(plan, _)) if schedule.avoids(plan) => {
                return unrun(plan, Round::Skipped);
            }
            &Origin::Drawn(plan) => {
                return match generator.draft(worker, plan, seed) {
                    Err(error)
                        if error.downcast_ref() == Some(&GenerationError::TooLarge)
                            && plan.size > 1 =>
                    {
                        unrun(plan, Round::TooLarge)
                    }
                    generated => self.run_if_new(worker, generated?, (plan, seed), schedule, seen),
                };
            }
            &Origin::Tuned(plan, tuning) => {
                let tuning = description()?.random_tuning(plan.size, tuning);
                let Ok(instance) = description()?.generate_tuned(plan, &tuning, seed) else {
                    return unrun(plan, Round::Skipped);
                };
                instance
            }
            Origin::Given(instance) => (**instance).clone(),
            Origin::Mutated(instance) => description()?.mutate(instance, seed),
        };
        let plan = description()?.plan_of(&instance);
        let is_optional = order.rung.is_none() && !matches!(order.source, Origin::Given(_));
        if schedule.avoids(plan)
            || is_optional && schedule.is_dear(plan) && !seed.is_multiple_of(DEAR_ODDS)
        {
            return unrun(plan, Round::Skipped);
        }
        let generated = generator.render(worker, instance)?;
        self.run_if_new(worker, generated, (plan, seed), schedule, seen)
    }

    fn run_if_new(
        &self,
        worker: &mut Worker,
        generated: Option<Generated>,
        (plan, seed): (Plan, u64),
        schedule: &Schedule,
        seen: &Mutex<HashSet<u128>>,
    ) -> Result<Attempt> {
        let Some(generated) = generated else {
            return Ok(Attempt { hash: None, plan, round: Round::LeftOut });
        };
        let plan = Plan { size: generated.smaller_size.unwrap_or(plan.size), ..plan };
        let hash = generated.instance.is_some().then(|| generated.input.hash()).transpose()?;
        let is_repeat = hash.is_some_and(|hash| locked(seen).contains(&hash));
        let round = if is_repeat {
            Round::Skipped
        } else if schedule.is_trusted && !seed.is_multiple_of(SPOT_CHECK_ODDS) {
            self.examine_on_trust(worker, generated, (plan, seed))?
        } else {
            self.examine(worker, generated, (plan, seed), None)?
        };
        Ok(Attempt { hash, plan, round })
    }
}

impl Search<'_> {
    fn add(&mut self, order: &Order, plan: Plan, round: Round) -> Result<()> {
        let mut is_too_much = matches!(round, Round::TooLarge | Round::BruteFailed(_));
        let is_tiny = |size: u64| plan.size <= size && plan.bits <= 4;
        self.repeats = if matches!(round, Round::Skipped) { self.repeats + 1 } else { 0 };
        self.tally.rounds += usize::from(self.repeats == 0);
        self.tally.judged += usize::from(matches!(round, Round::Passed(_) | Round::Failed(_)));
        self.has_met_invalid |= matches!(round, Round::Invalid(_));
        self.planner.schedule.is_trusted =
            !self.has_met_invalid && self.tally.judged >= TRUST_AFTER;
        match round {
            Round::Failed(failure)
                if self.knows_answers && failure.outcome.verdict() == Verdict::TimeLimit =>
            {
                self.timeouts.push((self.tally.rounds, *failure));
                self.planner.schedule.avoid_widely(plan);
                (is_too_much, self.tally.steered_by_time) = (true, true);
            }
            Round::Failed(failure) => self.found = Some(*failure),
            Round::Passed(pass) => {
                self.tally.largest_size = self.tally.largest_size.max(plan.size);
                is_too_much = self.learn(pass, order, plan);
            }
            Round::BruteFailed(failure) => {
                let has_crashed =
                    matches!(failure.cause.verdict(), Verdict::RuntimeError | Verdict::WrongAnswer);
                if is_tiny(if has_crashed { BRUTE_MUST_MANAGE } else { BRUTE_MUST_MANAGE / 2 }) {
                    bail!("{failure}\n  help: mend it first; the solution is not at fault");
                }
                self.brute_failures += 1;
                self.obstacle = failure.to_string();
                self.tally.steered_by_time |= !has_crashed;
                self.tally.note(Note::StoppedGrowing(has_crashed.then_some(failure)));
            }
            Round::Invalid(fault) => self.leave_out(Note::InvalidInput(fault)),
            Round::LeftOut => self.leave_out(Note::Unfinished),
            Round::TooLarge | Round::Skipped => {}
        }
        if is_too_much {
            self.planner.schedule.avoid(plan);
        }
        order.rung.into_iter().for_each(|size| self.planner.ladder.report(size, is_too_much));
        ensure!(
            self.tally.judged > 0 || (self.tally.rounds < HOPELESS && self.brute_failures < 3),
            "no input could be judged: {}",
            self.obstacle
        );
        Ok(())
    }

    fn leave_out(&mut self, note: Note) {
        self.obstacle = note.to_string();
        self.tally.note(note);
    }

    /// Returns whether the brute force was too slow for more inputs like this one.
    fn learn(
        &mut self,
        Pass { time, kind, values, instance }: Pass,
        order: &Order,
        plan: Plan,
    ) -> bool {
        self.quickest = self.quickest.min(time);
        self.slack += self.quickest / 2;
        let expected = 2 * (self.quickest + HOST.clock_step) + TIME_FOR_A_VALUE * values as u32;
        let extra = time.saturating_sub(expected);
        let is_slow = self.has_brute && extra > BRUTE_PATIENCE;
        if is_slow && extra > self.slack.max(SLACK / 2) {
            self.tally.steered_by_time = true;
            self.tally.note(Note::StoppedGrowing(None));
            return true;
        } else if self.has_brute
            && extra > NOISE
            && order.rung.is_none()
            && !self.planner.schedule.is_dear(plan)
        {
            self.slack = self.slack.saturating_sub(extra);
            if self.slack.is_zero() {
                self.planner.schedule.thin_out(plan);
                self.tally.steered_by_time = true;
            }
        }
        let is_cheap = !is_slow && !self.planner.schedule.is_dear(plan);
        if let Some(instance) = instance.filter(|_| values <= MOST_VALUES && is_cheap) {
            let tuning = if let Origin::Tuned(_, seed) = order.source { Some(seed) } else { None };
            self.tally.steered_by_time |= self.planner.corpus.offer(instance, kind, extra, tuning);
        }
        false
    }

    fn end(mut self, largest: u64) -> Result<Option<Failure>> {
        if self.found.is_none() && !self.timeouts.is_empty() {
            let (round, failure) = self.timeouts.swap_remove(0);
            self.tally.rounds = round;
            return Ok(Some(failure));
        }
        ensure!(self.tally.judged > 0, "no input could be judged: {}", self.obstacle);
        if self.repeats >= EXHAUSTED {
            self.tally.note(Note::NothingNew);
        } else if self.tally.largest_size < largest {
            self.tally.note(Note::LargestNotReached);
        }
        Ok(self.found)
    }
}
