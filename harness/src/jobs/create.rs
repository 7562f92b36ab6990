//! `init` and `new`: make a workspace, or a problem in one.

use super::add::AddResult;
use crate::base::json;
use crate::base::language::{Family, Language, Languages};
use crate::leetcode::Editor;
use crate::page::{Page, short_names};
use crate::workspace::{Draft, Note, Placed, Workspace, scaffold};
use anyhow::{Result, ensure};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// These fields are the JSON of `init`.
#[derive(Serialize)]
pub struct InitResult {
    /// The folder, as the user typed it.
    pub path: String,
}

/// These fields are the JSON of `new`.
#[derive(Serialize)]
pub struct NewResult {
    pub name: String,
    #[serde(rename = "path", serialize_with = "json::plain")]
    pub folder: PathBuf,
    #[serde(serialize_with = "json::plain")]
    pub solution: PathBuf,
    /// With `--page`, the same result as `add --page` gives.
    #[serde(flatten)]
    pub pasted: Option<AddResult>,
    #[serde(skip)]
    pub is_leetcode: bool,
    #[serde(skip)]
    pub notes: Vec<Note>,
}

/// These fields are the JSON of `new`, for a page of several problems.
#[derive(Serialize)]
pub struct NewGroup {
    pub name: String,
    pub problems: Vec<NewResult>,
}

pub fn workspace(folder: &Path, language: Option<&str>) -> Result<InitResult> {
    let languages = Languages::default();
    scaffold::workspace(folder, language.map(|word| languages.chosen(word)).transpose()?)?;
    Ok(InitResult { path: folder.to_string_lossy().into_owned() })
}

/// A solution in LeetCode's style, as it is saved.
pub struct PastedSolution {
    pub file_name: String,
    pub text: String,
}

/// Turns the text of LeetCode's editor into a file. If no `language` is given, the text tells it.
pub fn leetcode_solution(
    languages: &Languages,
    pasted: &str,
    language: Option<&Language>,
) -> Result<PastedSolution> {
    // Text from a web page has no-break spaces, which compilers do not accept as white space.
    let pasted = pasted.replace('\u{a0}', " ");
    let editor = Editor::parse(&pasted)?;
    let title = editor.dialect.title();
    let language = language.map_or_else(|| languages.named(editor.dialect.language()), Ok)?;
    ensure!(
        editor.dialect.serves(language),
        "this text is {title}, and not {}\n  help: leave out --lang",
        language.name
    );
    let text = editor.file_for(&pasted);
    ensure!(
        Editor::detect(&text, language, false).is_some() || language.family == Family::Rust,
        "this text is a whole program, with a `main` or a line that reads the input\n  help: keep \
         only what LeetCode's editor holds"
    );
    Ok(PastedSolution { file_name: format!("main.{}", language.extension()), text })
}

/// Makes a problem's folder. Its solution is the `leetcode` text, or else the template.
pub fn problem(
    workspace: &Workspace,
    name: &str,
    title: Option<String>,
    link: Option<String>,
    leetcode: Option<PastedSolution>,
) -> Result<NewResult> {
    let mut draft = Draft::new(workspace)?;
    draft.settings.title = title;
    draft.settings.source = link;
    let is_leetcode = leetcode.is_some();
    if let Some(solution) = leetcode {
        draft.write(&solution.file_name, solution.text)?;
    }
    result_of(workspace, draft.place(name)?, is_leetcode)
}

/// Makes a problem for each page, in the group `name`. It makes all of them, or none.
pub fn group(
    workspace: &Workspace,
    name: &str,
    pages: &[Page],
    link: Option<&str>,
) -> Result<NewGroup> {
    let name = name.trim_end_matches('/');
    let titles: Vec<Option<&str>> = pages.iter().map(|page| page.title.as_deref()).collect();
    let mut drafts = Vec::new();
    for (page, short_name) in pages.iter().zip(short_names(&titles)) {
        let mut draft = Draft::new(workspace)?;
        draft.settings.title = page.title.clone();
        draft.settings.source = page.link.as_deref().or(link).map(str::to_string);
        drafts.push((Draft::usable_name(&format!("{name}/{short_name}")), draft));
    }
    let placed = Draft::place_all(&drafts, |name| (name.to_string(), false))?;
    let problems = placed.into_iter().map(|placed| result_of(workspace, placed, false));
    Ok(NewGroup { name: name.to_string(), problems: problems.collect::<Result<_>>()? })
}

fn result_of(workspace: &Workspace, placed: Placed, is_leetcode: bool) -> Result<NewResult> {
    Ok(NewResult {
        solution: workspace.problem(&placed.name)?.solution(None)?,
        name: placed.name,
        folder: placed.folder,
        pasted: None,
        is_leetcode,
        notes: placed.notes,
    })
}
