//! Which file starts a program, and in which language, where more than its name has a say.

use crate::base::files::{files_below, read_source};
use crate::base::language::{Family, Language, Languages, Unavailable};
use crate::base::paths::{relative_name, shown};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// What a problem says about one of its programs.
#[derive(Clone, Copy, Default)]
pub struct ProgramOptions<'a> {
    /// A file of its folder, or Java's class.
    pub entrypoint: Option<&'a str>,
    pub language: Option<&'a str>,
    /// Rust's, if it is not the workspace's.
    pub edition: Option<&'a str>,
    /// Renamed dependencies that it knows by their crates' own names.
    pub stand_ins: &'a [String],
    /// Its judge runs Python on PyPy.
    pub prefers_pypy: bool,
    /// It is the jury's, so its folder may have `build` and `run` scripts.
    pub allows_scripts: bool,
}

impl ProgramOptions<'_> {
    pub fn is_scripted(&self, path: &Path) -> bool {
        self.allows_scripts && ["build", "run"].iter().any(|script| path.join(script).is_file())
    }

    /// The language of the file `entry`, and whether it stands in for a PyPy that is missing.
    pub fn language<'a>(
        &self,
        languages: &'a Languages,
        entry: &Path,
        text: &str,
    ) -> Result<(&'a Language, bool)> {
        let language = match self.language {
            Some(name) => languages.named(name)?,
            None => languages.of(entry, text)?,
        };
        // Judges keep CPython for these, as a language of its own.
        let needs_cpython = ["numpy", "scipy"].iter().any(|module| text.contains(module));
        let wants_pypy = language.name == "pypy"
            || (self.prefers_pypy && self.language.is_none() && !needs_cpython)
                && language.is_stock_python();
        if !wants_pypy {
            return Ok((language, false));
        }
        let pypy = languages.named("pypy")?;
        let has_pypy = pypy.run.first().is_some_and(|tool| which::which(tool).is_ok());
        Ok((if has_pypy { pypy } else { languages.named("python")? }, !has_pypy))
    }

    /// The file that starts the program in `folder`, and the others: sources of its language, and data.
    pub fn split_folder(
        &self,
        folder: &Path,
        languages: &Languages,
    ) -> Result<(PathBuf, Vec<PathBuf>)> {
        let mut others = files_below(folder)?;
        let language = |path: &Path| languages.by_extension(path);
        let family = self.language.map(|name| languages.named(name)).transpose()?;
        let sources = others.iter().filter(|path| match (language(path), family) {
            (Some(own), Some(stated)) => own.family == stated.family,
            (own, _) => own.is_some(),
        });
        let rank = |path: &&PathBuf| {
            let is_named_main = path.file_stem().is_some_and(|stem| {
                stem.to_string_lossy().trim_matches('_').eq_ignore_ascii_case("main")
            });
            let has_main = read_source(path).is_ok_and(|text| {
                ["main(", "main (", "__main__"].iter().any(|mark| text.contains(mark))
            });
            (!is_named_main, !has_main)
        };
        let is_named = |path: &&PathBuf| {
            let name = relative_name(folder, path);
            let stem = path.file_stem().unwrap_or_default();
            self.entrypoint.is_some_and(|entry| {
                entry == name || entry == stem || entry.rsplit('.').next() == stem.to_str()
            })
        };
        let unknown =
            || Unavailable(format!("no language is set up for the files in {}", shown(folder)));
        let likeliest = sources.clone().min_by_key(rank).ok_or_else(unknown)?;
        let entry = match (self.entrypoint, sources.clone().find(is_named)) {
            // A class may be in any file.
            (Some(name), None)
                if language(likeliest).is_some_and(|it| it.family != Family::Java) =>
            {
                bail!("{} lacks its entrypoint, `{name}`", shown(folder))
            }
            (_, named) => named.unwrap_or(likeliest).clone(),
        };
        let name = |path: &Path| language(path).map(|language| &language.name);
        others
            .retain(|path| *path != entry && (name(path).is_none() || name(path) == name(&entry)));
        Ok((entry, others))
    }
}
