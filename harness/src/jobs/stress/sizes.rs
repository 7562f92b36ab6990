//! How large each drawn input is: tiny at first, then growing as far as the brute force allows.

use crate::description::{Aim, Plan};
use fastrand::Rng;

/// The sizes of values, in bits. The last is "anything".
const BITS: [u32; 5] = [0, 4, 10, 20, Plan::ALL_BITS];
/// The largest size so far doubles in so many rounds, up to 64.
const ROUNDS_TO_DOUBLE: f64 = 24.0;
/// Most bugs show on inputs no larger than this, which cost next to nothing.
const TINY: u64 = 8;
/// Of so many dear inputs, one is tried.
pub const DEAR_ODDS: u64 = 8;

#[derive(Clone, PartialEq)]
pub struct Schedule {
    largest: u64,
    /// Plans that were too much for the brute force. It is slow on long inputs, or on large
    /// values, or on both; no later plan is as large as one of these in both ways.
    too_slow: Vec<Plan>,
    /// Plans that take the time of many rounds. Those as large are drawn less often.
    dear: Vec<Plan>,
    /// The validators have accepted so many inputs that most now go to them only after a failure.
    pub is_trusted: bool,
}

/// The least plan reaches none, so that there is always one to fall back on.
fn reaches(plan: Plan, others: &[Plan]) -> bool {
    (plan.size > 1 || plan.bits > 0)
        && others.iter().any(|other| plan.size >= other.size && plan.bits >= other.bits)
}

impl Schedule {
    pub fn new(largest: u64) -> Schedule {
        Schedule { largest, too_slow: Vec::new(), dear: Vec::new(), is_trusted: false }
    }

    pub fn avoid(&mut self, plan: Plan) {
        // A little below, or the next rounds would each find the edge again.
        self.too_slow.push(Plan { size: plan.size - plan.size / 4, ..plan });
    }

    /// Keeps well away from a plan that cost a whole time limit: from its size whatever the values,
    /// or from its values if it was tiny.
    pub fn avoid_widely(&mut self, plan: Plan) {
        self.too_slow.push(if plan.size > TINY {
            Plan { size: (plan.size / 4).max(TINY), bits: 0, ..plan }
        } else {
            Plan { size: if plan.bits > 0 { 1 } else { plan.size }, ..plan }
        });
    }

    pub fn avoids(&self, plan: Plan) -> bool {
        reaches(plan, &self.too_slow)
    }

    pub fn thin_out(&mut self, plan: Plan) {
        self.dear.push(plan);
    }

    pub fn is_dear(&self, plan: Plan) -> bool {
        reaches(plan, &self.dear)
    }

    /// The plan with values as large as the brute force allows at its size, if it allows that.
    pub fn with_most_bits(&self, plan: Plan, may_be_dear: bool) -> Option<Plan> {
        let mut plans = BITS.into_iter().rev().map(|bits| Plan { bits, ..plan });
        plans.find(|&plan| {
            !self.avoids(plan) && (may_be_dear || plan.bits == 0 || !self.is_dear(plan))
        })
    }

    /// The plan of the round with this number.
    pub fn plan(&self, number: usize, rng: &mut Rng) -> Plan {
        let ceiling = |number: usize| {
            let doublings = 1.0 + number as f64 / ROUNDS_TO_DOUBLE;
            // Past the sizes at which an exponential brute force gives out, there is no need to creep.
            (doublings.max(3.0 * doublings - 12.0).exp2() as u64).min(self.largest)
        };
        let is_growing = ceiling(number.saturating_sub(16)) < self.largest;
        let size = match rng.u8(..8) {
            0 if is_growing => ceiling(number),
            // Twice as large, half as likely: each size gets about the same share of the time.
            0..3 => ((TINY as f64 / (1.0 - rng.f64())) as u64).min(ceiling(number)),
            // These cost little more than tiny ones, and have room for a rare structure.
            3..5 => ((TINY as f64 * (4.0 * rng.f64()).exp2()) as u64).min(ceiling(number)),
            _ => rng.u64(1..=ceiling(number).min(TINY)),
        };
        let reach = [0, 0, 0, 1, 1, 2, 3, 4, 4, 4][rng.usize(..10)];
        let mut size = size;
        let mut reach = reach.min(number / 4);
        let plan = |size: u64, reach: usize| Plan { size, bits: BITS[reach], aim: Aim::Varied };
        let may_be_dear = rng.u64(..DEAR_ODDS) == 0;
        while self.avoids(plan(size, reach)) || !may_be_dear && self.is_dear(plan(size, reach)) {
            if reach > 0 && (size == 1 || rng.bool()) { reach -= 1 } else { size = size * 3 / 4 }
        }
        plan(size, reach)
    }
}
