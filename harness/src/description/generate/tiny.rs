//! Enumerates all inputs of a description, from the simplest up.
//!
//! An input is identified by a sequence of choices. Each choice says how far one value is from the
//! simplest value that it may have. Sequences are tried in order of weight. The weight of a
//! sequence is the number of sequences of its length whose choices are all at most its largest
//! choice. So short inputs are tried with more values than long ones, and each length gets an equal
//! share of the tries.

use crate::description::model::{Description, Instance};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// Only this many choices are varied. Later ones stay at their simplest.
const MAX_CHOICES: usize = 40;
/// Conditions can map most sequences to one input. The search ends after this many in a row.
const MAX_REPEATS: usize = 2000;
/// No more sequences are queued while this many are waiting.
const MAX_WAITING: usize = 300_000;

/// The choices for one input, and how many options each one turned out to have.
#[derive(Default)]
pub(in crate::description) struct Choices {
    made: Vec<u32>,
    options: Vec<u128>,
}

impl Choices {
    /// Takes the next choice, and returns the value of the range that it stands for. The order is
    /// 0, 1, -1, 2 and so on, around the value nearest to zero.
    pub fn pick(&mut self, low: i128, high: i128) -> i128 {
        if low >= high {
            return low;
        }
        let step = i128::from(self.made.get(self.options.len()).copied().unwrap_or(0));
        self.options.push((high - low) as u128 + 1);
        let origin = 0.clamp(low, high);
        match (origin - low).min(high - origin) {
            both if step <= 2 * both && step % 2 == 1 => origin + (step + 1) / 2,
            both if step <= 2 * both => origin - step / 2,
            both if high - origin > both => origin + step - both,
            both => origin - step + both,
        }
    }
}

/// A sequence of choices that waits to be tried. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    weight: u128,
    sum: u32,
    made: Vec<u32>,
}

impl Candidate {
    /// `options` says how many options each choice has.
    fn new(made: Vec<u32>, options: &[u128]) -> Candidate {
        let reach = u128::from(made.iter().fold(1, |most, &step| step.max(most)) + 1);
        let weight =
            options.iter().fold(1, |weight: u128, &count| weight.saturating_mul(count.min(reach)));
        Candidate { weight, sum: made.iter().sum(), made }
    }
}

/// The iterator of [`Description::tiny_inputs`].
pub struct TinyInputs<'a> {
    description: &'a Description,
    waiting: BinaryHeap<Reverse<Candidate>>,
    seen: HashSet<Instance>,
}

impl Description {
    /// Returns distinct instances, the simplest first. Each has as few tests as the bounds allow.
    pub fn tiny_inputs(&self) -> TinyInputs<'_> {
        let waiting = [Reverse(Candidate::new(Vec::new(), &[]))].into();
        TinyInputs { description: self, waiting, seen: HashSet::new() }
    }

    /// Joins the tests of several instances into one instance, as far as the bounds allow.
    pub fn join_tests(&self, inputs: &[Instance]) -> Option<Instance> {
        let tests: Vec<Instance> =
            inputs.iter().flat_map(|input| input.items()[1].items()).cloned().collect();
        self.repair(&Instance::Many(vec![
            Instance::One(tests.len() as i128),
            Instance::Many(tests),
        ]))
    }

    /// How many tiny inputs can be joined without passing the bound on the number of tests.
    pub fn max_joined_inputs(&self) -> usize {
        let bounds = self.tests.map_or((1, 1), |count| self.variables[count].bounds);
        (bounds.1 / bounds.0.max(1)).clamp(1, 1000) as usize
    }
}

impl Iterator for TinyInputs<'_> {
    type Item = Instance;

    fn next(&mut self) -> Option<Instance> {
        for _ in 0..MAX_REPEATS {
            let Reverse(Candidate { weight, made, .. }) = self.waiting.pop()?;
            let mut choices = Choices { made, options: Vec::new() };
            let instance = self.description.generate_from_choices(&mut choices);
            let Choices { made, options } = choices;
            // The weight was estimated before the number of choices was known.
            let exact = Candidate::new(made.clone(), &options);
            if exact.weight > weight {
                self.waiting.push(Reverse(exact));
                continue;
            }
            // Raising only the last raised choice, or a later one, reaches each sequence once.
            for index in made.len().saturating_sub(1)..options.len().min(MAX_CHOICES) {
                let mut raised = made.clone();
                raised.resize(index + 1, 0);
                raised[index] += 1;
                if u128::from(raised[index]) < options[index] && self.waiting.len() < MAX_WAITING {
                    self.waiting.push(Reverse(Candidate::new(raised, &options)));
                }
            }
            if let Some(instance) = instance.filter(|instance| self.seen.insert(instance.clone())) {
                return Some(instance);
            }
        }
        self.waiting.clear();
        None
    }
}
