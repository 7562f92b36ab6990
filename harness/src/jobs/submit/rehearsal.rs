//! Runs the file to submit on the problem's cases, and compares it with the solution that `check`
//! judges. Joining, pruning and stripping should change nothing, and this is where that is tried.

use crate::base::verdict::Verdict;
use crate::compile::{ChangedBehaviour, Program};
use crate::judge::{Judge, Test, Worker};
use crate::session::Session;
use crate::workspace::Case;
use anyhow::Result;
use std::ops::ControlFlow;

/// A program may use random numbers or the order of a hash table, and so differ from itself. A
/// difference counts only if this many runs of each program all show it.
const RUNS_TO_CONFIRM: usize = 5;

/// What a run did, as far as it matters.
#[derive(Clone, Copy, PartialEq)]
struct Behaviour {
    verdict: Verdict,
    /// A digest of the output. Any accepted output is as good as another, and a run that was
    /// stopped ends anywhere, so those have none.
    output: Option<u128>,
}

pub struct Rehearsal<'a> {
    pub session: &'a Session<'a>,
    pub judge: &'a Judge<'a>,
    pub cases: &'a [Case],
    /// The program that `check` judges.
    pub solution: &'a Program,
}

impl Rehearsal<'_> {
    /// The first case on which `file` behaves differently from the solution.
    pub fn difference(&self, file: &Program) -> Result<Option<ChangedBehaviour>> {
        if file.key == self.solution.key
            && file.options.online_judge == self.solution.options.online_judge
        {
            return Ok(None);
        }
        let mut found = None;
        let run_both = |worker: &mut Worker, index: usize| {
            // A case that cannot be loaded is for `check` to report.
            let Ok(test) = self.session.load_test(self.judge.problem, &self.cases[index]) else {
                return Ok(None);
            };
            let judged = self.behaviour(worker, self.solution, &test)?;
            let sent =
                if is_cut_off(judged) { judged } else { self.behaviour(worker, file, &test)? };
            Ok(Some((test, judged, sent)))
        };
        self.session.in_order(0..self.cases.len(), run_both, |worker, index, runs| {
            let Some((test, judged, sent)) = runs else { return Ok(ControlFlow::Continue(())) };
            // A solution that is too slow would make every later case wait for its limit too.
            if is_cut_off(judged) {
                return Ok(ControlFlow::Break(()));
            }
            let defines_online_judge =
                file.options.online_judge && !self.solution.options.online_judge;
            // Many solutions read a local file unless `ONLINE_JUDGE` is defined.
            let works_only_there = defines_online_judge && sent.verdict == Verdict::Accepted;
            if sent == judged
                || works_only_there
                || !self.always_differs(worker, file, &test, judged)?
            {
                return Ok(ControlFlow::Continue(()));
            }
            let case = self.cases[index].name.clone();
            found = Some(ChangedBehaviour {
                case,
                judged: judged.verdict,
                sent: sent.verdict,
                defines_online_judge,
            });
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    /// Whether the solution keeps behaving as `judged`, and `file` never does.
    fn always_differs(
        &self,
        worker: &mut Worker,
        file: &Program,
        test: &Test,
        judged: Behaviour,
    ) -> Result<bool> {
        for _ in 1..RUNS_TO_CONFIRM {
            if self.behaviour(worker, self.solution, test)? != judged
                || self.behaviour(worker, file, test)? == judged
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn behaviour(&self, worker: &mut Worker, program: &Program, test: &Test) -> Result<Behaviour> {
        let outcome = self.judge.judge(worker, program, test, self.judge.problem.limits())?;
        let verdict = outcome.verdict();
        let output = match verdict {
            Verdict::WrongAnswer | Verdict::Unchecked => Some(outcome.run.output.hash()?),
            _ => None,
        };
        Ok(Behaviour { verdict, output })
    }
}

fn is_cut_off(behaviour: Behaviour) -> bool {
    behaviour.verdict == Verdict::TimeLimit
}
