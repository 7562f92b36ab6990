#![no_main]

use harness::leetcode::parse_values;
use harness::statement::find;
use harness::statement::tex;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for example in find(text, true).found {
        assert!(parse_values(&example.input).is_ok() && parse_values(&example.answer).is_ok());
    }
    find(text, false);
    tex::formula(&tex::to_markdown(text));
});
