//! The one walk that makes samples, so that every sample is valid.
//!
//! Generating draws each value. Shrinking and mutating bring a changed sample as a hint, whose
//! values are kept as far as the bounds, which may have moved, allow.

mod assign;
mod columns;
mod graphs;
mod lists;
mod mend;
mod reuse;
mod solve;

use super::draw::{Aim, Draw, Plan};
use super::parameters::{Place, Side, Tuning};
use super::tiny::Choices;
use crate::description::MAX_VALUES;
use crate::description::model::expr::Slot;
use crate::description::model::scope::Scope;
use crate::description::model::{Description, Field, Instance, Shape};
use reuse::Memory;
use std::fmt;

/// How often a whole input is drawn again before giving up.
const INPUT_TRIES: u64 = 200;
const PATIENCE: i64 = 8;
/// A size is given up for a smaller one when mending has failed after so many checks of conditions.
const CHECKS_PER_SIZE: u64 = 100;
const SPARE_CHECKS: u64 = 2_000_000;

#[derive(Debug, PartialEq)]
pub enum Unmet {
    TooLarge,
    /// No value was found for the field of this name.
    NoValue(String),
}

impl fmt::Display for Unmet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unmet::TooLarge => write!(
                out,
                "such an input holds over {MAX_VALUES} values, the limit\n  help: lower a bound \
                 or, if the statement caps a sum over all tests, add a line such as `sum(n) <= \
                 2e5`"
            ),
            Unmet::NoValue(name) if name.is_empty() => {
                write!(out, "the input description cannot be met")
            }
            Unmet::NoValue(name) => write!(
                out,
                "the input description cannot be met: no value of `{name}` fits its bounds and \
                 conditions"
            ),
        }
    }
}

impl std::error::Error for Unmet {}

type Built<T> = Result<T, Unmet>;

fn no_value() -> Unmet {
    Unmet::NoValue(String::new())
}

struct Builder<'a> {
    description: &'a Description,
    scope: Scope,
    /// The values that were chosen beforehand for the variables of the row at hand.
    planned: Vec<Option<i128>>,
    /// `None` while repairing, when what is missing gets the value nearest zero.
    draw: Option<Draw>,
    /// Without a draw, these may say how far from zero instead.
    choices: Option<&'a mut Choices>,
    tuning: &'a Tuning,
    /// Kept only if some dial uses it.
    memory: Option<Memory>,
    /// With no length to grow, the plan's size bounds the numbers.
    sizes_numbers: bool,
    /// The items still to come in the lists round this place.
    pending: i128,
    is_repeated: bool,
    /// The position of the row at hand, from 0, and the number of rows.
    row: (usize, usize),
    /// Lists that cannot be mended use it up, and then no item is drawn again.
    patience: i64,
    /// How often mending has checked a condition, or `u64::MAX` once a list has used up its allowance.
    checks: u64,
    budget: &'a mut u64,
}

impl Description {
    /// The same plan and seed always give the same sample.
    pub fn generate(&self, plan: Plan, seed: u64) -> Result<Instance, Unmet> {
        self.generate_nearest(plan, seed).map(|(instance, _)| instance)
    }

    /// The same, with the plan that it follows: another, if this one could not be met.
    pub fn generate_nearest(&self, plan: Plan, seed: u64) -> Result<(Instance, Plan), Unmet> {
        let mut budget = MAX_VALUES;
        let mut unmet = no_value();
        let mut most = u64::MAX;
        let mut checks = 0;
        for attempt in 0..INPUT_TRIES {
            // Some descriptions can be met only by larger inputs, and some not by the largest.
            let plan = match (attempt, plan.aim) {
                (0..4, _) | (0..20, Aim::Varied) => plan,
                (_, Aim::Varied) => Plan {
                    size: plan.size.max(1 << ((attempt - 20) / 10)),
                    bits: plan.bits.max(attempt as u32 / 2),
                    ..plan
                },
                _ => Plan { aim: Aim::Varied, ..plan },
            };
            let plan = Plan { size: plan.size.min(most), ..plan };
            let draw = Draw::new(plan, seed.wrapping_add(attempt << 40));
            let tuning = Tuning::default();
            let mut builder = self.builder(Some(draw), &tuning, &mut budget);
            match builder.all(None) {
                Err(Unmet::TooLarge) if attempt > 0 => break,
                Err(error @ Unmet::NoValue(_)) => unmet = error,
                settled => return settled.map(|instance| (instance, plan)),
            }
            checks = builder.checks.saturating_add(checks);
            if checks > SPARE_CHECKS + CHECKS_PER_SIZE * plan.size.min(MAX_VALUES) {
                if plan.size == 0 {
                    break;
                }
                (most, checks) = (plan.size.min(MAX_VALUES) / 8, 0);
            }
        }
        Err(unmet)
    }

    /// One with these dials set, as far as its bounds allow. It is not tried again.
    pub fn generate_tuned(
        &self,
        plan: Plan,
        tuning: &Tuning,
        seed: u64,
    ) -> Result<Instance, Unmet> {
        self.builder(Some(Draw::new(plan, seed)), tuning, &mut { MAX_VALUES }).all(None)
    }

    /// The valid sample nearest to `hint`, if one is near.
    pub fn repair(&self, hint: &Instance) -> Option<Instance> {
        self.builder(None, &Tuning::default(), &mut room_for(hint)).all(Some(hint)).ok()
    }

    /// The same, but what the hint lacks is drawn.
    pub(in crate::description) fn complete(
        &self,
        hint: &Instance,
        plan: Plan,
        tuning: &Tuning,
        seed: u64,
    ) -> Option<Instance> {
        self.builder(Some(Draw::new(plan, seed)), tuning, &mut (2 * room_for(hint)))
            .all(Some(hint))
            .ok()
    }

    pub(in crate::description) fn chosen(&self, choices: &mut Choices) -> Option<Instance> {
        let tuning = Tuning::default();
        let mut budget = room_for(&Instance::HOLE);
        Builder { choices: Some(choices), ..self.builder(None, &tuning, &mut budget) }
            .all(None)
            .ok()
    }

    fn builder<'a>(
        &'a self,
        draw: Option<Draw>,
        tuning: &'a Tuning,
        budget: &'a mut u64,
    ) -> Builder<'a> {
        let is_largest = draw.as_ref().is_some_and(|draw| matches!(draw.plan.aim, Aim::Largest(_)));
        Builder {
            description: self,
            scope: self.scope(),
            planned: vec![None; self.variables.len()],
            draw,
            choices: None,
            tuning,
            memory: tuning.reuses().then(Memory::default),
            sizes_numbers: is_largest && !self.has_sizes(),
            pending: 0,
            is_repeated: false,
            row: (0, 1),
            patience: PATIENCE,
            checks: 0,
            budget,
        }
    }
}

/// How many values a sample that is made from this hint may have.
fn room_for(hint: &Instance) -> u64 {
    2 * hint.value_count() as u64 + 1000
}

impl<'a> Builder<'a> {
    fn all(&mut self, hint: Option<&Instance>) -> Built<Instance> {
        self.shape(&self.description.root, None, hint)
    }

    /// A value for which there is neither a hint nor a draw.
    fn simplest(&mut self, low: i128, high: i128) -> i128 {
        self.choices.as_mut().map_or(0.max(low).min(high), |choices| choices.pick(low, high))
    }

    fn spend(&mut self, count: i128) -> Built<usize> {
        let count = u64::try_from(count)
            .map_err(|_| if count < 0 { no_value() } else { Unmet::TooLarge })?;
        *self.budget = self.budget.checked_sub(count).ok_or(Unmet::TooLarge)?;
        Ok(count as usize)
    }

    fn shape(
        &mut self,
        shape: &'a Shape,
        slot: Option<Slot>,
        hint: Option<&Instance>,
    ) -> Built<Instance> {
        let part = |index: usize| hint.and_then(|hint| hint.items().get(index));
        match shape {
            Shape::Record(fields) | Shape::BinaryTree(fields) => fields
                .iter()
                .enumerate()
                .map(|(index, field)| self.field(field, part(index)))
                .collect::<Built<_>>()
                .map(Instance::Many),
            Shape::List(list) => self.list(list, slot, hint).map(Instance::Many),
            Shape::Graph(graph) => self.graph(graph, hint).map(Instance::Many),
            Shape::Choice(options) => {
                let drawn = match &mut self.draw {
                    Some(draw) => draw.rng.usize(..options.len()),
                    None => self.simplest(0, options.len() as i128 - 1) as usize,
                };
                let chosen = part(0).map_or(drawn, |place| {
                    place.number().clamp(0, options.len() as i128 - 1) as usize
                });
                Ok(Instance::Many(vec![
                    Instance::One(chosen as i128),
                    self.shape(&options[chosen], None, part(1))?,
                ]))
            }
            scalar => self.scalar(scalar, slot, hint).map(Instance::One),
        }
    }

    fn scalar(
        &mut self,
        shape: &Shape,
        slot: Option<Slot>,
        hint: Option<&Instance>,
    ) -> Built<i128> {
        self.spend(1)?;
        let places = Some(shape.places(&self.scope)).filter(|places| !places.is_empty());
        let places = places.ok_or_else(no_value)?;
        let planned = slot.and_then(|slot| self.planned[slot]).map(|value| shape.place_of(value));
        let given = planned.or(hint.map(Instance::number));
        let recalled = given
            .is_none()
            .then(|| self.dialled_number(Place::of(shape, Side::Value), &places))
            .flatten();
        let wanted = given.or(recalled).unwrap_or_else(|| {
            let (low, high) = places.packed_ends();
            places.unpack(self.draw_scalar(shape, slot, low, high))
        });
        if recalled.is_none() {
            self.note_number(shape, wanted);
        }
        let Some(slot) = slot.filter(|&slot| self.description.variables[slot].is_label) else {
            return self.assign(slot, wanted, &places);
        };
        let place = places.nearest(wanted);
        let value = shape.value_of(&Instance::One(wanted));
        if self.description.variables[slot].rules.is_empty() {
            self.scope.values[slot] = value;
            return Ok(place);
        }
        let allowed = self.assign(Some(slot), value, &shape.domain(&self.scope))?;
        Ok(if allowed == value { place } else { shape.place_of(allowed) })
    }

    fn field(&mut self, field: &'a Field, hint: Option<&Instance>) -> Built<Instance> {
        self.shape(&field.shape, field.slot, hint).map_err(|unmet| {
            if unmet == no_value() { Unmet::NoValue(field.name.clone()) } else { unmet }
        })
    }

    fn draw_scalar(&mut self, shape: &Shape, slot: Option<Slot>, low: i128, high: i128) -> i128 {
        let description = self.description;
        let Some(draw) = &mut self.draw else {
            return if slot.is_some() && slot == description.tests {
                low.max(1)
            } else {
                self.simplest(low, high)
            };
        };
        let is_sized = matches!(shape, Shape::Number { decimals: 0, .. })
            && slot.is_some_and(|slot| description.variables[slot].is_size || self.sizes_numbers);
        if let Some(level) = self.tuning.level(Place::of(shape, Side::Value)) {
            // A size has 64 bits, so its largest stands for any bound beyond.
            let is_capped = is_sized && draw.plan.size < u64::MAX;
            return level.within(low, if is_capped { draw.size(low, high) } else { high });
        }
        match (slot, shape) {
            (Some(_), _) if slot == description.tests => {
                draw.test_count(low, high, description.tests_to_fill())
            }
            _ if is_sized => draw.size(low, high),
            (_, Shape::Number { .. }) => draw.value(low, high, unit(shape), self.is_repeated),
            _ => draw.rng.i128(low..=high),
        }
    }
}

/// What 1 is held as.
fn unit(shape: &Shape) -> i128 {
    if let Shape::Number { decimals, .. } = shape { 10i128.pow(*decimals) } else { 1 }
}
