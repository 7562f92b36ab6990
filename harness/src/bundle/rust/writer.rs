//! Copies a crate's files into the bundle, with some of their bytes replaced.

use super::modules::{Crate, File};
use super::{LIBRARY, opens_path};
use crate::bundle::assembly::Assembly;
use std::ops::Range;

#[derive(Clone)]
pub enum Edit {
    Text(String),
    /// A block with the file that a `mod` declaration stands for.
    Module(usize),
}

pub struct Writer<'a> {
    source: &'a Crate,
    pub edits: Vec<Vec<(Range<usize>, Edit)>>,
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a Crate) -> Writer<'a> {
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
    pub fn point_at_library(&mut self) {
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
    pub fn move_root_modules(&mut self) -> Vec<usize> {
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

    pub fn write_moved(&mut self, node: usize, out: &mut Assembly) {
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
    pub fn remove(&mut self, file: usize, bytes: Range<usize>) {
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

    pub fn write_file(&mut self, file: usize, out: &mut Assembly) {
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
