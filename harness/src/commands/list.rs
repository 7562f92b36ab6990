//! `list`: the problems and how practice on them stands.

use super::{Context, Format, Output, Status};
use crate::report::paint;
use crate::report::{json, style};
use crate::text::count;
use crate::text::escape::{brief, padded, visible};
use crate::units::{parse_duration, readable_duration};
use crate::workspace::history::{History, Standing, State};
use crate::workspace::{Settings, Workspace};
use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

#[derive(Args)]
pub struct Arguments {
    /// Only these problems or groups
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only those with this tag; may be repeated
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Only those in this state of practice
    #[arg(long, value_parser = ["unsolved", "failed", "solved"])]
    state: Option<String>,
    /// Only those whose best time is longer than this, such as 20m
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    slower_than: Option<Duration>,
    /// Print only the names
    #[arg(long, conflicts_with = "format")]
    names: bool,
    #[command(flatten)]
    output: Output,
}

struct Row {
    name: String,
    standing: Standing,
    /// The settings and the number of cases, or why they cannot be read.
    details: Result<(Settings, usize)>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (workspace, console) = (Workspace::find()?, &context.console);
        let names = if self.problems.is_empty() {
            workspace.problem_names()?
        } else {
            workspace.select(&self.problems)?
        };
        let (has_problems, history) = (!names.is_empty(), History::read(&workspace)?);
        history.warning.iter().for_each(|warning| console.warn(warning));
        let row = |name: String| {
            let details = workspace.problem(&name).and_then(|problem| {
                let cases = if self.names { 0 } else { problem.cases()?.cases.len() };
                Ok((problem.settings, cases))
            });
            Row { standing: history.standing(&name), details, name }
        };
        let rows: Vec<Row> = names.into_iter().map(row).filter(|row| self.wants(row)).collect();
        if self.names {
            console.write(
                rows.iter().map(|row| visible(&row.name) + "\n").collect::<String>().as_bytes(),
            );
            return Ok(Status::Passed);
        }
        if let Err(error) = workspace.sync_bins() {
            console.warn(format!("{error:#}"));
        }
        match self.output.format {
            Format::Json => {
                context.json(json!({"problems": rows.iter().map(Row::json).collect::<Vec<_>>()}))
            }
            Format::Human if rows.is_empty() && has_problems => {
                console.line("No problem passes these filters.")
            }
            Format::Human if rows.is_empty() => console.line(format!(
                "No problems to list. `{} new NAME` makes one.",
                context.console.program
            )),
            Format::Human => table(context, &rows),
        }
        Ok(Status::Passed)
    }

    fn wants(&self, row: &Row) -> bool {
        let has_tag = |tag: &String| {
            row.details.as_ref().is_ok_and(|(settings, _)| {
                settings.tags.iter().any(|own| own.eq_ignore_ascii_case(tag))
            })
        };
        self.tags.iter().all(has_tag)
            && self.state.as_ref().is_none_or(|state| state == row.standing.state().name())
            && self.slower_than.is_none_or(|time| row.standing.best_time > Some(time))
    }
}

impl Row {
    fn json(&self) -> Value {
        let Standing { attempts, best_time, .. } = self.standing;
        let details = match &self.details {
            Ok((settings, cases)) => json!({
                "title": settings.title,
                "source": settings.source,
                "tags": settings.tags,
                "cases": cases,
                "time_limit_ms": json::milliseconds(settings.time_limit),
                "memory_limit_kib": settings.memory_limit.kib(),
            }),
            Err(error) => json!({"error": format!("{error:#}")}),
        };
        json::merged(
            json!({
                "name": self.name,
                "state": self.standing.state().name(),
                "attempts": attempts,
                "best_ms": best_time.map(json::milliseconds),
            }),
            details,
        )
    }

    fn cells(&self) -> [String; 6] {
        let (cases, tags, title) = match &self.details {
            Ok((settings, cases)) => (
                count(*cases, "case"),
                settings.tags.join(", "),
                settings.title.clone().unwrap_or_default(),
            ),
            Err(error) => (
                "broken".to_string(),
                String::new(),
                format!("{error:#}").lines().next().unwrap_or_default().to_string(),
            ),
        };
        let best = self.standing.best_time.map(readable_duration).unwrap_or_default();
        [
            visible(&self.name),
            self.standing.state().name().to_string(),
            best,
            cases,
            brief(tags, 40),
            brief(title, 100),
        ]
    }
}

fn table(context: &Context, rows: &[Row]) {
    let cells: Vec<[String; 6]> = rows.iter().map(Row::cells).collect();
    let widths: [usize; 6] = std::array::from_fn(|column| {
        cells.iter().map(|row| row[column].width()).max().unwrap_or(0).min(40)
    });
    // In a terminal, the titles are cut to fit.
    let taken: usize = widths[..5].iter().filter(|width| **width > 0).map(|width| width + 2).sum();
    let room = context.console.width().map_or(200, |width| width.saturating_sub(taken + 1));
    for (row, mut cells) in rows.iter().zip(cells) {
        cells[5] = brief(&cells[5], room);
        let state = match row.standing.state() {
            State::Solved => style::GREEN,
            State::Failed => style::RED,
            State::Unsolved => style::DIM,
        };
        let styles =
            [style::BOLD, state, Default::default(), style::DIM, style::CYAN, Default::default()];
        let columns = (0..6)
            .filter(|&column| widths[column] > 0)
            .map(|column| paint(styles[column], padded(&cells[column], widths[column])));
        context.console.line(columns.collect::<Vec<_>>().join("  ").trim_end());
    }
}
