//! What all the sentences of a statement claim, and which of them were not understood.

use super::assumptions::{assumptions, unexplained_landmarks};
use super::candidates::{Candidate, Role, candidates};
use super::context::{Claim, Context, Page};
use super::reading::Reading;
use crate::derive::grammar::Parser;
use crate::derive::model::expr::{Comparison, Expr, Function, NodeId, Relation};
use crate::derive::model::fact::{Fact, Trait};
use crate::derive::model::layout::{Layout, ValueType};
use crate::derive::text::{Section, Sentence, Token};

/// A name may get its meaning from one that has just got its own.
const PASSES: usize = 4;

/// Returns the claims, with bounds first, and the numbers of the sentences that are unread.
pub fn claims(layout: &mut Layout, sentences: &[Sentence]) -> (Vec<Claim>, Vec<usize>) {
    let page = Page::new(sentences);
    let candidates = candidates(layout, sentences);
    let (mut claims, mut unread) = settled(&candidates, read_all(layout, &page, &candidates));
    for _ in 0..PASSES {
        if !update_layout(layout, &claims) {
            break;
        }
        (claims, unread) = settled(&candidates, read_all(layout, &page, &candidates));
    }
    let is_skipped = |sentence: &Sentence| {
        sentence.is_too_long && matches!(sentence.section, Section::Input | Section::Constraints)
    };
    unread.extend((0..sentences.len()).filter(|&number| is_skipped(&sentences[number])));
    unread.extend(unexplained_landmarks(layout, sentences, &claims));
    claims.extend(assumptions(layout, sentences, &claims));
    let is_bound = |fact: &Fact| {
        matches!(
            fact,
            Fact::Compare(_) | Fact::Letters(..) | Fact::Among(..) | Fact::Is(_, Trait::Directed)
        )
    };
    claims.sort_by_key(|claim| !claim.facts.iter().all(is_bound));
    (claims, unread)
}

/// The nodes that count something, or are bounded as only a number can be.
fn sure_numbers(layout: &Layout, claims: &[Claim]) -> Vec<NodeId> {
    // The bars of `|s| ≤ 9` may still turn out to be a length.
    let is_of_bars = |bound: &Comparison| {
        bound.left.as_real().is_some_and(|low| low < 0.0)
            || bound.parts().iter().any(|part| part.is_call_of(Function::Abs))
    };
    // A "positive integer" may still be given digit by digit.
    let is_sign =
        |bound: &&Comparison| bound.left == Expr::Whole(0) && bound.relation == Relation::Below;
    let sure = claims.iter().filter(|claim| !claim.comparisons().any(is_of_bars));
    let bounds = sure.flat_map(Claim::comparisons).filter(|bound| !is_sign(bound));
    let counts = layout.nodes.iter().flat_map(|node| &node.count).flat_map(Expr::quantities);
    let all = bounds.flat_map(Comparison::quantities).chain(counts);
    all.filter(|quantity| !quantity.is_length).map(|quantity| quantity.node).collect()
}

/// Takes in the names and the types that the claims give. Returns whether anything changed.
fn update_layout(layout: &mut Layout, claims: &[Claim]) -> bool {
    let numbers = sure_numbers(layout, claims);
    let mut has_changed = false;
    for fact in claims.iter().flat_map(|claim| &claim.facts) {
        match fact {
            Fact::Text(id) if !layout.is_text(*id) && !numbers.contains(id) => {
                layout[*id].make_text()
            }
            Fact::Alias(name, value) if layout.alias(name).is_none() => {
                layout.aliases.push((name.clone(), value.clone()))
            }
            _ => continue,
        }
        has_changed = true;
    }
    for id in numbers {
        if layout[id].value_type == ValueType::Unknown {
            layout[id].value_type = ValueType::Integer;
        }
    }
    has_changed
}

/// The reading of each candidate. One may speak of what the one before it did.
fn read_all(layout: &Layout, page: &Page, candidates: &[Candidate]) -> Vec<Reading> {
    let mut readings = Vec::new();
    let mut antecedent = None;
    // What an introduction such as "For each query of type 1:" selects for the items after it.
    let mut options = Vec::new();
    for candidate in candidates {
        let sentence = &page.sentences[candidate.number];
        if !sentence.is_item {
            options.clear();
        }
        let mut context = Context {
            layout,
            page,
            sentence: candidate.number,
            tokens: candidate.parsed.tokens,
            aside_at: None,
            strictness: candidate.strictness,
            is_overall: false,
            options: options.clone(),
            antecedent,
        };
        let mut reading = context.read(&candidate.parsed);
        if sentence.is_introduction() {
            options = reading.options.clone();
        }
        antecedent = context.antecedent;
        if candidate.is_in_passing() {
            reading = weakened(reading, candidate.role);
        }
        readings.push(reading);
    }
    readings
}

/// The claims and the unread sentences, once each reading is seen beside the others.
fn settled(candidates: &[Candidate], mut readings: Vec<Reading>) -> (Vec<Claim>, Vec<usize>) {
    let mut stated: Vec<Token> = Vec::new();
    let mut understood: Vec<Token> = Vec::new();
    for (candidate, reading) in candidates.iter().zip(&readings) {
        understood.extend_from_slice(&reading.understood);
        if !candidate.is_in_passing() {
            stated.extend_from_slice(&reading.understood);
        }
    }
    // "The length of the permutation" only mentions what another sentence says.
    let is_mention = |word: &Token| {
        understood.contains(word) && Parser::new(std::slice::from_ref(word)).says("<mentionable>")
    };
    let mut unread = Vec::new();
    for (candidate, reading) in candidates.iter().zip(&mut readings) {
        if reading.has_leftover || !reading.mentions.iter().all(is_mention) {
            unread.push(candidate.number);
        }
        // Nothing is lost with a story's claim if the constraints use the same words.
        if candidate.is_in_passing() && reading.understood.iter().all(|word| stated.contains(word))
        {
            reading.claims.iter_mut().for_each(|claim| claim.restricts = false);
        }
    }
    (readings.into_iter().flat_map(|reading| reading.claims).collect(), unread)
}

/// A story's formulas may be of the task, so they only stand in for bounds that are lacking.
fn weakened(mut reading: Reading, role: Role) -> Reading {
    use Trait::*;
    if role == Role::OfGraph {
        let is_of_graph = |fact: &Fact| {
            matches!(
                fact,
                Fact::Is(_, Connected | Simple | NoLoops | NoRepeats | Acyclic | Directed)
            )
        };
        let claims = reading.claims.into_iter().filter(|claim| claim.facts.iter().all(is_of_graph));
        let claims = claims.map(|claim| Claim { restricts: false, ..claim }).collect();
        return Reading { claims, ..Reading::default() };
    }
    for claim in reading.claims.iter_mut().filter(|claim| !claim.restricts) {
        claim.facts.retain(|fact| !matches!(fact, Fact::Require(_)));
        for fact in &mut claim.facts {
            if let Fact::Compare(comparison) = fact {
                let is_size = comparison.quantities().iter().any(|quantity| quantity.is_length);
                comparison.is_implied |= !is_size && comparison.left != Expr::Whole(0);
            }
        }
    }
    reading
}
