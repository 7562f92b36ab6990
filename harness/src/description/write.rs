//! Turns an instance into the text of an input.

use super::model::scope::Scope;
use super::model::{Description, Field, Instance, Layout, List, Shape};
use crate::leetcode::{self, Signature, Value};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::fmt::Write;

impl Description {
    /// Returns the input as lines of text. With a signature, each line is one argument.
    pub fn write(&self, instance: &Instance, signature: Option<&Signature>) -> Result<String> {
        let mut writer = InputWriter { scope: self.scope(), out: String::new(), is_in_line: false };
        let Some(signature) = signature else {
            writer.write_shape(&self.root, instance);
            return Ok(writer.out);
        };
        let arguments =
            self.arguments(writer.record_values(self.root.fields(), instance), signature)?;
        signature
            .check(&arguments)
            .context("the input description does not fit the solution's signature")?;
        Ok(leetcode::lines(&arguments))
    }
}

impl List {
    /// Whether `item`, once written, would be mistaken for the line that ends this list.
    pub(super) fn ends_at(&self, item: &Instance) -> bool {
        let Some(until) = &self.until else { return false };
        let fields =
            self.item.fields().iter().zip(item.items()).filter(|(field, _)| !field.is_hidden);
        let mut words = Vec::new();
        for (field, value) in fields.take_while(|(field, _)| !field.shape.is_block()) {
            let mut writer =
                InputWriter { scope: Scope::default(), out: String::new(), is_in_line: false };
            writer.write_shape(&field.shape, value);
            words.push(writer.out);
            if field.ends_line {
                break;
            }
        }
        words.join(" ").split_whitespace().eq(until.split_whitespace())
    }
}

struct InputWriter {
    /// The variables written so far. They are needed only for the number of a graph's first vertex.
    scope: Scope,
    out: String,
    /// Whether the current line already has a token, so that the next one needs a space.
    is_in_line: bool,
}

impl InputWriter {
    fn start_token(&mut self) {
        if std::mem::replace(&mut self.is_in_line, true) {
            self.out.push(' ');
        }
    }

    fn end_line(&mut self) {
        self.out.push('\n');
        self.is_in_line = false;
    }

    fn remember(&mut self, field: &Field, instance: &Instance) {
        if let Some(slot) = field.slot {
            self.scope.values[slot] = field.shape.condition_value(instance);
        }
    }

    fn write_shape(&mut self, shape: &Shape, instance: &Instance) {
        match shape {
            Shape::List(list) if list.layout == Layout::Joined => {
                if !instance.items().is_empty() {
                    self.start_token();
                }
                instance
                    .items()
                    .iter()
                    .for_each(|letter| write_scalar(&list.item, letter.number(), &mut self.out));
            }
            Shape::List(list) => {
                for item in instance.items() {
                    self.write_shape(&list.item, item);
                    if list.layout == Layout::Lines && !list.item.is_block() {
                        self.end_line();
                    }
                }
                self.out.extend(list.until.iter().flat_map(|line| [line, "\n"]));
            }
            Shape::Record(fields) => {
                for (field, value) in fields.iter().zip(instance.items()) {
                    self.remember(field, value);
                    if !field.is_hidden {
                        self.write_shape(&field.shape, value);
                    }
                    if field.ends_line && !field.shape.is_block() {
                        self.end_line();
                    }
                }
            }
            Shape::Choice { options, .. } => self
                .write_shape(&options[instance.items()[0].number() as usize], &instance.items()[1]),
            Shape::Graph(graph) => {
                let first = graph.vertices.low.eval_integer(&self.scope);
                for edge in instance.items().iter().map(Instance::items) {
                    self.start_token();
                    _ = write!(
                        self.out,
                        "{} {}",
                        first + edge[0].number(),
                        first + edge[1].number()
                    );
                    self.write_shape(&graph.extra, &edge[2]);
                    self.end_line();
                }
            }
            Shape::BinaryTree(_) => _ = writeln!(self.out, "{}", to_level_order(instance)),
            scalar => {
                self.start_token();
                write_scalar(scalar, instance.number(), &mut self.out);
            }
        }
    }

    /// Returns the LeetCode value of each visible field.
    fn record_values(&mut self, fields: &[Field], instance: &Instance) -> Vec<Value> {
        let mut values = Vec::new();
        for (field, part) in fields.iter().zip(instance.items()) {
            self.remember(field, part);
            if !field.is_hidden {
                values.push(self.value(&field.shape, part));
            }
        }
        values
    }

    /// Returns an instance as a LeetCode value.
    fn value(&mut self, shape: &Shape, instance: &Instance) -> Value {
        let mut text = String::new();
        match shape {
            Shape::Number { decimals: 0, .. } => return Value::Int(instance.number()),
            Shape::Number { decimals, .. } => {
                return Value::Float(instance.number() as f64 / 10f64.powi(*decimals as i32));
            }
            Shape::Letter(_) | Shape::Word(_) => write_scalar(shape, instance.number(), &mut text),
            Shape::List(list) if list.layout == Layout::Joined => instance
                .items()
                .iter()
                .for_each(|letter| write_scalar(&list.item, letter.number(), &mut text)),
            Shape::List(list) => {
                return Value::List(
                    instance.items().iter().map(|item| self.value(&list.item, item)).collect(),
                );
            }
            Shape::Record(fields) => {
                let mut values = self.record_values(fields, instance);
                return if values.len() == 1 { values.remove(0) } else { Value::List(values) };
            }
            Shape::Choice { options, .. } => {
                return self
                    .value(&options[instance.items()[0].number() as usize], &instance.items()[1]);
            }
            Shape::Graph(graph) => {
                let first = graph.vertices.low.eval_integer(&self.scope);
                let edge = |edge: &[Instance]| {
                    let ends = edge[..2].iter().map(|vertex| Value::Int(first + vertex.number()));
                    Value::List(
                        ends.chain(self.record_values(graph.extra.fields(), &edge[2])).collect(),
                    )
                };
                return Value::List(
                    instance.items().iter().map(Instance::items).map(edge).collect(),
                );
            }
            Shape::BinaryTree(_) => return to_level_order(instance),
        }
        Value::Text(text)
    }
}

/// Appends a number, a letter or a word, given the value that an instance stores for it.
pub(super) fn write_scalar(shape: &Shape, value: i128, out: &mut String) {
    match shape {
        Shape::Letter(alphabet) => out.push(alphabet[value as usize]),
        Shape::Word(words) => out.push_str(&words[value as usize]),
        Shape::Number { decimals: decimals @ 1.., .. } => {
            let unit = 10i128.pow(*decimals);
            let sign = if value < 0 { "-" } else { "" };
            _ = write!(
                out,
                "{sign}{}.{:02$}",
                value.abs() / unit,
                value.abs() % unit,
                *decimals as usize
            );
        }
        // 64-bit numbers print several times as fast.
        _ if i64::try_from(value).is_ok() => _ = write!(out, "{}", value as i64),
        _ => _ = write!(out, "{value}"),
    }
}

/// Lists a [`Shape::BinaryTree`] in level order, as LeetCode does. This takes linear time.
fn to_level_order(tree: &Instance) -> Value {
    let values = tree.items()[1].items();
    let depths = tree.items()[2].items();
    let mut children = vec![[None; 2]; values.len()];
    // The tree is the Cartesian tree of the depths. `spine` is its rightmost path so far.
    let mut spine = Vec::<usize>::new();
    for node in 0..values.len() {
        while let Some(deeper) = spine.pop_if(|top| depths[*top] > depths[node]) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = spine.last() {
            children[parent][1] = Some(node);
        }
        spine.push(node);
    }
    let mut queue = VecDeque::from([spine.first().copied()]);
    let mut listed = Vec::new();
    while let Some(node) = queue.pop_front() {
        listed.push(node.map_or(Value::Null, |node| Value::Int(values[node].number())));
        queue.extend(node.into_iter().flat_map(|node| children[node]));
    }
    while listed.pop_if(|last| *last == Value::Null).is_some() {}
    Value::List(listed)
}
