//! A Kattis package's time limit: stated, or else worked out from the accepted submissions.

use super::{Package, yaml};
use crate::compile::{Built, Profile};
use crate::files::read_text;
use crate::judge::{Test, Worker};
use crate::process::Limits;
use crate::session::Session;
use crate::units::parse_duration;
use crate::workspace::{Draft, Note, Problem};
use anyhow::Result;
use std::ops::ControlFlow;
use std::time::Duration;

/// While the limit is unknown, a run is stopped here.
const LONGEST_RUN: Duration = Duration::from_secs(30);

impl Package<'_> {
    pub(super) fn set_time_limit(&self, session: &Session, draft: &mut Draft) -> Result<()> {
        let (limits, file) = (&self.config["limits"], |name: &str| {
            read_text(&self.root.join(name)).unwrap_or_default()
        });
        let ini = file("domjudge-problem.ini");
        let in_ini = ini.lines().find_map(|line| {
            line.trim_start().strip_prefix("timelimit")?.trim_start().strip_prefix('=')
        });
        let seconds = |text: &str| text.trim().trim_matches(['"', '\'']).parse::<f64>().ok();
        if let Some(stated) = yaml::number(&limits["time_limit"])
            .or(seconds(&file(".timelimit")))
            .or(in_ini.and_then(seconds))
        {
            draft.settings.time_limit = parse_duration(&format!("{stated}s"))?;
            return Ok(());
        }
        let factor = [&limits["time_multiplier"], &limits["time_multipliers"]["ac_to_time_limit"]]
            .into_iter()
            .find_map(yaml::number);
        let factor = factor.unwrap_or(if self.is_legacy { 5.0 } else { 2.0 });
        let step = yaml::number(&limits["time_resolution"]).unwrap_or(1.0);
        let slowest = slowest_accepted(session, &draft.as_problem()?).unwrap_or(None);
        session.cancel.check()?;
        if let Some(slowest) = slowest {
            let steps = (slowest.as_secs_f64() * factor / step).ceil().max(1.0);
            draft.settings.time_limit = parse_duration(&format!("{}s", steps * step))?;
        }
        draft.note(Note::InferredTimeLimit { limit: draft.settings.time_limit, factor, slowest });
        Ok(())
    }
}

fn slowest_accepted(session: &Session, problem: &Problem) -> Result<Option<Duration>> {
    let (judge, cases, mut slowest) = (session.judge(problem)?, problem.cases()?.cases, None);
    let limits = Limits { cpu: LONGEST_RUN, ..problem.limits() };
    for submission in
        problem.submissions()?.iter().filter(|submission| submission.name.starts_with("accepted/"))
    {
        let Ok(Built::Program(program)) = session.build(problem, &submission.path, Profile::Judge)
        else {
            continue;
        };
        let work = |worker: &mut Worker, index: usize| {
            judge.run(worker, &program.first, &Test::load(problem, &cases[index])?.input, limits)
        };
        session.in_order(0..cases.len(), work, |_, _, run| {
            slowest = slowest.max(run.failure.is_none().then_some(run.execution.cpu));
            Ok(if run.failure.is_none() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
    }
    Ok(slowest)
}
