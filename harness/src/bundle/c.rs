//! Joins a C or C++ source with the local headers that it includes.

use super::assembly::Assembly;
use crate::files::read_source;
use crate::paths::shown;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const MAX_INCLUDES: usize = 1000;
const MAX_DEPTH: usize = 64;

/// A header is looked for beside the file that names it, then in the `fallback` folders.
pub fn inline(path: &Path, text: &str, fallback: &[PathBuf]) -> Result<Assembly> {
    let mut inliner = Inliner {
        fallback,
        out: Assembly::default(),
        open: Vec::new(),
        once: Vec::new(),
        count: 0,
    };
    inliner.add(path, text)?;
    Ok(inliner.out)
}

struct Inliner<'a> {
    fallback: &'a [PathBuf],
    out: Assembly,
    open: Vec<PathBuf>,
    /// Headers that said `#pragma once`.
    once: Vec<PathBuf>,
    count: usize,
}

impl Inliner<'_> {
    fn add(&mut self, path: &Path, text: &str) -> Result<()> {
        self.count += 1;
        ensure!(
            self.count <= MAX_INCLUDES && self.open.len() < MAX_DEPTH,
            "{}: over {MAX_INCLUDES} local includes, or {MAX_DEPTH} inside each other",
            shown(path)
        );
        self.open.push(path.to_path_buf());
        let (mut done, mut end, mut in_comment) = (0, 0, false);
        for line in text.split_inclusive('\n') {
            let start = end;
            end += line.len();
            let directive = line
                .trim()
                .strip_prefix('#')
                .filter(|_| !in_comment)
                .unwrap_or_default()
                .trim_start();
            in_comment = if in_comment {
                !line.contains("*/")
            } else {
                line.trim_start().starts_with("/*") && !line.contains("*/")
            };
            let header = directive.strip_prefix("include").and_then(|name| self.find(path, name));
            let is_once = directive.split_whitespace().eq(["pragma", "once"]);
            if header.is_some() || is_once {
                self.out.copy(path, text, done..start);
                done = end;
                self.once.extend(is_once.then(|| path.to_path_buf()));
            }
            if let Some(header) =
                header.filter(|header| !self.open.contains(header) && !self.once.contains(header))
            {
                self.add(&header, &read_source(&header)?)?;
                self.out.end_line();
            }
        }
        self.out.copy(path, text, done..text.len());
        self.open.pop();
        Ok(())
    }

    fn find(&self, includer: &Path, argument: &str) -> Option<PathBuf> {
        let name = argument.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        let folders =
            includer.parent().into_iter().chain(self.fallback.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(name)).find(|path| path.is_file())?.canonicalize().ok()
    }
}
