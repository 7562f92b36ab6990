//! Reads and writes the types of C++.

use crate::base::curly_syntax::Dialect;
use crate::leetcode::curly::{Code, is_name, joined};
use crate::leetcode::outline::MAX_TYPE_DEPTH;
use crate::leetcode::signature::Type;

/// These say nothing about which values a type has.
const MODIFIERS: [&str; 10] =
    ["const", "constexpr", "static", "inline", "virtual", "explicit", "struct", "std", ":", "&"];
/// An alias may be defined by another one, but only so many times over.
const MAX_EXPANSIONS: usize = 4;
pub const MAX_TYPE_WORDS: usize = 200;

/// The names that `typedef`, `using` and `#define` give to types.
pub struct Aliases<'a>(Vec<Alias<'a>>);

struct Alias<'a> {
    name: &'a str,
    meaning: Vec<&'a str>,
    statement: &'a str,
}

impl<'a> Aliases<'a> {
    pub fn of(code: &Code<'a>, text: &'a str) -> Aliases<'a> {
        let mut all = Vec::new();
        for start in (0..code.words.len()).filter(|&at| matches!(code.at(at), "typedef" | "using"))
        {
            let Some(end) = (start..start + MAX_TYPE_WORDS).find(|&at| code.at(at) == ";") else {
                continue;
            };
            if let ["typedef", meaning @ .., name] | ["using", name, "=", meaning @ ..] =
                &code.words[start..end]
            {
                all.push(Alias {
                    name,
                    meaning: meaning.to_vec(),
                    statement: &text[code.bytes(start..end + 1)],
                });
            }
        }
        for &statement in &code.directives {
            // The driver's own code comes after `#undef int`, so that alias must not count.
            if let ["define", name, meaning @ ..] =
                &Code::new(&statement[1..], Dialect::C).words[..]
                && *name != "int"
            {
                all.push(Alias { name, meaning: meaning.to_vec(), statement });
            }
        }
        Aliases(all)
    }

    pub fn statements(&self) -> Vec<(String, String)> {
        self.0.iter().map(|alias| (alias.name.to_string(), alias.statement.to_string())).collect()
    }

    /// The type that these words name, and its text without aliases and references.
    pub fn read(&self, words: &[&str]) -> (Type, String) {
        // An attribute such as `[[nodiscard]]` ends before the type.
        let start = words.windows(2).position(|pair| pair == ["]", "]"]).map_or(0, |end| end + 2);
        let mut words = words[start..].to_vec();
        for _ in 0..MAX_EXPANSIONS {
            let expanded = |word| {
                self.0
                    .iter()
                    .find(|alias| alias.name == word)
                    .map_or(vec![word], |alias| alias.meaning.clone())
            };
            words = words.into_iter().flat_map(expanded).take(MAX_TYPE_WORDS).collect();
        }
        words.retain(|word| !MODIFIERS.contains(word));
        let written = joined(&words);
        (parsed(&words, 0).unwrap_or_else(|| Type::Named(written.clone())), written)
    }
}

fn parsed(words: &[&str], depth: usize) -> Option<Type> {
    Some(match words {
        ["vector", "<", item @ .., ">"] if depth < MAX_TYPE_DEPTH => {
            Type::list_of(parsed(item, depth + 1)?)
        }
        [class, "*"] if class.starts_with(char::is_uppercase) => Type::of_class(class),
        [class] if class.starts_with(char::is_uppercase) => Type::Named(class.to_string()),
        ["void"] => Type::Unit,
        ["auto"] => Type::Any,
        ["bool"] => Type::Bool,
        ["char"] => Type::Char,
        ["string"] => Type::Text,
        ["float" | "double"] | ["long", "double"] => Type::Float,
        ["size_t"] => Type::Integer { is_signed: false, bits: 64 },
        [name] if is_name(name) && name.ends_with("_t") => {
            let bits = name
                .trim_start_matches('u')
                .strip_prefix("int")?
                .trim_end_matches("_t")
                .parse()
                .ok()?;
            [16, 32, 64]
                .contains(&bits)
                .then_some(Type::Integer { is_signed: !name.starts_with('u'), bits })?
        }
        [_, ..]
            if words
                .iter()
                .all(|word| matches!(*word, "int" | "long" | "short" | "signed" | "unsigned")) =>
        {
            let bits = if words.contains(&"long") {
                64
            } else if words.contains(&"short") {
                16
            } else {
                32
            };
            Type::Integer { is_signed: !words.contains(&"unsigned"), bits }
        }
        _ => return None,
    })
}

pub fn spelled(kind: &Type) -> Option<String> {
    let name = match kind {
        Type::Vec(item) => return Some(format!("vector<{}>", spelled(item)?)),
        Type::Nodes(shape) => return Some(format!("{}*", shape.class())),
        Type::Integer { is_signed: true, bits: ..=32 } => "int",
        Type::Integer { is_signed: false, bits: ..=32 } => "uint32_t",
        Type::Integer { .. } => "long long",
        Type::Unit => "void",
        Type::Bool => "bool",
        Type::Float => "double",
        Type::Char => "char",
        Type::Text => "string",
        Type::Nullable | Type::Nested | Type::Any | Type::Named(_) => return None,
    };
    Some(name.to_string())
}
