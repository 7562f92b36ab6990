//! Lets an older compiler build lambdas that call themselves, as in `[&](this auto&& dfs, int i)`.
//!
//! Editorials use that form of C++23 often, and only GCC 14 and Clang 18 have it. A lambda that is
//! passed itself as its first argument means the same.

use crate::leetcode::curly::{Code, Edit};
use std::ops::Range;

/// A condition for the preprocessor. Clang 18 has the form, but not its macro.
pub const HAS_EXPLICIT_THIS: &str =
    "defined(__cpp_explicit_this_parameter) || __clang_major__ >= 18 && __cplusplus > 202002L";
/// Only so many lambdas are rewritten. That keeps a huge source quick.
const MAX_LAMBDAS: usize = 200;

/// The edits that pass each such lambda to itself.
pub fn replaced(code: &Code) -> Vec<Edit> {
    let is_explicit_this = |&at: &usize| {
        code.words[at..].starts_with(&["]", "(", "this"])
            && matches!(code.at(at + 3), "auto" | "const")
    };
    let lambdas = (0..code.words.len()).filter(is_explicit_this).take(MAX_LAMBDAS);
    lambdas.filter_map(|captures_end| edits_of_lambda(code, captures_end)).flatten().collect()
}

fn edits_of_lambda(code: &Code, captures_end: usize) -> Option<Vec<Edit>> {
    let parameters = code.inside(captures_end + 1);
    let first_end = parameters.clone().find(|&at| code.at(at) == ",").unwrap_or(parameters.end);
    let body = code.outer(parameters.end + 1..usize::MAX).find(|&at| code.at(at) == "{")?;
    let body = code.inside(body);
    let mut edits = pass_itself(code, code.at(first_end - 1), body.clone());
    edits.push((code.bytes(captures_end + 2..captures_end + 3), String::new()));

    let captures_start = code.words[..captures_end].iter().rposition(|word| *word == "[")?;
    if let [.., variable, "="] = code.words[..captures_start] {
        edits.extend(pass_itself(code, variable, body.end..code.end_of_block(body.end + 1)?));
    }
    Some(edits)
}

/// An edit for each call of `name` among `words`, which makes `name` its first argument.
fn pass_itself(code: &Code, name: &str, words: Range<usize>) -> Vec<Edit> {
    let is_call = |&at: &usize| {
        let is_member = matches!(code.words[..at], [.., "."] | [.., "-", ">"] | [.., ":", ":"]);
        code.at(at) == name && code.at(at + 1) == "(" && !is_member
    };
    let edit = |at: usize| {
        let comma = if code.at(at + 2) == ")" { "" } else { "," };
        (code.bytes(at + 1..at + 2), format!("({name}{comma}"))
    };
    (words.start..words.end.min(code.words.len())).filter(is_call).map(edit).collect()
}
