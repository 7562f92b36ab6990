//! What "sorted", "a permutation" and "a palindrome" say of a list, a column or a string.

use super::context::{Context, Subject};
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{Expr, NodeId, Operator, Relation};
use crate::derive::model::fact::{Fact, Facts, Trait, all};
use crate::derive::model::layout::ValueType;

impl Context<'_> {
    /// Each list of the subject is a permutation, or two are one together.
    pub fn permutations(&self, subject: &Subject) -> Facts {
        let layout = self.layout;
        let is_past_length = |&id: &NodeId| {
            let lengths = layout.list_of(id).and_then(|list| layout[list].seen.lengths);
            layout[id]
                .seen
                .values
                .zip(lengths)
                .is_some_and(|((_, most), (_, longest))| most > longest as f64)
        };
        match subject.nodes()[..] {
            [a, b] if [a, b].iter().any(is_past_length) => {
                let disjoint = Fact::Disjoint(layout.field_of(a), layout.field_of(b));
                Some([self.permutation(&[a, b])?, vec![disjoint]].concat())
            }
            _ => subject.for_nodes(|id| self.permutation(&[id])),
        }
    }

    /// The values of these lists together are those from their least on, each once.
    fn permutation(&self, nodes: &[NodeId]) -> Facts {
        let layout = self.layout;
        let length = |&id: &NodeId| {
            Some(layout.stated_length(layout.list_of(id).filter(|_| !layout.is_text(id))?))
        };
        let total = match &nodes.iter().map(length).collect::<Option<Vec<Expr>>>()?[..] {
            [a, b] if a == b => Expr::Whole(2).times(a.clone()),
            [a, b] => Expr::binary(Operator::Add, a.clone(), b.clone()),
            lengths => lengths.first()?.clone(),
        };
        let least = nodes
            .iter()
            .filter_map(|&id| Some(layout[id].seen.values?.0 as i128))
            .min()
            .unwrap_or(1);
        let range =
            [(Relation::AtLeast, Expr::Whole(least)), (Relation::AtMost, total.plus(least - 1))];
        all(nodes.iter().flat_map(|&id| {
            [self.within(&[layout.value(id)], &range), self.ordered(id, &[Trait::Distinct], None)]
        }))
    }

    /// The list or the string `id` is a rearrangement of the other, or of a fixed word.
    pub fn rearranged(&self, id: NodeId, other: &Expr) -> Facts {
        let layout = self.layout;
        let Expr::Text(word) = other else {
            let [a, b] = [id, other.node()?].map(|id| layout.field_of(id));
            return Some(vec![Fact::Shuffled(a.max(b), a.min(b))]);
        };
        let letters: Vec<char> = word.chars().collect();
        let count_of = |&letter: &char| {
            let count = Expr::count(Expr::all_of(id), Expr::Text(letter.into()));
            Fact::equal(count, Expr::Whole(word.matches(letter).count() as i128))
        };
        let length = Fact::equal(layout.length(id), Expr::Whole(letters.len() as i128));
        let form = [Fact::Letters(id, letters.clone()), length];
        Some(form.into_iter().chain(letters.iter().map(count_of)).collect())
    }

    pub fn palindrome(&self, value: &Expr) -> Facts {
        let first = self.layout[value.quantity()?.node].first;
        let element = self.element_number(value, |_| value.next_index())?;
        let mirrored =
            self.element_number(value, |length| length.plus(first).minus(value.next_index()))?;
        Some(vec![Fact::equal(element, mirrored)])
    }

    /// "The rows are sorted by x", where x has to be one of their columns.
    pub fn ordered_by(&self, phrase: &Phrase, rows: &Subject) -> Facts {
        let column = self.thing(phrase.part(Meaning::Thing)?)?;
        let block = self.layout.list_of(*column.nodes().first()?);
        rows.nodes().iter().any(|&id| self.layout.list_of(id) == block).then_some(())?;
        all(phrase.properties().map(|order| self.property(order, Some(&column))))
    }

    /// Of each list, column or string of the subject. Rows go by the first of its columns.
    pub fn all_ordered(&self, traits: &[Trait], subject: &Subject) -> Facts {
        let mut values = subject.values.clone();
        values.dedup_by_key(|value| {
            value
                .quantity()
                .map(|quantity| self.layout.list_of(quantity.node).unwrap_or(quantity.node))
        });
        subject.with_values(values).for_nodes(|id| self.ordered(id, traits, subject.noun))
    }

    /// Of a list's elements, a column, or the letters of a string. `noun` is what they are called.
    pub fn ordered(&self, id: NodeId, traits: &[Trait], noun: Option<Noun>) -> Facts {
        let layout = self.layout;
        let is_string = layout[id].value_type == ValueType::Text;
        let is_of_rows = matches!(noun, Some(Noun::Pair | Noun::Record | Noun::Point));
        let holder = match layout.list_of(id) {
            list if is_string && (list.is_none() || noun == Some(Noun::Letter)) => id,
            Some(list) if layout.item(list) == Some(id) => {
                layout.list_of(list).filter(|_| is_of_rows).unwrap_or(list)
            }
            // Of a string among other fields, a description can only order the letters.
            Some(list) if is_string => layout.is_alone(id).then_some(list)?,
            list => list.map(|_| id)?,
        };
        Some(traits.iter().map(|&order| Fact::Is(holder, order)).collect())
    }
}
