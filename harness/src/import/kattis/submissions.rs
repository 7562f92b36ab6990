//! The jury's submissions, and the verdicts that the package expects of them.

use super::{Package, yaml};
use crate::files::entries;
use crate::paths::name_of;
use crate::verdict::Verdict::{self, *};
use crate::workspace::{Draft, Expectation, Note};
use anyhow::Result;
use yaml_rust2::Yaml;

/// Kattis has no verdicts of its own for memory and output.
const CRASHES: [Verdict; 3] = [RuntimeError, MemoryLimit, OutputLimit];

impl Package<'_> {
    pub(super) fn add_submissions(&self, draft: &mut Draft) -> Result<()> {
        let root = self.root.join("submissions");
        let rules = yaml::read(&root.join("submissions.yaml"))?;
        for folder in entries(&root)?.into_iter().filter(|path| path.is_dir()) {
            let folder_name = name_of(&folder);
            draft.copy(&format!("submissions/{folder_name}"), &folder)?;
            let (ours, theirs) =
                (Expectation::of_folder(&folder_name), self.folder_expectation(&folder_name));
            draft.settings.submissions.extend(
                theirs
                    .clone()
                    .filter(|_| theirs != ours)
                    .map(|theirs| (folder_name.clone(), theirs)),
            );
            for submission in entries(&folder)? {
                let name = format!("{folder_name}/{}", name_of(&submission));
                match stated_expectation(&rules, &name, theirs.clone(), draft) {
                    None => draft.note(Note::NoExpectation(format!("submissions/{folder_name}"))),
                    Some(stated) if Some(&stated) != theirs.as_ref() => {
                        draft.settings.submissions.push((name, stated))
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(())
    }

    fn folder_expectation(&self, folder: &str) -> Option<Expectation> {
        let mut expectation = Expectation::of_folder(folder)?;
        if folder == "run_time_error" {
            expectation.required = CRASHES.to_vec();
        }
        if !self.is_legacy && folder != "accepted" {
            expectation.permitted = vec![Accepted];
        }
        Some(expectation)
    }
}

/// `expectation` as changed by the entries of `submissions.yaml` that match `name`.
fn stated_expectation(
    rules: &Yaml,
    name: &str,
    mut expectation: Option<Expectation>,
    draft: &mut Draft,
) -> Option<Expectation> {
    let verdicts = |list: &Yaml| -> Option<Vec<Verdict>> {
        let of = |word: &String| match word.as_str() {
            "RTE" => CRASHES.to_vec(),
            code => Verdict::ALL.into_iter().filter(|verdict| verdict.code() == code).collect(),
        };
        Some(yaml::words(list)?.iter().flat_map(of).collect())
    };
    for (pattern, rule) in rules.as_hash().into_iter().flatten() {
        let is_match = |pattern: &str| {
            [name, name.split('/').next().unwrap_or(name)]
                .iter()
                .any(|path| matches(pattern.trim_end_matches('/'), path))
        };
        if !pattern.as_str().is_some_and(is_match) {
            continue;
        }
        if rule.as_hash().is_some_and(|keys| {
            keys.keys().filter_map(Yaml::as_str).any(|key| {
                ["sample", "secret", "score", "message"].iter().any(|word| key.starts_with(word))
            })
        }) {
            draft.leave_out(
                "what submissions.yaml expects of single groups, scores and messages",
                None,
            );
        }
        let (required, permitted) = (verdicts(&rule["required"]), verdicts(&rule["permitted"]));
        if required.is_some() || permitted.is_some() {
            let anything = Expectation {
                required: Vec::new(),
                permitted: [&[Accepted, WrongAnswer, TimeLimit][..], &CRASHES].concat(),
            };
            let old = expectation.unwrap_or(anything);
            let permitted = permitted.unwrap_or([old.permitted, old.required.clone()].concat());
            let required = required
                .unwrap_or(old.required)
                .into_iter()
                .filter(|verdict| permitted.contains(verdict))
                .collect();
            expectation = Some(Expectation { required, permitted });
        }
    }
    expectation
}

/// A glob with `*` inside a name, and `{a,b}`.
fn matches(pattern: &str, path: &str) -> bool {
    const MAX_WILDCARDS: usize = 6;
    let Some(at) =
        pattern.find(['*', '{']).filter(|_| pattern.matches(['*', '{']).count() <= MAX_WILDCARDS)
    else {
        return pattern == path;
    };
    let (Some(path), rest) = (path.strip_prefix(&pattern[..at]), &pattern[at + 1..]) else {
        return false;
    };
    match rest.split_once('}').filter(|_| pattern[at..].starts_with('{')) {
        Some((options, rest)) => {
            options.split(',').take(32).any(|option| matches(&format!("{option}{rest}"), path))
        }
        None => (0..=path.find('/').unwrap_or(path.len()))
            .any(|skipped| path.get(skipped..).is_some_and(|path| matches(rest, path))),
    }
}
