//! Runs `scale` on a simulated solution and a fake clock, so no result depends on the machine.

use super::runner::{Measurement, Runner};
use super::timer::Timer;
use super::{Effort, ScaleResult, measure_growth};
use crate::base::blob::Blob;
use crate::base::clock::{Clock, FakeClock};
use crate::base::units::Size;
use crate::description::{Description, HashTable, Invalid, Plan, Tuning};
use crate::judge::{Cause, Fault, Generated, simulated};
use crate::process::Limits;
use anyhow::Result;
use std::time::Duration;

pub const STARTUP: Duration = Duration::from_millis(1);
const TIME_LIMIT: Duration = Duration::from_millis(300);

/// The functions get the integers of the input.
pub struct Simulation<'a> {
    description: Description,
    clock: FakeClock,
    time: &'a dyn Fn(&[i128]) -> Duration,
    pub is_valid: fn(&[i128]) -> bool,
    pub fails_reference: fn(&[i128]) -> bool,
}

impl<'a> Simulation<'a> {
    pub fn new(description: &str, time: &'a dyn Fn(&[i128]) -> Duration) -> Simulation<'a> {
        let description = Description::parse(description).unwrap();
        Simulation {
            description,
            clock: FakeClock::default(),
            time,
            is_valid: |_| true,
            fails_reference: |_| false,
        }
    }

    pub fn scale(&self) -> Result<ScaleResult> {
        let description = Some(&self.description);
        measure_growth(
            Timer::new(&mut &*self, &self.clock, description, Duration::ZERO, &mut drop),
            Effort::Full,
        )
    }

    /// Also returns how long it took on the fake clock.
    pub fn timed_scale(&self) -> (ScaleResult, Duration) {
        let start = self.clock.now();
        (self.scale().unwrap(), self.clock.since(start))
    }
}

/// The time of a solution that is instant, or else never ends.
pub fn endless_if(is_endless: bool) -> Duration {
    if is_endless { Limits::FOREVER } else { STARTUP }
}

pub fn slow_when(description: &str, condition: impl Fn(&[i128]) -> bool) -> ScaleResult {
    Simulation::new(description, &|numbers| endless_if(condition(numbers))).scale().unwrap()
}

impl Runner for &Simulation<'_> {
    fn growth(&self) -> (String, u64) {
        self.description.growth()
    }

    fn limits(&self) -> Limits {
        simulated::limits(TIME_LIMIT)
    }

    fn draft(&mut self, plan: Plan, seed: u64) -> Result<Option<Generated>> {
        simulated::draft(&self.description, plan, seed).map(Some)
    }

    fn draft_tuned(&mut self, plan: Plan, tuning: &Tuning, seed: u64) -> Result<Option<Generated>> {
        let instance = self.description.generate_tuned(plan, tuning, seed)?;
        simulated::render(&self.description, instance).map(Some)
    }

    fn validate(&mut self, generated: &Generated) -> Result<Option<Fault>> {
        let is_valid = (self.is_valid)(&simulated::numbers(&generated.input.to_text()?));
        Ok((!is_valid).then(|| Fault::Invalid(Invalid { line: 1, message: "rejected".into() })))
    }

    fn run(&mut self, input: &Blob, limits: Limits) -> Result<Measurement> {
        let needed = (self.time)(&simulated::numbers(&input.to_text()?));
        let cpu = needed.min(limits.cpu);
        self.clock.advance(cpu);
        let failure = (needed > limits.cpu).then_some(Cause::CpuLimit(limits.cpu));
        Ok(Measurement { cpu, wall: cpu, memory: Size::mib(1), failure })
    }

    fn fails_reference(&mut self, input: &Blob) -> Result<bool> {
        Ok((self.fails_reference)(&simulated::numbers(&input.to_text()?)))
    }

    fn hash_tables(&self) -> Vec<HashTable> {
        Vec::new()
    }
}
