//! Finds the layout that fits the samples and explains the most of the text.
//!
//! A layout's score is the cost of its reading, and more for each bounded name that it has no node
//! for. Readings are tried in the order of their costs, so the search can stop once those pass the
//! best score. If two different layouts have the best score, the result is in doubt.

use super::build::{Built, build};
use super::fit::{fit, lines_taken};
use super::mentions::{Mention, bounded};
use super::steps::{Account, Cost};
use super::{picture, worded};
use crate::derive::model::expr::{Expr, NodeId};
use crate::derive::model::layout::{Form, Layout, ROOT};
use crate::derive::text::Sentence;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MAX_READINGS: usize = 600;
/// A reading that costs more has too little to do with the text.
const MAX_COST: Cost = 14;
const MAX_STEPS: usize = 150;
const UNEXPLAINED_NAME_COST: Cost = 3;
const ADOPTED_NAME_COST: Cost = 1;
/// Beside a picture, the words about the lines are only a second choice.
const BESIDE_PICTURE_COST: Cost = 8;

pub struct Found {
    pub layout: Layout,
    /// Whether another layout fits the samples and the text as well.
    pub has_rival: bool,
    /// The sentences that surely bring in a value which the layout leaves out.
    pub passed_over: Vec<usize>,
}

impl Found {
    pub fn sure(layout: Layout) -> Found {
        Found { layout, has_rival: false, passed_over: Vec::new() }
    }
}

/// All that a statement says of its lines.
pub struct Accounts {
    all: Vec<Account>,
    mentions: Vec<Mention>,
}

impl Accounts {
    pub fn new(input: &[Sentence], constraints: &[Sentence], story: &[Sentence]) -> Accounts {
        let mut mentions = bounded(input.iter().chain(constraints));
        let drawn = picture::account(input, story);
        let mut worded = worded::accounts(input, story, &mut mentions);
        if drawn.is_some() {
            worded.iter_mut().for_each(|account| account.cost += BESIDE_PICTURE_COST);
        }
        let mut all: Vec<Account> = drawn.into_iter().chain(worded).collect();
        all.retain(|account| (1..MAX_STEPS).contains(&account.steps.len()));
        Accounts { all, mentions }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The likeliest layout, if the text alone leaves no doubt about it.
    pub fn without_samples(&self) -> Option<Layout> {
        let account = self.all.first().filter(|account| account.is_whole)?;
        let mut layout = build(&account.steps, &[]).layout?;
        layout.adopt_names(&self.mentions);
        (layout.unexplained(&self.mentions) == 0).then_some(layout)
    }

    /// How many of the text's lines that hold anything are an input.
    pub fn input_length(&self, text: &str) -> Option<usize> {
        lines_taken(self.without_samples()?, text)
    }

    pub fn best_fit(&self, samples: &[&str]) -> Option<Found> {
        let starts =
            self.all.iter().enumerate().map(|(number, account)| (account.cost, number, Vec::new()));
        let mut pending: BinaryHeap<Reverse<(Cost, usize, Vec<usize>)>> =
            starts.map(Reverse).collect();
        let mut best: Option<(Cost, Found)> = None;
        for _ in 0..MAX_READINGS {
            let limit = best.as_ref().map_or(MAX_COST, |(score, _)| *score);
            let Some(Reverse((cost, account, picks))) =
                pending.pop().filter(|next| next.0.0 <= limit)
            else {
                break;
            };
            let Built { layout, decisions, passed_over } = build(&self.all[account].steps, &picks);
            let fitted = layout.ok_or(NodeId::MAX).and_then(|layout| fit(layout, samples));
            // A decision about nodes that the samples never reached cannot mend the misfit.
            let reached = fitted.as_ref().err().copied().unwrap_or(NodeId::MAX);
            let open = decisions.iter().enumerate().skip(picks.len());
            for (at, decision) in
                open.take_while(|(_, decision)| decision.first_node - 1 <= reached)
            {
                for (pick, more) in decision.costs.iter().enumerate().skip(1) {
                    let mut picks = picks.clone();
                    picks.resize(at, 0);
                    picks.push(pick);
                    pending.push(Reverse((cost + more, account, picks)));
                }
            }
            let Ok(mut layout) = fitted else { continue };
            let adopted = layout.adopt_names(&self.mentions) as Cost;
            let unexplained = layout.unexplained(&self.mentions) as Cost;
            let score = cost + adopted * ADOPTED_NAME_COST + unexplained * UNEXPLAINED_NAME_COST;
            match &mut best {
                Some((known, _)) if *known < score => {}
                Some((known, found)) if *known == score => {
                    found.has_rival |= outline(&found.layout, ROOT) != outline(&layout, ROOT);
                }
                _ => best = Some((score, Found { layout, has_rival: false, passed_over })),
            }
        }
        best.map(|(_, found)| found)
    }
}

/// A text that is the same for two layouts if they allow the same inputs, bounds aside.
fn outline(layout: &Layout, id: NodeId) -> String {
    let inner: String = layout
        .fields(id)
        .iter()
        .copied()
        .chain(layout.item(id))
        .map(|id| outline(layout, id))
        .collect();
    // Each number stands for its place among the values.
    let value_of = |part: &Expr| {
        let values = layout.in_order().into_iter().filter(|&id| layout[id].form == Form::Value);
        Some(
            100 + 7 * values
                .take_while(|&id| part.quantity().is_some_and(|quantity| quantity.node != id))
                .count() as i128,
        )
    };
    match (&layout[id].form, &layout[id].count) {
        (Form::Value, _) => "x".to_string(),
        (Form::Word(word), _) => word.clone(),
        (_, Some(Expr::Whole(count @ 0..100))) => inner.repeat(*count as usize),
        (_, Some(count)) => format!("{:?}({inner})", count.value(&value_of)),
        _ => inner,
    }
}
