//! The names that a statement bounds. Those are surely in the input, so a layout should have them.

use crate::derive::grammar::FormulaReader;
use crate::derive::model::expr::{Expr, Function, NodeId, Relation};
use crate::derive::model::layout::{Form, Layout, ValueType, is_running, spelling};
use crate::derive::text::{Sentence, Token};

/// A value without a name may take one from so many sentences after its own.
const NEAR_SENTENCES: usize = 2;

#[derive(Clone)]
pub struct Mention {
    pub spelling: String,
    /// Its sentence. The constraints are numbered after the Input section.
    pub sentence: usize,
    /// Whether it stands alone on a side of a comparison.
    pub is_bounded: bool,
    pub has_index: bool,
    pub may_be_text: bool,
}

impl Mention {
    pub fn new(name: &Expr, sentence: usize) -> Option<Mention> {
        let spelling = spelling(name).filter(|spelling| !is_running(name) || spelling == "k")?;
        let has_index = name.indices().iter().any(is_running);
        Some(Mention { spelling, sentence, is_bounded: false, has_index, may_be_text: true })
    }
}

/// The names that the comparisons among these tokens bound.
pub fn bounded_in(tokens: &[Token], sentence: usize) -> Vec<Mention> {
    let mut all = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let mut reader = FormulaReader::new(tokens, at);
        let chain = reader.attempt(FormulaReader::chain).unwrap_or_default();
        let bounds = chain.iter().filter(|comparison| comparison.relation != Relation::Equal);
        for side in bounds.flat_map(|comparison| [&comparison.left, &comparison.right]) {
            let may_be_text = side.is_call_of(Function::Bars);
            let name = if may_be_text { &side.operands()[0] } else { side };
            let bounded = |mention: Mention| Mention { is_bounded: true, may_be_text, ..mention };
            all.extend(Mention::new(name, sentence).map(bounded));
        }
        at = reader.at.max(at + 1);
    }
    all
}

pub fn bounded<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<Mention> {
    let of_sentence = |(number, sentence): (usize, &Sentence)| -> Vec<Mention> {
        sentence.parts().flat_map(|tokens| bounded_in(tokens, number)).collect()
    };
    sentences.enumerate().flat_map(of_sentence).collect()
}

impl Layout {
    /// Whether a node has this spelling, or is one of its family, as `x1` is of `x`.
    fn knows(&self, name: &str) -> bool {
        let mut spellings = self.nodes.iter().flat_map(|node| &node.spellings);
        let family = |spelling: &str| spelling.trim_end_matches(char::is_numeric).to_lowercase();
        !self.spelt(name).is_empty() || spellings.any(|spelling| family(spelling) == family(name))
    }

    /// Gives each value without a name the nearest one that belongs to nothing else. Returns how
    /// many took one.
    pub(super) fn adopt_names(&mut self, mentions: &[Mention]) -> usize {
        let mut count = 0;
        for id in self.ids() {
            let is_field =
                self.field_of(id) == id && matches!(self[id].form, Form::Value | Form::List(_));
            if is_field && self[id].spellings.is_empty() {
                let name = self.name_for(id, mentions).map(|mention| mention.spelling.clone());
                count += usize::from(name.is_some());
                self[id].spellings.extend(name);
            }
        }
        count
    }

    fn name_for<'a>(&self, id: NodeId, mentions: &'a [Mention]) -> Option<&'a Mention> {
        let sentence = self[id].place.as_ref()?.sentence;
        let value = &self[self.item(id).unwrap_or(id)];
        let is_text =
            matches!(value.value_type, ValueType::Text | ValueType::Letter) || value.seen.has_words;
        let has_index = self.is_list(id) || self.list_of(id).is_some();
        let is_near =
            |mention: &Mention| (sentence..=sentence + NEAR_SENTENCES).contains(&mention.sentence);
        let suits = |mention: &&Mention| {
            let is_number = |other: &Mention| {
                other.spelling == mention.spelling && other.is_bounded && !other.may_be_text
            };
            let is_of_type = !is_text
                || mention.has_index
                || mention.may_be_text && !mentions.iter().any(is_number);
            let is_in_reach = is_near(mention) || mention.is_bounded && mention.sentence > sentence;
            is_of_type && is_in_reach && !self.knows(&mention.spelling)
        };
        mentions.iter().filter(suits).min_by_key(|mention| {
            (
                !is_near(mention),
                mention.has_index && !has_index,
                !mention.is_bounded,
                mention.sentence,
            )
        })
    }

    /// How many of the bounded names it has no node for.
    pub(super) fn unexplained(&self, mentions: &[Mention]) -> usize {
        let lacking =
            mentions.iter().filter(|mention| mention.is_bounded && !self.knows(&mention.spelling));
        let mut names: Vec<&str> = lacking.map(|mention| mention.spelling.as_str()).collect();
        // A longer name may be a product, such as `nm`.
        names.retain(|name| !name.chars().all(|letter| self.knows(&letter.to_string())));
        names.sort_unstable();
        names.dedup();
        names.len()
    }
}
