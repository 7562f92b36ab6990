//! Makes lists, whose items are either single values or blocks.

use super::arrange::arrange;
use super::choices::Container;
use super::fix::{FixOutcome, FixTarget};
use super::provider::RowPosition;
use super::{BuildResult, Builder, GenerationError, no_value};
use crate::description::generate::draw::{Aim, Plan};
use crate::description::model::condition::Trend;
use crate::description::model::domain::Domain;
use crate::description::model::scope::{Scope, Series};
use crate::description::model::{Instance, List, Order, Shape, Slot, Structure};
use std::collections::HashSet;

/// How often one item of a list is drawn again before giving up.
const ITEM_TRIES: usize = 30;
/// How often a list is fixed. Meeting its conditions may break its order or its grammar, and
/// restoring those may break its conditions again.
const FIX_ROUNDS: usize = 3;
/// How far from the wanted length to search for a length that the list's grammar allows.
const GRAMMAR_SEARCH_DISTANCE: i128 = 1000;

impl<'a> Builder<'a> {
    pub(super) fn list(
        &mut self,
        list: &'a List,
        slot: Option<Slot>,
        hint: Option<&Instance>,
    ) -> BuildResult<Vec<Instance>> {
        let reused = if hint.is_none() { self.provider.reused_word(list) } else { None };
        let hint = hint.or(reused.as_ref());
        let length = self.length(list, slot, hint)?;
        let mut items = self.items(list, slot, length, hint.map_or(&[], Instance::items))?;
        if reused.is_none() {
            self.provider.remember_word(list, &items);
        }
        let Some(slot) = slot else { return Ok(items) };
        let variable = &self.description.variables[slot];
        if variable.detail.is_some() {
            let may_reorder = self.provider.random.is_some() && hint.is_none();
            items = self.meet_conditions(list, slot, items, may_reorder)?;
        }
        self.check_constraints(&variable.element_constraints)?;
        Ok(items)
    }

    /// Changes the items of the list `slot` to meet its conditions, and stores them in the scope.
    fn meet_conditions(
        &mut self,
        list: &'a List,
        slot: Slot,
        mut items: Vec<Instance>,
        may_reorder: bool,
    ) -> BuildResult<Vec<Instance>> {
        let constraint_ids = &self.description.variables[slot].element_constraints;
        let element = list.element();
        self.scope.series[slot] = series_of(list, &items);
        for round in 0..FIX_ROUNDS {
            let target = FixTarget {
                slot,
                domain: self.unshared(Some(slot), element.domain(&self.scope), Some),
                varying_shape: element.depends_on_index().then_some(element),
                is_distinct: list.is_distinct && list.item.is_scalar(),
            };
            match self.fix_elements(&target, constraint_ids) {
                FixOutcome::Unchanged => break,
                FixOutcome::Changed => {}
                // Conditions that no small change meets mostly ask for an order: try both.
                FixOutcome::Failed if round < 2 && may_reorder => {
                    let mut values = series_of(list, &items).values().to_vec();
                    let (low, high) = target.domain.packed_ends();
                    let is_strict = high - low >= values.len() as i128;
                    let trend = Trend { is_rising: round == 0, is_strict };
                    arrange(&mut values, &target.domain, Some(trend), false);
                    self.scope.series[slot] =
                        self.scope.series[slot].with_values(values.into_iter());
                }
                FixOutcome::Failed => return Err(no_value()),
            }
            let values = &mut self.scope.series[slot].values().iter();
            items.iter_mut().for_each(|item| write_back(element, item, values));
            items = self.restore_form(list, slot, &items)?;
            self.scope.series[slot] = series_of(list, &items);
        }
        Ok(items)
    }

    /// Makes changed items distinct, sorted and grammatical again. This draws no random numbers,
    /// and takes nothing from the budget, which has paid for these items already.
    fn restore_form(
        &mut self,
        list: &'a List,
        slot: Slot,
        items: &[Instance],
    ) -> BuildResult<Vec<Instance>> {
        let random = self.provider.random.take();
        let budget = std::mem::replace(&mut self.budget, u64::MAX);
        let restored = self.items(list, Some(slot), items.len(), items);
        self.provider.random = random;
        self.budget = budget;
        restored
    }

    fn length(
        &mut self,
        list: &List,
        slot: Option<Slot>,
        hint: Option<&Instance>,
    ) -> BuildResult<usize> {
        let (low, mut high) = list.length.ends(&self.scope, 0);
        let all_differ =
            list.is_distinct || self.trend_of(slot).is_some_and(|trend| trend.is_strict);
        if all_differ && list.item.is_scalar() && !list.item.depends_on_index() {
            high = self.element_domain(&list.item, slot).count_up_to(high);
        }
        let low = Some(low.max(0)).filter(|&low| low <= high).ok_or_else(no_value)?;
        let mut wanted = self.provider.length(list, hint, low, high).clamp(low, high);
        let is_possible = |length: &i128| {
            (low..=high).contains(length)
                && list.grammar.as_ref().is_none_or(|grammar| grammar.has_length(*length as usize))
        };
        if list.grammar.is_some() {
            let mut near =
                (0..GRAMMAR_SEARCH_DISTANCE).flat_map(|step| [wanted - step, wanted + step]);
            wanted = near.find(is_possible).ok_or_else(no_value)?;
        }
        let length = self.assign(slot, wanted, &Domain::between(low, high))?;
        let length = Some(length).filter(is_possible).ok_or_else(no_value)?;
        if length > i128::from(self.budget) {
            Err(GenerationError::TooLarge)
        } else {
            Ok(length as usize)
        }
    }

    /// The order that a condition asks of the list `slot`, if any does.
    fn trend_of(&self, slot: Option<Slot>) -> Option<Trend> {
        let constraint_ids = &self.description.variables[slot?].element_constraints;
        constraint_ids.iter().find_map(|&id| self.description.constraints[id].trend)
    }

    /// Makes `length` items, in the order that the list has to have.
    fn items(
        &mut self,
        list: &'a List,
        slot: Option<Slot>,
        length: usize,
        hints: &[Instance],
    ) -> BuildResult<Vec<Instance>> {
        let outer = (self.scope.index, self.pending, self.container, self.provider.is_repeated);
        let items = match &list.structure {
            Some(Structure::Parents(parents)) => self.parents(list, parents, length, hints),
            Some(Structure::Shuffled(source, _)) => self.shuffled(list, *source, hints),
            None if list.item.is_scalar() => self.scalars(list, slot, length, hints),
            None => self.blocks(list, slot, length, hints),
        };
        (self.scope.index, self.pending, self.container, self.provider.is_repeated) = outer;
        let mut items = items?;
        let rotation = match &mut self.provider.random {
            _ if !list.is_rotated => 0,
            Some(random) if hints.is_empty() => random.rotation(items.len()),
            // The order starts where it is first broken, which leaves a valid list as it is.
            _ => (1..items.len())
                .find(|&at| list.order.is_broken_by(&items[at - 1], &items[at]))
                .unwrap_or(0),
        };
        match list.order {
            Order::Any => {}
            Order::Rising => items.sort(),
            Order::Falling => items.sort_by(|a, b| b.cmp(a)),
        }
        items.rotate_right(rotation);
        if list.order != Order::Any && !list.item.fields().is_empty() {
            self.replay_rows(list, &items);
        }
        self.check_constraints(&self.description.column_constraints(&list.item))?;
        Ok(items)
    }

    /// Records the rows in the scope again, after sorting has moved them.
    fn replay_rows(&mut self, list: &List, items: &[Instance]) {
        self.description.open_rows(&list.item, Default::default(), &mut self.scope);
        for item in items {
            for (field, value) in list.item.fields().iter().zip(item.items()) {
                if let Some(slot) = field.slot {
                    self.scope.values[slot] = field.shape.condition_value(value);
                }
            }
            self.description.close_row(&list.item, &mut self.scope);
        }
    }

    pub(super) fn scalars(
        &mut self,
        list: &List,
        slot: Option<Slot>,
        length: usize,
        hints: &[Instance],
    ) -> BuildResult<Vec<Instance>> {
        self.spend(length as i128)?;
        let item = &list.item;
        let trend = self.trend_of(slot).filter(|_| hints.is_empty());
        let mut fixed = self.element_domain(item, slot);
        if let Some(slot) = slot.filter(|_| hints.is_empty() && !list.is_distinct) {
            fixed = self.leaving_room(slot, fixed, length);
        }
        let varies = item.depends_on_index();
        let fixed_ends = fixed.packed_ends();
        let domain_at = |scope: &mut Scope, position: usize| {
            scope.index = position as i128 + 1;
            item.stored_domain(scope)
        };
        let mut values = self.provider.draw_elements(list, length, hints, |position| {
            if varies { domain_at(&mut self.scope, position).packed_ends() } else { fixed_ends }
        });
        // The usual case skips the provider for each element, which is much faster.
        let keeps_drawn = hints.is_empty() && self.provider.is_purely_random();
        for (position, value) in values.iter_mut().enumerate() {
            let varying = varies.then(|| domain_at(&mut self.scope, position));
            let domain = varying.as_ref().unwrap_or(&fixed);
            if domain.is_empty() {
                return Err(no_value());
            }
            let wanted = if keeps_drawn {
                domain.unpack(*value)
            } else {
                self.provider.element(list, position, hints.get(position), domain, *value)
            };
            *value = domain.nearest(wanted);
        }
        if !varies {
            arrange(&mut values, &fixed, trend, list.is_distinct);
        }
        if let Some(grammar) = &list.grammar {
            let random = &mut self.provider.random;
            let pick = |count: usize| random.as_mut().map_or(0, |draw| draw.rng.usize(..count));
            grammar.repair(&mut values, fixed.high as usize + 1, pick);
        }
        Ok(values.into_iter().map(Instance::One).collect())
    }

    /// Makes items that are rows, strings or lists. An item that fails is drawn again.
    fn blocks(
        &mut self,
        list: &'a List,
        slot: Option<Slot>,
        length: usize,
        hints: &[Instance],
    ) -> BuildResult<Vec<Instance>> {
        let is_tests =
            self.description.tests.is_some() && list.length.low.as_slot() == self.description.tests;
        self.provider.is_repeated |= !is_tests;
        let outer_pending = self.pending;
        let mut seen = HashSet::new();
        let mut items = Vec::with_capacity(length);
        let plan = self.provider.random.as_ref().map(|draw| draw.plan);
        self.container = Container { held: 0, to_fill: self.provider.rows_to_fill(list, length) };
        let columns = self.open_rows(&list.item, slot, length, &Vec::from_iter(hints));
        let unplanned = Vec::new();
        for position in 0..length {
            self.scope.index = position as i128 + 1;
            self.pending = outer_pending + (length - 1 - position) as i128;
            let totals = self.scope.totals.clone();
            let container = self.container;
            let mut tries = if plan.is_some() { ITEM_TRIES } else { 1 };
            let given = hints
                .get(position)
                .filter(|hint| **hint != Instance::HOLE || !list.item.is_block());
            let reused =
                if given.is_none() { self.provider.reused_row(list, &items) } else { None };
            let mut hint = given.or(reused.as_ref());
            let mut columns = &columns;
            let item = loop {
                let row = RowPosition { index: position, count: length };
                let item = self.row(&list.item, columns, row, hint);
                // Failed and empty items cost something too, or a list could go on for ever.
                self.spend(item.as_ref().map_or(1, |item| item.items().is_empty().into()))?;
                let is_fresh = |item: &Instance| {
                    !(list.ends_at(item) || (list.is_distinct && seen.contains(item)))
                };
                tries -= 1;
                match item.and_then(|item| if is_fresh(&item) { Ok(item) } else { Err(no_value()) })
                {
                    Err(GenerationError::NoValue(_)) if tries > 0 && self.retry_credit > 0 => {
                        self.widen_plan(ITEM_TRIES - tries)
                    }
                    settled => break settled?,
                }
                self.scope.totals.clone_from(&totals);
                self.container = container;
                hint = None;
                // After half of the tries, the planned values are taken to be the obstacle.
                if tries <= ITEM_TRIES / 2 {
                    columns = &unplanned;
                }
            };
            if let (Some(draw), Some(plan)) = (&mut self.provider.random, plan) {
                draw.plan = plan;
            }
            self.description.close_row(&list.item, &mut self.scope);
            if list.is_distinct {
                seen.insert(item.clone());
            }
            items.push(item);
        }
        Ok(items)
    }

    /// Allows larger sizes and values for an item that keeps failing.
    fn widen_plan(&mut self, failures: usize) {
        if let Some(draw) = self.provider.random.as_mut().filter(|_| failures > 3) {
            let aim = if failures.is_multiple_of(2) { Aim::Varied } else { Aim::ManyTests };
            draw.plan = Plan { size: draw.plan.size.saturating_add(1), bits: Plan::ALL_BITS, aim };
        }
    }
}

/// Returns the elements of a list or a matrix as conditions see them.
fn series_of(list: &List, items: &[Instance]) -> Series {
    let element = list.element();
    let mut series = Series::default();
    for item in items {
        if let Instance::Many(row) = item {
            row.iter().for_each(|item| series.push(element.condition_value(item)));
            series.end_row();
        } else {
            series.push(element.condition_value(item));
        }
    }
    series
}

/// The inverse of `series_of` for one item: overwrites its elements with the next `values`.
fn write_back<'a>(
    element: &Shape,
    item: &mut Instance,
    values: &mut impl Iterator<Item = &'a i128>,
) {
    match item {
        Instance::One(stored) => {
            *stored = values.next().map_or(*stored, |&value| element.stored_value(value))
        }
        Instance::Many(row) => row.iter_mut().for_each(|item| write_back(element, item, values)),
    }
}
