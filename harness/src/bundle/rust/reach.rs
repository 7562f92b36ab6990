//! Finds the parts of the library that a solution uses.
//!
//! It goes by names, not types: a module, function, macro or re-export stays if kept code
//! mentions it. That may keep too much, which is harmless.

use super::modules::Crate;
use crate::rust_syntax::Syntax;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The names in the code kept so far.
#[derive(Default)]
struct Mentions<'a> {
    words: HashSet<&'a str>,
    /// Those next to `::` or in a `use`: a variable called `input` keeps no module.
    in_paths: HashSet<&'a str>,
    macros: HashSet<&'a str>,
    /// The library's types and traits by name, mentioned or not.
    types: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Mentions<'a> {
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
                // The one call that `std`'s macros make by a name that is not written.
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

/// For each node of `library`, whether the bundle needs it.
pub fn used_parts(library: &Crate, solution: &Crate) -> Vec<bool> {
    let mut mentions = Mentions::default();
    for node in (0..library.nodes.len()).filter(|&node| is_type(library, node)) {
        mentions.types.entry(library.name(node)).or_default().push(node);
    }
    for file in &solution.files {
        mentions.add(&file.syntax, file.syntax.all());
    }
    let mut kept = vec![false; library.nodes.len()];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (index, node) in library.nodes.iter().enumerate() {
            if !kept[index]
                && node.parent.is_none_or(|parent| kept[parent])
                && is_needed(library, index, &mentions)
            {
                (kept[index], has_grown) = (true, true);
                let item = &node.item;
                let end = item
                    .body
                    .as_ref()
                    .filter(|_| !node.children.is_empty())
                    .map_or(item.tokens.end, |body| body.start);
                mentions.add(library.syntax(index), item.tokens.start..end);
            }
        }
    }
    kept
}

fn is_needed(library: &Crate, index: usize, mentions: &Mentions) -> bool {
    let (node, name) = (&library.nodes[index], library.name(index));
    let is_needed = match library.kind(index) {
        // A trait's functions are fixed by the trait.
        "fn" => {
            mentions.words.contains(name)
                || node.parent.is_some_and(|parent| {
                    library.kind(parent) == "trait" || is_trait_impl(library, parent)
                })
        }
        "macro_rules" => mentions.macros.contains(name),
        "mod" => {
            mentions.in_paths.contains(name) || works_without_its_name(library, index, mentions)
        }
        "use" if node.item.is_public => exports(library, index)
            .is_none_or(|names| names.iter().any(|name| is_wanted(library, name, mentions))),
        // Lints and documentation settings of the crate mean nothing in a module.
        "#" => node.parent.is_some(),
        _ => true,
    };
    is_needed && !library.is_test(index)
}

fn is_type(library: &Crate, index: usize) -> bool {
    matches!(library.kind(index), "struct" | "enum" | "trait" | "union")
}

fn is_trait_impl(library: &Crate, index: usize) -> bool {
    library.kind(index) == "impl" && header(library, index).any(|word| word == "for")
}

fn header(library: &Crate, index: usize) -> impl Iterator<Item = &str> {
    let item = &library.nodes[index].item;
    (item.keyword..item.body.as_ref().map_or(item.keyword, |body| body.start))
        .map(move |token| library.syntax(index).at(token))
}

/// A name is wanted if it is mentioned, or is a trait one of whose methods is.
fn is_wanted(library: &Crate, name: &str, mentions: &Mentions) -> bool {
    let mut methods = mentions
        .types
        .get(name)
        .into_iter()
        .flatten()
        .flat_map(|&node| library.nodes[node].children.clone());
    mentions.words.contains(name)
        || methods.any(|method| mentions.words.contains(library.name(method)))
}

/// Whether a module holds a macro that is called, or an `impl` for another module's type.
fn works_without_its_name(library: &Crate, module: usize, mentions: &Mentions) -> bool {
    let children = library.nodes[module].children.clone();

    let own_types: Vec<&str> = children
        .clone()
        .filter(|&node| is_type(library, node))
        .map(|node| library.name(node))
        .collect();
    let is_shared = library.attribute(module, "#[macro_use").is_some();
    let is_foreign_type = |word: &str| {
        !own_types.contains(&word)
            && mentions.words.contains(word)
            && mentions.types.contains_key(word)
    };
    children.clone().filter(|&child| !library.is_test(child)).any(|child| {
        match library.kind(child) {
            "macro_rules" => {
                (is_shared || library.attribute(child, "#[macro_export").is_some())
                    && mentions.macros.contains(library.name(child))
            }
            "mod" => works_without_its_name(library, child, mentions),
            "impl" => {
                !header(library, child).any(|word| own_types.contains(&word))
                    && header(library, child).any(is_foreign_type)
            }
            // A macro's call may expand to such an `impl`.
            called
                if called != "#"
                    && library.syntax(child).at(library.nodes[child].item.keyword + 1) == "!" =>
            {
                let definition = children.clone().find(|&node| {
                    library.kind(node) == "macro_rules" && library.name(node) == called
                });
                definition.is_none_or(|node| {
                    library.nodes[node].item.tokens.clone().any(|token| {
                        library.syntax(node).is_word(token)
                            && is_foreign_type(library.syntax(node).at(token))
                    })
                })
            }
            _ => false,
        }
    })
}

/// The names that a `pub use` makes visible, or `None` if they cannot be told.
fn exports(library: &Crate, index: usize) -> Option<Vec<&str>> {
    let (syntax, item) = (library.syntax(index), &library.nodes[index].item);
    let mut names = Vec::new();
    for token in item.keyword..item.tokens.end {
        match syntax.at(token) {
            "*" => {
                let modules: Vec<usize> = (0..library.nodes.len())
                    .filter(|&node| {
                        library.kind(node) == "mod" && library.name(node) == syntax.before(token, 3)
                    })
                    .collect();
                modules.first()?;
                for child in
                    modules.into_iter().flat_map(|module| library.nodes[module].children.clone())
                {
                    let child_item = &library.nodes[child].item;
                    let calls_a_macro = library.kind(child) != "macro_rules"
                        && library.syntax(child).at(child_item.keyword + 1) == "!"
                        && library.kind(child) != "#";
                    if calls_a_macro || (child_item.is_public && library.kind(child) == "use") {
                        return None;
                    }
                    names.extend(child_item.is_public.then(|| library.name(child)));
                }
            }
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
