//! The user's own programs: the clipboard, the browser, and commands from the settings.

use super::runner::stdin_from;
use super::system::{desktop as own, terminal};
use crate::base::blob::Blob;
use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

const COPY_TIME: Duration = Duration::from_secs(5);
/// An opener that still runs after this has become the browser.
const OPEN_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Copied {
    Clipboard,
    /// The terminal was asked to, and does not say whether it did.
    Terminal,
}

/// The clipboard and the browser of this machine are then not the user's.
fn is_remote() -> bool {
    ["SSH_CONNECTION", "SSH_TTY"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()))
}

pub fn copy(text: &str) -> Result<Copied> {
    if !is_remote() && own::copy(text) {
        return Ok(Copied::Clipboard);
    }
    let Ok(mut terminal) = File::options().write(true).open(terminal::SCREEN) else {
        let reason = if is_remote() { "over SSH that takes a terminal" } else { own::NO_CLIPBOARD };
        bail!("could not copy: {reason}\n  help: `harness bundle > FILE` writes it to a file")
    };
    // By default tmux passes on only what it is given itself.
    if std::env::var_os("TMUX").is_none() || !copies("tmux load-buffer -w -", &text.into()) {
        write!(terminal, "\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))
            .context("could not copy")?;
    }
    Ok(Copied::Terminal)
}

/// Whether `command` takes `input` in time.
pub(super) fn copies(command: &str, input: &Blob) -> bool {
    let started = stdin_from(input).and_then(|input| start_aside(command.split(' '), input.into()));
    started.is_ok_and(|child| wait_at_most(child, COPY_TIME).is_some_and(|status| status.success()))
}

/// Returns whether a browser took it.
pub fn open_link(link: &str) -> bool {
    let chosen = std::env::var("BROWSER").ok();
    let opens = |opener: &str| {
        let started = start_aside(opener.split_whitespace().chain([link]), Stdio::null());
        started
            .is_ok_and(|child| wait_at_most(child, OPEN_TIME).is_none_or(|status| status.success()))
    };
    let usual = own::OPENERS.iter().copied().filter(|_| !is_remote());
    chosen.as_deref().filter(|name| !name.trim().is_empty()).into_iter().chain(usual).any(opens)
}

/// In a group of its own, since Ctrl-C would end the process that holds the clipboard.
fn start_aside<'a>(
    mut words: impl Iterator<Item = &'a str>,
    input: Stdio,
) -> std::io::Result<Child> {
    let mut command = Command::new(words.next().unwrap_or_default());
    own::set_aside(&mut command);
    command.args(words).stdin(input).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

/// `None` if it still runs. It is then left to end by itself.
fn wait_at_most(child: Child, time: Duration) -> Option<ExitStatus> {
    let start = Instant::now();
    wait_while(child, || start.elapsed() < time)
}

/// Like [`wait_at_most`].
pub(super) fn wait_while(
    mut child: Child,
    mut is_patient: impl FnMut() -> bool,
) -> Option<ExitStatus> {
    while is_patient() {
        match child.try_wait() {
            Ok(None) => std::thread::sleep(Duration::from_millis(5)),
            ended => return ended.ok().flatten(),
        }
    }
    std::thread::spawn(move || child.wait());
    None
}

/// Runs a command of the settings on the user's own streams, through no shell.
pub fn run_command(words: &[String], folder: &Path, output: Stdio) -> Result<ExitStatus> {
    Ok(start(command_of(words, folder)?.stdout(output))?.wait()?)
}

/// Like [`run_command`]. One with a window of its own must outlive a Ctrl-C in this terminal.
pub fn start_editor(words: &[String], folder: &Path) -> Result<Child> {
    let mut command = command_of(words, folder)?;
    own::spare_interrupts(&mut command);
    start(&mut command)
}

fn command_of(words: &[String], folder: &Path) -> Result<Command> {
    let (program, arguments) = words.split_first().context("the command is empty")?;
    // On Windows, `code` is `code.cmd`.
    let found = which::which_in(program, std::env::var_os("PATH"), folder).ok();
    let is_path = program.contains(std::path::is_separator);
    let mut command =
        Command::new(found.unwrap_or(if is_path { folder.join(program) } else { program.into() }));
    command.args(arguments).current_dir(folder);
    Ok(command)
}

fn start(command: &mut Command) -> Result<Child> {
    command.spawn().with_context(|| format!("cannot start `{}`", command.get_program().display()))
}
