//! `scale`: will it pass at the largest size?

use super::{Context, Format, Output, Status, Target};
use crate::report::paint;
use crate::report::{json, plot, style};
use crate::scale::{Point, Scaling};
use crate::text::escape::visible;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (workspace, console) = (Workspace::find()?, &context.console);
        let (problem, path) = self.target.find(&workspace)?;
        context.with_session(&workspace, None, |session| {
            let Some(program) = context.build(session, &problem, &path, 1, &self.output)? else {
                return Ok(Status::Failed);
            };
            let (judge, generator) = (
                session.judge(&problem)?,
                session.generator(&problem, session.signature_for(&problem, &program))?,
            );
            let mut progress =
                |size: u64| console.progress(|| format!("  measuring at size {size}"));
            let scaling = session.with_worker(|worker| {
                Scaling::measure(&judge, worker, &program, &generator, &mut progress)
            })?;
            if self.output.format == Format::Json {
                context.json(json::merged(json!({"problem": problem.name}), fields(&scaling)));
            } else {
                console.line(format!(
                    "{}  CPU time against size",
                    paint(style::BOLD, visible(&problem.name))
                ));
                plot::lines(&scaling, &problem.limits()).iter().for_each(|line| console.line(line));
            }
            Ok(if scaling.failure().is_some() { Status::Failed } else { Status::Passed })
        })
    }
}

fn fields(scaling: &Scaling) -> Value {
    let (time, memory, largest) =
        (scaling.time_fit(), scaling.memory_fit(), scaling.largest as f64);
    let point = |point: &Point| {
        let verdict = point.failure.as_ref().map(|(verdict, _)| verdict.code());
        json!({
            "size": point.size,
            "shape": point.shape,
            "cpu_ms": json::milliseconds(point.cpu),
            "memory_kib": point.memory.kib(),
            "verdict": verdict,
        })
    };
    let extrapolated = json!({
        "cpu_ms": time.as_ref().map(|fit| fit.at(largest) * 1000.0),
        "memory_kib": memory.as_ref().map(|fit| fit.at(largest) / 1024.0),
    });
    json!({
        "fits": scaling.failure().is_none(), "largest_size": scaling.largest,
        "time_growth": time.map(|fit| fit.name), "memory_growth": memory.map(|fit| fit.name),
        "measured": scaling.points.iter().map(point).collect::<Vec<_>>(),
        "extrapolated": scaling.failure().map(|_| extrapolated),
    })
}
