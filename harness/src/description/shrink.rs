//! Finds the smallest sample that still fails: fewest tests, then fewest elements, then values
//! nearest zero.
//!
//! It is a local search from several starts. Its effort is counted in runs, so the result depends
//! only on the seed, unless the caller ends it.

use super::generate::draw::{Aim, Plan};
use super::generate::edit::Leaf;
use super::model::expr::HUGE;
use super::model::{Description, Instance};
use anyhow::Result;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

/// A list is cut at no more places than this for each length of cut.
const PLACES: usize = 40;
/// Passes that try each value, or each pair, are for samples no larger than these.
const SINGLES_LIMIT: usize = 300;
const PAIRS_LIMIT: usize = 24;
const RESTARTS: u64 = 600;

type Rank = (i128, usize, u128, Vec<u128>);

/// How hard to try.
pub struct Effort<'a> {
    /// The runs that may be spent in vain on a failure that no single step improves.
    pub extra_runs: usize,
    /// A value is tried as each number up to this, before it is bisected.
    pub small_values: i128,
    pub is_over: &'a dyn Fn() -> bool,
}

/// Returns the smallest sample found for which `fails` holds, as it does for `start`.
/// `fails` returns `None` for a sample that is known to pass, which costs no run.
pub fn shrink(
    description: &Description,
    start: Instance,
    seed: u64,
    effort: &Effort,
    fails: &mut dyn FnMut(&Instance) -> Result<Option<bool>>,
) -> Result<Instance> {
    let mut search = Search {
        description,
        effort,
        fails,
        known: HashMap::new(),
        hasher: RandomState::new(),
        runs_left: usize::MAX,
        current: (description.rank(&start), start),
    };
    search.cut_all()?;
    // An overflow needs fewest elements when each is as large as it can be.
    for extreme in [HUGE, -HUGE] {
        let saturated = description.with_leaves(&search.current.1, |_, leaf| {
            if leaf.is_number { extreme } else { leaf.value }
        });
        search.restart(&saturated, Search::cut_all)?;
    }
    search.until_stuck(Search::step)?;
    search.runs_left = effort.extra_runs;
    search.descend()?;
    // A failure that no small step improves may still have a smaller cousin.
    for number in 0..RESTARTS {
        if search.is_over() || search.current.1.value_count() > SINGLES_LIMIT {
            break;
        }
        let longest =
            description.lengths_to_cut(&mut search.current.1).into_iter().max().unwrap_or(0) as u64;
        let plan = Plan {
            size: 1 + number % longest.max(1),
            bits: [0, 2, 3, 5, Plan::ALL_BITS][(number / 7 % 5) as usize],
            aim: Aim::Varied,
        };
        if let Some(other) = description
            .generate(plan, seed ^ number << 20)
            .ok()
            .filter(|other| description.rank(other) < search.current.0)
        {
            search.restart(&other, Search::descend)?;
        }
    }
    Ok(search.current.1)
}

impl Description {
    /// Orders samples from simplest to most complex.
    fn rank(&self, instance: &Instance) -> Rank {
        fn distances(instance: &Instance, all: &mut Vec<u128>) {
            match instance {
                Instance::One(value) => all.push(2 * value.unsigned_abs() + u128::from(*value < 0)),
                Instance::Many(items) => items.iter().for_each(|item| distances(item, all)),
            }
        }
        let mut all = Vec::new();
        distances(instance, &mut all);
        let tests = self.tests.map_or(0, |_| instance.items()[0].number());
        (
            tests,
            all.len(),
            all.iter().fold(0, |sum: u128, distance| sum.saturating_add(distance / 2)),
            all,
        )
    }

    /// Whether `first` is the simpler of two samples.
    pub fn is_simpler(&self, first: &Instance, second: &Instance) -> bool {
        self.rank(first) < self.rank(second)
    }
}

struct Search<'a> {
    description: &'a Description,
    effort: &'a Effort<'a>,
    fails: &'a mut dyn FnMut(&Instance) -> Result<Option<bool>>,
    known: HashMap<u64, bool>,
    hasher: RandomState,
    runs_left: usize,
    current: (Rank, Instance),
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.runs_left == 0 || (self.effort.is_over)()
    }

    /// The repaired candidate, if it fails and, when that is asked, is simpler than the current one.
    fn failing(
        &mut self,
        candidate: &Instance,
        must_be_simpler: bool,
    ) -> Result<Option<(Rank, Instance)>> {
        let Some(instance) =
            (!self.is_over()).then(|| self.description.repair(candidate)).flatten()
        else {
            return Ok(None);
        };
        let rank = self.description.rank(&instance);
        let hash = self.hasher.hash_one(&instance);
        if must_be_simpler && rank >= self.current.0 {
            return Ok(None);
        }
        if !self.known.contains_key(&hash) {
            let outcome = (self.fails)(&instance)?;
            self.runs_left -= usize::from(outcome == Some(false));
            self.known.insert(hash, outcome == Some(true));
        }
        Ok(self.known[&hash].then_some((rank, instance)))
    }

    fn attempt(&mut self, candidate: &Instance) -> Result<bool> {
        Ok(self.failing(candidate, true)?.map(|better| self.current = better).is_some())
    }

    /// Searches from another start, and keeps the better of the two ends.
    fn restart(&mut self, start: &Instance, search: fn(&mut Self) -> Result<()>) -> Result<()> {
        if let Some(start) = self.failing(start, false)? {
            let earlier = std::mem::replace(&mut self.current, start);
            search(self)?;
            if earlier.0 <= self.current.0 {
                self.current = earlier;
            }
        }
        Ok(())
    }

    fn until_stuck(&mut self, pass: fn(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            let before = self.current.0.clone();
            pass(self)?;
            if self.current.0 == before || self.is_over() {
                return Ok(());
            }
        }
    }

    fn step(&mut self) -> Result<()> {
        self.cut_all()?;
        self.lower_groups()?;
        self.lower_singles()?;
        self.sort_lists()
    }

    fn descend(&mut self) -> Result<()> {
        self.until_stuck(|search| search.step().and_then(|()| search.change_pairs()))
    }

    fn cut_all(&mut self) -> Result<()> {
        self.until_stuck(|search| {
            for site in 0.. {
                let Some(mut chunk) = search.length_at(site) else { break };
                while chunk > 0 {
                    search.cut_chunks(site, chunk)?;
                    // Halving skips 3, which a failure may need to lose at once.
                    chunk = if chunk > 4 { chunk / 2 } else { chunk - 1 };
                }
            }
            Ok(())
        })
    }

    fn length_at(&mut self, site: usize) -> Option<usize> {
        self.description
            .lengths_to_cut(&mut self.current.1)
            .get(site)
            .copied()
            .filter(|_| !self.is_over())
    }

    /// Tries cutting `chunk` elements at a time, from the end backwards.
    fn cut_chunks(&mut self, site: usize, chunk: usize) -> Result<()> {
        let places = if self.current.0.1 > 10 * SINGLES_LIMIT { 3 } else { PLACES };
        let mut end = self.length_at(site).unwrap_or(0);
        let step = if end <= PLACES { 1 } else { chunk.max(end / places) };
        while end > 0 && !self.is_over() {
            let gone = end.saturating_sub(chunk)..end;
            let [renumbered, plain] = [true, false].map(|renumbers| {
                self.description.cut(&self.current.1, site, gone.clone(), renumbers)
            });
            let is_cut =
                self.attempt(&renumbered)? || (plain != renumbered && self.attempt(&plain)?);
            end = if is_cut || gone.start == 0 { gone.start } else { end.saturating_sub(step) };
        }
        Ok(())
    }

    fn leaves(&mut self) -> Vec<Leaf> {
        self.description.leaves(&mut self.current.1)
    }

    fn change(&mut self, change: impl FnMut(usize, Leaf) -> i128) -> Result<bool> {
        if self.is_over() {
            return Ok(false);
        }
        self.attempt(&self.description.with_leaves(&self.current.1, change))
    }

    /// Finds by bisection the largest amount up to `most` by which `change` can go.
    fn largest_step(
        &mut self,
        most: i128,
        change: impl Fn(usize, Leaf, i128) -> i128,
    ) -> Result<()> {
        let base = self.current.1.clone();
        let mut good = 0;
        let mut bad = most + 1;
        // The whole way often works, and if one step does not, more seldom will.
        let mut first_tries = [most, 1].into_iter();
        while bad - good > 1 && !self.is_over() {
            let amount = first_tries.next().unwrap_or(good + (bad - good) / 2);
            let candidate =
                self.description.with_leaves(&base, |number, leaf| change(number, leaf, amount));
            // A step that a condition takes back says nothing against a longer one.
            let is_better = self.attempt(&candidate)?
                || (amount < most
                    && self.description.repair(&candidate).as_ref() == Some(&self.current.1));
            *(if is_better { &mut good } else { &mut bad }) = amount;
        }
        Ok(())
    }

    /// Moves all the values of a field, or of the input, together.
    fn lower_groups(&mut self) -> Result<()> {
        let mut groups = Vec::new();
        for leaf in self.leaves() {
            groups.extend((!groups.contains(&Some(leaf.group))).then_some(Some(leaf.group)));
        }
        for group in [None].into_iter().chain(groups) {
            let is_in = move |leaf: &Leaf| group.is_none_or(|group| group == leaf.group);
            let only = |leaf: Leaf, changed: i128| if is_in(&leaf) { changed } else { leaf.value };
            self.change(|_, leaf| only(leaf, 0))?;
            self.change(|_, leaf| only(leaf, leaf.value.abs()))?;

            let mut sizes: Vec<i128> =
                self.leaves().into_iter().filter(is_in).map(|leaf| leaf.value.abs()).collect();
            sizes.sort_unstable();
            sizes.dedup();
            for first in [0, 1] {
                self.change(|_, leaf| {
                    only(
                        leaf,
                        leaf.value.signum()
                            * (first
                                + sizes.partition_point(|&size| size < leaf.value.abs()) as i128),
                    )
                })?;
            }
            while self.change(|_, leaf| only(leaf, leaf.value / 2))? {}
            let largest = self
                .leaves()
                .into_iter()
                .filter(is_in)
                .map(|leaf| leaf.value.abs())
                .max()
                .unwrap_or(0);
            self.largest_step(largest, |_, leaf, amount| {
                only(leaf, toward_zero(leaf.value, amount))
            })?;
        }
        Ok(())
    }

    fn lower_singles(&mut self) -> Result<()> {
        let count = self.leaves().len();
        let mut width = count / 2;
        while count > PAIRS_LIMIT && width >= (count / PLACES).max(2) {
            for start in (0..count).step_by(width) {
                self.change(
                    |number, leaf| {
                        if (start..start + width).contains(&number) { 0 } else { leaf.value }
                    },
                )?;
            }
            width /= 2;
        }
        for place in 0..if count > SINGLES_LIMIT { 0 } else { count } {
            // First together with the values that equal it, then alone.
            for with_equals in [true, false] {
                let Some(Leaf { value, .. }) = self.leaves().get(place).copied() else { break };
                let moves = move |number: usize, leaf: Leaf| {
                    number == place || (with_equals && leaf.value == value)
                };
                let near_zero = (0..=self.effort.small_values)
                    .flat_map(|size| [size, -size])
                    .filter(|small: &i128| small.abs() < value.abs() || *small == -value);
                let mut is_small = false;
                for small in near_zero {
                    is_small = is_small
                        || self.change(
                            |number, leaf| if moves(number, leaf) { small } else { leaf.value },
                        )?;
                }
                // A failure may need an even number, or a multiple of three.
                for stride in [1, 2, 3].into_iter().filter(|_| !is_small) {
                    let Some(Leaf { value, .. }) = self.leaves().get(place).copied() else { break };
                    let moves = move |number: usize, leaf: Leaf| {
                        number == place || (with_equals && leaf.value == value)
                    };
                    self.largest_step(value.abs() / stride, |number, leaf, amount| {
                        toward_zero(
                            leaf.value,
                            if moves(number, leaf) { amount * stride } else { 0 },
                        )
                    })?;
                }
            }
        }
        Ok(())
    }

    fn sort_lists(&mut self) -> Result<()> {
        for number in 0..PLACES {
            let Some(sorted) = self.description.with_list_sorted(&self.current.1, number) else {
                break;
            };
            self.attempt(&sorted)?;
        }
        Ok(())
    }

    /// Swaps two values, lowers both, or moves an amount from the first to the second.
    fn change_pairs(&mut self) -> Result<()> {
        let count = Some(self.leaves().len()).filter(|&count| count <= PAIRS_LIMIT).unwrap_or(0);
        for (first, second) in
            (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)))
        {
            let values = |search: &mut Self| {
                search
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
