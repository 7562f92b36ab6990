use std::collections::HashMap;

struct Seen(HashMap<i32, usize>);

impl Solution {
    pub fn pair(a: usize, b: usize) -> Vec<i32> {
        vec![a as i32, b as i32]
    }

    pub fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32> {
        let mut seen = Seen(HashMap::new());
        for (index, &value) in nums.iter().enumerate() {
            println!("looking at {value}");
            if let Some(&other) = seen.0.get(&(target - value)) {
                return Self::pair(other, index);
            }
            seen.0.insert(value, index);
        }
        Vec::new()
    }
}

// What LeetCode supplies: `Solution`, the node types and `main`. `harness bundle` leaves it out.
solutions::leetcode!(Solution::two_sum);
