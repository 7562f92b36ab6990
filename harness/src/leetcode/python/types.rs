//! Reads and writes Python's annotations.

use crate::leetcode::outline::MAX_TYPE_DEPTH;
use crate::leetcode::signature::Type;

const LISTS: [&str; 11] =
    ["List", "list", "Sequence", "Iterable", "Set", "set", "Tuple", "tuple", "Deque", "deque", ""];

pub fn read_type(written: &str) -> Type {
    let plain = written.replace(['"', '\'', ' '], "").replace("typing.", "");
    parsed(&plain, 0).unwrap_or(Type::Named(plain))
}

fn parsed(text: &str, depth: usize) -> Option<Type> {
    let optional = text
        .strip_prefix("Optional[")
        .and_then(|rest| rest.strip_suffix(']'))
        .or(text.strip_suffix("|None"));
    let generic = text.strip_suffix(']').and_then(|text| text.split_once('['));
    Some(match (text, optional, generic) {
        _ if depth > MAX_TYPE_DEPTH => return None,
        (_, Some("int"), _) => Type::Nullable,
        (_, Some(inner), _) => parsed(inner, depth + 1)?,
        (.., Some(("Tuple" | "tuple", _))) => Type::list_of(Type::Any),
        (.., Some((list, item))) if LISTS.contains(&list) => {
            Type::list_of(parsed(item, depth + 1)?)
        }
        (.., Some(_)) => return None,
        ("int", ..) => Type::UNBOUNDED,
        ("float", ..) => Type::Float,
        ("bool", ..) => Type::Bool,
        ("str", ..) => Type::Text,
        ("None" | "void", ..) => Type::Unit,
        ("Any" | "object" | "", ..) => Type::Any,
        _ if LISTS.contains(&text) => Type::list_of(Type::Any),
        _ => Type::of_class(text),
    })
}

pub fn spelled(kind: &Type) -> Option<String> {
    let name = match kind {
        Type::Vec(item) => return Some(format!("List[{}]", spelled(item)?)),
        Type::Nodes(shape) => return Some(format!("Optional[{}]", shape.class())),
        Type::Integer { .. } => "int",
        Type::Nullable => "Optional[int]",
        Type::Unit => "None",
        Type::Bool => "bool",
        Type::Float => "float",
        Type::Char | Type::Text => "str",
        Type::Nested | Type::Any => "Any",
        Type::Named(_) => return None,
    };
    Some(name.to_string())
}
