//! Searches for the slowest input of one size.
//!
//! An input is described by a `Shape`: a base pattern, and settings for some of the generator's
//! parameters. The search is hill climbing over shapes. It changes one parameter at a time, and
//! keeps a change that makes the run slower by more than noise. It stops at the first input that
//! fails or when its time is up, so the likeliest shapes come first:
//!
//! 1. Try a fixed list of shapes, and climb from the most promising of them.
//! 2. Try shapes that have most parameters set at random.
//! 3. Try every shape that is one step from a plain one.
//! 4. Try the rare settings, such as a prime.
//!
//! In steps 2 to 4, each new record starts another climb. No shape is run twice. The result is the
//! slowest input that was seen, which need not be the slowest that exists.

use super::results::{Base, Point, Shape};
use super::timer::Timer;
use crate::base::units::Size;
use crate::description::{Description, Level, Parameter, Pattern, Setting, Tuning};
use anyhow::Result;
use std::time::Duration;

const PATTERNS: [Pattern; 4] =
    [Pattern::Random, Pattern::Highest, Pattern::Ascending, Pattern::Descending];
/// How many seeds of `gen.rs` are tried.
const SEEDS: u64 = 12;
/// At most this many lone numbers are each tried as the only large one.
const MAX_LONE_NUMBERS: usize = 8;
/// Two runs on the same input may differ by this much.
const NOISE: Duration = Duration::from_millis(3);
/// How many shapes step 2 tries.
const RANDOM_SHAPES: usize = 100;

/// Returns the first input that fails, or else the slowest, with the most memory that any took.
/// `known` is a point of this size, and `first_shape` is tried before all others. The search ends
/// when the share `until` of the budget is spent.
pub fn find_slowest(
    timer: &mut Timer,
    size: u64,
    known: Option<Point>,
    first_shape: Option<Shape>,
    until: f64,
) -> Result<Option<Point>> {
    let bases = bases(timer, size);
    let plain_base = bases[0];
    let mut search = Search {
        parameters: timer.description.map(Description::parameters).unwrap_or_default(),
        timer,
        size,
        until,
        seen: known.iter().map(|point| point.shape.clone()).collect(),
        slowest: known.clone(),
        most_memory: known.as_ref().map_or(Size(0), |point| point.memory),
    };
    if let Some(shape) = first_shape {
        search.try_shape(shape)?;
    }
    let all_low = search.with_lone_numbers_at(plain_base, Level::Lowest);
    let low_point = search.try_shape(all_low.clone())?;
    search.try_one_large_number(plain_base)?;
    for base in bases {
        search.try_shape(base.into())?;
    }
    let all_sorted = search.with_all_sorted(plain_base);
    let sorted_point = search.try_shape(all_sorted.clone())?;

    // If no order of values is much slower, random values leave the parameters the most to change.
    let known = known.filter(|known| search.is_near_slowest(known));
    // Sorted values often cost nothing more until a second setting suits them.
    for start in [known, search.slowest.clone(), low_point, sorted_point].into_iter().flatten() {
        search.climb(start)?;
    }
    search.try_random_shapes()?;
    // Noise can lead a climb away from a start before all of its neighbours are tried.
    for start in [all_sorted, all_low, plain_base.into()] {
        search.try_neighbours(&start, |parameter| &parameter.settings)?;
    }
    search.try_neighbours(&plain_base.into(), |parameter| &parameter.rare)?;
    let memory = search.most_memory;
    Ok(search.slowest.map(|point| Point { memory, ..point }))
}

/// The bases to try at a size. The first is the plain one.
fn bases(timer: &Timer, size: u64) -> Vec<Base> {
    let Some(description) = timer.description else {
        return (1..=SEEDS).map(Base::Seed).collect();
    };
    let is_largest = size == timer.largest_size;
    let tables = if is_largest { timer.hash_tables() } else { Vec::new() };
    let patterns = PATTERNS.into_iter().chain(description.special_patterns());
    let patterns = patterns.chain(tables.into_iter().map(Pattern::Colliding));
    let many_tests = (is_largest && description.caps_tests()).then_some(Base::ManyTests);
    patterns.map(Base::Values).chain(many_tests).collect()
}

/// Chooses one of a parameter's lists of settings.
type SettingsOf = fn(&Parameter) -> &[Setting];

struct Search<'a, 't> {
    timer: &'a mut Timer<'t>,
    size: u64,
    until: f64,
    parameters: Vec<Parameter>,
    seen: Vec<Shape>,
    slowest: Option<Point>,
    most_memory: Size,
}

impl Search<'_, '_> {
    fn lone_numbers(&self) -> Vec<Parameter> {
        self.parameters.iter().filter(|parameter| parameter.is_lone_value).cloned().collect()
    }

    fn with_lone_numbers_at(&self, base: Base, level: Level) -> Shape {
        let numbers = self.lone_numbers().into_iter();
        Shape {
            base,
            tuning: Tuning(numbers.map(|number| (number, Setting::Level(level))).collect()),
        }
    }

    /// Unlike the ascending base, this also sorts the columns of a block.
    fn with_all_sorted(&self, base: Base) -> Shape {
        let ascending = Setting::Pattern(Pattern::Ascending);
        let sortable =
            self.parameters.iter().filter(|parameter| parameter.settings.contains(&ascending));
        let settings = sortable.map(|parameter| (parameter.clone(), ascending));
        Shape { base, tuning: Tuning(settings.collect()) }
    }

    fn is_near_slowest(&self, point: &Point) -> bool {
        self.slowest.as_ref().is_some_and(|slowest| slowest.cpu < 2 * point.cpu + NOISE)
    }

    /// Returns `None` for a shape that was tried before or is invalid, and once the search is over.
    fn try_shape(&mut self, shape: Shape) -> Result<Option<Point>> {
        let has_failed = self.slowest.as_ref().is_some_and(|point| point.failure.is_some());
        if has_failed || self.seen.contains(&shape) || self.timer.share_spent() > self.until {
            return Ok(None);
        }
        if !self.timer.has_time_for_a_timeout() {
            self.timer.tried.ran_out_of_time = true;
            return Ok(None);
        }
        let point = self.timer.measure(self.size, &shape, self.slowest.as_ref())?;
        self.record_varied(&shape);
        self.seen.push(shape);
        if let Some(point) = &point {
            self.most_memory = self.most_memory.max(point.memory);
            if self.slowest.as_ref().is_none_or(|slowest| point.beats(slowest)) {
                self.slowest = Some(point.clone());
            }
        }
        Ok(point)
    }

    /// Adds the shape's parameters to those that the report names, in the description's order.
    fn record_varied(&mut self, shape: &Shape) {
        let varied = &mut self.timer.tried.varied;
        for (parameter, _) in &shape.tuning.0 {
            if !varied.contains(&parameter.name) {
                varied.push(parameter.name.clone());
            }
        }
        varied.sort_by_key(|name| {
            self.parameters.iter().position(|parameter| parameter.name == *name)
        });
    }

    /// A slow run often needs one number large and the others small but not zero. Changing one
    /// parameter at a time does not get there.
    fn try_one_large_number(&mut self, base: Base) -> Result<()> {
        let numbers = self.lone_numbers();
        if numbers.len() < 2 {
            return Ok(());
        }
        let all_small = self.with_lone_numbers_at(base, Level::SecondLowest);
        for number in numbers.iter().take(MAX_LONE_NUMBERS) {
            for level in [Level::Highest, Level::Middle] {
                self.try_shape(all_small.with(number, Setting::Level(level)))?;
            }
        }
        Ok(())
    }

    /// Sets many parameters at once, since some runs are slow only if several suit each other.
    fn try_random_shapes(&mut self) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(self.size);
        for _ in 0..RANDOM_SHAPES {
            let Some(base) = self.slowest.as_ref().map(|point| point.shape.base) else { break };
            let random_setting = |parameter: &Parameter| {
                let setting = *rng.choice(&parameter.settings)?;
                (rng.u8(..6) > 0).then(|| (parameter.clone(), setting))
            };
            let tuning = Tuning(self.parameters.iter().filter_map(random_setting).collect());
            self.climb_if_slowest(Shape { base, tuning })?;
        }
        Ok(())
    }

    /// Tries every shape that differs from `start` in one setting.
    fn try_neighbours(&mut self, start: &Shape, settings_of: SettingsOf) -> Result<()> {
        for (parameter, setting) in self.steps(settings_of) {
            self.climb_if_slowest(start.with(&parameter, setting))?;
        }
        Ok(())
    }

    fn climb_if_slowest(&mut self, shape: Shape) -> Result<()> {
        let record = self.slowest.clone();
        match (self.try_shape(shape)?, record) {
            (Some(point), Some(record)) if point.is_slower_than(&record) => self.climb(point),
            _ => Ok(()),
        }
    }

    /// Every parameter gets its first setting before any gets its second, in case time is short.
    fn steps(&self, settings_of: SettingsOf) -> Vec<(Parameter, Setting)> {
        let counts = self.parameters.iter().map(|parameter| settings_of(parameter).len());
        let mut steps = Vec::new();
        for rank in 0..counts.max().unwrap_or(0) {
            for parameter in &self.parameters {
                if let Some(&setting) = settings_of(parameter).get(rank) {
                    steps.push((parameter.clone(), setting));
                }
            }
        }
        steps
    }

    /// Takes steps until none of them makes the run slower.
    fn climb(&mut self, mut current: Point) -> Result<()> {
        let steps = self.steps(|parameter| &parameter.settings);
        loop {
            let time_before = current.cpu;
            for (parameter, setting) in &steps {
                if self.step(&mut current, parameter, *setting)? {
                    // A setting that helped one parameter often helps the others too.
                    for (other, _) in steps.iter().filter(|(_, other)| other == setting) {
                        self.step(&mut current, other, *setting)?;
                    }
                }
            }
            if current.cpu == time_before {
                return Ok(());
            }
        }
    }

    /// Keeps the setting if it makes the run slower. Returns whether it did.
    fn step(
        &mut self,
        current: &mut Point,
        parameter: &Parameter,
        setting: Setting,
    ) -> Result<bool> {
        match self.try_shape(current.shape.with(parameter, setting))? {
            Some(point) if point.is_slower_than(current) => {
                *current = point;
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
