//! Seeded property tests of the parsers and the comparer, and the curve fit on fixed data.

mod comparer;
mod descriptions;
mod fit;
mod mixtures;
mod parsers;
mod variety;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
