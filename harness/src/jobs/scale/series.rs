//! Chooses the sizes to measure, and shares the budget among them.
//!
//! The result is one series of rising sizes. It ends in the first failure, or else in the slowest
//! input that was found. The steps are:
//!
//! 0. Try the inputs that most often kill a solution: the most tests, the largest input and the
//!    largest values. If one does, measure its shape at rising sizes, and stop.
//! 1. Measure a plain input at rising sizes, for as long as that is cheap.
//! 2. Measure the largest size.
//! 3. If that is costly, search for a slow shape at a cheap size, where more runs fit the budget.
//! 4. Search at the largest size, starting with the best shape so far.
//! 5. If the search found a slower shape, measure that one at rising sizes.
//!
//! Where even making the largest input is costly, step 3 comes before step 2.

use super::results::{Base, Point, ScaleResult, Shape};
use super::search::find_slowest;
use super::timer::Timer;
use crate::description::Pattern;
use anyhow::Result;
use std::time::Duration;

/// Steps 0, 1 and 3 end when these shares of the budget are spent.
const KILLERS_END: f64 = 0.15;
const FIRST_SIZES_END: f64 = 0.3;
const CHEAP_SEARCH_END: f64 = 0.5;
/// A size is cheap if this many runs of it fit the budget.
const CHEAP_RUNS: u32 = 60;
/// Making an input is costly if it takes this share of the budget.
const COSTLY_SHARE: f64 = 0.125;
/// The time to make an input is extrapolated only from one with at least this many values.
const MANY_VALUES: f64 = 10_000.0;
/// The solution has little to do if making and running an input takes this many times its CPU time.
const IDLE_FACTOR: u32 = 5;
/// A bound up to this suggests that an exponential solution is intended.
pub const SMALL_BOUND: u64 = 64;

/// Step 0 is left out if the largest input has more values than this, as making it takes long.
const MAX_KILLER_VALUES: u64 = 1_500_000;

fn plain_base(timer: &Timer) -> Base {
    match timer.description {
        Some(_) => Base::Values(Pattern::Random),
        None => Base::Seed(1),
    }
}

/// Returns the first of the likeliest killers that fails. None is begun after `time`.
pub fn first_killer(timer: &mut Timer, time: Duration) -> Result<Option<Point>> {
    let mut bases = vec![plain_base(timer)];
    if let Some(description) = timer.description {
        if description.values_within(timer.largest_size) > MAX_KILLER_VALUES {
            return Ok(None);
        }
        bases.extend(description.caps_tests().then_some(Base::ManyTests));
        bases.push(Base::Values(Pattern::Highest));
    }
    for base in bases {
        if timer.elapsed() >= time || timer.tried.shared > 0 {
            break;
        }
        let point = timer.measure(timer.largest_size, &base.into(), None)?;
        if ends_in_failure(point.as_slice()) {
            return Ok(point);
        }
    }
    Ok(None)
}

pub fn slowest_series(timer: &mut Timer) -> Result<Vec<Point>> {
    match first_killer(timer, timer.budget.mul_f64(KILLERS_END))? {
        Some(killer) if killer.shape.base == Base::ManyTests => return Ok(vec![killer]),
        Some(killer) => return series_after_early_search(timer, killer, 1.0),
        None => {}
    }
    let mut shape = Shape::from(plain_base(timer));
    let mut points = measure_series(timer, &shape, timer.largest_size, is_past_cheap_sizes)?;
    if ends_in_failure(&points) {
        return Ok(points);
    }
    let mut cheap = points.iter().rfind(|point| is_cheap(timer, point)).cloned();
    if let Some(until) = early_search_share(timer, &points)
        && let Some(start) = cheap.take()
        && let Some(best) =
            search_from(timer, start, until.clamp(FIRST_SIZES_END, CHEAP_SEARCH_END))?
    {
        shape = best.shape.clone();
        points = series_after_early_search(timer, best, until)?;
        if ends_in_failure(&points) {
            return Ok(points);
        }
    }
    let first = timer.measure(timer.largest_size, &shape, None)?;
    let Some(slowest) = search_largest_size(timer, first.clone(), cheap)? else {
        return Ok(points);
    };
    let is_new_shape = first.is_none_or(|first| slowest.shape != shape && slowest.beats(&first));
    if is_new_shape && slowest.shape.base != Base::ManyTests {
        let is_out_of_time = |timer: &Timer, _: &[Point]| timer.share_spent() > 1.0;
        let new_points = measure_series(timer, &slowest.shape, slowest.size, is_out_of_time)?;
        if new_points.is_empty() {
            points.retain(|point| point.size < slowest.size);
        } else {
            points = new_points;
        }
    }
    if !ends_in_failure(&points) {
        points.push(slowest);
    }
    Ok(points)
}

fn ends_in_failure(points: &[Point]) -> bool {
    points.last().is_some_and(|last| last.failure.is_some())
}

fn is_cheap(timer: &Timer, point: &Point) -> bool {
    point.cost * CHEAP_RUNS <= timer.budget
}

/// Whether step 1 is over.
fn is_past_cheap_sizes(timer: &Timer, points: &[Point]) -> bool {
    let is_last_costly = points.last().is_some_and(|last| !is_cheap(timer, last));
    timer.share_spent() > FIRST_SIZES_END
        || is_last_costly && early_search_share(timer, points).is_some()
}

/// If making an input takes long while the solution has little to do, a plain input of the largest
/// size would use up the budget and show nothing. Returns the share of the budget that may then go
/// into finding a better shape first.
fn early_search_share(timer: &Timer, points: &[Point]) -> Option<f64> {
    let last = points.last().filter(|last| last.cpu * IDLE_FACTOR < last.cost)?;
    // The cost follows the number of values. Where one number is what grows, that does not change.
    let description = timer.description?;
    let last_values = description.values_within(last.size) as f64;
    let largest_values = description.values_within(timer.largest_size) as f64;
    let making_share = timer.share_of(last.cost - last.cpu) * largest_values / last_values;
    let is_costly = last_values >= MANY_VALUES && making_share > COSTLY_SHARE;
    is_costly.then(|| 0.85 - making_share - timer.share_of(timer.limits.cpu))
}

/// Searches at the size of `start`, until this share of the budget is spent.
fn search_from(timer: &mut Timer, start: Point, until: f64) -> Result<Option<Point>> {
    find_slowest(timer, start.size, Some(start), None, until)
}

/// Measures the shape of `best` at rising sizes. If `best` failed, the series stops there.
fn series_after_early_search(timer: &mut Timer, best: Point, until: f64) -> Result<Vec<Point>> {
    let has_failed = best.failure.is_some();
    let end = if has_failed { best.size } else { timer.largest_size };
    let mut points =
        measure_series(timer, &best.shape, end, |timer, _| timer.share_spent() > until)?;
    if has_failed && !ends_in_failure(&points) {
        points.push(best);
    }
    Ok(points)
}

/// Steps 3 and 4. `first` is the point of step 2, and `cheap` is the last cheap one of step 1.
fn search_largest_size(
    timer: &mut Timer,
    first: Option<Point>,
    cheap: Option<Point>,
) -> Result<Option<Point>> {
    if ends_in_failure(first.as_slice()) {
        return Ok(first);
    }
    let is_costly = first.as_ref().is_none_or(|first| !is_cheap(timer, first));
    let best_cheap = match cheap {
        Some(start) if is_costly => search_from(timer, start, CHEAP_SEARCH_END)?,
        _ => None,
    };
    if ends_in_failure(best_cheap.as_slice()) {
        return Ok(best_cheap);
    }
    find_slowest(timer, timer.largest_size, first, best_cheap.map(|point| point.shape), 1.0)
}

/// Measures one shape at the sizes below `end`, until it fails or the points are enough.
fn measure_series(
    timer: &mut Timer,
    shape: &Shape,
    end: u64,
    is_enough: impl Fn(&Timer, &[Point]) -> bool,
) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    for size in sizes(timer.largest_size).into_iter().filter(|&size| size < end) {
        if is_enough(timer, &points) || ends_in_failure(&points) {
            break;
        }
        points.extend(timer.measure_for_plot(size, shape)?);
    }
    Ok(points)
}

impl ScaleResult {
    /// The sizes after the last that was measured.
    pub fn unreached(&self) -> impl Iterator<Item = u64> {
        let reached = self.measured.last().map_or(0, |last| last.size);
        sizes(self.largest_size).into_iter().filter(move |&size| size > reached)
    }
}

/// Each size is twice the last. A small bound gets even steps instead, since exponential growth
/// would show in only one of the doublings.
fn sizes(largest: u64) -> Vec<u64> {
    let even_step = (largest <= SMALL_BOUND).then(|| largest.div_ceil(20));
    let smaller = |&size: &u64| {
        let smaller = even_step.map_or(size / 2, |step| size.saturating_sub(step));
        (smaller > 0).then_some(smaller)
    };
    let mut sizes: Vec<u64> = std::iter::successors(Some(largest), smaller).collect();
    sizes.reverse();
    sizes
}
