//! `show`: a statement and its samples.

use super::{Context, Status};
use crate::files::read_text;
use crate::report::paint;
use crate::report::{Console, statement, style};
use crate::text::escape::{brief, visible};
use crate::units::readable_duration;
use crate::workspace::{Case, Problem, Workspace};
use anyhow::Result;
use clap::Args;

const MAX_SAMPLES: usize = 5;
const SAMPLE_LINES: usize = 30;

#[derive(Args)]
pub struct Arguments {
    /// The problem; it may be left out inside its folder
    #[arg(value_name = "PROBLEM")]
    problem: Option<String>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        show(&context.console, &Workspace::find()?.select_one(self.problem.as_deref())?)
            .map(|()| Status::Passed)
    }
}

pub(super) fn show(console: &Console, problem: &Problem) -> Result<()> {
    let (settings, path) = (&problem.settings, problem.folder.join("statement.md"));
    let text =
        if path.exists() { read_text(&path)? } else { "There is no statement.md.".to_string() };
    let (heading, body) = text
        .trim_start()
        .strip_prefix("# ")
        .and_then(|rest| rest.split_once('\n'))
        .unwrap_or(("", &text));
    let title = match (&settings.title, heading) {
        (Some(title), _) => paint(style::BOLD, visible(title)),
        (None, "") => paint(style::BOLD, visible(&problem.name)),
        (None, heading) => statement::render(&format!("# {heading}")),
    };
    let files = [("reads", &settings.input_file), ("writes", &settings.output_file)]
        .map(|(verb, name)| name.as_ref().map(|name| format!("{verb} {name}")));
    let facts = [readable_duration(settings.time_limit), settings.memory_limit.to_string()]
        .into_iter()
        .chain(files.into_iter().flatten());
    let link = settings.source.clone().filter(|link| !body.contains(link));
    console.line(format!(
        "{title}\n{}\n",
        paint(style::DIM, visible(facts.chain(link).collect::<Vec<_>>().join(" · ")))
    ));
    console.line(statement::render(body));

    let cases: Vec<Case> =
        problem.cases()?.cases.into_iter().filter(|case| !case.is_recipe()).collect();
    let samples: Vec<&Case> = cases
        .iter()
        .filter(|case| {
            ["sample", "example"].iter().any(|word| case.name.to_lowercase().contains(word))
        })
        .collect();
    // An interactor's input is its secret.
    let first = cases.first().filter(|_| samples.is_empty());
    for case in samples
        .into_iter()
        .chain(first)
        .take(MAX_SAMPLES)
        .filter(|_| problem.program("interactor").is_none())
    {
        for (label, blob) in [
            ("input", Some(problem.read(&case.input)?)),
            (
                "output",
                problem.answer_of(case)?.map(|answer| answer.cleaned().cloned()).transpose()?,
            ),
        ] {
            let Some(blob) = blob else { continue };
            console.line(format!(
                "\n{}",
                paint(style::BOLD, format!("{}: {label}", visible(&case.name)))
            ));
            let start = blob.slice(0, 1 << 14)?;
            let lines: Vec<&[u8]> = start.trim_ascii_end().split(|&byte| byte == b'\n').collect();
            lines
                .iter()
                .take(SAMPLE_LINES)
                .for_each(|line| console.line(format!("    {}", brief(line, 200))));
            if lines.len() > SAMPLE_LINES {
                console.line("    …");
            }
        }
    }
    Ok(())
}
