//! Joins a C or C++ source with the local headers that it includes.

use super::assembly::Assembly;
use super::squeeze::{Squeezed, quoting_macros};
use crate::base::curly_syntax::{CurlyToken, CurlyTokenKind, Dialect, tokens};
use crate::base::files::read_source_bytes;
use crate::base::paths::{real, shown};
use crate::base::text::is_among;
use anyhow::{Result, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};

const MAX_INCLUDES: usize = 1000;
const MAX_DEPTH: usize = 64;

/// In angle brackets, these names mean the standard library's headers, whatever lies beside the
/// source. C's headers also count as `<math.h>` and `<cmath>`.
const C_HEADERS: &str = "assert complex ctype errno fenv float inttypes iso646 limits locale math \
    setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string tgmath \
    threads time uchar wchar wctype";
const CPP_HEADERS: &str = "algorithm any array atomic barrier bit bitset charconv chrono codecvt \
    compare complex concepts condition_variable coroutine deque exception execution expected \
    filesystem flat_map flat_set format forward_list fstream functional future generator \
    initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map \
    mdspan memory memory_resource mutex new numbers numeric optional ostream print queue random \
    ranges ratio regex scoped_allocator semaphore set shared_mutex source_location span \
    spanstream sstream stack stacktrace stdexcept stdfloat stop_token streambuf string \
    string_view strstream syncstream system_error thread tuple type_traits typeindex typeinfo \
    unordered_map unordered_set utility valarray variant vector version";

/// The variables that list more folders of headers for the compiler.
pub const SEARCH_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// Where headers are looked for, after the folder of the file that names them.
#[derive(Clone, Copy, Default)]
pub struct HeaderSearch<'a> {
    /// The problem's folder and the workspace's `include` folders.
    pub folders: &'a [PathBuf],
    /// The folders in [`SEARCH_VARIABLES`], which a judge will not have.
    pub machine_folders: &'a [PathBuf],
    /// The starts of the names that the judge has, such as `atcoder/`. They are not taken from
    /// `machine_folders`.
    pub on_judge: &'a [String],
}

fn is_standard(name: &str) -> bool {
    let c_name = name.strip_suffix(".h").or(name.strip_prefix('c'));
    is_among(CPP_HEADERS, name) || c_name.is_some_and(|name| is_among(C_HEADERS, name))
}

/// Reads a source. Bytes in its literals that are not UTF-8 are written as octal escapes.
pub fn read(path: &Path) -> Result<String> {
    let bytes = match String::from_utf8(read_source_bytes(path)?) {
        Ok(text) => return Ok(text),
        Err(error) => error.into_bytes(),
    };
    let mut text = String::new();
    for token in tokens(&bytes, Dialect::C) {
        let token_bytes = &bytes[token.bytes];
        // The `x` of a raw literal `R"x(…)x"`. A raw literal has no escapes, so it is closed before
        // an invalid byte and opened again after it.
        let tag = token_bytes.split(|byte| b"\"(".contains(byte)).nth(1).unwrap_or_default();
        let tag = String::from_utf8_lossy(tag);
        for chunk in token_bytes.utf8_chunks() {
            let escapes =
                String::from_iter(chunk.invalid().iter().map(|byte| format!("\\{byte:o}")));
            text += chunk.valid();
            text += &match token.kind {
                CurlyTokenKind::RawLiteral if !escapes.is_empty() => {
                    format!("){tag}\" \"{escapes}\" R\"{tag}(")
                }
                CurlyTokenKind::Literal => escapes,
                _ => String::from_utf8_lossy(chunk.invalid()).into_owned(),
            };
        }
    }
    Ok(text)
}

/// A line as the preprocessor sees it. Comments and backslashes may continue it over several.
struct LogicalLine<'a> {
    bytes: Range<usize>,
    /// Each token, with whether a space or a comment comes before it.
    words: Vec<(&'a str, bool)>,
}

impl LogicalLine<'_> {
    fn word(&self, index: usize) -> &str {
        self.words.get(index).map_or("", |word| word.0)
    }

    /// The word after the `#`, or an empty string if the line is not a directive.
    fn directive(&self) -> &str {
        if self.word(0) == "#" { self.word(1) } else { "" }
    }

    /// The tokens from index `from` on, with at most one space between two of them.
    fn text(&self, from: usize) -> String {
        let words = self.words.iter().skip(from);
        let parts = words.flat_map(|&(word, is_apart)| [if is_apart { " " } else { "" }, word]);
        String::from_iter(parts).trim_start().to_string()
    }
}

/// Splits `text` into lines, and leaves out those with no code.
fn lines(text: &str) -> Vec<LogicalLine<'_>> {
    let all: Vec<CurlyToken> = tokens(text.as_bytes(), Dialect::C).collect();
    let lines = all.split_inclusive(|token| token.kind == CurlyTokenKind::LineEnd).map(|line| {
        let mut words = Vec::new();
        let mut is_apart = true;
        for token in line {
            let word = &text[token.bytes.clone()];
            match token.kind {
                CurlyTokenKind::Space | CurlyTokenKind::LineEnd => {
                    is_apart |= !word.starts_with('\\')
                }
                _ => words.push((word, std::mem::take(&mut is_apart))),
            }
        }
        LogicalLine { bytes: line[0].bytes.start..line[line.len() - 1].bytes.end, words }
    });
    lines.filter(|line| !line.words.is_empty()).collect()
}

/// Whether the preprocessor could look for a file that is no system header.
pub fn may_read_more(text: &str) -> bool {
    let is_local = |line: &LogicalLine| line.directive() == "include" && line.word(2) != "<";
    text.contains("__has_include") || lines(text).iter().any(is_local)
}

/// Returns `text` without comments and needless spaces.
pub fn stripped(text: &str) -> String {
    let lines = lines(text);
    let defines = lines.iter().filter(|line| line.directive() == "define");
    let definitions: Vec<_> = defines
        .map(|line| (line.word(2), line.words.iter().skip(3).map(|word| word.0).collect()))
        .collect();
    // In a macro, `#` quotes an argument.
    let quoting = quoting_macros(["#"].into(), &definitions);
    let mut out = Squeezed::default();
    let mut previous = "";
    // How many brackets are open in the call of a macro that quotes.
    let mut quoted_depth = 0;
    for line in &lines {
        if line.word(0) == "#" {
            out.push_lines(&line.text(0));
            continue;
        }
        for &(word, is_apart) in &line.words {
            if quoted_depth > 0 && is_apart {
                out.push(" ", false);
            }
            out.push(word, is_apart && quoted_depth == 0);
            match word {
                "(" if quoted_depth > 0 || quoting.contains(previous) => quoted_depth += 1,
                ")" if quoted_depth > 0 => quoted_depth -= 1,
                _ => {}
            }
            previous = word;
        }
    }
    out.finish()
}

/// Replaces each `#include` of a local header with that header's text.
pub fn inline(path: &Path, text: &str, folders: &[PathBuf]) -> Result<Assembly> {
    Ok(inline_with(path, text, HeaderSearch { folders, ..HeaderSearch::default() })?.0)
}

/// Like [`inline`]. Also tells whether the result includes a header that the judge has, but that
/// this machine finds only through its variables.
pub fn inline_with(path: &Path, text: &str, search: HeaderSearch) -> Result<(Assembly, bool)> {
    let mut inliner = Inliner { search, ..Inliner::default() };
    inliner.add(path, text, false)?;
    Ok((inliner.out, inliner.needs_machine_folders))
}

#[derive(Default)]
struct Inliner<'a> {
    search: HeaderSearch<'a>,
    needs_machine_folders: bool,
    out: Assembly,
    /// The files that are being copied, from the outermost in.
    open: Vec<PathBuf>,
    /// The headers that the preprocessor is certain to skip from here on. Each comes with the name
    /// of its include guard, which is empty for `#pragma once`.
    skipped: Vec<(PathBuf, String)>,
    /// The headers with `#pragma once` that were included under a condition. The pragma means
    /// nothing inside one file, so each copy of such a header gets a generated include guard.
    maybe_included: Vec<PathBuf>,
    include_count: usize,
}

impl Inliner<'_> {
    /// Copies a file and its headers. `is_conditional` says whether an `#if` may skip the file.
    fn add(&mut self, path: &Path, text: &str, is_conditional: bool) -> Result<()> {
        self.include_count += 1;
        ensure!(
            self.include_count <= MAX_INCLUDES && self.open.len() < MAX_DEPTH,
            "{}: over {MAX_INCLUDES} local includes, or {MAX_DEPTH} inside each other",
            shown(path)
        );
        let lines = lines(text);
        let is_pragma = |line: &LogicalLine| line.directive() == "pragma" && line.word(2) == "once";
        let has_pragma = lines.iter().any(is_pragma);
        let guard = include_guard(&lines);
        let added_guard = self.added_guard_for(path, has_pragma && is_conditional);
        if let Some(name) = &added_guard {
            self.out.push(&format!("#ifndef {name}\n#define {name}\n"));
        }
        if has_pragma || guard.is_some() {
            let guard = guard.filter(|_| !has_pragma).unwrap_or_default();
            self.skipped.push((path.to_path_buf(), guard.to_string()));
        }
        self.open.push(path.to_path_buf());
        let mut copied = 0;
        // How many `#if`s are open, not counting the include guard.
        let mut depth = -i32::from(guard.is_some());
        for line in &lines {
            depth += depth_change(line);
            if line.directive() == "undef" {
                self.skipped.retain(|(_, guard)| guard != line.word(2));
            }
            let header = self.included_header(path, line);
            let is_skipped = self.skipped.iter().any(|(known, _)| Some(known) == header.as_ref());
            // A header that includes itself with no guard is left to the compiler.
            let header = header.filter(|header| is_skipped || !self.open.contains(header));
            if header.is_some() || is_pragma(line) {
                self.out.copy(path, text, copied..line.bytes.start);
                copied = line.bytes.end;
            }
            if let Some(header) = header.filter(|_| !is_skipped) {
                let skipped_before = self.skipped.clone();
                self.add(&header, &read(&header)?, is_conditional || depth > 0)?;
                self.out.end_line();
                if depth > 0 {
                    self.skipped.retain(|entry| skipped_before.contains(entry));
                }
            }
        }
        self.out.copy(path, text, copied..text.len());
        self.open.pop();
        if added_guard.is_some() {
            self.out.end_line();
            self.out.push("#endif\n");
        }
        Ok(())
    }

    /// The name of the generated include guard of `path`, if it has one or `needs_one`.
    fn added_guard_for(&mut self, path: &Path, needs_one: bool) -> Option<String> {
        if needs_one && !self.maybe_included.iter().any(|known| known == path) {
            self.maybe_included.push(path.to_path_buf());
        }
        let index = self.maybe_included.iter().position(|known| known == path)?;
        Some(format!("INCLUDED_ONCE_{}", index + 1))
    }

    /// The local header that `line` includes, if it is an `#include` and the file exists.
    fn included_header(&mut self, includer: &Path, line: &LogicalLine) -> Option<PathBuf> {
        if line.directive() != "include" {
            return None;
        }
        let argument = line.text(2);
        let name = argument.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        let is_standard = argument.starts_with('<') && is_standard(name);
        let file_in = |folder: &Path| real(folder.join(name)).ok().filter(|path| path.is_file());
        let HeaderSearch { folders, machine_folders, on_judge } = self.search;
        let mut local = includer.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
        if !is_standard && let Some(path) = local.find_map(file_in) {
            return Some(path);
        }
        let path = machine_folders.iter().find_map(|folder| file_in(folder))?;
        // Every judge has GCC's own headers, for which a Mac may have a stand-in.
        let mut provided = ["bits/", "ext/"].into_iter().chain(on_judge.iter().map(String::as_str));
        let is_provided = is_standard || provided.any(|start| name.starts_with(start));
        self.needs_machine_folders |= is_provided;
        (!is_provided).then_some(path)
    }
}

/// How the line changes the number of open `#if`s.
fn depth_change(line: &LogicalLine) -> i32 {
    match line.directive() {
        "if" | "ifdef" | "ifndef" => 1,
        "endif" => -1,
        _ => 0,
    }
}

/// Returns `NAME` if the whole file is inside `#ifndef NAME`, `#define NAME`, … `#endif`.
fn include_guard<'a>(lines: &'a [LogicalLine]) -> Option<&'a str> {
    let [first, second, inner @ .., _] = lines else { return None };
    let mut depth = 0;
    let stays_inside = inner.iter().all(|line| {
        depth += depth_change(line);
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

    #[test]
    fn stripping_keeps_the_spaces_that_a_macro_quotes_or_a_number_needs() {
        let macros = "#define S(x) #x\n#define T(x) S(x)\n";
        let text = format!("{macros}f( T(a + (b  *\nc)), S (d - e), g - 0xFE - 1e5 + 0x1P + 2 );");
        let expected = format!("{macros}f(T(a + (b * c)),S(d - e),g-0xFE -1e5+0x1P +2);\n");
        assert_eq!(stripped(&text), expected);
    }
}
