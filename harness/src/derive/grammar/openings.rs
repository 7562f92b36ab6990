//! The tokens with which a rule can start. Most rules fail at their first token, and this lets the
//! parser see that at a glance.

use super::pattern::{Alternative, Part, RuleId, Slot, Symbol};
use crate::derive::text::Token;

/// A token's class is its kind, or else the number of its symbol after all the kinds.
const WORD: usize = 0;
const NAME: usize = 1;
const NUMBER: usize = 2;
const SIGN: usize = 3;
const QUOTED: usize = 4;
const KINDS: usize = 5;

#[derive(Clone, Default)]
pub struct Openings {
    /// One bit for each class.
    bits: Vec<u64>,
    /// Whether it can match without taking a token.
    may_be_empty: bool,
}

/// The classes that a token is of: that of its kind, and that of its symbol or its kind again.
pub fn classes(token: &Token, symbol: Option<Symbol>) -> [usize; 2] {
    let kind = match token {
        Token::Word(_) => WORD,
        Token::Name(_) => NAME,
        Token::Number(_) => NUMBER,
        Token::Sign(_) => SIGN,
        Token::Quoted(_) => QUOTED,
    };
    [kind, symbol.map_or(kind, |symbol| KINDS + symbol)]
}

impl Openings {
    /// `next` has the classes of the next token, unless the sentence has ended.
    pub fn allow(&self, next: Option<[usize; 2]>) -> bool {
        self.may_be_empty
            || matches!(next, Some([kind, symbol]) if self.has(kind) || self.has(symbol))
    }

    fn has(&self, class: usize) -> bool {
        class / 64 < self.bits.len() && self.bits[class / 64] >> (class % 64) & 1 == 1
    }

    fn of_classes(classes: impl IntoIterator<Item = usize>) -> Openings {
        let mut bits = Vec::new();
        for class in classes {
            bits.resize(bits.len().max(class / 64 + 1), 0);
            bits[class / 64] |= 1 << (class % 64);
        }
        Openings { bits, may_be_empty: false }
    }

    fn or(mut self, other: Openings) -> Openings {
        self.bits.resize(self.bits.len().max(other.bits.len()), 0);
        self.bits.iter_mut().zip(other.bits).for_each(|(bits, more)| *bits |= more);
        Openings { may_be_empty: self.may_be_empty || other.may_be_empty, ..self }
    }
}

/// Works out the openings of rules. It ends because no rule starts with itself.
pub struct Finder<'a> {
    rules: &'a [Vec<Alternative>],
    known: Vec<Option<Openings>>,
}

impl Finder<'_> {
    pub fn new(rules: &[Vec<Alternative>]) -> Finder<'_> {
        Finder { rules, known: vec![None; rules.len()] }
    }

    pub fn of_rule(&mut self, id: RuleId) -> Openings {
        if let Some(known) = &self.known[id] {
            return known.clone();
        }
        let rules = self.rules;
        let each = rules[id].iter().map(|alternative| self.of_sequence(&alternative.parts));
        let all = each.fold(Openings::default(), Openings::or);
        self.known[id].insert(all).clone()
    }

    pub fn of_sequence(&mut self, parts: &[Part]) -> Openings {
        let mut all = Openings::default();
        for part in parts {
            all = Openings { may_be_empty: false, ..all }.or(self.of_part(part));
            if !all.may_be_empty {
                return all;
            }
        }
        Openings { may_be_empty: true, ..all }
    }

    fn of_part(&mut self, part: &Part) -> Openings {
        match part {
            Part::Symbols(all) => Openings::of_classes(all.iter().map(|symbol| KINDS + symbol)),
            Part::Slot(Slot::Token) => Openings::of_classes(0..KINDS),
            Part::Slot(Slot::Word) => Openings::of_classes([WORD]),
            Part::Slot(_) => Openings::of_classes([NAME, NUMBER, SIGN, QUOTED]),
            Part::Rule(id) => self.of_rule(*id),
            Part::Group(all) => all
                .iter()
                .map(|parts| self.of_sequence(parts))
                .fold(Openings::default(), Openings::or),
            Part::Repeat(part) => Openings { may_be_empty: true, ..self.of_part(part) },
            Part::Ahead { .. } | Part::Start | Part::End => self.of_sequence(&[]),
        }
    }
}
