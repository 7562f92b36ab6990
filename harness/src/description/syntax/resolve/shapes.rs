//! Resolves the shape of a field: a number, a list, a string, a block or a binary tree.

use super::strings::{alphabet, long_integer};
use super::{Resolved, Resolver};
use crate::description::model::expr::{Expr, Operator};
use crate::description::model::{Field, Layout, List, Order, Range, Shape, Subset};
use crate::description::syntax::lex::Mistake;
use crate::description::syntax::tree::Modifier::{
    self, Acyclic, Connected, Descending, Directed, Distinct, Ragged, Rooted, Rotated, Simple,
    Sorted,
};
use crate::description::syntax::tree::{self, DEFAULT_DECIMALS, Form, Span};

// The modifiers that each kind of shape takes.
const COLUMN_MODIFIERS: [Modifier; 3] = [Distinct, Sorted, Descending];
const LIST_MODIFIERS: [Modifier; 5] = [Distinct, Sorted, Descending, Rotated, Ragged];
const GRAPH_MODIFIERS: [Modifier; 6] = [Simple, Connected, Directed, Acyclic, Rooted, Distinct];

fn integers(low: Expr, high: Expr) -> Shape {
    Shape::number(Range { low, high }, 0)
}

/// The decimals of a number whose form does not give them.
fn decimals_of(range: &Range) -> u32 {
    if range.low.has_fraction() || range.high.has_fraction() { DEFAULT_DECIMALS } else { 0 }
}

pub(super) fn order_of(written: &tree::Shape) -> Order {
    match (written.has(Descending), written.has(Sorted)) {
        (true, _) => Order::Falling,
        (_, true) => Order::Rising,
        _ => Order::Any,
    }
}

impl Resolver<'_> {
    pub(super) fn shape(&mut self, written: &tree::Shape) -> Resolved<Shape> {
        let shape = self.shape_or_column(written)?;
        match written.modifiers.first() {
            Some(word) if shape.is_scalar() => Err(Mistake::at(
                written.span,
                format!("`{word}` goes with a list, or with a named field of a block"),
            )),
            _ => Ok(shape),
        }
    }

    /// Resolves a shape with its modifiers. Those of a number, a letter or a word are left to the
    /// caller, because they apply to its column.
    pub(super) fn shape_or_column(&mut self, written: &tree::Shape) -> Resolved<Shape> {
        let mut shape = self.form(written)?;
        let allowed: &[Modifier] = match &mut shape {
            Shape::List(_) if matches!(written.form, Form::Parents(..)) => &[Rooted],
            Shape::List(list) => {
                list.is_distinct |= written.has(Distinct);
                list.order = order_of(written);
                list.is_rotated = written.has(Rotated);
                self.check_order(written.span, list)?;
                if list.structure.is_some() {
                    &[Sorted, Descending, Rotated]
                } else {
                    &LIST_MODIFIERS
                }
            }
            Shape::Graph(graph) if graph.is_forest => &[Simple, Directed],
            Shape::Graph(_) => &GRAPH_MODIFIERS,
            Shape::BinaryTree(_) => &[Distinct],
            Shape::Choice { .. } => &[],
            _ => &COLUMN_MODIFIERS,
        };
        if let Some(word) = written.modifiers.iter().find(|word| !allowed.contains(word)) {
            return Err(Mistake::at(written.span, format!("`{word}` does not go with this form")));
        }
        Ok(shape)
    }

    /// Checks that a list can be distinct or sorted as its modifiers say.
    fn check_order(&mut self, span: Span, list: &List) -> Resolved<()> {
        self.check_no_previous(span, list)?;
        if list.is_rotated && list.order == Order::Any {
            return Err(Mistake::at(span, "`rotated` goes with `sorted` or `descending`"));
        }
        if list.order != Order::Any && list.item.has_effects() {
            return Err(Mistake::at(
                span,
                "a sorted block cannot use `adds`, `removes` or `needs`",
            ));
        }
        let is_distinct_or_sorted = list.is_distinct || list.order != Order::Any;
        if list.grammar.is_some() && is_distinct_or_sorted {
            return Err(Mistake::at(
                span,
                "the letters of this form cannot also be distinct or in order",
            ));
        }
        if is_distinct_or_sorted && list.item.depends_on_index() {
            return Err(Mistake::at(
                span,
                "the bounds of a distinct or sorted list cannot use `index`",
            )
            .with_help("name the list, and add a line such as `require a[i] <= i`"));
        }
        let possible_values = match &list.item {
            Shape::Number { range, decimals: 0, parts, .. } => {
                let size = |range: &Range| range.high.clone().minus(range.low.clone()).plus(1);
                let sizes = parts
                    .iter()
                    .map(|part| Expr::binary(Operator::Max, size(part), Expr::Whole(0)));
                sizes
                    .reduce(|a, b| Expr::binary(Operator::Add, a, b))
                    .unwrap_or_else(|| size(range))
            }
            Shape::Letter(alphabet) => Expr::Whole(alphabet.len() as i128),
            Shape::Word(words) => Expr::Whole(words.len() as i128),
            _ => return Ok(()),
        };
        if list.is_distinct {
            let possible_values =
                self.subset_size(&list.item, &list.length.low).unwrap_or(possible_values);
            self.require_at_most(
                span,
                list.length.low.clone(),
                possible_values,
                "there are too few values for all to be distinct",
            )
        } else {
            Ok(())
        }
    }

    fn form(&mut self, written: &tree::Shape) -> Resolved<Shape> {
        let span = written.span;
        Ok(match &written.form {
            Form::Number(range) => {
                let range = self.range(range)?;
                let decimals = decimals_of(&range);
                Shape::number(range, decimals)
            }
            Form::Float(range, decimals) => Shape::number(self.range(range)?, *decimals),
            &Form::LongInteger { has_zero, power, excludes_end } => {
                long_integer(span, has_zero, power, excludes_end)?
            }
            Form::OneOf(parts) if !parts.is_empty() => self.one_of(parts)?,
            Form::Words(words) if !words.is_empty() => Shape::Word(words.clone()),
            Form::Choice(options) if !options.is_empty() => self.choice(span, options)?,
            Form::OneOf(_) | Form::Words(_) | Form::Choice(_) => {
                return Err(Mistake::at(span, "there is nothing to choose from"));
            }
            Form::Char(letters) => Shape::Letter(alphabet(letters)?),
            Form::String(letters, length) => {
                let letter = Shape::Letter(alphabet(letters)?);
                Shape::list(List::new(letter, self.length(length)?, Layout::Joined))
            }
            Form::Brackets(pairs, length) => self.brackets(pairs, length)?,
            Form::Pattern(pattern, length) => self.pattern(pattern, length.as_ref())?,
            Form::Grid(letters, rows, columns) => {
                let letter = Shape::Letter(alphabet(letters)?);
                let rows = self.length(rows)?;
                let columns = self.length(columns)?;
                let row =
                    Shape::list(List::new(letter, self.share_length(columns), Layout::Joined));
                Shape::list(List::new(row, rows, Layout::Lines))
            }
            Form::List(item, length) => self.array(item, length, written.has(Ragged))?,
            Form::Permutation(labels) => {
                let labels = self.labels(labels)?;
                let length = Range::exactly(labels.count());
                let values = List::new(Shape::number(labels, 0), length, Layout::Spaced);
                Shape::list(List { is_distinct: true, ..values })
            }
            Form::Repeat { count, until, row } => self.repeat(count, until.clone(), row)?,
            Form::Prime(range) => self.prime(range)?,
            Form::ElementOf(list) => self.element_of(list)?,
            Form::Parents(labels, mark) => self.parents(written, labels, *mark)?,
            Form::Shuffled(source) => self.shuffled(source)?,
            Form::Graph { kind, vertices, edges, extra } => {
                self.graph(written, *kind, vertices, edges.as_ref(), extra.as_ref())?
            }
            Form::BinaryTree { is_search_tree, values, nodes } => {
                self.binary_tree(written, *is_search_tree, values, nodes)?
            }
        })
    }

    /// Resolves a union of one or more ranges.
    fn one_of(&mut self, parts: &[tree::Range]) -> Resolved<Shape> {
        let parts: Vec<Range> =
            parts.iter().map(|part| self.range(part)).collect::<Resolved<_>>()?;
        let span = |a: Range, b: Range| Range {
            low: Expr::binary(Operator::Min, a.low, b.low),
            high: Expr::binary(Operator::Max, a.high, b.high),
        };
        let range = parts[1..].iter().cloned().fold(parts[0].clone(), span);
        Ok(Shape::Number { decimals: decimals_of(&range), range, parts, subset: Subset::All })
    }

    /// Turns a range of lengths into a hidden variable, so that all rows get the same length.
    pub(super) fn share_length(&mut self, length: Range) -> Range {
        if length.is_exact() || length.depends_on_index() {
            return length;
        }
        let (field, variable) = self.hidden_length(length);
        self.pending_hidden.push(field);
        Range::exactly(variable)
    }

    fn array(
        &mut self,
        item: &tree::Shape,
        length: &tree::Range,
        is_ragged: bool,
    ) -> Resolved<Shape> {
        let span = item.span;
        let mut item = self.shape(item)?;
        if matches!(item, Shape::Graph(_) | Shape::Choice { .. }) {
            return Err(Mistake::at(span, "put this in a block instead: `repeat n { ... }`"));
        }
        let length = self.length(length)?;
        let mut layout = if item.is_scalar() { Layout::Spaced } else { Layout::Lines };
        if let Shape::List(row) = &mut item {
            if row.layout == Layout::Joined {
                layout = Layout::Spaced;
            } else if !is_ragged {
                row.length = self.share_length(row.length.clone());
            }
        }
        Ok(Shape::list(List::new(item, length, layout)))
    }

    fn repeat(
        &mut self,
        count: &tree::Range,
        until: Option<String>,
        block: &tree::Block,
    ) -> Resolved<Shape> {
        let length = self.length(count)?;
        let row = self.scoped(true, |resolver| resolver.lines(block))?;
        if row.fields().iter().all(|field| field.is_hidden) {
            return Err(Mistake::at(block.span, "this block describes nothing"));
        }
        self.declare_columns(count.span.to(block.span), &row, &length)?;
        Ok(Shape::list(List { until, ..List::new(row, length, Layout::Lines) }))
    }

    fn binary_tree(
        &mut self,
        written: &tree::Shape,
        is_sorted: bool,
        values: &tree::Range,
        size: &tree::Range,
    ) -> Resolved<Shape> {
        let Range { low, high } = self.range(values)?;
        if low.has_fraction() || high.has_fraction() {
            return Err(Mistake::at(
                written.span.to(values.span),
                "a node's value is a whole number",
            ));
        }
        let length = self.length(size)?;
        let (count_field, count) = self.hidden_length(length);
        let nodes = |item: Shape| List::new(item, Range::exactly(count.clone()), Layout::Spaced);
        let order = if is_sorted { Order::Rising } else { Order::Any };
        let values = List {
            order,
            is_distinct: is_sorted || written.has(Distinct),
            ..nodes(integers(low, high))
        };
        self.check_order(written.span.to(size.span), &values)?;
        let field = |list: List| Field {
            name: String::new(),
            slot: None,
            shape: Shape::list(list),
            is_hidden: false,
            ends_line: false,
        };
        let depths = nodes(integers(Expr::Whole(0), count.clone()));
        Ok(Shape::BinaryTree(vec![count_field, field(values), field(depths)]))
    }
}
