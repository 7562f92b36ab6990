//! Reads the tables of `english/` into rules. `english/mod.rs` explains their notation.

use super::openings::{Finder, Openings};
use super::pattern::{Alternative, Part, RuleId, Slot, Symbol};
use crate::derive::english;
use crate::derive::text::Token;
use std::collections::HashMap;
use std::sync::LazyLock;

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::new);

#[derive(Default)]
pub struct Grammar {
    /// The alternatives of each rule.
    pub rules: Vec<Vec<Alternative>>,
    /// Of each rule, and then of each of its alternatives.
    pub openings: Vec<(Openings, Vec<Openings>)>,
    pub rule_ids: HashMap<&'static str, RuleId>,
    pub symbols: HashMap<Token, Symbol>,
}

const SLOTS: [(&str, Slot); 11] = [
    ("<formula>", Slot::Formula),
    ("<atom>", Slot::Atom),
    ("<variable>", Slot::Variable),
    ("<run>", Slot::Run),
    ("<chain>", Slot::Chain),
    ("<number>", Slot::Number),
    ("<fraction>", Slot::Fraction),
    ("<quoted>", Slot::Quoted),
    ("<sign>", Slot::Sign),
    ("<any-word>", Slot::Word),
    ("<any>", Slot::Token),
];

type Words<'a> = &'a mut dyn Iterator<Item = &'static str>;

impl Grammar {
    fn new() -> Grammar {
        let mut grammar = Grammar::default();
        for (name, lines) in english::rules() {
            let id = grammar.rule_id(name);
            for line in lines {
                let (pattern, result) = line.split_once(" -> ").unwrap_or((line, ""));
                let (meaning, text) = result.split_once(' ').unwrap_or((result, ""));
                let meaning = serde_json::from_value(meaning.into()).ok();
                let text = text.trim_matches('"');
                let sequences = grammar.sequences(&mut pattern.split_whitespace());
                let alternatives =
                    sequences.into_iter().map(|parts| Alternative { parts, meaning, text });
                grammar.rules[id].extend(alternatives);
            }
        }
        let mut finder = Finder::new(&grammar.rules);
        let openings = grammar.rules.iter().enumerate().map(|(id, alternatives)| {
            let each = alternatives
                .iter()
                .map(|alternative| finder.of_sequence(&alternative.parts))
                .collect();
            (finder.of_rule(id), each)
        });
        Grammar { openings: openings.collect(), ..grammar }
    }

    fn rule_id(&mut self, name: &'static str) -> RuleId {
        let id = *self.rule_ids.entry(name).or_insert(self.rules.len());
        self.rules.resize_with(self.rule_ids.len(), Vec::new);
        id
    }

    /// Reads the sequences between bars, up to a closing bracket.
    fn sequences(&mut self, words: Words) -> Vec<Vec<Part>> {
        let mut finished = Vec::new();
        let mut parts = Vec::new();
        while let Some(word) = words.next().filter(|word| ![")", "]", "}"].contains(word)) {
            match word {
                "|" => finished.push(std::mem::take(&mut parts)),
                _ => parts.push(self.part(word, words)),
            }
        }
        finished.push(parts);
        finished
    }

    fn part(&mut self, word: &'static str, words: Words) -> Part {
        let optional = |part: Part| Part::Group(vec![vec![part], Vec::new()]);
        let repeated = |part: Part| Part::Repeat(Box::new(part));
        let but_first = &word[word.ceil_char_boundary(1)..];
        let but_last = &word[..word.floor_char_boundary(word.len() - 1)];
        match word {
            "(" => Part::Group(self.sequences(words)),
            "[" => optional(Part::Group(self.sequences(words))),
            "{" => repeated(Part::Group(self.sequences(words))),
            "^" => Part::Start,
            "$" => Part::End,
            "..." => repeated(Part::Slot(Slot::Token)),
            "~" => Part::Rule(self.rule_id("<few-words>")),
            _ if word.starts_with(['!', '&']) => {
                let part = Box::new(self.part(but_first, words));
                Part::Ahead { part, is_wanted: word.starts_with('&') }
            }
            _ if word.ends_with('?') => optional(self.part(but_last, words)),
            _ if word.ends_with('*') => repeated(self.part(but_last, words)),
            _ if word.starts_with('<') && word.ends_with('>') && !word.contains('/') => {
                match SLOTS.iter().find(|(name, _)| *name == word) {
                    Some(&(_, slot)) => Part::Slot(slot),
                    None => Part::Rule(self.rule_id(word)),
                }
            }
            "'/'" => Part::Symbols(vec![self.symbol(word)]),
            _ => Part::Symbols(word.split('/').map(|text| self.symbol(text)).collect()),
        }
    }

    fn symbol(&mut self, text: &str) -> Symbol {
        let next = self.symbols.len();
        *self.symbols.entry(Token::from_table(text)).or_insert(next)
    }
}

#[cfg(test)]
mod tests {
    use super::super::meaning::Meaning;
    use super::*;

    #[test]
    fn every_rule_that_the_tables_use_is_defined() {
        let mut names = GRAMMAR.rule_ids.iter();
        assert_eq!(names.find(|(_, id)| GRAMMAR.rules[**id].is_empty()), None);
    }

    #[test]
    fn no_two_rules_have_one_name() {
        assert_eq!(english::rules().count(), GRAMMAR.rules.len());
    }

    #[test]
    fn every_meaning_that_the_tables_name_exists() {
        let lines = english::rules().flat_map(|(_, lines)| lines);
        for (_, result) in lines.filter_map(|line| line.split_once(" -> ")) {
            let name = result.split(' ').next().unwrap();
            assert!(serde_json::from_value::<Meaning>(name.into()).is_ok(), "{name}");
        }
    }
}
