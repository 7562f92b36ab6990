//! Conditions under which a clause holds: "if k = 2", "for each i such that t_i = 1".

use super::context::Context;
use crate::derive::grammar::{Meaning, Phrase};
use crate::derive::model::expr::{Comparison, Condition, Expr, Function, NodeId, Relation};
use crate::derive::model::fact::{Choice, Fact, Facts, Trait};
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
        let context = self.strictly();
        match phrase.meaning {
            Meaning::IfBefore | Meaning::IfAfter | Meaning::All => {
                phrase.parts.iter().for_each(|part| self.extend_guard(guard, part));
            }
            Meaning::Formula | Meaning::Overall => {}
            Meaning::OfType => match self.of_type(phrase) {
                Some(condition) => self.add_premise(guard, condition),
                None => guard.is_unknown = true,
            },
            Meaning::Chain => {
                for link in phrase.chain().iter().filter(|link| !link.is_implied) {
                    let is_of_pair =
                        [&link.left, &link.right] == [&Expr::name("i"), &Expr::name("j")];
                    let pair = is_of_pair.then(|| vec![Expr::Each('i'), Expr::Each('j')]);
                    let Some(sides) = pair
                        .or_else(|| self.resolve(&[link.left.clone(), link.right.clone()]).pop())
                    else {
                        guard.is_unknown = true;
                        continue;
                    };
                    let link = link.with_sides(sides[0].clone(), sides[1].clone());
                    if self.is_of_indices(&link) {
                        guard.index_limits.push(link);
                    } else {
                        self.add_premise(guard, Condition::Compare(link));
                    }
                }
            }
            _ => {
                match context.facts_of_clause(phrase).and_then(|facts| self.as_condition(&facts)) {
                    Some(condition) => self.add_premise(guard, condition),
                    None => guard.is_unknown = true,
                }
            }
        }
    }

    fn add_premise(&self, guard: &mut Guard, condition: Condition) {
        match self.options_where(&condition) {
            Some(options) => {
                guard.is_unknown |= options.is_empty();
                guard.options = options;
            }
            None => guard.conditions.push(condition),
        }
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
            let value = part.formula()?;
            // The first type may open with any word.
            let nth =
                || layout.fields(choice?).get(usize::try_from(value.value(&|_| None)? - 1).ok()?);
            let is_numbered =
                layout.fields(selector).iter().any(|&option| layout.opening_word(option) == "1");
            let word = nth().filter(|_| {
                !is_numbered
                    || part.meaning == Meaning::Position
                        && layout.opening_word(layout.fields(selector)[0]) == "0"
            });
            let value = word.map_or(value.clone(), |&option| {
                Expr::Text(layout.opening_word(option).to_string())
            });
            Some(Condition::Compare(Comparison::equal(layout.value(selector), value)))
        };
        Some(Condition::any(phrase.parts.iter().map(|part| is_type(part)).collect::<Option<_>>()?))
    }

    /// All these facts as one condition, if each can be said as one.
    pub fn as_condition(&self, facts: &[Fact]) -> Option<Condition> {
        let layout = self.layout;
        let equal =
            |value: &Expr, other: Expr| Condition::Compare(Comparison::equal(value.clone(), other));
        let one_of_letters = |id: NodeId, letters: &[char]| {
            let mut indices = layout.value(id).indices().to_vec();
            if layout[id].seen.has_long_text() {
                indices.push(Expr::Each(if indices.is_empty() { 'i' } else { 'j' }));
            }
            let letter = Expr::Of(layout.value(id).quantity()?, indices);
            let each = letters.iter().map(|other| equal(&letter, Expr::Text(other.to_string())));
            (letters.len() <= MOST_LISTED_LETTERS).then(|| Condition::any(each.collect()))
        };
        let condition = |fact: &Fact| match fact {
            Fact::Compare(comparison) => Some(Condition::Compare(comparison.clone())),
            Fact::Require(condition) => Some(condition.clone()),
            Fact::Letters(id, letters) => one_of_letters(*id, letters),
            Fact::Without(id, letters) => Some(one_of_letters(*id, letters)?.negated()),
            Fact::Among(id, choices) => {
                let value = layout.value(*id);
                let each = choices.iter().map(|choice| match choice.clone() {
                    Choice::One(only) => equal(&value, only),
                    Choice::Range(low, high) => {
                        let ends = [
                            Comparison::at_most(low, value.clone()),
                            Comparison::at_most(value.clone(), high),
                        ];
                        Condition::All(ends.map(Condition::Compare).into())
                    }
                });
                Some(Condition::any(each.collect()))
            }
            Fact::Is(list, Trait::Distinct) => {
                let item = layout.item(*list)?;
                let count = Expr::Call(Function::Count, vec![self.whole(item), layout.value(item)]);
                Some(Condition::Compare(Comparison::at_most(count, Expr::Whole(1))))
            }
            _ => None,
        };
        let stated = facts
            .iter()
            .filter(|fact| fact.comparison().is_none_or(|comparison| !comparison.is_implied));
        let parts: Vec<Condition> = stated.map(condition).collect::<Option<_>>()?;
        (!parts.is_empty()).then(|| Condition::all(parts))
    }

    /// The facts, as far as they hold under this guard.
    pub fn guarded(&self, guard: &Guard, facts: Vec<Fact>) -> Facts {
        if facts.is_empty() || guard.is_unknown {
            return facts.is_empty().then_some(facts);
        }
        let elements: Vec<&Expr> = facts
            .iter()
            .filter_map(Fact::comparison)
            .flat_map(Comparison::parts)
            .filter(|part| !part.indices().is_empty())
            .collect();
        let index_limits =
            guard.index_limits.iter().filter(|limit| self.leaves_out_elements(limit, &elements));
        let mut premises: Vec<Condition> = index_limits.cloned().map(Condition::Compare).collect();
        // "If a_i ≠ -1 and a_j ≠ -1, they differ" is said of `a_i` alone.
        let is_distinctness = facts.iter().any(|fact| matches!(fact, Fact::Is(_, Trait::Distinct)));
        let is_of_other = |premise: &Condition| {
            premise.parts().iter().any(|part| part.indices() == [Expr::Each('j')])
        };
        premises.extend(
            guard
                .conditions
                .iter()
                .filter(|premise| !is_distinctness || !is_of_other(premise))
                .cloned(),
        );
        if premises.is_empty() {
            return Some(facts);
        }
        let conclusion = self.as_condition(&facts)?;
        Some(vec![Condition::any(vec![Condition::all(premises).negated(), conclusion]).into()])
    }

    /// Whether a limit on indices does more than say that they run over the whole list.
    fn leaves_out_elements(&self, limit: &Comparison, elements: &[&Expr]) -> bool {
        limit.both_ways().into_iter().any(|(index, relation, other)| {
            let mut users = elements.iter().filter(|element| element.indices().contains(index));
            let is_stepped = elements
                .iter()
                .flat_map(|element| element.indices())
                .any(|index| index.offset().1 != 0);
            match other {
                Expr::Each(_) => users.any(|element| element.indices().contains(other)),
                Expr::Whole(number) if !is_stepped => users.any(|element| {
                    let list = element.quantity().map(|quantity| {
                        self.layout.list_of(quantity.node).unwrap_or(quantity.node)
                    });
                    let first = list.map_or(1, |list| self.layout[list].first);
                    relation == Relation::Equal
                        || element.indices().len() == 1 && !holds(first.cmp(number), relation)
                }),
                _ => {
                    matches!(relation, Relation::Equal | Relation::Unequal)
                        && users.next().is_some()
                }
            }
        })
    }
}
