//! Derives the input description from a statement's words, by rules.
//!
//! ```text
//! prose ── words ─→ sentences ─┬─ picture, lines ─→ steps ── fit ─→ layout ──┐
//!        signature ── parameters ──────────────────────────────────↗    │    ├─ write ─→ description
//!                              └─ clauses (phrases/) ──────────────→ facts ──┘
//! ```
//!
//! A fact stays only if it can be said, the samples fit it, and inputs can still be made. The
//! sentence of any other is unread.

mod emit;
mod facts;
mod grammar;
mod layout;
mod model;
mod phrases;
mod text;

use crate::description::{Aim, Description, Plan};
use crate::leetcode::Signature;
use facts::Fact;
use facts::claims;
use facts::claims::{Claim, Section};
use grammar::pattern;
use layout::steps::Step;
use layout::{fit, lines, parameters, picture, steps};
use model::layout::Layout;
use text::words::{Lexicon, Sentence};

/// A section that is longer is no problem's.
const MAX_SENTENCES: usize = 200;
const MAX_TOKENS: usize = 3000;
const MAX_THINGS: usize = 200;
/// A description whose smallest inputs hold more values is not tried out.
const LARGEST_TRIAL: u64 = 100_000;
/// Past so many, the sentences of further facts are unread.
const MAX_FACTS: usize = 150;

/// A statement's sections. Each paragraph, list item or row of a code block is one line.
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

/// Why a description may allow too much, or too little.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    /// This sentence may restrict the input.
    Unread(String),
    /// The samples stand in for these two.
    NoBound {
        name: String,
        is_length: bool,
    },
    NoLetters(String),
    NoSample,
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
    rest: Vec<Sentence>,
}

impl Sentences {
    fn new(prose: &Prose, signature: Option<&Signature>) -> Result<Sentences, Obstacle> {
        let lexicon = Lexicon {
            names: signature.map(parameters::names).unwrap_or_default(),
            has_code_formulas: signature.is_some(),
        };
        let of = |text: &str| {
            Some(lexicon.sentences(text))
                .filter(|all| {
                    all.len() <= MAX_SENTENCES
                        && all.iter().flat_map(Sentence::parts).flatten().count() <= MAX_TOKENS
                })
                .ok_or(Obstacle::TooLong)
        };
        let rest = [&prose.output, &prose.notes].into_iter().flat_map(|text| text.lines()).filter(
            |line| ["uarant", "assume", "In all tests"].iter().any(|word| line.contains(word)),
        );
        Ok(Sentences {
            input: of(&prose.input)?,
            constraints: of(&prose.constraints)?,
            story: of(&prose.story)?,
            rest: of(&rest.collect::<Vec<_>>().join("\n\n"))?,
        })
    }

    /// Each account of the lines, the likelier first, with whether all of it was understood.
    fn accounts(&self) -> Vec<(Vec<Step>, bool)> {
        let all = self.input.iter().chain(&self.constraints);
        let bounded: Vec<String> =
            all.flat_map(Sentence::parts).flat_map(lines::bounded_names).collect();
        let worded = lines::lines(&self.input, &self.story, &bounded);
        let drawn = picture::picture(&self.input, &self.story).map(|steps| (steps, true));
        let all = drawn.into_iter().chain([(worded.steps, worded.is_whole)]);
        all.filter(|(steps, _)| (1..MAX_THINGS / 2).contains(&steps.len())).collect()
    }

    fn layout(&self, signature: Option<&Signature>, samples: &[&str]) -> Result<Layout, Obstacle> {
        if let Some(signature) = signature {
            let all: Vec<&Sentence> = self.story.iter().chain(&self.constraints).collect();
            let layout =
                parameters::parameters(signature, &all, samples).ok_or(Obstacle::UnknownType)?;
            return Some(layout)
                .filter(|own| own.things.len() <= MAX_THINGS)
                .ok_or(Obstacle::TooLong);
        }
        let mut accounts = self.accounts();
        accounts.retain(|(_, is_whole)| *is_whole || !samples.is_empty());
        let mut readings = accounts.iter().flat_map(|(steps, _)| steps::readings(steps)).flatten();
        let layout = readings.find_map(|layout| fit::fitted(layout, samples));
        let mut layout = layout.ok_or(if accounts.is_empty() {
            Obstacle::NoFormat
        } else {
            Obstacle::Misfit
        })?;
        layout.settle_kinds();
        Ok(layout)
    }
}

/// How many of the text's lines that hold anything are an input, if the format leaves no doubt.
pub fn input_length(prose: &Prose, text: &str) -> Option<usize> {
    let (steps, _) = Sentences::new(prose, None)
        .ok()?
        .accounts()
        .into_iter()
        .next()
        .filter(|(_, is_whole)| *is_whole)?;
    fit::lines_taken(steps::readings(&steps).next()??, text)
}

/// How many lines the answer has to an input that starts so, if the Output section leaves no doubt.
pub fn answer_length(prose: &Prose, first_line: &str) -> Option<usize> {
    let sentences = Lexicon::default().sentences(&prose.output);
    let says = |phrases: &[&str]| {
        phrases.iter().any(|own| {
            sentences
                .iter()
                .take(MAX_SENTENCES)
                .any(|sentence| pattern::Pattern::new(own).is_in(&sentence.tokens))
        })
    };
    if says(phrases::LONG_ANSWERS) || !says(phrases::SHORT_ANSWERS) {
        None
    } else if says(phrases::ANSWER_PER_TEST) {
        first_line.trim().parse().ok().filter(|_| prose.input.contains("test"))
    } else {
        (!prose.input.contains("test")).then_some(1)
    }
}

pub fn describe(
    prose: &Prose,
    signature: Option<&Signature>,
    samples: &[&str],
) -> Result<Derived, Obstacle> {
    let sentences = Sentences::new(prose, signature)?;
    let mut layout = sentences.layout(signature, samples)?;
    let sections = [
        (Section::Input, &sentences.input),
        (Section::Constraints, &sentences.constraints),
        (Section::Story, &sentences.story),
        (Section::Rest, &sentences.rest),
    ];
    let sentences: Vec<(Section, &Sentence)> =
        sections.iter().flat_map(|(source, all)| all.iter().map(|own| (*source, own))).collect();
    let (claims, mut unread) = claims::claims(&mut layout, &sentences);
    let attempt = |claims: &[&Claim]| {
        let facts: Vec<Fact> = claims.iter().flat_map(|own| own.facts.clone()).collect();
        (facts.len() <= MAX_FACTS).then_some(())?;
        [false, true].into_iter().take(1 + usize::from(layout.is_of_values)).find_map(|is_ragged| {
            let (text, gaps) = emit::write(&layout, &facts, is_ragged)?;
            Some(Derived { input: tried(&text, signature, samples)?, gaps })
        })
    };
    let mut derived = attempt(&claims.iter().collect::<Vec<_>>());
    if derived.is_none() {
        let (mut kept, mut left): (Vec<&Claim>, Vec<&Claim>) =
            (Vec::new(), claims.iter().collect());
        derived = attempt(&kept);
        // One claim may need another that comes after it.
        for _ in 0..2 {
            left.retain(|claim| {
                let better = attempt(&[&kept[..], &[claim]].concat());
                kept.extend(better.is_some().then_some(claim));
                better.map(|better| derived = Some(better)).is_none()
            });
        }
        unread.extend(left.iter().filter(|own| own.restricts).map(|own| own.sentence));
    }
    let Derived { input, gaps } = derived.ok_or(Obstacle::Misfit)?;
    unread.sort();
    unread.dedup();
    let unread = unread.into_iter().map(|number| Gap::Unread(sentences[number].1.text.clone()));
    Ok(Derived {
        input,
        gaps: unread.chain(gaps).chain(samples.is_empty().then_some(Gap::NoSample)).collect(),
    })
}

/// The description as it is printed, if the samples fit it and it makes inputs.
fn tried(text: &str, signature: Option<&Signature>, samples: &[&str]) -> Option<String> {
    let description = Description::parse(text).ok()?;
    description.check_size().ok()?;
    let fits = |input: &str| {
        description.read(&input.into(), signature).is_ok_and(|reading| reading.is_ok())
    };
    samples.iter().all(|sample| fits(sample)).then_some(())?;
    if description.values_within(1) > LARGEST_TRIAL {
        return Some(description.to_string());
    }
    let made = description.generate(Plan { size: 5, bits: 8, aim: Aim::Varied }, 1).ok()?;
    fits(&description.write(&made, signature).ok()?).then(|| description.to_string())
}
