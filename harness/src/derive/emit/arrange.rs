//! Changes to a layout that leave its input as it is, and make it easier to describe.

use crate::derive::model::expr::{Comparison, Expr, Function, NodeId, Quantity, Relation};
use crate::derive::model::fact::{Fact, Trait};
use crate::derive::model::layout::{Form, Layout, ROOT, ValueType};

pub fn arranged(layout: &Layout, facts: &[Fact]) -> Layout {
    let comparisons: Vec<&Comparison> = facts.iter().filter_map(Fact::comparison).collect();
    let mut arranged = layout.clone();
    if !layout.is_of_parameters {
        for (block, row) in layout.ids().filter_map(|id| Some((id, matrix_row(layout, id, facts)?)))
        {
            arranged[block].form = Form::List(row);
            arranged[row].parent = block;
            arranged[block].starts_line = true;
            arranged[row].starts_line = true;
        }
        return arranged;
    }
    // Only the lengths of a field can be added up.
    let totals = comparisons
        .iter()
        .flat_map(|comparison| comparison.parts())
        .filter(|part| part.is_call_of(Function::Total));
    for term in totals.flat_map(Expr::quantities).filter(|term| term.is_length) {
        let list = arranged[term.node].parent;
        if arranged[list].form == Form::List(term.node) {
            arranged.make_block(list, term.node);
        }
    }
    arranged[ROOT].form = Form::Row(ordered_parameters(&arranged, &comparisons, facts));
    arranged
}

/// Whether this part of a formula takes the rows one by one, which those of a matrix cannot be.
fn needs_block(layout: &Layout, part: &Expr, row: NodeId) -> bool {
    match part {
        Expr::Call(Function::Total, _) => part.quantities().contains(&Quantity::length(row)),
        Expr::Call(Function::Count, operands) if !operands[0].indices().is_empty() => {
            part.quantities().iter().any(|quantity| layout.is_within(quantity.node, row))
        }
        _ => false,
    }
}

/// The one list or string of a block's rows, if those make a matrix or a grid.
fn matrix_row(layout: &Layout, block: NodeId, facts: &[Fact]) -> Option<NodeId> {
    let (Form::Block(row), false) = (&layout[block].form, layout[block].is_tests) else {
        return None;
    };
    let &[only] = layout.fields(*row) else { return None };
    let mut sides = facts.iter().filter_map(Fact::comparison).flat_map(Comparison::both_ways);
    let stated = sides.find(|(side, relation, _)| {
        *relation == Relation::Equal && side.as_quantity() == Some(Quantity::length(only))
    });
    let length = layout[only].count.as_ref().or(stated.map(|(.., length)| length))?;
    let has_form =
        |fact: &Fact| matches!(*fact, Fact::Among(node, _) | Fact::Is(node, _) if node == only);
    let is_letters = layout[only].value_type == ValueType::Text && !facts.iter().any(has_form);
    let mut parts = facts.iter().filter_map(Fact::comparison).flat_map(Comparison::parts);
    let is_by_row = length.has_index() || parts.any(|part| needs_block(layout, part, only));
    let is_numbers = layout.is_list(only) && !facts.contains(&Fact::Is(only, Trait::Tree));
    (!is_by_row && (is_letters || is_numbers)).then_some(only)
}

/// The parameters in an order in which each comes after those that bound it.
fn ordered_parameters(layout: &Layout, comparisons: &[&Comparison], facts: &[Fact]) -> Vec<NodeId> {
    let parameter =
        |id: NodeId| [id].into_iter().chain(layout.above(id)).find(|&id| layout[id].parent == ROOT);
    let is_element = |quantity: &Quantity| {
        layout.list_of(quantity.node).is_some()
            && !layout.aliases.iter().any(|(_, alias)| alias.as_quantity() == Some(*quantity))
    };
    // That a value is some element of a list does not bound that list.
    let is_likeness = |comparison: &Comparison| {
        comparison.is_implied
            && comparison.relation == Relation::Equal
            && comparison.quantities().iter().any(is_element)
    };
    // Pairs of a node, and one that has to come before it.
    let mut needs: Vec<(NodeId, NodeId)> = Vec::new();
    let bounds = comparisons.iter().filter(|comparison| !is_likeness(comparison));
    for (side, relation, other) in bounds.flat_map(|comparison| comparison.both_ways()) {
        let Some(bounded) = side.offset().0.as_quantity() else { continue };
        for first in other.quantities().into_iter().filter(|first| !is_element(first)) {
            if is_element(&bounded)
                || bounded.is_length && !first.is_length && relation == Relation::Equal
            {
                needs.push((bounded.node, first.node));
            }
        }
    }
    needs.extend(facts.iter().filter_map(|fact| {
        if let Fact::InTree(node, tree) = *fact { Some((node, tree)) } else { None }
    }));
    let needs = needs.into_iter().filter_map(|(node, first)| parameter(node).zip(parameter(first)));
    let needs: Vec<(NodeId, NodeId)> = needs.filter(|(node, first)| node != first).collect();
    let mut rest = layout.fields(ROOT).to_vec();
    let mut order = Vec::new();
    while !rest.is_empty() {
        let is_ready =
            |id: &NodeId| needs.iter().all(|(node, first)| node != id || !rest.contains(first));
        order.push(rest.remove(rest.iter().position(is_ready).unwrap_or(0)));
    }
    order
}
