//! Writes a library crate as a module, in which `crate::` and exported macros mean what they did.

use super::cfg::{condition_at, holds};
use super::modules::Crate;
use super::notice::notice;
use super::paths::imports_in;
use super::scope::Scope;
use super::writer::Writer;
use crate::base::rust_syntax::Syntax;
use crate::bundle::assembly::Assembly;
use std::ops::Range;

/// What each such module starts with.
pub const HEADING: &str = "#[allow(warnings)]";

/// They speak to documentation or to lints, which hides from the compiler what is unused.
const IDLE_ATTRIBUTES: [&str; 11] = [
    "doc",
    "must_use",
    "deprecated",
    "warn(",
    "deny(",
    "forbid(",
    "expect(",
    "allow(clippy",
    "allow(dead_code",
    "allow(unused",
    "rustfmt",
];

pub struct Library {
    pub module: String,
    pub source: Crate,
    /// For each node, whether the bundle needs it.
    pub kept: Vec<bool>,
}

impl Library {
    fn exported(&self) -> impl Iterator<Item = usize> {
        (0..self.kept.len()).filter(|&node| {
            self.kept[node] && self.source.attribute(node, "#[macro_export").is_some()
        })
    }

    pub fn macros(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.exported().map(|node| self.source.name(node).to_string()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// `all_macros` are those that any library of the bundle exports.
    pub fn write(&self, scope: Scope, all_macros: &[String], out: &mut Assembly) {
        let mut writer = Writer::new(&self.source);
        let macros = self.macros();
        self.leave_out(&mut writer);
        self.keep_macros_inside(&mut writer, &macros, all_macros);
        self.point_at_module(&mut writer);
        let for_root = writer.point_at_crates(scope, Some(&self.module));
        out.end_line();
        out.push(&format!("\n{}{HEADING}\nmod {} {{\n", notice(&self.source), self.module));
        writer.write_file(0, out);
        out.end_line();
        if !macros.is_empty() {
            let names = macros.join(", ");
            out.push(&format!(
                "pub(crate) mod exported_macros {{ pub(crate) use {{{names}}}; }}\n"
            ));
            out.push("pub(crate) use self::exported_macros::*;\n");
        }
        out.push(&format!("}}\n{for_root}"));
    }

    /// What is not used, and what does nothing in a program.
    fn leave_out(&self, writer: &mut Writer) {
        let source = &self.source;
        let mut calls = vec![Vec::new(); source.files.len()];
        for (index, node) in source.nodes.iter().enumerate() {
            let syntax = source.syntax(index);
            if !self.kept[index] {
                writer.remove(node.file, syntax.with_comments(node.item.tokens.clone()));
            } else if let Some(attribute) = node.loaded.and(source.attribute(index, "#[path=")) {
                writer.remove(node.file, syntax.bytes(attribute));
            } else if source.is_call(index) {
                // A macro may insist on the attributes that it is given.
                calls[node.file].push(syntax.bytes(node.item.keyword..node.item.tokens.end));
            }
        }
        for (file, syntax) in source.syntaxes() {
            let attributes = syntax.all().filter_map(|index| self.idle_attribute(syntax, index));
            for bytes in attributes.chain(syntax.doc_comments.iter().cloned()) {
                if !calls[file].iter().any(|call| call.contains(&bytes.start)) {
                    writer.remove(file, bytes);
                }
            }
        }
    }

    fn idle_attribute(&self, syntax: &Syntax, index: usize) -> Option<Range<usize>> {
        (syntax.at(index) == "#").then_some(())?;
        let opener = index + 1 + usize::from(syntax.at(index + 1) == "!");
        let text = syntax.joined(syntax.inside(opener));
        let is_idle = match condition_at(syntax, opener + 1) {
            Some(condition) => {
                holds(syntax, condition, &self.source.package.cfgs)
                    == Some(text.starts_with("cfg("))
            }
            None => IDLE_ATTRIBUTES.iter().any(|idle| text.starts_with(idle)),
        };
        (is_idle && syntax.at(opener) == "[" && !text.contains('$'))
            .then(|| syntax.bytes(index..syntax.after(opener)))
    }

    /// An exported macro would land at the bundle's root, among the user's names.
    fn keep_macros_inside(&self, writer: &mut Writer, macros: &[String], all_macros: &[String]) {
        let source = &self.source;
        let mut sharing = Vec::new();
        for index in self.exported() {
            let node = &source.nodes[index];
            let syntax = source.syntax(index);
            for call in node.item.tokens.clone().filter(|&token| syntax.is_bare_call(token)) {
                if macros.iter().any(|name| name == syntax.at(call)) {
                    writer.replace(node.file, call..call, format!("$crate::{}::", self.module));
                }
            }
            if let Some(attribute) = source.attribute(index, "#[macro_export") {
                writer.remove(node.file, syntax.bytes(attribute));
            }
            sharing.extend(std::iter::successors(node.parent, |&it| source.nodes[it].parent));
        }
        for (index, node) in source.nodes.iter().enumerate() {
            let syntax = source.syntax(index);
            let item = &node.item;
            if sharing.contains(&index) && source.attribute(index, "#[macro_use").is_none() {
                let start = item.attributes.last().map_or(item.tokens.start, |last| last.end);
                writer.replace(node.file, start..start, "#[macro_use] ");
            } else if source.kind(index) == "use" && syntax.before(item.keyword, 1) == "pub" {
                let mut names =
                    imports_in(syntax, item.tokens.clone()).flat_map(|it| it.path.last().copied());
                if names.any(|name| all_macros.iter().any(|known| known == syntax.at(name))) {
                    writer.replace(node.file, item.keyword - 1..item.keyword, "pub(crate)");
                }
            }
        }
    }

    fn point_at_module(&self, writer: &mut Writer) {
        let module = &self.module;
        let has_gen_as_a_name = self.source.package.edition.as_str() < "2024";
        for (file, syntax) in self.source.syntaxes() {
            for index in syntax.all() {
                let text = match syntax.at(index) {
                    "crate" if syntax.is_path_separator(index + 1) => format!("crate::{module}"),
                    // The user's code would otherwise see these, and call them in place of its own.
                    "crate" if syntax.before(index, 2) == "pub" && syntax.at(index + 1) == ")" => {
                        format!("in crate::{module}")
                    }
                    "gen" if has_gen_as_a_name => "r#gen".to_string(),
                    _ => continue,
                };
                writer.replace(file, index..index + 1, text);
            }
        }
    }
}
