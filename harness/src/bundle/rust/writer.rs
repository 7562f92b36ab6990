//! Copies a crate's files into the bundle, with some of their bytes replaced.

use super::cfg::condition_at;
use super::modules::{Crate, CrateFile, Expansion};
use crate::bundle::assembly::Assembly;
use std::ops::Range;

/// What replaces some bytes of a file.
#[derive(Clone)]
enum Edit {
    Text(String),
    /// The file with this index, between an opening and a closing text.
    CrateFile(usize, [&'static str; 2]),
}

const MODULE_BRACES: [&str; 2] = [" {\n", "}"];

pub struct CrateWriter<'a> {
    pub source: &'a Crate,
    /// For each file, the bytes to replace and their replacements.
    edits: Vec<Vec<(Range<usize>, Edit)>>,
}

impl<'a> CrateWriter<'a> {
    /// Starts with the edits that every crate needs: its modules, included files and conditions.
    pub fn new(source: &'a Crate) -> CrateWriter<'a> {
        let mut edits = vec![Vec::new(); source.files.len()];
        for (index, node) in source.nodes.iter().enumerate() {
            let semicolon =
                source.syntax(index).bytes(node.item.tokens.end - 1..node.item.tokens.end);
            edits[node.file]
                .extend(node.loaded.map(|file| (semicolon, Edit::CrateFile(file, MODULE_BRACES))));
        }
        for embedding in &source.embeddings {
            let edit = match &embedding.content {
                Expansion::Literal(text) => Edit::Text(text.clone()),
                Expansion::Items(file) => Edit::CrateFile(*file, ["\n", ""]),
                Expansion::Expression(file) => Edit::CrateFile(*file, ["(\n", ")"]),
            };
            let bytes = source.files[embedding.file].syntax.bytes(embedding.tokens.clone());
            edits[embedding.file].push((bytes, edit));
        }
        let mut writer = CrateWriter { source, edits };
        writer.settle_conditions();
        writer
    }

    /// Replaces each option that cargo sets with `all()`, which is true on a judge too.
    fn settle_conditions(&mut self) {
        if self.source.package.cfgs.is_empty() && self.source.called_elsewhere.is_empty() {
            return;
        }
        let source = self.source;
        for (file, syntax) in source.syntaxes() {
            for index in syntax.all().filter_map(|index| condition_at(syntax, index)).flatten() {
                let tokens = index..index + if syntax.at(index + 1) == "=" { 3 } else { 1 };
                if source.cfgs_at(file, index).contains(&syntax.joined(tokens.clone())) {
                    self.replace(file, tokens, "all()");
                }
            }
        }
    }

    /// Replaces `tokens` with `text`. An empty range inserts `text` before that token.
    pub fn replace(&mut self, file: usize, tokens: Range<usize>, text: impl Into<String>) {
        let bytes = self.source.files[file].syntax.bytes(tokens);
        self.edits[file].push((bytes, Edit::Text(text.into())));
    }

    /// Takes the `mod name;` lines out of the root file, and returns their nodes for
    /// [`write_moved`](Self::write_moved). Writing them after the root keeps its line numbers.
    /// A module with `#[macro_use]` has to stay where it is.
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
            // A doc comment with nothing to document is an error, so it becomes a plain comment.
            for comment in
                source.syntax(node).doc_comments_before(source.nodes[node].item.tokens.start)
            {
                self.edits[0].push((comment.start + 2..comment.start + 2, Edit::Text(" ".into())));
            }
        }
        moved
    }

    pub fn write_moved(&mut self, node: usize, out: &mut Assembly) {
        let CrateFile { path, syntax, .. } = &self.source.files[0];
        let declaration = &self.source.nodes[node];
        out.end_line();
        out.push("\n");
        out.copy(
            path,
            &syntax.text,
            syntax.bytes(declaration.item.tokens.start..declaration.item.tokens.end - 1),
        );
        if let Some(file) = declaration.loaded {
            self.write_between(file, MODULE_BRACES, out);
        }
        out.end_line();
    }

    /// Removes `bytes`, and their lines too if nothing else is on them.
    pub fn remove(&mut self, file: usize, bytes: Range<usize>) {
        let bytes = with_whole_lines(&self.source.files[file].syntax.text, bytes);
        self.edits[file].push((bytes, Edit::Text(String::new())));
    }

    fn write_between(&mut self, file: usize, [open, close]: [&str; 2], out: &mut Assembly) {
        out.push(open);
        self.write_file(file, out);
        out.end_line();
        out.push(close);
    }

    /// Appends a file to `out`, with its edits applied.
    pub fn write_file(&mut self, file: usize, out: &mut Assembly) {
        let CrateFile { path, syntax, .. } = &self.source.files[file];
        let mut edits = std::mem::take(&mut self.edits[file]);
        edits.sort_by_key(|(bytes, _)| {
            (bytes.start, !bytes.is_empty(), std::cmp::Reverse(bytes.end))
        });
        let mut done = 0;
        for (bytes, edit) in edits {
            // An edit inside a larger one has nothing left to change.
            if bytes.start >= done {
                let kept = &syntax.text[done..bytes.start];
                let is_second_blank_line = kept == "\n" && out.text.ends_with("\n\n");
                // The root file keeps all its lines.
                if file == 0 || !is_second_blank_line {
                    out.copy(path, &syntax.text, done..bytes.start);
                }
                match edit {
                    Edit::Text(text) => out.push(&text),
                    Edit::CrateFile(file, ends) => self.write_between(file, ends, out),
                }
                done = bytes.end;
            }
        }
        out.copy(path, &syntax.text, done..syntax.text.len());
    }
}

/// Extends `bytes` to their whole lines, if nothing else is on those lines.
pub fn with_whole_lines(text: &str, bytes: Range<usize>) -> Range<usize> {
    let before = text[..bytes.start].trim_end_matches([' ', '\t']);
    let after = text[bytes.end..].trim_start_matches([' ', '\t', '\r']);
    let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
    if is_alone { before.len()..text.len() - after.len() + 1 } else { bytes }
}
