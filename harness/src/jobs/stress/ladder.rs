//! The few large inputs among the many small ones, each size some times the last.

/// Small enough a step that a quadratic brute force shows itself before it is hopeless.
const STEP: u64 = 8;
const LOWEST_RUNG: u64 = 32;
/// Each round earns so many values for the large inputs, which then take about a third of the time.
const ALLOWANCE: u64 = 1500;

struct Rung {
    size: u64,
    values: u64,
    /// Its share of the allowance since it was last tried, if it has been.
    credit: Option<u64>,
}

pub struct Ladder {
    /// Rising. Those that were too much are taken off.
    rungs: Vec<Rung>,
    is_waiting: bool,
}

impl Ladder {
    pub fn new(largest: u64, values_within: impl Fn(u64) -> u64) -> Ladder {
        let lower = |size: &u64| Some(size / STEP).filter(|&size| size >= LOWEST_RUNG);
        let rung = |size: u64| Rung { size, values: values_within(size), credit: None };
        let mut rungs: Vec<Rung> = std::iter::successors(Some(largest), lower).map(rung).collect();
        rungs.reverse();
        Ladder { rungs, is_waiting: false }
    }

    /// The size of this round if it is to be a large one, and whether that size is new. It climbs
    /// to the top first, and then gives each size the same share.
    pub fn next(&mut self) -> Option<(u64, bool)> {
        let share = ALLOWANCE / self.rungs.len().max(1) as u64;
        self.rungs.iter_mut().flat_map(|rung| &mut rung.credit).for_each(|credit| *credit += share);
        let untried = self.rungs.iter().position(|rung| rung.credit.is_none());
        let earned = || self.rungs.iter().rposition(|rung| rung.credit >= Some(rung.values));
        let place = untried.or_else(earned).filter(|_| !self.is_waiting)?;
        (self.rungs[place].credit, self.is_waiting) = (Some(0), true);
        Some((self.rungs[place].size, untried.is_some()))
    }

    /// Hears how the large round went.
    pub fn report(&mut self, size: u64, was_too_much: bool) {
        self.rungs.retain(|rung| !was_too_much || rung.size < size);
        self.is_waiting = false;
    }
}
