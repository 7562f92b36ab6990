//! The edits that shrinking and mutation try on an instance.
//!
//! An edit may leave the instance invalid, so its result has to go through `repair`. A *cut site*
//! is a point at which elements can be removed or added: a variable that lengths depend on, or a
//! list whose length is free. Sites are numbered in the order of the input.

use crate::description::model::expr::Expr;
use crate::description::model::graph::{Components, with_run_last};
use crate::description::model::parents::{Parents, without_vertices};
use crate::description::model::{Description, Field, Graph, Instance, Shape, Slot, Structure};
use std::ops::Range;

/// A number, a letter or a word in an instance.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub value: i128,
    /// Identifies the field or list. It is the same for all its values, throughout the input.
    pub group: *const Shape,
    /// False for a letter, a word or a vertex.
    pub is_number: bool,
}

impl Leaf {
    fn new(shape: &Shape, value: i128) -> Leaf {
        Leaf { value, group: shape, is_number: matches!(shape, Shape::Number { .. }) }
    }
}

/// What [`Description::walk`] meets in an instance.
pub enum Visit<'a> {
    Leaf(&'a Shape, &'a mut i128),
    /// A field that lengths depend on. It is given as the fields of its record, its index among
    /// them, and the values of the record.
    Size(&'a [Field], usize, &'a mut Vec<Instance>),
    /// A list whose length is a range of its own, and not a variable.
    FreeList(&'a mut Vec<Instance>),
    /// The items of any list or graph.
    Items(&'a mut Vec<Instance>),
}

impl Description {
    /// Calls `visit` for each part of `instance`, in the order of the input.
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
            Shape::Choice { options, .. } => {
                let option = &options[items[0].number() as usize];
                // The index of the chosen option is visited as a leaf.
                self.walk(shape, &mut items[0], visit);
                self.walk(option, &mut items[1], visit);
            }
            Shape::Graph(graph) => {
                for edge in items.iter_mut().filter_map(items_mut) {
                    // An edge is two vertices, which are leaves of the graph, and then a record.
                    for (part, shape) in edge.iter_mut().zip([shape, shape, &graph.extra]) {
                        self.walk(shape, part, visit);
                    }
                }
            }
            _ => {
                for (index, field) in shape.fields().iter().enumerate() {
                    if field.shape.is_scalar()
                        && field.slot.is_some_and(|slot| self.variables[slot].is_size)
                    {
                        visit(Visit::Size(shape.fields(), index, items));
                    } else {
                        self.walk(&field.shape, &mut items[index], visit);
                    }
                }
            }
        }
    }

    /// Returns every value that is not a size, in order.
    pub(in crate::description) fn leaves(&self, instance: &mut Instance) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        self.walk(&self.root, instance, &mut |visit| {
            if let Visit::Leaf(shape, value) = visit {
                leaves.push(Leaf::new(shape, *value));
            }
        });
        leaves
    }

    /// Returns `instance` with each leaf replaced. `change` gets the leaf's number and the leaf.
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

    /// Returns `instance` with one list sorted, or `None` if it has no such list. Lists are
    /// numbered from 0, in the order of the input.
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

    /// Returns the length at each cut site, the outermost first.
    pub(in crate::description) fn lengths_to_cut(&self, instance: &mut Instance) -> Vec<usize> {
        let mut lengths = Vec::new();
        self.walk(&self.root, instance, &mut |visit| match visit {
            Visit::Size(_, index, values) => {
                lengths.push(values[index].number().clamp(0, u32::MAX.into()) as usize)
            }
            Visit::FreeList(items) => lengths.push(items.len()),
            Visit::Leaf(..) | Visit::Items(_) => {}
        });
        lengths
    }

    /// Returns `instance` without the elements `removed` at a cut site. With `renumbers`, values
    /// that are positions or vertices are adjusted, so that they still mean the same elements.
    pub(in crate::description) fn cut(
        &self,
        instance: &Instance,
        site: usize,
        removed: Range<usize>,
        renumbers: bool,
    ) -> Instance {
        self.splice(instance, site, removed, SpliceKind::Remove { renumbers })
    }

    /// Returns `instance` with the elements `run` at a cut site repeated.
    pub(in crate::description) fn with_run_repeated(
        &self,
        instance: &Instance,
        site: usize,
        run: Range<usize>,
    ) -> Instance {
        self.splice(instance, site, run, SpliceKind::Repeat)
    }

    /// Returns `instance` made longer at a cut site. The builder fills in the new elements.
    pub(in crate::description) fn with_holes_added(
        &self,
        instance: &Instance,
        site: usize,
        count: usize,
    ) -> Instance {
        self.splice(instance, site, 0..count, SpliceKind::Lengthen)
    }

    fn splice(
        &self,
        instance: &Instance,
        site: usize,
        run: Range<usize>,
        kind: SpliceKind,
    ) -> Instance {
        let mut changed = instance.clone();
        let mut site_numbers = 0..;
        self.walk(&self.root, &mut changed, &mut |visit| match visit {
            Visit::Leaf(..) | Visit::Items(_) => {}
            // Every other visit is a cut site, and takes the next number.
            _ if site_numbers.next() != Some(site) => {}
            Visit::FreeList(items) => kind.apply(items, &run),
            Visit::Size(fields, index, values) => {
                let sign = if let SpliceKind::Remove { .. } = kind { -1 } else { 1 };
                values[index] = Instance::One(values[index].number() + sign * run.len() as i128);
                if kind != SpliceKind::Lengthen
                    && let Some(slot) = fields[index].slot
                {
                    Splice { slot, run: run.clone(), kind }.apply_to_record(fields, values);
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
enum SpliceKind {
    Remove { renumbers: bool },
    Repeat,
    Lengthen,
}

impl SpliceKind {
    fn apply(self, items: &mut Vec<Instance>, run: &Range<usize>) {
        let end = run.end.min(items.len());
        let affected = end.saturating_sub(run.len())..end;
        match self {
            SpliceKind::Remove { .. } => _ = items.drain(affected),
            SpliceKind::Repeat => _ = items.splice(end..end, items[affected].to_vec()),
            SpliceKind::Lengthen => items.resize(items.len() + run.len(), Instance::HOLE),
        }
    }
}

/// Applies one splice to everything whose length depends on the variable `slot`.
struct Splice {
    slot: Slot,
    run: Range<usize>,
    kind: SpliceKind,
}

impl Splice {
    fn renumbers(&self) -> bool {
        self.kind == SpliceKind::Remove { renumbers: true }
    }

    fn apply_to_record(&self, fields: &[Field], values: &mut [Instance]) {
        for (index, field) in fields.iter().enumerate() {
            self.apply(&field.shape, &mut values[index]);
            // Edges are removed with their vertices, so the number of edges has to be updated.
            if let Shape::Graph(graph) = &field.shape
                && let Some(count) = fields
                    .iter()
                    .position(|other| other.slot.is_some() && other.slot == graph.edges.as_slot())
            {
                values[count] = Instance::One(values[index].items().len() as i128);
            }
        }
    }

    fn apply(&self, shape: &Shape, instance: &mut Instance) {
        match (shape, instance) {
            (Shape::Number { range, .. }, Instance::One(value))
                if self.renumbers() && range.high.mentions(self.slot) =>
            {
                // The value is a position, so it moves down by one for each removed element
                // before it.
                let first_position = if range.low == Expr::Whole(0) { 0 } else { 1 };
                let removed_before = *value - first_position - self.run.start as i128;
                *value -= removed_before.clamp(0, self.run.len() as i128);
            }
            (Shape::List(list), Instance::Many(items)) => {
                match &list.structure {
                    _ if !list.length.is_exact() || !list.length.mentions(self.slot) => {}
                    Some(Structure::Parents(parents)) if self.renumbers() => {
                        return self.remove_from_parents(parents, items);
                    }
                    // Repairing it removes the same values as its source lost, wherever they are.
                    Some(Structure::Shuffled(..)) => {}
                    _ => self.kind.apply(items, &self.run),
                }
                items.iter_mut().for_each(|item| self.apply(&list.item, item));
            }
            (Shape::Choice { options, .. }, Instance::Many(items)) => {
                self.apply(&options[items[0].number() as usize], &mut items[1])
            }
            (Shape::Graph(graph), Instance::Many(edges)) if graph.vertices.mentions(self.slot) => {
                if let SpliceKind::Remove { .. } = self.kind {
                    self.remove_vertices(graph, edges)
                }
            }
            (Shape::Graph(graph), Instance::Many(edges)) if graph.edges.mentions(self.slot) => {
                self.kind.apply(edges, &self.run)
            }
            (Shape::Record(fields) | Shape::BinaryTree(fields), Instance::Many(values)) => {
                self.apply_to_record(fields, values)
            }
            _ => {}
        }
    }

    fn remove_from_parents(&self, parents: &Parents, items: &mut Vec<Instance>) {
        let Expr::Whole(first) = parents.vertices.low else {
            return self.kind.apply(items, &self.run);
        };
        let links = parents.links(first, items.iter().map(Instance::number));
        let end = self.run.end.min(links.len());
        let links = without_vertices(&links, end.saturating_sub(self.run.len())..end);
        *items = parents.values(first, &links).map(Instance::One).collect();
    }

    /// Removes vertices. When renumbering, each is merged into a neighbour, so that paths survive.
    fn remove_vertices(&self, graph: &Graph, edges: &mut Vec<Instance>) {
        let ends = |edge: &Instance| [0, 1].map(|end| edge.items()[end].number() as usize);
        let count = edges.iter().flat_map(ends).max().map_or(0, |last| last + 1).max(self.run.end);
        let remaining = count - self.run.len();
        let renumber = |vertex: usize| with_run_last(vertex, &self.run, count);
        let mut merged = Components::new(count);
        if self.renumbers() {
            for edge in edges.iter().map(|edge| ends(edge).map(renumber)) {
                if edge.iter().any(|&vertex| merged.root(vertex) >= remaining) {
                    merged.join(edge);
                }
            }
        }
        let mut seen = std::collections::HashSet::new();
        edges.retain_mut(|edge| {
            let [a, b] = ends(edge).map(|vertex| merged.root(renumber(vertex)));
            if let Some(parts) = items_mut(edge) {
                (parts[0], parts[1]) = (Instance::One(a as i128), Instance::One(b as i128));
            }
            let is_kept = a.max(b) < remaining && graph.admits([a, b], &seen);
            seen.insert(graph.identity([a, b]));
            is_kept
        });
    }
}
