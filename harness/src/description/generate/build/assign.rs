//! Gives a variable a value that its conditions allow.

use super::solve::{NEAR, bisect, landmarks, probe, solve};
use super::{Builder, Built, no_value};
use crate::description::model::Description;
use crate::description::model::domain::Domain;
use crate::description::model::expr::{Expr, Slot};
use crate::description::model::scope::{Cell, Scope};

impl Builder<'_> {
    /// Gives a variable `wanted`, or else a value that its domain and its constraints allow.
    pub(super) fn assign(
        &mut self,
        slot: Option<Slot>,
        wanted: i128,
        domain: &Domain,
    ) -> Built<i128> {
        let description = self.description;
        let wanted = domain.nearest(wanted);
        let Some(slot) = slot else { return Ok(wanted) };
        let rules = &description.variables[slot].rules;
        let is_plain = || rules.iter().all(|&rule| description.constraints[rule].is_plain);
        let value = if self.allows(slot, wanted) {
            Some(wanted)
        } else if is_plain() && domain.gaps.is_empty() && self.tuning.0.is_empty() {
            self.nearest_plain(slot, wanted, domain)
        } else {
            self.solved(slot, wanted, domain)
        };
        self.scope.values[slot] = value.ok_or_else(no_value)?;
        for &rule in rules {
            let constraint = &description.constraints[rule];
            if constraint.last == slot && !constraint.needs_elements {
                description.count_in(rule, &mut self.scope);
            }
        }
        Ok(self.scope.values[slot])
    }

    /// Every step of this decides the bytes of recipes.
    fn nearest_plain(&mut self, slot: Slot, wanted: i128, domain: &Domain) -> Option<i128> {
        self.scope.values[slot] = wanted;
        let due = self.description.constraints.iter().filter(|constraint| constraint.last == slot);
        let remainder = due
            .filter_map(|constraint| {
                constraint.condition.comparisons()[0].step_to_remainder(&self.scope)
            })
            .max_by_key(|&(_, modulus)| modulus);
        let laps =
            |(step, modulus)| (-64..64).map(move |laps: i128| wanted + step + laps * modulus);
        let mut with_remainder: Vec<i128> = remainder.into_iter().flat_map(laps).collect();
        with_remainder.sort_by_key(|value| (value - wanted).abs());
        let allows = &mut |value: i128| domain.contains(value) && self.allows(slot, value);
        let mut near = NEAR.into_iter().map(|step| wanted + step).chain(with_remainder);
        near.find(|&value| allows(value))
            .or_else(|| Some(bisect(probe(domain.low, domain.high, allows)?, wanted, allows)))
    }

    pub(super) fn solved(&mut self, slot: Slot, wanted: i128, domain: &Domain) -> Option<i128> {
        let description = self.description;
        let mut marks = Vec::new();
        let variable = &description.variables[slot];
        let mut has_trend = false;
        for &rule in &variable.rules {
            let constraint = &description.constraints[rule];
            let added = self.added(rule);
            has_trend |= constraint.trend.is_some();
            if constraint.last == slot && !constraint.needs_elements {
                self.scope.values[slot] = wanted;
                // This finds the place at which it fails, if it speaks of every element.
                constraint.holds(&mut self.scope, added);
                let rule = (&constraint.condition, added);
                let cell = Cell::Variable(slot);
                marks.extend(landmarks(rule, &mut self.scope, cell, wanted, domain));
            } else {
                // What is compared with a sum to come may have only a narrow band to lie in.
                let outlook = description.outlook(&self.scope, slot);
                let sides =
                    constraint.condition.comparisons().into_iter().flat_map(|own| &own.sides);
                marks.extend(
                    sides.flat_map(|side| <[i128; 2]>::from(side.bounds(&|slot| outlook[slot]))),
                );
            }
        }
        // A size has to follow the plan, and a rising column to leave room for later rows.
        let is_free = !variable.is_size && !has_trend && description.tests != Some(slot);
        let mut draw = self.draw.take();
        let scatter = draw.as_mut().filter(|draw| is_free && draw.scatters());
        let scatter = scatter.map(|draw| (draw, 10i128.pow(variable.decimals)));
        let value = solve(wanted, domain, &marks, scatter, &mut |value| self.allows(slot, value));
        self.draw = draw;
        value
    }

    /// For a cap on a total: what is there already, and the least that the items to come will add.
    pub(super) fn added(&self, rule: usize) -> i128 {
        let Description { variables, constraints, .. } = self.description;
        let least = |term: &Expr| term.bounds(&|slot| variables[slot].bounds).0.max(0);
        let reserve = constraints[rule].term().map_or(0, least).saturating_mul(self.pending);
        self.scope.totals[rule].saturating_add(reserve)
    }

    pub(super) fn allows(&mut self, slot: Slot, value: i128) -> bool {
        let Description { variables, constraints, .. } = self.description;
        self.scope.values[slot] = value;
        variables[slot].rules.iter().all(|&rule| {
            let constraint = &constraints[rule];
            let added = self.added(rule);
            if constraint.is_plain {
                let term = constraint.term().filter(|term| term.mentions(slot));
                for later in term.iter().flat_map(|term| term.slots()).filter(|&other| other > slot)
                {
                    self.scope.values[later] = variables[later].bounds.0;
                }
                constraint.holds(&mut self.scope, added)
            } else if constraint.last == slot && !constraint.needs_elements {
                constraint.holds(&mut self.scope, added)
            } else {
                let outlook = self.description.outlook(&self.scope, slot + 1);
                constraint.condition.could_hold(&|slot| outlook[slot], added)
            }
        })
    }
}

impl Description {
    /// The bounds of each variable, now that those before `first_open` have their values.
    pub(super) fn outlook(&self, scope: &Scope, first_open: Slot) -> Vec<(i128, i128)> {
        let mut all: Vec<_> =
            scope.values[..first_open].iter().map(|&value| (value, value)).collect();
        for variable in &self.variables[first_open..] {
            let of = |slot: Slot| all[slot];
            let low = variable.range.low.bounds(&of).0;
            let high = variable.range.high.bounds(&of).1;
            all.push(if variable.decimals == 0 { (low, high) } else { variable.bounds });
        }
        all
    }

    /// Adds to a constraint's total, if it caps one.
    pub(in crate::description) fn count_in(&self, rule: usize, scope: &mut Scope) {
        if let Some(term) = self.constraints[rule].term() {
            scope.totals[rule] = scope.totals[rule].saturating_add(term.whole(scope));
        }
    }
}
