//! `check`: compile, run every case, show what differs.

use super::{Context, Jobs, Status};
use crate::check::{Event, ProblemResult, Selection};
use crate::files::entries;
use crate::paths::shown;
use crate::process::Cancelled;
use crate::report::paint;
use crate::report::{Human, html, json, junit, style};
use crate::session::Session;
use crate::text::escape::shell_word;
use crate::units::{Size, exact_duration, parse_duration};
use crate::verdict::Verdict;
use crate::watch::Watch;
use crate::workspace::Workspace;
use anyhow::{Context as _, Result, ensure};
use clap::{Args, ValueEnum};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Human,
    Json,
    Junit,
    Html,
}

#[derive(Args)]
pub struct Arguments {
    /// Problems or groups [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run only this case, or this folder of cases; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Judge this file instead of the problem's main.rs
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// CPU time for each case, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Memory for each case, such as 256MiB
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<Size>,
    /// Run again on every save; with no problem named, follow the one last edited
    #[arg(short, long, conflicts_with = "shard")]
    watch: bool,
    /// Take only this share of the problems, such as 1/4
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

fn parse_shard(text: &str) -> Result<(usize, usize)> {
    let numbers = text
        .split_once('/')
        .and_then(|(shard, count)| Some((shard.parse().ok()?, count.parse().ok()?)));
    numbers
        .filter(|(shard, count)| (1..=*count).contains(shard))
        .context("write it like 1/4, with the first number from 1 to the second")
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = Workspace::find()?;
        if self.watch {
            return self.watch(context, workspace);
        }
        let mut names = workspace.select(&self.problems)?;
        if let Some((shard, count)) = self.shard {
            let total = names.len();
            names = names.into_iter().skip(shard - 1).step_by(count).collect();
            ensure!(
                !names.is_empty(),
                "shard {shard}/{count} is empty: there are only {total} problems"
            );
        }
        let results = context.with_session(&workspace, Some(&self.jobs), |session| {
            self.judge(context, session, &names, None)
        })?;
        Ok(status(&results))
    }

    /// `first` is a problem, and the case of it to run first.
    fn judge(
        &self,
        context: &Context,
        session: &Session,
        names: &[String],
        first: Option<&(String, String)>,
    ) -> Result<Vec<ProblemResult>> {
        let console = &context.console;
        if let Err(error) = session.workspace.register(names) {
            console.warn(format!("{error:#}"));
        }
        let mut human = (self.format == Format::Human).then(|| {
            Human::new(
                console,
                context.console.program,
                self.rerun_flags(context),
                names.len() == 1,
            )
        });
        let mut results = Vec::new();
        for name in names {
            let selection = Selection {
                solution: self.solution.clone(),
                cases: self.cases.clone(),
                first: first.filter(|(problem, _)| problem == name).map(|(_, case)| case.clone()),
                fail_fast: self.fail_fast,
                time_limit: self.time_limit,
                memory_limit: self.memory_limit,
            };
            let result =
                session.check(name, &selection, &mut |event| match (&mut human, event) {
                    (Some(human), event) => human.show(event),
                    (None, Event::Finished(problem)) => {
                        problem.warnings.iter().for_each(|warning| console.warn(warning));
                        if problem.verdict == Verdict::JudgeError && !problem.message.is_empty() {
                            console.error(format!("{}: {}", problem.name, problem.message));
                        }
                    }
                    (None, _) => {}
                })?;
            let stops = self.fail_fast && result.verdict.is_failure();
            results.push(result);
            if stops {
                break;
            }
        }
        match self.format {
            Format::Human => human.iter().for_each(|human| human.total(&results)),
            Format::Json => console.write(json::check(&results).as_bytes()),
            Format::Junit => console.write(junit::check(&results).as_bytes()),
            Format::Html => console.write(html::check(&results).as_bytes()),
        }
        Ok(results)
    }

    fn rerun_flags(&self, context: &Context) -> String {
        let flags = [
            self.solution
                .as_ref()
                .map(|path| format!(" --solution {}", shell_word(&path.to_string_lossy()))),
            self.time_limit.map(|limit| format!(" --time-limit {}", exact_duration(limit))),
            self.memory_limit.map(|limit| format!(" --memory-limit {}", limit.exact())),
            (!context.is_contained).then(|| " --no-sandbox".to_string()),
        ];
        flags.into_iter().flatten().collect()
    }

    fn watch(&self, context: &Context, workspace: Workspace) -> Result<Status> {
        let (console, follows) = (&context.console, self.problems.is_empty());
        let (mut names, mut places) = if follows {
            (
                workspace.problem_here().or(last_edited(&workspace)?).into_iter().collect(),
                vec![workspace.problems_folder()],
            )
        } else {
            let names = workspace.select(&self.problems)?;
            let folders = names.iter().map(|name| workspace.problems_folder().join(name)).collect();
            (names, folders)
        };
        places.extend(self.solution.clone());
        // Before the watch starts, or this write would look like a save.
        _ = workspace.register(&names);
        let (watch, mut last_failure) = (Watch::new(&workspace, places, &context.interrupt)?, None);
        loop {
            // The settings are read anew, since they may be what was saved.
            let judged = Workspace::find().and_then(|workspace| {
                context.with_session_until(
                    watch.cancel(),
                    &workspace,
                    Some(&self.jobs),
                    |session| self.judge(context, session, &names, last_failure.as_ref()),
                )
            });
            match &judged {
                Ok(results) if results.iter().any(|problem| !problem.cases.is_empty()) => {
                    last_failure = results.iter().find_map(|problem| {
                        Some((problem.name.clone(), problem.first_failure()?.name.clone()))
                    });
                }
                Err(error) if !error.is::<Cancelled>() => console.error(format!("{error:#}")),
                _ => {}
            }
            if self.format == Format::Human && watch.cancel().check().is_ok() {
                let place = if follows {
                    shown(&workspace.problems_folder())
                } else {
                    "for saves".to_string()
                };
                console.line(paint(style::DIM, format!("Watching {place}; Ctrl-C stops.")));
            }
            let saved = watch.next()?;
            if let Some(edited) =
                saved.iter().rev().find_map(|path| workspace.problem_at(path)).filter(|_| follows)
            {
                names = vec![edited];
            }
            if self.format == Format::Human {
                console.clear_screen();
            }
        }
    }
}

fn last_edited(workspace: &Workspace) -> Result<Option<String>> {
    let edited = |name: &String| {
        let inside = entries(&workspace.problems_folder().join(name)).unwrap_or_default();
        inside.iter().filter_map(|path| path.metadata().and_then(|file| file.modified()).ok()).max()
    };
    Ok(workspace.problem_names()?.into_iter().max_by_key(edited))
}

fn status(results: &[ProblemResult]) -> Status {
    let verdicts = || {
        results.iter().flat_map(|problem| {
            problem.cases.iter().map(|case| case.verdict).chain([problem.verdict])
        })
    };
    if verdicts().any(|verdict| verdict == Verdict::JudgeError) {
        Status::NotJudged
    } else if verdicts().any(Verdict::is_failure) {
        Status::Failed
    } else if verdicts().any(|verdict| verdict == Verdict::Accepted) {
        Status::Passed
    } else {
        Status::NotJudged
    }
}
