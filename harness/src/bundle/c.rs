//! Joins a C or C++ source with the local headers that it includes.

use super::assembly::Assembly;
use super::curly::{Dialect, Kind, Token, tokens};
use super::squeeze::Squeezed;
use crate::base::files::read_source_bytes;
use crate::base::paths::{real, shown};
use anyhow::{Result, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};

const MAX_INCLUDES: usize = 1000;
const MAX_DEPTH: usize = 64;

/// The source, with those bytes of its literals that are not UTF-8 written as escapes.
pub fn read(path: &Path) -> Result<String> {
    let bytes = match String::from_utf8(read_source_bytes(path)?) {
        Ok(text) => return Ok(text),
        Err(error) => error.into_bytes(),
    };
    let mut text = String::new();
    for token in tokens(&bytes, Dialect::C) {
        let own = &bytes[token.bytes];
        let tag = own.split(|byte| b"\"(".contains(byte)).nth(1).unwrap_or_default();
        let tag = String::from_utf8_lossy(tag);
        for chunk in own.utf8_chunks() {
            let escapes = String::from_iter(chunk.invalid().iter().map(|it| format!("\\{it:o}")));
            text += chunk.valid();
            text += &match token.kind {
                Kind::RawLiteral if !escapes.is_empty() => {
                    format!("){tag}\" \"{escapes}\" R\"{tag}(")
                }
                Kind::Literal => escapes,
                _ => String::from_utf8_lossy(chunk.invalid()).into_owned(),
            };
        }
    }
    Ok(text)
}

/// A line without its comments. Comments and backslashes may carry it over several.
struct Line<'a> {
    bytes: Range<usize>,
    /// Each with whether a space comes before it.
    words: Vec<(&'a str, bool)>,
}

impl Line<'_> {
    fn word(&self, index: usize) -> &str {
        self.words.get(index).map_or("", |word| word.0)
    }

    fn directive(&self) -> &str {
        if self.word(0) == "#" { self.word(1) } else { "" }
    }

    fn text(&self, from: usize) -> String {
        let words = self.words.iter().skip(from);
        let parts = words.flat_map(|&(word, is_apart)| [if is_apart { " " } else { "" }, word]);
        String::from_iter(parts).trim_start().to_string()
    }
}

/// Those with code on them.
fn lines(text: &str) -> Vec<Line<'_>> {
    let all: Vec<Token> = tokens(text.as_bytes(), Dialect::C).collect();
    let lines = all.split_inclusive(|token| token.kind == Kind::LineEnd).map(|line| {
        let mut words = Vec::new();
        let mut is_apart = true;
        for token in line {
            let word = &text[token.bytes.clone()];
            match token.kind {
                Kind::Space | Kind::LineEnd => is_apart |= !word.starts_with('\\'),
                _ => words.push((word, std::mem::take(&mut is_apart))),
            }
        }
        Line { bytes: line[0].bytes.start..line[line.len() - 1].bytes.end, words }
    });
    lines.filter(|line| !line.words.is_empty()).collect()
}

/// Whether the preprocessor could look for a file that is no system header.
pub fn may_read_more(text: &str) -> bool {
    let is_local = |line: &Line| line.directive() == "include" && line.word(2) != "<";
    text.contains("__has_include") || lines(text).iter().any(is_local)
}

/// Without comments and needless spaces.
pub fn stripped(text: &str) -> String {
    let mut out = Squeezed::default();
    for line in lines(text) {
        if line.word(0) == "#" {
            out.push_lines(&line.text(0));
        } else {
            line.words.iter().for_each(|&(word, is_apart)| out.push(word, is_apart));
        }
    }
    out.finish()
}

/// A header is looked for beside the file that names it, then in the `fallback` folders.
pub fn inline(path: &Path, text: &str, fallback: &[PathBuf]) -> Result<Assembly> {
    let mut inliner = Inliner { fallback, ..Inliner::default() };
    inliner.add(path, text, false)?;
    Ok(inliner.out)
}

#[derive(Default)]
struct Inliner<'a> {
    fallback: &'a [PathBuf],
    out: Assembly,
    open: Vec<PathBuf>,
    /// The headers that the preprocessor is sure to skip by now, each with its guard's name.
    done: Vec<(PathBuf, String)>,
    /// Those with `#pragma once` that it may or may not have read. Each has a guard of ours.
    doubtful: Vec<PathBuf>,
    count: usize,
}

impl Inliner<'_> {
    /// `is_conditional` is whether the preprocessor may pass over this place.
    fn add(&mut self, path: &Path, text: &str, is_conditional: bool) -> Result<()> {
        self.count += 1;
        ensure!(
            self.count <= MAX_INCLUDES && self.open.len() < MAX_DEPTH,
            "{}: over {MAX_INCLUDES} local includes, or {MAX_DEPTH} inside each other",
            shown(path)
        );
        let lines = lines(text);
        let is_pragma = |line: &Line| line.directive() == "pragma" && line.word(2) == "once";
        let has_pragma = lines.iter().any(is_pragma);
        let guard = guard(&lines);
        let own_guard = self.guard_for(path, has_pragma && is_conditional);
        if let Some(name) = &own_guard {
            self.out.push(&format!("#ifndef {name}\n#define {name}\n"));
        }
        if has_pragma || guard.is_some() {
            let guard = guard.filter(|_| !has_pragma).unwrap_or_default();
            self.done.push((path.to_path_buf(), guard.to_string()));
        }
        self.open.push(path.to_path_buf());
        let mut copied = 0;
        let mut depth = -i32::from(guard.is_some());
        for line in &lines {
            depth += nesting(line);
            if line.directive() == "undef" {
                self.done.retain(|(_, guard)| guard != line.word(2));
            }
            let header = (line.directive() == "include").then(|| self.find(path, &line.text(2)));
            let header = header.flatten();
            let is_done = self.done.iter().any(|(done, _)| Some(done) == header.as_ref());
            // What includes itself with no guard is left to the compiler.
            let header = header.filter(|header| is_done || !self.open.contains(header));
            if header.is_some() || is_pragma(line) {
                self.out.copy(path, text, copied..line.bytes.start);
                copied = line.bytes.end;
            }
            if let Some(header) = header.filter(|_| !is_done) {
                let done_before = self.done.clone();
                self.add(&header, &read(&header)?, is_conditional || depth > 0)?;
                self.out.end_line();
                if depth > 0 {
                    self.done.retain(|entry| done_before.contains(entry));
                }
            }
        }
        self.out.copy(path, text, copied..text.len());
        self.open.pop();
        if own_guard.is_some() {
            self.out.end_line();
            self.out.push("#endif\n");
        }
        Ok(())
    }

    fn guard_for(&mut self, path: &Path, needs_one: bool) -> Option<String> {
        if needs_one && !self.doubtful.iter().any(|known| known == path) {
            self.doubtful.push(path.to_path_buf());
        }
        let index = self.doubtful.iter().position(|known| known == path)?;
        Some(format!("INCLUDED_ONCE_{}", index + 1))
    }

    fn find(&self, includer: &Path, argument: &str) -> Option<PathBuf> {
        let name = argument.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        let folders =
            includer.parent().into_iter().chain(self.fallback.iter().map(PathBuf::as_path));
        real(folders.map(|folder| folder.join(name)).find(|path| path.is_file())?).ok()
    }
}

fn nesting(line: &Line) -> i32 {
    match line.directive() {
        "if" | "ifdef" | "ifndef" => 1,
        "endif" => -1,
        _ => 0,
    }
}

/// The name in a file that is all one `#ifndef NAME`, `#define NAME`, … `#endif`.
fn guard<'a>(lines: &'a [Line]) -> Option<&'a str> {
    let [first, second, inner @ .., _] = lines else { return None };
    let mut depth = 0;
    let stays_inside = inner.iter().all(|line| {
        depth += nesting(line);
        depth > 0 || (depth == 0 && !line.directive().starts_with("el"))
    });
    let opens = (first.directive(), second.directive()) == ("ifndef", "define");
    (opens && stays_inside && first.word(2) == second.word(2)).then(|| first.word(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stripping_keeps_directives_on_their_lines() {
        let text = "// a\n#define F (x) /* b */ \\\n + 1\nint a = b - -c; // d\n  # if A\n\
                    char *s = \"e  // f\";\n#endif\n";
        let expected = "#define F (x) + 1\nint a=b- -c;\n# if A\nchar*s=\"e  // f\";\n#endif\n";
        assert_eq!(stripped(text), expected);
    }
}
