impl Solution {
    pub fn can_alice_win(n: i32) -> bool {
        let (mut left, mut take, mut alice_moves) = (n, 10, true);
        while take > 0 && left >= take {
            left -= take;
            take -= 1;
            alice_moves = !alice_moves;
        }
        !alice_moves
    }
}

// What LeetCode supplies: `Solution`, the node types and `main`. `harness bundle` leaves it out.
solutions::leetcode!(Solution::can_alice_win);
