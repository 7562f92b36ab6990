//! Descriptions mean what their writers meant, to `gen`, `verify` and `stress` alike.

use crate::stress::{found, printing};
use crate::support::{Place, fixture};
use std::collections::HashSet;

fn described(description: &str) -> Place {
    let place = Place::with("solutions/echo.rs");
    place.settings(&format!("input = '{description}'"));
    place
}

#[test]
fn a_count_of_plain_rows_is_a_size_and_not_a_count_of_tests() {
    let place = described("n: 1..=1e5; repeat n { index, 1..=9 }");
    let made = place.run("gen p --size 3").exits(0).stdout;
    let firsts: Vec<_> = made.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(firsts, ["3", "1", "2", "3"]);
}

#[test]
fn a_condition_on_a_remainder_costs_no_variety_and_no_shrinking() {
    let place = described("n: 1..=1e9; require n % 1000 == 7");
    let value = |seed| place.run(&format!("gen p --seed {seed} --size {}", seed * 5000)).stdout;
    let values: HashSet<String> = (1..=10).map(value).collect();
    assert!(values.len() == 10 && values.iter().all(|n| n.ends_with("007\n")), "{values:?}");

    let place = described("n: 1..=1e9; require n % 100 == 0");
    let source = fixture("solutions/echo.rs");
    place
        .write("problems/p/brute.rs", source)
        .write("problems/p/main.rs", printing("v[0].min(1000)"));
    assert_eq!(found(&place, "")["input"], "1100\n");
}

#[test]
fn a_hidden_length_may_bound_what_comes_before_it_or_size_a_tree() {
    let place = described("let n: 1..=9; k: 1..=n; a: [0..=9; n]");
    place.write(
        "problems/p/main.rs",
        "impl Solution { pub fn f(a: Vec<i32>, k: i32) -> i32 { k } }",
    );
    place.case("1", "a = [1,2,3], k = 2", "2").run("verify p").exits(0);
    place.case("1", "a = [1,2,3], k = 4", "4").run("verify p").exits(1).says("outside 1..=3");

    let place = described("let n: 1..=3; root: binary_tree(0..=9, n); k: 1..=n");
    let source = "use std::{cell::RefCell, rc::Rc};
        impl Solution { pub fn f(root: Option<Rc<RefCell<TreeNode>>>, k: i32) -> i32 { k } }";
    place.write("problems/p/main.rs", source);
    place.case("1", "root = [1,2,3], k = 3", "3").run("verify p").exits(0);
    place.case("1", "root = [1,2,3,4], k = 3", "3").run("verify p").exits(1).says("outside 1..=3");
}

#[test]
fn a_mistake_in_a_condition_or_a_pattern_comes_with_its_cure() {
    for (description, cure) in [
        ("a: [1..=9; 3]; require a > 0", "write `a[i]`"),
        ("a: [1..=9; 3]; require a[0] == 1", "the first element is `a[1]`"),
        ("a: [1..=9; 3]; require a[index] > 1", "write `a[i]`"),
        ("a: [1..=9; 3]; require sum(a) > 27", "cannot be met"),
        ("a: [1..=9; 1e5]; require a[i] <= a[j] + 5", "all pairs"),
        ("g: grid(\"ab\", 2, 2); require g[i] == 1", "written `g[i][j]`"),
        ("repeat 3 { x: 1..=9 }; require x > 1", "such as `x[i]`"),
        ("repeat 3 { x: prev(x)..=9 }", "belongs in a condition"),
        ("repeat 3 { x: distinct 1..=2 }", "too few values"),
        ("x: sorted 1..=9", "named field of a `repeat` block"),
        ("pattern(\"a+\")", "give the length"),
        ("pattern(\"(a\")", "not closed"),
        ("pattern(\"((a{99}){99}){99}\")", "over 1000 steps"),
        ("x: 5..=1e100", "from 0 or 1"),
        ("prime(24..=28)", "no prime"),
        ("distinct [prime(1..=10); 5]", "too few values"),
        ("forest(3, 3)", "need more vertices"),
        ("s: string(\"ab\", 3); element_of(s)", "count(s, c) > 0"),
        ("parents(0..5, 0)", "write `self`"),
        ("rotated [1..=9; 3]", "goes with `sorted`"),
        ("g: grid(\"ab\", 2, 2); shuffled(g)", "a list on one line"),
        ("choice { adds 1 | removes 2 }", "inside a `repeat`"),
        ("repeat 3 { choice { removes 1 | needs 2 } }", "put `adds` before"),
        ("n: 1..=9; choice { 1, require n > 1 | 2 }", "a field of that line"),
        ("[parents(index); 3]", "cannot use `index`"),
    ] {
        described(description).run("gen p").exits(2).says("problem.toml:1").says(cure);
    }
}

#[test]
fn the_calls_of_a_design_class_are_generated_checked_and_shrunk() {
    let place =
        described("start: 0..=9; repeat 1..=99 { choice { \"addUp\", 1..=99 | \"total\" } }");
    let source = "struct Tally(i32);
        impl Tally {
            fn new(start: i32) -> Self { Tally(start) }
            fn add_up(&mut self, amount: i32) { self.0 += amount }
            fn total(&self) -> i32 { self.0 }
        }";
    place.write("problems/p/brute.rs", source).write("problems/p/main.rs", source);
    let calls = r#"["Tally","addUp","total"]"#;
    place.case("1", format!("{calls}\n[[1],[5],[]]"), "[null,null,6]").run("verify p").exits(0);
    place.case("1", format!("{calls}\n[[1],[0],[]]"), "[null,null,1]");
    place.run("verify p").exits(1).says("line 2: a value is 0, outside 1..=99");
    place.write("problems/p/main.rs", source.replace("+= amount", "+= amount.min(20)"));
    assert_eq!(found(&place, "")["input"], format!("{calls}\n[[0],[21],[]]\n"));
    place
        .settings("input = 'start: 0..=9'")
        .run("gen p")
        .exits(2)
        .says("end with the calls of `Tally`");
}

#[test]
#[cfg(target_os = "linux")]
fn verify_checks_a_huge_case_without_holding_it() {
    let place =
        described("s: string(\"a-z\", 1..=1e9); a: sorted [1..=9; 1..=1e9]; require sum(a) > 9");
    let numbers = "5 ".repeat(3_000_000);
    // The first run builds the solution, since a compiler needs more memory.
    place.case("1", "a\n5 5\n", "").run("verify p").exits(0);
    place.case("1", format!("{}\n{numbers}4\n", "ab".repeat(50_000_000)), "");
    let ran = place.run_after("ulimit -d 60000", "verify p --jobs 1").exits(1);
    ran.says("line 2: element 3000001 of `a` is less than the one before it");
}

#[test]
fn an_input_that_falls_short_of_its_size_is_said_to() {
    let place = described("n: 1..=40; a: [1..=9; n]; require a[i] + 3 <= a[i + 1]");
    place.run("gen p --max --seed 1").exits(0).says("so the input is smaller");
    place.run("gen p --size 2 --seed 1").exits(0).never_says("smaller");
    place.run("scale p").says("smaller than");
}

#[test]
fn forms_that_tie_values_together_reach_their_full_size() {
    let place = Place::with("solutions/echo.rs");
    for form in [
        "distinct sorted [prime(2..=1e9); n]",
        "forest(n, n - 2)",
        "parents(0..n, -1)",
        "a: [1..=1e9; n]; shuffled(a); distinct [element_of(a); 1..=n]",
        "a: distinct [1..=2 * n; n]; b: distinct [1..=2 * n; n]; require disjoint(a, b)",
        "repeat n { a: distinct 1..=2 * n, b: distinct 1..=2 * n }; require disjoint(a, b)",
        "s: string(\"a-z\", n); t: string(\"a-z\", n); require disjoint(s, t)",
        "repeat n { q: choice { adds 1, 1..=9 | removes 2 | needs 3 } }; require count(q, 3) > 0",
    ] {
        place.settings(&format!("input = 'n: 2..=3000; {form}'"));
        let made = place.run("gen p --max --seed 1").exits(0).never_says("smaller").stdout;
        assert!(made.starts_with("3000\n"), "{form}");
    }
}

#[test]
fn operations_on_a_container_stay_legal_while_they_shrink() {
    let place = described("repeat 1..=99 { choice { adds \"push\", 1..=99 | removes \"pop\" } }");
    let source = "struct Pile(Vec<i32>);
        impl Pile {
            fn new() -> Self { Pile(Vec::new()) }
            fn push(&mut self, x: i32) { self.0.push(x) }
            fn pop(&mut self) -> i32 { self.0.pop().unwrap() }
        }";
    place.write("problems/p/brute.rs", source);
    place.write("problems/p/main.rs", source.replace("pop().unwrap()", "remove(0)"));
    let calls = r#"["Pile","push","push","pop"]"#;
    assert_eq!(found(&place, "")["input"], format!("{calls}\n[[],[1],[2],[]]\n"));
    place.case("1", "[\"Pile\",\"pop\"]\n[[],[]]", "[null,0]");
    place.run("verify p").exits(1).says("`pop` is not allowed here");
}

#[test]
fn a_node_of_a_tree_is_given_by_its_value() {
    let place = described("root: distinct binary_tree(0..=99, 1..=50), p: element_of(root)");
    let source = "use std::{cell::RefCell, rc::Rc};
        impl Solution {
            pub fn f(root: Option<Rc<RefCell<TreeNode>>>, p: Option<Rc<RefCell<TreeNode>>>) -> i32 {
                p.unwrap().borrow().val
            }
        }";
    place.write("problems/p/brute.rs", source);
    place.write("problems/p/main.rs", source.replace(".val", ".val.min(6)"));
    assert_eq!(found(&place, "")["input"], "[7]\n7\n");
}
