//! Copies a crate's files into the bundle, with some of their bytes replaced.

use super::modules::{Content, Crate, File};
use crate::bundle::assembly::Assembly;
use std::ops::Range;

#[derive(Clone)]
enum Edit {
    Text(String),
    /// Another file, between these two texts.
    File(usize, [&'static str; 2]),
}

const MODULE: [&str; 2] = [" {\n", "}"];

pub struct Writer<'a> {
    pub source: &'a Crate,
    edits: Vec<Vec<(Range<usize>, Edit)>>,
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a Crate) -> Writer<'a> {
        let mut edits = vec![Vec::new(); source.files.len()];
        for (index, node) in source.nodes.iter().enumerate() {
            let semicolon =
                source.syntax(index).bytes(node.item.tokens.end - 1..node.item.tokens.end);
            edits[node.file].extend(node.loaded.map(|file| (semicolon, Edit::File(file, MODULE))));
        }
        for embedding in &source.embeddings {
            let edit = match &embedding.content {
                Content::Literal(text) => Edit::Text(text.clone()),
                Content::Items(file) => Edit::File(*file, ["\n", ""]),
                Content::Expression(file) => Edit::File(*file, ["(\n", ")"]),
            };
            let bytes = source.files[embedding.file].syntax.bytes(embedding.tokens.clone());
            edits[embedding.file].push((bytes, edit));
        }
        let mut writer = Writer { source, edits };
        writer.settle_conditions(&source.package.cfgs);
        writer
    }

    /// Puts `text` in the place of `tokens`, or before the first if there are none.
    pub fn replace(&mut self, file: usize, tokens: Range<usize>, text: impl Into<String>) {
        let bytes = self.source.files[file].syntax.bytes(tokens);
        self.edits[file].push((bytes, Edit::Text(text.into())));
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
        let File { path, syntax, .. } = &self.source.files[0];
        let declaration = &self.source.nodes[node];
        out.end_line();
        out.push("\n");
        out.copy(
            path,
            &syntax.text,
            syntax.bytes(declaration.item.tokens.start..declaration.item.tokens.end - 1),
        );
        if let Some(file) = declaration.loaded {
            self.write_between(file, MODULE, out);
        }
        out.end_line();
    }

    /// Removes `bytes`, and their lines too if nothing else is on them.
    pub fn remove(&mut self, file: usize, bytes: Range<usize>) {
        let bytes = with_own_lines(&self.source.files[file].syntax.text, bytes);
        self.edits[file].push((bytes, Edit::Text(String::new())));
    }

    fn write_between(&mut self, file: usize, [open, close]: [&str; 2], out: &mut Assembly) {
        out.push(open);
        self.write_file(file, out);
        out.end_line();
        out.push(close);
    }

    pub fn write_file(&mut self, file: usize, out: &mut Assembly) {
        let File { path, syntax, .. } = &self.source.files[file];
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
                    Edit::File(file, ends) => self.write_between(file, ends, out),
                }
                done = bytes.end;
            }
        }
        out.copy(path, &syntax.text, done..syntax.text.len());
    }
}

/// `bytes`, with the rest of their lines if nothing else is on them.
pub fn with_own_lines(text: &str, bytes: Range<usize>) -> Range<usize> {
    let before = text[..bytes.start].trim_end_matches([' ', '\t']);
    let after = text[bytes.end..].trim_start_matches([' ', '\t', '\r']);
    let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
    if is_alone { before.len()..text.len() - after.len() + 1 } else { bytes }
}
