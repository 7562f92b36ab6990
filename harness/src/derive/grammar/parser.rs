//! Matches the rules against one sentence.
//!
//! Each rule is tried at most once at each token, and keeps one reading for each place at which it
//! can end. So the work grows at most with the cube of the sentence's length. Of two readings of
//! the same tokens, the one with fewer unknown words wins, and then the one that is listed first.

use super::formula::FormulaReader;
use super::meaning::Meaning;
use super::openings::classes;
use super::pattern::{Part, RuleId, Slot, Symbol};
use super::phrase::{Content, Phrase};
use super::rules::GRAMMAR;
use crate::derive::model::expr::Expr;
use crate::derive::text::{Token, stem};
use std::cmp::Reverse;
use std::rc::Rc;

// The score of a reading. It is better to cover a token than to skip it, even as an unknown word,
// and one long phrase is better than two short ones.
const TOKEN_SCORE: i32 = 10;
const UNKNOWN_WORD_COST: i32 = 4;
const NAME_AS_WORD_COST: i32 = 5;
const PHRASE_COST: i32 = 3;
/// Rules that are nested deeper than this match nothing, which keeps the recursion shallow.
const MAX_DEPTH: usize = 80;

/// One way to read the tokens from some place up to `end`.
#[derive(Clone)]
struct Reading {
    end: usize,
    cost: i32,
    phrases: Vec<Rc<Phrase>>,
}

impl Reading {
    fn empty(end: usize) -> Reading {
        Reading { end, cost: 0, phrases: Vec::new() }
    }

    fn followed_by(&self, mut next: Reading) -> Reading {
        if !self.phrases.is_empty() {
            let mut phrases = self.phrases.clone();
            phrases.append(&mut next.phrases);
            next.phrases = phrases;
        }
        Reading { cost: self.cost + next.cost, ..next }
    }
}

/// Adds a reading, unless one with the same end is as good. Returns whether it did.
fn keep(readings: &mut Vec<Reading>, new: Reading) -> bool {
    if readings.is_empty() {
        readings.push(new);
        return true;
    }
    match readings.binary_search_by_key(&Reverse(new.end), |known| Reverse(known.end)) {
        Ok(at) if readings[at].cost <= new.cost => return false,
        Ok(at) => readings[at] = new,
        Err(at) => readings.insert(at, new),
    }
    true
}

pub struct Parser<'a> {
    tokens: &'a [Token],
    symbols: Vec<Option<Symbol>>,
    classes: Vec<[usize; 2]>,
    /// The readings of each rule at each token, the longest first, once they are known.
    known: Vec<Vec<Option<Vec<Reading>>>>,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token]) -> Parser<'a> {
        // A parameter may be named by a word, such as `matrix`.
        let symbol = |token: &Token| {
            let as_word = || Some(Token::Word(stem(token.name()?).to_string()));
            GRAMMAR.symbols.get(token).or_else(|| GRAMMAR.symbols.get(&as_word()?)).copied()
        };
        let symbols: Vec<Option<Symbol>> = tokens.iter().map(symbol).collect();
        let classes =
            tokens.iter().zip(&symbols).map(|(token, symbol)| classes(token, *symbol)).collect();
        Parser { tokens, symbols, classes, known: vec![Vec::new(); GRAMMAR.rules.len()], depth: 0 }
    }

    /// Whether the rule matches from this token on.
    pub fn matches(&mut self, rule: &str, start: usize) -> bool {
        GRAMMAR.rule_ids.get(rule).is_some_and(|&id| !self.rule(id, start).is_empty())
    }

    /// The first token from which the rule matches.
    pub fn find(&mut self, rule: &str) -> Option<usize> {
        let id = *GRAMMAR.rule_ids.get(rule)?;
        (0..self.tokens.len()).find(|&start| !self.rule(id, start).is_empty())
    }

    /// Whether the rule matches anywhere.
    pub fn says(&mut self, rule: &str) -> bool {
        self.find(rule).is_some()
    }

    /// The phrases of this rule that together explain the most of the sentence, in their order.
    pub fn phrases(&mut self, rule: &str) -> Vec<Rc<Phrase>> {
        let Some(&id) = GRAMMAR.rule_ids.get(rule) else { return Vec::new() };
        // For each token, the best score from there on, and the reading that starts there for it.
        let mut best: Vec<(i32, Option<Reading>)> = vec![(0, None); self.tokens.len() + 1];
        for start in (0..self.tokens.len()).rev() {
            best[start] = (best[start + 1].0, None);
            for reading in self.rule(id, start).iter().rev() {
                let covered = (reading.end - start) as i32 * TOKEN_SCORE;
                let cost = reading.cost + PHRASE_COST * reading.phrases.len() as i32;
                let score = covered - cost + best[reading.end].0;
                if reading.end > start && score >= best[start].0 {
                    best[start] = (score, Some(reading.clone()));
                }
            }
        }
        let mut phrases = Vec::new();
        let mut at = 0;
        while let Some((_, reading)) = best.get_mut(at) {
            let reading = reading.take().unwrap_or(Reading::empty(at + 1));
            phrases.extend(reading.phrases);
            at = reading.end;
        }
        phrases
    }

    fn rule(&mut self, id: RuleId, start: usize) -> Vec<Reading> {
        let (openings, of_alternatives) = &GRAMMAR.openings[id];
        let next = self.classes.get(start).copied();
        if !openings.allow(next) || self.depth == MAX_DEPTH {
            return Vec::new();
        } else if let Some(Some(readings)) = self.known[id].get(start) {
            return readings.clone();
        }
        self.depth += 1;
        let mut readings = Vec::new();
        for (alternative, openings) in GRAMMAR.rules[id].iter().zip(of_alternatives) {
            if !openings.allow(next) {
                continue;
            }
            for mut reading in self.sequence(&alternative.parts, start) {
                if let Some(meaning) = alternative.meaning {
                    let parts = std::mem::take(&mut reading.phrases);
                    let content = Content::Text(alternative.text);
                    let phrase = Phrase { meaning, span: start..reading.end, parts, content };
                    reading.phrases.push(Rc::new(phrase));
                }
                keep(&mut readings, reading);
            }
        }
        self.depth -= 1;
        self.known[id].resize(self.tokens.len() + 1, None);
        self.known[id][start].insert(readings).clone()
    }

    fn sequence(&mut self, parts: &[Part], start: usize) -> Vec<Reading> {
        let [first, rest @ ..] = parts else { return vec![Reading::empty(start)] };
        let mut readings = self.part(first, start);
        for part in rest {
            if readings.is_empty() {
                break;
            }
            // The longest comes first, so a phrase belongs to the nearest one that can take it.
            for before in std::mem::take(&mut readings) {
                for next in self.part(part, before.end) {
                    keep(&mut readings, before.followed_by(next));
                }
            }
        }
        readings
    }

    fn part(&mut self, part: &Part, start: usize) -> Vec<Reading> {
        let ends_at =
            |end: usize, holds: bool| if holds { vec![Reading::empty(end)] } else { Vec::new() };
        match part {
            Part::Symbols(all) => match self.symbols.get(start) {
                Some(Some(next)) if all.contains(next) => {
                    let is_name = self.tokens[start].name().is_some_and(|name| name.len() > 2);
                    let cost = if is_name { NAME_AS_WORD_COST } else { 0 };
                    vec![Reading { cost, ..Reading::empty(start + 1) }]
                }
                _ => Vec::new(),
            },
            Part::Rule(id) => self.rule(*id, start),
            Part::Slot(slot) => self.slot(*slot, start).map_or(Vec::new(), |reading| vec![reading]),
            Part::Group(sequences) => {
                let mut readings = Vec::new();
                for sequence in sequences {
                    for reading in self.sequence(sequence, start) {
                        keep(&mut readings, reading);
                    }
                }
                readings
            }
            Part::Repeat(part) => self.repeated(part, start),
            Part::Ahead { part, is_wanted } => {
                ends_at(start, self.part(part, start).is_empty() != *is_wanted)
            }
            Part::Start => ends_at(start, start == 0),
            Part::End => ends_at(start, start == self.tokens.len()),
        }
    }

    fn repeated(&mut self, part: &Part, start: usize) -> Vec<Reading> {
        let mut readings = vec![Reading::empty(start)];
        let mut extended = 0;
        // The shortest is last. Once it has been extended, no other reading can reach its end.
        while let Some(before) = readings.iter().rev().nth(extended).cloned() {
            for next in self.part(part, before.end) {
                if next.end > before.end {
                    keep(&mut readings, before.followed_by(next));
                }
            }
            extended += 1;
        }
        readings
    }

    fn slot(&self, slot: Slot, start: usize) -> Option<Reading> {
        let mut reader = FormulaReader::new(self.tokens, start);
        let formula = |formula: Expr| (Meaning::Formula, Content::Formula(formula));
        let (meaning, content) = match (slot, self.tokens.get(start)?) {
            (Slot::Token, _) => return Some(Reading::empty(start + 1)),
            (Slot::Word, Token::Word(_)) => (Meaning::Word, Content::Text("")),
            (_, Token::Word(_)) => return None,
            (Slot::Sign, Token::Sign(sign)) => formula(Expr::Text(sign.to_string())),
            (Slot::Atom, _)
            | (Slot::Number, Token::Number(_))
            | (Slot::Quoted, Token::Quoted(_)) => formula(reader.atom()?),
            (Slot::Fraction, Token::Number(_)) => {
                formula(reader.atom().filter(|number| matches!(number, Expr::Real(_)))?)
            }
            (Slot::Formula, _) => formula(reader.expr()?),
            (Slot::Variable, _) => formula(reader.expr().filter(Expr::is_variable)?),
            (Slot::Run, _) => (Meaning::Run, Content::Run(reader.run()?)),
            (Slot::Chain, _) => (Meaning::Chain, Content::Chain(reader.chain()?)),
            _ => return None,
        };
        let end = reader.at.max(start + 1);
        let cost = if meaning == Meaning::Word { UNKNOWN_WORD_COST } else { 0 };
        let phrase = Phrase { meaning, span: start..end, parts: Vec::new(), content };
        Some(Reading { end, cost, phrases: vec![Rc::new(phrase)] })
    }
}
