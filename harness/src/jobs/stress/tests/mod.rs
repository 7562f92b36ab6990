//! What searching and shrinking find in simulated programs. `v` is the integers of the input.

mod planted;
mod simulation;

use super::Budget;
use crate::judge::simulated::numbers;
use crate::process::Limits;
use simulation::{STARTUP, Simulation, TIME_LIMIT};
use std::collections::HashSet;
use std::time::Duration;

/// The answer is always 0, and the solution prints 1 where `is_wrong` holds.
fn wrong_where(description: &str, is_wrong: fn(&[i128]) -> bool) -> Simulation<'static> {
    let solution = move |input: &str| u8::from(is_wrong(&numbers(input))).to_string();
    Simulation::new(description, |_| "0".to_string(), solution)
}

/// The time of a program that needs `time` if the first number is above `bound`.
fn slow_above(input: &str, bound: i128, time: Duration) -> Duration {
    if numbers(input)[0] > bound { time } else { STARTUP }
}

#[test]
fn one_wrong_tiny_input_is_found_early_with_any_seed() {
    let description = "n: 2..=2000, t: 1..=n * n; distinct [1..=n * n; t]";
    let simulation = wrong_where(description, |v| v == [2, 2, 2, 3]);
    for seed in 1..=3 {
        assert_eq!(simulation.run_rounds(seed, 24).input(), "2 2\n2 3\n");
    }
}

#[test]
fn a_failure_one_step_from_a_sample_is_found_only_with_the_sample() {
    let mut simulation =
        wrong_where("[1..=1e9; 3]", |v| v[..2] == [271828, 314159] && v[2] != 161803);
    assert!(simulation.run_rounds(1, 600).failure.is_none());
    simulation.cases.push("271828 314159 161803\n");
    assert_eq!(simulation.run_rounds(1, 600).input(), "271828 314159 1\n");
}

#[test]
fn long_inputs_are_found_in_which_each_line_needs_an_earlier_word() {
    /// How many lines need a word, before the first that needs one which no earlier line gave.
    fn satisfied_lines(input: &str) -> usize {
        let mut known = Vec::new();
        let satisfied = input.lines().skip(1).take_while(|line| {
            let (needs, gives) = line.split_once(':').unwrap();
            let is_satisfied = needs.split_whitespace().all(|word| known.contains(&word));
            known.push(gives.trim());
            is_satisfied
        });
        satisfied.filter(|line| !line.starts_with(':')).count()
    }
    let solution = |input: &str| {
        let answer = satisfied_lines(input);
        let words: HashSet<&str> = input.split_whitespace().collect();
        (answer + usize::from(answer >= 20 && words.len() > 15)).to_string()
    };
    let description = "n: 1..=500; repeat n { [string('a-z', 6); 0..=3], ':', string('a-z', 6) }";
    let simulation =
        Simulation::new(description, |input| satisfied_lines(input).to_string(), solution);
    let budget = Budget { rounds: 3000, time: None, seed: 1, shrinking: Some(100 * STARTUP) };
    assert!(simulation.run(budget).unwrap().input().lines().count() > 20);
}

#[test]
fn each_new_answer_is_a_step_to_an_input_that_chance_would_not_find() {
    fn answer(input: &str) -> u32 {
        let pairs = [3, 1, 4, 1, 2, 0, 2].into_iter().zip(numbers(input));
        1 << pairs.take_while(|(secret, given)| secret == given).count()
    }
    let simulation = Simulation::new(
        "[0..=4; 7]",
        |input| answer(input).to_string(),
        |input| answer(input).min(127).to_string(),
    );
    assert_eq!(simulation.run_rounds(1, 6000).input(), "3 1 4 1 2 0 2\n");
}

#[test]
fn a_fast_brute_force_is_taken_to_the_largest_size() {
    let simulation = wrong_where("n: 1..=1e5; [0..=9; n]", |v| v[0] == 100_000);
    let budget = Budget { rounds: 400, time: None, seed: 1, shrinking: Some(Duration::ZERO) };
    assert!(simulation.run(budget).unwrap().input().starts_with("100000\n"));
}

#[test]
fn inputs_stop_growing_where_the_brute_force_gets_slow() {
    let mut simulation = wrong_where("n: 1..=1000; [0..=1e9; n]", |_| false);
    simulation.brute_time = |input| slow_above(input, 20, Limits::FOREVER);
    let result = simulation.run_rounds(1, 300);
    assert!(result.failure.is_none() && result.tally.steered_by_time);
    assert!(result.notes().contains("stopped growing: the brute force got too slow"));
    assert!(result.tally.judged > 290, "{}", result.tally.judged);
}

#[test]
fn a_brute_force_that_is_too_slow_for_a_tiny_input_is_an_error() {
    let mut simulation = wrong_where("n: 1..=1000; [0..=9; n]", |_| false);
    simulation.brute_time = |_| Limits::FOREVER;
    let error = simulation.run(Budget::standard(1)).err().unwrap();
    assert!(error.to_string().contains("the solution is not at fault"), "{error}");
}

#[test]
fn the_search_ends_when_its_time_is_up() {
    let time = Duration::from_millis(100);
    let budget = Budget { time: Some(time), ..Budget::standard(1) };
    let result = wrong_where("[1..=1e9; 3]", |_| false).run(budget).unwrap();
    assert_eq!((result.tally.rounds, result.elapsed.as_millis()), (100, 100));
}

#[test]
fn repeats_do_not_use_up_the_budget_so_a_small_domain_is_covered() {
    let result = wrong_where("n: 1..=300", |_| false).run_rounds(1, 3000);
    assert_eq!(result.tally.judged, 300);
    assert!(result.notes().contains("no new input"));
    assert_eq!(wrong_where("n: 1..=300", |v| v[0] == 237).run_rounds(1, 3000).input(), "237\n");
}

#[test]
fn a_failure_is_validated_even_after_many_valid_inputs() {
    let mut simulation = wrong_where("n: 1..=100, m: 1..=100", |v| v == [100, 1]);
    assert_eq!(simulation.run_rounds(1, 400).input(), "100 1\n");
    simulation.is_valid = |input| input != "100 1\n";
    let result = simulation.run_rounds(1, 400);
    assert!(result.failure.is_none() && result.notes().contains("invalid inputs were left out"));
}

#[test]
fn rounds_that_run_ahead_change_no_result() {
    let mut simulation = wrong_where("n: 1..=1000; [0..=9; n]", |_| false);
    simulation.brute_time = |input| slow_above(input, 30, Limits::FOREVER);
    simulation.solution = Box::new(|input| u8::from(input.contains("7 1 7")).to_string());
    let [alone, parallel] = [1, 16].map(|jobs| {
        simulation.jobs = jobs;
        let result = simulation.run_rounds(1, 3000);
        assert!(result.tally.steered_by_time);
        (result.input(), result.tally.rounds, result.tally.largest_size)
    });
    assert_eq!(alone, parallel);
}

#[test]
fn a_wrong_answer_is_preferred_to_a_timeout_that_comes_first() {
    let run = |is_wrong: fn(&[i128]) -> bool| {
        let mut simulation = wrong_where("n: 1..=100; [1..=5; n]", is_wrong);
        simulation.solution_time = |input| slow_above(input, 20, Limits::FOREVER);
        simulation.run_rounds(1, 3000)
    };
    let wrong = run(|v| v == [3, 4, 2, 5]);
    let slow = run(|_| false);
    assert_eq!(wrong.input(), "3\n4 2 5\n");
    assert!(slow.failure.unwrap().is_timeout() && slow.tally.rounds < wrong.tally.rounds);
}

#[test]
fn a_run_that_is_slow_but_within_the_limit_is_never_reported_as_a_timeout() {
    let mut simulation = wrong_where("n: 1..=1000", |_| false);
    simulation.solution_time = |input| match numbers(input)[0] {
        ..100 => STARTUP,
        100..500 => TIME_LIMIT / 10,
        _ => Limits::FOREVER,
    };
    let budget = Budget { rounds: 3000, time: None, seed: 1, shrinking: Some(100 * TIME_LIMIT) };
    assert_eq!(simulation.run(budget).unwrap().input(), "500\n");
}

#[test]
fn shrinking_stops_at_its_budget_with_an_input_that_still_fails() {
    let simulation = wrong_where("[1..=1e9; 3]", |v| v[0] > 123_456);
    let whole = simulation.run_rounds(1, 3000);
    assert_eq!((whole.input().as_str(), whole.spent_budget), ("123457 1 1\n", None));
    let time = Some(10 * STARTUP);
    let cut_short = simulation.run(Budget { shrinking: time, ..Budget::standard(1) }).unwrap();
    assert_eq!(cut_short.spent_budget, time);
    assert!(numbers(&cut_short.input())[0] > 123_457);
}
