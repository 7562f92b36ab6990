//! Reads words, alphabets, and strings of a set form.

use super::shapes::{list, shape_of};
use super::{Parsed, Parser};
use crate::description::MAX_VALUES;
use crate::description::model::alphabet::{Alphabet, letters_of};
use crate::description::model::condition::{Condition, Relation};
use crate::description::model::expr::{Expr, Operator};
use crate::description::model::grammar::{Automaton, Grammar};
use crate::description::model::{Layout, List, Range, Shape};
use crate::description::syntax::lex::Kind;

fn string(alphabet: Alphabet, length: Range, grammar: Grammar) -> Shape {
    shape_of(List {
        grammar: Some(grammar),
        ..list(Shape::Letter(alphabet), length, Layout::Joined)
    })
}

fn between(shortest: usize, longest: usize) -> Range {
    Range { low: Expr::Whole(shortest as i128), high: Expr::Whole(longest as i128) }
}

impl Parser<'_> {
    /// Characters and runs of them: `"a-z0-9_"`.
    pub(super) fn alphabet(&mut self) -> Parsed<Alphabet> {
        let start: usize = self.at;
        let written: Vec<char> = self.quoted()?.chars().collect();
        letters_of(&written).and_then(Alphabet::new).map_err(|fault| self.mistake(start, fault))
    }

    pub(super) fn pattern(&mut self) -> Parsed<Shape> {
        let start = self.at;
        let text = self.quoted()?;
        let (automaton, alphabet) = Automaton::parse(&text)
            .map_err(|fault| self.mistake(start, format!("in this pattern, {fault}")))?;
        let length = match automaton.lengths() {
            _ if self.peek(0).text == "," => self.next_length()?,
            Some((shortest, longest)) => between(shortest, longest),
            None => {
                let mistake = self.mistake(start, "this pattern has no longest string");
                return Err(mistake
                    .with_help("give the length after it, as in `pattern(\"a+b+\", 2..=100)`"));
            }
        };
        Ok(string(alphabet, length, Grammar::Pattern(text, automaton)))
    }

    pub(super) fn brackets(&mut self) -> Parsed<Shape> {
        let start = self.at;
        let alphabet = self.alphabet()?;
        if alphabet.len() % 2 == 1 {
            return Err(self.mistake(start, "brackets come in pairs, such as `\"()[]\"`"));
        }
        let length = self.next_length()?;
        if length.is_exact() {
            let parity = Expr::binary(Operator::Remainder, length.low.clone(), Expr::Whole(2));
            self.steer(Condition::compare(parity, Relation::Equal, Expr::Whole(0)));
        }
        Ok(string(alphabet, length, Grammar::Brackets))
    }

    /// `1..=1e100`, which is held as its digits.
    pub(super) fn long_integer(&mut self) -> Parsed<Option<Shape>> {
        let start = self.at;
        let low = self.peek(0).text;
        let sign = self.peek(1).text;
        let (Kind::Long(power), "0" | "1", ".." | "..=") = (self.peek(2).kind.clone(), low, sign)
        else {
            return Ok(None);
        };
        self.at += 3;
        let digits =
            Alphabet::new(('0'..='9').collect()).map_err(|fault| self.mistake(start, fault))?;
        if power as u64 >= MAX_VALUES {
            return Err(
                self.mistake(start, format!("an integer has fewer than {MAX_VALUES} digits"))
            );
        }
        let length = between(1, power + usize::from(sign == "..="));
        Ok(Some(string(digits, length, Grammar::Integer { has_zero: low == "0", power })))
    }

    pub(super) fn quoted(&mut self) -> Parsed<String> {
        let token = self.peek(0).clone();
        if token.kind != Kind::Text || token.text[1..token.text.len() - 1].trim().is_empty() {
            return Err(self.expected("some text in quotes"));
        }
        self.at += 1;
        Ok(token.text[1..token.text.len() - 1].to_string())
    }

    /// A word in quotes, a number, `true` or `false`.
    pub(super) fn word(&mut self) -> Parsed<String> {
        let start = self.at;
        let sign = if self.take("-") { "-" } else { "" };
        let token = self.peek(0).clone();
        if matches!(token.kind, Kind::Number(_)) || ["true", "false"].contains(&token.text) {
            self.at += 1;
            return Ok(match token.kind {
                Kind::Number(Expr::Whole(number)) => format!("{sign}{number}"),
                _ => format!("{sign}{}", token.text),
            });
        }
        let word = self.quoted()?;
        if word.contains(char::is_whitespace) {
            Err(self
                .mistake(start, "a word has no spaces; write two words, with a comma between them"))
        } else {
            Ok(word)
        }
    }
}
