//! Resolves alphabets, and strings of a fixed form.

use super::{Resolved, Resolver};
use crate::description::MAX_VALUES;
use crate::description::model::alphabet::{Alphabet, letters_of};
use crate::description::model::condition::{Condition, Relation};
use crate::description::model::expr::{Expr, Operator};
use crate::description::model::grammar::{Automaton, Grammar};
use crate::description::model::{Layout, List, Range, Shape};
use crate::description::syntax::lex::Mistake;
use crate::description::syntax::tree::{self, Span, Text};

fn string(alphabet: Alphabet, length: Range, grammar: Grammar) -> Shape {
    Shape::list(List {
        grammar: Some(grammar),
        ..List::new(Shape::Letter(alphabet), length, Layout::Joined)
    })
}

fn between(shortest: usize, longest: usize) -> Range {
    Range { low: Expr::Whole(shortest as i128), high: Expr::Whole(longest as i128) }
}

/// Expands characters and ranges of them, such as `"a-z0-9_"`.
pub(super) fn alphabet(written: &Text) -> Resolved<Alphabet> {
    let letters = letters_of(&Vec::from_iter(written.text.chars()));
    letters.and_then(Alphabet::new).map_err(|fault| Mistake::at(written.span, fault))
}

/// An integer such as `1..=1e100` is a string of digits.
pub(super) fn long_integer(
    span: Span,
    has_zero: bool,
    power: usize,
    excludes_end: bool,
) -> Resolved<Shape> {
    if power as u64 >= MAX_VALUES {
        return Err(Mistake::at(span, format!("an integer has fewer than {MAX_VALUES} digits")));
    }
    let length = between(1, power + usize::from(!excludes_end));
    Ok(string(alphabet(&"0-9".into())?, length, Grammar::Integer { has_zero, power }))
}

impl Resolver<'_> {
    pub(super) fn pattern(
        &mut self,
        pattern: &Text,
        length: Option<&tree::Range>,
    ) -> Resolved<Shape> {
        let (automaton, alphabet) = Automaton::parse(&pattern.text)
            .map_err(|fault| Mistake::at(pattern.span, format!("in this pattern, {fault}")))?;
        let length = match (length, automaton.lengths()) {
            (Some(length), _) => self.length(length)?,
            (None, Some((shortest, longest))) => between(shortest, longest),
            (None, None) => {
                let mistake = Mistake::at(pattern.span, "this pattern has no longest string");
                return Err(mistake
                    .with_help("give the length after it, as in `pattern(\"a+b+\", 2..=100)`"));
            }
        };
        Ok(string(alphabet, length, Grammar::Pattern(pattern.text.clone(), automaton)))
    }

    pub(super) fn brackets(&mut self, pairs: &Text, length: &tree::Range) -> Resolved<Shape> {
        let alphabet = alphabet(pairs)?;
        if alphabet.len() % 2 == 1 {
            return Err(Mistake::at(pairs.span, "brackets come in pairs, such as `\"()[]\"`"));
        }
        let length = self.length(length)?;
        if length.is_exact() {
            let parity = Expr::binary(Operator::Remainder, length.low.clone(), Expr::Whole(2));
            self.add_implied(Condition::compare(parity, Relation::Equal, Expr::Whole(0)));
        }
        Ok(string(alphabet, length, Grammar::Brackets))
    }
}
