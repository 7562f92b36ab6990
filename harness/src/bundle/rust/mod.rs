//! Joins a Rust solution, its modules and the library into one file.

mod modules;
mod reach;
mod writer;

use super::assembly::Assembly;
use crate::files::read_source;
use crate::rust_syntax::Syntax;
use anyhow::Result;
use modules::{Crate, File};
use reach::used_parts;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use writer::{Edit, Writer};

const LIBRARY: &str = "solutions";

/// The bundle, and the words in it that could be the names of crates.
pub fn bundle(
    path: &Path,
    text: String,
    library_root: &Path,
) -> Result<(Assembly, BTreeSet<String>)> {
    let solution = Crate::load(path, text)?;
    let mut out = Assembly::default();
    let uses_library = uses_library(&solution) && library_root.is_file();
    let mut writer = Writer::new(&solution);
    if uses_library {
        writer.point_at_library();
    }
    let moved = writer.move_root_modules();
    writer.write_file(0, &mut out);
    for module in moved {
        writer.write_moved(module, &mut out);
    }
    let mut path_roots: BTreeSet<String> = solution
        .files
        .iter()
        .flat_map(|file| path_starts(&file.syntax, file.syntax.all()))
        .collect();
    if uses_library {
        let library = Crate::load(library_root, read_source(library_root)?)?;
        let kept = used_parts(&library, &solution);
        for (index, node) in library
            .nodes
            .iter()
            .enumerate()
            .filter(|(index, node)| kept[*index] && node.children.is_empty())
        {
            path_roots.extend(path_starts(library.syntax(index), node.item.tokens.clone()));
        }
        out.start_library();
        write_library(&library, &kept, &mut out);
    }
    Ok((out, path_roots))
}

/// Whether the word at `index` opens a path, as `a` does in `a::b`, `::a::b` and `use a;`.
fn opens_path(syntax: &Syntax, index: usize) -> bool {
    let follows_separator = syntax.is_path_separator(index.wrapping_sub(2));
    let is_global = follows_separator
        && (syntax.before(index, 3) == "use"
            || !(syntax.is_word(index.wrapping_sub(3)) || syntax.before(index, 3) == ">"));
    let is_method_or_macro_variable = syntax.before(index, 1) == "$"
        || (syntax.before(index, 1) == "." && syntax.before(index, 2) != ".");
    let goes_on = syntax.is_path_separator(index + 1) && syntax.at(index + 3) != "<";
    syntax.is_word(index)
        && (!follows_separator || is_global)
        && !is_method_or_macro_variable
        && (goes_on || matches!(syntax.before(index, 1), "use" | "crate"))
}

fn path_starts(syntax: &Syntax, tokens: Range<usize>) -> impl Iterator<Item = String> {
    tokens.filter(|&index| opens_path(syntax, index)).map(|index| syntax.at(index).to_string())
}

fn uses_library(solution: &Crate) -> bool {
    let has_its_own = (0..solution.nodes.len())
        .any(|node| solution.kind(node) == "mod" && solution.name(node) == LIBRARY);
    !has_its_own
        && solution.files.iter().any(|File { syntax, .. }| {
            syntax.all().any(|index| syntax.at(index) == LIBRARY && opens_path(syntax, index))
        })
}

/// Writes the library as a module, in which `crate::` and exported macros mean what they did.
fn write_library(library: &Crate, kept: &[bool], out: &mut Assembly) {
    let (mut writer, mut macros) = (Writer::new(library), Vec::new());
    for (index, node) in library.nodes.iter().enumerate() {
        let syntax = library.syntax(index);
        if let Some(attribute) = node.loaded.and(library.attribute(index, "#[path=")) {
            writer.remove(node.file, syntax.bytes(attribute));
        }
        if !kept[index] {
            writer.remove(node.file, syntax.bytes(node.item.tokens.clone()));
        } else if let Some(attribute) = library.attribute(index, "#[macro_export") {
            if syntax.joined(attribute.clone()).contains("local_inner_macros") {
                let calls = node.item.body.clone().unwrap_or_default().filter(|&token| {
                    syntax.is_word(token)
                        && syntax.at(token + 1) == "!"
                        && syntax.at(token + 2) != "="
                });
                let starts = calls
                    .filter(|&token| !matches!(syntax.before(token, 1), ":" | "$"))
                    .map(|token| syntax.bytes(token..token));
                writer.edits[node.file].extend(
                    starts.map(|start| (start, Edit::Text(format!("$crate::{LIBRARY}::")))),
                );
            }
            writer.remove(node.file, syntax.bytes(attribute));
            macros.push(library.name(index));
            for module in std::iter::successors(node.parent, |&module| library.nodes[module].parent)
            {
                let start =
                    library.syntax(module).bytes(library.nodes[module].item.tokens.clone()).start;
                writer.edits[library.nodes[module].file]
                    .push((start..start, Edit::Text("#[macro_use] ".into())));
            }
        }
    }
    for (file, File { syntax, .. }) in library.files.iter().enumerate() {
        for comment in &syntax.doc_comments {
            writer.remove(file, comment.clone());
        }
        for index in syntax
            .all()
            .filter(|&index| syntax.at(index) == "crate" && syntax.is_path_separator(index + 1))
        {
            writer.edits[file]
                .push((syntax.bytes(index..index + 1), Edit::Text(format!("crate::{LIBRARY}"))));
        }
    }
    out.end_line();
    out.push(&format!("\n#[allow(warnings)]\nmod {LIBRARY} {{\n"));
    writer.write_file(0, out);
    out.end_line();
    if !macros.is_empty() {
        out.push(&format!(
            "pub(crate) mod exported_macros {{ pub(crate) use {{{}}}; }}\n",
            macros.join(", ")
        ));
        out.push("pub(crate) use self::exported_macros::*;\n");
    }
    out.push("}\n");
    // Only at a crate's root does this make the name known everywhere.
    for node in library
        .roots
        .clone()
        .filter(|&node| library.syntax(node).at(library.nodes[node].item.keyword + 1) == "crate")
    {
        out.push(&format!("extern crate {};\n", library.name(node)));
    }
}
