//! Chooses whole columns before their rows are made, where conditions tie the rows together.

use super::lists::arrange;
use super::mend::Target;
use super::{Builder, Built, no_value, unit};
use crate::description::model::condition::Condition;
use crate::description::model::domain::Domain;
use crate::description::model::expr::{Expr, Slot};
use crate::description::model::scope::{Detail, Series};
use crate::description::model::{Field, Instance, Shape};

/// For some variables of a block, the value that each row is to have.
pub type Columns = Vec<(Slot, Vec<i128>)>;

impl<'a> Builder<'a> {
    /// Begins a block of `count` rows, whose list has the name `owner`.
    pub(super) fn open_rows(
        &mut self,
        row: &'a Shape,
        owner: Option<Slot>,
        count: usize,
        hints: &[&Instance],
    ) -> Columns {
        let description = self.description;
        let mut on_whole = description.column_rules(row);
        on_whole.extend(owner.iter().flat_map(|&slot| &description.variables[slot].element_rules));
        let mut columns = self.follow_trends(row, &on_whole, count, hints);
        for (place, field) in
            row.fields().iter().enumerate().filter(|(_, field)| field.shape.is_scalar())
        {
            let Some(slot) = field.slot else { continue };
            let variable = &description.variables[slot];
            let is_distinct = description.is_distinct_column(slot);
            if !is_distinct && (variable.detail.is_none() || on_whole.is_empty()) {
                continue;
            }
            let domain = self.column_domain(row, field);
            if domain.is_empty() {
                continue;
            }
            let mut values = match columns.iter().position(|column| column.0 == slot) {
                Some(planned) => columns.remove(planned).1,
                None => self.draw_column(field, &domain, count),
            };
            for (value, hint) in values.iter_mut().zip(hints) {
                *value = hint.items().get(place).map_or(*value, |hint| field.shape.value_of(hint));
            }
            arrange(&mut values, &domain, None, is_distinct);
            self.scope.series[slot] = Series::default().with_values(values.into_iter());
            let ends_here = |&rule: &usize| {
                let queries = description.constraints[rule].condition.queries();
                queries.iter().map(|(elements, _)| elements.slot).max() == Some(slot)
            };
            let rules: Vec<usize> = on_whole.iter().copied().filter(ends_here).collect();
            self.mend(&Target { slot, domain, moving: None, is_distinct }, &rules);
            columns.push((slot, self.scope.series[slot].values().to_vec()));
        }
        description.open_rows(row, Detail::Positions, &mut self.scope);
        columns
    }

    /// Draws the columns that rise or fall together as one sorted run, dealt out row by row.
    fn follow_trends(
        &mut self,
        row: &Shape,
        on_whole: &[usize],
        count: usize,
        hints: &[&Instance],
    ) -> Columns {
        let description = self.description;
        let mut columns = Columns::new();
        if self.draw.is_none() || !hints.is_empty() {
            return columns;
        }
        let in_rows =
            description.columns(row).flat_map(|(slot, _)| &description.variables[slot].rules);
        for constraint in in_rows.chain(on_whole).map(|&rule| &description.constraints[rule]) {
            let Some(trend) = constraint.trend else { continue };
            let named: Vec<Slot> =
                constraint.condition.parts().into_iter().filter_map(Expr::named).collect();
            let mut fields: Vec<_> =
                description.columns(row).filter(|(slot, _)| named.contains(slot)).collect();
            // Where one of several may rise, as in an order by two keys, the first that is named does.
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
            for (place, (slot, _)) in fields.into_iter().enumerate() {
                columns.push((slot, values.iter().copied().skip(place).step_by(width).collect()));
            }
        }
        columns
    }

    /// Rows of `width` values that never fall, and if `is_strict` rise from each row to the next.
    fn draw_run(
        &mut self,
        field: &Field,
        domain: &Domain,
        rows: usize,
        width: usize,
        is_strict: bool,
    ) -> Vec<i128> {
        let (low, high) = domain.packed_ends();
        // The values of one row may have to differ as well, so half of the runs rise throughout.
        let has_room = high - low >= (rows * width) as i128 - 1;
        let stride = if has_room && self.draw.as_mut().is_some_and(|draw| draw.rng.bool()) {
            1
        } else {
            width
        };
        let lift = |place: usize| if is_strict { (place / stride) as i128 } else { 0 };
        let top = (high - lift((rows * width).saturating_sub(1))).max(low);
        let mut values = self.draw_column(field, &Domain::between(low, top), rows * width);
        values.sort_unstable();
        values
            .into_iter()
            .enumerate()
            .map(|(place, value)| domain.unpack(value + lift(place)))
            .collect()
    }

    /// The values that a field may have in any row.
    fn column_domain(&self, row: &Shape, field: &Field) -> Domain {
        let first = row.fields().iter().filter_map(|field| field.slot).min().unwrap_or(0);
        let is_moving =
            |part: &Expr| *part == Expr::Index || part.named().is_some_and(|slot| slot >= first);
        match (&field.shape, field.slot) {
            (Shape::Number { range, decimals, .. }, Some(slot))
                if [&range.low, &range.high]
                    .iter()
                    .any(|end| end.any(&mut |part| is_moving(part))) =>
            {
                let (low, high) = self.description.outlook(&self.scope, first)[slot];
                if *decimals == 0 { Domain::between(low, high) } else { Domain::between(1, 0) }
            }
            (shape, _) => shape.domain(&self.scope),
        }
    }

    fn draw_column(&mut self, field: &Field, domain: &Domain, count: usize) -> Vec<i128> {
        let (low, high) = domain.packed_ends();
        let Some(draw) = &mut self.draw else {
            return (0..count).map(|_| domain.unpack(self.simplest(low, high))).collect();
        };
        let is_size = field.slot.is_some_and(|slot| self.description.variables[slot].is_size);
        let high = if is_size { draw.size(low, high) } else { high };
        let values = draw.values(None, count, unit(&field.shape), |_| (low, high));
        values.into_iter().map(|value| domain.unpack(value.clamp(low, high))).collect()
    }

    /// Makes the row at `position`, with the values that were chosen for it.
    pub(super) fn row(
        &mut self,
        row: &'a Shape,
        columns: &Columns,
        (position, count): (usize, usize),
        hint: Option<&Instance>,
    ) -> Built<Instance> {
        for (slot, values) in columns {
            self.planned[*slot] = values.get(position).copied();
        }
        let outer = std::mem::replace(&mut self.row, (position, count));
        let built = self.shape(row, None, hint);
        self.row = outer;
        columns.iter().for_each(|(slot, _)| self.planned[*slot] = None);
        built
    }

    /// Checks rules whose lists are complete.
    pub(super) fn settle(&mut self, rules: &[usize]) -> Built<()> {
        rules.iter().try_for_each(|&rule| {
            let added = self.added(rule);
            let holds = self.description.constraints[rule].holds(&mut self.scope, added);
            self.description.count_in(rule, &mut self.scope);
            self.patience -= if holds { 0 } else { 4 };
            if holds { Ok(()) } else { Err(no_value()) }
        })
    }
}
