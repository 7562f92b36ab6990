//! Parses the shape of a field: a number, a list, a string, a block, a graph or a tree.

use super::{ParseResult, Parser};
use crate::description::model::expr::{Expr, Operator};
use crate::description::model::{Field, Layout, List, Order, Range, Shape};
use crate::description::syntax::lex::SyntaxKind;

/// The names of the shapes that are written like a call.
pub const FORMS: [&str; 13] = [
    "string",
    "char",
    "grid",
    "pattern",
    "brackets",
    "float",
    "one_of",
    "permutation",
    "tree",
    "graph",
    "multigraph",
    "binary_tree",
    "search_tree",
];
// The modifiers that each kind of shape takes.
const COLUMN_MODIFIERS: [&str; 3] = ["distinct", "sorted", "descending"];
const LIST_MODIFIERS: [&str; 4] = ["distinct", "sorted", "descending", "ragged"];
const GRAPH_MODIFIERS: [&str; 6] =
    ["simple", "connected", "directed", "acyclic", "rooted", "distinct"];
const DEFAULT_DECIMALS: u32 = 6;

/// Returns a list with no modifiers.
pub(super) fn list(item: Shape, length: Range, layout: Layout) -> List {
    List {
        item,
        length,
        layout,
        is_distinct: false,
        order: Order::Any,
        until: None,
        is_permutation: false,
        grammar: None,
    }
}

pub(super) fn list_shape(list: List) -> Shape {
    Shape::List(Box::new(list))
}

fn integers(low: Expr, high: Expr) -> Shape {
    Shape::number(Range { low, high }, 0)
}

impl<'a> Parser<'a> {
    pub(super) fn shape(&mut self) -> ParseResult<Shape> {
        let start = self.position;
        match self.shape_or_column()? {
            (shape, modifiers) if modifiers.is_empty() => Ok(shape),
            (_, modifiers) => Err(self.mistake(
                start,
                format!("`{}` goes with a list, or with a named field of a block", modifiers[0]),
            )),
        }
    }

    /// Parses a shape with its modifiers. For a number, a letter or a word, the modifiers are also
    /// returned, because they apply to its column.
    pub(super) fn shape_or_column(&mut self) -> ParseResult<(Shape, Vec<&'a str>)> {
        let start = self.position;
        let mut modifiers = Vec::new();
        let is_modifier = |parser: &Self| {
            let word = parser.peek(0).text;
            let next = parser.peek(1);
            let is_keyword = LIST_MODIFIERS.contains(&word) || GRAPH_MODIFIERS.contains(&word);
            // A variable may have the name of a modifier. It is still read as the modifier if a
            // name or `[` follows it.
            let starts_shape = next.kind == SyntaxKind::Name || next.text == "[";
            is_keyword && (starts_shape || parser.variable().is_err())
        };
        while is_modifier(self) {
            modifiers.push(self.peek(0).text);
            self.position += 1;
        }
        let mut shape = self.nested(|parser| parser.plain_shape(start, &modifiers))?;
        let allowed: &[&str] = match &mut shape {
            Shape::List(list) => {
                list.is_distinct |= modifiers.contains(&"distinct");
                list.order = Order::from_words(&modifiers);
                self.check_order(start, list)?;
                &LIST_MODIFIERS
            }
            Shape::Graph(_) => &GRAPH_MODIFIERS,
            Shape::BinaryTree(_) => &["distinct"],
            Shape::Choice(_) => &[],
            _ => &COLUMN_MODIFIERS,
        };
        if let Some(word) = modifiers.iter().find(|word| !allowed.contains(word)) {
            return Err(self.mistake(start, format!("`{word}` does not go with this form")));
        }
        if !shape.is_scalar() {
            modifiers.clear();
        }
        Ok((shape, modifiers))
    }

    /// Checks that a list can be distinct or sorted as its modifiers say.
    fn check_order(&mut self, start: usize, list: &List) -> ParseResult<()> {
        self.check_no_previous(start, list)?;
        let is_distinct_or_sorted = list.is_distinct || list.order != Order::Any;
        if list.grammar.is_some() && is_distinct_or_sorted {
            return Err(
                self.mistake(start, "the letters of this form cannot also be distinct or in order")
            );
        }
        if is_distinct_or_sorted && list.item.depends_on_index() {
            return Err(self
                .mistake(start, "the bounds of a distinct or sorted list cannot use `index`")
                .with_help("name the list, and add a line such as `require a[i] <= i`"));
        }
        let possible_values = match &list.item {
            Shape::Number { range, decimals: 0, parts } => {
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
            self.require_at_most(
                start,
                list.length.low.clone(),
                possible_values,
                "there are too few values for all to be distinct",
            )
        } else {
            Ok(())
        }
    }

    /// Parses a shape after its modifiers.
    fn plain_shape(&mut self, start: usize, modifiers: &[&str]) -> ParseResult<Shape> {
        let first = self.peek(0).clone();
        if first.kind == SyntaxKind::Text {
            return Ok(Shape::Word(vec![self.word()?]));
        } else if let Some(long) = self.long_integer()? {
            return Ok(long);
        } else if self.take("[") {
            return self.array(modifiers.contains(&"ragged"));
        } else if self.take("repeat") {
            return self.repeat();
        } else if self.peek(1).text == "{" && self.take("choice") {
            return self.choice();
        } else if self.peek(1).text != "(" || !FORMS.contains(&first.text) {
            let range = self.range()?;
            let is_float = range.low.has_fraction() || range.high.has_fraction();
            return Ok(Shape::number(range, if is_float { DEFAULT_DECIMALS } else { 0 }));
        }
        // Skip the name of the form and its `(`.
        self.position += 2;
        let shape = match first.text {
            "tree" | "graph" | "multigraph" => return self.graph(start, first.text, modifiers),
            "char" => Shape::Letter(self.alphabet()?),
            "string" => list_shape(list(
                Shape::Letter(self.alphabet()?),
                self.next_length()?,
                Layout::Joined,
            )),
            "grid" => {
                let letter = Shape::Letter(self.alphabet()?);
                let rows = self.next_length()?;
                let columns = self.next_length()?;
                let row = list_shape(list(letter, self.share_length(columns), Layout::Joined));
                list_shape(list(row, rows, Layout::Lines))
            }
            "pattern" => self.pattern()?,
            "brackets" => self.brackets()?,
            "float" => self.float()?,
            "one_of" => self.one_of()?,
            "permutation" => {
                let Range { low, high } = self.labels()?;
                let length = Range::exactly(count_between(&low, &high));
                list_shape(List {
                    is_distinct: true,
                    is_permutation: true,
                    ..list(integers(low, high), length, Layout::Spaced)
                })
            }
            name => {
                self.binary_tree(start, name == "search_tree", modifiers.contains(&"distinct"))?
            }
        };
        self.expect(")")?;
        Ok(shape)
    }

    /// Parses the inside of `one_of`: either words, or a union of ranges.
    fn one_of(&mut self) -> ParseResult<Shape> {
        fn comma_separated<'a, T>(
            parser: &mut Parser<'a>,
            one: fn(&mut Parser<'a>) -> ParseResult<T>,
        ) -> ParseResult<Vec<T>> {
            let mut items = vec![one(parser)?];
            while parser.take(",") {
                items.push(one(parser)?);
            }
            Ok(items)
        }
        let start = self.position;
        // Step back to the `(`, to look ahead as far as its `)`.
        self.position -= 1;
        let mut inside = (1..self.closing_bracket(0)).map(|ahead| self.peek(ahead));
        let has_range = inside.any(|token| {
            token.text.starts_with("..")
                || token.kind == SyntaxKind::Name && !["true", "false"].contains(&token.text)
        });
        self.position = start;
        if !has_range {
            return comma_separated(self, Self::word).map(Shape::Word);
        }
        let parts = comma_separated(self, Self::range)?;
        let span = |a: Range, b: Range| Range {
            low: Expr::binary(Operator::Min, a.low, b.low),
            high: Expr::binary(Operator::Max, a.high, b.high),
        };
        let range = parts[1..].iter().cloned().fold(parts[0].clone(), span);
        let is_float = range.low.has_fraction() || range.high.has_fraction();
        Ok(Shape::Number { range, decimals: if is_float { DEFAULT_DECIMALS } else { 0 }, parts })
    }

    /// Parses a comma and then a length.
    pub(super) fn next_length(&mut self) -> ParseResult<Range> {
        self.expect(",")?;
        self.length()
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

    fn array(&mut self, is_ragged: bool) -> ParseResult<Shape> {
        let start = self.position;
        let mut item = self.shape()?;
        if matches!(item, Shape::Graph(_) | Shape::Choice(_)) {
            return Err(self.mistake(start, "put this in a block instead: `repeat n { ... }`"));
        }
        self.expect(";")?;
        let length = self.length()?;
        self.expect("]")?;
        let mut layout = if item.is_scalar() { Layout::Spaced } else { Layout::Lines };
        if let Shape::List(row) = &mut item {
            if row.layout == Layout::Joined {
                layout = Layout::Spaced;
            } else if !is_ragged {
                row.length = self.share_length(row.length.clone());
            }
        }
        Ok(list_shape(list(item, length, layout)))
    }

    fn repeat(&mut self) -> ParseResult<Shape> {
        let start = self.position;
        let length = self.length()?;
        let until = if self.take("until") { Some(self.quoted()?) } else { None };
        let follows_edge = false;
        let row = self.block(follows_edge)?;
        self.declare_columns(start, &row, &length)?;
        Ok(list_shape(List { until, ..list(row, length, Layout::Lines) }))
    }

    fn choice(&mut self) -> ParseResult<Shape> {
        self.expect("{")?;
        let mut options: Vec<Shape> = Vec::new();
        loop {
            while self.take("\n") || self.take("|") || self.take("||") {}
            if !options.is_empty() && self.take("}") {
                return Ok(Shape::Choice(options));
            }
            let start = self.position;
            let is_row = false;
            let option = self.parse_scoped(is_row, Self::line)?;
            let words = option.opening_words();
            let mut taken = options.iter().flat_map(Shape::opening_words);
            if words.is_empty() || taken.any(|word| words.contains(word)) {
                return Err(self.mistake(
                    start,
                    "each line of a choice must open with a word or a number of its own, such as \
                     `1,` or `\"add\",`",
                ));
            }
            options.push(option);
        }
    }

    fn float(&mut self) -> ParseResult<Shape> {
        let range = self.range()?;
        if !self.take(",") {
            return Ok(Shape::number(range, DEFAULT_DECIMALS));
        }
        let SyntaxKind::Number(Expr::Whole(decimals @ 1..=15)) = self.peek(0).kind else {
            return Err(self.expected("the number of decimals, from 1 to 15"));
        };
        self.position += 1;
        Ok(Shape::number(range, decimals as u32))
    }

    /// Parses the labels of a permutation or of vertices: `n` for 1 to n, or a range such as
    /// `0..n`.
    pub(super) fn labels(&mut self) -> ParseResult<Range> {
        let start = self.position;
        let is_count = self.expr().is_ok() && !self.peek(0).text.starts_with("..");
        self.position = start;
        let range = if is_count { self.length()? } else { self.range()? };
        if range.low.has_fraction() || range.high.has_fraction() {
            return Err(self.mistake(start, "these are whole numbers"));
        }
        self.mark_sizes(&range.high);
        Ok(if is_count { Range { low: Expr::Whole(1), ..range } } else { range })
    }

    fn binary_tree(
        &mut self,
        start: usize,
        is_sorted: bool,
        is_distinct: bool,
    ) -> ParseResult<Shape> {
        let Range { low, high } = self.range()?;
        if low.has_fraction() || high.has_fraction() {
            return Err(self.mistake(start, "a node's value is a whole number"));
        }
        let length = self.next_length()?;
        let (count_field, count) = self.hidden_length(length);
        let nodes = |item: Shape| list(item, Range::exactly(count.clone()), Layout::Spaced);
        let order = if is_sorted { Order::Rising } else { Order::Any };
        let values =
            List { order, is_distinct: is_sorted || is_distinct, ..nodes(integers(low, high)) };
        self.check_order(start, &values)?;
        let field = |list: List| Field {
            name: String::new(),
            slot: None,
            shape: list_shape(list),
            is_hidden: false,
            ends_line: false,
        };
        let depths = nodes(integers(Expr::Whole(0), count.clone()));
        Ok(Shape::BinaryTree(vec![count_field, field(values), field(depths)]))
    }
}

/// The number of integers from `low` to `high`.
pub(super) fn count_between(low: &Expr, high: &Expr) -> Expr {
    if *low == Expr::Whole(1) { high.clone() } else { high.clone().minus(low.clone()).plus(1) }
}
