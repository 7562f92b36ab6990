//! What an adjective or a predicate says of its subject.

use super::comparisons::{Limit, relation_of};
use super::context::{Context, Subject};
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{Comparison, Expr, Function, NodeId, Operator, Relation};
use crate::derive::model::fact::{Fact, Facts, Trait, all};
use crate::derive::model::layout::ValueType;

/// Whether this part of a statement or of a noun phrase says something of the subject.
pub fn is_property(part: &Phrase) -> bool {
    use Meaning::*;
    let is_part_of_subject = matches!(
        part.meaning,
        Thing
            | Count
            | Names
            | Word
            | Noun(_)
            | Owner
            | Position
            | Last
            | Pronoun
            | Every
            | No
            | Several
            | Formula
            | SumOf
            | LengthOf
            | NumberOf
            | MagnitudeOf
            | LargestOf
            | SmallestOf
    );
    !is_part_of_subject && part.meaning != Overall
}

fn remainder(value: &Expr, divisor: Expr, rest: i128) -> Comparison {
    Comparison::equal(Expr::binary(Operator::Remainder, value.clone(), divisor), Expr::Whole(rest))
}

impl Context<'_> {
    /// `subject` is `None` if it was not understood. Some properties need none.
    pub fn property(&self, phrase: &Phrase, subject: Option<&Subject>) -> Facts {
        let inner = || phrase.parts.iter().filter(|part| is_property(part));
        match phrase.meaning {
            Meaning::Nothing => Some(Vec::new()),
            Meaning::Unsaid => None,
            Meaning::Is(property) if property.is_of_graphs() => self.of_graph(property, subject),
            Meaning::Is(Trait::Spaced) => {
                let texts =
                    self.layout.ids().filter(|&id| self.layout[id].seen.letters.contains(&' '));
                Some(texts.map(|id| Fact::Is(id, Trait::Spaced)).collect())
            }
            Meaning::Occurs => self.occurs(phrase, subject),
            Meaning::Not => {
                let each = inner()
                    .map(|part| self.negated(&self.strictly().facts_of_property(part, subject)?));
                all(each)
            }
            Meaning::OrderedBy => {
                let column = self.thing(phrase.part(Meaning::Thing)?)?;
                let rows_of = |subject: &Subject| self.layout.list_of(*subject.nodes().first()?);
                let lists = subject
                    .map(Subject::nodes)
                    .unwrap_or_default()
                    .into_iter()
                    .map(|id| self.layout.list_of(id));
                lists.collect::<Vec<_>>().contains(&rows_of(&column)).then_some(())?;
                all(inner().map(|order| self.property(order, Some(&column))))
            }
            // Whatever it is called, only a string is made of letters.
            Meaning::MadeOf
                if subject.is_none()
                    && self.is_in_input
                    && phrase.descendants().iter().any(|part| part.meaning == Meaning::Letters) =>
            {
                self.among(phrase, &self.by_noun(Some(Noun::Text), phrase)?)
            }
            Meaning::Decimals if subject.is_none() => {
                self.of_subject(phrase, &self.by_noun(Some(Noun::Real), phrase)?)
            }
            // After a list, "the heights in increasing order" is said of that list.
            Meaning::Increasing
            | Meaning::Decreasing
            | Meaning::Is(Trait::Rising | Trait::Falling)
                if subject.is_none() && !self.is_strict() =>
            {
                self.of_subject(phrase, self.antecedent.as_ref().filter(|list| list.is_declared)?)
            }
            _ => self.of_subject(phrase, subject?),
        }
    }

    fn of_subject(&self, phrase: &Phrase, subject: &Subject) -> Facts {
        let layout = self.layout;
        let nodes = subject.nodes();
        // Of all that a noun may mean, some will do.
        let each = |facts_of: &dyn Fn(NodeId) -> Facts| {
            all(nodes
                .iter()
                .map(|&id| facts_of(id))
                .filter(|facts| facts.is_some() || !subject.names.is_empty()))
        };
        let is = |id: NodeId, property: Trait| vec![Fact::Is(id, property)];
        let with_values =
            |values: Vec<Expr>| Subject { values, lengths: Vec::new(), ..subject.clone() };
        match phrase.meaning {
            Meaning::Value if self.is_between_own_values(phrase, subject) => Some(Vec::new()),
            Meaning::Among | Meaning::MadeOf => self.among(phrase, subject),
            Meaning::Unwanted => self.negated(
                &self.among(phrase, &Subject { noun: Some(Noun::Letter), ..subject.clone() })?,
            ),
            Meaning::StartsWith | Meaning::EndsWith => {
                let ends = subject
                    .values
                    .iter()
                    .map(|value| self.end_of(value, phrase.meaning == Meaning::EndsWith));
                self.among(phrase, &with_values(ends.collect::<Option<_>>()?))
            }
            Meaning::Length if subject.is_length() => {
                self.within(&subject.values, &self.limits(phrase)?)
            }
            Meaning::Length | Meaning::LengthIs if subject.lengths.is_empty() => each(&|id| {
                (layout.is_number(id) && subject.is_whole() && layout[id].seen.has_long_text())
                    .then(|| vec![Fact::Text(id)])
            }),
            Meaning::Length => self.within_limits(&subject.lengths, phrase),
            Meaning::LengthIs => self.of_numbers(phrase.parts.first()?, &subject.lengths),
            Meaning::SameLength => self.same_length(subject),
            Meaning::Dimensions => each(&|id| {
                let row = if layout.is_text(id) { id } else { layout.list_of(id)? };
                let Some(rows) = layout.list_of(row) else {
                    let size = phrase.formulas().into_iter().reduce(Expr::times)?;
                    return self.compare(&Comparison::equal(layout.stated_length(row), size));
                };
                let sides = [rows, row].into_iter().zip(phrase.formulas());
                all(sides.map(|(list, side)| {
                    self.compare(&Comparison::equal(layout.stated_length(list), side))
                }))
            }),
            Meaning::Decimals => each(&|id| {
                let places = self.limits(phrase)?.pop()?.1.value(&|_| None)?.try_into().ok()?;
                (layout[id].value_type == ValueType::Real).then(|| vec![Fact::Decimals(id, places)])
            }),
            Meaning::Within => {
                self.elements_of(subject, &self.thing(phrase.part(Meaning::Thing)?)?)
            }
            Meaning::Permutation => each(&|id| self.permutation(id)),
            Meaning::Palindrome => all(subject.values.iter().map(|value| self.palindrome(value))),
            Meaning::Parents => self.of_graph(
                Trait::Tree,
                Some(&Subject { names: subject.values.clone(), ..subject.clone() }),
            ),
            Meaning::Increasing => self.all_ordered(&[Trait::Rising, Trait::Distinct], subject),
            Meaning::Decreasing => self.all_ordered(&[Trait::Falling, Trait::Distinct], subject),
            Meaning::Is(order @ (Trait::Rising | Trait::Falling | Trait::Rotated)) => {
                self.all_ordered(&[order], subject)
            }
            Meaning::Is(Trait::Distinct) => self.distinct(subject),
            Meaning::Is(Trait::NoZeroDigit) if nodes.iter().all(|&id| layout.is_text(id)) => {
                each(&|id| Some(vec![Fact::Without(id, vec!['0'])]))
            }
            Meaning::Is(property @ (Trait::Prime | Trait::NoZeroDigit)) => {
                each(&|id| (layout.is_number(id) && subject.is_whole()).then(|| is(id, property)))
            }
            Meaning::Is(Trait::NoLeadingZero) => each(&|id| match layout.list_of(id) {
                _ if layout.is_text(id) => Some(is(id, Trait::NoLeadingZero)),
                // A function may take a number as the list of its digits.
                Some(_) if layout.is_of_parameters => self.within(
                    &[self.end_of(&layout.value(id), false)?],
                    &[(Relation::Unequal, Expr::Whole(0))],
                ),
                _ => Some(Vec::new()),
            }),
            Meaning::Is(property) => each(&|id| layout.is_text(id).then(|| is(id, property))),
            _ => {
                // A line may hold strings as well.
                let is_number = |value: &&Expr| {
                    value
                        .as_quantity()
                        .is_none_or(|quantity| quantity.is_length || !layout.is_text(quantity.node))
                };
                let is_meant = |value: &&Expr| {
                    !subject.names.is_empty() && phrase.meaning == Meaning::Value
                        || is_number(value)
                };
                self.of_numbers(
                    phrase,
                    &Vec::from_iter(subject.values.iter().filter(is_meant).cloned()),
                )
            }
        }
    }

    /// "An edge from u to v" names its ends, and is no range.
    fn is_between_own_values(&self, phrase: &Phrase, subject: &Subject) -> bool {
        let is_own = |(_, end): &Limit| {
            self.meanings(end).is_some_and(|all| all.iter().any(|end| subject.values.contains(end)))
        };
        self.limits(phrase).is_some_and(|ends| ends.len() == 2 && ends.iter().all(is_own))
    }

    /// Each value is within all the limits or, after "respectively", within its own.
    fn within_limits(&self, values: &[Expr], phrase: &Phrase) -> Facts {
        let limits = self.limits(phrase)?;
        if !phrase.has(Meaning::Respectively) {
            return self.within(values, &limits);
        }
        let pairs = values.chunks(1).zip(limits.chunks(1)).filter(|_| values.len() == limits.len());
        all(pairs.map(|(value, limit)| self.within(value, limit)))
    }

    fn of_numbers(&self, phrase: &Phrase, values: &[Expr]) -> Facts {
        if phrase.meaning == Meaning::Value || relation_of(phrase).is_some() {
            return self.within_limits(values, phrase);
        }
        if phrase.meaning == Meaning::Magnitude {
            let magnitudes = values.iter().map(|value| Expr::call(Function::Abs, value.clone()));
            return self.within(&Vec::from_iter(magnitudes), &self.limits(phrase)?);
        }
        if phrase.meaning == Meaning::Multiple {
            let pairs = values.iter().flat_map(|value| {
                phrase.formulas().into_iter().map(move |divisor| (value, divisor))
            });
            return all(pairs.map(|(value, divisor)| self.compare(&remainder(value, divisor, 0))));
        }
        let comparison = |value: &Expr| {
            Some(match (phrase.meaning, values) {
                (Meaning::Even, _) => remainder(value, Expr::Whole(2), 0),
                (Meaning::Odd, _) => remainder(value, Expr::Whole(2), 1),
                (Meaning::Divisor, _) => remainder(&phrase.formula()?, value.clone(), 0),
                (Meaning::Equal, [_, .., last]) => Comparison::equal(value.clone(), last.clone()),
                (Meaning::Coprime, [_, _]) => {
                    Comparison::equal(Expr::Call(Function::Gcd, values.to_vec()), Expr::Whole(1))
                }
                _ => return None,
            })
        };
        let mut facts = all(values.iter().map(|value| self.compare(&comparison(value)?)))?;
        facts.dedup();
        Some(facts)
    }

    fn same_length(&self, subject: &Subject) -> Facts {
        let layout = self.layout;
        let [only] = &subject.lengths[..] else {
            return all(subject
                .lengths
                .windows(2)
                .map(|pair| self.compare(&Comparison::equal(pair[0].clone(), pair[1].clone()))));
        };
        let measured = only.quantity()?.node;
        match layout.list_of(measured).map(|_| measured).or(layout.item(measured)) {
            Some(row) => (layout.is_text(row) || layout.item(row).is_some())
                .then(|| vec![Fact::Uniform(row)]),
            // "A string b of the same length" compares it with the string before.
            None => {
                let earlier = (1..measured).rfind(|&id| layout.is_text(id))?;
                self.compare(&Comparison::equal(only.clone(), layout.stated_length(earlier)))
            }
        }
    }
}
