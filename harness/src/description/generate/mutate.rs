//! Mutation: makes a valid instance that differs only a little from a given one.

use super::draw::{Aim, Plan};
use super::edit::{Leaf, Visit};
use crate::description::model::HUGE;
use crate::description::model::{Description, Instance};
use fastrand::Rng;
use std::ops::Range;

/// Chooses a run of positions below `length`. Short runs are the most likely.
fn random_run(length: usize, rng: &mut Rng) -> Range<usize> {
    let width = if rng.u8(..3) > 0 { rng.usize(1..=2) } else { rng.usize(..=length) }.min(length);
    let start = rng.usize(..=length - width);
    start..start + width
}

impl Description {
    /// Applies one to four random edits. The same seed always gives the same instance.
    pub fn mutate(&self, instance: &Instance, seed: u64) -> Instance {
        let mut rng = Rng::with_seed(seed);
        let mut current = instance.clone();
        let plan = self.plan_of(instance);
        let mut edits = [1, 1, 1, 2, 2, 4][rng.usize(..6)];
        for _ in 0..16 {
            let edited = match rng.u8(..10) {
                0..5 => self.change_values(&mut current, &mut rng),
                5..7 => self.rearrange(&current, &mut rng),
                _ => self.resize(&mut current, &mut rng),
            };
            let tuning = self.random_tuning(plan.size, rng.u64(..));
            let repaired =
                edited.and_then(|edited| self.complete(&edited, plan, &tuning, rng.u64(..)));
            if let Some(repaired) = repaired.filter(|repaired| *repaired != current) {
                (current, edits) = (repaired, edits - 1);
            }
            if edits == 0 {
                break;
            }
        }
        current
    }

    /// Returns the smallest plan that could have generated `instance`.
    pub fn plan_of(&self, instance: &Instance) -> Plan {
        let instance = &mut instance.clone();
        let size = self.lengths_to_cut(instance).into_iter().skip(self.has_tests().into()).max();
        let numbers = self.leaves(instance).into_iter().filter(|leaf| leaf.is_number);
        let size = size.unwrap_or(1).max(1) as u64;
        let largest = numbers.map(|leaf| leaf.value.abs()).max();
        let bits = largest
            .filter(|&largest| largest > i128::from(size) + 1)
            .map_or(0, |largest| (largest - 1).ilog2() + 1);
        Plan { size, bits: bits.min(Plan::ALL_BITS), aim: Aim::Varied }
    }

    /// Changes one value, or a run of the values of one field.
    fn change_values(&self, instance: &mut Instance, rng: &mut Rng) -> Option<Instance> {
        let leaves = self.leaves(instance);
        let mut groups = Vec::new();
        for leaf in &leaves {
            if !groups.contains(&leaf.group) {
                groups.push(leaf.group);
            }
        }
        // The field is chosen first. Otherwise a single number next to a list would seldom change.
        let group = *rng.choice(&groups)?;
        let members: Vec<usize> =
            (0..leaves.len()).filter(|&number| leaves[number].group == group).collect();
        let one = rng.usize(..members.len());
        let changed =
            &members[if rng.u8(..3) > 0 { one..one + 1 } else { random_run(members.len(), rng) }];
        let sibling = leaves[*rng.choice(&members)?].value;
        let unrelated = rng.choice(&leaves)?.value;
        let method = rng.u8(..12);
        let step = rng.i128(1..=3);
        let sign = [1, -1][rng.usize(..2)];
        let change = |leaf: Leaf, rng: &mut Rng| match method {
            0..3 => leaf.value + sign,
            3 => leaf.value + sign * step,
            4 | 5 => sibling,
            6 => unrelated + rng.i128(-1..=1),
            7 => sign * HUGE,
            8 => leaf.value / (1 + step),
            9 if leaf.is_number => leaf.value * (1 + step) * if sibling < 0 { sign } else { 1 },
            _ => rng.i128(sibling.min(0)..=2 * leaf.value.abs().max(sibling.abs()) + 1),
        };
        let chosen = |number: usize| changed.binary_search(&number).is_ok();
        Some(self.with_leaves(instance, |number, leaf| {
            if chosen(number) { change(leaf, rng) } else { leaf.value }
        }))
    }

    /// Swaps, copies or reorders the items of one list.
    fn rearrange(&self, instance: &Instance, rng: &mut Rng) -> Option<Instance> {
        let mut changed = instance.clone();
        let mut lists = 0;
        self.walk(&self.root, &mut changed, &mut |visit| {
            lists += usize::from(matches!(visit, Visit::Items(items) if items.len() > 1));
        });
        let chosen = rng.choice(0..lists)?;
        let mut numbers = 0..;
        self.walk(&self.root, &mut changed, &mut |visit| match visit {
            Visit::Items(items) if items.len() > 1 && numbers.next() == Some(chosen) => {
                let a = rng.usize(..items.len());
                let b = rng.usize(..items.len());
                let run = a.min(b)..=a.max(b);
                match rng.u8(..6) {
                    0 => items.swap(a, b),
                    1 => items[a] = items[b].clone(),
                    2 => items[run].reverse(),
                    3 => items[run].sort(),
                    4 => items[run].rotate_left(1),
                    _ => items[run].rotate_right(1),
                }
            }
            _ => {}
        });
        Some(changed)
    }

    /// Removes, repeats or adds a run of elements at one cut site.
    fn resize(&self, instance: &mut Instance, rng: &mut Rng) -> Option<Instance> {
        let lengths = self.lengths_to_cut(instance);
        // The first sites are the outermost. They are few, so they get extra weight.
        let sites = if rng.bool() { lengths.len().min(2) } else { lengths.len() };
        let site = rng.choice(0..sites)?;
        let run = random_run(lengths[site], rng);
        Some(match rng.u8(..5) {
            0 => self.cut(instance, site, run, rng.bool()),
            1 | 2 => self.with_run_repeated(instance, site, run),
            _ => self.with_holes_added(instance, site, run.len().max(1)),
        })
    }
}
