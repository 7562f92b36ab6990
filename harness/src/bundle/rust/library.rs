//! Writes a library crate as a module, such that `crate::` and exported macros keep their meaning.

use super::cfg::{condition_at, holds};
use super::modules::{Crate, ForeignExpansion};
use super::notice::notice;
use super::paths::imports_in;
use super::scope::CrateScope;
use super::writer::CrateWriter;
use crate::bundle::assembly::Assembly;
use std::ops::Range;

/// The attribute that each library's module starts with. Later stages find the libraries by it.
pub const HEADING: &str = "#[allow(warnings)]";

/// The starts of attributes that only concern documentation or lints. They are removed, because
/// some of them would stop the compiler from reporting what is unused.
const NEEDLESS_ATTRIBUTES: [&str; 11] = [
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

/// A crate that becomes a module of the bundle.
pub struct Library {
    /// The module's name.
    pub module: String,
    pub source: Crate,
    /// For each node, whether the bundle needs it.
    pub kept: Vec<bool>,
}

impl Library {
    /// The nodes of the exported macros that are kept.
    pub fn exported(&self) -> impl Iterator<Item = usize> {
        (0..self.kept.len()).filter(|&node| {
            self.kept[node] && self.source.attribute(node, "#[macro_export").is_some()
        })
    }

    /// The names of the exported macros that are kept, sorted.
    pub fn macros(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.exported().map(|node| self.source.name(node).to_string()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Appends the module to `out`. `all_macros` are the exported macros of all the libraries, and
    /// `first_lines` go before the library's own.
    pub fn write(
        &self,
        scope: CrateScope,
        all_macros: &[String],
        first_lines: &str,
        out: &mut Assembly,
    ) {
        let mut writer = CrateWriter::new(&self.source);
        let macros = self.macros();
        self.remove_unused(&mut writer);
        self.keep_macros_inside(&mut writer, &macros, all_macros);
        self.redirect_crate_paths(&mut writer);
        let root_lines = writer.redirect_crate_names(scope, Some(&self.module));
        out.end_line();
        out.push(&format!("\n{}{HEADING}\nmod {} {{\n", notice(&self.source), self.module));
        out.push(first_lines);
        writer.write_file(0, out);
        out.end_line();
        if !macros.is_empty() {
            let names = macros.join(", ");
            out.push(&format!(
                "pub(crate) mod exported_macros {{ pub(crate) use {{{names}}}; }}\n"
            ));
            out.push("pub(crate) use self::exported_macros::*;\n");
        }
        out.push(&format!("}}\n{root_lines}"));
    }

    /// Removes the unused items, and the attributes and doc comments that do nothing in a program.
    fn remove_unused(&self, writer: &mut CrateWriter) {
        let source = &self.source;
        let mut calls = vec![Vec::new(); source.files.len()];
        for (index, node) in source.nodes.iter().enumerate() {
            let syntax = source.syntax(index);
            if !self.kept[index] {
                writer.remove(node.file, syntax.with_comments(node.item.tokens.clone()));
            } else if let Some(attribute) = node.loaded.and(source.attribute(index, "#[path=")) {
                writer.remove(node.file, syntax.bytes(attribute));
            } else if source.is_call(index) {
                // A macro's rules may require the attributes in its arguments, so those stay.
                calls[node.file].push(syntax.bytes(node.item.keyword..node.item.tokens.end));
            }
        }
        for (file, syntax) in source.syntaxes() {
            let attributes = syntax.all().filter_map(|index| self.needless_attribute(file, index));
            for bytes in attributes.chain(syntax.doc_comments.iter().cloned()) {
                if !calls[file].iter().any(|call| call.contains(&bytes.start)) {
                    writer.remove(file, bytes);
                }
            }
        }
    }

    /// The bytes of the attribute that starts at `index`, if removing it changes nothing.
    fn needless_attribute(&self, file: usize, index: usize) -> Option<Range<usize>> {
        let syntax = &self.source.files[file].syntax;
        if syntax.at(index) != "#" {
            return None;
        }
        let opener = index + 1 + usize::from(syntax.at(index + 1) == "!");
        let text = syntax.joined(syntax.inside(opener));
        let is_needless = match condition_at(syntax, opener + 1) {
            // A `cfg` that holds does nothing, and neither does a `cfg_attr` that does not.
            Some(condition) => {
                holds(syntax, condition, self.source.cfgs_at(file, index))
                    == Some(text.starts_with("cfg("))
            }
            None => NEEDLESS_ATTRIBUTES.iter().any(|start| text.starts_with(start)),
        };
        (is_needless && syntax.at(opener) == "[" && !text.contains('$'))
            .then(|| syntax.bytes(index..syntax.after(opener)))
    }

    /// Keeps the exported macros inside the library's module. With `#[macro_export]` they would
    /// land at the bundle's root, among the user's names.
    fn keep_macros_inside(
        &self,
        writer: &mut CrateWriter,
        macros: &[String],
        all_macros: &[String],
    ) {
        let source = &self.source;
        let mut enclosing_modules = Vec::new();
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
            enclosing_modules
                .extend(std::iter::successors(node.parent, |&parent| source.nodes[parent].parent));
        }
        for (index, node) in source.nodes.iter().enumerate() {
            let syntax = source.syntax(index);
            let item = &node.item;
            if enclosing_modules.contains(&index)
                && source.attribute(index, "#[macro_use").is_none()
            {
                let start = item.attributes.last().map_or(item.tokens.start, |last| last.end);
                writer.replace(node.file, start..start, "#[macro_use] ");
            } else if source.kind(index) == "use" && syntax.before(item.keyword, 1) == "pub" {
                let mut names = imports_in(syntax, item.tokens.clone())
                    .flat_map(|import| import.path.last().copied());
                if names.any(|name| all_macros.iter().any(|known| known == syntax.at(name))) {
                    writer.replace(node.file, item.keyword - 1..item.keyword, "pub(crate)");
                }
            }
        }
    }

    /// Makes `crate` mean the library's module, and escapes `gen` where that was still a name.
    fn redirect_crate_paths(&self, writer: &mut CrateWriter) {
        let module = &self.module;
        let has_gen_as_a_name = self.source.package.edition.as_str() < "2024";
        for (file, syntax) in self.source.syntaxes() {
            for index in syntax.all() {
                let text = match syntax.at(index) {
                    "crate" if syntax.is_path_separator(index + 1) => {
                        let caller = self.source.expansion_at(file, index);
                        match caller.filter(|_| syntax.before(index, 1) != "$") {
                            Some(ForeignExpansion { module: None, .. }) => continue,
                            Some(ForeignExpansion { module: Some(caller), .. }) => {
                                format!("crate::{caller}")
                            }
                            None => format!("crate::{module}"),
                        }
                    }
                    // With `pub(crate)`, the user's code would see this item, and might call it
                    // instead of its own.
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
