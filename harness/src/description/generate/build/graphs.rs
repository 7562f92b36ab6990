//! Makes the edges of a graph, and the values that follow each edge.

use super::provider::RowPosition;
use super::{BuildResult, Builder, no_value};
use crate::description::model::domain::Domain;
use crate::description::model::graph::Edge;
use crate::description::model::{Graph, Instance};

impl<'a> Builder<'a> {
    pub(super) fn graph(
        &mut self,
        graph: &'a Graph,
        hint: Option<&Instance>,
    ) -> BuildResult<Vec<Instance>> {
        let (first, last) = graph.vertices.ends(&self.scope, 0);
        let count = self.spend(last - first + 1)?;
        let wanted = graph.edges.eval_integer(&self.scope);
        let wanted = self.spend(2 * wanted)? / 2;
        let hints = hint.map_or(&[][..], Instance::items);
        let vertex = |edge: &Instance, end: usize| {
            edge.items()
                .get(end)
                .map_or(0, |vertex| vertex.number().clamp(0, count as i128) as usize)
        };
        let hinted = hints.iter().map(|edge| [vertex(edge, 0), vertex(edge, 1)]).collect();
        let proposed = self.provider.edges(graph, count, wanted, hinted);
        let was_repeated = std::mem::replace(&mut self.provider.is_repeated, true);
        let vertices = Domain::between(first, last);
        let mut allowed = |edge| self.allowed_edge(graph, edge, &vertices);
        let edges = graph.choose_edges(count, wanted, &proposed, &mut allowed);
        let edges = edges.ok_or_else(no_value);
        let edges = edges.and_then(|edges| self.with_extras(graph, first, &edges, hints));
        self.provider.is_repeated = was_repeated;
        edges
    }

    /// Returns an edge that meets the conditions on its ends: this one, its reverse, or another.
    fn allowed_edge(&mut self, graph: &Graph, [a, b]: Edge, vertices: &Domain) -> Option<Edge> {
        let Some([u, v]) = graph.ends else { return Some([a, b]) };
        let label = |vertex: usize| vertices.low + vertex as i128;
        let mut fits = |&[a, b]: &Edge| self.allows(u, label(a)) && self.allows(v, label(b));
        [[a, b], [b, a]].into_iter().find(&mut fits).or_else(|| {
            let from = self.solve_for(u, label(a), vertices)?;
            self.scope.values[u] = from;
            let to = self.solve_for(v, label(b), vertices)?;
            Some([from, to].map(|label| (label - vertices.low) as usize))
        })
    }

    /// Makes the record that follows each edge. `first` is the label of the first vertex.
    fn with_extras(
        &mut self,
        graph: &'a Graph,
        first: i128,
        edges: &[(Edge, Option<usize>)],
        hints: &[Instance],
    ) -> BuildResult<Vec<Instance>> {
        let hole = Instance::HOLE;
        let extra = |index: Option<usize>| hints.get(index?)?.items().get(2);
        let extras = edges
            .iter()
            .filter(|_| !hints.is_empty())
            .map(|(_, index)| extra(*index).unwrap_or(&hole));
        let extras: Vec<&Instance> = extras.collect();
        let columns = self.open_rows(&graph.extra, None, edges.len(), &extras);
        let mut items = Vec::new();
        for (position, ([a, b], _)) in edges.iter().enumerate() {
            for (slot, vertex) in graph.ends.into_iter().flatten().zip([a, b]) {
                let label = first + *vertex as i128;
                self.assign(Some(slot), label, &Domain::between(label, label))?;
            }
            let extra = self.row(
                &graph.extra,
                &columns,
                RowPosition { index: position, count: edges.len() },
                extras.get(position).copied(),
            )?;
            self.description.close_row(&graph.extra, &mut self.scope);
            items.push(Instance::Many(vec![
                Instance::One(*a as i128),
                Instance::One(*b as i128),
                extra,
            ]));
        }
        self.check_constraints(&self.description.column_constraints(&graph.extra))?;
        Ok(items)
    }
}
