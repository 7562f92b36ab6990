//! Helpers for `#[serde(serialize_with)]` that write durations, sizes, paths and missing values,
//! and one for reading other tools' JSON.

use super::paths::shown;
use super::units::Size;
use serde::{Serialize, Serializer};
use std::path::PathBuf;
use std::time::Duration;

/// A value that JSON holds in a plainer form.
pub trait Plain {
    fn plain(&self) -> impl Serialize;
}

/// A duration is written in milliseconds.
impl Plain for Duration {
    fn plain(&self) -> impl Serialize {
        self.as_micros() as f64 / 1000.0
    }
}

/// A size is written in KiB.
impl Plain for Size {
    fn plain(&self) -> impl Serialize {
        self.kib()
    }
}

/// A path is written as the user would type it.
impl Plain for PathBuf {
    fn plain(&self) -> impl Serialize {
        shown(self)
    }
}

impl<T: Plain> Plain for Option<T> {
    fn plain(&self) -> impl Serialize {
        self.as_ref().map(T::plain)
    }
}

impl<T: Plain> Plain for Vec<T> {
    fn plain(&self) -> impl Serialize {
        self.iter().map(T::plain).collect::<Vec<_>>()
    }
}

pub fn plain<S: Serializer>(value: &impl Plain, out: S) -> Result<S::Ok, S::Error> {
    value.plain().serialize(out)
}

pub fn lines<S: Serializer>(lines: &[String], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&lines.join("\n"))
}

/// Writes `""` instead of `null` for a missing text.
pub fn or_empty<S: Serializer>(value: &Option<impl Serialize>, out: S) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => value.serialize(out),
        None => out.serialize_str(""),
    }
}

/// Writes zero instead of `null` for a missing figure.
pub fn or_default<T: Serialize + Default + Copy, S: Serializer>(
    value: &Option<T>,
    out: S,
) -> Result<S::Ok, S::Error> {
    value.unwrap_or_default().serialize(out)
}

/// The items of an array in another tool's JSON. Any other value gives no items.
pub fn list(value: &serde_json::Value) -> impl Iterator<Item = &serde_json::Value> {
    value.as_array().into_iter().flatten()
}
