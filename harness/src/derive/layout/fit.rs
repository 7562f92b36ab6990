//! Walks the samples by a layout, to learn whether they fit it and what they show of each node.

use crate::derive::model::expr::{Expr, NodeId};
use crate::derive::model::layout::{Form, Layout, Node, ROOT, ValueType};

/// A choice may gain forms from the samples until it has so many.
const MOST_FORMS: usize = 8;

struct Walk<'a> {
    layout: &'a mut Layout,
    /// The sample's tokens, each with whether it ends its line.
    tokens: Vec<(&'a str, bool)>,
    at: usize,
    /// The latest value of each number, and the latest length of each string.
    values: Vec<Option<i128>>,
    /// The index of the row at hand.
    index: i128,
    /// For each list, whether its elements stand together as a string, once that has shown.
    joined: &'a mut Vec<Option<bool>>,
    /// The last node that the walk has come to.
    reached: NodeId,
}

/// Returns the layout with what the samples show, if it accounts for all of each. Otherwise it
/// returns the last node that was reached.
pub fn fit(mut layout: Layout, samples: &[&str]) -> Result<Layout, NodeId> {
    let mut joined = vec![None; layout.nodes.len()];
    let mut reached = ROOT;
    for sample in samples {
        let mut walk = Walk::new(&mut layout, sample, &mut joined);
        let fits = walk.node(ROOT).is_some() && walk.at == walk.tokens.len();
        reached = reached.max(walk.reached);
        fits.then_some(()).ok_or(reached)?;
    }
    for (id, is_joined) in joined.into_iter().enumerate() {
        settle(&mut layout, id, is_joined == Some(true));
    }
    Ok(layout)
}

/// Takes in what the samples showed: which values are words, and which lists are strings or go
/// down the page.
fn settle(layout: &mut Layout, id: NodeId, is_joined: bool) {
    match layout[id].form {
        Form::List(item) if is_joined => {
            layout[item].form = Form::Word(String::new());
            layout[id].seen.letters = std::mem::take(&mut layout[item].seen.letters);
            layout[id].form = Form::Value;
            layout[id].make_text();
        }
        Form::List(item) if layout[item].seen.ends_line == Some(true) => {
            layout.make_block(id, item);
            layout[item].spellings = std::mem::take(&mut layout[id].spellings);
        }
        Form::Value if layout[id].seen.has_words && !layout.is_text(id) => layout[id].make_text(),
        Form::Value if layout[id].seen.decimals > 0 && !layout.is_text(id) => {
            layout[id].value_type = ValueType::Real;
        }
        _ => {}
    }
}

/// How many of the text's lines that hold anything are an input.
pub fn lines_taken(mut layout: Layout, text: &str) -> Option<usize> {
    // An input with no count and no last line could end anywhere.
    layout.ids().all(|id| layout.item(id).is_none() || layout[id].count.is_some()).then_some(())?;
    let mut joined = vec![None; layout.nodes.len()];
    let mut walk = Walk::new(&mut layout, text, &mut joined);
    walk.node(ROOT).filter(|()| walk.is_at_line_start())?;
    Some(walk.tokens[..walk.at].iter().filter(|(_, ends_line)| *ends_line).count())
}

impl<'a> Walk<'a> {
    fn new(layout: &'a mut Layout, text: &'a str, joined: &'a mut Vec<Option<bool>>) -> Walk<'a> {
        let mut tokens = Vec::new();
        for line in text.lines() {
            tokens.extend(line.split_whitespace().map(|token| (token, false)));
            tokens.last_mut().into_iter().for_each(|last| last.1 = true);
        }
        let values = vec![None; layout.nodes.len()];
        Walk { layout, tokens, at: 0, values, index: 0, joined, reached: ROOT }
    }

    fn is_at_line_start(&self) -> bool {
        self.at == 0 || self.tokens[self.at - 1].1
    }

    fn count(&self, id: NodeId) -> Option<usize> {
        let value_of = |part: &Expr| match part {
            Expr::Of(quantity, _) => self.values[quantity.node],
            Expr::Each(_) => Some(self.index),
            _ => None,
        };
        self.layout[id].count.as_ref()?.value(&value_of)?.try_into().ok()
    }

    fn node(&mut self, id: NodeId) -> Option<()> {
        let start = self.at;
        self.reached = self.reached.max(id);
        (self.is_at_line_start() || !self.layout[id].starts_line).then_some(())?;
        match self.layout[id].form.clone() {
            Form::Row(fields) => return fields.into_iter().try_for_each(|field| self.node(field)),
            Form::Choice(_) => self.choice(id)?,
            Form::Block(row) => self.block(id, row)?,
            Form::List(item) => self.list(id, item)?,
            Form::Word(word) => {
                self.tokens.get(self.at).filter(|(next, _)| *next == word)?;
                self.at += 1;
            }
            Form::Value | Form::Tree(_) => self.value(id)?,
        }
        if self.at == start {
            return Some(());
        }
        let ends_line = self.is_at_line_start();
        let is_last = self.layout.fields(self.layout[id].parent).last() == Some(&id);
        let is_before_list =
            !is_last && id + 1 < self.layout.nodes.len() && self.layout.is_list(id + 1);
        let known = self.layout[id].seen.ends_line.get_or_insert(ends_line);
        if is_before_list {
            // The list after it may be empty.
            *known &= ends_line;
        }
        (is_before_list || *known == ends_line).then_some(())
    }

    fn choice(&mut self, id: NodeId) -> Option<()> {
        let &(word, ends_line) = self.tokens.get(self.at)?;
        let options = self.layout.fields(id);
        if let Some(&option) =
            options.iter().find(|&&option| self.layout.opening_word(option) == word)
        {
            return self.node(option);
        }
        // A statement may say only what follows the words that have more after them.
        (ends_line && options.len() < MOST_FORMS).then_some(())?;
        let option = self.layout.add(Node::row(id));
        self.layout.add(Node::new(Form::Word(word.to_string()), option));
        self.at += 1;
        Some(())
    }

    fn block(&mut self, id: NodeId, row: NodeId) -> Option<()> {
        let count = match self.layout[id].count {
            Some(_) => Some(self.count(id).filter(|&count| count <= self.tokens.len())?),
            None => None,
        };
        let mut rows = 0;
        while count.map_or(self.at < self.tokens.len(), |count| rows < count) {
            self.index = self.layout[id].first + rows as i128;
            let start = self.at;
            self.node(row)?;
            let may_be_empty = count.is_some_and(|count| count < 100);
            (self.is_at_line_start() && (self.at > start || may_be_empty)).then_some(())?;
            rows += 1;
        }
        self.layout[id].seen.length(rows);
        Some(())
    }

    fn value(&mut self, id: NodeId) -> Option<()> {
        let &(token, _) = self.tokens.get(self.at)?;
        self.at += 1;
        let length = Some(token.len() as i128);
        let layout = &*self.layout;
        self.values[id] = if layout.is_text(id) { length } else { token.parse().ok() };
        let is_length = |&other: &NodeId| {
            self.values[other] == length
                && !layout.is_text(other)
                && layout.is_within(id, layout[other].parent)
                && layout.field_of(other) == other
        };
        let earlier = layout[id].seen.length_is.clone().unwrap_or_else(|| (1..id).collect());
        let length_is = earlier.into_iter().filter(is_length).collect();
        let node = &mut self.layout[id];
        node.seen.length_is = Some(length_is);
        node.seen.token(token);
        (node.value_type != ValueType::Letter || token.chars().count() == 1).then_some(())?;
        let is_number = matches!(node.value_type, ValueType::Integer | ValueType::Real);
        // A long "integer" with leading zeros is a string of digits.
        (!is_number || !node.seen.has_words || token.bytes().all(|byte| byte.is_ascii_digit()))
            .then_some(())
    }

    fn list(&mut self, id: NodeId, item: NodeId) -> Option<()> {
        self.reached = self.reached.max(item);
        let count = self.count(id)?;
        self.layout[id].seen.length(count);
        if count > 1 {
            let &(token, ends_line) = self.tokens.get(self.at)?;
            let may_be_letters = self.layout[item].value_type != ValueType::Text || ends_line;
            let is_joined = ends_line && may_be_letters && token.chars().count() == count;
            let is_joined = is_joined && self.joined[id] != Some(false);
            (*self.joined[id].get_or_insert(is_joined) == is_joined).then_some(())?;
            if is_joined {
                self.layout[item].seen.letters.extend(token.chars());
                self.at += 1;
                return Some(());
            }
        }
        // Its elements share a line, or each has its own.
        for place in 1..=count {
            self.value(item)?;
            let ends_line = self.is_at_line_start();
            if place < count
                && *self.layout[item].seen.ends_line.get_or_insert(ends_line) != ends_line
            {
                return None;
            }
        }
        Some(())
    }
}
