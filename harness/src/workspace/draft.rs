//! A new problem, put together out of sight and then placed in one step.

use super::settings::Settings;
use super::{Note, Problem, ProblemWriter, Workspace, scaffold};
use crate::base::blob::Blob;
use crate::base::files::{self, files_below};
use crate::base::filesystem::{objection_to, rename};
use crate::base::json;
use crate::base::paths::{check_name, is_litter, name_of, shown, with_slashes};
use crate::base::text::escape::brief;
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// Holds what an imported problem was made from, so that importing it again finds it.
pub(super) const ORIGIN_FILE: &str = ".origin";
const STAGING_PREFIX: &str = ".staging-";

/// A problem being put together in a hidden folder. Unless it is placed, nothing remains of it.
pub struct Draft<'a> {
    workspace: &'a Workspace,
    staging: TempDir,
    pub settings: Settings,
    /// Tells this problem from others of the same name. `None` for one that is not imported.
    pub origin: Option<String>,
    /// Its `main` is the user's, and not a blank one.
    pub has_solution: bool,
    notes: Vec<Note>,
}

/// These fields are the JSON of an imported problem.
#[derive(Serialize)]
pub struct Placed {
    pub name: String,
    #[serde(rename = "path", serialize_with = "json::plain")]
    pub folder: PathBuf,
    #[serde(rename = "new")]
    pub is_new: bool,
    /// Of a problem that was there: how many files it lacked.
    #[serde(skip)]
    pub added: usize,
    /// Of a problem that was there: the files that differ, and were kept.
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

    /// A folder for working files, which goes with the draft.
    pub fn spare_folder(&self) -> PathBuf {
        self.staging.path().join("spare")
    }

    pub fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn leave_out(&mut self, what: impl Into<String>, effect: Option<&'static str>) {
        self.note(Note::NotCarriedOver { what: what.into(), effect });
    }

    /// Names a part that decides no verdict. All such share one note.
    pub fn pass_over(&mut self, what: String) {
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

    /// Keeps the problem from being judged, since any verdict might be wrong.
    pub fn refuse_to_judge(&mut self, reason: String) {
        self.note(Note::Unsupported(reason.clone()));
        self.settings.unsupported.get_or_insert(reason);
    }

    pub fn mark_interactive(&mut self) {
        self.settings.interactive = true;
        self.note(Note::Interactive);
    }

    /// `name`, with its group made part of it if a problem has the group's name.
    pub fn name_outside_problems(&self, name: &str) -> String {
        let outer = self.workspace.problem_at(&self.workspace.problems_folder().join(name));
        let name = if outer.is_some_and(|outer| outer != name) {
            name.replace('/', "-")
        } else {
            name.to_string()
        };
        let is_unfit = |part: &str| is_litter(part) || objection_to(part).is_some();
        // A group with a folder called `tests` in it would look like a problem.
        let name = if name.ends_with("/tests") { name + "-problem" } else { name };
        let parts = name
            .split('/')
            .map(|part| part.to_string() + if is_unfit(part) { "-problem" } else { "" });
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
        files_below(from)?.iter().try_for_each(|file| {
            self.copy(&format!("{name}/{}", crate::base::paths::relative_name(from, file)), file)
        })
    }

    /// The draft as it stands, for running programs on it.
    pub fn as_problem(&self) -> Result<Problem> {
        self.write("problem.toml", self.settings.to_toml(&self.workspace.defaults))?;
        Problem::load(self.workspace, "the imported problem", &self.folder())
    }

    pub fn place(self, name: &str) -> Result<Placed> {
        let mut placed = self.claim(name, false)?;
        self.fill_gaps(&mut placed)?;
        self.workspace.settle(std::slice::from_mut(&mut placed));
        Ok(placed)
    }

    /// Places all the drafts or none. `name_of` gives [`claim`](Self::claim) its arguments.
    pub fn place_all(
        drafts: &[(String, Draft)],
        name_of: impl Fn(&str, &Draft) -> (String, bool),
    ) -> Result<Vec<Placed>> {
        let mut all: Vec<Placed> = Vec::new();
        for (suggested, draft) in drafts {
            let (name, may_rename) = name_of(suggested, draft);
            match draft.claim(&name, may_rename) {
                Ok(placed) => all.push(placed),
                Err(error) => {
                    all.iter()
                        .zip(drafts)
                        .rev()
                        .for_each(|(placed, (_, draft))| draft.withdraw(placed));
                    return Err(error);
                }
            }
        }
        all.iter_mut().zip(drafts).try_for_each(|(placed, (_, draft))| draft.fill_gaps(placed))?;
        if let Some((_, draft)) = drafts.first() {
            draft.workspace.settle(&mut all);
        }
        Ok(all)
    }

    /// Moves the draft to `problems/NAME`. If that is another problem and `may_rename`, a number
    /// is added. If it is this problem, nothing moves.
    fn claim(&self, name: &str, may_rename: bool) -> Result<Placed> {
        let name = self.workspace.new_name(name)?;
        let title = self.settings.title.as_deref().unwrap_or(&name);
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
            let origin = files::read_text(&placed.folder.join(ORIGIN_FILE)).ok();
            match moved {
                Ok(()) => return Ok(placed),
                Err(error) if !placed.folder.exists() => {
                    self.remove_empty_groups(&placed.folder);
                    return Err(error).context(format!("cannot make {}", shown(&placed.folder)));
                }
                Err(_)
                    if self.origin.is_some()
                        && origin.as_deref().map(str::trim) == self.origin.as_deref() =>
                {
                    return Ok(placed);
                }
                Err(_) if may_rename => {}
                Err(_) => break,
            }
        }
        bail!(
            "{} already exists, and is left as it is\n  help: choose another name",
            shown(&self.workspace.problems_folder().join(name))
        )
    }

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

    /// Gives a problem that was there the files that it lacks.
    fn fill_gaps(&self, placed: &mut Placed) -> Result<()> {
        if placed.is_new {
            return Ok(());
        }
        let present = Problem::load(self.workspace, &placed.name, &placed.folder);
        let solution = present.ok().and_then(|problem| problem.program("main").map(name_of));
        // Backwards, so that each answer is there before its input.
        for file in files_below(&self.folder())?.iter().rev() {
            let name = crate::base::paths::relative_name(&self.folder(), file);
            // A blank solution in another language might be judged in place of the user's.
            if let Some(own) =
                solution.as_ref().filter(|it| name.starts_with("main.") && **it != name)
            {
                placed.kept.extend(self.has_solution.then(|| placed.folder.join(own)));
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
    /// Tells cargo of the problems that have been placed.
    fn settle(&self, placed: &mut [Placed]) {
        remove_abandoned(&self.problems_folder());
        let names: Vec<String> = placed.iter().map(|placed| placed.name.clone()).collect();
        if let (Err(error), Some(last)) = (self.sync_bins(&names), placed.last_mut()) {
            last.notes.push(Note::NotListed(format!("{error:#}")));
        }
    }

    /// `name` tidied, if a new problem may have it.
    fn new_name(&self, name: &str) -> Result<String> {
        let name = with_slashes(name.as_ref());
        let name = name.strip_prefix("problems/").unwrap_or(&name).trim_end_matches('/');
        let is_fit = |part: &str| {
            !part.is_empty()
                && part.len() <= 200
                && !is_litter(part)
                && !part.contains(|c: char| c.is_control() || c == '\\')
        };
        ensure!(
            name.split('/').all(is_fit) && name.split('/').count() <= super::MAX_GROUP_DEPTH,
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
            entry
                .metadata()
                .and_then(|folder| folder.modified())
                .is_ok_and(|time| time.elapsed().unwrap_or_default() > Duration::from_secs(86_400))
        };
        if entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX) && is_old() {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
