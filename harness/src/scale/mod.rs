//! Measures a solution on ever larger inputs, up to the largest or until it breaks a limit.

mod fit;

pub use fit::Fit;

use crate::compile::Program;
use crate::input::{Aim, Pattern, Plan};
use crate::judge::{Generator, Judge, Worker};
use crate::units::Size;
use crate::verdict::Verdict;
use anyhow::{Result, bail};
use std::time::Duration;

const SHAPES: [(&str, Pattern); 4] = [
    ("random", Pattern::Random),
    ("ascending", Pattern::Ascending),
    ("descending", Pattern::Descending),
    ("all largest", Pattern::Highest),
];
/// Runs quicker than this are mostly noise, so the best of three is taken.
const NOISY: Duration = Duration::from_millis(30);

pub const SMALL_BOUND: u64 = 64;

/// The slowest shape at one size.
#[derive(Clone, Debug)]
pub struct Point {
    pub size: u64,
    pub shape: String,
    pub cpu: Duration,
    pub memory: Size,
    /// A run that failed was cut short, so its figures are lower bounds.
    pub failure: Option<(Verdict, String)>,
}

pub struct Scaling {
    /// What the size is of.
    pub label: String,
    pub largest: u64,
    pub points: Vec<Point>,
}

impl Scaling {
    pub fn measure(
        judge: &Judge,
        worker: &mut Worker,
        program: &Program,
        generator: &Generator,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Scaling> {
        let (label, largest) = generator.growth();

        let (limits, mut points) = (judge.problem.limits(), Vec::<Point>::new());
        let mut shapes: Vec<(String, Aim, u64)> = match generator {
            Generator::Described(..) => SHAPES
                .iter()
                .map(|&(name, pattern)| (name.to_string(), Aim::Largest(pattern), 1))
                .collect(),
            Generator::Program(..) => {
                (1..=3).map(|seed| (format!("seed {seed}"), Aim::Varied, seed)).collect()
            }
        };
        if let Generator::Described(description, _) = generator {
            // Refuse an input past the limit now, not after all the smaller sizes.
            description.generate(generator.full_plan(None), 1)?;
        }
        for size in sizes(largest) {
            progress(size);
            // Once runs are slow, only the slowest shape goes on, until the size that decides.
            let is_slow =
                points.last().is_some_and(|last| last.cpu > limits.cpu / 8) && size < largest;
            let mut trials: Vec<(String, Plan, u64)> = shapes
                .iter()
                .take(if is_slow { 1 } else { usize::MAX })
                .map(|(name, aim, seed)| {
                    (name.clone(), Plan { size, bits: Plan::ALL_BITS, aim: *aim }, *seed)
                })
                .collect();
            if size == largest
                && matches!(generator, Generator::Described(description, _) if description.caps_tests())
            {
                trials.push((
                    "many tests".to_string(),
                    Plan { size: 1, bits: Plan::ALL_BITS, aim: Aim::ManyTests },
                    1,
                ));
            }
            let (mut worst, mut memory) = (None::<Point>, Size(0));
            for (shape, plan, seed) in trials {
                let input = generator.generate(worker, plan, seed)?.input;
                let run = judge.run(worker, program, &input, limits)?;
                let mut cpu = run.execution.cpu;
                for _ in 0..if cpu < NOISY && cpu > NOISY / 30 { 2 } else { 0 } {
                    cpu = cpu.min(judge.run(worker, program, &input, limits)?.execution.cpu);
                }
                if let Some((Verdict::JudgeError, reason)) = run.failure {
                    bail!(reason);
                }
                memory = memory.max(run.execution.memory);
                let has_failed = run.failure.is_some();
                worst = worst.filter(|worst| worst.cpu >= cpu && !has_failed).or(Some(Point {
                    size,
                    shape,
                    cpu,
                    memory,
                    failure: run.failure,
                }));
                if has_failed {
                    break;
                }
            }
            let Some(worst) = worst else { break };
            shapes.sort_by_key(|(name, ..)| *name != worst.shape);
            points.push(Point { memory, ..worst });
            if points.last().is_some_and(|last| last.failure.is_some()) {
                break;
            }
        }
        Ok(Scaling { label, largest, points })
    }

    /// The run that broke a limit or crashed.
    pub fn failure(&self) -> Option<&Point> {
        self.points.last().filter(|point| point.failure.is_some())
    }

    fn fit(&self, cost: impl Fn(&Point) -> f64, noise: f64) -> Option<Fit> {
        let whole = self.points.iter().filter(|point| point.failure.is_none());
        Fit::of(&whole.map(|point| (point.size as f64, cost(point))).collect::<Vec<_>>(), noise)
    }

    /// In seconds.
    pub fn time_fit(&self) -> Option<Fit> {
        self.fit(|point| point.cpu.as_secs_f64(), 0.0005)
    }

    /// In bytes.
    pub fn memory_fit(&self) -> Option<Fit> {
        self.fit(|point| point.memory.0 as f64, 1e6)
    }

    /// The sizes after the last that was measured.
    pub fn unreached(&self) -> impl Iterator<Item = u64> {
        sizes(self.largest).into_iter().skip(self.points.len())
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
