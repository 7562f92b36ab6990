//! From what a statement says of its lines to a layout that the samples fit.
//!
//! Words seldom say how far a repeated part reaches, so the likeliest reading is tried first, and
//! then those that differ from it in one or two ways.

use crate::derive::model::expr::{Expr, Quantity};
use crate::derive::model::layout::{Form, Kind, Layout, ROOT, Thing, spelling};
use std::collections::VecDeque;

const MAX_READINGS: usize = 120;
const MAX_DEVIATIONS: usize = 2;
const MAX_DEPTH: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: Option<Expr>,
    pub kind: Kind,
    /// It is this word.
    pub word: Option<String>,
    pub is_list: bool,
    /// It may only be mentioned, or be brought in again by a later sentence.
    pub is_doubtful: bool,
    /// Of a list, or of a string's letters.
    pub count: Option<Expr>,
    pub first: Option<i128>,
    pub starts_line: bool,
    pub place: (usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Steps(usize),
    /// Most likely one line; most likely all that follow.
    Line,
    Rest,
    /// Most likely nothing.
    Unlikely,
    Tests,
}

#[derive(Clone, Debug)]
pub enum Step {
    Item(Item),
    /// What follows is repeated.
    Repeat {
        count: Option<Expr>,
        first: i128,
        extent: Extent,
    },
    /// A line in one of these forms.
    Choice(Vec<Vec<Item>>),
}

/// Every reading of the steps, the likeliest first.
pub fn readings(steps: &[Step]) -> impl Iterator<Item = Option<Layout>> {
    let mut pending = VecDeque::from([Vec::new()]);
    let next = move || {
        let picks: Vec<usize> = pending.pop_front()?;
        let mut builder =
            Builder { layout: Layout::new(false), picks: &picks, options: Vec::new() };
        let is_built = builder.row(steps, ROOT).is_some();
        if picks.iter().filter(|&&pick| pick > 0).count() < MAX_DEVIATIONS
            && pending.len() < MAX_READINGS
        {
            for (at, &options) in builder.options.iter().enumerate().skip(picks.len()) {
                let before = picks.iter().copied().chain(std::iter::repeat(0)).take(at);
                pending.extend((1..options).map(|pick| before.clone().chain([pick]).collect()));
            }
        }
        Some(is_built.then_some(builder.layout))
    };
    std::iter::from_fn(next).take(MAX_READINGS)
}

struct Builder<'a> {
    layout: Layout,
    /// Which option to take at each decision. Past these, the first.
    picks: &'a [usize],
    /// How many there were at each.
    options: Vec<usize>,
}

impl Builder<'_> {
    fn pick<T>(&mut self, options: Vec<T>) -> Option<T> {
        let pick = self.picks.get(self.options.len()).copied().unwrap_or(0);
        self.options.push(options.len());
        options.into_iter().nth(pick)
    }

    fn row(&mut self, mut steps: &[Step], row: usize) -> Option<()> {
        while let [step, rest @ ..] = steps {
            steps = rest;
            match step {
                Step::Item(item) if item.is_doubtful && !self.pick(vec![true, false])? => {}
                Step::Item(item) => self.item(item, row)?,
                Step::Choice(options) => {
                    let choice = self.layout.add(Thing {
                        form: Form::Choice(Vec::new()),
                        parent: row,
                        starts_line: true,
                        ..Thing::default()
                    });
                    for option in options {
                        let row = self.layout.add(Thing {
                            form: Form::Row(Vec::new()),
                            parent: choice,
                            ..Thing::default()
                        });
                        option.iter().try_for_each(|item| self.item(item, row))?;
                    }
                }
                Step::Repeat { count, first, extent } => {
                    let length = self.pick(extents(rest, *extent))?;
                    if length == 0 {
                        continue;
                    }
                    let is_sure = matches!(extent, Extent::Steps(_) | Extent::Tests)
                        || extents(rest, Extent::Line).first() == Some(&length);
                    let count = Some(self.count(count.as_ref(), row, is_sure)?);
                    let block = Thing {
                        form: Form::Block(0),
                        parent: row,
                        count,
                        first: *first,
                        is_tests: *extent == Extent::Tests,
                        starts_line: true,
                        ..Thing::default()
                    };
                    let block = self.layout.add(block);
                    let inner = self.layout.add(Thing {
                        form: Form::Row(Vec::new()),
                        parent: block,
                        ..Thing::default()
                    });
                    (self.layout.above(inner).count() < 2 * MAX_DEPTH).then_some(())?;
                    self.row(&rest[..length], inner)?;
                    let &field = self.layout.fields(inner).first()?;
                    self.layout.things[block].place = self.layout[field].place;
                    steps = &rest[length..];
                }
            }
        }
        Some(())
    }

    fn item(&mut self, item: &Item, row: usize) -> Option<()> {
        let count = match &item.count {
            count if item.is_list => Some(self.count(count.as_ref(), row, true)?),
            count => count.as_ref().and_then(|count| self.resolved(count, row)),
        };
        let thing = Thing {
            spellings: Vec::from_iter(item.name.as_ref().and_then(spelling)),
            form: item.word.clone().map_or(Form::Value, Form::Word),
            kind: item.kind,
            parent: row,
            count,
            first: item.first.unwrap_or(1),
            starts_line: item.starts_line,
            place: item.place,
            ..Thing::default()
        };
        if item.is_list {
            let list = self.layout.add(Thing { form: Form::List(0), ..thing });
            self.layout.add(Thing {
                kind: item.kind,
                parent: list,
                place: item.place,
                first: 1,
                ..Thing::default()
            });
        } else {
            self.layout.add(thing);
        }
        Some(())
    }

    fn resolved(&self, count: &Expr, row: usize) -> Option<Expr> {
        let anchor = self.layout.fields(row).last().copied().unwrap_or(row);
        let is_in_sight =
            |own: &Quantity| self.layout.is_within(row, self.layout[own.thing].parent);
        self.layout
            .resolve(count, anchor)
            .pop()
            .filter(|own| own.quantities().iter().all(is_in_sight))
    }

    /// The stated count. Failing that, any number in sight, the latest that counts nothing yet first.
    fn count(&mut self, stated: Option<&Expr>, row: usize, is_sure: bool) -> Option<Expr> {
        let layout = &self.layout;
        let stated = stated.and_then(|count| self.resolved(count, row));
        let is_number = |&id: &usize| {
            layout[id].form == Form::Value
                && !layout.is_text(id)
                && layout.is_within(row, layout[id].parent)
        };
        let mut all: Vec<Expr> =
            layout.ids().rev().filter(is_number).take(6).map(|id| layout.value(id)).collect();
        all.sort_by_key(|own| layout.things.iter().any(|thing| thing.count.as_ref() == Some(own)));
        all.retain(|own| stated.as_ref().is_none_or(|stated| !is_sure && own != stated));
        self.pick(stated.into_iter().chain(all).collect())
    }
}

/// How many of these steps a repeat may cover, the likeliest first. With 0 it is no repeat.
fn extents(steps: &[Step], extent: Extent) -> Vec<usize> {
    let starts_line = |step: &Step| !matches!(step, Step::Item(item) if !item.starts_line);
    let is_end = |&end: &usize| {
        !matches!(steps[end - 1], Step::Repeat { .. }) && steps.get(end).is_none_or(starts_line)
    };
    let ends = (1..=steps.len()).filter(is_end);
    match extent {
        Extent::Steps(count) => vec![count.min(steps.len())],
        Extent::Line => ends.take(4).chain([0]).collect(),
        Extent::Rest => ends.rev().take(4).chain([0]).collect(),
        Extent::Unlikely => [0].into_iter().chain(ends.take(2)).collect(),
        Extent::Tests => vec![steps.len(), 0],
    }
}
