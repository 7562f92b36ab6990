//! Chooses a program's entry file and language, taking into account what its problem says.

use crate::base::files::{files_below, read_source};
use crate::base::language::{Family, Language, Languages, Unavailable};
use crate::base::paths::{relative_name, shown};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// What a problem says about one of its programs.
#[derive(Clone, Copy, Default)]
pub struct ProgramOptions<'a> {
    /// The file that starts a program that is a folder, or Java's main class.
    pub entrypoint: Option<&'a str>,
    pub language: Option<&'a str>,
    /// The Rust edition, if it differs from the workspace's.
    pub edition: Option<&'a str>,
    /// The keys of renamed dependencies that the program calls by their crates' real names.
    pub renamed_crates: &'a [String],
    /// Whether the problem's judge runs Python on PyPy.
    pub prefers_pypy: bool,
    /// Whether the program's folder may have `build` and `run` scripts, as the jury's may.
    pub allows_scripts: bool,
}

pub struct LanguageChoice<'a> {
    pub language: &'a Language,
    /// Whether PyPy was wanted but is not installed, so that `language` is CPython.
    pub lacks_pypy: bool,
}

impl ProgramOptions<'_> {
    pub fn is_scripted(&self, path: &Path) -> bool {
        self.allows_scripts && ["build", "run"].iter().any(|script| path.join(script).is_file())
    }

    /// Chooses the language of the file `entry`, which contains `text`.
    pub fn choose_language<'a>(
        &self,
        languages: &'a Languages,
        entry: &Path,
        text: &str,
    ) -> Result<LanguageChoice<'a>> {
        let language = match self.language {
            Some(name) => languages.named(name)?,
            None => languages.of(entry, text)?,
        };
        // Judges offer these modules only with CPython, which they list as a separate language.
        let needs_cpython = ["numpy", "scipy"].iter().any(|module| text.contains(module));
        let may_switch = self.prefers_pypy && self.language.is_none() && !needs_cpython;
        let wants_pypy = language.name == "pypy" || (may_switch && language.is_stock_python());
        if !wants_pypy {
            return Ok(LanguageChoice { language, lacks_pypy: false });
        }
        let pypy = languages.named("pypy")?;
        let has_pypy = pypy.run.first().is_some_and(|tool| which::which(tool).is_ok());
        let language = if has_pypy { pypy } else { languages.named("python")? };
        Ok(LanguageChoice { language, lacks_pypy: !has_pypy })
    }

    /// Returns the file that starts the program in `folder`, and the program's other files. Those
    /// are the sources in the same language, and files of no language, such as data.
    pub fn split_folder(
        &self,
        folder: &Path,
        languages: &Languages,
    ) -> Result<(PathBuf, Vec<PathBuf>)> {
        let mut others = files_below(folder)?;
        let language = |path: &Path| languages.by_extension(path);
        let stated_language = self.language.map(|name| languages.named(name)).transpose()?;
        let sources = others.iter().filter(|path| match (language(path), stated_language) {
            (Some(found), Some(stated)) => found.family == stated.family,
            (found, _) => found.is_some(),
        });
        let is_named = |path: &&PathBuf| {
            let name = relative_name(folder, path);
            let stem = path.file_stem().unwrap_or_default();
            self.entrypoint.is_some_and(|entry| {
                entry == name || entry == stem || entry.rsplit('.').next() == stem.to_str()
            })
        };
        let unknown =
            || Unavailable(format!("no language is set up for the files in {}", shown(folder)));
        let likeliest = sources.clone().min_by_key(|path| entry_rank(path)).ok_or_else(unknown)?;
        let entry = match (self.entrypoint, sources.clone().find(is_named)) {
            // Java's entrypoint is a class, which may be in a file of any name.
            (Some(name), None)
                if language(likeliest).is_some_and(|found| found.family != Family::Java) =>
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

/// The lowest rank is the likeliest entry file: first one named `main`, then one that has a `main`.
fn entry_rank(path: &Path) -> (bool, bool) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_named_main = stem.trim_matches('_').eq_ignore_ascii_case("main");
    let has_main = read_source(path)
        .is_ok_and(|text| ["main(", "main (", "__main__"].iter().any(|mark| text.contains(mark)));
    (!is_named_main, !has_main)
}
