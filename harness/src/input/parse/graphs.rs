//! Reads graphs and trees, and what follows each edge.

use super::shapes::count;
use super::{Parsed, Parser};
use crate::input::expr::{Expr, Operator};
use crate::input::model::{Graph, Range, Shape};

impl Parser<'_> {
    pub(super) fn graph(&mut self, start: usize, is_tree: bool, words: &[&str]) -> Parsed<Shape> {
        let vertices = self.labels()?;
        let count = count(&vertices.low, &vertices.high);
        let mut edges = count.clone().plus(-1);
        let (is_connected, is_acyclic) =
            (is_tree || words.contains(&"connected"), words.contains(&"acyclic"));
        let is_directed = is_acyclic || words.contains(&"directed");
        if is_tree {
            self.imply(start, Expr::Whole(1), count, "a tree has at least one vertex")?;
        } else {
            let length = self.next_length()?;
            edges = self.chosen_once(length).low;
            let pairs = Expr::binary(Operator::Multiply, count.clone(), count.clone().plus(-1));
            let most = Expr::binary(
                Operator::Divide,
                pairs,
                Expr::Whole(if is_directed && !is_acyclic { 1 } else { 2 }),
            );
            self.imply(start, edges.clone(), most, "so many edges need more vertices")?;
            if is_connected {
                self.imply(
                    start,
                    count.plus(-1),
                    edges.clone(),
                    "so few edges cannot connect the vertices",
                )?;
            }
        }
        self.expect(")")?;
        let mut extra =
            if self.peek(0).text == "{" { self.block()? } else { Shape::Record(Vec::new()) };
        if let Shape::Record(fields) = &mut extra {
            if fields.iter().any(|field| field.shape.is_block()) {
                return Err(self.mistake(start, "what follows an edge has to fit on its line"));
            }
            fields.iter_mut().for_each(|field| field.ends_line = false);
        }
        self.declare_columns(start, &extra, &Range::exactly(edges.clone()))?;
        Ok(Shape::Graph(Box::new(Graph {
            vertices,
            edges,
            is_connected,
            is_directed,
            is_acyclic,
            extra,
        })))
    }
}
