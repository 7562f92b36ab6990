#![no_main]

use harness::input::{Aim, Description, Plan, shrink};

// A description, then after `@` an input to validate.
libfuzzer_sys::fuzz_target!(|both: &str| {
    let (text, input) = both.split_once('@').unwrap_or((both, ""));
    let description = match Description::parse(text) {
        Ok(description) => description,
        Err(mistake) => return drop(mistake.shown_in("fuzz".as_ref(), 1, text)),
    };
    // Inputs that have to be large would only slow the search down.
    if description.check_size().is_err()
        || description.size_within(2000) < description.growth().1.min(4)
        || text
            .as_bytes()
            .windows(2)
            .any(|pair| pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit())
    {
        return;
    }
    _ = description.read(&input.into(), None);
    let Ok(sample) =
        description.generate(Plan { size: 4, bits: 3, aim: Aim::Varied }, input.len() as u64)
    else {
        return;
    };
    let mut tries = 0;
    let mut validates = |sample: &_| {
        // An ambiguous description need not read its own inputs back, so only panics count here.
        _ = description.validate(&description.write(sample, None)?.into(), None);
        tries += 1;
        Ok((tries < 8).then_some(tries % 2 == 0))
    };
    validates(&sample).unwrap();
    shrink(&description, sample, 0, &mut validates).unwrap();
});
