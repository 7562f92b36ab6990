//! What `require` says, how far an input is from it, and whether it can still be met.

use super::expr::{Elements, Expr, HUGE, Operator, Query, Slot};
use super::scope::Scope;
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

/// There is no "not": it is worked into the comparisons.
#[derive(Clone, Debug)]
pub enum Condition {
    Compare(Comparison),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// No earlier row has the same values of these variables. The number is its constraint's.
    Distinct(usize, Vec<Expr>),
}

/// Each element or row is to be above, or below, the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub is_rising: bool,
    pub is_strict: bool,
}

#[derive(Debug)]
pub struct Constraint {
    pub condition: Condition,
    /// Its left side is added up over the whole input.
    pub is_total: bool,
    /// `None` for one that a shape implies, which only steers generation.
    pub written: Option<Written>,
    /// It is settled once this variable has its value or, with `needs_elements`, its elements.
    pub last: Slot,
    pub needs_elements: bool,
    /// One comparison of plain numbers. Recipes depend on the exact way in which those are met.
    pub is_plain: bool,
    pub trend: Option<Trend>,
}

#[derive(Debug)]
pub struct Written {
    pub text: String,
    /// How many fields were begun before it, and how many blocks are open round it.
    pub place: (usize, usize),
}

impl Relation {
    fn negated(self) -> Relation {
        match self {
            Relation::AtMost => Relation::Above,
            Relation::Below => Relation::AtLeast,
            Relation::AtLeast => Relation::Below,
            Relation::Above => Relation::AtMost,
            Relation::Equal => Relation::Unequal,
            Relation::Unequal => Relation::Equal,
        }
    }

    /// By how much a difference of the sides misses it.
    fn gap(self, difference: i128) -> i128 {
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
    /// The left side, with `added`, less the right. For fractions only the sign is exact.
    pub fn difference(&self, scope: &Scope, added: i128) -> Option<i128> {
        let [left, right] = &self.sides;
        let whole = left.value(scope)? + added.clamp(-HUGE, HUGE) - right.value(scope)?;
        if !self.has_fraction {
            return Some(whole);
        }
        let left = left.real(scope);
        let right = right.real(scope);
        let size = (((left - right).abs() * 1e15) as i128).clamp(1, HUGE);
        Some(left.partial_cmp(&right).unwrap_or(Ordering::Greater) as i128 * size)
    }

    /// For `x % m == r`: what `x` lacks for that, and `m`.
    pub fn step_to_remainder(&self, scope: &Scope) -> Option<(i128, i128)> {
        let ([Expr::Binary(Operator::Remainder, parts), rest]
        | [rest, Expr::Binary(Operator::Remainder, parts)]) = &self.sides
        else {
            return None;
        };
        let modulus = parts[1].whole(scope).abs();
        let step = (rest.whole(scope) - parts[0].whole(scope)).checked_rem_euclid(modulus)?;
        (self.relation == Relation::Equal).then_some((step, modulus))
    }

    fn could_hold(&self, of: &impl Fn(Slot) -> (i128, i128), added: i128) -> bool {
        // It holds for free where such an element is missing.
        let mut may_be_missing = |part: &Expr| {
            matches!(part, Expr::Of(_, Query::At(positions))
                if positions.iter().any(|position| !matches!(position, Expr::Each(_))))
        };
        let [left, right] = self.sides.each_ref().map(|side| side.bounds(of));
        let added = added.clamp(-HUGE, HUGE);
        let least = left.0 + added - right.1;
        let most = left.1 + added - right.0;
        self.has_fraction
            || self.sides.iter().any(|side| side.any(&mut may_be_missing))
            || [least, most, least.max(0).min(most)]
                .iter()
                .any(|&near| self.relation.gap(near) == 0)
    }
}

impl Condition {
    pub fn compare(left: Expr, relation: Relation, right: Expr) -> Condition {
        let has_fraction = left.has_fraction() || right.has_fraction();
        Condition::Compare(Comparison { sides: [left, right], relation, has_fraction })
    }

    pub fn negated(self) -> Condition {
        let each = |parts: Vec<Condition>| parts.into_iter().map(Condition::negated).collect();
        match self {
            Condition::Compare(own) => {
                Condition::Compare(Comparison { relation: own.relation.negated(), ..own })
            }
            Condition::All(parts) => Condition::Any(each(parts)),
            Condition::Any(parts) => Condition::All(each(parts)),
            distinct => distinct,
        }
    }

    /// How far it is from holding: 0 if it does. A comparison of what is not there holds.
    pub fn gap(&self, scope: &Scope, added: i128) -> i128 {
        match self {
            Condition::Compare(own) => {
                own.difference(scope, added).map_or(0, |difference| own.relation.gap(difference))
            }
            Condition::All(parts) => {
                parts.iter().fold(0, |sum, part| sum.saturating_add(part.gap(scope, added)))
            }
            Condition::Any(parts) => {
                parts.iter().map(|part| part.gap(scope, added)).min().unwrap_or(0)
            }
            Condition::Distinct(number, key) => {
                let key: Vec<i128> = key.iter().map(|part| part.whole(scope)).collect();
                scope.seen[*number].contains(&key).into()
            }
        }
    }

    /// False only if it holds for no values within these bounds.
    pub fn could_hold(&self, of: &impl Fn(Slot) -> (i128, i128), added: i128) -> bool {
        match self {
            Condition::Compare(own) => own.could_hold(of, added),
            Condition::All(parts) => parts.iter().all(|part| part.could_hold(of, added)),
            Condition::Any(parts) => parts.iter().any(|part| part.could_hold(of, added)),
            Condition::Distinct(..) => true,
        }
    }

    pub fn comparisons(&self) -> Vec<&Comparison> {
        match self {
            Condition::Compare(own) => vec![own],
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().flat_map(Condition::comparisons).collect()
            }
            Condition::Distinct(..) => Vec::new(),
        }
    }

    /// Every expression in it, at any depth.
    pub fn parts(&self) -> Vec<&Expr> {
        if let Condition::Distinct(_, key) = self {
            return key.iter().collect();
        }
        let mut parts = Vec::new();
        for side in self.comparisons().into_iter().flat_map(|own| &own.sides) {
            side.any(&mut |part| {
                parts.push(part);
                false
            });
        }
        parts
    }

    /// What it asks of lists and columns.
    pub fn queries(&self) -> Vec<(&Elements, &Query)> {
        let queries = self.parts().into_iter().filter_map(|part| match part {
            Expr::Of(elements, query) => Some((&**elements, query)),
            _ => None,
        });
        queries.collect()
    }

    pub fn replaced(&self, swap: &impl Fn(&Expr) -> Option<Expr>) -> Condition {
        let each = |parts: &[Condition]| parts.iter().map(|part| part.replaced(swap)).collect();
        match self {
            Condition::Compare(Comparison { sides: [left, right], relation, .. }) => {
                Condition::compare(left.replaced(swap), *relation, right.replaced(swap))
            }
            Condition::All(parts) => Condition::All(each(parts)),
            Condition::Any(parts) => Condition::Any(each(parts)),
            distinct => distinct.clone(),
        }
    }
}

impl Constraint {
    /// The last values of `i` and `j`.
    pub fn extents(&self, scope: &Scope) -> [i128; 2] {
        let mut extents = [None; 2];
        for (elements, query) in if self.is_plain { Vec::new() } else { self.condition.queries() } {
            let Query::At(positions) = query else { continue };
            for (dimension, position) in positions.iter().enumerate() {
                for which in (0..2).filter(|&which| position.holds(&Expr::Each(which))) {
                    let extent = scope.series[elements.slot].extent(dimension);
                    extents[which] = extents[which].max(Some(extent as i128));
                }
            }
        }
        extents.map(|extent| extent.unwrap_or(1))
    }

    /// If it does not, `scope.each` is left at the first place where it fails.
    pub fn holds(&self, scope: &mut Scope, added: i128) -> bool {
        let [rows, columns] = self.extents(scope);
        (1..=rows).all(|i| {
            (1..=columns).all(|j| {
                scope.each = [i, j];
                self.condition.gap(scope, added) == 0
            })
        })
    }

    /// What it adds to its total, if it caps one.
    pub fn term(&self) -> Option<&Expr> {
        match &self.condition {
            Condition::Compare(own) if self.is_total => Some(&own.sides[0]),
            _ => None,
        }
    }

    pub fn cap(&self) -> Option<(&Expr, &Expr)> {
        Some((self.term()?, &self.condition.comparisons()[0].sides[1]))
    }
}
