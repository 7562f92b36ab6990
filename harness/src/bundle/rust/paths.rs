//! Finds the paths in Rust code: where each starts, and what a `use` brings in.

use crate::base::rust_syntax::Syntax;
use std::ops::Range;

/// The keywords that can come right before a path.
const KEYWORDS: [&str; 13] = [
    "as", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "return", "where",
    "while",
];

/// One name, or one `*`, that a `use` brings in.
pub struct ImportedName {
    /// The token of each word of its path.
    pub path: Vec<usize>,
    /// The token of the name that it is imported under.
    pub name: usize,
    /// The part of the `use` that belongs to this import alone, between the commas around it.
    pub tokens: Range<usize>,
}

/// The tokens after the `use` at `index`, up to its `;`.
pub fn use_tree(syntax: &Syntax, index: usize) -> Option<Range<usize>> {
    if syntax.at(index) != "use" || syntax.at(index + 1) == "<" {
        return None;
    }
    let is_end = |&at: &usize| matches!(syntax.at(at), ";" | ")" | "]" | "}" | "use");
    Some(index + 1..syntax.outer(index + 1..syntax.all().end).find(is_end)?)
}

/// Flattens a [`use_tree`] into its imports.
pub fn imports(syntax: &Syntax, tree: Range<usize>) -> Vec<ImportedName> {
    let mut found = Vec::new();
    let mut unread = vec![(Vec::new(), tree)];
    while let Some((mut path, tokens)) = unread.pop() {
        let words = syntax.outer(tokens.clone()).take_while(|&index| syntax.at(index) != "as");
        path.extend(words.filter(|&index| !matches!(syntax.at(index), ":" | "{")));
        match syntax.outer(tokens.clone()).find(|&index| syntax.at(index) == "{") {
            Some(group) => {
                let parts = syntax.separated(syntax.inside(group)).into_iter().rev();
                unread.extend(parts.map(|part| (path.clone(), part)));
            }
            None => {
                if path.len() > 1 {
                    path.pop_if(|last| syntax.at(*last) == "self");
                }
                let Some(&last) = path.last() else { continue };
                let name = if syntax.before(tokens.end, 2) == "as" { tokens.end - 1 } else { last };
                found.push(ImportedName { path, name, tokens });
            }
        }
    }
    found
}

/// The imports of each `use` in `tokens`, at any depth.
pub fn imports_in(syntax: &Syntax, tokens: Range<usize>) -> impl Iterator<Item = ImportedName> {
    tokens.filter_map(|index| use_tree(syntax, index)).flat_map(|tree| imports(syntax, tree))
}

/// The first word of a path, as `a` is in `a::b`, `::a::b`, `use a;` and `extern crate a;`.
#[derive(Clone, Copy)]
pub struct PathStart {
    pub index: usize,
    pub is_in_use: bool,
    /// Whether it follows a `::`.
    pub is_global: bool,
}

/// Finds the first word of each path in `tokens`.
pub fn path_starts(syntax: &Syntax, tokens: Range<usize>) -> Vec<PathStart> {
    let follows_separator = |index: usize| syntax.is_path_separator(index.wrapping_sub(2));
    let mut found = Vec::new();
    let mut next = tokens.start;
    for index in tokens.filter(|&index| syntax.is_word(index)) {
        if index < next {
            continue;
        } else if let Some(tree) = use_tree(syntax, index) {
            next = tree.end;
            let firsts = imports(syntax, tree).into_iter().map(|import| import.path[0]);
            found.extend(firsts.filter(|&index| syntax.is_word(index)).map(|index| PathStart {
                index,
                is_in_use: true,
                is_global: follows_separator(index),
            }));
        } else if syntax.is_path_separator(index + 1) || syntax.before(index, 1) == "crate" {
            let is_global = follows_separator(index);
            let is_later_word = is_global && continues_a_path(syntax, index);
            if !is_later_word && !is_no_path(syntax, index) {
                found.push(PathStart { index, is_in_use: false, is_global });
            }
        }
    }
    found.dedup_by_key(|start| start.index);
    found
}

/// Whether the `::` before this word continues a path, instead of starting one.
fn continues_a_path(syntax: &Syntax, index: usize) -> bool {
    // `Vec<T>::a` continues a path, but `> ::a`, with a space, starts one.
    let is_attached = syntax.bytes(index.wrapping_sub(3)..index - 2).end
        == syntax.bytes(index - 2..index - 1).start;
    match syntax.before(index, 3) {
        ">" => is_attached && !matches!(syntax.before(index, 4), "-" | "="),
        word => syntax.is_word(index.wrapping_sub(3)) && !KEYWORDS.contains(&word),
    }
}

/// Whether the word only looks like the start of a path. It may be a keyword, a macro's variable,
/// a method, or a function with its type arguments.
fn is_no_path(syntax: &Syntax, index: usize) -> bool {
    KEYWORDS.contains(&syntax.at(index))
        || syntax.before(index, 1) == "$"
        || (syntax.before(index, 1) == "." && syntax.before(index, 2) != ".")
        || syntax.at(index + 3) == "<"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_word_of_a_path_is_a_start() {
        let syntax = Syntax::new(
            "use {a::{x::y, z}, b}; use ::c as x; extern crate d; impl ::e::X for f::Y {} \
             fn g() -> ::h::Z { <T>::x::y(); v.x::<u8>(); $x::y; 0..i::N }"
                .to_string(),
        );
        let words =
            path_starts(&syntax, syntax.all()).into_iter().map(|start| syntax.at(start.index));
        assert_eq!(words.collect::<String>(), "abcdefhi");
    }
}
