//! Declares names, and finds what a name stands for: a number, a list, or a column of a block.

use super::shapes::order_of;
use super::{Resolved, Resolver};
use crate::base::text::escape::brief;
use crate::base::text::suggestion;
use crate::description::model::condition::{Condition, Relation};
use crate::description::model::expr::{Elements, Expr, Operator, Query, is_text_code};
use crate::description::model::scope::{Scope, SeriesDetail};
use crate::description::model::{HUGE, List, Order, Range, Shape, Slot, Subset, Variable};
use crate::description::syntax::lex::Mistake;
use crate::description::syntax::tree::{self, Modifier, Span, Text};

/// A block that is being resolved.
pub(super) struct Block {
    /// How many names were visible when it began.
    pub visible: usize,
    /// Whether it is one of many rows, so that its conditions may refer to the previous row.
    pub is_row: bool,
}

impl Resolver<'_> {
    pub(super) fn declare(&mut self, name: &str, range: Range, decimals: u32) -> Slot {
        let bounds = if decimals == 0 {
            (self.bounds(&range.low).0, self.bounds(&range.high).1)
        } else {
            (-HUGE, HUGE)
        };
        let slot = self.variables.len();
        self.variables.push(Variable {
            name: name.to_string(),
            range,
            decimals,
            bounds,
            is_size: false,
            is_hidden: false,
            is_length: false,
            is_label: false,
            first_inside: slot,
            elements: None,
            detail: None,
            disjoint_from: Vec::new(),
            constraint_ids: Vec::new(),
            element_constraints: Vec::new(),
        });
        self.visible.push(slot);
        slot
    }

    /// Declares the variable of a named field, unless its shape has no value. The variables from
    /// `first_inside` on were declared inside that shape.
    pub(super) fn declare_field(
        &mut self,
        name: &str,
        shape: &Shape,
        first_inside: Slot,
    ) -> Option<Slot> {
        if let Shape::List(list) = shape {
            let slot = self.declare(name, list.length.clone(), 0);
            let mut count = [Expr::Variable(slot, 0), Expr::Variable(slot, 0)];
            if let Shape::List(row) = &list.item {
                let times = |end: &Expr| {
                    Expr::binary(Operator::Multiply, Expr::Variable(slot, 0), end.clone())
                };
                count = [times(&row.length.low), times(&row.length.high)];
            }
            let dimensions = if list.item.is_scalar() { 1 } else { 2 };
            let elements = self.elements(slot, list.element(), count, dimensions, slot + 1);
            let variable = &mut self.variables[slot];
            (variable.is_length, variable.is_size) = (true, !list.length.is_exact());
            (variable.first_inside, variable.elements) = (first_inside, elements);
            if list.item.is_scalar() {
                self.flat_lists.insert(slot, (**list).clone());
            }
            return Some(slot);
        }
        let (range, decimals) = condition_range(shape)?;
        let slot = self.declare(name, range, decimals);
        self.variables[slot].is_label = !matches!(shape, Shape::Number { .. });
        Some(slot)
    }

    /// If the shape is a binary tree, makes its name stand for the list of its values. That name
    /// hides no earlier one, because it had no meaning in the first release.
    pub(super) fn declare_tree(&mut self, name: &str, shape: &mut Shape) {
        let mut earlier = self.visible.iter().chain(&self.columns);
        if let Shape::BinaryTree(fields) = shape
            && !earlier.any(|&slot| self.variables[slot].name == name)
        {
            fields[1].slot = self.declare_field(name, &fields[1].shape, self.variables.len());
        }
    }

    /// Describes a list or a column of `item`. The variables from `first_varying` on differ from
    /// one element to the next, so a bound that uses them is replaced by its widest value.
    fn elements(
        &self,
        slot: Slot,
        item: &Shape,
        count: [Expr; 2],
        dimensions: usize,
        first_varying: Slot,
    ) -> Option<Elements> {
        let (Range { low, high }, decimals) = condition_range(item)?;
        let fixed = |end: Expr, side: usize| {
            let varies = |part: &Expr| {
                matches!(part, Expr::ListQuery(..))
                    || part.named_slot().is_some_and(|slot| slot >= first_varying)
            };
            let bounds = <[i128; 2]>::from(self.bounds(&end));
            if end.any(&mut |part| varies(part)) { Expr::Whole(bounds[side]) } else { end }
        };
        let [fewest, most] = count;
        let values = [fixed(low, 0), fixed(high, 1)];
        let count = [fixed(fewest, 0), fixed(most, 1)];
        let has_text =
            !matches!(item, Shape::Number { .. }) && is_text_code(self.bounds(&values[1]).1);
        Some(Elements { slot, has_text, decimals, dimensions, values, count })
    }

    /// Makes the names of a finished block's fields stand for its columns.
    pub(super) fn declare_columns(
        &mut self,
        span: Span,
        row: &Shape,
        count: &Range,
    ) -> Resolved<()> {
        let first = row.fields().iter().filter_map(|field| field.slot).min().unwrap_or(0);
        for field in
            row.fields().iter().filter(|field| field.shape.makes_column() && !field.is_hidden)
        {
            let Some(slot) = field.slot else { continue };
            let elements = self.elements(
                slot,
                &field.shape,
                [count.low.clone(), count.high.clone()],
                1,
                first,
            );
            let constraint_ids = &self.variables[slot].constraint_ids;
            let mut constraints = constraint_ids.iter().map(|&id| &self.constraints[id]);
            let all_differ = constraints.any(|constraint| match &constraint.condition {
                Condition::Distinct(_, key) => key.len() == 1,
                Condition::Compare(_) => {
                    constraint.last == slot && constraint.trend.is_some_and(|trend| trend.is_strict)
                }
                _ => false,
            });
            if let Some(Elements { values: [low, high], decimals: 0, .. }) =
                elements.clone().filter(|_| all_differ)
            {
                // A list in the row has other elements each time, so its length is no limit.
                let varies = match field.shape {
                    Shape::Number { subset: Subset::ElementsOf(list, _), .. } => list >= first,
                    _ => false,
                };
                let possible_values =
                    self.subset_size(&field.shape, &count.low).filter(|_| !varies);
                self.require_at_most(
                    span,
                    count.low.clone(),
                    possible_values.unwrap_or(high.minus(low).plus(1)),
                    "there are too few values for all rows to differ",
                )?;
            }
            self.variables[slot].elements = elements;
            self.columns.push(slot);
        }
        Ok(())
    }

    /// Adds the condition for a field of a block that is `distinct`, `sorted` or `descending`.
    pub(super) fn order_column(&mut self, field: &tree::Field, slot: Option<Slot>) -> Resolved<()> {
        let span = field.span;
        let is_in_row = |slot: &Slot| self.is_in_row(*slot);
        let Some(slot) = slot.filter(is_in_row) else {
            return Err(Mistake::at(
                span,
                format!(
                    "`{}` goes with a list, or with a named field of a `repeat` block or an edge",
                    field.shape.modifiers[0]
                ),
            ));
        };
        let decimals = self.variables[slot].decimals;
        let is_distinct = field.shape.has(Modifier::Distinct);
        let relation = match (order_of(&field.shape), is_distinct) {
            (Order::Any, _) => None,
            (Order::Rising, true) => Some(Relation::Above),
            (Order::Rising, false) => Some(Relation::AtLeast),
            (Order::Falling, true) => Some(Relation::Below),
            (Order::Falling, false) => Some(Relation::AtMost),
        };
        let value = Expr::Variable(slot, decimals);
        let condition = match relation {
            Some(relation) => Condition::compare(value, relation, Expr::Previous(slot, decimals)),
            None => Condition::Distinct(self.constraints.len(), vec![value]),
        };
        self.add_constraint(span, self.written(span, field), condition, false)
    }

    /// Rejects `prev` in a sorted block, because its rows are reordered after they are generated.
    pub(super) fn check_no_previous(&self, span: Span, list: &List) -> Resolved<()> {
        let is_in_list =
            |slot: &Slot| list.item.fields().iter().any(|field| field.slot == Some(*slot));
        let mut parts = self.constraints.iter().flat_map(|constraint| constraint.condition.parts());
        if list.order != Order::Any
            && parts.any(|part| matches!(part, Expr::Previous(slot, _) if is_in_list(slot)))
        {
            return Err(Mistake::at(
                span,
                "a sorted block cannot also use `prev` or a sorted column",
            ));
        }
        Ok(())
    }

    /// Whether the variable belongs to the innermost block, and that block is a row.
    pub(super) fn is_in_row(&self, slot: Slot) -> bool {
        self.blocks
            .last()
            .is_some_and(|block| block.is_row && self.visible[block.visible..].contains(&slot))
    }

    /// Looks up a number, a letter or a word of the current row.
    pub(super) fn row_variable(&self, name: &Text) -> Resolved<Slot> {
        let slot = self.variable(name)?;
        if self.is_in_row(slot) && !self.variables[slot].is_length {
            return Ok(slot);
        }
        let message = "this has to be a number, a `char` or a `one_of` of the `repeat` block or \
                       the edge that it is in";
        Err(Mistake::at(name.span, message).with_help(
            "for a list, write `distinct [...]` or `require a[i] < a[i + 1]`; for whole strings, \
             `distinct repeat`",
        ))
    }

    /// Looks up a list or a column, and notes that `detail` must be remembered of it.
    pub(super) fn named_elements(
        &mut self,
        name: &Text,
        detail: SeriesDetail,
    ) -> Resolved<Box<Elements>> {
        let slot = self.list_or_column(name).map_or_else(|| self.variable(name), Ok)?;
        let Some(elements) =
            self.variables[slot].elements.clone().filter(|_| self.is_list_or_column(slot))
        else {
            let message = format!(
                "`{}` is not a list of numbers, letters or words",
                self.variables[slot].name
            );
            return Err(Mistake::at(name.span, message).with_help(
                "after a `repeat` block, the name of one of its fields is such a list",
            ));
        };
        self.variables[slot].detail = self.variables[slot].detail.max(Some(detail));
        Ok(Box::new(elements))
    }

    fn is_list_or_column(&self, slot: Slot) -> bool {
        self.variables[slot].is_length || self.columns.contains(&slot)
    }

    /// Returns the list or column of this name.
    pub(super) fn list_or_column(&self, name: &Text) -> Option<Slot> {
        let mut candidates: Vec<Slot> = self.visible.iter().chain(&self.columns).copied().collect();
        candidates
            .retain(|&slot| self.is_list_or_column(slot) && self.variables[slot].name == name.text);
        candidates.into_iter().max()
    }

    /// Resolves `a[i]` or `grid[i][j]`.
    pub(super) fn element(
        &mut self,
        list: &Text,
        positions: &[tree::Expr],
        span: Span,
    ) -> Resolved<Expr> {
        let elements = self.named_elements(list, SeriesDetail::Positions)?;
        let positions: Vec<Expr> =
            positions.iter().map(|position| self.expr(position)).collect::<Resolved<_>>()?;
        let name = &self.variables[elements.slot].name;
        if positions.len() != elements.dimensions {
            Err(Mistake::at(
                span,
                format!(
                    "an element of it is written `{name}{}`",
                    &"[i][j]"[..3 * elements.dimensions]
                ),
            ))
        } else if positions
            .iter()
            .any(|position| position.has_fraction() || self.bounds(position).1 < 1)
        {
            Err(Mistake::at(
                span,
                format!("positions are whole numbers from 1, so the first element is `{name}[1]`"),
            ))
        } else {
            Ok(Expr::ListQuery(elements, Query::At(positions)))
        }
    }

    /// Returns the variable of this name.
    pub(super) fn variable(&self, written: &Text) -> Resolved<Slot> {
        let name = written.text.as_str();
        let all = (0..self.variables.len()).filter(|_| self.sees_all_names);
        let candidates: Vec<Slot> = all.chain(self.visible.iter().copied()).collect();
        let named = candidates
            .iter()
            .copied()
            .filter(|&slot| !name.is_empty() && self.variables[slot].name == name);
        // The last declaration wins, except that a letter or a word never hides a number.
        named.max_by_key(|&slot| !self.variables[slot].is_label).ok_or_else(|| {
            let names = candidates.iter().map(|&slot| self.variables[slot].name.as_str());
            let help = match self.list_or_column(written) {
                Some(_) => {
                    format!("after its block it is a column, with elements such as `{name}[i]`")
                }
                None => suggestion(
                    name,
                    names,
                    "a bound can use names from earlier in its own block, or in one round it",
                ),
            };
            Mistake::at(written.span, format!("`{}` is not defined here", brief(name, 30)))
                .with_help(help)
        })
    }
}

/// The range that a number, a letter, a word or a choice has in a condition, and its decimals.
fn condition_range(shape: &Shape) -> Option<(Range, u32)> {
    match shape {
        Shape::Number { range, decimals, .. } => Some((range.clone(), *decimals)),
        Shape::Letter(_) | Shape::Word(_) | Shape::Choice { .. } => {
            let domain = shape.domain(&Scope::default());
            Some((Range { low: Expr::Whole(domain.low), high: Expr::Whole(domain.high) }, 0))
        }
        _ => None,
    }
}
