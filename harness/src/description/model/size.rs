//! How large the inputs of a description can be.

use super::Slot;
use super::condition::Constraint;
use super::expr::Expr;
use super::{Description, Shape};
use crate::description::MAX_VALUES;
use anyhow::{Result, ensure};

impl Description {
    /// The highest value of `expr` in an input of one test in which no size is above `size`.
    fn upper_bound(&self, expr: &Expr, size: i128) -> i128 {
        let capped = |slot: Slot| {
            let variable = &self.variables[slot];
            let (low, high) = self.variables[slot].bounds;
            let most = if self.tests == Some(slot) {
                low.max(1)
            } else if variable.is_size {
                size.max(low)
            } else {
                high
            };
            (low, high.min(most))
        };
        expr.bounds(&capped).1.max(0)
    }

    /// Calls `visit` with the upper end of each length, and the name of its list or graph.
    fn visit_lengths<'a>(
        shape: &'a Shape,
        name: &'a str,
        visit: &mut impl FnMut(&'a Expr, &'a str),
    ) {
        match shape {
            Shape::List(list) => {
                visit(&list.length.high, name);
                Self::visit_lengths(&list.item, name, visit);
            }
            Shape::Graph(graph) => [&graph.vertices.high, &graph.edges]
                .into_iter()
                .for_each(|length| visit(length, name)),
            Shape::Choice { options, .. } => {
                options.iter().for_each(|option| Self::visit_lengths(option, name, visit))
            }
            other => other.fields().iter().for_each(|field| {
                Self::visit_lengths(
                    &field.shape,
                    if field.name.is_empty() { name } else { &field.name },
                    visit,
                )
            }),
        }
    }

    /// Fails if a list may be too long to generate.
    pub fn check_size(&self) -> Result<()> {
        let mut longest = (0, "");
        Self::visit_lengths(&self.root, "", &mut |length, name| {
            if !length.contains(&Expr::Index) {
                longest = longest.max((length.bounds(&|slot| self.variables[slot].bounds).1, name));
            }
        });
        let (length, name) = longest;
        let name = if name.is_empty() { "a list".to_string() } else { format!("`{name}`") };
        ensure!(
            length <= MAX_VALUES.into(),
            "{name} may have {length} elements, past the limit of {MAX_VALUES} values in an \
             input\n  help: lower its bound, or write a gen.rs"
        );
        Ok(())
    }

    /// Returns the name of what grows from the smallest input to the largest, and its highest
    /// value. That is the longest length, apart from the number of tests. If there are no lengths,
    /// it is the number with the widest range.
    pub fn growth(&self) -> (String, u64) {
        let longest = self.largest_length_variable();
        let free_lists = self
            .variables
            .iter()
            .filter(|variable| variable.is_length && !variable.range.is_exact());
        let free = free_lists
            .map(|list| (list.bounds.1, format!("len({})", list.name)))
            .chain(self.longest_unnamed_list());
        let numbers = self.variables.iter().enumerate().filter(|(slot, number)| {
            Some(*slot) != self.tests
                && !number.is_length
                && !number.is_label
                && number.decimals == 0
        });
        let widest = || {
            numbers
                .map(|(_, number)| (number.bounds.1.max(-number.bounds.0), number.name.clone()))
                .max()
        };
        let (most, label) = free
            .chain(longest)
            .max_by_key(|(most, _)| *most)
            .or_else(widest)
            .unwrap_or((1, "size".to_string()));
        (label, most.clamp(1, u64::MAX.into()) as u64)
    }

    /// The highest value and the name of the largest variable that a length depends on.
    fn largest_length_variable(&self) -> Option<(i128, String)> {
        let is_fixed = |slot: Slot| {
            let range = &self.variables[slot].range;
            Some(slot) == self.tests || (range.is_exact() && range.low.slots().is_empty())
        };
        let mut largest: Option<(i128, String)> = None;
        Self::visit_lengths(&self.root, "", &mut |length, list_name| {
            for slot in length.slots().into_iter().filter(|&slot| !is_fixed(slot)) {
                let variable = &self.variables[slot];
                let most = variable.bounds.1;
                if largest.as_ref().is_none_or(|(known, _)| *known < most) {
                    let label = match variable.name.as_str() {
                        "" => format!("len({list_name})"),
                        name => name.to_string(),
                    };
                    largest = Some((most, label));
                }
            }
        });
        largest
    }

    /// The longest unnamed list whose length is free, such as the lines up to the end of the input.
    fn longest_unnamed_list(&self) -> Option<(i128, String)> {
        fn longest_free_list(
            shape: &Shape,
            bounds_of: &impl Fn(Slot) -> (i128, i128),
        ) -> Option<i128> {
            match shape {
                Shape::List(list) => longest_free_list(&list.item, bounds_of)
                    .max((!list.length.is_exact()).then(|| list.length.high.bounds(bounds_of).1)),
                Shape::Choice { options, .. } => {
                    options.iter().filter_map(|option| longest_free_list(option, bounds_of)).max()
                }
                other => other
                    .fields()
                    .iter()
                    .filter_map(|field| longest_free_list(&field.shape, bounds_of))
                    .max(),
            }
        }
        let most = longest_free_list(&self.root, &|slot| self.variables[slot].bounds)?;
        let is_named = self
            .variables
            .iter()
            .any(|list| list.is_length && !list.range.is_exact() && list.bounds.1 >= most);
        (!is_named).then(|| (most, "length".to_string()))
    }

    /// Whether the amount of input can vary, apart from the number of tests.
    pub fn has_sizes(&self) -> bool {
        self.variables
            .iter()
            .enumerate()
            .any(|(slot, variable)| variable.is_size && Some(slot) != self.tests)
            || self.longest_unnamed_list().is_some()
    }

    /// The largest size at which one test holds at most about `budget` values.
    pub fn size_within(&self, budget: u64) -> u64 {
        let mut size =
            self.growth().1.min(budget).max(
                self.tests.map_or(1, |count| self.variables[count].bounds.1.clamp(1, 64) as u64),
            );
        while size > 1 && self.values_at(&self.root, size.into()) > budget.into() {
            size = size * 3 / 4;
        }
        size
    }

    /// An estimate of the most values that one test of this size holds.
    pub fn values_within(&self, size: u64) -> u64 {
        self.values_at(&self.root, size.into()).min(MAX_VALUES.into()) as u64
    }

    fn values_at(&self, shape: &Shape, size: i128) -> i128 {
        match shape {
            Shape::List(list) => {
                let length = self.upper_bound(&list.length.high, size);
                let is_capped = !list.length.is_exact() || list.length.high.contains(&Expr::Index);
                (if is_capped { length.min(size) } else { length })
                    .saturating_mul(self.values_at(&list.item, size))
            }
            Shape::Graph(graph) => self.upper_bound(&graph.edges, size).saturating_mul(3),
            Shape::Choice { options, .. } => {
                options.iter().map(|option| self.values_at(option, size)).max().unwrap_or(1)
            }
            other => other
                .fields()
                .iter()
                .fold(1, |sum, field| sum.saturating_add(self.values_at(&field.shape, size))),
        }
    }

    /// Whether a cap on a sum forces a choice between a few large tests and many small ones.
    pub fn caps_tests(&self) -> bool {
        self.has_tests() && self.tests_to_fill().is_some()
    }

    /// How many tests of the largest size it takes to reach the cap on a sum, if there is one.
    pub(in crate::description) fn tests_to_fill(&self) -> Option<i128> {
        let most = |expr: &Expr| expr.bounds(&|slot| self.variables[slot].bounds).1.max(1);
        let caps = self.constraints.iter().filter_map(Constraint::cap);
        caps.map(|(term, cap)| (most(cap) + most(term) - 1) / most(term)).min()
    }
}
