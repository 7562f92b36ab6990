//! Every input, from the tiniest up.
//!
//! An input is a row of choices, each the distance of one value from the simplest that it can have.
//! Its weight is the number of inputs that have as many choices, none further out than its furthest.
//! So short inputs are tried with more values than long ones, and each length gets an equal share.

use crate::description::model::{Description, Instance};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// Later choices stay at their simplest.
const CHOICES: usize = 40;
/// Conditions can make most rows of choices one input. After so many in a row, it gives up.
const REPEATS: usize = 2000;
/// It ends when so many rows of choices wait.
const WAITING: usize = 300_000;

/// The choices for one input, and how many options each one turned out to have.
#[derive(Default)]
pub(in crate::description) struct Choices {
    made: Vec<u32>,
    options: Vec<u128>,
}

impl Choices {
    /// The value of the range that the next choice stands for: 0, 1, -1, 2 and so on.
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

/// By weight, and then by the sum of the choices.
type Entry = Reverse<(u128, u32, Vec<u32>)>;

fn entry(made: Vec<u32>, options: &[u128]) -> Entry {
    let reach = u128::from(made.iter().fold(1, |most, &step| step.max(most)) + 1);
    let weight = options.iter().fold(1, |weight: u128, &own| weight.saturating_mul(own.min(reach)));
    Reverse((weight, made.iter().sum(), made))
}

pub struct Tiny<'a> {
    description: &'a Description,
    waiting: BinaryHeap<Entry>,
    seen: HashSet<Instance>,
}

impl Description {
    /// Each has the fewest tests that an input may have.
    pub fn tiny_inputs(&self) -> Tiny<'_> {
        Tiny { description: self, waiting: [entry(Vec::new(), &[])].into(), seen: HashSet::new() }
    }

    /// The tests of several inputs as one input, as far as the bounds allow.
    pub fn joined(&self, inputs: &[Instance]) -> Option<Instance> {
        let tests: Vec<Instance> =
            inputs.iter().flat_map(|input| input.items()[1].items()).cloned().collect();
        self.repair(&Instance::Many(vec![
            Instance::One(tests.len() as i128),
            Instance::Many(tests),
        ]))
    }

    /// How many of the tiny inputs one input has room for.
    pub fn room_for_inputs(&self) -> usize {
        let bounds = self.tests.map_or((1, 1), |count| self.variables[count].bounds);
        (bounds.1 / bounds.0.max(1)).clamp(1, 1000) as usize
    }
}

impl Iterator for Tiny<'_> {
    type Item = Instance;

    fn next(&mut self) -> Option<Instance> {
        for _ in 0..REPEATS {
            let Reverse((weight, _, made)) = self.waiting.pop()?;
            let mut choices = Choices { made, options: Vec::new() };
            let instance = self.description.chosen(&mut choices);
            let Choices { made, options } = choices;
            // It was weighed before its length was known.
            let exact = entry(made.clone(), &options);
            if exact.0.0 > weight {
                self.waiting.push(exact);
                continue;
            }
            // Raising only the last raised choice or a later one reaches each row exactly once.
            for place in made.len().saturating_sub(1)..options.len().min(CHOICES) {
                let mut raised = made.clone();
                raised.resize(place + 1, 0);
                raised[place] += 1;
                if u128::from(raised[place]) < options[place] && self.waiting.len() < WAITING {
                    self.waiting.push(entry(raised, &options));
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
