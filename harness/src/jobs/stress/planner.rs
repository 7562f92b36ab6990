//! Decides what each round tries. That depends only on the seed and on the earlier rounds' results.

use super::corpus::Corpus;
use super::sizes::Sizes;
use super::trial::Setup;
use crate::description::{Aim, Description, Instance, Pattern, Plan, TinyInputs};
use fastrand::Rng;
use std::sync::Arc;

/// The first rounds try only the tiniest inputs. Large inputs begin after twice as many.
const TINY_ROUNDS: usize = 24;
/// Programs that fill tables on every run may never get past those rounds. So one in this many of
/// them is drawn as a round this much later would be, unless a brute force has to answer it.
const LOOK_AHEAD_ODDS: usize = 3;
const LOOK_AHEAD: usize = 48;
/// Up to this round a quarter of the inputs are the tiniest ones not yet tried, and then a sixth.
const EARLY_ROUNDS: usize = 600;
/// An input that holds several tests gets up to this many tiny ones.
const MAX_JOINED_TESTS: usize = 24;
/// Apart from the large rounds, no drawn input has more values than about this.
const SMALL_ROUND_VALUES: u64 = 20_000;
/// One round in this many tries a named number, until each has had its turns. Then fewer do.
const NAMED_ODDS: [usize; 2] = [4, 16];
const TURNS_PER_NUMBER: usize = 2;
/// A large input costs this many times as much, beside a small one, with an interpreter.
const INTERPRETED_COST: u64 = 3;
/// A larger input takes too long to make for it to come first.
const MAX_KILLER_VALUES: u64 = 1_500_000;
const LARGE_PATTERNS: [Pattern; 8] = {
    use Pattern::*;
    [Random, Highest, Ascending, Descending, Lowest, FewValues, Extremes, Alternating]
};

/// Where the input of a round comes from.
#[derive(Clone)]
pub enum Origin {
    /// A tiny input or a saved case, as it is.
    Given(Arc<Instance>),
    /// A small change to this input.
    Mutated(Arc<Instance>),
    Drawn(Plan),
    /// Drawn with the generator's parameters set from this seed.
    Tuned(Plan, u64),
    /// Drawn with this named number in it.
    Named(Plan, i128),
}

/// What one round tries.
#[derive(Clone)]
pub struct Round {
    pub origin: Origin,
    pub seed: u64,
    /// The size, if it is one of the large rounds.
    pub large_size: Option<u64>,
}

pub struct Planner<'a> {
    description: Option<&'a Description>,
    tiny_inputs: Option<TinyInputs<'a>>,
    /// The saved cases that have not been run yet.
    cases: Vec<Instance>,
    named_numbers: Vec<i128>,
    named_rounds: usize,
    looks_ahead: bool,
    /// The plans that are likeliest to kill a solution and have not been tried, the next one last.
    killers: Vec<Plan>,
    patterns: Vec<Pattern>,
    rng: Rng,
    planned_rounds: usize,
    pub sizes: Sizes,
    pub corpus: Corpus,
}

impl<'a> Planner<'a> {
    pub fn new(setup: &Setup<'a>, cases: Vec<Instance>, seed: u64) -> Planner<'a> {
        let Setup { description, largest_size, .. } = *setup;
        let highest_small_size = match description {
            Some(description) => description.size_within(SMALL_ROUND_VALUES),
            None => largest_size.min(SMALL_ROUND_VALUES),
        };
        let value_count =
            |size: u64| description.map_or(size, |description| description.values_within(size));
        let is_slow = setup.solution_starts_slowly || setup.brute_starts_slowly;
        let cost_factor = if is_slow { INTERPRETED_COST } else { 1 };
        let special = description.map(Description::special_patterns).unwrap_or_default();
        let mut killers = Vec::new();
        // A brute force would only time out on them.
        if !setup.has_brute && value_count(largest_size) <= MAX_KILLER_VALUES {
            killers.push(Plan::largest(largest_size, Pattern::Random));
            if description.is_some_and(Description::caps_tests) {
                killers.push(Plan { size: 1, bits: Plan::ALL_BITS, aim: Aim::ManyTests });
            }
            killers.extend(description.map(|_| Plan::largest(largest_size, Pattern::Highest)));
            killers.reverse();
        }
        Planner {
            named_numbers: setup.named_numbers.clone(),
            named_rounds: 0,
            looks_ahead: !setup.has_brute && setup.knows_answers,
            killers,
            patterns: LARGE_PATTERNS.into_iter().chain(special).collect(),
            description,
            tiny_inputs: description.map(Description::tiny_inputs),
            corpus: Corpus::of_cases(&cases),
            cases,
            rng: Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            planned_rounds: 0,
            sizes: Sizes::new(highest_small_size, largest_size, |size| {
                value_count(size) * cost_factor
            }),
        }
    }

    pub fn next_round(&mut self) -> Round {
        let number = self.planned_rounds;
        let seed = self.rng.u32(..).into();
        self.planned_rounds += 1;
        if number >= 2 * TINY_ROUNDS
            && let Some((size, origin)) = self.large_origin()
        {
            return Round { origin, seed, large_size: Some(size) };
        }
        if let Some(named) = self.next_named_number(number) {
            let plan = self.sizes.small_plan(number, &mut self.rng);
            return Round { origin: Origin::Named(plan, named), seed, large_size: None };
        }
        if self.looks_ahead
            && number < TINY_ROUNDS
            && number % LOOK_AHEAD_ODDS == LOOK_AHEAD_ODDS - 1
        {
            let plan = self.sizes.small_plan(LOOK_AHEAD + number, &mut self.rng);
            return Round { origin: Origin::Drawn(plan), seed, large_size: None };
        }
        // One roll shares the rounds among tiny, mutated, drawn and tuned inputs, in that order.
        let roll = self.rng.u8(..12);
        let origin =
            self.known_origin(number, roll).unwrap_or_else(|| self.drawn_origin(number, roll));
        Round { origin, seed, large_size: None }
    }

    fn next_named_number(&mut self, round: usize) -> Option<i128> {
        let count = self.named_numbers.len();
        let odds = NAMED_ODDS[usize::from(self.named_rounds >= count * TURNS_PER_NUMBER)];
        if count == 0 || round < TINY_ROUNDS || !round.is_multiple_of(odds) {
            return None;
        }
        self.named_rounds += 1;
        Some(self.named_numbers[(self.named_rounds - 1) % count])
    }

    /// A tiny input, a saved case or a mutation, if the roll asks for one and there is one.
    fn known_origin(&mut self, number: usize, roll: u8) -> Option<Origin> {
        let tiny_rolls = if number < EARLY_ROUNDS { 3 } else { 2 };
        if number < TINY_ROUNDS || roll < tiny_rolls {
            self.next_tiny_input(number).map(|instance| Origin::Given(instance.into()))
        } else if let Some(case) = self.cases.pop() {
            Some(Origin::Given(case.into()))
        } else {
            self.corpus.pick(&mut self.rng).filter(|_| roll < 6).map(Origin::Mutated)
        }
    }

    fn drawn_origin(&mut self, number: usize, roll: u8) -> Origin {
        let plan = self.sizes.small_plan(number, &mut self.rng);
        let is_tuned = self.description.is_some_and(|description| {
            let first_tuned_roll = if description.has_sizes() { 9 } else { 7 };
            roll >= first_tuned_roll
        });
        if is_tuned { Origin::Tuned(plan, self.tuning_seed(4)) } else { Origin::Drawn(plan) }
    }

    /// A new seed is `new_odds` times as likely as one that has given a new class of answer.
    fn tuning_seed(&mut self, new_odds: u8) -> u64 {
        let known = self.corpus.pick_tuning(&mut self.rng);
        known.filter(|_| self.rng.u8(..=new_odds) == 0).unwrap_or_else(|| self.rng.u64(..))
    }

    fn next_tiny_input(&mut self, number: usize) -> Option<Instance> {
        let description = self.description?;
        let count = description.max_joined_inputs().min(MAX_JOINED_TESTS).min(1 + number / 4);
        let mut inputs: Vec<Instance> = self.tiny_inputs.as_mut()?.take(count).collect();
        let joined = if inputs.len() > 1 { description.join_tests(&inputs) } else { None };
        joined.or_else(|| inputs.pop())
    }

    /// The size and the origin of a large round, if one is due. A new size gets random values.
    fn large_origin(&mut self) -> Option<(u64, Origin)> {
        if let Some(&plan) = self.killers.last() {
            let size = self.sizes.start_largest_round()?;
            self.killers.pop();
            return Some((size, Origin::Drawn(plan)));
        }
        let (size, is_new) = self.sizes.start_large_round()?;
        let roll = self.rng.u8(..4);
        let pattern = self.patterns[self.rng.usize(..self.patterns.len())];
        let plan = Plan::largest(size, if is_new { Pattern::Random } else { pattern });
        let Some(plan) = self.sizes.with_most_bits(plan, is_new) else {
            self.sizes.end_large_round(size, true);
            return None;
        };
        let origin = match roll {
            _ if is_new => Origin::Drawn(plan),
            0 => Origin::Drawn(Plan { aim: Aim::Varied, ..plan }),
            1 | 2 if self.description.is_some() => Origin::Tuned(plan, self.tuning_seed(1)),
            _ => Origin::Drawn(plan),
        };
        Some((size, origin))
    }
}
