//! Seeded property tests of the parsers and the comparer, and the curve fit on fixed data.

mod comparer;
mod descriptions;
mod fit;
mod mixtures;
mod parsers;
mod variety;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Runs a property that does not apply to every value. `check` panics if the property is broken,
/// and returns whether it applied. It has to apply in `at_least` of the cases, or a bug that makes
/// everything fail early would pass.
#[track_caller]
fn check_where_it_applies<S: Strategy>(
    cases: u32,
    at_least: u32,
    strategy: S,
    check: impl Fn(S::Value) -> bool,
) {
    let applied = Cell::new(0);
    let result = TestRunner::new(seeded(cases)).run(&strategy, |value| {
        applied.set(applied.get() + u32::from(check(value)));
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    let applied = applied.get();
    assert!(applied >= at_least, "the property applied in only {applied} of {cases} cases");
}
