//! `scale` with real programs. The unit tests of `jobs/scale` cover which inputs it finds, with
//! simulated ones.

use crate::stress::printing;
use crate::support::{Place, fixture};

/// The budget of `scale` is five time limits. With this one, it runs out of shapes to try long
/// before it runs out of time, however slow the machine is.
const LONG_LIMIT: &str = "time_limit = '60s'";

#[test]
fn a_linear_solution_fits() {
    Place::with("solutions/sum.rs")
        .settings(&format!("{LONG_LIMIT}\ninput = 'n: 1..=5000; a: [1..=9; n]'"))
        .run("scale p")
        .exits(0)
        .says("No slow input found: the slowest, at ")
        .says(" 5000 (")
        .says("varying n, a");
}

#[test]
fn a_hopeless_solution_does_not_fit() {
    let place = Place::new();
    let hopeless = fixture("solutions/sum.rs")
        .replace("println!", "while std::hint::black_box(text.len()) > 1000 {}\nprintln!");
    place.write("problems/p/slow.rs", hopeless).write("problems/p/main.rs", "fn main() {}");
    place.settings("time_limit = '200ms'\ninput = 'n: 1..=625; a: [1..=9; n]'");
    let report = place.run("scale p --solution slow.rs --format json").exits(1).json();
    let last = report["measured"].as_array().unwrap().last().unwrap();
    assert_eq!((last["size"].as_u64(), last["verdict"].as_str()), (Some(625), Some("TLE")));
    place.run("scale p --solution slow.rs").exits(1).says("─ limit");
}

/// A problem whose solution crashes when `condition` holds of the input's numbers, `v`.
fn crashes_when(description: &str, condition: &str) -> Place {
    let place = Place::new();
    place.write("problems/p/main.rs", printing(&format!("{{ assert!(!({condition})); 0 }}")));
    place.settings(&format!("{LONG_LIMIT}\ninput = '{description}'"));
    place
}

#[test]
fn inputs_that_a_validator_rejects_are_left_out() {
    let place = crashes_when("n: 200..=500; [1..=9; n]", "v[1..].iter().all(|&x| x == 9)");
    place.run("scale p").exits(1).says("all largest");
    place.write("problems/p/validator.rs", printing("{ assert!(v[1..].contains(&1)); 0 }"));
    place.run("scale p").exits(0).says("invalid input");
    place.settings(&format!("{LONG_LIMIT}\ninput = 'n: 200..=500; [2..=9; n]'"));
    place.run("scale p").exits(2).says("no valid input");
}

#[test]
fn small_inputs_do_not_stand_for_the_largest() {
    let place = crashes_when("n: 1..=1024; [1..=9; n]", "v[0] > 1000");
    let finish = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        if text.len() < 200 { print!(\"{text}\") }
    }";
    place.write("problems/p/finish.rs", finish);
    place.run("scale p").exits(2).says("largest size").says("finishing program printed nothing");
}
