//! Reads and writes the types of Java.

use crate::leetcode::curly::joined;
use crate::leetcode::outline::MAX_TYPE_DEPTH;
use crate::leetcode::signature::Type;

const MODIFIERS: [&str; 6] = ["public", "private", "protected", "static", "final", "synchronized"];
/// The driver passes an `ArrayList`, which is each of these.
const LISTS: [&str; 4] = ["List", "ArrayList", "Collection", "Iterable"];

/// The words without modifiers, annotations and the names of packages.
pub fn without_modifiers<'a>(mut words: &[&'a str]) -> Vec<&'a str> {
    let mut kept = Vec::new();
    while let [first, rest @ ..] = words {
        words = match (*first, rest) {
            ("@", [_, "(", ..]) => {
                &rest[rest.iter().position(|word| *word == ")").map_or(0, |end| end + 1)..]
            }
            ("@", [_, rest @ ..]) | (_, [".", rest @ ..]) => rest,
            _ => {
                kept.extend((!MODIFIERS.contains(first)).then_some(first));
                rest
            }
        };
    }
    kept
}

pub fn read_type(words: &[&str]) -> Type {
    parsed(words, 0).unwrap_or_else(|| Type::Named(joined(words)))
}

fn parsed(words: &[&str], depth: usize) -> Option<Type> {
    Some(match words {
        _ if depth > MAX_TYPE_DEPTH => return None,
        [item @ .., "[", "]"] => Type::list_of(parsed(item, depth + 1)?),
        [list, "<", item @ .., ">"] if LISTS.contains(list) => {
            Type::list_of(parsed(item, depth + 1)?)
        }
        ["void"] => Type::Unit,
        ["boolean" | "Boolean"] => Type::Bool,
        ["int" | "Integer"] => Type::INT,
        ["long" | "Long"] => Type::signed(64),
        ["double" | "Double" | "float" | "Float"] => Type::Float,
        ["char" | "Character"] => Type::Char,
        ["String"] => Type::Text,
        [class] => Type::of_class(class),
        _ => return None,
    })
}

pub fn spelled(kind: &Type) -> Option<String> {
    let name = match kind {
        Type::Vec(item) => return Some(format!("{}[]", spelled(item)?)),
        Type::Nodes(shape) => shape.class(),
        Type::Integer { is_signed: true, bits: ..=32 } => "int",
        Type::Integer { .. } => "long",
        Type::Unit => "void",
        Type::Bool => "boolean",
        Type::Float => "double",
        Type::Char => "char",
        Type::Text => "String",
        Type::Nullable | Type::Nested | Type::Any | Type::Named(_) => return None,
    };
    Some(name.to_string())
}
