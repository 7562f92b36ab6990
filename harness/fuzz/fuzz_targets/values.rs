//! Values that are parsed and printed must parse again to the same text.

#![no_main]

use harness::compare::{Rules, compare_values};
use harness::leetcode::{Value, lines, parse_values};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let unnamed = |text: &str| {
        parse_values(text)
            .map(|values| values.into_iter().map(|(_, value)| value).collect::<Vec<Value>>())
    };
    if let Ok(values) = unnamed(text) {
        let printed = lines(&values);
        assert_eq!(lines(&unnamed(&printed).unwrap()), printed);
        let (answer, output) = values.split_at(values.len() / 2);
        compare_values(answer, output, &Rules::default());
    }
});
