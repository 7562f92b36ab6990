//! Finds the parts of the libraries that a solution uses.
//!
//! It goes by names, not types: a module, function, macro or re-export is kept if kept code
//! mentions its name. That is quick, but keeps too much. In a file for a judge,
//! [`prune`](super::prune) removes the rest.

use super::library::Library;
use super::modules::Crate;
use crate::base::rust_syntax::Syntax;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The names in the code kept so far.
#[derive(Default)]
struct Mentions<'a> {
    words: HashSet<&'a str>,
    /// The words before a `::` or in a `use`. Only these keep a module, so that a variable called
    /// `input` does not keep the module `input`.
    in_paths: HashSet<&'a str>,
    /// The words before a `!` or in a `use`.
    macros: HashSet<&'a str>,
    /// The libraries' types and traits by name, mentioned or not, with the names of their members.
    types: HashMap<&'a str, Vec<&'a str>>,
    /// The libraries' other names for types, from `type` and `use … as`, each with the words of
    /// what it stands for.
    aliases: HashMap<&'a str, Vec<&'a str>>,
    /// All the libraries' macros by name, each with its crate and its node.
    definitions: HashMap<&'a str, (&'a Crate, usize)>,
}

impl<'a> Mentions<'a> {
    /// Whether `word` is a library's type or trait that is mentioned, under this name or another.
    fn is_used_type(&self, word: &str) -> bool {
        let mut names = vec![word];
        let mut next = 0;
        while let Some(&name) = names.get(next) {
            if self.words.contains(name) && self.types.contains_key(name) {
                return true;
            }
            for &target in self.aliases.get(name).into_iter().flatten() {
                if !names.contains(&target) {
                    names.push(target);
                }
            }
            next += 1;
        }
        false
    }

    fn add(&mut self, syntax: &'a Syntax, tokens: Range<usize>) {
        let mut in_use = false;
        for index in tokens {
            let word = syntax.at(index);
            in_use = word == "use" || (in_use && word != ";");
            // `"{MOD}"` and `"{x:WIDTH$}"` name things too.
            let captures = word.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            self.words
                .extend(captures.flat_map(|capture| capture.split([':', '.', '$', '>', '<', '^'])));
            if syntax.is_word(index) {
                self.words.insert(word);
                if in_use || syntax.is_path_separator(index + 1) {
                    self.in_paths.insert(word);
                }
                // These macros call `write_fmt`. No other macro of `std` calls an unwritten name.
                if matches!(word, "write" | "writeln") {
                    self.words.insert("write_fmt");
                }
                if in_use || syntax.at(index + 1) == "!" {
                    self.macros.insert(word);
                }
            }
        }
    }
}

/// Marks the nodes that the bundle needs, repeating until the kept code mentions nothing new.
pub fn mark_used(libraries: Vec<&mut Library>, solution: &Crate, keeps_all: bool) {
    let mut libraries: Vec<(&Crate, &mut Vec<bool>)> =
        libraries.into_iter().map(|library| (&library.source, &mut library.kept)).collect();
    let mut mentions = Mentions::default();
    for &(library, _) in &libraries {
        for (index, node) in library.nodes.iter().enumerate() {
            if is_type(library, index) {
                let members = node.children.clone().map(|member| library.name(member));
                mentions.types.entry(library.name(index)).or_default().extend(members);
            } else if library.kind(index) == "type" {
                mentions
                    .aliases
                    .entry(library.name(index))
                    .or_default()
                    .extend(words(library, index));
            } else if library.kind(index) == "use" {
                let syntax = library.syntax(index);
                for keyword in node.item.tokens.clone().filter(|&token| syntax.at(token) == "as") {
                    let targets = mentions.aliases.entry(syntax.at(keyword + 1)).or_default();
                    targets.push(syntax.before(keyword, 1));
                }
            } else if library.kind(index) == "macro_rules" {
                mentions.definitions.insert(library.name(index), (library, index));
            }
        }
        library.code(|_| false).for_each(|(syntax, tokens)| mentions.add(syntax, tokens));
    }
    if !libraries.is_empty() {
        solution.code(|_| true).for_each(|(syntax, tokens)| mentions.add(syntax, tokens));
    }
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (library, kept) in &mut libraries {
            for (index, node) in library.nodes.iter().enumerate() {
                if kept[index] || node.is_off {
                    continue;
                }
                // A crate's inner attributes, whose kind is `#`, mean nothing in a module.
                let has_place =
                    node.parent.map_or(library.kind(index) != "#", |parent| kept[parent]);
                if has_place && (keeps_all || is_needed(library, index, &mentions)) {
                    kept[index] = true;
                    has_grown = true;
                    mentions.add(library.syntax(index), library.tokens_without_children(index));
                }
            }
        }
    }
}

/// Whether the item acts through the linker, without being named.
fn is_linked(library: &Crate, index: usize) -> bool {
    let mut attributes = library.nodes[index].item.attributes.iter().cloned().flatten();
    attributes.any(|token| {
        matches!(
            library.syntax(index).at(token),
            "global_allocator" | "no_mangle" | "export_name" | "used"
        )
    })
}

fn is_needed(library: &Crate, index: usize, mentions: &Mentions) -> bool {
    let node = &library.nodes[index];
    let name = library.name(index);
    match library.kind(index) {
        // The functions of a trait and of its `impl`s must match, so they all stay.
        "fn" => {
            mentions.words.contains(name)
                || is_linked(library, index)
                || node.parent.is_some_and(|parent| {
                    library.kind(parent) == "trait" || is_trait_impl(library, parent)
                })
        }
        "macro_rules" => mentions.macros.contains(name),
        "mod" => {
            mentions.in_paths.contains(name) || works_without_its_name(library, index, mentions)
        }
        "use" if node.item.is_public => exports(library, index)
            .is_none_or(|names| names.iter().any(|name| is_wanted(name, mentions))),
        _ => true,
    }
}

fn is_type(library: &Crate, index: usize) -> bool {
    matches!(library.kind(index), "struct" | "enum" | "trait" | "union")
}

fn is_trait_impl(library: &Crate, index: usize) -> bool {
    library.kind(index) == "impl" && header(library, index).any(|word| word == "for")
}

/// The words from an item's keyword up to its body.
fn header(library: &Crate, index: usize) -> impl Iterator<Item = &str> {
    let item = &library.nodes[index].item;
    (item.keyword..item.body.as_ref().map_or(item.keyword, |body| body.start))
        .map(move |token| library.syntax(index).at(token))
}

/// A name is wanted if it is mentioned, or is a trait one of whose methods is.
fn is_wanted(name: &str, mentions: &Mentions) -> bool {
    let mut methods = mentions.types.get(name).into_iter().flatten();
    mentions.words.contains(name) || methods.any(|method| mentions.words.contains(method))
}

/// Whether a module has an effect although nothing names it. That is so if it holds a macro that
/// is called, an `impl` for a used type of another module, or an item for the linker.
fn works_without_its_name(library: &Crate, module: usize, mentions: &Mentions) -> bool {
    let children = library.nodes[module].children.clone();

    let local_types: Vec<&str> = children
        .clone()
        .filter(|&node| is_type(library, node))
        .map(|node| library.name(node))
        .collect();
    let is_shared = library.attribute(module, "#[macro_use").is_some();
    let is_foreign_type = |word: &str| !local_types.contains(&word) && mentions.is_used_type(word);
    children.clone().filter(|&child| !library.nodes[child].is_off).any(|child| {
        match library.kind(child) {
            "macro_rules" => {
                (is_shared || library.attribute(child, "#[macro_export").is_some())
                    && mentions.macros.contains(library.name(child))
            }
            "mod" => works_without_its_name(library, child, mentions),
            "impl" => {
                let header: Vec<&str> = header(library, child).collect();
                // After a `::`, even the name of a local type is another module's.
                let is_qualified = |pair: &[&str]| pair[0] == ":" && mentions.is_used_type(pair[1]);
                let is_local = |pair: &[&str]| pair[0] != ":" && local_types.contains(&pair[1]);
                !header.windows(2).any(is_local)
                    && (header.iter().any(|word| is_foreign_type(word))
                        || header.windows(2).any(is_qualified))
            }
            // `const _: () = { … };` exists only for the `impl`s in it.
            "const" if library.name(child) == "_" => words(library, child).any(is_foreign_type),
            _ => {
                let Some(called) = library.syntax(child).called(&library.nodes[child].item) else {
                    return is_linked(library, child);
                };
                // A macro's call may expand to an `impl` for another module's type.
                let definition = mentions.definitions.get(library.syntax(child).at(called));
                let Some(&(owner, node)) = definition else { return false };
                let all = || words(owner, node).chain(words(library, child));
                let is_about_local_type = all().any(|word| matches!(word, "struct" | "enum"))
                    || words(library, child).any(|word| local_types.contains(&word));
                !is_about_local_type && all().any(is_foreign_type)
            }
        }
    })
}

fn words(library: &Crate, index: usize) -> impl Iterator<Item = &str> {
    library.nodes[index].item.tokens.clone().map(move |token| library.syntax(index).at(token))
}

/// The names that a `pub use` makes visible, or `None` if they are not all known.
fn exports(library: &Crate, index: usize) -> Option<Vec<&str>> {
    let syntax = library.syntax(index);
    let item = &library.nodes[index].item;
    let mut names = Vec::new();
    for token in item.keyword..item.tokens.end {
        match syntax.at(token) {
            "*" => names.extend(public_names(library, syntax.before(token, 3))?),
            "self" | "_" if matches!(syntax.at(token + 1), "," | "}" | ";") => return None,
            word if syntax.is_word(token)
                && matches!(syntax.at(token + 1), "," | "}" | ";" | "as") =>
            {
                names.push(word)
            }
            _ => {}
        }
    }
    // A name from `std` may be a trait that is used without being named.
    let root = syntax.at(item.keyword + 1);
    (!matches!(root, "std" | "core" | ":")).then_some(names)
}

/// The public names in the modules called `module`, or `None` if they are not all known.
fn public_names<'a>(library: &'a Crate, module: &str) -> Option<Vec<&'a str>> {
    let is_named = |&node: &usize| library.kind(node) == "mod" && library.name(node) == module;
    let modules: Vec<usize> = (0..library.nodes.len()).filter(is_named).collect();
    if modules.is_empty() {
        return None;
    }
    let mut names = Vec::new();
    for child in modules.into_iter().flat_map(|node| library.nodes[node].children.clone()) {
        let is_public = library.nodes[child].item.is_public;
        if library.is_call(child) || (is_public && library.kind(child) == "use") {
            return None;
        }
        if is_public {
            names.push(library.name(child));
        }
    }
    Some(names)
}
