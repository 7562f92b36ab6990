//! The kinds of LeetCode problem whose cases are more than plain arguments.

use crate::support::{Place, fixture, has};

/// The name and the text of each section of a file in `testdata/leetcode/kinds`.
fn sections(file: &str) -> Vec<(String, String)> {
    let text = fixture(&format!("leetcode/kinds/{file}.txt"));
    let sections = text.split("=== ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.map(|(name, text)| (name.to_string(), text.to_string())).collect()
}

fn section(file: &str, kind: &str) -> String {
    sections(file).into_iter().find(|(name, _)| name == kind).unwrap().1
}

/// A workspace whose problem `p` has this solution, and the cases of its kind, numbered from 1.
fn problem(kind: &str, solution: &str) -> Place {
    let place = Place::new();
    place.feed("new p --leetcode -", solution).exits(0);
    for (index, line) in section("cases", kind).lines().enumerate() {
        let (input, answer) = line.split_once(" => ").unwrap();
        place.case(&(index + 1).to_string(), input, answer);
    }
    place
}

fn every_section_passes(language: &str) {
    for (kind, solution) in sections(language) {
        let ran = problem(&kind, &solution).run("check p");
        assert_eq!(ran.code, Some(0), "{kind}: {}", ran.text());
        ran.never_says("UNCHECKED").says("accepted");
    }
}

#[test]
fn every_kind_works_in_python() {
    let names = |file| sections(file).into_iter().map(|(name, _)| name).collect::<Vec<_>>();
    assert_eq!(names("python"), names("cases"));
    if has("python3") {
        every_section_passes("python");
    }
}

#[test]
fn the_kinds_work_in_cpp() {
    if has("g++") {
        every_section_passes("cpp");
    }
}

#[test]
fn the_kinds_work_in_java() {
    if has("javac") {
        every_section_passes("java");
    }
}

#[test]
fn what_leetcode_supplies_works_in_rust() {
    every_section_passes("rust");
}

#[test]
fn a_result_that_only_looks_right_is_wrong() {
    if !has("python3") {
        return;
    }
    for (kind, right, wrong, verdict, detail) in [
        ("graph", "deepcopy(node)", "node", "WA", "original"),
        ("graph", "deepcopy(node)", "Node(1, node.neighbors)", "WA", "original"),
        ("random_list", "copy.deepcopy(head)", "deepcopy(head), 1", "WA", "Node"),
        (
            "random_list",
            "return copy.deepcopy(head)",
            "a = deepcopy(head); head.next = None; return a",
            "WA",
            "changed",
        ),
        ("cloned_tree", "return cloned.right", "return target", "WA", "not the node"),
        ("shared_tail", "return next(", "return ListNode(5) or next(", "WA", "not the node"),
        (
            "lists",
            "return lists",
            "lists[0].next = lists[0]; return lists[0] or lists",
            "WA",
            "cycle",
        ),
        ("levels", "None, first", "None, None", "WA", "`prev`"),
        ("shortened", "return len", "return 9 + len", "WA", "11"),
        ("master", "assert [", "master.guess('aa'); assert [", "WA", "too many guesses"),
        (
            "mountain",
            "length()))).index",
            "length()))) and [mountainArr.get(0) for _ in range(99)].index",
            "RE",
            "100",
        ),
    ] {
        let solution = section("python", kind);
        assert!(solution.contains(right), "{kind}");
        problem(kind, &solution.replace(right, wrong)).check().gives("1", verdict, detail);
    }
}

#[test]
fn a_case_that_contradicts_itself_is_the_problems_fault() {
    if has("python3") {
        let place = problem("cycle", &section("python", "cycle"));
        place.case("1", "head = [1], pos = 1", "no cycle").check().gives("1", "JE", "`pos`");
    }
}

#[test]
fn what_cannot_be_judged_is_refused_in_a_sentence() {
    let place = Place::new();
    for (text, reason) in [
        (
            "class Foo {\n public Foo() {}\n public void first(Runnable print) {}\n}",
            "from several threads",
        ),
        ("class Solution:\n def rand10(self):\n  pass", "random numbers"),
        (
            "class Solution {\npublic:\n int search(const ArrayReader& reader) {}\n};",
            "`ArrayReader`",
        ),
        (
            "# The knows API is already defined for you.\nclass Solution:\n def f(self, n: int):\n  pass",
            "an API",
        ),
        (
            "impl Solution { pub fn has_cycle(head: Option<Box<ListNode>>) -> bool {} }",
            "not offer this problem in Rust",
        ),
        ("func twoSum(nums []int, target int) []int {\n}", "Rust, Python 3, C++ and Java"),
        (
            "public class Solution {\n public int[] TwoSum(int[] nums) {}\n}",
            "Rust, Python 3, C++ and Java",
        ),
        ("var twoSum = function(nums, target) {\n};", "Rust, Python 3, C++ and Java"),
    ] {
        place.feed("new p --leetcode -", text).exits(2).says(reason);
    }
    assert!(place.list("problems").is_empty());
}
