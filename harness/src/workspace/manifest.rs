//! Reads `solutions/Cargo.toml`, and keeps its list of binaries up to date.
//!
//! Each Rust program of a problem is listed as a `[[bin]]`, so that cargo and the editor know it.
//! The rest of the file is the user's, and is never changed.

use super::fields::TomlFile;
use super::{Problem, Warning, Workspace};
use crate::base::files;
use crate::base::filesystem::existence_test;
use crate::base::paths::{name_of, shown};
use crate::base::text::natural_order;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

const BIN_HEADER: &str = "[[bin]]";
const PROBLEM_PATH: &str = "../problems/";
const SOLUTION: &str = "/main.rs";
const HELPERS: [&str; 6] = ["brute", "gen", "finish", "checker", "interactor", "validator"];

/// Names that cargo refuses, or that clash with the workspace's own targets.
const RESERVED: [&str; 10] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "harness",
    "solutions",
    "test",
    "self",
    "crate",
    "super",
];

pub struct Manifest {
    pub edition: String,
    /// The keys of `[dependencies]`.
    pub dependencies: Vec<String>,
    /// Whether there are any dependencies, counting those for a single platform.
    pub has_dependencies: bool,
    /// Whether the library is simply `src/lib.rs`, which no feature, build script or `[lib]`
    /// alters.
    pub is_plain: bool,
    /// The file without the problems' binaries.
    pub settings: String,
}

/// The part of a version that all compatible versions share. As in cargo, it runs up to the first
/// number that is not zero.
pub fn series(version: &str) -> Option<String> {
    let parts: Vec<&str> = version.split('.').collect();
    let significant = parts.iter().position(|part| *part != "0")?;
    parts[significant].parse::<u64>().is_ok().then(|| parts[..=significant].join("."))
}

/// The text of the manifest, split around the problems' `[[bin]]` tables. It is split without
/// being parsed, because parsing thousands of tables would take longer than a run.
struct ManifestParts<'a> {
    before: &'a str,
    bins: Vec<&'a str>,
    after: String,
}

fn split(text: &str) -> ManifestParts<'_> {
    let mut parts = ManifestParts { before: text, bins: Vec::new(), after: String::new() };
    let finder = memchr::memmem::Finder::new(PROBLEM_PATH);
    let mut done = 0;
    for start in memchr::memmem::find_iter(text.as_bytes(), BIN_HEADER)
        .filter(|&start| start == 0 || text.as_bytes()[start - 1] == b'\n')
    {
        let block = &text[start..start + block_length(&text.as_bytes()[start..])];
        if finder.find(block.as_bytes()).is_some() {
            if parts.bins.is_empty() {
                parts.before = &text[..start]
            } else {
                parts.after += text[done..start].trim_start_matches(['\r', '\n'])
            }
            parts.bins.push(block);
            done = start + block.len();
        }
    }
    if !parts.bins.is_empty() {
        parts.after += text[done..].trim_start_matches(['\r', '\n']);
    }
    parts
}

/// The length of the table that `bytes` starts with. A table ends at its last key, because the
/// comments after that belong to the next one.
fn block_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', bytes).map(|at| at + 1).chain([bytes.len()]) {
        match bytes[start..end].trim_ascii_start().first() {
            Some(b'[') if start > 0 => break,
            None | Some(b'#') => {}
            Some(_) => length = end,
        }
        start = end;
    }
    length
}

impl Workspace {
    fn manifest_path(&self) -> PathBuf {
        self.root.join("solutions/Cargo.toml")
    }

    pub fn manifest(&self) -> Result<Manifest> {
        let path = self.manifest_path();
        let text = if path.exists() { files::read_source(&path)? } else { String::new() };
        let parts = split(&text);
        let settings = format!("{}{}", parts.before, parts.after);
        // If there is a mistake, the whole text is parsed, to get the right line number.
        let file = TomlFile::parse(&path, settings.clone())
            .or_else(|_| TomlFile::parse(&path, text.clone()))?;
        let mut edition = self.edition.clone();
        if let Some(package) =
            file.root().table("package")?.filter(|package| package.table("edition").is_err())
        {
            edition = package.text("edition")?;
        }
        let table = |name: &str| file.root().table(name).ok().flatten();
        let has = |name: &str, key: &str| table(name).is_some_and(|table| table.has(key));
        let keys = file.root().table("dependencies")?.into_iter().flat_map(|table| table.keys());
        let dependencies: Vec<String> = keys.map(str::to_string).collect();
        let library_keys =
            [("features", "default"), ("package", "build"), ("lib", "path"), ("lib", "name")];
        Ok(Manifest {
            edition: edition.unwrap_or("2021".to_string()),
            has_dependencies: !dependencies.is_empty() || file.root().has("target"),
            dependencies,
            is_plain: !library_keys.iter().any(|(name, key)| has(name, key))
                && !path.with_file_name("build.rs").exists(),
            settings,
        })
    }

    pub fn unknown_crates(&self, problem: &Problem) -> Result<Vec<Warning>> {
        let mut keys = problem.settings.crates.clone();
        if !keys.is_empty() {
            let known = self.manifest()?.dependencies;
            let normalised = |name: &str| name.replace('-', "_");
            keys.retain(|key| known.iter().all(|name| normalised(name) != normalised(key)));
        }
        Ok(keys.into_iter().map(Warning::UnknownCrate).collect())
    }

    /// Brings the list of binaries up to date if it lacks one of these problems, or has one that is
    /// gone.
    pub fn register(&self, names: &[String]) -> Result<()> {
        let Ok(text) = std::fs::read_to_string(self.manifest_path()) else { return Ok(()) };
        let is_listed = |name: &String| {
            self.rust_programs(name).iter().all(|file| text.contains(&bin_path(file)))
        };
        let file_exists = existence_test(&self.root.join("solutions"))?;
        let bin_exists = |start: usize| {
            let line = text[start..].lines().next().unwrap_or_default();
            // Parsing thousands of lines would take longer than a run, so only an odd one is
            // parsed.
            line.strip_suffix('"').is_some_and(&file_exists)
                || value_of(
                    "path",
                    text[..start + line.len()].rsplit('\n').next().unwrap_or_default(),
                )
                .is_none_or(|path| file_exists(&path))
        };
        let is_current = names.len() <= 1
            && names.iter().all(is_listed)
            && memchr::memmem::find_iter(text.as_bytes(), PROBLEM_PATH).all(bin_exists);
        // Checking many problems, as a script may, must not add their other programs to the list.
        if is_current { Ok(()) } else { self.sync_bins(if names.len() == 1 { names } else { &[] }) }
    }

    /// The problem's Rust files that cargo can build, each as its path below `problems`.
    fn rust_programs(&self, problem: &str) -> Vec<String> {
        let is_program = |path: &PathBuf| match name_of(path).strip_suffix(".rs") {
            Some("main") => true,
            Some(stem) if HELPERS.contains(&stem) || stem.starts_with("attempt-") => {
                files::read_source(path)
                    .is_ok_and(|text| text.contains("fn main") || text.contains("leetcode!"))
            }
            _ => false,
        };
        let inside = files::entries(&self.problems_folder().join(problem)).unwrap_or_default();
        inside
            .into_iter()
            .filter(is_program)
            .map(|path| format!("{problem}/{}", name_of(&path)))
            .collect()
    }

    /// Lists a binary for each solution, and for the other programs of the problems `in_full`.
    /// The list is sorted, and the rest of the file stays as it is.
    pub fn sync_bins(&self, in_full: &[String]) -> Result<()> {
        let path = self.manifest_path();
        if !path.exists() {
            return Ok(());
        }
        // Without a lock, two processes could each write a list that lacks the other's new problem.
        let _lock = self.cache.lock("manifest");
        let text = std::fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}", shown(&path)))?;
        let parts = split(&text);
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let listed: HashMap<String, &str> =
            parts.bins.iter().filter_map(|block| Some((field(block, "path")?, *block))).collect();
        let programs = self.programs_to_list(&listed, in_full)?;
        let blocks = bin_blocks(programs, &listed, parts.taken_names(), newline);
        let old_blocks = parts.bins.iter().map(|block| block.trim_end());
        if blocks.iter().map(|block| block.trim_end()).eq(old_blocks) {
            return Ok(());
        }

        let updated = parts.with_bins(&blocks, newline);
        TomlFile::parse(&path, updated.clone()).context("cannot update the list of binaries")?;
        files::replace(&path, &updated.into())
    }

    /// The programs that need a binary, each as its path below `problems`.
    fn programs_to_list(
        &self,
        listed: &HashMap<String, &str>,
        in_full: &[String],
    ) -> Result<Vec<String>> {
        let solutions = self.problem_names()?.into_iter().map(|name| name + SOLUTION);
        let known = listed.keys().filter_map(|path| path.strip_prefix(PROBLEM_PATH));
        let mut programs: Vec<String> = solutions.chain(known.map(str::to_string)).collect();
        programs.retain(|file| self.problems_folder().join(file).is_file());
        programs.extend(in_full.iter().flat_map(|name| self.rust_programs(name)));
        // Solutions come first, so that they get the first choice of names.
        programs.sort_by(|a, b| {
            b.ends_with(SOLUTION).cmp(&a.ends_with(SOLUTION)).then(natural_order(a, b))
        });
        programs.dedup();
        Ok(programs)
    }
}

impl ManifestParts<'_> {
    /// The names that a problem's binary cannot have, as `name_key` gives them.
    fn taken_names(&self) -> HashSet<String> {
        let lines = self.before.lines().chain(self.after.lines());
        let names = lines.filter_map(|line| value_of("name", line));
        names.map(|name| name_key(&name)).chain(RESERVED.map(str::to_string)).collect()
    }

    /// The whole text, with `blocks` in place of the problems' binaries.
    fn with_bins(&self, blocks: &[String], newline: &str) -> String {
        let mut text = self.before.to_string();
        for section in blocks.iter().chain([&self.after]).filter(|section| !section.is_empty()) {
            while !text.ends_with(&newline.repeat(2)) {
                text += newline;
            }
            text += section;
        }
        text
    }
}

/// A `[[bin]]` table for each program, sorted by name. `listed` has the present tables, by path.
fn bin_blocks(
    programs: Vec<String>,
    listed: &HashMap<String, &str>,
    mut taken: HashSet<String>,
    newline: &str,
) -> Vec<String> {
    let mut blocks = Vec::new();
    let mut unlisted = Vec::new();
    for program in programs {
        // An existing table keeps its name, and whatever the user added to it.
        let existing = listed
            .get(&format!("{PROBLEM_PATH}{program}"))
            .and_then(|block| Some((field(block, "name")?, block)))
            .filter(|(name, _)| name_key(name) == name_key(&bin_name(name)));
        match existing {
            Some((name, block)) if taken.insert(name_key(&name)) => {
                blocks.push((name, format!("{}{newline}", block.trim_end())))
            }
            _ => unlisted.push(program),
        }
    }
    for program in unlisted {
        let base =
            bin_name(program.strip_suffix(SOLUTION).unwrap_or(program.trim_end_matches(".rs")));
        let mut names =
            (1..).map(|number| if number == 1 { base.clone() } else { format!("{base}-{number}") });
        let name = names.find(|name| taken.insert(name_key(name))).unwrap_or_default();
        let block = format!(
            "{BIN_HEADER}\nname = \"{name}\"\npath = {}\ntest = false\ndoc = false\n",
            bin_path(&program)
        );
        blocks.push((name, block.replace('\n', newline)));
    }
    blocks.sort_by(|a, b| natural_order(&a.0, &b.0));
    blocks.into_iter().map(|(_, block)| block).collect()
}

/// Two binaries clash if their names have the same key.
fn name_key(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

/// The string that `key` is set to in the table `block`.
fn field(block: &str, key: &str) -> Option<String> {
    block.lines().find_map(|line| value_of(key, line))
}

fn value_of(key: &str, line: &str) -> Option<String> {
    line.trim_start().strip_prefix(key)?.trim_start().strip_prefix('=')?;
    Some(line.parse::<toml_edit::DocumentMut>().ok()?.get(key)?.as_str()?.to_string())
}

/// The path of a program, as a TOML string on one line. JSON's escapes are TOML's too.
fn bin_path(program: &str) -> String {
    serde_json::Value::from(format!("{PROBLEM_PATH}{program}"))
        .to_string()
        .replace('\x7f', "\\u007f")
}

fn bin_name(problem: &str) -> String {
    let words: Vec<&str> = problem
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "problem".to_string()
    } else {
        words.join("-").chars().take(100).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::series;

    #[test]
    fn a_series_ends_at_the_first_number_that_is_not_zero() {
        let known = [("1.2.3", "1"), ("0.14", "0.14"), ("0.4.1-beta.2", "0.4"), ("0.0.7", "0.0.7")];
        for (version, expected) in known {
            assert_eq!(series(version).as_deref(), Some(expected));
        }
        assert_eq!(["", "0", "*", "0.*"].map(series), [None, None, None, None]);
    }
}
