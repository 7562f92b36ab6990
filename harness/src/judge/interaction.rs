//! Interactive problems, and who is to blame when they go wrong.
//!
//! [`Ending::blame`] is the table in docs/checkers.md, row by row.

use super::checker::{self, Call};
use super::worker::Conditions;
use super::{Cause, Outcome, Ruling, Run, Test, Worker};
use crate::base::blob::Blob;
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::process::{Limits, Stop, converse};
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
        interactor.lay_out(jury_runner.scratch())?;
        // An interactor does as much work as the solution asks of it.
        let limits = conditions.settings.checker_limits();
        let limits = Limits { cpu: limits.cpu.max(conditions.limits.cpu * 3), ..limits };
        let jobs = (conditions.job(program, &[]), interactor.job(&call.arguments, limits));
        let dialogue = converse(
            (runner, &jobs.0),
            (jury_runner, &jobs.1),
            conditions.settings.protocol.accepted(),
            &cancel,
        )?;

        let run = Run {
            output: call.written_output(),
            ..Run::new(program, dialogue.solution.0, &conditions.limits, dialogue.solution.1)
        };
        let theirs = Run::new(interactor, dialogue.interactor.0, &limits, dialogue.interactor.1);
        let ending = Ending {
            interactor_left_first: dialogue.interactor_left_first,
            both_waited: dialogue.both_waited,
            talked_on: dialogue.talked_on,
            interactor_slept: theirs.execution.stopped == Some(Stop::Idle),
            interactor_threw: checker::has_thrown(interactor, &theirs),
        };
        let cause = ending.blame(run.failure.clone(), Box::new(call.ruling(&theirs)));
        let log = dialogue.log.text();
        let conversation = dialogue.log.whole().unwrap_or_else(|| log.into());
        Ok(Outcome { cause, run, transcript: dialogue.transcript, conversation, quick_panic: None })
    }
}

/// How a conversation ended.
#[derive(Clone, Copy, Default)]
struct Ending {
    interactor_left_first: bool,
    both_waited: bool,
    talked_on: bool,
    /// It slept on, even when shown the end of its input.
    interactor_slept: bool,
    interactor_threw: bool,
}

impl Ending {
    /// `failure` is the solution's own, and `ruling` the interactor's.
    fn blame(self, failure: Option<Cause>, ruling: Box<Ruling>) -> Cause {
        match failure {
            _ if self.talked_on && ruling.verdict() != Verdict::WrongAnswer => Cause::EndlessTalk,
            _ if self.interactor_left_first && ruling.verdict().is_failure() => {
                Cause::Ruled(ruling)
            }
            _ if self.both_waited && self.interactor_slept => Cause::Ruled(ruling),
            Some(failure) if self.both_waited && failure.verdict() == Verdict::TimeLimit => {
                Cause::Deadlock
            }
            _ if self.talked_on => Cause::EndlessTalk,
            Some(failure) => failure,
            None if self.interactor_threw => Cause::EndedEarly(ruling),
            None => Cause::Ruled(ruling),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Crash;
    use crate::judge::Decision::{self, *};
    use crate::process::Exit;
    use std::time::Duration;

    fn blame(ending: Ending, failure: Option<Cause>, decision: Decision) -> Cause {
        ending.blame(
            failure,
            Box::new(Ruling { program: String::new(), said: String::new(), decision }),
        )
    }

    #[test]
    fn whoever_failed_first_decides() {
        let crash = || Some(Cause::Crashed(Crash::Exit(Exit::Code(1), None)));
        let idle = || Some(Cause::IdleLimit(Duration::ZERO));
        let plain = Ending::default();
        let left = Ending { interactor_left_first: true, ..plain };
        let waited = Ending { both_waited: true, ..plain };
        for (row, (ending, failure, decision, verdict)) in [
            (left, crash(), Rejects, Verdict::WrongAnswer),
            (left, crash(), BlamesProblem, Verdict::JudgeError),
            (left, crash(), Accepts, Verdict::RuntimeError),
            (
                Ending { interactor_slept: true, ..waited },
                idle(),
                BlamesProblem,
                Verdict::JudgeError,
            ),
            (plain, crash(), Rejects, Verdict::RuntimeError),
            (Ending { interactor_threw: true, ..plain }, None, BlamesProblem, Verdict::WrongAnswer),
            (plain, None, Rejects, Verdict::WrongAnswer),
            (plain, None, Accepts, Verdict::Accepted),
        ]
        .into_iter()
        .enumerate()
        {
            assert_eq!(blame(ending, failure, decision).verdict(), verdict, "row {row}");
        }
        let talked = Ending { talked_on: true, ..left };
        assert_eq!(blame(talked, idle(), BlamesProblem), Cause::EndlessTalk);
        assert_eq!(blame(talked, idle(), Rejects).verdict(), Verdict::WrongAnswer);
        assert_eq!(blame(waited, idle(), Rejects), Cause::Deadlock);
    }
}
