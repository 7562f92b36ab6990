//! Resolves expressions, ranges and lengths.

use super::{Resolved, Resolver};
use crate::base::text::escape::brief;
use crate::description::model::Range;
use crate::description::model::expr::{Expr, Operator, Query, code};
use crate::description::model::scope::{Scope, SeriesDetail};
use crate::description::syntax::lex::Mistake;
use crate::description::syntax::tree::{self, End, Function, Span, Text};

impl Resolver<'_> {
    pub(super) fn range(&mut self, written: &tree::Range) -> Resolved<Range> {
        let low = self.expr(&written.low)?;
        let high = match &written.end {
            End::None => low.clone(),
            End::Included(high) => self.expr(high)?,
            End::Excluded(end) => {
                let end = self.expr(end)?;
                let is_float = low.has_fraction() || end.has_fraction();
                end.minus(if is_float { Expr::Fraction(1e-6) } else { Expr::Whole(1) })
            }
        };
        let range = Range { low, high };
        let is_constant = range.low.slots().is_empty() && range.high.slots().is_empty();
        let is_empty = if range.low.has_fraction() || range.high.has_fraction() {
            let scope = Scope::default();
            is_constant && range.low.eval_float(&scope) > range.high.eval_float(&scope)
        } else {
            self.bounds(&range.low).0 > self.bounds(&range.high).1
        };
        if is_empty {
            Err(Mistake::at(written.span, "this range is empty: its low end is above its high end"))
        } else {
            Ok(range)
        }
    }

    /// Resolves a range of integers that says how much input there is.
    pub(super) fn length(&mut self, written: &tree::Range) -> Resolved<Range> {
        let span = written.span;
        let length = self.range(written)?;
        if length.low.has_fraction()
            || length.high.has_fraction()
            || self.bounds(&length.high).1 < 0
        {
            return Err(Mistake::at(span, "a length is a whole number from 0 up"));
        }
        self.mark_sizes(&length.low);
        if self.bounds(&length.high).1 <= crate::description::MAX_VALUES.into() {
            self.mark_sizes(&length.high);
        }
        self.require_at_most(span, Expr::Whole(0), length.high.clone(), "the length is negative")?;
        Ok(length)
    }

    /// Resolves the labels of a permutation or of vertices: `n` for 1 to n, or a range such as
    /// `0..n`.
    pub(super) fn labels(&mut self, written: &tree::Range) -> Resolved<Range> {
        let is_count = written.end == End::None;
        let range = if is_count { self.length(written)? } else { self.range(written)? };
        if range.low.has_fraction() || range.high.has_fraction() {
            return Err(Mistake::at(written.span, "these are whole numbers"));
        }
        self.mark_sizes(&range.high);
        Ok(if is_count { Range { low: Expr::Whole(1), ..range } } else { range })
    }

    pub(super) fn expr(&mut self, written: &tree::Expr) -> Resolved<Expr> {
        match written {
            tree::Expr::Whole(number) => Ok(Expr::Whole(*number)),
            tree::Expr::Fraction(number) => Ok(Expr::Fraction(*number)),
            tree::Expr::Word(word) => self.word(word, written),
            tree::Expr::Name(name) => self.name_value(name),
            tree::Expr::Element(list, positions, span) => self.element(list, positions, *span),
            tree::Expr::Call(function, name, opening) => self.call(*function, name, *opening),
            tree::Expr::Sum(term, opening) => self.sum(term, *opening),
            tree::Expr::Count(list, value, span) => self.count(list, value, *span),
            tree::Expr::Binary(operator, sides) => self.operation(*operator, sides),
        }
    }

    fn operation(&mut self, operator: Operator, [a, b]: &[tree::Expr; 2]) -> Resolved<Expr> {
        Ok(Expr::binary(operator, self.expr(a)?, self.expr(b)?))
    }

    fn word(&self, word: &Text, written: &tree::Expr) -> Resolved<Expr> {
        if self.is_in_condition {
            return Ok(Expr::Word(code(&word.text)));
        }
        let found = brief(self.written(word.span, written), 30);
        Err(Mistake::at(word.span, format!("expected a number or a name, found `{found}`")))
    }

    /// Returns what a name stands for. A declared name hides a built-in one.
    fn name_value(&self, written: &Text) -> Resolved<Expr> {
        let name = written.text.as_str();
        let slot = match (self.variable(written), name) {
            (Ok(slot), _) => slot,
            (_, "index") => return Ok(Expr::Index),
            (_, "i" | "j") if self.is_in_condition => {
                return Ok(Expr::Each(usize::from(name == "j")));
            }
            (_, "true" | "false") if self.is_in_condition => {
                return Ok(Expr::Word(code(name)));
            }
            (Err(undefined), _) => return Err(undefined),
        };
        if self.variables[slot].is_length {
            let message =
                format!("`{name}` is a list or a string of letters or digits, not a number");
            return Err(Mistake::at(written.span, message).with_help(format!(
                "write `{name}[i]`, `len({name})`, `sum({name})`, `min({name})`, `max({name})` or \
                 `count({name}, 0)`"
            )));
        }
        Ok(Expr::Variable(slot, self.variables[slot].decimals))
    }

    fn call(&mut self, function: Function, name: &Text, opening: Span) -> Resolved<Expr> {
        match function {
            Function::Len => {
                let slot = self.variable(name)?;
                self.variables[slot].is_length.then_some(Expr::Variable(slot, 0)).ok_or_else(|| {
                    Mistake::at(opening.to(name.span), "`len` takes the name of a list or a string")
                })
            }
            Function::Min => self.summary(name, Query::Least),
            Function::Max => self.summary(name, Query::Most),
            Function::Prev if self.is_in_condition => {
                let slot = self.row_variable(name)?;
                Ok(Expr::Previous(slot, self.variables[slot].decimals))
            }
            Function::Prev => Err(Mistake::at(
                opening,
                "`prev` belongs in a condition, such as `require x > prev(x)`",
            )),
        }
    }

    pub(super) fn summary(&mut self, list: &Text, query: Query) -> Resolved<Expr> {
        Ok(Expr::ListQuery(self.named_elements(list, SeriesDetail::Totals)?, query))
    }

    fn sum(&mut self, term: &tree::Expr, opening: Span) -> Resolved<Expr> {
        match term {
            tree::Expr::Name(list)
                if self.list_or_column(list).is_some() || self.sees_all_names =>
            {
                self.summary(list, Query::Sum)
            }
            _ => Err(Mistake::at(opening, "here `sum` takes the name of a list").with_help(
                "a cap on a number's total over the whole input is a line of its own, such as \
                 `sum(n) <= 2e5`",
            )),
        }
    }

    fn count(&mut self, list: &Text, value: &tree::Expr, span: Span) -> Resolved<Expr> {
        let elements = self.named_elements(list, SeriesDetail::Counts)?;
        let value = self.expr(value)?;
        if elements.decimals > 0 || value.has_fraction() {
            return Err(Mistake::at(span, "`count` is for whole numbers, letters and words"));
        }
        Ok(Expr::ListQuery(elements, Query::Count(Box::new(value))))
    }
}
