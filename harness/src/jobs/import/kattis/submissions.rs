//! The jury's submissions, and what the package expects of them.

use super::keys::{self, account_for, handling_of};
use super::{Package, yaml};
use crate::base::paths::name_of;
use crate::base::verdict::Verdict;
use crate::base::verdict::Verdict::*;
use crate::workspace::{Draft, Expectation, Note, ProgramSettings};
use anyhow::Result;
use std::path::Path;
use yaml_rust2::Yaml;

/// Kattis counts running out of memory and too much output as run-time errors.
const CRASHES: [Verdict; 3] = [RuntimeError, MemoryLimit, OutputLimit];
const ANY: [Verdict; 6] =
    [Accepted, WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit];

/// One requirement on a submission. It comes from its folder or from `submissions.yaml`.
#[derive(Clone, Default)]
pub struct Rule {
    /// A pattern of case names, if the rule applies only to some cases.
    cases: Option<String>,
    required: Option<Vec<Verdict>>,
    permitted: Option<Vec<Verdict>>,
    use_for_time_limit: Option<String>,
}

/// Each submission's name, and its rules.
pub type Rules = Vec<(String, Vec<Rule>)>;

impl Rule {
    fn of(entry: &Yaml, cases: Option<String>) -> Rule {
        let verdicts_of = |word: &String| match word.as_str() {
            "RTE" => CRASHES.to_vec(),
            code => ANY.into_iter().filter(|verdict| verdict.code() == code).collect(),
        };
        let verdicts =
            |key: &str| Some(yaml::words(&entry[key])?.iter().flat_map(verdicts_of).collect());
        Rule {
            cases,
            required: verdicts("required"),
            permitted: verdicts("permitted"),
            use_for_time_limit: yaml::text(&entry["use_for_time_limit"]),
        }
    }

    /// Whether the submission's time on this case is a lower bound for the time limit.
    pub fn must_be_in_time(&self, case: &str) -> bool {
        let forbids_timeout =
            self.permitted.as_ref().is_some_and(|permitted| !permitted.contains(&TimeLimit));
        self.cases.as_ref().is_none_or(|pattern| covers(pattern, case))
            && match self.use_for_time_limit.as_deref() {
                Some("lower") => true,
                Some("false" | "upper") => false,
                _ => forbids_timeout,
            }
    }
}

impl Package<'_> {
    pub(super) fn add_submissions(&self, draft: &mut Draft) -> Result<Rules> {
        let root = self.root.join("submissions");
        let entries = yaml::read(&root.join("submissions.yaml"))?;
        yaml::pairs(&entries).for_each(|(_, entry)| account_for_entry(entry, draft));
        let mut all_rules = Rules::new();
        for folder in self.parts(&root, draft)?.into_iter().filter(|path| path.is_dir()) {
            let folder_name = name_of(&folder);
            let folder_default = self.folder_expectation(&folder_name);
            if folder_default != Expectation::of_folder(&folder_name) {
                draft.settings.submissions.extend(
                    folder_default
                        .clone()
                        .map(|folder_default| (folder_name.clone(), folder_default)),
                );
            }
            for submission in self.parts(&folder, draft)? {
                let name = format!("{folder_name}/{}", name_of(&submission));
                self.constants.copy(draft, &format!("submissions/{name}"), &submission)?;
                let rules = self.rules_for(&entries, &folder_name, &name);
                match expectation(&rules, &name, draft) {
                    None => draft.note(Note::NoExpectation(format!("submissions/{folder_name}"))),
                    Some(stated)
                        if folder_default
                            .as_ref()
                            .is_some_and(|folder_default| folder_default.means(&stated)) => {}
                    Some(stated) => draft.settings.submissions.push((name.clone(), stated)),
                }
                let program = program_settings(&entries, &name);
                if program != ProgramSettings::default() {
                    draft.settings.programs.push((format!("submissions/{name}"), program));
                }
                all_rules.push((name, rules));
            }
        }
        Ok(all_rules)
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

    /// The entry named after the folder replaces the folder's defaults; every other adds to them.
    fn rules_for(&self, entries: &Yaml, folder: &str, name: &str) -> Vec<Rule> {
        let mut folder_rule = Rule::default();
        if let Some(Expectation { required, permitted }) = self.folder_expectation(folder) {
            folder_rule.permitted = Some([permitted, required.clone()].concat());
            folder_rule.required = Some(required).filter(|_| folder != "accepted");
        }
        if self.is_legacy && folder != "accepted" {
            folder_rule.use_for_time_limit = Some("false".to_string());
        }
        let mut rules = Vec::new();
        for (pattern, entry) in yaml::pairs(entries).filter(|(pattern, _)| covers(pattern, name)) {
            let stated = Rule::of(entry, None);
            // An entry that names no verdicts can only be meant to adjust the folder's rule.
            let is_bare = stated.required.is_none() && stated.permitted.is_none();
            if pattern.trim_end_matches('/') == folder || is_bare {
                folder_rule.required = stated.required.or(folder_rule.required);
                folder_rule.permitted = stated.permitted.or(folder_rule.permitted);
                folder_rule.use_for_time_limit =
                    stated.use_for_time_limit.or(folder_rule.use_for_time_limit);
            } else {
                if stated.use_for_time_limit.as_deref() == Some("false") {
                    folder_rule.use_for_time_limit = stated.use_for_time_limit.clone();
                }
                rules.push(stated);
            }
            rules.extend(groups_of(entry).map(|(cases, entry)| Rule::of(entry, Some(cases))));
        }
        rules.insert(0, folder_rule);
        rules
    }
}

/// The parts of an entry that apply only to some cases.
fn groups_of(entry: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    yaml::pairs(entry).filter(|(key, value)| {
        handling_of(keys::SUBMISSION, key).is_none() && value.as_hash().is_some()
    })
}

fn account_for_entry(entry: &Yaml, draft: &mut Draft) {
    let mut without_groups = entry.clone();
    for (cases, group) in groups_of(entry) {
        account_for(group, keys::SUBMISSION, ("submissions.yaml", ""), draft);
        if !group["required"].is_badvalue() || !group["permitted"].is_badvalue() {
            draft.leave_out(
                "what submissions.yaml expects of single groups",
                Some("`verify` checks only what it expects of all the cases"),
            );
        }
        without_groups.as_mut_hash().and_then(|keys| keys.remove(&Yaml::String(cases)));
    }
    account_for(&without_groups, keys::SUBMISSION, ("submissions.yaml", ""), draft);
}

/// Combines the rules that apply to every case. Returns `None` if none of them names a verdict.
fn expectation(all_rules: &[Rule], name: &str, draft: &mut Draft) -> Option<Expectation> {
    let rules = all_rules.iter().filter(|rule| rule.cases.is_none());
    rules.clone().find(|rule| rule.required.is_some() || rule.permitted.is_some())?;
    let mut permitted = ANY.to_vec();
    for listed in rules.clone().filter_map(|rule| rule.permitted.as_ref()) {
        permitted.retain(|verdict| listed.contains(verdict));
    }
    let mut required: Option<Vec<Verdict>> = None;
    for listed in rules.filter_map(|rule| rule.required.as_ref()) {
        let listed: Vec<Verdict> =
            listed.iter().copied().filter(|verdict| permitted.contains(verdict)).collect();
        let implies = |strict: &[Verdict], loose: &[Verdict]| {
            strict.iter().all(|verdict| loose.contains(verdict))
        };
        match &required {
            Some(known) if implies(known, &listed) => {}
            Some(known) if !implies(&listed, known) => draft.leave_out(
                "a second `required` for one submission",
                Some("`verify` checks only the first"),
            ),
            _ => required = Some(listed),
        }
    }
    if permitted.is_empty() || required.as_ref().is_some_and(Vec::is_empty) {
        let effect = Some("a later entry of submissions.yaml contradicts it");
        draft.leave_out(format!("the first thing that is expected of {name}"), effect);
        return expectation(&all_rules[1..], name, draft);
    }
    let required = required.or((permitted == [Accepted]).then(|| vec![Accepted]));
    Some(Expectation { required: required.unwrap_or_default(), permitted })
}

fn program_settings(entries: &Yaml, name: &str) -> ProgramSettings {
    let stated = |key: &str| {
        let matching = yaml::pairs(entries).filter(|(pattern, _)| covers(pattern, name));
        matching.filter_map(|(_, entry)| yaml::text(&entry[key])).last()
    };
    let language_name = |code: String| match code.as_str() {
        "python3" => "pypy".to_string(),
        "python3numpy" => "python".to_string(),
        "cgmp" | "cppgmp" => code.replace("gmp", ""),
        _ => code,
    };
    ProgramSettings {
        language: stated("language").map(language_name),
        entrypoint: stated("entrypoint"),
    }
}

/// Whether a glob matches `path`, or a folder above it.
fn covers(pattern: &str, path: &str) -> bool {
    let mut paths = Path::new(path).ancestors().filter_map(Path::to_str);
    paths.any(|path| !path.is_empty() && matches(pattern.trim_end_matches('/'), path))
}

/// Whether a glob matches all of `path`. It may have `{a,b}`, and `*` within a name.
fn matches(pattern: &str, path: &str) -> bool {
    const MAX_WILDCARDS: usize = 6;
    let Some(at) =
        pattern.find(['*', '{']).filter(|_| pattern.matches(['*', '{']).count() <= MAX_WILDCARDS)
    else {
        return pattern == path;
    };
    let Some(path) = path.strip_prefix(&pattern[..at]) else { return false };
    let rest = &pattern[at + 1..];
    match rest.split_once('}').filter(|_| pattern[at..].starts_with('{')) {
        Some((options, rest)) => options
            .split(',')
            .take(32)
            .any(|option| matches(&format!("{}{rest}", option.trim()), path)),
        None => (0..=path.find('/').unwrap_or(path.len()))
            .any(|skipped| path.get(skipped..).is_some_and(|path| matches(rest, path))),
    }
}
