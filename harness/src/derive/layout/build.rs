//! Builds the layout for one reading of the steps, and notes where others would differ from it.

use super::steps::{Cost, Extent, Item, Step};
use crate::derive::model::expr::{Expr, NodeId, Quantity};
use crate::derive::model::layout::{Form, Layout, Node, ROOT, spelling};

/// The deepest that rows and blocks may be nested.
const MAX_DEPTH: usize = 16;
/// Of the numbers in sight, so many are tried as a count.
const COUNTS_TRIED: usize = 6;
/// Leaving out a phrase with so high a belief is a doubt.
const SURE_BELIEF: Cost = 8;

/// A place where the steps can be read in several ways.
pub struct Decision {
    /// The cost of each way. That of the first is 0.
    pub costs: Vec<Cost>,
    /// It has no effect on the nodes before this one.
    pub first_node: NodeId,
}

pub struct Built {
    /// `None` if this reading makes no sense.
    pub layout: Option<Layout>,
    pub decisions: Vec<Decision>,
    /// The sentences that surely bring in a value which this reading leaves out.
    pub passed_over: Vec<usize>,
}

/// `picks` says which way to take at each decision. Past those, the first is taken.
pub fn build(steps: &[Step], picks: &[usize]) -> Built {
    let layout = Layout::new(false);
    let mut builder = Builder {
        layout,
        picks,
        decisions: Vec::new(),
        passed_over: Vec::new(),
        owes_line_start: false,
    };
    let is_built = builder.row(steps, ROOT).is_some() && builder.layout.nodes.len() > 1;
    let Builder { layout, decisions, passed_over, .. } = builder;
    Built { layout: is_built.then_some(layout), decisions, passed_over }
}

struct Builder<'a> {
    layout: Layout,
    picks: &'a [usize],
    decisions: Vec<Decision>,
    passed_over: Vec<usize>,
    /// Whether a step that starts a line was left out, so that the next item starts it.
    owes_line_start: bool,
}

impl Builder<'_> {
    fn decide<T>(&mut self, ways: Vec<(Cost, T)>) -> Option<(Cost, T)> {
        let pick = self.picks.get(self.decisions.len()).copied().unwrap_or(0);
        let costs = ways.iter().map(|(cost, _)| *cost).collect();
        self.decisions.push(Decision { costs, first_node: self.layout.nodes.len() });
        ways.into_iter().nth(pick)
    }

    fn row(&mut self, mut steps: &[Step], row: NodeId) -> Option<()> {
        while let [step, rest @ ..] = steps {
            steps = rest;
            match step {
                Step::Item(item) => self.item(item, row)?,
                Step::Either(readings) => {
                    let ways = readings.iter().map(|(cost, steps)| (*cost, steps)).collect();
                    let (cost, taken) = self.decide(ways)?;
                    if cost >= SURE_BELIEF && taken.is_empty() {
                        let places = step.items().into_iter().flat_map(|item| &item.place);
                        self.passed_over.extend(places.map(|place| place.sentence));
                    }
                    self.owes_line_start |= taken.is_empty() && step.starts_line();
                    self.row(taken, row)?;
                }
                Step::Choice { name, options } => {
                    let spellings = Vec::from_iter(name.as_ref().and_then(spelling));
                    let choice = Node::new(Form::Choice(Vec::new()), row);
                    let choice = self.layout.add(Node { spellings, starts_line: true, ..choice });
                    for option in options {
                        let row = self.layout.add(Node::row(choice));
                        self.row(option, row)?;
                    }
                }
                Step::Repeat { count, first, extent } => {
                    let (cost, length) = self.decide(extents(rest, *extent))?;
                    if length > 0 {
                        let count = match extent {
                            Extent::UntilEnd => None,
                            _ => Some(self.count(count.as_ref(), row, cost == 0)?),
                        };
                        let is_tests = matches!(extent, Extent::Tests(_));
                        let block = Node::new(Form::Block(ROOT), row);
                        self.block(
                            Node { count, first: *first, is_tests, ..block },
                            &rest[..length],
                        )?;
                        steps = &rest[length..];
                    }
                }
            }
        }
        Some(())
    }

    fn block(&mut self, block: Node, steps: &[Step]) -> Option<()> {
        let block = self.layout.add(Node { starts_line: true, ..block });
        let row = self.layout.add(Node::row(block));
        (self.layout.above(row).count() < MAX_DEPTH).then_some(())?;
        self.row(steps, row)?;
        let &field = self.layout.fields(row).first()?;
        self.layout[block].place = self.layout[field].place.clone();
        Some(())
    }

    fn item(&mut self, item: &Item, row: NodeId) -> Option<()> {
        let value = Node {
            value_type: item.value_type,
            first: 1,
            place: item.place.clone(),
            ..Node::new(item.word.clone().map_or(Form::Value, Form::Word), row)
        };
        let field = Node {
            spellings: Vec::from_iter(item.name.as_ref().and_then(spelling)),
            first: item.first.unwrap_or(1),
            starts_line: std::mem::take(&mut self.owes_line_start) || item.starts_line,
            ..value.clone()
        };
        if item.is_list {
            let count = Some(self.count(item.count.as_ref(), row, true)?);
            let list = self.layout.add(Node { form: Form::List(ROOT), count, ..field });
            self.layout.add(Node { parent: list, ..value });
        } else {
            self.layout.add(field);
        }
        Some(())
    }

    fn resolved(&self, count: &Expr, row: NodeId) -> Option<Expr> {
        let layout = &self.layout;
        let anchor = layout.fields(row).last().copied().unwrap_or(row);
        let is_in_sight = |quantity: &Quantity| layout.is_within(row, layout[quantity.node].parent);
        layout
            .resolve(count, anchor)
            .pop()
            .filter(|count| count.quantities().iter().all(is_in_sight))
    }

    /// The stated count. Failing that, or unless it `is_sure`, a number in sight may be the count.
    fn count(&mut self, stated: Option<&Expr>, row: NodeId, is_sure: bool) -> Option<Expr> {
        let layout = &self.layout;
        let stated = stated.and_then(|count| self.resolved(count, row));
        let is_in_sight =
            |&id: &NodeId| layout.is_number(id) && layout.is_within(row, layout[id].parent);
        let mut numbers: Vec<NodeId> =
            layout.ids().rev().filter(is_in_sight).take(COUNTS_TRIED).collect();
        // A number that counts nothing yet is likelier, and so is one in the same row.
        let unlikeness =
            |id: NodeId| Cost::from(layout.is_count(id)) + Cost::from(layout[id].parent != row);
        numbers.sort_by_key(|&id| unlikeness(id));
        let base = numbers.first().map_or(0, |&id| unlikeness(id));
        let others = numbers.iter().map(|&id| (unlikeness(id) - base, layout.value(id)));
        let ways = match stated {
            Some(stated) if is_sure => return Some(stated),
            Some(stated) => [(0, stated)]
                .into_iter()
                .chain(others.map(|(cost, count)| (cost + 2, count)))
                .collect(),
            None => others.collect(),
        };
        self.decide(ways).map(|(_, count)| count)
    }
}

/// How many of these steps a repeat may cover, the likeliest first. With 0 it is no repeat.
fn extents(steps: &[Step], extent: Extent) -> Vec<(Cost, usize)> {
    // A repeat ends where the text starts a line, after some value.
    let first_value = steps.iter().position(|step| !step.items().is_empty());
    let is_end = |&end: &usize| {
        let has_line_since = |step: &Step| !step.items().is_empty() || !step.starts_line();
        !steps[end - 1].is_repeat()
            && has_line_since(&steps[end - 1])
            && steps.get(end).is_none_or(Step::starts_line)
    };
    let all_ends = (1..=steps.len()).filter(|&end| is_end(&end) || end == steps.len());
    let ends: Vec<usize> =
        all_ends.filter(|&end| first_value.is_none_or(|first| end > first)).collect();
    // The text may not say what the line holds, or where it ends.
    let others = (1..steps.len()).filter(|end| !ends.contains(end) && !steps[end - 1].is_repeat());
    let others = others.take(4).map(|end| (3, end));
    let ranked = |ends: Vec<usize>| (0..).step_by(2).zip(ends).take(4);
    match extent {
        Extent::Steps(count) => vec![(0, count.min(steps.len()))],
        Extent::UntilEnd => vec![(0, steps.len()), (4, 0)],
        Extent::Tests(0) => vec![(0, 0), (4, steps.len())],
        Extent::Tests(cost) => vec![(0, steps.len()), (cost, 0)],
        Extent::Unlikely => [(0, 0)].into_iter().chain((2..).zip(ends).take(2)).collect(),
        Extent::Line => ranked(ends.clone()).chain(others).chain([(3, 0)]).collect(),
        Extent::Rest => ranked(ends.iter().rev().copied().collect()).chain([(3, 0)]).collect(),
    }
}
