//! Inputs that are made to hurt one kind of solution, and that random values never form.

use super::draw::Pattern;
use crate::description::model::expr::Expr;
use crate::description::model::{Description, Shape};

/// A hash table whose collisions anyone can work out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HashTable {
    /// C++'s unordered containers, at a size at which they have this many buckets.
    Buckets(u32),
    PythonDict,
    PythonSet,
    Pypy,
}

impl HashTable {
    /// `count` keys, none above `high`, that make the table's lookups take linear time.
    pub(super) fn colliding_keys(self, count: usize, high: i128) -> Vec<i128> {
        let (first_slot, run) = match self {
            // An integer is its own hash, so the multiples of the bucket count share one bucket.
            HashTable::Buckets(buckets) => {
                let buckets = i128::from(buckets);
                let multiples = 1..=(high / buckets).clamp(1, buckets);
                return multiples.cycle().take(count).map(|factor| factor * buckets).collect();
            }
            HashTable::PythonDict => (6, 1),
            // A set looks at ten slots in a row before it jumps.
            HashTable::PythonSet => (6, 10),
            HashTable::Pypy => (7, 1),
        };
        // Half of the keys fill the slots that a lookup of 1 visits, and the rest look 1 up.
        let slots = 1_i128 << (count.max(1).ilog2() + 3);
        let visited = std::iter::successors(Some(first_slot), |slot| Some((5 * slot + 1) % slots));
        let starts = [1].into_iter().chain(visited);
        let keys = starts
            .flat_map(|slot| slot..slot + run)
            .map(|key| if key == 1 { slots + 1 } else { key });
        keys.take(count / 2).chain(std::iter::repeat(1)).take(count).collect()
    }
}

/// The element at `position` of a list in which each element is the index of another. The indices
/// end at `high`.
pub(super) fn link(pattern: Pattern, position: usize, length: usize, high: i128) -> i128 {
    let target = match pattern {
        Pattern::Cycle => (position + 1) % length,
        Pattern::ChainBack => position.saturating_sub(1),
        _ => (position + 1).min(length - 1),
    };
    high - (length - 1 - target) as i128
}

impl Description {
    /// The patterns that mean something only for some of its lists or graphs.
    pub fn special_patterns(&self) -> Vec<Pattern> {
        let mut has_indices = false;
        let mut has_graph = false;
        visit(&self.root, false, &mut |shape, _| match shape {
            Shape::List(list) => {
                if let Shape::Number { range, decimals: 0, .. } = &list.item {
                    let is_length = |slot| list.length.high.mentions(slot);
                    has_indices |=
                        list.structure.is_none() && range.high.slots().into_iter().any(is_length);
                }
            }
            Shape::Graph(graph) => {
                has_graph |= !graph.is_forest && !is_tree_size(&graph.edges, &graph.vertices.high)
            }
            _ => {}
        });
        let links = [Pattern::Chain, Pattern::Cycle, Pattern::ChainBack].into_iter();
        links.filter(|_| has_indices).chain(has_graph.then_some(Pattern::Dense)).collect()
    }

    /// The highest integer that a list or a column may hold.
    pub fn highest_key(&self) -> i128 {
        let mut highest = 0;
        visit(&self.root, false, &mut |shape, is_repeated| {
            if let Shape::Number { range, decimals: 0, .. } = shape
                && is_repeated
            {
                highest = highest.max(range.high.bounds(&|slot| self.variables[slot].bounds).1);
            }
        });
        highest
    }

    /// Whether some integer of an input may have this value.
    pub fn may_hold(&self, number: i128) -> bool {
        let bounds = |end: &Expr| end.bounds(&|slot| self.variables[slot].bounds);
        let mut may_hold = false;
        visit(&self.root, false, &mut |shape, _| {
            if let Shape::Number { range, decimals: 0, .. } = shape {
                may_hold |= (bounds(&range.low).0..=bounds(&range.high).1).contains(&number);
            }
        });
        may_hold
    }
}

/// Whether the number of edges follows from that of the vertices, as a tree's does.
fn is_tree_size(edges: &Expr, vertices: &Expr) -> bool {
    edges.slots().into_iter().all(|slot| vertices.mentions(slot))
}

/// Calls `action` for each shape in `shape`, and says whether that is inside a list.
fn visit(shape: &Shape, is_repeated: bool, action: &mut impl FnMut(&Shape, bool)) {
    action(shape, is_repeated);
    match shape {
        Shape::List(list) => visit(&list.item, true, action),
        Shape::Graph(graph) => visit(&graph.extra, true, action),
        Shape::Choice { options, .. } => {
            options.iter().for_each(|option| visit(option, is_repeated, action))
        }
        other => other.fields().iter().for_each(|field| visit(&field.shape, is_repeated, action)),
    }
}
