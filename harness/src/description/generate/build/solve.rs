//! Finds a value for one cell that its conditions allow.

use crate::description::generate::draw::Draw;
use crate::description::model::condition::Condition;
use crate::description::model::domain::Domain;
use crate::description::model::expr::{Expr, HUGE, Query};
use crate::description::model::scope::{Cell, Scope};

pub const NEAR: [i128; 7] = [0, 1, -1, 2, -2, 3, -3];

/// Values of `cell` at which `condition` may begin or cease to hold. It leaves the cell changed.
pub fn landmarks(
    (condition, added): (&Condition, i128),
    scope: &mut Scope,
    cell: Cell,
    wanted: i128,
    domain: &Domain,
) -> Vec<i128> {
    let mut marks = Vec::new();
    for comparison in condition.comparisons() {
        // Where the tangents at these values cross zero. Most conditions are straight lines.
        for from in [wanted, domain.low, domain.high - 1] {
            let mut difference = |value: i128| {
                scope.put(cell, value);
                comparison.difference(scope, added)
            };
            let (Some(here), Some(next)) = (difference(from), difference(from + 1)) else {
                continue;
            };
            marks.extend(here.checked_div(next - here).map(|steps| from - steps));
        }
        scope.put(cell, wanted);
        if let Some((step, modulus)) = comparison.step_to_remainder(scope) {
            marks.extend([wanted + step, wanted + step - modulus]);
        }
    }
    for (elements, query) in condition.queries() {
        let Query::Count(value) = query else { continue };
        // Either the cell is among what is counted, or it is what is looked for.
        let counts = scope.series[elements.slot].counts();
        let present = [counts.range(wanted..).next(), counts.range(..wanted).next_back()];
        let is_fixed = matches!(**value, Expr::Whole(_) | Expr::Word(..));
        marks.extend(present.into_iter().flatten().filter(|_| !is_fixed).map(|(&value, _)| value));
        marks.extend(value.value(scope));
    }
    marks
}

/// The values of the domain at and beside the landmarks and its own ends, the nearest first.
pub fn candidates(wanted: i128, domain: &Domain, marks: &[i128]) -> Vec<i128> {
    let beside =
        marks.iter().flat_map(|mark| [0, 1, -1].map(|step| mark.clamp(&-HUGE, &HUGE) + step));
    let ends = domain
        .gaps
        .iter()
        .chain([&(domain.low, domain.high)])
        .flat_map(|&(a, b)| [a, b])
        .collect::<Vec<_>>();
    let mut all: Vec<i128> = beside.chain(ends).map(|value| domain.nearest(value)).collect();
    all.sort_unstable_by_key(|value| ((value - wanted).abs(), -value));
    all.dedup();
    all
}

/// Some allowed value of the range, from a few that are spread over it.
pub fn probe(low: i128, high: i128, allows: &mut impl FnMut(i128) -> bool) -> Option<i128> {
    // In a small range most of them are the same.
    let mut tried = Vec::new();
    let allows = &mut |value: i128| {
        let is_new = !tried.contains(&value);
        tried.extend(is_new.then_some(value));
        is_new && allows(value)
    };
    let spread =
        (1..64).map(|part| low + (high - low) / 64 * part + part).chain((low..=high).take(64));
    [low, high].into_iter().chain(spread).find(|&value| value <= high && allows(value))
}

/// An allowed value beside one that is not, on the way from `good` to `bad`.
pub fn bisect(mut good: i128, mut bad: i128, allows: &mut impl FnMut(i128) -> bool) -> i128 {
    while (good - bad).abs() > 1 {
        let middle = good + (bad - good) / 2;
        *(if allows(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}

/// The allowed value nearest to `wanted` or, with a `draw`, any: always to take the nearest would
/// heap the values up at the edge of what is allowed.
pub fn solve(
    wanted: i128,
    domain: &Domain,
    marks: &[i128],
    draw: Option<(&mut Draw, i128)>,
    allows: &mut impl FnMut(i128) -> bool,
) -> Option<i128> {
    let allows = &mut |value: i128| domain.contains(value) && allows(value);
    let near = [marks, &[wanted - 2, wanted, wanted + 2]].concat();
    let all = candidates(wanted, domain, &near);
    let first = all.iter().position(|&value| allows(value));
    let mut nearest =
        first.map(|first| all[first]).or_else(|| probe(domain.low, domain.high, allows))?;
    if allows(nearest + (wanted - nearest).signum()) {
        nearest = bisect(nearest, wanted, allows);
    }
    let Some((draw, unit)) = draw else { return Some(nearest) };
    let (low, high) = draw.window(domain.low, domain.high, unit);
    // A short step, as to the right remainder, heaps nothing up.
    if (nearest - wanted).abs() * 64 < high - low {
        return Some(nearest);
    }
    let others = all[first.unwrap_or(all.len())..].iter().map(|value| *value.clamp(&low, &high));
    let mut allowed: Vec<i128> = others.filter(|&value| allows(value)).chain([nearest]).collect();
    allowed.sort_unstable();
    allowed.dedup();
    // Between two allowed values there are mostly more.
    let from = allowed[0];
    let to = allowed[allowed.len() - 1];
    let pair = draw.rng.usize(..allowed.len());
    let spans =
        [(from, to), (from, to), (allowed[pair], allowed[(pair + 1).min(allowed.len() - 1)])];
    let inside =
        spans.map(|(from, to)| draw.rng.i128(from..=to)).into_iter().find(|&value| allows(value));
    Some(inside.filter(|_| draw.rng.u8(..4) > 0).unwrap_or(allowed[pair]))
}
