//! Translates a cargo-compete test suite, `testcases/NAME.yml`.

use super::plain;
use super::yaml;
use super::{archive, identify_by_cases, inside};
use crate::base::text::slug;
use crate::base::units::parse_duration;
use crate::compare::{Mode, Rules};
use crate::workspace::{Cases, Draft, Group, Workspace};
use anyhow::{Result, bail};
use std::path::Path;
use yaml_rust2::Yaml;

pub fn translate<'a>(workspace: &'a Workspace, file: &Path) -> Result<Draft<'a>> {
    let suite = yaml::read(file)?;
    let mut draft = Draft::new(workspace)?;
    match suite["type"].as_str() {
        Some("Batch") => {}
        Some("Interactive") => draft.mark_interactive(),
        Some(other) => draft.refuse_to_judge(format!("its type is {other}")),
        None => bail!("it is not a cargo-compete test suite, which has a `type`"),
    }
    if let Some(limit) = suite["timelimit"].as_str() {
        // A limit may be written in parts, such as `2s 500ms`.
        draft.settings.time_limit = parse_duration(limit)
            .or_else(|_| limit.split_whitespace().map(parse_duration).sum())?;
    }
    draft.settings.compare = rules(&suite["match"], &mut draft).unwrap_or(draft.settings.compare);

    let mut names = Vec::new();
    for (index, case) in suite["cases"].as_vec().into_iter().flatten().enumerate() {
        let stated_name = yaml::text(&case["name"])
            .map(|name| slug(&name))
            .filter(|name| !name.is_empty() && !names.contains(name));
        let name = stated_name.unwrap_or(format!("case-{}", index + 1));
        draft.write(&format!("tests/{name}.in"), yaml::text(&case["in"]).unwrap_or_default())?;
        if let Some(answer) = yaml::text(&case["out"]) {
            draft.write(&format!("tests/{name}.out"), answer)?;
        }
        if let Some(compare) = rules(&case["match"], &mut draft) {
            draft
                .settings
                .add_group(name.clone(), Group { compare: Some(compare), ..Group::default() });
        }
        if case["timelimit"].as_str().is_some() {
            draft.leave_out(format!("the time limit of its own that case {name} has"), None);
        }
        names.push(name);
    }
    for extension in suite["extend"].as_vec().into_iter().flatten() {
        let path =
            extension["path"].as_str().filter(|_| extension["type"].as_str() == Some("Text"));
        let Some(path) = path else {
            draft.leave_out("what cargo-compete downloads on demand", None);
            continue;
        };
        let folder = inside(file.parent().unwrap_or(file), path)?;
        if folder.exists() {
            archive::check_folder(&folder)?;
        }
        let found = Cases::find(&folder)?;
        plain::add_cases(&draft, &found)?;
        if let Some(compare) = rules(&extension["match"], &mut draft) {
            for case in found.cases {
                let group = Group { compare: Some(compare), ..Group::default() };
                draft.settings.add_group(case.name, group);
            }
        }
        if extension["timelimit"].as_str().is_some() {
            draft.leave_out(format!("the time limit of the cases in {path}"), None);
        }
    }
    identify_by_cases(&mut draft)?;
    Ok(draft)
}

/// The rules for comparing that a `match` key states, if it is there and can be carried over.
fn rules(matching: &Yaml, draft: &mut Draft) -> Option<Rules> {
    let float = &matching["Float"];
    let with_mode = |mode: Mode| Rules { mode, ..Rules::default() };
    Some(match matching.as_str() {
        Some("Exact") => with_mode(Mode::Exact),
        Some("Lines") => with_mode(Mode::Lines),
        Some("SplitWhitespace") => with_mode(Mode::Tokens),
        None if matching.is_badvalue() || matching.is_null() => return None,
        None if !float.is_badvalue() => Rules {
            absolute_tolerance: yaml::number(&float["absolute_error"]),
            relative_tolerance: yaml::number(&float["relative_error"]),
            ..with_mode(Mode::Lines)
        },
        _ => {
            draft.refuse_to_judge(
                "it is checked by a shell command, which needs rewriting as checker.rs".to_string(),
            );
            return None;
        }
    })
}
