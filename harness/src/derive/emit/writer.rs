//! What is known while a description is written, and the ranges that follow from it.

use super::bounds::{Bounds, Side};
use super::formulas::{Names, Translator};
use crate::derive::model::expr::{Comparison, Condition, Expr, Function, NodeId, Quantity};
use crate::derive::model::fact::{Choice, Fact, Trait};
use crate::derive::model::gap::Gap;
use crate::derive::model::layout::{self, Layout, ValueType};
use crate::description::tree::{self, Range};

/// It stands in where not even the samples give a range.
const USUAL_RANGE: (f64, f64) = (1.0, 10.0);

pub struct Writer<'a> {
    pub layout: &'a Layout,
    pub facts: &'a [Fact],
    pub bounds: Bounds<'a>,
    pub names: Names,
    /// Those that are still to be written.
    pub conditions: Vec<Condition>,
    pub is_ragged: bool,
    pub guesses: Vec<Gap>,
}

fn decimals(layout: &Layout, facts: &[Fact], id: NodeId) -> u32 {
    let stated = facts.iter().find_map(|fact| match *fact {
        Fact::Decimals(node, places) if node == id => Some(places),
        _ => None,
    });
    let is_real = layout[id].value_type == ValueType::Real;
    // LeetCode writes five decimals, and drops the zeros at their end.
    let usual = layout[id].seen.decimals.max(if layout.is_of_parameters { 5 } else { 0 });
    if is_real { stated.unwrap_or(usual).clamp(1, 15) } else { 0 }
}

impl<'a> Writer<'a> {
    pub fn new(layout: &'a Layout, facts: &'a [Fact], is_ragged: bool) -> Writer<'a> {
        let comparisons: Vec<&Comparison> = facts.iter().filter_map(Fact::comparison).collect();
        let required = facts.iter().filter_map(|fact| {
            if let Fact::Require(condition) = fact { Some(condition) } else { None }
        });
        let required: Vec<&Condition> = required.collect();
        let all_decimals = (0..layout.nodes.len()).map(|id| decimals(layout, facts, id)).collect();
        let (bounds, mut unsaid) = Bounds::new(layout, &comparisons, &required, all_decimals);
        unsaid.extend(facts.iter().flat_map(|fact| bounds.beyond_source(fact)));
        let mut conditions: Vec<Condition> = Vec::new();
        for condition in
            unsaid.into_iter().map(Condition::Compare).chain(required.into_iter().cloned())
        {
            if !conditions.contains(&condition) {
                conditions.push(condition);
            }
        }
        Writer {
            layout,
            facts,
            bounds,
            names: Names::new(),
            conditions,
            is_ragged,
            guesses: Vec::new(),
        }
    }

    pub fn has(&self, id: NodeId, property: Trait) -> bool {
        self.facts.contains(&Fact::Is(id, property))
    }

    pub fn decimals(&self, id: NodeId) -> u32 {
        decimals(self.layout, self.facts, id)
    }

    pub fn choices(&self, id: NodeId) -> Option<&'a [Choice]> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Among(node, choices) if *node == id => Some(&choices[..]),
            _ => None,
        })
    }

    /// The name of the field that it is or is in. It is empty if that has none.
    pub fn name(&self, id: NodeId) -> String {
        self.names.get(&Quantity::value(self.layout.field_of(id))).cloned().unwrap_or_default()
    }

    /// A formula, as it stands in the form of the node `id`.
    pub fn bound(&self, expr: &Expr, id: NodeId) -> Option<tree::Expr> {
        Translator::for_bound(self.layout, &self.names, id).expr(expr)
    }

    pub fn between(&self, low: &Expr, high: &Expr, id: NodeId) -> Option<Range> {
        Some(Range::integers(self.bound(low, id)?, self.bound(high, id)?))
    }

    /// How long a node is, as it stands in its form.
    pub fn length(&mut self, id: NodeId) -> Option<Range> {
        let length = Quantity::length(id);
        match (self.names.get(&length), self.bounds.exact(length)) {
            (Some(name), _) => Some(Range::exactly(tree::Expr::name(name))),
            (_, Some(exact)) => Some(Range::exactly(self.bound(exact, id)?)),
            _ => self.range(length),
        }
    }

    pub fn range(&mut self, quantity: Quantity) -> Option<Range> {
        let [low, high] = [Side::Low, Side::High].map(|side| self.end(quantity, side));
        if low == high {
            return Some(Range::exactly(self.bound(&low, quantity.node)?));
        } else if !quantity.is_length && self.decimals(quantity.node) > 0 {
            return Some(Range::inclusive(
                self.bound(&low, quantity.node)?,
                self.bound(&high, quantity.node)?,
            ));
        }
        self.between(&low, &high, quantity.node)
    }

    /// One end of a range. Where no bound is known, the samples give one.
    fn end(&mut self, quantity: Quantity, side: Side) -> Expr {
        let node = &self.layout[quantity.node];
        match self.bounds.of(quantity, side) {
            [] => {}
            [only] => return only.clone(),
            all => {
                return Expr::Call(
                    if side == Side::Low { Function::Max } else { Function::Min },
                    all.to_vec(),
                );
            }
        }
        let lengths = node.seen.lengths.map(|(least, most)| (least as f64, most as f64));
        let (least, most) =
            if quantity.is_length { lengths } else { node.seen.values }.unwrap_or(USUAL_RANGE);
        let number = |value: f64| {
            if value.fract() == 0.0 { Expr::Whole(value as i128) } else { Expr::Real(value) }
        };
        if side == Side::Low && (quantity.is_length || self.layout.is_count(quantity.node)) {
            return number(least.min(1.0));
        } else if side == Side::Low && self.has(quantity.node, Trait::Prime) {
            return Expr::Whole(2);
        }
        // One row would hide that the input has many.
        let is_open_block = matches!(node.form, layout::Form::Block(_));
        let most = if is_open_block { most.max(USUAL_RANGE.1) } else { most };
        let gap = Gap::NoBound { name: self.name(quantity.node), is_length: quantity.is_length };
        if !self.guesses.contains(&gap) {
            self.guesses.push(gap);
        }
        number(if side == Side::Low { least } else { most })
    }
}
