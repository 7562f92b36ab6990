//! What all the sentences of a statement claim, and which of them were not understood.

use super::context::{Claim, Context, Strictness};
use super::evident::{evident, unexplained_landmarks};
use super::reading::{Parsed, Reading};
use crate::derive::grammar::{Meaning, Parser, Phrase};
use crate::derive::model::expr::{Comparison, Expr, Function, Quantity, Relation};
use crate::derive::model::fact::{Fact, Trait};
use crate::derive::model::layout::{Layout, ValueType};
use crate::derive::model::section::Section;
use crate::derive::text::{Sentence, Token};
use std::cell::OnceCell;
use std::rc::Rc;

/// A name may get its meaning from one that has just got its own.
const PASSES: usize = 4;
/// A sentence of the Input section with more tokens explains, even if it opens like a fact.
const LONGEST_FACT: usize = 12;

/// A sentence that may say something of the input.
struct Candidate<'a> {
    number: usize,
    section: Section,
    strictness: Strictness,
    parsed: Parsed<'a>,
    /// Whether it only counts for what it says of a graph.
    is_only_of_graphs: bool,
}

/// Returns the claims, with bounds first, and the numbers of the sentences that are unread.
pub fn claims(layout: &mut Layout, sentences: &[(Section, &Sentence)]) -> (Vec<Claim>, Vec<usize>) {
    let page: Vec<&Sentence> = sentences.iter().map(|(_, sentence)| *sentence).collect();
    let candidates = candidates(layout, sentences);
    let explanations = vec![OnceCell::new(); page.len()];
    let (mut claims, mut unread) = read_all(layout, &page, &explanations, &candidates);
    for _ in 0..PASSES {
        if !update_layout(layout, &claims) {
            break;
        }
        (claims, unread) = read_all(layout, &page, &explanations, &candidates);
    }
    let is_too_long = |&number: &usize| {
        page[number].is_too_long
            && matches!(sentences[number].0, Section::Input | Section::Constraints)
    };
    unread.extend((0..page.len()).filter(is_too_long));
    unread.extend(unexplained_landmarks(layout, &page, &claims));
    claims.extend(evident(
        layout,
        sentences.iter().map(|(section, sentence)| (*section == Section::Story, *sentence)),
        &claims,
    ));
    let is_bound = |fact: &Fact| {
        matches!(
            fact,
            Fact::Compare(_) | Fact::Letters(..) | Fact::Among(..) | Fact::Is(_, Trait::Directed)
        )
    };
    claims.sort_by_key(|claim| !claim.facts.iter().all(is_bound));
    (claims, unread)
}

/// Takes in the names and the types that the claims give. Returns whether anything changed.
fn update_layout(layout: &mut Layout, claims: &[Claim]) -> bool {
    let facts = || claims.iter().flat_map(|claim| &claim.facts);
    // What is bounded as a number, or counts something, is no string.
    // The bars of `|s| ≤ 9` may still turn out to be a length.
    let is_of_bars = |bound: &&Comparison| {
        bound.left.as_real().is_some_and(|low| low < 0.0)
            || bound.parts().iter().any(|part| part.is_call_of(Function::Abs))
    };
    let sure = claims.iter().filter(|claim| {
        !claim.facts.iter().filter_map(Fact::comparison).any(|bound| is_of_bars(&bound))
    });
    // A "positive integer" may still be given digit by digit.
    let compared = sure
        .flat_map(|claim| &claim.facts)
        .filter_map(Fact::comparison)
        .filter(|bound| (&bound.left, bound.relation) != (&Expr::Whole(0), Relation::Below))
        .flat_map(Comparison::quantities);
    let counts = layout.nodes.iter().flat_map(|node| &node.count).flat_map(Expr::quantities);
    let numbers: Vec<Quantity> =
        compared.chain(counts).filter(|quantity| !quantity.is_length).collect();
    let mut has_changed = false;
    for fact in facts() {
        match fact {
            Fact::Text(id) if !layout.is_text(*id) && !numbers.contains(&Quantity::value(*id)) => {
                layout[*id].make_text()
            }
            Fact::Alias(name, value) if layout.alias(name).is_none() => {
                layout.aliases.push((name.clone(), value.clone()))
            }
            _ => continue,
        }
        has_changed = true;
    }
    for number in numbers {
        if layout[number.node].value_type == ValueType::Unknown {
            layout[number.node].value_type = ValueType::Integer;
        }
    }
    has_changed
}

fn candidates<'a>(layout: &Layout, sentences: &[(Section, &'a Sentence)]) -> Vec<Candidate<'a>> {
    let has_edges = layout.ids().any(|id| layout.ends(id).is_some());
    let is_only_story = sentences.iter().all(|(section, _)| *section == Section::Story);
    let mut all = Vec::new();
    let mut is_in_promises = false;
    let mut is_in_givens = false;
    for (number, &(section, sentence)) in sentences.iter().enumerate() {
        let mut parser = Parser::new(&sentence.tokens);
        let mut says = |rule: &str| parser.says(rule);
        // The items of a list after "It is guaranteed that:" are guaranteed too.
        is_in_promises &=
            sentence.is_item && sentences[number - usize::from(number > 0)].0 == section;
        let is_promised = is_in_promises;
        is_in_promises |= sentence.is_introduction()
            && (says("<promise>") || section == Section::Input && says("<list-of-constraints>"));
        // So the items after "You are given a grid such that:" say what is given.
        is_in_givens &= sentence.is_item;
        let is_given_item = is_in_givens;
        let is_all_given = is_only_story || is_given_item;
        is_in_givens |=
            sentence.is_introduction() && says("<given>") && !says("<task>") && !says("<query>");
        let is_repeat = sentences[..number].iter().any(|(_, earlier)| {
            earlier.tokens == sentence.tokens && earlier.asides == sentence.asides
        });
        let is_of_task = says("<assumption>") && !layout.is_of_parameters && !says("<outcome>");
        let strictness = match section {
            Section::Input if sentence.is_drawn && sentence.asides.is_empty() => continue,
            Section::Constraints => Strictness::Strict,
            Section::Input if is_promised => Strictness::Strict,
            Section::Input => Strictness::Lenient,
            _ if is_repeat || is_of_task => continue,
            _ if is_promised => Strictness::Strict,
            _ if says("<promise>") => Strictness::Story,
            Section::Story
                if says("<given>") || is_all_given || has_edges && says("<of-graphs>") =>
            {
                Strictness::Story
            }
            _ => continue,
        };
        let is_only_of_graphs = strictness == Strictness::Story
            && !says("<promise>")
            && !says("<given>")
            && !is_all_given;
        let is_fact =
            says("<fact-opening>") && sentence.tokens.len() < LONGEST_FACT && !says("<explaining>");
        let is_explanation = says("<explaining>");
        let cue =
            if strictness == Strictness::Story && !is_given_item { "<story-cue>" } else { "<cue>" };
        let mut parsed = Parsed::new(&sentence.tokens, &sentence.asides, cue);
        if strictness == Strictness::Story && !is_only_of_graphs {
            keep_given(&mut parsed, is_all_given);
        }
        let is_chain = parsed.is_one_clause() && parsed.clauses[0].meaning == Meaning::Chain;
        let is_strict =
            strictness == Strictness::Lenient && (is_fact || is_chain && !is_explanation);
        let strictness = if is_strict { Strictness::Strict } else { strictness };
        all.push(Candidate { number, section, strictness, parsed, is_only_of_graphs });
    }
    all
}

/// Keeps the clauses of a story that are guaranteed, and those that say what is given.
fn keep_given(parsed: &mut Parsed, keeps_all: bool) {
    let mut parser = Parser::new(parsed.tokens);
    let promise = parsed.promise.unwrap_or(parsed.tokens.len());
    let start = parser.find("<given>").filter(|_| !keeps_all).unwrap_or(if keeps_all {
        0
    } else {
        promise
    });
    let end = (start..promise).find(|&at| parser.matches("<task>", at)).unwrap_or(promise);
    parsed.clauses.retain(|clause| {
        start < clause.span.end && clause.span.start < end || promise < clause.span.end
    });
    parsed.asides.retain(|(at, _)| (start..=end).contains(at) || promise < *at);
}

fn read_all(
    layout: &Layout,
    page: &[&Sentence],
    explanations: &[OnceCell<Vec<Rc<Phrase>>>],
    candidates: &[Candidate],
) -> (Vec<Claim>, Vec<usize>) {
    let mut readings: Vec<(usize, Reading)> = Vec::new();
    let mut antecedent = None;
    // What an introduction such as "For each query of type 1:" selects for the items after it.
    let mut options = Vec::new();
    for &Candidate { number, section, strictness, ref parsed, is_only_of_graphs } in candidates {
        if !page[number].is_item {
            options.clear();
        }
        let mut context = Context {
            layout,
            page,
            explanations,
            sentence: number,
            is_in_input: section == Section::Input,
            tokens: parsed.tokens,
            aside_at: None,
            strictness,
            is_overall: false,
            options: options.clone(),
            antecedent: antecedent.take(),
        };
        let mut reading = Reading::default();
        context.read(parsed, &mut reading);
        if page[number].is_introduction() {
            options = reading.options.clone();
        }
        antecedent = context.antecedent;
        if strictness == Strictness::Story && parsed.promise.is_none() {
            weaken(&mut reading, is_only_of_graphs);
        }
        readings.push((number, reading));
    }
    // "The length of the permutation" only mentions what another sentence says.
    let understood: Vec<Token> =
        readings.iter().flat_map(|(_, reading)| reading.understood.clone()).collect();
    let candidate = |number: usize| candidates.iter().find(|candidate| candidate.number == number);
    let is_story = |number: usize| {
        candidate(number).is_some_and(|story| {
            story.strictness == Strictness::Story && story.parsed.promise.is_none()
        })
    };
    let is_strict = |number: usize| !is_story(number);
    let is_new = |word: &Token| {
        !understood.contains(word)
            || !Parser::new(std::slice::from_ref(word)).matches("<mentionable>", 0)
    };
    let unread = readings
        .iter()
        .filter(|(_, reading)| reading.has_leftover || reading.mentions.iter().any(is_new));
    let unread = unread.map(|(number, _)| *number).collect();
    let stated: Vec<Token> = readings
        .iter()
        .filter(|(number, _)| is_strict(*number))
        .flat_map(|(_, reading)| reading.understood.clone())
        .collect();
    for (_, reading) in readings.iter_mut().filter(|(number, _)| is_story(*number)) {
        if reading.understood.iter().all(|word| stated.contains(word)) {
            reading.claims.iter_mut().for_each(|claim| claim.restricts = false);
        }
    }
    (readings.into_iter().flat_map(|(_, reading)| reading.claims).collect(), unread)
}

/// A story's formulas may be of the task, so they only stand in for bounds that are lacking.
fn weaken(reading: &mut Reading, is_only_of_graphs: bool) {
    use Trait::*;
    if is_only_of_graphs {
        let is_of_graphs = |fact: &Fact| {
            matches!(
                fact,
                Fact::Is(_, Connected | Simple | NoLoops | NoRepeats | Forest | Directed)
            )
        };
        let mut claims = std::mem::take(&mut reading.claims);
        claims.retain(|claim| claim.facts.iter().all(is_of_graphs));
        claims.iter_mut().for_each(|claim| claim.restricts = false);
        *reading = Reading { claims, ..Reading::default() };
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
}
