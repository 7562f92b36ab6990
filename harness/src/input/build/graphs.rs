//! Makes the edges of a graph, and what follows each.

use super::{Builder, Built, no_value};
use crate::input::dials::{Place, Side};
use crate::input::model::{Graph, Sample};

impl Builder<'_> {
    pub(super) fn graph(&mut self, graph: &Graph, hint: Option<&Sample>) -> Built<Vec<Sample>> {
        let (first, last) = graph.vertices.ends(&self.scope, 0);
        let (count, wanted) = (self.spend(last - first + 1)?, graph.edges.whole(&self.scope));
        let wanted = self.spend(2 * wanted)? / 2;
        let hints = hint.map_or(&[][..], Sample::items);
        let vertex = |edge: &Sample, end: usize| {
            edge.items()
                .get(end)
                .map_or(0, |vertex| vertex.number().clamp(0, count as i128) as usize)
        };
        let proposed = match &mut self.draw {
            Some(draw) => draw.edges(
                self.tuning.pattern(Place::of(graph, Side::Order)),
                count,
                wanted,
                graph.is_connected,
                graph.is_acyclic,
            ),
            None => hints.iter().map(|edge| [vertex(edge, 0), vertex(edge, 1)]).collect(),
        };
        let was_repeated = std::mem::replace(&mut self.is_repeated, true);
        let edges = graph.settle(count, wanted, &proposed).ok_or_else(no_value).and_then(|edges| {
            let with_extra = |([a, b], place): ([usize; 2], Option<usize>)| {
                let extra = self.shape(
                    &graph.extra,
                    None,
                    place.and_then(|place| hints.get(place)?.items().get(2)),
                )?;
                Ok(Sample::Many(vec![Sample::One(a as i128), Sample::One(b as i128), extra]))
            };
            edges.into_iter().map(with_extra).collect()
        });
        self.is_repeated = was_repeated;
        edges
    }
}
