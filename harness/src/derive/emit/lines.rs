//! Puts the fields of a row on their lines, and each condition after the last thing that it names.

use super::formulas::Translator;
use super::writer::Writer;
use crate::derive::model::expr::{Condition, Expr, Function, NodeId, Quantity, Relation};
use crate::derive::model::fact::Fact;
use crate::derive::model::layout::{CALLS, ROOT};
use crate::description::tree::{self, Alternative, Field, Form, Line};

impl Writer<'_> {
    /// The lines of these fields of a row.
    pub fn row(&mut self, row: NodeId, fields: &[NodeId]) -> Option<Vec<Line>> {
        let layout = self.layout;
        let is_option = layout.is_choice(layout[row].parent);
        let mut lines = Vec::new();
        let mut line = Vec::new();
        for (place, &field) in fields.iter().enumerate() {
            let inner =
                |&id: &NodeId| layout.item(id).filter(|&item| layout.field_of(item) == field);
            for length in std::iter::successors(Some(field), inner).map(Quantity::length) {
                if let Some(name) = self.names.get(&length).cloned() {
                    lines.push(Line::Let(Field::new(name, Form::Number(self.range(length)?))));
                }
            }
            let name =
                if layout[field].spellings == [CALLS] { String::new() } else { self.name(field) };
            line.push(Field::new(name, self.shape(field)?));
            let ends_line = fields.get(place + 1).is_none_or(|&next| {
                let is_said = layout[next].starts_line || layout.is_of_parameters && row == ROOT;
                !is_option && layout[field].seen.ends_line.unwrap_or(is_said)
            });
            if ends_line {
                lines.push(Line::Fields(std::mem::take(&mut line)));
                lines.extend(self.due_conditions(row, field));
            }
        }
        lines.extend(self.due_conditions(row, row));
        lines.extend(self.keys_and_pairs(row));
        Some(lines)
    }

    /// One line of a choice.
    pub fn alternative(&mut self, option: NodeId) -> Option<Alternative> {
        let mut lines = self.row(option, self.layout.fields(option))?.into_iter();
        let Line::Fields(fields) = lines.next()? else { return None };
        let requirement = |line: Line| {
            if let Line::Require(requirement) = line { Some(requirement) } else { None }
        };
        let effect = self.facts.iter().find_map(|fact| match *fact {
            Fact::Operation(node, effect) if node == option => Some(effect),
            _ => None,
        });
        Some(Alternative {
            effect,
            requirements: lines.map(requirement).collect::<Option<_>>()?,
            ..fields.into()
        })
    }

    /// Takes the conditions that can be said in this row, once all up to `last` is known.
    fn due_conditions(&mut self, row: NodeId, last: NodeId) -> Vec<Line> {
        let layout = self.layout;
        let end =
            layout.in_order().into_iter().rfind(|&id| layout.is_within(id, last)).unwrap_or(row);
        let is_known = |quantity: &Quantity| {
            self.bounds.rank(*quantity) <= self.bounds.rank(Quantity::value(end))
        };
        let line_of = |condition: &Condition| {
            let mut quantities = condition.quantities();
            let indices = condition.parts().into_iter().flat_map(Expr::indices);
            quantities.extend(indices.flat_map(Expr::quantities));
            let is_total = condition.parts().iter().any(|part| part.is_call_of(Function::Total));
            let is_of_row = quantities.iter().any(|quantity| layout.is_within(quantity.node, row));
            (quantities.iter().all(is_known) && if is_total { row == ROOT } else { is_of_row })
                .then_some(())?;
            let written =
                Translator::for_condition(layout, &self.names, row).whole_condition(condition)?;
            let is_cap = matches!(
                &written,
                tree::Condition::Compare(
                    tree::Expr::Sum(..),
                    Relation::AtMost | Relation::Below,
                    _
                )
            );
            if is_total {
                is_cap.then(|| Line::Cap(written.into()))
            } else {
                Some(Line::require(written))
            }
        };
        let mut lines = Vec::new();
        self.conditions
            .retain(|condition| line_of(condition).map(|line| lines.push(line)).is_none());
        lines
    }

    /// The conditions on whole rows and whole lists.
    fn keys_and_pairs(&self, row: NodeId) -> Vec<Line> {
        let layout = self.layout;
        // A column is whole only after its block.
        let row_after = |id: NodeId| match layout.list_of(id) {
            Some(block) if layout.item(id).is_none() => layout[block].parent,
            _ => layout[id].parent,
        };
        let mut lines = Vec::new();
        for fact in self.facts {
            let condition = match *fact {
                Fact::Key(ref columns)
                    if layout[columns[0]].parent == row && !self.is_graph(layout[row].parent) =>
                {
                    tree::Condition::Distinct(
                        columns.iter().map(|&id| self.name(id).into()).collect(),
                    )
                }
                Fact::Disjoint(a, b) if row_after(a.max(b)) == row => {
                    tree::Condition::Disjoint(self.name(a).into(), self.name(b).into())
                }
                _ => continue,
            };
            let line = Line::require(condition);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }
}
