//! How often something occurs: "there is at least one `#`", "each value appears at most twice".

use super::comparisons::Limit;
use super::context::{Context, Subject, joined};
use super::guards::Guard;
use super::subjects::owner_of;
use super::values::{as_text, choices_in};
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{
    Comparison, Condition, Expr, Function, NodeId, Operator, Relation,
};
use crate::derive::model::fact::{Choice, Fact, Facts, all};
use crate::derive::model::layout::{ROOT, ValueType};

const AT_LEAST_ONE: [Limit; 1] = [(Relation::AtLeast, Expr::Whole(1))];

/// The owner of a phrase, unless that is just the input or one of its lines.
fn holder_of(phrase: &Phrase) -> Option<&Phrase> {
    owner_of(phrase).filter(|owner| owner.noun() != Some(Noun::Line))
}

impl Context<'_> {
    /// No value of the node occurs more often than this.
    pub fn appears_at_most(&self, id: NodeId, times: Expr) -> Condition {
        Condition::Compare(Comparison::at_most(
            Expr::count(Expr::all_of(id), self.layout.value(id)),
            times,
        ))
    }

    /// What a count is taken in: each row or string on its own, if the subject is one of those.
    fn counted_in(&self, id: NodeId, subject: Option<&Subject>) -> Expr {
        let layout = self.layout;
        let rows = layout.lists_above(id).count().saturating_sub(usize::from(!layout.is_text(id)));
        let is_row = |subject: &Subject| match &subject.names[..] {
            [] => subject.is(&[Noun::Text]) || subject.is(&[Noun::Line]) && !subject.is_declared,
            names => !subject.has_run && names.iter().all(|name| name.indices().len() == rows),
        };
        if rows > 0 && subject.is_some_and(is_row) { layout.value(id) } else { Expr::all_of(id) }
    }

    /// Each occurrence in the phrase, within its owner or else within the subject.
    pub fn occurs(&self, phrase: &Phrase, subject: Option<&Subject>) -> Facts {
        all(phrase.all(Meaning::Occurrence).map(|occurrence| {
            let owner = match holder_of(occurrence).or(holder_of(phrase)) {
                Some(owner) => {
                    Some(self.thing(owner).or_else(|| self.by_noun(Some(Noun::Text), phrase))?)
                }
                None => subject.filter(|subject| !subject.is(&[Noun::Line])).cloned(),
            };
            let stated = self.limits(occurrence)?;
            let limits = if stated.is_empty() { AT_LEAST_ONE.to_vec() } else { stated };
            self.occurrence(occurrence, owner.as_ref(), &limits)
        }))
    }

    fn occurrence(&self, occurrence: &Phrase, owner: Option<&Subject>, limits: &[Limit]) -> Facts {
        let condition = if occurrence.has(Meaning::Choices) {
            return self.within(&self.counts(occurrence, owner)?, limits);
        } else if let Some(types) = occurrence.part(Meaning::OfType) {
            self.of_type(types)?
        } else if let Some(statement) = occurrence.part(Meaning::Statement) {
            self.strictly().counted_things(statement, owner)?
        } else {
            self.such_that(occurrence)?
        };
        self.counted(&condition, owner, limits)
    }

    /// The condition of "there is an i such that". It may use no index but those that it names.
    fn such_that(&self, occurrence: &Phrase) -> Option<Condition> {
        let clause = occurrence.part(Meaning::All).or(occurrence.part(Meaning::Any))?;
        let mut guard = Guard::default();
        self.extend_guard(&mut guard, clause);
        guard.conditions.extend(self.is_one_of(&guard.options));
        let condition = Condition::all(guard.conditions);
        let outside = || occurrence.span.clone().filter(|at| !clause.span.contains(at));
        let is_named = |index: &Expr| match index {
            Expr::Each(letter) => {
                outside().any(|at| self.tokens[at].name() == Some(&letter.to_string()))
            }
            _ => false,
        };
        let are_named = condition.parts().iter().flat_map(|part| part.indices()).all(is_named);
        (are_named && !guard.is_unknown).then_some(condition)
    }

    /// The condition that an element is one of those that the statement describes.
    fn counted_things(&self, statement: &Phrase, owner: Option<&Subject>) -> Option<Condition> {
        let thing = statement.part(Meaning::Thing)?;
        let has_properties = statement.properties().chain(thing.properties()).next().is_some();
        if thing.has(Meaning::Word) && !has_properties {
            let (node, value) = self.legend(thing)?;
            return Some(Condition::equal(self.layout.value(node), value));
        }
        let subject = match owner {
            Some(owner) if !thing.has(Meaning::Word) && !thing.has(Meaning::Names) => {
                owner.as_noun(thing.noun())
            }
            _ => self.thing(thing)?,
        };
        self.as_condition(&joined(self.properties_of(statement, Some(&subject)))?)
    }

    /// The node whose elements a comparison tests, how, and against which fixed value.
    fn element_test<'c>(&self, comparison: &'c Comparison) -> Option<(NodeId, Relation, &'c Expr)> {
        let layout = self.layout;
        comparison.both_ways().into_iter().find_map(|(side, relation, other)| {
            let node =
                side.node().filter(|&id| layout.list_of(id).is_some() || layout.is_text(id))?;
            let varies = other.has_index() || other.has(|part| !part.indices().is_empty());
            (!varies).then_some((node, relation, other))
        })
    }

    /// The number of elements that meet the condition is within the limits.
    pub fn counted(
        &self,
        condition: &Condition,
        owner: Option<&Subject>,
        limits: &[Limit],
    ) -> Facts {
        let tests = condition.comparisons().into_iter().map(|test| self.element_test(test));
        let tests: Vec<(NodeId, Relation, &Expr)> = tests.collect::<Option<_>>()?;
        let &(node, relation, other) = tests.first()?;
        tests.iter().all(|test| (test.0, test.1) == (node, relation)).then_some(())?;
        let list = self.counted_in(node, owner);
        let counts = tests.iter().map(|&(.., value)| Expr::count(list.clone(), value.clone()));
        let total = counts.reduce(|a, b| Expr::binary(Operator::Add, a, b))?;
        match (relation, condition) {
            (Relation::Equal, Condition::Compare(_) | Condition::Any(_)) => {
                self.within(&[total], limits)
            }
            (Relation::Unequal, Condition::Compare(_) | Condition::All(_)) => {
                self.within(&[self.layout.value_count(node)?.minus(total)], limits)
            }
            // Some element is large enough if the largest is.
            (_, Condition::Compare(_)) if limits == AT_LEAST_ONE => {
                let is_large = matches!(relation, Relation::AtLeast | Relation::Above);
                let extreme = if is_large { Function::Max } else { Function::Min };
                self.within(
                    &[Expr::call(extreme, self.layout.value(node))],
                    &[(relation, other.clone())],
                )
            }
            _ => None,
        }
    }

    /// How often each of the phrase's choices occurs in the owner, or else in what may hold it.
    pub fn counts(&self, phrase: &Phrase, owner: Option<&Subject>) -> Option<Vec<Expr>> {
        let mut counts = Vec::new();
        for choice in choices_in(phrase)? {
            let Choice::One(value) = choice else { return None };
            let holders = owner.map_or_else(|| self.layout.values_in(ROOT), Subject::nodes);
            let count_in = |id: NodeId| {
                let counted = self.as_element_of(id, &value, owner.is_some())?;
                Some(Expr::count(self.counted_in(id, owner), counted))
            };
            let each: Vec<Expr> = holders.into_iter().filter_map(count_in).collect();
            (each.len() == 1 || owner.is_some_and(|owner| owner.names.len() == each.len()))
                .then_some(())?;
            counts.extend(each);
        }
        Some(counts)
    }

    /// A name, a letter or a number as an element of the node `id`, if it can be one. Unless the
    /// statement says that it is `is_there`, it has to be a letter that the samples have there.
    fn as_element_of(&self, id: NodeId, value: &Expr, is_there: bool) -> Option<Expr> {
        let layout = self.layout;
        let input =
            self.meanings(value).filter(|_| value.is_variable()).and_then(|mut all| all.pop());
        let nodes: Vec<NodeId> =
            input.iter().flat_map(Expr::quantities).map(|other| other.node).collect();
        let is_of_type = nodes.iter().all(|&other| layout.is_text(other) == layout.is_text(id));
        match input {
            _ if nodes.contains(&id) => None,
            Some(input) if is_there && is_of_type => Some(input),
            _ if layout.is_text(id) => {
                let letter: char = as_text(value)?.parse().ok()?;
                (is_there || layout[id].seen.letters.contains(&letter))
                    .then(|| Expr::Text(letter.into()))
            }
            _ => Some(Expr::Whole(value.as_text()?.parse().ok()?))
                .filter(|_| is_there && layout.list_of(id).is_some()),
        }
    }

    /// "Each integer from 1 to n appears in a exactly twice".
    pub fn frequency(&self, phrase: &Phrase) -> Facts {
        let thing =
            phrase.part(Meaning::Thing).filter(|thing| thing.properties().next().is_none())?;
        let subject = match holder_of(phrase) {
            Some(owner) if !thing.has(Meaning::Word) => self.thing(owner)?.as_noun(thing.noun()),
            _ => self.thing(thing)?,
        };
        let mut range = self.limits(phrase)?;
        let (relation, times) = range.pop()?;
        let facts = self.times(&subject, relation, times)?;
        match (relation, &range[..], &subject.nodes()[..]) {
            (Relation::Equal, [_, ..], _) => {
                Some([self.within(&subject.values, &range)?, facts].concat())
            }
            // Another value, such as -1, marks a gap.
            (Relation::AtMost, [(_, low), ..], &[id]) if self.layout[id].seen.is_below(low) => {
                let is_gap = Comparison::new(self.layout.value(id), Relation::Below, low.clone());
                let either = vec![Condition::Compare(is_gap), self.as_condition(&facts)?];
                Some(vec![Condition::any(either).into()])
            }
            (Relation::Equal | Relation::AtMost, ..) => Some(facts),
            _ => None,
        }
    }

    /// Each value that the subject has occurs so many times.
    fn times(&self, subject: &Subject, relation: Relation, times: Expr) -> Facts {
        let layout = self.layout;
        match subject.nodes()[..] {
            [a, b] if times == Expr::Whole(1) && layout[a].parent != layout[b].parent => {
                self.distinct(&Subject { has_run: true, ..subject.clone() })
            }
            _ if times == Expr::Whole(1) => self.distinct(subject),
            [id] => {
                let value = layout.value(id);
                let letter =
                    self.element_number(&value, |_| Expr::Each('j')).filter(|_| layout.is_text(id));
                self.within(
                    &[Expr::count(Expr::all_of(id), letter.unwrap_or(value))],
                    &[(relation, times)],
                )
            }
            _ => None,
        }
    }

    /// Each value is an element of this list or tree.
    pub fn elements_of(&self, subject: &Subject, list: &Subject) -> Facts {
        let layout = self.layout;
        let [element] = list.nodes()[..] else { return None };
        all(subject.values.iter().map(|value| {
            let node = value.as_quantity()?.node;
            let is_word = layout[node].value_type == ValueType::Text;
            (!is_word && layout.is_text(node) == layout.is_text(element)).then_some(())?;
            if let Some(tree) = layout.list_of(element).filter(|&tree| layout.is_tree(tree)) {
                return Some(vec![Fact::InTree(node, tree)]);
            }
            let count = Expr::count(Expr::all_of(element), value.clone());
            let is_there = Comparison::new(count, Relation::Above, Expr::Whole(0));
            let alike = Comparison::equal(value.clone(), layout.value(element)).implied();
            Some(vec![Fact::Compare(is_there), Fact::Compare(alike)])
        }))
    }
}
