//! `run`: the solution on the user's own input, or on a saved case.

use super::{CASE_LIMIT, Context, Format, Output, Status, Target, read_argument};
use crate::compile::Profile;
use crate::jobs::run::{RunInput, run, saved_input};
use crate::report::rerun::debugger_command;
use anyhow::Result;
use clap::Args;
use std::path::Path;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Take the input from this saved case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Use a build with every check, LOCAL defined and backtraces, and print its path for gdb
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(mut self, context: &Context) -> Result<Status> {
        let (workspace, problem, path) = self.target.find()?;
        // The solution gets this terminal's streams, unless its input or output has to be
        // converted: to files, to LeetCode's values, or to JSON.
        let uses_files =
            problem.settings.input_file.is_some() || problem.settings.output_file.is_some();
        let is_live = !uses_files
            && self.output.format == Format::Human
            && workspace.source(&problem, &path)?.leetcode.is_none();
        let typed = (!is_live && self.case.is_none())
            .then(|| problem.cleaned(read_argument(Path::new("-"), CASE_LIMIT)?))
            .transpose()?;

        let result = context.with_session(&workspace, None, |session| {
            let saved = self.case.as_ref().map(|name| saved_input(session, &problem, name));
            let input = match (is_live, saved.transpose()?.or(typed)) {
                (false, Some(input)) => RunInput::Captured(input),
                (_, input) => RunInput::Live(input),
            };
            let Some(solution) =
                context.build(session, &problem, &path, self.profile(), &self.output)?
            else {
                return Ok(None);
            };
            if let Some(program) = solution.first.executable().filter(|_| self.debug) {
                context.console.aside(debugger_command(&program));
            }
            run(session, &problem, &solution.first, input).map(Some)
        })?;
        let Some(result) = result else { return Ok(Status::Failed) };
        context.report(&self.output, &result)?;
        Ok(Status::passed_if(result.failure.is_none()))
    }

    fn profile(&self) -> Profile {
        match std::env::var_os("RUST_BACKTRACE") {
            _ if self.debug => Profile::Debug,
            Some(style) if style != "0" && !style.is_empty() => Profile::Traced,
            _ => Profile::Judge,
        }
    }
}
