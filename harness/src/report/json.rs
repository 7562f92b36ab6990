//! JSON for scripts. Fields are only ever added.

use crate::check::{CaseResult, ProblemResult};
use crate::paths::shown;
use crate::process::Execution;
use serde_json::{Value, json};
use std::time::Duration;

/// One line with `fields` after the schema's version.
pub fn document(fields: Value) -> String {
    format!("{}\n", merged(json!({"schema": 1}), fields))
}

pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

/// All zero for a case that was not run.
pub fn figures(execution: Option<Execution>) -> Value {
    let (cpu, wall, memory) =
        execution.map(|run| (run.cpu, run.wall, run.memory)).unwrap_or_default();
    json!({"cpu_ms": milliseconds(cpu), "wall_ms": milliseconds(wall), "memory_kib": memory.kib()})
}

/// Cases become text one at a time: as one tree, ten thousand would take many times their size.
pub fn check(problems: &[ProblemResult]) -> String {
    let problem = |problem: &ProblemResult| {
        let message = problem
            .first_failure()
            .filter(|_| problem.message.is_empty())
            .map_or(&problem.message, |case| &case.message);
        let head = json!({
            "name": problem.name,
            "verdict": problem.verdict.code(),
            "title": problem.title,
            "message": message,
            "warnings": problem.warnings,
        });
        let cases: Vec<String> =
            problem.cases.iter().map(|result| case(result).to_string()).collect();
        format!(
            "{},\"cases\":[{}]}}",
            head.to_string().strip_suffix('}').unwrap_or_default(),
            cases.join(",")
        )
    };
    format!(
        "{{\"schema\":1,\"problems\":[{}]}}\n",
        problems.iter().map(problem).collect::<Vec<_>>().join(",")
    )
}

fn case(case: &CaseResult) -> Value {
    let mut object =
        merged(json!({"name": case.name, "verdict": case.verdict.code()}), figures(case.execution));
    (object["message"], object["hints"]) = (json!(case.message), json!(case.hints));
    let Some(evidence) = &case.evidence else { return object };
    let text = |lines: &[String]| (!lines.is_empty()).then(|| json!(lines.join("\n")));
    let extras = [
        ("test", evidence.test.map(|(number, _)| json!(number))),
        (
            "output",
            evidence
                .found
                .as_ref()
                .filter(|_| evidence.expected.is_none())
                .and_then(|found| text(&found.lines)),
        ),
        ("output_file", evidence.output_path.as_deref().map(|path| json!(shown(path)))),
        ("printed", evidence.printed.as_ref().and_then(|printed| text(&printed.lines))),
        ("stderr", text(&evidence.stderr)),
    ];
    merged(object, extras.into_iter().filter_map(|(key, value)| Some((key, value?))).collect())
}
