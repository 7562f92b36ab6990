//! What each save, key and import calls for.

use super::{Contest, Event, Next, Page, Task};
use crate::jobs::import::ImportResult;
use crate::jobs::watch::{Board, Step, TypedCase, neighbour};
use crate::process::Input;
use crate::report::Report;
use crate::report::watch::show_no_problem;
use crate::workspace::Problem;
use anyhow::Result;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

impl Contest<'_> {
    pub(super) fn hear(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Saved(path) => {
                self.hear_save(&path);
                Ok(())
            }
            Event::Input(input) if self.entry.is_some() => self.type_in(input),
            Event::Input(input) => self.hear_key(input),
            Event::Imported(result, batch) => self.hear_import(result?, batch),
        }
    }

    fn hear_save(&mut self, path: &Path) {
        if path.ends_with("solutions/Cargo.toml") {
            let now = self.workspace.manifest().ok().map(|manifest| manifest.settings);
            let before = std::mem::replace(&mut self.manifest, now.clone());
            if before.as_deref().map(str::trim_end) == now.as_deref().map(str::trim_end) {
                return;
            }
        }
        let owner = self.workspace.problem_at(path);
        let current = self.problem.as_ref().map(|name| self.workspace.problems_folder().join(name));
        let is_elsewhere = path.starts_with(self.workspace.problems_folder())
            && current.is_none_or(|folder| !path.starts_with(&folder) && !folder.starts_with(path));
        // A folder that appears is an import, and the first of a contest is to stay on show.
        if is_elsewhere && (owner.is_none() || (!path.is_file() && self.problem.is_some())) {
            return self.show_board(false);
        }
        self.saved_in.extend(owner);
        let is_source = self.workspace.languages.by_extension(path).is_some();
        self.was_saved |= is_source;
        // Otherwise it is the case that `t` has just saved.
        if is_source || self.page != Page::None {
            self.forget_finding();
            self.page = if self.page == Page::Same { Page::Same } else { Page::New };
        }
        self.next = Next::Check;
    }

    /// Goes to the problem last saved in. If git wrote many, the current one among them stays.
    pub(super) fn follow_saves(&mut self) {
        let mut saved_in = std::mem::take(&mut self.saved_in);
        if !saved_in.is_empty() && !saved_in.iter().any(|name| Some(name) == self.problem.as_ref())
        {
            let was_saved = self.was_saved;
            self.go_to(saved_in.pop());
            self.was_saved = was_saved;
        }
    }

    fn forget_finding(&mut self) {
        self.finding = None;
        self.has_failing_input.store(false, Relaxed);
    }

    fn hear_key(&mut self, input: Input) -> Result<()> {
        self.follow_saves();
        if self.next == Next::Search {
            self.next = Next::Nothing;
        }
        match input {
            Input::Char('q') | Input::End => self.has_quit = true,
            Input::Previous | Input::Next => {
                let step = if input == Input::Next { 1 } else { -1 };
                self.go_to(neighbour(&self.workspace, self.problem.as_deref(), step)?);
            }
            Input::Char(_) | Input::Pasted(_) if self.problem.is_none() => {
                show_no_problem(&self.context.console)
            }
            Input::Pasted(text) => self.add_page(&text)?,
            Input::Char('a') => {
                self.entry = Some((self.load()?, TypedCase::default()));
                self.window.ask_for(false);
            }
            Input::Char('c') => self.copy()?,
            Input::Char('e') => self.edit_current()?,
            Input::Char(key @ ('s' | 'S')) => {
                self.task = Some(Task::Submit { is_forced: key == 'S' })
            }
            Input::Char('d') => self.task = Some(Task::Debug),
            Input::Char('v') => self.task = Some(Task::Verbose),
            Input::Char('t') => self.task = Some(Task::Stress),
            Input::Char('g') => self.task = Some(Task::Scale),
            _ => {}
        }
        Ok(())
    }

    fn type_in(&mut self, input: Input) -> Result<()> {
        let Some((problem, mut entry)) = self.entry.take() else { return Ok(()) };
        let (step, completed) = entry.take(input);
        self.window.show_typing(&completed, &entry.line);
        match step {
            Step::Typing => self.entry = Some((problem, entry)),
            Step::AsksForAnswer => {
                self.window.ask_for(true);
                self.entry = Some((problem, entry));
            }
            Step::Cancelled => {
                self.window.show_idle();
                self.context.console.line("No case is added.");
            }
            Step::Done { input, answer } => {
                self.start_page();
                self.add_case(&problem, input, answer)?;
            }
        }
        Ok(())
    }

    fn hear_import(&mut self, result: ImportResult, batch: Option<String>) -> Result<()> {
        if batch.is_none() || batch != self.batch {
            (self.batch, self.editor_took_terminal) = (batch, false);
            self.go_to(result.problems.first().map(|first| first.placed.name.clone()));
            if self.entry.is_none() {
                self.start_page();
            }
        }
        result.show(&self.context.console);
        self.show_board(true);
        let new = result.problems.into_iter().filter(|imported| imported.placed.is_new);
        self.unopened.extend(new.map(|imported| imported.placed.name));
        Ok(())
    }

    pub(super) fn go_to(&mut self, problem: Option<String>) {
        self.problem = problem;
        (self.task, self.next, self.page) = (None, Next::Check, Page::New);
        (self.was_saved, self.failed_case) = (false, None);
        self.saved_in.clear();
        self.forget_finding();
    }

    /// A new page, below whose first lines the next check is shown.
    pub(super) fn start_page(&mut self) {
        self.window.new_page();
        self.show_board(false);
        (self.next, self.page) = (Next::Check, Page::Same);
    }

    pub(super) fn show_board(&self, is_news: bool) {
        let board =
            self.problem.as_ref().and_then(|name| Board::around(&self.workspace, name).ok());
        let has_failing_input = self.has_failing_input.load(Relaxed);
        self.window.show_board(Board { has_failing_input, ..board.unwrap_or_default() }, is_news);
    }

    /// The current problem, by the settings as they are now.
    pub(super) fn load(&mut self) -> Result<Problem> {
        self.workspace = self.workspace.reloaded()?;
        self.workspace.select_one(self.problem.as_deref())
    }
}
