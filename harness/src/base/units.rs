//! Sizes and durations, as people write and read them.

use anyhow::{Result, bail};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// A number of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u64);

impl Size {
    pub const UNLIMITED: Size = Size(u64::MAX);

    pub const fn mib(count: u64) -> Size {
        Size(count.saturating_mul(1 << 20))
    }

    pub fn kib(self) -> u64 {
        self.0 >> 10
    }

    /// The size as text that parses back to exactly the same size.
    pub fn exact(self) -> String {
        if self.0.is_multiple_of(1 << 20) {
            format!("{}MiB", self.0 >> 20)
        } else {
            format!("{}B", self.0)
        }
    }
}

impl FromStr for Size {
    type Err = anyhow::Error;

    /// Judges write MB for MiB, so both mean 1,048,576 bytes.
    fn from_str(text: &str) -> Result<Size> {
        let bytes = split_unit(text).and_then(|(number, unit)| {
            let shift = match unit.as_str() {
                "b" | "bytes" => 0,
                "k" | "kb" | "kib" | "kilobytes" => 10,
                "m" | "mb" | "mib" | "megabytes" => 20,
                "g" | "gb" | "gib" | "gigabytes" => 30,
                _ => return None,
            };
            Some(number * (1u64 << shift) as f64)
        });
        match bytes {
            Some(bytes) if (1.0..=(1u64 << 40) as f64).contains(&bytes) => Ok(Size(bytes as u64)),
            _ => bail!("`{text}` is not a size from 1B to 1024GiB: write it like \"256MiB\""),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (shift, unit) = match self.0 {
            0..0x400 => (0, "B"),
            0x400..0x10_0000 => (10, "KiB"),
            0x10_0000..0x4000_0000 => (20, "MiB"),
            _ => (30, "GiB"),
        };
        let number = format!("{:.1}", self.0 as f64 / (1u64 << shift) as f64);
        out.pad(&format!("{} {unit}", number.trim_end_matches(".0")))
    }
}

/// Parses `2s`, `500 ms`, `1.5 seconds` or `2m`.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let seconds = split_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" | "msec" | "milliseconds" => Some(number / 1000.0),
        "s" | "sec" | "secs" | "second" | "seconds" => Some(number),
        "m" | "min" | "minute" | "minutes" => Some(number * 60.0),
        "h" | "hour" | "hours" => Some(number * 3600.0),
        _ => None,
    });
    match seconds {
        Some(seconds) if (0.001..=86_400.0).contains(&seconds) => {
            Ok(Duration::from_micros((seconds * 1e6).round() as u64))
        }
        _ => bail!("`{text}` is not a time from 1ms to 24h: write it like \"2s\" or \"500ms\""),
    }
}

/// The duration as text that parses back to the same number of milliseconds.
pub fn exact_duration(duration: Duration) -> String {
    match duration.as_millis() {
        millis if millis.is_multiple_of(1000) => format!("{}s", millis / 1000),
        millis => format!("{millis}ms"),
    }
}

/// The duration for a person to read, to about three digits.
pub fn readable_duration(duration: Duration) -> String {
    let seconds = duration.as_secs();
    match duration.as_secs_f64() {
        time if time < 0.01 => format!("{:.1} ms", time * 1000.0),
        time if time < 1.0 => format!("{:.0} ms", time * 1000.0),
        time if time < 60.0 => {
            format!("{} s", format!("{time:.2}").trim_end_matches('0').trim_end_matches('.'))
        }
        time if time < 3600.0 => format!("{} min {} s", seconds / 60, seconds % 60),
        _ => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    Some((number.trim().parse().ok()?, unit.trim().to_lowercase()))
}
