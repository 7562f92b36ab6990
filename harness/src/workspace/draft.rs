//! Puts a new problem together in a hidden folder, and then moves it into place in one step.
//!
//! A problem thus appears whole or not at all, and no file that the user wrote is ever replaced.
//! One rename moves the folder. It fails if the name is taken, which also settles a race between
//! two harnesses.
//!
//! If the name is taken by the same problem, only the files that it lacks are added, so the user's
//! edits stay. The same problem is recognised by its [`ORIGIN_FILE`]. If the name is taken by
//! another problem, the new one gets a number, or is refused if the user chose that name.

use super::settings::Settings;
use super::{Case, Cases, Note, Problem, ProblemWriter, Workspace, scaffold};
use crate::base::blob::Blob;
use crate::base::files::{self, files_below};
use crate::base::filesystem::{rename, why_name_is_invalid};
use crate::base::json;
use crate::base::paths::{check_name, is_ignored_name, relative_name, shown, with_slashes};
use crate::base::text::escape::brief;
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Holds [`Draft::origin`], so that importing the same problem again finds it.
pub(super) const ORIGIN_FILE: &str = ".origin";

/// A problem that is being put together. If it is dropped without being placed, nothing remains.
pub struct Draft<'a> {
    workspace: &'a Workspace,
    staging: TempDir,
    pub settings: Settings,
    /// A digest of the problem's address, or else of its title and cases. It tells this problem
    /// from others of the same name. `None` if the problem is not imported.
    pub origin: Option<String>,
    /// Whether an earlier import is also recognised by the cases that it shares with this one.
    /// The origin changes when a case is added, if it is made of the cases.
    pub is_known_by_cases: bool,
    /// The user's files that make up the solution. It is empty if the draft's `main` is blank.
    pub sources: Vec<PathBuf>,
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
    /// If the problem existed: whether it kept a solution that is not the draft's.
    #[serde(skip)]
    pub has_other_solution: bool,
}

impl<'a> Draft<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Draft<'a>> {
        let staging = workspace.staging_folder()?;
        let draft = Draft {
            workspace,
            staging,
            settings: workspace.defaults.clone(),
            origin: None,
            is_known_by_cases: false,
            sources: Vec::new(),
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

    /// Adjusts a suggested name so that a problem can have it. A part that a file system or the
    /// harness would refuse gets the suffix `-problem`.
    pub fn usable_name(name: &str) -> String {
        let is_refused = |part: &str| is_ignored_name(part) || why_name_is_invalid(part).is_some();
        // A group with a folder called `tests` in it would look like a problem.
        let name = name.to_string() + if name.ends_with("/tests") { "-problem" } else { "" };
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

    /// Adds the cases of `other` whose inputs this draft lacks.
    pub fn add_cases_of(&self, other: &Draft) -> Result<()> {
        let known: HashSet<String> = input_hashes(&self.folder())?.into_values().collect();
        for case in Cases::find(&other.folder().join("tests"))?.cases {
            let input = Blob::open(&case.input)?;
            if !known.contains(&input.hash()?.to_string()) {
                let answer = case.answers.first().map(|file| Blob::open(file)).transpose()?;
                ProblemWriter::new(&self.folder()).add_numbered_case(
                    "case-",
                    &input,
                    answer.as_ref(),
                )?;
            }
        }
        Ok(())
    }

    /// Loads the draft as a problem, so that programs can be run on it.
    pub fn as_problem(&self) -> Result<Problem> {
        self.write("problem.toml", self.settings.to_toml(&self.workspace.defaults))?;
        Problem::load(self.workspace, "the imported problem", &self.folder())
    }

    /// Makes the draft the problem called `name`.
    pub fn place(self, name: &str) -> Result<Placed> {
        let mut placed = self.claim(name, false, &HashSet::new())?;
        self.add_missing_files(&mut placed)?;
        self.workspace.register_placed(std::slice::from_mut(&mut placed));
        Ok(placed)
    }

    /// Places all the drafts, or none. Each comes with a suggested name. `choose_name` turns that
    /// into the real name, and says whether a number may be added if the name is taken.
    pub fn place_all(
        drafts: &[(String, Draft)],
        choose_name: impl Fn(&str) -> (String, bool),
    ) -> Result<Vec<Placed>> {
        let mut all: Vec<Placed> = Vec::new();
        let mut groups = HashSet::new();
        for (suggested, draft) in drafts {
            let (name, may_rename) = choose_name(suggested);
            match draft.claim(&name, may_rename, &groups) {
                Ok(placed) => {
                    groups.extend(placed.folder.parent().map(Path::to_path_buf));
                    all.push(placed);
                }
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
        let Ok(recorded) = files::read_text(&folder.join(ORIGIN_FILE)) else { return false };
        recorded.trim() == origin
            || (self.is_known_by_cases && self.shares_cases_with(folder).unwrap_or(false))
    }

    /// Whether the problem in `folder` has this title and link and some of these inputs, and has no
    /// other input under one of their names.
    fn shares_cases_with(&self, folder: &Path) -> Result<bool> {
        let Settings { title, source, .. } = Problem::load(self.workspace, "", folder)?.settings;
        let present = input_hashes(folder)?;
        let drafted = input_hashes(&self.folder())?;
        let agreements: Vec<bool> =
            drafted.iter().filter_map(|(name, hash)| Some(present.get(name)? == hash)).collect();
        Ok((&title, &source) == (&self.settings.title, &self.settings.source)
            && !agreements.is_empty()
            && !agreements.contains(&false))
    }

    /// Moves the draft to `problems/NAME`. If this same problem is there, nothing moves. With
    /// `may_rename`, a number is added to a name that is taken, and the slashes become dashes if
    /// the name would lie inside a problem.
    ///
    /// `groups` are known to be in no problem. That saves listing a group for each of its members.
    fn claim(&self, name: &str, may_rename: bool, groups: &HashSet<PathBuf>) -> Result<Placed> {
        let mut name = checked_name(name)?;
        let wanted = self.workspace.problems_folder().join(&name);
        let group = wanted.parent().filter(|group| !groups.contains(*group));
        if let Some(outer) = group.and_then(|group| self.workspace.problem_at(group)) {
            ensure!(
                may_rename,
                "`{name}` would lie inside the problem `{outer}`\n  help: choose another name"
            );
            name = checked_name(&name.replace('/', "-"))?;
        }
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
                has_other_solution: false,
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
        let solution =
            present.ok().and_then(|problem| problem.program("main").map(Path::to_path_buf));
        let has_solution = !self.sources.is_empty();
        let template = solution
            .as_ref()
            .filter(|path| has_solution && scaffold::is_template(self.workspace, path));
        // In reverse order, each answer is written before its input.
        for file in files_below(&self.folder())?.iter().rev() {
            let name = relative_name(&self.folder(), file);
            let content = Blob::open(file)?;
            let target = placed.folder.join(&name);
            if let Some(solution) = solution.as_ref().filter(|_| name.starts_with("main.")) {
                let is_same = Blob::open(solution).and_then(|kept| Ok(kept.hash()?)).ok()
                    == Some(content.hash()?);
                if is_same {
                    continue;
                } else if template == Some(&target) {
                    files::replace(&target, &content)?;
                    placed.added += 1;
                    continue;
                } else if template.is_none() {
                    // A `main` in another language might be judged in place of the user's.
                    placed.has_other_solution = has_solution;
                    if has_solution || *solution == target {
                        placed.kept.push(solution.clone());
                    }
                    continue;
                }
            }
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
        let names: Vec<String> = placed.iter().map(|placed| placed.name.clone()).collect();
        if let (Err(error), Some(last)) = (self.sync_bins(&names), placed.last_mut()) {
            last.notes.push(Note::NotListed(format!("{error:#}")));
        }
    }
}

/// The hash of each input of the problem in `folder`, by the name of its case.
fn input_hashes(folder: &Path) -> Result<HashMap<String, String>> {
    let hashed = |case: Case| Ok((case.name, Blob::open(&case.input)?.hash()?.to_string()));
    Cases::find(&folder.join("tests"))?.cases.into_iter().map(hashed).collect()
}

/// Tidies `name`, and fails if a new problem may not have it.
fn checked_name(name: &str) -> Result<String> {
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
    Ok(name.to_string())
}
