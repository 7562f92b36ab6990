use crate::support::{Place, Ran, fixture};

fn pasted(text: &str) -> Place {
    let place = Place::new();
    place.feed("new p --leetcode -", text).exits(0);
    place
}

fn call(place: &Place, name: &str, method: &str, arguments: &str, result: &str) {
    place.case(
        name,
        format!("[\"Zoo\",\"{method}\"]\n[[],[{arguments}]]"),
        format!("[null,{result}]"),
    );
}

#[test]
fn the_pasted_text_stays_as_it_is_and_comes_back_from_bundle() {
    for name in ["leetcode/two_sum.rs", "leetcode/zoo.rs"] {
        let place = pasted(&fixture(name));
        assert!(place.read("problems/p/main.rs").starts_with(&fixture(name)));
        assert_eq!(place.run("bundle p").stdout, fixture(name));
    }
}

#[test]
fn arguments_come_with_or_without_names_and_prints_are_shown_apart() {
    let place = pasted(&fixture("leetcode/two_sum.rs"));
    place
        .case("named", "nums = [2,7], target = 9", "[0, 1]")
        .case("lines", "[2,7]\n9", "[0,1]")
        .case("swapped", "target = 9\nnums = [2,7]", "[0,1]");
    place.run("check p").exits(0).says("looking at 7");
    place
        .write("editor.rs", fixture("leetcode/two_sum.rs"))
        .run("check p --solution editor.rs")
        .exits(0);
    let ran = place.feed("run p", "nums = [2,7], target = 9").says("looking at 2");
    assert_eq!(ran.stdout, "[0,1]\n");
}

#[test]
fn the_file_is_an_ordinary_binary_for_cargo() {
    let place = pasted(&fixture("leetcode/ancestor.rs"));
    place.case("1", "root = [3,5,1,6,2], p = 6, q = 2", "5").check().exits(0);
    let mut cargo = std::process::Command::new("cargo");
    cargo.args(["run", "-q", "--bin", "p"]).current_dir(&place.root).env_remove("CARGO_TARGET_DIR");
    assert_eq!(
        Ran::of(
            cargo.stdin(std::fs::File::open(place.root.join("problems/p/tests/1.in")).unwrap())
        )
        .exits(0)
        .stdout,
        "[5,6,2]\n"
    );
}

#[test]
fn a_case_that_does_not_fit_is_the_problems_fault() {
    let place = pasted(&fixture("leetcode/two_sum.rs"));
    place.case("text", "[1], target = \"x\"", "[]").case("few", "[1]", "[]").case(
        "wide",
        "[1,3000000000]\n1",
        "[]",
    );
    place.case("deep", "[".repeat(100_000), "[]").case("answer", "[1]\n1", "oops");
    let ran = place
        .check()
        .exits(2)
        .gives("text", "JE", "case `text`: parameter `target` has type i32")
        .gives("few", "JE", "`target` of type i32");
    ran.gives("wide", "JE", "at [1]").gives("deep", "JE", "64 deep").gives(
        "answer",
        "JE",
        "the answer",
    );
}

#[test]
fn every_type_survives_the_trip() {
    let place = pasted(&fixture("leetcode/zoo.rs"));
    let chain = format!("[0{}]", ",null,1".repeat(99_999));
    let list = format!("[[{}1],[]]", "1,".repeat(99_999));
    let same = [
        ("text", r#""a \"b\", c = d""#),
        ("text", r#""""#),
        ("text", r#"" ""#),
        ("text", r#""\\ \n é \ud83d\ude00""#),
        ("grid", "[[\"a\",\"b\"],\n [\"[\",\",\"]]"),
        ("tree", "[]"),
        ("tree", &chain),
        ("lists", &list),
    ];
    for (number, (method, value)) in same.into_iter().enumerate() {
        call(&place, &number.to_string(), method, value, value);
    }
    call(&place, "float", "half", "4", "2.00000");
    call(&place, "near", "half", "0.666666666", "0.33333");
    call(
        &place,
        "wide",
        "wide",
        "-9223372036854775808, 18446744073709551615, true",
        "[-9223372036854775808,18446744073709551615,1]",
    );
    call(&place, "shape", "rightThenLeft", "[5,null,8,6]", "6");
    place.check().exits(0);
    call(&place, "spaces", "text", r#""a  b""#, r#""a b""#);
    call(&place, "path", "lists", "[[1],[2,3]]", "[[1],[2,4]]");
    call(&place, "unknown", "fly", "", "null");
    place
        .check()
        .gives("spaces", "WA", "")
        .gives("path", "WA", "at [1][1][1]: expected 4, found 3")
        .gives("unknown", "JE", "no such method");
}

#[test]
fn a_changed_argument_is_the_answer_and_the_signature_may_be_edited() {
    let place = pasted(
        "impl Solution {\n    pub fn tidy(nums: &mut Vec<i32>) {\n        nums.sort();\n    }\n}\n",
    );
    place.case("1", "nums = [2,1,2]", "[1,2,2]").check().exits(0);
    let edited = place
        .read("problems/p/main.rs")
        .replace("tidy(nums: &mut Vec<i32>)", "keep(nums: &mut Vec<i32>, k: i32) -> i32")
        .replace("sort();", "sort(); k");
    place
        .write("problems/p/main.rs", edited)
        .case("1", "nums = [2,1,2], k = 2", "2, nums = [1,2,_]")
        .case("2", "[2,1,2]\n2", "2, nums = [2,2,_]");
    place.check().gives("1", "AC", "").gives("2", "WA", "at [0]");
}

#[test]
fn outer_and_inner_order_are_freed_apart() {
    let place = pasted("impl Solution { pub fn same(a: Vec<Vec<i32>>) -> Vec<Vec<i32>> { a } }");
    place
        .case("outer", "[[1,2],[3]]", "[[3],[1,2]]")
        .case("inner", "[[2,1],[3]]", "[[3],[1,2]]")
        .case("count", "[[1],[1],[2]]", "[[1],[2],[2]]");
    place.check().gives("outer", "WA", "any_order");
    place.settings("[compare]\nany_order = true").check().gives("outer", "AC", "").gives(
        "inner",
        "WA",
        "any_inner_order",
    );
    place
        .settings("[compare]\nany_order = true\nany_inner_order = true")
        .check()
        .gives("inner", "AC", "")
        .gives("count", "WA", "");
}

#[test]
fn a_wrong_tree_is_drawn() {
    Place::copy_of("problems/io/11-leetcode-tree")
        .run("check p --case full --solution submissions/wrong_answer/top_only.rs")
        .exits(1)
        .says("at [3]")
        .says("┴");
}

#[test]
fn a_hidden_api_is_refused_in_a_sentence() {
    let place = Place::new();
    place
        .feed(
            "new p --leetcode -",
            "impl Solution { pub fn find_celebrity(&self, n: i32) -> i32 { } }",
        )
        .exits(2)
        .says("API that only LeetCode has");
    place
        .feed(
            "new p --leetcode -",
            "impl Solution { pub fn depth(list: Vec<NestedInteger>) -> i32 { } }",
        )
        .exits(2)
        .says("`Vec<NestedInteger>`");
    assert!(place.list("problems").is_empty());
}

#[test]
fn examples_are_taken_from_html_and_markdown_and_never_twice() {
    let place = pasted(&fixture("leetcode/two_sum.rs"));
    place
        .feed("add p --examples -", &fixture("statements/two_sum.html"))
        .exits(0)
        .says("Added 2 examples")
        .says("any_order");
    place
        .feed("add p --examples -", &fixture("statements/two_sum.md"))
        .exits(0)
        .says("Added 2 examples")
        .says("1 already there");
    assert_eq!(place.check().exits(0).cases().len(), 4);
    place.feed("add p --examples -", "No examples here.").exits(2);
    let of_another_judge = "```input1\n7\n```\n\n```output1\nodd\n```\n";
    place.feed("add p --examples -", of_another_judge).exits(2).says("found `odd`");
}

#[test]
fn sample_blocks_are_taken_for_an_ordinary_problem() {
    let place = Place::with("solutions/sum.rs");
    place
        .feed("add p --examples -", &fixture("statements/sum.md"))
        .exits(0)
        .says("Added 3 examples");
    place.check().exits(0);
    assert_eq!(place.read("problems/p/tests/example-2.in"), "4\n5\n");
}

#[test]
fn a_main_of_the_users_own_and_tags_in_strings_confuse_nothing() {
    let solution = "impl Solution { pub fn bold(s: String) -> String { let main = s; \
                    format!(\"<b>{main}</b>\") } }\n";
    let place = pasted(&format!("struct Solution;\n{solution}fn main() {{}}\n"));
    place
        .feed(
            "add p --examples -",
            "Return it.\nWork in any order.\nInput: s = \"a\"\nOutput: \"<b>a</b>\"",
        )
        .exits(0)
        .never_says("any_order");
    place.check().exits(0);
    place.write("bare.rs", solution).run("check p --solution bare.rs").exits(0);
}

#[test]
fn a_wrong_value_of_a_design_names_its_call() {
    let place = pasted(
        "struct Sum(i32);\nimpl Sum {\n    fn new() -> Self { Sum(0) }\n    \
         fn add_up(&mut self, a: i32, b: i32) -> i32 { self.0 += a + b; self.0 }\n}\n",
    );
    place.case("1", "[\"Sum\",\"addUp\",\"addUp\"]\n[[],[1,2],[3,4]]", "[null,3,7]");
    place.check().gives("1", "WA", "at [2]: expected 7, found 10, from the call addUp(3, 4)");
}

#[test]
fn a_checker_gets_the_arguments_and_the_result_as_values() {
    let place = pasted(&fixture("leetcode/two_sum.rs"));
    let checker = |rest: &str| {
        let text = format!("impl Solution {{ pub fn check(nums: Vec<i32>, target: i32{rest} }}");
        place.write("problems/p/checker.rs", text).check()
    };
    place
        .case("other", "target = 9, nums = [2,7,4,5]", "[2,3]")
        .write("problems/p/tests/bare.in", "[1,2]\n3");
    checker(", found: Vec<usize>) -> bool { nums[found[0]] + nums[found[1]] == target }")
        .exits(0)
        .gives("bare", "AC", "");
    checker(
        ", found: Vec<i32>, expected: Vec<i32>) -> String { format!(\"{found:?} is not \
         {expected:?}\") }",
    )
    .gives("other", "WA", "[0, 1] is not [2, 3]")
    .gives("bare", "UNCHECKED", "needs an answer");
    checker(", found: Vec<i32>) -> bool { found[5] == 0 }").gives(
        "bare",
        "JE",
        "checker.rs failed",
    );
    checker(", found: String) -> bool { true }").gives(
        "bare",
        "JE",
        "parameter `found` has type String",
    );
    checker(") -> bool { true }").gives("bare", "JE", "then its result");
}

#[test]
fn a_crate_that_leetcode_supplies_comes_with_the_line_that_adds_it() {
    let place = pasted("use rand::Rng;\nimpl Solution { pub fn one(n: i32) -> i32 { n } }");
    place.case("1", "1", "1").run("check p").exits(1).says("cargo add -p solutions rand@0.8");
    place.write("problems/p/main.rs", "impl Solution { pub fn one(rand: i32) -> i32 { rand.x } }");
    place.run("check p").exits(1).never_says("cargo add");
}
