//! Gives a variable a value that its conditions allow.

use super::{Builder, Built, no_value};
use crate::input::expr::Slot;
use crate::input::model::Description;

impl Builder<'_> {
    /// Gives a variable the value nearest to `wanted` that its range and constraints allow.
    pub(super) fn assign(
        &mut self,
        slot: Option<Slot>,
        wanted: i128,
        low: i128,
        high: i128,
    ) -> Built<i128> {
        let wanted = wanted.clamp(low, high);
        let Some(slot) = slot else { return Ok(wanted) };
        let mut near = [0, 1, -1, 2, -2, 3, -3]
            .into_iter()
            .map(|step| wanted + step)
            .filter(|value| (low..=high).contains(value));
        let value = near.find(|&value| self.allows(slot, value));
        let value = value.or_else(|| self.with_remainder(slot, wanted, low, high)).or_else(|| {
            let spread = (1..64)
                .map(|part| low + (high - low) / 64 * part + part)
                .chain((low..=high).take(64));
            let mut good = [low, high]
                .into_iter()
                .chain(spread)
                .find(|&value| value <= high && self.allows(slot, value))?;
            let mut bad = wanted;
            while (good - bad).abs() > 1 {
                let middle = good + (bad - good) / 2;
                *(if self.allows(slot, middle) { &mut good } else { &mut bad }) = middle;
            }
            Some(good)
        });
        self.scope.values[slot] = value.ok_or_else(no_value)?;
        for (constraint, sum) in self.description.constraints.iter().zip(&mut self.sums) {
            if constraint.is_sum && constraint.last == slot {
                *sum = sum.saturating_add(constraint.sides[0].whole(&self.scope));
            }
        }
        Ok(self.scope.values[slot])
    }

    /// The allowed value nearest to `wanted` among those that a condition on a remainder leaves.
    fn with_remainder(&mut self, slot: Slot, wanted: i128, low: i128, high: i128) -> Option<i128> {
        self.scope.values[slot] = wanted;
        let due = self.description.constraints.iter().filter(|constraint| constraint.last == slot);
        let (step, modulus) = due
            .filter_map(|constraint| constraint.step_to_remainder(&self.scope))
            .max_by_key(|&(_, modulus)| modulus)?;
        let mut near: Vec<i128> = (-64..64).map(|laps| wanted + step + laps * modulus).collect();
        near.sort_by_key(|value| (value - wanted).abs());
        near.into_iter().find(|&value| (low..=high).contains(&value) && self.allows(slot, value))
    }

    fn allows(&mut self, slot: Slot, value: i128) -> bool {
        let Description { variables, constraints, .. } = self.description;
        self.scope.values[slot] = value;
        constraints.iter().zip(&self.sums).all(|(constraint, sum)| {
            let term = &constraint.sides[0];
            if !constraint.is_sum || !term.mentions(slot) {
                return constraint.last != slot || constraint.holds(&self.scope, 0);
            }
            // Room is kept for the least that the variables and the items still to come can add.
            for later in term.slots().into_iter().filter(|&other| other > slot) {
                self.scope.values[later] = variables[later].bounds.0;
            }
            let least = term.bounds(&|slot| variables[slot].bounds).0.max(0);
            constraint.holds(&self.scope, sum.saturating_add(least.saturating_mul(self.pending)))
        })
    }
}
