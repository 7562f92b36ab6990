//! The parser of descriptions, a recursive descent.
//!
//! This file has the token cursor, and parses lines, blocks and fields. Each submodule adds the
//! methods for one part of the language. A `start` argument is always the index of the first token
//! of the current construct, which is where a mistake begins.

mod arithmetic;
mod conditions;
mod graphs;
mod names;
mod shapes;
mod strings;

use super::lex::{Mistake, SyntaxKind, SyntaxToken, tokens};
use crate::description::model::Slot;
use crate::description::model::condition::Constraint;
use crate::description::model::expr::Expr;
use crate::description::model::{Description, Field, Range, Shape, Variable};
use names::Block;

/// The limit on nested brackets and blocks, which keeps the parser's recursion shallow.
const MAX_DEPTH: usize = 24;

type ParseResult<T> = Result<T, Mistake>;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<SyntaxToken<'a>>,
    /// The index of the next token.
    position: usize,
    depth: usize,
    variables: Vec<Variable>,
    constraints: Vec<Constraint>,
    /// The variables that a bound may use here.
    visible: Vec<Slot>,
    /// The fields of blocks that have ended. Here their names stand for columns.
    columns: Vec<Slot>,
    /// The blocks that enclose this point, the outermost first.
    blocks: Vec<Block>,
    fields_begun: usize,
    /// `i`, `j` and `prev` have a meaning only in a condition.
    is_in_condition: bool,
    /// Inside `sum(...)`, the names of blocks that have ended are visible too.
    sees_all_names: bool,
    /// Hidden fields that have to be inserted before the field that is being parsed.
    pending_hidden: Vec<Field>,
}

impl Description {
    pub fn parse(text: &str) -> Result<Description, Mistake> {
        let mut parser = Parser {
            text,
            tokens: tokens(text)?,
            position: 0,
            depth: 0,
            variables: Vec::new(),
            constraints: Vec::new(),
            visible: Vec::new(),
            columns: Vec::new(),
            blocks: Vec::new(),
            fields_begun: 0,
            is_in_condition: false,
            sees_all_names: false,
            pending_hidden: Vec::new(),
        };
        let fields = parser.lines("")?;
        if fields.is_empty() {
            return Err(parser.expected("a line such as `n: 1..=100`"));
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
                && parser.counts_tests(*count, &list.item) =>
            {
                Some(*count)
            }
            _ => None,
        };
        if let Some(count) = tests {
            parser.limit_test_count(count);
        }
        Ok(Description {
            root: Shape::Record(fields),
            variables: parser.variables,
            constraints: parser.constraints,
            tests,
        })
    }
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &SyntaxToken<'a> {
        &self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    /// Consumes the next token if it has this text, and returns whether it did.
    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek(0).text == text;
        self.position += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> ParseResult<()> {
        if self.take(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expected(&self, wanted: &str) -> Mistake {
        let found = match self.peek(0).text {
            "" => "the end".to_string(),
            "\n" => "the end of the line".to_string(),
            text => format!("`{}`", crate::base::text::escape::brief(text, 30)),
        };
        Mistake {
            message: format!("expected {wanted}, found {found}"),
            help: None,
            bytes: self.peek(0).bytes.clone(),
        }
    }

    /// Returns a mistake that covers the tokens from `start` up to the current one.
    fn mistake(&self, start: usize, message: impl Into<String>) -> Mistake {
        let token = |index: usize| &self.tokens[index.min(self.tokens.len() - 1)].bytes;
        Mistake {
            message: message.into(),
            help: None,
            bytes: token(start).start..token(self.position.saturating_sub(1).max(start)).end,
        }
    }

    /// Runs `parse` one level deeper, unless that passes the limit.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.mistake(
                self.position,
                format!("brackets and blocks may be nested at most {MAX_DEPTH} deep"),
            ));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses a record whose names are not visible after it. `is_row` is as in [`Block`].
    fn parse_scoped(
        &mut self,
        is_row: bool,
        parse: impl FnOnce(&mut Self) -> ParseResult<Vec<Field>>,
    ) -> ParseResult<Shape> {
        let visible = self.visible.len();
        let columns = self.columns.len();
        let pending_hidden = std::mem::take(&mut self.pending_hidden);
        self.blocks.push(Block { visible, is_row });
        let fields = self.nested(parse)?;
        self.blocks.pop();
        self.visible.truncate(visible);
        self.columns.truncate(columns);
        self.pending_hidden = pending_hidden;
        Ok(Shape::Record(fields))
    }

    /// Parses `{ ... }`. Only the block after an edge may be without fields.
    fn block(&mut self, follows_edge: bool) -> ParseResult<Shape> {
        let start = self.position;
        self.expect("{")?;
        let record = self.parse_scoped(true, |parser| parser.lines("}"))?;
        self.expect("}")?;
        if !follows_edge && record.fields().iter().all(|field| field.is_hidden) {
            Err(self.mistake(start, "this block describes nothing"))
        } else {
            Ok(record)
        }
    }

    /// Parses lines up to the token `closer` or the end of the text.
    fn lines(&mut self, closer: &str) -> ParseResult<Vec<Field>> {
        let mut fields = Vec::new();
        loop {
            while self.take("\n") || self.take(";") {}
            if self.peek(0).text == closer || self.peek(0).kind == SyntaxKind::End {
                return Ok(fields);
            }
            fields.extend(self.line()?);
            if !["\n", ";", closer, ""].contains(&self.peek(0).text) {
                return Err(self.expected("`,` or the end of the line"));
            }
        }
    }

    fn line(&mut self) -> ParseResult<Vec<Field>> {
        let is_keyword = self.peek(1).text != ":";
        if is_keyword && (self.take("require") || self.peek(0).text == "sum") {
            self.constraint()?;
            return Ok(Vec::new());
        }
        let is_hidden = is_keyword && self.take("let");
        let mut fields: Vec<Field> = Vec::new();
        loop {
            let field = self.field(is_hidden)?;
            if field.shape.is_block()
                && let Some(last) = fields.iter_mut().rfind(|field| !field.is_hidden)
            {
                last.ends_line = true;
            }
            fields.append(&mut self.pending_hidden);
            fields.push(field);
            if !self.take(",") || self.peek(0).text == "\n" {
                break;
            }
        }
        if let Some(last) = fields.last_mut() {
            last.ends_line = !is_hidden;
        }
        Ok(fields)
    }

    fn field(&mut self, is_hidden: bool) -> ParseResult<Field> {
        let start = self.position;
        let first = self.peek(0).clone();
        let is_named = first.kind == SyntaxKind::Name && self.peek(1).text == ":";
        if !is_named && first.text == "require" {
            let mistake = self
                .mistake(start, "`require` opens a line, and cannot stand in a line of a choice");
            return Err(mistake
                .with_help("in a choice, say it with a bound, as in `l: 1..n, r: l + 1..=n`"));
        }
        let is_alone = [",", "\n", ";", "|", "}", ""].contains(&self.peek(1).text);
        let first_inside = self.variables.len();
        let mut column_words = Vec::new();
        self.fields_begun += 1;
        let shape = match first.kind {
            _ if is_named => {
                self.position += 2;
                let shape;
                (shape, column_words) = self.shape_or_column()?;
                shape
            }
            SyntaxKind::Number(_) if is_alone => Shape::Word(vec![self.word()?]),
            SyntaxKind::Name if first.text == "index" => self.shape()?,
            SyntaxKind::Name if is_alone || ["=", "<=", "<"].contains(&self.peek(1).text) => {
                return Err(self.mistake(
                    start,
                    format!(
                        "expected a name, a colon and a range, such as `{}: 1..=100`",
                        first.text
                    ),
                ));
            }
            _ => self.shape()?,
        };
        let name = if is_named { first.text } else { "" };
        let slot = if is_named { self.declare_field(name, &shape, first_inside) } else { None };
        if is_hidden {
            let slot = slot.filter(|_| matches!(shape, Shape::Number { decimals: 0, .. }));
            let slot = slot.ok_or_else(|| {
                self.mistake(start, "`let` names a length, as in `let n: 1..=100`")
            })?;
            self.variables[slot].is_hidden = true;
        }
        let field =
            Field { name: name.to_string(), slot, ends_line: shape.is_block(), shape, is_hidden };
        if !column_words.is_empty() {
            self.order_column(start, &field, &column_words)?;
        }
        Ok(field)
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
