//! `practice`: a timed attempt from a blank file.

use super::{Context, Status};
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::jobs::check::{Selection, check};
use crate::jobs::practice::Sitting;
use crate::jobs::show::show;
use crate::jobs::watch::{Inbox, saves_in};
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
        let mut sitting =
            Sitting::start(&workspace, &history, workspace.select(self.problem.as_slice())?)?;
        let saves = saves_in(&workspace, vec![sitting.problem.folder.clone()], &context.interrupt)?;
        context.interrupt.defer();
        show(&sitting.problem)?.show(console);
        sitting.show(console);
        loop {
            if let Some(save) = sitting.save_to_judge()
                && let Some(verdict) = judge(context, &workspace, &saves, &sitting)?
                && let Some(attempt) = sitting.record(save, verdict)?
            {
                attempt.show(console);
                if attempt.is_solved {
                    return Ok(Status::Passed);
                }
            }
            saves.burst()?;
        }
    }
}

/// `None` if another save made the run out of date.
fn judge(
    context: &Context,
    workspace: &Workspace,
    saves: &Inbox<PathBuf>,
    sitting: &Sitting,
) -> Result<Option<Verdict>> {
    let selection =
        Selection { solution: Some(shown(&sitting.path).into()), ..Selection::default() };
    let mut live = Live::new(&context.console, context.rerun(&selection), true);
    context.console.line("");
    context.with_session_until(saves.cancel(), workspace, None, |session| {
        let problems = [sitting.problem.name.clone()];
        let Ok(result) = check(session, &problems, &selection, &mut |event| live.show(event))
        else {
            return Ok(None);
        };
        let verdict = result.problems[0].verdict;
        if verdict != Verdict::Accepted {
            return Ok(Some(verdict));
        }
        match sitting.challenge(session, &mut |progress| show_progress(&context.console, progress))
        {
            Ok(result) => {
                result.iter().for_each(|result| result.show(&context.console));
                // An input that may be illegal proves nothing.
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
