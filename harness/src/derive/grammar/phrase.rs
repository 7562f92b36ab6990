//! A part of a sentence that a rule has matched.

use super::formula::Run;
use super::meaning::{Meaning, Noun};
use crate::derive::model::expr::{Comparison, Expr};
use std::ops::Range;
use std::rc::Rc;

#[derive(Debug)]
pub struct Phrase {
    pub meaning: Meaning,
    /// The tokens that it covers.
    pub span: Range<usize>,
    /// The phrases inside it that have a meaning of their own.
    pub parts: Vec<Rc<Phrase>>,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    /// What the table gives after the meaning, if anything.
    Text(&'static str),
    Formula(Expr),
    Run(Run),
    Chain(Vec<Comparison>),
}

impl Phrase {
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Phrase> {
        self.parts.iter().map(Rc::as_ref)
    }

    pub fn all(&self, meaning: Meaning) -> impl Iterator<Item = &Phrase> {
        self.children().filter(move |part| part.meaning == meaning)
    }

    /// The adjectives of a noun phrase, or the predicates of a statement.
    pub fn properties(&self) -> impl Iterator<Item = &Phrase> {
        self.children().filter(|part| part.meaning.is_property())
    }

    pub fn part(&self, meaning: Meaning) -> Option<&Phrase> {
        self.all(meaning).next()
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.part(meaning).is_some()
    }

    /// Itself, its parts, their parts and so on.
    pub fn descendants(&self) -> Vec<&Phrase> {
        let mut all = vec![self];
        all.extend(self.parts.iter().flat_map(|part| part.descendants()));
        all
    }

    /// Whether it or any of its descendants has this meaning.
    pub fn has_inside(&self, meaning: Meaning) -> bool {
        self.meaning == meaning || self.children().any(|part| part.has_inside(meaning))
    }

    pub fn text(&self) -> &'static str {
        if let Content::Text(text) = self.content { text } else { "" }
    }

    /// The formula that it is or holds. That of a run is its general element. A table may give a
    /// number in place of a formula, as for "twice".
    pub fn formula(&self) -> Option<Expr> {
        match &self.content {
            Content::Formula(formula) => Some(formula.clone()),
            Content::Run(run) => Some(run.each.clone()),
            Content::Text("") => self.part(Meaning::Formula)?.formula(),
            Content::Text(number) => number.parse().ok().map(Expr::Whole),
            Content::Chain(_) => None,
        }
    }

    pub fn formulas(&self) -> Vec<Expr> {
        self.all(Meaning::Formula).filter_map(Phrase::formula).collect()
    }

    pub fn run(&self) -> Option<&Run> {
        if let Content::Run(run) = &self.content { Some(run) } else { None }
    }

    pub fn chain(&self) -> &[Comparison] {
        if let Content::Chain(chain) = &self.content { chain } else { &[] }
    }

    /// The nouns of a noun phrase. In "integer array", the last is the main one.
    pub fn nouns(&self) -> Vec<Noun> {
        self.children().filter_map(|part| part.meaning.noun()).collect()
    }

    /// The main noun of a noun phrase, unless that is a word that the tables do not know.
    pub fn noun(&self) -> Option<Noun> {
        let is_noun = |part: &&Phrase| matches!(part.meaning, Meaning::Noun(_) | Meaning::Word);
        self.children().rfind(is_noun)?.meaning.noun()
    }

    /// The names of a noun phrase. Each is a formula or a run.
    pub fn names(&self) -> impl Iterator<Item = &Phrase> {
        self.all(Meaning::Names).flat_map(Phrase::children)
    }
}
