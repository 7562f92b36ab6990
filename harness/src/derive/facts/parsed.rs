//! The clauses of a sentence or of an aside. They do not depend on the layout, so they are found
//! only once.

use crate::derive::grammar::{Meaning, Parser, Phrase};
use crate::derive::text::Token;
use std::rc::Rc;

pub struct Parsed<'a> {
    pub tokens: &'a [Token],
    pub clauses: Vec<Rc<Phrase>>,
    /// For each token, whether it may restrict the input.
    pub is_cue: Vec<bool>,
    /// For each token, whether it adds nothing.
    pub is_filler: Vec<bool>,
    pub is_example: bool,
    /// The token from which the sentence is a guarantee.
    pub promise: Option<usize>,
    /// Each with the number of tokens before it.
    pub asides: Vec<(usize, Parsed<'a>)>,
}

impl<'a> Parsed<'a> {
    /// `cue` is the rule for the words that may restrict.
    pub fn new(tokens: &'a [Token], asides: &'a [(usize, Vec<Token>)], cue: &str) -> Parsed<'a> {
        let mut parser = Parser::new(tokens);
        let [mut is_cue, is_cue_in_gloss, is_filler] = [cue, "<cue-in-gloss>", "<filler>"]
            .map(|rule| Vec::from_iter((0..tokens.len()).map(|at| parser.matches(rule, at))));
        for gloss in parser.phrases("<meaning-of-value>") {
            gloss.span.clone().for_each(|at| is_cue[at] &= is_cue_in_gloss[at]);
        }
        Parsed {
            tokens,
            is_cue,
            is_filler,
            is_example: parser.matches("<example>", 0),
            promise: parser.find("<promise>"),
            clauses: parser.phrases("<clause>"),
            asides: asides.iter().map(|(at, aside)| (*at, Parsed::new(aside, &[], cue))).collect(),
        }
    }

    /// The comparisons that it opens with.
    pub fn opening_chain(&self) -> Option<&Phrase> {
        let first = self.clauses.first()?;
        (first.meaning == Meaning::Chain && first.span.start == 0).then_some(first)
    }

    /// The comparisons that are all of it.
    pub fn only_chain(&self) -> Option<&Phrase> {
        self.opening_chain().filter(|chain| chain.span.end == self.tokens.len())
    }

    /// Keeps what a story guarantees, and what it says is given before it turns to the task.
    pub fn keep_given(&mut self, is_all_given: bool) {
        let mut parser = Parser::new(self.tokens);
        let promise = self.promise.unwrap_or(self.tokens.len());
        let start = if is_all_given { 0 } else { parser.find("<given>").unwrap_or(promise) };
        let end = (start..promise).find(|&at| parser.matches("<task>", at)).unwrap_or(promise);
        self.clauses.retain(|clause| {
            start < clause.span.end && clause.span.start < end || promise < clause.span.end
        });
        self.asides.retain(|(at, _)| (start..=end).contains(at) || promise < *at);
    }
}
