//! What `add --editorial` and a paste into `watch` share.

use super::{Context, read_pasted};
use crate::base::files::TEXT_LIMIT;
use crate::base::text::clean;
use crate::jobs::editorial::{EditorialResult, add_editorial, ensure_takes_reference, identity};
use crate::page::Editorial;
use crate::process::Input;
use crate::process::keyboard::Keyboard;
use crate::report::editorial::{show_progress, show_received};
use crate::session::Session;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context as _, Result, ensure};
use std::path::Path;
use std::time::Duration;

/// How often the wait for a paste looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(100);

pub(super) fn read(
    context: &Context,
    workspace: &Workspace,
    problem: &Problem,
    path: &Path,
) -> Result<Editorial> {
    ensure_takes_reference(problem)?;
    let is_stdin = path == Path::new("-");
    let pasted = match is_stdin.then(|| paste_without_echo(context)).transpose()?.flatten() {
        Some(text) => text.into(),
        None => read_pasted(path)?,
    };
    let text = clean::text(pasted)?.to_text()?;
    if let Some(language) = workspace.languages.by_extension(path) {
        return Ok(Editorial::of_source(text, language.extension()));
    }
    let name =
        if is_stdin { "the pasted editorial".to_string() } else { path.display().to_string() };
    Editorial::read(&text, &identity(problem)).context(name)
}

/// A terminal would show the text as it is pasted. Returns `None` if standard input is none.
fn paste_without_echo(context: &Context) -> Result<Option<String>> {
    let (sender, inputs) = std::sync::mpsc::channel();
    let Some(_keyboard) = Keyboard::take(move |input| _ = sender.send(input))? else {
        return Ok(None);
    };
    context.interrupt.defer_termination()?;
    context.console.aside("Paste the editorial, then press Ctrl-D. It is not shown.");
    let mut text = String::new();
    loop {
        context.interrupt.check()?;
        match inputs.recv_timeout(TICK) {
            Ok(Input::Pasted(part)) => text += &part,
            Ok(Input::Char(character)) => text.push(character),
            Ok(Input::End) => return Ok(Some(text)),
            _ => continue,
        }
        ensure!(
            text.len() as u64 <= TEXT_LIMIT.0,
            "the paste is larger than {TEXT_LIMIT}, the limit"
        );
        show_received(&context.console, text.lines().count());
    }
}

impl Context {
    pub(super) fn add_editorial(
        &self,
        session: &Session,
        problem: &Problem,
        editorial: &Editorial,
    ) -> Result<EditorialResult> {
        let all = editorial.candidates.len();
        add_editorial(session, problem, editorial, &mut |number| {
            show_progress(&self.console, number, all)
        })
    }
}
