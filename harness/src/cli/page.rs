//! What `new --page`, `add --page` and `add --examples` share: reading a page, and asking about it.

use super::{Context, Status, read_pasted};
use crate::base::text::clean;
use crate::base::text::escape::brief;
use crate::jobs::add::{AddResult, Addition};
use crate::jobs::describe::statement_of;
use crate::jobs::paste::{add_page, is_of_another_problem};
use crate::jobs::reported::add_failures;
use crate::page::{Doubt, Failure, Page, Paste, Skipped, is_same_title};
use crate::process::{END_OF_INPUT, KEYBOARD};
use crate::report::add::{ask_length, ask_to_add, show_skipped};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context as _, Result, bail, ensure};
use std::fs::File;
use std::io::{BufRead, BufReader, IsTerminal};
use std::path::Path;

pub(super) fn read(context: &Context, path: &Path, has_signature: bool) -> Result<Paste> {
    let is_stdin = path == Path::new("-");
    if is_stdin && std::io::stdin().is_terminal() {
        context.console.aside(format!("Paste the page, then {END_OF_INPUT} on a line of its own:"));
    }
    let name = if is_stdin { "the pasted page".to_string() } else { path.display().to_string() };
    let paste =
        Paste::read(&clean::text(read_pasted(path)?)?.to_text()?, has_signature).context(name)?;
    let is_editorial =
        |page: &Page| page.has_solution && page.samples().next().is_none() && !page.has_sections();
    ensure!(
        !paste.failures.is_empty() || !paste.pages.iter().all(is_editorial),
        "found no example in that text, but a program\n  help: if it is an accepted solution, \
         give the text to `add --editorial`"
    );
    Ok(paste)
}

/// The only page, or else the one of several that has this title.
pub(super) fn choose(mut pages: Vec<Page>, title: Option<&str>) -> Result<Page> {
    let has_title = |page: &Page| {
        page.title.as_deref().zip(title).is_some_and(|(first, second)| is_same_title(first, second))
    };
    let matching: Vec<usize> =
        (0..pages.len()).filter(|&at| pages.len() == 1 || has_title(&pages[at])).collect();
    if let [at] = matching[..] {
        return Ok(pages.swap_remove(at));
    }
    let titles: Vec<&str> = pages.iter().filter_map(|page| page.title.as_deref()).collect();
    let reason = match title {
        Some(title) => format!("\"{}\" is not the title of just one", brief(title, 60)),
        None => "this problem has no title to choose by".to_string(),
    };
    bail!(
        "that page has {} problems ({}), and {reason}\n  help: paste one problem, or make a group \
         of them all with `new NAME --page`",
        pages.len(),
        brief(titles.join(", "), 120)
    )
}

/// The terminal, if the user can be asked at one.
fn terminal() -> Option<File> {
    File::open(KEYBOARD).ok().filter(|_| std::io::stderr().is_terminal())
}

/// Refuses another problem's page, unless the user says at a terminal that it is meant.
pub(super) fn confirm_title(context: &Context, problem: &Problem, page: &Page) -> Result<()> {
    if !is_of_another_problem(problem, page) {
        return Ok(());
    }
    let [pasted, stated] = [&page.title, &problem.settings.title]
        .map(|title| brief(title.as_deref().unwrap_or_default(), 60));
    let mut reply = String::new();
    if let Some(terminal) = terminal() {
        ask_to_add(&context.console, &pasted, &problem.name, &stated);
        context.interrupt.wait_to_read(&terminal)?;
        BufReader::new(&terminal).read_line(&mut reply)?;
    }
    ensure!(
        ["y", "yes"].contains(&reply.trim().to_lowercase().as_str()),
        "that page is \"{pasted}\", but {} is \"{stated}\", so nothing is added\n  help: if it is \
         the right page, give it to `add` with --force",
        problem.name
    );
    Ok(())
}

/// Adds a page to a problem, and the failures that were pasted with it.
pub(super) fn add(
    context: &Context,
    workspace: &Workspace,
    problem: &Problem,
    (page, failures): (&Page, &[Failure]),
    takes_whole_page: bool,
) -> Result<AddResult> {
    let signature = workspace.signature(problem)?;
    let takes_whole_page = takes_whole_page && (failures.is_empty() || page.has_statement());
    let result = add_page(workspace, problem, signature.as_ref(), page, takes_whole_page)?;
    if failures.is_empty() {
        return Ok(result);
    }
    // The page may have brought a description.
    let reloaded = takes_whole_page
        .then(|| Problem::load(workspace, &problem.name, &problem.folder))
        .transpose()?;
    let problem = reloaded.as_ref().unwrap_or(problem);
    let added = context
        .with_session(workspace, None, |session| add_failures(session, problem, failures))?;
    Ok(result.with_failures(added))
}

/// Where the page does not mark the end of a sample's input, finds it from the problem's
/// description or statement.
pub(super) fn resolve_doubts_by_problem(
    problem: &Problem,
    page: &mut Page,
    has_signature: bool,
) -> Result<()> {
    if page.has_doubt() {
        let statement = statement_of(problem, has_signature).unwrap_or(None);
        page.settle_by(problem.description_of_cases(), statement.as_ref())?;
    }
    Ok(())
}

/// Asks the user where each doubtful sample ends. Without a terminal, it does nothing.
pub(super) fn ask_about_doubts(context: &Context, page: &mut Page) -> Result<()> {
    if let Some(terminal) = terminal() {
        let mut replies = BufReader::new(&terminal).lines();
        page.settle(|doubt: &Doubt| {
            loop {
                ask_length(&context.console, doubt);
                context.interrupt.wait_to_read(&terminal)?;
                let reply = replies.next().transpose()?.unwrap_or_default();
                if reply.trim().is_empty() {
                    return Ok(None);
                }
                if let Ok(length) = reply.trim().parse()
                    && doubt.settled(length).is_some()
                {
                    return Ok(Some(length));
                }
            }
        })?;
    }
    Ok(())
}

/// Shows the skipped samples. Fails if there is no example or failure and, for a whole page, no
/// statement either.
pub(super) fn refuse_if_empty(
    context: &Context,
    page: &Page,
    failures: &[Failure],
    is_whole: bool,
) -> Result<()> {
    show_skipped(&context.console, page.samples().filter_map(|sample| sample.as_ref().err()));
    let has_problem = is_whole && page.has_statement() && page.has_sections();
    if page.examples().is_empty() && failures.is_empty() && !has_problem {
        bail!(
            "found no example in that text\n  help: an example is `Input: ...` and `Output: ...`, \
             or blocks under `Sample Input` and `Sample Output`"
        );
    }
    Ok(())
}

/// The exit status after adding a page. It is an error if there is no case to show for it, though
/// it had one that could not be read.
pub(super) fn status(result: &AddResult) -> Status {
    let Addition::Examples { already_there: 0, skipped, failures, .. } = &result.what else {
        return Status::Passed;
    };
    let was_unreadable = |reason: &Skipped| {
        !matches!(reason, Skipped::NoOutput | Skipped::NoOutputLabel | Skipped::EmptyInput)
    };
    let has_lost_one = skipped.iter().any(was_unreadable) || !failures.is_empty();
    if result.added.is_empty() && has_lost_one { Status::NotJudged } else { Status::Passed }
}
