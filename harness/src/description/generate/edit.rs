//! The changes that shrinking and mutating try. They may leave a sample invalid; `repair` then mends it.

use crate::description::model::expr::Slot;
use crate::description::model::graph::Components;
use crate::description::model::{Description, Field, Graph, Instance, Shape};
use std::ops::Range;

/// A number, a letter or a word of a sample.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub value: i128,
    /// The same for the values of one field or list, throughout the input.
    pub group: *const Shape,
    /// Not a letter, a word or a vertex.
    pub is_number: bool,
}

impl Leaf {
    fn new(shape: &Shape, value: i128) -> Leaf {
        Leaf { value, group: shape, is_number: matches!(shape, Shape::Number { .. }) }
    }
}

pub enum Visit<'a> {
    Leaf(&'a Shape, &'a mut i128),
    /// The variable at this place in a record, which lengths in the record depend on.
    Size(&'a [Field], usize, &'a mut Vec<Instance>),
    /// A list whose length depends on nothing.
    FreeList(&'a mut Vec<Instance>),
    /// The items of any list or graph.
    Items(&'a mut Vec<Instance>),
}

impl Description {
    pub(in crate::description) fn walk(
        &self,
        shape: &Shape,
        instance: &mut Instance,
        visit: &mut dyn FnMut(Visit),
    ) {
        let items = match instance {
            Instance::One(value) => return visit(Visit::Leaf(shape, value)),
            Instance::Many(items) if items.is_empty() && !matches!(shape, Shape::List(_)) => return,
            Instance::Many(items) => items,
        };
        if matches!(shape, Shape::List(_) | Shape::Graph(_)) {
            visit(Visit::Items(items));
        }
        match shape {
            Shape::List(list) => {
                if !list.length.is_exact() {
                    visit(Visit::FreeList(items));
                }
                items.iter_mut().for_each(|item| self.walk(&list.item, item, visit));
            }
            Shape::Choice(options) => {
                let option = &options[items[0].number() as usize];
                self.walk(shape, &mut items[0], visit);
                self.walk(option, &mut items[1], visit);
            }
            Shape::Graph(graph) => {
                for edge in items.iter_mut().filter_map(items_mut) {
                    edge.iter_mut()
                        .zip([shape, shape, &graph.extra])
                        .for_each(|(part, shape)| self.walk(shape, part, visit));
                }
            }
            _ => {
                for (place, field) in shape.fields().iter().enumerate() {
                    if field.shape.is_scalar()
                        && field.slot.is_some_and(|slot| self.variables[slot].is_size)
                    {
                        visit(Visit::Size(shape.fields(), place, items));
                    } else {
                        self.walk(&field.shape, &mut items[place], visit);
                    }
                }
            }
        }
    }

    /// Every value that is not a size, in order.
    pub(in crate::description) fn leaves(&self, instance: &mut Instance) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        self.walk(&self.root, instance, &mut |visit| {
            if let Visit::Leaf(shape, value) = visit {
                leaves.push(Leaf::new(shape, *value));
            }
        });
        leaves
    }

    /// `instance` with each leaf, given with its number, changed.
    pub(in crate::description) fn with_leaves(
        &self,
        instance: &Instance,
        mut change: impl FnMut(usize, Leaf) -> i128,
    ) -> Instance {
        let mut changed = instance.clone();
        let mut number = 0;
        self.walk(&self.root, &mut changed, &mut |visit| {
            if let Visit::Leaf(shape, value) = visit {
                *value = change(number, Leaf::new(shape, *value));
                number += 1;
            }
        });
        changed
    }

    /// `instance` with the list of that number sorted, if there is such a list.
    pub(in crate::description) fn with_list_sorted(
        &self,
        instance: &Instance,
        number: usize,
    ) -> Option<Instance> {
        let mut changed = instance.clone();
        let mut lists = 0;
        self.walk(&self.root, &mut changed, &mut |visit| {
            if let Visit::Items(items) = visit {
                if lists == number {
                    items.sort();
                }
                lists += 1;
            }
        });
        (lists > number).then_some(changed)
    }

    /// The length at each place where elements can be cut out, outermost first.
    pub(in crate::description) fn lengths_to_cut(&self, instance: &mut Instance) -> Vec<usize> {
        let mut lengths = Vec::new();
        self.walk(&self.root, instance, &mut |visit| match visit {
            Visit::Size(_, place, values) => {
                lengths.push(values[place].number().clamp(0, u32::MAX.into()) as usize)
            }
            Visit::FreeList(items) => lengths.push(items.len()),
            Visit::Leaf(..) | Visit::Items(_) => {}
        });
        lengths
    }

    /// `instance` without the elements `gone` at the place with that number. With `renumbers`,
    /// values that point at elements follow them.
    pub(in crate::description) fn cut(
        &self,
        instance: &Instance,
        site: usize,
        gone: Range<usize>,
        renumbers: bool,
    ) -> Instance {
        self.splice(instance, site, gone, Way::Remove { renumbers })
    }

    /// `instance` with these elements twice.
    pub(in crate::description) fn repeated(
        &self,
        instance: &Instance,
        site: usize,
        run: Range<usize>,
    ) -> Instance {
        self.splice(instance, site, run, Way::Repeat)
    }

    /// `instance` with room for more elements, which are still to be made.
    pub(in crate::description) fn lengthened(
        &self,
        instance: &Instance,
        site: usize,
        more: usize,
    ) -> Instance {
        self.splice(instance, site, 0..more, Way::Lengthen)
    }

    fn splice(&self, instance: &Instance, site: usize, run: Range<usize>, way: Way) -> Instance {
        let mut changed = instance.clone();
        let mut sites = 0..;
        self.walk(&self.root, &mut changed, &mut |visit| match visit {
            Visit::Leaf(..) | Visit::Items(_) => {}
            _ if sites.next() != Some(site) => {}
            Visit::FreeList(items) => way.apply(items, &run),
            Visit::Size(fields, place, values) => {
                let sign = if let Way::Remove { .. } = way { -1 } else { 1 };
                values[place] = Instance::One(values[place].number() + sign * run.len() as i128);
                if let Some(slot) = fields[place].slot.filter(|_| way != Way::Lengthen) {
                    Splice { slot, run: run.clone(), way }.record(fields, values);
                }
            }
        });
        changed
    }
}

fn items_mut(instance: &mut Instance) -> Option<&mut Vec<Instance>> {
    if let Instance::Many(items) = instance { Some(items) } else { None }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Remove { renumbers: bool },
    Repeat,
    Lengthen,
}

impl Way {
    fn apply(self, items: &mut Vec<Instance>, run: &Range<usize>) {
        let end = run.end.min(items.len());
        let own = end.saturating_sub(run.len())..end;
        match self {
            Way::Remove { .. } => _ = items.drain(own),
            Way::Repeat => _ = items.splice(end..end, items[own].to_vec()),
            Way::Lengthen => items.resize(items.len() + run.len(), Instance::HOLE),
        }
    }
}

/// Does the same to everything whose length depends on one variable.
struct Splice {
    slot: Slot,
    run: Range<usize>,
    way: Way,
}

impl Splice {
    fn renumbers(&self) -> bool {
        self.way == Way::Remove { renumbers: true }
    }

    fn record(&self, fields: &[Field], values: &mut [Instance]) {
        for (place, field) in fields.iter().enumerate() {
            self.apply(&field.shape, &mut values[place]);
            // Edges go with their vertices, and their count has to follow.
            if let Shape::Graph(graph) = &field.shape
                && let Some(count) = fields
                    .iter()
                    .position(|other| other.slot.is_some() && other.slot == graph.edges.as_slot())
            {
                values[count] = Instance::One(values[place].items().len() as i128);
            }
        }
    }

    fn apply(&self, shape: &Shape, instance: &mut Instance) {
        match (shape, instance) {
            (Shape::Number { range, .. }, Instance::One(value))
                if self.renumbers() && range.high.mentions(self.slot) =>
            {
                let first = if range.low == crate::description::model::expr::Expr::Whole(0) {
                    0
                } else {
                    1
                };
                *value -=
                    (*value - first - self.run.start as i128).clamp(0, self.run.len() as i128);
            }
            (Shape::List(list), Instance::Many(items)) => {
                if list.length.is_exact() && list.length.mentions(self.slot) {
                    self.way.apply(items, &self.run);
                }
                items.iter_mut().for_each(|item| self.apply(&list.item, item));
            }
            (Shape::Choice(options), Instance::Many(items)) => {
                self.apply(&options[items[0].number() as usize], &mut items[1])
            }
            (Shape::Graph(graph), Instance::Many(edges)) if graph.vertices.mentions(self.slot) => {
                if let Way::Remove { .. } = self.way {
                    self.vertices(graph, edges)
                }
            }
            (Shape::Graph(graph), Instance::Many(edges)) if graph.edges.mentions(self.slot) => {
                self.way.apply(edges, &self.run)
            }
            (Shape::Record(fields) | Shape::BinaryTree(fields), Instance::Many(values)) => {
                self.record(fields, values)
            }
            _ => {}
        }
    }

    /// Merges each vertex that goes into a neighbour, so that paths through it survive.
    fn vertices(&self, graph: &Graph, edges: &mut Vec<Instance>) {
        let ends = |edge: &Instance| [0, 1].map(|end| edge.items()[end].number() as usize);
        let count = edges.iter().flat_map(ends).max().map_or(0, |last| last + 1).max(self.run.end);
        let stays = count - self.run.len();
        // The vertices that go are numbered last, so one that stays stands for each merged group.
        let renumber = |vertex: usize| match vertex {
            _ if self.run.contains(&vertex) => stays + vertex - self.run.start,
            _ if vertex >= self.run.end => vertex - self.run.len(),
            _ => vertex,
        };
        let mut merged = Components::new(count);
        for edge in edges.iter().map(|edge| ends(edge).map(renumber)).filter(|_| self.renumbers()) {
            if edge.iter().any(|&vertex| merged.root(vertex) >= stays) {
                merged.join(edge);
            }
        }
        let mut seen = std::collections::HashSet::new();
        edges.retain_mut(|edge| {
            let [a, b] = ends(edge).map(|vertex| merged.root(renumber(vertex)));
            if let Some(parts) = items_mut(edge) {
                (parts[0], parts[1]) = (Instance::One(a as i128), Instance::One(b as i128));
            }
            let is_kept = a.max(b) < stays && graph.admits([a, b], &seen);
            seen.insert(graph.identity([a, b]));
            is_kept
        });
    }
}
