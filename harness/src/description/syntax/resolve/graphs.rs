//! Resolves graphs and trees, and the block that follows each edge.

use super::{Resolved, Resolver};
use crate::description::model::expr::{Expr, Operator};
use crate::description::model::{Graph, HUGE, Range, Shape, Slot};
use crate::description::syntax::lex::{Mistake, tokens};
use crate::description::syntax::tree::{self, GraphKind, Line, Modifier, Span};

impl Resolver<'_> {
    /// Resolves a graph from the parts of its form. `written` has its modifiers.
    pub(super) fn graph(
        &mut self,
        written: &tree::Shape,
        kind: GraphKind,
        labels: &tree::Range,
        length: Option<&tree::Range>,
        block: Option<&tree::Block>,
    ) -> Resolved<Shape> {
        let span = written.span.to(length.unwrap_or(labels).span);
        let vertices = self.labels(labels)?;
        let count = vertices.count();
        let mut edges = count.clone().plus(-1);
        let is_acyclic = written.has(Modifier::Acyclic);
        let is_rooted = written.has(Modifier::Rooted);
        let is_connected = kind == GraphKind::Tree || is_rooted || written.has(Modifier::Connected);
        let is_directed = is_acyclic || is_rooted || written.has(Modifier::Directed);
        let is_forest = kind == GraphKind::Forest;
        let is_multi = kind == GraphKind::Multigraph;
        if is_multi && written.has(Modifier::Simple) {
            return Err(Mistake::at(
                written.span.to(labels.span),
                "a simple graph is written `graph`",
            ));
        }
        let has_loops = is_multi && !is_acyclic;
        let has_repeats = is_multi && !written.has(Modifier::Distinct);
        if let Some(length) = length {
            let length = self.length(length)?;
            edges = self.share_length(length).low;
            let pairs = Expr::binary(Operator::Multiply, count.clone(), count.clone().plus(-1));
            let ways = Expr::Whole(if is_directed && !is_acyclic { 1 } else { 2 });
            let mut most = Expr::binary(Operator::Divide, pairs, ways);
            if is_forest {
                most = Expr::binary(Operator::Max, count.clone().plus(-1), Expr::Whole(0));
            }
            if has_loops {
                most = Expr::binary(Operator::Add, most, count.clone());
            }
            if has_repeats {
                most = Expr::binary(Operator::Multiply, most, Expr::Whole(HUGE));
            }
            self.require_at_most(span, edges.clone(), most, "so many edges need more vertices")?;
            if is_connected {
                self.require_at_most(
                    span,
                    count.plus(-1),
                    edges.clone(),
                    "so few edges cannot connect the vertices",
                )?;
            }
        } else {
            self.require_at_most(span, Expr::Whole(1), count, "a tree has at least one vertex")?;
        }
        let (ends, extra) = self.edge_block(written.span, block, &vertices)?;
        self.declare_columns(written.span, &extra, &Range::exactly(edges.clone()))?;
        Ok(Shape::Graph(Box::new(Graph {
            vertices,
            edges,
            is_forest,
            is_connected,
            is_directed,
            is_acyclic,
            is_rooted,
            has_loops,
            has_repeats,
            ends,
            extra,
        })))
    }

    /// Returns the `ends` and `extra` of a graph, from the block after it.
    fn edge_block(
        &mut self,
        span: Span,
        block: Option<&tree::Block>,
        vertices: &Range,
    ) -> Resolved<(Option<[Slot; 2]>, Shape)> {
        let Some(block) = block else { return Ok((None, Shape::Record(Vec::new()))) };
        let visible = self.visible.len();
        let ends = self.declare_ends(block, vertices);
        let mut extra = self.scoped(true, |resolver| resolver.lines(block))?;
        self.visible.truncate(visible);
        if let Shape::Record(fields) = &mut extra {
            if fields.iter().any(|field| field.shape.is_block()) {
                return Err(Mistake::at(span, "what follows an edge has to fit on its line"));
            }
            fields.iter_mut().for_each(|field| field.ends_line = false);
        }
        Ok((ends, extra))
    }

    /// Declares the two ends of an edge, if the block that follows uses `u` or `v`.
    fn declare_ends(&mut self, block: &tree::Block, vertices: &Range) -> Option<[Slot; 2]> {
        // The printed block has the names in order, which saves a walk over every kind of node.
        let text = block.to_string();
        let words = Vec::from_iter(tokens(&text).ok()?.iter().map(|token| token.text));
        // In a block that has fields, a `u` or a `v` that the user declared keeps its meaning.
        let has_fields = block.lines.iter().any(|line| !matches!(line, Line::Require(_)));
        let is_taken = |name: &str| {
            has_fields && self.visible.iter().any(|&slot| self.variables[slot].name == name)
        };
        let names = ["u", "v"].map(|name| if is_taken(name) { "" } else { name });
        let is_used = |name: &&str| {
            !name.is_empty()
                && words.windows(2).find(|pair| pair[0] == *name).is_some_and(|pair| pair[1] != ":")
        };
        names.iter().any(is_used).then(|| names.map(|name| self.declare(name, vertices.clone(), 0)))
    }
}
