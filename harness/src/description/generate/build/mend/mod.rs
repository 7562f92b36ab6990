//! Changes the elements of a list or a column, as few as it can, until its conditions hold.

mod summaries;

use super::Builder;
use super::solve::{landmarks, solve};
use crate::description::generate::draw::Draw;
use crate::description::model::Shape;
use crate::description::model::condition::Constraint;
use crate::description::model::domain::Domain;
use crate::description::model::expr::{Elements, Expr, Query, Slot};
use crate::description::model::scope::{Cell, Scope};
use std::collections::HashMap;

/// Over the elements, forwards and backwards in turn.
const PASSES: usize = 6;
/// Each failure is a long search, and so many mean that a pass is hopeless.
const FAILURES: usize = 4;
/// Changing many elements for a condition on each one is quadratic, so it gets so many checks for
/// each element, and some for a short list.
const CHECKS_PER_ELEMENT: u64 = 8;
const SPARE_CHECKS: u64 = 200_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Mended {
    AsItWas,
    Changed,
    Failed,
}

/// The list or column to mend.
pub struct Target<'a> {
    pub slot: Slot,
    pub domain: Domain,
    /// The shape of an element, if its range depends on its position.
    pub moving: Option<&'a Shape>,
    pub is_distinct: bool,
}

struct Rule<'a> {
    constraint: &'a Constraint,
    added: i128,
    extents: [i128; 2],
    /// The elements of the target that it names, and what it asks of the target as a whole.
    elements: Vec<(&'a Elements, &'a [Expr])>,
    summaries: Vec<&'a Query>,
}

/// A rule, by its number, with values for `i` and `j`.
type Occurrence = (usize, [i128; 2]);

struct Mender<'a, 'b> {
    target: &'b Target<'a>,
    rules: Vec<Rule<'a>>,
    scope: &'b mut Scope,
    draw: Option<&'b mut Draw>,
    unit: i128,
    /// In a distinct list, where each value is.
    holders: HashMap<i128, usize>,
    is_forward: bool,
    /// How often a condition was checked, and how often it still may be in changing many elements.
    checks: u64,
    allowance: u64,
}

impl<'a> Builder<'a> {
    /// Works on the target's series in the scope.
    pub(super) fn mend(&mut self, target: &Target<'a>, rules: &[usize]) -> Mended {
        let description = self.description;
        let mut unit = 1;
        let rule = |&number: &usize| {
            let constraint = &description.constraints[number];
            let added = self.added(number);
            let extents = constraint.extents(&self.scope);
            let mut rule =
                Rule { constraint, added, extents, elements: Vec::new(), summaries: Vec::new() };
            for (elements, query) in constraint.condition.queries() {
                match query {
                    _ if elements.slot != target.slot => continue,
                    Query::At(positions) => rule.elements.push((elements, positions)),
                    summary => rule.summaries.push(summary),
                }
                unit = 10i128.pow(elements.decimals);
            }
            rule
        };
        let rules = rules.iter().map(rule).collect();
        let scope = &mut self.scope;
        let draw = self.draw.as_mut();
        let holders = HashMap::new();
        let outer_index = scope.index;
        let count = scope.series[target.slot].values().len() as u64;
        let allowance = SPARE_CHECKS + CHECKS_PER_ELEMENT * count;
        let mut mender = Mender {
            target,
            rules,
            scope,
            draw,
            unit,
            holders,
            is_forward: true,
            checks: 0,
            allowance,
        };
        mender.find_holders();
        let mut outcome = Mended::AsItWas;
        let mut was_stuck = false;
        for pass in 0..PASSES {
            let (changes, failures) = mender.pass(pass % 2 == 0);
            outcome = match (pass, changes, failures) {
                (0, 0, 0) => Mended::AsItWas,
                (_, _, 0) => Mended::Changed,
                _ => Mended::Failed,
            };
            if changes == 0 && (failures == 0 || was_stuck) || failures > 0 && mender.allowance == 0
            {
                break;
            }
            was_stuck = changes == 0;
        }
        let checks = if mender.allowance == 0 { u64::MAX } else { mender.checks };
        self.checks = self.checks.saturating_add(checks);
        self.scope.index = outer_index;
        self.patience += if outcome == Mended::Failed { -1 } else { 1 };
        outcome
    }
}

impl Mender<'_, '_> {
    fn values(&self) -> &[i128] {
        self.scope.series[self.target.slot].values()
    }

    fn find_holders(&mut self) {
        if self.target.is_distinct {
            self.holders = self.values().iter().copied().zip(0..).collect();
        }
    }

    fn domain(&mut self, at: usize) -> Domain {
        let Some(shape) = self.target.moving else { return self.target.domain.clone() };
        self.scope.index = self.scope.series[self.target.slot].positions(at)[1];
        shape.domain(self.scope)
    }

    fn put(&mut self, at: usize, value: i128) {
        self.scope.put(Cell::Element(self.target.slot, at), value);
    }

    /// In a distinct list, whichever element has the new value gets the old one.
    fn commit(&mut self, at: usize, old: i128, new: i128) {
        if self.target.is_distinct {
            self.holders.remove(&old);
            if let Some(other) = self.holders.insert(new, at) {
                self.holders.insert(old, other);
                self.put(other, old);
            }
        }
        self.put(at, new);
    }

    fn gap(&mut self, (rule, each): Occurrence) -> i128 {
        self.checks += 1;
        self.scope.each = each;
        self.rules[rule].constraint.condition.gap(self.scope, self.rules[rule].added)
    }

    /// Returns how many instances it has met, and how many it could not.
    fn pass(&mut self, is_forward: bool) -> (usize, usize) {
        self.is_forward = is_forward;
        let mut changes = 0;
        let mut failures = 0;
        for rule in 0..self.rules.len() {
            let [rows, columns] = self.rules[rule].extents;
            let too_many = failures + FAILURES;
            for step in 0..rows * columns {
                let step = if is_forward { step } else { rows * columns - 1 - step };
                let occurrence = (rule, [step / columns + 1, step % columns + 1]);
                if self.gap(occurrence) > 0 {
                    let is_met = self.meet(occurrence);
                    *(if is_met { &mut changes } else { &mut failures }) += 1;
                }
                if failures == too_many {
                    break;
                }
            }
        }
        (changes, failures)
    }

    fn meet(&mut self, occurrence: Occurrence) -> bool {
        let before = self.checks;
        if self.change_element(occurrence) {
            return true;
        } else if self.rules[occurrence.0].extents == [1, 1] {
            return self.change_many(occurrence, u64::MAX);
        }
        let is_met = self.allowance > 0 && self.change_many(occurrence, before + self.allowance);
        self.allowance = self.allowance.saturating_sub(self.checks - before);
        is_met
    }

    /// The element that an instance names last, in the direction of the pass.
    fn pivot(&mut self, (rule, each): Occurrence) -> Option<usize> {
        self.scope.each = each;
        let named = self.rules[rule].elements.iter();
        let places =
            named.filter_map(|(elements, positions)| elements.place(positions, self.scope));
        if self.is_forward { places.max() } else { places.min() }
    }

    /// The instances that name this element.
    fn touching(&mut self, at: usize) -> Vec<Occurrence> {
        let own = self.scope.series[self.target.slot].positions(at);
        let mut all = Vec::new();
        for (number, rule) in self.rules.iter().enumerate() {
            for (elements, positions) in &rule.elements {
                let mut ranges = rule.extents.map(|extent| 1..=extent);
                for (position, own) in positions.iter().zip(own) {
                    let Some(which) = (0..2).find(|&which| position.holds(&Expr::Each(which)))
                    else {
                        continue;
                    };
                    // A position is taken for a straight line in `i`, and that is checked below.
                    let [start, next] = [0, 1].map(|each| {
                        self.scope.each = [each; 2];
                        position.whole(self.scope)
                    });
                    let each = (own - start).checked_div(next - start).unwrap_or(0);
                    ranges[which] = each.max(1)..=each.min(rule.extents[which]);
                }
                for each in ranges[0].clone().flat_map(|i| ranges[1].clone().map(move |j| [i, j])) {
                    self.scope.each = each;
                    all.extend(
                        (elements.place(positions, self.scope) == Some(at))
                            .then_some((number, each)),
                    );
                }
            }
        }
        all
    }

    fn marks(
        &mut self,
        (rule, each): Occurrence,
        at: usize,
        old: i128,
        domain: &Domain,
    ) -> Vec<i128> {
        self.scope.each = each;
        let rule = &self.rules[rule];
        let cell = Cell::Element(self.target.slot, at);
        landmarks((&rule.constraint.condition, rule.added), self.scope, cell, old, domain)
    }

    /// Meets an instance by changing its pivot, without undoing what the pass has behind it.
    fn change_element(&mut self, occurrence: Occurrence) -> bool {
        let Some(at) = self.pivot(occurrence) else { return false };
        let old = self.values()[at];
        let domain = self.domain(at);
        let mut occurrences = self.touching(at);
        occurrences.retain(|&other| other != occurrence && self.pivot(other) == Some(at));
        occurrences.insert(0, occurrence);
        let has_trend = self.rules.iter().any(|rule| rule.constraint.trend.is_some());
        let mut draw = self.draw.take();
        let unit = self.unit;
        let mut scatter = draw.as_deref_mut().filter(|draw| draw.scatters() && !has_trend);
        let allows = |own: &mut Self, value: i128| {
            own.put(at, value);
            occurrences.iter().all(|&occurrence| own.gap(occurrence) == 0)
        };
        // Drawing again is far cheaper than solving, and mostly enough.
        let mut again = (0..3).map_while(|_| Some(scatter.as_mut()?.any_of(&domain, unit)));
        let value = again.find(|&value| allows(self, value)).or_else(|| {
            let marks: Vec<i128> = occurrences
                .iter()
                .flat_map(|&occurrence| self.marks(occurrence, at, old, &domain))
                .collect();
            solve(old, &domain, &marks, scatter.map(|draw| (draw, unit)), &mut |value| {
                allows(self, value)
            })
        });
        self.draw = draw;
        self.commit(at, old, value.unwrap_or(old));
        value.is_some()
    }
}
