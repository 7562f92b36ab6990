//! What each sentence of a statement claims, and which sentences were not understood.

use super::Fact;
use super::subjects::View;
use crate::derive::grammar::clauses::{Clause, Clauses, Manner, Phrases};
use crate::derive::model::expr::{Comparison, Expr, Function, Quantity};
use crate::derive::model::layout::{Kind, Layout, ROOT};
use crate::derive::phrases::{
    EXPLAINING_WORDS, FACT_OPENERS, LANDMARKS, Meaning, OUTCOME_WORDS, Trait,
};
use crate::derive::text::words::{Sentence, Token};

/// A name may get its meaning from one that has just got its own.
const PASSES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Input,
    Constraints,
    Story,
    /// The Output section and the notes.
    Rest,
}

/// Facts that hold or fall together.
pub struct Claim {
    pub sentence: usize,
    pub facts: Vec<Fact>,
    /// If it falls, its sentence is unread.
    pub restricts: bool,
}

/// The claims, with bounds first, and the numbers of the sentences that are unread.
pub fn claims(layout: &mut Layout, sentences: &[(Section, &Sentence)]) -> (Vec<Claim>, Vec<usize>) {
    let phrases = Phrases::new();
    let is_only_story = sentences.iter().all(|(source, _)| *source == Section::Story);
    let has_edges = layout.ids().any(|id| layout.ends(id).is_some());
    let read = |(number, &(source, sentence)): (usize, &(Section, &Sentence))| {
        let is_repeat =
            sentences[..number].iter().any(|(_, earlier)| earlier.tokens == sentence.tokens);
        let manner = match source {
            Section::Input
                if crate::derive::layout::picture::is_drawn(sentence)
                    && sentence.asides.is_empty() =>
            {
                return Clauses::default();
            }
            _ if sentence.is_guaranteed && !is_repeat => Manner::Strict,
            Section::Rest if sentence.text.starts_with("In all tests") => Manner::Strict,
            Section::Input if states_fact(sentence) => Manner::Strict,
            Section::Input => Manner::Lenient,
            Section::Constraints => Manner::Strict,
            _ if is_repeat
                || sentence.says("assume")
                    && !layout.is_of_values
                    && !sentence.says(OUTCOME_WORDS) =>
            {
                return Clauses::default();
            }
            _ if sentence.says("guarantee")
                || source == Section::Story && sentence.says("given") =>
            {
                Manner::Story
            }
            Section::Story if is_only_story => Manner::Story,
            Section::Story if has_edges => {
                return of_graphs(phrases.clauses(sentence, Manner::Story));
            }
            _ => return Clauses::default(),
        };
        phrases.clauses(sentence, manner)
    };
    let clauses: Vec<Clauses> = sentences.iter().enumerate().map(read).collect();
    let mut found = apply(layout, sentences, &clauses);
    // What is bounded as a number, or counts something, is no string.
    let compared = found.0.iter().flat_map(|own| &own.facts).filter_map(|own| {
        if let Fact::Compare(own) = own { Some([&own.left, &own.right]) } else { None }
    });
    let counts = layout.things.iter().flat_map(|own| &own.count);
    let numbers: Vec<Quantity> = compared
        .flatten()
        .chain(counts)
        .flat_map(Expr::quantities)
        .filter(|own| !own.is_length && layout[own.thing].kind == Kind::Unknown)
        .collect();
    numbers.iter().for_each(|own| layout.things[own.thing].kind = Kind::Integer);
    found = apply(layout, sentences, &clauses);
    for _ in 0..PASSES {
        let mut has_changed = false;
        for fact in found.0.iter().flat_map(|own| &own.facts) {
            match fact {
                Fact::Text(id) if !layout.is_text(*id) => layout.things[*id].kind = Kind::Text,
                Fact::Alias(name, value) if layout.aliases.iter().all(|(own, _)| own != name) => {
                    layout.aliases.push((name.clone(), value.clone()))
                }
                _ => continue,
            }
            has_changed = true;
        }
        if has_changed {
            found = apply(layout, sentences, &clauses);
        }
    }
    let (mut claims, mut unread) = found;
    unread.extend(landmarks(layout, sentences, &claims));
    claims.extend(quoted_letters(layout, sentences, &claims));
    claims.extend(layout.ids().filter_map(|id| evident(layout, id, &claims)).collect::<Vec<_>>());
    claims.sort_by_key(|own| {
        !own.facts.iter().all(|own| {
            matches!(
                own,
                Fact::Compare(_)
                    | Fact::Letters(..)
                    | Fact::Among(..)
                    | Fact::Is(_, Trait::Directed)
            )
        })
    });
    (claims, unread)
}

fn states_fact(sentence: &Sentence) -> bool {
    let is_opener = |token: &Token| token.is_word(FACT_OPENERS);
    sentence.tokens.first().is_some_and(is_opener)
        && sentence.tokens.len() < 12
        && !sentence.says(EXPLAINING_WORDS)
}

/// Anywhere in a story, "one can travel between any two towns" may describe the input.
fn of_graphs(clauses: Clauses) -> Clauses {
    let traits =
        [Trait::Connected, Trait::Simple, Trait::NoLoops, Trait::NoRepeats].map(Meaning::Is);
    let all =
        clauses.all.into_iter().filter(|own| traits.contains(&own.meaning) && own.is_whole_clause);
    Clauses {
        all: all.map(|own| Clause { restricts: false, ..own }).collect(),
        has_leftover: false,
    }
}

fn apply(
    layout: &Layout,
    sentences: &[(Section, &Sentence)],
    clauses: &[Clauses],
) -> (Vec<Claim>, Vec<usize>) {
    let (mut claims, mut unread) = (Vec::new(), Vec::new());
    let (mut applied, mut failed) = (Vec::new(), Vec::new());
    for (number, (&(source, sentence), own)) in sentences.iter().zip(clauses).enumerate() {
        let view = View { layout, sentence: (source == Section::Input).then_some(number) };
        unread.extend(own.has_leftover.then_some(number));
        for clause in &own.all {
            match view.facts(clause, sentence.is_overall) {
                Some(mut facts) => {
                    // A story's formulas may be of the task, so they only stand in for bounds that are lacking.
                    let is_weak = clause.manner == Manner::Story
                        && matches!(clause.meaning, Meaning::Compare | Meaning::Value);
                    for fact in facts.iter_mut().filter(|_| is_weak) {
                        if let Fact::Compare(own) = fact {
                            own.is_implied = true;
                        }
                    }
                    applied.push(clause.meaning);
                    claims.push(Claim { sentence: number, facts, restricts: clause.restricts });
                }
                None if clause.restricts => failed.push((number, clause)),
                None => {}
            }
        }
    }
    // "The length of the permutation" only mentions what another sentence says.
    let is_mention = |meaning: Meaning| {
        matches!(meaning, Meaning::Permutation | Meaning::Is(Trait::Distinct | Trait::Rising))
            && applied.contains(&meaning)
    };
    unread.extend(
        failed
            .iter()
            .filter(|(_, own)| own.manner == Manner::Strict || !is_mention(own.meaning))
            .map(|(number, _)| number),
    );
    (claims, unread)
}

/// What goes without saying: a string is as long as the number that always tells its length, and
/// a tree's edges join its vertices.
fn evident(layout: &Layout, id: usize, claims: &[Claim]) -> Option<Claim> {
    let value = |id: usize| layout.value(id);
    let comparisons = if let Some(ends) = layout.ends(id) {
        let (vertices, -1) = layout[id].count.as_ref()?.offset() else { return None };
        let within = |end: usize| {
            [
                Comparison::new(Expr::Whole(1), '≤', value(end)),
                Comparison::new(value(end), '≤', vertices.clone()),
            ]
        };
        ends.into_iter().flat_map(within).map(Comparison::implied).collect()
    } else {
        let (length, seen) = (layout.length(id), &layout[id].seen);
        let stated = claims
            .iter()
            .flat_map(|own| &own.facts)
            .filter_map(|own| if let Fact::Compare(own) = own { Some(own) } else { None });
        let signs: Vec<char> = stated
            .filter(|own| [&own.left, &own.right].contains(&&length))
            .map(|own| own.sign)
            .collect();
        let is_chance = seen
            .lengths
            .is_none_or(|(least, most)| least == most && (most == 1 || !signs.is_empty()));
        let counts_nothing =
            |&&number: &&usize| layout.things.iter().all(|own| own.count != Some(value(number)));
        let numbers = seen.length_is.as_ref().filter(|_| {
            layout.is_text(id) && layout[id].count.is_none() && !is_chance && !signs.contains(&'=')
        })?;
        vec![Comparison::new(
            length,
            '=',
            value(*numbers.iter().find(counts_nothing).or(numbers.last())?),
        )]
    };
    Some(Claim {
        sentence: 0,
        facts: comparisons.into_iter().map(Fact::Compare).collect(),
        restricts: false,
    })
}

/// The sentences that call a grid's letter its start or its exit, unless it is said how many there are.
fn landmarks(layout: &Layout, sentences: &[(Section, &Sentence)], claims: &[Claim]) -> Vec<usize> {
    let is_count = |own: &Fact| matches!(own, Fact::Compare(own) if own.parts().iter().any(|part| matches!(part, Expr::Call(Function::Count, _))));
    let is_of_grid = |token: &Token| {
        let Token::Quoted(text) = token else { return false };
        let is_in = |letter: char| {
            layout
                .ids()
                .any(|id| layout.list_of(id).is_some() && layout[id].seen.letters.contains(&letter))
        };
        text.parse().is_ok_and(|letter: char| letter.is_alphabetic() && is_in(letter))
    };
    let has_count = claims.iter().flat_map(|own| &own.facts).any(is_count);
    let tells = |sentence: &Sentence| {
        sentence.says(LANDMARKS) && sentence.parts().flatten().any(is_of_grid)
    };
    (0..sentences.len()).filter(|&number| !has_count && tells(sentences[number].1)).collect()
}

/// A grid's letters are often given one by one, each with its meaning.
fn quoted_letters(
    layout: &Layout,
    sentences: &[(Section, &Sentence)],
    claims: &[Claim],
) -> Vec<Claim> {
    let is_known = |id: usize| {
        claims.iter().flat_map(|own| &own.facts).any(
            |own| matches!(own, Fact::Letters(thing, _) | Fact::Among(thing, _) if *thing == id),
        )
    };
    let quoted = |source: Section| {
        let tokens = sentences
            .iter()
            .filter(|(own, _)| *own == source)
            .flat_map(|(_, own)| own.parts())
            .flatten();
        let mut letters: Vec<char> = tokens
            .filter_map(|own| if let Token::Quoted(text) = own { text.parse().ok() } else { None })
            .collect();
        letters.sort();
        letters.dedup();
        letters
    };
    let unknown: Vec<usize> = layout
        .values_in(ROOT)
        .into_iter()
        .filter(|&id| layout.is_text(id) && !is_known(id))
        .collect();
    let claim = |&id: &usize| {
        let seen = &layout[id].seen.letters;
        let suits = |letters: &Vec<char>| {
            !seen.is_empty()
                && seen.iter().all(|own| letters.contains(own))
                && (letters.len() == seen.len()
                    || unknown.len() == 1 && letters.len() == seen.len() + 1)
        };
        let letters = [Section::Input, Section::Story].map(quoted).into_iter().find(suits)?;
        Some(Claim { sentence: 0, facts: vec![Fact::Letters(id, letters)], restricts: false })
    };
    unknown.iter().filter_map(claim).collect()
}
