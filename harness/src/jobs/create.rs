//! Makes a workspace, or a problem in one.

use super::add::AddResult;
use crate::base::json;
use crate::base::language::Languages;
use crate::leetcode::{Editor, refuse_foreign};
use crate::workspace::{Draft, Note, Workspace, scaffold};
use anyhow::Result;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// These fields are the JSON of `init`.
#[derive(Serialize)]
pub struct InitResult {
    /// As it was typed.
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
    /// What `add --page` would have printed.
    #[serde(flatten)]
    pub pasted: Option<AddResult>,
    #[serde(skip)]
    pub is_leetcode: bool,
    #[serde(skip)]
    pub notes: Vec<Note>,
}

pub fn workspace(folder: &Path, language: Option<&str>) -> Result<InitResult> {
    let languages = Languages::default();
    scaffold::workspace(folder, language.map(|word| languages.chosen(word)).transpose()?)?;
    Ok(InitResult { path: folder.to_string_lossy().into_owned() })
}

/// The solution's file for the text of LeetCode's editor.
pub fn leetcode_solution(pasted: &str) -> Result<String> {
    // No-break spaces come with text from a web page, and are no white space to rustc.
    let pasted = pasted.replace('\u{a0}', " ");
    refuse_foreign(&pasted, None)?;
    Ok(Editor::parse(&pasted)?.file_for(&pasted))
}

/// With no `leetcode` solution, it starts from the template.
pub fn problem(
    workspace: &Workspace,
    name: &str,
    title: Option<String>,
    link: Option<String>,
    leetcode: Option<String>,
) -> Result<NewResult> {
    let mut draft = Draft::new(workspace)?;
    draft.settings.title = title;
    draft.settings.source = link;
    let is_leetcode = leetcode.is_some();
    if let Some(solution) = leetcode {
        draft.write("main.rs", solution)?;
    }
    let placed = draft.place(name)?;
    Ok(NewResult {
        solution: workspace.problem(&placed.name)?.solution(None)?,
        name: placed.name,
        folder: placed.folder,
        pasted: None,
        is_leetcode,
        notes: placed.notes,
    })
}
