//! Which things of the layout a sentence speaks of.

use crate::derive::grammar::clauses::Subject;
use crate::derive::model::expr::{Expr, Function};
use crate::derive::model::layout::{Form, Kind, Layout, ROOT};
use crate::derive::phrases::{EDGE_NOUNS, ELEMENT_NOUNS, POINT_NOUNS, ROW_NOUNS, TEXT_NOUNS};

/// A sentence's view of the layout.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub layout: &'a Layout,
    /// Its number, if it is of the Input section.
    pub sentence: Option<usize>,
}

impl Subject {
    pub fn is(&self, nouns: &str) -> bool {
        self.noun.as_ref().is_some_and(|noun| noun.is_word(nouns))
    }
}

impl View<'_> {
    /// The values that this sentence brings in.
    fn placed(&self) -> Vec<usize> {
        let values = self.layout.values_in(ROOT).into_iter();
        values
            .filter(|&id| {
                !self.layout.is_of_values && Some(self.layout[id].place.0) == self.sentence
            })
            .collect()
    }

    /// Whether an earlier sentence, or none, brought the thing in.
    pub fn is_after(&self, id: usize) -> bool {
        !self.placed().contains(&id)
    }

    /// Where its names are looked up. Several rows may each have a field of one name.
    pub fn anchors(&self) -> Vec<usize> {
        let (layout, placed) = (self.layout, self.placed());
        let rows = (0..layout.things.len()).filter(|&id| matches!(layout[id].form, Form::Row(_)));
        let lasts = rows.filter_map(|row| {
            let is_own = |field: &&usize| {
                placed.is_empty()
                    || layout[**field].place.0 == layout[placed[0]].place.0
                        && !matches!(layout[**field].form, Form::Block(_) | Form::Choice(_))
            };
            layout.fields(row).iter().rfind(is_own).copied()
        });
        lasts.collect()
    }

    /// Formulas that stand together, once for each thing that they may mean.
    pub fn resolve(&self, exprs: &[Expr]) -> Vec<Vec<Expr>> {
        let (layout, mut all) = (self.layout, Vec::new());
        for anchor in self.anchors() {
            let each: Vec<Vec<Expr>> =
                exprs.iter().map(|own| layout.resolve(own, anchor)).collect();
            for step in super::resolve::in_step(&each) {
                let mut options: Vec<usize> = step
                    .iter()
                    .flat_map(Expr::quantities)
                    .filter_map(|own| layout.option_of(own.thing))
                    .collect();
                options.dedup();
                if options.len() < 2 && !all.contains(&step) {
                    all.push(step);
                }
            }
        }
        all
    }

    /// Its values or, with a `measure`, its lengths. Nothing if one of its names is unknown.
    pub fn exprs(&self, subject: &Subject, measure: Option<Function>) -> Vec<Expr> {
        if subject.names.is_empty() {
            let things = self.things(subject).into_iter();
            let measured = things.map(|id| {
                self.layout
                    .list_of(id)
                    .filter(|&list| {
                        measure.is_some()
                            && !self.layout.is_text(id)
                            && self.layout.item(list) == Some(id)
                    })
                    .unwrap_or(id)
            });
            return measured.flat_map(|id| self.layout.descend(id, Vec::new(), measure)).collect();
        }
        let of_name = |name: &Expr| {
            let name =
                measure.map_or(name.clone(), |function| Expr::Call(function, vec![name.clone()]));
            Some(self.resolve(&[name]).concat()).filter(|all| {
                !all.is_empty() && !all.iter().any(|own| matches!(own, Expr::Each(_)))
            })
        };
        subject.names.iter().map(of_name).collect::<Option<Vec<_>>>().unwrap_or_default().concat()
    }

    /// What a noun means: what it brings in, or else the last such thing, or else all such things.
    fn things(&self, subject: &Subject) -> Vec<usize> {
        let layout = self.layout;
        let is_in_list = |id: usize| layout.list_of(id).is_some();
        let suits = |&id: &usize| match () {
            () if subject.is("line") || subject.noun.is_none() => true,
            () if subject.is(TEXT_NOUNS) => {
                layout.is_text(id)
                    || subject.is("cell grid row") && layout.lists_above(id).count() > 1
            }
            () if subject.is(ELEMENT_NOUNS) => layout[id].kind != Kind::Bool && !layout.is_text(id),
            () => {
                is_in_list(id)
                    && [ROW_NOUNS, POINT_NOUNS, EDGE_NOUNS].iter().any(|nouns| subject.is(nouns))
            }
        };
        let mut all: Vec<usize> = layout.values_in(ROOT).into_iter().filter(suits).collect();
        if let Some(sentence) = self.sentence {
            let places = || all.iter().map(|&id| layout[id].place);
            let first_here = places().filter(|place| place.0 == sentence).min();
            let latest = places().filter(|&place| place <= (sentence, subject.at + 1)).max();
            let is_whole_row =
                !subject.is(ELEMENT_NOUNS) && !subject.is(TEXT_NOUNS) && subject.noun.is_some();
            if let Some(place) = latest.max(first_here) {
                all.retain(|&id| {
                    layout[id].place == place
                        || (is_whole_row || place.0 < sentence) && layout[id].place.0 == place.0
                });
            }
        } else if all.iter().any(|&id| is_in_list(id))
            && (subject.noun.is_none() || !subject.is(TEXT_NOUNS))
        {
            all.retain(|&id| is_in_list(id) || subject.noun.is_none() && layout.is_text(id));
        }
        all
    }

    /// The block whose rows are a graph's edges: the one that is named, or else the first.
    pub fn edges(&self, subjects: &[Subject]) -> Option<usize> {
        let layout = self.layout;
        let named = subjects
            .iter()
            .filter(|own| !own.names.is_empty())
            .flat_map(|own| self.exprs(own, None));
        let named = named.flat_map(|own| own.quantities()).map(|own| own.thing);
        let near = named.chain(self.placed()).filter_map(|id| layout.list_of(id));
        // Rows that are as many as the first number says are the vertices'.
        let is_of_vertices = |id: usize| {
            layout[id].count.as_ref().and_then(Expr::as_quantity).is_some_and(|own| {
                layout.fields(layout[own.thing].parent).first() == Some(&own.thing)
            })
        };
        near.chain(layout.ids().filter(|&id| !is_of_vertices(id)))
            .chain(layout.ids())
            .find(|&id| layout.ends(id).is_some())
    }
}
