//! Compares LeetCode answers as values.

use super::unordered::unpaired;
use super::{Comparison, Difference, DifferenceKind, Rules, Slip, Snippet};
use crate::leetcode::Value;
use std::cmp::Ordering;

/// LeetCode's own tolerance.
const ABSOLUTE_TOLERANCE: f64 = 1e-5;
/// Past 1e7, the absolute tolerance nears the precision of a float, so a relative one takes over.
const RELATIVE_TOLERANCE: f64 = 1e-12;

/// Each side is one value, or a length and the list that it is the length of.
pub fn compare_values(answer: &[Value], output: &[Value], rules: &Rules) -> Comparison {
    // An answer may name a node of a tree by its value; the result is then the node's subtree.
    let output = match (answer, output) {
        ([Value::Int(_)], [Value::List(subtree)]) if !subtree.is_empty() => &subtree[..1],
        _ => output,
    };
    let mut rules = *rules;
    if !rules.has_tolerance() {
        rules.absolute_tolerance = Some(ABSOLUTE_TOLERANCE);
        rules.relative_tolerance = Some(RELATIVE_TOLERANCE);
    }
    let first_difference = |rules: Rules| {
        let missing = (output.len() < answer.len()).then_some(DifferenceKind::NoListAfterLength);
        answer
            .iter()
            .zip(output)
            .find_map(|(a, b)| difference(&prepared(a, &rules, 0), &prepared(b, &rules, 0), &rules))
            .or(missing)
    };
    let Some(kind) = first_difference(rules) else {
        return Comparison::Same { breaks_differ: false };
    };
    let lenient = [
        (Rules { any_order: true, ..rules }, Slip::OuterOrder),
        (Rules { any_inner_order: true, ..rules }, Slip::InnerOrder),
        (Rules { any_order: true, any_inner_order: true, ..rules }, Slip::BothOrders),
    ];
    let slip = lenient
        .into_iter()
        .find(|(rules, _)| first_difference(*rules).is_none())
        .map(|(_, slip)| slip);
    Comparison::Different(Difference { slip, ..Difference::of_values(kind) })
}

/// A copy that is ready to compare. It drops each `_`, which stands for an element that is not
/// judged, and it sorts inner lists and lowers letters where the rules ignore order and case.
fn prepared(value: &Value, rules: &Rules, depth: usize) -> Value {
    match value {
        Value::List(items) => {
            let judged = items.iter().filter(|item| **item != Value::Blank);
            let mut items: Vec<Value> =
                judged.map(|item| prepared(item, rules, depth + 1)).collect();
            if rules.any_inner_order && depth > 0 {
                items.sort_by(order);
            }
            Value::List(items)
        }
        Value::Text(text) if rules.ignore_case => Value::Text(text.to_ascii_lowercase()),
        other => other.clone(),
    }
}

fn difference(expected: &Value, found: &Value, rules: &Rules) -> Option<DifferenceKind> {
    let snippet = |value: &Value| Snippet::of(value.to_string());
    if let (Value::List(a), Value::List(b), true) = (expected, found, rules.any_order) {
        let matches = |a: &Value, b: &Value| first_path(a, b, rules).is_none();
        let (missing, extra) =
            unpaired(a, b, order, matches, has_float(expected) || has_float(found));
        return missing.or(extra).map(|_| DifferenceKind::Unpaired {
            missing: missing.map(|index| (index, snippet(&a[index]))),
            extra: extra.map(|index| (index, snippet(&b[index]))),
        });
    }
    let (mut path, a, b) = first_path(expected, found, rules)?;
    path.reverse();
    Some(match (a, b) {
        (Value::List(a), Value::List(b)) => DifferenceKind::Length {
            path,
            expected: a.len(),
            found: b.len(),
            next: snippet(a.get(b.len()).or(b.get(a.len()))?),
        },
        _ => DifferenceKind::Value { path, expected: snippet(a), found: snippet(b) },
    })
}

/// The indices of the first difference, innermost first, and the two values there.
fn first_path<'a>(
    expected: &'a Value,
    found: &'a Value,
    rules: &Rules,
) -> Option<(Vec<usize>, &'a Value, &'a Value)> {
    let is_same = match (expected, found) {
        (Value::List(a), Value::List(b)) => {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                if let Some(mut inner) = first_path(a, b, rules) {
                    inner.0.push(index);
                    return Some(inner);
                }
            }
            a.len() == b.len()
        }
        (Value::Float(_), _) | (_, Value::Float(_)) => expected
            .as_float()
            .zip(found.as_float())
            .is_some_and(|(a, b)| a == b || rules.numbers_match(a, b)),
        _ => expected == found,
    };
    (!is_same).then_some((Vec::new(), expected, found))
}

fn has_float(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_float),
        other => matches!(other, Value::Float(_)),
    }
}

fn order(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match *value {
        Value::Null | Value::Blank | Value::Node(_) => (0, 0.0, 0),
        Value::Bool(truth) => (1, 0.0, truth.into()),
        Value::Int(number) => (2, number as f64, number),
        Value::Float(number) => (2, number + 0.0, number as i128),
        Value::Text(_) => (3, 0.0, 0),
        Value::List(_) => (4, 0.0, 0),
    };
    match (a, b, rank(a), rank(b)) {
        (Value::Text(a), Value::Text(b), ..) => a.cmp(b),
        (Value::List(a), Value::List(b), ..) => a
            .iter()
            .zip(b)
            .map(|(a, b)| order(a, b))
            .find(|order| order.is_ne())
            .unwrap_or(a.len().cmp(&b.len())),
        (_, _, a, b) => a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)),
    }
}
