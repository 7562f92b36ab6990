//! What goes without saying, and what a statement says only by the way.

use super::context::Claim;
use crate::derive::grammar::Parser;
use crate::derive::model::expr::{Comparison, Expr, Function, NodeId, Quantity, Relation};
use crate::derive::model::fact::{Fact, Trait};
use crate::derive::model::layout::{Layout, ROOT};
use crate::derive::text::{Sentence, Token};

/// Claims that no sentence makes. `sentences` come each with whether it is of the story.
pub fn evident<'a>(
    layout: &Layout,
    sentences: impl Iterator<Item = (bool, &'a Sentence)>,
    claims: &[Claim],
) -> Vec<Claim> {
    let known: Vec<&Fact> = claims.iter().flat_map(|claim| &claim.facts).collect();
    let (story, others): (Vec<_>, Vec<_>) = sentences.partition(|(is_of_story, _)| *is_of_story);
    let quoted_in = |section: &[(bool, &Sentence)]| {
        quoted_letters(section.iter().map(|(_, sentence)| *sentence))
    };
    let has_letters = |id: NodeId| {
        known.iter().any(
            |fact| matches!(fact, Fact::Letters(node, _) | Fact::Among(node, _) if *node == id),
        )
    };
    let mut without_letters = layout.values_in(ROOT);
    without_letters.retain(|&id| layout.is_text(id) && !has_letters(id));
    let mut all = Vec::new();
    for &id in &without_letters {
        if layout[id].is_digits {
            all.extend([
                vec![Fact::Letters(id, ('0'..='9').collect())],
                vec![Fact::Is(id, Trait::NoLeadingZero)],
            ]);
            continue;
        }
        // A grid's letters are often given one by one, each with its meaning.
        let seen = &layout[id].seen.letters;
        let most_unseen = usize::from(without_letters.len() == 1);
        let suits = |letters: &&Vec<char>| {
            !seen.is_empty()
                && seen.iter().all(|letter| letters.contains(letter))
                && letters.len() <= seen.len() + most_unseen
        };
        let own_sentence =
            layout[id].place.as_ref().and_then(|place| others.get(place.sentence..=place.sentence));
        let quoted = [own_sentence.unwrap_or_default(), &others, &story].map(quoted_in);
        all.extend(
            quoted.iter().find(suits).map(|letters| vec![Fact::Letters(id, letters.clone())]),
        );
    }
    all.extend(
        layout.ids().filter_map(|id| {
            ends_of_tree(layout, id).or_else(|| length_of_text(layout, id, &known))
        }),
    );
    all.extend(layout.ids().filter_map(|id| vertex(layout, id, &others, &known)));
    let has_segment = story
        .iter()
        .chain(&others)
        .any(|(_, sentence)| Parser::new(&sentence.tokens).says("<segment>"));
    all.extend(
        (0..layout.nodes.len())
            .filter(|_| has_segment)
            .filter_map(|id| segment(layout, id, &known)),
    );
    all.into_iter().map(|facts| Claim { sentence: 0, facts, restricts: false }).collect()
}

fn quoted_letters<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<char> {
    let letter =
        |token: &Token| if let Token::Quoted(text) = token { text.parse().ok() } else { None };
    let mut letters: Vec<char> =
        sentences.flat_map(Sentence::parts).flatten().filter_map(letter).collect();
    letters.sort_unstable();
    letters.dedup();
    letters
}

/// n - 1 pairs join the vertices from 1 to n.
fn ends_of_tree(layout: &Layout, block: NodeId) -> Option<Vec<Fact>> {
    let ends = layout.ends(block)?.map(|end| layout.value(end));
    let (vertices, -1) = layout[block].count.as_ref()?.offset() else { return None };
    let within = |end: Expr| {
        [
            Comparison::at_most(Expr::Whole(1), end.clone()),
            Comparison::at_most(end, vertices.clone()),
        ]
    };
    Some(ends.into_iter().flat_map(within).map(|bound| Fact::Compare(bound.implied())).collect())
}

/// A number in a row that is called a vertex or an edge, and has no bound, is from 1 to n. That n
/// is the first number of its test.
fn vertex(
    layout: &Layout,
    id: NodeId,
    input: &[(bool, &Sentence)],
    known: &[&Fact],
) -> Option<Vec<Fact>> {
    let block =
        layout.list_of(id).filter(|&block| layout.is_number(id) && !layout.is_list(block))?;
    let is_end = layout.ends(block).is_some_and(|ends| ends.contains(&id))
        || layout.fields(layout[id].parent).len() == 1;
    let (_, sentence) = input.get(layout[id].place.as_ref()?.sentence)?;
    let value = layout.value(id);
    let mut bounds = known.iter().filter_map(|fact| fact.comparison());
    let is_bounded = bounds.any(|bound| {
        bound.relation != Relation::Unequal && bound.quantities().contains(&Quantity::value(id))
    });
    let is_from_one = layout[id].seen.values.is_some_and(|(least, _)| least >= 1.0);
    (is_end && is_from_one && !is_bounded && Parser::new(&sentence.tokens).says("<of-vertices>"))
        .then_some(())?;
    let count =
        *layout.fields(layout[block].parent).first().filter(|&&first| layout.is_number(first))?;
    let bounds = [
        Comparison::at_most(Expr::Whole(1), value.clone()),
        Comparison::at_most(value, layout.value(count)),
    ];
    Some(bounds.map(|bound| Fact::Compare(bound.implied())).into())
}

/// In "from l to r", l is at most r, unless the statement compares the two itself.
fn segment(layout: &Layout, row: NodeId, known: &[&Fact]) -> Option<Vec<Fact>> {
    let called = |name: &str| {
        let mut fields = layout.fields(row).iter().copied();
        fields.find(|&id| {
            layout.is_number(id)
                && layout[id].spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(name))
        })
    };
    let ends = [called("l")?, called("r")?];
    let mut compared =
        known.iter().filter_map(|fact| fact.comparison()).map(Comparison::quantities);
    let are_compared =
        compared.any(|all| ends.iter().all(|&end| all.contains(&Quantity::value(end))));
    let are_neighbours = ends[0] + 1 == ends[1];
    (are_neighbours && !are_compared).then(|| {
        vec![Fact::Compare(Comparison::at_most(layout.value(ends[0]), layout.value(ends[1])))]
    })
}

/// A string is as long as the number that tells its length in every sample.
fn length_of_text(layout: &Layout, id: NodeId, known: &[&Fact]) -> Option<Vec<Fact>> {
    let length = layout.length(id);
    let seen = &layout[id].seen;
    let stated = known
        .iter()
        .filter_map(|fact| fact.comparison())
        .filter(|bound| bound.left == length || bound.right == length);
    let relations: Vec<Relation> = stated.map(|bound| bound.relation).collect();
    let is_chance = seen
        .lengths
        .is_none_or(|(least, most)| least == most && (most == 1 || !relations.is_empty()));
    let is_open =
        layout.is_text(id) && layout[id].count.is_none() && !relations.contains(&Relation::Equal);
    let numbers = seen.length_is.as_ref().filter(|_| is_open && !is_chance)?;
    let number = numbers.iter().find(|&&number| !layout.is_count(number)).or(numbers.last())?;
    Some(vec![Fact::Compare(Comparison::equal(length, layout.value(*number)))])
}

/// The sentences that call a grid's letter its start or its exit, unless it is said how many of
/// some letter there are.
pub fn unexplained_landmarks(layout: &Layout, page: &[&Sentence], claims: &[Claim]) -> Vec<usize> {
    let comparisons = claims.iter().flat_map(|claim| &claim.facts).filter_map(Fact::comparison);
    if comparisons.flat_map(Comparison::parts).any(|part| part.is_call_of(Function::Count)) {
        return Vec::new();
    }
    let is_in_grid = |letter: &char| {
        letter.is_alphabetic()
            && layout
                .ids()
                .any(|id| layout.list_of(id).is_some() && layout[id].seen.letters.contains(letter))
    };
    let tells = |sentence: &Sentence| {
        quoted_letters([sentence].into_iter()).iter().any(is_in_grid)
            && Parser::new(&sentence.tokens).says("<landmark>")
    };
    (0..page.len()).filter(|&number| tells(page[number])).collect()
}
