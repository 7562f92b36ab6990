//! Chooses the form of a graph's edges, or of a list of parents.

use super::bounds::Side;
use super::writer::Writer;
use crate::derive::model::expr::{Comparison, Condition, Expr, NodeId, Quantity, Relation};
use crate::derive::model::fact::{Fact, Trait};
use crate::description::tree::{Form, GraphKind, Modifier, RootMark, Shape};

impl Writer<'_> {
    /// The first and the last vertex, if the block's rows may be edges.
    fn vertices(&self, block: NodeId) -> Option<(Expr, Expr)> {
        let ends = self.layout.ends(block)?.map(Quantity::value);
        let outermost = |side: Side| {
            let bounds = ends.iter().flat_map(|&end| self.bounds.of(end, side));
            let bounds: Vec<&Expr> =
                bounds.filter(|bound| !bound.quantities().contains(&ends[0])).collect();
            let are_alike = bounds
                .iter()
                .all(|bound| bound.offset().0 == bounds[0].offset().0 && !bound.has_index());
            let outwards = if side == Side::Low { -1 } else { 1 };
            bounds
                .into_iter()
                .max_by_key(|bound| outwards * bound.offset().1)
                .filter(|_| are_alike)
                .cloned()
        };
        Some((outermost(Side::Low)?, outermost(Side::High)?))
    }

    /// Whether there is one edge fewer than there are vertices.
    fn is_tree(&self, block: NodeId) -> bool {
        let exact = self.bounds.exact(Quantity::length(block));
        let through = exact.and_then(Expr::as_quantity).and_then(|count| self.bounds.exact(count));
        let counts = [exact, through, Some(&self.layout.length(block))].map(|count| count.cloned());
        self.vertices(block).is_some_and(|(low, high)| {
            !high.is_constant() && counts.contains(&Some(high.minus(low)))
        })
    }

    pub fn is_graph(&self, block: NodeId) -> bool {
        // A direction alone changes nothing about the rows.
        let has_trait = |fact: &Fact| match *fact {
            Fact::Is(node, property) => {
                node == block && property.is_of_graphs() && property != Trait::Directed
            }
            _ => false,
        };
        self.layout.ends(block).is_some()
            && (self.is_tree(block) || self.facts.iter().any(has_trait))
    }

    /// What the bounds of an edge's second end say of its first, such as `u < v`.
    fn order_of_ends(&self, [from, to]: [NodeId; 2]) -> Vec<Comparison> {
        let order = |side: Side, weak: Relation, strict: Relation, step: i128| {
            let mut bounds = self.bounds.of(Quantity::value(to), side).iter();
            let bound = bounds.find(|bound| bound.quantities().contains(&Quantity::value(from)))?;
            let (base, offset) = bound.offset();
            let base = base.node().map_or(base.clone(), |end| self.layout.value(end));
            let (bound, relation) =
                if offset == step { (base, strict) } else { (base.plus(offset), weak) };
            Some(Comparison::new(bound, relation, self.layout.value(to)))
        };
        let rising = order(Side::Low, Relation::AtMost, Relation::Below, 1);
        let falling = order(Side::High, Relation::AtLeast, Relation::Above, -1);
        rising.into_iter().chain(falling).collect()
    }

    /// Whether no two rows have the same ends.
    fn has_distinct_ends(&self, ends: [NodeId; 2]) -> bool {
        self.facts.iter().any(|fact| match fact {
            Fact::Key(key) => {
                key.iter().all(|column| ends.contains(column)) || key.starts_with(&ends)
            }
            _ => false,
        })
    }

    pub fn graph(&mut self, id: NodeId, row: NodeId) -> Option<Shape> {
        use Trait::*;
        let layout = self.layout;
        let ends = layout.ends(id)?;
        let (low, high) = self.vertices(id)?;
        let [u, v] = ends.map(|end| layout.value(end));
        let unequal = [(&u, &v), (&v, &u)]
            .map(|(a, b)| Condition::Compare(Comparison::unequal(a.clone(), b.clone())));
        let order = self.order_of_ends(ends);
        let is_ordered = order.iter().any(|order| order.relation == Relation::Below);
        let has = |property: Trait| self.has(id, property);
        let no_loops = has(Simple)
            || has(NoLoops)
            || is_ordered
            || self.conditions.iter().any(|condition| unequal.contains(condition));
        let no_repeats = has(Simple) || has(NoRepeats) || self.has_distinct_ends(ends);
        let kind = if self.is_tree(id) {
            GraphKind::Tree
        } else if has(Tree) || has(Rooted) || has(Connected) && has(Directed) {
            // In a directed graph, "connected" is said of many different things.
            return None;
        } else if has(Forest) || has(Acyclic) && !has(Directed) {
            GraphKind::Forest
        } else if no_loops && no_repeats {
            GraphKind::Graph
        } else {
            GraphKind::Multigraph
        };
        let is_general = matches!(kind, GraphKind::Graph | GraphKind::Multigraph);
        let modifiers = [
            (has(Rooted), Modifier::Rooted),
            (has(Connected) && kind != GraphKind::Tree, Modifier::Connected),
            (has(Acyclic) && is_general, Modifier::Acyclic),
            (has(Directed) && !has(Acyclic) && is_general, Modifier::Directed),
            (no_repeats && kind == GraphKind::Multigraph, Modifier::Distinct),
        ];
        self.conditions.retain(|condition| !unequal.contains(condition));
        if no_loops && kind == GraphKind::Multigraph && !is_ordered {
            self.conditions.push(unequal[0].clone());
        }
        self.conditions.extend(order.into_iter().map(Condition::Compare));
        let vertices = self.numbering(&low, &high, id)?;
        let edges = if kind == GraphKind::Tree { None } else { Some(self.length(id)?) };
        let extra =
            Some(self.row(row, &layout.fields(row)[2..])?).filter(|lines| !lines.is_empty());
        let form = Form::Graph { kind, vertices, edges, extra: extra.map(Into::into) };
        let modifiers = modifiers.into_iter().filter(|(holds, _)| *holds);
        Some(form.with(modifiers.map(|(_, modifier)| modifier)))
    }

    /// Whether a parent's bounds make a tree, as `p_i < i` does.
    pub fn forms_tree(&self, parent: NodeId) -> bool {
        self.bounds.ends(Quantity::value(parent)).concat().iter().any(Expr::has_index)
    }

    pub fn needs_parents(&self, list: NodeId, item: NodeId) -> bool {
        self.has(list, Trait::Tree) && !self.forms_tree(item)
    }

    pub fn parents(&mut self, list: NodeId, item: NodeId) -> Option<Shape> {
        let layout = self.layout;
        let length = match self.names.contains_key(&Quantity::length(list)) {
            true => layout.length(list),
            false => self.bounds.exact(Quantity::length(list))?.clone(),
        };
        let (least, _) = layout[item].seen.values?;
        let lacks_root = length.offset().1 == -1;
        let first = if lacks_root { (least as i128).min(1) } else { layout[list].first };
        let mark = match least as i128 {
            _ if lacks_root => None,
            mark if mark < first => Some(RootMark::Number(mark)),
            _ => Some(RootMark::Itself),
        };
        let is_of_root = |condition: &Condition| {
            let mut elements = condition
                .parts()
                .into_iter()
                .filter(|part| part.quantity() == Some(Quantity::value(item)));
            elements.any(|element| element.indices() == [Expr::Whole(first)])
        };
        let is_rooted = !lacks_root
            && (self.has(list, Trait::Rooted) || self.conditions.iter().any(is_of_root));
        // The form says all that the statement can say of the root and of the range.
        self.conditions
            .retain(|condition| !condition.quantities().contains(&Quantity::value(item)));
        let last = length.plus(first - i128::from(!lacks_root));
        let labels = self.numbering(&Expr::Whole(first), &last, list)?;
        Some(Form::Parents(labels, mark).with(is_rooted.then_some(Modifier::Rooted)))
    }
}
