//! A judge's report of a failure becomes a case.

use crate::support::{Place, fixture};

const EDITOR: &str = "impl Solution { pub fn count(nums: Vec<i32>, k: i32) -> i32 { 1 } }";
const PANEL: &str = "Wrong Answer\n24 / 26 testcases passed\nEditorial\nInput\nnums =\n[1,2]\nk =\n\
    3\n\nUse Testcase\nOutput\n1\nExpected\n0\n";
/// Each test is a list, and its answer is one line.
const LISTS: &str = "input = 't: 1..=1e4; repeat t { n: 1..=9; [1..=99; n] }'";

/// One test of a Codeforces log.
fn logged(number: u32, verdict: &str, [input, output, answer, comment]: [&str; 4]) -> String {
    format!(
        "Test: #{number}, time: 15 ms., memory: 0 KB, exit code: 0, checker exit code: 1, \
         verdict: {verdict}\nInput\n{input}\nOutput\n{output}\nAnswer\n{answer}\nChecker Log\n\
         {comment}\n"
    )
}

fn failed(blocks: [&str; 4]) -> String {
    logged(2, "WRONG_ANSWER", blocks)
}

/// The texts of the cases that reports gave, which are then removed.
fn take_cases(place: &Place) -> Vec<String> {
    let mut names = place.list("problems/p/tests");
    names.retain(|name| name.starts_with("judge-"));
    let paths = names.iter().map(|name| format!("problems/p/tests/{name}"));
    let take = |path: String| {
        let text = place.read(&path);
        std::fs::remove_file(place.root.join(path)).unwrap();
        text
    };
    paths.map(take).collect()
}

/// A report as people keep it: with other line ends, blank lines, or in a comment.
fn as_kept(report: &str) -> Vec<String> {
    let marked = |mark: &str| report.lines().map(|line| format!("{mark}{line}\n")).collect();
    let mut forms: Vec<String> = ["", "// ", "#", "> "].map(marked).into();
    forms.push(report.replace('\n', "\r\n\r\n"));
    forms.push(format!("/*\n{} */\nint main() {{}}\n", marked(" * ") as String));
    forms
}

fn leetcode(editor: &str) -> Place {
    let place = Place::new();
    place.feed("new p --leetcode -", editor).exits(0);
    place
}

#[test]
fn leetcodes_expected_value_is_the_answer() {
    let place = leetcode(EDITOR);
    let named = "nums = [1,2]\nk = 3\n";
    let short =
        "Input\nUse Testcase\nnums =\n[1,2]\nk =\n3\nStdout\n7\nOutput\n1\nExpected\n0\nCode";
    let older = "Status: Wrong Answer\nInput:\n[1,2]\n3\nOutput:\n1\nExpected:\n0\n";
    let mut reports: Vec<_> = as_kept(PANEL).into_iter().map(|report| (report, named)).collect();
    reports.extend([(short.to_string(), named), (older.to_string(), "[1,2]\n3\n")]);
    for (report, input) in reports {
        place.feed("add p --examples -", &report).exits(0);
        assert_eq!(take_cases(&place), [input, "0\n"], "{report}");
    }
    // A page that is copied while the panel is open has both.
    place.feed("add p --page -", &(fixture("statements/leetcode.txt") + PANEL)).exits(0);
    assert_eq!(place.list("problems/p/tests").len(), 4);
    let again = place.feed("add p --page - --format json", PANEL).exits(0).json();
    assert_eq!(again["already_there"], 1);
    assert_eq!(take_cases(&place), [named, "0\n"]);

    place.feed("add p --page -", &PANEL.replace("[1,2]", "[1,2,...")).exits(2).says("cut short");
    place.feed("add p --page -", &PANEL.replace("[1,2]", "\"a\"")).exits(2).says("`nums`");
    place.feed("add p --page -", &PANEL.replace("Expected\n0\n", "")).exits(0).says("UNCHECKED");
    assert_eq!(take_cases(&place), [named]);

    place.write("editor.rs", EDITOR).feed("new q --leetcode editor.rs --page -", PANEL).exits(0);
    place.run("check q").exits(1).says("expected 0, found 1");

    place.run("new plain").exits(0);
    place.feed("add plain --page -", PANEL).exits(2).says("this problem reads standard input");
    assert!(place.list("problems/plain/tests").is_empty());
}

#[test]
fn a_design_and_a_list_that_is_shortened_in_place_are_read() {
    let place = leetcode(
        "struct Jar {} impl Jar { fn new() -> Self { Jar {} } fn size(&self) -> i32 { 1 } }",
    );
    let calls = "[\"Jar\",\"size\"]\n[[],[]]\n";
    let panel = format!("Input\n{calls}\nUse Testcase\nOutput\n[null,1]\nExpected\n[null,0]");
    place.feed("add p --page -", &panel).exits(0);
    assert_eq!(take_cases(&place), [calls, "[null,0]\n"]);

    let place = leetcode("impl Solution { pub fn squash(nums: &mut Vec<i32>) -> i32 { 0 } }");
    place.feed("add p --page -", "Input\nnums =\n[4,4]\nOutput\n[]\nExpected\n[4]").exits(0);
    assert_eq!(take_cases(&place), ["nums = [4,4]\n", "1, [4]\n"]);
}

#[test]
fn the_failed_test_of_a_log_becomes_a_case() {
    let place = Place::with("solutions/sum.rs");
    let passed = logged(1, "OK", ["5 5", "10", "10", "ok 1 number(s): \"10\""]);
    let comment = "wrong answer 1st numbers differ - expected: '3', found: '4'";
    let log = passed.clone() + &failed(["1 2", "4", "3", comment]);
    let other_layout = "1\nTime: 0 ms, memory: 0 KB\nVerdict: OK\nInput\n5 5\n\
        Participant's output\n10\nJury's answer\n10\n2\nTime: 15 ms, memory: 0 KB\n\
        Verdict: WRONG_ANSWER\nInput\n1 2\nParticipant's output\n4\nJury's answer\n3\n";
    let cses = "Test 5\n\nVerdict: WRONG ANSWER\ninput\n1 2\n\ncorrect output\n3\n\n\
        user output\n4\n\
        Test 6\n\nVerdict: ACCEPTED\ninput\n2 2\n\ncorrect output\n4\n\nuser output\n4\n";
    let with_buttons = cses.replace("1 2\n", "1 2\nview   save\n");
    let bare = "Input\n1 2\nOutput\nAnswer: 4\nAnswer\n3\n\nWhy is it wrong?\n";
    for report in [&log, other_layout, cses, &with_buttons, bare].into_iter().flat_map(as_kept) {
        place.feed("add p --page -", &report).exits(0).never_says("time limit");
        assert_eq!(take_cases(&place), ["1 2\n", "3\n"], "{report}");
    }
    place.feed("add p --page -", &passed).exits(2).says("every test in that report passed");
    place.feed("add p --page -", &failed(["1 2", "Answer\n4", "3", ""])).exits(2).says("twice");
    place
        .case("mine", "1 2", "4")
        .feed("add p --page -", &log)
        .exits(0)
        .says("mine.out has another");
}

#[test]
fn with_no_answer_in_the_report_a_trusted_program_gives_it() {
    let place = Place::with("solutions/sum.rs");
    let report = logged(7, "RUNTIME_ERROR", ["1 2", "9", "", ""]);
    place.feed("add p --page -", &report).exits(0).says("UNCHECKED");
    assert_eq!(take_cases(&place), ["1 2\n"]);
    place.feed("add p --page -", "Wrong answer on test 2\nInput\n1 2\nOutput\n9").exits(0);
    assert_eq!(take_cases(&place), ["1 2\n"]);
    for program in ["submissions/accepted/sum.rs", "brute.rs"] {
        place.write(&format!("problems/p/{program}"), fixture("solutions/sum.rs"));
        place.feed("add p --page -", &report).exits(0).says(program);
        assert_eq!(take_cases(&place), ["1 2\n", "3\n"]);
    }
    place.case("sample", "2 2", "5").feed("add p --page -", &report).exits(0).says("not trusted");
    assert_eq!(take_cases(&place), ["1 2\n"]);

    let place = leetcode(EDITOR);
    let crash = "Runtime Error\n3 / 52 testcases passed\nLine 4: index out of bounds\n\
        Last Executed Input\nUse Testcase\nnums =\n[1]\nk =\n2\n";
    place.feed("add p --page -", crash).exits(0);
    assert_eq!(take_cases(&place), ["nums = [1]\nk = 2\n"]);
}

#[test]
fn of_a_cut_input_the_whole_tests_are_kept() {
    let place = Place::with("solutions/sum.rs");
    let report = |comment: &str| {
        failed([
            "5000\n1\n7\n2\n3 4\n1\n9\n2\n5 1...",
            "7\n0\n9\n1...",
            "7\n8\n9\n17\n2...",
            comment,
        ])
    };
    place.feed("add p --page -", &report("")).exits(2).says("cut short");
    place.settings(LISTS).case("sample", "2\n1\n1\n1\n2\n", "1\n2\n");
    let whole = ["3\n1\n7\n2\n3 4\n1\n9\n", "7\n8\n9\n"];
    for comment in ["2nd numbers differ - expected: '8'", "too small (test case 2)", "on line 2"] {
        place.feed("add p --page -", &report(comment)).exits(0).says("wrong on test case 2.");
        assert_eq!(take_cases(&place), [["1\n2\n3 4\n", "8\n"], whole].concat());
    }
    let far = report("wrong answer 1437th numbers differ");
    place.feed("add p --page -", &far).exits(0).says("test case 1437, which the report has cut");
    assert_eq!(take_cases(&place), whole);

    // If a test's answer has several lines, nothing tells which of them are whose.
    place.case("sample", "2\n1\n1\n1\n2\n", "1\n1\n2\n");
    place.feed("add p --page -", &far).exits(0).never_says("1437").says("UNCHECKED");
    assert_eq!(take_cases(&place), [whole[0]]);
    place
        .feed("add p --page -", &failed(["2\n9\n1 2...", "", "", ""]))
        .exits(2)
        .says("no test case");
}

#[test]
fn a_cut_text_is_no_case_but_a_row_of_dots_is_no_cut() {
    let place = Place::with("solutions/sum.rs");
    let cses = |input: &str, answer: &str| {
        format!(
            "Test 1\n\nVerdict: WRONG ANSWER\ninput\n{input}\n\ncorrect output\n{answer}\n\n\
             user output\n0"
        )
    };
    let cut_line = format!("{}...", "#.".repeat(15));
    place.feed("add p --page -", &cses(&format!("2 40\n{cut_line}\n{cut_line}"), "1")).exits(2);
    place.feed("add p --page -", &cses("99", &format!("{}...", "1 ".repeat(15)))).exits(0);
    assert_eq!(take_cases(&place), ["99\n"]);
    let grid = "3 3\n...\n#.#\n...";
    for report in
        [cses(grid, "1"), failed([grid, "0", "1", ""])].iter().flat_map(|text| as_kept(text))
    {
        place.feed("add p --page -", &report).exits(0);
        assert_eq!(take_cases(&place), [&format!("{grid}\n"), "1\n"], "{report}");
    }
    // These dots look like a cut, but the description has a place for them.
    place.settings("input = 't: 1..=9; repeat t { string(\".#\", 1..=9) }'");
    place.feed("add p --page -", &failed(["2\n#\n...", "0\n0", "1\n0", ""])).exits(0);
    assert_eq!(take_cases(&place), ["2\n#\n...\n", "1\n0\n"]);
}
