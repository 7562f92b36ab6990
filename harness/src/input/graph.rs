//! Makes a list of edges a graph of the wanted kind, and checks that it is one.

use super::model::Graph;
use std::collections::HashSet;

pub type Edge = [usize; 2];

/// Which vertices are connected.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(count: usize) -> Components {
        Components((0..count).collect())
    }

    /// The lowest vertex of a component stands for it.
    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Returns whether the edge joined two components.
    pub fn join(&mut self, edge: Edge) -> bool {
        let [a, b] = edge.map(|vertex| self.root(vertex));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

/// The vertices in an order that every edge follows, if there is one.
fn topological_order(count: usize, edges: impl Iterator<Item = Edge>) -> Option<Vec<usize>> {
    let (mut targets, mut incoming) = (vec![Vec::new(); count], vec![0; count]);
    for [from, to] in edges {
        targets[from].push(to);
        incoming[to] += 1;
    }
    let mut order: Vec<usize> = (0..count).filter(|&vertex| incoming[vertex] == 0).collect();
    for next in 0..count {
        for &target in &targets[*order.get(next)?] {
            incoming[target] -= 1;
            order.extend((incoming[target] == 0).then_some(target));
        }
    }
    Some(order)
}

impl Graph {
    /// What two edges have in common if they are the same edge.
    pub fn identity(&self, [a, b]: Edge) -> Edge {
        if self.is_directed && !self.is_acyclic { [a, b] } else { [a.min(b), a.max(b)] }
    }

    /// Exactly `wanted` edges: the proposed ones that fit, each with its place in `proposed`,
    /// and then the first that are still free.
    pub fn settle(
        &self,
        count: usize,
        wanted: usize,
        proposed: &[Edge],
    ) -> Option<Vec<(Edge, Option<usize>)>> {
        let mut spare =
            wanted.checked_sub(if self.is_connected { count.saturating_sub(1) } else { 0 })?;
        let (mut components, mut seen, mut edges) =
            (Components::new(count), HashSet::new(), Vec::new());
        let mut offer = |edge @ [a, b]: Edge,
                         place: Option<usize>,
                         only_to_join: bool,
                         edges: &mut Vec<(Edge, Option<usize>)>| {
            if a != b && a.max(b) < count && !seen.contains(&self.identity(edge)) {
                let joins = self.is_connected && components.join(edge);
                if joins || (spare > 0 && !only_to_join) {
                    spare -= usize::from(!joins);
                    seen.insert(self.identity(edge));
                    edges.push((edge, place));
                }
            }
        };
        for (place, &edge) in proposed.iter().enumerate() {
            offer(edge, Some(place), false, &mut edges);
        }
        for vertex in 1..count {
            offer([vertex - 1, vertex], None, true, &mut edges);
        }
        let order = if self.is_acyclic {
            topological_order(count, edges.iter().map(|(edge, _)| *edge))?
        } else {
            (0..count).collect()
        };
        let mut pairs = (1..count)
            .flat_map(|b| (0..b).map(move |a| [a, b]))
            .flat_map(|[a, b]| [[order[a], order[b]], [order[b], order[a]]]);
        while edges.len() < wanted {
            offer(pairs.next()?, None, false, &mut edges);
        }
        Some(edges)
    }

    /// What is wrong with a graph that has no loop and no repeated edge.
    pub fn fault(&self, count: usize, edges: &[Edge]) -> Option<&'static str> {
        let mut components = Components::new(count);
        if self.is_connected
            && edges.iter().filter(|&&edge| components.join(edge)).count() + 1 < count
        {
            return Some("the edges do not connect all the vertices");
        }
        (self.is_acyclic && topological_order(count, edges.iter().copied()).is_none())
            .then_some("the edges form a cycle")
    }
}
