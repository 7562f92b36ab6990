//! Decides from regular samples when a running program has broken a limit.

use super::system::TICK;
use super::{Limits, Stop};
use crate::base::units::Size;
use std::time::{Duration, Instant};

/// One sample of a running program and its descendants.
#[derive(Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: Size,
    /// Some thread is running, or waiting for a core or the disk.
    pub is_busy: bool,
}

pub struct Watchdog {
    limits: Limits,
    tick: Duration,
    start: Instant,
    sampled: Instant,
    idle: Duration,
    pub peak: Size,
}

impl Watchdog {
    pub fn new(limits: Limits) -> Watchdog {
        // Sampling takes time from the program, so it is done less often under generous limits.
        let is_tool = limits.cpu >= Limits::TOOL.cpu && limits.memory >= Limits::TOOL.memory;
        let tick = TICK * if is_tool { 20 } else { 1 };
        let start = Instant::now();
        Watchdog { limits, tick, start, sampled: start, idle: Duration::ZERO, peak: Size(0) }
    }

    /// How long until the next sample is due.
    pub fn until_next_sample(&self) -> Duration {
        self.tick.saturating_sub(self.sampled.elapsed())
    }

    /// Takes in a sample, and returns the limit that the program has broken, if any.
    pub fn check(&mut self, usage: Usage) -> Option<Stop> {
        if !usage.is_busy {
            // A longer gap means that the watchdog was paused too, for example by a suspend.
            self.idle += self.sampled.elapsed().min(2 * self.tick);
        }
        self.sampled = Instant::now();
        self.peak = self.peak.max(usage.memory);
        if usage.memory > self.limits.memory {
            Some(Stop::Memory)
        } else if usage.cpu > self.limits.cpu {
            Some(Stop::Cpu)
        } else if self.idle > self.limits.idle {
            Some(Stop::Idle)
        } else {
            (self.start.elapsed() > self.limits.wall()).then_some(Stop::Wall)
        }
    }
}
