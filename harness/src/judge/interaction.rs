//! Interactive problems, and who is to blame when they go wrong.
//!
//! The first row that applies decides:
//!
//! | What happened                                            | Verdict            |
//! |----------------------------------------------------------|--------------------|
//! | the interactor rejected or failed on the solution's words | its own: WA or JE  |
//! | both waited, and the interactor slept on when told of it  | JE                 |
//! | the solution broke a limit or crashed                     | that: TLE, RE, ... |
//! | the interactor threw an error at the end of its input     | WA                 |
//! | the solution ended cleanly                                | the interactor's   |

use super::checker::{self, Call};
use super::worker::Conditions;
use super::{Outcome, Run, Test, Worker};
use crate::blob::Blob;
use crate::compile::Program;
use crate::process::{Limits, Stop, converse};
use crate::verdict::Verdict;
use anyhow::Result;

impl Worker {
    /// The outcome's output is what the interactor wrote for a checker.
    pub fn interact(
        &mut self,
        program: &Program,
        interactor: &Program,
        conditions: Conditions,
        test: &Test,
    ) -> Result<Outcome> {
        let cancel = self.cancel.clone();
        let (runner, jury_runner) = self.both_runners()?;
        runner.empty_scratch()?;
        jury_runner.empty_scratch()?;
        let call = Call::new(
            interactor,
            conditions.settings,
            test,
            &Blob::default(),
            jury_runner.scratch(),
        )?;
        // An interactor does as much work as the solution asks of it.
        let limits =
            Limits { cpu: checker::LIMITS.cpu.max(conditions.limits.cpu * 3), ..checker::LIMITS };
        let jobs = (conditions.job(program, &[]), interactor.job(&call.arguments, limits));
        let dialogue = converse(
            (runner, &jobs.0),
            (jury_runner, &jobs.1),
            conditions.settings.protocol.accepted(),
            &cancel,
        )?;

        let run = Run {
            output: call.written_output(),
            ..Run::new(program, dialogue.solution.0, &conditions.limits, &dialogue.solution.1)?
        };
        let theirs = Run::new(interactor, dialogue.interactor.0, &limits, &dialogue.interactor.1)?;
        let ruling = call.ruling(&theirs);
        let (verdict, message) = match run.failure.clone() {
            _ if dialogue.interactor_left_first && ruling.0.is_failure() => ruling,
            _ if dialogue.both_waited && theirs.execution.stopped == Some(Stop::Idle) => ruling,
            Some((Verdict::TimeLimit, _)) if dialogue.both_waited => (
                Verdict::TimeLimit,
                "both sides were waiting for the other: flush the output after each query"
                    .to_string(),
            ),
            Some(failure) => failure,
            None if checker::has_thrown(&theirs) => (
                Verdict::WrongAnswer,
                format!("it ended while the interactor was waiting for more; then {}", ruling.1),
            ),
            None => ruling,
        };
        Ok(Outcome { transcript: dialogue.transcript, ..Outcome::new(verdict, message, run) })
    }
}
