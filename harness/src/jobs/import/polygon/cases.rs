//! Imports a Polygon package's tests. Missing ones are made by its generators and main solution.

use super::{Package, elements, inside, program_name, text_of};
use crate::base::blob::Blob;
use crate::base::paths::{name_of, shown};
use crate::compile::Program;
use crate::judge::Worker;
use crate::session::Session;
use crate::workspace::{Draft, Group, Note, Problem};
use anyhow::{Context, Result, bail, ensure};
use roxmltree::Node;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

const MAX_TESTS: usize = 10_000;

struct PlannedTest<'a> {
    name: String,
    input: PathBuf,
    answer: PathBuf,
    /// The generator's name and arguments.
    command: Vec<&'a str>,
    /// The file that the generator writes, if it is not its standard output.
    from_file: Option<&'a str>,
}

impl<'a> Package<'a> {
    pub(super) fn add_cases(
        &self,
        session: &Session,
        testset: Node<'a, 'a>,
        draft: &mut Draft,
    ) -> Result<()> {
        let tests = self.plan(testset, draft)?;
        let problem = draft.as_problem()?;
        let generators = self.generators(session, &problem, &tests, draft)?;
        let needs_answers =
            tests.iter().any(|test| !test.answer.is_file()) && draft.settings.unsupported.is_none();
        let model =
            if needs_answers { self.model_solution(session, &problem, draft)? } else { None };
        let model = model
            .map(|model| anyhow::Ok((session.judge(&problem)?, model)))
            .transpose()
            .context("cannot make the missing answers")?;

        let work = |worker: &mut Worker, index: usize| -> Result<(Blob, Option<Blob>)> {
            let test = &tests[index];
            let input = if test.input.is_file() {
                Blob::open(&test.input)?
            } else {
                let printed = worker.generate(
                    &generators[test.command[0]],
                    &test.command[1..].iter().map(Into::into).collect::<Vec<_>>(),
                    None,
                )?;
                test.from_file.map_or(Ok(printed), |name| worker.written_file(name))?
            };
            let Some((judge, model)) = model.as_ref().filter(|_| !test.answer.is_file()) else {
                return Ok((input, Blob::open(&test.answer).ok()));
            };
            let answer = judge.answer(worker, model, &problem.cleaned(input.clone())?);
            Ok((input, Some(answer.with_context(|| format!("test {}", test.name))?)))
        };
        session.in_order(0..tests.len(), work, |_, index, (input, answer)| {
            draft.write(&format!("tests/{}.in", tests[index].name), input)?;
            if let Some(answer) = answer {
                draft.write(&format!("tests/{}.out", tests[index].name), answer)?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let made = tests.iter().filter(|test| !test.input.is_file()).count();
        if made > 0 {
            draft.note(Note::GeneratedCases(made));
        }
        Ok(())
    }

    /// Lists the tests, and adds their groups and samples to the settings.
    fn plan(&self, testset: Node<'a, 'a>, draft: &mut Draft) -> Result<Vec<PlannedTest<'a>>> {
        let listed = elements(testset, "tests/test");
        let total = text_of(testset, "test-count")
            .and_then(|count| count.parse().ok())
            .unwrap_or(0)
            .max(listed.len());
        ensure!(
            (1..=MAX_TESTS).contains(&total),
            "problem.xml lists {total} tests; from 1 to {MAX_TESTS} can be imported"
        );
        let path = |key: &str, default: &str, number: usize| {
            inside(self.root, &numbered(text_of(testset, key).unwrap_or(default), number))
        };
        let in_percent = testset.parent().is_some_and(|judging| {
            judging.attribute("treat-points-from-checker-as-percent") == Some("true")
        });
        draft.settings.full_score = in_percent.then_some(100.0);
        let mut tests = Vec::new();
        for number in 1..=total {
            let name = format!("{number:02}");
            let attribute = |key: &str| listed.get(number - 1).and_then(|test| test.attribute(key));
            if attribute("points").or(attribute("group")).is_some() {
                draft.leave_out(
                    "scoring (points and groups)",
                    Some("each case passes or fails, and AC needs all of them"),
                );
            }
            let validator_args = attribute("group").map(|group| {
                ["--testset", testset.attribute("name").unwrap_or("tests"), "--group", group]
                    .map(str::to_string)
                    .to_vec()
            });
            let points = attribute("points").and_then(|points| points.parse().ok());
            let full_score =
                points.filter(|points: &f64| points.is_finite() && *points >= 0.0 && !in_percent);
            draft
                .settings
                .add_group(name.clone(), Group { validator_args, full_score, ..Group::default() });
            if attribute("sample") == Some("true") {
                draft.settings.samples.push(name.clone());
            }
            tests.push(PlannedTest {
                name,
                input: path("input-path-pattern", "tests/%02d", number)?,
                answer: path("answer-path-pattern", "tests/%02d.a", number)?,
                command: words(attribute("cmd").unwrap_or_default()),
                from_file: attribute("from-file"),
            });
        }
        Ok(tests)
    }

    /// Builds the generators of the missing tests, and returns them by name.
    fn generators(
        &self,
        session: &Session,
        problem: &Problem,
        tests: &[PlannedTest<'a>],
        draft: &Draft,
    ) -> Result<HashMap<&'a str, Program>> {
        let mut generators = HashMap::new();
        for test in tests.iter().filter(|test| !test.input.is_file()) {
            let name = *test
                .command
                .first()
                .with_context(|| format!("test {} is missing, and has no generator", test.name))?;
            if !generators.contains_key(name) {
                let generator = self
                    .generator(session, problem, name, draft)
                    .with_context(|| format!("cannot make test {}", test.name))?;
                generators.insert(name, generator);
            }
        }
        Ok(generators)
    }

    fn generator(
        &self,
        session: &Session,
        problem: &Problem,
        name: &str,
        draft: &Draft,
    ) -> Result<Program> {
        for executable in elements(self.problem, "files/executables/executable") {
            let has_name = |file: &PathBuf| file.file_stem().is_some_and(|stem| stem == name);
            let Some(mut file) = self.source(executable)?.filter(has_name) else { continue };
            if program_name(executable, &file) != name_of(&file) {
                let copy = draft.working_folder().join(program_name(executable, &file));
                std::fs::create_dir_all(draft.working_folder())?;
                std::fs::copy(&file, &copy)?;
                file = copy;
            }
            return session.build_helper(problem, &file);
        }
        bail!("the package has no generator `{name}`")
    }

    /// The main solution or, if that cannot be built here, an accepted one that can.
    fn model_solution(
        &self,
        session: &Session,
        problem: &Problem,
        draft: &mut Draft,
    ) -> Result<Option<Program>> {
        let mut solutions = elements(self.problem, "assets/solutions/solution");
        solutions.retain(|solution| matches!(solution.attribute("tag"), Some("main" | "accepted")));
        solutions.sort_by_key(|solution| solution.attribute("tag") != Some("main"));
        let has_main =
            solutions.first().is_some_and(|first| first.attribute("tag") == Some("main"));
        let mut reason = (!has_main).then(|| "the package has no main solution".to_string());
        for solution in solutions {
            let Some(file) = self.source(solution)? else { continue };
            let name = self.submission_name(solution, &file);
            match session.build_helper(problem, &problem.folder.join("submissions").join(&name)) {
                Ok(program) => {
                    if let Some(reason) = reason {
                        draft.note(Note::AnswersFrom { reason, stand_in: Some(name) });
                    }
                    return Ok(Some(program));
                }
                Err(error) => {
                    session.cancel.check()?;
                    let message =
                        format!("{error:#}").replace(&format!("{}/", shown(&problem.folder)), "");
                    reason.get_or_insert(message.lines().next().unwrap_or_default().to_string());
                }
            }
        }
        draft.note(Note::AnswersFrom { reason: reason.unwrap_or_default(), stand_in: None });
        Ok(None)
    }
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> String {
    let parts =
        pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
    parts.map_or(pattern.to_string(), |(before, (width, after))| {
        format!("{before}{number:00$}{after}", width.parse().unwrap_or(0usize).min(20))
    })
}

/// The words of a command, up to any redirection. Text in quotes is one word.
fn words(command: &str) -> Vec<&str> {
    let pieces = command.split('"').enumerate();
    pieces
        .flat_map(
            |(index, piece)| {
                if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
            },
        )
        .take_while(|word| *word != ">")
        .collect()
}
