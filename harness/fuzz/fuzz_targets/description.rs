//! No description, and no input to one, makes the code of descriptions panic.

#![no_main]

use harness::description::{Aim, Description, Plan, ShrinkEffort, shrink};
use std::cell::Cell;

/// Inputs that have to be large would only slow the fuzzer down.
fn may_need_large_inputs(description: &Description, text: &str) -> bool {
    let has_long_number = text
        .as_bytes()
        .windows(2)
        .any(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphanumeric());
    description.check_size().is_err()
        || description.size_within(2000) < description.growth().1.min(4)
        || has_long_number
}

// The fuzzer's text is a description, then `@`, then an input to validate.
libfuzzer_sys::fuzz_target!(|both: &str| {
    let (text, input) = both.split_once('@').unwrap_or((both, ""));
    let description = match Description::parse(text) {
        Ok(description) => description,
        Err(mistake) => return drop(mistake.shown_in("fuzz".as_ref(), 1, text)),
    };
    if may_need_large_inputs(&description, text) {
        return;
    }
    _ = description.read(&input.into(), None);
    let Ok(instance) =
        description.generate(Plan { size: 4, bits: 3, aim: Aim::Varied }, input.len() as u64)
    else {
        return;
    };
    let printed = description.to_string();
    assert_eq!(Description::parse(&printed).map(|again| again.to_string()).ok(), Some(printed));
    let tries = Cell::new(0);
    let mut validates = |instance: &_| {
        // An ambiguous description need not read its own inputs back, so only panics count here.
        _ = description.validate(&description.write(instance, None)?.into(), None);
        tries.set(tries.get() + 1);
        Ok(Some(tries.get() % 2 == 0))
    };
    for other in description.tiny_inputs().take(2).chain([description.mutate(&instance, 0)]) {
        validates(&other).unwrap();
    }
    let effort = ShrinkEffort { extra_runs: 2, small_values: 2, is_over: &|| tries.get() > 10 };
    shrink(&description, instance, 0, &effort, &mut validates).unwrap();
});
