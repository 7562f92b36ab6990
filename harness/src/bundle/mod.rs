//! Turns a solution's files into the one source that is both judged and submitted.

mod assembly;
mod c;
mod companions;
mod curly;
mod java;
mod options;
mod python;
mod rust;
mod squeeze;

pub use assembly::LineMap;
pub use options::ProgramOptions;
pub use rust::diagnostic::Diagnostic;
pub use rust::mend::mended;
pub use rust::packages::{OWN, Obstacle, Package, in_scope};
pub use rust::prune::pruned;
pub use rust::{Joining, roots_in};

use crate::base::files::{read_source, read_source_bytes};
use crate::base::language::{Family, Language, Languages};
use crate::base::paths::{relative_name, shown};
use crate::base::units::Size;
use crate::leetcode::{Editor, Signature};
use anyhow::{Context, Result};
use assembly::Assembly;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What is given to a compiler.
#[derive(Clone, Default)]
pub struct Source {
    /// The user's file or folder.
    pub path: PathBuf,
    pub language: Language,
    /// The bundle's file name and its text.
    pub name: String,
    pub text: String,
    pub map: LineMap,
    /// The file, if it is in an encoding that its language may read and `text` cannot hold.
    pub saved: Option<Vec<u8>>,
    /// Files that the compiler is given beside the bundle, such as Python modules.
    pub companions: Vec<(String, String)>,
    /// Java's main class.
    pub class: String,
    pub leetcode: Option<Editor>,
    /// It is meant for PyPy, and has to make do with CPython.
    pub lacks_pypy: bool,
    /// Its folder has `build` or `run` scripts, which stand for a language.
    pub is_scripted: bool,
    /// The first word of each Rust path, among which are the crates in use.
    pub path_roots: BTreeSet<String>,
    pub links: Links,
    /// Rust's, if it is not the workspace's.
    pub edition: Option<String>,
    /// Renamed dependencies that it knows by their crates' own names.
    pub stand_ins: Vec<String>,
    /// The byte of `text` at which the user's own files end.
    pub own_length: usize,
    /// The folders in which C's headers are looked for.
    headers: Vec<PathBuf>,
    /// The file that starts the program, and what that says.
    entry: PathBuf,
    entry_text: String,
    /// The compiler is given `entry`, and not `text`.
    is_in_place: bool,
}

/// The crates that a Rust source is given.
#[derive(Clone, Default, PartialEq)]
pub enum Links {
    /// The dependencies that it names.
    #[default]
    Named,
    /// All that cargo gives it, the library too.
    All,
    /// These packages, by these names.
    Only(Vec<(String, usize)>),
}

/// Where a source's other parts are found.
pub struct SearchPaths<'a> {
    pub languages: &'a Languages,
    /// The library's `lib.rs`.
    pub library: &'a Path,
    /// Folders of headers, and of Python modules.
    pub headers: &'a [PathBuf],
}

impl Source {
    /// `path` is a file, or a folder that holds one program.
    pub fn load(path: &Path, around: &SearchPaths) -> Result<Source> {
        Source::load_as(path, around, ProgramOptions::default())
    }

    pub fn load_as(
        path: &Path,
        around: &SearchPaths,
        program_options: ProgramOptions,
    ) -> Result<Source> {
        let mut source = Source {
            path: path.to_path_buf(),
            edition: program_options.edition.map(str::to_string),
            stand_ins: program_options.stand_ins.to_vec(),
            ..Source::default()
        };
        if program_options.is_scripted(path) {
            return Ok(Source { name: "run".to_string(), is_scripted: true, ..source });
        }
        let (entry, others) = if path.is_dir() {
            program_options.split_folder(path, around.languages)?
        } else {
            (path.to_path_buf(), Vec::new())
        };
        let text = read_source(&entry)?;
        let (language, lacks_pypy) = program_options.language(around.languages, &entry, &text)?;
        (source.language, source.lacks_pypy) = (language.clone(), lacks_pypy);
        source.name = if path.is_dir() && language.family == Family::Python {
            // Its modules may import it, or be called `main` themselves.
            relative_name(path, &entry)
        } else {
            format!("main.{}", entry.extension().unwrap_or_default().to_string_lossy())
        };
        let mut bundle = Assembly::default();
        match source.language.family {
            Family::Rust => {
                source.leetcode =
                    Editor::detect(&text).transpose().with_context(|| shown(&entry))?;
                source.entry_text =
                    source.leetcode.as_ref().map_or(text, |editor| editor.program(&editor.text));
                let packages = [Package::plain(around.library)];
                let joining = Joining::of(&packages, |_| true);
                (bundle, source.path_roots) =
                    rust::bundle(&entry, source.entry_text.clone(), &joining)?;
            }
            Family::C => {
                source.entry_text = c::read(&entry)?;
                source.headers = around.headers.to_vec();
                bundle = c::inline(&entry, &source.entry_text, around.headers)?;
            }
            family => {
                let may_be_read = family == Family::Other
                    || (family == Family::Python && python::states_encoding(&text));
                if may_be_read && text.contains(char::REPLACEMENT_CHARACTER) {
                    source.saved = Some(read_source_bytes(&entry)?);
                }
                bundle.copy(&entry, &text, 0..text.len());
                if family == Family::Java {
                    (source.name, source.class) = java::names(&text);
                    if let Some(class) =
                        program_options.entrypoint.filter(|name| !name.ends_with(".java"))
                    {
                        source.class = class.to_string();
                    }
                }
            }
        }
        source.take(bundle);
        source.entry = entry;
        source.add_companions(&others, around)?;
        Ok(source)
    }

    fn take(&mut self, bundle: Assembly) {
        self.own_length = bundle.library.unwrap_or(bundle.text.len());
        (self.text, self.map) = (bundle.text, bundle.map);
    }

    /// The same Rust source, joined by cargo's account.
    pub fn joined(mut self, joining: &Joining) -> Result<Source> {
        let editor = self.leetcode.as_ref().filter(|_| joining.is_for_judge);
        let text = editor.map_or(&self.entry_text, |editor| &editor.text);
        let (bundle, path_roots) = rust::bundle(&self.entry, text.clone(), joining)?;
        self.take(bundle);
        Ok(Source { path_roots, ..self })
    }

    /// The source as the language's own tool would be given it, if that could make a difference.
    pub fn unbundled(&self, may_lack_crates: bool) -> Option<Source> {
        self.language.compile.first()?;
        let may_read_more = match self.language.family {
            Family::Rust if self.language.is_built_by_rustc() => {
                may_lack_crates
                    || ["mod ", "include", "env!"].iter().any(|it| self.text.contains(it))
            }
            Family::C => c::may_read_more(&self.text),
            _ => return None,
        };
        (may_read_more || self.text != self.entry_text).then_some(())?;
        let mut unbundled = Source { links: Links::All, ..self.clone() };
        let saved = std::fs::read(&self.entry).unwrap_or_default();
        let read = match self.language.family {
            Family::C => read_source_bytes(&self.entry).ok()?,
            _ => self.entry_text.clone().into_bytes(),
        };
        if saved.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&saved) == read {
            unbundled.entry = std::path::absolute(&self.entry).ok()?;
            (unbundled.map, unbundled.is_in_place) = (self.map.in_place(&unbundled.entry), true);
        } else {
            // It is in LeetCode's style, or in an encoding that the compiler does not read.
            let mut alone = Assembly::default();
            alone.copy(&self.entry, &self.entry_text, 0..self.entry_text.len());
            unbundled.take(alone);
        }
        Some(unbundled)
    }

    /// The text without comments and spaces, if it is over `limit` and its language allows that.
    /// The user's own part stays as it is if that is enough.
    pub fn stripped_to(&self, limit: Size) -> Option<String> {
        let fits = |text: &str| text.len() as u64 <= limit.0;
        let strip = match self.language.family {
            _ if fits(&self.text) => return None,
            Family::Rust => rust::strip::stripped,
            Family::C => c::stripped,
            Family::Java => java::stripped,
            _ => return None,
        };
        let (own, library) = self.text.split_at(self.own_length);
        let partly = format!("{own}\n{}", strip(library));
        Some(if fits(&partly) { partly } else { strip(&self.text) })
    }

    /// Where the compiler finds the headers of a source that is not joined with them.
    pub fn search_flags(&self) -> impl Iterator<Item = String> {
        let folders = self.headers.iter().filter(|_| self.is_in_place);
        folders.flat_map(std::path::absolute).map(|folder| format!("-I{}", folder.display()))
    }

    /// What the compiler's command calls it.
    pub fn given_name(&self) -> String {
        if self.is_in_place { self.entry.to_string_lossy().into_owned() } else { self.name.clone() }
    }

    /// What the compiler's copy of it holds.
    pub fn bytes(&self) -> &[u8] {
        self.saved.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The bundle without the library.
    pub fn own_text(&self) -> &str {
        &self.text[..self.own_length]
    }

    /// What is called, if the source is in LeetCode's style.
    pub fn signature(&self) -> Option<&Signature> {
        self.leetcode.as_ref().map(|editor| &editor.signature)
    }

    /// What a judge's limit on code counts of the user's own files.
    pub fn own_size(&self) -> Size {
        let companions = self.companions.iter().map(|(_, text)| text.len());
        let own = self.leetcode.as_ref().map_or(self.own_length, |editor| editor.text.len());
        Size((own + companions.sum::<usize>()) as u64)
    }

    /// A program's message, pointing into the user's files.
    pub fn translate(&self, message: &str) -> String {
        self.map.translate(&self.name, message)
    }
}
