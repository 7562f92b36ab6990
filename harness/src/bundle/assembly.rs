//! Builds one text out of several files, and remembers where each line came from.

use crate::base::paths::{shown, with_slashes};
use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// For each line of a bundle, the file and line that it was copied from.
#[derive(Clone, Debug, Default)]
pub struct LineMap {
    files: Vec<PathBuf>,
    /// The index of the first file that is the library's.
    library: Option<usize>,
    origins: Vec<Option<(usize, usize)>>,
    /// The folder of a source that is compiled where it lies, and so has no bundle.
    folder: Option<PathBuf>,
}

impl LineMap {
    /// For the same files, once the compiler is given the one at `entry` by its whole path.
    pub fn in_place(&self, entry: &Path) -> LineMap {
        LineMap { origins: Vec::new(), folder: entry.parent().map(Into::into), ..self.clone() }
    }

    /// Those of the program itself, without the library.
    pub fn own_files(&self) -> &[PathBuf] {
        &self.files[..self.library.unwrap_or(self.files.len())]
    }

    /// Where line `number` of the bundle, counted from 1, came from.
    pub fn origin(&self, number: usize) -> Option<(&Path, usize)> {
        let (file, line) = (*self.origins.get(number.checked_sub(1)?)?)?;
        Some((&self.files[file], line))
    }

    /// `text` with each mention of `bundle_name` and a line number turned into the user's file and line.
    pub fn translate(&self, bundle_name: &str, text: &str) -> String {
        if let Some(folder) = &self.folder {
            let short = format!("{}/", shown(folder));
            return text.replace(
                &format!("{}{MAIN_SEPARATOR}", folder.display()),
                short.trim_start_matches("./"),
            );
        }
        let mut pieces = text.split(bundle_name);
        let mut out = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            // `main.rs:3:5`, or Python's `"main.py", line 3`.
            let lead =
                [":", "\", line "].into_iter().find(|lead| piece.starts_with(lead)).unwrap_or("");
            let rest = piece[lead.len()..].trim_start_matches(|c: char| c.is_ascii_digit());
            let number = piece[lead.len()..piece.len() - rest.len()]
                .parse()
                .ok()
                .filter(|_| !lead.is_empty());
            let word =
                out.trim_end_matches(|c: char| !(c.is_whitespace() || "\"('".contains(c))).len();
            let start = with_slashes(out[word..].as_ref());
            let is_in_cache = start.contains("target/harness/");
            // The path to the cache may hold spaces, and then starts after a quote or an `at`.
            let line_start = out.rfind('\n').map_or(0, |end| end + 1);
            let path_start = ["\"", " at "]
                .iter()
                .filter_map(|lead| Some(line_start + out[line_start..].rfind(lead)? + lead.len()))
                .max();
            let folder = path_start.filter(|_| is_in_cache).unwrap_or(word);
            let is_ours = is_in_cache || matches!(start.as_str(), "" | "./");
            match number.and_then(|number| self.origin(number)).filter(|_| is_ours) {
                Some((path, line)) => {
                    out.truncate(folder);
                    out += &format!("{}{lead}{line}{rest}", shown(path));
                }
                None => out += &format!("{bundle_name}{piece}"),
            }
        }
        out
    }

    /// Like [`translate`](Self::translate), and renumbers the source lines that a compiler quotes.
    pub fn translate_diagnostics(&self, bundle_name: &str, text: &str) -> String {
        let mut quotes_bundle = true;
        let renumbered = text.split_inclusive('\n').map(|line| {
            if ["--> ", "::: "].iter().any(|arrow| line.trim_start().starts_with(arrow)) {
                quotes_bundle = line.trim_start()[4..].starts_with(bundle_name);
            }
            let quoted =
                line.split_once(" |").filter(|_| quotes_bundle).and_then(|(gutter, code)| {
                    let (_, number) = self.origin(gutter.trim().parse().ok()?)?;
                    Some(format!("{number:>width$} |{code}", width = gutter.len()))
                });
            quoted.unwrap_or_else(|| line.to_string())
        });
        self.translate(bundle_name, &renumbered.collect::<String>())
    }
}

/// A bundle in the making.
#[derive(Default)]
pub struct Assembly {
    pub text: String,
    pub map: LineMap,
    /// The byte at which the library starts.
    pub library: Option<usize>,
    /// The line that the last copy ended on, so that the next need not count from the top.
    cursor: Option<(usize, usize, usize)>,
}

impl Assembly {
    /// Appends `bytes` of the file at `path`, whose whole text is `text`.
    pub fn copy(&mut self, path: &Path, text: &str, bytes: Range<usize>) {
        let file = self.file_index(path);
        let breaks =
            |bytes: Range<usize>| memchr::memchr_iter(b'\n', &text.as_bytes()[bytes]).count();
        let (from, line) = match self.cursor {
            Some((same, offset, line)) if same == file && offset <= bytes.start => (offset, line),
            _ => (0, 1),
        };
        let first = line + breaks(from..bytes.start);
        self.cursor = Some((file, bytes.start, first));
        self.append(&text[bytes], |index| Some((file, first + index)));
    }

    /// Counts a file among those that the bundle is made of.
    pub fn file_index(&mut self, path: &Path) -> usize {
        self.map.files.iter().position(|known| known == path).unwrap_or_else(|| {
            self.map.files.push(path.to_path_buf());
            self.map.files.len() - 1
        })
    }

    /// Whatever is copied from here on is the library's.
    pub fn start_library(&mut self) {
        self.map.library = Some(self.map.files.len());
        self.library = Some(self.text.len());
    }

    /// Appends text that comes from no file.
    pub fn push(&mut self, text: &str) {
        self.append(text, |_| None);
    }

    /// Ends the current line, if anything is on it.
    pub fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.push("\n");
        }
    }

    fn append(&mut self, text: &str, origin: impl Fn(usize) -> Option<(usize, usize)>) {
        for (index, line) in text.split_inclusive('\n').enumerate() {
            if self.text.is_empty() || self.text.ends_with('\n') {
                self.map.origins.push(None);
            }
            if let Some(last) = self.map.origins.last_mut() {
                *last = last.or(origin(index));
            }
            self.text.push_str(line);
        }
    }
}
