//! The one walk that makes samples, so that every sample is valid.
//!
//! Generating draws each value. Shrinking brings a changed sample as a hint, whose values are
//! kept as far as the bounds, which may have moved, allow.

use super::MAX_VALUES;
use super::dials::{Place, Side, Tuning};
use super::draw::{Aim, Draw, Plan};
use super::expr::{Scope, Slot};
use super::model::{Description, Field, Graph, List, Sample, Shape};
use std::collections::HashSet;
use std::fmt;

/// How often a whole input, and one item of a list, is drawn again before giving up.
const INPUT_TRIES: u64 = 200;
const ITEM_TRIES: usize = 30;

#[derive(Debug, PartialEq)]
pub enum Unmet {
    TooLarge,
    /// No value was found for the field of this name.
    NoValue(String),
}

impl fmt::Display for Unmet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unmet::TooLarge => write!(
                out,
                "such an input holds over {MAX_VALUES} values, the limit\n  help: lower a bound \
                 or, if the statement caps a sum over all tests, add a line such as `sum(n) <= \
                 2e5`"
            ),
            Unmet::NoValue(name) if name.is_empty() => {
                write!(out, "the input description cannot be met")
            }
            Unmet::NoValue(name) => write!(
                out,
                "the input description cannot be met: no value of `{name}` fits its bounds and \
                 conditions"
            ),
        }
    }
}

impl std::error::Error for Unmet {}

type Built<T> = Result<T, Unmet>;

fn no_value() -> Unmet {
    Unmet::NoValue(String::new())
}

struct Builder<'a> {
    description: &'a Description,
    scope: Scope,
    /// For each constraint that is a sum, the total so far.
    sums: Vec<i128>,
    /// `None` while repairing, when what is missing gets the value nearest zero.
    draw: Option<Draw>,
    tuning: &'a Tuning,
    /// With no length to grow, the plan's size bounds the numbers.
    sizes_numbers: bool,
    /// The items still to come in the lists round this place.
    pending: i128,
    is_repeated: bool,
    budget: &'a mut u64,
}

impl Description {
    /// The same plan and seed always give the same sample.
    pub fn generate(&self, plan: Plan, seed: u64) -> Result<Sample, Unmet> {
        let (mut budget, mut unmet) = (MAX_VALUES, no_value());
        for attempt in 0..INPUT_TRIES {
            // Some descriptions can be met only by larger inputs, and some not by the largest.
            let plan = match (attempt, plan.aim) {
                (0..4, _) | (0..20, Aim::Varied) => plan,
                (_, Aim::Varied) => Plan {
                    size: plan.size.max(1 << ((attempt - 20) / 10)),
                    bits: plan.bits.max(attempt as u32 / 2),
                    ..plan
                },
                _ => Plan { aim: Aim::Varied, ..plan },
            };
            match self.build(
                Some(Draw::new(plan, seed.wrapping_add(attempt << 40))),
                None,
                &Tuning::default(),
                &mut budget,
            ) {
                Err(Unmet::TooLarge) if attempt > 0 => break,
                Err(error @ Unmet::NoValue(_)) => unmet = error,
                settled => return settled,
            }
        }
        Err(unmet)
    }

    /// One with these dials set, as far as its bounds allow. It is not tried again.
    pub fn generate_tuned(&self, plan: Plan, tuning: &Tuning) -> Result<Sample, Unmet> {
        self.build(Some(Draw::new(plan, 1)), None, tuning, &mut { MAX_VALUES })
    }

    /// The valid sample nearest to `hint`, if one is near.
    pub(super) fn repair(&self, hint: &Sample) -> Option<Sample> {
        self.build(
            None,
            Some(hint),
            &Tuning::default(),
            &mut (2 * hint.value_count() as u64 + 1000),
        )
        .ok()
    }

    fn build(
        &self,
        draw: Option<Draw>,
        hint: Option<&Sample>,
        tuning: &Tuning,
        budget: &mut u64,
    ) -> Built<Sample> {
        let sizes_numbers =
            draw.as_ref().is_some_and(|draw| matches!(draw.plan.aim, Aim::Largest(_)))
                && !self.has_sizes();
        let (scope, sums) = (
            Scope { values: vec![0; self.variables.len()], index: 1 },
            vec![0; self.constraints.len()],
        );
        Builder {
            description: self,
            scope,
            sums,
            draw,
            tuning,
            sizes_numbers,
            pending: 0,
            is_repeated: false,
            budget,
        }
        .shape(&self.root, None, hint)
    }
}

impl Builder<'_> {
    fn spend(&mut self, count: i128) -> Built<usize> {
        let count = u64::try_from(count)
            .map_err(|_| if count < 0 { no_value() } else { Unmet::TooLarge })?;
        *self.budget = self.budget.checked_sub(count).ok_or(Unmet::TooLarge)?;
        Ok(count as usize)
    }

    fn shape(&mut self, shape: &Shape, slot: Option<Slot>, hint: Option<&Sample>) -> Built<Sample> {
        let part = |index: usize| hint.and_then(|hint| hint.items().get(index));
        match shape {
            Shape::Record(fields) | Shape::BinaryTree(fields) => fields
                .iter()
                .enumerate()
                .map(|(index, field)| self.field(field, part(index)))
                .collect::<Built<_>>()
                .map(Sample::Many),
            Shape::List(list) => self.list(list, slot, hint).map(Sample::Many),
            Shape::Graph(graph) => self.graph(graph, hint).map(Sample::Many),
            Shape::Choice(options) => {
                let drawn = self.draw.as_mut().map_or(0, |draw| draw.rng.usize(..options.len()));
                let chosen = part(0).map_or(drawn, |place| {
                    place.number().clamp(0, options.len() as i128 - 1) as usize
                });
                Ok(Sample::Many(vec![
                    Sample::One(chosen as i128),
                    self.shape(&options[chosen], None, part(1))?,
                ]))
            }
            scalar => {
                self.spend(1)?;
                let (low, high) = scalar
                    .ends(&self.scope)
                    .filter(|(low, high)| low <= high)
                    .ok_or_else(no_value)?;
                let wanted = hint
                    .map(Sample::number)
                    .unwrap_or_else(|| self.draw_scalar(scalar, slot, low, high));
                self.assign(slot, wanted, low, high).map(Sample::One)
            }
        }
    }

    fn field(&mut self, field: &Field, hint: Option<&Sample>) -> Built<Sample> {
        self.shape(&field.shape, field.slot, hint).map_err(|unmet| {
            if unmet == no_value() { Unmet::NoValue(field.name.clone()) } else { unmet }
        })
    }

    fn draw_scalar(&mut self, shape: &Shape, slot: Option<Slot>, low: i128, high: i128) -> i128 {
        let (description, Some(draw)) = (self.description, &mut self.draw) else { return 0 };
        let is_sized = matches!(shape, Shape::Number { decimals: 0, .. })
            && slot.is_some_and(|slot| description.variables[slot].is_size || self.sizes_numbers);
        if let Some(level) = self.tuning.level(Place::of(shape, Side::Value)) {
            return level.within(low, if is_sized { draw.size(low, high) } else { high });
        }
        match (slot, shape) {
            (Some(_), _) if slot == description.tests => {
                draw.test_count(low, high, description.tests_to_fill())
            }
            _ if is_sized => draw.size(low, high),
            (_, Shape::Number { .. }) => draw.value(low, high, unit(shape), self.is_repeated),
            _ => draw.rng.i128(low..=high),
        }
    }

    /// Gives a variable the value nearest to `wanted` that its range and constraints allow.
    fn assign(&mut self, slot: Option<Slot>, wanted: i128, low: i128, high: i128) -> Built<i128> {
        let wanted = wanted.clamp(low, high);
        let Some(slot) = slot else { return Ok(wanted) };
        let mut near = [0, 1, -1, 2, -2, 3, -3]
            .into_iter()
            .map(|step| wanted + step)
            .filter(|value| (low..=high).contains(value));
        let value = near.find(|&value| self.allows(slot, value));
        let value = value.or_else(|| self.with_remainder(slot, wanted, low, high)).or_else(|| {
            let spread = (1..64)
                .map(|part| low + (high - low) / 64 * part + part)
                .chain((low..=high).take(64));
            let mut good = [low, high]
                .into_iter()
                .chain(spread)
                .find(|&value| value <= high && self.allows(slot, value))?;
            let mut bad = wanted;
            while (good - bad).abs() > 1 {
                let middle = good + (bad - good) / 2;
                *(if self.allows(slot, middle) { &mut good } else { &mut bad }) = middle;
            }
            Some(good)
        });
        self.scope.values[slot] = value.ok_or_else(no_value)?;
        for (constraint, sum) in self.description.constraints.iter().zip(&mut self.sums) {
            if constraint.is_sum && constraint.last == slot {
                *sum = sum.saturating_add(constraint.sides[0].whole(&self.scope));
            }
        }
        Ok(self.scope.values[slot])
    }

    /// The allowed value nearest to `wanted` among those that a condition on a remainder leaves.
    fn with_remainder(&mut self, slot: Slot, wanted: i128, low: i128, high: i128) -> Option<i128> {
        self.scope.values[slot] = wanted;
        let due = self.description.constraints.iter().filter(|constraint| constraint.last == slot);
        let (step, modulus) = due
            .filter_map(|constraint| constraint.step_to_remainder(&self.scope))
            .max_by_key(|&(_, modulus)| modulus)?;
        let mut near: Vec<i128> = (-64..64).map(|laps| wanted + step + laps * modulus).collect();
        near.sort_by_key(|value| (value - wanted).abs());
        near.into_iter().find(|&value| (low..=high).contains(&value) && self.allows(slot, value))
    }

    fn allows(&mut self, slot: Slot, value: i128) -> bool {
        let Description { variables, constraints, .. } = self.description;
        self.scope.values[slot] = value;
        constraints.iter().zip(&self.sums).all(|(constraint, sum)| {
            let term = &constraint.sides[0];
            if !constraint.is_sum || !term.mentions(slot) {
                return constraint.last != slot || constraint.holds(&self.scope, 0);
            }
            // Room is kept for the least that the variables and the items still to come can add.
            for later in term.slots().into_iter().filter(|&other| other > slot) {
                self.scope.values[later] = variables[later].bounds.0;
            }
            let least = term.bounds(&|slot| variables[slot].bounds).0.max(0);
            constraint.holds(&self.scope, sum.saturating_add(least.saturating_mul(self.pending)))
        })
    }

    fn list(
        &mut self,
        list: &List,
        slot: Option<Slot>,
        hint: Option<&Sample>,
    ) -> Built<Vec<Sample>> {
        let (low, mut high) = list.length.ends(&self.scope, 0);
        if let Some((least, most)) = list.item.ends(&self.scope).filter(|_| list.is_distinct) {
            high = high.min((most - least + 1).max(0));
        }
        let low = Some(low.max(0)).filter(|&low| low <= high).ok_or_else(no_value)?;
        let level = self.tuning.level(Place::of(list, Side::Length));
        let drawn = |draw: &mut Draw| {
            let length = if low < high { draw.size(low, high) } else { low };
            level.map_or(length, |level| level.within(low, length))
        };
        let wanted =
            hint.map(|hint| hint.items().len() as i128).or_else(|| self.draw.as_mut().map(drawn));
        let length = self.assign(slot, wanted.unwrap_or(low), low, high)?;
        if length > i128::from(*self.budget) {
            return Err(Unmet::TooLarge);
        }
        let outer = (self.scope.index, self.pending, self.is_repeated);
        let hints = hint.map_or(&[][..], Sample::items);
        let items = if list.item.is_scalar() {
            self.scalars(list, length, hints)
        } else {
            self.compounds(list, length as usize, hints)
        };
        (self.scope.index, self.pending, self.is_repeated) = outer;
        let mut items = items?;
        if list.is_sorted {
            items.sort();
        }
        Ok(items)
    }

    fn scalars(&mut self, list: &List, length: i128, hints: &[Sample]) -> Built<Vec<Sample>> {
        let length = self.spend(length)?;
        let fixed = list.item.ends(&self.scope).filter(|_| !list.item.depends_on_index());
        let mut ends = |position: usize| {
            self.scope.index = position as i128 + 1;
            fixed.or_else(|| list.item.ends(&self.scope)).unwrap_or_default()
        };
        let mut values = match &mut self.draw {
            Some(draw) => {
                let pattern = self.tuning.pattern(Place::of(list, Side::Order));
                draw.values(pattern, length, unit(&list.item), &mut ends)
            }
            None => {
                hints.iter().map(Sample::number).chain(std::iter::repeat(0)).take(length).collect()
            }
        };
        for (position, value) in values.iter_mut().enumerate() {
            let (low, high) =
                Some(ends(position)).filter(|(low, high)| low <= high).ok_or_else(no_value)?;
            let level = self.tuning.level(Place::of(list, Side::Element(position)));
            *value = level.map_or((*value).clamp(low, high), |level| level.within(low, high));
        }
        if list.is_distinct {
            spread_apart(&mut values, ends(0).1);
        }
        Ok(values.into_iter().map(Sample::One).collect())
    }

    fn compounds(&mut self, list: &List, length: usize, hints: &[Sample]) -> Built<Vec<Sample>> {
        let is_tests =
            self.description.tests.is_some() && list.length.low.as_slot() == self.description.tests;
        self.is_repeated |= !is_tests;
        let (outer_pending, mut seen, mut items) =
            (self.pending, HashSet::new(), Vec::with_capacity(length));
        let plan = self.draw.as_ref().map(|draw| draw.plan);
        for position in 0..length {
            (self.scope.index, self.pending) =
                (position as i128 + 1, outer_pending + (length - 1 - position) as i128);
            let (sums, mut tries) =
                (self.sums.clone(), if plan.is_some() { ITEM_TRIES } else { 1 });
            let item = loop {
                // An empty item costs something too, or a list of them could go on for ever.
                let item = self.shape(&list.item, None, hints.get(position));
                self.spend(item.as_ref().map_or(1, |item| item.items().is_empty().into()))?;
                let is_fresh = |item: &Sample| {
                    !(list.ends_at(item) || (list.is_distinct && seen.contains(item)))
                };
                tries -= 1;
                match item.and_then(|item| if is_fresh(&item) { Ok(item) } else { Err(no_value()) })
                {
                    Err(Unmet::NoValue(_)) if tries > 0 => self.loosen(ITEM_TRIES - tries),
                    settled => break settled?,
                }
                self.sums.clone_from(&sums);
            };
            if let (Some(draw), Some(plan)) = (&mut self.draw, plan) {
                draw.plan = plan;
            }
            seen.extend(list.is_distinct.then(|| item.clone()));
            items.push(item);
        }
        Ok(items)
    }

    /// Widens the choice for an item that keeps failing.
    fn loosen(&mut self, failures: usize) {
        if let Some(draw) = self.draw.as_mut().filter(|_| failures > 3) {
            let aim = if failures.is_multiple_of(2) { Aim::Varied } else { Aim::ManyTests };
            draw.plan = Plan { size: draw.plan.size.saturating_add(1), bits: Plan::ALL_BITS, aim };
        }
    }

    fn graph(&mut self, graph: &Graph, hint: Option<&Sample>) -> Built<Vec<Sample>> {
        let (first, last) = graph.vertices.ends(&self.scope, 0);
        let (count, wanted) = (self.spend(last - first + 1)?, graph.edges.whole(&self.scope));
        let wanted = self.spend(2 * wanted)? / 2;
        let hints = hint.map_or(&[][..], Sample::items);
        let vertex = |edge: &Sample, end: usize| {
            edge.items()
                .get(end)
                .map_or(0, |vertex| vertex.number().clamp(0, count as i128) as usize)
        };
        let proposed = match &mut self.draw {
            Some(draw) => draw.edges(
                self.tuning.pattern(Place::of(graph, Side::Order)),
                count,
                wanted,
                graph.is_connected,
                graph.is_acyclic,
            ),
            None => hints.iter().map(|edge| [vertex(edge, 0), vertex(edge, 1)]).collect(),
        };
        let was_repeated = std::mem::replace(&mut self.is_repeated, true);
        let edges = graph.settle(count, wanted, &proposed).ok_or_else(no_value).and_then(|edges| {
            let with_extra = |([a, b], place): ([usize; 2], Option<usize>)| {
                let extra = self.shape(
                    &graph.extra,
                    None,
                    place.and_then(|place| hints.get(place)?.items().get(2)),
                )?;
                Ok(Sample::Many(vec![Sample::One(a as i128), Sample::One(b as i128), extra]))
            };
            edges.into_iter().map(with_extra).collect()
        });
        self.is_repeated = was_repeated;
        edges
    }
}

/// What 1 is held as.
fn unit(shape: &Shape) -> i128 {
    if let Shape::Number { decimals, .. } = shape { 10i128.pow(*decimals) } else { 1 }
}

/// Makes values distinct and at most `high`, moving them as little as keeps their order.
fn spread_apart(values: &mut [i128], high: i128) {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    for pair in order.windows(2) {
        values[pair[1]] = values[pair[1]].max(values[pair[0]] + 1);
    }
    for (below_top, &index) in (0..).zip(order.iter().rev()) {
        values[index] = values[index].min(high - below_top);
    }
}
