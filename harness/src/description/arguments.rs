//! Matches the fields of a description with the arguments of a LeetCode case, both ways.
//!
//! For a design class, the fields are the constructor's parameters and then a list of calls, each a
//! method's name and its arguments.

use super::model::{Description, Field, Shape};
use crate::base::text::folded;
use crate::leetcode::{Function, Signature, Type, Value, parse_values};
use anyhow::{Result, bail};

impl Description {
    /// For each field but the calls, the place of its parameter: by name if all names match.
    pub(super) fn places(&self, signature: &Signature) -> Result<Vec<usize>> {
        let mut fields: Vec<&Field> =
            self.root.fields().iter().filter(|field| !field.is_hidden).collect();
        let function = match signature {
            Signature::Function(function) => function,
            Signature::Design { new, .. } if fields.pop().is_some_and(lists_calls) => new,
            Signature::Design { class, methods, .. } => bail!(
                "the input description has to end with the calls of `{class}`\n  help: after the \
                 constructor's parameters, write `repeat 1..=100 {{ choice {{ \"{}\", ... }} }}`",
                methods[0].name
            ),
        };
        let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
        let wanted: Vec<&str> = function.parameters.iter().map(|own| own.name.as_str()).collect();
        if names.len() != wanted.len() {
            bail!(
                "the input description has the fields ({}), but the parameters of `{}` are ({})",
                names.join(", "),
                function.name,
                wanted.join(", ")
            );
        }
        let place = |name: &&str| wanted.iter().position(|own| folded(own) == folded(name));
        let by_name: Option<Vec<usize>> = names.iter().map(place).collect();
        Ok(by_name
            .filter(|places| (0..names.len()).all(|place| places.contains(&place)))
            .unwrap_or_else(|| (0..names.len()).collect()))
    }

    /// The arguments of a case, from the value of each field.
    pub(super) fn arguments(
        &self,
        mut values: Vec<Value>,
        signature: &Signature,
    ) -> Result<Vec<Value>> {
        let places = self.places(signature)?;
        let calls = values.split_off(places.len());
        let mut placed: Vec<(usize, Value)> = places.into_iter().zip(values).collect();
        placed.sort_by_key(|(place, _)| *place);
        let values = placed.into_iter().map(|(_, value)| value).collect();
        let (class, new, methods) = match signature {
            Signature::Function(function) => return Ok(fitted(values, Some(function))),
            Signature::Design { class, new, methods } => (class, new, methods),
        };
        let mut names = vec![Value::Text(class.clone())];
        let mut lists = vec![Value::List(fitted(values, Some(new)))];
        for call in calls.iter().flat_map(Value::as_list).flatten() {
            let Some((name, values)) =
                call.as_list().map_or(Some((call, &[][..])), <[Value]>::split_first)
            else {
                continue;
            };
            let is_called = |method: &&Function| matches!(name, Value::Text(name) if folded(name) == folded(&method.name));
            lists.push(Value::List(fitted(values.to_vec(), methods.iter().find(is_called))));
            names.push(name.clone());
        }
        Ok(vec![Value::List(names), Value::List(lists)])
    }
}

/// The inverse of [`Description::arguments`], for arguments that fit the signature.
pub fn field_values(arguments: &[Value], places: &[usize], signature: &Signature) -> Vec<Value> {
    let in_our_order = |values: &[Value]| -> Vec<Value> {
        places.iter().map(|&place| values[place].clone()).collect()
    };
    let (Signature::Design { .. }, [Value::List(names), Value::List(lists)]) =
        (signature, arguments)
    else {
        return in_our_order(arguments);
    };
    let mut lists = lists.iter().filter_map(Value::as_list);
    let mut values = lists.next().map(in_our_order).unwrap_or_default();
    let call = |(name, list): (&Value, &[Value])| match list {
        [] => name.clone(),
        _ => Value::List([name].into_iter().chain(list).cloned().collect()),
    };
    values.push(Value::List(names.iter().skip(1).zip(lists).map(call).collect()));
    values
}

fn lists_calls(field: &Field) -> bool {
    let Shape::List(list) = &field.shape else { return false };
    let first = list.item.fields().first().map_or(&list.item, |field| &field.shape);
    matches!(first, Shape::Choice(_) | Shape::Word(_))
}

fn fitted(values: Vec<Value>, function: Option<&Function>) -> Vec<Value> {
    let mut parameters = function.into_iter().flat_map(|function| &function.parameters);
    let fit = |value: Value| match parameters.next() {
        Some(parameter) => coerced(value, &parameter.kind),
        None => value,
    };
    values.into_iter().map(fit).collect()
}

/// Lets a string stand for a `Vec<char>`, and a word for a number or a `bool`.
fn coerced(value: Value, kind: &Type) -> Value {
    match (value, kind) {
        (Value::List(items), Type::Vec(item)) => {
            Value::List(items.into_iter().map(|value| coerced(value, item)).collect())
        }
        (Value::Text(text), Type::Vec(item)) => Value::List(
            text.chars().map(|letter| coerced(Value::Text(letter.into()), item)).collect(),
        ),
        (Value::Int(number), Type::Text | Type::Char) => Value::Text(number.to_string()),
        (Value::Text(text), kind) if !matches!(kind, Type::Text | Type::Char) => {
            parse_values(&text)
                .ok()
                .and_then(|mut values| values.pop())
                .map_or(Value::Text(text), |(_, value)| value)
        }
        (value, _) => value,
    }
}
