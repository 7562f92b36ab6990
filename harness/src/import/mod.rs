//! Translates other tools' formats into problem folders.

mod archive;
mod cargo_compete;
pub mod companion;
mod kattis;
pub mod listen;
mod plain;
mod polygon;
mod yaml;

use crate::blob::Blob;
use crate::cache;
use crate::files::{entries, files_below, read_text};
use crate::list::Contents;
use crate::paths::{name_of, relative_name, shown};
use crate::session::Session;
use crate::text::slug;
use crate::workspace::{Draft, Placed, Workspace};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// These fields are the JSON of `import`.
#[derive(Serialize)]
pub struct ImportResult {
    pub problems: Vec<Imported>,
}

#[derive(Serialize)]
pub struct Imported {
    #[serde(flatten)]
    pub placed: Placed,
    #[serde(skip)]
    pub contents: Contents,
}

/// A problem that is ready to be placed, and the name that it suggests.
pub type Translated<'a> = (String, Draft<'a>);

/// Imports a folder, an archive or a file. Nothing is placed until all of it is translated.
pub fn import(session: &Session, path: &Path, name: Option<&str>) -> Result<ImportResult> {
    let path = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    let unpacked =
        archive::is_archive(&path)?.then(|| Draft::new(session.workspace)).transpose()?;
    let root = match &unpacked {
        Some(holder) => archive::unpack(&path, &holder.spare_folder(), &session.cancel)
            .map(|()| holder.spare_folder()),
        None => Ok(path.clone()),
    };
    let stem = name_of(&path).split('.').next().map(slug).unwrap_or_default();
    let problems = root
        .and_then(|root| translate(session, &root, &stem))
        .with_context(|| format!("cannot import {}", shown(&path)))?;
    session.cancel.check()?;
    place(session.workspace, problems, name)
}

/// `name` names the one problem, or the group of several.
pub fn place(
    workspace: &Workspace,
    problems: Vec<Translated>,
    name: Option<&str>,
) -> Result<ImportResult> {
    let is_group = problems.len() > 1;
    let name_for = |suggested: &str, draft: &Draft| match name {
        Some(group) if is_group => {
            (format!("{}/{}", group.trim_end_matches('/'), name_of(Path::new(suggested))), true)
        }
        Some(name) => (name.to_string(), false),
        None if suggested.is_empty() => (draft.name_outside_problems("problem"), true),
        None => (draft.name_outside_problems(suggested), true),
    };
    let imported = Draft::place_all(&problems, name_for)?
        .into_iter()
        .map(|placed| Imported { contents: Contents::of(workspace, &placed.name, true), placed });
    Ok(ImportResult { problems: imported.collect() })
}

fn translate<'a>(session: &Session<'a>, root: &Path, stem: &str) -> Result<Vec<Translated<'a>>> {
    let has_extension = |path: &Path, wanted: &[&str]| {
        path.extension().is_some_and(|extension| wanted.iter().any(|one| extension == *one))
    };
    let from_json = |path: &Path| {
        companion::translate(session.workspace, &companion::parse(&read_text(path)?)?)
    };
    if root.is_file() {
        return match name_of(root).as_str() {
            "problem.yaml" | "problem.xml" => {
                translate(session, root.parent().unwrap_or(root), stem)
            }
            _ if has_extension(root, &["yml", "yaml"]) => {
                Ok(vec![cargo_compete::translate(session.workspace, root, "")?])
            }
            _ => from_json(root),
        };
    }
    archive::check_folder(root)?;
    let root = without_wrappers(root)?;
    let is_kattis = |folder: &Path| {
        folder.join("problem.yaml").is_file() || folder.join("data/secret").is_dir()
    };
    let is_package = |folder: &PathBuf| is_kattis(folder) || folder.join("problem.xml").is_file();
    if root.join("problem.xml").is_file() {
        return Ok(vec![polygon::translate(session, &root)?]);
    } else if is_kattis(&root) {
        let own = Some(slug(&name_of(&root))).filter(|name| name != "spare");
        return Ok(vec![(own.unwrap_or(stem.to_string()), kattis::translate(session, &root)?)]);
    }

    // A contest: a folder of packages, of cargo-compete's files or of CPH's.
    let mut problems = Vec::new();
    for package in
        [entries(&root)?, entries(&root.join("problems"))?].concat().into_iter().filter(is_package)
    {
        let translated = translate(session, &package, stem).with_context(|| name_of(&package))?;
        problems.extend(translated.into_iter().map(|(name, draft)| {
            (format!("{stem}/{name}").trim_start_matches('/').to_string(), draft)
        }));
    }
    let suites = if name_of(&root) == "testcases" { root.clone() } else { root.join("testcases") };
    for suite in entries(&suites)?.iter().filter(|path| has_extension(path, &["yml", "yaml"])) {
        problems.push(
            cargo_compete::translate(session.workspace, suite, stem)
                .with_context(|| name_of(suite))?,
        );
    }
    // CPH's files are hidden.
    let hidden = [root.join(".cph"), root.clone()]
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let mut saved: Vec<PathBuf> =
        hidden.map(|entry| entry.path()).filter(|path| has_extension(path, &["prob"])).collect();
    saved.sort();
    for file in saved {
        problems.extend(from_json(&file).with_context(|| name_of(&file))?);
    }
    if problems.is_empty() {
        problems.push((stem.to_string(), plain::translate(session.workspace, &root)?));
    }
    Ok(problems)
}

/// Steps into folders that hold only one other, as archives usually do.
fn without_wrappers(root: &Path) -> Result<PathBuf> {
    let mut root = root.to_path_buf();
    while let [only] = &entries(&root)?[..]
        && only.is_dir()
        && !only.is_symlink()
        && !root.join(".cph").exists()
        && !["data", "in"].contains(&name_of(only).as_str())
    {
        root = only.clone();
    }
    Ok(root)
}

/// What tells a problem with no address from others: its title and its cases.
fn fingerprint(draft: &Draft) -> Result<String> {
    let (tests, mut parts) =
        (draft.folder().join("tests"), vec![draft.settings.title.clone().unwrap_or_default()]);
    for file in files_below(&tests)? {
        parts.push(format!("{} {}", relative_name(&tests, &file), Blob::open(&file)?.hash()?));
    }
    Ok(cache::key(parts))
}

/// A file that a package names, which has to lie inside it.
fn inside(root: &Path, name: &str) -> Result<PathBuf> {
    ensure!(
        crate::paths::stays_inside(Path::new(name)),
        "the path `{}` leaves the package",
        crate::text::escape::brief(name, 80)
    );
    Ok(root.join(name))
}

/// The name of a program in the problem's folder: `stem` with the extension of the file `from`.
fn named_like(stem: &str, from: &Path) -> String {
    from.extension()
        .filter(|_| from.is_file())
        .map_or(stem.to_string(), |extension| format!("{stem}.{}", extension.to_string_lossy()))
}
