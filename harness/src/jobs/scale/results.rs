//! What `scale` measures. These fields are its JSON.

use super::fit::Fit;
use crate::base::blob::Blob;
use crate::base::json;
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::description::{Level, Parameter, Pattern, Setting, Tuning};
use crate::jobs::doubt::Doubt;
use crate::judge::{Cause, Fault};
use crate::process::Limits;
use serde::Serialize;
use std::time::Duration;

/// Below this, a busy machine's noise is as large as the growth.
pub const CLEAR_TIME: Duration = Duration::from_millis(25);

#[derive(Serialize)]
pub struct ScaleResult {
    pub problem: String,
    /// No input that was tried breaks a limit or crashes.
    pub fits: bool,
    pub largest_size: u64,
    /// How CPU time grows, in seconds.
    pub time_growth: Option<Fit>,
    /// How memory grows, in bytes.
    pub memory_growth: Option<Fit>,
    /// In rising order of size. Only the last may have failed.
    pub measured: Vec<Point>,
    /// An estimate for the largest size, if a failure came before it.
    pub extrapolated: Option<Estimate>,
    pub tried: Tried,
    /// The parts of the statement that the description leaves out. They may make an input illegal.
    pub unread: Vec<String>,
    /// Whether a failure is certain. If not, `doubts` says why. `None` if there is no failure.
    pub certain: Option<bool>,
    pub doubts: Vec<Doubt>,
    /// The name of what grows, such as `n`.
    #[serde(skip)]
    pub label: String,
    #[serde(skip)]
    pub limits: Limits,
}

impl ScaleResult {
    /// Whether no run took long enough to show how the time grows.
    pub fn is_too_quick(&self) -> bool {
        self.measured.iter().all(|point| point.cpu < CLEAR_TIME)
    }
}

/// How much was tried, and what was left out.
#[derive(Default, Serialize)]
pub struct Tried {
    pub inputs: usize,
    /// The names of the parameters that some shape has set.
    pub varied: Vec<String>,
    /// The inputs that a validator rejected, which were left out.
    pub invalid: usize,
    /// The inputs for which the finishing program printed nothing.
    pub unfinished: usize,
    /// The inputs that came out smaller, because the conditions could not be met at their size.
    pub smaller: usize,
    /// The inputs on which the reference fails as well, which were left out.
    pub shared: usize,
    pub ran_out_of_time: bool,
    #[serde(skip)]
    pub first_fault: Option<Fault>,
    /// The errors of the validators that this machine cannot build.
    #[serde(skip)]
    pub skipped_validators: Vec<String>,
}

/// One input's run.
#[derive(Clone, Serialize)]
pub struct Point {
    pub size: u64,
    /// The input came out smaller, because the conditions could not be met at this size.
    #[serde(skip)]
    pub is_smaller: bool,
    pub shape: Shape,
    #[serde(rename = "cpu_ms", serialize_with = "json::plain")]
    pub cpu: Duration,
    #[serde(rename = "memory_kib", serialize_with = "json::plain")]
    pub memory: Size,
    /// A run that failed was cut short, so its figures are lower bounds.
    pub verdict: Option<Verdict>,
    #[serde(skip)]
    pub failure: Option<Cause>,
    /// The input, if the run failed.
    #[serde(skip)]
    pub failing_input: Option<Blob>,
    /// The time on the clock for making the input and running it.
    #[serde(skip)]
    pub cost: Duration,
}

impl Point {
    /// Whether it is slower by more than noise.
    pub(super) fn is_slower_than(&self, other: &Point) -> bool {
        self.cpu > other.cpu.mul_f64(1.15) + Duration::from_micros(500)
    }

    pub(super) fn beats(&self, record: &Point) -> bool {
        self.failure.is_some() || self.is_slower_than(record)
    }
}

/// Everything that decides an input, except its size.
#[derive(Clone, PartialEq)]
pub struct Shape {
    pub base: Base,
    pub tuning: Tuning,
}

impl Shape {
    pub(super) fn with(&self, parameter: &Parameter, setting: Setting) -> Shape {
        Shape { base: self.base, tuning: self.tuning.with(parameter, setting) }
    }

    /// Whether what grows, which is named `label`, may be below the size in this shape.
    pub fn lowers(&self, label: &str) -> bool {
        let lowers_label = |(parameter, setting): &(Parameter, Setting)| {
            parameter.name == label && *setting != Setting::Level(Level::Highest)
        };
        self.base == Base::ManyTests || self.tuning.0.iter().any(lowers_label)
    }
}

impl From<Base> for Shape {
    fn from(base: Base) -> Shape {
        Shape { base, tuning: Tuning::default() }
    }
}

/// How the values are chosen where the tuning does not say.
#[derive(Clone, Copy, PartialEq)]
pub enum Base {
    Values(Pattern),
    ManyTests,
    /// What `gen.rs` makes of this seed.
    Seed(u64),
}

#[derive(Serialize)]
pub struct Estimate {
    pub cpu_ms: Option<f64>,
    pub memory_kib: Option<f64>,
}
