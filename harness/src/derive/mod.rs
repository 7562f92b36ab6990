//! Reads a statement's sentences by rules: the input description, and how answers are compared.
//!
//! ```text
//! prose ── text ─→ sentences ── grammar ─→ phrases ─┬─ layout ─→ layout ─┬─ emit ─→ description
//!                                  ↑                ├─ facts ──→ facts ──┘
//!                               english             └─ answers ─→ rules for comparing
//! ```
//!
//! A fact stays only if it can be said, the samples fit it, and inputs can still be made. The
//! sentence of any other is unread.

mod answers;
mod emit;
mod english;
mod facts;
mod grammar;
mod layout;
mod model;
mod text;

pub use answers::{Rule, Ruling, Wording};
pub use model::gap::Gap;

use crate::description::{Aim, Description, Plan};
use crate::leetcode::Signature;
use facts::Claim;
use grammar::Parser;
use layout::{Accounts, Found};
use model::fact::Fact;
use model::layout::Layout;
use model::section::Section;
use text::{Notation, Sentence};

/// A section that is longer is no problem's.
const MAX_SENTENCES: usize = 200;
const MAX_TOKENS: usize = 3000;
const MAX_NODES: usize = 200;
/// A description whose smallest inputs hold more values is not tried out.
const LARGEST_TRIAL: u64 = 100_000;
/// Past so many, the sentences of further facts are unread.
const MAX_FACTS: usize = 150;

/// A statement's sections. Each paragraph, list item or row of a code block is one line.
#[derive(Default)]
pub struct Prose {
    pub story: String,
    pub input: String,
    pub output: String,
    pub constraints: String,
    pub notes: String,
}

pub struct Derived {
    /// As it is printed.
    pub input: String,
    pub gaps: Vec<Gap>,
}

/// Why there is no description.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    NoStatement,
    Interactive,
    NoSignature,
    /// No description has the type of some parameter.
    UnknownType,
    TooLong,
    /// No line of the input was understood.
    NoFormat,
    /// No reading of the format accounts for the samples.
    Misfit,
}

/// The sentences of each section.
struct Sentences {
    input: Vec<Sentence>,
    constraints: Vec<Sentence>,
    story: Vec<Sentence>,
    output: Vec<Sentence>,
    notes: Vec<Sentence>,
}

fn is_too_long(section: &[Sentence]) -> bool {
    section.len() > MAX_SENTENCES
        || section.iter().flat_map(Sentence::parts).flatten().count() > MAX_TOKENS
}

impl Sentences {
    fn new(prose: &Prose, notation: &Notation) -> Sentences {
        let sections =
            [&prose.input, &prose.constraints, &prose.story, &prose.output, &prose.notes];
        let [mut input, constraints, story, mut output, mut notes] =
            text::sentences(sections.map(String::as_str), notation);
        // The format in which a contestant may submit a test is another one.
        let is_of_hacks = |sentence: &Sentence| Parser::new(&sentence.tokens).matches("<hacks>", 0);
        input.truncate(input.iter().position(is_of_hacks).unwrap_or(input.len()));
        output.truncate(MAX_SENTENCES);
        notes.truncate(MAX_SENTENCES);
        Sentences { input, constraints, story, output, notes }
    }

    fn accounts(&self) -> Accounts {
        Accounts::new(&self.input, &self.constraints, &self.story)
    }

    fn layout(&self, signature: Option<&Signature>, samples: &[&str]) -> Result<Found, Obstacle> {
        let sure = |layout: Layout| Found { layout, has_rival: false, passed_over: Vec::new() };
        let found = match signature {
            Some(signature) => {
                let sentences = self.story.iter().chain(&self.constraints);
                layout::from_signature(signature, sentences, samples)
                    .map(sure)
                    .ok_or(Obstacle::UnknownType)?
            }
            None if samples.is_empty() => {
                self.accounts().without_samples().map(sure).ok_or(Obstacle::NoFormat)?
            }
            None => {
                let accounts = self.accounts();
                let obstacle =
                    if accounts.is_empty() { Obstacle::NoFormat } else { Obstacle::Misfit };
                accounts.best_fit(samples).ok_or(obstacle)?
            }
        };
        Some(found).filter(|found| found.layout.nodes.len() <= MAX_NODES).ok_or(Obstacle::TooLong)
    }

    /// Those of the Input section come first, so that they keep their numbers.
    fn by_section(&self) -> Vec<(Section, &Sentence)> {
        let sections = [
            (Section::Input, &self.input),
            (Section::Constraints, &self.constraints),
            (Section::Story, &self.story),
            (Section::Output, &self.output),
            (Section::Notes, &self.notes),
        ];
        sections
            .into_iter()
            .flat_map(|(section, all)| all.iter().map(move |sentence| (section, sentence)))
            .collect()
    }
}

/// How many of the text's lines that hold anything are an input, if the format leaves no doubt.
pub fn input_length(prose: &Prose, text: &str) -> Option<usize> {
    let sentences = Sentences::new(prose, &Notation::default());
    (!is_too_long(&sentences.input)).then(|| sentences.accounts().input_length(text))?
}

/// How many lines the answer has to an input that starts so, if the Output section leaves no doubt.
pub fn answer_length(prose: &Prose, first_line: &str) -> Option<usize> {
    answers::length(&Sentences::new(prose, &Notation::default()).by_section(), first_line)
}

/// What the statement says of its output. `is_of_function` says that it is in LeetCode's style.
pub fn wording(prose: &Prose, is_of_function: bool) -> Wording {
    let notation = Notation { has_code_formulas: is_of_function, ..Notation::default() };
    answers::wording(&Sentences::new(prose, &notation).by_section())
}

pub fn describe(
    prose: &Prose,
    signature: Option<&Signature>,
    samples: &[&str],
) -> Result<Derived, Obstacle> {
    let parameters = signature.map(layout::parameter_names).unwrap_or_default();
    let notation = Notation { parameters, has_code_formulas: signature.is_some() };
    let sentences = Sentences::new(prose, &notation);
    if [&sentences.input, &sentences.constraints, &sentences.story]
        .into_iter()
        .any(|all| is_too_long(all))
    {
        return Err(Obstacle::TooLong);
    }
    let Found { mut layout, has_rival, passed_over } = sentences.layout(signature, samples)?;
    let sentences = sentences.by_section();
    let (claims, mut unread) = facts::claims(&mut layout, &sentences);
    let trial = Trial { layout: &layout, signature, samples };
    let (Derived { input, gaps: guesses }, dropped) =
        trial.with_most_claims(&claims).ok_or(Obstacle::Misfit)?;
    unread.extend(dropped.iter().filter(|claim| claim.restricts).map(|claim| claim.sentence));
    unread.extend(passed_over);
    unread.sort_unstable();
    unread.dedup();
    let mut gaps: Vec<Gap> =
        unread.into_iter().map(|number| Gap::Unread(sentences[number].1.text.clone())).collect();
    gaps.extend(guesses);
    gaps.extend(has_rival.then_some(Gap::RivalFormat));
    gaps.extend(samples.is_empty().then_some(Gap::NoSample));
    Ok(Derived { input, gaps })
}

/// Tries descriptions of one layout against the samples.
struct Trial<'a> {
    layout: &'a Layout,
    signature: Option<&'a Signature>,
    samples: &'a [&'a str],
}

impl Trial<'_> {
    /// The description with as many of the claims as it can have, and the others.
    fn with_most_claims<'c>(&self, claims: &'c [Claim]) -> Option<(Derived, Vec<&'c Claim>)> {
        let mut dropped: Vec<&Claim> = claims.iter().collect();
        if let Some(derived) = self.attempt(&dropped) {
            return Some((derived, Vec::new()));
        }
        let mut kept: Vec<&Claim> = Vec::new();
        let mut best = self.attempt(&kept);
        // One claim may need another that comes after it.
        for _ in 0..2 {
            dropped.retain(|&claim| {
                let Some(better) = self.attempt(&[&kept[..], &[claim]].concat()) else {
                    return true;
                };
                kept.push(claim);
                best = Some(better);
                false
            });
        }
        Some((best?, dropped))
    }

    fn attempt(&self, claims: &[&Claim]) -> Option<Derived> {
        let facts: Vec<Fact> = claims.iter().flat_map(|claim| claim.facts.clone()).collect();
        (facts.len() <= MAX_FACTS).then_some(())?;
        let raggedness: &[bool] =
            if self.layout.is_of_parameters { &[false, true] } else { &[false] };
        raggedness.iter().find_map(|&is_ragged| {
            let (tree, gaps) = emit::emit(self.layout, &facts, is_ragged)?;
            let input = tree.to_string();
            // What is stored is the text, so that has to say the same.
            let description = Description::parse(&input).ok()?;
            self.works(&description).then_some(Derived { input, gaps })
        })
    }

    /// Whether the samples fit it, and it makes inputs.
    fn works(&self, description: &Description) -> bool {
        let fits = |input: &str| {
            description.read(&input.into(), self.signature).is_ok_and(|reading| reading.is_ok())
        };
        let makes_inputs = || {
            let made = description.generate(Plan { size: 5, bits: 8, aim: Aim::Varied }, 1).ok();
            made.and_then(|made| description.write(&made, self.signature).ok())
                .is_some_and(|input| fits(&input))
        };
        description.check_size().is_ok()
            && self.samples.iter().all(|sample| fits(sample))
            && (description.values_within(1) > LARGEST_TRIAL || makes_inputs())
    }
}
