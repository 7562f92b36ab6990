//! Climbs to the slowest input of one size, by setting one dial at a time.

use super::timer::Meter;
use super::{Base, Point, Shape};
use crate::base::units::Size;
use crate::description::{Level, Parameter, Pattern, Setting, Tuning};
use anyhow::Result;
use std::time::Duration;

const PATTERNS: [Pattern; 4] =
    [Pattern::Random, Pattern::Ascending, Pattern::Descending, Pattern::Highest];
const SEEDS: u64 = 12;
const LONE_NUMBERS: usize = 8;
const NOISE: Duration = Duration::from_millis(3);
/// So many shapes have most dials set at random.
const LEAPS: usize = 100;

/// By more than noise.
fn is_slower(point: &Point, than: &Point) -> bool {
    point.cpu > than.cpu.mul_f64(1.15) + Duration::from_micros(500)
}

impl Point {
    pub(super) fn beats(&self, record: &Point) -> bool {
        self.failure.is_some() || is_slower(self, record)
    }
}

impl Shape {
    fn with(&self, parameter: &Parameter, setting: Setting) -> Shape {
        Shape { base: self.base, tuning: self.tuning.with(parameter, setting) }
    }
}

struct Search<'a, 'm> {
    meter: &'a mut Meter<'m>,
    size: u64,
    /// It ends when this share of the budget is spent.
    until: f64,
    parameters: Vec<Parameter>,
    seen: Vec<Shape>,
    slowest: Option<Point>,
    memory: Size,
}

/// The first input that fails, or else the slowest, with the most memory that any took. `known`
/// is a point of this size, and `lead` a shape to try first.
pub fn slowest(
    meter: &mut Meter,
    size: u64,
    known: Option<Point>,
    lead: Option<Shape>,
    until: f64,
) -> Result<Option<Point>> {
    let mut bases = (1..=SEEDS).map(Base::Seed).collect::<Vec<_>>();
    let mut parameters = Vec::new();
    if let Some(description) = meter.generator.description() {
        (bases, parameters) = (PATTERNS.map(Base::Values).to_vec(), description.parameters());
        bases.extend(
            (description.caps_tests() && size == description.growth().1).then_some(Base::ManyTests),
        );
    }
    let seen = Vec::from_iter(known.iter().map(|point| point.shape.clone()));
    let plain = known.clone();
    let memory = known.as_ref().map_or(Size(0), |point| point.memory);
    let mut search = Search { meter, size, until, parameters, seen, slowest: known, memory };
    let lone: Vec<Parameter> =
        search.parameters.iter().filter(|parameter| parameter.is_lone_value).cloned().collect();
    let all_at = |level: Level| {
        Tuning(lone.iter().map(|parameter| (parameter.clone(), Setting::Level(level))).collect())
    };
    if let Some(lead) = lead {
        search.try_shape(lead)?;
    }
    let all_low = Shape { base: bases[0], tuning: all_at(Level::Lowest) };
    let low = search.try_shape(all_low.clone())?;
    // Work often needs one number large and the others small but not zero, which no step reaches.
    for parameter in lone.iter().take(LONE_NUMBERS).filter(|_| lone.len() > 1) {
        for level in [Level::Highest, Level::Middle] {
            let tuning = all_at(Level::SecondLowest).with(parameter, Setting::Level(level));
            search.try_shape(Shape { base: bases[0], tuning })?;
        }
    }
    for &base in &bases {
        search.try_shape(base.into())?;
    }
    // The ascending base leaves the columns of a block as they fall.
    let rising = Setting::Pattern(Pattern::Ascending);
    let can_rise =
        search.parameters.iter().filter(|parameter| parameter.settings.contains(&rising));
    let tuning = Tuning(can_rise.map(|parameter| (parameter.clone(), rising)).collect());
    let all_sorted = Shape { base: bases[0], tuning };
    let sorted = search.try_shape(all_sorted.clone())?;
    // Where the orders differ by little more than noise, random values leave the dials the most to do.
    let is_close = |plain: &Point| {
        search.slowest.as_ref().is_some_and(|slowest| slowest.cpu < 2 * plain.cpu + NOISE)
    };
    // Sorted values often cost nothing more until a second thing suits them.
    let starts = [plain.filter(is_close), search.slowest.clone(), low, sorted];
    starts.into_iter().flatten().try_for_each(|start| search.climb(start))?;
    search.leap()?;
    [all_sorted, all_low, bases[0].into()].iter().try_for_each(|start| search.sweep(start))?;
    search.try_rare(bases[0])?;
    let memory = search.memory;
    Ok(search.slowest.map(|point| Point { memory, ..point }))
}

impl Search<'_, '_> {
    /// `None` for a shape that was tried before or is invalid, and once the search is over.
    fn try_shape(&mut self, shape: Shape) -> Result<Option<Point>> {
        let has_failed = self.slowest.as_ref().is_some_and(|point| point.failure.is_some());
        if has_failed || self.seen.contains(&shape) || self.meter.share_spent() > self.until {
            return Ok(None);
        } else if !self.meter.has_time_for_a_timeout() {
            self.meter.tried.ran_out_of_time = true;
            return Ok(None);
        }
        let point = self.meter.measure(self.size, &shape, self.slowest.as_ref())?;
        let varied = &mut self.meter.tried.varied;
        for (parameter, _) in &shape.tuning.0 {
            if !varied.contains(&parameter.name) {
                varied.push(parameter.name.clone());
            }
        }
        varied.sort_by_key(|name| {
            self.parameters.iter().position(|parameter| parameter.name == *name)
        });
        self.seen.push(shape);
        if let Some(point) = &point {
            self.memory = self.memory.max(point.memory);
            if self.slowest.as_ref().is_none_or(|old| point.beats(old)) {
                self.slowest = Some(point.clone());
            }
        }
        Ok(point)
    }

    /// Sets many dials at once, since some work shows only when several numbers suit each other.
    fn leap(&mut self) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(self.size);
        for _ in 0..LEAPS {
            let Some(base) = self.slowest.as_ref().map(|point| point.shape.base) else { break };
            let set = |parameter: &Parameter| {
                Some((
                    parameter.clone(),
                    *rng.choice(&parameter.settings).filter(|_| rng.u8(..6) > 0)?,
                ))
            };
            let tuning = Tuning(self.parameters.iter().filter_map(set).collect());
            self.climb_if_slowest(Shape { base, tuning })?;
        }
        Ok(())
    }

    /// Tries every shape one step from `start`, since noise can lead a climb away before it has.
    fn sweep(&mut self, start: &Shape) -> Result<()> {
        self.steps().iter().try_for_each(|(parameter, setting)| {
            self.climb_if_slowest(start.with(parameter, *setting))
        })
    }

    /// Tries each lone integer as a prime, and with each number of digits.
    fn try_rare(&mut self, base: Base) -> Result<()> {
        self.settings(|parameter| &parameter.rare).iter().try_for_each(|(parameter, setting)| {
            self.climb_if_slowest(Shape::from(base).with(parameter, *setting))
        })
    }

    fn climb_if_slowest(&mut self, shape: Shape) -> Result<()> {
        let before = self.slowest.clone();
        match (self.try_shape(shape)?, before) {
            (Some(point), Some(before)) if is_slower(&point, &before) => self.climb(point),
            _ => Ok(()),
        }
    }

    fn steps(&self) -> Vec<(Parameter, Setting)> {
        self.settings(|parameter| &parameter.settings)
    }

    /// Every dial gets its first setting before any gets its second, in case time is short.
    fn settings(&self, of: fn(&Parameter) -> &[Setting]) -> Vec<(Parameter, Setting)> {
        let most = self.parameters.iter().map(|parameter| of(parameter).len()).max().unwrap_or(0);
        let of_rank = |rank: usize| {
            self.parameters
                .iter()
                .filter_map(move |parameter| Some((parameter.clone(), *of(parameter).get(rank)?)))
        };
        (0..most).flat_map(of_rank).collect()
    }

    /// Returns whether the setting made the run slower, and so was kept.
    fn step(&mut self, here: &mut Point, parameter: &Parameter, setting: Setting) -> Result<bool> {
        let shape = here.shape.with(parameter, setting);
        let slower = self.try_shape(shape)?.filter(|point| is_slower(point, here));
        Ok(slower.map(|point| *here = point).is_some())
    }

    fn climb(&mut self, mut here: Point) -> Result<()> {
        let steps = self.steps();
        loop {
            let before = here.cpu;
            for (parameter, setting) in &steps {
                // What helped one dial often helps the others, and time may be short.
                if self.step(&mut here, parameter, *setting)? {
                    for (other, _) in steps.iter().filter(|step| step.1 == *setting) {
                        self.step(&mut here, other, *setting)?;
                    }
                }
            }
            if here.cpu == before {
                return Ok(());
            }
        }
    }
}
