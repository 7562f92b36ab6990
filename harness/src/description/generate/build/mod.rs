//! The one walk over a description that makes instances, so that every instance is valid.
//!
//! For each value, the [`Builder`] asks its [`Provider`] which value is wanted. It then moves that
//! value to one that the bounds and conditions allow, given the values before it. Conditions on a
//! whole list are met afterwards, by changing some of its elements. If no value fits, the row or
//! the whole input is drawn again.
//!
//! Shrinking and mutation pass an edited instance as a *hint*. The values of a hint are kept as far
//! as the bounds allow, which the edit may have moved.

mod arrange;
mod assign;
mod choices;
mod columns;
mod fix;
mod graphs;
mod lists;
mod provider;
mod solve;
mod structures;

use super::draw::{Aim, Plan, RandomSource};
use super::parameters::Tuning;
use super::tiny::Choices;
use crate::base::stop;
use crate::description::MAX_VALUES;
use crate::description::model::domain::Domain;
use crate::description::model::scope::Scope;
use crate::description::model::{Description, Field, Instance, Shape, Slot};
use choices::Container;
use fix::FixingCost;
use provider::{Provider, ScalarRole};
use std::fmt;

/// How often a whole input is drawn again before giving up.
const INPUT_TRIES: u64 = 200;
/// The starting value of [`Builder::retry_credit`].
const RETRY_CREDIT: i64 = 8;
/// The failed tries at one size may check conditions this often in total, and then this much more
/// often for each unit of the size. After that, an eighth of the size is tried.
const BASE_CHECKS_PER_INPUT: u64 = 2_000_000;
const CHECKS_PER_SIZE: u64 = 100;

/// Why no instance could be generated.
#[derive(Debug, PartialEq)]
pub enum GenerationError {
    /// The instance would hold more than [`MAX_VALUES`] values.
    TooLarge,
    /// No value was found for the field of this name.
    NoValue(String),
    /// The user or a budget of time has ended the work.
    Stopped,
}

impl fmt::Display for GenerationError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GenerationError::TooLarge => write!(
                out,
                "such an input holds over {MAX_VALUES} values, the limit\n  help: lower a bound \
                 or, if the statement caps a sum over all tests, add a line such as `sum(n) <= \
                 2e5`"
            ),
            GenerationError::Stopped => write!(out, "the input was not finished in time"),
            GenerationError::NoValue(name) if name.is_empty() => {
                write!(out, "the input description cannot be met")
            }
            GenerationError::NoValue(name) => write!(
                out,
                "the input description cannot be met: no value of `{name}` fits its bounds and \
                 conditions"
            ),
        }
    }
}

impl std::error::Error for GenerationError {}

type BuildResult<T> = Result<T, GenerationError>;

/// The error for a value that cannot be found. The enclosing field adds its name.
fn no_value() -> GenerationError {
    GenerationError::NoValue(String::new())
}

/// Every loop that may run for long calls this.
fn go_on() -> BuildResult<()> {
    if stop::is_requested() { Err(GenerationError::Stopped) } else { Ok(()) }
}

/// Makes one instance.
struct Builder<'a> {
    description: &'a Description,
    scope: Scope,
    provider: Provider<'a>,
    /// How many items are still to come in the enclosing lists.
    pending: i128,
    container: Container,
    /// Lists whose conditions cannot be met use this up. Then no failed item is drawn again.
    retry_credit: i64,
    fixing_cost: FixingCost,
    /// How many more values the instance may have.
    budget: u64,
}

impl Description {
    /// Generates a random instance. The same plan and seed always give the same instance.
    pub fn generate(&self, plan: Plan, seed: u64) -> Result<Instance, GenerationError> {
        self.generate_nearest(plan, seed).map(|(instance, _)| instance)
    }

    /// Like `generate`, but also returns the plan that the instance follows. That differs from
    /// `plan` if `plan` could not be met.
    pub fn generate_nearest(
        &self,
        plan: Plan,
        seed: u64,
    ) -> Result<(Instance, Plan), GenerationError> {
        let mut budget = MAX_VALUES;
        let mut last_error = no_value();
        let mut max_size = u64::MAX;
        let mut checks: u64 = 0;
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
            let plan = Plan { size: plan.size.min(max_size), ..plan };
            let draw = RandomSource::new(plan, seed.wrapping_add(attempt << 40));
            let tuning = Tuning::default();
            let mut builder = Builder::new(self, Provider::random(draw, &tuning), budget);
            match builder.instance(None) {
                Err(GenerationError::TooLarge) if attempt > 0 => break,
                Err(error @ GenerationError::NoValue(_)) => last_error = error,
                settled => return settled.map(|instance| (instance, plan)),
            }
            // All the tries share one budget of values.
            budget = builder.budget;
            checks = checks.saturating_add(builder.fixing_cost.checks);
            let max_checks = BASE_CHECKS_PER_INPUT + CHECKS_PER_SIZE * plan.size.min(MAX_VALUES);
            if builder.fixing_cost.ran_out || checks > max_checks {
                if plan.size == 0 {
                    break;
                }
                (max_size, checks) = (plan.size.min(MAX_VALUES) / 8, 0);
            }
        }
        Err(last_error)
    }

    /// Generates an instance with the parameters of `tuning` set, as far as the bounds allow.
    /// Unlike `generate`, this makes only one try.
    pub fn generate_tuned(
        &self,
        plan: Plan,
        tuning: &Tuning,
        seed: u64,
    ) -> Result<Instance, GenerationError> {
        let provider = Provider::random(RandomSource::new(plan, seed), tuning);
        Builder::new(self, provider, MAX_VALUES).instance(None)
    }

    /// Returns a valid instance that is close to `hint`, if it finds one. Values that the hint
    /// lacks become the values nearest to zero.
    pub fn repair(&self, hint: &Instance) -> Option<Instance> {
        Builder::new(self, Provider::simplest(), value_budget(hint)).instance(Some(hint)).ok()
    }

    /// Like `repair`, but values that the hint lacks are drawn at random.
    pub(in crate::description) fn complete(
        &self,
        hint: &Instance,
        plan: Plan,
        tuning: &Tuning,
        seed: u64,
    ) -> Option<Instance> {
        let provider = Provider::random(RandomSource::new(plan, seed), tuning);
        Builder::new(self, provider, 2 * value_budget(hint)).instance(Some(hint)).ok()
    }

    /// Makes the instance that a sequence of choices stands for.
    pub(super) fn generate_from_choices(&self, choices: &mut Choices) -> Option<Instance> {
        let budget = value_budget(&Instance::HOLE);
        Builder::new(self, Provider::enumerated(choices), budget).instance(None).ok()
    }
}

/// How many values an instance may have that is made from this hint.
fn value_budget(hint: &Instance) -> u64 {
    2 * hint.value_count() as u64 + 1000
}

impl<'a> Builder<'a> {
    fn new(description: &'a Description, mut provider: Provider<'a>, budget: u64) -> Builder<'a> {
        provider.prepare_for(description);
        Builder {
            description,
            scope: description.scope(),
            provider,
            pending: 0,
            container: Container::default(),
            retry_credit: RETRY_CREDIT,
            fixing_cost: FixingCost::default(),
            budget,
        }
    }

    fn instance(&mut self, hint: Option<&Instance>) -> BuildResult<Instance> {
        self.shape(&self.description.root, None, hint)
    }

    /// Takes `count` values from the budget, and returns that count.
    fn spend(&mut self, count: i128) -> BuildResult<usize> {
        go_on()?;
        let count = u64::try_from(count)
            .map_err(|_| if count < 0 { no_value() } else { GenerationError::TooLarge })?;
        self.budget = self.budget.checked_sub(count).ok_or(GenerationError::TooLarge)?;
        Ok(count as usize)
    }

    fn shape(
        &mut self,
        shape: &'a Shape,
        slot: Option<Slot>,
        hint: Option<&Instance>,
    ) -> BuildResult<Instance> {
        let part = |index: usize| hint.and_then(|hint| hint.items().get(index));
        match shape {
            Shape::Record(fields) | Shape::BinaryTree(fields) => fields
                .iter()
                .enumerate()
                .map(|(index, field)| self.field(field, part(index)))
                .collect::<BuildResult<_>>()
                .map(Instance::Many),
            Shape::List(list) => self.list(list, slot, hint).map(Instance::Many),
            Shape::Graph(graph) => self.graph(graph, hint).map(Instance::Many),
            Shape::Choice { options, effects } => self.choice(options, effects, slot, hint),
            scalar => self.scalar(scalar, slot, hint).map(Instance::One),
        }
    }

    fn scalar(
        &mut self,
        shape: &Shape,
        slot: Option<Slot>,
        hint: Option<&Instance>,
    ) -> BuildResult<i128> {
        self.spend(1)?;
        let domain = shape.stored_domain(&self.scope);
        if domain.is_empty() {
            return Err(no_value());
        }
        let description = self.description;
        let role = match slot {
            Some(_) if slot == description.tests => {
                ScalarRole::TestCount { to_fill: description.tests_to_fill() }
            }
            Some(slot) if description.variables[slot].is_size => ScalarRole::Size,
            _ => ScalarRole::Value,
        };
        let wanted = self.provider.scalar(shape, slot, role, hint, &domain);
        match slot {
            Some(slot) if description.variables[slot].is_label => {
                self.assign_label(shape, slot, wanted, &domain)
            }
            _ => self.assign(slot, wanted, &domain),
        }
    }

    /// Like `assign` for a letter or a word, whose stored index differs from its value in
    /// conditions.
    fn assign_label(
        &mut self,
        shape: &Shape,
        slot: Slot,
        wanted: i128,
        domain: &Domain,
    ) -> BuildResult<i128> {
        let index = domain.nearest(wanted);
        let value = shape.condition_value(&Instance::One(wanted));
        if self.description.variables[slot].constraint_ids.is_empty() {
            self.scope.values[slot] = value;
            return Ok(index);
        }
        let allowed = self.assign(Some(slot), value, &shape.domain(&self.scope))?;
        Ok(if allowed == value { index } else { shape.stored_value(allowed) })
    }

    fn field(&mut self, field: &'a Field, hint: Option<&Instance>) -> BuildResult<Instance> {
        self.shape(&field.shape, field.slot, hint).map_err(|error| {
            if error == no_value() { GenerationError::NoValue(field.name.clone()) } else { error }
        })
    }
}
