//! Finds the graph that a sentence speaks of.

use super::context::{Context, Subject};
use crate::derive::model::expr::{Expr, NodeId};
use crate::derive::model::fact::{Fact, Facts, Trait, all};

impl Context<'_> {
    pub fn of_graph(&self, property: Trait, subject: Option<&Subject>) -> Facts {
        let layout = self.layout;
        let trees: Vec<NodeId> = layout.ids().filter(|&id| layout.is_tree(id)).collect();
        let named = subject
            .filter(|subject| !subject.names.is_empty())
            .map(Subject::nodes)
            .unwrap_or_default();
        let parents = || {
            self.parent_lists(&named)
                .into_iter()
                .map(|list| Some(vec![Fact::Is(list, Trait::Tree)]))
        };
        match property {
            Trait::SearchTree => {
                all(trees.into_iter().map(|id| Some(vec![Fact::Is(id, property)])))
            }
            // It is a wood, and no graph.
            Trait::Forest if !self.is_strict() && self.edges(&named).is_none() => Some(Vec::new()),
            Trait::Forest if named.iter().any(|&id| layout.is_list(layout[id].parent)) => None,
            Trait::Tree if !trees.is_empty() => Some(Vec::new()),
            Trait::Tree
                if named.iter().any(|&id| layout.is_list(layout[id].parent))
                    || !self.has_tree_of_edges() =>
            {
                all(parents()).or_else(|| Some(vec![Fact::Is(self.edges(&named)?, property)]))
            }
            _ => Some(vec![Fact::Is(self.edges(&named)?, property)]),
        }
    }

    /// Whether some block has one row fewer than some number.
    fn has_tree_of_edges(&self) -> bool {
        let layout = self.layout;
        let is_one_short =
            |id: NodeId| layout[id].count.as_ref().is_none_or(|count| count.offset().1 == -1);
        layout.ids().any(|id| layout.ends(id).is_some() && is_one_short(id))
    }

    /// The lists or columns that may hold the parents of a tree: those that are named, or else
    /// one that has no entry for the root or is called `p`.
    fn parent_lists(&self, named: &[NodeId]) -> Vec<NodeId> {
        let layout = self.layout;
        let holder = |id: NodeId| {
            layout.list_of(id).map(|list| if layout.is_list(list) { list } else { id })
        };
        let lacks_root = |&id: &NodeId| {
            let list = layout.list_of(id).filter(|&list| {
                layout.fields(layout[id].parent).first().is_none_or(|&first| first == id)
                    && layout.ends(list).is_none()
            });
            list.is_some_and(|list| {
                layout[list].count.as_ref().is_some_and(|count| count.offset().1 == -1)
            })
        };
        let is_vertex = |&id: &NodeId| layout.is_number(id) && layout.lists_above(id).count() == 1;
        let is_called_so = |&id: &NodeId| layout.is_called(layout.field_of(id), "p");
        let has_edges = layout.ids().any(|id| layout.ends(id).is_some());
        let unnamed = || {
            layout
                .ids()
                .filter(is_vertex)
                .find(|id| lacks_root(id) || is_called_so(id) && !has_edges)
        };
        let named: Vec<NodeId> = named
            .iter()
            .copied()
            .filter(is_vertex)
            .filter(|&id| layout.list_of(id).is_some_and(|list| layout.ends(list).is_none()))
            .collect();
        let all = if named.is_empty() { Vec::from_iter(unnamed()) } else { named };
        all.into_iter().filter_map(holder).collect()
    }

    /// The block whose rows are a graph's edges: the one that is named, or else the first.
    fn edges(&self, named: &[NodeId]) -> Option<NodeId> {
        let layout = self.layout;
        let near = named.iter().copied().chain(self.placed()).filter_map(|id| layout.list_of(id));
        // Rows that are as many as the first number says are the vertices'.
        let is_of_vertices = |id: NodeId| {
            let count = layout[id].count.as_ref().and_then(Expr::as_quantity);
            let is_called_so = |[from, _]: [NodeId; 2]| layout.is_called(from, "u");
            count.is_some_and(|count| {
                layout.fields(layout[count.node].parent).first() == Some(&count.node)
            }) && !layout.ends(id).is_some_and(is_called_so)
        };
        let others = layout.ids().filter(|&id| !is_of_vertices(id)).chain(layout.ids());
        near.chain(others).find(|&id| layout.ends(id).is_some())
    }
}
