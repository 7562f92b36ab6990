//! `watch`: the contest's one terminal. Events say what is wanted, and work is done when all is quiet.

mod actions;
mod events;
mod work;

use super::listen;
use super::{Context, Lang, Status};
use crate::jobs::import::companion;
use crate::jobs::import::listen::serve;
use crate::jobs::import::{ImportResult, place};
use crate::jobs::watch::{Discovery, Inbox, TypedCase, follow_saves};
use crate::process::keyboard::Keyboard;
use crate::process::{Cancel, Input};
use crate::report::watch::{Window, redraw_for, show_welcome};
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, anyhow};
use clap::Args;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::JoinHandle;

#[derive(Args)]
pub struct Arguments {
    /// The problem or the contest to start with [default: the problem last edited]
    #[arg(value_name = "PROBLEM")]
    problem: Option<String>,
    #[command(flatten)]
    listening: listen::Arguments,
}

enum Event {
    Saved(PathBuf),
    Input(Input),
    /// With the name that the problems of one click share.
    Imported(Result<ImportResult>, Option<String>),
}

/// What a key asked for, that takes a while.
#[derive(Clone, Copy)]
enum Task {
    Submit { is_forced: bool },
    Debug,
    Verbose,
    Stress,
    Scale,
}

/// What is done unasked.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Nothing,
    Check,
    Search,
}

/// Where the next check is shown.
#[derive(Clone, Copy, PartialEq)]
enum Page {
    New,
    /// Below something that is still to be read.
    Same,
    /// Only on the board.
    None,
}

struct Contest<'a> {
    context: &'a Context,
    /// As its settings last could be read.
    workspace: Workspace,
    /// `solutions/Cargo.toml` without its list of binaries, which changes with each import.
    manifest: Option<String>,
    inbox: Inbox<Event>,
    window: Window<'a>,
    keyboard: Option<Keyboard>,
    problem: Option<String>,
    /// Otherwise a solution that is still the template gets no verdict.
    was_saved: bool,
    task: Option<Task>,
    next: Next,
    page: Page,
    failed_case: Option<String>,
    /// These hold until the next save. The second is set at once, before the input is shrunk.
    finding: Option<Discovery>,
    has_failing_input: AtomicBool,
    /// The problems whose files were saved since all was last quiet.
    saved_in: Vec<String>,
    /// With its problem.
    entry: Option<(Problem, TypedCase)>,
    /// That of the last import.
    batch: Option<String>,
    /// New problems, which open in the editor once no case is being typed.
    unopened: VecDeque<String>,
    /// An editor that takes the terminal is not started for the rest of a contest.
    editor_took_terminal: bool,
    has_quit: bool,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = self.listening.lang.apply_to(Workspace::find()?)?;
        let problem = match self.problem {
            Some(name) => workspace.select(&[name])?.into_iter().next(),
            None => workspace.problem_here().or(workspace.last_edited()?),
        };
        context.interrupt.defer_every_end()?;
        let inbox = Inbox::new(&context.interrupt)?;
        let end = context.interrupt.child()?;
        let importer = match start_importing(&workspace, &self.listening, &inbox, &end) {
            Err(error) if self.listening.port.is_some() => return Err(error),
            importer => importer,
        };
        let post = inbox.post();
        follow_saves(&workspace, vec![workspace.problems_folder()], move |path| {
            post.send(Event::Saved(path))
        })?;
        let post = inbox.post();
        let console = Arc::clone(&context.console);
        let keyboard = Keyboard::take(move |input| {
            if !redraw_for(&console, &input) {
                post.send(Event::Input(input));
            }
        })?;

        let window = Window::open(&context.console, keyboard.is_some());
        importer.as_ref().err().iter().for_each(|error| context.console.warn(format!("{error:#}")));
        show_welcome(
            &context.console,
            importer.as_ref().ok().map(|(port, _)| *port),
            problem.is_some(),
        );
        let mut contest = Contest {
            context,
            manifest: workspace.manifest().ok().map(|manifest| manifest.settings),
            workspace,
            inbox,
            window,
            keyboard,
            problem,
            was_saved: true,
            task: None,
            next: Next::Check,
            page: Page::Same,
            failed_case: None,
            finding: None,
            has_failing_input: AtomicBool::new(false),
            saved_in: Vec::new(),
            entry: None,
            batch: None,
            unopened: VecDeque::new(),
            editor_took_terminal: false,
            has_quit: false,
        };
        let ended = contest.run();
        // Problems that were answered with "OK" are still saved.
        end.set();
        _ = importer.map(|(_, thread)| thread.join());
        ended.map(|()| Status::Passed)
    }
}

/// Returns the port, and the thread that saves what arrives until `end`.
fn start_importing(
    workspace: &Workspace,
    listening: &listen::Arguments,
    inbox: &Inbox<Event>,
    end: &Cancel,
) -> Result<(u16, JoinHandle<()>)> {
    let server = serve(listening.port, end.clone())?;
    let port = server.port;
    let post = inbox.post();
    let workspace: Workspace = workspace.reloaded()?;
    let lang: Lang = listening.lang.clone();
    let thread = std::thread::spawn(move || {
        for delivery in server.deliveries() {
            let batch = delivery.as_ref().ok().and_then(|problems| companion::batch_of(problems));
            let imported = delivery
                .map_err(|reason| anyhow!("refused a request: {reason}"))
                .and_then(|problems| {
                    let workspace = lang.apply_to(workspace.reloaded()?)?;
                    place(&workspace, companion::translate(&workspace, &problems)?, None)
                });
            post.send(Event::Imported(imported, batch));
        }
    });
    Ok((port, thread))
}

impl Contest<'_> {
    fn run(&mut self) -> Result<()> {
        self.show_board(false);
        while !self.has_quit {
            let has_work =
                self.entry.is_none() && (self.task.is_some() || self.next != Next::Nothing);
            let event = if has_work { self.inbox.soon()? } else { Some(self.inbox.wait()?) };
            let done = match event {
                Some(event) => self.hear(event),
                None => self.work(),
            };
            let done = done.and_then(|()| self.open_new_problems());
            self.context.interrupt.check()?;
            done.err().iter().for_each(|error| self.context.console.error(format!("{error:#}")));
        }
        Ok(())
    }
}
