//! What the jobs share: the workspace, the compiler, the workers and cancelling.

mod artifacts;
mod parallel;
mod programs;
mod recipes;

pub use artifacts::Artifacts;

use crate::base::cache::{self, CacheFolder};
use crate::base::paths::shown;
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::bundle::Source;
use crate::compile::{Built, Compiler, Destination, OneFile, Options, Profile, Program};
use crate::judge::{Solution, Worker};
use crate::leetcode::{self, Signature};
use crate::process::{Cancel, ContainmentGaps};
use crate::workspace::{OnlineJudge, OnlineJudges, Problem, Workspace};
use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// From here on, the time saved in starting a static program outweighs that lost in linking it.
const MANY_RUNS: usize = 100;

/// The build to try first for so many runs of a solution that is not being edited.
pub fn profile_for(runs: usize) -> Profile {
    if runs >= MANY_RUNS { Profile::Static } else { Profile::Judge }
}

pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub cancel: Cancel,
    compiler: Compiler<'a>,
    pub jobs: usize,
    is_contained: bool,
    /// Workers that are not in use. They are kept, since each has a process to start.
    idle: Mutex<Vec<Worker>>,
}

impl<'a> Session<'a> {
    pub fn new(
        workspace: &'a Workspace,
        cancel: Cancel,
        jobs: usize,
        is_contained: bool,
    ) -> Session<'a> {
        Session {
            workspace,
            compiler: Compiler::new(workspace, cancel.clone(), is_contained),
            cancel,
            jobs,
            is_contained,
            idle: Mutex::default(),
        }
    }

    fn build_as(
        &self,
        problem: &Problem,
        source: Source,
        profile: Profile,
        stack: Size,
    ) -> Result<Built> {
        let options = Options { profile, online_judge: problem.settings.online_judge, stack };
        leetcode::refuse_foreign(&source.text, Some(source.language.family))
            .with_context(|| shown(&source.path))?;
        let named = source.leetcode.as_ref().map(|_| source.path_roots.clone()).unwrap_or_default();
        Ok(match self.compiler.build_loaded(source, options)? {
            Built::Rejected(messages) => {
                Built::Rejected(self.crates_to_add(&named, &messages)? + &messages)
            }
            built => built,
        })
    }

    /// A line for each crate that LeetCode supplies, and that the compiler missed here.
    fn crates_to_add(&self, named: &BTreeSet<String>, messages: &str) -> Result<String> {
        let listed = self.workspace.manifest()?.dependencies;
        let leetcode = self.workspace.judges.named(OnlineJudges::LEETCODE);
        let missing = leetcode.into_iter().flat_map(OnlineJudge::supplied).filter(|(name, _)| {
            named.contains(*name)
                && messages.contains(&format!("`{name}`"))
                && listed.iter().all(|key| key != name)
        });
        let line = |(name, version): (&str, &str)| {
            let package = format!("{name}@{version}");
            format!(
                "help: LeetCode supplies `{name}`; here, run: cargo add -p solutions {}\n",
                package.trim_end_matches('@')
            )
        };
        Ok(missing.map(line).collect())
    }

    /// Builds one of `problem`'s solutions. Whatever the `first` build, its verdicts are the judge's.
    pub fn build(
        &self,
        problem: &Problem,
        path: &Path,
        first: Profile,
    ) -> Result<Built<Solution<'_>>> {
        let source = self.workspace.source(problem, path)?;
        if let Some(limit) = problem.settings.source_limit {
            let mut size = source.own_size();
            // Only the compiler can tell how much of the library has to go in.
            if size <= limit && source.text.len() as u64 > limit.0 {
                let file = self.one_file(problem, &source, false)?;
                size = file.fault.map_or(Size(file.source.text.len() as u64), |_| size);
            }
            if size > limit {
                return Ok(Built::Rejected(format!(
                    "error: the source to submit has {} bytes, and the problem's limit is {limit}\n",
                    size.0
                )));
            }
        }
        Ok(match self.build_as(problem, source, first, problem.limits().stack)? {
            Built::Program(first) => Built::Program(Solution::new(&self.compiler, first)),
            Built::Rejected(messages) => Built::Rejected(messages),
        })
    }

    /// Builds a program that `problem` relies on; that it does not compile is an error.
    pub fn build_helper(&self, problem: &Problem, path: &Path) -> Result<Program> {
        let stack = problem.limits().stack.max(problem.settings.checker_limits().stack);
        match self.build_as(
            problem,
            self.workspace.source(problem, path)?,
            Profile::Static,
            stack,
        )? {
            Built::Program(program) => Ok(program),
            Built::Rejected(messages) => {
                let start: Vec<&str> = messages.lines().take(30).collect();
                bail!("{} does not compile\n{}", shown(path), start.join("\n"))
            }
        }
    }

    /// `brute`, `checker` and so on, if the problem has it.
    pub fn helper(&self, problem: &Problem, stem: &str) -> Result<Option<Program>> {
        problem.program(stem).map(|path| self.build_helper(problem, path)).transpose()
    }

    /// The same source with overflow checks and debug assertions, if its language has them.
    pub fn checked_twin(&self, program: &Program) -> Result<Option<Program>> {
        if !Profile::Checked.suits(&program.source) {
            return Ok(None);
        }
        let options = Options { profile: Profile::Checked, ..program.options };
        Ok(match self.compiler.build(&program.source, options) {
            Ok(Built::Program(twin)) => Some(twin),
            _ => self.cancel.check().map(|()| None)?,
        })
    }

    /// The signature that inputs for `program` have to fit: its own, or else the problem's.
    pub fn signature_for(&self, problem: &Problem, program: &Program) -> Option<Signature> {
        program.source.signature().cloned().or_else(|| self.workspace.signature(problem).ok()?)
    }

    /// The file to submit to `problem`'s judge.
    pub fn one_file(
        &self,
        problem: &Problem,
        source: &Source,
        inlines_all: bool,
    ) -> Result<OneFile> {
        let destination = Destination {
            judge: self.workspace.judge_for(problem, source),
            source_limit: problem.settings.source_limit,
            online_judge: problem.settings.online_judge,
            inlines_all,
        };
        self.compiler.one_file(source, destination)
    }

    /// Lends a worker to `work`.
    pub fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> Result<T>) -> Result<T> {
        let spare = locked(&self.idle).pop();
        let mut worker =
            spare.map_or_else(|| Worker::new(self.is_contained, self.cancel.clone()), Ok)?;
        let result = work(&mut worker);
        locked(&self.idle).push(worker);
        result
    }

    /// Starts the workers for so many runs, so that they are ready when the compiler is.
    pub fn warm_up(&self, runs: usize) -> Result<()> {
        let mut idle = locked(&self.idle);
        while idle.len() < runs.min(self.jobs) {
            idle.push(Worker::new(self.is_contained, self.cancel.clone())?);
        }
        Ok(())
    }

    /// What containment has lacked, the first time that this workspace meets it.
    pub fn new_gaps(&self) -> Option<ContainmentGaps> {
        let gaps = locked(&self.idle)
            .iter()
            .map(Worker::gaps)
            .find(|gaps| *gaps != ContainmentGaps::default())?;
        let key = cache::key([format!("{gaps:?}")]);
        if self.workspace.cache.get(CacheFolder::FACTS, &key).is_some() {
            return None;
        }
        _ = self.workspace.cache.put_files(CacheFolder::FACTS, &key, &[]);
        Some(gaps)
    }
}

/// The result of a command whose solution does not compile. These fields are its JSON.
#[derive(Serialize)]
pub struct Rejection {
    pub problem: String,
    pub verdict: Verdict,
    /// The compiler's.
    pub message: String,
    #[serde(skip)]
    pub path: PathBuf,
}

impl Rejection {
    pub fn new(problem: &Problem, path: &Path, message: String) -> Rejection {
        Rejection {
            problem: problem.name.clone(),
            verdict: Verdict::CompileError,
            message,
            path: path.to_path_buf(),
        }
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        locked(&self.idle).iter().for_each(Worker::close);
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
