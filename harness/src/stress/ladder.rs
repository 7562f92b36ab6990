//! The few large inputs among the many small ones, each some times as large as the last.

/// Small enough a step that a quadratic brute force shows itself before it is hopeless.
const STEP: u64 = 8;
const LOWEST_RUNG: u64 = 32;
/// Each round earns so many values for the large inputs, which then take about a third of the time.
const ALLOWANCE: i64 = 1500;

pub struct Ladder {
    /// Each size with its number of values, rising. Those that were too much are taken off.
    rungs: Vec<(u64, u64)>,
    /// How many of them have been tried.
    climbed: usize,
    credit: i64,
    is_waiting: bool,
}

impl Ladder {
    pub fn new(largest: u64, values_within: impl Fn(u64) -> u64) -> Ladder {
        let lower = |size: &u64| Some(size / STEP).filter(|&size| size >= LOWEST_RUNG);
        let mut rungs: Vec<_> = std::iter::successors(Some(largest), lower)
            .map(|size| (size, values_within(size)))
            .collect();
        rungs.reverse();
        Ladder { rungs, climbed: 0, credit: 0, is_waiting: false }
    }

    /// The size of this round if it is to be a large one, and whether that size is new.
    pub fn next(&mut self) -> Option<(u64, bool)> {
        self.credit += ALLOWANCE;
        let rung = self.rungs.get(self.climbed).or(self.rungs.last());
        let &(size, values) = rung.filter(|_| !self.is_waiting && self.credit >= 0)?;
        (self.credit, self.is_waiting) = (self.credit.min(0) - values as i64, true);
        Some((size, self.climbed < self.rungs.len()))
    }

    /// Hears how the large round went.
    pub fn report(&mut self, size: u64, was_too_much: bool) {
        self.rungs.retain(|rung| !was_too_much || rung.0 < size);
        (self.climbed, self.is_waiting) = (self.climbed + 1, false);
    }
}
