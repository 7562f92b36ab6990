//! What "distinct", "sorted" and "a permutation" say of a list, a column or rows.

use super::context::{Context, Subject};
use crate::derive::english::EDGES;
use crate::derive::grammar::Noun;
use crate::derive::model::expr::{Comparison, Expr, Function, NodeId, Operator, Relation};
use crate::derive::model::fact::{Fact, Facts, Trait, all};
use crate::derive::model::layout::ValueType;

impl Context<'_> {
    /// Its values are those from its least on, each once.
    pub fn permutation(&self, id: NodeId) -> Facts {
        let layout = self.layout;
        let list = layout.list_of(id).filter(|_| !layout.is_text(id))?;
        let first = Expr::Whole(layout[id].seen.values.map_or(1, |(least, _)| least as i128));
        let last = Expr::binary(Operator::Add, layout.stated_length(list), first.clone()).plus(-1);
        let bounds = self
            .within(&[layout.value(id)], &[(Relation::AtLeast, first), (Relation::AtMost, last)]);
        all([bounds, self.ordered(id, &[Trait::Distinct], &Subject::default())])
    }

    /// The list or the string `id` is a rearrangement of the other.
    pub fn rearranged(&self, id: NodeId, other: &Expr) -> Facts {
        let layout = self.layout;
        if let Expr::Text(word) = other {
            let each = word.chars().map(|letter| {
                let count = Expr::Call(
                    Function::Count,
                    vec![self.whole(id), Expr::Text(letter.to_string())],
                );
                Fact::Compare(Comparison::equal(
                    count,
                    Expr::Whole(word.matches(letter).count() as i128),
                ))
            });
            let length =
                Comparison::equal(layout.length(id), Expr::Whole(word.chars().count() as i128));
            return Some(
                [Fact::Letters(id, word.chars().collect()), Fact::Compare(length)]
                    .into_iter()
                    .chain(each)
                    .collect(),
            );
        }
        let pair = [id, other.as_quantity()?.node].map(|id| layout.field_of(id));
        Some(vec![Fact::Shuffled(pair[0].max(pair[1]), pair[0].min(pair[1]))])
    }

    pub fn palindrome(&self, value: &Expr) -> Facts {
        let index = Expr::Each(if value.indices().is_empty() { 'i' } else { 'j' });
        let first = self.layout[value.quantity()?.node].first;
        let element = self.element_number(value, |_| index.clone())?;
        let mirrored =
            self.element_number(value, |length| length.plus(first).minus(index.clone()))?;
        Some(vec![Fact::Compare(Comparison::equal(element, mirrored))])
    }

    pub fn neighbours_differ(&self, value: &Expr) -> Facts {
        let element = self.element_number(value, |_| {
            Expr::Each(if value.indices().is_empty() { 'i' } else { 'j' })
        })?;
        let mut next = element.indices().to_vec();
        let last = next.pop()?.plus(1);
        next.push(last);
        let next = Expr::Of(element.quantity()?, next);
        Some(vec![Fact::Compare(Comparison::unequal(element, next))])
    }

    /// Of each list, column or string of the subject. Rows go by the first of its columns.
    pub fn all_ordered(&self, traits: &[Trait], subject: &Subject) -> Facts {
        let layout = self.layout;
        let mut nodes = subject.nodes();
        nodes.dedup_by_key(|id| layout.list_of(*id).unwrap_or(*id));
        let each = nodes.into_iter().map(|id| self.ordered(id, traits, subject));
        all(each.filter(|facts| facts.is_some() || !subject.names.is_empty()))
    }

    /// Of a list's elements, a column, or the letters of a string.
    pub fn ordered(&self, id: NodeId, traits: &[Trait], subject: &Subject) -> Facts {
        let layout = self.layout;
        let is_string = layout[id].value_type == ValueType::Text;
        let holder = match layout.list_of(id) {
            list if is_string && (list.is_none() || subject.is(&[Noun::Letter])) => id,
            // Of a list of lists, the rows may be meant.
            Some(list)
                if layout.item(list) == Some(id)
                    && subject.is(&[Noun::Pair, Noun::Record, Noun::Point]) =>
            {
                layout.list_of(list).unwrap_or(list)
            }
            Some(list) if layout.item(list) == Some(id) => list,
            Some(list) if is_string && layout.fields(layout[id].parent).len() == 1 => list,
            // Of a string among other fields, a description can only order the letters.
            list => list.filter(|_| !is_string).map(|_| id)?,
        };
        Some(traits.iter().map(|&order| Fact::Is(holder, order)).collect())
    }

    pub fn distinct(&self, subject: &Subject) -> Facts {
        let layout = self.layout;
        let nodes = subject.nodes();
        let first = *nodes.first()?;
        if subject.is(&[Noun::Line]) && subject.names.is_empty() && layout.list_of(first).is_none()
        {
            let tests = layout.ids().find(|&id| layout[id].is_tests)?;
            return Some(vec![Fact::Is(tests, Trait::Distinct)]);
        }
        let is_one_row = nodes.iter().all(|&id| layout[id].parent == layout[first].parent);
        let is_of_columns = subject.has_run
            && subject.is_whole()
            && layout.list_of(first).is_some_and(|list| !layout.is_list(list))
            && subject.names.len() > 1;
        if subject.values.len() > 1 && !is_of_columns && (is_one_row || !subject.is_whole()) {
            return self.distinct_in_row(subject, &nodes);
        }
        // The coordinates of a point may be in a list each.
        let list = layout[first].parent;
        let is_twin = |id: NodeId| {
            id != list
                && layout.is_list(id)
                && layout[id].count.is_some()
                && layout[id].count == layout[list].count
        };
        let is_of_points = subject.names.is_empty()
            && !subject.is_declared
            && subject.is(&[Noun::Point, Noun::Pair]);
        let has_tuples = subject.names.iter().any(|name| name.is_call_of(Function::Tuple));
        if is_of_points && (nodes.len() > 1 || layout.is_list(list) && layout.ids().any(is_twin))
            || has_tuples
        {
            return None;
        }
        let lists: Vec<NodeId> = layout.lists_above(first).collect();
        let is_matrix = matches!(lists[..], [row, matrix] if layout.is_list(row) && (layout.is_list(matrix) || layout.fields(layout[row].parent).len() == 1));
        let is_of_cells = subject.names.iter().all(|name| name.indices().len() != 1)
            && !subject.has_run
            && !subject.is_declared;
        if is_matrix
            && layout.is_number(first)
            && is_of_cells
            && !subject.is(&[Noun::Pair, Noun::Record, Noun::Point])
        {
            let cell = layout.value(first);
            let count = Expr::Call(Function::Count, vec![self.whole(first), cell]);
            // It is said of each row too, in case the rows are not of one length.
            return Some(vec![
                Fact::Compare(Comparison::at_most(count, Expr::Whole(1))),
                Fact::Is(lists[0], Trait::Distinct),
            ]);
        }
        let each = nodes.iter().map(|&id| self.ordered(id, &[Trait::Distinct], subject));
        let mut facts = all(each.filter(|facts| facts.is_some() || !subject.names.is_empty()))?;
        // "a_1, …, a_n, b_1, …, b_n are distinct" speaks of one list.
        for (at, &a) in nodes.iter().enumerate().filter(|_| subject.has_run) {
            facts.extend(
                nodes[at + 1..]
                    .iter()
                    .map(|&b| Fact::Disjoint(layout.field_of(a), layout.field_of(b))),
            );
        }
        Some(facts)
    }

    /// Several values of one row differ from each other, or else as a whole from row to row.
    fn distinct_in_row(&self, subject: &Subject, nodes: &[NodeId]) -> Facts {
        let layout = self.layout;
        let block = layout
            .list_of(nodes[0])
            .filter(|_| subject.is_whole() && layout.option_of(nodes[0]).is_none());
        let is_of_points =
            subject.is(&[Noun::Point, Noun::Pair, Noun::Cell]) && subject.names.is_empty();
        let is_in_space = nodes
            .iter()
            .any(|&id| layout[id].spellings.iter().any(|name| name.eq_ignore_ascii_case("z")));
        let is_whole_row =
            subject.names.len() == 1 || subject.names.is_empty() && !subject.is_declared;
        let tuples: Vec<&Expr> =
            subject.names.iter().filter(|name| name.is_call_of(Function::Tuple)).collect();
        let each_pair = |all: &[&Expr]| {
            let pairs = all.iter().enumerate().flat_map(|(at, a)| {
                all[at + 1..].iter().map(move |b| Comparison::unequal((*a).clone(), (*b).clone()))
            });
            pairs.map(|pair| self.compare(&pair)).collect::<Vec<Facts>>()
        };
        let is_of_edges = |block: NodeId| {
            subject.is(&[Noun::Edge])
                || is_whole_row && layout[block].spellings.iter().any(|name| name == EDGES)
        };
        match block {
            _ if tuples.len() > 1 => all(each_pair(&tuples)).filter(|_| block.is_none()),
            Some(block) if is_of_edges(block) && layout.ends(block).is_some() => {
                Some(vec![Fact::Is(block, Trait::NoRepeats)])
            }
            Some(_)
                if subject.is(&[Noun::Point]) && subject.names.is_empty() && nodes.len() > 3 =>
            {
                None
            }
            // What follows a pair or a point is its weight.
            Some(_) if is_of_points && !is_in_space => Some(vec![Fact::Key(nodes[..2].to_vec())]),
            Some(_) if is_whole_row => Some(vec![Fact::Key(nodes.to_vec())]),
            _ if is_of_points => None,
            _ => all(each_pair(&Vec::from_iter(&subject.values))),
        }
    }
}
