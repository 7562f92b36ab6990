//! Turns a sample into an input.

use super::model::scope::Scope;
use super::model::{Description, Field, Instance, Layout, List, Shape};
use crate::leetcode::{self, Signature, Value};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::fmt::Write;

impl Description {
    /// Lines of text or, for a signature, its arguments one to a line.
    pub fn write(&self, instance: &Instance, signature: Option<&Signature>) -> Result<String> {
        let mut writer = Writer { scope: self.scope(), out: String::new(), is_in_line: false };
        let Some(signature) = signature else {
            writer.text(&self.root, instance);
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
    /// Whether `item` would be taken for the line that ends this list.
    pub(super) fn ends_at(&self, item: &Instance) -> bool {
        let Some(until) = &self.until else { return false };
        let fields =
            self.item.fields().iter().zip(item.items()).filter(|(field, _)| !field.is_hidden);
        let mut words = Vec::new();
        for (field, value) in fields.take_while(|(field, _)| !field.shape.is_block()) {
            let mut writer =
                Writer { scope: Scope::default(), out: String::new(), is_in_line: false };
            writer.text(&field.shape, value);
            words.push(writer.out);
            if field.ends_line {
                break;
            }
        }
        words.join(" ").split_whitespace().eq(until.split_whitespace())
    }
}

struct Writer {
    /// Only the first vertex of a graph needs it.
    scope: Scope,
    out: String,
    is_in_line: bool,
}

impl Writer {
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
            self.scope.values[slot] = field.shape.value_of(instance);
        }
    }

    fn text(&mut self, shape: &Shape, instance: &Instance) {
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
                    self.text(&list.item, item);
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
                        self.text(&field.shape, value);
                    }
                    if field.ends_line && !field.shape.is_block() {
                        self.end_line();
                    }
                }
            }
            Shape::Choice(options) => {
                self.text(&options[instance.items()[0].number() as usize], &instance.items()[1])
            }
            Shape::Graph(graph) => {
                let first = graph.vertices.low.whole(&self.scope);
                for edge in instance.items().iter().map(Instance::items) {
                    self.start_token();
                    _ = write!(
                        self.out,
                        "{} {}",
                        first + edge[0].number(),
                        first + edge[1].number()
                    );
                    self.text(&graph.extra, &edge[2]);
                    self.end_line();
                }
            }
            Shape::BinaryTree(_) => _ = writeln!(self.out, "{}", level_order(instance)),
            scalar => {
                self.start_token();
                write_scalar(scalar, instance.number(), &mut self.out);
            }
        }
    }

    fn record_values(&mut self, fields: &[Field], instance: &Instance) -> Vec<Value> {
        let mut values = Vec::new();
        for (field, part) in fields.iter().zip(instance.items()) {
            self.remember(field, part);
            values.extend((!field.is_hidden).then(|| self.value(&field.shape, part)));
        }
        values
    }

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
            Shape::Choice(options) => {
                return self
                    .value(&options[instance.items()[0].number() as usize], &instance.items()[1]);
            }
            Shape::Graph(graph) => {
                let first = graph.vertices.low.whole(&self.scope);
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
            Shape::BinaryTree(_) => return level_order(instance),
        }
        Value::Text(text)
    }
}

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

/// Builds the tree that the depths stand for, in linear time, and lists it as LeetCode does.
fn level_order(tree: &Instance) -> Value {
    let values = tree.items()[1].items();
    let depths = tree.items()[2].items();
    let mut children = vec![[None; 2]; values.len()];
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
