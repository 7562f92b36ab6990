//! Conditions under which a clause holds: "if k = 2", "for each i such that t_i = 1".

use super::context::Context;
use crate::derive::grammar::{Meaning, Phrase};
use crate::derive::model::expr::{Comparison, Condition, Expr, NodeId, Relation};
use crate::derive::model::fact::{Fact, Facts, Trait};
use std::cmp::Ordering;

/// A string that may have more letters than this has no condition that lists them.
const MOST_LISTED_LETTERS: usize = 6;

#[derive(Clone, Default)]
pub struct Guard {
    /// Whether some of it was not understood.
    pub is_unknown: bool,
    /// The lines of a choice that it selects.
    pub options: Vec<NodeId>,
    pub conditions: Vec<Condition>,
    /// What it says of the indices alone, such as `i ≠ j`.
    index_limits: Vec<Comparison>,
}

impl Guard {
    pub fn selecting(options: Vec<NodeId>) -> Guard {
        Guard { options, ..Guard::default() }
    }

    pub fn is_of_indices(&self) -> bool {
        !self.is_unknown && self.options.is_empty() && self.conditions.is_empty()
    }
}

fn holds(ordering: Ordering, relation: Relation) -> bool {
    match relation {
        Relation::AtMost => ordering.is_le(),
        Relation::Below => ordering.is_lt(),
        Relation::AtLeast => ordering.is_ge(),
        Relation::Above => ordering.is_gt(),
        Relation::Equal => ordering.is_eq(),
        Relation::Unequal => ordering.is_ne(),
    }
}

/// Whether the condition holds if its one quantity is this word. `None` if that cannot be told.
fn holds_for(condition: &Condition, word: &str) -> Option<bool> {
    let each = |parts: &[Condition]| {
        parts.iter().map(|part| holds_for(part, word)).collect::<Option<Vec<bool>>>()
    };
    match condition {
        Condition::All(parts) => Some(!each(parts)?.contains(&false)),
        Condition::Any(parts) => Some(each(parts)?.contains(&true)),
        Condition::Compare(comparison) => {
            let (_, relation, other) =
                comparison.both_ways().into_iter().find(|(side, ..)| side.quantity().is_some())?;
            let other = other.as_text()?;
            let by_number =
                word.parse::<i64>().ok().zip(other.parse().ok()).map(|(a, b)| a.cmp(&b));
            Some(holds(by_number.unwrap_or(word.cmp(&other)), relation))
        }
    }
}

impl Context<'_> {
    /// Adds what this phrase makes a condition.
    pub fn extend_guard(&self, guard: &mut Guard, phrase: &Phrase) {
        match phrase.meaning {
            Meaning::IfBefore | Meaning::IfAfter | Meaning::All => {
                phrase.parts.iter().for_each(|part| self.extend_guard(guard, part));
            }
            Meaning::Formula | Meaning::Overall => {}
            Meaning::OfType => self.add_premise(guard, self.of_type(phrase)),
            Meaning::Chain => {
                let stated = phrase.chain().iter().filter(|link| !link.is_implied);
                stated.for_each(|link| self.add_link(guard, link));
            }
            _ => {
                let facts = self.strictly().facts_of_clause(phrase);
                self.add_premise(guard, facts.and_then(|facts| self.as_condition(&facts)));
            }
        }
    }

    fn add_link(&self, guard: &mut Guard, link: &Comparison) {
        let written = [link.left.clone(), link.right.clone()];
        // These two run, even if the input has numbers of those names.
        let is_of_pair = written == [Expr::name("i"), Expr::name("j")];
        let sides = if is_of_pair {
            Some(vec![Expr::Each('i'), Expr::Each('j')])
        } else {
            self.resolve(&written).pop()
        };
        match sides.map(|sides| link.with_sides(sides[0].clone(), sides[1].clone())) {
            Some(link) if self.is_of_indices(&link) => guard.index_limits.push(link),
            link => self.add_premise(guard, link.map(Condition::Compare)),
        }
    }

    /// `condition` is `None` if it was not understood.
    fn add_premise(&self, guard: &mut Guard, condition: Option<Condition>) {
        let options = condition.as_ref().and_then(|condition| self.options_where(condition));
        guard.is_unknown |= condition.is_none() || options.as_ref().is_some_and(Vec::is_empty);
        match options {
            Some(options) => guard.options = options,
            None => guard.conditions.extend(condition),
        }
    }

    /// The condition that a query is one of these lines of a choice.
    pub fn is_one_of(&self, options: &[NodeId]) -> Option<Condition> {
        let layout = self.layout;
        let choice = layout.value(layout[*options.first()?].parent);
        let is = |&option: &NodeId| {
            Condition::equal(choice.clone(), Expr::Text(layout.opening_word(option).into()))
        };
        Some(Condition::any(options.iter().map(is).collect()))
    }

    /// The lines of a choice for which the condition holds, if it is about their opening word.
    pub fn options_where(&self, condition: &Condition) -> Option<Vec<NodeId>> {
        let layout = self.layout;
        let quantities = condition.quantities();
        let choice = quantities.first()?.node;
        (layout.is_choice(choice) && quantities.iter().all(|quantity| quantity.node == choice))
            .then_some(())?;
        let mut options = Vec::new();
        for &option in layout.fields(choice) {
            options.extend(holds_for(condition, layout.opening_word(option))?.then_some(option));
        }
        Some(options)
    }

    /// The condition that a query is of one of these types.
    pub fn of_type(&self, phrase: &Phrase) -> Option<Condition> {
        let layout = self.layout;
        let choice = layout.ids().find(|&id| layout.is_choice(id));
        // With no choice, the type is the first column of the last block, if its values are few.
        let is_selector = |&id: &NodeId| {
            let is_few = layout[id].seen.values.is_some_and(|(_, most)| most <= 4.0);
            is_few
                && layout.list_of(id).is_some()
                && layout.fields(layout[id].parent).first() == Some(&id)
        };
        let selector = choice.or_else(|| layout.ids().rfind(is_selector))?;
        let is_type = |part: &Phrase| {
            Some(Condition::equal(layout.value(selector), self.type_word(selector, part)?))
        };
        Some(Condition::any(phrase.children().map(is_type).collect::<Option<_>>()?))
    }

    /// The word that opens the queries of a type. The first type may open with any word.
    fn type_word(&self, selector: NodeId, written: &Phrase) -> Option<Expr> {
        let layout = self.layout;
        let words: Vec<&str> =
            layout.fields(selector).iter().map(|&option| layout.opening_word(option)).collect();
        let counts_from_zero = written.meaning == Meaning::Position && words.first() == Some(&"0");
        let value = written.formula()?;
        let place = value.as_whole().filter(|_| !words.contains(&"1") || counts_from_zero);
        let word = place.and_then(|place| words.get(usize::try_from(place - 1).ok()?));
        Some(word.map_or(value, |word| Expr::Text(word.to_string())))
    }

    /// All these facts as one condition, if each can be said as one.
    pub fn as_condition(&self, facts: &[Fact]) -> Option<Condition> {
        let stated =
            facts.iter().filter(|fact| !fact.comparison().is_some_and(|bound| bound.is_implied));
        let parts: Vec<Condition> =
            stated.map(|fact| self.condition_of(fact)).collect::<Option<_>>()?;
        (!parts.is_empty()).then(|| Condition::all(parts))
    }

    fn condition_of(&self, fact: &Fact) -> Option<Condition> {
        match fact {
            Fact::Compare(comparison) => Some(Condition::Compare(comparison.clone())),
            Fact::Require(condition) => Some(condition.clone()),
            Fact::Letters(id, letters) => self.has_only(*id, letters),
            Fact::Without(id, letters) => Some(self.has_only(*id, letters)?.negated()),
            Fact::Among(id, choices) => {
                let value = self.layout.value(*id);
                Some(Condition::any(
                    choices.iter().map(|choice| choice.holds_for(&value)).collect(),
                ))
            }
            Fact::Is(list, Trait::Distinct) => {
                Some(self.appears_at_most(self.layout.item(*list)?, Expr::Whole(1)))
            }
            _ => None,
        }
    }

    /// Each letter of the string `id` is one of these.
    fn has_only(&self, id: NodeId, letters: &[char]) -> Option<Condition> {
        let text = self.layout.value(id);
        let mut indices = text.indices().to_vec();
        if self.layout[id].seen.has_long_text() {
            indices.push(text.next_index());
        }
        let letter = Expr::Of(text.quantity()?, indices);
        let each =
            letters.iter().map(|&other| Condition::equal(letter.clone(), Expr::Text(other.into())));
        (letters.len() <= MOST_LISTED_LETTERS).then(|| Condition::any(each.collect()))
    }

    /// The facts, as far as they hold under this guard.
    pub fn guarded(&self, guard: &Guard, facts: Vec<Fact>) -> Facts {
        if facts.is_empty() || guard.is_unknown {
            return facts.is_empty().then_some(facts);
        }
        let parts = facts.iter().filter_map(Fact::comparison).flat_map(Comparison::parts);
        let elements: Vec<&Expr> = parts.filter(|part| !part.indices().is_empty()).collect();
        let limits =
            guard.index_limits.iter().filter(|limit| self.leaves_out_elements(limit, &elements));
        // "If a_i ≠ -1 and a_j ≠ -1, they differ" is said of `a_i` alone.
        let is_distinctness = facts.iter().any(|fact| matches!(fact, Fact::Is(_, Trait::Distinct)));
        let is_of_other = |premise: &Condition| {
            premise.parts().iter().any(|part| part.indices() == [Expr::Each('j')])
        };
        let conditions =
            guard.conditions.iter().filter(|premise| !is_distinctness || !is_of_other(premise));
        let premises: Vec<Condition> =
            limits.cloned().map(Condition::Compare).chain(conditions.cloned()).collect();
        if premises.is_empty() {
            return Some(facts);
        }
        let either = vec![Condition::all(premises).negated(), self.as_condition(&facts)?];
        Some(vec![Condition::any(either).into()])
    }

    /// Whether a limit on indices does more than say that they run over the whole list.
    fn leaves_out_elements(&self, limit: &Comparison, elements: &[&Expr]) -> bool {
        let layout = self.layout;
        let mut indices = elements.iter().flat_map(|element| element.indices());
        let has_step = indices.any(|index| index.offset().1 != 0);
        let first_index = |element: &Expr| {
            let node = element.quantity().filter(|_| element.indices().len() == 1)?.node;
            Some(layout[layout.list_of(node).unwrap_or(node)].first)
        };
        limit.both_ways().into_iter().any(|(index, relation, other)| {
            let mut users = elements.iter().filter(|element| element.indices().contains(index));
            users.any(|element| match other {
                Expr::Each(_) => element.indices().contains(other),
                Expr::Whole(number) if !has_step => {
                    relation == Relation::Equal
                        || first_index(element)
                            .is_some_and(|first| !holds(first.cmp(number), relation))
                }
                _ => matches!(relation, Relation::Equal | Relation::Unequal),
            })
        })
    }
}
