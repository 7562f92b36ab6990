//! Finds the nodes that a formula's names stand for.

use super::expr::{Expr, Function, NodeId, Operator, Quantity};
use super::layout::{Form, Layout, NODE_VALUES, ROOT, is_running, spelling};
use crate::base::text::folded;

impl Layout {
    /// The nodes with this spelling or, failing that, with a like one.
    pub fn spelt(&self, name: &str) -> Vec<NodeId> {
        let with = |test: &dyn Fn(&String) -> bool| -> Vec<NodeId> {
            self.ids().filter(|&id| self[id].spellings.iter().any(test)).collect()
        };
        let exact = with(&|spelling| spelling == name);
        if !exact.is_empty() || self.alias(name).is_some() {
            return exact;
        }
        let name = folded(name);
        let alike = with(&|spelling| folded(spelling) == name);
        if !alike.is_empty() || !self.is_of_parameters || name.len() <= 2 {
            return alike;
        }
        // A statement may cut a parameter's name short, as `start` for `start_node`, or add an `s`.
        let near = with(&|spelling| {
            folded(spelling).starts_with(&name) || name.strip_suffix('s') == Some(&folded(spelling))
        });
        if matches!(near[..], [only] if self[only].parent == ROOT) { near } else { alike }
    }

    pub fn alias(&self, name: &str) -> Option<&Expr> {
        self.aliases.iter().find(|(alias, _)| alias == name).map(|(_, value)| value)
    }

    /// Of the nodes with this spelling, the one that is meant near `anchor`.
    fn find(&self, name: &str, anchor: NodeId) -> Option<NodeId> {
        self.spelt(name).into_iter().min_by_key(|&id| {
            let is_in_sight = self.is_within(anchor, self[id].parent);
            let is_beside = self[id].parent == self[anchor].parent;
            (!is_in_sight, !is_beside, id > anchor, id.abs_diff(anchor))
        })
    }

    /// The nodes that a name means, each with the indices that are not part of its spelling.
    fn named(&self, base: &str, indices: &[Expr], anchor: NodeId) -> Vec<(NodeId, Vec<Expr>)> {
        let with_labels = |count: usize| {
            let (labels, rest) = indices.split_at(count);
            let id =
                self.find(&spelling(&Expr::Name(base.to_string(), labels.to_vec()))?, anchor)?;
            Some((
                id,
                labels.iter().filter(|label| is_running(label)).chain(rest).cloned().collect(),
            ))
        };
        // `S_i` may be one number of that name.
        let with_letter = || {
            let [Expr::Name(letter, _)] = indices else { return None };
            Some((self.find(&format!("{base}_{letter}"), anchor)?, Vec::new()))
        };
        let label = indices.iter().position(|index| !is_running(index));
        let found = label.and_then(|at| with_labels(indices.len()).or_else(|| with_labels(at + 1)));
        if let Some(found) = found.or_else(with_letter).or_else(|| with_labels(0)) {
            return vec![found];
        }
        // `x_i` may stand for `x_1` and `x_2`, and `Node.val` for the values of every tree.
        let is_member = |spelling: &String| {
            let number = spelling.strip_prefix(base).and_then(|rest| rest.parse::<u32>().ok());
            label.is_none() && number.is_some()
                || base.ends_with(NODE_VALUES) && spelling == NODE_VALUES
        };
        let family = self.ids().filter(|&id| self[id].spellings.iter().any(is_member));
        family.map(|id| (id, Vec::new())).collect()
    }

    /// A formula with nodes for its names. There are several if a name stands for several nodes,
    /// and none if a name is unknown.
    pub fn resolve(&self, expr: &Expr, anchor: NodeId) -> Vec<Expr> {
        match (expr, expr.operands()) {
            (Expr::Name(base, indices), _) => self.resolve_name(base, indices, None, anchor),
            (
                Expr::Call(measure @ (Function::Bars | Function::Length), _),
                [Expr::Name(base, indices)],
            ) => self.resolve_name(base, indices, Some(*measure), anchor),
            // Copied flat, half of n, rounded down, is `⌊n2⌋`.
            (Expr::Call(Function::Floor, _), [Expr::Name(flat, _)])
                if flat.len() == 2 && flat.ends_with('2') =>
            {
                self.resolve(
                    &Expr::binary(Operator::Divide, Expr::name(&flat[..1]), Expr::Whole(2)),
                    anchor,
                )
            }
            (Expr::Call(Function::Bars, _), [inner]) => {
                self.resolve(&Expr::call(Function::Abs, inner.clone()), anchor)
            }
            (Expr::Call(Function::Bars | Function::Length, _) | Expr::Dots, _) => Vec::new(),
            (Expr::Binary(..) | Expr::Call(..), operands) => {
                let each: Vec<Vec<Expr>> =
                    operands.iter().map(|operand| self.resolve(operand, anchor)).collect();
                in_step(&each).into_iter().map(|operands| expr.with_operands(operands)).collect()
            }
            _ => vec![expr.clone()],
        }
    }

    fn resolve_name(
        &self,
        base: &str,
        indices: &[Expr],
        measure: Option<Function>,
        anchor: NodeId,
    ) -> Vec<Expr> {
        let mut found = self.named(base, indices, anchor);
        // A query's `i` is not that of `b_i < i`.
        found.retain(|&(id, _)| base != "i" || self.is_within(anchor, self[id].parent));
        let mut all = Vec::new();
        for (id, indices) in &found {
            let indices = indices.iter().map(|index| self.resolve_index(index, anchor));
            let Some(indices) = indices.collect() else { return Vec::new() };
            all.extend(self.descend(*id, indices, measure));
        }
        if !found.is_empty() || measure == Some(Function::Length) || !indices.is_empty() {
            return all;
        }
        let factor = |letter: char| {
            self.resolve(&Expr::name(letter), anchor).pop().filter(|value| !value.has_index())
        };
        let value = match (self.alias(base), base.as_bytes()) {
            (Some(alias), _) => Some(alias.clone()),
            (_, &[index @ (b'i' | b'j' | b'k')] | &[index @ (b'i' | b'j'), b'_']) => {
                // `i'` runs as another index than `i` does.
                let is_primed = base.len() > 1;
                Some(Expr::Each(char::from(if is_primed { index + 10 } else { index })))
            }
            // Copied flat, `n^2` is `n2`.
            (_, &[letter, power @ (b'2' | b'3')]) => factor(letter.into()).map(|base| {
                Expr::binary(Operator::Power, base, Expr::Whole((power - b'0').into()))
            }),
            // `nm` is a product.
            (_, [_, _] | [_, _, _]) if base.is_ascii() => {
                base.chars().map(factor).reduce(|a, b| Some(a?.times(b?))).flatten()
            }
            _ => None,
        };
        let measured = |value: Expr| match measure {
            Some(_) => Expr::call(Function::Abs, value),
            None => value,
        };
        Vec::from_iter(value.map(measured))
    }

    /// As an index, `i` and `j` run even if the input has numbers of those names. So does any name
    /// that stands for nothing else.
    fn resolve_index(&self, index: &Expr, anchor: NodeId) -> Option<Expr> {
        let (name, offset) = match index.offset() {
            (Expr::Name(name, indices), offset) if indices.is_empty() => (name, offset),
            _ => return self.resolve(index, anchor).pop(),
        };
        let is_in_sight = |id: NodeId| self.is_within(anchor, self[id].parent);
        let is_taken = self.ids().any(|id| self[id].spellings.contains(name) && is_in_sight(id))
            || self.alias(name).is_some();
        let is_free =
            name == "i" || name == "j" || !is_taken && name.starts_with(char::is_lowercase);
        match self.resolve(index, anchor).pop() {
            Some(resolved) if !is_free || name.len() > 1 => Some(resolved),
            _ => Some(Expr::Each(name.chars().next()?).plus(offset)),
        }
    }

    /// Follows the indices into a node, and then goes on to its values unless it is measured.
    pub fn descend(
        &self,
        id: NodeId,
        mut indices: Vec<Expr>,
        measure: Option<Function>,
    ) -> Vec<Expr> {
        let depth = self.lists_above(id).count();
        let goes_on = indices.len() > depth || measure.is_none();
        let value = |indices: Vec<Expr>| vec![self.element(Quantity::value(id), indices)];
        match (&self[id].form, measure) {
            (Form::Row(fields), _) if goes_on => {
                let column = (indices.len() > depth).then(|| indices.remove(depth));
                let is_meant = |place: usize| match column {
                    Some(Expr::Whole(wanted)) => wanted == place as i128,
                    _ => true,
                };
                let meant = fields.iter().enumerate().filter(|(place, _)| is_meant(*place));
                meant
                    .flat_map(|(_, &field)| self.descend(field, indices.clone(), measure))
                    .collect()
            }
            (Form::Row(fields), _) => vec![Expr::Whole(fields.len() as i128)],
            (&(Form::List(item) | Form::Block(item) | Form::Tree(item)), _) if goes_on => {
                self.descend(item, indices, measure)
            }
            (Form::Value, Some(Function::Bars)) if !self.is_text(id) => {
                vec![Expr::Call(Function::Abs, self.descend(id, indices, None))]
            }
            (Form::Value | Form::Choice(_), None) if indices.len() > depth && !self.is_text(id) => {
                // A statement may number the values of different tests.
                let is_spare = matches!(indices.last(), Some(Expr::Each(_)));
                if is_spare { value(indices[..depth].to_vec()) } else { Vec::new() }
            }
            (Form::Value | Form::Choice(_), None) => value(indices),
            (Form::Value, _) if !self.is_text(id) => Vec::new(),
            // The rows of a matrix are measured alike.
            (_, Some(_)) if self.is_list(self[id].parent) => vec![self.stated_length(id)],
            (_, Some(_)) => match &self[id].count {
                Some(count) if !self.is_text(id) => vec![count.clone()],
                _ => vec![self.element(Quantity::length(id), indices)],
            },
            _ => Vec::new(),
        }
    }

    /// How many values a list, a matrix, a string or a grid holds.
    pub fn value_count(&self, value: NodeId) -> Option<Expr> {
        let text = self.is_text(value).then_some(value);
        let lengths = text.into_iter().chain(self.lists_above(value));
        lengths
            .map(|id| self.stated_length(id))
            .reduce(|a, b| Expr::binary(Operator::Multiply, b, a))
    }
}

/// The first of each list, then the second of each, and so on. A list of one goes with them all.
pub fn in_step(lists: &[Vec<Expr>]) -> Vec<Vec<Expr>> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let step = |at: usize| {
        lists.iter().map(|list| list.get(if list.len() == 1 { 0 } else { at }).cloned()).collect()
    };
    (0..longest).map(step).collect::<Option<_>>().unwrap_or_default()
}
