//! Descriptions mean what their writers meant, to `gen`, `verify` and `stress` alike.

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
    let wrong = "fn main() { let n: i64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        println!(\"{}\", n.min(1000)) }";
    place.write("problems/p/brute.rs", source).write("problems/p/main.rs", wrong);
    let ran = place.run("stress p --seed 1 --no-save --format json").exits(1);
    assert_eq!(ran.json()["failure"]["input"], "1100\n");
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
