//! What an adjective or a predicate says of its subject. Most are passed on to the file for their
//! family.

use super::context::{Context, Subject, joined};
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{Expr, NodeId, Relation};
use crate::derive::model::fact::{Fact, Facts, Trait, all};

impl Context<'_> {
    /// `subject` is `None` if it was not understood. Some properties need none.
    pub fn property(&self, phrase: &Phrase, subject: Option<&Subject>) -> Facts {
        let layout = self.layout;
        match (phrase.meaning, subject) {
            (Meaning::Nothing, _) => Some(Vec::new()),
            (Meaning::Unsaid, _) => None,
            // A length is at least 1 anyway.
            (Meaning::NonEmpty, Some(_)) => Some(Vec::new()),
            // Only LeetCode's trees can be described as binary.
            (Meaning::Is(Trait::Tree), _) if phrase.has(Meaning::Binary) => {
                layout.ids().any(|id| layout.is_tree(id)).then(Vec::new)
            }
            (Meaning::Is(property), _) if property.is_of_graphs() => {
                self.of_graph(property, subject)
            }
            (Meaning::Is(Trait::Spaced), _) => {
                let texts = layout.ids().filter(|&id| layout[id].seen.letters.contains(&' '));
                Some(texts.map(|id| Fact::Is(id, Trait::Spaced)).collect())
            }
            (Meaning::Occurs, _) => self.occurs(phrase, subject),
            (Meaning::Not, Some(subject)) => all(phrase.properties().map(|inner| {
                self.negated_for_each(subject, |one| {
                    joined(self.strictly().findings_of_property(inner, Some(one)))
                })
            })),
            (Meaning::Not | Meaning::NotAll, _) => all(phrase.properties().map(|inner| {
                self.negated(&joined(self.strictly().findings_of_property(inner, subject))?)
            })),
            (_, Some(subject)) => self.of_subject(phrase, subject),
            (_, None) => self.of_subject(phrase, &self.only_possible_subject(phrase)?),
        }
    }

    /// What a property has to be said of, whatever the statement calls that.
    fn only_possible_subject(&self, property: &Phrase) -> Option<Subject> {
        match property.meaning {
            Meaning::MadeOf if self.is_in_input() && property.has_inside(Meaning::Letters) => {
                self.by_noun(Some(Noun::Text), property)
            }
            Meaning::Decimals => self.by_noun(Some(Noun::Real), property),
            // After a list, "the heights in increasing order" is said of that list.
            Meaning::Increasing
            | Meaning::Decreasing
            | Meaning::Is(Trait::Rising | Trait::Falling) => {
                self.antecedent.clone().filter(|list| list.is_declared && !self.is_strict())
            }
            _ => None,
        }
    }

    fn of_subject(&self, phrase: &Phrase, subject: &Subject) -> Facts {
        match phrase.meaning {
            Meaning::Among | Meaning::MadeOf => self.among(phrase, subject),
            Meaning::Unwanted => {
                self.negated(&self.among(phrase, &subject.as_noun(Some(Noun::Letter)))?)
            }
            Meaning::StartsWith | Meaning::EndsWith => {
                let is_last = phrase.meaning == Meaning::EndsWith;
                let ends = subject.values.iter().map(|value| self.end_of(value, is_last));
                self.among(phrase, &subject.with_values(ends.collect::<Option<_>>()?))
            }
            Meaning::Length | Meaning::LengthIs => self.length(phrase, subject),
            Meaning::SameLength => self.same_length(subject),
            Meaning::Dimensions => subject.for_nodes(|id| self.dimensions(id, phrase.formulas())),
            Meaning::Decimals => subject.for_nodes(|id| self.decimals(id, phrase)),
            Meaning::Within => {
                self.elements_of(subject, &self.thing(phrase.part(Meaning::Thing)?)?)
            }
            Meaning::Permutation => self.permutations(subject),
            Meaning::Disjoint => {
                let [a, b] = subject.nodes().try_into().ok()?;
                Some(vec![Fact::Disjoint(self.layout.field_of(a), self.layout.field_of(b))])
            }
            Meaning::Palindrome => all(subject.values.iter().map(|value| self.palindrome(value))),
            Meaning::Parents => {
                let named = Subject { names: subject.values.clone(), ..subject.clone() };
                self.of_graph(Trait::Tree, Some(&named))
            }
            Meaning::OrderedBy => self.ordered_by(phrase, subject),
            Meaning::Increasing => self.all_ordered(&[Trait::Rising, Trait::Distinct], subject),
            Meaning::Decreasing => self.all_ordered(&[Trait::Falling, Trait::Distinct], subject),
            Meaning::Is(order @ (Trait::Rising | Trait::Falling | Trait::Rotated)) => {
                self.all_ordered(&[order], subject)
            }
            Meaning::Is(Trait::Distinct) => self.distinct(subject),
            Meaning::Is(property) => subject.for_nodes(|id| self.of_value(id, property, subject)),
            _ => self.of_numbers(phrase, subject),
        }
    }

    /// A property of one number or string.
    fn of_value(&self, id: NodeId, property: Trait, subject: &Subject) -> Facts {
        let layout = self.layout;
        let fact = vec![Fact::Is(id, property)];
        match property {
            Trait::NoZeroDigit if layout.is_text(id) => Some(vec![Fact::Without(id, vec!['0'])]),
            Trait::Prime | Trait::NoZeroDigit => {
                (layout.is_number(id) && subject.is_whole()).then_some(fact)
            }
            _ if layout.is_text(id) => Some(fact),
            // A function may take a number as the list of its digits.
            Trait::NoLeadingZero if layout.is_of_parameters && layout.list_of(id).is_some() => {
                let first = self.end_of(&layout.value(id), false)?;
                self.within(&[first], &[(Relation::Unequal, Expr::Whole(0))])
            }
            Trait::NoLeadingZero => Some(Vec::new()),
            _ => None,
        }
    }
}
