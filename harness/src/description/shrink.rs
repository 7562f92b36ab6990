//! Shrinks a failing instance to a simpler one that still fails.
//!
//! Simpler means fewer tests, then fewer values, then values nearer to zero. The result is always
//! valid, because every candidate goes through [`Description::repair`] before it is tried. It
//! always fails, and is never more complex than the start. It need not be the simplest failure,
//! because this is a local search:
//!
//! 1. Cut chunks out of every list. Then try the same with all numbers at their highest, and at
//!    their lowest.
//! 2. Repeat the cheap passes (cut, lower values, sort lists) until none of them helps.
//! 3. Add the costly pass, which changes two values at a time.
//! 4. Generate new small instances, and shrink each one that fails.
//!
//! Steps 3 and 4 share a budget that is counted in runs. So the result depends only on the seed,
//! unless the caller ends the search early.

use super::generate::draw::{Aim, Plan};
use super::generate::edit::Leaf;
use super::model::HUGE;
use super::model::{Description, Instance};
use anyhow::Result;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

/// For each chunk length, a list is cut at about this many positions at most.
const MAX_CUTS: usize = 40;
/// The pass that lowers each value alone is skipped for instances with more values than this.
const SINGLES_LIMIT: usize = 300;
/// The pass that changes each pair is skipped for instances with more values than this.
const PAIRS_LIMIT: usize = 24;
/// How many new instances are generated as other starting points.
const RESTARTS: u64 = 600;

/// Orders instances from the simplest to the most complex. The fields are compared in order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Complexity {
    tests: i128,
    value_count: usize,
    /// The sum of the absolute values.
    total_distance: u128,
    /// The rank of each value in the order 0, 1, -1, 2, -2 and so on.
    distances: Vec<u128>,
}

/// A valid instance that is known to fail.
struct FailingInstance {
    complexity: Complexity,
    instance: Instance,
}

/// Limits on the work of [`shrink`].
pub struct ShrinkEffort<'a> {
    /// How many more candidates may pass, once the cheap passes no longer help.
    pub extra_runs: usize,
    /// Each value is replaced by every number up to this one, before bisection is tried.
    pub small_values: i128,
    /// Returns true to end the search at once.
    pub is_over: &'a dyn Fn() -> bool,
}

/// Returns the simplest instance found for which `fails` is true. It must be true for `start`.
/// `fails` returns `None` for an instance that it already knows to pass, which costs no run.
pub fn shrink(
    description: &Description,
    start: Instance,
    seed: u64,
    effort: &ShrinkEffort,
    fails: &mut dyn FnMut(&Instance) -> Result<Option<bool>>,
) -> Result<Instance> {
    let mut shrinker = Shrinker {
        description,
        effort,
        fails,
        known: HashMap::new(),
        hasher: RandomState::new(),
        runs_left: usize::MAX,
        current: FailingInstance { complexity: description.complexity(&start), instance: start },
    };
    shrinker.cut_all()?;
    // An overflow needs fewest elements when each is as large as it can be.
    for extreme in [HUGE, -HUGE] {
        let saturated = description.with_leaves(&shrinker.current.instance, |_, leaf| {
            if leaf.is_number { extreme } else { leaf.value }
        });
        shrinker.restart(&saturated, Shrinker::cut_all)?;
    }
    shrinker.until_stuck(Shrinker::run_cheap_passes)?;
    shrinker.runs_left = effort.extra_runs;
    shrinker.run_all_passes()?;
    // A failure that no small step improves may still occur in a different, smaller instance.
    for number in 0..RESTARTS {
        if shrinker.is_over() || shrinker.current.instance.value_count() > SINGLES_LIMIT {
            break;
        }
        let longest = description
            .lengths_to_cut(&mut shrinker.current.instance)
            .into_iter()
            .max()
            .unwrap_or(0) as u64;
        let plan = Plan {
            size: 1 + number % longest.max(1),
            bits: [0, 2, 3, 5, Plan::ALL_BITS][(number / 7 % 5) as usize],
            aim: Aim::Varied,
        };
        if let Some(other) = description
            .generate(plan, seed ^ number << 20)
            .ok()
            .filter(|other| description.complexity(other) < shrinker.current.complexity)
        {
            shrinker.restart(&other, Shrinker::run_all_passes)?;
        }
    }
    Ok(shrinker.current.instance)
}

impl Description {
    fn complexity(&self, instance: &Instance) -> Complexity {
        fn distances(instance: &Instance, all: &mut Vec<u128>) {
            match instance {
                Instance::One(value) => all.push(2 * value.unsigned_abs() + u128::from(*value < 0)),
                Instance::Many(items) => items.iter().for_each(|item| distances(item, all)),
            }
        }
        let mut all = Vec::new();
        distances(instance, &mut all);
        Complexity {
            tests: self.tests.map_or(0, |_| instance.items()[0].number()),
            value_count: all.len(),
            total_distance: all.iter().fold(0, |sum: u128, next| sum.saturating_add(next / 2)),
            distances: all,
        }
    }

    /// Whether `first` is simpler than `second`, in the order that [`shrink`] uses.
    pub fn is_simpler(&self, first: &Instance, second: &Instance) -> bool {
        self.complexity(first) < self.complexity(second)
    }
}

struct Shrinker<'a> {
    description: &'a Description,
    effort: &'a ShrinkEffort<'a>,
    fails: &'a mut dyn FnMut(&Instance) -> Result<Option<bool>>,
    /// Whether each instance that was tried failed, by its hash.
    known: HashMap<u64, bool>,
    hasher: RandomState,
    /// How many more candidates may pass before the search ends.
    runs_left: usize,
    current: FailingInstance,
}

impl Shrinker<'_> {
    fn is_over(&self) -> bool {
        self.runs_left == 0 || (self.effort.is_over)()
    }

    /// Repairs the candidate, and returns it if it fails. With `must_be_simpler`, a candidate that
    /// is not simpler than the current instance is not run.
    fn check_candidate(
        &mut self,
        candidate: &Instance,
        must_be_simpler: bool,
    ) -> Result<Option<FailingInstance>> {
        if self.is_over() {
            return Ok(None);
        }
        let Some(instance) = self.description.repair(candidate) else { return Ok(None) };
        let complexity = self.description.complexity(&instance);
        let hash = self.hasher.hash_one(&instance);
        if must_be_simpler && complexity >= self.current.complexity {
            return Ok(None);
        }
        if !self.known.contains_key(&hash) {
            let outcome = (self.fails)(&instance)?;
            self.runs_left -= usize::from(outcome == Some(false));
            self.known.insert(hash, outcome == Some(true));
        }
        Ok(self.known[&hash].then_some(FailingInstance { complexity, instance }))
    }

    /// Makes the candidate the current instance if it is simpler and fails. Returns whether it did.
    fn accept_if_simpler(&mut self, candidate: &Instance) -> Result<bool> {
        Ok(self.check_candidate(candidate, true)?.map(|better| self.current = better).is_some())
    }

    /// Shrinks another start with `passes`, and keeps the simpler of the old and the new result.
    fn restart(&mut self, start: &Instance, passes: fn(&mut Self) -> Result<()>) -> Result<()> {
        if let Some(start) = self.check_candidate(start, false)? {
            let earlier = std::mem::replace(&mut self.current, start);
            passes(self)?;
            if earlier.complexity <= self.current.complexity {
                self.current = earlier;
            }
        }
        Ok(())
    }

    /// Repeats `pass` until it finds nothing simpler.
    fn until_stuck(&mut self, pass: fn(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            let before = self.current.complexity.clone();
            pass(self)?;
            if self.current.complexity == before || self.is_over() {
                return Ok(());
            }
        }
    }

    fn run_cheap_passes(&mut self) -> Result<()> {
        self.cut_all()?;
        self.lower_groups()?;
        self.lower_singles()?;
        self.sort_lists()
    }

    fn run_all_passes(&mut self) -> Result<()> {
        self.until_stuck(|shrinker| {
            shrinker.run_cheap_passes().and_then(|()| shrinker.change_pairs())
        })
    }

    /// Cuts chunks out of every list, from the whole list down to single elements.
    fn cut_all(&mut self) -> Result<()> {
        self.until_stuck(|shrinker| {
            for site in 0.. {
                let Some(mut chunk) = shrinker.length_at(site) else { break };
                while chunk > 0 {
                    shrinker.cut_chunks(site, chunk)?;
                    // Halving skips 3, which a failure may need to lose at once.
                    chunk = if chunk > 4 { chunk / 2 } else { chunk - 1 };
                }
            }
            Ok(())
        })
    }

    /// The length at the cut site with this number. `None` after the last, or if the search is
    /// over.
    fn length_at(&mut self, site: usize) -> Option<usize> {
        self.description
            .lengths_to_cut(&mut self.current.instance)
            .get(site)
            .copied()
            .filter(|_| !self.is_over())
    }

    /// Tries cutting `chunk` elements at a time, from the end backwards.
    fn cut_chunks(&mut self, site: usize, chunk: usize) -> Result<()> {
        let is_large = self.current.complexity.value_count > 10 * SINGLES_LIMIT;
        let cuts = if is_large { 3 } else { MAX_CUTS };
        let mut end = self.length_at(site).unwrap_or(0);
        let step = if end <= MAX_CUTS { 1 } else { chunk.max(end / cuts) };
        while end > 0 && !self.is_over() {
            let removed = end.saturating_sub(chunk)..end;
            let [renumbered, plain] = [true, false].map(|renumbers| {
                self.description.cut(&self.current.instance, site, removed.clone(), renumbers)
            });
            let is_cut = self.accept_if_simpler(&renumbered)?
                || (plain != renumbered && self.accept_if_simpler(&plain)?);
            end =
                if is_cut || removed.start == 0 { removed.start } else { end.saturating_sub(step) };
        }
        Ok(())
    }

    fn leaves(&mut self) -> Vec<Leaf> {
        self.description.leaves(&mut self.current.instance)
    }

    /// Tries the current instance with each leaf replaced by what `change` returns for it.
    fn change(&mut self, change: impl FnMut(usize, Leaf) -> i128) -> Result<bool> {
        if self.is_over() {
            return Ok(false);
        }
        self.accept_if_simpler(&self.description.with_leaves(&self.current.instance, change))
    }

    /// Finds by bisection the largest amount, up to `most`, for which `change` keeps the failure.
    fn largest_step(
        &mut self,
        most: i128,
        change: impl Fn(usize, Leaf, i128) -> i128,
    ) -> Result<()> {
        let base = self.current.instance.clone();
        let mut good = 0;
        let mut bad = most + 1;
        // The full amount often works. If an amount of 1 does not, a larger one seldom will.
        let mut first_tries = [most, 1].into_iter();
        while bad - good > 1 && !self.is_over() {
            let amount = first_tries.next().unwrap_or(good + (bad - good) / 2);
            let candidate =
                self.description.with_leaves(&base, |number, leaf| change(number, leaf, amount));
            // If a condition made `repair` undo this step, a longer step may still work.
            let is_better = self.accept_if_simpler(&candidate)?
                || (amount < most
                    && self.description.repair(&candidate).as_ref()
                        == Some(&self.current.instance));
            *(if is_better { &mut good } else { &mut bad }) = amount;
        }
        Ok(())
    }

    /// Moves values towards zero together: first all of them, then those of each field.
    fn lower_groups(&mut self) -> Result<()> {
        let mut groups = Vec::new();
        for leaf in self.leaves() {
            if !groups.contains(&Some(leaf.group)) {
                groups.push(Some(leaf.group));
            }
        }
        for group in [None].into_iter().chain(groups) {
            let is_in_group = move |leaf: &Leaf| group.is_none_or(|group| group == leaf.group);
            let if_in_group =
                |leaf: Leaf, changed: i128| if is_in_group(&leaf) { changed } else { leaf.value };
            self.change(|_, leaf| if_in_group(leaf, 0))?;
            self.change(|_, leaf| if_in_group(leaf, leaf.value.abs()))?;

            // Replace each absolute value by its rank, which keeps their order.
            let mut sizes: Vec<i128> = self
                .leaves()
                .into_iter()
                .filter(is_in_group)
                .map(|leaf| leaf.value.abs())
                .collect();
            sizes.sort_unstable();
            sizes.dedup();
            for first in [0, 1] {
                self.change(|_, leaf| {
                    let rank = sizes.partition_point(|&size| size < leaf.value.abs()) as i128;
                    if_in_group(leaf, leaf.value.signum() * (first + rank))
                })?;
            }
            while self.change(|_, leaf| if_in_group(leaf, leaf.value / 2))? {}
            let largest = self
                .leaves()
                .into_iter()
                .filter(is_in_group)
                .map(|leaf| leaf.value.abs())
                .max()
                .unwrap_or(0);
            self.largest_step(largest, |_, leaf, amount| {
                if_in_group(leaf, toward_zero(leaf.value, amount))
            })?;
        }
        Ok(())
    }

    /// Sets runs of values to zero, and then lowers each value on its own.
    fn lower_singles(&mut self) -> Result<()> {
        let count = self.leaves().len();
        let mut width = count / 2;
        while count > PAIRS_LIMIT && width >= (count / MAX_CUTS).max(2) {
            for start in (0..count).step_by(width) {
                self.change(
                    |number, leaf| {
                        if (start..start + width).contains(&number) { 0 } else { leaf.value }
                    },
                )?;
            }
            width /= 2;
        }
        if count <= SINGLES_LIMIT {
            for index in 0..count {
                self.lower_one(index, true)?;
                self.lower_one(index, false)?;
            }
        }
        Ok(())
    }

    /// Moves the leaf at `index` towards zero. With `with_equals`, equal values move with it.
    fn lower_one(&mut self, index: usize, with_equals: bool) -> Result<()> {
        let moves = move |number: usize, leaf: Leaf, value: i128| {
            number == index || (with_equals && leaf.value == value)
        };
        let Some(Leaf { value, .. }) = self.leaves().get(index).copied() else { return Ok(()) };
        let near_zero = (0..=self.effort.small_values)
            .flat_map(|size| [size, -size])
            .filter(|small: &i128| small.abs() < value.abs() || *small == -value);
        for small in near_zero {
            let replace =
                |number, leaf| if moves(number, leaf, value) { small } else { leaf.value };
            if self.change(replace)? {
                return Ok(());
            }
        }
        // A failure may need an even number, or a multiple of three.
        for stride in [1, 2, 3] {
            let Some(Leaf { value, .. }) = self.leaves().get(index).copied() else { break };
            self.largest_step(value.abs() / stride, |number, leaf, amount| {
                let distance = if moves(number, leaf, value) { amount * stride } else { 0 };
                toward_zero(leaf.value, distance)
            })?;
        }
        Ok(())
    }

    fn sort_lists(&mut self) -> Result<()> {
        for number in 0..MAX_CUTS {
            let Some(sorted) = self.description.with_list_sorted(&self.current.instance, number)
            else {
                break;
            };
            self.accept_if_simpler(&sorted)?;
        }
        Ok(())
    }

    /// For each pair of values: swaps them, lowers both, or moves an amount from one to the other.
    fn change_pairs(&mut self) -> Result<()> {
        let count = Some(self.leaves().len()).filter(|&count| count <= PAIRS_LIMIT).unwrap_or(0);
        for (first, second) in
            (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)))
        {
            let values = |shrinker: &mut Self| {
                shrinker
                    .leaves()
                    .get(first..=second)
                    .map(|run| (run[0].value, run[second - first].value))
            };
            let set = move |number: usize, leaf: Leaf, a: i128, b: i128| {
                if number == first {
                    a
                } else if number == second {
                    b
                } else {
                    leaf.value
                }
            };
            let Some((a, b)) = values(self) else { break };
            self.change(|number, leaf| set(number, leaf, b, a))?;
            self.change(|_, leaf| {
                if leaf.value == a {
                    b
                } else if leaf.value == b {
                    a
                } else {
                    leaf.value
                }
            })?;
            let Some((a, b)) = values(self) else { break };
            self.largest_step(a.abs().min(b.abs()), |number, leaf, amount| {
                set(number, leaf, toward_zero(a, amount), toward_zero(b, amount))
            })?;
            let Some((a, b)) = values(self) else { break };
            self.largest_step(a.abs(), |number, leaf, amount| {
                set(number, leaf, toward_zero(a, amount), b + a.signum() * amount)
            })?;
        }
        Ok(())
    }
}

fn toward_zero(value: i128, amount: i128) -> i128 {
    value.signum() * (value.abs() - amount).max(0)
}
