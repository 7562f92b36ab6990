//! Picks the sentences that may say something of the input, and decides how closely to read each.

use super::context::Strictness;
use super::parsed::Parsed;
use crate::derive::grammar::Parser;
use crate::derive::model::layout::Layout;
use crate::derive::text::{Section, Sentence};

/// A sentence of the Input section with more tokens explains, even if it opens like a fact.
const LONGEST_FACT: usize = 12;

/// Why a sentence is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A constraint, or an item of a list after "It is guaranteed that:".
    Constraint,
    /// Any other sentence of the Input section.
    Format,
    /// It has a guarantee or the word "given".
    Story,
    /// An item of a list after "You are given a grid such that:".
    GivenItem,
    /// It only counts for what it says of a graph.
    OfGraph,
}

pub struct Candidate<'a> {
    pub number: usize,
    pub role: Role,
    pub strictness: Strictness,
    pub parsed: Parsed<'a>,
}

impl Candidate<'_> {
    /// Whether it is of the story, and guarantees nothing.
    pub fn is_in_passing(&self) -> bool {
        self.strictness == Strictness::Story && self.parsed.promise.is_none()
    }
}

pub fn candidates<'a>(layout: &Layout, page: &'a [Sentence]) -> Vec<Candidate<'a>> {
    let is_only_story = page.iter().all(|sentence| sentence.section == Section::Story);
    let mut all = Vec::new();
    // The role that an introduction gives to the items after it.
    let mut of_items = None;
    for (number, sentence) in page.iter().enumerate() {
        let earlier = &page[..number];
        let goes_on =
            sentence.is_item && earlier.last().is_some_and(|last| last.section == sentence.section);
        let inherited = of_items.filter(|_| goes_on);
        of_items = inherited.or_else(|| role_of_items(sentence));
        let is_same =
            |other: &Sentence| other.tokens == sentence.tokens && other.asides == sentence.asides;
        let is_formal = matches!(sentence.section, Section::Input | Section::Constraints);
        let role = match sentence.section {
            Section::Input if sentence.is_drawn && sentence.asides.is_empty() => None,
            Section::Input if inherited == Some(Role::Constraint) => inherited,
            Section::Input => Some(Role::Format),
            _ if is_formal => Some(Role::Constraint),
            // The same guarantee may follow two operations.
            _ if earlier.iter().any(is_same) && !layout.ids().any(|id| layout.is_choice(id)) => {
                None
            }
            _ => role_in_story(layout, sentence, inherited, is_only_story),
        };
        all.extend(role.map(|role| candidate(number, sentence, role, is_only_story)));
    }
    all
}

fn role_of_items(sentence: &Sentence) -> Option<Role> {
    let mut parser = sentence.is_introduction().then(|| Parser::new(&sentence.tokens))?;
    if parser.says("<promise>")
        || sentence.section == Section::Input && parser.says("<list-of-constraints>")
    {
        return Some(Role::Constraint);
    }
    let is_of_input = parser.says("<given>") && !parser.says("<task>") && !parser.says("<query>");
    (is_of_input && sentence.section == Section::Story).then_some(Role::GivenItem)
}

/// Of a sentence of the story, the Output section or the notes.
fn role_in_story(
    layout: &Layout,
    sentence: &Sentence,
    inherited: Option<Role>,
    is_only_story: bool,
) -> Option<Role> {
    let mut parser = Parser::new(&sentence.tokens);
    let is_story = sentence.section == Section::Story;
    let has_edges = || layout.ids().any(|id| layout.ends(id).is_some());
    if is_story && parser.says("<all-but-one>") {
        Some(Role::Constraint)
    } else if parser.says("<assumption>") && !layout.is_of_parameters && !parser.says("<outcome>") {
        None
    } else if inherited.is_some() {
        inherited
    } else if parser.says("<promise>") || is_story && (is_only_story || parser.says("<given>")) {
        Some(Role::Story)
    } else {
        (is_story && has_edges() && parser.says("<of-graphs>")).then_some(Role::OfGraph)
    }
}

fn candidate(number: usize, sentence: &Sentence, role: Role, is_only_story: bool) -> Candidate<'_> {
    let cue = if matches!(role, Role::Story | Role::OfGraph) { "<story-cue>" } else { "<cue>" };
    let mut parsed = Parsed::new(&sentence.tokens, &sentence.asides, cue);
    if matches!(role, Role::Story | Role::GivenItem) {
        parsed.keep_given(is_only_story || role == Role::GivenItem);
    }
    let states_fact = || {
        let mut parser = Parser::new(&sentence.tokens);
        let is_short_fact = parser.says("<fact-opening>") && sentence.tokens.len() < LONGEST_FACT;
        (is_short_fact || parsed.only_chain().is_some()) && !parser.says("<explaining>")
    };
    let strictness = match role {
        Role::Constraint => Strictness::Strict,
        Role::Format if states_fact() => Strictness::Strict,
        Role::Format => Strictness::Lenient,
        Role::Story | Role::GivenItem | Role::OfGraph => Strictness::Story,
    };
    Candidate { number, role, strictness, parsed }
}
