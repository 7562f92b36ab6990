//! What a block remembers of its earlier rows, alike in making an input and in reading one.

use super::condition::Condition;
use super::expr::Slot;
use super::scope::{Detail, Scope, Series};
use super::{Description, Field, Shape};

impl Description {
    /// The named numbers, letters and words of a row.
    pub(in crate::description) fn columns<'a>(
        &self,
        row: &'a Shape,
    ) -> impl Iterator<Item = (Slot, &'a Field)> {
        let scalars = row.fields().iter().filter(|field| field.shape.is_scalar());
        scalars.filter_map(|field| Some((field.slot?, field)))
    }

    pub(in crate::description) fn is_distinct_column(&self, slot: Slot) -> bool {
        let mut conditions =
            self.variables[slot].rules.iter().map(|&rule| &self.constraints[rule].condition);
        conditions
            .any(|condition| matches!(condition, Condition::Distinct(_, key) if key.len() == 1))
    }

    /// `least` is how much is remembered of a column of which anything is.
    pub(in crate::description) fn open_rows(&self, row: &Shape, least: Detail, scope: &mut Scope) {
        for (slot, _) in self.columns(row) {
            let variable = &self.variables[slot];
            scope.previous[slot] = None;
            scope.series[slot] = Series::new(variable.detail.unwrap_or(least).max(least));
            variable.rules.iter().for_each(|&rule| scope.seen[rule].clear());
        }
    }

    pub(in crate::description) fn close_row(&self, row: &Shape, scope: &mut Scope) {
        for field in row.fields() {
            let Some(slot) = field.slot else { continue };
            let variable = &self.variables[slot];
            let value = scope.values[slot];
            scope.previous[slot] = Some(value);
            if variable.detail.is_some() && !variable.is_length {
                scope.series[slot].push(value);
            }
            for constraint in variable.rules.iter().map(|&rule| &self.constraints[rule]) {
                if let Condition::Distinct(number, key) = &constraint.condition {
                    let key = key.iter().map(|part| part.whole(scope)).collect();
                    scope.seen[*number].insert(key);
                }
            }
        }
    }

    /// The constraints that are settled once all the rows are there.
    pub(in crate::description) fn column_rules(&self, row: &Shape) -> Vec<usize> {
        self.columns(row).flat_map(|(slot, _)| self.variables[slot].element_rules.clone()).collect()
    }
}
