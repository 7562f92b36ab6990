//! What `scale` measures. These fields are its JSON.

use super::Fit;
use crate::base::json;
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::description::{Level, Pattern, Setting, Tuning};
use crate::judge::{Cause, Fault};
use crate::process::Limits;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub struct ScaleResult {
    pub problem: String,
    /// No input that was tried breaks a limit or crashes.
    pub fits: bool,
    pub largest_size: u64,
    /// In seconds.
    pub time_growth: Option<Fit>,
    /// In bytes.
    pub memory_growth: Option<Fit>,
    /// In rising order of size. Only the last may have failed.
    pub measured: Vec<Point>,
    /// For the largest size, if a failure came first.
    pub extrapolated: Option<Estimate>,
    pub tried: Tried,
    /// What the description leaves out, so that an input may be illegal.
    pub unread: Vec<String>,
    /// What the size is of.
    #[serde(skip)]
    pub label: String,
    #[serde(skip)]
    pub limits: Limits,
}

#[derive(Default, Serialize)]
pub struct Tried {
    pub inputs: usize,
    /// The fields that were set apart from the others.
    pub varied: Vec<String>,
    /// The inputs that a validator rejected, which were left out.
    pub invalid: usize,
    /// Those for which the finishing program printed nothing.
    pub unfinished: usize,
    /// Those that are smaller than their size, at which the conditions could not be met.
    pub smaller: usize,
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
    /// The conditions could not be met at that size.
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
    /// On the clock, with the making of the input.
    #[serde(skip)]
    pub cost: Duration,
}

/// An input, but for its size.
#[derive(Clone, PartialEq)]
pub struct Shape {
    pub base: Base,
    pub tuning: Tuning,
}

impl Shape {
    /// Whether what grows, which has this name, may be below the size.
    pub fn lowers(&self, label: &str) -> bool {
        let is_lower = |setting: &Setting| *setting != Setting::Level(Level::Highest);
        self.base == Base::ManyTests
            || self
                .tuning
                .0
                .iter()
                .any(|(parameter, setting)| parameter.name == label && is_lower(setting))
    }
}

impl From<Base> for Shape {
    fn from(base: Base) -> Shape {
        Shape { base, tuning: Tuning::default() }
    }
}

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
