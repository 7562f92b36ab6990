//! Checks single values, and checks that a list's items are distinct or in order.

use super::ReadResult;
use crate::base::text::escape::brief;
use crate::description::MAX_VALUES;
use crate::description::model::grammar::Grammar;
use crate::description::model::primes::is_prime;
use crate::description::model::scope::Scope;
use crate::description::model::{HUGE, Instance, List, Order, Shape, Slot, Structure, Subset};
use crate::description::write::write_scalar;
use std::collections::HashSet;
use std::fmt;

/// How a message names a value: the field's name, and the index if it is an element.
#[derive(Clone, Copy)]
pub struct ValueName<'a>(pub &'a str, pub Option<usize>);

impl fmt::Display for ValueName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ValueName("", _) => out.write_str("a value"),
            ValueName(name, None) => write!(out, "`{name}`"),
            ValueName(name, Some(position)) => write!(out, "element {} of `{name}`", position + 1),
        }
    }
}

/// The items of one list as they are read. Only those that are needed stay in memory.
pub struct ListItems<'a> {
    list: &'a List,
    pub count: usize,
    kept: Option<Vec<Instance>>,
    previous: Option<Instance>,
    first: Option<Instance>,
    /// Whether the order of a rotated list has started again.
    has_wrapped: bool,
    seen: HashSet<Instance>,
}

impl<'a> ListItems<'a> {
    pub fn new(list: &'a List, keeps_values: bool) -> ListItems<'a> {
        ListItems {
            list,
            count: 0,
            kept: (keeps_values || list.structure.is_some()).then(Vec::new),
            previous: None,
            first: None,
            has_wrapped: false,
            seen: HashSet::new(),
        }
    }

    /// Whether the values of the items matter, and not only their number.
    pub fn are_needed(&self) -> bool {
        self.kept.is_some() || self.list.is_distinct || self.list.order != Order::Any
    }

    pub fn push(&mut self, item: Instance, name: ValueName) -> ReadResult<()> {
        let name = ValueName(name.0, Some(self.count));
        if self.list.order != Order::Any {
            self.check_order(&item, name)?;
        }
        if self.list.is_distinct && !self.seen.insert(item.clone()) {
            return Err(format!("{name} repeats an earlier one, but they are to be distinct"));
        } else if self.count as u64 == MAX_VALUES && (self.list.is_distinct || self.kept.is_some())
        {
            return Err(format!("{name} is past the {MAX_VALUES} that can be held to be checked"));
        }
        self.count += 1;
        if let Some(kept) = &mut self.kept {
            kept.push(item);
        }
        Ok(())
    }

    /// Checks that the next item of a sorted or descending list is in its place.
    fn check_order(&mut self, item: &Instance, name: ValueName) -> ReadResult<()> {
        let order = self.list.order;
        let [back, onwards, word] = match order {
            Order::Falling => ["more", "less", "descending"],
            _ => ["less", "more", "sorted"],
        };
        let first = self.first.get_or_insert_with(|| item.clone());
        let previous = self.previous.replace(item.clone());
        let is_break = previous.is_some_and(|previous| order.is_broken_by(&previous, item));
        let fault = if is_break && !self.list.is_rotated {
            format!("{back} than the one before it")
        } else if is_break && std::mem::replace(&mut self.has_wrapped, true) {
            format!("the second that is {back} than the one before it")
        } else if self.has_wrapped && order.is_broken_by(item, first) {
            format!("{onwards} than the first")
        } else {
            return Ok(());
        };
        let rotated = if self.list.is_rotated { " and then rotated" } else { "" };
        Err(format!("{name} is {fault}, but the list is to be {word}{rotated}"))
    }

    /// Checks what the items have to be when they are taken together.
    pub fn check_structure(&self, scope: &Scope, name: ValueName) -> ReadResult<()> {
        let Some(structure) = &self.list.structure else { return Ok(()) };
        let item = &self.list.item;
        let values = self.kept.iter().flatten().map(|value| item.condition_value(value));
        match structure {
            Structure::Parents(parents) => {
                let first = parents.vertices.low.eval_integer(scope);
                let fault = parents.fault(first, &Vec::from_iter(values));
                let name =
                    if name.0.is_empty() { "the list".to_string() } else { name.to_string() };
                fault.map_or(Ok(()), |fault| Err(format!("{name} is not a tree: {fault}")))
            }
            Structure::Shuffled(source, source_name) => {
                let mut unused = scope.series[*source].counts().clone();
                for (position, value) in values.enumerate() {
                    let Some(count @ 1..) = unused.get_mut(&value) else {
                        let name = ValueName(name.0, Some(position));
                        return Err(format!(
                            "{name} occurs more often than it does in `{source_name}`"
                        ));
                    };
                    *count -= 1;
                }
                Ok(())
            }
        }
    }

    /// Returns the list, or only its length if the items were not kept.
    pub fn finish(self) -> Instance {
        self.kept.map_or(Instance::One(self.count as i128), Instance::Many)
    }
}

/// Adds an item of a list, which is an element or a whole row, to the series `slot`.
pub fn add_to_series(
    scope: &mut Scope,
    slot: Option<Slot>,
    shape: &Shape,
    item: &Instance,
    name: ValueName,
) -> ReadResult<()> {
    let Some(series) = slot.map(|slot| &mut scope.series[slot]) else { return Ok(()) };
    if !shape.is_scalar() {
        series.end_row();
    } else if (series.values().len() as u64) < MAX_VALUES {
        series.push(shape.condition_value(item));
    } else {
        return Err(format!(
            "{name} has more elements than the {MAX_VALUES} that can be held to be checked"
        ));
    }
    Ok(())
}

/// How a message describes the strings that the list's grammar allows.
pub fn form_of(list: &List) -> String {
    match &list.grammar {
        Some(Grammar::Pattern(text, _)) => format!("of the pattern `{}`", brief(text, 40)),
        Some(Grammar::Integer { has_zero, power }) => {
            format!("an integer from {} to 1e{power}", u8::from(!has_zero))
        }
        _ => "a balanced sequence of brackets".to_string(),
    }
}

/// Parses a number, a letter or a word, and checks that it is in range.
pub fn parse_scalar(
    shape: &Shape,
    token: &str,
    scope: &Scope,
    name: ValueName,
) -> ReadResult<Instance> {
    let (value, wanted) = match shape {
        Shape::Letter(alphabet) => (
            token
                .parse()
                .ok()
                .and_then(|letter: char| alphabet.index_of(letter))
                .map(|index| index as i128),
            "a letter of its alphabet",
        ),
        Shape::Word(words) => match words.iter().position(|word| word == token) {
            None => {
                return Err(format!(
                    "{name} is `{}`, not one of {}",
                    brief(token, 30),
                    words.join(", ")
                ));
            }
            index => (index.map(|index| index as i128), ""),
        },
        Shape::Number { decimals: decimals @ 1.., .. } => {
            (parse_scaled(token, *decimals), "a number")
        }
        _ if token.len() > 36 && token.bytes().all(|byte| byte.is_ascii_digit()) => {
            (token.parse().ok(), "of at most 36 digits; a longer one is described as `1..=1e100`")
        }
        _ => (token.parse().ok(), "an integer"),
    };
    let value = value.ok_or_else(|| format!("{name} is `{}`, not {wanted}", brief(token, 30)))?;
    let domain = shape.stored_domain(scope);
    if domain.contains(value) {
        return Ok(Instance::One(value));
    }
    match shape {
        Shape::Number { subset: Subset::ElementsOf(_, list), .. } => {
            return Err(format!("{name} is {}, which is not in `{list}`", brief(token, 40)));
        }
        Shape::Number { subset: Subset::Primes, .. }
            if value <= domain.high && !is_prime(value) =>
        {
            return Err(format!("{name} is {}, which is not a prime", brief(token, 40)));
        }
        _ => {}
    }
    let inner = domain.gaps().flat_map(<[i128; 2]>::from);
    let mut ranges = String::new();
    for (index, end) in [domain.low].into_iter().chain(inner).chain([domain.high]).enumerate() {
        ranges += if index % 2 == 1 {
            "..="
        } else if index > 0 {
            " and "
        } else {
            ""
        };
        write_scalar(shape, end, &mut ranges);
    }
    Err(format!("{name} is {}, outside {ranges}", brief(token, 40)))
}

/// Parses a decimal number into units of its last allowed decimal. The result is exact if the
/// token has no more than `decimals` decimals.
fn parse_scaled(token: &str, decimals: u32) -> Option<i128> {
    let number = token.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let exact = format!("{whole}{fraction:0<0$}", decimals as usize)
        .parse()
        .ok()
        .filter(|_| fraction.len() <= decimals as usize);
    Some(
        exact
            .unwrap_or((number * 10f64.powi(decimals as i32)).round() as i128)
            .clamp(-2 * HUGE, 2 * HUGE),
    )
}
