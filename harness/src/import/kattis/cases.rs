//! The cases of a Kattis package, and the validator flags that each one inherits.

use super::{Package, yaml};
use crate::compare::{Mode, Rules};
use crate::files::entries;
use crate::paths::{name_of, relative_name};
use crate::workspace::{Draft, Group, Note};
use anyhow::{Result, ensure};
use std::path::Path;
use yaml_rust2::Yaml;

/// The arguments in force in a folder.
#[derive(Clone, Default)]
struct Flags {
    output: Vec<String>,
    input: Vec<String>,
}

impl Flags {
    fn overridden(&self, config: &Yaml, draft: &mut Draft) -> Flags {
        let words = |keys: [&str; 2]| keys.iter().find_map(|key| yaml::words(&config[*key]));
        if yaml::words(&config["args"]).is_some_and(|arguments| !arguments.is_empty()) {
            draft.refuse_to_judge("its cases give the solution arguments".to_string());
        }
        if ["input_validator_flags", "input_validator_args"]
            .iter()
            .any(|key| config[*key].as_hash().is_some())
        {
            draft.leave_out("an argument for a single input validator", None);
        }
        Flags {
            output: words(["output_validator_flags", "output_validator_args"])
                .unwrap_or(self.output.clone()),
            input: words(["input_validator_flags", "input_validator_args"])
                .unwrap_or(self.input.clone()),
        }
    }
}

impl Package<'_> {
    pub(super) fn add_cases(&self, draft: &mut Draft, has_checker: bool) -> Result<()> {
        let data = self.root.join("data");
        let flags = Flags::default().overridden(&self.group_config(&data)?, draft);
        let Group { checker_args, validator_args, compare, .. } =
            self.grading(&flags, has_checker, draft);
        draft.settings.checker_args = checker_args.unwrap_or_default();
        draft.settings.validator_args = validator_args.unwrap_or_default();
        draft.settings.compare = compare.unwrap_or_default();
        let mut count = 0;
        for folder in entries(&data)?.into_iter().filter(|path| path.is_dir()) {
            if ["sample", "secret"].contains(&name_of(&folder).as_str()) {
                count += self.add_group(&folder, &flags, has_checker, draft)?;
            } else {
                draft.leave_out(
                    format!("data/{}", name_of(&folder)),
                    Some("it tests the validators, not solutions"),
                );
            }
        }
        ensure!(count > 0, "it has no cases in data/sample or data/secret");
        Ok(())
    }

    fn group_config(&self, folder: &Path) -> Result<Yaml> {
        let newer = folder.join("test_group.yaml");
        yaml::read(&if newer.exists() { newer } else { folder.join("testdata.yaml") })
    }

    /// Returns the number of cases.
    fn add_group(
        &self,
        folder: &Path,
        outer: &Flags,
        has_checker: bool,
        draft: &mut Draft,
    ) -> Result<usize> {
        let name = |path: &Path| relative_name(&self.root.join("data"), path);
        let enter = |name: String, config: &Yaml, outer: &Flags, draft: &mut Draft| {
            let flags = outer.overridden(config, draft);
            let group = self.grading(&flags, has_checker, draft);
            draft.settings.add_group(name, group);
            flags
        };
        let flags = enter(name(folder), &self.group_config(folder)?, outer, draft);
        let mut count = 0;
        for path in entries(folder)? {
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("files") => draft
                    .refuse_to_judge("its cases bring files for the working folder".to_string()),
                _ if path.is_dir() => count += self.add_group(&path, &flags, has_checker, draft)?,
                Some("in") => {
                    count += 1;
                    enter(
                        name(&path.with_extension("")),
                        &yaml::read(&path.with_extension("yaml"))?,
                        &flags,
                        draft,
                    );
                    draft.copy(&format!("tests/{}", name(&path)), &path)?;
                    if !path.with_extension("ans").exists() && !has_checker {
                        draft.note(Note::Unanswered(None));
                    }
                }
                Some("ans" | "interaction" | "desc" | "hint") => {
                    draft.copy(&format!("tests/{}", name(&path)), &path)?
                }
                _ => {}
            }
        }
        Ok(count)
    }

    fn grading(&self, flags: &Flags, has_checker: bool, draft: &mut Draft) -> Group {
        let arguments = [
            yaml::words(&self.config["validator_flags"]).unwrap_or_default(),
            flags.output.clone(),
        ]
        .concat();
        let grading = Group { validator_args: Some(flags.input.clone()), ..Group::default() };
        if has_checker {
            return Group { checker_args: Some(arguments), ..grading };
        }
        let compare = default_validator(&arguments).unwrap_or_else(|flag| {
            draft.refuse_to_judge(format!(
                "the default validator would not accept its flag `{flag}`"
            ));
            Rules::default()
        });
        Group { compare: Some(compare), ..grading }
    }
}

/// The rules that compare as Kattis's default validator does, or the flag that it would refuse.
fn default_validator(flags: &[String]) -> Result<Rules, &String> {
    let (mut rules, mut flags) = (Rules { ignore_case: true, ..Rules::default() }, flags.iter());
    while let Some(flag) = flags.next() {
        let mut amount = || {
            flags
                .next()
                .and_then(|text| text.parse().ok())
                .filter(|amount: &f64| amount.is_finite() && *amount >= 0.0)
                .ok_or(flag)
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.mode = Mode::Exact,
            "float_absolute_tolerance" => rules.absolute_tolerance = Some(amount()?),
            "float_relative_tolerance" => rules.relative_tolerance = Some(amount()?),
            "float_tolerance" => {
                [rules.absolute_tolerance, rules.relative_tolerance] = [Some(amount()?); 2]
            }
            _ => return Err(flag),
        }
    }
    Ok(rules)
}
