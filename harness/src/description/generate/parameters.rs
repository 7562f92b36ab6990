//! The generator's parameters: the parts of an input that a search can set one by one.
//!
//! A description has a parameter for each number, free length, list and graph. `scale` sets them
//! to find a slow input, and `stress` sets them at random to find a failing one.

use super::draw::{NumberClass, Pattern};
use crate::description::model::expr::Expr;
use crate::description::model::primes::largest_prime;
use crate::description::model::{Description, Layout, List, Order, Shape, Structure, Subset};
use fastrand::Rng;
use std::ptr;

/// In a list of a fixed length up to this, each element is a parameter of its own.
const MAX_SHORT_ROW: i128 = 6;
/// The setting that always reuses an earlier value.
const REUSE: Setting = Setting::Reuse(u64::MAX);

const TREE_PATTERNS: [Pattern; 6] = {
    use Pattern::*;
    [Ascending, Descending, Caterpillar, Random, Mirrored, Alternating]
};

/// A position within a number's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Lowest,
    SecondLowest,
    /// The square root of the range's width above the lowest, which is halfway in digits.
    Root,
    Middle,
    Highest,
    /// The largest prime, or the highest value if there is no prime.
    Prime,
    /// The value nearest to ten to this power.
    Power(u32),
}

/// A value for a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Level(Level),
    Pattern(Pattern),
    /// Repeats an earlier value, word or row. One time in this many, a new one is made instead.
    Reuse(u64),
    NumberClass(NumberClass),
    /// This number, where the bounds allow it.
    Number(i128),
}

/// Identifies a parameter by the part of the description that it controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::description) struct ParameterId {
    /// The address of the shape, list or graph.
    address: usize,
    aspect: Aspect,
}

/// What a parameter controls about a part of the description.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::description) enum Aspect {
    Value,
    Length,
    /// How the items of a list, or the edges of a graph, relate to each other.
    Order,
    /// The element at this index of a short row.
    Element(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// The name in reports. An unnamed field is called by its position, such as `#2.1`.
    pub name: String,
    /// The settings to try, with the one that is most likely to matter first.
    pub settings: Vec<Setting>,
    /// Whether it is a number that occurs once in a test, and that no length depends on.
    pub is_lone_value: bool,
    /// More settings for a lone integer, to be tried only if there is time.
    pub rare: Vec<Setting>,
    id: ParameterId,
}

/// The parameters that are set, each with its setting. All others follow the plan.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tuning(pub Vec<(Parameter, Setting)>);

impl Level {
    pub(in crate::description) fn value_in(self, low: i128, high: i128) -> i128 {
        match self {
            Level::Lowest => low,
            Level::SecondLowest => high.min(low + 1),
            Level::Root => low + (high - low).isqrt(),
            Level::Middle => low.midpoint(high),
            Level::Highest => high,
            Level::Prime => largest_prime(low, high).unwrap_or(high),
            Level::Power(exponent) => 10i128.pow(exponent).min(high).max(low),
        }
    }
}

impl ParameterId {
    pub fn is_order(self) -> bool {
        self.aspect == Aspect::Order
    }

    pub fn new<T>(part: &T, aspect: Aspect) -> ParameterId {
        ParameterId { address: ptr::from_ref(part).addr(), aspect }
    }
}

impl Tuning {
    /// Returns a copy in which `parameter` has `setting`.
    pub fn with(&self, parameter: &Parameter, setting: Setting) -> Tuning {
        let mut all = self.0.clone();
        match all.iter_mut().find(|(known, _)| known == parameter) {
            Some(entry) => entry.1 = setting,
            None => all.push((parameter.clone(), setting)),
        }
        Tuning(all)
    }

    pub(in crate::description) fn setting(&self, id: ParameterId) -> Option<Setting> {
        self.0.iter().find(|(parameter, _)| parameter.id == id).map(|&(_, setting)| setting)
    }

    pub(in crate::description) fn reuses(&self) -> bool {
        self.0.iter().any(|(_, setting)| matches!(setting, Setting::Reuse(_)))
    }

    pub(in crate::description) fn pattern(&self, id: ParameterId) -> Option<Pattern> {
        if let Setting::Pattern(pattern) = self.setting(id)? { Some(pattern) } else { None }
    }
}

impl Description {
    /// Returns a random tuning. The same seed sets the same parameters at any `size`.
    ///
    /// The seed picks one of four strategies: some parameters get any of their settings; some
    /// reuse earlier values; most get one class of numbers; or all numbers but one are tiny.
    pub fn random_tuning(&self, size: u64, seed: u64) -> Tuning {
        use NumberClass::*;
        let mut rng = Rng::with_seed(seed);
        let parameters = self.parameters();
        let holds_values =
            |parameter: &Parameter| parameter.is_lone_value || parameter.settings.contains(&REUSE);
        let outlier = rng
            .choice(Vec::from_iter(parameters.iter().filter(|parameter| holds_values(parameter))))
            .map(|parameter| parameter.id);
        // With many lone numbers, chance seldom makes most of them small, so that gets more weight.
        let lone =
            parameters.iter().filter(|parameter| parameter.is_lone_value).count().min(6) as u8;
        let strategy = rng.u8(..8 + lone);
        let class = [NearTheTop, NearTheTop, Round, Smooth, AnyScale][rng.usize(..5)];
        let set = |parameter: Parameter| {
            let setting = match strategy {
                0..2 if rng.bool() => *rng.choice(&parameter.settings)?,
                _ if !holds_values(&parameter) => return None,
                2..5 if rng.bool() => {
                    Setting::Reuse([u64::MAX, size.max(2), 2 * size.max(1), 8, 2][rng.usize(..5)])
                }
                5..8 if rng.u8(..8) > 0 => Setting::NumberClass(class),
                8.. => Setting::NumberClass(if Some(parameter.id) == outlier {
                    AnyScale
                } else {
                    Tiny
                }),
                _ => return None,
            };
            Some((parameter, setting))
        };
        Tuning(parameters.into_iter().filter_map(set).collect())
    }

    /// Returns a tuning in which one parameter gets `number`, and some others get it or another of
    /// the `named` numbers. A size gets one only if that is at most `max_size`.
    pub fn tuning_with(&self, number: i128, named: &[i128], max_size: u64, seed: u64) -> Tuning {
        let mut rng = Rng::with_seed(seed);
        let is_size = |parameter: &Parameter| {
            !parameter.is_lone_value && !parameter.settings.contains(&REUSE)
        };
        let mut parameters = self.parameters();
        parameters.retain(|parameter| {
            !is_size(parameter) || !parameter.id.is_order() && number <= max_size.into()
        });
        let chosen = rng.usize(..parameters.len().max(1));
        let set = |(index, parameter): (usize, Parameter)| {
            let number = match rng.u8(..4) {
                _ if index == chosen => number,
                _ if is_size(&parameter) => return None,
                0 => number,
                1 => *rng.choice(named)?,
                _ => return None,
            };
            Some((parameter, Setting::Number(number)))
        };
        Tuning(parameters.into_iter().enumerate().filter_map(set).collect())
    }

    /// Lists the parameters in the order of the input.
    pub fn parameters(&self) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        self.add_parameters(&self.root, "", false, &mut parameters);
        parameters
    }

    /// `is_repeated` says that one test holds many values of this `shape`.
    fn add_parameters(
        &self,
        shape: &Shape,
        name: &str,
        is_repeated: bool,
        parameters: &mut Vec<Parameter>,
    ) {
        match shape {
            Shape::List(list) => self.add_list_parameters(list, name, is_repeated, parameters),
            Shape::Graph(graph) => {
                parameters.push(order_parameter(
                    ParameterId::new(&**graph, Aspect::Order),
                    name,
                    &TREE_PATTERNS,
                ));
                self.add_parameters(&graph.extra, name, true, parameters);
            }
            Shape::Choice { options, .. } => options
                .iter()
                .for_each(|option| self.add_parameters(option, name, is_repeated, parameters)),
            other => {
                for (number, field) in (1..).zip(other.fields()) {
                    let name = match (field.name.as_str(), name) {
                        ("", "") => format!("#{number}"),
                        ("", outer) => format!("{outer}.{number}"),
                        (given, _) => given.to_string(),
                    };
                    match &field.shape {
                        Shape::Number { range, .. } if range.is_exact() => {}
                        _ if field.slot.is_some() && field.slot == self.tests => {}
                        Shape::Number { .. } => {
                            let is_size =
                                field.slot.is_some_and(|slot| self.variables[slot].is_size);
                            let id = ParameterId::new(&field.shape, Aspect::Value);
                            let parameter = level_parameter(id, &name, is_repeated, !is_size);
                            parameters.push(self.with_rare_settings(parameter, &field.shape));
                        }
                        inner => self.add_parameters(inner, &name, is_repeated, parameters),
                    }
                }
            }
        }
    }

    /// Adds to a lone integer's parameter its largest prime, and the powers of ten in its range.
    fn with_rare_settings(&self, mut parameter: Parameter, shape: &Shape) -> Parameter {
        if let Shape::Number { range, decimals: 0, parts, subset: Subset::All } = shape
            && parts.is_empty()
            && parameter.is_lone_value
        {
            let bounds = |end: &Expr| end.bounds(&|slot| self.variables[slot].bounds);
            let low = bounds(&range.low).0;
            let high = bounds(&range.high).1;
            let exponents = (1..=high.max(1).ilog10()).filter(|&power| 10i128.pow(power) > low);
            let levels = [Level::Prime].into_iter().chain(exponents.map(Level::Power));
            parameter.rare = levels.map(Setting::Level).collect();
        }
        parameter
    }

    fn add_list_parameters(
        &self,
        list: &List,
        name: &str,
        is_repeated: bool,
        parameters: &mut Vec<Parameter>,
    ) {
        use Pattern::*;
        let id = |side: Aspect| ParameterId::new(list, side);
        if !list.length.is_exact() {
            parameters.push(level_parameter(
                id(Aspect::Length),
                &format!("len({name})"),
                false,
                false,
            ));
        }
        // Setting one element could break an order.
        let is_free_row = list.length.is_exact() && !list.is_distinct && list.order == Order::Any;
        match (&list.item, &list.length.low) {
            _ if list.structure.is_some() => {
                let patterns: &[Pattern] = match list.structure {
                    Some(Structure::Parents(_)) => &TREE_PATTERNS,
                    _ => &[Highest, Lowest, Ascending, Descending, Random],
                };
                parameters.push(order_parameter(id(Aspect::Order), name, patterns))
            }
            (Shape::Number { .. }, &Expr::Whole(length @ 1..=MAX_SHORT_ROW)) if is_free_row => {
                parameters.extend((0..length as usize).map(|index| {
                    let name = format!("{name}[{}]", index + 1);
                    let parameter =
                        level_parameter(id(Aspect::Element(index)), &name, is_repeated, true);
                    self.with_rare_settings(parameter, &list.item)
                }))
            }
            (item, _) if item.is_scalar() => {
                let orders = [
                    Lowest,
                    Ascending,
                    Descending,
                    Highest,
                    Alternating,
                    Random,
                    FewValues,
                    Sparse,
                    Mirrored,
                ];
                let mut parameter = order_parameter(id(Aspect::Order), name, &orders);
                // Where there are many words, reuse is the best way to keep an input meaningful.
                let is_word = list.layout == Layout::Joined && is_repeated;
                parameter.settings.insert(if is_word { 0 } else { orders.len() }, REUSE);
                parameters.push(parameter)
            }
            (item, length) => {
                let is_tests = self.tests.is_some() && length.as_slot() == self.tests;
                self.add_parameters(item, name, is_repeated || !is_tests, parameters);
                if let Shape::Record(_) = item {
                    // A container either grows for a long time, or stays small.
                    let patterns: &[Pattern] =
                        if item.has_effects() { &[Ascending, Random] } else { &[] };
                    let mut rows = order_parameter(id(Aspect::Order), name, patterns);
                    rows.settings.push(REUSE);
                    parameters.push(rows);
                }
            }
        }
    }
}

/// The parameter of a number or a length. `is_value` is false if it says how much input there is.
fn level_parameter(id: ParameterId, name: &str, is_repeated: bool, is_value: bool) -> Parameter {
    use Level::*;
    let levels: &[Level] = if is_repeated {
        &[Lowest, Highest, Middle]
    } else {
        &[Middle, Lowest, Root, Highest, SecondLowest]
    };
    let column_settings =
        [Setting::Pattern(Pattern::Ascending), Setting::Pattern(Pattern::Descending), REUSE];
    let column_settings = column_settings.into_iter().filter(|_| is_repeated && is_value);
    let settings = levels.iter().copied().map(Setting::Level).chain(column_settings).collect();
    let is_lone_value = is_value && !is_repeated;
    Parameter { name: name.to_string(), settings, is_lone_value, rare: Vec::new(), id }
}

/// The parameter of a list or a graph.
fn order_parameter(id: ParameterId, name: &str, patterns: &[Pattern]) -> Parameter {
    let settings = patterns.iter().copied().map(Setting::Pattern).collect();
    Parameter { name: name.to_string(), settings, is_lone_value: false, rare: Vec::new(), id }
}
