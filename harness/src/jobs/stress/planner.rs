//! Decides what each round tries. It depends only on the seed and on what it has been told.

use super::corpus::Corpus;
use super::ladder::Ladder;
use super::sizes::Schedule;
use crate::description::{Aim, Description, Instance, Pattern, Plan, TinyInputs};
use crate::judge::Generator;
use fastrand::Rng;
use std::sync::Arc;

/// So many rounds are the tiniest inputs and nothing else.
const OPENING: usize = 24;
/// Up to this round a quarter of the inputs are tiny ones, and after it a sixth.
const EARLY: usize = 600;
/// An input that holds several tests gets up to so many tiny ones.
const TESTS_IN_ONE: usize = 24;
/// Apart from the large rounds, no drawn input has more values than about this.
const VALUES_IN_A_ROUND: u64 = 20_000;
const LARGE_PATTERNS: [Pattern; 8] = {
    use Pattern::*;
    [Random, Highest, Ascending, Descending, Lowest, FewValues, Extremes, Alternating]
};

#[derive(Clone)]
pub enum Origin {
    Given(Arc<Instance>),
    Mutated(Arc<Instance>),
    Drawn(Plan),
    /// Drawn with the dials that this seed sets.
    Tuned(Plan, u64),
}

#[derive(Clone)]
pub struct Order {
    pub source: Origin,
    pub seed: u64,
    /// The size, if it is one of the large rounds.
    pub rung: Option<u64>,
}

pub struct Planner<'a> {
    description: Option<&'a Description>,
    tiny: Option<TinyInputs<'a>>,
    /// The saved cases that have not been run yet.
    cases: Vec<Instance>,
    rng: Rng,
    ordered: usize,
    pub schedule: Schedule,
    pub ladder: Ladder,
    pub corpus: Corpus,
}

impl<'a> Planner<'a> {
    pub fn new(generator: &Generator<'a>, cases: Vec<Instance>, seed: u64) -> Planner<'a> {
        let description = generator.description();
        let largest = generator.growth().1;
        let usual = description
            .map_or(largest.min(VALUES_IN_A_ROUND), |own| own.size_within(VALUES_IN_A_ROUND));
        Planner {
            description,
            tiny: description.map(Description::tiny_inputs),
            corpus: Corpus::of_cases(&cases),
            cases,
            rng: Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            ordered: 0,
            schedule: Schedule::new(usual),
            ladder: Ladder::new(largest, |size| {
                description.map_or(size, |own| own.values_within(size))
            }),
        }
    }

    pub fn order(&mut self) -> Order {
        let number = self.ordered;
        let seed = self.rng.u32(..).into();
        self.ordered += 1;
        if let Some((size, source)) = (number >= 2 * OPENING).then(|| self.large()).flatten() {
            return Order { source, seed, rung: Some(size) };
        }
        let way = self.rng.u8(..12);
        let known = if number < OPENING || way < if number < EARLY { 3 } else { 2 } {
            self.next_tiny(number).map(|instance| Origin::Given(instance.into()))
        } else if let Some(case) = self.cases.pop() {
            Some(Origin::Given(case.into()))
        } else {
            self.corpus.pick(&mut self.rng).filter(|_| way < 6).map(Origin::Mutated)
        };
        let source = known.unwrap_or_else(|| match self.schedule.plan(number, &mut self.rng) {
            plan if self
                .description
                .is_some_and(|own| way >= if own.has_sizes() { 9 } else { 7 }) =>
            {
                Origin::Tuned(plan, self.tuning(4))
            }
            plan => Origin::Drawn(plan),
        });
        Order { source, seed, rung: None }
    }

    /// A new one so many times as often as a known one.
    fn tuning(&mut self, odds: u8) -> u64 {
        let known = self.corpus.pick_tuning(&mut self.rng).filter(|_| self.rng.u8(..=odds) == 0);
        known.unwrap_or_else(|| self.rng.u64(..))
    }

    fn next_tiny(&mut self, number: usize) -> Option<Instance> {
        let description = self.description?;
        let tiny = self.tiny.as_mut()?;
        let count = description.max_joined_inputs().min(TESTS_IN_ONE).min(1 + number / 4);
        let mut inputs: Vec<Instance> = tiny.take(count).collect();
        (inputs.len() > 1)
            .then(|| description.join_tests(&inputs))
            .flatten()
            .or_else(|| inputs.pop())
    }

    fn large(&mut self) -> Option<(u64, Origin)> {
        let (size, is_new) = self.ladder.next()?;
        let way = self.rng.u8(..4);
        let pattern = LARGE_PATTERNS[self.rng.usize(..LARGE_PATTERNS.len())];
        let plan = Plan::largest(size, if is_new { Pattern::Random } else { pattern });
        let Some(plan) = self.schedule.with_most_bits(plan, is_new) else {
            self.ladder.report(size, true);
            return None;
        };
        Some((
            size,
            match way {
                0 if !is_new => Origin::Drawn(Plan { aim: Aim::Varied, ..plan }),
                1 | 2 if !is_new && self.description.is_some() => {
                    Origin::Tuned(plan, self.tuning(1))
                }
                _ => Origin::Drawn(plan),
            },
        ))
    }
}
