//! Reads formulas.

use crate::base::text::is_among;
use crate::derive::english::{LIST_WORD, MEMBERS};
use crate::derive::model::expr::{Expr, Function, Operator};
use crate::derive::text::Token;

const MAX_DEPTH: usize = 24;
pub(super) const MAX_OPERANDS: usize = 16;

const FUNCTIONS: [(&str, Function); 7] = [
    ("min", Function::Min),
    ("max", Function::Max),
    ("gcd", Function::Gcd),
    ("abs", Function::Abs),
    ("sum", Function::Sum),
    ("len", Function::Length),
    ("floor", Function::Floor),
];

/// `a_1, a_2, …, a_n`, or `1, 2, …, n`.
#[derive(Clone, Debug)]
pub struct Run {
    /// Its general element, `a_i`. A run of numbers has only its index.
    pub each: Expr,
    /// The two ends of the index.
    pub first: Expr,
    pub last: Expr,
}

impl Run {
    pub fn count(&self) -> Expr {
        self.last.clone().count_from(&self.first)
    }
}

#[derive(Clone)]
pub struct FormulaReader<'a> {
    pub(super) tokens: &'a [Token],
    /// The index of the next token.
    pub at: usize,
    depth: usize,
}

impl<'a> FormulaReader<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> FormulaReader<'a> {
        FormulaReader { tokens, at, depth: 0 }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    /// Takes the next token if it is one of these signs.
    pub fn sign(&mut self, signs: &str) -> Option<char> {
        let &Token::Sign(sign) = self.peek().filter(|token| token.is_sign(signs))? else {
            return None;
        };
        self.at += 1;
        Some(sign)
    }

    /// Takes a comma, an "and" or both, and returns whether there was one.
    pub(super) fn separator(&mut self) -> bool {
        let has_comma = self.sign(",").is_some();
        let has_word = self.peek().is_some_and(|token| token.is_word(LIST_WORD));
        self.at += usize::from(has_word);
        has_comma || has_word
    }

    /// Takes nothing unless `read` succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut scout = FormulaReader { depth: self.depth + 1, ..*self };
        let result = (self.depth < MAX_DEPTH).then(|| read(&mut scout))??;
        self.at = scout.at;
        Some(result)
    }

    fn operator(&mut self, signs: &str) -> Option<Operator> {
        Some(match self.sign(signs)? {
            '+' => Operator::Add,
            '-' => Operator::Subtract,
            '*' => Operator::Multiply,
            '/' => Operator::Divide,
            _ => Operator::Remainder,
        })
    }

    pub fn expr(&mut self) -> Option<Expr> {
        self.attempt(|reader| {
            let first = reader.product()?;
            let mut value = first.clone();
            while let Some((operator, right)) =
                reader.attempt(|reader| Some((reader.operator("+-")?, reader.product()?)))
            {
                value = if right == Expr::Dots {
                    reader.sign("+")?;
                    Expr::call(Function::Sum, run_between(&first, &reader.product()?)?.each)
                } else {
                    Expr::binary(operator, value, right)
                };
            }
            Some(value)
        })
    }

    fn product(&mut self) -> Option<Expr> {
        let mut value = self.power()?;
        loop {
            let is_implicit = match (&self.tokens[self.at - 1], self.peek()) {
                (Token::Number(_), Some(Token::Name(name))) => {
                    name.len() <= 2
                        && matches!(value, Expr::Whole(_) | Expr::Binary(Operator::Power, _))
                }
                (Token::Name(_) | Token::Number(_) | Token::Sign(')'), Some(Token::Sign('('))) => {
                    true
                }
                (Token::Number(_), Some(Token::Sign('|'))) => {
                    matches!(self.tokens.get(self.at + 1), Some(Token::Name(_)))
                }
                _ => false,
            };
            let next = self.attempt(|reader| {
                let operator =
                    reader.operator("*/%").or(is_implicit.then_some(Operator::Multiply))?;
                Some((
                    operator,
                    reader.power().filter(|factor| !factor.is_call_of(Function::Tuple))?,
                ))
            });
            let Some((operator, right)) = next else { return Some(value) };
            value = Expr::binary(operator, value, right);
        }
    }

    fn power(&mut self) -> Option<Expr> {
        if self.sign("-").is_some() {
            return Some(Expr::Whole(0).minus(self.attempt(Self::power)?));
        }
        let base = self.atom()?;
        let exponent = self.attempt(|reader| reader.sign("^").and_then(|_| reader.power()));
        Some(match exponent {
            Some(exponent) => Expr::binary(Operator::Power, base, exponent),
            None => base,
        })
    }

    pub fn atom(&mut self) -> Option<Expr> {
        let token = self.peek()?;
        self.at += 1;
        let mut closed_by = |closer: &str| self.expr().filter(|_| self.sign(closer).is_some());
        match token {
            Token::Number(number) => Some(number_of(number)),
            Token::Quoted(text) => Some(match text.parse() {
                Ok(number) if text.len() > 1 && !text.starts_with('0') => Expr::Whole(number),
                _ => Expr::Text(text.clone()),
            }),
            Token::Sign('|') => Some(Expr::call(Function::Bars, closed_by("|")?)),
            Token::Sign('⌊') => Some(Expr::call(Function::Floor, closed_by("⌋")?)),
            Token::Sign('⌈') => Some(Expr::call(Function::Floor, closed_by("⌉")?.rounded_up())),
            Token::Name(name) => self.named(name),
            Token::Sign('…') => Some(Expr::Dots),
            Token::Sign('(' | '{' | '[') => {
                let mut all = without_dots(self.enclosed(false)?);
                if all.len() == 1 { all.pop() } else { Some(Expr::Call(Function::Tuple, all)) }
            }
            Token::Sign('∑') => {
                // Its limits only say where the index runs.
                while self.sign("_^").is_some() {
                    self.skip_group()?;
                }
                Some(Expr::call(Function::Sum, self.attempt(Self::product)?))
            }
            Token::Word(_) | Token::Sign(_) => None,
        }
    }

    /// Skips one token, or what is in braces.
    fn skip_group(&mut self) -> Option<()> {
        let mut depth = 0;
        self.at += 1 + self.tokens.get(self.at..)?.iter().position(|token| {
            depth += i32::from(token.is_sign("{")) - i32::from(token.is_sign("}"));
            depth == 0
        })?;
        Some(())
    }

    /// Reads the formulas before the closing bracket. Those of an index need no commas.
    fn enclosed(&mut self, is_index: bool) -> Option<Vec<Expr>> {
        let mut all = vec![self.expr()?];
        while self.sign(")}]").is_none() {
            let is_at_dots = all.last() == Some(&Expr::Dots) || self.peek()?.is_sign("…");
            let is_parted = self.sign(",").is_some() || is_at_dots || is_index;
            (is_parted && all.len() < MAX_OPERANDS).then_some(())?;
            all.push(self.expr()?);
        }
        Some(all)
    }

    fn named(&mut self, name: &str) -> Option<Expr> {
        let function = FUNCTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        if let Some(&(_, function)) = function.filter(|_| self.sign("({").is_some()) {
            let operands = match &self.enclosed(false)?[..] {
                [Expr::Call(Function::Tuple, inner)] => inner.clone(),
                operands => operands.to_vec(),
            };
            return Some(Expr::Call(function, without_dots(operands)));
        }
        let mut base = name.to_string();
        let mut indices = Vec::new();
        loop {
            if let Some(more) = self.attempt(Self::indices) {
                indices.extend(more);
                continue;
            }
            match self.attempt(Self::member) {
                None => return Some(Expr::Name(base, indices)),
                Some("val") => base = format!("{}.val", base.to_lowercase()),
                Some(_) => {
                    self.attempt(|reader| reader.sign("(").and_then(|_| reader.sign(")")));
                    return Some(Expr::call(Function::Length, Expr::Name(base, indices)));
                }
            }
        }
    }

    /// `.length`, `.size` or `.val`.
    fn member(&mut self) -> Option<&'a str> {
        self.sign(".")?;
        let token = self.peek()?;
        self.at += 1;
        token.name().or(token.word()).filter(|member| is_among(MEMBERS, member))
    }

    fn indices(&mut self) -> Option<Vec<Expr>> {
        if self.sign("_[")? == '_' {
            self.sign("{")?;
        }
        self.enclosed(true)
    }

    /// Reads a run, with or without its commas and its brackets.
    pub fn run(&mut self) -> Option<Run> {
        self.attempt(Self::bare_run).or_else(|| {
            self.sign("([{")?;
            self.bare_run().filter(|_| self.sign(")]}").is_some())
        })
    }

    fn bare_run(&mut self) -> Option<Run> {
        let first = self.run_element()?;
        let mut has_dots = false;
        for _ in 0..8 {
            while self.separator() || self.sign(".").is_some() {}
            match self.run_element()? {
                Expr::Dots => has_dots = true,
                last if has_dots => {
                    let of_numbers = Run { each: Expr::name("i"), first: first.clone(), last };
                    return match first {
                        Expr::Whole(_) => Some(of_numbers),
                        _ => run_between(&first, &of_numbers.last),
                    };
                }
                Expr::Whole(_) if first.is_constant() => {}
                next => _ = run_between(&first, &next)?,
            }
        }
        None
    }

    fn run_element(&mut self) -> Option<Expr> {
        // With no commas, `a_1 a_2` and `1 … n` must not become products.
        let is_whole = |expr: &Expr| !expr.indices().is_empty() || *expr == Expr::Dots;
        self.attempt(|reader| reader.atom().filter(is_whole)).or_else(|| self.expr())
    }
}

fn number_of(text: &str) -> Expr {
    match (text.split_once('e'), text.parse()) {
        (Some((factor, power)), _) => number_of(factor).times(Expr::binary(
            Operator::Power,
            Expr::Whole(10),
            number_of(power),
        )),
        (None, Ok(whole)) => Expr::Whole(whole),
        (None, Err(_)) => Expr::Real(text.parse().unwrap_or_default()),
    }
}

/// The run from `a_1` to `a_n`, or from `(x_1, y_1)` to `(x_n, y_n)`.
pub fn run_between(first: &Expr, last: &Expr) -> Option<Run> {
    match (first, last) {
        (Expr::Call(function, firsts), Expr::Call(other, lasts))
            if function == other && firsts.len() == lasts.len() =>
        {
            let runs = firsts.iter().zip(lasts).map(|(first, last)| run_between(first, last));
            let runs: Vec<Run> = runs.collect::<Option<_>>()?;
            let each = Expr::Call(*function, runs.iter().map(|run| run.each.clone()).collect());
            Some(Run { each, ..runs.into_iter().next()? })
        }
        (Expr::Name(base, starts), Expr::Name(other, ends)) if base.eq_ignore_ascii_case(other) => {
            let place = (0..starts.len().min(ends.len())).rfind(|&at| starts[at] != ends[at])?;
            let mut indices = starts.clone();
            indices[place] = Expr::name(if place > 0 { "j" } else { "i" });
            let each = Expr::Name(base.clone(), indices);
            Some(Run { each, first: starts[place].clone(), last: ends[place].clone() })
        }
        _ => None,
    }
}

/// Replaces `a_1, a_2, …, a_n` by `a_i`.
pub(super) fn without_dots(mut all: Vec<Expr>) -> Vec<Expr> {
    while let Some(dots) = all.iter().position(|expr| *expr == Expr::Dots)
        && let Some(last) = all.get(dots + 1)
        && let Some((start, run)) =
            (0..dots).find_map(|at| Some((at, run_between(&all[at], last)?)))
    {
        all.splice(start..dots + 2, [run.each]);
    }
    all
}
