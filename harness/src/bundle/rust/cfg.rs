//! The conditions that cargo decides. Those that the judge decides stay as they are written.

use super::writer::Writer;
use crate::base::rust_syntax::{Item, Syntax};
use std::ops::Range;

/// Never set where a solution is judged, unless cargo lists them.
const UNSET: [&str; 8] = ["feature", "test", "doc", "doctest", "docsrs", "miri", "clippy", "false"];
const MAX_NESTING: usize = 32;

/// Whether the condition in `tokens` holds with `cfgs`; `None` if that depends on the judge.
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
    let parts: Vec<Option<bool>> = (depth < MAX_NESTING)
        .then(|| parts.map(|part| decide(syntax, part, cfgs, depth + 1)).collect())?;
    match word {
        "not" => parts.first()?.map(|value| !value),
        "all" | "any" if parts.contains(&Some(word == "any")) => Some(word == "any"),
        "all" | "any" if !parts.contains(&None) => Some(word == "all"),
        _ => None,
    }
}

/// The condition of the `cfg(…)`, `cfg_attr(…)` or `cfg!(…)` that starts at `index`.
pub fn condition_at(syntax: &Syntax, index: usize) -> Option<Range<usize>> {
    matches!(syntax.at(index), "cfg" | "cfg_attr").then_some(())?;
    let opener = index + 1 + usize::from(syntax.at(index + 1) == "!");
    (syntax.at(opener) == "(").then(|| syntax.separated(syntax.inside(opener)))?.into_iter().next()
}

/// Whether the item is a test, or has a `cfg` that does not hold.
pub fn is_off(syntax: &Syntax, item: &Item, cfgs: &[String]) -> bool {
    item.attributes.iter().map(|tokens| tokens.start + 2).any(|index| match syntax.at(index) {
        "test" | "bench" => true,
        "cfg" => condition_at(syntax, index).and_then(|it| holds(syntax, it, cfgs)) == Some(false),
        _ => false,
    })
}

impl Writer<'_> {
    /// Writes what cargo sets as `all()`, which holds on a judge too.
    pub fn settle_conditions(&mut self, cfgs: &[String]) {
        let source = self.source;
        for (file, syntax) in source.syntaxes().filter(|_| !cfgs.is_empty()) {
            for index in syntax.all().filter_map(|index| condition_at(syntax, index)).flatten() {
                let tokens = index..index + if syntax.at(index + 1) == "=" { 3 } else { 1 };
                if cfgs.contains(&syntax.joined(tokens.clone())) {
                    self.replace(file, tokens, "all()");
                }
            }
        }
    }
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
