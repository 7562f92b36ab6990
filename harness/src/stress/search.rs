//! Round after round, until one fails or the budget is spent.

use super::schedule::Schedule;
use super::{Failure, Hunt, Note, Progress, Round, Tally};
use crate::input::{Plan, Unmet};
use crate::judge::{Generator, Worker};
use crate::verdict::Verdict;
use anyhow::{Result, bail, ensure};
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

/// After so many repeats in a row, there is nothing new left to draw.
const EXHAUSTED: usize = 20_000;
/// Inputs stop growing where the brute force takes this much longer than at its quickest.
const BRUTE_PATIENCE: Duration = Duration::from_millis(40);
/// A failure on an input no larger than this is a bug in the brute force, not its limit.
const BRUTE_MUST_MANAGE: u64 = 4;
/// No round has more values than about this.
const VALUES_IN_A_ROUND: u64 = 1_000_000;
/// So many rounds with no verdict, and none with one, mean that none will come.
const HOPELESS: usize = 200;
/// A wrong answer tells more than a timeout, so the search goes on until it has met so many.
const TIMEOUTS: usize = 3;

pub struct Budget {
    pub rounds: usize,
    pub time: Option<Duration>,
    pub seed: u64,
}

/// What the rounds so far have shown.
struct Search<'a> {
    tally: &'a mut Tally,
    schedule: Schedule,
    quickest_brute: Duration,
    repeats: usize,
    brute_failures: usize,
    /// For the error if no round gets a verdict: why the last had none.
    obstacle: String,
    found: Option<Failure>,
    /// Those that the search went past, each with the number of its round.
    timeouts: Vec<(usize, Failure)>,
    knows_answers: bool,
}

impl Hunt<'_> {
    /// The first failure in the order of the rounds, but a timeout only if no other follows it.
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
        tally.notes.extend(self.validator.skipped.iter().cloned().map(Note::SkippedValidator));
        let schedule = Schedule::new(budget.seed, largest);
        let mut search = Search {
            tally,
            schedule,
            quickest_brute: Duration::MAX,
            repeats: 0,
            brute_failures: 0,
            obstacle: Unmet::TooLarge.to_string(),
            found: None,
            timeouts: Vec::new(),
            knows_answers: self.knows_answers(),
        };
        let (start, seen, mut next) = (Instant::now(), RwLock::new(HashSet::new()), 0);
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
            let fixed = search.schedule.clone();
            let work =
                |worker: &mut Worker, number: usize| self.round(worker, fixed.round(number), &seen);
            let ended =
                self.session.in_order(next..usize::MAX / 2, work, |_, number, (hash, round)| {
                    next = number + 1;
                    let is_new = hash.is_none_or(|hash| {
                        seen.write().unwrap_or_else(PoisonError::into_inner).insert(hash)
                    });
                    let has_changed = search
                        .add(fixed.round(number).0, if is_new { round } else { Round::Repeat })?;
                    progress(Progress::Searching(search.tally));
                    Ok(if has_changed || is_over(&search) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    })
                });
            // Whatever ends the search, a timeout that it has found is not lost.
            if ended.is_err() && !search.timeouts.is_empty() {
                break;
            }
            ended?;
        }
        if search.found.is_none() && !search.timeouts.is_empty() {
            let (round, failure) = search.timeouts.swap_remove(0);
            search.tally.rounds = round;
            return Ok(Some(failure));
        }
        ensure!(search.tally.judged > 0, "no input could be judged: {}", search.obstacle);
        if search.repeats >= EXHAUSTED {
            search.tally.note(Note::NothingNew);
        } else if search.tally.largest_size < self.generator.growth().1 {
            search.tally.note(Note::LargestNotReached);
        }
        Ok(search.found)
    }

    /// A described input comes with its hash, and is not run if that is among those `seen`.
    fn round(
        &self,
        worker: &mut Worker,
        (plan, seed): (Plan, u64),
        seen: &RwLock<HashSet<u128>>,
    ) -> Result<(Option<u128>, Round)> {
        self.session.cancel.check()?;
        let generated = match self.generator.generate(worker, plan, seed) {
            Err(error) if error.downcast_ref() == Some(&Unmet::TooLarge) && plan.size > 1 => {
                return Ok((None, Round::TooLarge));
            }
            generated => generated?,
        };
        let hash = generated.sample.is_some().then(|| generated.input.hash()).transpose()?;
        if hash
            .is_some_and(|hash| seen.read().unwrap_or_else(PoisonError::into_inner).contains(&hash))
        {
            return Ok((hash, Round::Repeat));
        }
        Ok((hash, self.examine(worker, generated, (plan, seed), None)?))
    }
}

impl Search<'_> {
    /// Returns whether the schedule has changed.
    fn add(&mut self, plan: Plan, round: Round) -> Result<bool> {
        let tally = &mut *self.tally;
        let mut is_too_much = matches!(round, Round::TooLarge | Round::BruteFailed(_));
        let is_tiny = |size: u64| plan.size <= size && plan.bits <= 4;
        self.repeats = if matches!(round, Round::Repeat) { self.repeats + 1 } else { 0 };
        tally.rounds += usize::from(self.repeats == 0);
        tally.judged += usize::from(matches!(round, Round::Passed(_) | Round::Failed(_)));
        match round {
            Round::Failed(failure)
                if self.knows_answers && failure.outcome.verdict() == Verdict::TimeLimit =>
            {
                self.timeouts.push((tally.rounds, *failure));
                self.schedule.avoid_widely(plan);
                return Ok(true);
            }
            Round::Failed(failure) => self.found = Some(*failure),
            Round::Passed(time) => {
                tally.largest_size = tally.largest_size.max(plan.size);
                self.quickest_brute = self.quickest_brute.min(time);
                is_too_much = time > 2 * self.quickest_brute + BRUTE_PATIENCE;
                if is_too_much {
                    tally.note(Note::StoppedGrowing(None));
                }
            }
            Round::BruteFailed(failure) => {
                let has_crashed =
                    matches!(failure.cause.verdict(), Verdict::RuntimeError | Verdict::WrongAnswer);
                if is_tiny(if has_crashed { BRUTE_MUST_MANAGE } else { BRUTE_MUST_MANAGE / 2 }) {
                    bail!("{failure}\n  help: mend it first; the solution is not at fault");
                }
                self.brute_failures += 1;
                self.obstacle = failure.to_string();
                tally.note(Note::StoppedGrowing(has_crashed.then_some(failure)));
            }
            Round::Invalid(fault) => {
                let note = Note::InvalidInput(fault);
                self.obstacle = note.to_string();
                tally.note(note);
            }
            Round::TooLarge | Round::Repeat => {}
        }
        if is_too_much {
            self.schedule.avoid(plan);
        }
        ensure!(
            tally.judged > 0 || (tally.rounds < HOPELESS && self.brute_failures < 3),
            "no input could be judged: {}",
            self.obstacle
        );
        Ok(is_too_much)
    }
}
