//! Reads bounds, ranges and lengths.

use super::shapes::FORMS;
use super::{Parsed, Parser};
use crate::base::text::suggestion;
use crate::description::model::Range;
use crate::description::model::expr::{Expr, FUNCTIONS, Operator, Query, code};
use crate::description::model::scope::{Detail, Scope};
use crate::description::syntax::lex::Kind;

impl Parser<'_> {
    /// `low..=high`, `low..end`, or one value.
    pub(super) fn range(&mut self) -> Parsed<Range> {
        let start = self.at;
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
        let start = self.at;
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
            let start = self.at;
            let right = operand(self)?;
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
        let start = self.at;
        let token = self.peek(0).clone();
        if self.take("(") {
            let inner = self.nested(Self::expr)?;
            return self.expect(")").map(|()| inner);
        }
        let value = match token.kind {
            Kind::Number(number) => number,
            Kind::Long(_) => {
                let mistake = self.mistake(start, "this is not a number of at most 36 digits");
                return Err(mistake.with_help(
                    "a longer one can only end a range from 0 or 1, as in `1..=1e100`",
                ));
            }
            Kind::Name if self.peek(1).text == "(" => return self.nested(Self::call),
            Kind::Name if self.peek(1).text == "[" => return self.element(),
            Kind::Name if self.variable().is_err() && token.text == "index" => Expr::Index,
            Kind::Name
                if self.variable().is_err()
                    && self.is_in_condition
                    && ["i", "j"].contains(&token.text) =>
            {
                Expr::Each(usize::from(token.text == "j"))
            }
            Kind::Name
                if self.variable().is_err()
                    && self.is_in_condition
                    && ["true", "false"].contains(&token.text) =>
            {
                Expr::Word(token.text.into(), code(token.text))
            }
            Kind::Name => {
                let slot = self.variable()?;
                if self.variables[slot].is_length {
                    let help = format!(
                        "write `{0}[i]`, `len({0})`, `sum({0})`, `min({0})`, `max({0})` or `count({0}, 0)`",
                        token.text
                    );
                    return Err(self
                        .mistake(
                            start,
                            format!(
                                "`{}` is a list or a string of letters or digits, not a number",
                                token.text
                            ),
                        )
                        .with_help(help));
                }
                Expr::Variable(slot, self.variables[slot].decimals)
            }
            Kind::Text if self.is_in_condition => {
                let word = &token.text[1..token.text.len() - 1];
                Expr::Word(word.into(), code(word))
            }
            _ => return Err(self.expected("a number or a name")),
        };
        self.at += 1;
        Ok(value)
    }

    fn call(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let name = self.peek(0).text;
        self.at += 2;
        let has_one_name = self.peek(1).text == ")";
        let value = match name {
            "len" => {
                let slot = self.variable()?;
                self.at += 1;
                self.variables[slot].is_length.then_some(Expr::Variable(slot, 0)).ok_or_else(
                    || self.mistake(start, "`len` takes the name of a list or a string"),
                )?
            }
            "sum" if !has_one_name || self.list_or_column().is_none() && !self.sees_all => {
                return Err(self
                    .mistake(start, "here `sum` takes the name of a list")
                    .with_help("a cap on a number's total over the whole input is a line of its own, such as `sum(n) <= 2e5`"));
            }
            "sum" => Expr::Of(self.named_elements(Detail::Totals)?, Query::Sum),
            "min" if has_one_name => Expr::Of(self.named_elements(Detail::Totals)?, Query::Least),
            "max" if has_one_name => Expr::Of(self.named_elements(Detail::Totals)?, Query::Most),
            "count" => {
                let elements = self.named_elements(Detail::Counts)?;
                let value = self.expect(",").and_then(|()| self.expr())?;
                if elements.decimals > 0 || value.has_fraction() {
                    return Err(
                        self.mistake(start, "`count` is for whole numbers, letters and words")
                    );
                }
                Expr::Of(elements, Query::Count(Box::new(value)))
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
                    self.at = start;
                    let others = ["len", "sum", "min", "max", "count", "prev", "abs", "gcd"];
                    let all = format!("the forms are {}", FORMS.join(", "));
                    let help = suggestion(name, FORMS.into_iter().chain(others), &all);
                    return Err(self
                        .mistake(start, format!("unknown form `{name}`"))
                        .with_help(help));
                };
                let first = self.expr()?;
                self.expect(",")?;
                Expr::binary(operator, first, self.expr()?)
            }
        };
        self.expect(")").map(|()| value)
    }
}
