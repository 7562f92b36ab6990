//! Parses expressions, ranges and lengths.

use super::shapes::FORMS;
use super::{ParseResult, Parser};
use crate::base::text::suggestion;
use crate::description::model::Range;
use crate::description::model::expr::{Expr, FUNCTIONS, Operator, Query, code};
use crate::description::model::scope::{Scope, SeriesDetail};
use crate::description::syntax::lex::{Mistake, SyntaxKind};

impl Parser<'_> {
    /// Parses `low..=high`, `low..end`, or a single value.
    pub(super) fn range(&mut self) -> ParseResult<Range> {
        let start = self.position;
        let low = self.expr()?;
        let range = if self.take("..=") {
            Range { low, high: self.expr()? }
        } else if self.take("..") {
            let end = self.expr()?;
            let step = if low.has_fraction() || end.has_fraction() {
                Expr::Fraction(1e-6)
            } else {
                Expr::Whole(1)
            };
            Range { low, high: end.minus(step) }
        } else if ["<=", "<"].contains(&self.peek(0).text) {
            return Err(self.mistake(start, "write `1 <= n <= 100` as `n: 1..=100`"));
        } else {
            Range::exactly(low)
        };
        let is_constant = range.low.slots().is_empty() && range.high.slots().is_empty();
        let is_empty = if range.low.has_fraction() || range.high.has_fraction() {
            let scope = Scope::default();
            is_constant && range.low.eval_float(&scope) > range.high.eval_float(&scope)
        } else {
            self.bounds(&range.low).0 > self.bounds(&range.high).1
        };
        if is_empty {
            Err(self.mistake(start, "this range is empty: its low end is above its high end"))
        } else {
            Ok(range)
        }
    }

    /// Parses a range of integers that says how much input there is.
    pub(super) fn length(&mut self) -> ParseResult<Range> {
        let start = self.position;
        let length = self.range()?;
        if length.low.has_fraction()
            || length.high.has_fraction()
            || self.bounds(&length.high).1 < 0
        {
            return Err(self.mistake(start, "a length is a whole number from 0 up"));
        }
        self.mark_sizes(&length.low);
        if self.bounds(&length.high).1 <= crate::description::MAX_VALUES.into() {
            self.mark_sizes(&length.high);
        }
        self.require_at_most(start, Expr::Whole(0), length.high.clone(), "the length is negative")?;
        Ok(length)
    }

    pub(super) fn expr(&mut self) -> ParseResult<Expr> {
        let sum = |parser: &mut Self| {
            parser
                .left_associative(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
        };
        let value = sum(self)?;
        if !self.take("<<") {
            return Ok(value);
        }
        Ok(Expr::binary(
            Operator::Multiply,
            value,
            Expr::binary(Operator::Power, Expr::Whole(2), sum(self)?),
        ))
    }

    fn product(&mut self) -> ParseResult<Expr> {
        self.left_associative(
            &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
            Self::power,
        )
    }

    /// Parses operands that are joined by any of `operators`.
    fn left_associative(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> ParseResult<Expr>,
    ) -> ParseResult<Expr> {
        let mut value = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            let start = self.position;
            let right = operand(self)?;
            if right == Expr::Whole(0) && matches!(operator, Operator::Divide | Operator::Remainder)
            {
                return Err(self.mistake(start, "this divides by zero"));
            }
            value = Expr::binary(operator, value, right);
        }
        Ok(value)
    }

    fn power(&mut self) -> ParseResult<Expr> {
        if self.take("-") {
            return Ok(Expr::Whole(0).minus(self.nested(Self::power)?));
        }
        let base = self.atom()?;
        if !self.take("^") && !self.take("**") {
            return Ok(base);
        }
        Ok(match (base, self.nested(Self::power)?) {
            (Expr::Whole(base), Expr::Whole(exponent @ ..0)) => {
                Expr::Fraction((base as f64).powf(exponent as f64))
            }
            (base, exponent) => Expr::binary(Operator::Power, base, exponent),
        })
    }

    pub(super) fn atom(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        let token = self.peek(0).clone();
        if self.take("(") {
            let inner = self.nested(Self::expr)?;
            self.expect(")")?;
            return Ok(inner);
        }
        let value = match token.kind {
            SyntaxKind::Number(number) => number,
            SyntaxKind::LongPower(_) => {
                let mistake = self.mistake(start, "this is not a number of at most 36 digits");
                return Err(mistake.with_help(
                    "a longer one can only end a range from 0 or 1, as in `1..=1e100`",
                ));
            }
            SyntaxKind::Name if self.peek(1).text == "(" => return self.nested(Self::call),
            SyntaxKind::Name if self.peek(1).text == "[" => return self.element(),
            SyntaxKind::Name => self.name_value(token.text)?,
            SyntaxKind::Text if self.is_in_condition => {
                let word = &token.text[1..token.text.len() - 1];
                Expr::Word(word.into(), code(word))
            }
            _ => return Err(self.expected("a number or a name")),
        };
        self.position += 1;
        Ok(value)
    }

    /// Returns what the next token, a name, stands for. A declared name hides a built-in one.
    fn name_value(&self, name: &str) -> ParseResult<Expr> {
        let slot = match (self.variable(), name) {
            (Ok(slot), _) => slot,
            (_, "index") => return Ok(Expr::Index),
            (_, "i" | "j") if self.is_in_condition => {
                return Ok(Expr::Each(usize::from(name == "j")));
            }
            (_, "true" | "false") if self.is_in_condition => {
                return Ok(Expr::Word(name.into(), code(name)));
            }
            (Err(undefined), _) => return Err(undefined),
        };
        if self.variables[slot].is_length {
            let message =
                format!("`{name}` is a list or a string of letters or digits, not a number");
            return Err(self.mistake(self.position, message).with_help(format!(
                "write `{name}[i]`, `len({name})`, `sum({name})`, `min({name})`, `max({name})` or \
                 `count({name}, 0)`"
            )));
        }
        Ok(Expr::Variable(slot, self.variables[slot].decimals))
    }

    /// Parses a call such as `len(a)` or `gcd(x, y)`.
    fn call(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        let name = self.peek(0).text;
        self.position += 2;
        let has_one_name = self.peek(1).text == ")";
        let value = match name {
            "len" => {
                let slot = self.variable()?;
                self.position += 1;
                self.variables[slot].is_length.then_some(Expr::Variable(slot, 0)).ok_or_else(
                    || self.mistake(start, "`len` takes the name of a list or a string"),
                )?
            }
            "sum" if !has_one_name || self.list_or_column().is_none() && !self.sees_all_names => {
                return Err(self.mistake(start, "here `sum` takes the name of a list").with_help(
                    "a cap on a number's total over the whole input is a line of its own, such as \
                     `sum(n) <= 2e5`",
                ));
            }
            "sum" => Expr::ListQuery(self.named_elements(SeriesDetail::Totals)?, Query::Sum),
            "min" if has_one_name => {
                Expr::ListQuery(self.named_elements(SeriesDetail::Totals)?, Query::Least)
            }
            "max" if has_one_name => {
                Expr::ListQuery(self.named_elements(SeriesDetail::Totals)?, Query::Most)
            }
            "count" => {
                let elements = self.named_elements(SeriesDetail::Counts)?;
                let value = self.expect(",").and_then(|()| self.expr())?;
                if elements.decimals > 0 || value.has_fraction() {
                    return Err(
                        self.mistake(start, "`count` is for whole numbers, letters and words")
                    );
                }
                Expr::ListQuery(elements, Query::Count(Box::new(value)))
            }
            "prev" if self.is_in_condition => {
                let slot = self.row_variable()?;
                Expr::Previous(slot, self.variables[slot].decimals)
            }
            "prev" => {
                return Err(self.mistake(
                    start,
                    "`prev` belongs in a condition, such as `require x > prev(x)`",
                ));
            }
            "abs" => Expr::binary(Operator::Distance, self.expr()?, Expr::Whole(0)),
            _ => {
                let Some(&(_, operator)) = FUNCTIONS.iter().find(|(known, _)| *known == name)
                else {
                    self.position = start;
                    return Err(self.unknown_form(name));
                };
                let first = self.expr()?;
                self.expect(",")?;
                Expr::binary(operator, first, self.expr()?)
            }
        };
        self.expect(")")?;
        Ok(value)
    }

    /// The mistake for a call of the next token, `name`, which is no function and no form.
    fn unknown_form(&self, name: &str) -> Mistake {
        let functions = ["len", "sum", "min", "max", "count", "prev", "abs", "gcd"];
        let all = format!("the forms are {}", FORMS.join(", "));
        let help = suggestion(name, FORMS.into_iter().chain(functions), &all);
        self.mistake(self.position, format!("unknown form `{name}`")).with_help(help)
    }
}
