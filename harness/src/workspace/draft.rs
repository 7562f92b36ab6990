//! Puts a new problem together in a hidden folder, and then moves it into place in one step.
//!
//! A problem thus appears whole or not at all, and no existing file is ever replaced. The hidden
//! folder is inside `problems/`, so that one rename can move it. That rename fails if the name is
//! taken, which also settles a race between two harnesses.
//!
//! If the name is taken by the same problem, only the files that it lacks are added, so the user's
//! edits stay. The same problem is recognised by its [`ORIGIN_FILE`]. If the name is taken by
//! another problem, the new one gets a number, or is refused if the user chose that name.

use super::settings::Settings;
use super::{Note, Problem, ProblemWriter, Workspace, scaffold};
use crate::base::blob::Blob;
use crate::base::files::{self, files_below};
use crate::base::filesystem::{rename, why_name_is_invalid};
use crate::base::json;
use crate::base::paths::{
    check_name, is_ignored_name, name_of, relative_name, shown, with_slashes,
};
use crate::base::text::escape::brief;
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// Holds [`Draft::origin`], so that importing the same problem again finds it.
pub(super) const ORIGIN_FILE: &str = ".origin";
const STAGING_PREFIX: &str = ".staging-";
/// A draft's folder of this age was left behind by a harness that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(86_400);

/// A problem that is being put together. If it is dropped without being placed, nothing remains.
pub struct Draft<'a> {
    workspace: &'a Workspace,
    staging: TempDir,
    pub settings: Settings,
    /// A digest of the problem's address, or else of its title and cases. It tells this problem
    /// from others of the same name. `None` if the problem is not imported.
    pub origin: Option<String>,
    /// Whether the draft's `main` is the user's own code, and not a blank one.
    pub has_solution: bool,
    notes: Vec<Note>,
}

/// A draft that has been placed. These fields are the JSON of an imported problem.
#[derive(Serialize)]
pub struct Placed {
    pub name: String,
    #[serde(rename = "path", serialize_with = "json::plain")]
    pub folder: PathBuf,
    #[serde(rename = "new")]
    pub is_new: bool,
    /// If the problem existed: the number of files that it lacked.
    #[serde(skip)]
    pub added: usize,
    /// If the problem existed: its files that differ from the draft's, and were kept.
    #[serde(serialize_with = "json::plain")]
    pub kept: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

impl<'a> Draft<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Draft<'a>> {
        let problems = workspace.problems_folder();
        let staging = fs::create_dir_all(&problems)
            .and_then(|()| tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(&problems));
        let staging = staging.with_context(|| format!("cannot write in {}", shown(&problems)))?;
        let draft = Draft {
            workspace,
            staging,
            settings: workspace.defaults.clone(),
            origin: None,
            has_solution: false,
            notes: Vec::new(),
        };
        fs::create_dir_all(draft.folder().join("tests"))?;
        Ok(draft)
    }

    pub fn folder(&self) -> PathBuf {
        self.staging.path().join("problem")
    }

    /// A folder for temporary files, which is removed with the draft.
    pub fn working_folder(&self) -> PathBuf {
        self.staging.path().join("spare")
    }

    pub fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Notes that `what` is not carried over, and the `effect` of that.
    pub fn leave_out(&mut self, what: impl Into<String>, effect: Option<&'static str>) {
        self.note(Note::NotCarriedOver { what: what.into(), effect });
    }

    /// Notes that a part which decides no verdict is not carried over. All such share one note.
    pub fn leave_out_harmless(&mut self, what: String) {
        let names = self.notes.iter_mut().find_map(|note| match note {
            Note::PassedOver(names) => Some(names),
            _ => None,
        });
        match names {
            Some(names) if names.contains(&what) => {}
            Some(names) => names.push(what),
            None => self.notes.push(Note::PassedOver(vec![what])),
        }
    }

    /// Marks the problem as unsupported, so that it is not judged: any verdict might be wrong.
    pub fn refuse_to_judge(&mut self, reason: String) {
        self.note(Note::Unsupported(reason.clone()));
        self.settings.unsupported.get_or_insert(reason);
    }

    pub fn mark_interactive(&mut self) {
        self.settings.interactive = true;
        self.note(Note::Interactive);
    }

    /// Adjusts a suggested name so that a problem can have it. If its group is itself a problem,
    /// the slashes become dashes. A part that a file system or the harness would refuse gets the
    /// suffix `-problem`.
    pub fn usable_name(&self, name: &str) -> String {
        let outer = self.workspace.problem_at(&self.workspace.problems_folder().join(name));
        let name = if outer.is_some_and(|outer| outer != name) {
            name.replace('/', "-")
        } else {
            name.to_string()
        };
        let is_refused = |part: &str| is_ignored_name(part) || why_name_is_invalid(part).is_some();
        // A group with a folder called `tests` in it would look like a problem.
        let name = if name.ends_with("/tests") { name + "-problem" } else { name };
        let parts = name
            .split('/')
            .map(|part| part.to_string() + if is_refused(part) { "-problem" } else { "" });
        Vec::from_iter(parts).join("/")
    }

    pub fn write(&self, name: &str, content: impl Into<Blob>) -> Result<()> {
        ProblemWriter::new(&self.folder()).overwrite(name, &content.into())
    }

    /// Copies a file, or a folder with all that it holds.
    pub fn copy(&self, name: &str, from: &Path) -> Result<()> {
        if !from.is_dir() {
            return self.write(name, Blob::open(from)?);
        }
        files_below(from)?
            .iter()
            .try_for_each(|file| self.copy(&format!("{name}/{}", relative_name(from, file)), file))
    }

    /// Loads the draft as a problem, so that programs can be run on it.
    pub fn as_problem(&self) -> Result<Problem> {
        self.write("problem.toml", self.settings.to_toml(&self.workspace.defaults))?;
        Problem::load(self.workspace, "the imported problem", &self.folder())
    }

    /// Makes the draft the problem called `name`.
    pub fn place(self, name: &str) -> Result<Placed> {
        let mut placed = self.claim(name, false)?;
        self.add_missing_files(&mut placed)?;
        self.workspace.register_placed(std::slice::from_mut(&mut placed));
        Ok(placed)
    }

    /// Places all the drafts, or none. Each comes with a suggested name. `choose_name` turns that
    /// into the real name, and says whether a number may be added if the name is taken.
    pub fn place_all(
        drafts: &[(String, Draft)],
        choose_name: impl Fn(&str, &Draft) -> (String, bool),
    ) -> Result<Vec<Placed>> {
        let mut all: Vec<Placed> = Vec::new();
        for (suggested, draft) in drafts {
            let (name, may_rename) = choose_name(suggested, draft);
            match draft.claim(&name, may_rename) {
                Ok(placed) => all.push(placed),
                Err(error) => {
                    for (placed, (_, draft)) in all.iter().zip(drafts).rev() {
                        draft.withdraw(placed);
                    }
                    return Err(error);
                }
            }
        }
        all.iter_mut()
            .zip(drafts)
            .try_for_each(|(placed, (_, draft))| draft.add_missing_files(placed))?;
        if let Some((_, draft)) = drafts.first() {
            draft.workspace.register_placed(&mut all);
        }
        Ok(all)
    }

    /// Writes the files that every problem has, where the draft lacks them.
    fn complete(&self, name: &str) -> Result<()> {
        let title = self.settings.title.as_deref().unwrap_or(name);
        let link = self.settings.source.as_deref();
        if self.as_problem()?.program("main").is_none() {
            let language = self.workspace.language()?;
            let blank = scaffold::solution(self.workspace, language, title, link)?;
            self.write(&format!("main.{}", language.extension()), blank)?;
        }
        if !self.folder().join("statement.md").exists() {
            self.write("statement.md", scaffold::statement(title, link))?;
        }
        if let Some(origin) = &self.origin {
            self.write(ORIGIN_FILE, format!("{origin}\n"))?;
        }
        Ok(())
    }

    /// Whether `folder` holds an earlier import of this same problem.
    fn was_imported_to(&self, folder: &Path) -> bool {
        let Some(origin) = &self.origin else { return false };
        files::read_text(&folder.join(ORIGIN_FILE)).is_ok_and(|text| text.trim() == origin)
    }

    /// Moves the draft to `problems/NAME`. If another problem is there and `may_rename` is set, a
    /// number is added to the name. If this same problem is there, nothing moves.
    fn claim(&self, name: &str, may_rename: bool) -> Result<Placed> {
        let name = self.workspace.checked_name(name)?;
        self.complete(&name)?;

        for number in 1.. {
            let name = if number == 1 { name.clone() } else { format!("{name}-{number}") };
            let folder = self.workspace.problems_folder().join(&name);
            fs::create_dir_all(folder.parent().unwrap_or(&folder))
                .with_context(|| format!("cannot make {}", shown(&folder)))?;
            // A rename is all or nothing, and refuses a folder that holds anything.
            let moved = rename(&self.folder(), &folder);
            let placed = Placed {
                name,
                folder,
                is_new: moved.is_ok(),
                added: 0,
                kept: Vec::new(),
                notes: self.notes.clone(),
            };
            match moved {
                Ok(()) => return Ok(placed),
                Err(error) if !placed.folder.exists() => {
                    self.remove_empty_groups(&placed.folder);
                    return Err(error).context(format!("cannot make {}", shown(&placed.folder)));
                }
                Err(_) if self.was_imported_to(&placed.folder) => return Ok(placed),
                Err(_) if may_rename => {}
                Err(_) => break,
            }
        }
        bail!(
            "{} already exists, and is left as it is\n  help: choose another name",
            shown(&self.workspace.problems_folder().join(name))
        )
    }

    /// Undoes [`claim`](Self::claim).
    fn withdraw(&self, placed: &Placed) {
        if placed.is_new && rename(&placed.folder, &self.folder()).is_ok() {
            self.remove_empty_groups(&placed.folder);
        }
    }

    fn remove_empty_groups(&self, problem: &Path) {
        let problems = self.workspace.problems_folder();
        _ = problem
            .ancestors()
            .skip(1)
            .take_while(|group| *group != problems)
            .try_for_each(fs::remove_dir);
    }

    /// If the problem existed already, gives it the draft's files that it lacks.
    fn add_missing_files(&self, placed: &mut Placed) -> Result<()> {
        if placed.is_new {
            return Ok(());
        }
        let present = Problem::load(self.workspace, &placed.name, &placed.folder);
        let solution = present.ok().and_then(|problem| problem.program("main").map(name_of));
        // In reverse order, each answer is written before its input.
        for file in files_below(&self.folder())?.iter().rev() {
            let name = relative_name(&self.folder(), file);
            // A blank solution in another language might be judged in place of the user's.
            if let Some(solution) = &solution
                && name.starts_with("main.")
                && name != *solution
            {
                if self.has_solution {
                    placed.kept.push(placed.folder.join(solution));
                }
                continue;
            }
            let content = Blob::open(file)?;
            let target = placed.folder.join(&name);
            if ProblemWriter::new(&placed.folder).create(&name, &content)? {
                placed.added += 1;
            } else if Blob::open(&target)?.hash()? != content.hash()? {
                placed.kept.push(target);
            }
        }
        Ok(())
    }
}

impl Workspace {
    /// Lists the new problems in `solutions/Cargo.toml`. A failure there is only a note.
    fn register_placed(&self, placed: &mut [Placed]) {
        remove_abandoned(&self.problems_folder());
        let names: Vec<String> = placed.iter().map(|placed| placed.name.clone()).collect();
        if let (Err(error), Some(last)) = (self.sync_bins(&names), placed.last_mut()) {
            last.notes.push(Note::NotListed(format!("{error:#}")));
        }
    }

    /// Tidies `name`, and fails if a new problem may not have it.
    fn checked_name(&self, name: &str) -> Result<String> {
        let name = with_slashes(name.as_ref());
        let name = name.strip_prefix("problems/").unwrap_or(&name).trim_end_matches('/');
        let is_valid = |part: &str| {
            !part.is_empty()
                && part.len() <= 200
                && !is_ignored_name(part)
                && !part.contains(|c: char| c.is_control() || c == '\\')
        };
        ensure!(
            name.split('/').all(is_valid) && name.split('/').count() <= super::MAX_GROUP_DEPTH,
            "`{}` cannot name a problem\n  help: use a name such as `two-sum` or `abc300/a`, with \
             at most {} parts and none that starts with a dot",
            brief(name, 80),
            super::MAX_GROUP_DEPTH
        );
        check_name(name)?;
        let outer =
            self.problem_at(&self.problems_folder().join(name)).filter(|outer| outer != name);
        ensure!(
            outer.is_none(),
            "`{name}` would lie inside the problem `{}`\n  help: choose another name",
            outer.unwrap_or_default()
        );
        Ok(name.to_string())
    }
}

/// Removes the drafts of harnesses that were killed.
fn remove_abandoned(problems: &Path) {
    for entry in fs::read_dir(problems).into_iter().flatten().flatten() {
        let is_old = || {
            let modified = entry.metadata().and_then(|folder| folder.modified());
            modified.is_ok_and(|time| time.elapsed().unwrap_or_default() > ABANDONED_AFTER)
        };
        if entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX) && is_old() {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
