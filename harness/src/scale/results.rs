//! What `scale` measures. These fields are its JSON.

use super::Fit;
use crate::input::Pattern;
use crate::json;
use crate::judge::Cause;
use crate::process::Limits;
use crate::units::Size;
use crate::verdict::Verdict;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub struct ScaleResult {
    pub problem: String,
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
    /// What the size is of.
    #[serde(skip)]
    pub label: String,
    #[serde(skip)]
    pub limits: Limits,
}

/// The slowest shape at one size.
#[derive(Serialize)]
pub struct Point {
    pub size: u64,
    pub shape: Shape,
    #[serde(rename = "cpu_ms", serialize_with = "json::plain")]
    pub cpu: Duration,
    #[serde(rename = "memory_kib", serialize_with = "json::plain")]
    pub memory: Size,
    /// A run that failed was cut short, so its figures are lower bounds.
    pub verdict: Option<Verdict>,
    #[serde(skip)]
    pub failure: Option<Cause>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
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
