//! Resolves `require` lines and caps on totals, and works out when each can be checked.

use super::{Resolved, Resolver};
use crate::description::MAX_VALUES;
use crate::description::model::Slot;
use crate::description::model::condition::{Condition, Constraint, Relation, Trend};
use crate::description::model::expr::{Expr, Operator, Query};
use crate::description::model::scope::Scope;
use crate::description::syntax::lex::Mistake;
use crate::description::syntax::tree::{self, Requirement, Span, Text};

impl Resolver<'_> {
    pub(super) fn constraint(&mut self, requirement: &Requirement) -> Resolved<()> {
        let span = requirement.span;
        let total_cap = self.total_cap(requirement)?;
        let is_total = total_cap.is_some();
        let condition = match (total_cap, &requirement.condition) {
            (Some(cap), _) => cap,
            (None, tree::Condition::Distinct(key)) => self.distinct(key)?,
            (None, tree::Condition::Disjoint(a, b)) => self.disjoint(span, [a, b])?,
            (None, written) => {
                self.is_in_condition = true;
                let condition = self.condition(written, span, true);
                self.is_in_condition = false;
                condition?
            }
        };
        self.add_constraint(span, self.written(span, &requirement.condition), condition, is_total)
    }

    /// Resolves `sum(n) <= cap`, a cap on a total over the whole input. Returns `None` for anything
    /// else, including the sum of a list that is visible here.
    fn total_cap(&mut self, requirement: &Requirement) -> Resolved<Option<Condition>> {
        let Some((term, relation, cap)) = requirement.condition.as_cap() else { return Ok(None) };
        self.sees_all_names = true;
        let name = if let tree::Expr::Name(name) = term { Some(name) } else { None };
        let list = name
            .and_then(|name| self.variable(name).ok())
            .filter(|&slot| self.variables[slot].is_length);
        let term = match name {
            Some(name) if list.is_some() => self.summary(name, Query::Sum),
            _ => self.expr(term),
        };
        self.sees_all_names = false;
        if list.is_some_and(|slot| self.visible.contains(&slot)) {
            return Ok(None);
        }
        let span = requirement.span;
        let term = term?;
        let cap = self.expr(cap)?;
        let [last_term, last_cap] = [&term, &cap].map(|side| side.slots().into_iter().max());
        if last_term.is_some()
            && (last_cap >= last_term || term.has_fraction() || cap.has_fraction())
        {
            Err(Mistake::at(
                span,
                "a sum is of whole numbers, and its cap is a number or an earlier name",
            ))
        } else if self.bounds(&term).0 > self.bounds(&cap).1 {
            Err(Mistake::at(span, "this cannot be met: one term is already more than the cap"))
        } else {
            Ok(Some(Condition::compare(term, relation, cap)))
        }
    }

    fn distinct(&self, names: &[Text]) -> Resolved<Condition> {
        let variable = |slot: Slot| Expr::Variable(slot, self.variables[slot].decimals);
        let key = names.iter().map(|name| self.row_variable(name).map(variable));
        Ok(Condition::Distinct(self.constraints.len(), key.collect::<Resolved<_>>()?))
    }

    /// `is_alone` says that it is a whole requirement.
    fn condition(
        &mut self,
        written: &tree::Condition,
        span: Span,
        is_alone: bool,
    ) -> Resolved<Condition> {
        if let Some(comparison) = self.list_comparison(written, is_alone)? {
            return Ok(comparison);
        }
        let mut each = |parts: &[tree::Condition]| -> Resolved<Vec<Condition>> {
            parts.iter().map(|part| self.condition(part, span, false)).collect()
        };
        match written {
            tree::Condition::All(parts) | tree::Condition::Any(parts) if parts.len() == 1 => {
                self.condition(&parts[0], span, is_alone)
            }
            tree::Condition::All(parts) => each(parts).map(Condition::All),
            tree::Condition::Any(parts) => each(parts).map(Condition::Any),
            tree::Condition::Bracketed(inner) => self.condition(inner, span, is_alone),
            tree::Condition::Compare(left, relation, right) => {
                Ok(Condition::compare(self.expr(left)?, *relation, self.expr(right)?))
            }
            tree::Condition::Distinct(_) | tree::Condition::Disjoint(..) => {
                Err(Mistake::at(span, format!("`{written}` cannot be a part of a condition")))
            }
        }
    }

    /// Adds a condition that the user wrote as `text`.
    pub(super) fn add_constraint(
        &mut self,
        span: Span,
        text: String,
        condition: Condition,
        is_total: bool,
    ) -> Resolved<()> {
        let parts = condition.parts();
        let queries = condition.queries();
        let last = parts.iter().filter_map(|part| part.named_slot()).max();
        let last = last.ok_or_else(|| Mistake::at(span, "this names no variable"))?;
        self.check_positions(span, &condition)?;
        let first_inside = self.variables[last].first_inside;
        let needs_elements = queries.iter().any(|(elements, _)| elements.slot >= first_inside);
        let is_plain_part = |part: &&Expr| match part {
            Expr::Variable(slot, _) => !self.variables[*slot].is_label,
            Expr::Binary(operator, _) => !matches!(operator, Operator::Distance | Operator::Gcd),
            other => matches!(other, Expr::Whole(_) | Expr::Fraction(_)),
        };
        let is_plain =
            matches!(condition, Condition::Compare(_)) && parts.iter().all(is_plain_part);
        if !is_plain && !condition.could_hold(&|slot| self.variables[slot].bounds, 0) {
            return Err(Mistake::at(span, "this cannot be met within the bounds of what it names"));
        }
        let trend = self.trend(&condition, last);
        self.register(Constraint {
            condition,
            is_total,
            written: Some(text),
            last,
            needs_elements,
            is_plain,
            trend,
        });
        Ok(())
    }

    /// Checks that a condition uses `index`, `i` and `j` correctly.
    fn check_positions(&self, span: Span, condition: &Condition) -> Resolved<()> {
        let parts = condition.parts();
        let queries = condition.queries();
        let is_position = |each: &Expr| {
            queries.iter().any(|(_, query)| match query {
                Query::At(positions) => positions.iter().any(|position| position.contains(each)),
                _ => false,
            })
        };
        let longest = queries.iter().map(|(elements, _)| self.bounds(&elements.count[1]).1).max();
        let pairs_lists = [0, 1].iter().all(|&which| parts.contains(&&Expr::Each(which)))
            && queries.iter().all(|(elements, _)| elements.dimensions == 1);
        let fault = if parts.contains(&&Expr::Index) {
            "`index` can be used only in a range or a length; in a condition, write `a[i]`"
                .to_string()
        } else if parts.iter().any(|part| matches!(part, Expr::Each(_)) && !is_position(part)) {
            "`i` and `j` run over the positions of a list, so they need an element such as `a[i]`"
                .to_string()
        } else if pairs_lists && longest > Some(MAX_VALUES.isqrt().into()) {
            format!(
                "a condition on all pairs is for lists of at most {}; try `distinct`, `sorted` or \
                 `count`",
                MAX_VALUES.isqrt()
            )
        } else {
            return Ok(());
        };
        Err(Mistake::at(span, fault))
    }

    /// Stores the constraint, and adds it to each variable whose value it limits.
    fn register(&mut self, constraint: Constraint) {
        let id = self.constraints.len();
        let last = constraint.last;
        let mut affected = constraint.term().map(Expr::slots).unwrap_or_default();
        if !constraint.is_plain && !matches!(constraint.condition, Condition::Distinct(..)) {
            // Earlier values must leave the condition possible. For example, a list must be long
            // enough to reach its sum.
            affected =
                constraint.condition.parts().into_iter().filter_map(Expr::named_slot).collect();
            for (elements, _) in constraint.condition.queries() {
                affected
                    .extend(elements.values.iter().chain(&elements.count).flat_map(Expr::slots));
            }
            for slot in (0..=last).rev() {
                if affected.contains(&slot) {
                    let range = &self.variables[slot].range;
                    affected.extend([&range.low, &range.high].into_iter().flat_map(Expr::slots));
                }
            }
            // A line of a choice need not be chosen, so it limits nothing that comes before it.
            let choice_line = self.blocks.last().filter(|block| !block.is_row);
            let limited = &self.visible[choice_line.map_or(0, |block| block.visible)..];
            affected.retain(|slot| constraint.is_total || limited.contains(slot));
        }
        if constraint.needs_elements {
            self.variables[last].element_constraints.push(id);
        } else {
            affected.push(last);
        }
        for slot in (0..=last).filter(|slot| affected.contains(slot)) {
            self.variables[slot].constraint_ids.push(id);
        }
        self.constraints.push(constraint);
    }

    /// Finds the order that a condition asks for, by trying it on rising, equal and falling values.
    fn trend(&self, condition: &Condition, last: Slot) -> Option<Trend> {
        if let Condition::All(parts) = condition {
            return parts.iter().find_map(|part| self.trend(part, last));
        }
        let mut scope = Scope::new(self.variables.len(), self.constraints.len() + 1);
        scope.values = self.variables.iter().map(|variable| variable.bounds.0).collect();
        let scope_at = |each: i128| Scope { each: [each; 2], ..scope.clone() };
        let at_zero = scope_at(0);
        let at_one = scope_at(1);
        let has_previous = condition.parts().iter().any(|part| matches!(part, Expr::Previous(..)));
        // For an element or a row value, how many positions it is after the current one.
        let offset = |part: &Expr| match part {
            Expr::Previous(..) => Some(-1),
            Expr::Variable(slot, _) if has_previous && self.is_in_row(*slot) => Some(0),
            Expr::ListQuery(elements, Query::At(positions))
                if positions.len() == 1
                    && (elements.slot == last || !self.variables[elements.slot].is_length) =>
            {
                Some(positions[0].eval_integer(&at_zero))
                    .filter(|&offset| positions[0].eval_integer(&at_one) == offset + 1)
            }
            _ => None,
        };
        let first = condition.parts().into_iter().filter_map(offset).min()?;
        let holds = |earlier: i128, later: i128| {
            let value = |part: &Expr| {
                Some(Expr::Whole(if offset(part)? == first { earlier } else { later }))
            };
            condition.substitute(&value).violation(&scope, 0) == 0
        };
        let small = 1000;
        let large = 1_000_000_000_000;
        // In an order by two keys, the first key may stay equal.
        let may_tie = matches!(condition, Condition::Any(_));
        let is_rising = holds(small, large);
        let allows_reversal =
            if is_rising { holds(small, small - 1) } else { holds(small, small + 1) };
        (is_rising != holds(large, small) && !allows_reversal)
            .then(|| Trend { is_rising, is_strict: !may_tie && !holds(small, small) })
    }

    /// Adds the implied constraint `small <= large`, which a shape needs in order to be filled.
    /// `otherwise` explains the mistake if it can never hold.
    pub(super) fn require_at_most(
        &mut self,
        span: Span,
        small: Expr,
        large: Expr,
        otherwise: &str,
    ) -> Resolved<()> {
        if self.bounds(&small).0 > self.bounds(&large).1 {
            return Err(Mistake::at(span, format!("this cannot be met: {otherwise}")));
        }
        self.add_implied(Condition::compare(small, Relation::AtMost, large));
        Ok(())
    }

    /// Adds a constraint that only guides generation. One that uses `index` or elements is dropped.
    pub(super) fn add_implied(&mut self, condition: Condition) {
        let parts = condition.parts();
        let last = parts.iter().filter_map(|part| part.named_slot()).max();
        if let Some(last) = last
            .filter(|_| !parts.iter().any(|part| matches!(part, Expr::Index | Expr::ListQuery(..))))
        {
            self.register(Constraint {
                condition,
                is_total: false,
                written: None,
                last,
                needs_elements: false,
                is_plain: true,
                trend: None,
            });
        }
    }

    /// Limits the number of tests, so that even the smallest tests stay within each cap on a sum.
    pub(super) fn limit_test_count(&mut self, count: Slot) {
        let caps = self
            .constraints
            .iter()
            .filter(|constraint| constraint.last > count)
            .filter_map(Constraint::cap);
        let limits: Vec<(i128, Expr)> =
            caps.map(|(term, cap)| (self.bounds(term).0, cap.clone())).collect();
        for (least, cap) in limits.into_iter().filter(|(_, cap)| cap.slots().is_empty()) {
            let needed =
                Expr::binary(Operator::Multiply, Expr::Variable(count, 0), Expr::Whole(least));
            self.add_implied(Condition::compare(needed, Relation::AtMost, cap));
        }
    }
}
