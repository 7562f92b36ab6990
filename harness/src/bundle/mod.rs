//! Turns a solution's files into the one source that is both judged and submitted.

mod assembly;
mod includes;
mod modules;
mod reach;
mod rust;

pub use assembly::LineMap;

use crate::files::{files_below, read_source};
use crate::language::{Family, Language, Languages, Unavailable};
use crate::leetcode::{Editor, Signature};
use crate::paths::{name_of, relative_name, shown};
use crate::rust_syntax::Syntax;
use anyhow::{Context, Result};
use assembly::Assembly;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What is given to a compiler.
pub struct Source {
    /// The user's file or folder.
    pub path: PathBuf,
    pub language: Language,
    /// The bundle's file name and its text.
    pub name: String,
    pub text: String,
    pub map: LineMap,
    /// Files that cannot be joined with the bundle, such as Python modules.
    pub companions: Vec<(String, String)>,
    /// Java's main class.
    pub class: String,
    pub leetcode: Option<Editor>,
    /// It is meant for PyPy, and has to make do with CPython.
    pub lacks_pypy: bool,
    /// The first word of each Rust path, among which are the crates in use.
    pub path_roots: BTreeSet<String>,
}

/// Where a source's other parts are found.
pub struct Surroundings<'a> {
    pub languages: &'a Languages,
    /// The library's `lib.rs`.
    pub library: &'a Path,
    /// A folder of headers.
    pub headers: &'a Path,
}

impl Source {
    /// `path` is a file, or a folder that holds one program.
    pub fn load(path: &Path, around: &Surroundings) -> Result<Source> {
        let (entry, others) = if path.is_dir() {
            split_folder(path, around.languages)?
        } else {
            (path.to_path_buf(), Vec::new())
        };
        let text = read_source(&entry)?;
        let language = around.languages.of(&entry, &text)?.clone();
        let extension = entry.extension().unwrap_or_default().to_string_lossy();
        let mut source = Source {
            path: path.to_path_buf(),
            name: format!("main.{extension}"),
            language,
            text: String::new(),
            map: LineMap::default(),
            companions: Vec::new(),
            class: String::new(),
            leetcode: None,
            lacks_pypy: false,
            path_roots: BTreeSet::new(),
        };
        let mut bundle = Assembly::default();
        match source.language.family {
            Family::Rust => {
                source.leetcode =
                    Editor::detect(&text).transpose().with_context(|| shown(&entry))?;
                let text =
                    source.leetcode.as_ref().map_or(text, |editor| editor.program(&editor.text));
                (bundle, source.path_roots) = rust::bundle(&entry, text, around.library)?;
            }
            Family::C => bundle = includes::inline(&entry, &text, around.headers)?,
            family => {
                bundle.copy(&entry, &text, 0..text.len());
                if family == Family::Java {
                    (source.name, source.class) = java_names(&text);
                }
            }
        }
        (source.text, source.map) = (bundle.text, bundle.map);
        source.add_companions(&entry, &others, around)?;
        Ok(source)
    }

    fn add_companions(
        &mut self,
        entry: &Path,
        others: &[PathBuf],
        around: &Surroundings,
    ) -> Result<()> {
        let folder = entry.parent().unwrap_or(Path::new(""));
        for other in others.iter().filter(|_| self.language.family != Family::Rust) {
            let mut text = read_source(other)?;
            if self.language.family == Family::C {
                text = includes::inline(other, &text, around.headers)?.text;
            }
            self.companions.push((relative_name(&self.path, other), text));
        }
        let mut unread = if self.language.family == Family::Python {
            python_imports(&self.text)
        } else {
            Vec::new()
        };
        while let Some(name) = unread.pop() {
            if folder.join(&name).is_file()
                && name != self.name
                && self.companions.iter().all(|(known, _)| *known != name)
            {
                let text = read_source(&folder.join(&name))?;
                unread.extend(python_imports(&text));
                self.companions.push((name, text));
            }
        }
        Ok(())
    }

    /// What is called, if the source is in LeetCode's style.
    pub fn signature(&self) -> Option<&Signature> {
        self.leetcode.as_ref().map(|editor| &editor.signature)
    }

    /// The text to paste into the judge.
    pub fn submission(&self) -> &str {
        self.leetcode.as_ref().map_or(&self.text, |editor| &editor.text)
    }

    /// A program's message, pointing into the user's files.
    pub fn translate(&self, message: &str) -> String {
        self.map.translate(&self.name, message)
    }
}

/// The file that starts the program in `folder`, and the others: sources of its language, and data.
fn split_folder(folder: &Path, languages: &Languages) -> Result<(PathBuf, Vec<PathBuf>)> {
    let mut sources = files_below(folder)?;
    sources.retain(|path| languages.by_extension(path).is_some());
    let rank = |path: &PathBuf| {
        let is_named_main = path.file_stem().is_some_and(|stem| {
            stem.to_string_lossy().trim_matches('_').eq_ignore_ascii_case("main")
        });
        let has_main = read_source(path).is_ok_and(|text| {
            ["main(", "main (", "__main__"].iter().any(|mark| text.contains(mark))
        });
        (!is_named_main, !has_main)
    };
    let unknown =
        || Unavailable(format!("no language is set up for the files in {}", shown(folder)));
    let entry = sources.iter().min_by_key(|path| rank(path)).ok_or_else(unknown)?.clone();
    let language = |path: &Path| languages.by_extension(path).map(|language| &language.name);
    let mut others = files_below(folder)?;
    others.retain(|path| {
        *path != entry
            && (language(path).is_none() || language(path) == language(&entry))
            && !name_of(path).starts_with("main.")
    });
    Ok((entry, others))
}

/// The file name that `javac` insists on, and the class that has `main`. Java's brackets,
/// comments and strings are near enough to Rust's for one lexer to serve.
fn java_names(text: &str) -> (String, String) {
    let syntax = Syntax::new(text.to_string());
    let (mut public, mut main, mut class, mut is_public) = (None, None, "Main", false);
    for index in syntax.outer(syntax.all()) {
        match syntax.at(index) {
            "public" => is_public = true,
            "class" | "record" | "enum" | "interface" => class = syntax.at(index + 1),
            "{" => {
                public = public.or(std::mem::take(&mut is_public).then_some(class));
                let has_main = syntax
                    .outer(syntax.inside(index))
                    .any(|at| syntax.at(at) == "main" && syntax.before(at, 1) == "void");
                main = main.or(has_main.then_some(class));
            }
            _ => {}
        }
    }
    let package: String = (1..syntax.all().end)
        .map(|index| syntax.at(index))
        .take_while(|&word| word != ";")
        .collect();
    let package = if syntax.at(0) == "package" { package + "." } else { String::new() };
    let name = |class: Option<&str>| {
        class
            .filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
            .unwrap_or("Main")
            .to_string()
    };
    (format!("{}.java", name(public.or(main))), package + &name(main.or(public)))
}

/// The files that a Python source's imports could mean.
fn python_imports(text: &str) -> Vec<String> {
    let lists = text.lines().filter_map(|line| {
        line.trim_start().strip_prefix("import ").or(line.trim_start().strip_prefix("from "))
    });
    let modules = lists
        .flat_map(|list| list.split(','))
        .filter_map(|module| module.split_whitespace().next());
    modules
        .filter(|module| module.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .map(|module| format!("{module}.py"))
        .collect()
}
