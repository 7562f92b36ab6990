//! Kattis and ICPC packages, in the legacy and the 2025-09 format.

mod cases;
mod submissions;
mod time_limit;

use super::{fingerprint, named_like, yaml};
use crate::files::{entries, read_text};
use crate::paths::name_of;
use crate::session::Session;
use crate::statement::tex;
use crate::units::Size;
use crate::workspace::{Draft, Note, Protocol};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

struct Package<'a> {
    root: &'a Path,
    config: Yaml,
    is_legacy: bool,
}

pub fn translate<'a>(session: &Session<'a>, root: &Path) -> Result<Draft<'a>> {
    let config = yaml::read(&root.join("problem.yaml"))?;
    let is_legacy = match yaml::text(&config["problem_format_version"]).as_deref() {
        None | Some("legacy" | "legacy-icpc") => true,
        Some("2025-09" | "2023-07" | "2023-07-draft") => false,
        Some(other) => bail!(
            "problem.yaml: the format version `{other}` is unknown; legacy and 2025-09 are read"
        ),
    };
    let (package, mut draft) =
        (Package { root, config, is_legacy }, Draft::new(session.workspace)?);
    let (config, settings) = (&package.config, &mut draft.settings);
    let names = &config["name"];
    settings.title = yaml::text(names)
        .or(yaml::text(&names["en"]))
        .or(names.as_hash().and_then(|names| yaml::text(names.front()?.1)));
    settings.source = yaml::text(&config["source_url"]).or(yaml::text(&config["source"]["url"]));
    settings.tags = yaml::words(&config["keywords"]).unwrap_or_default();
    let size = |key: &str, default: f64| {
        format!("{}MiB", yaml::number(&config["limits"][key]).unwrap_or(default)).parse::<Size>()
    };
    (settings.memory_limit, settings.output_limit) =
        (size("memory", 2048.0)?, size("output", 8.0)?);
    // The jury's files are judged as they are.
    (settings.raw, settings.protocol) = (true, Protocol::Kattis);

    let has_checker = package.add_programs(&mut draft)?;
    package.add_cases(&mut draft, has_checker)?;
    package.add_statement(&mut draft)?;
    package.add_submissions(&mut draft)?;
    package.set_time_limit(session, &mut draft)?;
    draft.origin = Some(
        yaml::text(&package.config["uuid"])
            .map_or_else(|| fingerprint(&draft), |uuid| Ok(crate::cache::key([uuid])))?,
    );
    Ok(draft)
}

impl Package<'_> {
    /// Whether `type`, or the legacy `validation`, holds this word.
    fn is(&self, kind: &str) -> bool {
        ["type", "validation"]
            .iter()
            .flat_map(|key| yaml::words(&self.config[*key]))
            .flatten()
            .any(|word| word == kind)
    }

    /// Returns whether there is a checker or an interactor.
    fn add_programs(&self, draft: &mut Draft) -> Result<bool> {
        for kind in ["multi-pass", "submit-answer"].into_iter().filter(|kind| self.is(kind)) {
            draft.refuse_to_judge(format!("it is a {kind} problem"));
        }
        if self.is("scoring") || self.is("score") {
            draft.leave_out(
                "scoring",
                Some("AC needs every case, and one that the validator gives a score is UNCHECKED"),
            );
        }
        for (folder, what) in
            [("graders", "the custom grader"), ("static_validator", "the static validator")]
        {
            if self.root.join(folder).is_dir() {
                draft.leave_out(what, None);
            }
        }
        if self.root.join("include").is_dir() {
            draft.refuse_to_judge(
                "submissions are built together with the code in include/".to_string(),
            );
        }
        if !self.config["constants"].is_badvalue() {
            draft.leave_out(
                "`constants`",
                Some("a {{name}} in a program or the statement stays as it is"),
            );
        }
        for validator in [
            entries(&self.root.join("input_validators"))?,
            entries(&self.root.join("input_format_validators"))?,
        ]
        .concat()
        {
            if validator
                .extension()
                .is_some_and(|extension| extension == "ctd" || extension == "viva")
            {
                draft.leave_out(
                    format!("the input validator {}", name_of(&validator)),
                    Some("it needs an interpreter of its own"),
                );
            } else {
                draft.copy(&format!("validators/{}", name_of(&validator)), &validator)?;
            }
        }

        let (single, several) =
            (self.root.join("output_validator"), entries(&self.root.join("output_validators"))?);
        let validators = match () {
            () if self.is_legacy && !self.is("custom") => Vec::new(),
            () if single.is_dir() => vec![single],
            () => several,
        };
        let role = if self.is("interactive") { "interactor" } else { "checker" };
        match &validators[..] {
            [] if self.is("custom") || self.is("interactive") => {
                bail!("problem.yaml asks for an output validator, and the package has none")
            }
            [] => return Ok(false),
            [only] => draft.copy(&named_like(role, only), only)?,
            _ => draft.refuse_to_judge(
                "it has several output validators, and the harness runs one".to_string(),
            ),
        }
        if validators
            .iter()
            .any(|validator| validator.join("build").exists() || validator.join("run").exists())
        {
            draft.leave_out(
                format!("the {role}'s build or run script"),
                Some("its sources are compiled directly"),
            );
        }
        Ok(true)
    }

    fn add_statement(&self, draft: &mut Draft) -> Result<()> {
        let mut files: Vec<PathBuf> = Vec::new();
        for (from, to) in [
            ("problem_statement", "statement"),
            ("statement", "statement"),
            ("attachments", "attachments"),
        ] {
            if self.root.join(from).is_dir() {
                draft.copy(to, &self.root.join(from))?;
                files.extend(
                    entries(&self.root.join(from))?
                        .into_iter()
                        .filter(|file| to == "statement" && name_of(file).starts_with("problem.")),
                );
            }
        }
        let has_ending = |file: &Path, ending: &str| name_of(file).ends_with(ending);
        files.retain(|file| has_ending(file, ".md") || has_ending(file, ".tex"));
        let is_english =
            |file: &Path| name_of(file).contains(".en.") || name_of(file).matches('.').count() == 1;
        let Some(file) =
            files.iter().min_by_key(|file| (!is_english(file), has_ending(file, ".tex")))
        else {
            draft.note(Note::NoStatement);
            return Ok(());
        };
        let text = if has_ending(file, ".tex") {
            tex::to_markdown(&read_text(file)?)
        } else {
            read_text(file)?
        };
        let heading = text
            .lines()
            .find_map(|line| line.strip_prefix("# "))
            .filter(|title| !title.trim().is_empty());
        draft.settings.title = draft.settings.title.take().or(heading.map(str::to_string));
        draft.write("statement.md", text)
    }
}
