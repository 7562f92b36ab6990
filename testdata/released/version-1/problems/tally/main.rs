struct Tally {
    total: i64,
}

impl Tally {
    fn new(start: i64) -> Self {
        Tally { total: start }
    }

    fn add_up(&mut self, amount: i64) -> i64 {
        self.total += amount;
        self.total
    }
}

// What LeetCode supplies: `Solution`, the node types and `main`. `harness bundle` leaves it out.
solutions::leetcode!(Tally { add_up });
