//! Declares names, and finds what one stands for: a number, a list, or a column of a block.

use super::{Parsed, Parser};
use crate::base::text::escape::brief;
use crate::base::text::suggestion;
use crate::description::model::condition::{Condition, Relation};
use crate::description::model::expr::{Elements, Expr, HUGE, Operator, Query, Slot};
use crate::description::model::scope::{Detail, Scope};
use crate::description::model::{Field, List, Order, Range, Shape, Variable};

/// A block that is being read.
pub(super) struct Block {
    /// How many names were in sight when it began.
    pub visible: usize,
    /// It is one of many rows, each of which may speak of the one before.
    pub is_row: bool,
}

impl Parser<'_> {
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
            rules: Vec::new(),
            element_rules: Vec::new(),
        });
        self.visible.push(slot);
        slot
    }

    /// Gives a field's name its variable. Those from `first_inside` on are declared in its shape.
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
            return Some(slot);
        }
        let (range, decimals) = hull(shape)?;
        let slot = self.declare(name, range, decimals);
        self.variables[slot].is_label = !matches!(shape, Shape::Number { .. });
        Some(slot)
    }

    /// What is known of many of `item`. Variables from `first_moving` on differ from one to the next.
    fn elements(
        &self,
        slot: Slot,
        item: &Shape,
        count: [Expr; 2],
        dimensions: usize,
        first_moving: Slot,
    ) -> Option<Elements> {
        let (Range { low, high }, decimals) = hull(item)?;
        let fixed = |end: Expr, side: usize| {
            let moves = |part: &Expr| {
                matches!(part, Expr::Of(..))
                    || part.named().is_some_and(|slot| slot >= first_moving)
            };
            let bounds = <[i128; 2]>::from(self.bounds(&end));
            if end.any(&mut |part| moves(part)) { Expr::Whole(bounds[side]) } else { end }
        };
        let [fewest, most] = count;
        let values = [fixed(low, 0), fixed(high, 1)];
        let count = [fixed(fewest, 0), fixed(most, 1)];
        Some(Elements { slot, decimals, dimensions, values, count })
    }

    /// After a block, the names of its fields stand for its columns.
    pub(super) fn declare_columns(
        &mut self,
        start: usize,
        row: &Shape,
        count: &Range,
    ) -> Parsed<()> {
        let first = row.fields().iter().filter_map(|field| field.slot).min().unwrap_or(0);
        for field in row.fields().iter().filter(|field| field.shape.is_scalar() && !field.is_hidden)
        {
            let Some(slot) = field.slot else { continue };
            let elements = self.elements(
                slot,
                &field.shape,
                [count.low.clone(), count.high.clone()],
                1,
                first,
            );
            let all_differ =
                self.variables[slot].rules.iter().map(|&rule| &self.constraints[rule]).any(|own| {
                    match &own.condition {
                        Condition::Distinct(_, key) => key.len() == 1,
                        Condition::Compare(_) => {
                            own.last == slot && own.trend.is_some_and(|trend| trend.is_strict)
                        }
                        _ => false,
                    }
                });
            if let Some(Elements { values: [low, high], decimals: 0, .. }) =
                elements.clone().filter(|_| all_differ)
            {
                self.imply(
                    start,
                    count.low.clone(),
                    high.minus(low).plus(1),
                    "there are too few values for all rows to differ",
                )?;
            }
            self.variables[slot].elements = elements;
            self.columns.push(slot);
        }
        Ok(())
    }

    /// Says with conditions that a field of a block is `distinct`, `sorted` or `descending`.
    pub(super) fn order_column(
        &mut self,
        start: usize,
        field: &Field,
        words: &[&str],
    ) -> Parsed<()> {
        let is_in_row = |slot: &Slot| self.is_in_row(*slot);
        let Some(slot) = field.slot.filter(is_in_row) else {
            return Err(self.mistake(
                start,
                format!(
                    "`{}` goes with a list, or with a named field of a `repeat` block or an edge",
                    words[0]
                ),
            ));
        };
        let decimals = self.variables[slot].decimals;
        let is_distinct = words.contains(&"distinct");
        let relation = match (Order::of(words), is_distinct) {
            (Order::Any, _) => None,
            (Order::Rising, true) => Some(Relation::Above),
            (Order::Rising, false) => Some(Relation::AtLeast),
            (Order::Falling, true) => Some(Relation::Below),
            (Order::Falling, false) => Some(Relation::AtMost),
        };
        let own = Expr::Variable(slot, decimals);
        let condition = match relation {
            Some(relation) => Condition::compare(own, relation, Expr::Previous(slot, decimals)),
            None => Condition::Distinct(self.constraints.len(), vec![own]),
        };
        self.add_constraint(start, condition, false)
    }

    /// The rows of a sorted block are moved after they are made.
    pub(super) fn check_no_previous(&self, start: usize, list: &List) -> Parsed<()> {
        let is_own = |slot: &Slot| list.item.fields().iter().any(|field| field.slot == Some(*slot));
        let mut parts = self.constraints.iter().flat_map(|own| own.condition.parts());
        if list.order != Order::Any
            && parts.any(|part| matches!(part, Expr::Previous(slot, _) if is_own(slot)))
        {
            return Err(
                self.mistake(start, "a sorted block cannot also use `prev` or a sorted column")
            );
        }
        Ok(())
    }

    pub(super) fn is_in_row(&self, slot: Slot) -> bool {
        self.blocks
            .last()
            .is_some_and(|block| block.is_row && self.visible[block.visible..].contains(&slot))
    }

    /// Takes the name of a number, a letter or a word in the row at hand.
    pub(super) fn row_variable(&mut self) -> Parsed<Slot> {
        let start = self.at;
        let slot = self.variable()?;
        self.at += 1;
        if self.is_in_row(slot) && !self.variables[slot].is_length {
            return Ok(slot);
        }
        Err(self
            .mistake(start, "this has to be a number, a `char` or a `one_of` of the `repeat` block or the edge that it is in")
            .with_help("for a list, write `distinct [...]` or `require a[i] < a[i + 1]`; for whole strings, `distinct repeat`"))
    }

    /// Takes the name of a list or a column, of which `detail` has to be remembered.
    pub(super) fn named_elements(&mut self, detail: Detail) -> Parsed<Box<Elements>> {
        let start = self.at;
        let slot = self.list_or_column().map_or_else(|| self.variable(), Ok)?;
        self.at += 1;
        let Some(elements) =
            self.variables[slot].elements.clone().filter(|_| self.is_list_or_column(slot))
        else {
            let message = format!(
                "`{}` is not a list of numbers, letters or words",
                self.variables[slot].name
            );
            return Err(self.mistake(start, message).with_help(
                "after a `repeat` block, the name of one of its fields is such a list",
            ));
        };
        self.variables[slot].detail = self.variables[slot].detail.max(Some(detail));
        Ok(Box::new(elements))
    }

    fn is_list_or_column(&self, slot: Slot) -> bool {
        self.variables[slot].is_length || self.columns.contains(&slot)
    }

    /// The list or column that the next token names.
    pub(super) fn list_or_column(&self) -> Option<Slot> {
        let mut in_sight: Vec<Slot> = self.visible.iter().chain(&self.columns).copied().collect();
        in_sight.retain(|&slot| {
            self.is_list_or_column(slot) && self.variables[slot].name == self.peek(0).text
        });
        in_sight.into_iter().max().filter(|_| !self.peek(0).text.is_empty())
    }

    /// `a[i]` or `grid[i][j]`.
    pub(super) fn element(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let elements = self.named_elements(Detail::Positions)?;
        let mut positions = Vec::new();
        while self.take("[") {
            positions.push(self.nested(Self::expr)?);
            self.expect("]")?;
        }
        let name = &self.variables[elements.slot].name;
        if positions.len() != elements.dimensions {
            Err(self.mistake(
                start,
                format!(
                    "an element of it is written `{name}{}`",
                    &"[i][j]"[..3 * elements.dimensions]
                ),
            ))
        } else if positions
            .iter()
            .any(|position| position.has_fraction() || self.bounds(position).1 < 1)
        {
            Err(self.mistake(
                start,
                format!("positions are whole numbers from 1, so the first element is `{name}[1]`"),
            ))
        } else {
            Ok(Expr::Of(elements, Query::At(positions)))
        }
    }

    /// The variable that the next token names.
    pub(super) fn variable(&self) -> Parsed<Slot> {
        let name = self.peek(0).text;
        let all = (0..self.variables.len()).filter(|_| self.sees_all);
        let candidates: Vec<Slot> = all.chain(self.visible.iter().copied()).collect();
        let named = candidates
            .iter()
            .copied()
            .filter(|&slot| !name.is_empty() && self.variables[slot].name == name);
        // The last, but a letter or a word never hides a number.
        named.max_by_key(|&slot| !self.variables[slot].is_label).ok_or_else(|| {
            let names = candidates.iter().map(|&slot| self.variables[slot].name.as_str());
            let help = match self.list_or_column() {
                Some(_) => {
                    format!("after its block it is a column, with elements such as `{name}[i]`")
                }
                None => suggestion(
                    name,
                    names,
                    "a bound can use names from earlier in its own block, or in one round it",
                ),
            };
            self.mistake(self.at, format!("`{}` is not defined here", brief(name, 30)))
                .with_help(help)
        })
    }
}

/// The least and the most that a number, a letter or a word is in a condition, and its decimals.
fn hull(shape: &Shape) -> Option<(Range, u32)> {
    match shape {
        Shape::Number { range, decimals, .. } => Some((range.clone(), *decimals)),
        Shape::Letter(_) | Shape::Word(_) => {
            let domain = shape.domain(&Scope::default());
            Some((Range { low: Expr::Whole(domain.low), high: Expr::Whole(domain.high) }, 0))
        }
        _ => None,
    }
}
