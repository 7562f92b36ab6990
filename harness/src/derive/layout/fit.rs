//! Walks samples by a layout: whether they fit it, and what they show of each thing.

use crate::derive::model::expr::Expr;
use crate::derive::model::layout::{Form, Kind, Layout, ROOT};

struct Walk<'a> {
    layout: &'a mut Layout,
    /// Each with whether it ends its line.
    tokens: Vec<(&'a str, bool)>,
    at: usize,
    values: Vec<Option<i128>>,
    /// The index of the row at hand.
    index: i128,
    /// For each list, whether its elements stand together as a string, once that has shown.
    joined: &'a mut Vec<Option<bool>>,
}

/// The layout with what the samples show, if it accounts for all of each.
pub fn fitted(mut layout: Layout, samples: &[&str]) -> Option<Layout> {
    let mut joined = vec![None; layout.things.len()];
    for sample in samples {
        let mut walk = Walk::new(&mut layout, sample, &mut joined);
        walk.thing(ROOT).filter(|()| walk.at == walk.tokens.len())?;
    }
    for id in layout.ids() {
        if let (Form::List(item), Some(true)) = (layout[id].form.clone(), joined[id]) {
            let seen = std::mem::take(&mut layout.things[item].seen);
            layout.things[item].form = Form::Word(String::new());
            let list = &mut layout.things[id];
            (list.form, list.kind, list.seen.letters) = (Form::Value, Kind::Text, seen.letters);
        }
    }
    Some(layout)
}

/// How many of the text's lines that hold anything are an input.
pub fn lines_taken(mut layout: Layout, text: &str) -> Option<usize> {
    let mut joined = vec![None; layout.things.len()];
    let mut walk = Walk::new(&mut layout, text, &mut joined);
    walk.thing(ROOT).filter(|()| walk.is_at_line_start())?;
    Some(walk.tokens[..walk.at].iter().filter(|(_, ends_line)| *ends_line).count())
}

impl<'a> Walk<'a> {
    fn new(layout: &'a mut Layout, text: &'a str, joined: &'a mut Vec<Option<bool>>) -> Walk<'a> {
        let mut tokens = Vec::new();
        for line in text.lines() {
            tokens.extend(line.split_whitespace().map(|token| (token, false)));
            tokens.last_mut().into_iter().for_each(|last| last.1 = true);
        }
        Walk { values: vec![None; layout.things.len()], layout, tokens, at: 0, index: 0, joined }
    }

    fn is_at_line_start(&self) -> bool {
        self.at == 0 || self.tokens[self.at - 1].1
    }

    fn count(&self, id: usize) -> Option<usize> {
        let of = |own: &Expr| match own {
            Expr::Of(quantity, _) => self.values[quantity.thing],
            Expr::Each(_) => Some(self.index),
            _ => None,
        };
        self.layout[id].count.as_ref()?.value(&of)?.try_into().ok()
    }

    fn thing(&mut self, id: usize) -> Option<()> {
        let start = self.at;
        (self.is_at_line_start() || !self.layout[id].starts_line).then_some(())?;
        match self.layout[id].form.clone() {
            Form::Row(all) => return all.into_iter().try_for_each(|field| self.thing(field)),
            Form::Choice(options) => {
                let next = Form::Word(self.tokens.get(self.at)?.0.to_string());
                let opens = |&row: &usize| self.layout[self.layout.fields(row)[0]].form == next;
                self.thing(options.into_iter().find(opens)?)?;
            }
            Form::Block(row) => {
                let count = self.count(id).filter(|&count| count <= self.tokens.len())?;
                for index in 0..count {
                    self.index = self.layout[id].first + index as i128;
                    let start = self.at;
                    self.thing(row)
                        .filter(|()| self.is_at_line_start() && (self.at > start || count < 100))?;
                }
            }
            Form::List(item) => self.list(id, item)?,
            Form::Word(word) => {
                self.at += usize::from(
                    self.tokens.get(self.at).filter(|next| next.0 == word).map(|_| true)?,
                )
            }
            Form::Value | Form::Tree(_) => self.value(id)?,
        }
        let ends_line = self.is_at_line_start();
        let is_last = self.layout.fields(self.layout[id].parent).last() == Some(&id);
        let is_followed = matches!(self.layout.things.get(id + 1), Some(next) if matches!(next.form, Form::List(_)));
        let known = &mut self.layout.things[id].seen.ends_line;
        if self.at > start && is_followed && !is_last {
            // The list after it may be empty.
            *known = Some(known.unwrap_or(true) && ends_line);
        } else if self.at > start {
            (*known.get_or_insert(ends_line) == ends_line).then_some(())?;
        }
        Some(())
    }

    fn value(&mut self, id: usize) -> Option<()> {
        if self.count(id) == Some(0) {
            return Some(());
        }
        let &(token, _) = self.tokens.get(self.at)?;
        self.at += 1;
        self.values[id] =
            if self.layout.is_text(id) { Some(token.len() as i128) } else { token.parse().ok() };
        let layout = &*self.layout;
        let is_length = |&other: &usize| {
            self.values[other] == Some(token.len() as i128)
                && !layout.is_text(other)
                && layout.is_within(id, layout[other].parent)
                && layout.field_of(other) == other
        };
        let earlier = layout[id].seen.length_is.clone().unwrap_or_else(|| (1..id).collect());
        let length_is = Some(earlier.into_iter().filter(is_length).collect());
        let thing = &mut self.layout.things[id];
        thing.seen.length_is = length_is;
        thing.seen.token(token);
        (!matches!(thing.kind, Kind::Integer | Kind::Real) || !thing.seen.has_words).then_some(())
    }

    fn list(&mut self, id: usize, item: usize) -> Option<()> {
        let count = self.count(id)?;
        self.layout.things[id].seen.length(count);
        if count == 0 {
            return Some(());
        }
        let &(token, ends_line) = self.tokens.get(self.at)?;
        let is_joined = ends_line && token.chars().count() == count;
        if count > 1 {
            (*self.joined[id].get_or_insert(is_joined) == is_joined).then_some(())?;
        }
        if is_joined && count > 1 {
            self.layout.things[item].seen.letters.extend(token.chars());
            self.at += 1;
            return Some(());
        }
        // Its elements share a line, or each has its own.
        for place in 1..=count {
            self.value(item)?;
            let ends_line = self.is_at_line_start();
            (place == count
                || *self.layout.things[item].seen.ends_line.get_or_insert(ends_line) == ends_line)
                .then_some(())?;
        }
        Some(())
    }
}
