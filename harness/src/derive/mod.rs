//! Reads a statement's sentences by rules: the input description, and how answers are compared.
//!
//! ```text
//! prose ── text ─→ sentences ── grammar ─→ phrases ─┬─ layout ─┬─ emit ─→ description
//!                                  ↑                ├─ facts ──┘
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
use text::{Notation, Section, Sentence};

const READ_CLOSELY: [Section; 3] = [Section::Input, Section::Constraints, Section::Story];
/// One of those sections that is longer is no problem's.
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

/// The sentences of a statement. Those of the Input section come first, so that they have the same
/// numbers there and in the whole.
struct Statement(Vec<Sentence>);

impl Statement {
    fn new(prose: &Prose, notation: &Notation) -> Statement {
        let sections = [
            (Section::Input, prose.input.as_str()),
            (Section::Constraints, &prose.constraints),
            (Section::Story, &prose.story),
            (Section::Output, &prose.output),
            (Section::Notes, &prose.notes),
        ];
        let mut all = text::sentences(&sections, notation);
        // The format in which a contestant may submit a test is another one.
        let input = all.iter().take_while(|sentence| sentence.section == Section::Input).count();
        let hacks = (0..input).find(|&at| Parser::new(&all[at].tokens).matches("<hacks>", 0));
        all.drain(hacks.unwrap_or(input)..input);
        all.truncate(MAX_SENTENCES * sections.len());
        Statement(all)
    }

    fn section(&self, wanted: Section) -> &[Sentence] {
        let mut sections = self.0.chunk_by(|a, b| a.section == b.section);
        sections.find(|all| all[0].section == wanted).unwrap_or_default()
    }

    fn is_too_long(&self, section: Section) -> bool {
        let all = self.section(section);
        all.len() > MAX_SENTENCES
            || all.iter().flat_map(Sentence::parts).flatten().count() > MAX_TOKENS
    }

    fn accounts(&self) -> Accounts {
        let [input, constraints, story] = READ_CLOSELY.map(|section| self.section(section));
        Accounts::new(input, constraints, story)
    }

    fn layout(&self, signature: Option<&Signature>, samples: &[&str]) -> Result<Found, Obstacle> {
        if let Some(signature) = signature {
            let sentences =
                self.section(Section::Story).iter().chain(self.section(Section::Constraints));
            let layout = layout::from_signature(signature, sentences, samples);
            return layout.map(Found::sure).ok_or(Obstacle::UnknownType);
        }
        match self.accounts() {
            accounts if accounts.is_empty() => Err(Obstacle::NoFormat),
            accounts if samples.is_empty() => {
                accounts.without_samples().map(Found::sure).ok_or(Obstacle::NoFormat)
            }
            accounts => accounts.best_fit(samples).ok_or(Obstacle::Misfit),
        }
    }
}

/// How many of the text's lines that hold anything are an input, if the format leaves no doubt.
pub fn input_length(prose: &Prose, text: &str) -> Option<usize> {
    let statement = Statement::new(prose, &Notation::default());
    (!statement.is_too_long(Section::Input)).then(|| statement.accounts().input_length(text))?
}

/// How many lines the answer has to an input that starts so, if the Output section leaves no doubt.
pub fn answer_length(prose: &Prose, first_line: &str) -> Option<usize> {
    answers::length(&Statement::new(prose, &Notation::default()).0, first_line)
}

/// What the statement says of its output. `is_of_function` says that it is in LeetCode's style.
pub fn wording(prose: &Prose, is_of_function: bool) -> Wording {
    let notation = Notation { has_code_formulas: is_of_function, ..Notation::default() };
    answers::wording(&Statement::new(prose, &notation).0)
}

pub fn describe(
    prose: &Prose,
    signature: Option<&Signature>,
    samples: &[&str],
) -> Result<Derived, Obstacle> {
    let parameters = signature.map(layout::parameter_names).unwrap_or_default();
    let statement =
        Statement::new(prose, &Notation { parameters, has_code_formulas: signature.is_some() });
    if READ_CLOSELY.into_iter().any(|section| statement.is_too_long(section)) {
        return Err(Obstacle::TooLong);
    }
    let Found { mut layout, has_rival, passed_over } = statement.layout(signature, samples)?;
    if layout.nodes.len() > MAX_NODES {
        return Err(Obstacle::TooLong);
    }
    let Statement(sentences) = statement;
    let (claims, mut unread) = facts::claims(&mut layout, &sentences);
    let trial = Trial { layout: &layout, signature, samples };
    let (Derived { input, gaps: guesses }, dropped) =
        trial.with_most_claims(&claims).ok_or(Obstacle::Misfit)?;
    unread.extend(dropped.iter().filter(|claim| claim.restricts).map(|claim| claim.sentence));
    unread.extend(passed_over);
    unread.sort_unstable();
    unread.dedup();
    let mut gaps: Vec<Gap> =
        unread.into_iter().map(|number| Gap::Unread(sentences[number].text.clone())).collect();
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
