//! Reads a description: its lines, names and constraints.

mod arithmetic;
mod conditions;
mod graphs;
mod names;
mod shapes;
mod strings;

use super::lex::{Kind, Mistake, Token, tokens};
use crate::description::model::condition::Constraint;
use crate::description::model::expr::{Expr, Slot};
use crate::description::model::{Description, Field, Range, Shape, Variable};
use names::Block;

const MAX_DEPTH: usize = 24;

type Parsed<T> = Result<T, Mistake>;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
    variables: Vec<Variable>,
    constraints: Vec<Constraint>,
    /// The variables that a bound may use here.
    visible: Vec<Slot>,
    /// The fields of blocks that have ended, which are lists here.
    columns: Vec<Slot>,
    blocks: Vec<Block>,
    fields_begun: usize,
    /// Only there do `i`, `j` and `prev` mean something.
    is_in_condition: bool,
    /// Inside `sum(...)`, names of blocks that have ended count too.
    sees_all: bool,
    /// Hidden fields that have to come before the field being read.
    hoisted: Vec<Field>,
}

impl Description {
    pub fn parse(text: &str) -> Result<Description, Mistake> {
        let mut parser = Parser {
            text,
            tokens: tokens(text)?,
            at: 0,
            depth: 0,
            variables: Vec::new(),
            constraints: Vec::new(),
            visible: Vec::new(),
            columns: Vec::new(),
            blocks: Vec::new(),
            fields_begun: 0,
            is_in_condition: false,
            sees_all: false,
            hoisted: Vec::new(),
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
            parser.leave_room_for_tests(count);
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
    fn peek(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek(0).text == text;
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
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

    /// A mistake in the tokens from `start` up to here.
    fn mistake(&self, start: usize, message: impl Into<String>) -> Mistake {
        let token = |index: usize| &self.tokens[index.min(self.tokens.len() - 1)].bytes;
        Mistake {
            message: message.into(),
            help: None,
            bytes: token(start).start..token(self.at.saturating_sub(1).max(start)).end,
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.mistake(
                self.at,
                format!("brackets and blocks may be nested at most {MAX_DEPTH} deep"),
            ));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses a record, whose names are not visible after it.
    fn scoped(
        &mut self,
        is_row: bool,
        parse: impl FnOnce(&mut Self) -> Parsed<Vec<Field>>,
    ) -> Parsed<Shape> {
        let outer = (self.visible.len(), self.columns.len(), std::mem::take(&mut self.hoisted));
        self.blocks.push(Block { visible: outer.0, is_row });
        let fields = self.nested(parse)?;
        self.blocks.pop();
        self.visible.truncate(outer.0);
        self.columns.truncate(outer.1);
        self.hoisted = outer.2;
        Ok(Shape::Record(fields))
    }

    fn block(&mut self, follows_edge: bool) -> Parsed<Shape> {
        let start = self.at;
        self.expect("{")?;
        let record = self.scoped(true, |parser| parser.lines("}"))?;
        self.expect("}")?;
        if !follows_edge && record.fields().iter().all(|field| field.is_hidden) {
            Err(self.mistake(start, "this block describes nothing"))
        } else {
            Ok(record)
        }
    }

    fn lines(&mut self, closer: &str) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        loop {
            while self.take("\n") || self.take(";") {}
            if self.peek(0).text == closer || self.peek(0).kind == Kind::End {
                return Ok(fields);
            }
            fields.extend(self.line()?);
            if !["\n", ";", closer, ""].contains(&self.peek(0).text) {
                return Err(self.expected("`,` or the end of the line"));
            }
        }
    }

    fn line(&mut self) -> Parsed<Vec<Field>> {
        let is_keyword = self.peek(1).text != ":";
        if is_keyword && (self.take("require") || self.peek(0).text == "sum") {
            return self.constraint().map(|()| Vec::new());
        }
        let is_hidden = is_keyword && self.take("let");
        let mut fields: Vec<Field> = Vec::new();
        loop {
            let field = self.field(is_hidden)?;
            if field.shape.is_block() {
                fields
                    .iter_mut()
                    .rfind(|field| !field.is_hidden)
                    .into_iter()
                    .for_each(|last| last.ends_line = true);
            }
            fields.append(&mut self.hoisted);
            fields.push(field);
            if !self.take(",") || self.peek(0).text == "\n" {
                break;
            }
        }
        fields.last_mut().into_iter().for_each(|last| last.ends_line = !is_hidden);
        Ok(fields)
    }

    fn field(&mut self, is_hidden: bool) -> Parsed<Field> {
        let start = self.at;
        let first = self.peek(0).clone();
        let is_named = first.kind == Kind::Name && self.peek(1).text == ":";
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
                self.at += 2;
                let shape;
                (shape, column_words) = self.shape_or_column()?;
                shape
            }
            Kind::Number(_) if is_alone => Shape::Word(vec![self.word()?]),
            Kind::Name if first.text == "index" => self.shape()?,
            Kind::Name if is_alone || ["=", "<=", "<"].contains(&self.peek(1).text) => {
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

    /// A field for a length that is chosen once, but not written.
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

    /// Marks the variables of a length, and those that force them up, as sizes.
    fn mark_sizes(&mut self, length: &Expr) {
        for slot in length.slots().into_iter().filter(|&slot| length.mentions(slot)) {
            let variable = &mut self.variables[slot];
            if !variable.is_size {
                variable.is_size = true;
                let Range { low, high } = variable.range.clone();
                self.mark_sizes(&low);
                // In `k: 1..=n`, with `k` a length, a tiny input needs a tiny `n` only if `n` is small anyway.
                if self.bounds(&high).1 <= crate::description::MAX_VALUES.into() {
                    self.mark_sizes(&high);
                }
            }
        }
    }

    /// Whether the number before a block counts tests. It may as well count the rows of one test, so
    /// it takes a sign: its name, a block of several lines, or a cap on a sum.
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
