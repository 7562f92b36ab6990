//! Makes lists, of values or of blocks.

use super::mend::{Mended, Target};
use super::{Builder, Built, Unmet, no_value, unit};
use crate::description::generate::draw::{Aim, Plan};
use crate::description::generate::parameters::{Place, Side};
use crate::description::model::condition::Trend;
use crate::description::model::domain::Domain;
use crate::description::model::expr::Slot;
use crate::description::model::scope::{Scope, Series};
use crate::description::model::{Instance, Layout, List, Order, Shape};
use std::collections::HashSet;

/// How often one item of a list is drawn again before giving up.
const ITEM_TRIES: usize = 30;
/// Meeting a list's conditions may upset its form, and restoring that its conditions.
const MENDS: usize = 3;
/// How far from the wanted length one that a pattern has is looked for.
const GRAMMAR_REACH: i128 = 1000;

impl<'a> Builder<'a> {
    pub(super) fn list(
        &mut self,
        list: &'a List,
        slot: Option<Slot>,
        hint: Option<&Instance>,
    ) -> Built<Vec<Instance>> {
        let recalled = if hint.is_none() { self.recall_word(list) } else { None };
        let hint = hint.or(recalled.as_ref());
        let length = self.length(list, slot, hint)?;
        let mut items = self.items(list, slot, length, hint.map_or(&[], Instance::items))?;
        if recalled.is_none() {
            self.note_word(list, &items);
        }
        let Some(slot) = slot else { return Ok(items) };
        let rules = &self.description.variables[slot].element_rules;
        for mends in (0..=MENDS).take_while(|_| self.description.variables[slot].detail.is_some()) {
            self.scope.series[slot] = series_of(list, &items);
            let element = list.element();
            let moving = element.depends_on_index().then_some(element);
            let is_distinct = list.is_distinct && list.item.is_scalar();
            let target = Target { slot, domain: element.domain(&self.scope), moving, is_distinct };
            match (mends < MENDS).then(|| self.mend(&target, rules)) {
                Some(Mended::Changed) => {}
                // Conditions that no small change meets mostly ask for some order.
                Some(Mended::Failed) if mends < 2 && self.draw.is_some() && hint.is_none() => {
                    let mut values = series_of(list, &items).values().to_vec();
                    let (low, high) = target.domain.packed_ends();
                    let is_rising = mends == 0;
                    let trend = Trend { is_rising, is_strict: high - low >= values.len() as i128 };
                    arrange(&mut values, &target.domain, Some(trend), false);
                    self.scope.series[slot] =
                        self.scope.series[slot].with_values(values.into_iter());
                }
                Some(Mended::Failed) => return Err(no_value()),
                _ => break,
            }
            let values = &mut self.scope.series[slot].values().iter();
            items.iter_mut().for_each(|item| write_back(element, item, values));
            // The same values are not paid for twice.
            let draw = self.draw.take();
            let budget = std::mem::replace(self.budget, u64::MAX);
            let restored = self.items(list, Some(slot), length, &items);
            (self.draw, *self.budget) = (draw, budget);
            items = restored?;
        }
        self.settle(rules).map(|()| items)
    }

    fn length(&mut self, list: &List, slot: Option<Slot>, hint: Option<&Instance>) -> Built<usize> {
        let (low, mut high) = list.length.ends(&self.scope, 0);
        if list.item.is_scalar()
            && (list.is_distinct || self.trend_of(slot).is_some_and(|trend| trend.is_strict))
        {
            let (least, most) = list.item.places(&self.scope).packed_ends();
            high = if list.item.depends_on_index() {
                high
            } else {
                high.min((most - least + 1).max(0))
            };
        }
        let low = Some(low.max(0)).filter(|&low| low <= high).ok_or_else(no_value)?;
        let level = self.tuning.level(Place::of(list, Side::Length));
        let lacks_words = self.lacks_words(list);
        let wanted = match (hint, &mut self.draw) {
            (Some(hint), _) => hint.items().len() as i128,
            _ if low == high || lacks_words => low,
            (_, Some(draw)) => {
                let length = draw.size(low, high);
                level.map_or(length, |level| level.within(low, length))
            }
            (_, None) => self.simplest(low, high),
        };
        let mut wanted = wanted.clamp(low, high);
        let is_possible = |length: &i128| {
            (low..=high).contains(length)
                && list.grammar.as_ref().is_none_or(|own| own.has_length(*length as usize))
        };
        if list.grammar.is_some() {
            let mut near = (0..GRAMMAR_REACH).flat_map(|step| [wanted - step, wanted + step]);
            wanted = near.find(is_possible).ok_or_else(no_value)?;
        }
        let length = self.assign(slot, wanted, &Domain::between(low, high))?;
        let length = Some(length).filter(is_possible).ok_or_else(no_value)?;
        if length > i128::from(*self.budget) { Err(Unmet::TooLarge) } else { Ok(length as usize) }
    }

    fn trend_of(&self, slot: Option<Slot>) -> Option<Trend> {
        let rules = &self.description.variables[slot?].element_rules;
        rules.iter().find_map(|&rule| self.description.constraints[rule].trend)
    }

    fn items(
        &mut self,
        list: &'a List,
        slot: Option<Slot>,
        length: usize,
        hints: &[Instance],
    ) -> Built<Vec<Instance>> {
        let outer = (self.scope.index, self.pending, self.is_repeated);
        let items = if list.item.is_scalar() {
            self.scalars(list, slot, length, hints)
        } else {
            self.compounds(list, slot, length, hints)
        };
        (self.scope.index, self.pending, self.is_repeated) = outer;
        let mut items = items?;
        match list.order {
            Order::Any => {}
            Order::Rising => items.sort(),
            Order::Falling => items.sort_by(|a, b| b.cmp(a)),
        }
        if list.order != Order::Any && !list.item.fields().is_empty() {
            self.replay_rows(list, &items);
        }
        self.settle(&self.description.column_rules(&list.item)).map(|()| items)
    }

    /// Sorting moved the rows, so what is remembered of them is gathered again.
    fn replay_rows(&mut self, list: &List, items: &[Instance]) {
        self.description.open_rows(&list.item, Default::default(), &mut self.scope);
        for item in items {
            for (field, value) in list.item.fields().iter().zip(item.items()) {
                field
                    .slot
                    .into_iter()
                    .for_each(|slot| self.scope.values[slot] = field.shape.value_of(value));
            }
            self.description.close_row(&list.item, &mut self.scope);
        }
    }

    fn scalars(
        &mut self,
        list: &List,
        slot: Option<Slot>,
        length: usize,
        hints: &[Instance],
    ) -> Built<Vec<Instance>> {
        self.spend(length as i128)?;
        let item = &list.item;
        let trend = self.trend_of(slot).filter(|_| hints.is_empty());
        let fixed = item.places(&self.scope);
        let is_moving = item.depends_on_index();
        let fixed_ends = fixed.packed_ends();
        let moving = |scope: &mut Scope, position: usize| {
            scope.index = position as i128 + 1;
            item.places(scope)
        };
        let place = Place::of(list, Side::Order);
        let mut values = match &mut self.draw {
            Some(draw)
                if hints.len() < length || length == 0 || hints.contains(&Instance::HOLE) =>
            {
                let ends = |position| {
                    if is_moving {
                        moving(&mut self.scope, position).packed_ends()
                    } else {
                        fixed_ends
                    }
                };
                draw.values(self.tuning.pattern(place), length, unit(item), ends)
            }
            _ => vec![0; length],
        };
        let is_plain = hints.is_empty() && self.draw.is_some() && self.tuning.0.is_empty();
        for (position, value) in values.iter_mut().enumerate() {
            let own = is_moving.then(|| moving(&mut self.scope, position));
            let domain = own.as_ref().unwrap_or(&fixed);
            if domain.is_empty() {
                return Err(no_value());
            }
            *value = domain.unpack(*value);
            if !is_plain {
                *value =
                    self.element(list, position, hints.get(position), domain).unwrap_or(*value);
                self.note_number(item, *value);
            }
            *value = domain.nearest(*value);
        }
        if !is_moving {
            arrange(&mut values, &fixed, trend, list.is_distinct);
        }
        if let Some(grammar) = &list.grammar {
            let pick = |count: usize| self.draw.as_mut().map_or(0, |draw| draw.rng.usize(..count));
            grammar.mend(&mut values, fixed.high as usize + 1, pick);
        }
        Ok(values.into_iter().map(Instance::One).collect())
    }

    /// The value of an element, if something other than the draw decides it.
    fn element(
        &mut self,
        list: &List,
        position: usize,
        hint: Option<&Instance>,
        domain: &Domain,
    ) -> Option<i128> {
        let (low, high) = domain.packed_ends();
        match (hint, self.tuning.level(Place::of(list, Side::Element(position)))) {
            (Some(&Instance::One(value)), _) => Some(value),
            (_, Some(level)) => Some(domain.unpack(level.within(low, high))),
            _ if self.draw.is_none() => Some(domain.unpack(self.simplest(low, high))),
            _ if list.layout == Layout::Joined => None,
            _ => self
                .dialled_number(Place::of(list, Side::Order), domain)
                .or_else(|| self.dialled_number(Place::of(list, Side::Element(position)), domain)),
        }
    }

    fn compounds(
        &mut self,
        list: &'a List,
        slot: Option<Slot>,
        length: usize,
        hints: &[Instance],
    ) -> Built<Vec<Instance>> {
        let is_tests =
            self.description.tests.is_some() && list.length.low.as_slot() == self.description.tests;
        self.is_repeated |= !is_tests;
        let outer_pending = self.pending;
        let mut seen = HashSet::new();
        let mut items = Vec::with_capacity(length);
        let plan = self.draw.as_ref().map(|draw| draw.plan);
        let columns = self.open_rows(&list.item, slot, length, &Vec::from_iter(hints));
        let unplanned = Vec::new();
        for position in 0..length {
            (self.scope.index, self.pending) =
                (position as i128 + 1, outer_pending + (length - 1 - position) as i128);
            let totals = self.scope.totals.clone();
            let mut tries = if plan.is_some() { ITEM_TRIES } else { 1 };
            let given = hints
                .get(position)
                .filter(|hint| **hint != Instance::HOLE || !list.item.is_block());
            let recalled = if given.is_none() { self.recall_row(list, &items) } else { None };
            let mut hint = given.or(recalled.as_ref());
            let mut columns = &columns;
            let item = loop {
                // An empty item costs something too, or a list of them could go on for ever.
                let item = self.row(&list.item, columns, (position, length), hint);
                self.spend(item.as_ref().map_or(1, |item| item.items().is_empty().into()))?;
                let is_fresh = |item: &Instance| {
                    !(list.ends_at(item) || (list.is_distinct && seen.contains(item)))
                };
                tries -= 1;
                match item.and_then(|item| if is_fresh(&item) { Ok(item) } else { Err(no_value()) })
                {
                    Err(Unmet::NoValue(_)) if tries > 0 && self.patience > 0 => {
                        self.loosen(ITEM_TRIES - tries)
                    }
                    settled => break settled?,
                }
                self.scope.totals.clone_from(&totals);
                (hint, columns) = (None, if tries > ITEM_TRIES / 2 { columns } else { &unplanned });
            };
            if let (Some(draw), Some(plan)) = (&mut self.draw, plan) {
                draw.plan = plan;
            }
            self.description.close_row(&list.item, &mut self.scope);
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
}

fn series_of(list: &List, items: &[Instance]) -> Series {
    let element = list.element();
    let mut series = Series::default();
    for item in items {
        if let Instance::Many(row) = item {
            row.iter().for_each(|item| series.push(element.value_of(item)));
            series.end_row();
        } else {
            series.push(element.value_of(item));
        }
    }
    series
}

fn write_back<'a>(
    element: &Shape,
    item: &mut Instance,
    values: &mut impl Iterator<Item = &'a i128>,
) {
    match item {
        Instance::One(place) => {
            *place = values.next().map_or(*place, |&value| element.place_of(value))
        }
        Instance::Many(row) => row.iter_mut().for_each(|item| write_back(element, item, values)),
    }
}

/// Makes values distinct if they are to be, and puts them in the order of a trend.
pub(super) fn arrange(
    values: &mut [i128],
    domain: &Domain,
    trend: Option<Trend>,
    is_distinct: bool,
) {
    if is_distinct || trend.is_some_and(|trend| trend.is_strict) {
        values.iter_mut().for_each(|value| *value = domain.pack(domain.nearest(*value)));
        spread_apart(values, domain.packed_ends().1);
        values.iter_mut().for_each(|value| *value = domain.nearest(domain.unpack(*value)));
    }
    match trend {
        Some(Trend { is_rising: true, .. }) => values.sort_unstable(),
        Some(_) => values.sort_unstable_by(|a, b| b.cmp(a)),
        None => {}
    }
}

/// Makes values distinct and at most `high`, moving them as little as keeps their order.
pub(super) fn spread_apart(values: &mut [i128], high: i128) {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    for pair in order.windows(2) {
        values[pair[1]] = values[pair[1]].max(values[pair[0]] + 1);
    }
    for (below_top, &index) in (0..).zip(order.iter().rev()) {
        values[index] = values[index].min(high - below_top);
    }
}
