//! How often something occurs: "there is at least one `#`", "each value appears at most twice".

use super::comparisons::Limit;
use super::context::{Context, Subject};
use super::properties::is_property;
use super::subjects::owner_of;
use super::values::{as_text, choices_in};
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{
    Comparison, Condition, Expr, Function, NodeId, Operator, Quantity, Relation,
};
use crate::derive::model::fact::{Choice, Fact, Facts, all};
use crate::derive::model::layout::{ROOT, ValueType};

fn at_least_one() -> Vec<Limit> {
    vec![(Relation::AtLeast, Expr::Whole(1))]
}

impl Context<'_> {
    /// All the values of a node in one test, as the first operand of a count.
    pub fn whole(&self, id: NodeId) -> Expr {
        Expr::Of(Quantity::value(id), Vec::new())
    }

    /// What a count is taken in: each row or string on its own, if the subject is one of those.
    fn counted_in(&self, id: NodeId, subject: Option<&Subject>) -> Expr {
        let layout = self.layout;
        let rows = layout.lists_above(id).count()
            - usize::from(!layout.is_text(id) && layout.list_of(id).is_some());
        let is_row = |subject: &Subject| match &subject.names[..] {
            [] => {
                subject.is(&[Noun::Text, Noun::Line]) && !subject.is_declared
                    || subject.is(&[Noun::Text])
            }
            names => !subject.has_run && names.iter().all(|name| name.indices().len() == rows),
        };
        if rows > 0 && subject.is_some_and(is_row) { layout.value(id) } else { self.whole(id) }
    }

    /// Each occurrence in the phrase, within its owner or else within the subject.
    pub fn occurs(&self, phrase: &Phrase, subject: Option<&Subject>) -> Facts {
        all(phrase.all(Meaning::Occurrence).map(|occurrence| {
            let owner = owner_of(occurrence)
                .or(owner_of(phrase))
                .filter(|owner| owner.noun() != Some(Noun::Line));
            let owner = match owner {
                Some(owner) => {
                    Some(self.thing(owner).or_else(|| self.by_noun(Some(Noun::Text), phrase))?)
                }
                None => subject.filter(|subject| !subject.is(&[Noun::Line])).cloned(),
            };
            let limits = Some(self.limits(occurrence)?).filter(|limits| !limits.is_empty());
            self.occurrence(occurrence, owner.as_ref(), &limits.unwrap_or_else(at_least_one))
        }))
    }

    fn occurrence(&self, occurrence: &Phrase, owner: Option<&Subject>, limits: &[Limit]) -> Facts {
        if occurrence.has(Meaning::Choices) {
            return self.within(&self.counts(occurrence, owner)?, limits);
        }
        let context = self.strictly();
        let condition = if let Some(types) = occurrence.part(Meaning::OfType) {
            self.of_type(types)?
        } else if let Some(statement) = occurrence.part(Meaning::Statement) {
            context.counted_things(statement, owner)?
        } else {
            // "There is an i such that" has to bind every index.
            let clause = occurrence
                .parts
                .iter()
                .find(|part| matches!(part.meaning, Meaning::All | Meaning::Any))?;
            let mut guard = super::guards::Guard::default();
            self.extend_guard(&mut guard, clause);
            let of_options =
                guard.options.first().map(|&option| self.layout[option].parent).map(|choice| {
                    let words = guard.options.iter().map(|&option| {
                        Choice::One(Expr::Text(self.layout.opening_word(option).to_string()))
                    });
                    self.as_condition(&[Fact::Among(choice, words.collect())])
                });
            let condition = Condition::all(
                guard.conditions.iter().cloned().chain(of_options.flatten()).collect(),
            );
            let bound = self.tokens[occurrence.span.start..clause.span.start]
                .iter()
                .chain(&self.tokens[clause.span.end..occurrence.span.end]);
            let is_bound = |index: &Expr| matches!(index, Expr::Each(letter) if bound.clone().any(|token| token.name() == Some(&letter.to_string())));
            let are_bound = condition.parts().iter().flat_map(|part| part.indices()).all(is_bound);
            (are_bound && !guard.is_unknown).then_some(condition)?
        };
        self.counted(&condition, owner, limits)
    }

    /// The condition that an element is one of those that the statement describes.
    fn counted_things(&self, statement: &Phrase, owner: Option<&Subject>) -> Option<Condition> {
        let thing = statement.part(Meaning::Thing)?;
        let has_properties =
            statement.parts.iter().chain(&thing.parts).any(|part| is_property(part));
        if thing.has(Meaning::Word) && !has_properties {
            let (node, value) = self.legend(thing)?;
            return Some(Condition::Compare(Comparison::equal(self.layout.value(node), value)));
        }
        let subject = match owner {
            Some(owner) if !thing.has(Meaning::Word) && thing.names().next().is_none() => {
                Subject { noun: thing.noun(), ..owner.clone() }
            }
            _ => self.thing(thing)?,
        };
        let findings = self.properties_of(statement, Some(&subject));
        self.as_condition(&all(findings.into_iter().map(|finding| finding.facts))?)
    }

    /// The number of elements that meet the condition is within the limits.
    pub fn counted(
        &self,
        condition: &Condition,
        owner: Option<&Subject>,
        limits: &[Limit],
    ) -> Facts {
        let layout = self.layout;
        let is_element = |side: &Expr| {
            side.as_quantity().is_some_and(|quantity| {
                !quantity.is_length
                    && (layout.list_of(quantity.node).is_some()
                        || layout.is_letter(side)
                        || layout.is_text(quantity.node))
            })
        };
        let tests = condition.comparisons().into_iter().map(|comparison| {
            let mut ways = comparison.both_ways().into_iter();
            let (element, relation, other) = ways.find(|(side, _, other)| {
                is_element(side)
                    && !other.has(|part| !part.indices().is_empty())
                    && !other.has_index()
            })?;
            Some((element.quantity()?.node, relation, other))
        });
        let tests: Vec<(NodeId, Relation, &Expr)> = tests.collect::<Option<_>>()?;
        let &(node, relation, other) = tests
            .first()
            .filter(|first| tests.iter().all(|test| test.0 == first.0 && test.1 == first.1))?;
        let list = self.counted_in(node, owner);
        let counts = tests
            .iter()
            .map(|(.., value)| Expr::Call(Function::Count, vec![list.clone(), (*value).clone()]));
        let total = counts.reduce(|a, b| Expr::binary(Operator::Add, a, b))?;
        let count = match (relation, condition) {
            (Relation::Equal, Condition::Compare(_) | Condition::Any(_)) => total,
            (Relation::Unequal, Condition::Compare(_) | Condition::All(_)) => {
                layout.value_count(node)?.minus(total)
            }
            // Some element is large enough if the largest is.
            (_, Condition::Compare(_)) if limits == at_least_one() => {
                let extreme = if matches!(relation, Relation::AtLeast | Relation::Above) {
                    Function::Max
                } else {
                    Function::Min
                };
                return self.within(
                    &[Expr::call(extreme, layout.value(node))],
                    &[(relation, other.clone())],
                );
            }
            _ => return None,
        };
        self.within(&[count], limits)
    }

    /// "The number of `a`s in s".
    pub fn counts_in(&self, measure: &Phrase) -> Option<Vec<Expr>> {
        self.counts(measure, Some(&self.thing(owner_of(measure)?)?))
    }

    /// How often each of the phrase's choices occurs in the owner, or else in what may hold it.
    fn counts(&self, phrase: &Phrase, owner: Option<&Subject>) -> Option<Vec<Expr>> {
        let layout = self.layout;
        let mut counts = Vec::new();
        for choice in choices_in(phrase)? {
            let Choice::One(value) = choice else { return None };
            let input =
                self.meanings(&value).filter(|_| value.is_variable()).and_then(|mut all| all.pop());
            let may_hold = |&id: &NodeId| match (&input, as_text(&value)) {
                (Some(input), _) if input.quantities().iter().any(|other| other.node == id) => {
                    false
                }
                (Some(_), _) if owner.is_some() => true,
                (_, Some(text)) if layout.is_text(id) => {
                    owner.is_some()
                        || text.chars().all(|letter| layout[id].seen.letters.contains(&letter))
                }
                _ => value.is_constant() && layout.list_of(id).is_some() && owner.is_some(),
            };
            let mut holders = owner.map_or_else(|| layout.values_in(ROOT), Subject::nodes);
            holders.retain(may_hold);
            (holders.len() == 1 || owner.is_some_and(|owner| owner.names.len() == holders.len()))
                .then_some(())?;
            for id in holders {
                let is_of_type = |input: &&Expr| {
                    input
                        .quantities()
                        .iter()
                        .all(|other| layout.is_text(other.node) == layout.is_text(id))
                };
                let counted = match (input.as_ref().filter(is_of_type), as_text(&value)) {
                    (Some(input), _) => input.clone(),
                    (None, Some(text)) if layout.is_text(id) && text.chars().count() == 1 => {
                        Expr::Text(text)
                    }
                    (None, text) => {
                        Expr::Whole(text?.parse().ok().filter(|_| !layout.is_text(id))?)
                    }
                };
                counts.push(Expr::Call(Function::Count, vec![self.counted_in(id, owner), counted]));
            }
        }
        Some(counts)
    }

    /// "Each integer from 1 to n appears in a exactly twice".
    pub fn frequency(&self, phrase: &Phrase) -> Facts {
        let thing = phrase.part(Meaning::Thing)?;
        let subject = match owner_of(phrase).filter(|owner| owner.noun() != Some(Noun::Line)) {
            Some(owner) if !thing.has(Meaning::Word) => {
                Subject { noun: thing.noun(), ..self.thing(owner)? }
            }
            _ => self.thing(thing)?,
        };
        let mut limits = self.limits(phrase)?;
        let (relation, times) =
            limits.pop().filter(|_| !thing.parts.iter().any(|part| is_property(part)))?;
        let range = match relation {
            Relation::Equal if !limits.is_empty() => self.within(&subject.values, &limits)?,
            Relation::Equal | Relation::AtMost => Vec::new(),
            _ => return None,
        };
        let lowest = limits.first().and_then(|(_, low)| low.as_real());
        let is_below = |id: NodeId| {
            self.layout[id]
                .seen
                .values
                .zip(lowest)
                .is_some_and(|((least, _), lowest)| least < lowest)
        };
        let facts = match (&times, &subject.nodes()[..]) {
            // Another value, such as -1, marks a gap.
            (_, &[id]) if is_below(id) && range.is_empty() => {
                let value = self.layout.value(id);
                let count = Expr::Call(Function::Count, vec![self.whole(id), value.clone()]);
                let either = [
                    Comparison::new(value, Relation::Below, limits[0].1.clone()),
                    Comparison::at_most(count, times),
                ];
                vec![Condition::any(either.map(Condition::Compare).into()).into()]
            }
            (Expr::Whole(1), &[a, b]) if self.layout[a].parent != self.layout[b].parent => {
                self.distinct(&Subject { has_run: true, ..subject })?
            }
            (Expr::Whole(1), _) => self.distinct(&subject)?,
            (_, &[id]) => {
                let value = self.layout.value(id);
                let element = if self.layout.is_text(id) {
                    self.element_number(&value, |_| Expr::Each('j'))?
                } else {
                    value
                };
                self.within(
                    &[Expr::Call(Function::Count, vec![self.whole(id), element])],
                    &[(relation, times)],
                )?
            }
            _ => return None,
        };
        Some([range, facts].concat())
    }

    /// Each value is an element of the phrase's list or tree.
    pub fn elements_of(&self, subject: &Subject, list: &Subject) -> Facts {
        let layout = self.layout;
        let [element] = list.nodes()[..] else { return None };
        all(subject.values.iter().map(|value| {
            let node = value.as_quantity()?.node;
            let is_word = |id: NodeId| layout[id].value_type == ValueType::Text;
            (!is_word(node) && layout.is_text(node) == layout.is_text(element)).then_some(())?;
            if let Some(tree) = layout.list_of(element).filter(|&tree| layout.is_tree(tree)) {
                return Some(vec![Fact::InTree(node, tree)]);
            }
            let count = Expr::Call(Function::Count, vec![self.whole(element), value.clone()]);
            let is_there = Comparison::new(count, Relation::Above, Expr::Whole(0));
            let alike = Comparison::equal(value.clone(), layout.value(element)).implied();
            Some(vec![Fact::Compare(is_there), Fact::Compare(alike)])
        }))
    }
}
