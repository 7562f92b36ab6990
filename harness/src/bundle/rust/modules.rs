//! Loads a crate's files by following its `mod` declarations.

use super::cfg::{condition_at, holds, is_off};
use super::embed::{Embedded, MacroExpander};
use super::packages::CargoPackage;
use crate::base::files::read_source;
use crate::base::paths::{real, shown};
use crate::base::rust_syntax::{Item, Syntax};
use crate::base::text::line_at;
use anyhow::{Result, ensure};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

const MAX_DEPTH: usize = 32;
const MAX_FILES: usize = 2000;

pub struct CrateFile {
    pub path: PathBuf,
    pub syntax: Syntax,
    /// Whether an `include!` brought the file in. Such a file has no nodes.
    pub is_included: bool,
}

/// A macro's call, and what takes its place.
pub struct Embedding {
    pub file: usize,
    pub tokens: Range<usize>,
    pub content: Expansion,
}

pub enum Expansion {
    /// The text of a literal.
    Literal(String),
    /// The items in the file with this index.
    Items(usize),
    /// The expression in the file with this index.
    Expression(usize),
}

/// An item, with the items inside it if it is a module, an `impl` or a trait.
pub struct ItemNode {
    pub file: usize,
    pub item: Item,
    pub parent: Option<usize>,
    /// For `mod name;`, the file that holds its items.
    pub loaded: Option<usize>,
    pub children: Range<usize>,
    /// Whether the item is a test, or has a `cfg` that is known to be false.
    pub is_off: bool,
}

/// A crate's items. Files and nodes are addressed by index; file 0 is the root.
pub struct Crate {
    pub files: Vec<CrateFile>,
    pub nodes: Vec<ItemNode>,
    /// The nodes of the items at the crate's root.
    pub roots: Range<usize>,
    pub embeddings: Vec<Embedding>,
    /// The files that `include_str!` and `include_bytes!` read.
    pub data_files: Vec<PathBuf>,
    pub package: CargoPackage,
    /// The exported macros that only another crate calls.
    pub called_elsewhere: Vec<ForeignExpansion>,
}

/// A macro is expanded in the crate that calls it, so its `cfg`s and its `crate::` are that
/// crate's.
pub struct ForeignExpansion {
    /// The macro's definition.
    pub node: usize,
    pub cfgs: Vec<String>,
    /// The module that the calling crate becomes, or `None` for the solution.
    pub module: Option<String>,
}

/// The folders in which the `mod` declarations of one module look for their files.
#[derive(Clone)]
struct ModuleFolders {
    /// For a plain `mod name;`.
    by_name: PathBuf,
    /// For a declaration with `#[path = "…"]`.
    by_path_attribute: PathBuf,
    /// How many modules lie around the declarations.
    depth: usize,
}

/// The judge's machine decides whether a module has a `path` attribute.
struct UndecidedPath;

impl Crate {
    /// Loads the crate whose first file is at `path` and contains `text`.
    pub fn load(path: &Path, text: String, package: &CargoPackage) -> Result<Crate> {
        let file =
            CrateFile { path: path.to_path_buf(), syntax: Syntax::new(text), is_included: false };
        let mut loaded = Crate {
            files: vec![file],
            nodes: Vec::new(),
            roots: 0..0,
            embeddings: Vec::new(),
            data_files: Vec::new(),
            package: package.clone(),
            called_elsewhere: Vec::new(),
        };
        let folder = path.parent().unwrap_or(Path::new("")).to_path_buf();
        let folders =
            ModuleFolders { by_name: folder.clone(), by_path_attribute: folder, depth: 0 };
        loaded.roots = loaded.add_items(0, loaded.files[0].syntax.all(), None, &folders)?;
        (0..loaded.files.len()).try_for_each(|file| loaded.expand_macros(file, 0))?;
        Ok(loaded)
    }

    /// Each file's index and tokens.
    pub fn syntaxes(&self) -> impl Iterator<Item = (usize, &Syntax)> {
        self.files.iter().map(|file| &file.syntax).enumerate()
    }

    /// The other crate in which this token is expanded, if there is one.
    pub fn expansion_at(&self, file: usize, token: usize) -> Option<&ForeignExpansion> {
        self.called_elsewhere.iter().find(|expansion| {
            let node = &self.nodes[expansion.node];
            // The attributes on the macro itself belong to the crate that defines it.
            node.file == file && (node.item.keyword..node.item.tokens.end).contains(&token)
        })
    }

    /// The options that are set for the code at this token.
    pub fn cfgs_at(&self, file: usize, token: usize) -> &[String] {
        self.expansion_at(file, token).map_or(&self.package.cfgs, |expansion| &expansion.cfgs)
    }

    /// A node's tokens, without those of its children.
    pub fn tokens_without_children(&self, node: usize) -> Range<usize> {
        let ItemNode { item, children, .. } = &self.nodes[node];
        let body = item.body.as_ref().filter(|_| !children.is_empty());
        item.tokens.start..body.map_or(item.tokens.end, |body| body.start)
    }

    /// The code of each node that `kept` selects, and of every included file.
    pub fn code(
        &self,
        kept: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (&Syntax, Range<usize>)> {
        let nodes =
            (0..self.nodes.len()).filter(move |&node| kept(node) && !self.nodes[node].is_off);
        let included = self.files.iter().filter(|file| file.is_included);
        nodes
            .map(|node| (self.syntax(node), self.tokens_without_children(node)))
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

    /// The tokens of the node's attribute whose text, without spaces, starts with `prefix`.
    pub fn attribute(&self, node: usize, prefix: &str) -> Option<Range<usize>> {
        self.syntax(node).attribute(&self.nodes[node].item, prefix)
    }

    /// Fails with the place of `token` if the crate has grown beyond the limits.
    fn check_size(&self, file: usize, token: usize, depth: usize) -> Result<()> {
        let CrateFile { path, syntax, .. } = &self.files[file];
        ensure!(
            depth <= MAX_DEPTH && self.files.len() <= MAX_FILES,
            "{}:{}: modules go over {MAX_DEPTH} deep or {MAX_FILES} files; \
             does one include itself?",
            shown(path),
            line_at(&syntax.text, syntax.bytes(token..token).start)
        );
        Ok(())
    }

    /// Records what each `include!`, `env!` and the like in `file` expands to.
    fn expand_macros(&mut self, file: usize, depth: usize) -> Result<()> {
        let CrateFile { path, syntax, .. } = &self.files[file];
        let expander = MacroExpander { syntax, path, environment: &self.package.environment };
        let may_be_expandable = |index: &usize| {
            ["include", "env", "option_env"].iter().any(|name| syntax.at(*index).starts_with(name))
        };
        let mut found = Vec::new();
        for index in syntax.all().filter(may_be_expandable) {
            let around = self
                .nodes
                .iter()
                .rfind(|node| node.file == file && node.item.tokens.contains(&index));
            // The call may be written with a crate's name, as in `std::include!`.
            let has_path = syntax.is_path_separator(index.wrapping_sub(2));
            let start = if has_path { index.saturating_sub(3) } else { index };
            let is_item = around.is_some_and(|node| node.item.keyword == start);
            let end = syntax.after(index + 2);
            let end = end + usize::from(is_item && syntax.at(end) == ";");
            let is_wanted = around.is_none_or(|node| !node.is_off);
            if is_wanted && let Some(embedded) = expander.expand(index) {
                found.push((start..end, is_item, embedded));
            }
        }
        for (tokens, is_item, embedded) in found {
            let content = match embedded {
                Embedded::Data(text, path) => {
                    self.data_files.push(path);
                    Expansion::Literal(text)
                }
                Embedded::Literal(text) => Expansion::Literal(text),
                Embedded::Code(path) => {
                    self.check_size(file, tokens.start, depth)?;
                    let syntax = Syntax::new(read_source(&path)?);
                    let index = self.files.len();
                    self.files.push(CrateFile { path, syntax, is_included: true });
                    self.expand_macros(index, depth + 1)?;
                    if is_item { Expansion::Items(index) } else { Expansion::Expression(index) }
                }
            };
            self.embeddings.push(Embedding { file, tokens, content });
        }
        Ok(())
    }

    /// The value of a module's `path` attribute, if it has one.
    fn stated_path(&self, node: usize) -> Result<Option<String>, UndecidedPath> {
        let syntax = self.syntax(node);
        for attribute in &self.nodes[node].item.attributes {
            let is_path =
                |&index: &usize| syntax.at(index) == "path" && syntax.at(index + 1) == "=";
            let Some(index) = attribute.clone().find(is_path) else { continue };
            let applies = match condition_at(syntax, attribute.start + 2) {
                Some(condition) => {
                    holds(syntax, condition, &self.package.cfgs).ok_or(UndecidedPath)?
                }
                None => true,
            };
            if applies {
                return Ok(syntax.string(index + 2));
            }
        }
        Ok(None)
    }

    /// Adds a node for each item in `tokens`, and then their children. Returns the former.
    fn add_items(
        &mut self,
        file: usize,
        tokens: Range<usize>,
        parent: Option<usize>,
        folders: &ModuleFolders,
    ) -> Result<Range<usize>> {
        let start = self.nodes.len();
        let syntax = &self.files[file].syntax;
        self.nodes.extend(syntax.items(tokens).into_iter().map(|item| ItemNode {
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
                self.nodes[node].children = self.load_children(node, folders)?;
            }
        }
        Ok(added)
    }

    /// Adds the items inside `node`, which are in its body or, for `mod name;`, in another file.
    fn load_children(&mut self, node: usize, folders: &ModuleFolders) -> Result<Range<usize>> {
        let file = self.nodes[node].file;
        let name = self.name(node).trim_start_matches("r#");
        let depth = folders.depth + 1;
        self.check_size(file, self.nodes[node].item.tokens.start, depth)?;
        let Ok(stated) = self.stated_path(node) else { return Ok(0..0) };
        let stated_path = stated.map(|path| folders.by_path_attribute.join(path));
        let folder = stated_path.clone().unwrap_or(folders.by_name.join(name));
        if let Some(body) = self.nodes[node].item.body.clone() {
            return self.add_items(
                file,
                body,
                Some(node),
                &ModuleFolders { by_name: folder.clone(), by_path_attribute: folder, depth },
            );
        }
        let candidates = match &stated_path {
            Some(path) => vec![path.clone()],
            None => vec![folders.by_name.join(format!("{name}.rs")), folder.join("mod.rs")],
        };
        let is_declaration = self.kind(node) == "mod"
            && self.syntax(node).at(self.nodes[node].item.keyword + 2) == ";";
        // A missing file is left to the compiler, which reports it unless a `cfg` skips the module.
        let Some(path) = candidates.into_iter().find(|path| is_declaration && path.is_file())
        else {
            return Ok(0..0);
        };
        let beside = path.parent().unwrap_or(Path::new("")).to_path_buf();
        let folders = ModuleFolders {
            by_name: if stated_path.is_some() { beside.clone() } else { folder },
            by_path_attribute: beside,
            depth,
        };
        let syntax = Syntax::new(read_source(&path)?);
        let loaded = self.files.len();
        let tokens = syntax.all();
        // Messages name the file, so its path should have no `..` in it.
        let goes_up = path.components().any(|part| part == Component::ParentDir);
        let path = if goes_up { real(&path)? } else { path };
        self.files.push(CrateFile { path, syntax, is_included: false });
        self.nodes[node].loaded = Some(loaded);
        self.add_items(loaded, tokens, Some(node), &folders)
    }
}
