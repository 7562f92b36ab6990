//! Picks the line of a choice, among those that its container allows.

use super::{BuildResult, Builder};
use crate::description::model::choice::Effect;
use crate::description::model::domain::Domain;
use crate::description::model::expr::code;
use crate::description::model::{Instance, Shape, Slot};

/// The container that the rows of the current block share.
#[derive(Clone, Copy, Default)]
pub struct Container {
    pub held: usize,
    /// How many more rows are to add to it first. Lines in a random order would keep it small.
    pub to_fill: usize,
}

impl<'a> Builder<'a> {
    pub(super) fn choice(
        &mut self,
        options: &'a [Shape],
        effects: &[Option<Effect>],
        slot: Option<Slot>,
        hint: Option<&Instance>,
    ) -> BuildResult<Instance> {
        let part = |index: usize| hint.and_then(|hint| hint.items().get(index));
        let planned = slot.and_then(|slot| self.provider.planned[slot]);
        let word_in = |option: &Shape| option.opening_word(planned?);
        let wanted = match options.iter().position(|option| word_in(option).is_some()) {
            None => part(0).map(|hint| self.provider.option(options.len(), Some(hint))),
            planned => planned,
        };
        let chosen = self.take_option(effects, wanted);
        let with_planned_word = word_in(&options[chosen]).map(|word| {
            let others = part(1).map_or(&[][..], Instance::items).iter().skip(1).cloned();
            Instance::Many([Instance::One(word as i128)].into_iter().chain(others).collect())
        });
        let values = self.shape(&options[chosen], None, with_planned_word.as_ref().or(part(1)))?;
        if slot.is_some() {
            let word = options[chosen].fields()[0].shape.condition_value(&values.items()[0]);
            self.assign(slot, word, &Domain::between(word, word))?;
        }
        Ok(Instance::Many(vec![Instance::One(chosen as i128), values]))
    }

    /// Returns the option `wanted`, or else any that is allowed now, and applies its effect.
    fn take_option(&mut self, effects: &[Option<Effect>], wanted: Option<usize>) -> usize {
        let Container { held, to_fill } = self.container;
        let is_allowed = |option: &usize| Effect::applied(effects[*option], held).is_some();
        let chosen = wanted.filter(is_allowed).unwrap_or_else(|| {
            let mut allowed: Vec<usize> = (0..effects.len()).filter(is_allowed).collect();
            if to_fill > 0 && effects.contains(&Some(Effect::Adds)) {
                allowed.retain(|&option| effects[option] == Some(Effect::Adds));
            }
            allowed[self.provider.option(allowed.len(), None)]
        });
        let held = Effect::applied(effects[chosen], held).unwrap_or(held);
        self.container = Container { held, to_fill: to_fill.saturating_sub(1) };
        chosen
    }

    /// Draws the opening words of `count` rows, as a condition sees them.
    pub(super) fn draw_opening_words(
        &mut self,
        options: &[Shape],
        effects: &[Option<Effect>],
        count: usize,
    ) -> Vec<i128> {
        let container = self.container;
        let draw = |_| {
            let words = options[self.take_option(effects, None)].opening_words();
            code(&words[self.provider.option(words.len(), None)])
        };
        let words = (0..count).map(draw).collect();
        self.container = container;
        words
    }
}
