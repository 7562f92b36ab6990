//! A folder of cases, as CSES, USACO, AtCoder and oj have them.

use super::fingerprint;
use crate::files::entries;
use crate::paths::{name_of, relative_name};
use crate::workspace::{Cases, Draft, Note, Workspace};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub fn translate<'a>(workspace: &'a Workspace, root: &Path) -> Result<Draft<'a>> {
    let subfolder =
        ["test", "tests"].map(|name| root.join(name)).into_iter().find(|folder| folder.is_dir());
    let found = Cases::find(subfolder.as_deref().unwrap_or(root))?;
    ensure!(
        !found.cases.is_empty(),
        "found no problem.yaml, no problem.xml and no cases in it\n  help: a case is a pair of \
         files such as 1.in and 1.out"
    );
    let mut draft = Draft::new(workspace)?;
    add_cases(&draft, &found)?;
    let beside = subfolder
        .as_ref()
        .map(|_| entries(root))
        .transpose()?
        .unwrap_or_default()
        .into_iter()
        .filter(|path| Some(path) != subfolder.as_ref());
    let left: Vec<PathBuf> = found.strays().map(Path::to_path_buf).chain(beside).collect();
    if !left.is_empty() {
        draft.note(Note::StrayFiles(left.iter().map(|path| relative_name(root, path)).collect()));
    }
    if let Some(case) = found.cases.iter().find(|case| case.answers.is_empty()) {
        draft.note(Note::Unanswered(Some(name_of(&case.input))));
    }
    draft.note(Note::NoLimits);
    draft.origin = Some(fingerprint(&draft)?);
    Ok(draft)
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
