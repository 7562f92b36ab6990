//! Tracks the earlier rows of a block, for `prev`, `distinct` and conditions on columns.
//! Generating and reading both use this.

use super::condition::Condition;
use super::scope::{Scope, Series, SeriesDetail};
use super::{ConstraintId, Description, Field, Shape, Slot};

impl Description {
    /// Returns the named numbers, letters, words and choices of a row.
    pub(in crate::description) fn columns<'a>(
        &self,
        row: &'a Shape,
    ) -> impl Iterator<Item = (Slot, &'a Field)> {
        let fields = row.fields().iter().filter(|field| field.shape.makes_column());
        fields.filter_map(|field| Some((field.slot?, field)))
    }

    pub(in crate::description) fn is_distinct_column(&self, slot: Slot) -> bool {
        let mut conditions =
            self.variables[slot].constraint_ids.iter().map(|&id| &self.constraints[id].condition);
        conditions
            .any(|condition| matches!(condition, Condition::Distinct(_, key) if key.len() == 1))
    }

    /// Starts a block by forgetting its earlier rows. At least `min_detail` will be remembered of
    /// each column that a bound or a condition uses.
    pub(in crate::description) fn open_rows(
        &self,
        row: &Shape,
        min_detail: SeriesDetail,
        scope: &mut Scope,
    ) {
        for (slot, _) in self.columns(row) {
            let variable = &self.variables[slot];
            scope.previous[slot] = None;
            scope.series[slot] = Series::new(variable.detail.unwrap_or(min_detail).max(min_detail));
            variable.constraint_ids.iter().for_each(|&id| scope.seen[id].clear());
        }
    }

    /// Records the values in the scope as a finished row.
    pub(in crate::description) fn close_row(&self, row: &Shape, scope: &mut Scope) {
        for field in row.fields() {
            let Some(slot) = field.slot else { continue };
            let variable = &self.variables[slot];
            let value = scope.values[slot];
            scope.previous[slot] = Some(value);
            if variable.detail.is_some() && !variable.is_length {
                scope.series[slot].push(value);
            }
            for constraint in variable.constraint_ids.iter().map(|&id| &self.constraints[id]) {
                if let Condition::Distinct(number, key) = &constraint.condition {
                    let key = key.iter().map(|part| part.eval_integer(scope)).collect();
                    scope.seen[*number].insert(key);
                }
            }
        }
    }

    /// Returns the constraints that can be checked once all the rows are known.
    pub(in crate::description) fn column_constraints(&self, row: &Shape) -> Vec<ConstraintId> {
        self.columns(row)
            .flat_map(|(slot, _)| self.variables[slot].element_constraints.clone())
            .collect()
    }
}
