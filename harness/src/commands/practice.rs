//! `practice`: a timed attempt from a blank file.

use super::{Context, Status};
use crate::check::Selection;
use crate::files;
use crate::paths::{name_of, shown};
use crate::process::Cancelled;
use crate::report::paint;
use crate::report::{Human, style};
use crate::text::count;
use crate::text::escape::shell_word;
use crate::units::readable_duration;
use crate::verdict::Verdict;
use crate::watch::Watch;
use crate::workspace::history::{self, History};
use crate::workspace::{Problem, Workspace, scaffold};
use anyhow::{Context as _, Result};
use clap::Args;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(Args)]
pub struct Arguments {
    /// A problem, or a group to pick from [default: the one most worth doing]
    #[arg(value_name = "PROBLEM")]
    problem: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (workspace, console) = (Workspace::find()?, &context.console);
        let history = History::read(&workspace)?;
        history.warning.iter().for_each(|warning| console.warn(warning));
        let problem = pick(&workspace, &history, workspace.select(self.problem.as_slice())?)?;
        let (path, mut judged_text) = blank_attempt(&workspace, &problem)?;
        let watch = Watch::new(&workspace, vec![problem.folder.clone()], &context.interrupt)?;
        context.interrupt.defer();
        super::show::show(console, &problem)?;
        console.line(format!(
            "\nWrite your attempt in {}\nEach save is judged. The clock is running; Ctrl-C stops \
             it.",
            paint(style::BOLD, shown(&path))
        ));

        let (start, mut attempts) = (Instant::now(), 0);
        loop {
            let text = files::read_source(&path).unwrap_or_else(|_| judged_text.clone());
            // A new case is worth a run, but only new text is a new attempt.
            let (is_new, elapsed) = (text != judged_text, start.elapsed());
            let verdict = if is_new || attempts > 0 {
                judge(context, &workspace, &watch, &problem, &path)?
            } else {
                None
            };
            if let Some(verdict) = verdict.filter(|&verdict| {
                (is_new || verdict == Verdict::Accepted) && verdict != Verdict::JudgeError
            }) {
                history::record(&workspace, &problem.name, &name_of(&path), verdict, elapsed)?;
                (attempts, judged_text) = (attempts + 1, text);
                if verdict == Verdict::Accepted {
                    let best = history
                        .standing(&problem.name)
                        .best_time
                        .map(|best| format!(" Your best before: {}.", readable_duration(best)));
                    let solved = format!(
                        "Solved in {}, with {}.",
                        readable_duration(elapsed),
                        count(attempts, "attempt")
                    );
                    console.line(paint(style::GREEN.bold(), solved) + &best.unwrap_or_default());
                    return Ok(Status::Passed);
                }
                console.line(paint(
                    style::DIM,
                    format!(
                        "Attempt {attempts}, at {}. Save again when ready.",
                        readable_duration(elapsed)
                    ),
                ));
            }
            watch.next()?;
        }
    }
}

/// `None` if another save made the run out of date.
fn judge(
    context: &Context,
    workspace: &Workspace,
    watch: &Watch,
    problem: &Problem,
    path: &Path,
) -> Result<Option<Verdict>> {
    let mut human = Human::new(
        &context.console,
        context.console.program,
        format!(" --solution {}", shell_word(&shown(path))),
        true,
    );
    let selection = Selection { solution: Some(path.to_path_buf()), ..Selection::default() };
    context.console.line("");
    context.with_session_until(watch.cancel(), workspace, None, |session| {
        Ok(session
            .check(&problem.name, &selection, &mut |event| human.show(event))
            .map_or_else(|Cancelled| None, |result| Some(result.verdict)))
    })
}

/// The first that was never tried; else the one that failed longest ago; else the one solved longest ago.
fn pick(workspace: &Workspace, history: &History, mut names: Vec<String>) -> Result<Problem> {
    if let [only] = &names[..] {
        return workspace.problem(only);
    }
    names.sort_by_key(|name| (history.standing(name).state(), history.standing(name).last_line));
    let can_be_judged = |problem: &Problem| {
        problem.settings.unsupported.is_none()
            && problem.cases().is_ok_and(|found| !found.cases.is_empty())
    };
    names
        .iter()
        .filter_map(|name| workspace.problem(name).ok())
        .find(can_be_judged)
        .context("no problem here has cases to practise on")
}

/// A blank file beside the solution, and its text. An earlier one is reused only if it is still blank.
fn blank_attempt(workspace: &Workspace, problem: &Problem) -> Result<(PathBuf, String)> {
    let editor = problem
        .solution(None)
        .and_then(|path| workspace.source(problem, &path))
        .ok()
        .and_then(|source| source.leetcode);
    let (title, link) = (
        problem.settings.title.as_deref().unwrap_or(&problem.name),
        problem.settings.source.as_deref(),
    );
    let blank = editor
        .map_or_else(|| scaffold::solution(workspace, title, link), |editor| Ok(editor.blank()))?;
    for path in (1..).map(|number| problem.folder.join(format!("attempt-{number}.rs"))) {
        if files::create(&path, &blank.as_str().into())?
            || files::read_source(&path).is_ok_and(|text| text == blank)
        {
            return Ok((path, blank));
        }
    }
    anyhow::bail!("every name for an attempt is taken")
}
