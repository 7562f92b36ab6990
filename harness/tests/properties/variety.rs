//! Conditions cost no variety, and the tiny inputs are all there.

use harness::description::{Aim, Description, Pattern, Plan};
use std::collections::HashSet;

fn inputs(text: &str, plan: Plan, count: u64) -> Vec<String> {
    let description = Description::parse(text).unwrap();
    let write = |seed| description.write(&description.generate(plan, seed).unwrap(), None).unwrap();
    (0..count).map(write).collect()
}

fn last_line(input: &str) -> Vec<i64> {
    input.lines().last().unwrap().split(' ').map(|word| word.parse().unwrap()).collect()
}

fn tiny(text: &str, count: usize) -> Vec<String> {
    let description = Description::parse(text).unwrap();
    description
        .tiny_inputs()
        .take(count)
        .map(|instance| description.write(&instance, None).unwrap())
        .collect()
}

#[test]
fn random_inputs_cover_a_small_domain_whatever_its_conditions() {
    // Each count is of the valid inputs, worked out by hand.
    for (text, all) in [
        ("a: [1..=3; 3]; require a[i] != i", 8),
        ("a: [1..=5; 3]; require a[i] < a[i + 1]", 10),
        ("a: [0..=3; 3]; require sum(a) == 4", 12),
        ("s: string('abc', 3); require count(s, 'a') == 1", 12),
        ("p: permutation(4); require p[i] != i", 9),
        ("x: 1..=99; require x < 4 || x == 50 || x > 97", 6),
        ("one_of(-5, 2..=4, 1000..=1001)", 6),
        ("descending [1..=3; 3]", 10),
        ("repeat 2 { l: 1..=4, r: l..=4; require l > prev(r) }", 15),
        ("repeat 2 { x: distinct 1..=3, 0..=1 }", 24),
        ("repeat 2 { y: 0..=1, x: 1..=3; require x > prev(x) || x == prev(x) && y > prev(y) }", 15),
        ("brackets('()', 8)", 14),
        ("pattern('(a|bc)[xy]{1,2}')", 12),
        ("graph(4, 1) { require u < v }", 6),
        ("rooted tree(3)", 6),
        ("multigraph(2, 2)", 16),
    ] {
        let plan = Plan { size: 8, bits: 12, aim: Aim::Varied };
        assert_eq!(HashSet::<String>::from_iter(inputs(text, plan, 2500)).len(), all, "{text}");
        assert_eq!(tiny(text, 1000).len(), all, "tiny: {text}");
    }
}

#[test]
fn a_long_list_keeps_its_length_and_its_spread_under_conditions() {
    for (condition, least_distinct) in [
        ("a[i] < a[i + 1]", 2000),
        ("a[i] >= a[i + 1]", 1900),
        ("a[i] % 10 == 3", 1900),
        ("a[i] >= 1e6 + i", 1900),
        ("sum(a) <= 1e8", 1000),
        ("sum(a) == 1e11", 1000),
        ("count(a, 7) == 1000", 990),
        ("max(a) - min(a) <= 1e6", 1900),
        ("abs(a[i] - a[i + 1]) <= 1000", 1500),
    ] {
        let text = format!("n: 1..=2000; a: [1..=1e9; n]; require {condition}");
        let values = last_line(&inputs(&text, Plan::largest(2000, Pattern::Random), 1)[0]);
        let distinct = values.iter().collect::<HashSet<_>>().len();
        assert!(values.len() == 2000 && distinct >= least_distinct, "{condition}: {distinct}");
    }
}

#[test]
fn a_sum_of_zero_and_conditions_on_a_matrix_leave_size_and_spread() {
    for (text, size, least_distinct) in [
        ("n: 1..=500; a: [-1e9..=1e9; n]; require sum(a) == 0", 500, 400),
        (
            "n: 1..=20; a: [[1..=1e4; n]; n]; require a[i][j] < a[i + 1][j] && a[i][j] < a[i][j \
             + 1]",
            20,
            20,
        ),
        (
            "n: 1..=30; d: [[0..=99; n]; n]; require d[i][j] == d[j][i]; require d[i][i] == 0; \
             require i == j || d[i][j] > 0",
            30,
            15,
        ),
    ] {
        for input in inputs(text, Plan::largest(size, Pattern::Random), 3) {
            let values = last_line(&input);
            let distinct = values.iter().collect::<HashSet<_>>().len();
            assert!(
                values.len() as u64 == size && distinct >= least_distinct,
                "{text}: {values:?}"
            );
        }
    }
}

#[test]
fn an_earlier_number_leaves_room_for_a_later_sum() {
    let text = "n: 1..=500, k: 1..=1e18; a: [100..=101; n]; require sum(a) == k";
    assert!(inputs(text, Plan::largest(500, Pattern::Random), 1)[0].starts_with("500 50"));
}

#[test]
fn tiny_inputs_come_shortest_and_smallest_first() {
    assert_eq!(tiny("x: -9..=2", 7).concat(), "0\n1\n-1\n2\n-2\n-3\n-4\n");
    let early = tiny("n: 1..=1e5; [1..=1e9; n]", 400);
    assert_eq!(early[0], "1\n1\n");
    for input in ["1\n12\n", "2\n5 3\n", "3\n3 1 2\n"] {
        assert!(early.contains(&input.to_string()), "{input}");
    }
}

#[test]
fn mutants_are_many_and_near_their_parent() {
    let description = Description::parse("n: 1..=99, k: 0..=1e9; a: [1..=1e9; n]").unwrap();
    let parent = "6 500\n11 22 33 44 55 66\n";
    let instance = description.read(&parent.into(), None).unwrap().unwrap();
    let mutant = |seed| description.write(&description.mutate(&instance, seed), None).unwrap();
    let mutants: HashSet<String> = (0..300).map(mutant).collect();
    let kept =
        |input: &&String| last_line(input).iter().filter(|value| *value % 11 == 0).count() >= 4;
    assert!(mutants.len() > 200 && mutants.iter().filter(kept).count() > 150);
    assert!(
        ["5 ", "7 "].iter().all(|length| mutants.iter().any(|input| input.starts_with(length)))
    );
}
