//! `stress`: finds a failing input, shrinks it and saves it.

use super::{Context, Format, Jobs, Output, Status, Target, fresh_seed};
use crate::base::paths::shown;
use crate::base::units::parse_duration;
use crate::compile::Profile;
use crate::jobs::check::Selection;
use crate::jobs::stress::{Budget, Request, UNLIMITED_ROUNDS, stress};
use crate::process::Cancelled;
use crate::report;
use crate::session::TrustedPaths;
use anyhow::{Result, ensure};
use clap::Args;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Take the answers from this accepted solution, in place of the problem's reference
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Stop after so many inputs [default: 3000, unless --time is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    iterations: Option<u32>,
    /// Stop searching after so long [default: 10s, unless --iterations is given]
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// The same seed tries the same inputs [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Shrink this failing case instead of searching
    #[arg(long, value_name = "NAME", conflicts_with_all = ["iterations", "time", "seed"])]
    case: Option<String>,
    /// Stop shrinking after so long [default: 4.5s; for a timeout, at least four time limits]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    shrink_time: Option<Duration>,
    #[command(flatten)]
    jobs: Jobs,
    /// Save the failing input even if the failure is not certain
    #[arg(long, conflicts_with = "no_save")]
    save: bool,
    /// Do not save the failing input as a case
    #[arg(long)]
    no_save: bool,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(mut self, context: &Context) -> Result<Status> {
        let console = &context.console;
        let (workspace, problem, path) = self.target.find_or_recent(&context.console)?;
        context.with_session(&workspace, Some(&self.jobs), |session| {
            let Some(program) =
                context.build(session, &problem, &path, Profile::Static, &self.output)?
            else {
                return Ok(Status::Failed);
            };
            let problem = context.with_input_source(session, &problem)?;
            let mut trusted = TrustedPaths::of(&problem);
            if let Some(path) = &self.against {
                let path = problem.solution(Some(path))?;
                ensure!(
                    path.is_dir() || workspace.languages.by_extension(&path).is_some(),
                    "{} \
                 is not a source file\n  help: give an editorial to `add --editorial`",
                    shown(&path)
                );
                trusted.reference = Some(path);
            }
            let request = Request {
                budget: self.budget(),
                case: self.case.as_ref(),
                trusted: &trusted,
                saves: (self.save || self.no_save).then_some(self.save),
            };
            let result = stress(session, &problem, &program, request, &mut |progress| {
                report::stress::show_progress(console, progress)
            })?;
            context.report(&self.output, &result)?;
            if self.output.format == Format::Human {
                let selection =
                    Selection { solution: self.target.solution.clone(), ..Selection::default() };
                report::stress::show_saved(console, &result, context.rerun(&selection));
            }
            let Some(found) = result.failure else { return Ok(Status::Passed) };
            match found.saving_error {
                Some(error) => Err(error),
                None if found.was_interrupted => Err(Cancelled.into()),
                None => Ok(Status::Failed),
            }
        })
    }

    /// Giving either `--iterations` or `--time` lifts the default of the other.
    fn budget(&self) -> Budget {
        let seed = if self.case.is_some() { 1 } else { self.seed.unwrap_or_else(fresh_seed) };
        let standard = Budget { shrinking: self.shrink_time, ..Budget::standard(seed) };
        match (self.iterations, self.time) {
            (None, None) => standard,
            (rounds, time) => Budget {
                rounds: rounds.map_or(UNLIMITED_ROUNDS, |rounds| rounds as usize),
                time,
                ..standard
            },
        }
    }
}
