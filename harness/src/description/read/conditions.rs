//! Checks each condition as soon as everything that it names has been read.

use super::ReadResult;
use super::reader::InputReader;
use super::stream::InputStream;
use crate::description::model::condition::{Comparison, Condition, Relation};
use crate::description::model::expr::{Expr, Query, is_text_code};
use crate::description::model::scope::Scope;
use crate::description::model::{ConstraintId, Field, Slot, Variable};

impl<S: InputStream> InputReader<'_, S> {
    /// Whether a field's bounds or conditions name this variable.
    pub(super) fn depends_on(&self, field: &Field, slot: Slot) -> bool {
        let variable = field.slot.map(|slot| &self.description.variables[slot]);
        let mut constraint_ids = variable.iter().flat_map(|variable| {
            variable.constraint_ids.iter().chain(&variable.element_constraints)
        });
        field.shape.has_bound_on(slot)
            || constraint_ids.any(|&id| {
                self.description.constraints[id].written.is_some()
                    && self.constraint_names(id, slot)
            })
    }

    /// Whether the constraint uses the value of this variable.
    fn constraint_names(&self, id: ConstraintId, slot: Slot) -> bool {
        self.description.constraints[id]
            .condition
            .parts()
            .iter()
            .any(|part| part.as_slot() == Some(slot))
    }

    /// Gives a variable the value that was read, and checks the constraints that this completes.
    pub(super) fn assign(&mut self, slot: Slot, value: i128) -> ReadResult<()> {
        let variables = &self.description.variables;
        let constraints = &self.description.constraints;
        self.scope.values[slot] = value;
        self.unknown.retain(|&other| other != slot);
        for (id, constraint) in constraints.iter().enumerate() {
            // A constraint that ends at a hidden length is checked when the last one is found.
            let is_hidden = |slot: Slot| variables[slot].is_hidden;
            let is_due = if is_hidden(constraint.last) {
                is_hidden(slot)
                    && self.constraint_names(id, slot)
                    && !self.unbound.iter().any(|&other| self.constraint_names(id, other))
            } else {
                constraint.last == slot && !constraint.needs_elements
            };
            if is_due {
                self.check_all(&[id])?;
            }
        }
        Ok(())
    }

    pub(super) fn check_all(&mut self, constraint_ids: &[ConstraintId]) -> ReadResult<()> {
        if self.is_lookahead {
            return Ok(());
        }
        for &id in constraint_ids {
            let constraint = &self.description.constraints[id];
            let total = self.scope.totals[id];
            let Some(written) = &constraint.written else { continue };
            if self.unknown.iter().any(|&slot| self.constraint_names(id, slot)) {
                continue;
            } else if !constraint.holds(&mut self.scope, total) {
                let failure_details = failure_details(
                    &constraint.condition,
                    &self.description.variables,
                    &self.scope,
                    total,
                );
                return Err(format!("`{written}` does not hold{failure_details}"));
            }
            self.description.add_to_total(id, &mut self.scope);
        }
        Ok(())
    }
}

/// The end of the message for a failed condition: at which `i` and `j`, and with which values.
fn failure_details(
    condition: &Condition,
    variables: &[Variable],
    scope: &Scope,
    total: i128,
) -> String {
    let used = (0..2).filter(|&which| condition.parts().contains(&&Expr::Each(which)));
    let positions: Vec<String> =
        used.map(|which| format!("{} = {}", ["i", "j"][which], scope.each[which])).collect();
    let location =
        if positions.is_empty() { String::new() } else { format!(" for {}", positions.join(", ")) };
    match condition {
        Condition::Compare(Comparison {
            sides: [Expr::ListQuery(other, Query::Count(value)), Expr::Whole(0)],
            relation: Relation::Equal,
            ..
        }) if matches!(**value, Expr::ListQuery(_, Query::At(_))) => {
            format!("{location}: that element is in `{}`", variables[other.slot].name)
        }
        // The code of a letter or a word would mean nothing to the user.
        Condition::Compare(comparison)
            if !comparison.sides.iter().any(|side| is_text_code(side.eval_integer(scope))) =>
        {
            let [left, right] = &comparison.sides;
            let shown = |side: &Expr, prior_total: i128| match side.has_fraction() {
                true => side.eval_float(scope).to_string(),
                false => side.eval_integer(scope).saturating_add(prior_total).to_string(),
            };
            format!("{location}: the sides are {} and {}", shown(left, total), shown(right, 0))
        }
        Condition::Distinct(..) => ": an earlier row has the same".to_string(),
        _ => location,
    }
}
