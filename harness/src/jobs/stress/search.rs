//! Tries one input after another, until one fails or the budget is spent.
//!
//! Rounds run in parallel, yet a seed gives the same result at any number of jobs. Three things
//! make that so. Results are recorded in the order of the rounds. A round is planned when the one
//! `LEAD` before it is recorded, so its plan depends on a fixed set of results. And when a result
//! changes the `Rules`, the rounds that ran ahead under the old rules are run again.
//!
//! The exception is measured time. When a brute force gets slow, or the solution times out, the
//! search turns to smaller inputs, and says so in `Tally::steered_by_time`.
//!
//! The result is the first failure in the order of the rounds. But a wrong answer tells more than a
//! timeout, so the search goes past a timeout, and returns it only if no other failure follows.

use super::corpus::MAX_KEPT_VALUES;
use super::planner::{Origin, Planner, Round};
use super::results::{Note, Progress, Tally, TrustedFailure};
use super::sizes::{COSTLY_ODDS, SizeLimits};
use super::trial::{
    Candidate, Failure, OutOfTime, Pass, Setup, TIME_PER_VALUE, Trial, TrialRunner,
};
use crate::base::clock::Clock;
use crate::base::verdict::Verdict;
use crate::description::{GenerationError, Instance, Plan, Tuning};
use crate::judge::{Cause, Generated};
use crate::leetcode::BadResult;
use crate::session::{Trust, locked};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// How many rounds are planned ahead of the last result. It must not depend on the number of jobs.
const LEAD: usize = 24;
/// After this many valid inputs and no invalid one, a passing input is rarely validated.
const TRUST_AFTER: usize = 16;
/// One in this many still is.
const SPOT_CHECK_ODDS: u64 = 31;
/// After this many skipped rounds in a row, there is nothing new left to draw.
const MAX_SKIPPED: usize = 5000;
/// A run of the brute force is costly if it takes this much longer than its input explains.
const COSTLY_TIME: Duration = Duration::from_millis(8);
/// With this much, it is slow.
const SLOW_TIME: Duration = Duration::from_millis(40);
/// Costly runs may take this long in all, and a little more for each round, before such inputs are
/// drawn less often.
const SPARE_TIME: Duration = Duration::from_millis(300);
/// A crash on an input no larger than this is a bug in the brute force, and not its limit. For a
/// broken limit, the size is half of this.
const BRUTE_MUST_MANAGE: u64 = 4;
/// If no input has been judged after this many rounds, or failures of the brute force, none will.
const MAX_UNJUDGED_ROUNDS: usize = 200;
const MAX_UNJUDGED_BRUTE_FAILURES: usize = 3;
/// A named number becomes a length only if it is at most this.
const MAX_NAMED_SIZE: u64 = 500;
/// The search goes past timeouts until it has met this many.
const MAX_TIMEOUTS: usize = 3;

/// The number of rounds in a budget that only time limits.
pub const UNLIMITED_ROUNDS: usize = usize::MAX;

pub struct Budget {
    pub rounds: usize,
    pub time: Option<Duration>,
    pub seed: u64,
    /// The time for shrinking. The default depends on the failure.
    pub shrinking: Option<Duration>,
}

impl Budget {
    pub fn standard(seed: u64) -> Budget {
        Budget { rounds: 3000, time: Some(Duration::from_secs(10)), seed, shrinking: None }
    }
}

#[derive(Default)]
pub struct SearchResult {
    pub failure: Option<Failure>,
    pub tally: Tally,
    /// The hashes of the described inputs that passed, which shrinking need not run again.
    pub passed: HashSet<u128>,
}

/// `cases` are the user's inputs. Each is run once, and is then a start for mutations.
pub fn search<R: TrialRunner>(
    runner: &R,
    clock: &dyn Clock,
    cases: Vec<Instance>,
    budget: &Budget,
    progress: &mut (dyn FnMut(Progress) + Send),
) -> Result<SearchResult> {
    let mut search = Search::new(runner.setup(), clock, cases, budget);
    let seen = Mutex::new(HashSet::new());
    let planned: HashMap<usize, Round> =
        (0..LEAD).map(|number| (number, search.planner.next_round())).collect();
    let planned = Mutex::new(planned);
    let mut next_number = 0;
    // Each pass of this loop runs rounds until the rules change.
    while !search.is_over() {
        let rules = search.rules();
        let round_runner = RoundRunner { runner, rules: &rules, seen: &seen };
        let first_number = next_number;
        let work = |worker: &mut R::Worker, number: usize| {
            let round = locked(&planned).get(&number).cloned();
            round_runner.run(worker, &round.context("a round began before its order")?)
        };
        let deliver = |number: usize, mut result: RoundResult| {
            next_number = number + 1;
            if let Some(hash) = result.hash {
                if matches!(result.trial, Trial::Passed(_)) {
                    search.passed.insert(hash);
                }
                // Two rounds that ran at the same time may have had the same input.
                if !locked(&seen).insert(hash) {
                    result.trial = Trial::Skipped;
                }
            }
            let round = locked(&planned).remove(&number).context("a round ended twice")?;
            search.record(&round, result.plan, result.trial)?;
            let later_round = search.planner.next_round();
            locked(&planned).insert(number + LEAD, later_round);
            progress(Progress::Searching(&search.tally));
            let must_stop = search.rules() != rules || search.is_over();
            Ok(if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        match runner.in_order(first_number, LEAD, work, deliver) {
            // A timeout that has been found is reported, whatever ends the search.
            Err(_) if !search.timeouts.is_empty() => break,
            Err(error) if error.is::<OutOfTime>() => {
                search.obstacle = format!("{error}\n  help: give it more with `--time`");
                search.tally.cut_short = true;
                break;
            }
            ended => ended?,
        }
    }
    search.finish()
}

/// The part of the search's state that decides how a planned round is run.
#[derive(PartialEq)]
struct Rules {
    limits: SizeLimits,
    /// The validators have accepted so many inputs that most go to them only after a failure.
    trusts_inputs: bool,
}

struct RoundResult {
    /// Only an input from the description has a hash.
    hash: Option<u128>,
    /// The plan that the input really has, which may be smaller than the round's.
    plan: Plan,
    trial: Trial,
}

impl RoundResult {
    fn not_run(plan: Plan, trial: Trial) -> RoundResult {
        RoundResult { hash: None, plan, trial }
    }
}

/// Runs planned rounds, on any thread.
struct RoundRunner<'a, R> {
    runner: &'a R,
    rules: &'a Rules,
    /// The hashes of the inputs of the recorded rounds.
    seen: &'a Mutex<HashSet<u128>>,
}

impl<R: TrialRunner> RoundRunner<'_, R> {
    /// Makes the round's input and tries it, unless it is a repeat or the rules forbid its size.
    fn run(&self, worker: &mut R::Worker, round: &Round) -> Result<RoundResult> {
        let seed = round.seed;
        let limits = &self.rules.limits;
        let description =
            || self.runner.setup().description.context("only a description has samples");
        let tuned =
            |plan: Plan, tuning: Tuning| self.runner.tuned(plan, &tuning, seed).map_err(|_| plan);
        let instance = match &round.origin {
            &(Origin::Drawn(plan) | Origin::Tuned(plan, _) | Origin::Named(plan, _))
                if limits.is_too_slow(plan) =>
            {
                return Ok(RoundResult::not_run(plan, Trial::Skipped));
            }
            &Origin::Drawn(plan) => return self.run_drawn(worker, plan, seed),
            &Origin::Tuned(plan, tuning_seed) => {
                tuned(plan, description()?.random_tuning(plan.size, tuning_seed))
            }
            &Origin::Named(plan, number) => {
                let named = &self.runner.setup().named_numbers;
                tuned(plan, description()?.tuning_with(number, named, MAX_NAMED_SIZE, seed))
            }
            Origin::Given(instance) => Ok(Instance::clone(instance)),
            Origin::Mutated(instance) => Ok(description()?.mutate(instance, seed)),
        };
        let instance = match instance {
            Ok(instance) => instance,
            Err(unmet) => return Ok(RoundResult::not_run(unmet, Trial::Skipped)),
        };
        let plan = description()?.plan_of(&instance);
        let is_required = round.large_size.is_some() || matches!(round.origin, Origin::Given(_));
        if !limits.allows(plan, is_required || seed.is_multiple_of(COSTLY_ODDS)) {
            return Ok(RoundResult::not_run(plan, Trial::Skipped));
        }
        let generated = self.runner.render(worker, instance)?;
        self.run_if_new(worker, generated, plan, seed)
    }

    fn run_drawn(&self, worker: &mut R::Worker, plan: Plan, seed: u64) -> Result<RoundResult> {
        match self.runner.draft(worker, plan, seed) {
            Err(error)
                if error.downcast_ref() == Some(&GenerationError::TooLarge) && plan.size > 1 =>
            {
                Ok(RoundResult::not_run(plan, Trial::TooLarge))
            }
            generated => self.run_if_new(worker, generated?, plan, seed),
        }
    }

    fn run_if_new(
        &self,
        worker: &mut R::Worker,
        generated: Option<Generated>,
        plan: Plan,
        seed: u64,
    ) -> Result<RoundResult> {
        let Some(generated) = generated else {
            return Ok(RoundResult::not_run(plan, Trial::LeftOut));
        };
        let plan = Plan { size: generated.smaller_size.unwrap_or(plan.size), ..plan };
        let hash = generated.instance.is_some().then(|| generated.input.hash()).transpose()?;
        let is_repeat = hash.is_some_and(|hash| locked(self.seen).contains(&hash));
        let candidate = Candidate { generated, plan, seed };
        let trial = if is_repeat {
            Trial::Skipped
        } else if self.rules.trusts_inputs && !seed.is_multiple_of(SPOT_CHECK_ODDS) {
            self.runner.run_on_trust(worker, candidate)?
        } else {
            self.runner.validate_and_run(worker, candidate, None)?
        };
        Ok(RoundResult { hash, plan, trial })
    }
}

/// What the recorded rounds have shown.
struct Search<'a> {
    setup: &'a Setup<'a>,
    budget: &'a Budget,
    clock: &'a dyn Clock,
    planner: Planner<'a>,
    start: Instant,
    tally: Tally,
    passed: HashSet<u128>,
    /// The shortest run so far, which is about the time that the program needs to start.
    quickest_run: Duration,
    /// What is left of `SPARE_TIME`.
    spare_time: Duration,
    skipped_in_a_row: usize,
    brute_failures: usize,
    has_met_invalid: bool,
    /// Why the last round got no verdict. It is the error if no round gets one.
    obstacle: String,
    failure: Option<Failure>,
    /// The timeouts that the search went past, each with the number of its round.
    timeouts: Vec<(usize, Failure)>,
}

impl<'a> Search<'a> {
    fn new(
        setup: &'a Setup<'a>,
        clock: &'a dyn Clock,
        cases: Vec<Instance>,
        budget: &'a Budget,
    ) -> Search<'a> {
        Search {
            setup,
            budget,
            clock,
            planner: Planner::new(setup, cases, budget.seed),
            start: clock.now(),
            tally: Tally::default(),
            passed: HashSet::new(),
            quickest_run: Duration::MAX,
            spare_time: SPARE_TIME,
            skipped_in_a_row: 0,
            brute_failures: 0,
            has_met_invalid: false,
            obstacle: GenerationError::TooLarge.to_string(),
            failure: None,
            timeouts: Vec::new(),
        }
    }

    fn rules(&self) -> Rules {
        Rules {
            limits: self.planner.sizes.limits.clone(),
            trusts_inputs: !self.has_met_invalid && self.tally.judged >= TRUST_AFTER,
        }
    }

    fn is_over(&self) -> bool {
        self.is_out_of_time()
            || self.failure.is_some()
            || self.timeouts.len() >= MAX_TIMEOUTS
            || self.tally.rounds >= self.budget.rounds
            || self.skipped_in_a_row >= MAX_SKIPPED
    }

    /// The first round is run however short the time is.
    fn is_out_of_time(&self) -> bool {
        self.tally.rounds > 0
            && self.budget.time.is_some_and(|time| self.clock.since(self.start) > time)
    }

    fn record(&mut self, round: &Round, plan: Plan, trial: Trial) -> Result<()> {
        self.count(&trial);
        let mut is_too_slow = false;
        match trial {
            Trial::Passed(pass) => is_too_slow = self.record_pass(pass, round, plan),
            Trial::Failed(failure) if self.setup.knows_answers && failure.is_timeout() => {
                self.timeouts.push((self.tally.rounds, *failure));
                self.planner.sizes.mark_timeout(plan);
                self.tally.steered_by_time = true;
                is_too_slow = true;
            }
            Trial::Failed(failure) => self.failure = Some(*failure),
            Trial::TrustedFailed(failure) if self.may_be_illegal(&failure) => {
                self.tally.left_out += 1;
                self.record_left_out(Note::Unanswered(failure));
            }
            Trial::Disputed(failure) if self.setup.has_doubts => {
                self.tally.left_out += 1;
                self.record_left_out(Note::Unanswered(failure));
            }
            Trial::Disputed(TrustedFailure { program, input, cause, .. }) => bail!(
                "{program} and the reference disagree on the input `{input}`: {cause}\n  \
                 help: one of the two is wrong; mend or delete it"
            ),
            Trial::TrustedFailed(failure) => {
                self.record_brute_failure(failure, plan)?;
                is_too_slow = true;
            }
            Trial::TooLarge => is_too_slow = true,
            Trial::Invalid(fault) => {
                self.has_met_invalid = true;
                self.record_left_out(Note::InvalidInput(fault));
            }
            Trial::LeftOut => self.record_left_out(Note::Unfinished),
            Trial::Skipped => {}
        }
        if is_too_slow {
            self.planner.sizes.limits.mark_too_slow(plan);
        }
        if let Some(size) = round.large_size {
            self.planner.sizes.end_large_round(size, is_too_slow);
        }
        let has_hope = self.tally.rounds < MAX_UNJUDGED_ROUNDS
            && self.brute_failures < MAX_UNJUDGED_BRUTE_FAILURES;
        if has_hope { Ok(()) } else { self.ensure_some_judged() }
    }

    fn count(&mut self, trial: &Trial) {
        if matches!(trial, Trial::Skipped) {
            self.skipped_in_a_row += 1;
        } else {
            self.skipped_in_a_row = 0;
            self.tally.rounds += 1;
        }
        if matches!(trial, Trial::Passed(_) | Trial::Failed(_)) {
            self.tally.judged += 1;
        }
    }

    fn ensure_some_judged(&self) -> Result<()> {
        ensure!(self.tally.judged > 0, "no input could be judged: {}", self.obstacle);
        Ok(())
    }

    fn record_left_out(&mut self, note: Note) {
        self.obstacle = note.to_string();
        self.tally.note(note);
    }

    /// Whether the input is more likely at fault than the trusted program that failed on it.
    fn may_be_illegal(&self, TrustedFailure { trust, cause, .. }: &TrustedFailure) -> bool {
        let is_too_large =
            matches!(cause, Cause::BadResult(BadResult::WrongType(..))) && self.tally.judged > 0;
        !cause.is_exhaustion()
            && (*trust == Trust::Reference || self.setup.has_doubts || is_too_large)
    }

    /// A failure on a tiny input is an error. On a larger one, it only stops the inputs growing.
    fn record_brute_failure(&mut self, failure: TrustedFailure, plan: Plan) -> Result<()> {
        let has_crashed =
            matches!(failure.cause.verdict(), Verdict::RuntimeError | Verdict::WrongAnswer);
        let required_size = if has_crashed { BRUTE_MUST_MANAGE } else { BRUTE_MUST_MANAGE / 2 };
        let is_excused = failure.trust == Trust::Reference || self.setup.has_doubts;
        if plan.size <= required_size && plan.bits <= 4 && !is_excused {
            bail!("{failure}\n  help: mend it first; the solution is not at fault");
        }
        self.brute_failures += 1;
        self.obstacle = failure.to_string();
        self.tally.steered_by_time |= !has_crashed;
        self.tally.note(Note::StoppedGrowing(failure.trust, has_crashed.then_some(failure)));
        Ok(())
    }

    /// Returns whether the brute force was too slow for more inputs like this one.
    fn record_pass(&mut self, pass: Pass, round: &Round, plan: Plan) -> bool {
        self.tally.largest_size = self.tally.largest_size.max(plan.size);
        self.quickest_run = self.quickest_run.min(pass.time);
        self.spare_time += self.quickest_run / 2;
        let startup = 2 * (self.quickest_run + self.setup.clock_step);
        let reading = TIME_PER_VALUE * pass.value_count as u32;
        let extra_time = pass.time.saturating_sub(startup + reading);
        let is_slow = self.setup.has_brute && extra_time > SLOW_TIME;
        if is_slow && extra_time > self.spare_time.max(SPARE_TIME / 2) {
            self.tally.steered_by_time = true;
            self.tally.note(Note::StoppedGrowing(Trust::Brute, None));
            return true;
        }
        // Large rounds are paid for by their credit, and so use none of the spare time.
        if self.setup.has_brute && extra_time > COSTLY_TIME && round.large_size.is_none() {
            self.spend_spare_time(extra_time, plan);
        }
        let is_cheap = !is_slow && !self.planner.sizes.limits.is_costly(plan);
        if is_cheap
            && pass.value_count <= MAX_KEPT_VALUES
            && let Some(instance) = pass.instance
        {
            let tuning = if let Origin::Tuned(_, seed) = round.origin { Some(seed) } else { None };
            self.tally.steered_by_time |=
                self.planner.corpus.offer(instance, pass.answer_class, extra_time, tuning);
        }
        false
    }

    fn spend_spare_time(&mut self, time: Duration, plan: Plan) {
        if self.planner.sizes.limits.is_costly(plan) {
            return;
        }
        self.spare_time = self.spare_time.saturating_sub(time);
        if self.spare_time.is_zero() {
            self.planner.sizes.mark_costly(plan);
            self.tally.steered_by_time = true;
        }
    }

    fn finish(mut self) -> Result<SearchResult> {
        self.ensure_some_judged()?;
        let has_round_limit = self.budget.rounds < UNLIMITED_ROUNDS;
        self.tally.cut_short |=
            has_round_limit && self.is_out_of_time() && self.tally.rounds < self.budget.rounds;
        self.tally.cut_short &= self.failure.is_none() && self.timeouts.is_empty();
        if self.failure.is_none() && !self.timeouts.is_empty() {
            let (round, timeout) = self.timeouts.swap_remove(0);
            self.tally.rounds = round;
            self.failure = Some(timeout);
        } else if self.skipped_in_a_row >= MAX_SKIPPED {
            self.tally.note(Note::NothingNew);
        } else if self.tally.largest_size < self.setup.largest_size {
            self.tally.note(Note::LargestNotReached);
        }
        Ok(SearchResult { failure: self.failure, tally: self.tally, passed: self.passed })
    }
}
