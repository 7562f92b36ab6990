//! What `scale` finds in simulated solutions. `v` is always the integers of the input.

use super::ScaleResult;
use super::simulation::{STARTUP, Simulation, endless_if, slow_when};
use crate::base::verdict::Verdict;
use std::time::Duration;

/// Asserts that the series ends in a timeout, and returns that input's size.
#[track_caller]
fn timeout_size(result: &ScaleResult) -> u64 {
    let last = result.measured.last().unwrap();
    assert!(!result.fits && last.verdict == Some(Verdict::TimeLimit));
    last.size
}

#[track_caller]
fn assert_times_out_on(result: &ScaleResult, words: &str) {
    timeout_size(result);
    let shape = result.measured.last().unwrap().shape.to_string();
    assert!(shape.contains(words), "{shape}");
}

#[test]
fn the_series_ends_at_the_first_size_that_fails() {
    assert_eq!(timeout_size(&slow_when("n: 1..=5000; a: [1..=9; n]", |v| v[0] > 500)), 625);
}

#[test]
fn quadratic_growth_is_named_and_extrapolated() {
    let time = |v: &[i128]| STARTUP + Duration::from_nanos((100 * v[0] * v[0]) as u64);
    let result = Simulation::new("n: 1..=1e4; [1..=9; n]", &time).scale().unwrap();
    assert_eq!(timeout_size(&result), 2500);
    assert_eq!(result.time_growth.unwrap().name, "n squared");
    let estimate = result.extrapolated.unwrap().cpu_ms.unwrap();
    assert!((9500.0..10500.0).contains(&estimate), "{estimate}");
}

#[test]
fn slow_runs_end_the_search_within_its_budget() {
    let time = |v: &[i128]| STARTUP * (1 + v[0] as u32);
    let description = "n: 1..=250, k: 1..=1e9; a: [1..=9; n]; b: [1..=9; n]";
    let (result, elapsed) = Simulation::new(description, &time).timed_scale();
    assert!(result.fits && result.tried.ran_out_of_time);
    assert!((9..10).contains(&elapsed.as_secs()), "{elapsed:?}");
}

#[test]
fn a_lone_number_is_tried_in_the_middle_of_its_range() {
    let description = "n: 1..=2000, k: 1..=n; a: [1..=9; n]";
    assert_times_out_on(&slow_when(description, |v| v[1] * (v[0] - v[1]) > 500_000), "k halfway");
}

#[test]
fn a_lone_number_is_tried_as_a_prime_and_with_any_number_of_digits() {
    let is_large_prime =
        |v: &[i128]| v[0] > 900_000_000 && (2..40_000).all(|divisor| v[0] % divisor != 0);
    assert_times_out_on(&slow_when("n: 2..=1e9", is_large_prime), "n at its largest prime");
    let band = slow_when("n: 1..=100, k: 1..=1e9; [1..=9; n]", |v| (300..3000).contains(&v[1]));
    assert_times_out_on(&band, "k nearest 1e3");
}

#[test]
fn a_bound_beyond_64_bits_is_reached() {
    assert_times_out_on(&slow_when("n: 1..=10^30", |v| v[0] >= 10_i128.pow(30)), "n highest");
}

#[test]
fn sizes_that_share_a_cap_are_traded() {
    let grid = "n: 1..=2000, m: 1..=2000; require n * m <= 2000; grid('.#', n, m)";
    assert_times_out_on(&slow_when(grid, |v| v[0] * v[1] * v[1] > 3_000_000), "n lowest");
    assert_times_out_on(&slow_when(grid, |v| v[0].min(v[1]) > 40), "square root");
}

#[test]
fn one_large_number_among_small_ones_is_found() {
    let description = "d: 1..=40, b: 0..=500, [0..=100; 3]";
    let result = slow_when(description, |v| v[0] > 30 && v[1..].iter().sum::<i128>() < 5);
    assert_times_out_on(&result, "d highest");
}

#[test]
fn sizes_with_no_input_are_left_out() {
    let graph = "n: 1..=200, m: 1..=200; directed connected graph(n, m)";
    assert!(slow_when(graph, |v| v.is_empty()).fits);
}

#[test]
fn shapes_that_a_validator_rejects_are_left_out() {
    let time = |v: &[i128]| endless_if(v[1..].iter().all(|&value| value == 9));
    let mut simulation = Simulation::new("n: 200..=500; [1..=9; n]", &time);
    assert_times_out_on(&simulation.scale().unwrap(), "all largest");
    simulation.is_valid = |v| v[1..].contains(&1);
    let result = simulation.scale().unwrap();
    assert!(result.fits && result.tried.invalid > 0);
    simulation.is_valid = |_| false;
    assert!(simulation.scale().is_err_and(|error| error.to_string().contains("no valid input")));
}

#[test]
fn a_size_that_has_to_be_odd_is_reached() {
    let time = |v: &[i128]| endless_if(v[0] > 1000);
    let mut simulation = Simulation::new("n: 1..=1024; [1..=9; n]", &time);
    simulation.is_valid = |v| v[0] % 2 == 1;
    assert_eq!(timeout_size(&simulation.scale().unwrap()), 1023);
}

#[test]
fn a_deep_and_branching_tree_is_tried_with_sorted_queries() {
    let result = slow_when("n: 200..=200; tree(n); repeat 200 { 1..=n }", |v| {
        let forks = (2..400).step_by(4).filter(|&index| v[index - 1] == v[index + 1]).count();
        let is_deep = v[397] > 190;
        let queries = &v[399..];
        forks > 95 && is_deep && queries.is_sorted() && queries[0] < queries[199]
    });
    assert_times_out_on(&result, "#2 a caterpillar, #3.1 ascending");
}

#[test]
fn many_tests_are_among_the_first_inputs() {
    let description = "t: 1..=1e4; repeat t { n: 1..=2e4; [1..=9; n] }; sum(n) <= 2e4";
    let result = slow_when(description, |v| v[0] > 1000);
    assert_times_out_on(&result, "many tests");
    assert!(result.tried.inputs <= 2);
}

#[test]
fn an_array_of_indices_is_tried_as_a_chain_and_as_a_cycle() {
    let steps_until_repeat = |v: &[i128]| {
        let mut seen = vec![false; v.len()];
        let walk = std::iter::successors(Some(1), |&at| Some(v[at] as usize));
        walk.take_while(|&at| !std::mem::replace(&mut seen[at], true)).count()
    };
    let description = "n: 1..=2000; a: [1..=n; n]";
    assert_times_out_on(&slow_when(description, |v| steps_until_repeat(v) > 1500), "a chain");
    let is_cycle = |v: &[i128]| steps_until_repeat(v) > 1500 && v.last() == Some(&1);
    assert_times_out_on(&slow_when(description, is_cycle), "one cycle");
}

#[test]
fn an_acyclic_graph_is_tried_with_exponentially_many_paths() {
    let paths_from_first = |v: &[i128]| {
        let mut edges: Vec<&[i128]> = v[2..].chunks(2).collect();
        edges.sort();
        let mut paths = vec![0.0; v[0] as usize + 1];
        paths[1] = 1.0;
        edges.iter().for_each(|edge| paths[edge[1] as usize] += paths[edge[0] as usize]);
        paths.iter().sum::<f64>()
    };
    let description = "n: 2..=2000, m: 1..=2000; acyclic graph(n, m)";
    assert_times_out_on(&slow_when(description, |v| paths_from_first(v) > 1e15), "a dense graph");
}

#[test]
fn a_failure_that_the_reference_shares_is_left_out() {
    let time = |v: &[i128]| endless_if(v[0] > 500);
    let mut simulation = Simulation::new("n: 1..=1000; [1..=9; n]", &time);
    simulation.fails_reference = |v| v[0] > 500;
    let result = simulation.scale().unwrap();
    assert!(result.fits && result.tried.shared > 0);
}

#[test]
fn no_growth_is_named_for_times_that_noise_could_explain() {
    let time = |v: &[i128]| STARTUP + Duration::from_nanos((20 * v[0] * v[0]) as u64);
    let result = Simulation::new("n: 1..=1000; [1..=9; n]", &time).scale().unwrap();
    assert!(result.is_too_quick() && result.time_growth.is_none());
}
