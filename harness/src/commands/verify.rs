//! `verify`: whether problems are themselves sound.

use super::{Context, Format, Jobs, Output, Status};
use crate::report::paint;
use crate::report::style;
use crate::text::count;
use crate::text::escape::visible;
use crate::verify;
use crate::verify::Finding;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;
use serde_json::json;

#[derive(Args)]
pub struct Arguments {
    /// Problems or groups [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Count whatever has to be skipped as a failure
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (workspace, console, is_human) =
            (Workspace::find()?, &context.console, self.output.format == Format::Human);
        let (mut problems, mut statuses, mut skipped) = (Vec::new(), Vec::new(), 0);
        context.with_session(&workspace, Some(&self.jobs), |session| {
            for name in workspace.select(&self.problems)? {
                if is_human {
                    console.line(paint(style::BOLD, visible(&name)));
                }
                let (mut findings, mut worst) = (Vec::new(), Status::Passed);
                let mut report = |Finding { subject, status, message }: Finding| {
                    let (word, style, status) = match status {
                        verify::Status::Sound => ("ok", style::GREEN, Status::Passed),
                        verify::Status::Skipped => (
                            "skipped",
                            style::YELLOW,
                            if self.strict { Status::Failed } else { Status::Passed },
                        ),
                        verify::Status::Unsound => ("failed", style::RED, Status::Failed),
                        verify::Status::Broken => ("error", style::RED, Status::NotJudged),
                    };
                    if is_human {
                        console.line(format!(
                            "  {} {}",
                            paint(style.bold(), format!("{word:7}")),
                            paint(Default::default(), format!("{subject}: {message}"))
                        ));
                    }
                    (worst, skipped) =
                        (worst.max(status), skipped + usize::from(word == "skipped"));
                    findings.push(json!({"subject": subject, "status": word, "message": message}));
                };
                if let Err(error) = workspace
                    .problem(&name)
                    .and_then(|problem| session.verify(&problem, &mut report))
                {
                    session.cancel.check()?;
                    report(Finding {
                        subject: "problem".to_string(),
                        status: verify::Status::Broken,
                        message: format!("{error:#}"),
                    });
                }
                problems.push(
                    json!({"name": name, "sound": worst == Status::Passed, "findings": findings}),
                );
                statuses.push(worst);
            }
            Ok(())
        })?;
        let sound = statuses.iter().filter(|status| **status == Status::Passed).count();
        let skipped = if skipped > 0 {
            format!("; {} skipped", count(skipped, "check"))
        } else {
            String::new()
        };
        context.tell(
            &self.output,
            &format!("\n{sound} of {} sound{skipped}.", count(statuses.len(), "problem")),
            json!({"problems": problems}),
        );
        Ok(statuses.into_iter().max().unwrap_or(Status::Passed))
    }
}
