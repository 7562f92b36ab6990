//! Turns a syntax tree into the model: finds what each name stands for, and rejects what cannot be
//! met.
//!
//! This file has lines, blocks and fields. Each submodule adds the methods for one part of the
//! language. A `span` argument is what a mistake points at.

mod arithmetic;
mod choices;
mod conditions;
mod graphs;
mod names;
mod shapes;
mod strings;
mod structures;
mod subsets;

use super::lex::Mistake;
use super::tree::{self, Line, Span};
use crate::description::model::condition::Constraint;
use crate::description::model::expr::Expr;
use crate::description::model::{Description, Field, List, Range, Shape, Slot, Variable};
use names::Block;
use std::collections::HashMap;

type Resolved<T> = Result<T, Mistake>;

#[derive(Default)]
struct Resolver<'a> {
    /// The text that the tree was parsed from, if it was.
    text: Option<&'a str>,
    variables: Vec<Variable>,
    constraints: Vec<Constraint>,
    /// The variables that a bound may use here.
    visible: Vec<Slot>,
    /// The fields of blocks that have ended. Here their names stand for columns.
    columns: Vec<Slot>,
    /// The blocks that enclose this point, the outermost first.
    blocks: Vec<Block>,
    /// The named lists and strings of single values, which `shuffled` copies its form from.
    flat_lists: HashMap<Slot, List>,
    /// `i`, `j` and `prev` have a meaning only in a condition.
    is_in_condition: bool,
    /// Inside `sum(...)`, the names of blocks that have ended are visible too.
    sees_all_names: bool,
    /// Hidden fields that have to be inserted before the field that is being resolved.
    pending_hidden: Vec<Field>,
}

impl Description {
    pub fn parse(text: &str) -> Result<Description, Mistake> {
        resolve(tree::Block::parse(text)?, Some(text))
    }

    pub fn from_tree(tree: tree::Block) -> Result<Description, Mistake> {
        resolve(tree, None)
    }
}

fn resolve(tree: tree::Block, text: Option<&str>) -> Resolved<Description> {
    let mut resolver = Resolver { text, ..Resolver::default() };
    let fields = resolver.lines(&tree)?;
    if fields.is_empty() {
        return Err(Mistake::at(tree.span, "expected a line such as `n: 1..=100`"));
    }
    let tests = match &fields[..] {
        [
            Field {
                slot: Some(count),
                shape: Shape::Number { .. },
                is_hidden: false,
                ends_line: true,
                ..
            },
            Field { shape: Shape::List(list), .. },
        ] if list.length.is_exact()
            && list.length.low.as_slot() == Some(*count)
            && resolver.counts_tests(*count, &list.item) =>
        {
            Some(*count)
        }
        _ => None,
    };
    if let Some(count) = tests {
        resolver.limit_test_count(count);
    }
    Ok(Description {
        text: tree.to_string(),
        root: Shape::Record(fields),
        variables: resolver.variables,
        constraints: resolver.constraints,
        tests,
    })
}

impl Resolver<'_> {
    /// Returns a node as the user wrote it or, if a program built it, as it is printed.
    fn written(&self, span: Span, node: &impl ToString) -> String {
        self.text.map_or_else(|| node.to_string(), |text| text[span.start..span.end].to_string())
    }

    /// Resolves a record whose names are not visible after it. `is_row` is as in [`Block`].
    fn scoped(
        &mut self,
        is_row: bool,
        resolve: impl FnOnce(&mut Self) -> Resolved<Vec<Field>>,
    ) -> Resolved<Shape> {
        let visible = self.visible.len();
        let columns = self.columns.len();
        let pending_hidden = std::mem::take(&mut self.pending_hidden);
        self.blocks.push(Block { visible, is_row });
        let fields = resolve(self)?;
        self.blocks.pop();
        self.visible.truncate(visible);
        self.columns.truncate(columns);
        self.pending_hidden = pending_hidden;
        Ok(Shape::Record(fields))
    }

    fn lines(&mut self, block: &tree::Block) -> Resolved<Vec<Field>> {
        let mut fields = Vec::new();
        for line in &block.lines {
            match line {
                Line::Fields(written) => fields.extend(self.line(written)?),
                Line::Let(written) => fields.push(self.hidden_field(written)?),
                Line::Require(requirement) | Line::Cap(requirement) => {
                    self.constraint(requirement)?
                }
            }
        }
        Ok(fields)
    }

    fn line(&mut self, written: &[tree::Field]) -> Resolved<Vec<Field>> {
        let mut fields: Vec<Field> = Vec::new();
        for field in written {
            let field = self.field(field)?;
            if field.shape.is_block()
                && let Some(last) = fields.iter_mut().rfind(|field| !field.is_hidden)
            {
                last.ends_line = true;
            }
            fields.append(&mut self.pending_hidden);
            fields.push(field);
        }
        if let Some(last) = fields.last_mut() {
            last.ends_line = true;
        }
        Ok(fields)
    }

    fn field(&mut self, written: &tree::Field) -> Resolved<Field> {
        let name = written.name.clone();
        let first_inside = self.variables.len();
        let (shape, slot) = if name.is_empty() {
            (self.shape(&written.shape)?, None)
        } else {
            let mut shape = self.shape_or_column(&written.shape)?;
            self.declare_tree(&name, &mut shape);
            let slot = self.declare_field(&name, &shape, first_inside);
            (shape, slot)
        };
        if shape.is_scalar() && !written.shape.modifiers.is_empty() {
            self.order_column(written, slot)?;
        }
        Ok(Field { name, slot, ends_line: shape.is_block(), shape, is_hidden: false })
    }

    /// Resolves the field of a `let`.
    fn hidden_field(&mut self, written: &tree::Field) -> Resolved<Field> {
        let field = self.field(written)?;
        let (Some(slot), Shape::Number { decimals: 0, .. }) = (field.slot, &field.shape) else {
            return Err(Mistake::at(written.span, "`let` names a length, as in `let n: 1..=100`"));
        };
        self.variables[slot].is_hidden = true;
        Ok(Field { is_hidden: true, ..field })
    }

    /// Declares a length that is chosen once and not written. Returns its field and its value.
    fn hidden_length(&mut self, range: Range) -> (Field, Expr) {
        let slot = self.declare("", range.clone(), 0);
        (self.variables[slot].is_hidden, self.variables[slot].is_size) = (true, true);
        let shape = Shape::number(range, 0);
        (
            Field {
                name: String::new(),
                slot: Some(slot),
                shape,
                is_hidden: true,
                ends_line: false,
            },
            Expr::Variable(slot, 0),
        )
    }

    fn bounds(&self, expr: &Expr) -> (i128, i128) {
        expr.bounds(&|slot| self.variables[slot].bounds)
    }

    /// Marks the variables of a length as sizes, and also the variables in their bounds.
    fn mark_sizes(&mut self, length: &Expr) {
        for slot in length.slots().into_iter().filter(|&slot| length.mentions(slot)) {
            let variable = &mut self.variables[slot];
            if !variable.is_size {
                variable.is_size = true;
                let Range { low, high } = variable.range.clone();
                self.mark_sizes(&low);
                // In `k: 1..=n`, with `k` a length, `n` is a size only if it is small enough to be
                // a length itself.
                if self.bounds(&high).1 <= crate::description::MAX_VALUES.into() {
                    self.mark_sizes(&high);
                }
            }
        }
    }

    /// Whether the number before a block counts tests. It could also count the rows of one test, so
    /// there has to be evidence: its name, a block of several lines, or a cap on a sum.
    fn counts_tests(&self, count: Slot, block: &Shape) -> bool {
        let name = self.variables[count].name.to_lowercase();
        let is_named_so = ["t", "tc", "tt"].contains(&name.as_str())
            || ["test", "case"].iter().any(|word| name.contains(word));
        let lines = block.fields().iter().filter(|field| field.ends_line).count();
        matches!(block, Shape::Record(_))
            && (is_named_so
                || lines > 1
                || self.constraints.iter().any(|constraint| constraint.is_total))
    }
}
