//! Decides which value is wanted at each position of an instance.
//!
//! The builder asks the provider, and then moves the answer to what the conditions allow. A value
//! comes from the first of these sources that has one. [`Provider::pick`] ranks them.
//!
//! 1. The value that was planned for this row, when a whole column was chosen beforehand.
//! 2. The hint, when an edited instance is repaired.
//! 3. The setting of a parameter: a level, a class of numbers, or the reuse of an earlier value.
//! 4. The random source, when generating or mutating.
//! 5. The next choice, when enumerating tiny inputs.
//! 6. The value nearest to zero.
//!
//! Some methods draw random values that a hint then overrules. Skipping those draws would change
//! what every later draw gives, and so what a seed means.

use crate::description::generate::draw::{Aim, Pattern, RandomSource};
use crate::description::generate::parameters::{Aspect, ParameterId, Setting, Tuning};
use crate::description::generate::tiny::Choices;
use crate::description::model::domain::Domain;
use crate::description::model::graph::Edge;
use crate::description::model::parents::Links;
use crate::description::model::{Description, Graph, Instance, Layout, List, Shape, Slot};
use fastrand::Rng;

static NO_TUNING: Tuning = Tuning(Vec::new());

pub struct Provider<'a> {
    /// For each variable, the value that was planned for the current row.
    pub planned: Vec<Option<i128>>,
    tuning: &'a Tuning,
    /// It is kept only if some parameter reuses values.
    history: Option<History>,
    pub random: Option<RandomSource>,
    choices: Option<&'a mut Choices>,
    /// Whether the plan's size limits every named integer, because no length can grow.
    sizes_numbers: bool,
    /// Whether the current value is in a block that one test has many of.
    pub is_repeated: bool,
    pub row: RowPosition,
}

/// Where a row is in its block.
#[derive(Clone, Copy)]
pub struct RowPosition {
    /// Counted from 0.
    pub index: usize,
    /// The number of rows.
    pub count: usize,
}

/// What a single number means for the amount of input.
#[derive(Clone, Copy)]
pub enum ScalarRole {
    /// With the number of the largest tests that reach the cap on a sum, if there is one.
    TestCount {
        to_fill: Option<i128>,
    },
    /// A length depends on it.
    Size,
    Value,
}

/// The numbers and strings that were made so far, for inputs whose parts refer to each other.
#[derive(Default)]
struct History {
    numbers: Vec<i128>,
    words: Vec<Vec<char>>,
}

/// One value that the builder needs.
struct ValueRequest<'a> {
    domain: &'a Domain,
    planned: Option<i128>,
    hint: Option<i128>,
    parameter: Option<ParameterId>,
    /// Whether a level is taken within a drawn size, and not within the whole domain.
    is_size: bool,
}

impl ValueRequest<'_> {
    /// A request that only the last three sources can answer.
    fn any_in(domain: &Domain) -> ValueRequest<'_> {
        ValueRequest { domain, planned: None, hint: None, parameter: None, is_size: false }
    }
}

/// The answer to a [`ValueRequest`].
struct Picked {
    value: i128,
    /// False if a parameter other than a level supplied the value, as by reusing an earlier one.
    is_original: bool,
}

impl<'a> Provider<'a> {
    /// A provider that gives the value nearest to zero wherever there is no hint.
    pub fn simplest() -> Provider<'a> {
        Provider {
            planned: Vec::new(),
            tuning: &NO_TUNING,
            history: None,
            random: None,
            choices: None,
            sizes_numbers: false,
            is_repeated: false,
            row: RowPosition { index: 0, count: 1 },
        }
    }

    pub fn enumerated(choices: &'a mut Choices) -> Provider<'a> {
        Provider { choices: Some(choices), ..Provider::simplest() }
    }

    pub fn random(random: RandomSource, tuning: &'a Tuning) -> Provider<'a> {
        let history = tuning.reuses().then(History::default);
        Provider { random: Some(random), tuning, history, ..Provider::simplest() }
    }

    pub fn prepare_for(&mut self, description: &Description) {
        let aim = self.random.as_ref().map(|random| random.plan.aim);
        self.sizes_numbers = matches!(aim, Some(Aim::Largest(_))) && !description.has_sizes();
        self.planned = vec![None; description.variables.len()];
    }

    pub fn is_tuned(&self) -> bool {
        !self.tuning.0.is_empty()
    }

    /// Whether every value without a plan or a hint comes from the random source.
    pub fn is_purely_random(&self) -> bool {
        self.random.is_some() && !self.is_tuned()
    }

    /// Takes a value from the first source that has one. `draw` says how this kind of value is
    /// drawn at random. It gets the ends of the packed domain, and returns a packed value.
    fn pick(
        &mut self,
        request: ValueRequest,
        draw: impl FnOnce(&mut RandomSource, i128, i128) -> i128,
    ) -> Picked {
        if let Some(value) = request.planned.or(request.hint) {
            return Picked { value, is_original: true };
        } else if let Some(picked) = self.pick_by_parameter(&request) {
            return picked;
        }
        let (low, high) = request.domain.packed_ends();
        let packed = match (&mut self.random, &mut self.choices) {
            (Some(random), _) => draw(random, low, high),
            (None, Some(choices)) => choices.pick(low, high),
            (None, None) => 0.max(low).min(high),
        };
        Picked { value: request.domain.unpack(packed), is_original: true }
    }

    /// Returns the value that the request's parameter asks for, if it is set and has one.
    fn pick_by_parameter(&mut self, request: &ValueRequest) -> Option<Picked> {
        let id = request.parameter?;
        let domain = request.domain;
        let setting = self.tuning.setting(id)?;
        let value = match setting {
            Setting::Level(level) => {
                let (low, mut high) = domain.packed_ends();
                if request.is_size {
                    high = self.random.as_mut()?.size(low, high);
                }
                domain.unpack(level.value_in(low, high))
            }
            // Elements get such a number only in part, and with its neighbours.
            Setting::Number(number) if id.is_order() || self.is_repeated => {
                let step = [0, 0, 0, -1, 1].get(self.random.as_mut()?.rng.usize(..8))?;
                Some(number + step).filter(|&near| domain.contains(near))?
            }
            Setting::Number(number) => Some(number).filter(|&number| domain.contains(number))?,
            Setting::NumberClass(class) => {
                self.random.as_mut()?.number_of_class(class, domain.low, domain.high)
            }
            // The pattern of a list is applied to all its elements at once, in `draw_elements`.
            Setting::Pattern(_) if id.is_order() => return None,
            // A column rises or falls evenly from its first row to its last.
            Setting::Pattern(pattern) => {
                let RowPosition { index, count } = self.row;
                let step = (domain.high - domain.low).saturating_mul(index as i128)
                    / count.saturating_sub(1).max(1) as i128;
                if pattern == Pattern::Ascending { domain.low + step } else { domain.high - step }
            }
            Setting::Reuse(_) => {
                let (history, rng) = self.history_if_reusing(id)?;
                let mut earlier = (0..8).filter_map(|_| pick_earlier(&history.numbers, rng));
                *earlier.find(|&&number| domain.contains(number))?
            }
        };
        Some(Picked { value, is_original: matches!(setting, Setting::Level(_)) })
    }

    /// Returns the stored value for a number, a letter or a word that is not in a list of them.
    pub fn scalar(
        &mut self,
        shape: &Shape,
        slot: Option<Slot>,
        role: ScalarRole,
        hint: Option<&Instance>,
        domain: &Domain,
    ) -> i128 {
        let mut hint = hint.map(Instance::number);
        if let (ScalarRole::TestCount { .. }, None, None) = (role, hint, &self.random) {
            // The simplest input has one test, and tiny inputs never have more.
            hint = Some(domain.unpack(domain.packed_ends().0.max(1)));
        }
        let is_sized = matches!(shape, Shape::Number { decimals: 0, .. })
            && (matches!(role, ScalarRole::Size) || (slot.is_some() && self.sizes_numbers));
        // A size has only 64 bits, so the largest size stands for any bound beyond that.
        let has_size_limit = self.random.as_ref().is_some_and(|random| random.plan.size < u64::MAX);
        let request = ValueRequest {
            domain,
            planned: slot
                .and_then(|slot| self.planned[slot])
                .map(|value| shape.stored_value(value)),
            hint,
            parameter: Some(ParameterId::new(shape, Aspect::Value)),
            is_size: is_sized && has_size_limit,
        };
        let is_repeated = self.is_repeated;
        let row = [self.row.index, self.row.count];
        let picked = self.pick(request, |random, low, high| match (role, shape) {
            (ScalarRole::TestCount { to_fill }, _) => random.test_count(low, high, to_fill),
            _ if is_sized => random.size(low, high),
            (_, Shape::Number { .. }) => match random.plan.aim {
                Aim::Largest(Pattern::Colliding(table)) if is_repeated => {
                    random.colliding_key(table, row, low, high)
                }
                _ => random.value(low, high, shape.unit(), is_repeated),
            },
            _ => random.rng.i128(low..=high),
        });
        if picked.is_original {
            self.remember_number(shape, picked.value);
        }
        picked.value
    }

    /// Returns the index of one of the `count` options of a choice.
    pub fn option(&mut self, count: usize, hint: Option<&Instance>) -> usize {
        let domain = Domain::between(0, count as i128 - 1);
        let draw = |random: &mut RandomSource, _, _| random.rng.usize(..count) as i128;
        let drawn = self.pick(ValueRequest::any_in(&domain), draw).value;
        domain.nearest(hint.map_or(drawn, Instance::number)) as usize
    }

    /// Returns how many of the first rows of a block are to add to its container, if it has one.
    pub fn rows_to_fill(&mut self, list: &List, rows: usize) -> usize {
        let Some(random) = self.random.as_mut().filter(|_| list.item.has_effects()) else {
            return 0;
        };
        let pattern = self.tuning.pattern(ParameterId::new(list, Aspect::Order));
        match pattern.unwrap_or_else(|| random.pattern()) {
            Pattern::Ascending | Pattern::Highest | Pattern::Runs | Pattern::Extremes => rows / 2,
            _ => 0,
        }
    }

    /// Returns the length of a list. The length of a hint may lie outside `low..=high`.
    pub fn length(&mut self, list: &List, hint: Option<&Instance>, low: i128, high: i128) -> i128 {
        let forced = (low == high || self.lacks_words_to_reuse(list)).then_some(low);
        let request = ValueRequest {
            domain: &Domain::between(low, high),
            planned: None,
            hint: hint.map(|hint| hint.items().len() as i128).or(forced),
            parameter: Some(ParameterId::new(list, Aspect::Length)),
            is_size: true,
        };
        self.pick(request, RandomSource::size).value
    }

    /// Draws packed values for all the elements of a list at once, so that they follow a pattern.
    /// `ends` gives the packed range at each position. They are zeros if none will be used.
    pub fn draw_elements(
        &mut self,
        list: &List,
        length: usize,
        hints: &[Instance],
        ends: impl FnMut(usize) -> (i128, i128),
    ) -> Vec<i128> {
        let lacks_hints = || hints.len() < length || length == 0 || hints.contains(&Instance::HOLE);
        match &mut self.random {
            Some(random) if lacks_hints() => {
                let pattern = self.tuning.pattern(ParameterId::new(list, Aspect::Order));
                random.values(pattern, length, list.item.unit(), ends)
            }
            _ => vec![0; length],
        }
    }

    /// Returns the stored value for one element. `drawn` is its value from `draw_elements`.
    pub fn element(
        &mut self,
        list: &List,
        position: usize,
        hint: Option<&Instance>,
        domain: &Domain,
        drawn: i128,
    ) -> i128 {
        // A short row has a parameter for each element. Any other list has one for all of them,
        // but the parameter of a string reuses whole strings, and not letters.
        let of_element = ParameterId::new(list, Aspect::Element(position));
        let parameter = match self.tuning.setting(of_element) {
            Some(_) => Some(of_element),
            None if list.layout == Layout::Joined => None,
            None => Some(ParameterId::new(list, Aspect::Order)),
        };
        let hint = if let Some(&Instance::One(value)) = hint { Some(value) } else { None };
        let request = ValueRequest { domain, planned: None, hint, parameter, is_size: false };
        let value = self.pick(request, |_, _, _| drawn).value;
        self.remember_number(&list.item, value);
        value
    }

    /// Returns the values to plan for a column of `count` rows.
    pub fn column(
        &mut self,
        shape: &Shape,
        is_size: bool,
        domain: &Domain,
        count: usize,
    ) -> Vec<i128> {
        let (low, mut high) = domain.packed_ends();
        let mut drawn = vec![0; count];
        if let Some(random) = &mut self.random {
            if is_size {
                high = random.size(low, high);
            }
            drawn = random.values(None, count, shape.unit(), |_| (low, high));
        }
        let pick = |drawn: i128| {
            self.pick(ValueRequest::any_in(domain), |_, _, _| drawn.clamp(low, high)).value
        };
        drawn.into_iter().map(pick).collect()
    }

    /// Proposes edges for a graph that needs `count` of them, with those of the hint first.
    pub fn edges(
        &mut self,
        graph: &Graph,
        vertices: usize,
        count: usize,
        hinted: Vec<Edge>,
    ) -> Vec<Edge> {
        let mut edges = hinted;
        if let Some(random) = &mut self.random {
            let pattern = self.tuning.pattern(ParameterId::new(graph, Aspect::Order));
            edges.extend(random.edges(pattern, vertices, count, graph));
        } else if let Some(choices) = &mut self.choices {
            let mut vertex = || choices.pick(0, vertices as i128 - 1) as usize;
            edges.extend((0..count).map(|_| [vertex(), vertex()]));
        }
        edges
    }

    /// Draws a tree for a list of parents, if there is a random source.
    pub fn links(&mut self, list: &List, vertices: usize, is_rooted: bool) -> Option<Links> {
        let pattern = self.tuning.pattern(ParameterId::new(list, Aspect::Order));
        Some(self.random.as_mut()?.links(pattern, vertices, is_rooted))
    }

    /// Puts the values for a shuffled list in the order that is wanted.
    pub fn reorder(&mut self, list: &List, values: &mut [i128]) {
        if let Some(random) = &mut self.random {
            random.reorder(self.tuning.pattern(ParameterId::new(list, Aspect::Order)), values);
        } else if let Some(choices) = &mut self.choices {
            for position in 0..values.len() {
                values.swap(
                    position,
                    choices.pick(position as i128, values.len() as i128 - 1) as usize,
                );
            }
        }
    }

    /// Returns an earlier string as a hint for this one, if its parameter asks for reuse.
    pub fn reused_word(&mut self, list: &List) -> Option<Instance> {
        let (Shape::Letter(alphabet), Layout::Joined) = (&list.item, list.layout) else {
            return None;
        };
        let (history, rng) = self.history_if_reusing(ParameterId::new(list, Aspect::Order))?;
        let word = pick_earlier(&history.words, rng)?;
        let indices = word.iter().filter_map(|&letter| alphabet.index_of(letter));
        Some(Instance::Many(indices.map(|index| Instance::One(index as i128)).collect()))
    }

    /// Returns one of `rows`, or its first fields, as a hint for the next row, if the list's
    /// parameter asks for reuse.
    pub fn reused_row(&mut self, list: &List, rows: &[Instance]) -> Option<Instance> {
        let (_, rng) = self.history_if_reusing(ParameterId::new(list, Aspect::Order))?;
        let fields = pick_earlier(rows, rng)?.items();
        let kept = if rng.bool() { fields.len() } else { rng.usize(..=fields.len()) };
        Some(Instance::Many(fields[..kept].to_vec()))
    }

    pub fn remember_word(&mut self, list: &List, letters: &[Instance]) {
        if let (Some(history), Shape::Letter(alphabet)) = (&mut self.history, &list.item) {
            let word = letters.iter().map(|letter| alphabet[letter.number() as usize]);
            history.words.push(word.collect());
        }
    }

    fn remember_number(&mut self, shape: &Shape, number: i128) {
        if let (Some(history), Shape::Number { .. }) = (&mut self.history, shape) {
            history.numbers.push(number);
        }
    }

    /// Decides at random whether this parameter reuses a value this time.
    fn history_if_reusing(&mut self, id: ParameterId) -> Option<(&History, &mut Rng)> {
        let Setting::Reuse(odds) = self.tuning.setting(id)? else { return None };
        let rng = &mut self.random.as_mut()?.rng;
        (rng.u64(..odds) > 0).then_some((self.history.as_ref()?, rng))
    }

    /// Whether the items of a list should be earlier strings, but there are none yet.
    fn lacks_words_to_reuse(&self, list: &List) -> bool {
        let Shape::List(word) = &list.item else { return false };
        let setting = self.tuning.setting(ParameterId::new(&**word, Aspect::Order));
        word.layout == Layout::Joined
            && matches!(setting, Some(Setting::Reuse(_)))
            && self.history.as_ref().is_some_and(|history| history.words.is_empty())
    }
}

/// Picks an earlier item. Half of the time it is one of the last three, which makes chains.
fn pick_earlier<'a, T>(all: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    let from = if rng.bool() { all.len().saturating_sub(3) } else { 0 };
    rng.choice(&all[from..])
}
