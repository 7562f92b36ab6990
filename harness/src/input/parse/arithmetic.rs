//! Reads bounds, ranges and lengths.

use super::{Parsed, Parser};
use crate::input::expr::{Expr, Operator, Scope, Slot};
use crate::input::lex::Kind;
use crate::input::model::Range;
use crate::text::suggestion;

impl Parser<'_> {
    /// `low..=high`, `low..end`, or one value.
    pub(super) fn range(&mut self) -> Parsed<Range> {
        let (start, low) = (self.at, self.expr()?);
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
        let is_empty = match [&range.low, &range.high]
            .map(|end| (end.has_fraction(), end.slots().is_empty()))
        {
            [(false, _), (false, _)] => self.bounds(&range.low).0 > self.bounds(&range.high).1,
            [(_, true), (_, true)] => {
                range.low.real(&Scope::default()) > range.high.real(&Scope::default())
            }
            _ => false,
        };
        if is_empty {
            Err(self.mistake(start, "this range is empty: its low end is above its high end"))
        } else {
            Ok(range)
        }
    }

    /// A range of whole numbers that says how much input there is.
    pub(super) fn length(&mut self) -> Parsed<Range> {
        let (start, length) = (self.at, self.range()?);
        if length.low.has_fraction()
            || length.high.has_fraction()
            || self.bounds(&length.high).1 < 0
        {
            return Err(self.mistake(start, "a length is a whole number from 0 up"));
        }
        self.mark_sizes(&length.low);
        if self.bounds(&length.high).1 <= crate::input::MAX_VALUES.into() {
            self.mark_sizes(&length.high);
        }
        self.imply(start, Expr::Whole(0), length.high.clone(), "the length is negative")?;
        Ok(length)
    }

    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        let sum = |parser: &mut Self| {
            parser.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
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

    fn product(&mut self) -> Parsed<Expr> {
        self.chain(
            &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
            Self::power,
        )
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let mut value = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            let (start, right) = (self.at, operand(self)?);
            if right == Expr::Whole(0) && matches!(operator, Operator::Divide | Operator::Remainder)
            {
                return Err(self.mistake(start, "this divides by zero"));
            }
            value = Expr::binary(operator, value, right);
        }
        Ok(value)
    }

    fn power(&mut self) -> Parsed<Expr> {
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

    pub(super) fn atom(&mut self) -> Parsed<Expr> {
        let (start, token) = (self.at, self.peek(0).clone());
        if self.take("(") {
            let inner = self.nested(Self::expr)?;
            return self.expect(")").map(|()| inner);
        }
        let value = match token.kind {
            Kind::Number(number) => number,
            Kind::Name if self.peek(1).text == "(" => return self.nested(Self::call),
            Kind::Name if token.text == "index" && self.variable().is_err() => Expr::Index,
            Kind::Name => {
                let slot = self.variable()?;
                if self.variables[slot].is_length {
                    return Err(self
                        .mistake(
                            start,
                            format!(
                                "`{0}` is a list, and only its length, `len({0})`, can be used",
                                token.text
                            ),
                        )
                        .with_help("to cap the sum of its elements, write a gen.rs"));
                }
                Expr::Variable(slot, self.variables[slot].decimals)
            }
            _ => return Err(self.expected("a number or a name")),
        };
        self.at += 1;
        Ok(value)
    }

    fn call(&mut self) -> Parsed<Expr> {
        let (start, name) = (self.at, self.peek(0).text);
        self.at += 2;
        let value = match name {
            "len" => {
                let slot = self.variable()?;
                self.at += 1;
                self.variables[slot].is_length.then_some(Expr::Variable(slot, 0)).ok_or_else(
                    || self.mistake(start, "`len` takes the name of a list or a string"),
                )?
            }
            "sum" => {
                return Err(self.mistake(
                    start,
                    "`sum` is a line of its own, such as `sum(n) <= 2e5`, and no part of a bound",
                ));
            }
            "min" | "max" => {
                let first = self.expr()?;
                self.expect(",")?;
                Expr::binary(
                    if name == "min" { Operator::Min } else { Operator::Max },
                    first,
                    self.expr()?,
                )
            }
            _ => {
                self.at = start;
                let known = super::shapes::FORMS.into_iter().chain(["len", "min", "max"]);
                let help = suggestion(
                    name,
                    known,
                    &format!("the forms are {}", super::shapes::FORMS.join(", ")),
                );
                return Err(self.mistake(start, format!("unknown form `{name}`")).with_help(help));
            }
        };
        self.expect(")").map(|()| value)
    }

    /// The variable that the next token names.
    fn variable(&self) -> Parsed<Slot> {
        let name = self.peek(0).text;
        let all = (0..self.variables.len()).filter(|_| self.sees_all);
        let candidates: Vec<Slot> = all.chain(self.visible.iter().copied()).collect();
        candidates
            .iter()
            .copied()
            .rfind(|&slot| !name.is_empty() && self.variables[slot].name == name)
            .ok_or_else(|| {
                let names = candidates.iter().map(|&slot| self.variables[slot].name.as_str());
                let help = suggestion(
                    name,
                    names,
                    "a bound can use names from earlier in its own block, or in one round it",
                );
                self.mistake(
                    self.at,
                    format!("`{}` is not defined here", crate::text::escape::brief(name, 30)),
                )
                .with_help(help)
            })
    }
}
