//! Chooses whole columns before their rows are made, for conditions that tie the rows together.

use super::arrange::arrange;
use super::fix::FixTarget;
use super::provider::RowPosition;
use super::{BuildResult, Builder, go_on, no_value};
use crate::description::model::condition::Condition;
use crate::description::model::domain::{Domain, Members};
use crate::description::model::expr::Expr;
use crate::description::model::scope::{Series, SeriesDetail};
use crate::description::model::{ConstraintId, Field, Instance, Shape, Slot};

/// For some variables of a block, the value that is planned for each row.
pub type Columns = Vec<(Slot, Vec<i128>)>;

impl<'a> Builder<'a> {
    /// Starts a block of `count` rows, and plans its columns. `owner` is the variable of its list.
    pub(super) fn open_rows(
        &mut self,
        row: &'a Shape,
        owner: Option<Slot>,
        count: usize,
        hints: &[&Instance],
    ) -> Columns {
        let description = self.description;
        let mut column_constraints = description.column_constraints(row);
        column_constraints.extend(
            owner.iter().flat_map(|&slot| &description.variables[slot].element_constraints),
        );
        let mut columns = self.draw_ordered_columns(row, &column_constraints, count, hints);
        for (index, field) in
            row.fields().iter().enumerate().filter(|(_, field)| field.shape.makes_column())
        {
            let Some(slot) = field.slot else { continue };
            let variable = &description.variables[slot];
            let is_distinct = description.is_distinct_column(slot);
            if !is_distinct && (variable.detail.is_none() || column_constraints.is_empty()) {
                continue;
            }
            let domain = self.unshared(Some(slot), self.column_domain(row, field), Some);
            if domain.is_empty() {
                continue;
            }
            let mut values = match columns.iter().position(|column| column.0 == slot) {
                Some(planned) => columns.remove(planned).1,
                None => self.draw_column(field, &domain, count),
            };
            for (value, hint) in values.iter_mut().zip(hints) {
                *value = hint
                    .items()
                    .get(index)
                    .map_or(*value, |hint| field.shape.condition_value(hint));
            }
            arrange(&mut values, &domain, None, is_distinct);
            self.scope.series[slot] = Series::default().with_values(values.into_iter());
            let ends_here = |&id: &ConstraintId| {
                let queries = description.constraints[id].condition.queries();
                queries.iter().map(|(elements, _)| elements.slot).max() == Some(slot)
            };
            let constraint_ids: Vec<_> =
                column_constraints.iter().copied().filter(ends_here).collect();
            self.fix_elements(
                &FixTarget { slot, domain, varying_shape: None, is_distinct },
                &constraint_ids,
            );
            columns.push((slot, self.scope.series[slot].values().to_vec()));
        }
        description.open_rows(row, SeriesDetail::Positions, &mut self.scope);
        columns
    }

    /// Draws the columns that have to rise or fall. Columns that do so together, such as the ends
    /// of disjoint intervals, are drawn as one sorted run, which is then split up row by row.
    fn draw_ordered_columns(
        &mut self,
        row: &Shape,
        column_constraints: &[ConstraintId],
        count: usize,
        hints: &[&Instance],
    ) -> Columns {
        let description = self.description;
        let mut columns = Columns::new();
        if self.provider.random.is_none() || !hints.is_empty() {
            return columns;
        }
        let in_rows = description
            .columns(row)
            .flat_map(|(slot, _)| &description.variables[slot].constraint_ids);
        for constraint in in_rows.chain(column_constraints).map(|&id| &description.constraints[id])
        {
            let Some(trend) = constraint.trend else { continue };
            let named: Vec<Slot> =
                constraint.condition.parts().into_iter().filter_map(Expr::named_slot).collect();
            let mut fields: Vec<_> = description
                .columns(row)
                .filter(|(slot, field)| named.contains(slot) && field.shape.is_scalar())
                .collect();
            // If any one of several columns may rise, as in an order by two keys, the first does.
            if let Condition::Any(_) = constraint.condition {
                fields.sort_by_key(|(slot, _)| named.iter().position(|named| named == slot));
                fields.truncate(1);
            }
            fields.retain(|(slot, _)| columns.iter().all(|column| column.0 != *slot));
            let Some(&(_, first)) = fields.first() else { continue };
            let domain = self.column_domain(row, first);
            let width = fields.len();
            if domain.is_empty() {
                continue;
            }
            let is_strict = trend.is_strict || description.is_distinct_column(fields[0].0);
            let mut values = self.draw_run(first, &domain, count, width, is_strict);
            if !trend.is_rising {
                values.reverse();
            }
            for (index, (slot, _)) in fields.into_iter().enumerate() {
                columns.push((slot, values.iter().copied().skip(index).step_by(width).collect()));
            }
        }
        columns
    }

    /// Draws a sorted run of `rows * width` values. With `is_strict`, each row is above the last.
    fn draw_run(
        &mut self,
        field: &Field,
        domain: &Domain,
        rows: usize,
        width: usize,
        is_strict: bool,
    ) -> Vec<i128> {
        let (low, high) = domain.packed_ends();
        // The values within a row may have to differ too, so half of the runs rise at every step.
        let is_wide_enough = high - low >= (rows * width) as i128 - 1;
        let random = self.provider.random.as_mut();
        let stride =
            if is_wide_enough && random.is_some_and(|draw| draw.rng.bool()) { 1 } else { width };
        let lift = |index: usize| if is_strict { (index / stride) as i128 } else { 0 };
        let top = (high - lift((rows * width).saturating_sub(1))).max(low);
        let mut values = self.draw_column(field, &Domain::between(low, top), rows * width);
        values.sort_unstable();
        for (index, value) in values.iter_mut().enumerate() {
            *value = domain.unpack(*value + lift(index));
        }
        // Several packed values stand for the same prime.
        arrange(&mut values, domain, None, is_strict && domain.members == Members::Primes);
        values
    }

    /// Returns the values that a field may have in any row.
    fn column_domain(&self, row: &Shape, field: &Field) -> Domain {
        let first = row.fields().iter().filter_map(|field| field.slot).min().unwrap_or(0);
        let varies = |part: &Expr| {
            *part == Expr::Index || part.named_slot().is_some_and(|slot| slot >= first)
        };
        match (&field.shape, field.slot) {
            (Shape::Number { range, decimals, .. }, Some(slot))
                if [&range.low, &range.high]
                    .iter()
                    .any(|end| end.any(&mut |part| varies(part))) =>
            {
                let (low, high) = self.description.remaining_bounds(&self.scope, first)[slot];
                if *decimals == 0 { Domain::between(low, high) } else { Domain::between(1, 0) }
            }
            (shape, _) => shape.domain(&self.scope),
        }
    }

    fn draw_column(&mut self, field: &Field, domain: &Domain, count: usize) -> Vec<i128> {
        if let Shape::Choice { options, effects } = &field.shape {
            return self.draw_opening_words(options, effects, count);
        }
        let is_size = field.slot.is_some_and(|slot| self.description.variables[slot].is_size);
        self.provider.column(&field.shape, is_size, domain, count)
    }

    /// Makes one row, with the values that were planned for it.
    pub(super) fn row(
        &mut self,
        row: &'a Shape,
        columns: &Columns,
        position: RowPosition,
        hint: Option<&Instance>,
    ) -> BuildResult<Instance> {
        for (slot, values) in columns {
            self.provider.planned[*slot] = values.get(position.index).copied();
        }
        let outer = std::mem::replace(&mut self.provider.row, position);
        let built = self.shape(row, None, hint);
        self.provider.row = outer;
        columns.iter().for_each(|(slot, _)| self.provider.planned[*slot] = None);
        built
    }

    /// Checks constraints whose lists are complete, and adds their terms to the totals.
    pub(super) fn check_constraints(&mut self, constraint_ids: &[ConstraintId]) -> BuildResult<()> {
        constraint_ids.iter().try_for_each(|&id| {
            let prior_total = self.reserved_total(id);
            let holds = self.description.constraints[id].holds(&mut self.scope, prior_total);
            go_on()?;
            self.description.add_to_total(id, &mut self.scope);
            self.retry_credit -= if holds { 0 } else { 4 };
            if holds { Ok(()) } else { Err(no_value()) }
        })
    }
}
