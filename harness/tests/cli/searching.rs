//! How `stress` uses what a problem has beside its description: cases, a finishing program and
//! a validator.

use crate::stress::{found, printing};
use crate::support::Place;

/// The solution adds one to the `right` answer where `bug` holds.
fn wrong_where(description: &str, right: &str, bug: &str) -> Place {
    let place = Place::new();
    place
        .settings(&format!("input = '{description}'"))
        .write("problems/p/brute.rs", printing(right));
    place.write("problems/p/main.rs", printing(&format!("({right}) + i32::from({bug})")));
    place
}

fn shrink_case(name: &str) -> String {
    format!("stress p --case {name} --shrink-time 300s")
}

fn shrunk_input(place: &Place, name: &str) -> serde_json::Value {
    let command = format!("{} --no-save --format json", shrink_case(name));
    place.run(&command).exits(1).json()["failure"]["input"].clone()
}

#[test]
fn a_failure_one_step_from_a_sample_is_found() {
    let place = wrong_where("[1..=1e9; 3]", "0", "v[..2] == [271828, 314159] && v[2] != 161803");
    place.case("sample", "271828 314159 161803", "0");
    assert_eq!(found(&place, "")["input"], "271828 314159 1\n");
    // Shrinking takes hundreds of runs, which no machine manages in a millisecond.
    let command = "stress p --seed 1 --iterations 600 --no-save --shrink-time 1ms";
    place.run(command).exits(1).says("shrinking used up its 0.0 s").says("measured time steered");
}

#[test]
fn a_failing_case_is_shrunk_and_kept() {
    let place = wrong_where("n: 1..=99; [1..=999; n]", "0", "v[1..].contains(&777)");
    place
        .case("big", "5\n9 8 777 6 5\n", "0")
        .case("fine", "1\n1\n", "0")
        .case("odd", "2\n777\n", "0");
    place.run(&shrink_case("big")).exits(1).says("shrunk case big").says("tests/stress-1.in");
    assert_eq!(place.read("problems/p/tests/stress-1.in"), "1\n777\n");
    assert_eq!(place.read("problems/p/tests/big.in"), "5\n9 8 777 6 5\n");
    place.run(&shrink_case("stress-1")).exits(1).says("no smaller failure").never_says("Saved");
    place.run("stress p --case fine").exits(0).says("does not fail on case fine");
    place.run("stress p --case odd").exits(2).says("odd.in does not fit the input description");
    place.run("stress p --case bog").exits(2).says("did you mean `big`");
    place
        .case("fine", "1\n1\n", "5")
        .run("stress p --case fine")
        .exits(2)
        .says("brute.rs fails on the case fine");
    std::fs::remove_file(place.root.join("problems/p/brute.rs")).unwrap();
    place.run("stress p --case big").exits(2).says("brute.rs");
    place.write("problems/p/main.rs", printing("{ assert!(!v.contains(&8)); 0 }"));
    assert_eq!(shrunk_input(&place, "big"), "1\n8\n");
}

#[test]
fn a_finishing_program_completes_each_input_and_shrinking_goes_through_it() {
    let place = wrong_where(
        "a: 1..=999, b: 1..=999",
        "{ assert_eq!(v[0] * v[1], v[2]); 0 }",
        "v[0] > 20 && v[1] > 2",
    );
    let finish = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let v: Vec<i64> = text.split_whitespace().flat_map(str::parse).collect();
        if v[0] != 21 { println!(\"{text}{}\", v[0] * v[1]) }
    }";
    place.write("problems/p/finish.rs", finish);
    assert_eq!(found(&place, "")["input"], "22 3\n66\n");
    assert_eq!(place.run("gen p --max").stdout, "999 999\n998001\n");
    place
        .case("1", "50 40\n2000\n", "0")
        .run("verify p")
        .never_says("line 2")
        .says("a finishing program cannot check them");
    assert_eq!(shrunk_input(&place, "1"), "22 3\n66\n");
    place
        .case("2", "2000 50 40\n", "0")
        .run("stress p --case 2")
        .exits(2)
        .says("finishing program");
    place.write("problems/p/finish.rs", "fn main() { panic!() }");
    place.run("gen p --max").exits(2).says("finish.rs failed on the input `999 999`");
    place
        .write("problems/p/finish.rs", "fn main() {}")
        .run("gen p")
        .exits(2)
        .says("printed nothing");
}

#[test]
fn a_failure_that_the_validator_rejects_is_left_out() {
    let place = wrong_where("n: 1..=9", "0", "v == [7]");
    place.write("problems/p/validator.rs", printing("{ assert_ne!(v, [7]); 0 }"));
    let ran = place.run("stress p --seed 1 --iterations 100").exits(0);
    ran.says("No failure in 8 inputs").says("invalid inputs were left out");
}

#[test]
fn a_condition_that_only_small_inputs_meet_gives_a_small_one_and_says_so() {
    let pairs = "n: 1..=3000; a: [1..=n; 2 * n]; require count(a, a[i]) == 2";
    let place = wrong_where(pairs, "0", "false");
    let made = place.run("gen p --max --seed 1").exits(0).says("the input is smaller").stdout;
    assert!(made.len() < 3000, "{made}");
    place.case("1", &made, "0").run("verify p").exits(0);
}

#[test]
fn with_several_answers_only_whether_one_exists_is_judged() {
    let splitting = |parts: &str, least: u32| {
        format!(
            "fn main() {{ let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap(); \
             if n < {least} {{ println!(\"NO\") }} else {{ println!(\"YES\\n{{}} {{}}\", {parts}) }} }}"
        )
    };
    let place = Place::new();
    place.settings("several_answers = true\ninput = \"n: 1..=50\"").case("1", "5", "YES\n1 4");
    place.write("problems/p/brute.rs", splitting("1, n - 1", 2));
    place.write("problems/p/main.rs", splitting("n - 1, 1", 2));
    place.run("check p").exits(2).says("UNCHECKED").says("expected 1, found 4").says("- 1 4");
    place.run("stress p --seed 1").exits(0).says("only whether one exists");
    assert_eq!(place.list("problems/p/tests"), ["1.in", "1.out"]);

    place.case("2", "1", "NO");
    assert_eq!(place.check().exits(0).json()["problems"][0]["verdict"], "UNCHECKED");
    place.write("problems/p/main.rs", splitting("n - 1, 1", 3));
    place.run("stress p --seed 1").exits(1).says("differs on whether one exists");
    assert_eq!(place.read("problems/p/tests/stress-1.in"), "2\n");
}
