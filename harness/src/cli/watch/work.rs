//! What takes a while, and stops at the next event.

use super::{Contest, Next, Page, Task};
use crate::base::verdict::Verdict;
use crate::cli::{Format, Output, fresh_seed};
use crate::compile::Profile;
use crate::jobs::check::{ProblemResult, Selection, check};
use crate::jobs::stress::{Budget, Request, StressResult, stress};
use crate::jobs::submit::{SubmitResult, send, submission};
use crate::jobs::watch::search;
use crate::jobs::watch::{Discovery, Heard};
use crate::process::Cancelled;
use crate::report::check::Live;
use crate::report::submit::show_refusal;
use crate::report::watch::{show_held_back, show_searching, show_unwritten};
use crate::report::{self, Report};
use crate::session::Session;
use crate::workspace::{Problem, scaffold};
use anyhow::Result;
use std::process::Stdio;
use std::sync::atomic::Ordering::Relaxed;

const FOR_A_PERSON: Output = Output { format: Format::Human };

impl Contest<'_> {
    pub(super) fn work(&mut self) -> Result<()> {
        self.follow_saves();
        let task = self.task.take();
        let next = self.next;
        if self.problem.is_none() {
            self.next = Next::Nothing;
            return Ok(());
        }
        let done = match (task, next) {
            (Some(task), _) => self.run_task(task),
            (None, Next::Search) => self.search(),
            (None, _) => self.check(),
        };
        self.window.show_idle();
        if done.as_ref().is_err_and(|error| error.is::<Cancelled>()) {
            // What was to be done unasked is tried again, unless the event says otherwise.
            self.next = next;
            task.iter().for_each(|_| self.context.console.line("Stopped."));
            return Ok(());
        }
        self.show_board(task.is_none() && next == Next::Check);
        done
    }

    fn with_session<T>(&self, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        self.context.with_session_until(self.inbox.cancel(), &self.workspace, None, work)
    }

    fn judge(&self, problem: &Problem, selection: &Selection) -> Result<ProblemResult> {
        let mut live = Live::new(&self.context.console, self.context.rerun(selection), true);
        let is_shown = self.page != Page::None;
        self.window.show_judging(&problem.name);
        self.with_session(|session| {
            let mut result =
                check(session, std::slice::from_ref(&problem.name), selection, &mut |event| {
                    if is_shown {
                        live.show(event)
                    }
                })?;
            Ok(result.problems.remove(0))
        })
    }

    fn check(&mut self) -> Result<()> {
        self.next = Next::Nothing;
        if self.page == Page::New {
            self.window.new_page();
            self.show_board(false);
        }
        let checked = self.load().and_then(|problem| self.check_problem(&problem));
        if !checked.as_ref().is_err_and(|error| error.is::<Cancelled>()) {
            self.page = Page::New;
        }
        checked
    }

    fn check_problem(&mut self, problem: &Problem) -> Result<()> {
        let path = problem.solution(None)?;
        if !self.was_saved && scaffold::is_blank(&self.workspace, problem, &path) {
            show_unwritten(&self.context.console, problem, &path);
            // So that the first save finds the headers and the library built.
            _ = self
                .with_session(|session| session.build(problem, &path, Profile::Quick).map(drop));
            return Ok(());
        }
        let first = self.failed_case.clone().map(|case| (problem.name.clone(), case));
        let result = self.judge(problem, &Selection { first, ..Selection::default() })?;
        if !result.cases.is_empty() && self.page != Page::None {
            self.failed_case = result.first_failure().map(|case| case.name.clone());
        }
        self.workspace.register(std::slice::from_ref(&problem.name))?;
        if result.verdict == Verdict::Accepted && self.page != Page::None {
            self.next = Next::Search;
        }
        Ok(())
    }

    fn search(&mut self) -> Result<()> {
        self.next = Next::Nothing;
        let problem = self.load()?;
        let console = &self.context.console;
        let alarm = &self.has_failing_input;
        let finding = self.with_session(|session| {
            search(session, problem, fresh_seed(), &|heard| {
                if let Heard::Shrinking { may_be_illegal: false } = heard {
                    alarm.store(true, Relaxed);
                }
                show_searching(console, heard)
            })
        });
        let finding = finding.map_err(|error| error.context("no other inputs are tried"))?;
        finding.show(console);
        self.has_failing_input.store(finding.is_sure_failure(), Relaxed);
        self.finding = Some(finding);
        Ok(())
    }

    fn run_task(&mut self, task: Task) -> Result<()> {
        self.window.new_page();
        self.show_board(false);
        // A check that is due must not turn this page over.
        self.page = Page::Same;
        let done = self.load().and_then(|problem| {
            let cases = Vec::from_iter(self.failed_case.clone());
            let failing = Selection { cases, ..Selection::default() };
            match task {
                Task::Submit { is_forced } => self.submit(&problem, is_forced),
                Task::Debug => {
                    self.judge(&problem, &Selection { is_debug: true, ..failing }).map(drop)
                }
                Task::Verbose => {
                    self.judge(&problem, &Selection { is_verbose: true, ..failing }).map(drop)
                }
                Task::Stress => self.stress(&problem),
                Task::Scale => self.scale(&problem),
            }
        });
        self.page = if self.next == Next::Check { Page::None } else { Page::New };
        done
    }

    fn submit(&mut self, problem: &Problem, is_forced: bool) -> Result<()> {
        let console = &self.context.console;
        let path = problem.solution(None)?;
        let submission = self.with_session(|session| submission(session, problem, &path, false))?;
        let verdict = self.judge(problem, &Selection::default())?.verdict;
        let mut result = SubmitResult { problem: problem.name.clone(), verdict, sent: None };
        if !is_forced && !verdict.is_failure() && self.has_failing_input.load(Relaxed) {
            show_held_back(console);
            return Ok(());
        } else if is_forced || !verdict.is_failure() {
            submission.warn(console);
        }
        if is_forced || submission.may_go(verdict) {
            let hand_over = || {
                self.with_session(|session| send(session, problem, &submission, Stdio::inherit()))
            };
            let has_command = !self.workspace.preferences.submit.is_empty();
            result.sent =
                Some(if has_command { self.lend(false, hand_over) } else { hand_over() }?);
        }
        result.show(console);
        show_refusal(console, &result, "A capital S");
        Ok(())
    }

    fn stress(&mut self, problem: &Problem) -> Result<()> {
        let console = &self.context.console;
        let result = match self.finding.take_if(|finding| matches!(finding, Discovery::Fails(_))) {
            Some(Discovery::Fails(mut result)) => {
                result.failure.iter_mut().for_each(|found| found.save(problem, None));
                Some(*result)
            }
            _ => self.with_session(|session| self.search_aloud(session, problem))?,
        };
        let Some(result) = result else { return Ok(()) };
        result.show(console);
        report::stress::show_saved(console, &result, self.context.rerun(&Selection::default()));
        let Some(found) = result.failure else { return Ok(()) };
        self.has_failing_input.store(found.unread.is_empty(), Relaxed);
        if found.saved_as.is_some() {
            (self.next, self.failed_case) = (Next::Check, found.saved_as);
        }
        found.saving_error.map_or(Ok(()), Err)
    }

    fn search_aloud(&self, session: &Session, problem: &Problem) -> Result<Option<StressResult>> {
        let context = self.context;
        let path = problem.solution(None)?;
        let Some(solution) =
            context.build(session, problem, &path, Profile::Static, &FOR_A_PERSON)?
        else {
            return Ok(None);
        };
        let problem = context.with_inputs(session, problem)?;
        let request = Request {
            budget: Budget::standard(fresh_seed()),
            case: None,
            brute: problem.program("brute"),
            saves: None,
        };
        stress(session, &problem, &solution, request, &mut |progress| {
            report::stress::show_progress(&context.console, progress)
        })
        .map(Some)
    }

    fn scale(&self, problem: &Problem) -> Result<()> {
        if let Some(Discovery::DoesNotFit(result)) = &self.finding {
            result.show(&self.context.console);
            return Ok(());
        }
        let path = problem.solution(None)?;
        self.with_session(|session| self.context.scale(session, problem, &path, &FOR_A_PERSON))
            .map(drop)
    }
}
