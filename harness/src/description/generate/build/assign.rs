//! Gives a variable a value that its conditions allow.

use super::solve::{NEAR, bisect, critical_values, probe, solve};
use super::{BuildResult, Builder, no_value};
use crate::description::model::domain::Domain;
use crate::description::model::expr::Expr;
use crate::description::model::scope::ValueCell;
use crate::description::model::{ConstraintId, Description, Slot};

impl Builder<'_> {
    /// Gives a variable the value `wanted`, or else one that its domain and its constraints allow.
    pub(super) fn assign(
        &mut self,
        slot: Option<Slot>,
        wanted: i128,
        domain: &Domain,
    ) -> BuildResult<i128> {
        let description = self.description;
        let wanted = domain.nearest(wanted);
        let Some(slot) = slot else { return Ok(wanted) };
        let constraint_ids = &description.variables[slot].constraint_ids;
        let is_plain = || constraint_ids.iter().all(|&id| description.constraints[id].is_plain);
        let value = if self.allows(slot, wanted) {
            Some(wanted)
        } else if is_plain() && domain.is_one_range() && !self.provider.is_tuned() {
            self.nearest_plain(slot, wanted, domain)
        } else {
            self.solve_for(slot, wanted, domain)
        };
        self.scope.values[slot] = value.ok_or_else(no_value)?;
        for &id in constraint_ids {
            let constraint = &description.constraints[id];
            if constraint.last == slot && !constraint.needs_elements {
                description.add_to_total(id, &mut self.scope);
            }
        }
        Ok(self.scope.values[slot])
    }

    /// Finds an allowed value near `wanted`, where all constraints are plain comparisons.
    /// Recipes depend on every step of this, so it must not change.
    fn nearest_plain(&mut self, slot: Slot, wanted: i128, domain: &Domain) -> Option<i128> {
        self.scope.values[slot] = wanted;
        let due = self.description.constraints.iter().filter(|constraint| constraint.last == slot);
        let remainder = due
            .filter_map(|constraint| {
                constraint.condition.comparisons()[0].step_to_remainder(&self.scope)
            })
            .max_by_key(|&(_, modulus)| modulus);
        let same_remainder =
            |(step, modulus)| (-64..64).map(move |times: i128| wanted + step + times * modulus);
        let mut with_remainder: Vec<i128> =
            remainder.into_iter().flat_map(same_remainder).collect();
        with_remainder.sort_by_key(|value| (value - wanted).abs());
        let allows = &mut |value: i128| domain.contains(value) && self.allows(slot, value);
        let mut near = NEAR.into_iter().map(|step| wanted + step).chain(with_remainder);
        near.find(|&value| allows(value))
            .or_else(|| Some(bisect(probe(domain.low, domain.high, allows)?, wanted, allows)))
    }

    /// Finds an allowed value in place of `wanted`, for constraints of any form.
    pub(super) fn solve_for(&mut self, slot: Slot, wanted: i128, domain: &Domain) -> Option<i128> {
        let description = self.description;
        let mut critical = Vec::new();
        let variable = &description.variables[slot];
        let mut has_trend = false;
        for &id in &variable.constraint_ids {
            let constraint = &description.constraints[id];
            let prior_total = self.reserved_total(id);
            has_trend |= constraint.trend.is_some();
            if constraint.last == slot && !constraint.needs_elements {
                self.scope.values[slot] = wanted;
                // For a condition on every element, this sets `i` and `j` to where it fails.
                constraint.holds(&mut self.scope, prior_total);
                let condition = &constraint.condition;
                let cell = ValueCell::Variable(slot);
                critical.extend(critical_values(
                    condition,
                    prior_total,
                    &mut self.scope,
                    cell,
                    wanted,
                    domain,
                ));
            } else {
                // A value that is compared with a later sum may have only a narrow range to lie in.
                let remaining_bounds = description.remaining_bounds(&self.scope, slot);
                let sides = constraint
                    .condition
                    .comparisons()
                    .into_iter()
                    .flat_map(|comparison| &comparison.sides);
                critical.extend(sides.flat_map(|side| {
                    <[i128; 2]>::from(side.bounds(&|slot| remaining_bounds[slot]))
                }));
            }
        }
        // A size has to follow the plan, and a rising column has to leave space for later rows.
        // So these take the nearest allowed value, and not a random one.
        let is_free = !variable.is_size && !has_trend && description.tests != Some(slot);
        let mut draw = self.provider.random.take();
        let redraw = draw.as_mut().filter(|draw| is_free && draw.redraws_rejected());
        let redraw = redraw.map(|draw| (draw, 10i128.pow(variable.decimals)));
        let value = solve(wanted, domain, &critical, redraw, &mut |value| self.allows(slot, value));
        self.provider.random = draw;
        value
    }

    /// For a cap on a total: the total so far, plus the least that the items to come will add.
    pub(super) fn reserved_total(&self, id: ConstraintId) -> i128 {
        let Description { variables, constraints, .. } = self.description;
        let least = |term: &Expr| term.bounds(&|slot| variables[slot].bounds).0.max(0);
        let reserve = constraints[id].term().map_or(0, least).saturating_mul(self.pending);
        self.scope.totals[id].saturating_add(reserve)
    }

    /// Sets the variable to `value`, and returns whether its constraints hold or can still be met.
    pub(super) fn allows(&mut self, slot: Slot, value: i128) -> bool {
        let Description { variables, constraints, .. } = self.description;
        self.scope.values[slot] = value;
        variables[slot].constraint_ids.iter().all(|&id| {
            let constraint = &constraints[id];
            let prior_total = self.reserved_total(id);
            if constraint.is_plain {
                let term = constraint.term().filter(|term| term.mentions(slot));
                for later in term.iter().flat_map(|term| term.slots()).filter(|&other| other > slot)
                {
                    self.scope.values[later] = variables[later].bounds.0;
                }
                constraint.holds(&mut self.scope, prior_total)
            } else if constraint.last == slot && !constraint.needs_elements {
                constraint.holds(&mut self.scope, prior_total)
            } else {
                let remaining_bounds = self.description.remaining_bounds(&self.scope, slot + 1);
                constraint.condition.could_hold(&|slot| remaining_bounds[slot], prior_total)
            }
        })
    }
}
