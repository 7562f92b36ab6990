//! Parses ranges, expressions and conditions.

use super::forms::FORMS;
use super::{ParseResult, Parser};
use crate::base::text::suggestion;
use crate::description::model::condition::RELATIONS;
use crate::description::syntax::lex::{Mistake, SyntaxKind};
use crate::description::syntax::tree::{
    Condition, End, Expr, FUNCTIONS, Function, NAMED_OPERATORS, Operator, Range, Relation,
    Requirement, Text, meaning,
};

impl Parser<'_> {
    /// Parses `low..=high`, `low..end`, or a single value.
    pub(super) fn range(&mut self) -> ParseResult<Range> {
        let start = self.position;
        let low = self.expr()?;
        let end = if self.take("..=") {
            End::Included(self.expr()?)
        } else if self.take("..") {
            End::Excluded(self.expr()?)
        } else if ["<=", "<"].contains(&self.peek(0).text) {
            return Err(self.mistake(start, "write `1 <= n <= 100` as `n: 1..=100`"));
        } else {
            End::None
        };
        Ok(Range { low, end, span: self.span(start) })
    }

    fn expr(&mut self) -> ParseResult<Expr> {
        let sum = |parser: &mut Self| {
            parser
                .left_associative(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
        };
        let value = sum(self)?;
        if !self.take("<<") {
            return Ok(value);
        }
        let power = match sum(self)? {
            // Unlike a negative power, a negative shift does not make the value a fraction.
            shift @ Expr::Whole(..0) => {
                Expr::Binary(Operator::Power, Box::new([Expr::Whole(2), shift]))
            }
            shift => Expr::binary(Operator::Power, 2, shift),
        };
        Ok(Expr::binary(Operator::Multiply, value, power))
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
            return Ok(Expr::binary(Operator::Subtract, 0, self.nested(Self::power)?));
        }
        let base = self.atom()?;
        if !self.take("^") && !self.take("**") {
            return Ok(base);
        }
        Ok(Expr::binary(Operator::Power, base, self.nested(Self::power)?))
    }

    fn atom(&mut self) -> ParseResult<Expr> {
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
            SyntaxKind::Name => return self.name().map(Expr::Name),
            SyntaxKind::Text => {
                let text = token.text[1..token.text.len() - 1].to_string();
                Expr::Word(Text { text, span: self.span(start) })
            }
            _ => return Err(self.expected("a number or a name")),
        };
        self.position += 1;
        Ok(value)
    }

    /// Parses `a[i]` or `grid[i][j]`.
    fn element(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        let list = self.name()?;
        let mut positions = Vec::new();
        while self.take("[") {
            positions.push(self.nested(Self::expr)?);
            self.expect("]")?;
        }
        Ok(Expr::Element(list, positions, self.span(start)))
    }

    /// Parses a call such as `len(a)` or `gcd(x, y)`.
    fn call(&mut self) -> ParseResult<Expr> {
        let start = self.position;
        let name = self.peek(0).text;
        self.position += 2;
        let opening = self.span(start);
        let has_one_name = self.peek(1).text == ")";
        let function = meaning(&FUNCTIONS, name)
            .filter(|function| has_one_name || matches!(function, Function::Len | Function::Prev));
        let value = match (name, function, meaning(&NAMED_OPERATORS, name)) {
            (_, Some(function), _) => Expr::Call(function, self.name()?, opening),
            (.., Some(operator)) => {
                let first = self.expr()?;
                self.expect(",")?;
                Expr::binary(operator, first, self.expr()?)
            }
            ("sum", ..) => Expr::Sum(Box::new(self.expr()?), opening),
            ("count", ..) => {
                let list = self.name()?;
                self.expect(",")?;
                Expr::Count(list, Box::new(self.expr()?), self.span(start))
            }
            ("abs", ..) => Expr::binary(Operator::Distance, self.expr()?, 0),
            _ => {
                self.position = start;
                return Err(self.unknown_form(name));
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

    /// Parses what follows `require`.
    pub(super) fn requirement(&mut self) -> ParseResult<Requirement> {
        let start = self.position;
        let first = self.peek(0).text;
        let is_call = self.peek(1).text == "(";
        let mut condition = if is_call && ["distinct", "disjoint"].contains(&first) {
            self.position += 2;
            let names = self.comma_separated(Self::name)?;
            self.expect(")")?;
            match (first, &names[..]) {
                ("distinct", _) => Condition::Distinct(names),
                (_, [a, b]) => Condition::Disjoint(a.clone(), b.clone()),
                _ => return Err(self.mistake(start, "`disjoint` takes the names of two lists")),
            }
        } else {
            self.disjunction()?
        };
        if first != "sum" && condition.as_cap().is_some() {
            condition = Condition::Bracketed(Box::new(condition));
        }
        Ok(Requirement { condition, span: self.span(start) })
    }

    fn disjunction(&mut self) -> ParseResult<Condition> {
        self.joined_by("||", Condition::Any, |parser| {
            parser.joined_by("&&", Condition::All, Self::comparison_or_group)
        })
    }

    fn joined_by(
        &mut self,
        sign: &str,
        join: fn(Vec<Condition>) -> Condition,
        part: fn(&mut Self) -> ParseResult<Condition>,
    ) -> ParseResult<Condition> {
        let mut parts = vec![part(self)?];
        while self.take(sign) {
            while self.take("\n") {}
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn comparison_or_group(&mut self) -> ParseResult<Condition> {
        if self.take("!") {
            return self.nested(Self::comparison_or_group).map(Condition::negated);
        }
        let compares =
            || (1..self.closing_bracket(0)).any(|ahead| is_relation(self.peek(ahead).text));
        if self.peek(0).text == "(" && compares() {
            self.position += 1;
            let inner = self.nested(Self::disjunction)?;
            self.expect(")")?;
            return Ok(inner);
        }
        // `1 <= a <= b` is two comparisons.
        let mut left = self.expr()?;
        let mut parts = Vec::new();
        while let Some(relation) = self.relation() {
            let right = self.expr()?;
            parts.push(Condition::Compare(
                std::mem::replace(&mut left, right.clone()),
                relation,
                right,
            ));
        }
        match parts.len() {
            0 => Err(self.expected("a comparison, such as `<=` or `!=`")),
            1 => Ok(parts.remove(0)),
            _ => Ok(Condition::All(parts)),
        }
    }

    fn relation(&mut self) -> Option<Relation> {
        RELATIONS.iter().find(|(sign, _)| self.take(sign)).map(|&(_, relation)| relation)
    }
}

fn is_relation(text: &str) -> bool {
    meaning(&RELATIONS, text).is_some()
}
