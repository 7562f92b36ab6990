//! Keeps the list of binaries in `solutions/Cargo.toml` up to date.
//!
//! Each Rust program of a problem is listed as a `[[bin]]`, so that cargo and the editor know it.
//! Tables are added, but never moved. One is removed only if it is just as the harness wrote it.

use super::Workspace;
use super::fields::TomlFile;
use crate::base::files;
use crate::base::filesystem::existence_test;
use crate::base::paths::{name_of, shown};
use crate::base::text::natural_order;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

const BIN_HEADER: &str = "[[bin]]";
const PROBLEM_PATH: &str = "../problems/";
const SOLUTION: &str = "/main.rs";
const HELPERS: [&str; 7] =
    ["brute", "reference", "gen", "finish", "checker", "interactor", "validator"];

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

/// Where the problems' `[[bin]]` tables are in `text`. It is not parsed, because parsing thousands
/// of tables would take longer than a run.
fn problem_tables(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let finder = memchr::memmem::Finder::new(PROBLEM_PATH);
    memchr::memmem::find_iter(bytes, BIN_HEADER)
        .filter(|&start| start == 0 || bytes[start - 1] == b'\n')
        .map(|start| start..start + block_length(&bytes[start..]))
        .filter(|table| finder.find(&bytes[table.clone()]).is_some())
        .collect()
}

/// The manifest's text without the problems' binaries.
pub(super) fn without_problems(text: &str) -> String {
    let mut rest = String::new();
    let mut done = 0;
    for table in problem_tables(text).into_iter().chain(std::iter::once(text.len()..text.len())) {
        let between = text[done..table.start].trim_matches(['\r', '\n']);
        if !between.is_empty() {
            rest = rest + between + "\n";
        }
        done = table.end;
    }
    rest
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

/// A problem's `[[bin]]` table.
struct Table {
    /// Its place in the manifest, with the comments that touch it.
    bytes: Range<usize>,
    name: String,
    /// Its source's path below `problems`.
    program: String,
    /// Whether it holds nothing that the user wrote.
    is_generated: bool,
}

impl Table {
    fn read(text: &str, keys: Range<usize>) -> Option<Table> {
        let is_comment = |line: &&str| line.trim_start().starts_with('#');
        let above = text[..keys.start].split_inclusive('\n').rev().take_while(is_comment);
        let start = keys.start - above.map(str::len).sum::<usize>();
        let below = text[keys.end..].split_inclusive('\n').take_while(is_comment);
        let end = keys.end + below.map(str::len).sum::<usize>();
        // Comments that touch two tables belong to the second.
        let bytes = start..if text[end..].starts_with('[') { keys.end } else { end };
        let block = &text[bytes.clone()];
        let name = field(block, "name")?;
        let program = field(block, "path")?.strip_prefix(PROBLEM_PATH)?.to_string();
        let generated = table_text(&name, &program);
        let is_number = |suffix: &str| {
            suffix.strip_prefix('-').is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let is_generated = block.lines().all(|line| generated.lines().any(|known| known == line))
            && name
                .strip_prefix(&bin_name(&program))
                .is_some_and(|suffix| suffix.is_empty() || is_number(suffix));
        Some(Table { bytes, name, program, is_generated })
    }
}

impl Workspace {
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
    pub fn sync_bins(&self, in_full: &[String]) -> Result<()> {
        let path = self.manifest_path();
        if !path.exists() {
            return Ok(());
        }
        // Without a lock, two processes could each write a list that lacks the other's new problem.
        let _lock = self.cache.lock("manifest");
        let text = std::fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}", shown(&path)))?;
        let tables = problem_tables(&text).into_iter().filter_map(|keys| Table::read(&text, keys));
        let tables: Vec<Table> = tables.collect();
        let mut taken = names_of_users_targets(&text, &tables);
        let (kept, stale): (Vec<&Table>, Vec<&Table>) = tables.iter().partition(|table| {
            !table.is_generated
                || (self.problems_folder().join(&table.program).is_file()
                    && taken.insert(name_key(&table.name)))
        });
        let listed: HashSet<&String> = kept.iter().map(|table| &table.program).collect();
        let mut programs = self.programs_to_list(&tables, in_full)?;
        programs.retain(|program| !listed.contains(program));
        if programs.is_empty() && stale.is_empty() {
            return Ok(());
        }

        let updated = edited(&text, &kept, &stale, new_tables(programs, taken));
        TomlFile::parse(&path, updated.clone()).context("cannot update the list of binaries")?;
        files::replace(&path, &updated.into())
    }

    /// The programs that need a binary, each as its path below `problems`.
    fn programs_to_list(&self, tables: &[Table], in_full: &[String]) -> Result<Vec<String>> {
        let solutions = self.problem_names()?.into_iter().map(|name| name + SOLUTION);
        let known = tables.iter().map(|table| table.program.clone());
        let mut programs: Vec<String> = solutions.chain(known).collect();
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

/// The names that a generated table cannot have, as `name_key` gives them.
fn names_of_users_targets(text: &str, tables: &[Table]) -> HashSet<String> {
    let rest = without_problems(text);
    let of_problems =
        tables.iter().filter(|table| !table.is_generated).map(|table| table.name.clone());
    let names = rest.lines().filter_map(|line| value_of("name", line)).chain(of_problems);
    names.map(|name| name_key(&name)).chain(RESERVED.map(str::to_string)).collect()
}

/// The name and the text of a table for each program, sorted by name.
fn new_tables(programs: Vec<String>, mut taken: HashSet<String>) -> Vec<(String, String)> {
    let mut tables = Vec::new();
    for program in programs {
        let base = bin_name(&program);
        let mut names =
            (1..).map(|number| if number == 1 { base.clone() } else { format!("{base}-{number}") });
        let name = names.find(|name| taken.insert(name_key(name))).unwrap_or_default();
        let text = table_text(&name, &program);
        tables.push((name, text));
    }
    tables.sort_by(|a, b| natural_order(&a.0, &b.0));
    tables
}

fn table_text(name: &str, program: &str) -> String {
    let path = bin_path(program);
    format!("{BIN_HEADER}\nname = \"{name}\"\npath = {path}\ntest = false\ndoc = false\n")
}

/// `text` without the `stale` tables, and with the `new` ones among the `kept` in order of name.
fn edited(text: &str, kept: &[&Table], stale: &[&Table], new: Vec<(String, String)>) -> String {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let insertions = new.into_iter().map(|(name, table)| {
        let earlier = kept.partition_point(|table| natural_order(&table.name, &name).is_lt());
        let place = match earlier.checked_sub(1) {
            Some(last) => kept[last].bytes.end,
            None => kept.first().map_or(text.len(), |first| first.bytes.start),
        };
        (place..place, table.replace('\n', newline))
    });
    let removals = stale.iter().map(|table| (table.bytes.clone(), String::new()));
    let mut edits: Vec<(Range<usize>, String)> = insertions.chain(removals).collect();
    edits.sort_by_key(|(bytes, _)| bytes.start);
    let mut sections = Vec::new();
    let mut done = 0;
    for (bytes, table) in &edits {
        sections.extend([&text[done..bytes.start], table]);
        done = bytes.end;
    }
    sections.push(&text[done..]);
    let mut sections = Vec::from_iter(sections.iter().map(|part| part.trim_matches(['\r', '\n'])));
    sections.retain(|section| !section.is_empty());
    sections.join(&newline.repeat(2)) + newline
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

fn bin_name(program: &str) -> String {
    let stem = program.strip_suffix(SOLUTION).unwrap_or(program.trim_end_matches(".rs"));
    let words: Vec<&str> = stem
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "problem".to_string()
    } else {
        words.join("-").chars().take(100).collect()
    }
}
