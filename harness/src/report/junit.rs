//! The report of `check` as JUnit XML, for CI. A problem is a test suite, and a case is a test.

use super::evidence;
use crate::base::text::escape::markup;
use crate::base::verdict::Verdict;
use crate::jobs::check::{CheckResult, ProblemResult};
use crate::judge::Cause;

struct TestCase {
    name: String,
    verdict: Verdict,
    seconds: f64,
    message: String,
    detail: String,
}

fn tests(problem: &ProblemResult) -> Vec<TestCase> {
    let cases = problem.cases.iter().map(|case| {
        let lines = case
            .evidence
            .iter()
            .flat_map(|evidence| evidence::lines(evidence))
            .map(|line| anstream::adapter::strip_str(&line).to_string());
        let detail = lines
            .chain(case.hints.iter().map(|hint| format!("hint: {hint}")))
            .collect::<Vec<_>>()
            .join("\n");
        let seconds = case.figures.map_or(0.0, |run| run.cpu.as_secs_f64());
        TestCase {
            name: case.name.clone(),
            verdict: case.verdict,
            seconds,
            message: case.cause.to_string(),
            detail,
        }
    });
    // A problem that never ran still has to show as failed.
    let whole_problem = problem.stopping_cause().map(Cause::to_string).map(|detail| {
        let name = if problem.verdict == Verdict::CompileError { "compile" } else { "problem" };
        TestCase {
            name: name.to_string(),
            verdict: problem.verdict,
            seconds: 0.0,
            message: detail.lines().next().unwrap_or_default().to_string(),
            detail,
        }
    });
    cases.chain(whole_problem).collect()
}

/// The name of the element that marks a test with this verdict. A passing test has none.
fn element(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "",
        Verdict::Unchecked => "skipped",
        Verdict::JudgeError => "error",
        _ => "failure",
    }
}

fn totals<'a>(tests: impl Iterator<Item = &'a TestCase> + Clone) -> String {
    let [failures, errors, skipped] = ["failure", "error", "skipped"]
        .map(|name| tests.clone().filter(|test| element(test.verdict) == name).count());
    let seconds = tests.clone().fold(0.0, |sum, test| sum + test.seconds);
    format!(
        r#"tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}" time="{seconds:.3}""#,
        tests.count()
    )
}

pub fn check(CheckResult { problems }: &CheckResult) -> String {
    let suites: Vec<Vec<TestCase>> = problems.iter().map(tests).collect();
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"harness\" {}>\n",
        totals(suites.iter().flatten())
    );
    for (problem, suite) in problems.iter().zip(&suites) {
        let class = markup(&problem.name);
        xml += &format!("  <testsuite name=\"{class}\" {}>\n", totals(suite.iter()));
        for TestCase { name, verdict, seconds, message, detail } in suite {
            xml += &format!(
                r#"    <testcase name="{}" classname="{class}" time="{seconds:.3}""#,
                markup(name)
            );
            xml += &match element(*verdict) {
                "" => "/>\n".to_string(),
                "skipped" => {
                    format!("><skipped message=\"{verdict}: {}\"/></testcase>\n", markup(message))
                }
                tag => format!(
                    "><{tag} type=\"{verdict}\" message=\"{verdict}: {}\">{}</{tag}></testcase>\n",
                    markup(message),
                    markup(detail)
                ),
            };
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
