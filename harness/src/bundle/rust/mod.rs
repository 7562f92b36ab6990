//! Joins a Rust solution, its modules and the library into one file.

mod modules;
mod reach;

use super::assembly::Assembly;
use crate::files::read_source;
use crate::rust_syntax::Syntax;
use anyhow::Result;
use modules::{Crate, File};
use reach::used_parts;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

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

#[derive(Clone)]
enum Edit {
    Text(String),
    /// A block with the file that a `mod` declaration stands for.
    Module(usize),
}

/// Copies a crate's files, with some ranges of bytes replaced.
struct Writer<'a> {
    source: &'a Crate,
    edits: Vec<Vec<(Range<usize>, Edit)>>,
}

impl<'a> Writer<'a> {
    fn new(source: &'a Crate) -> Writer<'a> {
        let mut edits = vec![Vec::new(); source.files.len()];
        for (index, node) in source.nodes.iter().enumerate() {
            let end = node.item.tokens.end;
            edits[node.file].extend(
                node.loaded
                    .map(|file| (source.syntax(index).bytes(end - 1..end), Edit::Module(file))),
            );
        }
        Writer { source, edits }
    }

    /// Makes `solutions::` reach the module at the bundle's root from everywhere.
    fn point_at_library(&mut self) {
        let source = self.source;
        let inline_modules: Vec<Range<usize>> = source
            .roots
            .clone()
            .filter(|&node| source.kind(node) == "mod")
            .map(|node| source.nodes[node].item.tokens.clone())
            .collect();
        for (file, File { syntax, .. }) in source.files.iter().enumerate() {
            for index in syntax
                .all()
                .filter(|&index| syntax.at(index) == LIBRARY && opens_path(syntax, index))
            {
                let is_global = syntax.is_path_separator(index.wrapping_sub(2));
                if is_global
                    || file > 0
                    || inline_modules.iter().any(|tokens| tokens.contains(&index))
                {
                    let start = if is_global { index - 2 } else { index };
                    self.edits[file].push((
                        syntax.bytes(start..index + 1),
                        Edit::Text(format!("crate::{LIBRARY}")),
                    ));
                }
            }
        }
        for node in source.roots.clone() {
            let (syntax, item) = (source.syntax(node), &source.nodes[node].item);
            let replacement =
                match syntax.joined(item.keyword..item.tokens.end.min(item.keyword + 4)).as_str() {
                    "externcratesolutions;" if source.attribute(node, "#[macro_use").is_some() => {
                        "use solutions::*;"
                    }
                    "externcratesolutions;" | "usesolutions;" => "",
                    _ => continue,
                };
            self.edits[0].push((syntax.bytes(item.tokens.clone()), Edit::Text(replacement.into())));
        }
    }

    /// Takes out the root's `mod name;` lines, to be written after it so that its line numbers
    /// hold. A module whose macros are used has to stay where it is.
    fn move_root_modules(&mut self) -> Vec<usize> {
        let source = self.source;
        let can_move = |&node: &usize| {
            source.nodes[node].loaded.is_some() && source.attribute(node, "#[macro_use").is_none()
        };
        let moved: Vec<usize> = source.roots.clone().filter(can_move).collect();
        for &node in &moved {
            let bytes = source.syntax(node).bytes(source.nodes[node].item.tokens.clone());
            let breaks = "\n".repeat(source.syntax(node).text[bytes.clone()].matches('\n').count());
            self.edits[0].push((
                bytes,
                Edit::Text(format!("/* mod {} is below */{breaks}", source.name(node))),
            ));
            // Its doc comment would otherwise be left with nothing to document.
            for comment in
                source.syntax(node).doc_comments_before(source.nodes[node].item.tokens.start)
            {
                self.edits[0].push((comment.start + 2..comment.start + 2, Edit::Text(" ".into())));
            }
        }
        moved
    }

    fn write_moved(&mut self, node: usize, out: &mut Assembly) {
        let (File { path, syntax }, declaration) =
            (&self.source.files[0], &self.source.nodes[node]);
        out.end_line();
        out.push("\n");
        out.copy(
            path,
            &syntax.text,
            syntax.bytes(declaration.item.tokens.start..declaration.item.tokens.end - 1),
        );
        if let Some(file) = declaration.loaded {
            self.write_module(file, out);
        }
        out.end_line();
    }

    /// Removes `bytes`, and their lines too if nothing else is on them.
    fn remove(&mut self, file: usize, bytes: Range<usize>) {
        let text = &self.source.files[file].syntax.text;
        let before = text[..bytes.start].trim_end_matches([' ', '\t']);
        let after = text[bytes.end..].trim_start_matches([' ', '\t', '\r']);
        let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        let bytes = if is_alone { before.len()..text.len() - after.len() + 1 } else { bytes };
        self.edits[file].push((bytes, Edit::Text(String::new())));
    }

    fn write_module(&mut self, file: usize, out: &mut Assembly) {
        out.push(" {\n");
        self.write_file(file, out);
        out.end_line();
        out.push("}");
    }

    fn write_file(&mut self, file: usize, out: &mut Assembly) {
        let File { path, syntax } = &self.source.files[file];
        let mut edits = std::mem::take(&mut self.edits[file]);
        edits.sort_by_key(|(bytes, _)| {
            (bytes.start, !bytes.is_empty(), std::cmp::Reverse(bytes.end))
        });
        let mut done = 0;
        for (bytes, edit) in edits {
            // An edit inside a larger one has nothing left to change.
            if bytes.start >= done {
                let kept = &syntax.text[done..bytes.start];
                if !(kept == "\n" && out.text.ends_with("\n\n") && file > 0) {
                    out.copy(path, &syntax.text, done..bytes.start);
                }
                match edit {
                    Edit::Text(text) => out.push(&text),
                    Edit::Module(file) => self.write_module(file, out),
                }
                done = bytes.end;
            }
        }
        out.copy(path, &syntax.text, done..syntax.text.len());
    }
}
