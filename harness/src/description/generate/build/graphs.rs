//! Makes the edges of a graph, and what follows each.

use super::{Builder, Built, no_value};
use crate::description::generate::parameters::{Place, Side};
use crate::description::model::domain::Domain;
use crate::description::model::graph::Edge;
use crate::description::model::{Graph, Instance};

impl<'a> Builder<'a> {
    pub(super) fn graph(
        &mut self,
        graph: &'a Graph,
        hint: Option<&Instance>,
    ) -> Built<Vec<Instance>> {
        let (first, last) = graph.vertices.ends(&self.scope, 0);
        let count = self.spend(last - first + 1)?;
        let wanted = graph.edges.whole(&self.scope);
        let wanted = self.spend(2 * wanted)? / 2;
        let hints = hint.map_or(&[][..], Instance::items);
        let vertex = |edge: &Instance, end: usize| {
            edge.items()
                .get(end)
                .map_or(0, |vertex| vertex.number().clamp(0, count as i128) as usize)
        };
        let mut proposed: Vec<Edge> =
            hints.iter().map(|edge| [vertex(edge, 0), vertex(edge, 1)]).collect();
        let pattern = self.tuning.pattern(Place::of(graph, Side::Order));
        if let Some(draw) = &mut self.draw {
            proposed.extend(draw.edges(pattern, count, wanted, graph));
        } else if self.choices.is_some() {
            let mut end = |_| self.simplest(0, count as i128 - 1) as usize;
            proposed.extend((0..wanted).map(|_| [0, 1].map(&mut end)));
        }
        let was_repeated = std::mem::replace(&mut self.is_repeated, true);
        let vertices = Domain::between(first, last);
        let edges = graph
            .settle(count, wanted, &proposed, &mut |edge| self.allowed(graph, edge, &vertices));
        let edges = edges.ok_or_else(no_value);
        let edges = edges.and_then(|edges| self.with_extras(graph, first, &edges, hints));
        self.is_repeated = was_repeated;
        edges
    }

    /// The edge, or the same turned round, or else one that the conditions on its ends allow.
    fn allowed(&mut self, graph: &Graph, [a, b]: Edge, vertices: &Domain) -> Option<Edge> {
        let Some([u, v]) = graph.ends else { return Some([a, b]) };
        let label = |vertex: usize| vertices.low + vertex as i128;
        let mut fits = |&[a, b]: &Edge| self.allows(u, label(a)) && self.allows(v, label(b));
        [[a, b], [b, a]].into_iter().find(&mut fits).or_else(|| {
            let from = self.solved(u, label(a), vertices)?;
            self.scope.values[u] = from;
            let to = self.solved(v, label(b), vertices)?;
            Some([from, to].map(|label| (label - vertices.low) as usize))
        })
    }

    fn with_extras(
        &mut self,
        graph: &'a Graph,
        first: i128,
        edges: &[(Edge, Option<usize>)],
        hints: &[Instance],
    ) -> Built<Vec<Instance>> {
        let none = Instance::HOLE;
        let extra = |place: Option<usize>| hints.get(place?)?.items().get(2);
        let extras = edges
            .iter()
            .filter(|_| !hints.is_empty())
            .map(|(_, place)| extra(*place).unwrap_or(&none));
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
                (position, edges.len()),
                extras.get(position).copied(),
            )?;
            self.description.close_row(&graph.extra, &mut self.scope);
            items.push(Instance::Many(vec![
                Instance::One(*a as i128),
                Instance::One(*b as i128),
                extra,
            ]));
        }
        self.settle(&self.description.column_rules(&graph.extra)).map(|()| items)
    }
}
