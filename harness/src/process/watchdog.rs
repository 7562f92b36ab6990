//! When a running program has broken a limit, from a look at it now and then.

use super::system::TICK;
use super::{Limits, Stop};
use crate::base::units::Size;
use std::time::{Duration, Instant};

/// A look at a running program and its descendants.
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
        // A look takes time from the program, and under a generous limit there is no hurry.
        let tick = TICK * if limits == Limits::TOOL { 20 } else { 1 };
        let start = Instant::now();
        Watchdog { limits, tick, start, sampled: start, idle: Duration::ZERO, peak: Size(0) }
    }

    /// How long until the next sample is due.
    pub fn patience(&self) -> Duration {
        self.tick.saturating_sub(self.sampled.elapsed())
    }

    /// The limit that the program has broken by now.
    pub fn judge(&mut self, usage: Usage) -> Option<Stop> {
        if !usage.is_busy {
            // A longer gap means that the watcher was held up too, as by a suspend.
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
