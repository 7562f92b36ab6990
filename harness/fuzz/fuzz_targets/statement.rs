//! The examples, the failures and the description that are read from any paste must be valid.

#![no_main]

use harness::base::text::tex;
use harness::description::Description;
use harness::leetcode::parse_values;
use harness::page::{Editorial, Identity, Page, Paste};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for example in Page::read(text, true).iter().flat_map(Page::examples) {
        assert!(parse_values(&example.input).is_ok() && parse_values(&example.answer).is_ok());
    }
    for failure in Paste::read(text, true).iter().flat_map(|paste| &paste.failures) {
        let excerpts = failure.answer.iter().chain([&failure.input]);
        let mut texts = excerpts.filter_map(|excerpt| excerpt.whole());
        assert!(texts.all(|text| parse_values(&text).is_ok()));
    }
    for page in Paste::read(text, false).iter().flat_map(|paste| &paste.pages) {
        page.markdown();
        assert!(
            page.describe(None, &[])
                .iter()
                .all(|derived| Description::parse(&derived.input).is_ok())
        );
    }
    _ = Editorial::read(text, &Identity { title: Some("B. Twice"), link: None });
    tex::formula(&tex::to_markdown(text));
});
