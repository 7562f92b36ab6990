//! Finds what the statement's own words stand for, where it explains them.
//!
//! After "n — the number of monsters", "the total number of monsters" is the sum of `n`. After
//! "`#` is a wall", "at least one wall" counts that letter.

use super::context::Context;
use crate::base::text::folded;
use crate::derive::grammar::{Meaning, Parser, Phrase};
use crate::derive::model::expr::{Expr, NodeId};
use crate::derive::model::layout::{ROOT, spelling};
use crate::derive::text::{Sentence, Token, stem};

/// A name, and what it is said to be.
struct Entry<'a> {
    nodes: Vec<NodeId>,
    words: &'a [Token],
    /// Whether it is the number of what the words name.
    is_count: bool,
}

/// The one thing among these, if they all agree.
fn agreed<T: PartialEq>(mut all: Vec<T>) -> Option<T> {
    all.dedup();
    all.pop().filter(|_| all.is_empty())
}

impl<'a> Context<'a> {
    /// The words that set a noun phrase apart: its unknown words, or else its noun.
    fn words_of(&self, thing: &Phrase) -> Vec<&'a Token> {
        let token = |part: &Phrase| &self.tokens[part.span.start];
        let unknown: Vec<&Token> = thing.all(Meaning::Word).map(token).collect();
        let nouns = thing.parts.iter().filter(|part| matches!(part.meaning, Meaning::Noun(_)));
        if unknown.is_empty() { nouns.map(|noun| token(noun)).collect() } else { unknown }
    }

    /// The other sentences that have all these words, each with its number.
    fn sentences_with(&self, words: &[&Token]) -> Vec<(usize, &'a Sentence)> {
        let has_all = |sentence: &Sentence| {
            words.iter().all(|word| sentence.parts().any(|tokens| tokens.contains(word)))
        };
        let all = self.page.sentences.iter().enumerate();
        all.filter(|(number, sentence)| {
            *number != self.sentence && !words.is_empty() && has_all(sentence)
        })
        .collect()
    }

    fn entries(&self, number: usize, sentence: &'a Sentence) -> Vec<Entry<'a>> {
        let layout = self.layout;
        let there = Context { sentence: number, ..self.clone() };
        let placed = there.placed();
        let mut parser = Parser::new(&sentence.tokens);
        let mut entries = Vec::new();
        for explanation in
            self.page.explanations[number].get_or_init(|| parser.phrases("<explanation>"))
        {
            let names: Vec<Expr> = explanation.names().filter_map(Phrase::formula).collect();
            let glosses: Vec<&Phrase> = explanation.all(Meaning::Gloss).collect();
            let Some((first, last)) = glosses.first().zip(glosses.last()) else { continue };
            let is_count = explanation.meaning == Meaning::Count
                || parser.matches("<amount-word>", first.span.start);
            for (place, name) in names.iter().enumerate() {
                let span = if glosses.len() == names.len() {
                    glosses[place].span.clone()
                } else {
                    first.span.start..last.span.end
                };
                let mut nodes = spelling(name).map(|name| layout.spelt(&name)).unwrap_or_default();
                if nodes.iter().any(|&id| there.place_of(id).is_some()) {
                    nodes.retain(|&id| there.place_of(id).is_some());
                }
                entries.push(Entry { nodes, words: &sentence.tokens[span], is_count });
            }
        }
        // A value without a name is what its whole sentence speaks of.
        if let [only] = placed[..]
            && layout[layout.field_of(only)].spellings.is_empty()
        {
            entries.push(Entry { nodes: vec![only], words: &sentence.tokens, is_count: false });
        }
        entries.retain(|entry| !entry.nodes.is_empty());
        entries
    }

    /// The nodes of the entries that have all the words of this noun phrase.
    fn looked_up(&self, thing: &Phrase, is_count: bool) -> Option<Vec<NodeId>> {
        let words = self.words_of(thing);
        let of_sentence = |(number, sentence): (usize, &'a Sentence)| {
            let mut entries = self.entries(number, sentence);
            entries.retain(|entry| {
                entry.is_count == is_count && words.iter().all(|word| entry.words.contains(word))
            });
            entries.into_iter().map(|entry| entry.nodes)
        };
        let mut sentences = self.sentences_with(&words);
        // The Input section does not speak of what it has yet to bring in.
        let is_later = |number: usize| {
            let mut places = self.layout.nodes.iter().flat_map(|node| &node.place);
            self.is_in_input()
                && number > self.sentence
                && places.any(|place| place.sentence == number)
        };
        sentences.retain(|(number, _)| !is_later(*number));
        agreed(sentences.into_iter().flat_map(of_sentence).collect())
    }

    /// The nodes that a noun phrase such as "the weights" stands for.
    pub fn explained_by(&self, thing: &Phrase) -> Option<Vec<NodeId>> {
        let layout = self.layout;
        let is_parameter = |&id: &NodeId| {
            let is_called = |word: &&Token| {
                layout[id].spellings.iter().any(|name| Some(stem(&folded(name))) == word.word())
            };
            layout.is_of_parameters && self.words_of(thing).iter().all(is_called)
        };
        let parameters: Vec<NodeId> = layout.ids().filter(is_parameter).collect();
        Some(parameters).filter(|all| !all.is_empty()).or_else(|| self.looked_up(thing, false))
    }

    /// The number that says how many of this thing there are.
    pub fn counter_of(&self, thing: &Phrase) -> Option<NodeId> {
        agreed(self.looked_up(thing, true)?).filter(|&id| self.layout.is_number(id))
    }

    /// The value that a noun phrase such as "black cell" stands for, and the node that has it.
    pub fn legend(&self, thing: &Phrase) -> Option<(NodeId, Expr)> {
        let words = self.words_of(thing);
        let mut found = Vec::new();
        for (_, sentence) in self.sentences_with(&words) {
            let mut tokens = sentence.tokens.clone();
            for (at, aside) in sentence.asides.iter().rev() {
                if !aside.iter().any(|token| token.is_sign("≤<")) {
                    tokens.splice(*at..*at, aside.iter().cloned());
                }
            }
            let mut parser = Parser::new(&tokens);
            let places: Vec<usize> = (0..tokens.len()).collect();
            let breaks: Vec<bool> =
                places.iter().map(|&at| parser.matches("<legend-break>", at)).collect();
            for entry in places.split(|&at| breaks[at]) {
                let has_words =
                    words.iter().all(|word| entry.iter().any(|&at| tokens[at] == **word));
                if has_words && !entry.iter().any(|&at| parser.matches("<negation>", at)) {
                    let values =
                        entry.iter().filter_map(|&at| self.legend_value(&tokens, at, &mut parser));
                    found.extend(agreed(values.collect()));
                }
            }
        }
        agreed(found)
    }

    /// The token as a value of the one list, string or grid that may hold it.
    fn legend_value(
        &self,
        tokens: &[Token],
        at: usize,
        parser: &mut Parser,
    ) -> Option<(NodeId, Expr)> {
        let layout = self.layout;
        let is_explained = parser.matches("<legend-verb>", at + 1)
            || at > 0 && parser.matches("<legend-verb>", at - 1);
        let text = match &tokens[at] {
            Token::Quoted(text) => text.clone(),
            Token::Number(text) | Token::Name(text) if is_explained => text.clone(),
            Token::Sign(sign) if is_explained && "#.*@?".contains(*sign) => sign.to_string(),
            _ => return None,
        };
        let letter: char = text.parse().ok()?;
        let may_hold = |&id: &NodeId| {
            let seen = &layout[id].seen;
            let is_small_list = layout.list_of(id).is_some()
                && seen.values.is_some_and(|(least, most)| least <= 0.0 && most <= 3.0);
            seen.letters.contains(&letter) && (layout.is_text(id) || is_small_list)
        };
        let node = agreed(layout.values_in(ROOT).into_iter().filter(may_hold).collect())?;
        let number = text.parse().ok().filter(|_| !layout.is_text(node));
        Some((node, number.map_or(Expr::Text(text), Expr::Whole)))
    }
}
