//! Converts between the fields of a description and the arguments of a LeetCode case.
//!
//! For a design class, the fields are the constructor's parameters and then a list of calls. Each
//! call is a method's name followed by its arguments.

use super::model::{Description, Field, Shape};
use crate::base::text::folded;
use crate::leetcode::{Function, Signature, Type, Value, parse_values};
use anyhow::{Result, bail};

impl Description {
    /// Returns the position of the parameter that each field stands for, leaving out the calls.
    /// Fields are matched by name if all the names match, and otherwise by their order.
    pub(super) fn parameter_positions(&self, signature: &Signature) -> Result<Vec<usize>> {
        let mut fields: Vec<&Field> =
            self.root.fields().iter().filter(|field| !field.is_hidden).collect();
        let function = match signature {
            Signature::Function(function) => function,
            Signature::Design { new, .. } if fields.pop().is_some_and(is_list_of_calls) => new,
            Signature::Design { class, methods, .. } => bail!(
                "the input description has to end with the calls of `{class}`\n  help: after the \
                 constructor's parameters, write `repeat 1..=100 {{ choice {{ \"{}\", ... }} }}`",
                methods[0].name
            ),
        };
        let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
        let wanted: Vec<&str> =
            function.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        if names.len() != wanted.len() {
            bail!(
                "the input description has the fields ({}), but the parameters of `{}` are ({})",
                names.join(", "),
                function.name,
                wanted.join(", ")
            );
        }
        let position = |name: &&str| wanted.iter().position(|other| folded(other) == folded(name));
        let by_name: Option<Vec<usize>> = names.iter().map(position).collect();
        Ok(by_name
            .filter(|positions| (0..names.len()).all(|position| positions.contains(&position)))
            .unwrap_or_else(|| (0..names.len()).collect()))
    }

    /// Turns the value of each field into the arguments of a case.
    pub(super) fn arguments(
        &self,
        mut values: Vec<Value>,
        signature: &Signature,
    ) -> Result<Vec<Value>> {
        let positions = self.parameter_positions(signature)?;
        let calls = values.split_off(positions.len());
        let mut placed: Vec<(usize, Value)> = positions.into_iter().zip(values).collect();
        placed.sort_by_key(|(position, _)| *position);
        let values = placed.into_iter().map(|(_, value)| value).collect();
        let (class, new, methods) = match signature {
            Signature::Function(function) => return Ok(coerce_all(values, Some(function))),
            Signature::Design { class, new, methods } => (class, new, methods),
        };
        let mut names = vec![Value::Text(class.clone())];
        let mut lists = vec![Value::List(coerce_all(values, Some(new)))];
        for call in calls.iter().flat_map(Value::as_list).flatten() {
            let Some((name, values)) =
                call.as_list().map_or(Some((call, &[][..])), <[Value]>::split_first)
            else {
                continue;
            };
            let is_called = |method: &&Function| match name {
                Value::Text(name) => folded(name) == folded(&method.name),
                _ => false,
            };
            lists.push(Value::List(coerce_all(values.to_vec(), methods.iter().find(is_called))));
            names.push(name.clone());
        }
        Ok(vec![Value::List(names), Value::List(lists)])
    }
}

/// The inverse of [`Description::arguments`], for arguments that fit the signature.
pub fn field_values(arguments: &[Value], positions: &[usize], signature: &Signature) -> Vec<Value> {
    let in_field_order = |values: &[Value]| -> Vec<Value> {
        positions.iter().map(|&position| values[position].clone()).collect()
    };
    let is_class = matches!(signature, Signature::Design { .. });
    let (names, lists) = match arguments {
        [Value::List(names), Value::List(lists)] if is_class => (names, lists),
        _ => return in_field_order(arguments),
    };
    let mut lists = lists.iter().filter_map(Value::as_list);
    let mut values = lists.next().map(in_field_order).unwrap_or_default();
    let call = |(name, list): (&Value, &[Value])| match list {
        [] => name.clone(),
        _ => Value::List([name].into_iter().chain(list).cloned().collect()),
    };
    values.push(Value::List(names.iter().skip(1).zip(lists).map(call).collect()));
    values
}

fn is_list_of_calls(field: &Field) -> bool {
    let Shape::List(list) = &field.shape else { return false };
    let first = list.item.fields().first().map_or(&list.item, |field| &field.shape);
    matches!(first, Shape::Choice { .. } | Shape::Word(_))
}

/// Converts each value to the type of its parameter. Values without a parameter stay as they are.
fn coerce_all(values: Vec<Value>, function: Option<&Function>) -> Vec<Value> {
    let mut parameters = function.into_iter().flat_map(|function| &function.parameters);
    let convert = |value: Value| match parameters.next() {
        Some(parameter) => coerce(value, &parameter.kind),
        None => value,
    };
    values.into_iter().map(convert).collect()
}

/// Converts a value to the type `kind`: a string to a `Vec<char>`, a word to a number or a `bool`.
fn coerce(value: Value, kind: &Type) -> Value {
    match (value, kind) {
        (Value::List(items), Type::Vec(item)) => {
            Value::List(items.into_iter().map(|value| coerce(value, item)).collect())
        }
        (Value::Text(text), Type::Vec(item)) => Value::List(
            text.chars().map(|letter| coerce(Value::Text(letter.into()), item)).collect(),
        ),
        (Value::Int(number), Type::Text | Type::Char) => Value::Text(number.to_string()),
        (Value::Text(text), kind) if !matches!(kind, Type::Text | Type::Char | Type::Any) => {
            parse_values(&text)
                .ok()
                .and_then(|mut values| values.pop())
                .map_or(Value::Text(text), |(_, value)| value)
        }
        (value, _) => value,
    }
}
