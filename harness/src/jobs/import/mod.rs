//! Translates other tools' formats into problem folders.

mod archive;
mod cargo_compete;
pub mod companion;
mod kattis;
pub mod listen;
mod plain;
mod polygon;
mod tree;
mod yaml;

pub use tree::{Dependency, PassedOver};

use super::list::Contents;
use crate::base::blob::Blob;
use crate::base::cache;
use crate::base::files::{entries, files_below, read_text};
use crate::base::paths::{name_of, real, relative_name, shown};
use crate::base::text::slug;
use crate::session::Session;
use crate::workspace::{Draft, Placed, Workspace};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use tree::{Translation, Tree};

/// The result of `import`. Its fields are the command's JSON.
#[derive(Default, Serialize)]
pub struct ImportResult {
    pub problems: Vec<Imported>,
    /// The crates that the solutions use and `solutions/Cargo.toml` lacks.
    pub crates: Vec<Dependency>,
    /// The sources that became part of no problem.
    pub left_behind: Vec<String>,
    /// The files and folders that could not be used.
    pub passed_over: Vec<PassedOver>,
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
    let path = real(path).with_context(|| format!("cannot read {}", path.display()))?;
    let unpacked =
        archive::is_archive(&path)?.then(|| Draft::new(session.workspace)).transpose()?;
    let root = match &unpacked {
        Some(scratch) => archive::unpack(&path, &scratch.working_folder(), &session.cancel)
            .map(|()| scratch.working_folder()),
        None => Ok(path.clone()),
    };
    let stem = name_of(&path).split('.').next().map(slug).unwrap_or_default();
    let Translation { mut problems, crates, sources, passed_over } = root
        .and_then(|root| translate(session, &root, &stem))
        .with_context(|| format!("cannot import {}", shown(&path)))?;
    session.cancel.check()?;
    let crates = crates.dependencies();
    if problems.iter().any(|(_, draft)| !draft.settings.crates.is_empty()) {
        let mut keys = session.workspace.manifest()?.dependencies;
        keys.extend(crates.iter().map(|dependency| dependency.name.clone()));
        for (_, draft) in &mut problems {
            draft.settings.crates.retain(|key| keys.contains(key));
        }
    }
    let drafted: Vec<_> = problems.iter().map(|(_, draft)| draft.sources.clone()).collect();
    let result = place(session.workspace, problems, name)?;
    let copied: HashSet<&PathBuf> = drafted
        .iter()
        .zip(&result.problems)
        .filter(|(_, problem)| !problem.placed.has_other_solution)
        .flat_map(|(sources, _)| sources)
        .collect();
    let left_behind = sources.into_iter().filter(|(path, _)| !copied.contains(path));
    let left_behind = left_behind.map(|(_, name)| name).collect();
    Ok(ImportResult { crates, left_behind, passed_over, ..result })
}

/// Moves the problems into the workspace. `name` is the name of a single problem, or else the
/// name of their group.
pub fn place(
    workspace: &Workspace,
    problems: Vec<Translated>,
    name: Option<&str>,
) -> Result<ImportResult> {
    let is_group = problems.len() > 1;
    let first_group = problems.first().and_then(|(name, _)| name.split_inclusive('/').next());
    let shared_group = first_group.filter(|group| {
        group.ends_with('/') && problems.iter().all(|(name, _)| name.starts_with(group))
    });
    let name_for = |suggested: &str| match name {
        Some(group) if is_group => {
            let rest = &suggested[shared_group.map_or(0, str::len)..];
            (Draft::usable_name(&format!("{}/{rest}", group.trim_end_matches('/'))), true)
        }
        Some(name) => (name.to_string(), false),
        None if suggested.is_empty() => ("problem".to_string(), true),
        None => (Draft::usable_name(suggested), true),
    };
    let imported = Draft::place_all(&problems, name_for)?
        .into_iter()
        .map(|placed| Imported { contents: Contents::of(workspace, &placed.name, true), placed });
    Ok(ImportResult { problems: imported.collect(), ..ImportResult::default() })
}

fn translate<'a>(session: &Session<'a>, root: &Path, stem: &str) -> Result<Translation<'a>> {
    if root.is_file() {
        return translate_file(session, root, stem);
    }
    let inner = without_wrappers(root)?;
    match package(session, &inner, stem)? {
        Some(problem) => Ok(vec![problem].into()),
        None => Tree::new(session, &inner, stem).walk(),
    }
}

fn translate_file<'a>(session: &Session<'a>, file: &Path, stem: &str) -> Result<Translation<'a>> {
    let workspace = session.workspace;
    let folder = file.parent().unwrap_or(file);
    if ["problem.yaml", "problem.xml"].contains(&name_of(file).as_str()) {
        return translate(session, folder, stem);
    }
    Ok(match file.extension().and_then(|extension| extension.to_str()) {
        Some("yml" | "yaml") => {
            let name = slug(&file.file_stem().unwrap_or_default().to_string_lossy());
            vec![(name, cargo_compete::translate(workspace, file)?)].into()
        }
        Some("prob") => {
            Tree::new(session, folder.parent().unwrap_or(folder), stem).saved_by_cph(file)?
        }
        _ => companion::translate(workspace, &companion::parse(&read_text(file)?)?)?.into(),
    })
}

/// Translates `folder` if it is a Polygon or Kattis package.
fn package<'a>(session: &Session<'a>, folder: &Path, stem: &str) -> Result<Option<Translated<'a>>> {
    Ok(if folder.join("problem.xml").is_file() {
        archive::check_folder(folder)?;
        Some(polygon::translate(session, folder)?)
    } else if folder.join("problem.yaml").is_file() || folder.join("data/secret").is_dir() {
        archive::check_folder(folder)?;
        // An archive is unpacked into a folder called `spare`, which is no name for a problem.
        let folder_name = Some(slug(&name_of(folder))).filter(|name| name != "spare");
        Some((folder_name.unwrap_or(stem.to_string()), kattis::translate(session, folder)?))
    } else {
        None
    })
}

/// Steps into folders that hold nothing but one other folder, as archives often do.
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

/// Makes the draft known by its title and its cases, even after more cases are added.
fn identify_by_cases(draft: &mut Draft) -> Result<()> {
    draft.origin = Some(fingerprint(draft)?);
    draft.is_known_by_cases = true;
    Ok(())
}

/// Identifies a problem that has no link, by its title and its cases.
fn fingerprint(draft: &Draft) -> Result<String> {
    let tests = draft.folder().join("tests");
    let mut parts = vec![draft.settings.title.clone().unwrap_or_default()];
    for file in files_below(&tests)? {
        parts.push(format!("{} {}", relative_name(&tests, &file), Blob::open(&file)?.hash()?));
    }
    Ok(cache::key(parts))
}

/// The path of a file that a package names. It is an error if that lies outside the package.
fn inside(root: &Path, name: &str) -> Result<PathBuf> {
    ensure!(
        crate::base::paths::stays_inside(Path::new(name)),
        "the path `{}` leaves the package",
        crate::base::text::escape::brief(name, 80)
    );
    Ok(root.join(name))
}

/// The name of a program in the problem's folder: `stem` with the extension of the file `from`.
fn named_like(stem: &str, from: &Path) -> String {
    from.extension()
        .filter(|_| from.is_file())
        .map_or(stem.to_string(), |extension| format!("{stem}.{}", extension.to_string_lossy()))
}
