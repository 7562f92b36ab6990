// 374: `guess` tells on which side of a number the picked one lies.
use super::Solution;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

static PICKED: AtomicI32 = AtomicI32::new(0);

/// It is `unsafe` only because LeetCode's is.
pub unsafe fn guess(num: i32) -> i32 {
    PICKED.load(Relaxed).cmp(&num) as i32
}

pub struct Adapter;

impl Adapter {
    pub fn call(n: i32, pick: i32) -> i32 {
        PICKED.store(pick, Relaxed);
        unsafe { Solution::guessNumber(n) }
    }
}
