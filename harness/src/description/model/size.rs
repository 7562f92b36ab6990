//! How large the inputs of a description can be.

use super::condition::Constraint;
use super::expr::{Expr, Slot};
use super::scope::Scope;
use super::{Description, Field, List, Shape};
use crate::description::MAX_VALUES;
use anyhow::{Result, ensure};

impl Description {
    /// The most that `expr` can be if no size is above `size`.
    fn most(&self, expr: &Expr, size: i128) -> i128 {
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

    /// Calls `visit` with each length's upper end and the name of what it is the length of.
    fn lengths<'a>(shape: &'a Shape, name: &'a str, visit: &mut impl FnMut(&'a Expr, &'a str)) {
        match shape {
            Shape::List(list) => {
                visit(&list.length.high, name);
                Self::lengths(&list.item, name, visit);
            }
            Shape::Graph(graph) => [&graph.vertices.high, &graph.edges]
                .into_iter()
                .for_each(|length| visit(length, name)),
            Shape::Choice(options) => {
                options.iter().for_each(|option| Self::lengths(option, name, visit))
            }
            other => other.fields().iter().for_each(|field| {
                Self::lengths(
                    &field.shape,
                    if field.name.is_empty() { name } else { &field.name },
                    visit,
                )
            }),
        }
    }

    /// Refuses a description with a list too long to generate.
    pub fn check_size(&self) -> Result<()> {
        let mut longest = (0, "");
        Self::lengths(&self.root, "", &mut |length, name| {
            if !length.holds(&Expr::Index) {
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

    /// What grows from the smallest input to the largest, and how far. That is the longest
    /// length, leaving aside the number of tests; with no lengths, it is the widest number.
    pub fn growth(&self) -> (String, u64) {
        let mut longest = None;
        Self::lengths(&self.root, "", &mut |length, name| {
            let is_fixed = |slot: &Slot| {
                Some(*slot) == self.tests
                    || self.variables[*slot].range.is_exact()
                        && self.variables[*slot].range.low.slots().is_empty()
            };
            let named =
                length.slots().into_iter().filter(|slot| !is_fixed(slot)).map(|slot| {
                    (self.variables[slot].bounds.1, self.variables[slot].name.as_str())
                });
            for (most, variable) in named.collect::<Vec<_>>() {
                let label =
                    if variable.is_empty() { format!("len({name})") } else { variable.to_string() };
                longest =
                    longest.take().filter(|(longer, _)| *longer >= most).or(Some((most, label)));
            }
        });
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

    /// The longest list whose length is free but has no name, such as lines until the end of input.
    fn longest_unnamed_list(&self) -> Option<(i128, String)> {
        fn search(shape: &Shape, of: &impl Fn(Slot) -> (i128, i128)) -> Option<i128> {
            match shape {
                Shape::List(list) => search(&list.item, of)
                    .max((!list.length.is_exact()).then(|| list.length.high.bounds(of).1)),
                Shape::Choice(options) => {
                    options.iter().filter_map(|option| search(option, of)).max()
                }
                other => other.fields().iter().filter_map(|field| search(&field.shape, of)).max(),
            }
        }
        let most = search(&self.root, &|slot| self.variables[slot].bounds)?;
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

    /// About how many values one test of this size holds at most.
    pub fn values_within(&self, size: u64) -> u64 {
        self.values_at(&self.root, size.into()).min(MAX_VALUES.into()) as u64
    }

    fn values_at(&self, shape: &Shape, size: i128) -> i128 {
        match shape {
            Shape::List(list) => {
                let length = self.most(&list.length.high, size);
                let is_capped = !list.length.is_exact() || list.length.high.holds(&Expr::Index);
                (if is_capped { length.min(size) } else { length })
                    .saturating_mul(self.values_at(&list.item, size))
            }
            Shape::Graph(graph) => self.most(&graph.edges, size).saturating_mul(3),
            Shape::Choice(options) => {
                options.iter().map(|option| self.values_at(option, size)).max().unwrap_or(1)
            }
            other => other
                .fields()
                .iter()
                .fold(1, |sum, field| sum.saturating_add(self.values_at(&field.shape, size))),
        }
    }

    pub(in crate::description) fn is_list_of_tests(&self, list: &List) -> bool {
        matches!(self.root.fields(), [_, Field { shape: Shape::List(tests), .. }] if self.has_tests() && std::ptr::eq(&**tests, list))
    }

    pub(in crate::description) fn scope(&self) -> Scope {
        Scope::new(self.variables.len(), self.constraints.len())
    }

    pub fn has_tests(&self) -> bool {
        self.tests.is_some()
    }

    /// Whether a cap on a sum allows either a few large tests or many small ones.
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
