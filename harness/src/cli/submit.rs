//! `submit`: check, bundle, and hand over.

use super::{Context, Format, Output, Status, Target};
use crate::base::verdict::Verdict;
use crate::jobs::check::check;
use crate::jobs::submit::{SubmitResult, send, submission};
use crate::report::Report;
use crate::report::check::{Live, show_aside};
use crate::report::submit::show_refusal;
use anyhow::Result;
use clap::Args;
use std::process::Stdio;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Submit it even if a case fails
    #[arg(long)]
    force: bool,
    /// Put registry crates in the file even if the judge may have them
    #[arg(long)]
    inline: bool,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(mut self, context: &Context) -> Result<Status> {
        let console = &context.console;
        let (workspace, problem, path) = self.target.find_or_recent(console)?;
        let is_human = self.output.format == Format::Human;
        let result = context.with_session(&workspace, None, |session| {
            let submission = submission(session, &problem, &path, self.inline)?;
            let selection = submission.selection(self.target.solution);
            let mut live = Live::new(console, context.rerun(&selection), true);
            let checked =
                check(session, std::slice::from_ref(&problem.name), &selection, &mut |event| {
                    if is_human { live.show(event) } else { show_aside(console, event) }
                })?;
            let mut result = SubmitResult {
                problem: problem.name.clone(),
                verdict: checked.problems[0].verdict,
                sent: None,
                differs: submission.differs(),
            };
            if self.force || !result.verdict.is_failure() {
                submission.warn(console);
            }
            if self.force || submission.may_be_sent(result.verdict) {
                let output = if is_human { Stdio::inherit() } else { std::io::stderr().into() };
                result.sent = Some(send(session, &problem, &submission, output)?);
            }
            Ok(result)
        })?;
        context.report(&self.output, &result)?;
        show_refusal(console, &result, "--force");
        Ok(match (result.sent, result.verdict) {
            (Some(_), _) => Status::Passed,
            (None, Verdict::JudgeError) => Status::NotJudged,
            (None, _) => Status::Failed,
        })
    }
}
