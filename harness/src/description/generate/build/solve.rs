//! Finds a value for one variable or element that its conditions allow.

use crate::description::generate::draw::RandomSource;
use crate::description::model::HUGE;
use crate::description::model::condition::Condition;
use crate::description::model::domain::{Domain, Members};
use crate::description::model::expr::{Expr, Query};
use crate::description::model::scope::{Scope, ValueCell};

/// The offsets from a wanted value that are tried first.
pub const NEAR: [i128; 7] = [0, 1, -1, 2, -2, 3, -3];

/// Returns the values of `cell` at which `condition` may start or stop holding. The cell is left
/// with a changed value.
pub fn critical_values(
    condition: &Condition,
    prior_total: i128,
    scope: &mut Scope,
    cell: ValueCell,
    wanted: i128,
    domain: &Domain,
) -> Vec<i128> {
    let mut critical = Vec::new();
    for comparison in condition.comparisons() {
        // Most conditions are linear, so find where the tangents at these values cross zero.
        for from in [wanted, domain.low, domain.high - 1] {
            let mut difference = |value: i128| {
                scope.put(cell, value);
                comparison.difference(scope, prior_total)
            };
            let (Some(here), Some(next)) = (difference(from), difference(from + 1)) else {
                continue;
            };
            critical.extend(here.checked_div(next - here).map(|steps| from - steps));
        }
        scope.put(cell, wanted);
        if let Some((step, modulus)) = comparison.step_to_remainder(scope) {
            critical.extend([wanted + step, wanted + step - modulus]);
        }
    }
    for (elements, query) in condition.queries() {
        let Query::Count(value) = query else { continue };
        // The cell is either one of the counted elements, or the value that is counted.
        let counts = scope.series[elements.slot].counts();
        let present = [counts.range(wanted..).next(), counts.range(..wanted).next_back()];
        let is_fixed = matches!(**value, Expr::Whole(_) | Expr::Word(..));
        critical
            .extend(present.into_iter().flatten().filter(|_| !is_fixed).map(|(&value, _)| value));
        critical.extend(value.value(scope));
    }
    critical
}

/// Returns the domain's values at and next to the critical values, and the ends of its ranges.
/// The nearest to `wanted` comes first.
pub fn candidates(wanted: i128, domain: &Domain, critical: &[i128]) -> Vec<i128> {
    let neighbours =
        critical.iter().flat_map(|value| [0, 1, -1].map(|step| value.clamp(&-HUGE, &HUGE) + step));
    let mut ends = vec![domain.low, domain.high];
    if domain.members == Members::Ranges {
        ends.extend(domain.gaps().flat_map(<[i128; 2]>::from));
    } else {
        // The next member may be far away, so a step of 1 does not reach it.
        for member in critical.iter().map(|&value| domain.nearest(value)) {
            ends.extend([1, -1].into_iter().filter_map(|step| domain.beside(member, step)));
        }
    }
    let mut all: Vec<i128> = neighbours.chain(ends).map(|value| domain.nearest(value)).collect();
    all.sort_unstable_by_key(|value| ((value - wanted).abs(), -value));
    all.dedup();
    all
}

/// Looks for any allowed value, by trying about 130 that are spread over the range.
pub fn probe(low: i128, high: i128, allows: &mut impl FnMut(i128) -> bool) -> Option<i128> {
    // In a small range, most of those values are the same.
    let mut tried = Vec::new();
    let allows = &mut |value: i128| {
        let is_new = !tried.contains(&value);
        if is_new {
            tried.push(value);
        }
        is_new && allows(value)
    };
    let spread =
        (1..64).map(|part| low + (high - low) / 64 * part + part).chain((low..=high).take(64));
    [low, high].into_iter().chain(spread).find(|&value| value <= high && allows(value))
}

/// Returns an allowed value that is next to a rejected one, between `good` and `bad`.
pub fn bisect(mut good: i128, mut bad: i128, allows: &mut impl FnMut(i128) -> bool) -> i128 {
    while (good - bad).abs() > 1 {
        let middle = good + (bad - good) / 2;
        *(if allows(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}

/// Returns the allowed value nearest to `wanted`. With `draw`, a random source and the stored form
/// of 1, it returns a random allowed value instead. Always taking the nearest would pile the values
/// up at the edge of what is allowed.
pub fn solve(
    wanted: i128,
    domain: &Domain,
    critical: &[i128],
    draw: Option<(&mut RandomSource, i128)>,
    allows: &mut impl FnMut(i128) -> bool,
) -> Option<i128> {
    let allows = &mut |value: i128| domain.contains(value) && allows(value);
    let near = [critical, &[wanted - 2, wanted, wanted + 2]].concat();
    let all = candidates(wanted, domain, &near);
    let first = all.iter().position(|&value| allows(value));
    let mut nearest =
        first.map(|first| all[first]).or_else(|| probe(domain.low, domain.high, allows))?;
    if allows(nearest + (wanted - nearest).signum()) {
        nearest = bisect(nearest, wanted, allows);
    }
    let Some((draw, unit)) = draw else { return Some(nearest) };
    let (low, high) = draw.reachable_range(domain.low, domain.high, unit);
    // A short step, such as to the right remainder, piles nothing up.
    if (nearest - wanted).abs() * 64 < high - low {
        return Some(nearest);
    }
    let others = all[first.unwrap_or(all.len())..].iter().map(|value| *value.clamp(&low, &high));
    let mut allowed: Vec<i128> = others.filter(|&value| allows(value)).chain([nearest]).collect();
    allowed.sort_unstable();
    allowed.dedup();
    // The values between two allowed values are usually allowed too.
    let from = allowed[0];
    let to = allowed[allowed.len() - 1];
    let pair = draw.rng.usize(..allowed.len());
    let spans =
        [(from, to), (from, to), (allowed[pair], allowed[(pair + 1).min(allowed.len() - 1)])];
    let inside =
        spans.map(|(from, to)| draw.rng.i128(from..=to)).into_iter().find(|&value| allows(value));
    Some(inside.filter(|_| draw.rng.u8(..4) > 0).unwrap_or(allowed[pair]))
}
