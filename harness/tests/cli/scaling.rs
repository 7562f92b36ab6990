use crate::support::{Place, fixture};

#[test]
fn a_linear_solution_fits_and_a_hopeless_one_does_not() {
    let place = Place::with("solutions/sum.rs");
    place
        .settings("input = \"n: 1..=5000; a: [1..=9; n]\"")
        .run("scale p")
        .exits(0)
        .says("limit")
        .says("No slow input found: the slowest, at ")
        .says(" 5000 (")
        .says("varying n, a");
    let hopeless = fixture("solutions/sum.rs")
        .replace("println!", "while std::hint::black_box(text.len()) > 1000 {}\nprintln!");
    place
        .write("slow.rs", hopeless)
        .settings("time_limit = \"200ms\"\ninput = \"n: 1..=5000; a: [1..=9; n]\"");
    let report = place.run("scale p --solution slow.rs --format json").exits(1).json();
    let last = report["measured"].as_array().unwrap().last().unwrap();
    assert_eq!((last["size"].as_u64(), last["verdict"].as_str()), (Some(625), Some("TLE")));
}

/// A problem whose solution spins for 5 s when `condition` holds of the input's numbers, `v`.
fn slow_when(description: &str, condition: &str) -> Place {
    let source = format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let v: Vec<i64> = text.split_whitespace().flat_map(str::parse).collect();
            let start = std::time::Instant::now();
            while ({condition}) && start.elapsed().as_secs() < 5 {{}}
        }}"
    );
    let place = Place::new();
    place.write("problems/p/main.rs", source);
    place.settings(&format!("time_limit = '300ms'\ninput = '{description}'"));
    place
}

#[test]
fn a_lone_number_is_tried_in_the_middle_of_its_range() {
    let window = "n: 1..=2000, k: 1..=n; a: [1..=9; n]";
    let place = slow_when(window, "v[1] * (v[0] - v[1]) > 500_000");
    place.run("scale p").exits(1).says("does not fit: TLE at n = 2000").says("k halfway");
}

#[test]
fn a_lone_number_is_tried_as_a_prime_and_with_any_number_of_digits() {
    let is_large_prime = "v[0] > 900_000_000 && (2..40_000).all(|d| v[0] % d != 0)";
    slow_when("n: 2..=1e9", is_large_prime).run("scale p").exits(1).says("n at its largest prime");
    let band = slow_when("n: 1..=100, k: 1..=1e9; [1..=9; n]", "(300..3000).contains(&v[1])");
    band.run("scale p").exits(1).says("k nearest 1e3");
}

#[test]
fn a_bound_beyond_64_bits_is_reached() {
    slow_when("n: 1..=10^30", "text.trim().len() > 30").run("scale p").exits(1).says("n highest");
}

#[test]
fn sizes_that_share_a_cap_are_traded() {
    let grid = "n: 1..=2000, m: 1..=2000; require n * m <= 2000; grid(\".#\", n, m)";
    slow_when(grid, "v[0] * v[1] * v[1] > 3_000_000")
        .run("scale p")
        .exits(1)
        .says("n lowest")
        .says("TLE at size 2000");
    slow_when(grid, "v[0].min(v[1]) > 40").run("scale p").exits(1).says("square root");
}

#[test]
fn one_large_number_among_small_ones_is_found() {
    let place = slow_when(
        "d: 1..=40, b: 0..=500, [0..=100; 3]",
        "v[0] > 30 && v[1..].iter().sum::<i64>() < 5",
    );
    place.run("scale p").exits(1).says("d highest");
}

#[test]
fn sizes_with_no_input_and_shapes_that_a_validator_rejects_are_left_out() {
    let graph = "n: 1..=200, m: 1..=200; directed connected graph(n, m)";
    slow_when(graph, "v.is_empty()").run("scale p").exits(0);
    let place = slow_when("n: 200..=500; [1..=9; n]", "v[1..].iter().all(|&x| x == 9)");
    place.run("scale p").exits(1).says("all largest");
    let validator =
        "fn main() { assert!(std::io::stdin().lines().nth(1).unwrap().unwrap().contains('1')) }";
    place.write("problems/p/validator.rs", validator).run("scale p").exits(0).says("invalid input");
    place
        .write("problems/p/validator.rs", "fn main() { panic!() }")
        .run("scale p")
        .exits(2)
        .says("no valid input");
}

#[test]
fn a_size_that_has_to_be_odd_is_reached() {
    let place = slow_when("n: 1..=1024; [1..=9; n]", "v[0] > 1000");
    let validator = "fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        assert!(line.parse::<u32>().unwrap() % 2 == 1)
    }";
    place.write("problems/p/validator.rs", validator).run("scale p").exits(1).says("at n = 1023");
}

#[test]
fn small_inputs_do_not_stand_for_the_largest() {
    let place = slow_when("n: 1..=1024; [1..=9; n]", "v[0] > 1000");
    let finish = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        if text.len() < 200 { print!(\"{text}\") }
    }";
    place.write("problems/p/finish.rs", finish);
    place.run("scale p").exits(2).says("largest size").says("finishing program printed nothing");
}

#[test]
fn an_input_that_came_out_smaller_is_shown_so() {
    let place = slow_when("a: [1..=5; 1..=128]; require count(a, a[i]) <= 2", "v.len() > 8");
    place.run("scale p").exits(1).says("TLE below len(a) = ").says("smaller than shown");
}

#[test]
fn a_deep_and_branching_tree_is_tried_with_sorted_queries() {
    let forks = "(2..400).step_by(4).filter(|&at| v[at - 1] == v[at + 1]).count() > 95";
    let is_deep = "v[397] > 190";
    let is_sorted = "v[399..].windows(2).all(|two| two[0] <= two[1]) && v[399] < v[598]";
    slow_when(
        "n: 200..=200; tree(n); repeat 200 { 1..=n }",
        &format!("{forks} && {is_deep} && {is_sorted}"),
    )
    .run("scale p")
    .exits(1)
    .says("#2 a caterpillar, #3.1 ascending");
}
