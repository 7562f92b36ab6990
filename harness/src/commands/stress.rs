//! `stress`: find a failing input, shrink it, save it.

use super::{Context, Format, Jobs, Output, Status, Target, fresh_seed};
use crate::compile::Program;
use crate::judge::Evidence;
use crate::paths::shown;
use crate::process::Cancelled;
use crate::report::paint;
use crate::report::{evidence_lines, json, style};
use crate::session::Session;
use crate::stress::{Budget, Failure, Hunt, Progress, Tally};
use crate::text::count;
use crate::text::escape::{shell_word, visible};
use crate::units::{Size, parse_duration};
use crate::verdict::Verdict;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use clap::Args;
use serde_json::json;
use std::time::Duration;

const DEFAULT_ROUNDS: usize = 3000;
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Stop after so many inputs [default: 3000, unless --time is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    iterations: Option<u32>,
    /// Stop searching after so long [default: 10s, unless --iterations is given]
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// The same seed tries the same inputs [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    jobs: Jobs,
    /// Do not save the failing input as a case
    #[arg(long)]
    no_save: bool,
    #[command(flatten)]
    output: Output,
}

/// How a search went.
struct Search<'a> {
    problem: &'a Problem,
    program: &'a Program,
    seed: u64,
    tally: Tally,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = Workspace::find()?;
        let (problem, path) = self.target.find(&workspace)?;
        context.with_session(&workspace, Some(&self.jobs), |session| {
            match context.build(session, &problem, &path, DEFAULT_ROUNDS, &self.output)? {
                Some(program) => self.hunt(
                    context,
                    session,
                    Search {
                        problem: &problem,
                        program: &program,
                        seed: self.seed.unwrap_or_else(fresh_seed),
                        tally: Tally::default(),
                    },
                ),
                None => Ok(Status::Failed),
            }
        })
    }

    fn hunt(&self, context: &Context, session: &Session, mut search: Search) -> Result<Status> {
        let (console, judge) = (&context.console, session.judge(search.problem)?);
        let hunt = Hunt::new(session, &judge, search.program)?;
        let budget = match (self.iterations, self.time) {
            (None, None) => {
                Budget { rounds: DEFAULT_ROUNDS, time: Some(DEFAULT_TIME), seed: search.seed }
            }
            (rounds, time) => {
                Budget { rounds: rounds.unwrap_or(u32::MAX) as usize, time, seed: search.seed }
            }
        };
        let mut progress = |progress: Progress| {
            console.progress(|| match progress {
                Progress::Searching(tally) => format!(
                    "  {} tried, up to size {}",
                    count(tally.judged, "input"),
                    tally.largest_size
                ),
                Progress::Shrinking(tries, bytes) => {
                    format!("  found a failure; shrinking it: {} after {tries} tries", Size(bytes))
                }
            });
        };
        let Some(mut failure) = hunt.search(&budget, &mut search.tally, &mut progress)? else {
            let Tally { judged, largest_size, notes, .. } = &search.tally;
            let mut sentence = format!(
                "No failure in {}, up to size {largest_size} (seed {}).",
                count(*judged, "input"),
                search.seed
            );
            sentence.extend(notes.iter().map(|note| format!("\n  note: {note}")));
            if !hunt.knows_answers() {
                sentence +=
                    "\n  note: with no brute.rs, only crashes, overflows and timeouts can be found";
            }
            return Ok(context.tell(
                &self.output,
                &sentence,
                json::merged(search.json(), json!({"failure": null})),
            ));
        };
        let explained =
            hunt.minimise(&mut failure, &mut progress).and_then(|()| hunt.explain(&failure));
        let is_interrupted = session.cancel.check().is_err();
        let hint = explained.or_else(|error| if is_interrupted { Ok(None) } else { Err(error) })?;
        let saved = if self.no_save { Ok(None) } else { save(search.problem, &failure).map(Some) };
        // Shown before any trouble with saving, so that the find is not lost.
        self.show(
            context,
            &search,
            &failure,
            hint,
            saved.as_ref().ok().and_then(Option::as_deref),
        )?;
        saved?;
        if is_interrupted { Err(Cancelled.into()) } else { Ok(Status::Failed) }
    }

    fn show(
        &self,
        context: &Context,
        search: &Search,
        failure: &Failure,
        hint: Option<String>,
        saved: Option<&str>,
    ) -> Result<()> {
        let (console, Failure { test, outcome, overflow, .. }) = (&context.console, failure);
        let (verdict, message) =
            overflow.as_ref().map_or((outcome.verdict, &outcome.message), |overflow| {
                (Verdict::RuntimeError, overflow)
            });
        let hints: Vec<String> = outcome
            .difference
            .iter()
            .filter_map(|difference| Some(difference.slip?.to_string()))
            .chain(hint)
            .collect();
        if self.output.format == Format::Json {
            let answer = test.cleaned_answer()?.map(|answer| answer.to_text()).transpose()?;
            let found = json!({
                "verdict": verdict.code(),
                "message": message,
                "hints": hints,
                "input": test.input.to_text()?,
                "answer": answer,
                "saved_as": saved,
            });
            context.json(json::merged(search.json(), json!({"failure": found})));
            return Ok(());
        }
        let how = if context.interrupt.check().is_ok() {
            "shrunk it"
        } else {
            "shrunk it until interrupted"
        };
        console.line(format!(
            "{}  found a failure on input {} (seed {}), and {how}",
            paint(style::BOLD, visible(&search.problem.name)),
            search.tally.rounds,
            search.seed
        ));
        console.line(format!(
            "  {}  {}",
            paint(style::of(verdict), verdict),
            paint(Default::default(), message)
        ));
        let input_path = saved.map(|name| search.problem.tests_folder().join(format!("{name}.in")));
        let input = Some(crate::compare::Excerpt::first_lines(&test.input, 20)?);
        let evidence = Evidence {
            input_path: input_path.clone(),
            input,
            ..Evidence::of(search.program, test, outcome)?
        };
        evidence_lines(&evidence).iter().for_each(|line| console.line(format!("      {line}")));
        hints.iter().for_each(|hint| {
            console.line(format!("      {} {}", paint(style::YELLOW, "hint:"), visible(hint)))
        });
        if let Some((name, path)) = saved.zip(input_path) {
            let solution = self
                .target
                .solution
                .as_ref()
                .map(|path| format!(" --solution {}", shell_word(&path.to_string_lossy())));
            let rerun = format!(
                "{}{} --case {}",
                context.console.command("check", &search.problem.name),
                solution.unwrap_or_default(),
                shell_word(name)
            );
            console.line(format!(
                "\n{}",
                visible(format!("Saved as {}. Run it again: {rerun}", shown(&path)))
            ));
        }
        Ok(())
    }
}

impl Search<'_> {
    fn json(&self) -> serde_json::Value {
        json!({
            "problem": self.problem.name,
            "seed": self.seed,
            "iterations": self.tally.rounds,
            "largest_size": self.tally.largest_size,
            "notes": self.tally.notes,
        })
    }
}

/// Returns the name of the case. One that an earlier run saved is not saved again.
fn save(problem: &Problem, failure: &Failure) -> Result<String> {
    let (input, answer) = (&failure.test.input, failure.test.cleaned_answer()?);
    let is_same = |case: &crate::workspace::Case| {
        case.name.starts_with("stress-")
            && case.answers.is_empty() == answer.is_none()
            && problem.read(&case.input).is_ok_and(|known| known.hash().ok() == input.hash().ok())
    };
    match problem.cases()?.cases.into_iter().find(is_same) {
        Some(case) => Ok(case.name),
        None => Ok(problem
            .add_case((1..).map(|number| format!("stress-{number}")), input, answer)?
            .unwrap_or_default()),
    }
}
