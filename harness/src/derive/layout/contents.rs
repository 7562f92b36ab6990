//! The ways to read a noun phrase as values of the input: "n integers a_1, …, a_n".

use super::steps::{Cost, Extent, Item, Step};
use crate::derive::grammar::{Meaning, Noun, Phrase, Run};
use crate::derive::model::expr::{Expr, Function, Relation};
use crate::derive::model::fact::Trait;
use crate::derive::model::layout::{Place, ValueType, is_running};

/// So many values with no names may each be one of their own. More are a list.
const MOST_SEPARATE_VALUES: i128 = 6;

/// What a noun phrase says of some values.
pub struct Content {
    /// Each with its run, if it is written as one.
    pub names: Vec<(Expr, Option<Run>)>,
    /// The number before the noun, or else the length of the list.
    pub count: Option<Expr>,
    pub noun: Option<Noun>,
    /// Whether the noun is that of a whole list, as "array" is.
    pub is_list: bool,
    value_type: ValueType,
    place: Place,
}

fn names_of(thing: &Phrase) -> Vec<(Expr, Option<Run>)> {
    let separate = |name: &Phrase| match name.formula() {
        Some(Expr::Call(Function::Tuple, all)) if name.run().is_none() => {
            all.into_iter().map(|name| (name, None)).collect()
        }
        formula => Vec::from_iter(formula.map(|formula| (formula, name.run().cloned()))),
    };
    thing.names().flat_map(separate).collect()
}

fn value_type(noun: &Noun) -> Option<ValueType> {
    match noun {
        Noun::Integer => Some(ValueType::Integer),
        Noun::Real => Some(ValueType::Real),
        Noun::Text => Some(ValueType::Text),
        Noun::Letter => Some(ValueType::Letter),
        _ => None,
    }
}

impl Content {
    /// Reads a statement, or a chain such as `1 ≤ n ≤ 100` that stands for its names.
    pub fn new(phrase: &Phrase, sentence: usize) -> Content {
        let thing = phrase.part(Meaning::Thing).unwrap_or(phrase);
        let inner = phrase.part(Meaning::Holds).and_then(|holds| holds.part(Meaning::Thing));
        let count_of = |thing: &Phrase| thing.part(Meaning::Count)?.formula();
        let nouns = thing.nouns();
        let is_list = thing.noun() == Some(Noun::List) || thing.has(Meaning::Permutation);
        let is_text = thing.has(Meaning::Is(Trait::Brackets)) || thing.has(Meaning::Palindrome);
        let mut names = names_of(thing);
        let mut count = count_of(thing);
        let mut types = nouns.clone();
        if is_list && count.as_ref().is_none_or(|count| *count == Expr::Whole(1)) {
            let length =
                phrase.part(Meaning::Length).and_then(|length| length.part(Meaning::Exactly));
            count = inner.and_then(count_of).or_else(|| length?.formula());
            let inner_names = inner.map(names_of).unwrap_or_default();
            if !inner_names.is_empty() && (names.is_empty() || inner_names[0].1.is_some()) {
                names = inner_names;
            }
            types.extend(inner.map(Phrase::nouns).unwrap_or_default());
        } else if let Some(inner) =
            inner.filter(|_| names.is_empty() && thing.noun() == Some(Noun::Point))
        {
            names = names_of(inner);
        } else if nouns.first() == Some(&Noun::Pair) && names.len() < 2 {
            count = Some(Expr::Whole(2).times(count.unwrap_or(Expr::Whole(1))));
        }
        let bounds =
            phrase.chain().iter().filter(|comparison| comparison.relation != Relation::Equal);
        names.extend(
            bounds.flat_map(|bound| [&bound.left, &bound.right]).map(|name| (name.clone(), None)),
        );
        let mut unique: Vec<(Expr, Option<Run>)> = Vec::new();
        for name in names.into_iter().filter(|(name, _)| matches!(name, Expr::Name(..))) {
            if unique.iter().all(|known| known.0 != name.0) {
                unique.push(name);
            }
        }
        Content {
            names: unique,
            count,
            noun: thing.noun().or(is_list.then_some(Noun::List)).or(is_text.then_some(Noun::Text)),
            is_list: is_list && !is_text,
            value_type: types
                .iter()
                .find_map(value_type)
                .or(is_text.then_some(ValueType::Text))
                .unwrap_or_default(),
            place: Place { sentence, tokens: thing.span.clone() },
        }
    }

    fn value(&self, name: Option<&Expr>) -> Item {
        let place = Some(self.place.clone());
        Item { name: name.cloned(), value_type: self.value_type, place, ..Item::default() }
    }

    fn list(&self, name: Option<&Expr>, count: Option<Expr>) -> Item {
        Item { is_list: true, count, ..self.value(name) }
    }

    fn named(&self, (name, run): &(Expr, Option<Run>)) -> Item {
        match run {
            Some(run) => {
                let first = run.first.as_whole();
                Item { first, ..self.list(Some(name), Some(run.count())) }
            }
            None if self.is_list => self.list(Some(name), self.count.clone()),
            None => self.value(Some(name)),
        }
    }

    /// Its readings, the likeliest first. `is_in_row` says that it is on a repeated line.
    pub fn readings(&self, is_in_row: bool) -> Vec<(Cost, Vec<Step>)> {
        let one = |item: Item| vec![Step::Item(item)];
        let as_named =
            || self.names.iter().map(|name| Step::Item(self.named(name))).collect::<Vec<_>>();
        let name = self.names.first().map(|(name, _)| name);
        let as_list = || one(self.list(name, self.count.clone()));
        let as_value = || one(self.value(name));
        let has_index = name.is_some_and(|name| name.indices().iter().any(is_running));
        match (&self.names[..], &self.count) {
            // The run's last index is sometimes misprinted.
            ([(_, Some(run))], Some(count))
                if *count != run.count() && *count != Expr::Whole(1) =>
            {
                let first = run.first.as_whole();
                vec![
                    (0, one(Item { first, ..self.list(name, Some(count.clone())) })),
                    (1, as_named()),
                ]
            }
            // A string may be written letter by letter.
            ([(_, Some(_))], _) => vec![(0, as_named()), (2, as_value())],
            ([] | [_], _) if self.is_list => vec![(0, as_list()), (2, as_value())],
            ([_], None) if has_index && !is_in_row && self.value_type != ValueType::Text => {
                vec![(0, as_list()), (1, as_value())]
            }
            ([] | [_], None | Some(Expr::Whole(1))) => {
                vec![(0, as_value()), (3, one(self.list(name, None)))]
            }
            ([], &Some(Expr::Whole(count @ 2..=MOST_SEPARATE_VALUES))) => {
                let separate = vec![Step::Item(self.value(None)); count as usize];
                vec![(0, as_list()), (1, separate)]
            }
            // The names of the others may follow, each after its explanation.
            ([_], Some(Expr::Whole(..=MOST_SEPARATE_VALUES))) if !has_index || is_in_row => {
                vec![(0, as_value()), (1, as_list())]
            }
            ([] | [_], _) => vec![(0, as_list()), (3, as_value())],
            (names, Some(count)) if !count.is_constant() && !self.is_list => {
                let rows = Step::repeat(Some(count.clone()), Extent::Steps(names.len()));
                vec![(0, as_named()), (1, [vec![rows], as_named()].concat())]
            }
            _ => vec![(0, as_named())],
        }
    }

    /// The readings of a line of which nothing is said that could be understood.
    pub fn of_unknown_line(place: Place) -> Step {
        let value = Item { place: Some(place), ..Item::default() };
        let list = Step::Item(Item { is_list: true, ..value.clone() });
        let value = Step::Item(value);
        Step::Either(vec![
            (0, Vec::new()),
            (2, vec![value.clone()]),
            (3, vec![list]),
            (4, vec![value; 2]),
        ])
    }
}
