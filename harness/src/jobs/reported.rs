//! Turns the failures in a judge's report into cases.
//!
//! A text that the judge has cut is never saved as it stands. If the input is a number of tests and
//! then the tests, those that are whole become a case.

use super::describe::{describe, statement_of};
use crate::base::blob::Blob;
use crate::base::json;
use crate::base::verdict::Verdict;
use crate::description::{Description, Invalid};
use crate::leetcode::{self, Signature, Value, normalised, parse_values};
use crate::page::{Excerpt, Failure, Place};
use crate::process::Cancelled;
use crate::session::{Session, Trust, TrustedPaths};
use crate::workspace::Problem;
use anyhow::{Result, ensure};
use serde::Serialize;
use std::path::{Path, PathBuf};

const CASE_PREFIX: &str = "judge-";
/// No judge shows more lines of an input that it has cut.
const MAX_CUT_LINES: usize = 1000;
/// A larger case is not read to look for repeats, or to see how answers are laid out.
const LARGEST_CASE: u64 = 1 << 22;

/// What became of one failure. These fields are its JSON.
#[derive(Serialize)]
pub struct AddedFailure {
    /// The judge's number for it.
    pub number: Option<usize>,
    /// Which of the input's tests failed, if that can be known. It counts from 1.
    pub failed_test: Option<usize>,
    pub cases: Vec<ReportedCase>,
    /// Why there is no case.
    pub skipped: Option<Unusable>,
}

#[derive(Serialize)]
pub struct ReportedCase {
    pub name: String,
    #[serde(rename = "new")]
    pub is_new: bool,
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub part: Part,
    #[serde(skip)]
    pub input: String,
    #[serde(skip)]
    pub answer: Option<String>,
    /// The program that gave the answer, if the report did not.
    #[serde(serialize_with = "json::plain")]
    pub answered_by: Option<PathBuf>,
    /// Why the programs that were tried gave no answer.
    #[serde(skip)]
    pub errors: Vec<anyhow::Error>,
    /// A case that has the same input, and an answer that is not the judge's.
    #[serde(skip)]
    pub contradicted: Option<PathBuf>,
    /// How the input breaks the problem's description, if it does. It is saved all the same.
    #[serde(skip)]
    pub invalid: Option<Invalid>,
}

/// Which part of the judge's input a case is.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    All,
    /// So many tests from its start.
    FirstTests(usize),
    FailedTest,
}

/// Why a failure gives no case.
pub enum Unusable {
    Ambiguous,
    NoInput,
    /// The input is cut, and nothing tells where a test of it ends.
    Cut,
    /// The input is cut inside its first test.
    NoWholeTest,
    /// The input is a function's arguments, and the problem has no function.
    NoFunction,
    /// Holds the reason why the input does not fit the function's signature.
    WrongArguments(String),
}

/// An input that is to be saved, with the judge's answer to it.
struct Piece {
    part: Part,
    input: String,
    answer: Option<String>,
}

/// What the problem says about the shape of its inputs and answers.
struct Format<'a> {
    signature: Option<&'a Signature>,
    description: Option<&'a Description>,
    /// The answers of the samples that have several tests, each with its number of tests.
    samples: Vec<(usize, String)>,
    /// The statement says that each test has one line of output.
    states_one_line: bool,
}

pub fn add_failures(
    session: &Session,
    problem: &Problem,
    failures: &[Failure],
) -> Result<Vec<AddedFailure>> {
    ensure!(
        !problem.is_interactive(),
        "{} is interactive, so a judge's report cannot become a case\n  help: add the \
         interactor's input with `add --input`",
        problem.name
    );
    let signature = session.workspace.signature(problem)?;
    let derived = || describe(problem, signature.as_ref()).ok()?.described();
    let described = problem.settings.input.clone().or_else(derived);
    let statement = statement_of(problem, signature.is_some()).unwrap_or(None);
    let format = Format {
        signature: signature.as_ref(),
        description: described.as_deref(),
        samples: answers_to_several_tests(problem)?,
        states_one_line: statement.is_some_and(|page| page.answer_length("2") == Some(2)),
    };
    let mut added = Vec::new();
    for failure in failures {
        let failed_test = format.failed_test(failure);
        let (pieces, skipped) = match format.pieces(failure, failed_test) {
            Ok(pieces) => (pieces, None),
            Err(reason) => (Vec::new(), Some(reason)),
        };
        let save = |piece| add_piece(session, problem, signature.as_ref(), piece);
        let cases = pieces.into_iter().map(save).collect::<Result<_>>()?;
        added.push(AddedFailure { number: failure.number, failed_test, cases, skipped });
    }
    Ok(added)
}

fn answers_to_several_tests(problem: &Problem) -> Result<Vec<(usize, String)>> {
    let mut answers = Vec::new();
    for case in problem.samples()? {
        if let Some(input) = small_text(problem, &case.input)
            && let Some(answer) = case.answers.first().and_then(|path| small_text(problem, path))
            && let Some(count) = input.lines().next().and_then(test_count).filter(|&n| n > 1)
        {
            answers.push((count, answer));
        }
    }
    Ok(answers)
}

fn small_text(problem: &Problem, path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.len() <= LARGEST_CASE)?;
    problem.read(path).ok()?.to_text().ok()
}

fn test_count(line: &str) -> Option<usize> {
    line.trim().parse().ok()
}

fn filled_lines(excerpt: &Excerpt) -> Vec<&str> {
    excerpt.whole_lines.iter().map(String::as_str).filter(|line| !line.is_empty()).collect()
}

fn joined(lines: &[impl AsRef<str>]) -> String {
    lines.iter().map(|line| format!("{}\n", line.as_ref().trim_matches('\n'))).collect()
}

/// An input that holds these tests.
fn input_of(tests: &[String]) -> String {
    format!("{}\n{}", tests.len(), joined(tests))
}

impl Format<'_> {
    /// The number of tests that the input announces, if the problem's inputs hold several.
    fn count(&self, input: &Excerpt) -> Option<usize> {
        self.description
            .filter(|description| description.has_tests() && self.signature.is_none())?;
        test_count(input.whole_lines.first()?)
    }

    fn fits(&self, input: &str) -> Option<bool> {
        Some(self.description?.read(&input.into(), None).is_ok_and(|reading| reading.is_ok()))
    }

    /// The whole lines of the judge's answer, if each answers one test.
    fn answer_lines<'f>(&self, failure: &'f Failure) -> Option<Vec<&'f str>> {
        let count = self.count(&failure.input)?;
        let answer = failure.answer.as_ref()?;
        let lines = filled_lines(answer);
        let agrees = |(count, answer): &(usize, String)| answer.trim().lines().count() == *count;
        let is_known = self.states_one_line || !self.samples.is_empty() || !answer.is_cut;
        let adds_up = if answer.is_cut { lines.len() < count } else { lines.len() == count };
        (is_known && adds_up && self.samples.iter().all(agrees)).then_some(lines)
    }

    fn failed_test(&self, failure: &Failure) -> Option<usize> {
        let test = match failure.place? {
            Place::Test(test) => return Some(test),
            Place::Line(line) => self.answer_lines(failure).map(|_| line)?,
            Place::Token(token) => {
                let lines = self.answer_lines(failure)?;
                let width = |line: &str| line.split_whitespace().count();
                let mut tests = (1..).zip(&lines).flat_map(|(test, line)| vec![test; width(line)]);
                // Beyond the lines that are shown, only answers of one width can be counted.
                let samples = self.samples.iter().flat_map(|(_, answer)| answer.trim().lines());
                let mut widths = lines.iter().copied().chain(samples).map(width);
                let common = widths.next().filter(|&first| widths.all(|other| other == first));
                let by_width = common.filter(|_| lines.len() > 1).map(|each| token.div_ceil(each));
                tests.nth(token.checked_sub(1)?).or(by_width)?
            }
        };
        (1..=self.count(&failure.input)?).contains(&test).then_some(test)
    }

    /// The input, if it is whole. The description knows better than the look of its dots.
    fn whole_input(&self, input: &Excerpt) -> Option<String> {
        let has_dots = |text: &String| text.ends_with("...\n");
        match input.whole() {
            Some(text) => {
                Some(text).filter(|text| !has_dots(text) || self.fits(text) != Some(false))
            }
            None => input.perhaps_whole.clone().filter(|text| self.fits(text) == Some(true)),
        }
    }

    /// The tests at the start of a cut input that are whole.
    fn whole_tests(&self, input: &Excerpt) -> Vec<String> {
        let mut tests: Vec<String> = Vec::new();
        let mut test = String::new();
        // A last line of dots that looked like a row, in an input that proved to be cut, is none.
        let length = input.whole_lines.len() - usize::from(!input.is_cut);
        for line in input.whole_lines.iter().take(length.min(MAX_CUT_LINES)).skip(1) {
            test += &format!("{line}\n");
            if self.fits(&format!("1\n{test}")) == Some(true) {
                tests.push(std::mem::take(&mut test));
            }
        }
        tests
    }

    /// The cases that a failure gives, the smallest first.
    fn pieces(&self, failure: &Failure, failed: Option<usize>) -> Result<Vec<Piece>, Unusable> {
        if failure.is_ambiguous {
            return Err(Unusable::Ambiguous);
        }
        let answer = failure.answer.as_ref().and_then(Excerpt::whole);
        if let Some(signature) = self.signature {
            return call(signature, &failure.input, answer).map(|piece| vec![piece]);
        } else if failure.are_values {
            return Err(Unusable::NoFunction);
        }
        let whole = self.whole_input(&failure.input);
        let mut tests = match (&whole, self.count(&failure.input)) {
            (Some(input), _) if input.is_empty() => return Err(Unusable::NoInput),
            (Some(input), _) => self
                .description
                .and_then(|description| description.split_tests(&input.as_str().into()))
                .unwrap_or_default(),
            (None, Some(count)) => {
                self.whole_tests(&failure.input).into_iter().take(count).collect()
            }
            (None, None) => return Err(Unusable::Cut),
        };
        let lines = self.answer_lines(failure).unwrap_or_default();
        let mut pieces = Vec::new();
        if let Some(at) = failed.and_then(|test| test.checked_sub(1))
            && let Some(test) = tests.get(at..=at)
            && tests.len() > 1
            && self.fits(&input_of(test)) == Some(true)
        {
            let answer = lines.get(at..=at).map(joined);
            pieces.push(Piece { part: Part::FailedTest, input: input_of(test), answer });
        }
        if let Some(input) = whole.filter(|_| answer.is_some() || lines.is_empty()) {
            pieces.push(Piece { part: Part::All, input, answer });
            return Ok(pieces);
        }
        // The judge's answer to fewer tests is worth more than more tests without it.
        if !lines.is_empty() {
            tests.truncate(lines.len());
        }
        let input = input_of(&tests);
        if !tests.is_empty() && self.fits(&input) == Some(true) {
            let answer = lines.get(..tests.len()).map(joined);
            pieces.push(Piece { part: Part::FirstTests(tests.len()), input, answer });
        }
        if pieces.is_empty() { Err(Unusable::NoWholeTest) } else { Ok(pieces) }
    }
}

/// The case of a problem in LeetCode's style.
fn call(signature: &Signature, input: &Excerpt, answer: Option<String>) -> Result<Piece, Unusable> {
    let input = input.whole().ok_or(Unusable::Cut)?;
    signature.arguments(&input).map_err(|error| Unusable::WrongArguments(format!("{error:#}")))?;
    // Of a function that shortens a list in place, the panel shows the list and not its length.
    let with_length = |answer: &str| match &parse_values(answer).ok()?[..] {
        [(_, Value::List(items))] => Some(format!("{}, {answer}", items.len())),
        _ => None,
    };
    let forms = [answer.clone(), answer.as_deref().and_then(with_length)];
    let answer = forms.into_iter().flatten().find(|form| signature.answer(form).is_ok());
    Ok(Piece { part: Part::All, input, answer })
}

/// Saves a piece, unless a case has its input and its answer already.
fn add_piece(
    session: &Session,
    problem: &Problem,
    signature: Option<&Signature>,
    Piece { part, input, answer }: Piece,
) -> Result<ReportedCase> {
    let mut case = ReportedCase {
        name: String::new(),
        is_new: false,
        path: PathBuf::new(),
        part,
        input,
        answer,
        answered_by: None,
        errors: Vec::new(),
        contradicted: None,
        invalid: None,
    };
    if case.answer.is_none() {
        ask_trusted_programs(session, problem, &mut case)?;
    }
    let plain_answer = |text: &str| match signature.map(|signature| signature.answer(text)) {
        Some(Ok(values)) => leetcode::lines(&values),
        _ => normalised(text, None),
    };
    let wanted = normalised(&case.input, signature);
    for known in problem.cases()?.cases {
        let input = small_text(problem, &known.input);
        if input.is_none_or(|input| normalised(&input, signature) != wanted) {
            continue;
        }
        let answer = known.answers.first().and_then(|path| small_text(problem, path));
        let [old, new] = [&answer, &case.answer].map(|text| text.as_deref().map(plain_answer));
        if new.is_none() || old == new {
            return Ok(ReportedCase { name: known.name, path: known.input, answer, ..case });
        } else if old.is_some() && !problem.settings.several_answers {
            case.contradicted = known.answers.first().cloned();
        }
    }
    let answer = case.answer.as_deref().map(Blob::from);
    let input = case.input.as_str().into();
    if let Some(description) = problem.description_of_cases() {
        case.invalid = description.validate(&input, signature).unwrap_or(None);
    }
    let name = problem.writer().add_numbered_case(CASE_PREFIX, &input, answer.as_ref())?;
    Ok(ReportedCase { path: problem.input_path(&name), name, is_new: true, ..case })
}

/// Takes the answer from the brute force, or else from the reference or an accepted submission.
fn ask_trusted_programs(
    session: &Session,
    problem: &Problem,
    case: &mut ReportedCase,
) -> Result<()> {
    let paths = TrustedPaths::written(session.workspace, problem);
    let accepted = problem.submissions()?.into_iter().filter(|submission| {
        let allows = |verdict: &Verdict| {
            submission.expectation.as_ref().is_none_or(|expectation| expectation.allows(*verdict))
        };
        !Verdict::ALL.iter().any(|verdict| verdict.is_failure() && allows(verdict))
    });
    let accepted: Vec<PathBuf> = accepted.map(|submission| submission.path).collect();
    let accepted = accepted.iter().map(|path| (path.as_path(), Trust::Reference));
    for (path, trust) in paths.all().chain(accepted) {
        match trusted_answer(session, problem, (path, trust), &case.input) {
            Ok(answer) => {
                case.answer = Some(answer);
                case.answered_by = Some(path.to_path_buf());
                break;
            }
            Err(error) if error.is::<Cancelled>() => return Err(error),
            Err(error) => case.errors.push(error),
        }
    }
    Ok(())
}

fn trusted_answer(
    session: &Session,
    problem: &Problem,
    (path, trust): (&Path, Trust),
    input: &str,
) -> Result<String> {
    let judge = session.judge(problem)?;
    Ok(session.trusted(&judge, path, trust)?.answer(session, &judge, &input.into())?.to_text()?)
}
