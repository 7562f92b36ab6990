impl Solution {
    pub fn can_alice_win(n: i32) -> bool {
        matches!(n, 10..=18 | 27..=33 | 40..=44 | 49..=51 | 54)
    }
}

// What LeetCode supplies: `Solution`, the node types and `main`. `harness bundle` leaves it out.
solutions::leetcode!(Solution::can_alice_win);
