//! The parsers cope with any text that is made of their own words.

use harness::base::language::Languages;
use harness::base::text::tex;
use harness::bundle::{SearchPaths, Source};
use harness::description::Description;
use harness::leetcode::{Editor, Exchange, Value, parse_values};
use harness::page::{Page, Paste, html};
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

// Each of these is a list of the words that one parser cares about, separated by `¦`.
const EXAMPLE_WORDS: &str = "Input¦Output¦Example 1¦:¦：¦\n¦ ¦**¦`¦[¦]¦1¦,¦\"¦a = ¦<b>¦</b>¦\
    &lt;¦é¦\\¦```\n";
const REPORT_WORDS: &str = "Input\n¦Output\n¦Answer\n¦Expected: ¦Verdict: X\n¦Test 1\n¦\
    Checker Log\n¦1st lines¦...¦\n¦ ¦1¦[¦a =¦// ¦/*¦*/¦#¦é¦```\n¦\
    Time limit\n¦Example\n¦Truncated\n";
const DESCRIPTION_WORDS: &str = "n: ¦a: ¦1¦n¦..=¦..¦[¦]¦;¦,¦\n¦repeat ¦{¦}¦(¦)¦tree¦graph¦\
    string¦\"a\"¦sum¦<=¦-¦let ¦é¦choice";
const RUST_WORDS: &str = "fn main¦mod a¦;¦{¦}¦(¦)¦#¦[¦]¦!¦\"¦'¦//¦/*¦*/¦\n¦pub ¦impl A¦::¦use ¦é";
const EDITOR_WORDS: &str = "impl Solution {¦pub fn f(¦a: i32¦&mut ¦Vec<¦>¦,¦) -> i32 {}¦) {}¦}¦\
    \n¦&self¦fn new(";
const PYTHON_WORDS: &str = "class Solution:\n¦ def f(self¦, a: List[int]¦, b¦)¦ -> ¦int¦:¦\n¦  ¦\
    \t¦(¦[¦]¦'¦\"\"\"¦#¦\\¦@¦=¦*¦é¦self.f¦def __init__(self";
const CURLY_WORDS: &str = "class Solution {¦public:¦public ¦int f(¦int a¦vector<¦List<¦>¦&¦,¦)¦{¦}¦;¦\
    [¦]¦(¦int m[n][n];¦[&](this auto&& g¦auto g = ¦g(¦sizeof ¦m¦static ¦#define A ¦\n¦\"¦//¦/*¦é¦@";
const MARKUP_WORDS: &str = "\\¦frac¦le¦{¦}¦^¦_¦$¦é¦1¦<p>¦</p>¦<¦&¦#¦;¦section";
const INPUT_WORDS: &str = "The first line contains ¦two ¦integers ¦$n$ ¦$a_1, \\dots, a_n$ ¦and ¦\
    a string $s$ ¦of length ¦. ¦Each of the next ¦lines ¦test cases ¦(¦)¦\n¦⋮¦$a_n$¦é";
const CONSTRAINT_WORDS: &str = "1¦n¦a_i¦a_{¦}¦ ≤ ¦ < ¦ = ¦ ≠ ¦, ¦10^¦-¦*¦/¦0¦|s|¦…¦sum of ¦ is ¦\
    distinct¦ or ¦`x`¦$¦\n¦[¦(¦)¦\\frac¦∑¦ consists of ¦é";

fn text_of(words: &'static str) -> impl Strategy<Value = String> {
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
    fn every_example_that_is_found_is_made_of_values(text in text_of(EXAMPLE_WORDS)) {
        for example in Page::read(&text, true).unwrap().examples() {
            prop_assert!(parse_values(&example.input).is_ok());
            prop_assert!(parse_values(&example.answer).is_ok());
        }
        for example in Page::read(&text, false).unwrap().examples() {
            prop_assert!(!example.input.is_empty());
        }
    }

    #[test]
    fn a_report_gives_one_page_and_values(text in text_of(REPORT_WORDS), has_signature: bool) {
        if let Ok(Paste { pages, failures }) = Paste::read(&text, has_signature) {
            prop_assert!(pages.len() == 1 || pages.len() > 1 && failures.is_empty());
            for input in failures.iter().filter_map(|failure| failure.input.whole()) {
                prop_assert!(!has_signature || parse_values(&input).is_ok());
            }
        }
    }

    #[test]
    fn a_mistake_lies_within_the_description(text in text_of(DESCRIPTION_WORDS)) {
        if let Err(mistake) = Description::parse(&text) {
            prop_assert!(mistake.shown_in("p".as_ref(), 1, &text).to_string().contains('^'));
        }
    }

    #[test]
    fn rust_that_names_no_library_is_its_own_bundle(text in text_of(RUST_WORDS)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("main.rs");
        std::fs::write(&path, &text).unwrap();
        let languages = &Languages::default();
        let around = SearchPaths { languages, library: folder.path(), headers: &[] };
        prop_assert_eq!(Source::load(&path, &around).unwrap().text, text);
    }

    #[test]
    fn an_editors_text_is_unchanged_by_its_added_line(text in text_of(EDITOR_WORDS)) {
        let languages = Languages::default();
        if let Some(Ok(editor)) = Editor::detect(&text, languages.named("rust").unwrap(), false) {
            let program = editor.file_for(&editor.text);
            prop_assert_eq!(Editor::parse(&program).unwrap().text, editor.text);
        }
    }

    #[test]
    fn markup_never_grows_much_when_made_plain(text in text_of(MARKUP_WORDS)) {
        for plain in [tex::formula(&text), tex::to_markdown(&text), html::to_markdown(&text)] {
            prop_assert!(plain.len() <= 5 * text.len() + 1);
        }
    }
}

#[test]
fn a_text_that_is_read_keeps_its_lines_and_its_signature_when_blanked() {
    let with =
        |start: &'static str, words| text_of(words).prop_map(move |rest| format!("{start}{rest}"));
    let texts = prop_oneof![
        with("class Solution:\n def g(self, n: int) -> int:\n  pass\n", PYTHON_WORDS),
        with("class Solution {\npublic:\n int g(int n) {", CURLY_WORDS),
        with("class Solution {\n public int g(int n) {}\n", CURLY_WORDS),
    ];
    crate::check_where_it_applies(3000, 2000, texts, |text| {
        let Ok(editor) = Editor::parse(&text) else { return false };
        assert!(editor.text.lines().count() <= text.lines().count());
        assert!(editor.driver(&editor.text).unwrap().before.ends_with('\n'));
        let languages = Languages::default();
        let blank = editor.blank(languages.named(editor.dialect.language()).unwrap()).unwrap();
        let name = |editor: &Editor| editor.signature.functions()[0].name.clone();
        if name(&editor) == "g" {
            assert_eq!(name(&Editor::parse(&blank).unwrap()), "g");
        }
        true
    });
}

#[test]
fn nodes_that_a_driver_only_hands_back_give_the_cases_value() {
    let kind = prop::sample::select(vec!["ListNode", "TreeNode"]);
    let items = prop::collection::vec(prop::option::weighted(0.8, -3..3), 0..9);
    crate::check_where_it_applies(500, 200, (kind, items), |(kind, mut items)| {
        let text = format!("class Solution:\n def f(self, a: {kind}) -> {kind}:\n  return a");
        let Editor { signature, callee, .. } = Editor::parse(&text).unwrap();
        while items.pop_if(|last| last.is_none()).is_some() {}
        let case = serde_json::to_string(&items).unwrap();
        let Ok(arguments) = signature.arguments(&case) else { return false };
        let root = if items.is_empty() { "null" } else { r#"{"node":0}"# };
        let exchange = Exchange::new(&signature, &callee, &arguments);
        assert_eq!(exchange.result(&format!("[[null,null],[{root},null]]")), Ok(arguments));
        true
    });
}

#[test]
fn whatever_is_derived_is_a_description_that_its_sample_fits() {
    let sections = (text_of(INPUT_WORDS), text_of(CONSTRAINT_WORDS));
    crate::check_where_it_applies(400, 330, sections, |(input, constraints)| {
        let page = format!(
            "Solve it for me.\nInput\nThe first line contains $n$. The next line contains $n$ \
             integers $a_i$. {input}\nConstraints\n{constraints}\nSample Input\n2\n1 2\n\
             Sample Output\n3"
        );
        let page = Page::read(&page, false).unwrap();
        let Ok(derived) = page.describe(None, &[]) else { return false };
        let description = Description::parse(&derived.input).unwrap();
        let examples = page.examples();
        for example in &examples {
            assert!(description.read(&example.input.as_str().into(), None).unwrap().is_ok());
        }
        !examples.is_empty()
    });
}

#[test]
fn a_report_gives_its_input_and_its_answer_however_it_is_kept() {
    let labels = prop::sample::select(vec![
        ["Test: #2, time: 1 ms., verdict: WRONG_ANSWER\nInput", "Output", "Answer"],
        ["Verdict: WRONG_ANSWER\nInput", "Participant's output", "Jury's answer"],
        ["Input:", "Output:", "Expected:"],
    ]);
    let block = || "([#>*/-]?[0-9]{1,3}( [0-9a-z]){0,2}\n){1,4}";
    let mark = prop::sample::select(vec!["", "// ", "#", "> ", " * ", "    "]);
    let line_end = prop::sample::select(vec!["\n", "\r\n", "\n\n"]);
    let all = (labels, [block(), block(), block()], mark, line_end);
    crate::check_where_it_applies(500, 500, all, |(labels, blocks, mark, line_end)| {
        let report: String =
            labels.iter().zip(&blocks).map(|(label, block)| format!("{label}\n{block}")).collect();
        let kept: String = report.lines().map(|line| format!("{mark}{line}{line_end}")).collect();
        let failures = Paste::read(&kept, false).unwrap().failures;
        assert_eq!(failures[0].input.whole().as_ref(), Some(&blocks[0]));
        assert_eq!(failures[0].answer.as_ref().unwrap().whole().as_ref(), Some(&blocks[2]));
        true
    });
}
