//! Chooses edges that form a graph of the described kind, and checks that given edges do.

use super::Graph;
use crate::base::stop;
use std::collections::HashSet;

pub type Edge = [usize; 2];

/// The connected components of a graph, as a union-find structure.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(count: usize) -> Components {
        Components((0..count).collect())
    }

    /// Returns the lowest vertex of the component.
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

/// Renumbers one of `count` vertices so that those of `run` get the highest numbers. If the run is
/// then merged into other vertices, the root of each group is a vertex that stays.
pub fn with_run_last(vertex: usize, run: &std::ops::Range<usize>, count: usize) -> usize {
    match vertex {
        _ if run.contains(&vertex) => count - run.len() + vertex - run.start,
        _ if vertex >= run.end => vertex - run.len(),
        _ => vertex,
    }
}

/// Returns the vertices in an order that every edge follows, or `None` if there is a cycle.
fn topological_order(count: usize, edges: impl Iterator<Item = Edge>) -> Option<Vec<usize>> {
    let mut targets = vec![Vec::new(); count];
    let mut incoming = vec![0; count];
    for [from, to] in edges {
        targets[from].push(to);
        incoming[to] += 1;
    }
    let mut order: Vec<usize> = (0..count).filter(|&vertex| incoming[vertex] == 0).collect();
    for next in 0..count {
        for &target in &targets[*order.get(next)?] {
            incoming[target] -= 1;
            if incoming[target] == 0 {
                order.push(target);
            }
        }
    }
    Some(order)
}

/// Edges, each with its index among the proposed edges, or `None` if it was added.
pub type ChosenEdges = Vec<(Edge, Option<usize>)>;

/// Adds edges until every vertex can be reached from vertex 0. Returns, for each edge, whether it
/// is needed for that.
fn reach_all(count: usize, edges: &mut ChosenEdges) -> Vec<bool> {
    let mut leaving = vec![Vec::new(); count];
    for (index, (edge, _)) in edges.iter().enumerate().filter(|(_, ([a, b], _))| *a.max(b) < count)
    {
        leaving[edge[0]].push(index);
    }
    let mut is_reached = vec![false; count];
    let mut is_needed = vec![false; edges.len()];
    for start in 0..count {
        if std::mem::replace(&mut is_reached[start], true) {
            continue;
        } else if start > 0 {
            edges.push(([start - 1, start], None));
            is_needed.push(true);
        }
        let mut open = vec![start];
        while let Some(vertex) = open.pop() {
            for &index in &leaving[vertex] {
                let target = edges[index].0[1];
                is_needed[index] = !std::mem::replace(&mut is_reached[target], true);
                if is_needed[index] {
                    open.push(target);
                }
            }
        }
    }
    is_needed
}

/// The edges that have been chosen so far.
struct EdgeSelection<'a> {
    graph: &'a Graph,
    /// The number of vertices.
    count: usize,
    /// How many more edges may be chosen that do not help to connect the graph.
    spare: usize,
    components: Components,
    seen: HashSet<Edge>,
    edges: ChosenEdges,
}

impl EdgeSelection<'_> {
    /// Takes the edge if it helps to connect the graph. Otherwise it takes a spare edge's place,
    /// unless `only_to_join` is set. `is_needed` says whether a rooted graph needs it.
    fn consider(&mut self, edge: Edge, index: Option<usize>, is_needed: bool, only_to_join: bool) {
        let graph = self.graph;
        if stop::is_requested()
            || edge[0].max(edge[1]) >= self.count
            || !graph.admits(edge, &self.seen)
        {
            return;
        }
        if graph.is_forest && (self.spare == 0 || !self.components.join(edge)) {
            return;
        }
        let joins = if graph.is_rooted {
            is_needed
        } else {
            graph.is_connected && self.components.join(edge)
        };
        if joins || (self.spare > 0 && !only_to_join) {
            self.spare -= usize::from(!joins);
            self.seen.insert(graph.identity(edge));
            self.edges.push((edge, index));
        }
    }
}

impl Graph {
    /// A key that is equal for two edges exactly if one repeats the other.
    pub fn identity(&self, [a, b]: Edge) -> Edge {
        if self.is_directed && !self.is_acyclic { [a, b] } else { [a.min(b), a.max(b)] }
    }

    /// Whether `edge` may be added to the edges whose identities are `seen`.
    pub fn admits(&self, edge: Edge, seen: &HashSet<Edge>) -> bool {
        (self.has_loops || edge[0] != edge[1])
            && (self.has_repeats || !seen.contains(&self.identity(edge)))
    }

    /// Chooses exactly `wanted` edges on `count` vertices: the proposed ones that fit, and then the
    /// first pairs that are still free. `allowed` returns the edge, or a similar one, that meets
    /// the conditions on its ends.
    pub fn choose_edges(
        &self,
        count: usize,
        wanted: usize,
        proposed: &[Edge],
        allowed: &mut dyn FnMut(Edge) -> Option<Edge>,
    ) -> Option<ChosenEdges> {
        if self.is_forest && wanted >= count.max(1) {
            return None;
        }
        let spare =
            wanted.checked_sub(if self.is_connected { count.saturating_sub(1) } else { 0 })?;
        let components = Components::new(count);
        let seen = HashSet::new();
        let edges = Vec::new();
        let mut selection = EdgeSelection { graph: self, count, spare, components, seen, edges };
        let mut offers: ChosenEdges = (0..)
            .zip(proposed)
            .filter_map(|(index, &edge)| Some((allowed(edge)?, Some(index))))
            .collect();
        let needed =
            if self.is_rooted { reach_all(count, &mut offers) } else { vec![false; offers.len()] };
        for ((edge, index), is_needed) in offers.into_iter().zip(needed) {
            if index.is_some() || allowed(edge) == Some(edge) {
                selection.consider(edge, index, is_needed, false);
            }
        }
        for edge in (1..count)
            .filter(|_| self.is_connected || self.is_forest)
            .filter_map(|vertex| allowed([vertex - 1, vertex]))
        {
            selection.consider(edge, None, false, !self.is_forest);
        }
        let order = if stop::is_requested() {
            return None;
        } else if self.is_acyclic {
            topological_order(count, selection.edges.iter().map(|(edge, _)| *edge))?
        } else {
            (0..count).collect()
        };
        let pairs =
            (0..count).flat_map(|b| (0..b + usize::from(self.has_loops)).map(move |a| [a, b]));
        let ways = if self.is_acyclic { 1 } else { 2 };
        let pairs = pairs
            .flat_map(|[a, b]| [[order[a], order[b]], [order[b], order[a]]].into_iter().take(ways));
        // Conditions may rule out most pairs, and there are too many to try all.
        let tries = if self.ends.is_some() { 20 * wanted + 1000 } else { usize::MAX };
        let passes = if self.has_repeats { wanted } else { 1 };
        let pairs = std::iter::repeat_n(pairs, passes).flatten().take(tries);
        let mut pairs = pairs.take_while(|_| !stop::is_requested());
        while selection.edges.len() < wanted {
            if let Some(edge) = allowed(pairs.next()?) {
                selection.consider(edge, None, false, false);
            }
        }
        let edges: Vec<Edge> = selection.edges.iter().map(|(edge, _)| *edge).collect();
        (self.ends.is_none() || self.fault(count, &edges).is_none()).then_some(selection.edges)
    }

    /// Says what is wrong with the graph as a whole. Each edge must have passed `admits`.
    pub fn fault(&self, count: usize, edges: &[Edge]) -> Option<&'static str> {
        let mut components = Components::new(count);
        let mut listed: ChosenEdges =
            edges.iter().filter(|_| self.is_rooted).map(|&edge| (edge, None)).collect();
        if self.is_rooted && reach_all(count, &mut listed).len() > edges.len() {
            return Some("the edges do not lead from the first vertex to all the others");
        } else if self.is_connected
            && edges.iter().filter(|&&edge| components.join(edge)).count() + 1 < count
        {
            return Some("the edges do not connect all the vertices");
        } else if self.is_forest && !edges.iter().all(|&edge| components.join(edge)) {
            return Some("the edges form a cycle");
        }
        (self.is_acyclic && topological_order(count, edges.iter().copied()).is_none())
            .then_some("the edges form a cycle")
    }
}
