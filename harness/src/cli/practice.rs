//! `practice`: a timed attempt from a blank file.

use super::{Context, Status};
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::jobs::check::{Selection, check};
use crate::jobs::practice::PracticeSession;
use crate::jobs::show::show;
use crate::jobs::watch::{Handler, run_event_loop, saves_in};
use crate::process::Cancel;
use crate::report::Report;
use crate::report::check::Live;
use crate::report::stress::show_progress;
use crate::workspace::Workspace;
use crate::workspace::history::History;
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// A problem, or a group to pick from [default: the one most worth doing]
    #[arg(value_name = "PROBLEM")]
    problem: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let console = &context.console;
        let workspace = Workspace::find()?;
        let history = History::read(&workspace)?;
        history.warning.iter().for_each(|warning| console.warn(warning));
        let practice = PracticeSession::start(
            &workspace,
            &history,
            workspace.select(self.problem.as_slice())?,
        )?;
        let saves =
            saves_in(&workspace, vec![practice.problem.folder.clone()], &context.interrupt)?;
        context.interrupt.defer();
        show(&practice.problem)?.show(console);
        practice.show(console);
        let mut handler = JudgeOnSave {
            context,
            workspace: &workspace,
            practice,
            is_due: true,
            is_solved: false,
        };
        run_event_loop(&saves, &mut handler)?;
        Ok(Status::Passed)
    }
}

/// The state of a running `practice`.
struct JudgeOnSave<'a> {
    context: &'a Context,
    workspace: &'a Workspace,
    practice: PracticeSession<'a>,
    is_due: bool,
    is_solved: bool,
}

impl Handler for JudgeOnSave<'_> {
    type Event = PathBuf;

    fn handle(&mut self, _saved: PathBuf) -> Result<()> {
        self.is_due = true;
        Ok(())
    }

    fn has_work(&self) -> bool {
        self.is_due
    }

    fn work(&mut self, cancel: Cancel) -> Result<()> {
        self.is_due = false;
        if let Some(save) = self.practice.save_to_judge()
            && let Some(verdict) = judge(self.context, self.workspace, cancel, &self.practice)?
            && let Some(attempt) = self.practice.record(save, verdict)?
        {
            attempt.show(&self.context.console);
            self.is_solved = attempt.is_solved;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.is_solved
    }
}

/// Judges the attempt on the cases, and then on generated inputs. Returns `None` if another save
/// cancelled the run.
fn judge(
    context: &Context,
    workspace: &Workspace,
    cancel: Cancel,
    practice: &PracticeSession,
) -> Result<Option<Verdict>> {
    let selection =
        Selection { solution: Some(shown(&practice.path).into()), ..Selection::default() };
    let mut live = Live::new(&context.console, context.rerun(&selection), true);
    context.console.line("");
    context.with_session_until(cancel, workspace, None, |session| {
        let problems = [practice.problem.name.clone()];
        let Ok(result) = check(session, &problems, &selection, &mut |event| live.show(event))
        else {
            return Ok(None);
        };
        let verdict = result.problems[0].verdict;
        if verdict != Verdict::Accepted {
            return Ok(Some(verdict));
        }
        match practice
            .stress_attempt(session, &mut |progress| show_progress(&context.console, progress))
        {
            Ok(result) => {
                result.iter().for_each(|result| result.show(&context.console));
                // A failure on an input that may be illegal is shown, but does not count.
                let found = result
                    .and_then(|result| result.failure)
                    .filter(|found| found.unread.is_empty());
                Ok(Some(found.map_or(verdict, |found| found.verdict)))
            }
            Err(_) if session.cancel.check().is_err() => Ok(None),
            Err(error) => {
                context.console.warn(format!("only the cases were tried: {error:#}"));
                Ok(Some(verdict))
            }
        }
    })
}
