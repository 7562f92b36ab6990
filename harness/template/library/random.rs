//! Seeded random numbers for `gen.rs`.

use std::ops::RangeInclusive;

/// The SplitMix64 generator: one seed gives the same numbers on every machine.
///
/// ```
/// let mut random = solutions::Random::new(7);
/// assert!((1..=6).contains(&random.int(1..=6)));
/// let mut order = random.permutation(3);
/// order.sort();
/// assert_eq!(order, [1, 2, 3]);
/// ```
pub struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The generator and the size that `gen.rs` was called with: `gen SEED SIZE`.
    ///
    /// Panics if the arguments are not two numbers.
    pub fn from_args() -> (Self, usize) {
        let number = |position: usize| -> u64 {
            let argument = std::env::args().nth(position);
            argument.and_then(|text| text.parse().ok()).expect("usage: gen SEED SIZE")
        };
        (Self::new(number(1)), number(2) as usize)
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.state;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// An integer in `range`. Panics if the range is empty.
    #[track_caller]
    pub fn int(&mut self, range: RangeInclusive<i64>) -> i64 {
        assert!(!range.is_empty(), "the range {range:?} is empty");
        let width = u128::from(range.end().abs_diff(*range.start())) + 1;
        range.start().wrapping_add(((u128::from(self.bits()) * width) >> 64) as i64)
    }

    /// An index below `length`. Panics if that is zero.
    #[track_caller]
    pub fn below(&mut self, length: usize) -> usize {
        self.int(0..=length as i64 - 1) as usize
    }

    /// A float from 0 up to, but not including, 1.
    pub fn float(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`. Panics if there are none.
    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Puts `items` in a random order, in linear time.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers from 1 to `length` in a random order.
    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (1..=length).collect();
        self.shuffle(&mut numbers);
        numbers
    }
}
