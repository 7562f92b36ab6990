//! One problem's folder.

use super::fields::TomlFile;
use super::loose::LooseFile;
use super::settings::innermost;
use super::{
    Answer, Case, Cases, DescribedInput, ProblemWriter, Protocol, Settings, Warning, Workspace,
};
use crate::base::blob::Blob;
use crate::base::files::entries;
use crate::base::paths::{name_of, relative_name, shown};
use crate::base::text::clean;
use crate::bundle::ProgramOptions;
use crate::description::Description;
use crate::process::Limits;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A program may sleep this much longer than the time limit.
const IDLE_ALLOWANCE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    pub settings: Settings,
    /// The folder's entries that are programs or may hold one, Rust first.
    programs: Vec<PathBuf>,
    /// The solution, if the folder is not a problem's but only the one that it lies in.
    pub loose: Option<LooseFile>,
}

impl Problem {
    pub fn load(workspace: &Workspace, name: &str, folder: &Path) -> Result<Problem> {
        let mut settings = workspace.defaults.clone();
        let mut programs = entries(folder)?;
        for path in &programs {
            match name_of(path).as_str() {
                "problem.toml" => settings.read_problem(TomlFile::read(path)?.root())?,
                other
                    if ["problem.toml", "problem.toml.txt", "problems.toml"]
                        .contains(&other.to_lowercase().as_str()) =>
                {
                    bail!("{} would not be read\n  help: rename it to problem.toml", shown(path))
                }
                _ => {}
            }
        }
        let is_jury = |path: &Path| {
            path.file_stem().is_some_and(|stem| stem == "checker" || stem == "interactor")
        };
        let is_data = |path: &Path| {
            path.extension().is_some_and(|end| {
                ["h", "hpp", "md", "txt", "exe", "o", "class"].iter().any(|data| end == *data)
            })
        };
        // A checker in an unknown language has to be an error: without it, verdicts would be wrong.
        programs.retain(|path| {
            workspace.languages.by_extension(path).is_some()
                || path.is_dir()
                || (is_jury(path) && path.extension().is_some() && !is_data(path))
        });
        programs.sort_by_key(|path| {
            (
                workspace.languages.by_extension(path).is_none(),
                path.extension().is_none_or(|end| end != "rs"),
            )
        });
        Ok(Problem {
            name: name.to_string(),
            folder: folder.to_path_buf(),
            settings,
            programs,
            loose: None,
        })
    }

    pub(super) fn loose(workspace: &Workspace, name: &str, path: &Path) -> Result<Problem> {
        let path: PathBuf = path.components().collect();
        Ok(Problem {
            name: name.to_string(),
            folder: path.parent().unwrap_or(&path).to_path_buf(),
            settings: workspace.defaults.clone(),
            programs: Vec::new(),
            loose: Some(LooseFile::new(&path, &workspace.languages)?),
        })
    }

    fn programs_named(&self, stem: &str) -> impl Iterator<Item = &Path> {
        self.programs.iter().map(PathBuf::as_path).filter(move |path| {
            path.file_stem().is_some_and(|name| name.eq_ignore_ascii_case(stem))
        })
    }

    /// `brute`, `gen`, `finish`, `checker` or `interactor`, in whichever language it is.
    pub fn program(&self, stem: &str) -> Option<&Path> {
        self.programs_named(stem).next()
    }

    /// The description that cases have to fit. With a `finish` program it describes only drafts,
    /// and with a guess in it only inputs like the samples.
    pub fn description_of_cases(&self) -> Option<&Description> {
        self.settings
            .input
            .as_ref()
            .filter(|own| !own.has_guess() && self.program("finish").is_none())
            .map(|own| &**own)
    }

    /// Its `source`, if that is a web address. Other text must not reach a browser or a command.
    pub fn link(&self) -> Option<&str> {
        self.settings
            .source
            .as_deref()
            .filter(|link| link.starts_with("https://") || link.starts_with("http://"))
    }

    pub fn has_generator(&self) -> bool {
        self.settings.input.is_some() || self.program("gen").is_some()
    }

    /// Whether an output that differs from a right one may be right too, with nothing to tell.
    pub fn lacks_checker(&self) -> bool {
        self.settings.several_answers && self.program("checker").is_none()
    }

    /// Why the inputs that are made for it may be illegal.
    pub fn doubts(&self) -> Vec<String> {
        let described = self.settings.input.iter().filter(|_| self.program("gen").is_none());
        described.flat_map(DescribedInput::doubts).collect()
    }

    /// Two programs of one name, if there are.
    pub fn rivals(&self, stem: &str) -> Option<[&Path; 2]> {
        self.programs_named(stem).take(2).collect::<Vec<_>>().try_into().ok()
    }

    /// Whether the program makes or judges cases, and is no solution.
    pub(super) fn is_jurys(&self, path: &Path) -> bool {
        let name = relative_name(&self.folder, path);
        let role = name.split(['/', '.']).next().unwrap_or_default().to_lowercase();
        ["checker", "interactor", "validator", "validators", "gen", "finish"].contains(&&*role)
    }

    pub fn manner_of(&self, path: &Path) -> ProgramOptions<'_> {
        let name = relative_name(&self.folder, path);
        let stated = innermost(&self.settings.programs, &name);
        let is_jurys = self.is_jurys(path);
        ProgramOptions {
            entrypoint: stated.and_then(|stated| stated.entrypoint.as_deref()),
            language: stated.and_then(|stated| stated.language.as_deref()),
            edition: self.settings.edition.as_ref().map(|edition| edition.0.as_str()),
            renamed_crates: &self.settings.crates,
            prefers_pypy: !is_jurys && self.settings.protocol == Protocol::Kattis,
            allows_scripts: is_jurys,
        }
    }

    pub fn validators(&self) -> Result<Vec<PathBuf>> {
        Ok(self
            .program("validator")
            .map(Path::to_path_buf)
            .into_iter()
            .chain(entries(&self.folder.join("validators"))?)
            .collect())
    }

    /// The solution to judge: the file that the user named, or else the problem's own.
    pub fn solution(&self, named: Option<&Path>) -> Result<PathBuf> {
        if let Some(named) = named {
            let found = [std::path::absolute(named)?, self.folder.join(named)]
                .into_iter()
                .find(|path| path.exists());
            return found.with_context(|| {
                format!(
                    "no solution at {}, either here or in {}",
                    named.display(),
                    shown(&self.folder)
                )
            });
        }
        let own = self
            .settings
            .solution
            .as_ref()
            .map(|name| self.folder.join(name))
            .or(self.program("main").map(Path::to_path_buf));
        let own = self.loose.as_ref().map(|file| file.path.clone()).or(own);
        own.with_context(|| {
            format!(
                "{} has no solution\n  help: write it in {}",
                self.name,
                shown(&self.folder.join("main.rs"))
            )
        })
    }

    /// Says so if the choice of the solution may surprise.
    pub fn solution_warning(&self) -> Option<Warning> {
        let [judged, other] = self.rivals("main")?.map(Path::to_path_buf);
        self.settings.solution.is_none().then_some(Warning::RivalSolution { judged, other })
    }

    pub fn limits(&self) -> Limits {
        let Settings { time_limit, memory_limit, output_limit, .. } = self.settings;
        Limits {
            cpu: time_limit,
            idle: time_limit + IDLE_ALLOWANCE,
            memory: memory_limit,
            stack: memory_limit,
            output: output_limit,
        }
    }

    pub fn tests_folder(&self) -> PathBuf {
        self.folder.join("tests")
    }

    pub fn cases(&self) -> Result<Cases> {
        self.loose.as_ref().map_or_else(|| Cases::find(&self.tests_folder()), LooseFile::cases)
    }

    /// An input or an answer as the solution and the comparer see it.
    pub fn cleaned(&self, blob: Blob) -> Result<Blob> {
        Ok(if self.settings.raw { blob } else { clean::text(blob)? })
    }

    pub fn read(&self, path: &Path) -> Result<Blob> {
        self.cleaned(Blob::open(path)?).with_context(|| format!("cannot read {}", shown(path)))
    }

    pub fn answer(&self, saved: Blob) -> Answer {
        if self.settings.raw { Answer::as_it_is(saved) } else { Answer::to_clean(saved) }
    }

    pub fn answer_of(&self, case: &Case) -> Result<Option<Answer>> {
        let Some((first, others)) = case.answers.split_first() else { return Ok(None) };
        let answer = self.answer(Blob::open(first)?);
        for other in others {
            let rules = crate::compare::Rules {
                mode: self.settings.grading_of(&case.name).compare.mode,
                ..Default::default()
            };
            let agrees = crate::compare::compare(answer.cleaned()?, &self.read(other)?, 0, &rules)?
                .is_same();
            ensure!(
                agrees,
                "{} and {} both answer this case, and differ; remove one",
                shown(first),
                shown(other)
            );
        }
        Ok(Some(answer))
    }

    /// Where a case of this name is saved.
    pub fn input_path(&self, case: &str) -> PathBuf {
        self.tests_folder().join(format!("{case}.in"))
    }

    pub fn writer(&self) -> ProblemWriter {
        ProblemWriter::new(&self.folder)
    }
}
