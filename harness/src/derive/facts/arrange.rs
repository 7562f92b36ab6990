//! Changes to a layout that leave its input as it is, and make it easier to describe.

use super::Fact;
use crate::derive::model::expr::{Comparison, Expr, Function, Quantity};
use crate::derive::model::layout::{Form, Kind, Layout, ROOT, Thing};

impl Layout {
    /// Takes in what the samples showed: which values are words, and which lists go down the page.
    pub fn settle_kinds(&mut self) {
        for id in self.ids() {
            let thing = &mut self.things[id];
            if thing.form == Form::Value && thing.kind == Kind::Unknown && thing.seen.has_words {
                thing.kind = Kind::Text;
            } else if thing.form == Form::Value
                && !matches!(thing.kind, Kind::Text | Kind::Letter)
                && thing.seen.decimals > 0
            {
                thing.kind = Kind::Real;
            }
            if let Form::List(item) = self[id].form
                && self[item].seen.ends_line == Some(true)
            {
                self.make_block(id, item);
                self.things[item].spellings = std::mem::take(&mut self.things[id].spellings);
            }
        }
    }

    fn make_block(&mut self, list: usize, item: usize) {
        self.things[list].form = Form::Block(0);
        let row = self.add(Thing { form: Form::Row(vec![item]), parent: list, ..Thing::default() });
        (self.things[item].parent, self.things[item].starts_line) = (row, true);
    }

    /// Rows of one list or one string make a matrix or a grid, and a parameter comes after those
    /// that bound it.
    pub fn arranged(&self, comparisons: &[Comparison], facts: &[Fact]) -> Layout {
        let mut layout = self.clone();
        for id in self.ids().filter(|&id| !self[id].is_tests && !self.is_of_values) {
            let Form::Block(row) = self[id].form else { continue };
            let &[only] = self.fields(row) else { continue };
            let length = Quantity::length(only);
            let stated = comparisons
                .iter()
                .filter(|own| own.sign == '=')
                .flat_map(|own| [(&own.left, &own.right), (&own.right, &own.left)]);
            let count = self[only].count.as_ref().or(stated
                .into_iter()
                .find(|(own, _)| own.as_quantity() == Some(length))
                .map(|(_, other)| other));
            let is_uniform =
                count.is_some_and(|own| !own.has(|part| matches!(part, Expr::Each(_))));
            let has_letters = self[only].kind == Kind::Text && !facts.iter().any(|own| matches!(own, Fact::Among(thing, _) | Fact::Is(thing, _) if *thing == only));
            if is_uniform && (has_letters || matches!(self[only].form, Form::List(_))) {
                layout.things[id].form = Form::List(only);
                layout.things[only].parent = id;
                layout.things[only].starts_line = true;
            }
        }
        // Only a field's lengths can be added up.
        let terms = comparisons
            .iter()
            .flat_map(Comparison::parts)
            .filter(|own| matches!(own, Expr::Call(Function::Total, _)));
        for term in
            terms.flat_map(Expr::quantities).filter(|own| own.is_length && self.is_of_values)
        {
            let list = layout[term.thing].parent;
            if layout[list].form == Form::List(term.thing) {
                layout.make_block(list, term.thing);
            }
        }
        if self.is_of_values {
            layout.order_parameters(comparisons);
        }
        layout
    }

    fn order_parameters(&mut self, comparisons: &[Comparison]) {
        let parameter = |id: usize| {
            [id].into_iter().chain(self.above(id)).find(|&own| self[own].parent == ROOT)
        };
        let is_element = |own: &Quantity| !own.is_length && self.list_of(own.thing).is_some();
        let comparisons: Vec<&Comparison> = comparisons
            .iter()
            .filter(|own| {
                !own.is_implied || own.sign != '=' || !own.quantities().iter().any(is_element)
            })
            .collect();
        let mut needs: Vec<(usize, usize)> = Vec::new();
        for (own, other, sign) in comparisons
            .iter()
            .flat_map(|own| [(&own.left, &own.right, own.sign), (&own.right, &own.left, own.sign)])
        {
            let Some(own) = own.offset().0.as_quantity() else { continue };
            for first in other.quantities().into_iter().filter(|first| !is_element(first)) {
                if is_element(&own) || own.is_length && !first.is_length && sign == '=' {
                    needs.extend(
                        parameter(own.thing)
                            .zip(parameter(first.thing))
                            .filter(|(own, first)| own != first),
                    );
                }
            }
        }
        let (mut rest, mut order) = (self.fields(ROOT).to_vec(), Vec::new());
        while !rest.is_empty() {
            let is_ready =
                |id: &usize| needs.iter().all(|(own, first)| own != id || !rest.contains(first));
            order.push(rest.remove(rest.iter().position(is_ready).unwrap_or(0)));
        }
        self.things[ROOT].form = Form::Row(order);
    }
}
