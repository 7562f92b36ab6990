//! `problem.toml`, and the workspace's defaults for it.

use super::fields::{Fields, choose, set};
use super::submissions::Expectation;
use crate::compare::{Mode, Rules};
use crate::input::Description;
use crate::language::Languages;
use crate::paths::stays_inside;
use crate::units::{Size, parse_duration};
use crate::verdict::Verdict;
use anyhow::{Result, ensure};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const SHARED_KEYS: [&str; 6] =
    ["time_limit", "memory_limit", "output_limit", "raw", "online_judge", "compare"];
const PROBLEM_KEYS: [&str; 15] = [
    "title",
    "source",
    "tags",
    "input",
    "solution",
    "input_file",
    "output_file",
    "interactive",
    "protocol",
    "checker_args",
    "validator_args",
    "max_size",
    "unsupported",
    "groups",
    "submissions",
];
const COMPARE_KEYS: [&str; 7] = [
    "mode",
    "ignore_case",
    "tolerance",
    "absolute_tolerance",
    "relative_tolerance",
    "any_order",
    "any_inner_order",
];
const LANGUAGE_KEYS: [&str; 5] = ["extensions", "compile", "run", "extra_memory", "out_of_memory"];

/// Whose arguments and exit codes the checker, the interactor and the validator use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

/// What may differ from one group of cases to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grading {
    pub compare: Rules,
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
}

#[derive(Clone)]
pub struct Settings {
    pub title: Option<String>,
    pub source: Option<String>,
    pub tags: Vec<String>,
    pub time_limit: Duration,
    pub memory_limit: Size,
    pub output_limit: Size,
    pub input: Option<Arc<Description>>,
    pub solution: Option<String>,
    /// Cases are used byte for byte.
    pub raw: bool,
    pub online_judge: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// Cannot be judged without an interactor.
    pub interactive: bool,
    pub protocol: Protocol,
    /// The largest size that `gen.rs` is asked for.
    pub max_size: u64,
    /// Why no verdict here could be trusted.
    pub unsupported: Option<String>,
    pub grading: Grading,
    pub groups: Vec<(String, Grading)>,
    pub submissions: Vec<(String, Expectation)>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            title: None,
            source: None,
            tags: Vec::new(),
            time_limit: Duration::from_secs(2),
            memory_limit: Size::mib(256),
            output_limit: Size::mib(64),
            input: None,
            solution: None,
            raw: false,
            online_judge: false,
            input_file: None,
            output_file: None,
            interactive: false,
            protocol: Protocol::default(),
            max_size: 1000,
            unsupported: None,
            grading: Grading::default(),
            groups: Vec::new(),
            submissions: Vec::new(),
        }
    }
}

impl Settings {
    /// Reads `[workspace.metadata.harness]`.
    pub(super) fn read_defaults(fields: Fields) -> Result<(Settings, Languages)> {
        fields.allow_only(
            &[&SHARED_KEYS[..], &["languages"]].concat(),
            (&PROBLEM_KEYS, "it belongs in a problem's problem.toml"),
        )?;
        let (mut settings, mut languages) = (Settings::default(), Languages::default());
        settings.read_shared(fields)?;
        for (name, fields) in fields.tables("languages")? {
            fields.allow_only(&LANGUAGE_KEYS, (&[], ""))?;
            let language = languages.entry(name);
            let extensions = fields.words("extensions")?;
            set(
                &mut language.extensions,
                extensions.map(|all| {
                    all.iter()
                        .map(|one| one.trim_start_matches('.').to_string())
                        .collect::<Vec<_>>()
                }),
            );
            set(&mut language.compile, fields.words("compile")?);
            set(&mut language.run, fields.words("run")?);
            set(
                &mut language.extra_memory,
                fields.parsed("extra_memory", "128MiB", str::parse::<Size>)?,
            );
            set(&mut language.out_of_memory, fields.text("out_of_memory")?);
            ensure!(
                !language.extensions.is_empty() && !language.run.is_empty(),
                "{}: language `{name}` needs `extensions` and `run`",
                fields.place("run")
            );
        }
        Ok((settings, languages))
    }

    /// Lays a `problem.toml` over these settings.
    pub(super) fn read_problem(&mut self, fields: Fields) -> Result<()> {
        fields.allow_only(
            &[&PROBLEM_KEYS[..], &SHARED_KEYS].concat(),
            (&COMPARE_KEYS, "it belongs under a line [compare]"),
        )?;
        self.read_shared(fields)?;
        self.title = fields.text("title")?;
        self.source = fields.text("source")?;
        self.solution = fields.text("solution")?;
        self.unsupported = fields.text("unsupported")?;
        self.input_file = fields.parsed("input_file", "input.txt", file_name)?;
        self.output_file = fields.parsed("output_file", "output.txt", file_name)?;
        set(&mut self.tags, fields.words("tags")?);
        set(&mut self.interactive, fields.flag("interactive")?);
        set(&mut self.max_size, fields.count("max_size")?.map(|size| size.max(1)));
        set(
            &mut self.protocol,
            fields.choice(
                "protocol",
                &[("testlib", Protocol::Testlib), ("kattis", Protocol::Kattis)],
            )?,
        );
        if let Some(text) = fields.text("input")? {
            let (path, first_line) = fields.text_start("input");
            self.input = Some(Arc::new(
                Description::parse(&text)
                    .map_err(|mistake| mistake.shown_in(path, first_line, &text))?,
            ));
        }
        for (name, fields) in fields.tables("groups")? {
            fields.allow_only(
                &["compare", "checker_args", "validator_args"],
                (&COMPARE_KEYS, "it belongs in the group's `compare` table"),
            )?;
            let mut grading = self.grading.clone();
            // A tolerance cannot be unset key by key, so a group's table stands alone.
            if fields.table("compare")?.is_some() {
                grading.compare = Rules::default();
            }
            grading.read(fields)?;
            self.groups.push((name.trim_matches('/').to_string(), grading));
        }
        for (name, fields) in fields.tables("submissions")? {
            fields.allow_only(&["required", "permitted"], (&[], ""))?;
            let verdicts = |key: &str| -> Result<Vec<Verdict>> {
                let choices = Verdict::ALL.map(|verdict| (verdict.code(), verdict));
                let verdicts: Result<_> = fields
                    .words(key)?
                    .unwrap_or_default()
                    .iter()
                    .map(|word| choose(word, &choices))
                    .collect();
                verdicts.map_err(|error| error.context(fields.place(key)))
            };
            self.submissions.push((
                name.trim_matches('/').to_string(),
                Expectation { required: verdicts("required")?, permitted: verdicts("permitted")? },
            ));
        }
        Ok(())
    }

    fn read_shared(&mut self, fields: Fields) -> Result<()> {
        set(&mut self.time_limit, fields.parsed("time_limit", "2s", parse_duration)?);
        set(&mut self.memory_limit, fields.parsed("memory_limit", "256MiB", str::parse::<Size>)?);
        set(&mut self.output_limit, fields.parsed("output_limit", "64MiB", str::parse::<Size>)?);
        set(&mut self.raw, fields.flag("raw")?);
        set(&mut self.online_judge, fields.flag("online_judge")?);
        self.grading.read(fields)
    }

    /// That of the innermost group which the case is in.
    pub fn grading_of(&self, case: &str) -> &Grading {
        innermost(&self.groups, case).unwrap_or(&self.grading)
    }
}

/// The entry with the longest name that is `path` or a folder above it.
pub fn innermost<'a, T>(entries: &'a [(String, T)], path: &str) -> Option<&'a T> {
    let above = entries.iter().filter(|(name, _)| Path::new(path).starts_with(name));
    above.max_by_key(|(name, _)| name.len()).map(|(_, entry)| entry)
}

impl Grading {
    fn read(&mut self, fields: Fields) -> Result<()> {
        set(&mut self.checker_args, fields.words("checker_args")?);
        set(&mut self.validator_args, fields.words("validator_args")?);
        let Some(fields) = fields.table("compare")? else { return Ok(()) };
        fields.allow_only(
            &COMPARE_KEYS,
            (&[&PROBLEM_KEYS[..], &SHARED_KEYS].concat(), "move it above the line [compare]"),
        )?;
        let rules = &mut self.compare;
        set(
            &mut rules.mode,
            fields.choice(
                "mode",
                &[("tokens", Mode::Tokens), ("lines", Mode::Lines), ("exact", Mode::Exact)],
            )?,
        );
        set(&mut rules.ignore_case, fields.flag("ignore_case")?);
        set(&mut rules.any_order, fields.flag("any_order")?);
        set(&mut rules.any_inner_order, fields.flag("any_inner_order")?);
        let both = fields.amount("tolerance")?;
        set(&mut rules.absolute_tolerance, fields.amount("absolute_tolerance")?.or(both));
        set(&mut rules.relative_tolerance, fields.amount("relative_tolerance")?.or(both));
        Ok(())
    }
}

/// A name that stays in the scratch folder.
pub fn file_name(text: &str) -> Result<String> {
    let is_plain =
        stays_inside(Path::new(text)) && !matches!(text, "" | ".") && !text.contains(['/', '\0']);
    ensure!(is_plain, "it must be a file's name, without a folder");
    Ok(text.to_string())
}
