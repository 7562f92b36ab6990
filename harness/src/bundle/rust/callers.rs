//! Finds which crates call each exported macro.
//!
//! A macro is expanded in the crate that calls it. So a `cfg!(feature = "…")` or a `crate::` in its
//! body is about that crate, and not about the one that defines it. One file has one copy of the
//! macro, so it is refused if it would mean different things to two of its callers.

use super::cfg::{condition_at, holds};
use super::library::Library;
use super::modules::{Crate, ForeignExpansion};
use super::packages::SOLUTIONS;
use crate::base::paths::shown;
use crate::base::rust_syntax::Syntax;
use crate::base::text::line_at;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// A crate of the bundle, and the macros that are expanded in it.
struct Caller<'a> {
    source: &'a Crate,
    /// The module that the crate becomes, or `None` for the solution.
    module: Option<&'a String>,
    macros: HashSet<&'a str>,
}

/// Records in each library which of its macros are expanded in another crate.
pub fn find_callers(libraries: &mut BTreeMap<usize, Library>, solution: &Crate) -> Result<()> {
    // `solutions` is the solution's own package, so it has the same features.
    if libraries.keys().all(|&package| package == SOLUTIONS) {
        return Ok(());
    }
    let callers = callers(libraries, solution);
    let mut found = Vec::new();
    for (&package, library) in libraries.iter().filter(|(package, _)| **package != SOLUTIONS) {
        for node in library.exported() {
            if let Some(expansion) = foreign_expansion(library, node, &callers)? {
                found.push((package, expansion));
            }
        }
    }
    for (package, expansion) in found {
        libraries
            .entry(package)
            .and_modify(|library| library.source.called_elsewhere.push(expansion));
    }
    Ok(())
}

/// The words in `tokens` that are called as macros, or imported under another name.
fn called_names(syntax: &Syntax, tokens: Range<usize>) -> impl Iterator<Item = &str> {
    let is_use = move |&index: &usize| syntax.is_call(index) || syntax.at(index + 1) == "as";
    tokens.filter(is_use).map(|index| syntax.at(index))
}

fn callers<'a>(libraries: &'a BTreeMap<usize, Library>, solution: &'a Crate) -> Vec<Caller<'a>> {
    let in_solution = solution.code(|_| true).flat_map(|(file, code)| called_names(file, code));
    let mut callers =
        vec![Caller { source: solution, module: None, macros: in_solution.collect() }];
    let mut definitions = Vec::new();
    for library in libraries.values() {
        let source = &library.source;
        let exported: HashSet<usize> = library.exported().collect();
        let code = source.code(|node| library.kept[node] && !exported.contains(&node));
        let macros = code.flat_map(|(file, code)| called_names(file, code)).collect();
        callers.push(Caller { source, module: Some(&library.module), macros });
        for &node in &exported {
            let body = called_names(source.syntax(node), source.nodes[node].item.tokens.clone());
            definitions.push((source.name(node), Vec::from_iter(body)));
        }
    }
    // A macro that an exported macro calls is expanded wherever that one is.
    for caller in &mut callers {
        let mut count = 0;
        while count < caller.macros.len() {
            count = caller.macros.len();
            for (name, called) in &definitions {
                if caller.macros.contains(name) {
                    caller.macros.extend(called);
                }
            }
        }
    }
    callers
}

/// Where the macro at `node` is expanded, unless that is in its own crate or nowhere.
fn foreign_expansion(
    library: &Library,
    node: usize,
    callers: &[Caller],
) -> Result<Option<ForeignExpansion>> {
    let source = &library.source;
    let syntax = source.syntax(node);
    let name = source.name(node);
    let mut callers = callers.iter().filter(|caller| caller.macros.contains(name));
    let Some(first) = callers.next() else { return Ok(None) };
    let item = &source.nodes[node].item;
    for token in item.keyword..item.tokens.end {
        let value_in = |caller: &Caller| {
            condition_at(syntax, token).map(|test| holds(syntax, test, &caller.source.package.cfgs))
        };
        ensure!(
            callers.clone().all(|other| value_in(other) == value_in(first)),
            "{}:{}: the macro `{name}` asks for a feature of whichever crate calls it, and its \
             callers differ, so one file cannot hold it\n  help: put the `#[cfg]` outside, on two \
             definitions of the macro",
            shown(&source.files[source.nodes[node].file].path),
            line_at(&syntax.text, syntax.bytes(token..token).start)
        );
    }
    let is_foreign = first.module != Some(&library.module);
    Ok(is_foreign.then(|| ForeignExpansion {
        node,
        cfgs: first.source.package.cfgs.clone(),
        module: first.module.cloned(),
    }))
}
