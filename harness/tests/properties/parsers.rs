use harness::base::language::Languages;
use harness::base::text::tex;
use harness::bundle::{SearchPaths, Source};
use harness::description::Description;
use harness::leetcode::{Editor, Value, parse_values};
use harness::page::Page;
use harness::page::html;
use proptest::prelude::*;

fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        Just(Value::Blank),
        any::<bool>().prop_map(Value::Bool),
        any::<i128>().prop_map(Value::Int),
        "1[01]{30,32}".prop_map(|digits| Value::Int(digits.parse().unwrap())),
        any::<f64>().prop_map(Value::Float),
        any::<String>().prop_map(Value::Text),
        "[\"\\\\,=\\[\\] \n\u{0}a]{0,6}".prop_map(Value::Text),
    ];
    scalar
        .prop_recursive(4, 30, 5, |inner| prop::collection::vec(inner, 0..5).prop_map(Value::List))
}

/// Text made of the words that a parser cares about.
fn soup(words: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(words.split('¦').collect::<Vec<_>>()), 0..25)
        .prop_map(|words| words.concat())
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn a_printed_value_parses_back(first in value(), second in value()) {
        let parsed = parse_values(&format!("a = {first}, {second}\n")).unwrap();
        prop_assert_eq!(parsed, [(Some("a".to_string()), first), (None, second)]);
    }

    #[test]
    fn every_example_that_is_found_is_made_of_values(text in soup("Input¦Output¦Example 1¦:¦：¦\n¦ ¦**¦`¦[¦]¦1¦,¦\"¦a = ¦<b>¦</b>¦&lt;¦é¦\\¦```\n")) {
        for example in Page::read(&text, true).unwrap().examples() {
            prop_assert!(parse_values(&example.input).is_ok() && parse_values(&example.answer).is_ok());
        }
        prop_assert!(Page::read(&text, false).unwrap().examples().iter().all(|example| !example.input.is_empty()));
    }

    #[test]
    fn a_mistake_lies_within_the_description(text in soup("n: ¦a: ¦1¦n¦..=¦..¦[¦]¦;¦,¦\n¦repeat ¦{¦}¦(¦)¦tree¦graph¦string¦\"a\"¦sum¦<=¦-¦let ¦é¦choice")) {
        if let Err(mistake) = Description::parse(&text) {
            prop_assert!(mistake.shown_in("p".as_ref(), 1, &text).to_string().contains('^'));
        }
    }

    #[test]
    fn rust_that_names_no_library_is_its_own_bundle(text in soup("fn main¦mod a¦;¦{¦}¦(¦)¦#¦[¦]¦!¦\"¦'¦//¦/*¦*/¦\n¦pub ¦impl A¦::¦use ¦é")) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("main.rs");
        std::fs::write(&path, &text).unwrap();
        let around = SearchPaths { languages: &Languages::default(), library: folder.path(), headers: &[] };
        prop_assert_eq!(Source::load(&path, &around).unwrap().text, text);
    }

    #[test]
    fn an_editors_text_is_unchanged_by_its_added_line(text in soup("impl Solution {¦pub fn f(¦a: i32¦&mut ¦Vec<¦>¦,¦) -> i32 {}¦) {}¦}¦\n¦&self¦fn new(")) {
        if let Some(Ok(editor)) = Editor::detect(&text) {
            prop_assert_eq!(Editor::parse(&editor.program(&editor.text)).unwrap().text, editor.text);
        }
    }

    #[test]
    fn markup_never_grows_much_when_made_plain(text in soup("\\¦frac¦le¦{¦}¦^¦_¦$¦é¦1¦<p>¦</p>¦<¦&¦#¦;¦section")) {
        for plain in [tex::formula(&text), tex::to_markdown(&text), html::to_markdown(&text)] {
            prop_assert!(plain.len() <= 5 * text.len() + 1);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn whatever_is_derived_is_a_description_that_its_sample_fits(
        input in soup("The first line contains ¦two ¦integers ¦$n$ ¦$a_1, \\dots, a_n$ ¦and ¦a string $s$ ¦of length ¦. ¦Each of the next ¦lines ¦test cases ¦(¦)¦\n¦⋮¦$a_n$¦é"),
        rules in soup("1¦n¦a_i¦a_{¦}¦ ≤ ¦ < ¦ = ¦ ≠ ¦, ¦10^¦-¦*¦/¦0¦|s|¦…¦sum of ¦ is ¦distinct¦ or ¦`x`¦$¦\n¦[¦(¦)¦\\frac¦∑¦ consists of ¦é"),
    ) {
        let page = format!("Solve it for me.\nInput\nThe first line contains $n$. The next line contains $n$ integers $a_i$. {input}\nConstraints\n{rules}\nSample Input\n2\n1 2\nSample Output\n3");
        let page = Page::read(&page, false).unwrap();
        if let Ok(derived) = page.describe(None, &[]) {
            let description = Description::parse(&derived.input).unwrap();
            prop_assert!(page.examples().into_iter().all(|own| description.read(&own.input.into(), None).unwrap().is_ok()));
        }
    }
}
