//! Makes a list of edges a graph of the wanted kind, and checks that it is one.

use super::Graph;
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
            order.extend((incoming[target] == 0).then_some(target));
        }
    }
    Some(order)
}

/// Edges, each with its place among those that were proposed.
pub type Settled = Vec<(Edge, Option<usize>)>;

/// Marks edges that lead from vertex 0 to every other, and adds some where there are none.
fn reach_all(count: usize, edges: &mut Settled) -> Vec<bool> {
    let mut leaving = vec![Vec::new(); count];
    for (place, (edge, _)) in edges.iter().enumerate().filter(|(_, ([a, b], _))| *a.max(b) < count)
    {
        leaving[edge[0]].push(place);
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
            for &place in &leaving[vertex] {
                let target = edges[place].0[1];
                is_needed[place] = !std::mem::replace(&mut is_reached[target], true);
                open.extend(is_needed[place].then_some(target));
            }
        }
    }
    is_needed
}

/// The edges that have been taken so far.
struct Taken<'a> {
    graph: &'a Graph,
    count: usize,
    /// How many more there may be that do not help to connect the graph.
    spare: usize,
    components: Components,
    seen: HashSet<Edge>,
    edges: Settled,
}

impl Taken<'_> {
    fn offer(&mut self, edge: Edge, place: Option<usize>, is_needed: bool, only_to_join: bool) {
        let graph = self.graph;
        if edge[0].max(edge[1]) >= self.count || !graph.admits(edge, &self.seen) {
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
            self.edges.push((edge, place));
        }
    }
}

impl Graph {
    /// What two edges have in common if they are the same edge.
    pub fn identity(&self, [a, b]: Edge) -> Edge {
        if self.is_directed && !self.is_acyclic { [a, b] } else { [a.min(b), a.max(b)] }
    }

    /// Whether an edge may follow those with the identities `seen`.
    pub fn admits(&self, edge: Edge, seen: &HashSet<Edge>) -> bool {
        (self.has_loops || edge[0] != edge[1])
            && (self.has_repeats || !seen.contains(&self.identity(edge)))
    }

    /// Exactly `wanted` edges: the proposed ones that fit, and then the first that are still free.
    /// `allowed` gives an edge, or one like it, that meets the conditions on the ends.
    pub fn settle(
        &self,
        count: usize,
        wanted: usize,
        proposed: &[Edge],
        allowed: &mut dyn FnMut(Edge) -> Option<Edge>,
    ) -> Option<Settled> {
        let spare =
            wanted.checked_sub(if self.is_connected { count.saturating_sub(1) } else { 0 })?;
        let components = Components::new(count);
        let seen = HashSet::new();
        let edges = Vec::new();
        let mut taken = Taken { graph: self, count, spare, components, seen, edges };
        let mut offers: Settled = (0..)
            .zip(proposed)
            .filter_map(|(place, &edge)| Some((allowed(edge)?, Some(place))))
            .collect();
        let needed =
            if self.is_rooted { reach_all(count, &mut offers) } else { vec![false; offers.len()] };
        for ((edge, place), is_needed) in offers.into_iter().zip(needed) {
            if place.is_some() || allowed(edge) == Some(edge) {
                taken.offer(edge, place, is_needed, false);
            }
        }
        for edge in (1..count)
            .filter(|_| self.is_connected)
            .filter_map(|vertex| allowed([vertex - 1, vertex]))
        {
            taken.offer(edge, None, false, true);
        }
        let order = if self.is_acyclic {
            topological_order(count, taken.edges.iter().map(|(edge, _)| *edge))?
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
        let laps = if self.has_repeats { wanted } else { 1 };
        let mut pairs = std::iter::repeat_n(pairs, laps).flatten().take(tries);
        while taken.edges.len() < wanted {
            if let Some(edge) = allowed(pairs.next()?) {
                taken.offer(edge, None, false, false);
            }
        }
        let edges: Vec<Edge> = taken.edges.iter().map(|(edge, _)| *edge).collect();
        (self.ends.is_none() || self.fault(count, &edges).is_none()).then_some(taken.edges)
    }

    /// What is wrong with a graph whose edges it admits.
    pub fn fault(&self, count: usize, edges: &[Edge]) -> Option<&'static str> {
        let mut components = Components::new(count);
        let mut listed: Settled =
            edges.iter().filter(|_| self.is_rooted).map(|&edge| (edge, None)).collect();
        if self.is_rooted && reach_all(count, &mut listed).len() > edges.len() {
            return Some("the edges do not lead from the first vertex to all the others");
        } else if self.is_connected
            && edges.iter().filter(|&&edge| components.join(edge)).count() + 1 < count
        {
            return Some("the edges do not connect all the vertices");
        }
        (self.is_acyclic && topological_order(count, edges.iter().copied()).is_none())
            .then_some("the edges form a cycle")
    }
}
