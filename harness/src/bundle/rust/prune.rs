//! Removes from a bundle's libraries whatever the compiler finds unused.
//!
//! Only the libraries change, and a round of cuts is kept only if the file still compiles. So the
//! result compiles whenever the input does. At worst, it holds some code that is not used.
//!
//! Each round cuts what the compiler warns of, then whatever is left empty, and then the *orphans*
//! that depended on it, such as an `impl` for a type that is gone. Any other error shows that a
//! name is needed after all. That name is remembered, and the round starts over.
//!
//! This takes one to three seconds for a contest library, and about 15 for `itertools`. So only a
//! file for a judge is pruned, and the caller caches the result. A type whose `impl`s a macro
//! writes may stay although it is unused, which is why `num` is hardly pruned at all.

use super::cuts::{Cut, CutFinder};
use super::diagnostic::{Diagnostic, words_in};
use super::library::HEADING;
use crate::base::rust_syntax::Syntax;
use crate::base::text::spliced;
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;

/// Replaces [`HEADING`] during pruning, so that the compiler warns about the libraries.
const WARNING_HEADING: &str = "#[warn(warnings, dead_code, unused_imports, unused_macros)]";
/// No new round starts after this many runs of the compiler.
const MAX_RUNS: usize = 60;

/// Runs the compiler on a text. It must count everything outside the libraries as used.
pub type RunCompiler<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<Diagnostic>>;

/// Prunes the libraries in `text`, which stand between `before` and `after` in the whole file.
pub fn prune_libraries(
    text: &str,
    [before, after]: [&str; 2],
    run_compiler: RunCompiler,
) -> Result<String> {
    let whole = Syntax::new([before, &text.replace(HEADING, WARNING_HEADING), after].concat());
    let margins = [before.len(), after.len()];
    let mut pruner = Pruner { run_compiler, margins, runs: 0, needed: HashSet::new() };
    pruner.needed = pruner.cuts(&whole).conditional_words();
    let whole = pruner.compile(whole)?;
    let mut best = pruner.cut_repeatedly(whole)?;
    if let Some(freed) = pruner.cut_impls_of_unused_types(&best.syntax)? {
        best = pruner.cut_repeatedly(freed)?;
    }
    let library = &best.syntax.text[pruner.library(&best.syntax)];
    Ok(remove_blank_lines(&Syntax::new(library.replace(WARNING_HEADING, HEADING))))
}

/// A whole file, with the compiler's messages about it.
struct CheckedFile {
    syntax: Syntax,
    diagnostics: Vec<Diagnostic>,
}

impl CheckedFile {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error)
    }

    fn compiles(&self) -> bool {
        self.errors().next().is_none()
    }

    /// The words that the errors quote or point at.
    fn missing_names(&self) -> HashSet<String> {
        let places = self.errors().flat_map(|error| &error.places);
        let words = places.map(|bytes| self.syntax.at(self.syntax.token_at(bytes.start)));
        self.errors().flat_map(Diagnostic::names).chain(words).map(str::to_string).collect()
    }
}

struct Pruner<'a> {
    run_compiler: RunCompiler<'a>,
    /// The lengths of what comes before and after the libraries.
    margins: [usize; 2],
    runs: usize,
    /// The names that must not be cut.
    needed: HashSet<String>,
}

impl Pruner<'_> {
    /// The bytes of the libraries in a whole file.
    fn library(&self, syntax: &Syntax) -> Range<usize> {
        self.margins[0]..syntax.text.len() - self.margins[1]
    }

    fn cuts<'a>(&self, syntax: &'a Syntax) -> CutFinder<'a> {
        CutFinder::new(syntax, self.library(syntax))
    }

    fn compile(&mut self, syntax: Syntax) -> Result<CheckedFile> {
        self.runs += 1;
        Ok(CheckedFile { diagnostics: (self.run_compiler)(&syntax.text)?, syntax })
    }

    /// Cuts round after round until nothing more can go. Returns the last file that compiled.
    fn cut_repeatedly(&mut self, mut best: CheckedFile) -> Result<CheckedFile> {
        while self.runs < MAX_RUNS && best.compiles() {
            let mut cuts = self.cuts(&best.syntax).unused(&best.diagnostics);
            keep_needed(&mut cuts, &mut self.needed);
            let cut = self.cut_and_sweep(&best.syntax, cuts);
            if cut.text == best.syntax.text {
                break;
            }
            let mut attempt = self.compile(cut)?;
            let mut orphaned = Vec::new();
            while let orphans = self.cuts(&attempt.syntax).orphans(&attempt.diagnostics)
                && !orphans.is_empty()
            {
                orphaned.extend(orphans.iter().map(|cut| cut.names.clone()));
                let cut = self.cut_and_sweep(&attempt.syntax, orphans);
                attempt = self.compile(cut)?;
            }
            if attempt.compiles() {
                best = attempt;
                continue;
            }
            // If a macro call that was cut defined a missing name, all its arguments are needed.
            let mut missed = attempt.missing_names();
            orphaned.retain(|names| names.iter().any(|name| missed.contains(name)));
            missed.extend(orphaned.concat());
            if missed.is_subset(&self.needed) {
                break;
            }
            self.needed.extend(missed);
        }
        Ok(best)
    }

    /// Makes the cuts, and then cuts whatever they leave empty.
    fn cut_and_sweep(&mut self, syntax: &Syntax, mut cuts: Vec<Cut>) -> Syntax {
        let mut syntax = apply_cuts(syntax, &cuts);
        loop {
            cuts = self.cuts(&syntax).empty_items();
            keep_needed(&mut cuts, &mut self.needed);
            if cuts.is_empty() {
                return syntax;
            }
            syntax = apply_cuts(&syntax, &cuts);
        }
    }

    /// Some `impl`s make the compiler count their type as used. This cuts them for each type that
    /// is then never constructed. Cutting any others could change which method a call means.
    fn cut_impls_of_unused_types(&mut self, syntax: &Syntax) -> Result<Option<CheckedFile>> {
        let mut cuts = self.cuts(syntax).impls_that_keep_types();
        cuts.retain(|cut| !self.needed.contains(&cut.names[0]));
        while !cuts.is_empty() && self.runs < MAX_RUNS {
            let attempt = self.compile(apply_cuts(syntax, &cuts))?;
            let count = cuts.len();
            let is_missed = |name: &str| {
                let mut words = attempt.errors().flat_map(|error| words_in(&error.rendered));
                words.any(|word| word == name)
            };
            let is_never_constructed = |name: &str| {
                let mut dead =
                    attempt.diagnostics.iter().filter(|diagnostic| diagnostic.code == "dead_code");
                dead.any(|diagnostic| {
                    diagnostic.message == format!("struct `{name}` is never constructed")
                })
            };
            cuts.retain(|cut| match attempt.compiles() {
                true => is_never_constructed(&cut.names[0]),
                false => !is_missed(&cut.names[0]),
            });
            if cuts.len() == count {
                return Ok(attempt.compiles().then_some(attempt));
            }
        }
        Ok(None)
    }
}

fn apply_cuts(syntax: &Syntax, cuts: &[Cut]) -> Syntax {
    let edits = cuts.iter().map(|cut| (cut.bytes.clone(), String::new()));
    Syntax::new(spliced(&syntax.text, edits.collect()))
}

/// Drops the cuts of needed code. The words in that code then become needed too.
fn keep_needed(cuts: &mut Vec<Cut>, needed: &mut HashSet<String>) {
    while let Some(index) = cuts.iter().position(|cut| {
        cut.names.iter().any(|name| needed.contains(name))
            && cut.owner.iter().all(|owner| needed.contains(owner))
    }) {
        needed.extend(cuts.swap_remove(index).words);
    }
}

/// Removes the blank lines that cutting has left: the second in a row, and any next to a brace.
fn remove_blank_lines(syntax: &Syntax) -> String {
    let mut edits = Vec::new();
    for index in 1..syntax.all().end {
        let gap = syntax.bytes(index - 1..index).end..syntax.bytes(index..index).start;
        let text = &syntax.text[gap.clone()];
        let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
        let is_blank = |line: &str| line.ends_with('\n') && line.trim().is_empty();
        let is_at_brace = syntax.before(index, 1) == "{" || syntax.at(index) == "}";
        let mut line_index = 0;
        lines.dedup_by(|line, above| {
            line_index += 1;
            is_blank(line) && (is_at_brace || (is_blank(above) && line_index > 1))
        });
        edits.push((gap, lines.concat()));
    }
    spliced(&syntax.text, edits)
}
