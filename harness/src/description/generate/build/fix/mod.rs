//! Changes as few elements of a list or a column as it can, until its conditions hold.
//!
//! A condition with `i` and `j` has one *occurrence* for each pair of their values. A pass visits
//! the occurrences in order, and meets each failing one by changing the last element that it names.
//! Conditions on a sum, an extreme or a count may need many elements changed; see [`summaries`].
//! This is a heuristic, so the caller checks the conditions again afterwards.

mod summaries;

use super::Builder;
use super::solve::{critical_values, solve};
use crate::base::stop;
use crate::description::generate::draw::RandomSource;
use crate::description::model::condition::Condition;
use crate::description::model::domain::Domain;
use crate::description::model::expr::{Elements, Expr, Query};
use crate::description::model::scope::{Scope, ValueCell};
use crate::description::model::{ConstraintId, Shape, Slot};
use std::collections::HashMap;

/// The passes go over the elements forwards and backwards in turn.
const MAX_PASSES: usize = 6;
/// Each failure costs a long search, so a pass gives up on a constraint after this many.
const MAX_FAILURES: usize = 4;
/// Changing many elements for each occurrence takes quadratic time. So that work may check
/// conditions only this often for a list, and then this much more often for each element.
const BASE_CHECKS_PER_LIST: u64 = 200_000;
const CHECKS_PER_ELEMENT: u64 = 8;

/// How much work fixing has taken for one instance.
#[derive(Default)]
pub struct FixingCost {
    /// How often a condition was checked.
    pub checks: u64,
    /// Whether some list used up all the checks that it was allowed.
    pub ran_out: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FixOutcome {
    Unchanged,
    Changed,
    Failed,
}

/// The list or column to fix.
pub struct FixTarget<'a> {
    pub slot: Slot,
    pub domain: Domain,
    /// The shape of an element, if its range depends on its position.
    pub varying_shape: Option<&'a Shape>,
    pub is_distinct: bool,
}

/// A constraint, with what it says about the target.
struct ListConstraint<'a> {
    condition: &'a Condition,
    has_trend: bool,
    prior_total: i128,
    /// The highest values of `i` and `j`.
    extents: [i128; 2],
    /// The elements of the target that it names, each with its positions.
    elements: Vec<(&'a Elements, &'a [Expr])>,
    /// What it asks about the target as a whole.
    summaries: Vec<&'a Query>,
}

/// A constraint with values for `i` and `j`.
#[derive(Clone, Copy, PartialEq)]
struct Occurrence {
    /// The index in [`ElementFixer::constraints`].
    constraint: usize,
    each: [i128; 2],
}

struct ElementFixer<'a, 'b> {
    target: &'b FixTarget<'a>,
    constraints: Vec<ListConstraint<'a>>,
    scope: &'b mut Scope,
    draw: Option<&'b mut RandomSource>,
    /// The stored form of 1.
    unit: i128,
    /// Filled only for a distinct list.
    index_of_value: HashMap<i128, usize>,
    is_forward: bool,
    /// How often a condition has been checked.
    checks: u64,
    /// How many more checks may go into changing many elements.
    allowance: u64,
}

impl<'a> Builder<'a> {
    /// Changes the target's series in the scope, to meet these constraints.
    pub(super) fn fix_elements(
        &mut self,
        target: &FixTarget<'a>,
        ids: &[ConstraintId],
    ) -> FixOutcome {
        let description = self.description;
        let mut unit = 1;
        let analyse = |&id: &ConstraintId| {
            let constraint = &description.constraints[id];
            let mut analysed = ListConstraint {
                condition: &constraint.condition,
                has_trend: constraint.trend.is_some(),
                prior_total: self.reserved_total(id),
                extents: constraint.extents(&self.scope),
                elements: Vec::new(),
                summaries: Vec::new(),
            };
            for (elements, query) in constraint.condition.queries() {
                match query {
                    _ if elements.slot != target.slot => continue,
                    Query::At(positions) => analysed.elements.push((elements, positions)),
                    summary => analysed.summaries.push(summary),
                }
                unit = 10i128.pow(elements.decimals);
            }
            analysed
        };
        let constraints = ids.iter().map(analyse).collect();
        let outer_index = self.scope.index;
        let count = self.scope.series[target.slot].values().len() as u64;
        let mut fixer = ElementFixer {
            target,
            constraints,
            scope: &mut self.scope,
            draw: self.provider.random.as_mut(),
            unit,
            index_of_value: HashMap::new(),
            is_forward: true,
            checks: 0,
            allowance: BASE_CHECKS_PER_LIST + CHECKS_PER_ELEMENT * count,
        };
        let outcome = fixer.run();
        self.fixing_cost.checks = self.fixing_cost.checks.saturating_add(fixer.checks);
        self.fixing_cost.ran_out |= fixer.allowance == 0;
        self.scope.index = outer_index;
        self.retry_credit += if outcome == FixOutcome::Failed { -1 } else { 1 };
        outcome
    }
}

impl ElementFixer<'_, '_> {
    /// Makes passes until one finds nothing to change, or until there is no hope.
    fn run(&mut self) -> FixOutcome {
        self.index_values();
        let mut outcome = FixOutcome::Unchanged;
        let mut was_stuck = false;
        for pass in 0..MAX_PASSES {
            let (changes, failures) = self.pass(pass % 2 == 0);
            outcome = match (pass, changes, failures) {
                (0, 0, 0) => FixOutcome::Unchanged,
                (_, _, 0) => FixOutcome::Changed,
                _ => FixOutcome::Failed,
            };
            let is_stuck = changes == 0;
            let is_done = is_stuck && failures == 0;
            let is_hopeless = (is_stuck && was_stuck) || (failures > 0 && self.allowance == 0);
            if is_done || is_hopeless {
                break;
            }
            was_stuck = is_stuck;
        }
        outcome
    }

    fn values(&self) -> &[i128] {
        self.scope.series[self.target.slot].values()
    }

    fn index_values(&mut self) {
        if self.target.is_distinct {
            self.index_of_value = self.values().iter().copied().zip(0..).collect();
        }
    }

    fn domain(&mut self, index: usize) -> Domain {
        let Some(shape) = self.target.varying_shape else { return self.target.domain.clone() };
        self.scope.index = self.scope.series[self.target.slot].positions(index)[1];
        shape.domain(self.scope)
    }

    fn put(&mut self, index: usize, value: i128) {
        self.scope.put(ValueCell::Element(self.target.slot, index), value);
    }

    /// Sets an element for good. In a distinct list, the element that had `new` gets `old`.
    fn commit(&mut self, index: usize, old: i128, new: i128) {
        if self.target.is_distinct {
            self.index_of_value.remove(&old);
            if let Some(other) = self.index_of_value.insert(new, index) {
                self.index_of_value.insert(old, other);
                self.put(other, old);
            }
        }
        self.put(index, new);
    }

    /// How far an occurrence is from holding.
    fn violation(&mut self, Occurrence { constraint, each }: Occurrence) -> i128 {
        self.checks += 1;
        self.scope.each = each;
        let constraint = &self.constraints[constraint];
        constraint.condition.violation(self.scope, constraint.prior_total)
    }

    /// Returns how many failing occurrences it has met, and how many it could not meet.
    fn pass(&mut self, is_forward: bool) -> (usize, usize) {
        self.is_forward = is_forward;
        let mut changes = 0;
        let mut failures = 0;
        for constraint in 0..self.constraints.len() {
            let [rows, columns] = self.constraints[constraint].extents;
            let too_many = failures + MAX_FAILURES;
            for step in 0..rows * columns {
                let step = if is_forward { step } else { rows * columns - 1 - step };
                let each = [step / columns + 1, step % columns + 1];
                let occurrence = Occurrence { constraint, each };
                if self.violation(occurrence) > 0 {
                    let is_met = self.meet(occurrence);
                    *(if is_met { &mut changes } else { &mut failures }) += 1;
                }
                if failures == too_many || stop::is_requested() {
                    break;
                }
            }
        }
        (changes, failures)
    }

    /// Tries to make a failing occurrence hold, and returns whether it does.
    fn meet(&mut self, occurrence: Occurrence) -> bool {
        let before = self.checks;
        if self.change_element(occurrence) {
            return true;
        } else if self.constraints[occurrence.constraint].extents == [1, 1] {
            // There is only one occurrence, so the work is linear and needs no limit.
            return self.change_many(occurrence, None);
        }
        let last_check = Some(before + self.allowance);
        let is_met = self.allowance > 0 && self.change_many(occurrence, last_check);
        self.allowance = self.allowance.saturating_sub(self.checks - before);
        is_met
    }

    /// The last element that an occurrence names, in the direction of the pass.
    fn pivot(&mut self, Occurrence { constraint, each }: Occurrence) -> Option<usize> {
        self.scope.each = each;
        let named = self.constraints[constraint].elements.iter();
        let indices =
            named.filter_map(|(elements, positions)| elements.index_of(positions, self.scope));
        if self.is_forward { indices.max() } else { indices.min() }
    }

    /// Returns the occurrences that name the element at `index`.
    fn occurrences_naming(&mut self, index: usize) -> Vec<Occurrence> {
        let coordinates = self.scope.series[self.target.slot].positions(index);
        let mut all = Vec::new();
        for (number, constraint) in self.constraints.iter().enumerate() {
            for (elements, positions) in &constraint.elements {
                let mut ranges = constraint.extents.map(|extent| 1..=extent);
                for (position, coordinate) in positions.iter().zip(coordinates) {
                    let Some(which) = (0..2).find(|&which| position.contains(&Expr::Each(which)))
                    else {
                        continue;
                    };
                    // Assume that the position is linear in `i`. The result is checked below.
                    let [start, next] = [0, 1].map(|each| {
                        self.scope.each = [each; 2];
                        position.eval_integer(self.scope)
                    });
                    let each = (coordinate - start).checked_div(next - start).unwrap_or(0);
                    ranges[which] = each.max(1)..=each.min(constraint.extents[which]);
                }
                for each in ranges[0].clone().flat_map(|i| ranges[1].clone().map(move |j| [i, j])) {
                    self.scope.each = each;
                    if elements.index_of(positions, self.scope) == Some(index) {
                        all.push(Occurrence { constraint: number, each });
                    }
                }
            }
        }
        all
    }

    /// The values of the element at `index` at which an occurrence may start or stop holding.
    fn critical_values(
        &mut self,
        Occurrence { constraint, each }: Occurrence,
        index: usize,
        old: i128,
        domain: &Domain,
    ) -> Vec<i128> {
        self.scope.each = each;
        let constraint = &self.constraints[constraint];
        let cell = ValueCell::Element(self.target.slot, index);
        critical_values(constraint.condition, constraint.prior_total, self.scope, cell, old, domain)
    }

    /// Meets an occurrence by changing its pivot. Other occurrences with that pivot are met too,
    /// so that the pass does not undo its own work.
    fn change_element(&mut self, occurrence: Occurrence) -> bool {
        let Some(index) = self.pivot(occurrence) else { return false };
        let old = self.values()[index];
        let domain = self.domain(index);
        let mut occurrences = self.occurrences_naming(index);
        occurrences.retain(|&other| other != occurrence && self.pivot(other) == Some(index));
        occurrences.insert(0, occurrence);
        let has_trend = self.constraints.iter().any(|constraint| constraint.has_trend);
        let mut draw = self.draw.take();
        let unit = self.unit;
        let mut redraw = draw.as_deref_mut().filter(|draw| draw.redraws_rejected() && !has_trend);
        let allows = |fixer: &mut Self, value: i128| {
            fixer.put(index, value);
            occurrences.iter().all(|&occurrence| fixer.violation(occurrence) == 0)
        };
        // Drawing again is much cheaper than solving, and is usually enough.
        let mut again = (0..3).map_while(|_| Some(redraw.as_mut()?.uniform_value(&domain, unit)));
        let value = again.find(|&value| allows(self, value)).or_else(|| {
            let critical_values: Vec<i128> = occurrences
                .iter()
                .flat_map(|&occurrence| self.critical_values(occurrence, index, old, &domain))
                .collect();
            solve(old, &domain, &critical_values, redraw.map(|draw| (draw, unit)), &mut |value| {
                allows(self, value)
            })
        });
        self.draw = draw;
        self.commit(index, old, value.unwrap_or(old));
        value.is_some()
    }
}
