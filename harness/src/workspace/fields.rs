//! Reads typed values out of TOML. Each error names the file and the line, and suggests a fix.

use crate::base::files::read_text;
use crate::base::paths::shown;
use crate::base::text::escape::brief;
use crate::base::text::{line_at, suggestion};
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item, TableLike};

pub struct TomlFile {
    path: PathBuf,
    document: Document<String>,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<TomlFile> {
        TomlFile::parse(path, read_text(path)?)
    }

    pub fn parse(path: &Path, text: String) -> Result<TomlFile> {
        let document = Document::parse(text.clone()).map_err(|error| {
            let line = line_at(&text, error.span().map_or(0, |span| span.start));
            let quoted = text.lines().nth(line - 1).unwrap_or_default();
            let fix = if quoted.contains(['“', '”', '‘', '’']) {
                "use plain quotes, \"like these\""
            } else {
                "a line of TOML looks like: time_limit = \"2s\""
            };
            anyhow!(
                "{}:{line}: {}\n    {}\n  help: {fix}",
                shown(path),
                error.message().trim().replace('\n', "; "),
                brief(quoted, 100)
            )
        })?;
        Ok(TomlFile { path: path.to_path_buf(), document })
    }

    pub fn root(&self) -> Fields<'_> {
        Fields { file: self, table: self.document.as_table() }
    }
}

/// One table of a TOML file. Each getter returns `None` if its key is absent, and an error if the
/// value has the wrong type.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    file: &'a TomlFile,
    table: &'a dyn TableLike,
}

impl<'a> Fields<'a> {
    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.table.iter().map(|(key, _)| key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// Fails on any key that is not `known`. `misplaced` are keys that belong in another table, and
    /// `advice` says where.
    pub fn allow_only(&self, known: &[&str], (misplaced, advice): (&[&str], &str)) -> Result<()> {
        let Some(key) = self.keys().find(|key| !known.contains(key)) else { return Ok(()) };
        let help = if misplaced.contains(&key) {
            advice.to_string()
        } else {
            suggestion(
                key,
                known.iter().chain(misplaced).copied(),
                &format!("the keys here are {}", known.join(", ")),
            )
        };
        Err(anyhow!("{}: unknown key `{}`\n  help: {help}", self.place(key), brief(key, 60)))
    }

    /// Where a key is, as `file:line`.
    pub fn place(&self, key: &str) -> String {
        let span = self.table.key(key).and_then(|key| key.span());
        format!(
            "{}:{}",
            shown(&self.file.path),
            line_at(self.file.document.raw(), span.map_or(0, |span| span.start))
        )
    }

    /// The file, and the line on which the text of a string value begins.
    pub fn text_start(&self, key: &str) -> (&Path, usize) {
        let raw = self.file.document.raw();
        let start = self.table.get(key).and_then(Item::span).map_or(0, |span| span.start);
        let skips_a_line =
            ["\"\"\"\n", "'''\n"].iter().any(|opening| raw[start..].starts_with(opening));
        (&self.file.path, line_at(raw, start) + usize::from(skips_a_line))
    }

    /// Reads a value with `read`. If that fails, the error says that it must be `wanted`.
    fn get<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Result<Option<T>> {
        let value = self.table.get(key).map(|item| {
            read(item).ok_or_else(|| anyhow!("{}: `{key}` must be {wanted}", self.place(key)))
        });
        value.transpose()
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.get(key, "text in quotes", |item| item.as_str().map(str::to_string))
    }

    /// Reads text and parses it. `example` is shown if the value is not text.
    pub fn parsed<T>(
        &self,
        key: &str,
        example: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let text =
            self.get(key, &format!("text in quotes, such as \"{example}\""), Item::as_str)?;
        text.map(parse).transpose().with_context(|| format!("{}: `{key}`", self.place(key)))
    }

    /// Reads one of the words in `choices`, and returns the value that goes with it.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.parsed(key, choices[0].0, |text| choose(text, choices))
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.get(key, "true or false, without quotes", Item::as_bool)
    }

    /// Reads a whole number that is not negative.
    pub fn count(&self, key: &str) -> Result<Option<u64>> {
        self.get(key, "a whole number from 0 up, without quotes", |item| {
            item.as_integer()?.try_into().ok()
        })
    }

    /// Reads a finite number that is not negative.
    pub fn amount(&self, key: &str) -> Result<Option<f64>> {
        let number = |item: &Item| item.as_float().or(item.as_integer().map(|whole| whole as f64));
        self.get(key, "a number from 0 up without quotes, such as 1e-6", |item| {
            number(item).filter(|number| number.is_finite() && *number >= 0.0)
        })
    }

    pub fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        self.get(key, "a list of text, such as [\"a\", \"b\"]", |item| {
            item.as_array()?.iter().map(|word| word.as_str().map(str::to_string)).collect()
        })
    }

    pub fn table(&self, key: &str) -> Result<Option<Fields<'a>>> {
        self.get(
            key,
            &format!("a table: write [{key}] on a line of its own, and its keys below"),
            |item| Some(Fields { file: self.file, table: item.as_table_like()? }),
        )
    }

    /// The tables inside the table `key`, with their names.
    pub fn tables(&self, key: &str) -> Result<Vec<(&'a str, Fields<'a>)>> {
        let Some(outer) = self.table(key)? else { return Ok(Vec::new()) };
        outer
            .keys()
            .filter_map(|name| outer.table(name).map(|inner| Some((name, inner?))).transpose())
            .collect()
    }
}

/// Looks `word` up in `choices`, whatever its case.
pub fn choose<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T> {
    let found =
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, value)| *value);
    let names: Vec<String> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
    found.ok_or_else(|| anyhow!("`{}` is not one of {}", brief(word, 60), names.join(", ")))
}
