//! Lists that give a tree as the parent of each vertex.

use super::Range;
use super::graph::{Components, with_run_last};

/// What a list of parents holds for the root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RootMark {
    Number(i128),
    Itself,
}

#[derive(Clone, Debug)]
pub struct Parents {
    pub vertices: Range,
    /// Without a mark, the root is left out of the list.
    pub mark: Option<RootMark>,
    /// Whether the root is the first vertex.
    pub is_rooted: bool,
}

/// The parent of each vertex, counted from 0. A root is its own parent.
pub type Links = Vec<usize>;

impl Parents {
    /// Returns the links that a list stands for, where `first` is the label of the first vertex.
    /// Any value that is not a vertex is taken for the mark.
    pub fn links(&self, first: i128, values: impl ExactSizeIterator<Item = i128>) -> Links {
        let left_out = self.mark.is_none().then_some(first);
        let count = values.len() + left_out.iter().len();
        let link = |(vertex, value): (usize, i128)| {
            usize::try_from(value - first).ok().filter(|&parent| parent < count).unwrap_or(vertex)
        };
        left_out.into_iter().chain(values).enumerate().map(link).collect()
    }

    /// The inverse of `links`.
    pub fn values(&self, first: i128, links: &[usize]) -> impl Iterator<Item = i128> {
        let value = move |(vertex, &parent): (usize, &usize)| match self.mark {
            Some(RootMark::Number(mark)) if parent == vertex => mark,
            _ => first + parent as i128,
        };
        links.iter().enumerate().skip(self.mark.is_none().into()).map(value)
    }

    /// Makes the links a tree. Further roots, and one vertex of each cycle, go under the root.
    pub fn repair(&self, links: &mut [usize]) {
        if self.is_rooted && !links.is_empty() {
            links[0] = 0;
        }
        let tops = tops(links);
        let marked = tops.iter().find(|&&top| links[top] == top);
        if let Some(&root) = marked.or(tops.first()) {
            tops.iter().for_each(|&top| links[top] = root);
        }
    }

    /// Says why a list is not a tree of this kind.
    pub fn fault(&self, first: i128, values: &[i128]) -> Option<String> {
        let links = self.links(first, values.iter().copied());
        let label = |vertex: usize| first + vertex as i128;
        let is_marked = |vertex: &usize| match self.mark {
            Some(RootMark::Number(mark)) => values[*vertex] == mark,
            Some(RootMark::Itself) => links[*vertex] == *vertex,
            None => *vertex == 0,
        };
        let (roots, in_cycles): (Vec<usize>, Vec<usize>) =
            tops(&links).into_iter().partition(is_marked);
        Some(match (&roots[..], &in_cycles[..]) {
            ([], _) => "it has no root".to_string(),
            (&[a, b, ..], _) => format!("both {} and {} are roots", label(a), label(b)),
            (&[root], _) if self.is_rooted && root > 0 => {
                format!("its root is {}, and not {first}", label(root))
            }
            (_, &[vertex, ..]) => format!("vertex {} is its own ancestor", label(vertex)),
            _ => return None,
        })
    }
}

/// Returns the roots, and one vertex of each cycle, in rising order.
fn tops(links: &[usize]) -> Vec<usize> {
    let mut components = Components::new(links.len());
    (0..links.len()).filter(|&vertex| !components.join([vertex, links[vertex]])).collect()
}

/// Removes a run of vertices. Their children move up to the nearest ancestor that stays.
pub fn without_vertices(links: &[usize], run: std::ops::Range<usize>) -> Links {
    let remaining = links.len() - run.len();
    let renumber = |vertex: usize| with_run_last(vertex, &run, links.len());
    let mut merged = Components::new(links.len());
    for vertex in run.clone() {
        merged.join([vertex, links[vertex]].map(renumber));
    }
    let kept = (0..links.len()).filter(|vertex| !run.contains(vertex));
    let link = |vertex: usize| {
        let parent = merged.root(renumber(links[vertex]));
        if parent < remaining { parent } else { renumber(vertex) }
    };
    kept.map(link).collect()
}
