//! Rewrites the names of crates in paths and macro calls, once those crates are modules of one
//! file.

use super::modules::Crate;
use super::paths::{PathStart, imports_in, path_starts};
use super::writer::CrateWriter;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// What a crate's name refers to in the bundle.
#[derive(Clone)]
pub enum CrateBinding {
    /// A module at the bundle's root, with the macros that it exports.
    Module { name: String, macros: Vec<String> },
    /// A crate that stays outside the bundle, and has this name there.
    Crate(String),
}

/// The crates that one crate can name.
pub type CrateScope = HashMap<String, CrateBinding>;

/// The first words of paths that mean the same everywhere.
const ALWAYS_KNOWN: [&str; 6] = ["self", "super", "crate", "Self", "std", "core"];

/// An `extern crate` item.
struct ExternCrate<'a> {
    node: usize,
    name: &'a str,
    /// The name after `as`, or else the same as `name`.
    alias: &'a str,
    uses_macros: bool,
}

fn extern_crates(source: &Crate) -> impl Iterator<Item = ExternCrate<'_>> {
    (0..source.nodes.len()).filter(|&node| !source.nodes[node].is_off).filter_map(|node| {
        let syntax = source.syntax(node);
        let keyword = source.nodes[node].item.keyword;
        (source.kind(node) == "extern" && syntax.at(keyword + 1) == "crate").then(|| ExternCrate {
            node,
            name: syntax.at(keyword + 2),
            alias: syntax.at(keyword + if syntax.at(keyword + 3) == "as" { 4 } else { 2 }),
            uses_macros: source.attribute(node, "#[macro_use").is_some(),
        })
    })
}

/// The names that hide a crate in `file`: those of its modules, and of what it imports from others.
fn local_names(source: &Crate, file: usize) -> HashSet<&str> {
    let syntax = &source.files[file].syntax;
    let imported = imports_in(syntax, syntax.all())
        .filter(|import| syntax.at(import.path[0]) != syntax.at(import.name))
        .map(|import| syntax.at(import.name));
    let modules = (0..source.nodes.len())
        .filter(|&node| source.nodes[node].file == file && source.kind(node) == "mod")
        .map(|node| source.name(node));
    imported.chain(modules).collect()
}

impl CrateWriter<'_> {
    /// Makes every name of a crate refer to what `scope` says. `module` is the module that this
    /// crate becomes, or `None` for the solution. Returns the lines that must go at the bundle's
    /// root, because only a root may have them.
    pub fn redirect_crate_names(&mut self, mut scope: CrateScope, module: Option<&str>) -> String {
        let mut root_lines = String::new();
        let mut macros = HashMap::new();
        for ExternCrate { node, name, alias, uses_macros } in extern_crates(self.source) {
            let file = self.source.nodes[node].file;
            let item = &self.source.nodes[node].item;
            let is_at_root = self.source.roots.contains(&node);
            let target = scope.get(name).cloned().unwrap_or(CrateBinding::Crate(name.to_string()));
            match &target {
                CrateBinding::Module { name, macros: exported } => {
                    let exported = exported.iter().filter(|_| uses_macros);
                    macros.extend(exported.map(|exported| (exported.clone(), name.clone())));
                    let is_needless =
                        alias == "_" || (module.is_none() && is_at_root && alias == name);
                    let import = format!("pub(crate) use crate::{name} as {alias};");
                    self.replace(file, item.tokens.clone(), if is_needless { "" } else { &import });
                }
                CrateBinding::Crate(real_name) => {
                    if let Some(tokens) = module.and(self.source.attribute(node, "#[macro_use")) {
                        self.replace(file, tokens, "");
                        if !["std", "core", "alloc"].contains(&name) {
                            root_lines +=
                                &format!("#[macro_use]\nextern crate {real_name} as _;\n");
                        }
                    }
                    if real_name != name {
                        let tokens = item.keyword + 2..item.tokens.end - 1;
                        self.replace(file, tokens, format!("{real_name} as {alias}"));
                    }
                }
            }
            let is_known_anyway = module.is_none() && matches!(target, CrateBinding::Crate(_));
            if is_at_root && !is_known_anyway && !ALWAYS_KNOWN.contains(&alias) {
                scope.entry(alias.to_string()).or_insert(target);
            }
        }
        for file in 0..self.source.files.len() {
            self.redirect_paths(file, &scope, module);
        }
        self.redirect_macro_calls(macros);
        root_lines
    }

    fn redirect_paths(&mut self, file: usize, scope: &CrateScope, module: Option<&str>) {
        let source = self.source;
        let syntax = &source.files[file].syntax;
        let nodes = || (0..source.nodes.len()).filter(|&node| source.nodes[node].file == file);
        let local_names = local_names(source, file);
        // Outside these items, the solution's first file is at the bundle's root. It sees the
        // libraries' modules there, so its paths can stay as they are written.
        let nested: Vec<Range<usize>> = nodes()
            .filter(|&node| matches!(source.kind(node), "mod" | "macro_rules"))
            .map(|node| source.nodes[node].item.tokens.clone())
            .collect();
        let is_at_root = |index: usize| {
            module.is_none() && file == 0 && !nested.iter().any(|tokens| tokens.contains(&index))
        };
        // In edition 2015, the path of a `use` starts at the crate's root.
        let module_of_2015 = module.filter(|_| source.package.edition == "2015");
        for PathStart { index, is_in_use, is_global } in path_starts(syntax, syntax.all()) {
            let word = syntax.at(index);
            let tokens = index - 2 * usize::from(is_global)..index + 1;
            let is_declared = syntax.before(index, 1) == "crate";
            match scope.get(word).filter(|_| is_global || !local_names.contains(word)) {
                _ if is_declared => {}
                Some(CrateBinding::Crate(name)) if name == word => {}
                Some(CrateBinding::Crate(name)) => self.replace(file, index..index + 1, name),
                Some(CrateBinding::Module { name, .. })
                    if name == word && is_at_root(index) && !is_global => {}
                Some(CrateBinding::Module { name, .. }) => {
                    self.replace(file, tokens, format!("crate::{name}"))
                }
                None if (is_in_use || is_global) && !ALWAYS_KNOWN.contains(&word) => {
                    if let Some(module) = module_of_2015 {
                        self.replace(file, tokens, format!("crate::{module}::{word}"));
                    }
                }
                None => {}
            }
        }
        // At the root, `use solutions;` would define the module's name a second time.
        for import in imports_in(syntax, syntax.all()).filter(|import| is_at_root(import.name)) {
            let word = syntax.at(import.name);
            let names_module = match scope.get(word) {
                Some(CrateBinding::Module { name, .. }) => name == word,
                _ => false,
            };
            if names_module && import.path == [import.name] {
                self.replace(file, import.tokens.end..import.tokens.end, " as _");
            }
        }
    }

    /// Prefixes each call of one of `macros` with its module. The map goes from macro to module.
    fn redirect_macro_calls(&mut self, mut macros: HashMap<String, String>) {
        let source = self.source;
        for node in (0..source.nodes.len()).filter(|&node| source.kind(node) == "macro_rules") {
            macros.remove(source.name(node));
        }
        if macros.is_empty() {
            return;
        }
        for (file, syntax) in source.syntaxes() {
            for index in syntax.all().filter(|&index| syntax.is_bare_call(index)) {
                if let Some(module) = macros.get(syntax.at(index)) {
                    self.replace(file, index..index, format!("crate::{module}::"));
                }
            }
        }
    }
}
