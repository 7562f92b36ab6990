//! What is said of numbers and of lengths: their limits, their divisors and their decimals.

use super::comparisons::{Limit, relation_of};
use super::context::{Context, Subject};
use crate::derive::grammar::{Meaning, Phrase};
use crate::derive::model::expr::{Comparison, Expr, Function, NodeId};
use crate::derive::model::fact::{Fact, Facts, all};
use crate::derive::model::layout::ValueType;

impl Context<'_> {
    pub fn of_numbers(&self, phrase: &Phrase, subject: &Subject) -> Facts {
        let is_range = phrase.meaning == Meaning::Value;
        if is_range && self.is_between_own_values(phrase, subject) {
            return Some(Vec::new());
        }
        // A line may hold strings as well. A letter that is named may have a range.
        let mut values = subject.values.clone();
        if !is_range || subject.names.is_empty() {
            values.retain(|value| value.node().is_none_or(|id| !self.layout.is_text(id)));
        }
        self.arithmetic(phrase, &values)
    }

    /// "An edge from u to v" names its ends, and is no range.
    fn is_between_own_values(&self, phrase: &Phrase, subject: &Subject) -> bool {
        let is_own = |(_, end): &Limit| {
            self.meanings(end).iter().flatten().any(|end| subject.values.contains(end))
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

    fn arithmetic(&self, phrase: &Phrase, values: &[Expr]) -> Facts {
        let each = values.iter().cloned();
        let comparisons: Vec<Comparison> = match (phrase.meaning, values) {
            _ if relation_of(phrase).is_some() => return self.within_limits(values, phrase),
            (Meaning::Value, _) => return self.within_limits(values, phrase),
            (Meaning::Magnitude, _) => {
                let magnitudes: Vec<Expr> =
                    each.map(|value| Expr::call(Function::Abs, value)).collect();
                return self.within_limits(&magnitudes, phrase);
            }
            (Meaning::Even | Meaning::Odd, _) => {
                let rest = i128::from(phrase.meaning == Meaning::Odd);
                each.map(|value| Comparison::remainder(value, Expr::Whole(2), rest)).collect()
            }
            (Meaning::Multiple, _) => {
                let divide = |value: Expr| {
                    phrase
                        .formulas()
                        .into_iter()
                        .map(move |divisor| Comparison::remainder(value.clone(), divisor, 0))
                };
                each.flat_map(divide).collect()
            }
            (Meaning::Divisor, _) => {
                let multiple = phrase.formula()?;
                each.map(|value| Comparison::remainder(multiple.clone(), value, 0)).collect()
            }
            (Meaning::Equal, [_, .., last]) => {
                each.map(|value| Comparison::equal(value, last.clone())).collect()
            }
            (Meaning::Coprime, [_, _]) => {
                vec![Comparison::equal(Expr::Call(Function::Gcd, each.collect()), Expr::Whole(1))]
            }
            _ => return None,
        };
        all(comparisons.iter().map(|comparison| self.compare(comparison)))
    }

    pub fn decimals(&self, id: NodeId, phrase: &Phrase) -> Facts {
        let (_, places) = self.limits(phrase)?.pop()?;
        let places = places.as_whole()?.try_into().ok()?;
        (self.layout[id].value_type == ValueType::Real).then(|| vec![Fact::Decimals(id, places)])
    }

    pub fn length(&self, phrase: &Phrase, subject: &Subject) -> Facts {
        let layout = self.layout;
        let lengths = if subject.is_length() { &subject.values } else { &subject.lengths };
        if lengths.is_empty() {
            // A number that has a length is a string of digits.
            let is_digits = |id: NodeId| layout.is_number(id) && layout[id].seen.has_long_text();
            return subject.for_nodes(|id| {
                (subject.is_whole() && is_digits(id)).then(|| vec![Fact::Text(id)])
            });
        }
        match phrase.meaning {
            Meaning::LengthIs => self.arithmetic(phrase.parts.first()?, lengths),
            _ => self.within_limits(lengths, phrase),
        }
    }

    /// `sides` are the numbers of rows and of columns. A flat list has their product.
    pub fn dimensions(&self, id: NodeId, sides: Vec<Expr>) -> Facts {
        let layout = self.layout;
        let has_length = |list: NodeId, length: Expr| {
            self.compare(&Comparison::equal(layout.stated_length(list), length))
        };
        let row = if layout.is_text(id) { id } else { layout.list_of(id)? };
        match layout.list_of(row) {
            Some(rows) => {
                all([rows, row].into_iter().zip(sides).map(|(list, side)| has_length(list, side)))
            }
            None => has_length(row, sides.into_iter().reduce(Expr::times)?),
        }
    }

    pub fn same_length(&self, subject: &Subject) -> Facts {
        let layout = self.layout;
        let equal = |a: &Expr, b: &Expr| self.compare(&Comparison::equal(a.clone(), b.clone()));
        let [only] = &subject.lengths[..] else {
            return all(subject.lengths.windows(2).map(|pair| equal(&pair[0], &pair[1])));
        };
        let measured = only.quantity()?.node;
        match layout.list_of(measured).map(|_| measured).or(layout.item(measured)) {
            Some(row) => (layout.is_text(row) || layout.item(row).is_some())
                .then(|| vec![Fact::Uniform(row)]),
            // "A string b of the same length" compares it with the string before.
            None => {
                equal(only, &layout.stated_length((1..measured).rfind(|&id| layout.is_text(id))?))
            }
        }
    }
}
