//! Reads and writes the types of Rust.

use crate::base::rust_syntax::Syntax;
use crate::leetcode::outline::MAX_TYPE_DEPTH;
use crate::leetcode::shape::Shape;
use crate::leetcode::signature::Type;
use std::ops::Range;

/// The type that these tokens name, and its text.
pub fn read_type(syntax: &Syntax, tokens: Range<usize>) -> (Type, String) {
    let text = spelled_out(syntax, tokens, 0);
    (parsed(&text, 0).unwrap_or_else(|| Type::Named(text.clone())), text)
}

/// A type's text without spaces or module paths, and with the file's `type` aliases replaced.
fn spelled_out(syntax: &Syntax, tokens: Range<usize>, depth: usize) -> String {
    let words = tokens
        .take(64)
        .filter(|&index| syntax.at(index) != ":" && !syntax.is_path_separator(index + 1));
    let spell = |index: usize| {
        let is_alias = |&at: &usize| {
            syntax.at(at) == "type"
                && syntax.at(at + 1) == syntax.at(index)
                && syntax.at(at + 2) == "="
        };
        match syntax
            .outer(syntax.all())
            .take_while(|_| depth < 2 && syntax.is_word(index))
            .find(is_alias)
        {
            Some(at) => spelled_out(
                syntax,
                at + 3..(at..syntax.all().end).find(|&end| syntax.at(end) == ";").unwrap_or(at),
                depth + 1,
            ),
            None => syntax.at(index).to_string(),
        }
    };
    words.map(spell).collect()
}

fn parsed(text: &str, depth: usize) -> Option<Type> {
    let item = text
        .strip_prefix("Vec<")
        .and_then(|rest| rest.strip_suffix('>'))
        .or(text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')));
    if let Some(item) = item.filter(|_| depth < MAX_TYPE_DEPTH) {
        return Some(Type::list_of(parsed(item, depth + 1)?));
    }
    Some(match text {
        "()" => Type::Unit,
        "bool" => Type::Bool,
        "f32" | "f64" => Type::Float,
        "char" => Type::Char,
        "String" | "str" => Type::Text,
        "Option<i32>" => Type::Nullable,
        "Option<Box<ListNode>>" => Type::Nodes(Shape::List),
        "Option<Rc<RefCell<TreeNode>>>" => Type::Nodes(Shape::Tree),
        _ => {
            let width = text.strip_prefix(['i', 'u'])?;
            let bits = if width == "size" {
                usize::BITS
            } else {
                width.parse().ok().filter(|bits| [8, 16, 32, 64, 128].contains(bits))?
            };
            Type::Integer { is_signed: text.starts_with('i'), bits }
        }
    })
}

pub fn spelled(kind: &Type) -> Option<String> {
    let name = match kind {
        Type::Vec(item) => return Some(format!("Vec<{}>", spelled(item)?)),
        Type::Integer { is_signed, bits } => {
            return Some(format!("{}{}", if *is_signed { 'i' } else { 'u' }, bits.min(&64)));
        }
        Type::Unit => "()",
        Type::Bool => "bool",
        Type::Float => "f64",
        Type::Char => "char",
        Type::Text => "String",
        Type::Nullable => "Option<i32>",
        Type::Nodes(Shape::List) => "Option<Box<ListNode>>",
        Type::Nodes(Shape::Tree) => "Option<Rc<RefCell<TreeNode>>>",
        Type::Nodes(_) | Type::Nested | Type::Any | Type::Named(_) => return None,
    };
    Some(name.to_string())
}
