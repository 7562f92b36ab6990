//! Translates formulas and conditions about nodes into those of a description.

use crate::derive::model::expr::{
    ANY_INDEX, Comparison, Condition, Expr, Function, NodeId, Operator, Quantity,
};
use crate::derive::model::layout::{Form, Layout};
use crate::description::tree;
use std::collections::HashMap;

/// What each field, and each length that is declared with `let`, is called.
pub type Names = HashMap<Quantity, String>;

pub struct Translator<'a> {
    layout: &'a Layout,
    names: &'a Names,
    /// The node whose bound this is, or the row in which this condition stands.
    scope: NodeId,
    is_bound: bool,
    /// The statement's indices that run over lists, each with the index of its first element.
    running: Vec<(Expr, i128)>,
    /// Those that stand for the row at hand of a list.
    fixed: Vec<(NodeId, Expr)>,
}

impl<'a> Translator<'a> {
    pub fn for_condition(layout: &'a Layout, names: &'a Names, row: NodeId) -> Translator<'a> {
        Translator {
            layout,
            names,
            scope: row,
            is_bound: false,
            running: Vec::new(),
            fixed: Vec::new(),
        }
    }

    pub fn for_bound(layout: &'a Layout, names: &'a Names, node: NodeId) -> Translator<'a> {
        Translator { is_bound: true, ..Translator::for_condition(layout, names, node) }
    }

    /// `None` if it cannot be said here.
    pub fn whole_condition(&mut self, condition: &Condition) -> Option<tree::Condition> {
        // An index on its own means what it means beside a list, wherever that comes.
        for element in condition.parts().into_iter().filter(|part| part.quantity().is_some()) {
            self.expr(element);
        }
        self.fixed.retain(|(_, index)| *index != ANY_INDEX);
        // One index cannot both run and stand for the row, and one row cannot be both `i` and `j`.
        let is_in_conflict = |(list, index): &(NodeId, Expr)| {
            self.running.iter().any(|(running, _)| running == index)
                || self.fixed.iter().any(|(other_list, other)| other_list == list && other != index)
        };
        (!self.fixed.iter().any(is_in_conflict)).then(|| self.condition(condition))?
    }

    fn condition(&mut self, condition: &Condition) -> Option<tree::Condition> {
        let mut each = |parts: &[Condition]| {
            parts.iter().map(|part| self.condition(part)).collect::<Option<_>>()
        };
        match condition {
            Condition::All(parts) => each(parts).map(tree::Condition::All),
            Condition::Any(parts) => each(parts).map(tree::Condition::Any),
            Condition::Compare(comparison) => self.comparison(comparison),
        }
    }

    fn comparison(
        &mut self,
        Comparison { left, relation, right, .. }: &Comparison,
    ) -> Option<tree::Condition> {
        let is_text = |side: &Expr| {
            side.quantity()
                .is_some_and(|quantity| !quantity.is_length && self.layout.is_text(quantity.node))
        };
        let is_of_letters = is_text(left) || is_text(right);
        let mut side = |side: &Expr| match side {
            Expr::Whole(digit) if is_of_letters => Some(tree::Expr::Word(digit.to_string().into())),
            _ => self.expr(side),
        };
        Some(tree::Condition::Compare(side(left)?, *relation, side(right)?))
    }

    pub fn expr(&mut self, expr: &Expr) -> Option<tree::Expr> {
        Some(match (expr, expr.offset()) {
            (Expr::Whole(number), _) => tree::Expr::Whole(*number),
            (Expr::Real(number), _) => tree::Expr::Fraction(format!("{number:.15}").parse().ok()?),
            (Expr::Text(text), _) => tree::Expr::Word(text.into()),
            (Expr::Of(quantity, indices), _) => self.quantity(*quantity, indices)?,
            (_, (index @ Expr::Each(_), offset)) => self.index(index, offset)?,
            (Expr::Binary(..), (base, offset @ ..0)) => {
                tree::Expr::binary(Operator::Subtract, self.expr(base)?, -offset)
            }
            // A power that is too large to calculate is no number of a description.
            (Expr::Binary(..), _) if expr.is_constant() => return None,
            (Expr::Binary(operator, sides), _) => {
                tree::Expr::binary(*operator, self.expr(&sides[0])?, self.expr(&sides[1])?)
            }
            (Expr::Call(function, operands), _) => self.call(*function, operands)?,
            (Expr::Name(..) | Expr::Dots | Expr::Each(_), _) => return None,
        })
    }

    /// The name of the list, string or column whose elements these are, once all of them are known.
    /// A value without indices stands for those of every row.
    fn whole(&self, elements: &Expr, is_count: bool) -> Option<String> {
        let layout = self.layout;
        let node = elements.node()?;
        let field = layout.field_of(node);
        let is_in_scope = |list: NodeId| layout.is_within(self.scope, list);
        let blocks: Vec<NodeId> = layout.lists_above(field).collect();
        let is_column =
            field == node && (!layout.is_text(node) || !layout[node].seen.has_long_text());
        let is_known = match blocks.first() {
            // Of each row on its own.
            _ if is_count && !elements.indices().is_empty() => {
                blocks.len() == elements.indices().len() - usize::from(!layout.is_text(node))
                    && blocks.iter().all(|&block| is_in_scope(block))
            }
            Some(&block) if is_column => !is_in_scope(block) && (!is_count || blocks.len() == 1),
            Some(&block) => !is_count && is_in_scope(block),
            None => field != node && !is_in_scope(field) || layout.is_text(node),
        };
        self.names.get(&Quantity::value(field)).filter(|_| is_known).cloned()
    }

    fn call(&mut self, function: Function, operands: &[Expr]) -> Option<tree::Expr> {
        let layout = self.layout;
        let operator = match (function, operands) {
            (Function::Floor, [inner]) => return self.expr(inner),
            (Function::Abs, [inner]) => {
                return Some(tree::Expr::binary(Operator::Distance, self.expr(inner)?, 0));
            }
            (Function::Total, [term]) => {
                let rows = term
                    .quantities()
                    .into_iter()
                    .map(|quantity| layout[layout.field_of(quantity.node)].parent);
                let is_list = term.as_quantity().is_some_and(|quantity| {
                    !quantity.is_length && layout.field_of(quantity.node) != quantity.node
                });
                let term = match term.quantity().filter(|_| is_list) {
                    Some(list) => tree::Expr::name(
                        self.names.get(&Quantity::value(layout.field_of(list.node)))?,
                    ),
                    None => {
                        Translator::for_condition(layout, self.names, rows.max()?).expr(term)?
                    }
                };
                return Some(tree::Expr::sum(term));
            }
            (Function::Sum, [list]) => {
                return Some(tree::Expr::sum(tree::Expr::name(self.whole(list, false)?)));
            }
            (Function::Min, [list]) => {
                return Some(tree::Expr::call(tree::Function::Min, self.whole(list, false)?));
            }
            (Function::Max, [list]) => {
                return Some(tree::Expr::call(tree::Function::Max, self.whole(list, false)?));
            }
            (Function::Count, [list, value]) => {
                return Some(tree::Expr::count(self.whole(list, true)?, self.expr(value)?));
            }
            (Function::Min, _) => Operator::Min,
            (Function::Max, _) => Operator::Max,
            (Function::Gcd, [_, _, ..]) => Operator::Gcd,
            _ => return None,
        };
        let operands: Vec<tree::Expr> =
            operands.iter().map(|operand| self.expr(operand)).collect::<Option<_>>()?;
        operands.into_iter().rev().reduce(|rest, first| tree::Expr::binary(operator, first, rest))
    }

    fn quantity(&mut self, quantity: Quantity, indices: &[Expr]) -> Option<tree::Expr> {
        let layout = self.layout;
        if let Some(name) = self.names.get(&quantity).filter(|_| quantity.is_length) {
            return Some(tree::Expr::name(name));
        }
        let field = layout.field_of(quantity.node);
        let name = self.names.get(&Quantity::value(field))?;
        let mut lists: Vec<NodeId> = layout.lists_above(quantity.node).collect();
        lists.reverse();
        lists.push(quantity.node);
        let mut positions = Vec::new();
        for (&list, index) in lists.iter().zip(indices) {
            if list != quantity.node && layout.is_within(self.scope, list) {
                matches!(index, Expr::Each(_)).then(|| self.fixed.push((list, index.clone())))?;
                continue;
            }
            let runner = index.offset().0;
            if matches!(runner, Expr::Each(_))
                && self.running.iter().all(|(known, _)| known != runner)
            {
                self.running.push((runner.clone(), layout[list].first));
            }
            positions.push(self.expr(&index.clone().plus(1 - layout[list].first))?);
        }
        let is_whole_text = layout[quantity.node].form == Form::Value
            && layout.is_text(quantity.node)
            && indices.len() < lists.len();
        match (quantity.is_length, positions.is_empty()) {
            (true, true) if field == quantity.node => {
                Some(tree::Expr::call(tree::Function::Len, name))
            }
            (true, _) => None,
            _ if is_whole_text
                && layout[quantity.node].seen.has_long_text()
                && !positions.is_empty() =>
            {
                None
            }
            (false, true) => Some(tree::Expr::name(name)),
            (false, false) => Some(tree::Expr::element(name, positions)),
        }
    }

    /// An index of the statement, and `offset` more. A description counts from 1.
    fn index(&self, index: &Expr, offset: i128) -> Option<tree::Expr> {
        let (name, first) = match self.running.iter().position(|(known, _)| known == index) {
            Some(place) => (*["i", "j"].get(place)?, self.running[place].1),
            None => (
                "index",
                self.layout[self.layout.list_of(self.scope).filter(|_| self.is_bound)?].first,
            ),
        };
        Some(match offset + first - 1 {
            0 => tree::Expr::name(name),
            step @ ..0 => tree::Expr::binary(Operator::Subtract, tree::Expr::name(name), -step),
            step => tree::Expr::binary(Operator::Add, tree::Expr::name(name), step),
        })
    }
}
