//! Translates a plain folder of cases, such as those of CSES, USACO, AtCoder and oj.

use super::identify_by_cases;
use crate::base::paths::{name_of, relative_name};
use crate::workspace::{Cases, Draft, Note, Workspace};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// `files` are the files in and below `root`.
pub fn translate<'a>(
    workspace: &'a Workspace,
    root: &Path,
    files: Vec<PathBuf>,
) -> Result<Draft<'a>> {
    let mut draft = Draft::new(workspace)?;
    fill(&mut draft, root, files)?;
    Ok(draft)
}

/// The folder `test` or `tests` and its cases, if any of `files` make a case there.
pub fn case_folder(root: &Path, files: &[PathBuf]) -> Option<(PathBuf, Cases)> {
    ["test", "tests"].into_iter().find_map(|name| {
        let folder = root.join(name);
        let inside = files.iter().filter(|file| file.starts_with(&folder));
        let found = Cases::among(&folder, inside.cloned().collect());
        (!found.cases.is_empty()).then_some((folder, found))
    })
}

pub fn fill(draft: &mut Draft, root: &Path, files: Vec<PathBuf>) -> Result<()> {
    let (folder, found) = case_folder(root, &files)
        .unwrap_or_else(|| (root.to_path_buf(), Cases::among(root, files.clone())));
    ensure!(
        !found.cases.is_empty(),
        "found no problem.yaml, no problem.xml and no cases in it\n  help: a case is a pair of \
         files such as 1.in and 1.out"
    );
    add_cases(draft, &found)?;
    let beside = files.iter().map(PathBuf::as_path).filter(|file| !file.starts_with(&folder));
    let unused: Vec<String> =
        found.strays().chain(beside).map(|file| relative_name(root, file)).collect();
    if !unused.is_empty() {
        draft.note(Note::StrayFiles(unused));
    }
    if let Some(case) = found.cases.iter().find(|case| case.answers.is_empty()) {
        draft.note(Note::Unanswered(Some(name_of(&case.input))));
    }
    draft.note(Note::NoLimits);
    identify_by_cases(draft)
}

pub fn add_cases(draft: &Draft, found: &Cases) -> Result<()> {
    for case in &found.cases {
        draft.copy(&format!("tests/{}.in", case.name), &case.input)?;
        for (answer, extension) in case.answers.iter().zip(["out", "ans"]) {
            draft.copy(&format!("tests/{}.{extension}", case.name), answer)?;
        }
    }
    Ok(())
}
