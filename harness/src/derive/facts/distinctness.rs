//! What "distinct" says: of a list, of the cells of a matrix, of one row's values or of whole rows.

use super::context::{Context, Subject};
use crate::derive::english::EDGES;
use crate::derive::grammar::Noun;
use crate::derive::model::expr::{Comparison, Expr, Function, NodeId};
use crate::derive::model::fact::{Fact, Facts, Trait, all};

/// Each two of them, in their order.
fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(at, a)| items[at + 1..].iter().map(move |b| (a, b)))
}

impl Context<'_> {
    pub fn distinct(&self, subject: &Subject) -> Facts {
        let layout = self.layout;
        let nodes = subject.nodes();
        let first = *nodes.first()?;
        let list = layout.list_of(first);
        if subject.is_just(&[Noun::Line]) && list.is_none() {
            let tests = layout.ids().find(|&id| layout[id].is_tests)?;
            return Some(vec![Fact::Is(tests, Trait::Distinct)]);
        }
        let is_one_row = nodes.iter().all(|&id| layout[id].parent == layout[first].parent);
        let are_runs = subject.has_run && subject.names.len() > 1 && list.is_some();
        if subject.values.len() > 1 && (is_one_row && !are_runs || !subject.is_whole()) {
            return self.distinct_in_row(subject, &nodes);
        } else if self.may_be_coordinates(subject, &nodes) {
            return None;
        } else if let Some(row) = list.filter(|_| self.is_cells(subject, first)) {
            // It is said of each row too, in case the rows are not of one length.
            return Some(vec![
                self.appears_at_most(first, Expr::Whole(1)).into(),
                Fact::Is(row, Trait::Distinct),
            ]);
        }
        let mut facts =
            subject.for_nodes(|id| self.ordered(id, &[Trait::Distinct], subject.noun))?;
        // "a_1, …, a_n, b_1, …, b_n are distinct" speaks of one list.
        if subject.has_run {
            facts.extend(
                pairs(&nodes)
                    .map(|(&a, &b)| Fact::Disjoint(layout.field_of(a), layout.field_of(b))),
            );
        }
        Some(facts)
    }

    /// Whether the subject may be points whose coordinates are in a list each.
    fn may_be_coordinates(&self, subject: &Subject, nodes: &[NodeId]) -> bool {
        let layout = self.layout;
        let list = layout[nodes[0]].parent;
        let is_twin =
            |id: NodeId| id != list && layout.is_list(id) && layout[id].count == layout[list].count;
        let has_twin =
            layout.is_list(list) && layout[list].count.is_some() && layout.ids().any(is_twin);
        let is_of_points = subject.is_just(&[Noun::Point, Noun::Pair]) && !subject.is_declared;
        is_of_points && (nodes.len() > 1 || has_twin)
            || subject.names.iter().any(|name| name.is_call_of(Function::Tuple))
    }

    /// Whether the subject is all the numbers of a matrix, and not one of its rows.
    fn is_cells(&self, subject: &Subject, cell: NodeId) -> bool {
        let layout = self.layout;
        let [row, matrix] = Vec::from_iter(layout.lists_above(cell))[..] else { return false };
        let is_matrix = layout.is_list(row) && (layout.is_list(matrix) || layout.is_alone(row));
        let is_of_row = subject.has_run
            || subject.is_declared
            || subject.is(&[Noun::Pair, Noun::Record, Noun::Point])
            || subject.names.iter().any(|name| name.indices().len() == 1);
        is_matrix && layout.is_number(cell) && !is_of_row
    }

    /// Several values of one row differ from each other, or else as a whole from row to row.
    fn distinct_in_row(&self, subject: &Subject, nodes: &[NodeId]) -> Facts {
        let layout = self.layout;
        let differ = |values: &[Expr]| {
            all(pairs(values)
                .map(|(a, b)| self.compare(&Comparison::unequal(a.clone(), b.clone()))))
        };
        let block = layout
            .list_of(nodes[0])
            .filter(|_| subject.is_whole() && layout.option_of(nodes[0]).is_none());
        let tuples: Vec<Expr> =
            subject.names.iter().filter(|name| name.is_call_of(Function::Tuple)).cloned().collect();
        let is_of_points = subject.is_just(&[Noun::Point, Noun::Pair, Noun::Cell]);
        let is_in_space = nodes.iter().any(|&id| layout.is_called(id, "z"));
        let is_whole_row =
            subject.names.len() == 1 || subject.names.is_empty() && !subject.is_declared;
        let is_of_edges = |block: NodeId| {
            subject.is(&[Noun::Edge]) || is_whole_row && layout.is_called(block, EDGES)
        };
        match block {
            _ if tuples.len() > 1 => differ(&tuples).filter(|_| block.is_none()),
            Some(block) if is_of_edges(block) && layout.ends(block).is_some() => {
                Some(vec![Fact::Is(block, Trait::NoRepeats)])
            }
            // Such a row holds more than one point.
            Some(_) if subject.is_just(&[Noun::Point]) && nodes.len() > 3 => None,
            // What follows a pair or a point is its weight.
            Some(_) if is_of_points && !is_in_space => {
                Some(vec![Fact::Key(nodes.get(..2)?.to_vec())])
            }
            Some(_) if is_whole_row => Some(vec![Fact::Key(nodes.to_vec())]),
            _ if is_of_points => None,
            _ => differ(&subject.values),
        }
    }

    pub fn neighbours_differ(&self, value: &Expr) -> Facts {
        let element = self.element_number(value, |_| value.next_index())?;
        let mut indices = element.indices().to_vec();
        let last = indices.pop()?;
        indices.push(last.plus(1));
        let next = Expr::Of(element.quantity()?, indices);
        Some(vec![Fact::Compare(Comparison::unequal(element, next))])
    }
}
