//! The keys of `watch` whose work is done at once: copying, adding a case or a page, and editing.

use super::Contest;
use crate::base::files::TEXT_LIMIT;
use crate::base::text::clean;
use crate::cli::page;
use crate::jobs::add::add_case;
use crate::jobs::editorial::{ensure_takes_reference, identity};
use crate::jobs::paste::is_of_another_problem;
use crate::jobs::submit::submission;
use crate::jobs::watch::{Next, Placement, Task, Version, owner_of_page};
use crate::page::{Editorial, Failure, Page, Paste};
use crate::process::desktop::{self, start_editor};
use crate::process::keyboard::wait_for_editor;
use crate::report::Report;
use crate::report::watch::{ask_to_run_code, warn_about_copied_solution, warn_about_unowned_page};
use crate::workspace::{Problem, fill_command, scaffold};
use anyhow::{Context as _, Result, ensure};

impl Contest<'_> {
    fn report(&self, result: &impl Report) {
        result.show(&self.context.console);
        result.warn(&self.context.console);
    }

    /// Gives the terminal to `work`. With `hides_output`, what it wrote is scrolled away
    /// afterwards.
    pub(super) fn hand_over_terminal<T>(&self, hides_output: bool, work: impl FnOnce() -> T) -> T {
        self.window.hand_over(hides_output, || match &self.keyboard {
            Some(keyboard) => keyboard.with_normal_terminal(work),
            None => work(),
        })
    }

    pub(super) fn copy(&mut self) -> Result<()> {
        let problem = self.load_problem()?;
        let path = problem.solution(None)?;
        let mut result = self.context.with_session(&self.workspace, None, |session| {
            submission(session, &problem, &path, false)
        })?;
        result.copied = Some(desktop::copy(&result.source)?);
        self.report(&result);
        let last = self.workspace.last_check(&problem.name).filter(|last| !last.outdated);
        let is_blank = scaffold::is_blank(&self.workspace, &problem, &path);
        warn_about_copied_solution(
            &self.context.console,
            is_blank,
            last.map(|last| last.verdict),
            self.findings.get(&Version::of(&self.workspace, &problem)),
        );
        Ok(())
    }

    pub(super) fn add_case(
        &self,
        problem: &Problem,
        input: String,
        answer: Option<String>,
    ) -> Result<()> {
        let input = problem.cleaned(input.into())?;
        let answer = answer.map(|answer| problem.cleaned(answer.into())).transpose()?;
        let result = self.context.with_session(&self.workspace, None, |session| {
            add_case(session, problem, None, &input, answer.as_ref())
        })?;
        self.report(&result);
        Ok(())
    }

    /// Takes a page, a judge's report, or an editorial. Code is run only after one more key.
    pub(super) fn take_paste(&mut self, text: &str) -> Result<()> {
        ensure!(
            text.len() as u64 <= TEXT_LIMIT.0,
            "the paste is larger than {TEXT_LIMIT}, the limit"
        );
        let problem = self.load_problem()?;
        let has_signature = self.workspace.signature(&problem)?.is_some();
        let text = clean::text(text.into())?.to_text()?;
        let paste = Paste::read(&text, has_signature).context("the pasted page");
        // The code in a judge's report is the user's own.
        let is_report = paste.as_ref().is_ok_and(|paste| !paste.failures.is_empty());
        let has_code = !is_report && Editorial::has_program(&text);
        let has_examples =
            paste.iter().flat_map(|paste| &paste.pages).any(|page| page.samples().next().is_some());
        let is_editorial = Editorial::has_heading(&text);
        ensure!(
            has_code || !is_editorial,
            "that editorial holds no whole program\n  help: if \
         the code is folded away or behind a link, open it, and copy it too"
        );
        if has_code && (is_editorial || !has_examples) {
            ensure_takes_reference(&problem)?;
        } else {
            self.add_page(&problem, paste?, has_signature)?;
        }
        let problem = self.load_problem()?;
        if has_code && ensure_takes_reference(&problem).is_ok() {
            self.agenda.offer =
                Some(Task::AddEditorial(Editorial::read(&text, &identity(&problem))?));
            // A check that is due must not scroll the question away.
            if self.agenda.next == Next::Check {
                self.agenda.placement = Placement::SamePage;
            }
            ask_to_run_code(&self.context.console);
        }
        Ok(())
    }

    fn add_page(
        &mut self,
        problem: &Problem,
        Paste { pages, failures }: Paste,
        has_signature: bool,
    ) -> Result<()> {
        let mut owners = Vec::new();
        for page in &pages {
            let owner = |title| owner_of_page(&self.workspace, &problem.name, title);
            owners.push(page.title.as_deref().map(owner).transpose()?.flatten());
        }
        if pages.len() > 1 && owners.iter().any(Option::is_some) {
            return self.add_pages(pages, owners);
        }
        let page = page::choose(pages, problem.settings.title.as_deref())?;
        let owner = owners.pop().flatten().filter(|owner| !has_signature && *owner != problem.name);
        if owner.is_some() {
            self.agenda.go_to(owner);
        }
        let problem = self.load_problem()?;
        let page = self.settled(&problem, page)?;
        self.start_page();
        self.save_page(&problem, &page, &failures)
    }

    /// Gives each of a contest's pages to the problem that has its title.
    fn add_pages(&mut self, pages: Vec<Page>, owners: Vec<Option<String>>) -> Result<()> {
        self.start_page();
        for (page, owner) in pages.into_iter().zip(owners) {
            let Some(owner) = owner else {
                warn_about_unowned_page(&self.context.console, page.title.as_deref());
                continue;
            };
            let problem = self.workspace.problem(&owner)?;
            let page = self.settled(&problem, page)?;
            self.save_page(&problem, &page, &[])?;
        }
        Ok(())
    }

    /// Asks the user about whatever is in doubt: that the page is this problem's, and its samples.
    fn settled(&self, problem: &Problem, mut page: Page) -> Result<Page> {
        if is_of_another_problem(problem, &page) {
            self.hand_over_terminal(false, || page::confirm_title(self.context, problem, &page))?;
        }
        let has_signature = self.workspace.signature(problem)?.is_some();
        page::resolve_doubts_by_problem(problem, &mut page, has_signature)?;
        if page.has_doubt() {
            self.hand_over_terminal(false, || page::ask_about_doubts(self.context, &mut page))?;
        }
        Ok(page)
    }

    fn save_page(&self, problem: &Problem, page: &Page, failures: &[Failure]) -> Result<()> {
        page::refuse_if_empty(self.context, page, failures, true)?;
        self.report(&page::add(self.context, &self.workspace, problem, (page, failures), true)?);
        Ok(())
    }

    pub(super) fn edit_current(&mut self) -> Result<()> {
        let problem = self.load_problem()?;
        let mut words = self.workspace.preferences.editor.clone();
        if words.is_empty() {
            let from_environment = ["VISUAL", "EDITOR"]
                .iter()
                .find_map(|name| std::env::var(name).ok().filter(|text| !text.is_empty()));
            words = from_environment
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_string)
                .collect();
        }
        ensure!(
            !words.is_empty(),
            "no editor is set\n  help: put `editor = [\"code\", \"{{file}}\"]` under \
             [workspace.metadata.harness] in Cargo.toml"
        );
        self.edit(&problem.name, words)
    }

    pub(super) fn open_new_problems(&mut self) -> Result<()> {
        while self.entry.is_none()
            && let Some(name) = self.unopened.pop_front()
        {
            self.workspace = self.workspace.reloaded()?;
            let words = self.workspace.preferences.editor.clone();
            if !words.is_empty() && !self.editor_took_terminal {
                self.edit(&name, words)?;
            }
        }
        Ok(())
    }

    fn edit(&mut self, name: &str, mut words: Vec<String>) -> Result<()> {
        if !words.iter().any(|word| word.contains("{file}")) {
            words.push("{file}".to_string());
        }
        let problem = self.workspace.problem(name)?;
        let words = fill_command(&words, &problem.solution(None)?, problem.link())?;
        let edited = self.hand_over_terminal(true, || {
            start_editor(&words, &self.workspace.root).map(wait_for_editor)
        });
        let edited = edited.context("the editor")?;
        self.editor_took_terminal = edited.took_terminal;
        match edited.status.filter(|status| !status.success()) {
            Some(status) => anyhow::bail!("the editor `{}` ended with {status}", words[0]),
            None => Ok(()),
        }
    }
}
