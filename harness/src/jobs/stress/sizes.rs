//! Chooses how large each input is.
//!
//! An input has two measures: its size (the lengths of its lists) and the bits of its values. Most
//! rounds get a small input, tiny at first and growing from round to round. A few rounds get a
//! large one, in steps up to the largest that the problem allows. Both kinds keep within one set of
//! `SizeLimits`, which the search tightens whenever an input proves too slow.

use crate::description::{Aim, Plan};
use fastrand::Rng;

/// The sizes of values, in bits. The last one allows any value.
const BITS: [u32; 5] = [0, 4, 10, 20, Plan::ALL_BITS];
/// The highest size of a small round doubles in this many rounds, up to 64, and faster after that.
const ROUNDS_TO_DOUBLE: f64 = 24.0;
/// Most bugs show on inputs no larger than this, which cost almost nothing.
const TINY: u64 = 8;
/// Of this many costly inputs, one is tried.
pub const COSTLY_ODDS: u64 = 8;
/// Each large size is this many times the one before. The step is small enough that a quadratic
/// brute force gets slow before it gets hopeless.
const LARGE_STEP: u64 = 8;
const LOWEST_LARGE_SIZE: u64 = 32;
/// Each round earns this many values for large inputs, which then take about a third of the time.
const CREDIT_PER_ROUND: u64 = 1500;

/// The plans that proved slow. A brute force may be slow on long inputs, on large values or on
/// both, so a plan counts as slow if it is as large as one of these in both ways.
#[derive(Clone, Default, PartialEq)]
pub struct SizeLimits {
    /// Such plans are never tried again.
    too_slow: Vec<Plan>,
    /// Such plans take the time of many rounds, and are tried less often.
    costly: Vec<Plan>,
}

impl SizeLimits {
    pub fn is_too_slow(&self, plan: Plan) -> bool {
        reaches_any(plan, &self.too_slow)
    }

    pub fn mark_too_slow(&mut self, plan: Plan) {
        // The limit is set a little lower, or the next rounds would each be too slow again.
        self.forbid(Plan { size: plan.size - plan.size / 4, ..plan });
    }

    /// An input of many tests has a tiny size, which is not what makes it slow.
    fn forbid(&mut self, plan: Plan) {
        if plan.aim != Aim::ManyTests {
            self.too_slow.push(plan);
        }
    }

    pub fn is_costly(&self, plan: Plan) -> bool {
        reaches_any(plan, &self.costly)
    }

    pub fn allows(&self, plan: Plan, may_be_costly: bool) -> bool {
        !self.is_too_slow(plan) && (may_be_costly || !self.is_costly(plan))
    }
}

/// The smallest plan never counts, so that there is always one to fall back on.
fn reaches_any(plan: Plan, others: &[Plan]) -> bool {
    (plan.size > 1 || plan.bits > 0)
        && others.iter().any(|other| plan.size >= other.size && plan.bits >= other.bits)
}

struct LargeSize {
    size: u64,
    /// How much credit an input of this size costs, which goes by the number of its values.
    cost: u64,
    /// The credit that it has earned since it was last tried. `None` if it has never been tried.
    credit: Option<u64>,
}

pub struct Sizes {
    pub limits: SizeLimits,
    highest_small_size: u64,
    largest: u64,
    /// In rising order. Those that proved too slow are removed.
    large_sizes: Vec<LargeSize>,
    /// Only one large round runs at a time, since its result decides the next.
    is_large_running: bool,
}

impl Sizes {
    /// `cost` gives the credit that an input of a size costs.
    pub fn new(highest_small_size: u64, largest: u64, cost: impl Fn(u64) -> u64) -> Sizes {
        let lower = |size: &u64| Some(size / LARGE_STEP).filter(|&size| size >= LOWEST_LARGE_SIZE);
        let mut large_sizes: Vec<LargeSize> = std::iter::successors(Some(largest), lower)
            .map(|size| LargeSize { size, cost: cost(size), credit: None })
            .collect();
        large_sizes.reverse();
        let limits = SizeLimits::default();
        Sizes { limits, highest_small_size, largest, large_sizes, is_large_running: false }
    }

    /// Draws the plan of a small round.
    pub fn small_plan(&self, round: usize, rng: &mut Rng) -> Plan {
        let mut size = self.small_size(round, rng);
        let mut bits_index = [0, 0, 0, 1, 1, 2, 3, 4, 4, 4][rng.usize(..10)].min(round / 4);
        let may_be_costly = rng.u64(..COSTLY_ODDS) == 0;
        loop {
            let plan = Plan { size, bits: BITS[bits_index], aim: Aim::Varied };
            if self.limits.allows(plan, may_be_costly) {
                return plan;
            }
            if bits_index > 0 && (size == 1 || rng.bool()) {
                bits_index -= 1;
            } else {
                size = size * 3 / 4;
            }
        }
    }

    fn small_size(&self, round: usize, rng: &mut Rng) -> u64 {
        let highest = self.highest_size_in(round);
        let is_growing = self.highest_size_in(round.saturating_sub(16)) < self.highest_small_size;
        match rng.u8(..8) {
            0 if is_growing => highest,
            // Twice as large is half as likely, so each size gets about the same share of the time.
            0..3 => ((TINY as f64 / (1.0 - rng.f64())) as u64).min(highest),
            // These cost little more than tiny ones, and are large enough for a rare structure.
            3..5 => ((TINY as f64 * (4.0 * rng.f64()).exp2()) as u64).min(highest),
            _ => rng.u64(1..=highest.min(TINY)),
        }
    }

    fn highest_size_in(&self, round: usize) -> u64 {
        let doublings = 1.0 + round as f64 / ROUNDS_TO_DOUBLE;
        // An exponential brute force gives out below 64, so growth past that can be faster.
        (doublings.max(3.0 * doublings - 12.0).exp2() as u64).min(self.highest_small_size)
    }

    /// Returns the largest size, unless a large round is running.
    pub fn start_largest_round(&mut self) -> Option<u64> {
        (!std::mem::replace(&mut self.is_large_running, true)).then_some(self.largest)
    }

    /// If this round is to be a large one, returns its size and whether that is tried for the first
    /// time. Each size is first tried once, in rising order. Then all get the same share of time.
    pub fn start_large_round(&mut self) -> Option<(u64, bool)> {
        let share = CREDIT_PER_ROUND / self.large_sizes.len().max(1) as u64;
        for credit in self.large_sizes.iter_mut().flat_map(|large| &mut large.credit) {
            *credit += share;
        }
        if self.is_large_running {
            return None;
        }
        let has_earned = |large: &LargeSize| large.credit >= Some(large.cost);
        let untried = self.large_sizes.iter().position(|large| large.credit.is_none());
        let index = untried.or_else(|| self.large_sizes.iter().rposition(has_earned))?;
        self.large_sizes[index].credit = Some(0);
        self.is_large_running = true;
        Some((self.large_sizes[index].size, untried.is_some()))
    }

    /// Gives a large round's plan the largest values that the limits allow, if they allow any.
    pub fn with_most_bits(&self, plan: Plan, may_be_costly: bool) -> Option<Plan> {
        let mut plans = BITS.into_iter().rev().map(|bits| Plan { bits, ..plan });
        plans.find(|&plan| self.limits.allows(plan, may_be_costly || plan.bits == 0))
    }

    pub fn end_large_round(&mut self, size: u64, was_too_slow: bool) {
        if was_too_slow {
            self.large_sizes.retain(|large| large.size < size);
        }
        self.is_large_running = false;
    }

    pub fn mark_costly(&mut self, plan: Plan) {
        self.limits.costly.push(plan);
    }

    /// Keeps well away from a plan that cost a whole time limit: from its size with any values, or
    /// from its values if the size was tiny.
    pub fn mark_timeout(&mut self, plan: Plan) {
        self.limits.forbid(if plan.size > TINY {
            Plan { size: (plan.size / 4).max(TINY), bits: 0, ..plan }
        } else {
            Plan { size: if plan.bits > 0 { 1 } else { plan.size }, ..plan }
        });
    }
}
