//! Checks each condition as soon as what it names has been read.

use super::Checked;
use super::reader::Reader;
use super::stream::Stream;
use super::values::Name;
use crate::description::MAX_VALUES;
use crate::description::model::condition::Condition;
use crate::description::model::expr::{Expr, Slot};
use crate::description::model::scope::Scope;
use crate::description::model::{Field, Instance, Shape};

impl<S: Stream> Reader<'_, S> {
    /// Whether a field's bounds or conditions name this variable.
    pub(super) fn depends_on(&self, field: &Field, slot: Slot) -> bool {
        let own = field.slot.map(|own| &self.description.variables[own]);
        let mut rules = own.iter().flat_map(|own| own.rules.iter().chain(&own.element_rules));
        field.shape.has_bound_on(slot)
            || rules.any(|&rule| {
                self.description.constraints[rule].written.is_some() && self.names(rule, slot)
            })
    }

    fn names(&self, rule: usize, slot: Slot) -> bool {
        self.description.constraints[rule]
            .condition
            .parts()
            .iter()
            .any(|part| part.as_slot() == Some(slot))
    }

    pub(super) fn assign(&mut self, slot: Slot, value: i128) -> Checked<()> {
        let variables = &self.description.variables;
        let constraints = &self.description.constraints;
        self.scope.values[slot] = value;
        self.unknown.retain(|&other| other != slot);
        for (rule, constraint) in constraints.iter().enumerate() {
            // One that names only hidden lengths is settled by whichever of them is found last.
            let is_hidden = |slot: Slot| variables[slot].is_hidden;
            let is_due = if is_hidden(constraint.last) {
                is_hidden(slot)
                    && self.names(rule, slot)
                    && !self.unbound.iter().any(|&other| self.names(rule, other))
            } else {
                constraint.last == slot && !constraint.needs_elements
            };
            if is_due {
                self.check_all(&[rule])?;
            }
        }
        Ok(())
    }

    pub(super) fn check_all(&mut self, rules: &[usize]) -> Checked<()> {
        for &rule in rules.iter().filter(|_| !self.is_scout) {
            let constraint = &self.description.constraints[rule];
            let total = self.scope.totals[rule];
            let Some(written) = &constraint.written else { continue };
            if self.unknown.iter().any(|&slot| self.names(rule, slot)) {
                continue;
            } else if !constraint.holds(&mut self.scope, total) {
                let details = details(&constraint.condition, &self.scope, total);
                return Err(format!("`{}` does not hold{details}", written.text));
            }
            self.description.count_in(rule, &mut self.scope);
        }
        Ok(())
    }
}

/// Where a condition fails, and with which values.
fn details(condition: &Condition, scope: &Scope, total: i128) -> String {
    let used = (0..2).filter(|&which| condition.parts().contains(&&Expr::Each(which)));
    let places: Vec<String> =
        used.map(|which| format!("{} = {}", ["i", "j"][which], scope.each[which])).collect();
    let place =
        if places.is_empty() { String::new() } else { format!(" for {}", places.join(", ")) };
    match condition {
        // The code of a letter would say nothing.
        Condition::Compare(own) if own.sides.iter().all(|side| side.whole(scope) >> 80 <= 0) => {
            let [left, right] = &own.sides;
            let shown = |side: &Expr, added: i128| match side.has_fraction() {
                true => side.real(scope).to_string(),
                false => side.whole(scope).saturating_add(added).to_string(),
            };
            format!("{place}: the sides are {} and {}", shown(left, total), shown(right, 0))
        }
        Condition::Distinct(..) => ": an earlier row has the same".to_string(),
        _ => place,
    }
}

/// Adds an item of a list, which is an element or a whole row, to the series `slot`.
pub(super) fn collect(
    scope: &mut Scope,
    slot: Option<Slot>,
    shape: &Shape,
    item: &Instance,
    name: Name,
) -> Checked<()> {
    let Some(series) = slot.map(|slot| &mut scope.series[slot]) else { return Ok(()) };
    if !shape.is_scalar() {
        series.end_row();
    } else if (series.values().len() as u64) < MAX_VALUES {
        series.push(shape.value_of(item));
    } else {
        return Err(format!(
            "{name} has more elements than the {MAX_VALUES} that can be held to be checked"
        ));
    }
    Ok(())
}
