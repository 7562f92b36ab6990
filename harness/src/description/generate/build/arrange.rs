//! Makes the values of a list or a column distinct, or puts them in order.

use crate::description::model::condition::Trend;
use crate::description::model::domain::{Domain, Members};

/// Makes the values distinct if `is_distinct` or a strict trend asks for it, and then sorts them
/// in the direction of the trend.
pub(super) fn arrange(
    values: &mut [i128],
    domain: &Domain,
    trend: Option<Trend>,
    is_distinct: bool,
) {
    let all_differ = is_distinct || trend.is_some_and(|trend| trend.is_strict);
    if all_differ && domain.members == Members::Primes {
        spread_members(values, domain);
    } else if all_differ {
        values.iter_mut().for_each(|value| *value = domain.pack(domain.nearest(*value)));
        spread_apart(values, domain.packed_ends().1);
        values.iter_mut().for_each(|value| *value = domain.nearest(domain.unpack(*value)));
    }
    match trend {
        Some(Trend { is_rising: true, .. }) => values.sort_unstable(),
        Some(_) => values.sort_unstable_by(|a, b| b.cmp(a)),
        None => {}
    }
}

/// Like `spread_apart`, for a domain that packing does not turn into a range.
fn spread_members(values: &mut [i128], domain: &Domain) {
    values.iter_mut().for_each(|value| *value = domain.nearest(*value));
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    for step in [1, -1] {
        let mut previous: Option<i128> = None;
        for &index in &order {
            if let Some(taken) = previous.filter(|taken| (values[index] - taken) * step <= 0) {
                values[index] = domain.beside(taken, step).unwrap_or(taken);
            }
            previous = Some(values[index]);
        }
        order.reverse();
    }
}

/// Makes the values distinct and at most `high`. They keep their order, and move little.
pub(super) fn spread_apart(values: &mut [i128], high: i128) {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    for pair in order.windows(2) {
        values[pair[1]] = values[pair[1]].max(values[pair[0]] + 1);
    }
    for (below_top, &index) in (0..).zip(order.iter().rev()) {
        values[index] = values[index].min(high - below_top);
    }
}
