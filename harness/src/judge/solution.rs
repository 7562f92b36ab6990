//! A solution, run in a cheaper build for as long as its verdict cannot differ from the judge's.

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

/// A run of another build than the judge's stands only within these, and a quarter of the limits.
pub const SHORT_RUN: Duration = Duration::from_millis(50);
pub const LITTLE_MEMORY: Size = Size::mib(32);

pub struct Solution<'a> {
    /// The build that is tried first, which may be the judge's own.
    pub first: Program,
    compiler: &'a Compiler<'a>,
    judges: OnceLock<Program>,
    building: Mutex<()>,
    /// A run of the first build was too long or too large, so it is tried no more.
    is_outgrown: AtomicBool,
}

/// The error of a source that only the judge's build rejects, with the compiler's messages.
#[derive(Debug)]
pub struct LateRejection(pub String);

impl fmt::Display for LateRejection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "it does not compile with the judge's flags\n{}", self.0)
    }
}

impl std::error::Error for LateRejection {}

/// What came of trying the first build.
pub(super) enum Trial {
    Stands(Box<Outcome>),
    /// With the quick build's panic, if that is why.
    NeedsJudges(Option<Panic>),
}

impl<'a> Solution<'a> {
    pub fn new(compiler: &'a Compiler<'a>, first: Program) -> Solution<'a> {
        Solution {
            first,
            compiler,
            judges: OnceLock::new(),
            building: Mutex::new(()),
            is_outgrown: false.into(),
        }
    }

    /// The build whose verdicts stand: the judge's, made when it is first needed.
    pub fn judges(&self) -> Result<&Program> {
        if !self.first.options.profile.is_shortcut() {
            return Ok(&self.first);
        }
        let _only_builder = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(program) = self.judges.get() {
            return Ok(program);
        }
        let program = self.with_stack(self.first.options.stack)?;
        Ok(self.judges.get_or_init(|| program))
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
            self.judges()
        }
    }

    pub fn is_outgrown(&self) -> bool {
        self.is_outgrown.load(Ordering::Relaxed)
    }
}

impl Judge<'_> {
    /// What the quick build stops at on this test, if it does.
    pub fn quick_panic(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
    ) -> Result<Option<Panic>> {
        Ok(match self.try_first_build(worker, solution, test)? {
            Trial::NeedsJudges(panic) => panic,
            Trial::Stands(_) => None,
        })
    }

    pub(super) fn try_first_build(
        &self,
        worker: &mut Worker,
        solution: &Solution,
        test: &Test,
    ) -> Result<Trial> {
        let program = &solution.first;
        if !program.options.profile.is_shortcut() || solution.is_outgrown() {
            return Ok(Trial::NeedsJudges(None));
        }
        let limits = self.problem.limits();
        let short = SHORT_RUN.min(limits.cpu / 4);
        let little = LITTLE_MEMORY.min(Size(limits.memory.0 / 4));
        // A conversation has silences that are not the solution's.
        let idle = if self.is_interactive() { limits.idle } else { short };
        let outcome = self.judge(
            worker,
            program,
            test,
            Limits { cpu: short, idle, memory: little, ..limits },
        )?;
        let is_quick = program.options.profile == Profile::Quick;
        let panic = if is_quick { panic_in(&outcome.run.stderr) } else { None };
        Ok(match outcome.verdict() {
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => {
                solution.is_outgrown.store(true, Ordering::Relaxed);
                Trial::NeedsJudges(None)
            }
            Verdict::RuntimeError | Verdict::JudgeError if is_quick => Trial::NeedsJudges(panic),
            _ if panic.is_some() => Trial::NeedsJudges(panic),
            _ => Trial::Stands(Box::new(outcome)),
        })
    }
}
