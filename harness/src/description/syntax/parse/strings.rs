//! Parses words, alphabets, and strings of a fixed form.

use super::shapes::{list, list_shape};
use super::{ParseResult, Parser};
use crate::description::MAX_VALUES;
use crate::description::model::alphabet::{Alphabet, letters_of};
use crate::description::model::condition::{Condition, Relation};
use crate::description::model::expr::{Expr, Operator};
use crate::description::model::grammar::{Automaton, Grammar};
use crate::description::model::{Layout, List, Range, Shape};
use crate::description::syntax::lex::SyntaxKind;

fn string(alphabet: Alphabet, length: Range, grammar: Grammar) -> Shape {
    list_shape(List {
        grammar: Some(grammar),
        ..list(Shape::Letter(alphabet), length, Layout::Joined)
    })
}

fn between(shortest: usize, longest: usize) -> Range {
    Range { low: Expr::Whole(shortest as i128), high: Expr::Whole(longest as i128) }
}

impl Parser<'_> {
    /// Parses characters and ranges of them, such as `"a-z0-9_"`.
    pub(super) fn alphabet(&mut self) -> ParseResult<Alphabet> {
        let start: usize = self.position;
        let written: Vec<char> = self.quoted()?.chars().collect();
        letters_of(&written).and_then(Alphabet::new).map_err(|fault| self.mistake(start, fault))
    }

    pub(super) fn pattern(&mut self) -> ParseResult<Shape> {
        let start = self.position;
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

    pub(super) fn brackets(&mut self) -> ParseResult<Shape> {
        let start = self.position;
        let alphabet = self.alphabet()?;
        if alphabet.len() % 2 == 1 {
            return Err(self.mistake(start, "brackets come in pairs, such as `\"()[]\"`"));
        }
        let length = self.next_length()?;
        if length.is_exact() {
            let parity = Expr::binary(Operator::Remainder, length.low.clone(), Expr::Whole(2));
            self.add_implied(Condition::compare(parity, Relation::Equal, Expr::Whole(0)));
        }
        Ok(string(alphabet, length, Grammar::Brackets))
    }

    /// Parses a range such as `1..=1e100`, if one comes next. Such an integer is a string of
    /// digits.
    pub(super) fn long_integer(&mut self) -> ParseResult<Option<Shape>> {
        let start = self.position;
        let low = self.peek(0).text;
        let sign = self.peek(1).text;
        let SyntaxKind::LongPower(power) = self.peek(2).kind else { return Ok(None) };
        if !matches!(low, "0" | "1") || !matches!(sign, ".." | "..=") {
            return Ok(None);
        }
        self.position += 3;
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

    /// Parses text in quotes, and returns it without them.
    pub(super) fn quoted(&mut self) -> ParseResult<String> {
        let token = self.peek(0).clone();
        if token.kind != SyntaxKind::Text || token.text[1..token.text.len() - 1].trim().is_empty() {
            return Err(self.expected("some text in quotes"));
        }
        self.position += 1;
        Ok(token.text[1..token.text.len() - 1].to_string())
    }

    /// Parses a word in quotes, a number, `true` or `false`.
    pub(super) fn word(&mut self) -> ParseResult<String> {
        let start = self.position;
        let sign = if self.take("-") { "-" } else { "" };
        let token = self.peek(0).clone();
        if matches!(token.kind, SyntaxKind::Number(_)) || ["true", "false"].contains(&token.text) {
            self.position += 1;
            return Ok(match token.kind {
                SyntaxKind::Number(Expr::Whole(number)) => format!("{sign}{number}"),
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
