//! A solution and its builds.
//!
//! For many runs, the judge's build is linked statically, so that it starts sooner. The code is the
//! same, but its time and memory differ a little. So when that program breaks a limit, the test
//! runs again in the build exactly as the judge links it.

use super::Outcome;
use crate::base::units::Size;
use crate::compile::{Built, Compiler, Options, Profile, Program};
use anyhow::Result;
use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

pub struct Solution<'a> {
    /// The build that was asked for. It is the judge's own, unless it is static or for debugging.
    pub first: Program,
    compiler: &'a Compiler<'a>,
    judge_build: OnceLock<Program>,
    /// Held while the judge's build is made, so that only one thread makes it.
    building: Mutex<()>,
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

impl<'a> Solution<'a> {
    pub fn new(compiler: &'a Compiler<'a>, first: Program) -> Solution<'a> {
        Solution { first, compiler, judge_build: OnceLock::new(), building: Mutex::new(()) }
    }

    /// The judge's build. It is made when it is first needed.
    pub fn judge_build(&self) -> Result<&Program> {
        if self.first.options.profile != Profile::Static {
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

    /// The build to run a test with. Once the judge's build is needed, it serves all later tests.
    pub fn current_build(&self) -> &Program {
        self.judge_build.get().unwrap_or(&self.first)
    }
}
