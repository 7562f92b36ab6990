//! Joins a Rust solution, its modules and the crates that it uses into one file.
//!
//! The solution's first file comes first and keeps its line numbers, so that a judge's messages
//! match what the user sees. Its `mod` files follow, and then each inlined crate, as a module.
//! Every path and macro call is rewritten so that it means what it did under cargo.
//!
//! Joining works on tokens and runs no compiler, because every `check` does it:
//!
//! 1. [`modules`] loads the files and items of each crate.
//! 2. [`reach`] marks the items of the libraries that the solution may use, going by names.
//!    [`callers`] finds the crate in which each exported macro is expanded.
//! 3. [`scope`], [`library`] and [`fastout`] collect edits, which [`writer`] applies as it copies.
//!
//! A file for a judge then goes through the compiler: [`fixes`] repairs code from older editions,
//! and [`prune`] cuts what is dead.
//!
//! A crate that declares its modules through a macro, as `libc` does, cannot be joined.

mod callers;
mod cfg;
mod cuts;
pub mod diagnostic;
mod embed;
mod fastout;
pub mod fixes;
mod library;
mod modules;
mod notice;
pub mod packages;
mod paths;
pub mod prune;
mod reach;
mod scope;
mod shadowing;
pub mod strip;
mod writer;

use super::assembly::Assembly;
use crate::base::files::read_source;
use crate::base::rust_syntax::Syntax;
use anyhow::Result;
use library::Library;
use modules::Crate;
use packages::{CargoPackage, NamedPackage, SOLUTIONS, crates_in_scope};
use reach::mark_used;
use scope::{CrateBinding, CrateScope};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use writer::CrateWriter;

/// Which crates become part of the file.
#[derive(Clone)]
pub struct JoinPlan<'a> {
    pub packages: &'a [CargoPackage],
    /// For each package, whether it is copied into the file.
    pub inlined: Vec<bool>,
    /// Whether every item of a library is kept, for when its used parts cannot be found by name.
    pub keeps_all: bool,
    /// Whether the crates that stay outside get their real names, as on a judge, instead of the
    /// names that the user's manifest gives them.
    pub is_for_judge: bool,
}

impl<'a> JoinPlan<'a> {
    /// Plans to inline each package that `is_inlined` selects by index, where that is possible.
    pub fn new(packages: &'a [CargoPackage], is_inlined: impl Fn(usize) -> bool) -> JoinPlan<'a> {
        let can_inline = |index: usize| packages[index].obstacle.is_none() || index == SOLUTIONS;
        let inlined =
            (0..packages.len()).map(|index| can_inline(index) && is_inlined(index)).collect();
        JoinPlan { packages, inlined, keeps_all: false, is_for_judge: false }
    }

    /// Loads the libraries that `solution` may reach, keyed by the index of their package.
    fn load_libraries(
        &self,
        solution: &Crate,
        named: &[NamedPackage],
    ) -> Result<BTreeMap<usize, Library>> {
        let reached = |source: &Crate, named: &[NamedPackage]| -> Vec<NamedPackage> {
            let roots = path_roots(source.code(|_| true));
            named
                .iter()
                .filter(|(name, index)| self.inlined[*index] && roots.contains(name))
                .cloned()
                .collect()
        };
        // A library's module must not clash with a name at the solution's root.
        let mut taken: BTreeSet<String> = solution
            .roots
            .clone()
            .filter(|&node| matches!(solution.kind(node), "mod" | "struct" | "enum" | "type"))
            .map(|node| solution.name(node).to_string())
            .collect();
        let mut libraries = BTreeMap::new();
        let mut unread = reached(solution, named);
        while !unread.is_empty() {
            let (mut module, index) = unread.remove(0);
            let package = &self.packages[index];
            if libraries.contains_key(&index) {
                continue;
            }
            let names_another_package = |module: &String| {
                named.iter().any(|(name, other)| name == module && *other != index)
            };
            while names_another_package(&module) || !taken.insert(module.clone()) {
                module.push('_');
            }
            let source = Crate::load(&package.root, read_source(&package.root)?, package)?;
            if !package.dependencies.is_empty() {
                unread.extend(reached(&source, &package.dependencies));
            }
            libraries
                .insert(index, Library { module, kept: vec![false; source.nodes.len()], source });
        }
        Ok(libraries)
    }

    /// Says what each of the `named` crates is in the bundle.
    fn scope(&self, named: &[NamedPackage], libraries: &BTreeMap<usize, Library>) -> CrateScope {
        let target = |(name, index): &NamedPackage| match libraries.get(index) {
            Some(library) => {
                CrateBinding::Module { name: library.module.clone(), macros: library.macros() }
            }
            None if self.is_for_judge => {
                CrateBinding::Crate(self.packages[*index].crate_name.clone())
            }
            None => CrateBinding::Crate(name.clone()),
        };
        named.iter().map(|entry| (entry.0.clone(), target(entry))).collect()
    }
}

/// Joins the solution at `path`, whose first file contains `text`. Returns the bundle, and the
/// words in it that could be the names of crates.
pub fn bundle(path: &Path, text: String, plan: &JoinPlan) -> Result<(Assembly, BTreeSet<String>)> {
    let solution = Crate::load(path, text, &plan.packages[SOLUTIONS])?;
    let mut named = crates_in_scope(plan.packages);
    // A module of the solution hides a crate of the same name.
    named.retain(|(name, _)| {
        !(0..solution.nodes.len())
            .any(|node| solution.kind(node) == "mod" && solution.name(node) == name)
    });
    let mut libraries = plan.load_libraries(&solution, &named)?;
    mark_used(libraries.values_mut().collect(), &solution, plan.keeps_all);
    callers::find_callers(&mut libraries, &solution)?;

    let mut out = Assembly::default();
    let mut writer = CrateWriter::new(&solution);
    writer.redirect_crate_names(plan.scope(&named, &libraries), None);
    let links_proconio =
        named.iter().any(|(name, index)| name == "proconio" && !plan.inlined[*index]);
    if plan.is_for_judge && !links_proconio {
        writer.buffer_output();
    }
    let redefined = shadowing::redefined_macros(&solution);
    // A module that is moved to the end would see macros that were defined after it.
    let moved = if redefined.is_empty() { writer.move_root_modules() } else { Vec::new() };
    writer.write_file(0, &mut out);
    for module in moved {
        writer.write_moved(module, &mut out);
    }
    solution.data_files.iter().for_each(|path| _ = out.file_index(path));
    out.start_library();
    let mut roots = path_roots(solution.code(|_| true));
    let macros: Vec<String> = libraries.values().flat_map(Library::macros).collect();
    for library in libraries.values() {
        let mut scope = plan.scope(&library.source.package.dependencies, &libraries);
        // Only a crate's root can declare `alloc`, and `std` re-exports all of it.
        scope.entry("alloc".to_string()).or_insert(CrateBinding::Crate("std".to_string()));
        library.write(scope, &macros, &shadowing::restoring_lines(&redefined), &mut out);
        roots.extend(path_roots(library.source.code(|node| library.kept[node])));
    }
    Ok((out, roots))
}

/// The first word of each path in `code`.
fn path_roots<'a>(code: impl Iterator<Item = (&'a Syntax, Range<usize>)>) -> BTreeSet<String> {
    let words = code.flat_map(|(syntax, tokens)| {
        paths::path_starts(syntax, tokens).into_iter().map(|start| syntax.at(start.index))
    });
    words.collect::<BTreeSet<&str>>().into_iter().map(str::to_string).collect()
}

/// Returns the words in `text` that could be the names of crates.
pub fn possible_crate_names(text: &str) -> BTreeSet<String> {
    let syntax = Syntax::new(text.to_string());
    let mut roots = path_roots([(&syntax, syntax.all())].into_iter());
    for index in syntax.all().filter(|&index| syntax.at(index) == "mod") {
        roots.remove(syntax.at(index + 1));
    }
    roots
}
