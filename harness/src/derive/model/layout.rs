//! What an input is made of, and in which order, before anything is known of its bounds.

use super::expr::{Expr, Quantity};
use std::collections::BTreeSet;

pub const ROOT: usize = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Unknown,
    Integer,
    Real,
    Text,
    Letter,
    Bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Form {
    /// A number, a letter or a string.
    #[default]
    Value,
    /// A fixed word.
    Word(String),
    /// Of this item, on one line or as LeetCode's list.
    List(usize),
    /// Of this row or choice, each on lines of its own.
    Block(usize),
    Row(Vec<usize>),
    Choice(Vec<usize>),
    /// A binary tree of this value.
    Tree(usize),
}

/// What the samples show of a thing.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    pub values: Option<(f64, f64)>,
    pub lengths: Option<(usize, usize)>,
    /// The numbers in sight that were always its length.
    pub length_is: Option<Vec<usize>>,
    pub decimals: u32,
    pub has_words: bool,
    pub letters: BTreeSet<char>,
    pub ends_line: Option<bool>,
}

impl Seen {
    pub fn length(&mut self, length: usize) {
        let (least, most) = self.lengths.unwrap_or((length, length));
        self.lengths = Some((least.min(length), most.max(length)));
    }

    pub fn token(&mut self, token: &str) {
        self.length(token.chars().count());
        self.letters.extend(token.chars());
        let is_padded = token.starts_with('0') && token.len() > 1 && !token.starts_with("0.");
        match token
            .parse::<f64>()
            .ok()
            .filter(|_| !token.contains(char::is_alphabetic) && !is_padded)
        {
            Some(value) => {
                // A float is too coarse for a large integer, so its neighbours stand in.
                let (low, high) = if value.abs() > 1e15 {
                    (value.next_down().floor(), value.next_up().ceil())
                } else {
                    (value, value)
                };
                let (least, most) = self.values.unwrap_or((value, value));
                self.values = Some((least.min(low), most.max(high)));
                self.decimals = self
                    .decimals
                    .max(token.split_once('.').map_or(0, |(_, rest)| rest.len() as u32));
            }
            None => self.has_words = true,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Thing {
    /// What the statement calls it, without the indices that run.
    pub spellings: Vec<String>,
    pub form: Form,
    pub kind: Kind,
    pub parent: usize,
    /// Its length, if the layout states it.
    pub count: Option<Expr>,
    /// The index of its first element.
    pub first: i128,
    pub is_tests: bool,
    pub starts_line: bool,
    /// The sentence that brings it in, and the token.
    pub place: (usize, usize),
    pub seen: Seen,
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// In the order of the input.
    pub things: Vec<Thing>,
    /// Names that stand for no thing of their own, such as the `n` of "a string of length n".
    pub aliases: Vec<(String, Expr)>,
    /// It is a function's parameters, not lines.
    pub is_of_values: bool,
}

impl std::ops::Index<usize> for Layout {
    type Output = Thing;

    fn index(&self, id: usize) -> &Thing {
        &self.things[id]
    }
}

/// Whether an index is a letter that runs over a list.
pub fn is_running(index: &Expr) -> bool {
    matches!(index, Expr::Name(name, more) if more.is_empty() && ["i", "j", "k"].contains(&name.as_str()))
}

/// `x_{i,1}` is spelt `x1`.
pub fn spelling(name: &Expr) -> Option<String> {
    let Expr::Name(base, indices) = name else { return None };
    let label = |index: &Expr| match index {
        _ if is_running(index) => Some(String::new()),
        Expr::Whole(number) => Some(number.to_string()),
        Expr::Name(label, _) => Some(label.clone()),
        _ => None,
    };
    indices.iter().try_fold(base.clone(), |all, index| Some(all + &label(index)?))
}

impl Layout {
    pub fn new(is_of_values: bool) -> Layout {
        let root = Thing { form: Form::Row(Vec::new()), ..Thing::default() };
        Layout { things: vec![root], aliases: Vec::new(), is_of_values }
    }

    /// Adds a thing at the end of its parent.
    pub fn add(&mut self, thing: Thing) -> usize {
        let id = self.things.len();
        match &mut self.things[thing.parent].form {
            Form::Row(all) | Form::Choice(all) => all.push(id),
            Form::List(item) | Form::Block(item) | Form::Tree(item) => *item = id,
            Form::Value | Form::Word(_) => {}
        }
        self.things.push(thing);
        id
    }

    pub fn ids(&self) -> std::ops::Range<usize> {
        1..self.things.len()
    }

    pub fn item(&self, id: usize) -> Option<usize> {
        if let Form::List(item) | Form::Block(item) | Form::Tree(item) = self[id].form {
            Some(item)
        } else {
            None
        }
    }

    pub fn fields(&self, id: usize) -> &[usize] {
        if let Form::Row(all) | Form::Choice(all) = &self[id].form { all } else { &[] }
    }

    /// Its parent, the parent of that, and so on.
    pub fn above(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent)).skip(1)
    }

    pub fn is_within(&self, id: usize, outer: usize) -> bool {
        id == outer || self.above(id).any(|own| own == outer)
    }

    /// The lists that it is in, innermost first. The tests are none.
    pub fn lists_above(&self, id: usize) -> impl Iterator<Item = usize> {
        self.above(id).filter(|&own| self.item(own).is_some() && !self[own].is_tests)
    }

    /// The innermost list, block or tree that it is in.
    pub fn list_of(&self, id: usize) -> Option<usize> {
        self.lists_above(id).next()
    }

    /// The field of a row that it is, or is an element of.
    pub fn field_of(&self, id: usize) -> usize {
        [id].into_iter()
            .chain(self.above(id))
            .find(|&own| matches!(self[self[own].parent].form, Form::Row(_)))
            .unwrap_or(id)
    }

    /// The line of a choice that it is in.
    pub fn option_of(&self, id: usize) -> Option<usize> {
        self.above(id).find(|&own| matches!(self[self[own].parent].form, Form::Choice(_)))
    }

    /// The two numbers that open each row of a block, if its rows may be edges.
    pub fn ends(&self, block: usize) -> Option<[usize; 2]> {
        let (Form::Block(row), false) = (&self[block].form, self[block].is_tests) else {
            return None;
        };
        let is_number = |&id: &usize| {
            self[id].form == Form::Value && matches!(self[id].kind, Kind::Unknown | Kind::Integer)
        };
        self.fields(*row).first_chunk().copied().filter(|ends| ends.iter().all(is_number))
    }

    /// Every thing, as they come in the input.
    pub fn in_order(&self) -> Vec<usize> {
        let (mut all, mut pending) = (Vec::new(), vec![ROOT]);
        while let Some(id) = pending.pop() {
            all.push(id);
            pending.extend(self.fields(id).iter().rev().copied().chain(self.item(id)));
        }
        all
    }

    /// Whether it is one letter of a string.
    pub fn is_letter(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Of(own, at) if !own.is_length && at.len() > self.lists_above(own.thing).count())
    }

    /// The numbers, letters and strings that it is made of.
    pub fn values_in(&self, id: usize) -> Vec<usize> {
        self.ids().filter(|&own| self[own].form == Form::Value && self.is_within(own, id)).collect()
    }

    pub fn is_text(&self, id: usize) -> bool {
        self[id].form == Form::Value && matches!(self[id].kind, Kind::Text | Kind::Letter)
    }

    /// A quantity with these last indices. Those that are lacking run over their lists.
    pub fn of(&self, quantity: Quantity, mut at: Vec<Expr>) -> Expr {
        let depth = self.lists_above(quantity.thing).count();
        let lacking = depth.saturating_sub(at.len());
        let letters = if at.is_empty() { "ij" } else { "" }.chars().chain(std::iter::repeat('_'));
        at.splice(..0, letters.take(lacking).map(Expr::Each));
        Expr::Of(quantity, at)
    }

    pub fn value(&self, id: usize) -> Expr {
        self.of(Quantity::value(id), Vec::new())
    }

    pub fn length(&self, id: usize) -> Expr {
        self.of(Quantity::length(id), Vec::new())
    }

    pub fn length_of(&self, id: usize) -> Expr {
        self[id].count.clone().unwrap_or_else(|| self.length(id))
    }
}
