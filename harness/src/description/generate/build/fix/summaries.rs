//! Meets conditions on a sum, an extreme or a count, by changing many elements.

use super::{ElementFixer, Occurrence};
use crate::base::stop;
use crate::description::generate::build::arrange::spread_apart;
use crate::description::generate::build::solve::candidates;
use crate::description::model::domain::Domain;
use crate::description::model::expr::Query;
use std::collections::HashSet;

impl ElementFixer<'_, '_> {
    /// The violation of an occurrence plus that of every constraint on the whole list, so that
    /// meeting one does not break another.
    fn total_violation(&mut self, occurrence: Occurrence) -> i128 {
        (0..self.constraints.len()).fold(self.violation(occurrence), |sum, constraint| {
            let is_summary = self.constraints[constraint].extents == [1, 1]
                && !self.constraints[constraint].summaries.is_empty();
            if is_summary && constraint != occurrence.constraint {
                sum.saturating_add(self.violation(Occurrence { constraint, each: [1, 1] }))
            } else {
                sum
            }
        })
    }

    /// Tries to meet an occurrence that uses a sum, an extreme or a count, and returns whether it
    /// holds. It gives up once the count of checks passes `last_check`.
    pub(super) fn change_many(&mut self, occurrence: Occurrence, last_check: Option<u64>) -> bool {
        let summaries = &self.constraints[occurrence.constraint].summaries;
        if summaries.is_empty() {
            return false;
        }
        let only_counts =
            summaries.iter().all(|summary| matches!(summary, Query::Count(_) | Query::Digest));
        let has_extreme =
            summaries.iter().any(|summary| matches!(summary, Query::Least | Query::Most));
        if !only_counts && (self.draw.is_some() || has_extreme) {
            // If squeezing stops short of a cap, single elements then meet that cap exactly.
            let stops_short = !has_extreme
                && self
                    .draw
                    .as_mut()
                    .is_some_and(|draw| !draw.redraws_rejected() || draw.rng.bool());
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
        // The values whose elements gain nothing from a change.
        let mut useless = HashSet::new();
        let mut violation = self.total_violation(occurrence);
        for index in (0..count).map(|step| (start + step * stride) % count) {
            let is_over = last_check.is_some_and(|last| self.checks > last) || stop::is_requested();
            if self.violation(occurrence) == 0 || is_over {
                break;
            } else if !useless.contains(&self.values()[index]) {
                violation =
                    self.improve_element(occurrence, index, violation, only_counts, &mut useless);
            }
        }
        self.violation(occurrence) == 0
    }

    /// Halves every element's distance from `anchor` for as long as that helps. This keeps the
    /// pattern of the values. With `stops_short`, the halving that would meet the condition is
    /// undone.
    fn squeeze(
        &mut self,
        occurrence: Occurrence,
        anchor: i128,
        stops_short: bool,
        has_extreme: bool,
    ) {
        let slot = self.target.slot;
        let mut violation = self.total_violation(occurrence);
        while violation > 0 {
            // If changing about half of the elements can meet a sum, the others stay as they are.
            let spread = self
                .values()
                .iter()
                .fold(0, |sum: i128, value| sum.saturating_add((value - anchor).abs()));
            if !has_extreme && self.unit == 1 && violation <= spread / 2 {
                break;
            }
            let mut halved = self.values().to_vec();
            self.checks += halved.len() as u64;
            for (index, value) in halved.iter_mut().enumerate() {
                *value = self.domain(index).nearest(anchor + (*value - anchor) / 2);
            }
            if self.target.is_distinct {
                spread_apart(&mut halved, self.target.domain.high);
            }
            let halved = self.scope.series[slot].with_values(halved.into_iter());
            let before = std::mem::replace(&mut self.scope.series[slot], halved);
            let reduced = self.total_violation(occurrence);
            if reduced >= violation || (reduced == 0 && stops_short) {
                self.scope.series[slot] = before;
                break;
            }
            violation = reduced;
        }
        self.index_values();
    }

    /// Gives one element the value that leaves the smallest violation, and returns that violation.
    /// If no value helps, and no other constraint is the reason, its value is added to `useless`.
    fn improve_element(
        &mut self,
        occurrence: Occurrence,
        index: usize,
        violation: i128,
        only_counts: bool,
        useless: &mut HashSet<i128>,
    ) -> i128 {
        let old = self.values()[index];
        let domain = self.domain(index);
        let mut kept = self.occurrences_naming(index);
        kept.retain(|&other| {
            other.constraint != occurrence.constraint && self.violation(other) == 0
        });
        let mut best = (violation, old);
        let mut is_hindered = self.target.varying_shape.is_some();
        let mut consider = |fixer: &mut Self, value: i128, best: &mut (i128, i128)| {
            fixer.put(index, value);
            let violation = fixer.total_violation(occurrence);
            if violation < best.0 {
                let fits = !fixer.index_of_value.contains_key(&value)
                    && kept.iter().all(|&other| fixer.violation(other) == 0);
                if fits { *best = (violation, value) } else { is_hindered = true }
            }
        };
        if let Some(draw) = self.draw.as_mut().filter(|_| only_counts) {
            let value = draw.uniform_value(&domain, self.unit);
            consider(self, value, &mut best);
        }
        if best.0 == violation {
            let mut critical = self.critical_values(occurrence, index, old, &domain);
            critical.push(old);
            for &other in &kept {
                critical.extend(self.critical_values(other, index, old, &domain));
            }
            candidates(old, &domain, &critical)
                .into_iter()
                .for_each(|value| consider(self, value, &mut best));
        }
        if best.0 == violation && !is_hindered {
            useless.insert(old);
        }
        self.commit(index, old, best.1);
        best.0
    }
}
