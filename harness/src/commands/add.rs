//! `add`: one case, or the examples of a statement.

use super::{CASE_LIMIT, Context, Output, Status, read_argument, read_pasted};
use crate::blob::Blob;
use crate::leetcode::{self, Signature};
use crate::paths::{is_litter, shown};
use crate::session::Session;
use crate::statement;
use crate::text::escape::brief;
use crate::text::{clean, count};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context as _, Result, ensure};
use clap::Args;
use serde_json::json;
use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

const MAX_EXAMPLES: usize = 200;
/// A case larger than this is no example, so it need not be read to rule out a repeat.
const LARGEST_EXAMPLE: u64 = 1 << 20;

#[derive(Args)]
pub struct Arguments {
    /// The problem; it may be left out inside its folder
    #[arg(value_name = "PROBLEM")]
    problem: Option<String>,
    /// The case's name [default: the first free number]
    #[arg(long)]
    name: Option<String>,
    /// The file with the input; - is stdin [default: ask at the terminal]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file with the answer; - is stdin
    #[arg(long, value_name = "FILE", requires = "input")]
    answer: Option<PathBuf>,
    /// Take the answer from brute.rs
    #[arg(long, conflicts_with = "answer")]
    brute: bool,
    /// Take every example from this pasted statement; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "input", "answer", "brute"])]
    examples: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let workspace = Workspace::find()?;
        let problem = workspace.select_one(self.problem.as_deref())?;
        if let Some(path) = &self.examples {
            let text = clean::text(read_pasted(path)?)?.to_text()?;
            return context.with_session(&workspace, None, |session| {
                self.add_examples(context, &problem, session.signature(&problem)?, &text)
            });
        }
        let name = self.name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name));
        let is_fit = |name: &str| {
            name.split('/').all(|part| {
                !part.is_empty() && !is_litter(part) && !part.contains(char::is_control)
            })
        };
        ensure!(
            name.is_none_or(is_fit),
            "`{}` cannot name a case\n  help: use a name such as `edge` or `large/1`",
            brief(name.unwrap_or_default(), 60)
        );
        let (input, mut answer) = self.read(context, &problem)?;
        context.interrupt.defer();
        if self.brute {
            answer = Some(context.with_session(&workspace, None, |session| {
                brute_answer(session, &problem, &input)
            })?);
        }
        let names = name
            .map(str::to_string)
            .into_iter()
            .chain((1..).map(|number| number.to_string()).take_while(|_| name.is_none()));
        let name =
            problem.writer().add_case(names, &input, answer.as_ref())?.with_context(|| {
                format!("{} already has a case of that name, which is left as it is", problem.name)
            })?;
        let path = shown(&problem.tests_folder().join(format!("{name}.in")));
        if let Some(description) = &problem.settings.input {
            let signature = context
                .with_session(&workspace, None, |session| session.signature(&problem))
                .unwrap_or(None);
            let invalid =
                description.validate(&input.to_text()?, signature.as_ref()).unwrap_or(None);
            invalid.iter().for_each(|invalid| {
                context
                    .console
                    .warn(format!("{path} does not fit the input description: {invalid}"))
            });
        }
        let sentence = format!(
            "Added {path}{}",
            if answer.is_some() {
                " and its answer."
            } else {
                " with no answer, so it will be UNCHECKED."
            }
        );
        Ok(context.tell(&self.output, &sentence, json!({"problem": problem.name, "added": [name]})))
    }

    fn read(&self, context: &Context, problem: &Problem) -> Result<(Blob, Option<Blob>)> {
        let (stdin, read) =
            (Path::new("-"), |path: &Path| problem.cleaned(read_argument(path, CASE_LIMIT)?));
        if let Some(input) = &self.input {
            ensure!(
                input != stdin || self.answer.as_deref() != Some(stdin),
                "only one of --input and --answer can be `-`"
            );
            return Ok((read(input)?, self.answer.as_deref().map(read).transpose()?));
        }
        ensure!(
            std::io::stdin().is_terminal(),
            "there is no terminal to ask at\n  help: name the files with --input and --answer, \
             where `-` is stdin"
        );
        let ask = |what: &str| {
            context.console.aside(format!("{what}, then Ctrl-D on a line of its own:"));
            read(stdin)
        };
        let input = ask("Type or paste the input")?;
        ensure!(!input.is_empty(), "nothing was typed, so no case is added");
        let answer = (!self.brute).then(|| ask("The answer, if you know it")).transpose()?;
        Ok((input, answer.filter(|answer| !answer.is_empty())))
    }

    fn add_examples(
        &self,
        context: &Context,
        problem: &Problem,
        signature: Option<Signature>,
        text: &str,
    ) -> Result<Status> {
        let examples = statement::find(text, signature.is_some());
        examples
            .skipped
            .iter()
            .take(10)
            .for_each(|reason| context.console.warn(format!("skipped an example: {reason}")));
        ensure!(
            !examples.found.is_empty(),
            "found no example in that text\n  help: an example is `Input: ...` and `Output: ...`, \
             or blocks under `Sample Input` and `Sample Output`"
        );
        ensure!(
            examples.found.len() <= MAX_EXAMPLES,
            "that text has over {MAX_EXAMPLES} examples, the limit"
        );
        let essence =
            |input: &str| match signature.as_ref().map(|signature| signature.arguments(input)) {
                Some(Ok(arguments)) => leetcode::lines(&arguments),
                _ => input.split_whitespace().collect::<Vec<_>>().join(" "),
            };
        let mut known = HashSet::new();
        for case in
            problem.cases()?.cases.iter().filter(|case| {
                case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_EXAMPLE)
            })
        {
            known.insert(essence(&problem.read(&case.input)?.to_text()?));
        }
        let (mut added, mut preview) = (Vec::new(), String::new());
        for example in examples.found.iter().filter(|example| known.insert(essence(&example.input)))
        {
            let names = (1..).map(|number| format!("example-{number}"));
            // A page does not always show where an example ends, so the user gets to see it.
            preview += &format!(
                "\n  {}  →  {}",
                brief(example.input.trim_end(), 40),
                brief(example.answer.trim_end(), 60)
            );
            added.extend(problem.writer().add_case(
                names,
                &example.input.as_str().into(),
                Some(&example.answer.as_str().into()),
            )?);
        }
        let repeats = examples.found.len() - added.len();
        let mut sentence = format!(
            "Added {} to {}",
            count(added.len(), "example"),
            shown(&problem.tests_folder())
        );
        sentence +=
            &if repeats > 0 { format!("; {repeats} already there.") } else { ".".to_string() };
        sentence += &preview;
        if examples.allows_any_order && problem.writer().set_compare_flag("any_order")? {
            sentence += "\nThe statement seems to allow any order, so problem.toml now has \
                         `any_order = true`.";
        }
        Ok(context.tell(
            &self.output,
            &sentence,
            json!({
                "problem": problem.name,
                "added": added,
                "already_there": repeats,
                "skipped": examples.skipped,
            }),
        ))
    }
}

fn brute_answer(session: &Session, problem: &Problem, input: &Blob) -> Result<Blob> {
    let brute = session
        .helper(problem, "brute")?
        .with_context(|| format!("there is no {}", shown(&problem.folder.join("brute.rs"))))?;
    let judge = session.judge(problem)?;
    session.with_worker(|worker| judge.answer(worker, &brute, input))
}
