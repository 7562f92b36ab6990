//! The examples and the description that are read from any page must be valid.

#![no_main]

use harness::base::text::tex;
use harness::description::Description;
use harness::leetcode::parse_values;
use harness::page::Page;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for example in Page::read(text, true).iter().flat_map(Page::examples) {
        assert!(parse_values(&example.input).is_ok() && parse_values(&example.answer).is_ok());
    }
    if let Ok(page) = Page::read(text, false) {
        page.markdown();
        assert!(
            page.describe(None, &[])
                .iter()
                .all(|derived| Description::parse(&derived.input).is_ok())
        );
    }
    tex::formula(&tex::to_markdown(text));
});
