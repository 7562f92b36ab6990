//! Takes out of a bundle's libraries whatever the compiler finds unused.
//!
//! Each round cuts what it warns of, and then what only served that, such as an `impl` for a type
//! that is gone. Any other error shows that a name is needed after all, and the round starts over.

use super::cuts::{Cut, Cuts};
use super::diagnostic::{Diagnostic, words_in};
use super::library::HEADING;
use crate::base::rust_syntax::Syntax;
use crate::base::text::spliced;
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;

/// Stands for [`HEADING`] while the compiler is asked.
const TELLING: &str = "#[warn(warnings, dead_code, unused_imports, unused_macros)]";
const MAX_RUNS: usize = 60;

/// Runs the compiler on a text. All that is outside the libraries has to count as used.
pub type Ask<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<Diagnostic>>;

/// `text` is the libraries, which go between `before` and `after`.
pub fn pruned(text: &str, [before, after]: [&str; 2], ask: Ask) -> Result<String> {
    let whole = Syntax::new([before, &text.replace(HEADING, TELLING), after].concat());
    let margins = [before.len(), after.len()];
    let mut pruner = Pruner { ask, margins, runs: 0, needed: HashSet::new() };
    pruner.needed = pruner.cuts(&whole).conditional_words();
    let whole = pruner.compile(whole)?;
    let mut best = pruner.exhaust(whole)?;
    if let Some(freed) = pruner.free_types(&best.syntax)? {
        best = pruner.exhaust(freed)?;
    }
    let library = &best.syntax.text[pruner.library(&best.syntax)];
    Ok(tidy(&Syntax::new(library.replace(TELLING, HEADING))))
}

/// A whole file, and what the compiler says of it.
struct Trial {
    syntax: Syntax,
    said: Vec<Diagnostic>,
}

impl Trial {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.said.iter().filter(|it| it.is_error)
    }

    fn compiles(&self) -> bool {
        self.errors().next().is_none()
    }

    /// The words that its errors quote or point at.
    fn missed(&self) -> HashSet<String> {
        let places = self.errors().flat_map(|error| &error.places);
        let words = places.map(|bytes| self.syntax.at(self.syntax.token_at(bytes.start)));
        self.errors().flat_map(Diagnostic::names).chain(words).map(str::to_string).collect()
    }
}

struct Pruner<'a> {
    ask: Ask<'a>,
    /// The lengths of what comes before and after the libraries.
    margins: [usize; 2],
    runs: usize,
    needed: HashSet<String>,
}

impl Pruner<'_> {
    fn library(&self, syntax: &Syntax) -> Range<usize> {
        self.margins[0]..syntax.text.len() - self.margins[1]
    }

    fn cuts<'a>(&self, syntax: &'a Syntax) -> Cuts<'a> {
        Cuts::new(syntax, self.library(syntax))
    }

    fn compile(&mut self, syntax: Syntax) -> Result<Trial> {
        self.runs += 1;
        Ok(Trial { said: (self.ask)(&syntax.text)?, syntax })
    }

    /// Cuts until nothing more can go.
    fn exhaust(&mut self, mut best: Trial) -> Result<Trial> {
        while self.runs < MAX_RUNS && best.compiles() {
            let mut cuts = self.cuts(&best.syntax).unused(&best.said);
            spare(&mut cuts, &mut self.needed);
            let cut = self.swept(&best.syntax, cuts);
            if cut.text == best.syntax.text {
                break;
            }
            let mut trial = self.compile(cut)?;
            let mut orphaned = Vec::new();
            while let orphans = self.cuts(&trial.syntax).orphans(&trial.said)
                && !orphans.is_empty()
            {
                orphaned.extend(orphans.iter().map(|cut| cut.names.clone()));
                let cut = self.swept(&trial.syntax, orphans);
                trial = self.compile(cut)?;
            }
            if trial.compiles() {
                best = trial;
                continue;
            }
            // A macro's call that wrote what is missed needs all that it was given.
            let mut missed = trial.missed();
            orphaned.retain(|names| names.iter().any(|name| missed.contains(name)));
            missed.extend(orphaned.concat());
            if missed.is_subset(&self.needed) {
                break;
            }
            self.needed.extend(missed);
        }
        Ok(best)
    }

    /// Makes the cuts, and then those of what they leave empty.
    fn swept(&mut self, syntax: &Syntax, mut cuts: Vec<Cut>) -> Syntax {
        let mut syntax = without(syntax, &cuts);
        loop {
            cuts = self.cuts(&syntax).empty();
            spare(&mut cuts, &mut self.needed);
            if cuts.is_empty() {
                return syntax;
            }
            syntax = without(&syntax, &cuts);
        }
    }

    /// Some `impl`s make the compiler hold their type to be used. They go if, without them, no
    /// such value is ever made: cutting any others could change which method a call means.
    fn free_types(&mut self, syntax: &Syntax) -> Result<Option<Trial>> {
        let mut cuts = self.cuts(syntax).rooted_impls();
        cuts.retain(|cut| !self.needed.contains(&cut.names[0]));
        while !cuts.is_empty() && self.runs < MAX_RUNS {
            let trial = self.compile(without(syntax, &cuts))?;
            let count = cuts.len();
            let is_missed = |name: &str| {
                let mut words = trial.errors().flat_map(|error| words_in(&error.rendered));
                words.any(|word| word == name)
            };
            let is_unmade = |name: &str| {
                let mut dead = trial.said.iter().filter(|it| it.code == "dead_code");
                dead.any(|it| it.message == format!("struct `{name}` is never constructed"))
            };
            cuts.retain(|cut| match trial.compiles() {
                true => is_unmade(&cut.names[0]),
                false => !is_missed(&cut.names[0]),
            });
            if cuts.len() == count {
                return Ok(trial.compiles().then_some(trial));
            }
        }
        Ok(None)
    }
}

fn without(syntax: &Syntax, cuts: &[Cut]) -> Syntax {
    let edits = cuts.iter().map(|cut| (cut.bytes.clone(), String::new()));
    Syntax::new(spliced(&syntax.text, edits.collect()))
}

/// Drops the cuts of what is needed, whose own words are then needed too.
fn spare(cuts: &mut Vec<Cut>, needed: &mut HashSet<String>) {
    while let Some(index) = cuts.iter().position(|cut| {
        cut.names.iter().any(|name| needed.contains(name))
            && cut.owner.iter().all(|owner| needed.contains(owner))
    }) {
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
