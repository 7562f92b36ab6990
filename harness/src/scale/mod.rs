//! Measures a solution on ever larger inputs, up to the largest or until it breaks a limit.

mod fit;
mod results;

pub use fit::Fit;
pub use results::{Estimate, Point, ScaleResult, Shape};

use crate::compile::Program;
use crate::input::{Aim, Pattern, Plan};
use crate::judge::{Cause, Generator, Judge, Worker};
use crate::session::Session;
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::Problem;
use anyhow::{Result, bail};
use std::time::Duration;

const PATTERNS: [Pattern; 4] =
    [Pattern::Random, Pattern::Ascending, Pattern::Descending, Pattern::Highest];
/// Runs quicker than this are mostly noise, so the best of three is taken.
const NOISY: Duration = Duration::from_millis(30);

pub const SMALL_BOUND: u64 = 64;

/// `progress` hears of each size.
pub(crate) fn scale(
    session: &Session,
    problem: &Problem,
    program: &Program,
    progress: &mut dyn FnMut(u64),
) -> Result<ScaleResult> {
    let judge = session.judge(problem)?;
    let generator = session.generator(problem, session.signature_for(problem, program))?;
    let meter = Meter { judge: &judge, program, generator: &generator };
    let measured = session.with_worker(|worker| meter.climb(worker, progress))?;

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
        label,
        limits: problem.limits(),
    })
}

struct Meter<'a> {
    judge: &'a Judge<'a>,
    program: &'a Program,
    generator: &'a Generator<'a>,
}

impl Meter<'_> {
    fn climb(&self, worker: &mut Worker, progress: &mut dyn FnMut(u64)) -> Result<Vec<Point>> {
        let largest = self.generator.growth().1;
        let (mut shapes, has_many_tests) = match self.generator {
            Generator::Described(description, _) => {
                // Refuse an input past the limit now, not after all the smaller sizes.
                description.generate(self.generator.full_plan(None), 1)?;
                (PATTERNS.map(Shape::Values).to_vec(), description.caps_tests())
            }
            Generator::Program(..) => ((1..=3).map(Shape::Seed).collect(), false),
        };
        let mut points: Vec<Point> = Vec::new();
        for size in sizes(largest) {
            progress(size);
            // Once runs are slow, only the slowest shape goes on, until the size that decides.
            let is_slow =
                points.last().is_some_and(|last| last.cpu > self.judge.problem.limits().cpu / 8);
            if size == largest && has_many_tests {
                shapes.push(Shape::ManyTests);
            }
            let tried = if is_slow && size < largest { &shapes[..1] } else { &shapes };
            let worst = self.slowest(worker, size, tried)?;
            let has_failed = worst.failure.is_some();
            shapes.sort_by_key(|shape| *shape != worst.shape);
            points.push(worst);
            if has_failed {
                break;
            }
        }
        Ok(points)
    }

    /// The first shape that fails, or else the slowest, with the most memory that any took.
    fn slowest(&self, worker: &mut Worker, size: u64, shapes: &[Shape]) -> Result<Point> {
        let mut worst = self.measure(worker, size, shapes[0])?;
        let mut memory = Size(0);
        for &shape in &shapes[1..] {
            if worst.failure.is_some() {
                break;
            }
            let point = self.measure(worker, size, shape)?;
            memory = memory.max(worst.memory).max(point.memory);
            if point.failure.is_some() || point.cpu > worst.cpu {
                worst = point;
            }
        }
        Ok(Point { memory: memory.max(worst.memory), ..worst })
    }

    fn measure(&self, worker: &mut Worker, size: u64, shape: Shape) -> Result<Point> {
        let plan = |size: u64, aim: Aim| Plan { size, bits: Plan::ALL_BITS, aim };
        let (plan, seed) = match shape {
            Shape::Values(pattern) => (plan(size, Aim::Largest(pattern)), 1),
            Shape::ManyTests => (plan(1, Aim::ManyTests), 1),
            Shape::Seed(seed) => (plan(size, Aim::Varied), seed),
        };
        let input = self.generator.generate(worker, plan, seed)?.input;
        let mut run = || self.judge.run(worker, self.program, &input, self.judge.problem.limits());
        let first = run()?;
        let mut cpu = first.execution.cpu;
        if cpu < NOISY && cpu > NOISY / 30 {
            cpu = cpu.min(run()?.execution.cpu).min(run()?.execution.cpu);
        }
        let verdict = first.failure.as_ref().map(Cause::verdict);
        if let (Some(cause), Some(Verdict::JudgeError)) = (&first.failure, verdict) {
            bail!("{cause}");
        }
        Ok(Point {
            size,
            shape,
            cpu,
            memory: first.execution.memory,
            verdict,
            failure: first.failure,
        })
    }
}

impl ScaleResult {
    /// The sizes after the last that was measured.
    pub fn unreached(&self) -> impl Iterator<Item = u64> {
        sizes(self.largest_size).into_iter().skip(self.measured.len())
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
