impl Solution {
    pub fn can_alice_win(n: i32) -> bool {
        Self::mover_wins(n, 10)
    }

    fn mover_wins(left: i32, take: i32) -> bool {
        take > 0 && left >= take && !Self::mover_wins(left - take, take - 1)
    }
}

// What LeetCode supplies: `Solution`, the node types and `main`. `harness bundle` leaves it out.
solutions::leetcode!(Solution::can_alice_win);
