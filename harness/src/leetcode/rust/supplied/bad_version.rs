// 278: the versions from `bad` on are bad.
use super::Solution;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

static FIRST_BAD: AtomicI32 = AtomicI32::new(0);

impl Solution {
    pub fn isBadVersion(&self, version: i32) -> bool {
        version >= FIRST_BAD.load(Relaxed)
    }
}

pub struct Adapter;

impl Adapter {
    pub fn call(n: i32, bad: i32) -> i32 {
        FIRST_BAD.store(bad, Relaxed);
        Solution.first_bad_version(n)
    }
}
