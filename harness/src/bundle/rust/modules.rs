//! Loads a crate's files by following its `mod` declarations.

use crate::files::read_source;
use crate::paths::shown;
use crate::rust_syntax::{Item, Syntax};
use crate::text::line_at;
use anyhow::{Result, bail};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

const MAX_DEPTH: usize = 32;
const MAX_FILES: usize = 2000;

pub struct File {
    pub path: PathBuf,
    pub syntax: Syntax,
}

/// An item, with the items inside it if it is a module, an `impl` or a trait.
pub struct Node {
    pub file: usize,
    pub item: Item,
    pub parent: Option<usize>,
    /// For `mod name;`, the file that holds its items.
    pub loaded: Option<usize>,
    pub children: Range<usize>,
}

/// A crate's items. Files and nodes are addressed by index; file 0 is the root.
pub struct Crate {
    pub files: Vec<File>,
    pub nodes: Vec<Node>,
    pub roots: Range<usize>,
}

/// Where the modules declared at some place are looked for.
#[derive(Clone)]
struct Place {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
    depth: usize,
}

impl Crate {
    pub fn load(path: &Path, text: String) -> Result<Crate> {
        let file = File { path: path.to_path_buf(), syntax: Syntax::new(text) };
        let mut loaded = Crate { files: vec![file], nodes: Vec::new(), roots: 0..0 };
        let folder = path.parent().unwrap_or(Path::new("")).to_path_buf();
        let place = Place { by_name: folder.clone(), by_path_attribute: folder, depth: 0 };
        loaded.roots = loaded.add(0, loaded.files[0].syntax.all(), None, &place)?;
        Ok(loaded)
    }

    pub fn syntax(&self, node: usize) -> &Syntax {
        &self.files[self.nodes[node].file].syntax
    }

    pub fn kind(&self, node: usize) -> &str {
        self.syntax(node).kind(&self.nodes[node].item)
    }

    pub fn name(&self, node: usize) -> &str {
        self.syntax(node).name(&self.nodes[node].item)
    }

    pub fn attribute(&self, node: usize, prefix: &str) -> Option<Range<usize>> {
        self.syntax(node).attribute(&self.nodes[node].item, prefix)
    }

    pub fn is_test(&self, node: usize) -> bool {
        self.attribute(node, "#[cfg(test)]").or(self.attribute(node, "#[test]")).is_some()
    }

    fn add(
        &mut self,
        file: usize,
        tokens: Range<usize>,
        parent: Option<usize>,
        place: &Place,
    ) -> Result<Range<usize>> {
        let start = self.nodes.len();
        let items = self.files[file].syntax.items(tokens);
        self.nodes.extend(items.into_iter().map(|item| Node {
            file,
            item,
            parent,
            loaded: None,
            children: 0..0,
        }));
        let added = start..self.nodes.len();
        for node in added.clone() {
            if matches!(self.kind(node), "mod" | "impl" | "trait") {
                self.nodes[node].children = self.descend(node, place)?;
            }
        }
        Ok(added)
    }

    fn descend(&mut self, node: usize, place: &Place) -> Result<Range<usize>> {
        let (file, name, depth) =
            (self.nodes[node].file, self.name(node).trim_start_matches("r#"), place.depth + 1);
        if depth > MAX_DEPTH || self.files.len() > MAX_FILES {
            let File { path, syntax } = &self.files[file];
            let line =
                line_at(&syntax.text, syntax.bytes(self.nodes[node].item.tokens.clone()).start);
            bail!(
                "{}:{line}: modules go over {MAX_DEPTH} deep or {MAX_FILES} files; does one \
                 include itself?",
                shown(path)
            );
        }
        let folder = place.by_name.join(name);
        if let Some(body) = self.nodes[node].item.body.clone() {
            return self.add(
                file,
                body,
                Some(node),
                &Place { by_name: folder.clone(), by_path_attribute: folder, depth },
            );
        }
        let named = self.attribute(node, "#[path=").map(|tokens| {
            place.by_path_attribute.join(self.syntax(node).at(tokens.start + 4).trim_matches('"'))
        });
        let candidates = named.clone().map_or(
            vec![place.by_name.join(format!("{name}.rs")), folder.join("mod.rs")],
            |path| vec![path],
        );
        let is_declaration = self.kind(node) == "mod"
            && self.syntax(node).at(self.nodes[node].item.keyword + 2) == ";";
        // The compiler reports a missing file, unless a `cfg` makes it needless.
        let Some(path) = candidates.into_iter().find(|path| is_declaration && path.is_file())
        else {
            return Ok(0..0);
        };
        let beside = path.parent().unwrap_or(Path::new("")).to_path_buf();
        let place = Place {
            by_name: if named.is_some() { beside.clone() } else { folder },
            by_path_attribute: beside,
            depth,
        };
        let (syntax, loaded) = (Syntax::new(read_source(&path)?), self.files.len());
        let tokens = syntax.all();
        // Messages name the file, and should not do so by a detour.
        let has_detour = path.components().any(|part| part == Component::ParentDir);
        let path = if has_detour { path.canonicalize()? } else { path };
        self.files.push(File { path, syntax });
        self.nodes[node].loaded = Some(loaded);
        self.add(loaded, tokens, Some(node), &place)
    }
}
