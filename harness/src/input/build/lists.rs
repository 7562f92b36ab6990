//! Makes lists, of values or of blocks.

use super::{Builder, Built, Unmet, no_value, unit};
use crate::input::dials::{Place, Side};
use crate::input::draw::{Aim, Draw, Plan};
use crate::input::expr::Slot;
use crate::input::model::{List, Sample};
use std::collections::HashSet;

/// How often one item of a list is drawn again before giving up.
const ITEM_TRIES: usize = 30;

impl Builder<'_> {
    pub(super) fn list(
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
