//! Loads a crate's files by following its `mod` declarations.

use super::cfg::{condition_at, holds, is_off};
use super::embed::{Calls, Embedded};
use super::packages::Package;
use crate::base::files::read_source;
use crate::base::paths::{real, shown};
use crate::base::rust_syntax::{Item, Syntax};
use crate::base::text::line_at;
use anyhow::{Result, ensure};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

const MAX_DEPTH: usize = 32;
const MAX_FILES: usize = 2000;

pub struct File {
    pub path: PathBuf,
    pub syntax: Syntax,
    /// An `include!` brought it in, so it has no nodes.
    pub is_included: bool,
}

/// A macro's call, and what takes its place.
pub struct Embedding {
    pub file: usize,
    pub tokens: Range<usize>,
    pub content: Content,
}

pub enum Content {
    Literal(String),
    Items(usize),
    Expression(usize),
}

/// An item, with the items inside it if it is a module, an `impl` or a trait.
pub struct Node {
    pub file: usize,
    pub item: Item,
    pub parent: Option<usize>,
    /// For `mod name;`, the file that holds its items.
    pub loaded: Option<usize>,
    pub children: Range<usize>,
    /// It is a test, or a feature leaves it out.
    pub is_off: bool,
}

/// A crate's items. Files and nodes are addressed by index; file 0 is the root.
pub struct Crate {
    pub files: Vec<File>,
    pub nodes: Vec<Node>,
    pub roots: Range<usize>,
    pub embeddings: Vec<Embedding>,
    /// The files that became literals.
    pub data: Vec<PathBuf>,
    pub package: Package,
}

/// Where the modules declared at some place are looked for.
#[derive(Clone)]
struct Place {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
    depth: usize,
}

impl Crate {
    pub fn load(path: &Path, text: String, package: &Package) -> Result<Crate> {
        let file = File { path: path.to_path_buf(), syntax: Syntax::new(text), is_included: false };
        let mut loaded = Crate {
            files: vec![file],
            nodes: Vec::new(),
            roots: 0..0,
            embeddings: Vec::new(),
            data: Vec::new(),
            package: package.clone(),
        };
        let folder = path.parent().unwrap_or(Path::new("")).to_path_buf();
        let place = Place { by_name: folder.clone(), by_path_attribute: folder, depth: 0 };
        loaded.roots = loaded.add(0, loaded.files[0].syntax.all(), None, &place)?;
        (0..loaded.files.len()).try_for_each(|file| loaded.embed(file, 0))?;
        Ok(loaded)
    }

    pub fn syntaxes(&self) -> impl Iterator<Item = (usize, &Syntax)> {
        self.files.iter().map(|file| &file.syntax).enumerate()
    }

    /// A node's tokens, without those of its children.
    pub fn own_tokens(&self, node: usize) -> Range<usize> {
        let Node { item, children, .. } = &self.nodes[node];
        let body = item.body.as_ref().filter(|_| !children.is_empty());
        item.tokens.start..body.map_or(item.tokens.end, |body| body.start)
    }

    /// The code of the nodes that are `kept`, and all that is included.
    pub fn code(
        &self,
        kept: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (&Syntax, Range<usize>)> {
        let nodes =
            (0..self.nodes.len()).filter(move |&node| kept(node) && !self.nodes[node].is_off);
        let included = self.files.iter().filter(|file| file.is_included);
        nodes
            .map(|node| (self.syntax(node), self.own_tokens(node)))
            .chain(included.map(|file| (&file.syntax, file.syntax.all())))
    }

    /// Whether the node is a call of a macro.
    pub fn is_call(&self, node: usize) -> bool {
        self.syntax(node).called(&self.nodes[node].item).is_some()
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

    fn check_size(&self, file: usize, token: usize, depth: usize) -> Result<()> {
        let File { path, syntax, .. } = &self.files[file];
        ensure!(
            depth <= MAX_DEPTH && self.files.len() <= MAX_FILES,
            "{}:{}: modules go over {MAX_DEPTH} deep or {MAX_FILES} files; does one include itself?",
            shown(path),
            line_at(&syntax.text, syntax.bytes(token..token).start)
        );
        Ok(())
    }

    fn embed(&mut self, file: usize, depth: usize) -> Result<()> {
        let File { path, syntax, .. } = &self.files[file];
        let calls = Calls { syntax, path, environment: &self.package.environment };
        let is_named = |index: &usize| {
            ["include", "env", "option_env"].iter().any(|name| syntax.at(*index).starts_with(name))
        };
        let mut found = Vec::new();
        for index in syntax.all().filter(is_named) {
            let around =
                self.nodes.iter().rfind(|it| it.file == file && it.item.tokens.contains(&index));
            let start = index
                - if syntax.is_path_separator(index.wrapping_sub(2)) { 3.min(index) } else { 0 };
            let is_item = around.is_some_and(|node| node.item.keyword == start);
            let end = syntax.after(index + 2);
            let end = end + usize::from(is_item && syntax.at(end) == ";");
            let is_wanted = around.is_none_or(|node| !node.is_off);
            let embedded = is_wanted.then(|| calls.embedded(index)).flatten();
            found.extend(embedded.map(|embedded| (start..end, is_item, embedded)));
        }
        for (tokens, is_item, embedded) in found {
            let content = match embedded {
                Embedded::Data(text, path) => {
                    self.data.push(path);
                    Content::Literal(text)
                }
                Embedded::Literal(text) => Content::Literal(text),
                Embedded::Code(path) => {
                    self.check_size(file, tokens.start, depth)?;
                    let syntax = Syntax::new(read_source(&path)?);
                    let index = self.files.len();
                    self.files.push(File { path, syntax, is_included: true });
                    self.embed(index, depth + 1)?;
                    if is_item { Content::Items(index) } else { Content::Expression(index) }
                }
            };
            self.embeddings.push(Embedding { file, tokens, content });
        }
        Ok(())
    }

    /// What a module's `path` attribute says; `Err` if the judge decides whether it has one.
    fn stated_path(&self, node: usize) -> Result<Option<String>, ()> {
        let syntax = self.syntax(node);
        for attribute in &self.nodes[node].item.attributes {
            let is_path =
                |&index: &usize| syntax.at(index) == "path" && syntax.at(index + 1) == "=";
            let Some(index) = attribute.clone().find(is_path) else { continue };
            let condition = condition_at(syntax, attribute.start + 2);
            if condition.map_or(Some(true), |it| holds(syntax, it, &self.package.cfgs)).ok_or(())? {
                return Ok(syntax.string(index + 2));
            }
        }
        Ok(None)
    }

    fn add(
        &mut self,
        file: usize,
        tokens: Range<usize>,
        parent: Option<usize>,
        place: &Place,
    ) -> Result<Range<usize>> {
        let start = self.nodes.len();
        let syntax = &self.files[file].syntax;
        self.nodes.extend(syntax.items(tokens).into_iter().map(|item| Node {
            file,
            is_off: is_off(syntax, &item, &self.package.cfgs),
            item,
            parent,
            loaded: None,
            children: 0..0,
        }));
        let added = start..self.nodes.len();
        for node in added.clone() {
            if matches!(self.kind(node), "mod" | "impl" | "trait") && !self.nodes[node].is_off {
                self.nodes[node].children = self.descend(node, place)?;
            }
        }
        Ok(added)
    }

    fn descend(&mut self, node: usize, place: &Place) -> Result<Range<usize>> {
        let file = self.nodes[node].file;
        let name = self.name(node).trim_start_matches("r#");
        let depth = place.depth + 1;
        self.check_size(file, self.nodes[node].item.tokens.start, depth)?;
        let Ok(stated) = self.stated_path(node) else { return Ok(0..0) };
        let named = stated.map(|path| place.by_path_attribute.join(path));
        let folder = named.clone().unwrap_or(place.by_name.join(name));
        if let Some(body) = self.nodes[node].item.body.clone() {
            return self.add(
                file,
                body,
                Some(node),
                &Place { by_name: folder.clone(), by_path_attribute: folder, depth },
            );
        }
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
        let syntax = Syntax::new(read_source(&path)?);
        let loaded = self.files.len();
        let tokens = syntax.all();
        // Messages name the file, and should not do so by a detour.
        let has_detour = path.components().any(|part| part == Component::ParentDir);
        let path = if has_detour { real(&path)? } else { path };
        self.files.push(File { path, syntax, is_included: false });
        self.nodes[node].loaded = Some(loaded);
        self.add(loaded, tokens, Some(node), &place)
    }
}
