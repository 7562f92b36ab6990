//! Makes the names of crates mean what they did, once those crates are modules of one file.

use super::modules::Crate;
use super::paths::{Start, imports_in, starts};
use super::writer::Writer;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// What has become of a crate.
#[derive(Clone)]
pub enum Target {
    /// A module at the bundle's root, with the macros that it exports.
    Module { name: String, macros: Vec<String> },
    /// It stays a crate, by this name.
    Crate(String),
}

/// The crates that one crate can name.
pub type Scope = HashMap<String, Target>;

const ALWAYS_KNOWN: [&str; 6] = ["self", "super", "crate", "Self", "std", "core"];

/// An `extern crate` item.
struct Declaration<'a> {
    node: usize,
    name: &'a str,
    alias: &'a str,
    uses_macros: bool,
}

fn declarations(source: &Crate) -> impl Iterator<Item = Declaration<'_>> {
    (0..source.nodes.len()).filter(|&node| !source.nodes[node].is_off).filter_map(|node| {
        let syntax = source.syntax(node);
        let keyword = source.nodes[node].item.keyword;
        (source.kind(node) == "extern" && syntax.at(keyword + 1) == "crate").then(|| Declaration {
            node,
            name: syntax.at(keyword + 2),
            alias: syntax.at(keyword + if syntax.at(keyword + 3) == "as" { 4 } else { 2 }),
            uses_macros: source.attribute(node, "#[macro_use").is_some(),
        })
    })
}

impl Writer<'_> {
    /// `module` is what this crate becomes, unless it is the solution. Returns the lines that only
    /// the bundle's root may have.
    pub fn point_at_crates(&mut self, mut scope: Scope, module: Option<&str>) -> String {
        let mut for_root = String::new();
        let mut macros = HashMap::new();
        for Declaration { node, name, alias, uses_macros } in declarations(self.source) {
            let file = self.source.nodes[node].file;
            let item = &self.source.nodes[node].item;
            let is_at_root = self.source.roots.contains(&node);
            let target = scope.get(name).cloned().unwrap_or(Target::Crate(name.to_string()));
            match &target {
                Target::Module { name, macros: exported } => {
                    let exported = exported.iter().filter(|_| uses_macros);
                    macros.extend(exported.map(|exported| (exported.clone(), name.clone())));
                    let is_needless =
                        alias == "_" || (module.is_none() && is_at_root && alias == name);
                    let import = format!("pub(crate) use crate::{name} as {alias};");
                    self.replace(file, item.tokens.clone(), if is_needless { "" } else { &import });
                }
                Target::Crate(real) => {
                    if let Some(tokens) = module.and(self.source.attribute(node, "#[macro_use")) {
                        self.replace(file, tokens, "");
                        if !["std", "core", "alloc"].contains(&name) {
                            for_root += &format!("#[macro_use]\nextern crate {real} as _;\n");
                        }
                    }
                    if real != name {
                        let tokens = item.keyword + 2..item.tokens.end - 1;
                        self.replace(file, tokens, format!("{real} as {alias}"));
                    }
                }
            }
            let is_known_anyway = module.is_none() && matches!(target, Target::Crate(_));
            if is_at_root && !is_known_anyway && !ALWAYS_KNOWN.contains(&alias) {
                scope.entry(alias.to_string()).or_insert(target);
            }
        }
        for file in 0..self.source.files.len() {
            self.point_paths(file, &scope, module);
        }
        self.point_calls(macros);
        for_root
    }

    fn point_paths(&mut self, file: usize, scope: &Scope, module: Option<&str>) {
        let source = self.source;
        let syntax = &source.files[file].syntax;
        let nodes = || (0..source.nodes.len()).filter(|&node| source.nodes[node].file == file);
        let renamed = imports_in(syntax, syntax.all())
            .filter(|import| syntax.at(import.path[0]) != syntax.at(import.name));
        let mut own_names: HashSet<&str> = renamed.map(|import| syntax.at(import.name)).collect();
        own_names.extend(nodes().filter(|&it| source.kind(it) == "mod").map(|it| source.name(it)));
        // Outside these, the solution's first file sees the bundle's root, and stays as written.
        let elsewhere: Vec<Range<usize>> = nodes()
            .filter(|&node| matches!(source.kind(node), "mod" | "macro_rules"))
            .map(|node| source.nodes[node].item.tokens.clone())
            .collect();
        let is_at_root = |index: usize| {
            module.is_none() && file == 0 && !elsewhere.iter().any(|tokens| tokens.contains(&index))
        };
        let is_rooted_in_crate = module.filter(|_| source.package.edition == "2015");
        for Start { index, is_in_use, is_global } in starts(syntax, syntax.all()) {
            let word = syntax.at(index);
            let tokens = index - 2 * usize::from(is_global)..index + 1;
            let is_declared = syntax.before(index, 1) == "crate";
            match scope.get(word).filter(|_| is_global || !own_names.contains(word)) {
                _ if is_declared => {}
                Some(Target::Crate(name)) if name == word => {}
                Some(Target::Crate(name)) => self.replace(file, index..index + 1, name),
                Some(Target::Module { name, .. })
                    if name == word && is_at_root(index) && !is_global => {}
                Some(Target::Module { name, .. }) => {
                    self.replace(file, tokens, format!("crate::{name}"))
                }
                None if (is_in_use || is_global) && !ALWAYS_KNOWN.contains(&word) => {
                    if let Some(module) = is_rooted_in_crate {
                        self.replace(file, tokens, format!("crate::{module}::{word}"));
                    }
                }
                None => {}
            }
        }
        // `use solutions;` would name the module twice.
        for import in imports_in(syntax, syntax.all()).filter(|it| is_at_root(it.name)) {
            let word = syntax.at(import.name);
            if import.path == [import.name]
                && matches!(scope.get(word), Some(Target::Module { name, .. }) if name == word)
            {
                self.replace(file, import.tokens.end..import.tokens.end, " as _");
            }
        }
    }

    /// Gives each call of these macros the path of the module that exports it.
    fn point_calls(&mut self, mut macros: HashMap<String, String>) {
        let source = self.source;
        for node in (0..source.nodes.len()).filter(|&node| source.kind(node) == "macro_rules") {
            macros.remove(source.name(node));
        }
        for (file, syntax) in source.syntaxes().filter(|_| !macros.is_empty()) {
            for index in syntax.all().filter(|&index| syntax.is_bare_call(index)) {
                if let Some(module) = macros.get(syntax.at(index)) {
                    self.replace(file, index..index, format!("crate::{module}::"));
                }
            }
        }
    }
}
