//! What "distinct", "sorted" and "a permutation" say of a list, a column or rows.

use super::subjects::View;
use super::{Fact, Facts, all};
use crate::derive::grammar::clauses::Subject;
use crate::derive::model::expr::{Comparison, Expr};
use crate::derive::model::layout::Kind;
use crate::derive::phrases::{EDGE_NOUNS, POINT_NOUNS, ROW_NOUNS, Trait};

impl View<'_> {
    pub fn permutation(&self, id: usize, ends: &[Expr]) -> Facts {
        let layout = self.layout;
        let (list, value) = (layout.list_of(id).filter(|_| !layout.is_text(id))?, layout.value(id));
        let first = Expr::Whole(layout[id].seen.values.map_or(1, |(least, _)| least as i128));
        let own = [first.clone(), Expr::binary('+', layout.length_of(list), first).plus(-1)];
        let [low, high] = <&[Expr; 2]>::try_from(ends).unwrap_or(&own).clone();
        let bounds = [Comparison::new(low, '≤', value.clone()), Comparison::new(value, '≤', high)];
        all(bounds.iter().map(|own| self.compare(own, false)).chain([self.ordered(
            id,
            &[Trait::Distinct],
            &Subject::default(),
            &[],
        )]))
    }

    /// Of a list's elements, a column, or the letters of a string. Rows go by the first of `columns`.
    pub fn ordered(
        &self,
        id: usize,
        traits: &[Trait],
        subject: &Subject,
        columns: &[usize],
    ) -> Facts {
        let layout = self.layout;
        let holder = match layout.list_of(id) {
            _ if columns.iter().any(|&own| {
                own < id && layout[own].parent == layout[id].parent && layout.list_of(id).is_some()
            }) =>
            {
                return Some(Vec::new());
            }
            list if layout[id].kind == Kind::Text
                && (list.is_none() || subject.is("character letter")) =>
            {
                id
            }
            Some(list)
                if layout.item(list) == Some(id)
                    && layout.list_of(list).is_some()
                    && traits == [Trait::Distinct]
                    && subject.noun.is_some()
                    && !matches!(&subject.names[..], [Expr::Name(_, at)] if at.len() == 1) =>
            {
                layout.list_of(list).filter(|_| subject.is(ROW_NOUNS))?
            }
            Some(list)
                if layout.item(list) == Some(id)
                    || layout[id].kind == Kind::Text
                        && layout.fields(layout[id].parent).len() == 1 =>
            {
                list
            }
            list => list.map(|_| id)?,
        };
        Some(traits.iter().map(|&own| Fact::Is(holder, own)).collect())
    }

    /// Several values of one row differ from each other, or else as a whole from row to row.
    pub fn distinct(&self, subject: &Subject, values: &[Expr], things: &[usize]) -> Facts {
        let layout = self.layout;
        let &first = things.first().filter(|&&first| {
            things.len() > 1 && things.iter().all(|&own| layout[own].parent == layout[first].parent)
        })?;
        let is_whole_row = subject.names.len() == 1
            || subject.names.is_empty() && subject.noun.is_none() && self.is_after(first)
            || [ROW_NOUNS, POINT_NOUNS, EDGE_NOUNS].iter().any(|nouns| subject.is(nouns));
        match layout.list_of(first) {
            Some(block) if subject.is(EDGE_NOUNS) && layout.ends(block).is_some() => {
                Some(vec![Fact::Is(block, Trait::NoRepeats)])
            }
            Some(_) if subject.is(POINT_NOUNS) && subject.names.is_empty() && things.len() > 3 => {
                None
            }
            // What follows a pair or a point is its weight.
            Some(_)
                if (subject.is("pair cell") || subject.is(POINT_NOUNS))
                    && subject.names.is_empty()
                    && !things.iter().any(|&own| {
                        layout[own].spellings.iter().any(|own| own.eq_ignore_ascii_case("z"))
                    }) =>
            {
                Some(vec![Fact::Key(things[..2].to_vec())])
            }
            Some(_) if is_whole_row => Some(vec![Fact::Key(things.to_vec())]),
            _ => {
                let pairs = values.iter().enumerate().flat_map(|(at, a)| {
                    values[at + 1..].iter().map(move |b| Comparison::new(a.clone(), '≠', b.clone()))
                });
                all(pairs.map(|own| self.compare(&own, false)))
            }
        }
    }
}
