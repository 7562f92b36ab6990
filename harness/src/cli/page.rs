//! What `new --page`, `add --page` and `add --examples` share: reading a page, and asking about it.

use super::{Context, Status, read_pasted};
use crate::base::text::clean;
use crate::jobs::add::{AddResult, Addition};
use crate::jobs::describe::statement_of;
use crate::page::{Doubt, Page, Skipped};
use crate::process::{END_OF_INPUT, KEYBOARD};
use crate::report::add::{ask_length, show_skipped};
use crate::workspace::Problem;
use anyhow::{Context as _, Result, bail};
use std::io::{BufRead, BufReader, IsTerminal};
use std::path::Path;

pub(super) fn read(context: &Context, path: &Path, has_signature: bool) -> Result<Page> {
    let is_stdin = path == Path::new("-");
    if is_stdin && std::io::stdin().is_terminal() {
        context.console.aside(format!("Paste the page, then {END_OF_INPUT} on a line of its own:"));
    }
    let name = if is_stdin { "the pasted page".to_string() } else { path.display().to_string() };
    Page::read(&clean::text(read_pasted(path)?)?.to_text()?, has_signature).context(name)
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

/// Asks the user about the samples that are still in doubt, and refuses a page with nothing to
/// take.
pub(super) fn confirm(context: &Context, page: &mut Page, is_whole: bool) -> Result<()> {
    ask_about_doubts(context, page)?;
    refuse_if_empty(context, page, is_whole)
}

/// Asks the user where each doubtful sample ends. Without a terminal, it does nothing.
pub(super) fn ask_about_doubts(context: &Context, page: &mut Page) -> Result<()> {
    if std::io::stderr().is_terminal()
        && let Ok(terminal) = std::fs::File::open(KEYBOARD)
    {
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

/// Shows the skipped samples. Fails if there is no example and, for a whole page, no statement
/// either.
pub(super) fn refuse_if_empty(context: &Context, page: &Page, is_whole: bool) -> Result<()> {
    show_skipped(&context.console, page.samples().filter_map(|sample| sample.as_ref().err()));
    let has_problem = is_whole && page.has_statement() && page.has_sections();
    if page.examples().is_empty() && !has_problem {
        bail!(
            "found no example in that text\n  help: an example is `Input: ...` and `Output: ...`, \
             or blocks under `Sample Input` and `Sample Output`"
        );
    }
    Ok(())
}

/// The exit status after adding a page. It is an error if no sample was taken and one was in doubt.
pub(super) fn status(result: &AddResult) -> Status {
    match &result.what {
        Addition::Examples { already_there: 0, skipped, .. }
            if result.added.is_empty()
                && skipped.iter().any(|reason| matches!(reason, Skipped::Unsure(_))) =>
        {
            Status::NotJudged
        }
        _ => Status::Passed,
    }
}
