//! What a statement says of its lines, before the samples have settled how to read it.

use crate::derive::model::expr::Expr;
use crate::derive::model::layout::{Place, ValueType};

/// How much a reading goes against the text. The one that takes the text at its word costs 0.
pub type Cost = u32;

/// One telling of the whole input.
#[derive(Clone, Default)]
pub struct Account {
    pub steps: Vec<Step>,
    pub cost: Cost,
    /// Whether it has something for every line that the text brings in.
    pub is_whole: bool,
}

#[derive(Clone, Debug)]
pub enum Step {
    Item(Item),
    /// The words can be read as any of these. The cheapest is first.
    Either(Vec<(Cost, Vec<Step>)>),
    /// What follows is repeated. Without a count, any number in sight may be the count.
    Repeat {
        count: Option<Expr>,
        first: i128,
        extent: Extent,
    },
    /// A line in one of these forms, each of which opens with a word.
    Choice {
        name: Option<Expr>,
        options: Vec<Vec<Step>>,
    },
}

/// A value, a list or a fixed word.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: Option<Expr>,
    pub value_type: ValueType,
    pub word: Option<String>,
    pub is_list: bool,
    /// The length of a list. Without one, any number in sight may be its length.
    pub count: Option<Expr>,
    /// The index of a list's first element.
    pub first: Option<i128>,
    pub starts_line: bool,
    pub place: Option<Place>,
}

/// How far a repeat reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// Exactly so many steps.
    Steps(usize),
    /// Most likely one line.
    Line,
    /// Most likely all that follows.
    Rest,
    /// Most likely nothing.
    Unlikely,
    /// All that follows is one test. Leaving the repeat out has this cost.
    Tests(Cost),
    /// All that follows, as often as the input has it.
    UntilEnd,
}

impl Step {
    pub fn repeat(count: Option<Expr>, extent: Extent) -> Step {
        Step::Repeat { count, first: 1, extent }
    }

    pub fn is_repeat(&self) -> bool {
        matches!(self, Step::Repeat { .. })
    }

    /// The items of its likeliest reading.
    pub fn items(&self) -> Vec<&Item> {
        match self {
            Step::Item(item) => vec![item],
            Step::Either(readings) => readings[0].1.iter().flat_map(Step::items).collect(),
            Step::Choice { options, .. } => {
                options.iter().flatten().flat_map(Step::items).collect()
            }
            Step::Repeat { .. } => Vec::new(),
        }
    }

    /// The sentence that it comes from, unless it is a repeat or a choice.
    pub fn sentence(&self) -> Option<usize> {
        match self {
            Step::Item(item) => Some(item.place.as_ref()?.sentence),
            Step::Either(readings) => {
                readings.iter().flat_map(|(_, steps)| steps).find_map(Step::sentence)
            }
            Step::Repeat { .. } | Step::Choice { .. } => None,
        }
    }

    /// Whether the text says that a line starts with it, in some reading.
    pub fn starts_line(&self) -> bool {
        match self {
            Step::Item(item) => item.starts_line,
            Step::Either(readings) => {
                readings.iter().any(|(_, steps)| steps.first().is_some_and(Step::starts_line))
            }
            Step::Repeat { extent, .. } => *extent != Extent::Unlikely,
            Step::Choice { .. } => true,
        }
    }

    pub fn set_starts_line(&mut self, starts_line: bool) {
        match self {
            Step::Item(item) => item.starts_line = starts_line,
            Step::Either(readings) => {
                let firsts = readings.iter_mut().filter_map(|(_, steps)| steps.first_mut());
                firsts.for_each(|first| first.set_starts_line(starts_line));
            }
            Step::Repeat { .. } | Step::Choice { .. } => {}
        }
    }
}
