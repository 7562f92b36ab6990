//! The conditions of `require` lines: whether one holds, how far it is from holding, and whether
//! it can still be met.
//!
//! Many functions take a `prior_total`. For a cap such as `sum(n) <= 2e5`, that is the amount to
//! add to the left side for the other terms of the sum. For any other condition it is 0.

use super::expr::{Elements, Expr, Operator, Query};
use super::scope::Scope;
use super::{ConstraintId, HUGE, Slot};
use crate::base::stop;
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    AtMost,
    Below,
    AtLeast,
    Above,
    Equal,
    Unequal,
}

pub const RELATIONS: [(&str, Relation); 6] = [
    ("<=", Relation::AtMost),
    ("<", Relation::Below),
    (">=", Relation::AtLeast),
    (">", Relation::Above),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
];

#[derive(Clone, Debug)]
pub struct Comparison {
    pub sides: [Expr; 2],
    pub relation: Relation,
    has_fraction: bool,
}

/// A condition has no "not". Parsing applies each negation to the comparisons inside it.
#[derive(Clone, Debug)]
pub enum Condition {
    Compare(Comparison),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// No earlier row has the same values of these variables. The id is that of its constraint.
    Distinct(ConstraintId, Vec<Expr>),
}

/// The order that a condition asks for: each element or row is above, or below, the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub is_rising: bool,
    pub is_strict: bool,
}

/// A condition, with what generating and reading need to know about it.
#[derive(Debug)]
pub struct Constraint {
    pub condition: Condition,
    /// Whether its left side is added up over the whole input, as in `sum(n) <= 2e5`.
    pub is_total: bool,
    /// Its text. A constraint that a shape implies has none, and only guides generation.
    pub written: Option<String>,
    /// It can be checked once this variable has its value or, with `needs_elements`, its elements.
    pub last: Slot,
    pub needs_elements: bool,
    /// Whether it is one comparison of plain numbers. Recipes depend on exactly how those are met.
    pub is_plain: bool,
    pub trend: Option<Trend>,
}

impl Relation {
    pub fn negated(self) -> Relation {
        match self {
            Relation::AtMost => Relation::Above,
            Relation::Below => Relation::AtLeast,
            Relation::AtLeast => Relation::Below,
            Relation::Above => Relation::AtMost,
            Relation::Equal => Relation::Unequal,
            Relation::Unequal => Relation::Equal,
        }
    }

    /// How far `difference`, the left side minus the right, is from satisfying the relation.
    fn violation(self, difference: i128) -> i128 {
        match self {
            Relation::AtMost => difference,
            Relation::Below => difference + 1,
            Relation::AtLeast => -difference,
            Relation::Above => 1 - difference,
            Relation::Equal => difference.abs(),
            Relation::Unequal => (difference == 0).into(),
        }
        .max(0)
    }
}

impl Comparison {
    /// The left side plus `prior_total`, minus the right side. For fractions, only the sign is
    /// exact. `None` if a side needs an element that does not exist.
    pub fn difference(&self, scope: &Scope, prior_total: i128) -> Option<i128> {
        let [left, right] = &self.sides;
        let whole = left.value(scope)? + prior_total.clamp(-HUGE, HUGE) - right.value(scope)?;
        if !self.has_fraction {
            return Some(whole);
        }
        let left = left.eval_float(scope);
        let right = right.eval_float(scope);
        let size = (((left - right).abs() * 1e15) as i128).clamp(1, HUGE);
        Some(left.partial_cmp(&right).unwrap_or(Ordering::Greater) as i128 * size)
    }

    /// For `x % m == r`, returns how much has to be added to `x` to make it hold, and `m`.
    pub fn step_to_remainder(&self, scope: &Scope) -> Option<(i128, i128)> {
        let ([Expr::Binary(Operator::Remainder, parts), rest]
        | [rest, Expr::Binary(Operator::Remainder, parts)]) = &self.sides
        else {
            return None;
        };
        let modulus = parts[1].eval_integer(scope).abs();
        let step = (rest.eval_integer(scope) - parts[0].eval_integer(scope))
            .checked_rem_euclid(modulus)?;
        (self.relation == Relation::Equal).then_some((step, modulus))
    }

    fn could_hold(&self, bounds_of: &impl Fn(Slot) -> (i128, i128), prior_total: i128) -> bool {
        // A comparison holds wherever it names an element that does not exist.
        let mut may_be_missing = |part: &Expr| {
            matches!(part, Expr::ListQuery(_, Query::At(positions))
                if positions.iter().any(|position| !matches!(position, Expr::Each(_))))
        };
        let [left, right] = self.sides.each_ref().map(|side| side.bounds(bounds_of));
        let prior_total = prior_total.clamp(-HUGE, HUGE);
        let least = left.0 + prior_total - right.1;
        let most = left.1 + prior_total - right.0;
        self.has_fraction
            || self.sides.iter().any(|side| side.any(&mut may_be_missing))
            || [least, most, least.max(0).min(most)]
                .iter()
                .any(|&near| self.relation.violation(near) == 0)
    }
}

impl Condition {
    pub fn compare(left: Expr, relation: Relation, right: Expr) -> Condition {
        let has_fraction = left.has_fraction() || right.has_fraction();
        Condition::Compare(Comparison { sides: [left, right], relation, has_fraction })
    }

    /// How far the condition is from holding, which is 0 if it holds. A comparison that names a
    /// missing element or row holds.
    pub fn violation(&self, scope: &Scope, prior_total: i128) -> i128 {
        match self {
            Condition::Compare(comparison) => comparison
                .difference(scope, prior_total)
                .map_or(0, |difference| comparison.relation.violation(difference)),
            Condition::All(parts) => parts
                .iter()
                .fold(0, |sum, part| sum.saturating_add(part.violation(scope, prior_total))),
            Condition::Any(parts) => {
                parts.iter().map(|part| part.violation(scope, prior_total)).min().unwrap_or(0)
            }
            Condition::Distinct(id, key) => {
                let key: Vec<i128> = key.iter().map(|part| part.eval_integer(scope)).collect();
                scope.seen[*id].contains(&key).into()
            }
        }
    }

    /// Returns false only if no values within these bounds can satisfy the condition.
    pub fn could_hold(&self, bounds_of: &impl Fn(Slot) -> (i128, i128), prior_total: i128) -> bool {
        match self {
            Condition::Compare(comparison) => comparison.could_hold(bounds_of, prior_total),
            Condition::All(parts) => {
                parts.iter().all(|part| part.could_hold(bounds_of, prior_total))
            }
            Condition::Any(parts) => {
                parts.iter().any(|part| part.could_hold(bounds_of, prior_total))
            }
            Condition::Distinct(..) => true,
        }
    }

    pub fn comparisons(&self) -> Vec<&Comparison> {
        match self {
            Condition::Compare(comparison) => vec![comparison],
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().flat_map(Condition::comparisons).collect()
            }
            Condition::Distinct(..) => Vec::new(),
        }
    }

    /// Returns every expression in the condition, at any depth.
    pub fn parts(&self) -> Vec<&Expr> {
        if let Condition::Distinct(_, key) = self {
            return key.iter().collect();
        }
        let mut parts = Vec::new();
        for side in self.comparisons().into_iter().flat_map(|comparison| &comparison.sides) {
            side.any(&mut |part| {
                parts.push(part);
                false
            });
        }
        parts
    }

    /// Returns what the condition asks about lists and columns.
    pub fn queries(&self) -> Vec<(&Elements, &Query)> {
        let queries = self.parts().into_iter().filter_map(|part| match part {
            Expr::ListQuery(elements, query) => Some((&**elements, query)),
            _ => None,
        });
        queries.collect()
    }

    pub fn substitute(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Condition {
        let map_parts =
            |parts: &[Condition]| parts.iter().map(|part| part.substitute(replacement)).collect();
        match self {
            Condition::Compare(Comparison { sides: [left, right], relation, .. }) => {
                Condition::compare(
                    left.substitute(replacement),
                    *relation,
                    right.substitute(replacement),
                )
            }
            Condition::All(parts) => Condition::All(map_parts(parts)),
            Condition::Any(parts) => Condition::Any(map_parts(parts)),
            distinct => distinct.clone(),
        }
    }
}

impl Constraint {
    /// The highest values that `i` and `j` take. Each is 1 if the condition does not use it.
    pub fn extents(&self, scope: &Scope) -> [i128; 2] {
        let mut extents = [None; 2];
        for (elements, query) in if self.is_plain { Vec::new() } else { self.condition.queries() } {
            let Query::At(positions) = query else { continue };
            for (dimension, position) in positions.iter().enumerate() {
                for which in (0..2).filter(|&which| position.contains(&Expr::Each(which))) {
                    let extent = scope.series[elements.slot].extent(dimension);
                    extents[which] = extents[which].max(Some(extent as i128));
                }
            }
        }
        extents.map(|extent| extent.unwrap_or(1))
    }

    /// Checks all `i` and `j`. On a failure, `scope.each` is left at the first pair that fails.
    /// It is also false if the work is [stopped](stop).
    pub fn holds(&self, scope: &mut Scope, prior_total: i128) -> bool {
        let [rows, columns] = self.extents(scope);
        (1..=rows).all(|i| {
            (1..=columns).all(|j| {
                scope.each = [i, j];
                !stop::is_requested() && self.condition.violation(scope, prior_total) == 0
            })
        })
    }

    /// If the constraint caps a total, returns the expression that is added up.
    pub fn term(&self) -> Option<&Expr> {
        match &self.condition {
            Condition::Compare(comparison) if self.is_total => Some(&comparison.sides[0]),
            _ => None,
        }
    }

    /// If the constraint caps a total, returns its term and its cap.
    pub fn cap(&self) -> Option<(&Expr, &Expr)> {
        Some((self.term()?, &self.condition.comparisons()[0].sides[1]))
    }
}
