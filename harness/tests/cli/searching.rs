//! What `stress` tries beside random inputs, and how it shrinks what the user brings.

use crate::support::{Place, to_the_end};

/// A source that prints `answer`, an expression of the input's `text` and its numbers `v`.
fn printing(answer: &str) -> String {
    format!(
        "#![allow(unused)] fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let v: Vec<i64> = text.split_whitespace().flat_map(str::parse).collect();
            println!(\"{{}}\", {answer});
        }}"
    )
}

/// The solution adds one to the `right` answer where `bug` holds.
fn wrong_where(description: &str, right: &str, bug: &str) -> Place {
    let place = Place::new();
    place
        .settings(&format!("input = '{description}'"))
        .write("problems/p/brute.rs", printing(right));
    place.write("problems/p/main.rs", printing(&format!("({right}) + i64::from({bug})")));
    place
}

fn found(place: &Place, options: &str) -> String {
    let options = to_the_end(options);
    let ran = place.run(&format!("stress p --no-save --format json {options}")).exits(1);
    ran.json()["failure"]["input"].as_str().unwrap().to_string()
}

#[test]
fn one_wrong_tiny_input_is_found_early_with_any_seed() {
    let place =
        wrong_where("n: 2..=2000, t: 1..=n * n; distinct [1..=n * n; t]", "0", "v == [2, 2, 2, 3]");
    for seed in 1..=3 {
        assert_eq!(found(&place, &format!("--seed {seed} --iterations 24")), "2 2\n2 3\n");
    }
}

#[test]
fn a_failure_one_step_from_a_sample_is_found() {
    let place = wrong_where("[1..=1e9; 3]", "0", "v[..2] == [271828, 314159] && v[2] != 161803");
    place.run("stress p --seed 1 --iterations 600").exits(0);
    place.case("sample", "271828 314159 161803", "0");
    assert_eq!(found(&place, "--seed 1 --iterations 600"), "271828 314159 1\n");
}

#[test]
fn inputs_stay_alive_where_each_line_needs_an_earlier_word() {
    let alive = "{ let mut known = vec![]; text.lines().skip(1).take_while(|line| {
        let (needs, gives) = line.split_once(\":\").unwrap();
        let holds = needs.split_whitespace().all(|word| known.contains(&word));
        known.push(gives.trim());
        holds }).filter(|line| !line.starts_with(':')).count() as i64 }";
    let description =
        "n: 1..=500; repeat n { [string(\"a-z\", 6); 0..=3], \":\", string(\"a-z\", 6) }";
    let bug = format!(
        "{alive} >= 20 && text.split_whitespace().collect::<std::collections::HashSet<_>>().len() > 15"
    );
    let input = found(
        &wrong_where(description, alive, &bug),
        "--seed 1 --iterations 3000 --shrink-time 1s",
    );
    assert!(input.lines().count() > 20);
}

#[test]
fn each_new_answer_is_a_step_to_an_input_that_chance_would_not_find() {
    let steps = "(1 << [3, 1, 4, 1, 2, 0, 2].iter().zip(&v).take_while(|(a, b)| a == b).count())";
    let place = wrong_where("[0..=4; 7]", steps, &format!("{steps} == 128"));
    assert_eq!(found(&place, "--seed 1 --iterations 6000"), "3 1 4 1 2 0 2\n");
}

#[test]
fn a_fast_brute_force_is_taken_to_the_largest_size() {
    let place = wrong_where("n: 1..=1e5; [0..=9; n]", "0", "v[0] == 100_000");
    let ran = place.run("stress p --seed 1 --iterations 400 --no-save --shrink-time 1ms").exits(1);
    ran.says("100000").says("shrinking used up its 0.0 s").says("measured time steered");
}

#[test]
fn a_failing_case_is_shrunk_and_kept() {
    let place = wrong_where("n: 1..=99; [1..=999; n]", "0", "v[1..].contains(&777)");
    place
        .case("big", "5\n9 8 777 6 5\n", "0")
        .case("fine", "1\n1\n", "0")
        .case("odd", "2\n777\n", "0");
    place.run("stress p --case big").exits(1).says("shrunk case big").says("tests/stress-1.in");
    assert_eq!(place.read("problems/p/tests/stress-1.in"), "1\n777\n");
    assert_eq!(place.read("problems/p/tests/big.in"), "5\n9 8 777 6 5\n");
    place.run("stress p --case stress-1").exits(1).says("no smaller failure").never_says("Saved");
    place.run("stress p --case fine").exits(0).says("does not fail on case fine");
    place.run("stress p --case odd").exits(2).says("odd.in does not fit the input description");
    place.run("stress p --case bog").exits(2).says("did you mean `big`");
    place
        .case("fine", "1\n1\n", "5")
        .run("stress p --case fine")
        .exits(2)
        .says("agrees with the solution");
    std::fs::remove_file(place.root.join("problems/p/brute.rs")).unwrap();
    place.run("stress p --case big").exits(2).says("brute.rs");
    place.write("problems/p/main.rs", printing("{ assert!(!v.contains(&8)); 0 }"));
    assert_eq!(found(&place, "--case big"), "1\n8\n");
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
    assert_eq!(found(&place, "--seed 1"), "22 3\n66\n");
    assert_eq!(place.run("gen p --max").stdout, "999 999\n998001\n");
    place
        .case("1", "50 40\n2000\n", "0")
        .run("verify p")
        .never_says("line 2")
        .says("a finishing program cannot check them");
    assert_eq!(found(&place, "--case 1"), "22 3\n66\n");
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
fn a_failure_is_validated_even_after_many_valid_inputs() {
    let place = wrong_where("n: 1..=100, m: 1..=100", "0", "v == [100, 1]");
    let validator = "fn main() { assert_ne!(std::io::read_to_string(std::io::stdin()).unwrap(), \"100 1\\n\") }";
    assert_eq!(found(&place, "--seed 1 --iterations 400"), "100 1\n");
    place.write("problems/p/validator.rs", validator);
    place.run("stress p --seed 1 --iterations 400").exits(0).says("invalid inputs were left out");
}

#[test]
fn a_condition_that_only_small_inputs_meet_gives_a_small_one_and_says_so() {
    let pairs = "n: 1..=3000; a: [1..=n; 2 * n]; require count(a, a[i]) == 2";
    let place = wrong_where(pairs, "0", "false");
    let made = place.run("gen p --max --seed 1").exits(0).says("the input is smaller").stdout;
    assert!(made.len() < 3000, "{made}");
    place.case("1", &made, "0").run("verify p").exits(0);
}
