//! The time, behind a trait, so that a test can decide how long things take.

use std::time::{Duration, Instant};

pub trait Clock: Sync {
    fn now(&self) -> Instant;

    fn since(&self, start: Instant) -> Duration {
        self.now().saturating_duration_since(start)
    }
}

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Instant {
        Instant::now()
    }
}

/// A clock that moves only when it is told to.
#[cfg(test)]
pub struct FakeClock(std::sync::Mutex<Instant>);

#[cfg(test)]
impl FakeClock {
    pub fn advance(&self, time: Duration) {
        *self.0.lock().unwrap() += time;
    }
}

#[cfg(test)]
impl Default for FakeClock {
    fn default() -> FakeClock {
        FakeClock(Instant::now().into())
    }
}

#[cfg(test)]
impl Clock for FakeClock {
    fn now(&self) -> Instant {
        *self.0.lock().unwrap()
    }
}
