#![no_main]

use harness::description::Description;
use harness::leetcode::parse_values;
use harness::page::Page;
use harness::base::text::tex;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for example in Page::read(text, true).iter().flat_map(Page::examples) {
        assert!(parse_values(&example.input).is_ok() && parse_values(&example.answer).is_ok());
    }
    if let Ok(page) = Page::read(text, false) {
        page.markdown();
        assert!(page.describe(None, &[]).iter().all(|own| Description::parse(&own.input).is_ok()));
    }
    tex::formula(&tex::to_markdown(text));
});
