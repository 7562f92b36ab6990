//! What goes without saying, and what a statement says only by the way.
//!
//! Like any claim, an assumption is dropped if a sample contradicts it. docs/pages.md lists them.

use super::context::Claim;
use crate::derive::grammar::Parser;
use crate::derive::model::expr::{Comparison, Expr, Function, NodeId, Quantity, Relation};
use crate::derive::model::fact::{Fact, Facts, Trait};
use crate::derive::model::layout::{Layout, ROOT};
use crate::derive::text::{Section, Sentence, Token};

struct Known<'a> {
    layout: &'a Layout,
    sentences: &'a [Sentence],
    facts: Vec<&'a Fact>,
}

pub fn assumptions(layout: &Layout, sentences: &[Sentence], claims: &[Claim]) -> Vec<Claim> {
    let known =
        Known { layout, sentences, facts: claims.iter().flat_map(|claim| &claim.facts).collect() };
    let kinds = [
        Known::letters,
        Known::no_leading_zero,
        Known::ends_of_tree,
        Known::length_of_text,
        Known::vertex,
        Known::segment,
        Known::root,
    ];
    let all =
        kinds.iter().flat_map(|kind| (0..layout.nodes.len()).filter_map(|id| kind(&known, id)));
    let all = all.chain(claims.iter().filter_map(|claim| disjoint(layout, claim)));
    all.map(|facts| Claim { sentence: 0, facts, restricts: false }).collect()
}

/// "The numbers of a and b are distinct" may speak of both lists together.
fn disjoint(layout: &Layout, claim: &Claim) -> Facts {
    let [Fact::Is(a, Trait::Distinct), Fact::Is(b, Trait::Distinct)] = claim.facts[..] else {
        return None;
    };
    (layout.is_list(a) && layout.is_list(b) && claim.restricts).then(|| vec![Fact::Disjoint(a, b)])
}

fn quoted_letters<'a>(sentences: impl IntoIterator<Item = &'a Sentence>) -> Vec<char> {
    let letter =
        |token: &Token| if let Token::Quoted(text) = token { text.parse().ok() } else { None };
    let mut letters: Vec<char> =
        sentences.into_iter().flat_map(Sentence::parts).flatten().filter_map(letter).collect();
    letters.sort_unstable();
    letters.dedup();
    letters
}

/// It is from 1 to `last`, unless something else bounds it.
fn from_one(value: Expr, last: &Expr) -> [Fact; 2] {
    let bounds = [
        Comparison::at_most(Expr::Whole(1), value.clone()),
        Comparison::at_most(value, last.clone()),
    ];
    bounds.map(|bound| Fact::Compare(bound.implied()))
}

impl Known<'_> {
    fn comparisons_of(&self, quantity: Quantity) -> impl Iterator<Item = &Comparison> {
        let all = self.facts.iter().filter_map(|fact| fact.comparison());
        all.filter(move |comparison| comparison.quantities().contains(&quantity))
    }

    fn says(&self, rule: &str) -> bool {
        self.sentences.iter().any(|sentence| Parser::new(&sentence.tokens).says(rule))
    }

    /// The sentence that brings the node in.
    fn sentence_of(&self, id: NodeId) -> Option<&Sentence> {
        self.sentences.get(self.layout[id].place.as_ref()?.sentence)
    }

    fn lacks_letters(&self, id: NodeId) -> bool {
        let gives_letters = |fact: &&Fact| match fact {
            Fact::Letters(node, _) | Fact::Among(node, _) => *node == id,
            _ => false,
        };
        self.layout.is_text(id) && !self.facts.iter().any(gives_letters)
    }

    /// A grid's letters are often given one by one, each with its meaning.
    fn letters(&self, id: NodeId) -> Facts {
        let node = self.lacks_letters(id).then_some(&self.layout[id])?;
        if node.is_digits {
            return Some(vec![Fact::Letters(id, ('0'..='9').collect())]);
        }
        let seen = &node.seen.letters;
        let is_alone = self
            .layout
            .values_in(ROOT)
            .into_iter()
            .all(|other| other == id || !self.lacks_letters(other));
        let suits = |letters: &Vec<char>| {
            seen.iter().all(|letter| letters.contains(letter))
                && letters.len() <= seen.len() + usize::from(is_alone)
        };
        let (story, others): (Vec<_>, Vec<_>) =
            self.sentences.iter().partition(|sentence| sentence.section == Section::Story);
        let places = [Vec::from_iter(self.sentence_of(id)), others, story];
        let letters =
            places.into_iter().map(quoted_letters).find(suits).filter(|_| !seen.is_empty())?;
        Some(vec![Fact::Letters(id, letters)])
    }

    fn no_leading_zero(&self, id: NodeId) -> Facts {
        (self.lacks_letters(id) && self.layout[id].is_digits)
            .then(|| vec![Fact::Is(id, Trait::NoLeadingZero)])
    }

    /// n - 1 pairs join the vertices from 1 to n.
    fn ends_of_tree(&self, block: NodeId) -> Facts {
        let layout = self.layout;
        let (vertices, -1) = layout[block].count.as_ref()?.offset() else { return None };
        Some(
            layout
                .ends(block)?
                .into_iter()
                .flat_map(|end| from_one(layout.value(end), vertices))
                .collect(),
        )
    }

    /// A number in a row that speaks of vertices or edges, and has no bound, is from 1 to n. That n
    /// is the first number of its test.
    fn vertex(&self, id: NodeId) -> Facts {
        let layout = self.layout;
        let block =
            layout.list_of(id).filter(|&block| layout.is_number(id) && !layout.is_list(block))?;
        let is_end =
            layout.ends(block).is_some_and(|ends| ends.contains(&id)) || layout.is_alone(id);
        let is_free = self
            .comparisons_of(Quantity::value(id))
            .all(|bound| bound.relation == Relation::Unequal);
        let is_from_one = layout[id].seen.values.is_some_and(|(least, _)| least >= 1.0);
        let &count = layout
            .fields(layout[block].parent)
            .first()
            .filter(|&&first| layout.is_number(first))?;
        let is_vertex = is_end
            && is_free
            && is_from_one
            && Parser::new(&self.sentence_of(id)?.tokens).says("<of-vertices>");
        is_vertex.then(|| from_one(layout.value(id), &layout.value(count)).into())
    }

    /// In "from l to r", l is at most r, unless the statement compares the two itself.
    fn segment(&self, row: NodeId) -> Facts {
        let layout = self.layout;
        let are_ends = |pair: &&[NodeId]| {
            layout.is_called(pair[0], "l")
                && layout.is_called(pair[1], "r")
                && pair.iter().all(|&id| layout.is_number(id))
        };
        let &[left, right] = layout.fields(row).windows(2).find(are_ends)? else { return None };
        let are_compared = self
            .comparisons_of(Quantity::value(left))
            .any(|bound| bound.quantities().contains(&Quantity::value(right)));
        (!are_compared && self.says("<segment>"))
            .then(|| vec![Fact::at_most(layout.value(left), layout.value(right))])
    }

    /// A list of parents starts with the root, if the statement calls the first vertex so.
    fn root(&self, list: NodeId) -> Facts {
        let is_parents =
            self.layout.is_list(list) && self.facts.contains(&&Fact::Is(list, Trait::Tree));
        (is_parents && self.says("<first-is-root>")).then(|| vec![Fact::Is(list, Trait::Rooted)])
    }

    /// A string is as long as the number that tells its length in every sample.
    fn length_of_text(&self, id: NodeId) -> Facts {
        let layout = self.layout;
        (layout.is_text(id) && layout[id].count.is_none()).then_some(())?;
        let length = layout.length(id);
        let stated = self
            .comparisons_of(Quantity::length(id))
            .filter(|bound| bound.left == length || bound.right == length);
        let relations: Vec<Relation> = stated.map(|bound| bound.relation).collect();
        let (least, most) = layout[id].seen.lengths?;
        let is_chance = least == most && (most == 1 || !relations.is_empty());
        let numbers = layout[id]
            .seen
            .length_is
            .as_ref()
            .filter(|_| !is_chance && !relations.contains(&Relation::Equal))?;
        let number = numbers.iter().find(|&&number| !layout.is_count(number)).or(numbers.last())?;
        Some(vec![Fact::equal(length, layout.value(*number))])
    }
}

/// The sentences that call a grid's letter its start or its exit, unless it is said how many of
/// some letter there are.
pub fn unexplained_landmarks(
    layout: &Layout,
    sentences: &[Sentence],
    claims: &[Claim],
) -> Vec<usize> {
    let mut parts = claims.iter().flat_map(Claim::comparisons).flat_map(Comparison::parts);
    if parts.any(|part| part.is_call_of(Function::Count)) {
        return Vec::new();
    }
    let is_in_grid = |letter: &char| {
        let has_it =
            |id: NodeId| layout.list_of(id).is_some() && layout[id].seen.letters.contains(letter);
        letter.is_alphabetic() && layout.ids().any(has_it)
    };
    let tells = |sentence: &Sentence| {
        quoted_letters([sentence]).iter().any(is_in_grid)
            && Parser::new(&sentence.tokens).says("<landmark>")
    };
    (0..sentences.len()).filter(|&number| tells(&sentences[number])).collect()
}
