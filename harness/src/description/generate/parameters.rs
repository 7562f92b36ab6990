//! What can be set apart in an input of a given size, in a search for a slow or a failing one.

use super::draw::Pattern;
use super::primes::largest_prime;
use crate::description::model::expr::Expr;
use crate::description::model::{Description, Layout, List, Order, Shape};
use fastrand::Rng;
use std::ptr;

/// A list of a fixed length up to this is a row of lone numbers.
const SHORT_ROW: i128 = 6;
const REUSE: Setting = Setting::Reuse(u64::MAX);

/// A place in a number's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Lowest,
    SecondLowest,
    /// Halfway in digits.
    Root,
    Middle,
    Highest,
    /// The largest prime, or else the highest.
    Prime,
    /// Ten to this power, as far as the range allows.
    Power(u32),
}

/// Kinds of numbers that chance hardly ever draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notable {
    /// Large and nearly equal, which rounding cannot tell apart.
    NearTheTop,
    /// At or beside a power.
    Round,
    /// With few different prime factors.
    Smooth,
    /// With any number of digits.
    AnyScale,
    Tiny,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Level(Level),
    Pattern(Pattern),
    /// An earlier value, word or row again, but once in so many times.
    Reuse(u64),
    Notable(Notable),
}

/// A part of a description, by its address, and which side of it is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::description) struct Place(usize, Side);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::description) enum Side {
    Value,
    Length,
    Order,
    Element(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dial {
    pub name: String,
    /// The likeliest to matter first.
    pub settings: Vec<Setting>,
    /// A number that stands alone, and does not say how much input there is.
    pub is_lone_value: bool,
    /// For a lone integer, the settings that are worth a try only if there is time.
    pub rare: Vec<Setting>,
    place: Place,
}

/// The dials that are set. The others follow the plan.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tuning(pub Vec<(Dial, Setting)>);

impl Level {
    pub(in crate::description) fn within(self, low: i128, high: i128) -> i128 {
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

impl Place {
    pub fn is_order(self) -> bool {
        self.1 == Side::Order
    }

    pub fn of<T>(part: &T, side: Side) -> Place {
        Place(ptr::from_ref(part).addr(), side)
    }
}

impl Tuning {
    /// The same, with one dial set anew.
    pub fn with(&self, dial: &Dial, setting: Setting) -> Tuning {
        let mut all = self.0.clone();
        match all.iter_mut().find(|(known, _)| known == dial) {
            Some(entry) => entry.1 = setting,
            None => all.push((dial.clone(), setting)),
        }
        Tuning(all)
    }

    fn setting(&self, place: Place) -> Option<Setting> {
        self.0.iter().find(|(dial, _)| dial.place == place).map(|&(_, setting)| setting)
    }

    pub(in crate::description) fn level(&self, place: Place) -> Option<Level> {
        if let Setting::Level(level) = self.setting(place)? { Some(level) } else { None }
    }

    pub(in crate::description) fn reuse(&self, place: Place) -> Option<u64> {
        if let Setting::Reuse(times) = self.setting(place)? { Some(times) } else { None }
    }

    pub(in crate::description) fn notable(&self, place: Place) -> Option<Notable> {
        if let Setting::Notable(kind) = self.setting(place)? { Some(kind) } else { None }
    }

    pub(in crate::description) fn reuses(&self) -> bool {
        self.0.iter().any(|(_, setting)| matches!(setting, Setting::Reuse(_)))
    }

    pub(in crate::description) fn pattern(&self, place: Place) -> Option<Pattern> {
        if let Setting::Pattern(pattern) = self.setting(place)? { Some(pattern) } else { None }
    }
}

impl Description {
    /// Some dials set at random, or to reuse what came before, or to one kind of notable numbers, or
    /// all to tiny numbers but one. One seed sets the same dials at any `size`.
    pub fn any_tuning(&self, size: u64, seed: u64) -> Tuning {
        use Notable::*;
        let mut rng = Rng::with_seed(seed);
        let dials = self.dials();
        let holds_values = |dial: &Dial| dial.is_lone_value || dial.settings.contains(&REUSE);
        let outlier = rng
            .choice(Vec::from_iter(dials.iter().filter(|dial| holds_values(dial))))
            .map(|dial| dial.place);
        // The more lone numbers there are, the less likely chance is to make most of them small.
        let lone = dials.iter().filter(|dial| dial.is_lone_value).count().min(6) as u8;
        let way = rng.u8(..8 + lone);
        let notable = [NearTheTop, NearTheTop, Round, Smooth, AnyScale][rng.usize(..5)];
        let set = |dial: Dial| {
            let setting = match way {
                0..2 if rng.bool() => *rng.choice(&dial.settings)?,
                _ if !holds_values(&dial) => return None,
                2..5 if rng.bool() => {
                    Setting::Reuse([u64::MAX, size.max(2), 2 * size.max(1), 8, 2][rng.usize(..5)])
                }
                5..8 if rng.u8(..8) > 0 => Setting::Notable(notable),
                8.. => Setting::Notable(if Some(dial.place) == outlier { AnyScale } else { Tiny }),
                _ => return None,
            };
            Some((dial, setting))
        };
        Tuning(dials.into_iter().filter_map(set).collect())
    }

    pub fn dials(&self) -> Vec<Dial> {
        let mut dials = Vec::new();
        self.add_dials(&self.root, "", false, &mut dials);
        dials
    }

    /// `is_repeated` says that there are many of `shape` in one test.
    fn add_dials(&self, shape: &Shape, name: &str, is_repeated: bool, dials: &mut Vec<Dial>) {
        use Pattern::*;
        match shape {
            Shape::List(list) => self.add_list_dials(list, name, is_repeated, dials),
            Shape::Graph(graph) => {
                let shapes = [Ascending, Descending, Caterpillar, Random, Mirrored, Alternating];
                dials.push(order_dial(Place::of(&**graph, Side::Order), name, &shapes));
                self.add_dials(&graph.extra, name, true, dials);
            }
            Shape::Choice(options) => {
                options.iter().for_each(|option| self.add_dials(option, name, is_repeated, dials))
            }
            other => {
                for (number, field) in (1..).zip(other.fields()) {
                    let name = match (field.name.as_str(), name) {
                        ("", "") => format!("#{number}"),
                        ("", outer) => format!("{outer}.{number}"),
                        (own, _) => own.to_string(),
                    };
                    match &field.shape {
                        Shape::Number { range, .. } if range.is_exact() => {}
                        _ if field.slot.is_some() && field.slot == self.tests => {}
                        Shape::Number { .. } => {
                            let is_size =
                                field.slot.is_some_and(|slot| self.variables[slot].is_size);
                            let place = Place::of(&field.shape, Side::Value);
                            let dial = level_dial(place, &name, is_repeated, !is_size);
                            dials.push(self.with_rare(dial, &field.shape));
                        }
                        inner => self.add_dials(inner, &name, is_repeated, dials),
                    }
                }
            }
        }
    }

    fn with_rare(&self, mut dial: Dial, shape: &Shape) -> Dial {
        if let Shape::Number { range, decimals: 0, parts } = shape
            && parts.is_empty()
            && dial.is_lone_value
        {
            let bounds = |end: &Expr| end.bounds(&|slot| self.variables[slot].bounds);
            let low = bounds(&range.low).0;
            let high = bounds(&range.high).1;
            let exponents = (1..=high.max(1).ilog10()).filter(|&it| 10i128.pow(it) > low);
            let levels = [Level::Prime].into_iter().chain(exponents.map(Level::Power));
            dial.rare = levels.map(Setting::Level).collect();
        }
        dial
    }

    fn add_list_dials(&self, list: &List, name: &str, is_repeated: bool, dials: &mut Vec<Dial>) {
        use Pattern::*;
        let place = |side: Side| Place::of(list, side);
        if !list.length.is_exact() {
            dials.push(level_dial(place(Side::Length), &format!("len({name})"), false, false));
        }
        // Setting one element could break an order.
        let is_free_row = list.length.is_exact() && !list.is_distinct && list.order == Order::Any;
        match (&list.item, &list.length.low) {
            (Shape::Number { .. }, &Expr::Whole(length @ 1..=SHORT_ROW)) if is_free_row => dials
                .extend((0..length as usize).map(|at| {
                    let name = format!("{name}[{}]", at + 1);
                    let dial = level_dial(place(Side::Element(at)), &name, is_repeated, true);
                    self.with_rare(dial, &list.item)
                })),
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
                let mut dial = order_dial(place(Side::Order), name, &orders);
                // Among many words, this is the likeliest way to keep an input meaningful.
                let is_word = list.layout == Layout::Joined && is_repeated;
                dial.settings.insert(if is_word { 0 } else { orders.len() }, REUSE);
                dials.push(dial)
            }
            (item, length) => {
                let is_tests = self.tests.is_some() && length.as_slot() == self.tests;
                self.add_dials(item, name, is_repeated || !is_tests, dials);
                if let Shape::Record(_) = item {
                    let rows = order_dial(place(Side::Order), name, &[]);
                    dials.push(Dial { settings: vec![REUSE], ..rows });
                }
            }
        }
    }
}

fn level_dial(place: Place, name: &str, is_repeated: bool, is_value: bool) -> Dial {
    use Level::*;
    let levels: &[Level] = if is_repeated {
        &[Lowest, Highest, Middle]
    } else {
        &[Middle, Lowest, Root, Highest, SecondLowest]
    };
    let of_column =
        [Setting::Pattern(Pattern::Ascending), Setting::Pattern(Pattern::Descending), REUSE];
    let of_column = of_column.into_iter().filter(|_| is_repeated && is_value);
    let settings = levels.iter().copied().map(Setting::Level).chain(of_column).collect();
    let is_lone_value = is_value && !is_repeated;
    Dial { name: name.to_string(), settings, is_lone_value, rare: Vec::new(), place }
}

fn order_dial(place: Place, name: &str, patterns: &[Pattern]) -> Dial {
    let settings = patterns.iter().copied().map(Setting::Pattern).collect();
    Dial { name: name.to_string(), settings, is_lone_value: false, rare: Vec::new(), place }
}
