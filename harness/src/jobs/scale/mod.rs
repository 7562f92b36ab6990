//! Searches for the input on which a solution is slowest, and measures how its time grows.

mod fit;
mod results;
mod search;
mod timer;

pub use fit::Fit;
pub use results::{Base, Estimate, Point, ScaleResult, Shape, Tried};

use crate::compile::Program;
use crate::description::{MAX_VALUES, Pattern};
use crate::judge::Generator;
use crate::session::Session;
use crate::workspace::Problem;
use anyhow::{Result, bail};
use search::slowest;
use std::time::{Duration, Instant};
use timer::Meter;

/// The shares of the budget by which the first sizes, and then the search at a cheap size, end.
const FIRST_SIZES_END: f64 = 0.2;
const CHEAP_SEARCH_END: f64 = 0.5;
/// A size is cheap if the budget has room for so many runs of it.
const CHEAP_RUNS: u32 = 60;
/// Making one input is dear if it takes this share. It takes so many values to tell.
const DEAR_SHARE: f64 = 0.125;
const MANY_VALUES: f64 = 10_000.0;
/// The solution has little to do if it takes less than one part in so many of an input's cost.
const IDLE_SHARE: u32 = 5;

pub const SMALL_BOUND: u64 = 64;

/// `progress` hears of each size.
pub(crate) fn scale(
    session: &Session,
    problem: &Problem,
    program: &Program,
    progress: &mut dyn FnMut(u64),
) -> Result<ScaleResult> {
    let start = Instant::now();
    let judge = session.judge(problem)?;
    let signature = session.signature_for(problem, program);
    let generator = session.generator(problem, signature.clone())?;
    let validator = session.validator(problem, signature)?;
    if let Some(description) = generator.description()
        && description.values_within(description.growth().1) >= MAX_VALUES
    {
        // Refuse an input past the limit now, not after all the smaller sizes.
        description.generate(generator.full_plan(None), 1)?;
    }
    let spent = start.elapsed() + program.compiled_in.unwrap_or_default();
    let (measured, tried) = session.with_worker(|worker| {
        let mut meter = Meter {
            judge: &judge,
            program,
            generator: &generator,
            validator: &validator,
            worker,
            progress,
            start: Instant::now(),
            budget: timer::budget(problem.limits().cpu, spent),
            preparing: Duration::ZERO,
            tried: Tried { skipped_validators: validator.skipped.clone(), ..Tried::default() },
            reached: 0,
        };
        let measured = slowest_series(&mut meter)?;
        if measured.iter().all(|point| point.failure.is_none()) {
            ensure_largest_ran(&meter, &measured)?;
        }
        Ok((measured, meter.tried))
    })?;

    let (label, largest_size) = generator.growth();
    let fit = |cost: fn(&Point) -> f64, noise: f64| {
        let whole = measured.iter().filter(|point| point.failure.is_none());
        Fit::of(&whole.map(|point| (point.size as f64, cost(point))).collect::<Vec<_>>(), noise)
    };
    let time_growth = fit(|point| point.cpu.as_secs_f64(), 0.0005);
    let memory_growth = fit(|point| point.memory.0 as f64, 1e6);
    let fits = measured.iter().all(|point| point.failure.is_none());
    let extrapolated = (!fits).then(|| Estimate {
        cpu_ms: time_growth.as_ref().map(|fit| fit.at(largest_size as f64) * 1000.0),
        memory_kib: memory_growth.as_ref().map(|fit| fit.at(largest_size as f64) / 1024.0),
    });
    Ok(ScaleResult {
        problem: problem.name.clone(),
        fits,
        largest_size,
        time_growth,
        memory_growth,
        measured,
        extrapolated,
        tried,
        unread: problem.doubts(),
        label,
        limits: problem.limits(),
    })
}

/// That the inputs which were not rejected are fast says nothing of the largest.
fn ensure_largest_ran(meter: &Meter, measured: &[Point]) -> Result<()> {
    let is_largest = |size: u64| size >= (meter.generator.growth().1 - 1).max(1);
    let (cause, cure) = match &meter.tried.first_fault {
        _ if is_largest(meter.reached) => return Ok(()),
        Some(fault) => {
            (fault.to_string(), "make the description or gen.rs meet what the validator asks")
        }
        None if meter.tried.unfinished > 0 => (
            "the finishing program printed nothing".to_string(),
            "repair an input rather than leave it out",
        ),
        None if measured.iter().any(|point| is_largest(point.size)) => return Ok(()),
        None => (
            "no way was found to meet the conditions at that size".to_string(),
            "let a finishing program or gen.rs meet them",
        ),
    };
    bail!("no valid input of the largest size was found: {cause}\n  help: {cure}")
}

/// The slowest shape that was found, at rising sizes.
fn slowest_series(meter: &mut Meter) -> Result<Vec<Point>> {
    let largest = meter.generator.growth().1;
    let mut shape = Shape::from(match meter.generator {
        Generator::Described(..) => Base::Values(Pattern::Random),
        Generator::Program(..) => Base::Seed(1),
    });
    let has_failed = |points: &[Point]| points.last().is_some_and(|last| last.failure.is_some());
    let is_past_cheap = |meter: &Meter, points: &[Point]| {
        meter.share_spent() > FIRST_SIZES_END
            || points.last().is_some_and(|last| last.cost * CHEAP_RUNS > meter.budget)
                && time_to_look_first(meter, points).is_some()
    };
    let mut points = series(meter, &shape, largest, is_past_cheap)?;
    // Where runs are slow, most shapes are tried at a smaller size.
    let mut cheap = points.iter().rfind(|point| point.cost * CHEAP_RUNS <= meter.budget).cloned();
    if let Some(until) = time_to_look_first(meter, &points).filter(|_| !has_failed(&points))
        && let Some(start) = cheap.take()
        && let Some(lead) = slowest(
            meter,
            start.size,
            Some(start),
            None,
            until.clamp(FIRST_SIZES_END, CHEAP_SEARCH_END),
        )?
    {
        shape = lead.shape.clone();
        points = series(
            meter,
            &shape,
            if lead.failure.is_some() { lead.size } else { largest },
            |meter, _| meter.share_spent() > until,
        )?;
        points.extend(Some(lead).filter(|lead| lead.failure.is_some() && !has_failed(&points)));
    }
    if has_failed(&points) {
        return Ok(points);
    }
    let first = meter.measure(largest, &shape, None)?;
    let mut worst = first.clone();
    if first.as_ref().is_none_or(|point| point.failure.is_none()) {
        let is_dear = first.as_ref().is_none_or(|first| first.cost * CHEAP_RUNS > meter.budget);
        let lead = match cheap.filter(|_| is_dear) {
            Some(start) => slowest(meter, start.size, Some(start), None, CHEAP_SEARCH_END)?,
            None => None,
        };
        worst = match lead {
            Some(point) if point.failure.is_some() => Some(point),
            lead => slowest(meter, largest, first.clone(), lead.map(|point| point.shape), 1.0)?,
        };
    }
    let Some(worst) = worst else { return Ok(points) };
    let is_news = |first: &Point| worst.shape != shape && worst.beats(first);
    if first.as_ref().is_none_or(is_news) && worst.shape.base != Base::ManyTests {
        let own = series(meter, &worst.shape, worst.size, |meter, _| meter.share_spent() > 1.0)?;
        points.retain(|point| own.is_empty() && point.size < worst.size);
        points.extend(own);
    }
    if points.last().is_none_or(|last| last.failure.is_none()) {
        points.push(worst);
    }
    Ok(points)
}

/// If making an input takes the time while the solution is idle, a plain one of the largest size
/// would use up the budget and show nothing. Then this share of it may go into finding a better one.
fn time_to_look_first(meter: &Meter, points: &[Point]) -> Option<f64> {
    let last = points.last().filter(|last| last.cpu * IDLE_SHARE < last.cost)?;
    let share = |time: Duration| time.div_duration_f64(meter.budget);
    // Where a number is what grows, an input costs the same at every size.
    let description = meter.generator.description()?;
    let [now, largest] =
        [last.size, description.growth().1].map(|size| description.values_within(size) as f64);
    let to_make = share(last.cost - last.cpu) * largest / now;
    let is_dear = now >= MANY_VALUES && to_make > DEAR_SHARE;
    is_dear.then(|| 0.85 - to_make - share(meter.judge.problem.limits().cpu))
}

/// One shape at the sizes below `top`, until it fails or the points are enough.
fn series(
    meter: &mut Meter,
    shape: &Shape,
    top: u64,
    is_enough: impl Fn(&Meter, &[Point]) -> bool,
) -> Result<Vec<Point>> {
    let mut points: Vec<Point> = Vec::new();
    for size in sizes(meter.generator.growth().1).into_iter().filter(|&size| size < top) {
        if is_enough(meter, &points) || points.last().is_some_and(|last| last.failure.is_some()) {
            break;
        }
        points.extend(meter.plot(size, shape)?);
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

/// Each size is twice the last. Bounds so small that they invite an exponential solution get even
/// steps instead, or its growth would show in only one of them.
fn sizes(largest: u64) -> Vec<u64> {
    let smaller = |size: &u64| {
        Some(if largest <= SMALL_BOUND {
            size.saturating_sub(largest.div_ceil(20))
        } else {
            size / 2
        })
        .filter(|&size| size > 0)
    };
    let mut sizes: Vec<u64> = std::iter::successors(Some(largest), smaller).collect();
    sizes.reverse();
    sizes
}
