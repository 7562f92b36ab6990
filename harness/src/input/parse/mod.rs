//! Reads a description: its lines, names and constraints.

mod arithmetic;
mod shapes;

use super::expr::{Expr, HUGE, Operator, Slot};
use super::lex::{Kind, Mistake, Token, tokens};
use super::model::{Constraint, Description, Field, Range, Shape, Variable};
use std::cmp::Ordering::{self, Equal, Greater, Less};

const MAX_DEPTH: usize = 24;
const AT_MOST: &[Ordering] = &[Less, Equal];
const RELATIONS: [(&str, &[Ordering]); 6] = [
    ("<=", AT_MOST),
    ("<", &[Less]),
    (">=", &[Greater, Equal]),
    (">", &[Greater]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
];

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
            sees_all: false,
            hoisted: Vec::new(),
        };
        let fields = parser.lines("")?;
        if fields.is_empty() {
            return Err(parser.expected("a line such as `n: 1..=100`"));
        }
        let tests = match &fields[..] {
            [
                Field { slot: Some(count), is_hidden: false, ends_line: true, .. },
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
            text => format!("`{}`", crate::text::escape::brief(text, 30)),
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
    fn scoped(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Vec<Field>>) -> Parsed<Shape> {
        let outer = (self.visible.len(), std::mem::take(&mut self.hoisted));
        let fields = self.nested(parse)?;
        self.visible.truncate(outer.0);
        self.hoisted = outer.1;
        Ok(Shape::Record(fields))
    }

    fn block(&mut self) -> Parsed<Shape> {
        let start = self.at;
        self.expect("{")?;
        let record = self.scoped(|parser| parser.lines("}"))?;
        self.expect("}")?;
        if record.fields().iter().all(|field| field.is_hidden) {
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
        let (start, first) = (self.at, self.peek(0).clone());
        let is_named = first.kind == Kind::Name && self.peek(1).text == ":";
        let is_alone = [",", "\n", ";", "|", "}", ""].contains(&self.peek(1).text);
        let shape = match first.kind {
            _ if is_named => {
                self.at += 2;
                self.shape()?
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
        let slot = match &shape {
            Shape::Number { range, decimals } if is_named => {
                Some(self.declare(name, range.clone(), *decimals))
            }
            Shape::List(list) if is_named => {
                let slot = self.declare(name, list.length.clone(), 0);
                (self.variables[slot].is_length, self.variables[slot].is_size) =
                    (true, !list.length.is_exact());
                Some(slot)
            }
            _ => None,
        };
        if is_hidden {
            let slot = slot.filter(|_| matches!(shape, Shape::Number { decimals: 0, .. }));
            let slot = slot.ok_or_else(|| {
                self.mistake(start, "`let` names a length, as in `let n: 1..=100`")
            })?;
            self.variables[slot].is_hidden = true;
        }
        Ok(Field { name: name.to_string(), slot, ends_line: shape.is_block(), shape, is_hidden })
    }

    fn declare(&mut self, name: &str, range: Range, decimals: u32) -> Slot {
        let bounds = if decimals == 0 {
            (self.bounds(&range.low).0, self.bounds(&range.high).1)
        } else {
            (-HUGE, HUGE)
        };
        self.variables.push(Variable {
            name: name.to_string(),
            range,
            decimals,
            bounds,
            is_size: false,
            is_hidden: false,
            is_length: false,
        });
        self.visible.push(self.variables.len() - 1);
        self.variables.len() - 1
    }

    /// A field for a length that is chosen once, but not written.
    fn hidden_length(&mut self, range: Range) -> (Field, Expr) {
        let slot = self.declare("", range.clone(), 0);
        (self.variables[slot].is_hidden, self.variables[slot].is_size) = (true, true);
        let shape = Shape::Number { range, decimals: 0 };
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
        for slot in length.slots() {
            let variable = &mut self.variables[slot];
            if !variable.is_size {
                variable.is_size = true;
                let Range { low, high } = variable.range.clone();
                self.mark_sizes(&low);
                // In `k: 1..=n`, with `k` a length, a tiny input needs a tiny `n` only if `n` is small anyway.
                if self.bounds(&high).1 <= super::MAX_VALUES.into() {
                    self.mark_sizes(&high);
                }
            }
        }
    }

    fn constraint(&mut self) -> Parsed<()> {
        let start = self.at;
        let is_sum = self.peek(1).text == "(" && self.take("sum");
        self.sees_all = is_sum;
        let left = if is_sum { self.atom()? } else { self.expr()? };
        self.sees_all = false;
        let relations = &RELATIONS[..if is_sum { 2 } else { RELATIONS.len() }];
        let Some(&(_, allows)) = relations.iter().find(|(sign, _)| self.take(sign)) else {
            return Err(self.expected(if is_sum {
                "`<=`"
            } else {
                "a comparison, such as `<=` or `!=`"
            }));
        };
        let right = self.expr()?;
        let (last_left, last_right) =
            (left.slots().into_iter().max(), right.slots().into_iter().max());
        let last = last_left
            .max(last_right)
            .ok_or_else(|| self.mistake(start, "this names no variable"))?;
        if is_sum && (last_right >= last_left || left.has_fraction() || right.has_fraction()) {
            return Err(self.mistake(
                start,
                "a sum is of whole numbers, and its cap is a number or an earlier name",
            ));
        } else if is_sum && self.bounds(&left).0 > self.bounds(&right).1 {
            return Err(
                self.mistake(start, "this cannot be met: one term is already more than the cap")
            );
        } else if [&left, &right].iter().any(|side| side.any(&mut |leaf| *leaf == Expr::Index)) {
            return Err(self.mistake(start, "`index` can be used only in a range or a length"));
        }
        let text = self.text[self.mistake(start, "").bytes].to_string();
        self.constraints.push(Constraint {
            sides: [left, right],
            allows,
            is_sum,
            text: Some(text),
            last,
        });
        Ok(())
    }

    /// Steers generation towards `small <= large`, without which a shape cannot be filled.
    fn imply(&mut self, start: usize, small: Expr, large: Expr, otherwise: &str) -> Parsed<()> {
        if self.bounds(&small).0 > self.bounds(&large).1 {
            return Err(self.mistake(start, format!("this cannot be met: {otherwise}")));
        }
        let has_index =
            [&small, &large].iter().any(|side| side.any(&mut |leaf| *leaf == Expr::Index));
        if let Some(last) =
            small.slots().into_iter().chain(large.slots()).max().filter(|_| !has_index)
        {
            self.constraints.push(Constraint {
                sides: [small, large],
                allows: AT_MOST,
                is_sum: false,
                text: None,
                last,
            });
        }
        Ok(())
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
                || self.constraints.iter().any(|constraint| constraint.is_sum))
    }

    /// There can be no more tests than a cap on a sum has room for.
    fn leave_room_for_tests(&mut self, count: Slot) {
        let capped = self
            .constraints
            .iter()
            .filter(|constraint| constraint.is_sum && constraint.last > count);
        let rooms: Vec<(i128, Expr)> =
            capped.map(|sum| (self.bounds(&sum.sides[0]).0, sum.sides[1].clone())).collect();
        for (least, cap) in rooms.into_iter().filter(|(_, cap)| cap.slots().is_empty()) {
            let needed =
                Expr::binary(Operator::Multiply, Expr::Variable(count, 0), Expr::Whole(least));
            self.constraints.push(Constraint {
                sides: [needed, cap],
                allows: AT_MOST,
                is_sum: false,
                text: None,
                last: count,
            });
        }
    }
}
