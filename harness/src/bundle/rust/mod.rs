//! Joins a Rust solution, its modules and the crates that it uses into one file.

mod cfg;
mod cuts;
pub mod diagnostic;
mod embed;
mod fastout;
mod library;
pub mod mend;
mod modules;
mod notice;
pub mod packages;
mod paths;
pub mod prune;
mod reach;
mod scope;
pub mod strip;
mod writer;

use super::assembly::Assembly;
use crate::base::files::read_source;
use crate::base::rust_syntax::Syntax;
use anyhow::Result;
use library::Library;
use modules::Crate;
use packages::{OWN, Package, in_scope};
use reach::mark_used;
use scope::{Scope, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use writer::Writer;

/// Which crates become part of the file.
#[derive(Clone)]
pub struct Joining<'a> {
    pub packages: &'a [Package],
    pub inlined: Vec<bool>,
    /// Every item goes in, for a library whose parts cannot be told by their names.
    pub keeps_all: bool,
    /// The other crates go by their own names, as on a judge, and not by the user's.
    pub is_for_judge: bool,
}

impl<'a> Joining<'a> {
    pub fn of(packages: &'a [Package], is_inlined: impl Fn(usize) -> bool) -> Joining<'a> {
        let can_be = |index: usize| packages[index].obstacle.is_none() || index == OWN;
        let inlined = (0..packages.len()).map(|index| can_be(index) && is_inlined(index)).collect();
        Joining { packages, inlined, keeps_all: false, is_for_judge: false }
    }

    /// The libraries that `solution` may reach, by the index of their package.
    fn load(
        &self,
        solution: &Crate,
        named: &[(String, usize)],
    ) -> Result<BTreeMap<usize, Library>> {
        let reached = |source: &Crate, named: &[(String, usize)]| -> Vec<(String, usize)> {
            let roots = path_roots(source.code(|_| true));
            named
                .iter()
                .filter(|(name, it)| self.inlined[*it] && roots.contains(name))
                .cloned()
                .collect()
        };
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
            let is_anothers =
                |module: &String| named.iter().any(|it| it.0 == *module && it.1 != index);
            while is_anothers(&module) || !taken.insert(module.clone()) {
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

    fn scope(&self, named: &[(String, usize)], libraries: &BTreeMap<usize, Library>) -> Scope {
        let target = |(name, index): &(String, usize)| match libraries.get(index) {
            Some(library) => {
                Target::Module { name: library.module.clone(), macros: library.macros() }
            }
            None if self.is_for_judge => Target::Crate(self.packages[*index].crate_name.clone()),
            None => Target::Crate(name.clone()),
        };
        named.iter().map(|entry| (entry.0.clone(), target(entry))).collect()
    }
}

/// The bundle, and the words in it that could be the names of crates.
pub fn bundle(
    path: &Path,
    text: String,
    joining: &Joining,
) -> Result<(Assembly, BTreeSet<String>)> {
    let solution = Crate::load(path, text, &joining.packages[OWN])?;
    let mut named = in_scope(joining.packages);
    named.retain(|(name, _)| {
        !(0..solution.nodes.len())
            .any(|node| solution.kind(node) == "mod" && solution.name(node) == name)
    });
    let mut libraries = joining.load(&solution, &named)?;
    mark_used(libraries.values_mut().collect(), &solution, joining.keeps_all);

    let mut out = Assembly::default();
    let mut writer = Writer::new(&solution);
    writer.point_at_crates(joining.scope(&named, &libraries), None);
    let is_linked =
        |(name, index): &(String, usize)| name == "proconio" && !joining.inlined[*index];
    if joining.is_for_judge && !named.iter().any(is_linked) {
        writer.buffer_output();
    }
    let moved = writer.move_root_modules();
    writer.write_file(0, &mut out);
    for module in moved {
        writer.write_moved(module, &mut out);
    }
    solution.data.iter().for_each(|path| _ = out.file_index(path));
    out.start_library();
    let mut roots = path_roots(solution.code(|_| true));
    let macros: Vec<String> = libraries.values().flat_map(Library::macros).collect();
    for library in libraries.values() {
        let mut scope = joining.scope(&library.source.package.dependencies, &libraries);
        // Only a crate's root can declare `alloc`, and `std` has all of it.
        scope.entry("alloc".to_string()).or_insert(Target::Crate("std".to_string()));
        library.write(scope, &macros, &mut out);
        roots.extend(path_roots(library.source.code(|node| library.kept[node])));
    }
    Ok((out, roots))
}

fn path_roots<'a>(code: impl Iterator<Item = (&'a Syntax, Range<usize>)>) -> BTreeSet<String> {
    let words = code.flat_map(|(syntax, tokens)| {
        paths::starts(syntax, tokens).into_iter().map(|start| syntax.at(start.index))
    });
    words.collect::<BTreeSet<&str>>().into_iter().map(str::to_string).collect()
}

/// The words in `text` that could be the names of crates.
pub fn roots_in(text: &str) -> BTreeSet<String> {
    let syntax = Syntax::new(text.to_string());
    let mut roots = path_roots([(&syntax, syntax.all())].into_iter());
    for index in syntax.all().filter(|&index| syntax.at(index) == "mod") {
        roots.remove(syntax.at(index + 1));
    }
    roots
}
