use std::collections::HashMap;

/// The stones left by remainder, and the remainder of the sum so far.
type Position = ([usize; 3], usize);

impl Solution {
    pub fn stone_game_ix(stones: Vec<i32>) -> bool {
        let mut counts = [0_usize; 3];
        for stone in stones {
            counts[stone as usize % 3] += 1;
        }
        Self::alice_wins((counts, 0), true, &mut HashMap::new())
    }

    /// Minimax. Whose turn it is follows from the position, so the memo need not hold it.
    fn alice_wins(
        position: Position,
        alice_moves: bool,
        memo: &mut HashMap<Position, bool>,
    ) -> bool {
        let (counts, sum) = position;
        if counts == [0; 3] {
            return false;
        }
        if let Some(&known) = memo.get(&position) {
            return known;
        }
        let mover_wins =
            (0..3).filter(|&kind| counts[kind] > 0 && (sum + kind) % 3 != 0).any(|kind| {
                let mut rest = counts;
                rest[kind] -= 1;
                Self::alice_wins((rest, (sum + kind) % 3), !alice_moves, memo) == alice_moves
            });
        memo.insert(position, mover_wins == alice_moves);
        mover_wins == alice_moves
    }
}

// What LeetCode supplies: `Solution`, the node types and `main`. `harness bundle` leaves it out.
solutions::leetcode!(Solution::stone_game_ix);
