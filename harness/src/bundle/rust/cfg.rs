//! Evaluates `cfg` conditions as far as cargo decides them.
//!
//! A condition that depends on the judge's machine, such as `unix`, is left as it is written.

use crate::base::rust_syntax::{Item, Syntax};
use std::ops::Range;

/// The options that are never set where a solution is judged, unless cargo lists them.
const UNSET: [&str; 8] = ["feature", "test", "doc", "doctest", "docsrs", "miri", "clippy", "false"];
const MAX_NESTING: usize = 32;

/// Evaluates the condition in `tokens`, given that the options `cfgs` are set. Returns `None` if
/// the result depends on the judge.
pub fn holds(syntax: &Syntax, tokens: Range<usize>, cfgs: &[String]) -> Option<bool> {
    decide(syntax, tokens, cfgs, 0)
}

fn decide(syntax: &Syntax, tokens: Range<usize>, cfgs: &[String], depth: usize) -> Option<bool> {
    let word = syntax.at(tokens.start);
    if syntax.at(tokens.start + 1) != "(" {
        let is_set = word == "true" || cfgs.contains(&syntax.joined(tokens));
        return (is_set || UNSET.contains(&word)).then_some(is_set);
    }
    let parts = syntax.separated(syntax.inside(tokens.start + 1)).into_iter();
    if depth >= MAX_NESTING {
        return None;
    }
    let parts: Vec<Option<bool>> =
        parts.map(|part| decide(syntax, part, cfgs, depth + 1)).collect();
    match word {
        "not" => parts.first()?.map(|value| !value),
        "any" if parts.contains(&Some(true)) => Some(true),
        "all" if parts.contains(&Some(false)) => Some(false),
        "all" | "any" if !parts.contains(&None) => Some(word == "all"),
        _ => None,
    }
}

/// The condition of the `cfg(…)`, `cfg_attr(…)` or `cfg!(…)` that starts at `index`.
pub fn condition_at(syntax: &Syntax, index: usize) -> Option<Range<usize>> {
    if !matches!(syntax.at(index), "cfg" | "cfg_attr") {
        return None;
    }
    let opener = index + 1 + usize::from(syntax.at(index + 1) == "!");
    if syntax.at(opener) != "(" {
        return None;
    }
    syntax.separated(syntax.inside(opener)).into_iter().next()
}

/// Whether the item is a test, or has a `cfg` that does not hold.
pub fn is_off(syntax: &Syntax, item: &Item, cfgs: &[String]) -> bool {
    item.attributes.iter().map(|tokens| tokens.start + 2).any(|index| match syntax.at(index) {
        "test" | "bench" => true,
        "cfg" => condition_at(syntax, index)
            .is_some_and(|condition| holds(syntax, condition, cfgs) == Some(false)),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_condition_is_decided_only_if_the_judge_has_no_say() {
        let cfgs = ["feature=\"on\"".to_string(), "scripted".to_string()];
        for (text, expected) in [
            ("feature = \"on\"", Some(true)),
            ("not(feature = \"off\")", Some(true)),
            ("all(scripted, not(test),)", Some(true)),
            ("any(unix, scripted)", Some(true)),
            ("all(unix, test)", Some(false)),
            ("any()", Some(false)),
            ("all(unix, scripted)", None),
            ("not(ONLINE_JUDGE)", None),
        ] {
            let syntax = Syntax::new(text.to_string());
            assert_eq!(holds(&syntax, syntax.all(), &cfgs), expected, "{text}");
        }
    }
}
