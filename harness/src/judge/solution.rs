//! A solution and its builds.
//!
//! Only the judge's build is sure to give the judge's verdict, but a quick or a static build gives
//! a result sooner. Such a build is tried first. Its verdict is final only if the run was short and
//! small, and did not panic. Otherwise the test runs again in the judge's build.

use super::rule::panic_in;
use super::{Judge, Outcome, Panic, Test, Worker};
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::compile::{Built, Compiler, Options, Profile, Program};
use crate::process::Limits;
use anyhow::Result;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// The verdict of a cheaper build is final only within these, and within a quarter of the limits.
pub const SHORT_RUN: Duration = Duration::from_millis(50);
pub const LITTLE_MEMORY: Size = Size::mib(32);

pub struct Solution<'a> {
    /// The build that is tried first, which may be the judge's own.
    pub first: Program,
    compiler: &'a Compiler<'a>,
    judge_build: OnceLock<Program>,
    /// Held while the judge's build is made, so that only one thread makes it.
    building: Mutex<()>,
    /// A run of the first build was too long or too large, so that build is not tried again.
    is_outgrown: AtomicBool,
}

/// The first build compiled, but the judge's build did not. Holds the compiler's messages.
#[derive(Debug)]
pub struct LateRejection(pub String);

impl fmt::Display for LateRejection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "it does not compile with the judge's flags\n{}", self.0)
    }
}

impl std::error::Error for LateRejection {}

pub(super) enum FirstBuildResult {
    Final(Box<Outcome>),
    /// Holds the quick build's panic, if that is the reason.
    NeedsJudgeBuild(Option<Panic>),
}

impl<'a> Solution<'a> {
    pub fn new(compiler: &'a Compiler<'a>, first: Program) -> Solution<'a> {
        Solution {
            first,
            compiler,
            judge_build: OnceLock::new(),
            building: Mutex::new(()),
            is_outgrown: false.into(),
        }
    }

    /// The judge's build. It is made when it is first needed.
    pub fn judge_build(&self) -> Result<&Program> {
        if !self.first.options.profile.is_shortcut() {
            return Ok(&self.first);
        }
        let _only_builder = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(program) = self.judge_build.get() {
            return Ok(program);
        }
        let program = self.with_stack(self.first.options.stack)?;
        Ok(self.judge_build.get_or_init(|| program))
    }

    /// The judge's build, for a run with this stack.
    pub fn with_stack(&self, stack: Size) -> Result<Program> {
        let options = Options { profile: Profile::Judge, stack, ..self.first.options };
        match self.compiler.build(&self.first.source, options)? {
            Built::Program(program) => Ok(program),
            Built::Rejected(messages) => Err(LateRejection(messages).into()),
        }
    }

    /// The build that gave `outcome`.
    pub fn build_of(&self, outcome: &Outcome) -> Result<&Program> {
        if outcome.run.profile == self.first.options.profile {
            Ok(&self.first)
        } else {
            self.judge_build()
        }
    }

    pub fn is_outgrown(&self) -> bool {
        self.is_outgrown.load(Ordering::Relaxed)
    }
}

impl Judge<'_> {
    /// Runs the quick build on `test`, and returns its panic if it has one.
    pub fn quick_panic(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
    ) -> Result<Option<Panic>> {
        Ok(match self.try_first_build(worker, solution, test)? {
            FirstBuildResult::NeedsJudgeBuild(panic) => panic,
            FirstBuildResult::Final(_) => None,
        })
    }

    pub(super) fn try_first_build(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
    ) -> Result<FirstBuildResult> {
        let program = &solution.first;
        if !program.options.profile.is_shortcut() || solution.is_outgrown() {
            return Ok(FirstBuildResult::NeedsJudgeBuild(None));
        }
        let limits = self.problem.limits();
        let cpu = SHORT_RUN.min(limits.cpu / 4);
        let memory = LITTLE_MEMORY.min(Size(limits.memory.0 / 4));
        // In a conversation the solution also waits for the interactor, so it keeps its whole idle
        // limit.
        let idle = if self.is_interactive() { limits.idle } else { cpu };
        let outcome = self.judge(worker, program, test, Limits { cpu, idle, memory, ..limits })?;
        let is_quick = program.options.profile == Profile::Quick;
        let panic = if is_quick { panic_in(&outcome.run.stderr) } else { None };
        Ok(match outcome.verdict() {
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => {
                solution.is_outgrown.store(true, Ordering::Relaxed);
                FirstBuildResult::NeedsJudgeBuild(None)
            }
            Verdict::RuntimeError | Verdict::JudgeError if is_quick => {
                FirstBuildResult::NeedsJudgeBuild(panic)
            }
            _ if panic.is_some() => FirstBuildResult::NeedsJudgeBuild(panic),
            _ => FirstBuildResult::Final(Box::new(outcome)),
        })
    }
}
