//! Checks single values, and the order of a list's.

use super::Checked;
use crate::base::text::escape::brief;
use crate::description::MAX_VALUES;
use crate::description::model::expr::HUGE;
use crate::description::model::grammar::Grammar;
use crate::description::model::scope::Scope;
use crate::description::model::{Instance, List, Order, Shape};
use crate::description::write::write_scalar;
use std::collections::HashSet;
use std::fmt;

/// What a message calls a value: a field, or an element of one.
#[derive(Clone, Copy)]
pub struct Name<'a>(pub &'a str, pub Option<usize>);

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Name("", _) => out.write_str("a value"),
            Name(name, None) => write!(out, "`{name}`"),
            Name(name, Some(position)) => write!(out, "element {} of `{name}`", position + 1),
        }
    }
}

/// The items of one list as they are read, of which only those that are needed stay in memory.
pub struct Items<'a> {
    list: &'a List,
    pub count: usize,
    kept: Option<Vec<Instance>>,
    previous: Option<Instance>,
    seen: HashSet<Instance>,
}

impl<'a> Items<'a> {
    pub fn new(list: &'a List, keeps: bool) -> Items<'a> {
        Items { list, count: 0, kept: keeps.then(Vec::new), previous: None, seen: HashSet::new() }
    }

    pub fn are_needed(&self) -> bool {
        self.kept.is_some() || self.list.is_distinct || self.list.order != Order::Any
    }

    pub fn push(&mut self, item: Instance, name: Name) -> Checked<()> {
        let name = Name(name.0, Some(self.count));
        let order = self.list.order;
        let previous = (order != Order::Any).then(|| self.previous.replace(item.clone())).flatten();
        if order == Order::Rising && previous.as_ref().is_some_and(|previous| *previous > item) {
            return Err(format!(
                "{name} is less than the one before it, but the list is to be sorted"
            ));
        } else if order == Order::Falling && previous.is_some_and(|previous| previous < item) {
            return Err(format!(
                "{name} is more than the one before it, but the list is to be descending"
            ));
        } else if self.list.is_distinct && !self.seen.insert(item.clone()) {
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

    /// A list that was not kept is reduced to its length.
    pub fn finish(self) -> Instance {
        self.kept.map_or(Instance::One(self.count as i128), Instance::Many)
    }
}

/// What a message calls the strings that a list allows.
pub fn form_of(list: &List) -> String {
    match &list.grammar {
        Some(Grammar::Pattern(text, _)) => format!("of the pattern `{}`", brief(text, 40)),
        Some(Grammar::Integer { has_zero, power }) => {
            format!("an integer from {} to 1e{power}", u8::from(!has_zero))
        }
        _ => "a balanced sequence of brackets".to_string(),
    }
}

pub fn scalar(shape: &Shape, token: &str, scope: &Scope, name: Name) -> Checked<Instance> {
    let (value, wanted) = match shape {
        Shape::Letter(alphabet) => (
            token
                .parse()
                .ok()
                .and_then(|letter: char| alphabet.place(letter))
                .map(|place| place as i128),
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
            place => (place.map(|place| place as i128), ""),
        },
        Shape::Number { decimals: decimals @ 1.., .. } => (scaled(token, *decimals), "a number"),
        _ if token.len() > 36 && token.bytes().all(|byte| byte.is_ascii_digit()) => {
            (token.parse().ok(), "of at most 36 digits; a longer one is described as `1..=1e100`")
        }
        _ => (token.parse().ok(), "an integer"),
    };
    let value = value.ok_or_else(|| format!("{name} is `{}`, not {wanted}", brief(token, 30)))?;
    let places = shape.places(scope);
    if places.contains(value) {
        return Ok(Instance::One(value));
    }
    let inner = places.gaps.iter().flat_map(|&(below, above)| [below, above]);
    let mut ranges = String::new();
    for (place, end) in [places.low].into_iter().chain(inner).chain([places.high]).enumerate() {
        ranges += if place % 2 == 1 {
            "..="
        } else if place > 0 {
            " and "
        } else {
            ""
        };
        write_scalar(shape, end, &mut ranges);
    }
    Err(format!("{name} is {}, outside {ranges}", brief(token, 40)))
}

/// A decimal number in units of the last of `decimals`: exactly, if it has no more than those.
fn scaled(token: &str, decimals: u32) -> Option<i128> {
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
