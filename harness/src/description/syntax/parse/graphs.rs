//! Parses graphs and trees, and the block that follows each edge.

use super::shapes::count_between;
use super::{ParseResult, Parser};
use crate::description::model::expr::{Expr, Operator};
use crate::description::model::{Graph, Range, Shape};
use crate::description::model::{HUGE, Slot};

impl Parser<'_> {
    /// Parses what follows `tree(`, `graph(` or `multigraph(`. `words` are the modifiers before it.
    pub(super) fn graph(&mut self, start: usize, form: &str, words: &[&str]) -> ParseResult<Shape> {
        let vertices = self.labels()?;
        let count = count_between(&vertices.low, &vertices.high);
        let mut edges = count.clone().plus(-1);
        let is_acyclic = words.contains(&"acyclic");
        let is_rooted = words.contains(&"rooted");
        let is_connected = form == "tree" || is_rooted || words.contains(&"connected");
        let is_directed = is_acyclic || is_rooted || words.contains(&"directed");
        let is_multi = form == "multigraph";
        if is_multi && words.contains(&"simple") {
            return Err(self.mistake(start, "a simple graph is written `graph`"));
        }
        let has_loops = is_multi && !is_acyclic;
        let has_repeats = is_multi && !words.contains(&"distinct");
        if form == "tree" {
            self.require_at_most(start, Expr::Whole(1), count, "a tree has at least one vertex")?;
        } else {
            let length = self.next_length()?;
            edges = self.share_length(length).low;
            let pairs = Expr::binary(Operator::Multiply, count.clone(), count.clone().plus(-1));
            let ways = Expr::Whole(if is_directed && !is_acyclic { 1 } else { 2 });
            let mut most = Expr::binary(Operator::Divide, pairs, ways);
            if has_loops {
                most = Expr::binary(Operator::Add, most, count.clone());
            }
            if has_repeats {
                most = Expr::binary(Operator::Multiply, most, Expr::Whole(HUGE));
            }
            self.require_at_most(start, edges.clone(), most, "so many edges need more vertices")?;
            if is_connected {
                self.require_at_most(
                    start,
                    count.plus(-1),
                    edges.clone(),
                    "so few edges cannot connect the vertices",
                )?;
            }
        }
        self.expect(")")?;
        let (ends, extra) = self.edge_block(start, &vertices)?;
        self.declare_columns(start, &extra, &Range::exactly(edges.clone()))?;
        Ok(Shape::Graph(Box::new(Graph {
            vertices,
            edges,
            is_tree: form == "tree",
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

    /// Parses the block after a graph, if there is one. Returns the `ends` and `extra` of the
    /// graph.
    fn edge_block(
        &mut self,
        start: usize,
        vertices: &Range,
    ) -> ParseResult<(Option<[Slot; 2]>, Shape)> {
        if self.peek(0).text != "{" {
            return Ok((None, Shape::Record(Vec::new())));
        }
        let visible = self.visible.len();
        let ends = self.declare_ends(vertices);
        let mut extra = self.block(true)?;
        self.visible.truncate(visible);
        if let Shape::Record(fields) = &mut extra {
            if fields.iter().any(|field| field.shape.is_block()) {
                return Err(self.mistake(start, "what follows an edge has to fit on its line"));
            }
            fields.iter_mut().for_each(|field| field.ends_line = false);
        }
        Ok((ends, extra))
    }

    /// Declares the two ends of an edge, if the block that follows uses `u` or `v`.
    fn declare_ends(&mut self, vertices: &Range) -> Option<[Slot; 2]> {
        let words: Vec<&str> =
            (0..=self.closing_bracket(0)).map(|ahead| self.peek(ahead).text).collect();
        let opens_field = |pair: &[&str]| {
            ["{", "\n", ";"].contains(&pair[0]) && !["require", "}", "\n", ";"].contains(&pair[1])
        };
        // In a block that has fields, a `u` or a `v` that the user declared keeps its meaning.
        let has_fields = words.windows(2).any(opens_field);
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
