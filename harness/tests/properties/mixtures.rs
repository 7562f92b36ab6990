//! Descriptions put together at random: whatever one makes, it also accepts.

use harness::description::{Aim, Description, Instance, Pattern, Plan};
use proptest::prelude::*;
use proptest::sample::select;

const LISTS: &[&str] = &[
    "a: [-3..=9; n]",
    "a: distinct [0..=20; n]",
    "a: sorted [one_of(-1, 4..=9); 0..=n]",
    "a: descending distinct [0..=1e18; n]",
    "a: permutation(n)",
    "a: [0..=index; n + 1]",
    "a: string('0-3x', n)",
    "a: [one_of(0, 2, 'x'); n]",
    "a: pattern('1(0|12)*', 1..=9)",
    "a: [0.0..=3.0; n]",
    "repeat n { a: 0..=9, b: a..=9 }",
    "repeat n { b: 0..=5, a: sorted b..=9 }",
    "sorted repeat n { b: 0..=2, a: distinct 0..=20 }",
    "distinct repeat n { a: 0..=3, b: char('ab'); require a != prev(a) || b == 'a' }",
    "repeat n { a: 1..=3; [0..=1; a] }",
    "tree(n + 1) { a: 0..=u; require u != 1 || v > 1 }",
    "let m: 1..=4; a: [0..=m; m]",
    "a: distinct [prime(0..=30); n]",
    "a: parents(0..=n, -1)",
    "a: rotated sorted [0..=9; n]",
    "b: [0..=9; n]; a: shuffled(b)",
    "b: [0..=9; k]; a: [0..=9; n]; require disjoint(a, b)",
    "b: [0..=9; k]; repeat n { a: sorted element_of(b) }",
    "a: binary_tree(0..=9, n)",
    "repeat n { a: choice { adds 0, x: 0..=9, require x != k | removes one_of(2, 7) } }",
];
const TERMS: &[&str] = &[
    "a[i]",
    "a[i]",
    "a[i + 1]",
    "a[n + 1 - i]",
    "a[j]",
    "a[1]",
    "a[n]",
    "a[a[i]]",
    "sum(a)",
    "max(a)",
    "min(a)",
    "count(a, 0)",
    "count(a, a[i])",
    "a[i] % 2",
    "abs(a[i] - i)",
    "k",
    "n",
    "0",
    "2",
    "7",
];
const RELATIONS: &[&str] = &["<", "<=", "==", "!=", ">=", ">"];
const AFTER: &[&str] = &[
    "",
    "; c: [a[index]..=9; n]",
    "; z: 0..=9; require count(a, z) > 0",
    "; z: 0..=max(a)",
    "; element_of(a)",
];

fn comparison() -> impl Strategy<Value = String> {
    (select(TERMS), select(RELATIONS), select(TERMS))
        .prop_map(|(a, sign, b)| format!("{a} {sign} {b}"))
}

fn description() -> impl Strategy<Value = String> {
    let joints = select(&["&&", "||", "; require", "&& !"][..]);
    (
        select(LISTS),
        comparison(),
        proptest::option::of((joints, comparison())),
        select(AFTER),
        any::<bool>(),
    )
        .prop_map(|(list, first, second, after, has_tests)| {
            let second =
                second.map(|(joint, second)| format!("{joint} {second}")).unwrap_or_default();
            let test = format!("n: 0..=6, k: 0..=9; {list}; require {first} {second}{after}");
            if has_tests { format!("t: 1..=3; repeat t {{ {test} }}") } else { test }
        })
}

#[test]
fn whatever_is_made_is_valid_and_the_description_prints() {
    crate::check_where_it_applies(400, 200, (description(), any::<u64>()), |(text, seed)| {
        let Ok(description) = Description::parse(&text) else { return false };
        let printed = description.to_string();
        assert_eq!(Description::parse(&printed).unwrap().to_string(), printed);
        let instances = instances_of(&description, seed);
        for instance in &instances {
            let input = description.write(instance, None).unwrap();
            let read = description.read(&input.as_str().into(), None).unwrap();
            assert!(read.is_ok(), "{read:?} in:\n{input}");
        }
        !instances.is_empty()
    });
}

/// Drawn, mutated and tiny instances. There are none if the conditions could not be met.
fn instances_of(description: &Description, seed: u64) -> Vec<Instance> {
    let plans = [Plan { size: 5, bits: 3, aim: Aim::Varied }, Plan::largest(6, Pattern::Ascending)];
    let tuning = description.random_tuning(5, seed);
    let drawn = plans.map(|plan| description.generate_tuned(plan, &tuning, seed));
    let mut instances: Vec<Instance> = drawn.into_iter().flatten().collect();
    if let Some(first) = instances.first() {
        instances.push(description.mutate(first, seed));
        instances.extend(description.tiny_inputs().take(1));
    }
    instances
}
