//! How `watch` reacts to each save, key and import.

use super::{Contest, Event};
use crate::jobs::import::ImportResult;
use crate::jobs::watch::{Board, Next, Placement, Task, TypedCase, TypingStep, neighbour};
use crate::process::Input;
use crate::report::Report;
use crate::report::watch::show_no_problem;
use crate::workspace::Problem;
use anyhow::Result;
use std::path::Path;

impl Contest<'_> {
    pub(super) fn handle_event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Saved(path) => {
                self.handle_save(&path);
                Ok(())
            }
            Event::Input(input) if self.entry.is_some() => self.handle_typing(input),
            Event::Input(input) => self.handle_key(input),
            Event::Imported(result, batch) => self.handle_import(result?, batch),
        }
    }

    fn handle_save(&mut self, path: &Path) {
        if self.agenda.is_own_write(&self.workspace, path) {
            return;
        }
        if !self.agenda.note_save(&self.workspace, path) {
            self.show_board(false);
        }
    }

    fn handle_key(&mut self, input: Input) -> Result<()> {
        self.agenda.go_to_saved_problem();
        // A key stops the search for good, but only delays a check.
        if self.agenda.next == Next::Search {
            self.agenda.next = Next::Nothing;
        }
        let offer = self.agenda.offer.take();
        match input {
            Input::Char('y') if offer.is_some() => self.agenda.task = offer,
            Input::Char('q') | Input::End => self.has_quit = true,
            Input::Previous | Input::Next => {
                let step = if input == Input::Next { 1 } else { -1 };
                let problem = neighbour(&self.workspace, self.agenda.problem.as_deref(), step)?;
                self.agenda.go_to(problem);
            }
            Input::Char(_) | Input::Pasted(_) if self.agenda.problem.is_none() => {
                show_no_problem(&self.context.console)
            }
            Input::Pasted(text) => self.take_paste(&text)?,
            Input::Char('a') => {
                self.entry = Some((self.load_problem()?, TypedCase::default()));
                self.window.ask_for(false);
            }
            Input::Char('c') => self.copy()?,
            Input::Char('e') => self.edit_current()?,
            Input::Char('s') => self.agenda.task = Some(Task::Submit { is_forced: false }),
            Input::Char('S') => self.agenda.task = Some(Task::Submit { is_forced: true }),
            Input::Char('d') => self.agenda.task = Some(Task::Debug),
            Input::Char('v') => self.agenda.task = Some(Task::Verbose),
            Input::Char('t') => self.agenda.task = Some(Task::Stress),
            Input::Char('g') => self.agenda.task = Some(Task::Scale),
            _ => {}
        }
        Ok(())
    }

    fn handle_typing(&mut self, input: Input) -> Result<()> {
        let Some((problem, mut entry)) = self.entry.take() else { return Ok(()) };
        let (step, completed) = entry.press(input);
        self.window.show_typing(&completed, &entry.line);
        match step {
            TypingStep::Typing => self.entry = Some((problem, entry)),
            TypingStep::AsksForAnswer => {
                self.window.ask_for(true);
                self.entry = Some((problem, entry));
            }
            TypingStep::Cancelled => {
                self.window.show_idle();
                self.context.console.line("No case is added.");
            }
            TypingStep::Done { input, answer } => {
                self.start_page();
                self.add_case(&problem, input, answer)?;
            }
        }
        Ok(())
    }

    fn handle_import(&mut self, result: ImportResult, batch: Option<String>) -> Result<()> {
        let starts_new_batch = batch.is_none() || batch != self.batch;
        if starts_new_batch {
            self.batch = batch;
            self.editor_took_terminal = false;
            self.agenda.go_to(result.problems.first().map(|first| first.placed.name.clone()));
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

    /// Starts a new page for a message, and plans a check whose report goes below that message.
    pub(super) fn start_page(&mut self) {
        self.window.new_page();
        self.show_board(false);
        self.agenda.next = Next::Check;
        self.agenda.placement = Placement::SamePage;
    }

    pub(super) fn show_board(&self, is_news: bool) {
        let current = self.agenda.problem.as_ref();
        let board =
            current.and_then(|name| Board::around(&self.workspace, &self.findings, name).ok());
        self.window.show_board(board.unwrap_or_default(), is_news);
    }

    /// Reads the workspace's settings and the current problem again, since either may have been
    /// edited.
    pub(super) fn load_problem(&mut self) -> Result<Problem> {
        self.workspace = self.workspace.reloaded()?;
        self.workspace.select_one(self.agenda.problem.as_deref())
    }
}
