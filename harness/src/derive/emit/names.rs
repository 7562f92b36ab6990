//! Gives each field a name, and each length that has to be chosen before its list.

use super::writer::Writer;
use crate::derive::model::expr::{Function, NodeId, Quantity};
use crate::derive::model::fact::Fact;
use crate::derive::model::layout::{Form, ROOT};

impl Writer<'_> {
    pub fn name_all(&mut self) {
        let layout = self.layout;
        let mut fields = layout.in_order();
        fields.retain(|&id| id != ROOT && layout.field_of(id) == id);
        // Those that the statement names choose first.
        fields.sort_by_key(|&id| (layout[id].parent != ROOT, layout[id].spellings.is_empty()));
        for id in fields {
            let graph = layout.list_of(id).filter(|&block| self.is_graph(block));
            if let Some(end) =
                graph.and_then(|block| layout.ends(block)?.iter().position(|&end| end == id))
            {
                self.names.insert(Quantity::value(id), ["u", "v"][end].to_string());
            } else if let Some(wanted) = self.wanted_name(id) {
                self.give_name(Quantity::value(id), &wanted);
            }
        }
        for id in layout.in_order() {
            if self.needs_let(id) {
                let length = Quantity::length(id);
                let alias =
                    layout.aliases.iter().find(|(_, value)| value.as_quantity() == Some(length));
                let usual = if layout.field_of(id) == id { "n" } else { "m" };
                self.give_name(length, alias.map_or(usual, |(name, _)| name));
            }
        }
    }

    fn wanted_name(&self, id: NodeId) -> Option<String> {
        let layout = self.layout;
        let mut inner = std::iter::successors(Some(id), |&id| layout.item(id));
        let spelling = inner.find_map(|id| layout[id].spellings.first()).map(String::as_str);
        let mut test_counts =
            layout.nodes.iter().filter(|node| node.is_tests).flat_map(|node| &node.count);
        let counts_tests =
            test_counts.any(|count| count.as_quantity() == Some(Quantity::value(id)));
        let is_counted = || {
            self.conditions
                .iter()
                .any(|condition| condition.quantities().contains(&Quantity::value(id)))
        };
        let name = match (&layout[id].form, spelling) {
            (_, Some("t" | "T")) if counts_tests => spelling?,
            _ if counts_tests => "tests",
            (Form::Choice(_), _) if is_counted() => spelling.unwrap_or("kind"),
            (Form::Word(_) | Form::Choice(_), _) => return None,
            (Form::Block(_), _) if !layout.is_of_parameters => return None,
            (_, Some(spelling)) => spelling,
            (Form::List(_), _) => "a",
            _ if layout.is_text(id) => "s",
            _ => "x",
        };
        Some(name.to_string())
    }

    fn give_name(&mut self, quantity: Quantity, wanted: &str) {
        let layout = self.layout;
        let plain: String = wanted.chars().filter(|c| c.is_alphanumeric() || *c == '_').collect();
        let plain = if plain.is_empty() { "x".to_string() } else { plain };
        let is_parameter =
            layout.is_of_parameters && layout[quantity.node].parent == ROOT && !quantity.is_length;
        let has_graph = layout.ids().any(|id| self.is_graph(id));
        let is_reserved = |name: &str| {
            matches!(name, "i" | "j" | "index") || has_graph && matches!(name, "u" | "v")
        };
        // The lines of a choice may use each other's names.
        let option = layout.option_of(quantity.node);
        let is_in_sight = |other: &Quantity| {
            option.is_none() || [None, option].contains(&layout.option_of(other.node))
        };
        let is_taken = |name: &String| {
            self.names.iter().any(|(other, taken)| taken == name && is_in_sight(other))
        };
        let mut candidates =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}{number}")));
        let name = candidates.find(|name| is_parameter || !is_reserved(name) && !is_taken(name));
        self.names.extend(name.map(|name| (quantity, name)));
    }

    /// Whether its length has to be chosen first, since `len` could not name it or rows share it.
    fn needs_let(&self, id: NodeId) -> bool {
        let layout = self.layout;
        let length = Quantity::length(id);
        let is_field = layout.field_of(id) == id;
        let has_len = is_field
            && !self.is_graph(id)
            && !layout.is_tree(id)
            && self.names.contains_key(&Quantity::value(id));
        let is_in_condition = self.conditions.iter().any(|condition| {
            condition.quantities().contains(&length)
                && !condition.parts().iter().any(|part| part.is_call_of(Function::Total))
        });
        let is_in_alias =
            layout.aliases.iter().any(|(_, value)| value.quantities().contains(&length));
        let is_stated = layout[id].count.is_some();
        self.facts.contains(&Fact::Uniform(id))
            || self.bounds.is_named(length, |other| !has_len || layout.is_within(other, id))
            || !has_len && is_in_condition
            || !is_field && is_in_alias && !is_stated
    }
}
