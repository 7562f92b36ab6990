//! Builds the nodes that a value stands for, and reads a value back from nodes.
//!
//! Drivers only copy nodes field by field. So all that is particular to a shape is here, once for
//! every language.

use super::shape::{Holds, Shape};
use super::value::{LEVEL_END, Value};
use std::collections::{HashMap, HashSet, VecDeque};

/// A tree with more places than this, and many more than it has nodes, is taken to have a cycle.
const MAX_PLACES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub shape: Shape,
    /// In the order of [`Shape::fields`]. A link is a [`Value::Node`], or null.
    pub fields: Vec<Value>,
}

/// The nodes of one case. A [`Value::Node`] holds a key of this.
#[derive(Clone, Default)]
pub struct Heap(pub HashMap<usize, Node>);

/// Why nodes make no value.
#[derive(Clone, Debug, PartialEq)]
pub enum Tangle {
    Cycle,
    /// This field of a node points to where it must not, or holds what it cannot.
    Field(&'static str),
}

impl Heap {
    /// Adds a node that has no links yet.
    pub fn add(&mut self, shape: Shape, value: Value) -> usize {
        let empty = |(_, holds): &(&str, Holds)| {
            if *holds == Holds::Nodes { Value::List(Vec::new()) } else { Value::Null }
        };
        let fields = [value].into_iter().chain(shape.fields()[1..].iter().map(empty)).collect();
        let id = self.0.len();
        self.0.insert(id, Node { shape, fields });
        id
    }

    pub fn set(&mut self, id: usize, name: &str, value: Value) {
        if let Some(node) = self.0.get_mut(&id)
            && let Some(index) = node.shape.field_names().position(|field| field == name)
        {
            node.fields[index] = value;
        }
    }

    /// A field of a node. It is null if there is no such node or field.
    pub fn get(&self, id: usize, name: &str) -> &Value {
        let field = || {
            let node = self.0.get(&id)?;
            node.fields.get(node.shape.field_names().position(|field| field == name)?)
        };
        field().unwrap_or(&Value::Null)
    }

    /// The nodes that can be reached from `start`, in the order in which they are first mentioned.
    pub fn reachable(&self, start: &[Value]) -> Vec<usize> {
        fn note(values: &[Value], seen: &mut HashSet<usize>, order: &mut Vec<usize>) {
            for value in values {
                match value {
                    Value::Node(id) if seen.insert(*id) => order.push(*id),
                    Value::List(items) => note(items, seen, order),
                    _ => {}
                }
            }
        }
        let mut seen = HashSet::new();
        let mut order = Vec::new();
        note(start, &mut seen, &mut order);
        let mut done = 0;
        while let Some(id) = order.get(done) {
            note(self.0.get(id).map_or(&[], |node| &node.fields), &mut seen, &mut order);
            done += 1;
        }
        order
    }

    /// Builds what `items` stand for, and returns the link to it. It is `None` if they do not fit.
    pub fn build(&mut self, shape: Shape, items: &[Value]) -> Option<Value> {
        if matches!(items, [] | [Value::Null]) {
            return Some(Value::Null);
        }
        let first = self.0.len();
        match shape {
            Shape::List => _ = self.chain(shape, items)?,
            Shape::Tree | Shape::TreeWithNext | Shape::QuadTree => self.build_tree(shape, items)?,
            Shape::WideTree => self.build_wide_tree(items)?,
            Shape::Graph => self.build_graph(items)?,
            Shape::RandomList => self.build_random_list(items)?,
            Shape::MultilevelList => self.build_levels(items)?,
        }
        Some(Value::Node(first))
    }

    fn add_number(&mut self, shape: Shape, value: &Value) -> Option<usize> {
        let Value::Int(number) = value else { return None };
        i32::try_from(*number).ok().map(|_| self.add(shape, value.clone()))
    }

    /// Builds a linked list, and returns its nodes.
    pub fn chain(&mut self, shape: Shape, values: &[Value]) -> Option<Vec<usize>> {
        let ids: Vec<usize> =
            values.iter().map(|value| self.add_number(shape, value)).collect::<Option<_>>()?;
        for pair in ids.windows(2) {
            self.set(pair[0], "next", Value::Node(pair[1]));
            self.set(pair[1], "prev", Value::Node(pair[0]));
        }
        Some(ids)
    }

    /// The items are in level order, and an absent node has no places for children.
    fn build_tree(&mut self, shape: Shape, items: &[Value]) -> Option<()> {
        let mut places = VecDeque::new();
        for (index, item) in items.iter().enumerate() {
            let place = places.pop_front();
            let id = match (item, item.as_list()) {
                (Value::Null, _) => continue,
                (_, Some([Value::Int(is_leaf @ (0 | 1)), Value::Int(value @ (0 | 1))]))
                    if shape == Shape::QuadTree =>
                {
                    let id = self.add(shape, Value::Bool(*value == 1));
                    self.set(id, "isLeaf", Value::Bool(*is_leaf == 1));
                    id
                }
                _ if shape == Shape::QuadTree => return None,
                _ => self.add_number(shape, item)?,
            };
            if index > 0 {
                let (parent, field) = place?;
                self.set(parent, field, Value::Node(id));
            }
            places.extend(children_of(shape).map(|field| (id, field)));
        }
        Some(())
    }

    /// After the root, each null starts the children of the next node in level order.
    fn build_wide_tree(&mut self, items: &[Value]) -> Option<()> {
        let mut groups = items.split(|item| *item == Value::Null);
        let [root] = groups.next()? else { return None };
        let mut parents = VecDeque::from([self.add_number(Shape::WideTree, root)?]);
        for group in groups {
            let parent = parents.pop_front();
            let children: Vec<usize> = group
                .iter()
                .map(|value| self.add_number(Shape::WideTree, value))
                .collect::<Option<_>>()?;
            if !children.is_empty() {
                self.set(
                    parent?,
                    "children",
                    Value::List(children.iter().copied().map(Value::Node).collect()),
                );
            }
            parents.extend(children);
        }
        Some(())
    }

    /// Each item lists the neighbours of one node. The nodes have the values 1, 2 and so on.
    fn build_graph(&mut self, items: &[Value]) -> Option<()> {
        let ids: Vec<usize> = (1..=items.len())
            .map(|value| self.add(Shape::Graph, Value::Int(value as i128)))
            .collect();
        for (&id, item) in ids.iter().zip(items) {
            let link = |value: &Value| {
                ids.get(value.as_index()?.checked_sub(1)?).copied().map(Value::Node)
            };
            self.set(
                id,
                "neighbors",
                Value::List(item.as_list()?.iter().map(link).collect::<Option<_>>()?),
            );
        }
        Some(())
    }

    fn build_random_list(&mut self, items: &[Value]) -> Option<()> {
        let pairs: Vec<&[Value; 2]> =
            items.iter().map(|item| item.as_list()?.try_into().ok()).collect::<Option<_>>()?;
        let values: Vec<Value> = pairs.iter().map(|[value, _]| value.clone()).collect();
        let ids = self.chain(Shape::RandomList, &values)?;
        for (&id, [_, index]) in
            ids.iter().zip(pairs).filter(|(_, [_, index])| *index != Value::Null)
        {
            self.set(id, "random", Value::Node(*ids.get(index.as_index()?)?));
        }
        Some(())
    }

    /// Each level ends with a null. One more null before the next level moves it one node along.
    fn build_levels(&mut self, items: &[Value]) -> Option<()> {
        let mut above: Vec<usize> = Vec::new();
        let mut offset = 0;
        for level in items.split(|item| *item == Value::Null) {
            let ids = self.chain(Shape::MultilevelList, level)?;
            let Some(&first) = ids.first() else {
                offset += 1;
                continue;
            };
            if !above.is_empty() || offset > 0 {
                self.set(*above.get(offset)?, "child", Value::Node(first));
            }
            above = ids;
            offset = 0;
        }
        Some(())
    }

    /// The value that stands for the nodes behind `link`, as an answer writes it.
    pub fn value_of(&self, shape: Shape, link: Option<usize>) -> Result<Value, Tangle> {
        let Some(start) = link else { return Ok(Value::List(Vec::new())) };
        let mut items = match shape {
            Shape::List => self.values(&self.followed(start)?),
            Shape::Tree | Shape::QuadTree => self.level_order(shape, start)?,
            Shape::TreeWithNext => self.levels_by_next(start)?,
            Shape::WideTree => self.groups_of_children(start)?,
            Shape::Graph => self.adjacency(start)?,
            Shape::RandomList => self.pairs(start)?,
            Shape::MultilevelList => self.flattened(start)?,
        };
        while items.pop_if(|last| *last == Value::Null).is_some() {}
        Ok(Value::List(items))
    }

    fn link(&self, id: usize, name: &str) -> Option<usize> {
        self.get(id, name).as_node()
    }

    fn links(&self, id: usize, name: &str) -> impl Iterator<Item = Option<usize>> {
        self.get(id, name).as_list().unwrap_or_default().iter().map(Value::as_node)
    }

    fn values(&self, ids: &[usize]) -> Vec<Value> {
        ids.iter().map(|&id| self.get(id, "val").clone()).collect()
    }

    /// The nodes from `start` on, by their `next` pointers.
    fn followed(&self, start: usize) -> Result<Vec<usize>, Tangle> {
        let ids = std::iter::successors(Some(start), |&id| self.link(id, "next"));
        let ids: Vec<usize> = ids.take(self.0.len() + 1).collect();
        if ids.len() > self.0.len() { Err(Tangle::Cycle) } else { Ok(ids) }
    }

    /// Subtrees may be shared, so a node that is met again is no cycle yet.
    fn ensure_finite(&self, places: usize) -> Result<(), Tangle> {
        if places > MAX_PLACES + 5 * self.0.len() { Err(Tangle::Cycle) } else { Ok(()) }
    }

    fn level_order(&self, shape: Shape, root: usize) -> Result<Vec<Value>, Tangle> {
        let mut places = vec![Some(root)];
        let mut done = 0;
        while let Some(&place) = places.get(done) {
            places.extend(
                place
                    .into_iter()
                    .flat_map(|id| children_of(shape).map(move |field| self.link(id, field))),
            );
            self.ensure_finite(places.len())?;
            done += 1;
        }
        let is_set = |id: usize, name: &str| {
            !matches!(self.get(id, name), Value::Bool(false) | Value::Int(0) | Value::Null)
        };
        let item = |id: usize| match shape {
            Shape::QuadTree => quad_item(is_set(id, "isLeaf"), is_set(id, "val")),
            _ => self.get(id, "val").clone(),
        };
        Ok(places.into_iter().map(|place| place.map_or(Value::Null, item)).collect())
    }

    fn levels_by_next(&self, root: usize) -> Result<Vec<Value>, Tangle> {
        let mut items = Vec::new();
        let mut level = vec![root];
        while let Some(&first) = level.first() {
            items.extend(self.values(&self.followed(first)?));
            items.push(Value::Text(LEVEL_END.to_string()));
            self.ensure_finite(items.len() + level.len())?;
            let children = |&id: &usize| {
                children_of(Shape::Tree).filter_map(move |field| self.link(id, field))
            };
            level = level.iter().flat_map(children).collect();
        }
        Ok(items)
    }

    fn groups_of_children(&self, root: usize) -> Result<Vec<Value>, Tangle> {
        let mut items = self.values(&[root]);
        let mut parents = VecDeque::from([root]);
        while let Some(parent) = parents.pop_front() {
            let children: Option<Vec<usize>> = self.links(parent, "children").collect();
            let children = children.ok_or(Tangle::Field("children"))?;
            items.push(Value::Null);
            items.extend(self.values(&children));
            parents.extend(children);
            self.ensure_finite(items.len())?;
        }
        Ok(items)
    }

    fn adjacency(&self, start: usize) -> Result<Vec<Value>, Tangle> {
        let mut ids = self.reachable(&[Value::Node(start)]);
        ids.sort_by_key(|&id| self.get(id, "val").as_index());
        let is_numbered =
            (1..).zip(&ids).all(|(value, &id)| self.get(id, "val").as_index() == Some(value));
        if !is_numbered || ids[0] != start {
            return Err(Tangle::Field("val"));
        }
        let row = |&id: &usize| {
            let neighbours: Option<Vec<usize>> = self.links(id, "neighbors").collect();
            Ok(Value::List(self.values(&neighbours.ok_or(Tangle::Field("neighbors"))?)))
        };
        ids.iter().map(row).collect()
    }

    fn pairs(&self, start: usize) -> Result<Vec<Value>, Tangle> {
        let ids = self.followed(start)?;
        let indices: HashMap<usize, i128> = ids.iter().copied().zip(0..).collect();
        let pair = |&id: &usize| {
            let index = self
                .link(id, "random")
                .map(|target| indices.get(&target).ok_or(Tangle::Field("random")));
            let index = index.transpose()?.map_or(Value::Null, |&index| Value::Int(index));
            Ok(Value::List(vec![self.get(id, "val").clone(), index]))
        };
        ids.iter().map(pair).collect()
    }

    fn flattened(&self, start: usize) -> Result<Vec<Value>, Tangle> {
        let ids = self.followed(start)?;
        let earlier = [None].into_iter().chain(ids.iter().copied().map(Some));
        if ids.iter().zip(earlier).any(|(&id, earlier)| self.link(id, "prev") != earlier) {
            return Err(Tangle::Field("prev"));
        } else if ids.iter().any(|&id| self.link(id, "child").is_some()) {
            return Err(Tangle::Field("child"));
        }
        Ok(self.values(&ids))
    }
}

/// The fields that hold the children of a tree's node.
fn children_of(shape: Shape) -> impl Iterator<Item = &'static str> {
    let links =
        shape.fields().iter().filter(|(name, holds)| *holds == Holds::Node && *name != "next");
    links.map(|(name, _)| *name)
}

/// A node of a quad tree. Only a leaf's value is judged, so any other gets the same.
pub fn quad_item(is_leaf: bool, value: bool) -> Value {
    Value::List(vec![Value::Int(is_leaf.into()), Value::Int((value || !is_leaf).into())])
}
