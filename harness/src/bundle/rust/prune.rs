//! Takes out of a bundle's libraries whatever the compiler finds unused.
//!
//! Each round cuts what it warns of, and then what only served that, such as an `impl` for a type
//! that is gone. Any other error shows that a name is needed after all, and the round starts over.

use super::cuts::{Cut, Cuts};
use super::diagnostic::Diagnostic;
use super::library::HEADING;
use crate::rust_syntax::Syntax;
use crate::text::spliced;
use anyhow::Result;
use std::collections::HashSet;

/// Stands for [`HEADING`] while the compiler is asked.
const TELLING: &str = "#[warn(warnings, dead_code, unused_imports, unused_macros)]";
const MAX_RUNS: usize = 60;

/// Runs the compiler on a text. All that is outside the libraries has to count as used.
pub type Ask<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<Diagnostic>>;

/// `text` is the libraries, which go between `before` and `after`.
pub fn pruned(text: &str, [before, after]: [&str; 2], ask: Ask) -> Result<String> {
    let whole = |library: &str| Syntax::new([before, library, after].concat());
    let bounds = |syntax: &Syntax| before.len()..syntax.text.len() - after.len();
    let mut good = whole(&text.replace(HEADING, TELLING));
    let (mut warnings, mut runs) = (ask(&good.text)?, 1);
    let mut needed: HashSet<String> = Cuts::new(&good, bounds(&good)).conditional_words();
    while runs < MAX_RUNS && !warnings.iter().any(|it| it.is_error) {
        let mut cuts = Cuts::new(&good, bounds(&good)).unused(&warnings);
        spare(&mut cuts, &mut needed);
        let mut trial = Syntax::new(good.text.clone());
        let said = loop {
            let mut has_changed = false;
            loop {
                has_changed |= !cuts.is_empty();
                let edits = cuts.drain(..).map(|cut| (cut.bytes, String::new()));
                trial = Syntax::new(spliced(&trial.text, edits.collect()));
                cuts = Cuts::new(&trial, bounds(&trial)).empty();
                spare(&mut cuts, &mut needed);
                if cuts.is_empty() {
                    break;
                }
            }
            if !has_changed {
                break None;
            }
            let said = ask(&trial.text)?;
            runs += 1;
            cuts = Cuts::new(&trial, bounds(&trial)).orphans(&said);
            if cuts.is_empty() {
                break Some(said);
            }
        };
        let Some(said) = said else { break };
        if !said.iter().any(|it| it.is_error) {
            (good, warnings) = (trial, said);
            continue;
        }
        let known = needed.len();
        for error in said.iter().filter(|it| it.is_error) {
            needed.extend(error.names().map(str::to_string));
            let words = error.places.iter().map(|bytes| trial.at(trial.token_at(bytes.start)));
            needed.extend(words.map(str::to_string));
        }
        if needed.len() == known {
            break;
        }
    }
    Ok(tidy(&Syntax::new(good.text[bounds(&good)].replace(TELLING, HEADING))))
}

/// Drops the cuts of what is needed, whose own words are then needed too.
fn spare(cuts: &mut Vec<Cut>, needed: &mut HashSet<String>) {
    while let Some(index) =
        cuts.iter().position(|cut| cut.names.iter().any(|name| needed.contains(name)))
    {
        needed.extend(cuts.swap_remove(index).words);
    }
}

/// Without the blank lines that cutting has left: two in a row, or one at a brace.
fn tidy(syntax: &Syntax) -> String {
    let mut edits = Vec::new();
    for index in 1..syntax.all().end {
        let gap = syntax.bytes(index - 1..index).end..syntax.bytes(index..index).start;
        let text = &syntax.text[gap.clone()];
        let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
        let is_blank = |line: &str| line.ends_with('\n') && line.trim().is_empty();
        let is_at_brace = syntax.before(index, 1) == "{" || syntax.at(index) == "}";
        let mut place = 0;
        lines.dedup_by(|line, above| {
            place += 1;
            is_blank(line) && (is_at_brace || (is_blank(above) && place > 1))
        });
        edits.push((gap, lines.concat()));
    }
    spliced(&syntax.text, edits)
}
