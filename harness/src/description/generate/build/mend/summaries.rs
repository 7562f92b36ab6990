//! Meets conditions on a sum, an extreme or a count, by changing many elements.

use super::{Mender, Occurrence};
use crate::description::generate::build::lists::spread_apart;
use crate::description::generate::build::solve::candidates;
use crate::description::model::domain::Domain;
use crate::description::model::expr::Query;
use std::collections::HashSet;

impl Mender<'_, '_> {
    /// The gap of an instance, with those of all rules on the whole, which are not to be undone.
    fn whole_gap(&mut self, occurrence: Occurrence) -> i128 {
        (0..self.rules.len()).fold(self.gap(occurrence), |sum, rule| {
            let is_on_whole =
                self.rules[rule].extents == [1, 1] && !self.rules[rule].summaries.is_empty();
            if is_on_whole && rule != occurrence.0 {
                sum.saturating_add(self.gap((rule, [1, 1])))
            } else {
                sum
            }
        })
    }

    /// Meets an instance that speaks of a sum, an extreme or a count.
    pub(super) fn change_many(&mut self, occurrence: Occurrence, last_check: u64) -> bool {
        let summaries = &self.rules[occurrence.0].summaries;
        if summaries.is_empty() {
            return false;
        }
        let only_counts = summaries.iter().all(|summary| matches!(summary, Query::Count(_)));
        let has_extreme =
            summaries.iter().any(|summary| matches!(summary, Query::Least | Query::Most));
        if !only_counts && (self.draw.is_some() || has_extreme) {
            // Stopping short of the cap leaves the rest to single elements, which meet it exactly.
            let stops_short = !has_extreme
                && self.draw.as_mut().is_some_and(|draw| !draw.scatters() || draw.rng.bool());
            let Domain { low, high, .. } = self.target.domain;
            for anchor in
                [0.max(low).min(high), low, high].into_iter().skip(usize::from(!has_extreme))
            {
                self.squeeze(occurrence, anchor, stops_short, has_extreme);
            }
        }
        let count = self.values().len();
        // A stride with no factor in common with the count visits each element once.
        let (start, stride) = match &mut self.draw {
            Some(draw) => (draw.rng.usize(..count.max(1)), 2_147_483_647),
            None => (count.saturating_sub(1), count.saturating_sub(1)),
        };
        let mut useless = HashSet::new();
        let mut gap = self.whole_gap(occurrence);
        for at in (0..count).map(|step| (start + step * stride) % count) {
            if self.gap(occurrence) == 0 || self.checks > last_check {
                break;
            } else if !useless.contains(&self.values()[at]) {
                gap = self.narrow_gap(occurrence, at, gap, only_counts, &mut useless);
            }
        }
        self.gap(occurrence) == 0
    }

    /// Halves every element's distance from `anchor` while that helps, which keeps their pattern.
    fn squeeze(
        &mut self,
        occurrence: Occurrence,
        anchor: i128,
        stops_short: bool,
        has_extreme: bool,
    ) {
        let slot = self.target.slot;
        let mut gap = self.whole_gap(occurrence);
        while gap > 0 {
            // A sum that half of the elements can meet leaves the others as they are.
            let spread = self
                .values()
                .iter()
                .fold(0, |sum: i128, value| sum.saturating_add((value - anchor).abs()));
            if !has_extreme && self.unit == 1 && gap <= spread / 2 {
                break;
            }
            let mut halved = self.values().to_vec();
            self.checks += halved.len() as u64;
            for (at, value) in halved.iter_mut().enumerate() {
                *value = self.domain(at).nearest(anchor + (*value - anchor) / 2);
            }
            if self.target.is_distinct {
                spread_apart(&mut halved, self.target.domain.high);
            }
            let halved = self.scope.series[slot].with_values(halved.into_iter());
            let before = std::mem::replace(&mut self.scope.series[slot], halved);
            let narrower = self.whole_gap(occurrence);
            if narrower >= gap || (narrower == 0 && stops_short) {
                self.scope.series[slot] = before;
                break;
            }
            gap = narrower;
        }
        self.find_holders();
    }

    /// Gives one element the value that leaves the least gap, and returns that gap.
    fn narrow_gap(
        &mut self,
        occurrence: Occurrence,
        at: usize,
        gap: i128,
        only_counts: bool,
        useless: &mut HashSet<i128>,
    ) -> i128 {
        let old = self.values()[at];
        let domain = self.domain(at);
        let mut kept = self.touching(at);
        kept.retain(|&other| other.0 != occurrence.0 && self.gap(other) == 0);
        let mut best = (gap, old);
        let mut is_hindered = self.target.moving.is_some();
        let mut offer = |own: &mut Self, value: i128, best: &mut (i128, i128)| {
            own.put(at, value);
            let gap = own.whole_gap(occurrence);
            if gap < best.0 {
                let fits = !own.holders.contains_key(&value)
                    && kept.iter().all(|&other| own.gap(other) == 0);
                if fits { *best = (gap, value) } else { is_hindered = true }
            }
        };
        if let Some(draw) = self.draw.as_mut().filter(|_| only_counts) {
            let value = draw.any_of(&domain, self.unit);
            offer(self, value, &mut best);
        }
        if best.0 == gap {
            let mut marks = self.marks(occurrence, at, old, &domain);
            marks.push(old);
            marks.extend(
                kept.iter()
                    .flat_map(|&other| self.marks(other, at, old, &domain))
                    .collect::<Vec<_>>(),
            );
            candidates(old, &domain, &marks)
                .into_iter()
                .for_each(|value| offer(self, value, &mut best));
        }
        useless.extend((best.0 == gap && !is_hindered).then_some(old));
        self.commit(at, old, best.1);
        best.0
    }
}
