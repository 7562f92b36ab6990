//! Builds the syntax tree of a description from a layout and the facts about its nodes.

mod arrange;
mod bounds;
mod formulas;
mod graphs;
mod lines;
mod names;
mod shapes;
mod writer;

use super::model::fact::Fact;
use super::model::gap::Gap;
use super::model::layout::{Layout, ROOT};
use crate::description::tree::Block;
use writer::Writer;

/// Returns the tree, and what had to be guessed. `None` if some fact cannot be said. With
/// `is_ragged`, the rows of a matrix may differ in length.
pub fn emit(layout: &Layout, facts: &[Fact], is_ragged: bool) -> Option<(Block, Vec<Gap>)> {
    let layout = arrange::arranged(layout, facts);
    let mut writer = Writer::new(&layout, facts, is_ragged);
    writer.name_all();
    let lines = writer.row(ROOT, layout.fields(ROOT))?;
    writer.conditions.is_empty().then(|| (lines.into(), writer.guesses))
}
