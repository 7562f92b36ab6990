//! Reads formulas.

use crate::derive::model::expr::{Expr, Function};
use crate::derive::phrases::{ELEMENT_NOUNS, TEXT_NOUNS};
use crate::derive::text::words::{RELATIONS, Token};

const MAX_DEPTH: usize = 24;
pub const MAX_OPERANDS: usize = 16;

#[derive(Clone)]
pub struct Reader<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> Reader<'a> {
        Reader { tokens, at, depth: 0 }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn sign(&mut self, signs: &str) -> Option<char> {
        let &Token::Sign(sign) = self.peek().filter(|token| token.is_sign(signs))? else {
            return None;
        };
        self.at += 1;
        Some(sign)
    }

    pub fn word(&mut self, words: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.is_word(words));
        self.at += usize::from(is_next);
        is_next
    }

    /// Reads nothing unless `read` succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut scout = Reader { depth: self.depth + 1, ..*self };
        let result = (self.depth < MAX_DEPTH).then(|| read(&mut scout))??;
        self.at = scout.at;
        Some(result)
    }

    pub fn expr(&mut self) -> Option<Expr> {
        self.attempt(|own| {
            let first = own.product()?;
            let mut value = first.clone();
            while let Some((sign, right)) =
                own.attempt(|own| Some((own.sign("+-")?, own.product()?)))
            {
                value = if right == Expr::Dots {
                    own.sign("+")?;
                    Expr::Call(Function::Sum, vec![run_between(&first, &own.product()?)?.0])
                } else {
                    Expr::binary(sign, value, right)
                };
            }
            Some(value)
        })
    }

    fn product(&mut self) -> Option<Expr> {
        let mut value = self.power()?;
        loop {
            let is_tight = match (&self.tokens[self.at - 1], self.peek()) {
                (Token::Number(_), Some(Token::Name(name))) => {
                    name.len() <= 2 && matches!(value, Expr::Whole(_))
                }
                (Token::Name(_) | Token::Number(_) | Token::Sign(')'), Some(Token::Sign('('))) => {
                    true
                }
                (Token::Number(_), Some(Token::Sign('|'))) => {
                    matches!(self.tokens.get(self.at + 1), Some(Token::Name(_)))
                }
                _ => false,
            };
            // Copied flat, a half of n(n - 1) is `n(n-1)2`.
            let is_halved = self.tokens[self.at - 1].is_sign(")")
                && self.peek() == Some(&Token::Number("2".to_string()));
            let next = |own: &mut Self| {
                Some((
                    own.sign("*/%").or(is_tight.then_some('*')).or(is_halved.then_some('/'))?,
                    own.power()?,
                ))
            };
            let Some((sign, right)) = self.attempt(next) else { return Some(value) };
            value = Expr::binary(sign, value, right);
        }
    }

    fn power(&mut self) -> Option<Expr> {
        if self.sign("-").is_some() {
            return Some(Expr::binary('-', Expr::Whole(0), self.attempt(Self::power)?));
        }
        let base = self.atom()?;
        let exponent = self.attempt(|own| own.sign("^").and_then(|_| own.power()));
        Some(match exponent {
            Some(exponent) => Expr::binary('^', base, exponent),
            None => base,
        })
    }

    pub fn atom(&mut self) -> Option<Expr> {
        let token = self.peek()?;
        self.at += 1;
        let call = |function: Function, operand: Expr| Expr::Call(function, vec![operand]);
        match token {
            Token::Number(number) => Some(number_of(number)),
            Token::Quoted(text) => Some(
                text.parse()
                    .ok()
                    .filter(|_| text.len() > 1)
                    .map_or(Expr::Text(text.clone()), Expr::Whole),
            ),
            Token::Name(name) => self.named(name),
            Token::Sign('…') => Some(Expr::Dots),
            Token::Sign('(' | '{' | '[') => {
                let mut all = without_dots(self.enclosed()?);
                if all.len() == 1 { all.pop() } else { Some(Expr::Call(Function::Tuple, all)) }
            }
            Token::Sign('|') => {
                Some(call(Function::Bars, self.expr()?)).filter(|_| self.sign("|").is_some())
            }
            Token::Sign('⌊') => {
                Some(call(Function::Floor, self.expr()?)).filter(|_| self.sign("⌋").is_some())
            }
            Token::Sign('⌈') => Some(call(Function::Floor, rounded_up(self.expr()?)))
                .filter(|_| self.sign("⌉").is_some()),
            Token::Sign('∑') => {
                while self.sign("_^").is_some() {
                    let is_group = self.sign("{").is_some();
                    self.at += self.tokens[self.at..]
                        .iter()
                        .position(|own| !is_group || own.is_sign("}"))?
                        + 1;
                }
                Some(call(Function::Sum, self.attempt(Self::product)?))
            }
            Token::Word(_) => self.attempt(|own| own.worded(token)),
            Token::Sign(_) => None,
        }
    }

    /// "The length of s", "the sum of n".
    fn worded(&mut self, word: &Token) -> Option<Expr> {
        let function = [
            ("length size", Function::Length),
            ("sum", Function::Sum),
            ("magnitude", Function::Abs),
        ];
        let (_, function) = function.into_iter().find(|(words, _)| word.is_word(words))?;
        self.word("of");
        let mut has_noun = false;
        while self.word(ELEMENT_NOUNS)
            || self.word(TEXT_NOUNS)
            || self.word("each of in input array list sequence given")
        {
            has_noun = true;
        }
        // With no name, it is that of whatever was spoken of.
        let unnamed = (has_noun
            || function == Function::Length
                && self.peek().is_none_or(|next| next.is_sign(RELATIONS)))
        .then(|| Expr::Name(String::new(), Vec::new()));
        let operand =
            if function == Function::Sum { self.expr() } else { self.attempt(Self::atom) };
        let operand = operand.map_or(unnamed, |own| (!own.is_constant()).then_some(own))?;
        self.word("value");
        Some(Expr::Call(function, vec![operand]))
    }

    /// What stands before the closing bracket, parted by commas.
    fn enclosed(&mut self) -> Option<Vec<Expr>> {
        let mut all = vec![self.expr()?];
        while self.sign(")}]").is_none() && all.len() < MAX_OPERANDS {
            let is_at_dots = all.last() == Some(&Expr::Dots) || self.peek()?.is_sign("…");
            self.sign(",").or(is_at_dots.then_some(','))?;
            all.push(self.expr()?);
        }
        Some(all)
    }

    fn named(&mut self, name: &str) -> Option<Expr> {
        let functions = [
            ("min", Function::Min),
            ("max", Function::Max),
            ("gcd", Function::Gcd),
            ("abs", Function::Abs),
            ("sum", Function::Sum),
            ("len", Function::Length),
            ("floor", Function::Floor),
        ];
        if let Some((_, function)) =
            functions.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))
            && self.sign("({").is_some()
        {
            let operands = self.enclosed()?;
            let operands = if let [Expr::Call(Function::Tuple, inner)] = &operands[..] {
                inner.clone()
            } else {
                operands
            };
            return Some(Expr::Call(*function, without_dots(operands)));
        }
        let (mut base, mut indices) = self.flat_indices(name);
        loop {
            if let Some(more) = self.attempt(Self::indices) {
                indices.extend(more);
            } else if let Some(member) =
                self.attempt(|own| own.sign(".").and_then(|_| own.member()))
            {
                if !["length", "size"].contains(&member) {
                    base = format!("{}.{member}", base.to_lowercase());
                    continue;
                }
                self.attempt(|own| own.sign("(").and_then(|_| own.sign(")")));
                return Some(Expr::Call(Function::Length, vec![Expr::Name(base, indices)]));
            } else {
                return Some(Expr::Name(base, indices));
            }
        }
    }

    fn member(&mut self) -> Option<&'a str> {
        let (Token::Name(member) | Token::Word(member)) = self.peek()? else { return None };
        self.at += 1;
        ["length", "size", "val"].contains(&member.as_str()).then_some(member)
    }

    fn indices(&mut self) -> Option<Vec<Expr>> {
        let is_group = self.sign("_[")? == '[' || self.sign("{").is_some();
        let letter = |letter: char| Expr::Name(letter.to_string(), Vec::new());
        let all = match self.peek()? {
            _ if is_group => self.enclosed()?,
            Token::Name(name) => {
                self.at += 1;
                vec![Expr::Name(name.clone(), Vec::new())]
            }
            _ => vec![self.atom()?],
        };
        Some(if all == [Expr::Name("ij".to_string(), Vec::new())] {
            vec![letter('i'), letter('j')]
        } else {
            all
        })
    }

    /// Copied flat, `a_i` is `ai`, and `a_{i,j}` is `ai,j`.
    fn flat_indices(&mut self, name: &str) -> (String, Vec<Expr>) {
        let (base, index) = name.split_at(name.ceil_char_boundary(1));
        let letter = |letter: char| Expr::Name(letter.to_string(), Vec::new());
        let follows_dots =
            self.tokens[..self.at - 1].iter().rev().take(2).any(|own| own.is_sign("…"));
        let stands_twice = self
            .tokens
            .iter()
            .filter(|own| matches!(own, Token::Name(own) if own.starts_with(base) && own.len() > 1))
            .count()
            > 1;
        let mut indices = match index {
            "i" | "j" | "ij" => index.chars().map(letter).collect(),
            _ if follows_dots && stands_twice && index.len() == 1 => {
                index.chars().map(letter).collect()
            }
            _ if follows_dots && stands_twice && index.len() == 2 && index.starts_with('2') => {
                vec![Expr::binary('*', Expr::Whole(2), letter(char::from(index.as_bytes()[1])))]
            }
            _ => Vec::from_iter(index.parse().ok().map(Expr::Whole)),
        };
        if indices.is_empty() || self.peek().is_some_and(|next| next.is_sign("_")) {
            return (name.to_string(), Vec::new());
        }
        if stands_twice && !matches!(indices[0], Expr::Whole(_)) {
            let step = self.attempt(|own| {
                Some((own.sign("+-")?, own.atom().filter(|one| *one == Expr::Whole(1))?))
            });
            indices.extend(
                step.and_then(|(sign, one)| Some(Expr::binary(sign, indices.clone().pop()?, one))),
            );
            indices.drain(..indices.len().saturating_sub(index.len()));
        }
        let is_second = |own: &Expr| {
            matches!(own, Expr::Whole(1 | 2))
                || matches!(own, Expr::Name(name, _) if name == "j" || follows_dots && name.len() == 1)
        };
        if index == "i" {
            let second = |own: &mut Self| {
                own.sign(",").and_then(|_| own.atom()).filter(|next| {
                    is_second(next)
                        && own.peek().is_none_or(|after| {
                            !after.is_sign("≤<") || !matches!(next, Expr::Whole(_))
                        })
                })
            };
            indices.extend(self.attempt(second));
        }
        (base.to_string(), indices)
    }
}

fn number_of(text: &str) -> Expr {
    match text.split_once('e') {
        Some((factor, power)) => Expr::binary(
            '*',
            number_of(factor),
            Expr::binary('^', Expr::Whole(10), number_of(power)),
        ),
        None => text
            .parse()
            .map(Expr::Whole)
            .unwrap_or_else(|_| Expr::Real(text.parse().unwrap_or_default())),
    }
}

/// A quotient, rounded up.
pub fn rounded_up(expr: Expr) -> Expr {
    match &expr {
        Expr::Binary('/', parts) => {
            let raised = Expr::binary('+', parts[0].clone(), parts[1].clone()).plus(-1);
            Expr::binary('/', raised, parts[1].clone())
        }
        _ => expr,
    }
}

/// For `a_1` and `a_n`: `a_i`, and the index's two ends.
pub fn run_between(first: &Expr, last: &Expr) -> Option<(Expr, Expr, Expr)> {
    if let (Expr::Call(function, firsts), Expr::Call(other, lasts)) = (first, last)
        && function == other
        && firsts.len() == lasts.len()
    {
        let runs: Vec<_> = firsts
            .iter()
            .zip(lasts)
            .map(|(first, last)| run_between(first, last))
            .collect::<Option<_>>()?;
        let (_, start, end) = runs.first()?.clone();
        return Some((
            Expr::Call(*function, runs.into_iter().map(|own| own.0).collect()),
            start,
            end,
        ));
    }
    let (Expr::Name(base, starts), Expr::Name(other, ends)) = (first, last) else { return None };
    let place = (0..starts.len().min(ends.len())).rfind(|&at| starts[at] != ends[at])?;
    let mut indices = starts.clone();
    indices[place] =
        Expr::Name(if starts.len() > 1 && place > 0 { "j" } else { "i" }.to_string(), Vec::new());
    base.eq_ignore_ascii_case(other)
        .then(|| (Expr::Name(base.clone(), indices), starts[place].clone(), ends[place].clone()))
}

/// `a_1, a_2, …, a_n` becomes `a_i`.
pub fn without_dots(mut all: Vec<Expr>) -> Vec<Expr> {
    while let Some(dots) = all.iter().position(|own| *own == Expr::Dots)
        && let Some(last) = all.get(dots + 1)
        && let Some((start, (each, ..))) =
            (0..dots).find_map(|at| Some((at, run_between(&all[at], last)?)))
    {
        all.splice(start..dots + 2, [each]);
    }
    all
}
