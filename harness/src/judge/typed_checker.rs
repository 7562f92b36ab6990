//! A checker in LeetCode's style: a function of the case's arguments, the result and perhaps the answer.

use super::worker::Conditions;
use super::{Cause, Decision, Ruling, Test, Worker};
use crate::base::blob::Blob;
use crate::base::paths::{name_of, shown};
use crate::compile::Program;
use crate::leetcode::{self, Signature, Type, Value};
use crate::workspace::Settings;
use anyhow::{Context, Result, bail, ensure};

impl Worker {
    /// `signature` is the solution's.
    pub(super) fn consult_typed(
        &mut self,
        checker: &Program,
        signature: Option<&Signature>,
        settings: &Settings,
        test: &Test,
        output: &Blob,
    ) -> Result<Cause> {
        let path = shown(&checker.source.path);
        let (Some(solved @ Signature::Function(_)), Some(own @ Signature::Function(check))) =
            (signature, checker.source.signature())
        else {
            bail!(
                "{path} takes typed arguments, which only a LeetCode function has\n  help: give it \
                 a `main` that uses `solutions::Checker`"
            )
        };
        let mut values = solved.arguments(&leetcode::text_of(&test.input)?)?;
        let more = check.parameters.len().saturating_sub(values.len());
        ensure!(
            matches!(more, 1 | 2) && matches!(check.returns, Type::Bool | Type::Text),
            "`{}` in {path} must take the solution's arguments, then its result, and perhaps the \
             answer, and return a bool or a String",
            check.name
        );
        values.push(result_in(solved, output)?);
        if more == 2 {
            let Some(answer) = test.cleaned_answer()? else { return Ok(Cause::CheckerNeedsAnswer) };
            let answer = result_in(solved, answer);
            values.push(answer.with_context(|| format!("the answer of case `{}`", test.name))?);
        }
        own.check(&values).with_context(|| format!("cannot call `{}` in {path}", check.name))?;

        let conditions = Conditions { settings, limits: settings.checker_limits(), patience: 1.0 };
        let run = self.solve(checker, conditions, &leetcode::lines(&values).into(), None)?;
        let (decision, said) = match run.failure {
            Some(cause) => (Decision::Failed(cause), String::new()),
            None => match result_in(own, &run.output)? {
                Value::Text(fault) if !fault.is_empty() => (Decision::Rejects, fault),
                Value::Bool(false) => (Decision::Rejects, String::new()),
                _ => (Decision::Accepts, String::new()),
            },
        };
        Ok(Cause::Ruled(Box::new(Ruling {
            program: name_of(&checker.source.path),
            said,
            decision,
        })))
    }
}

/// Of a length and a list, that is the judged part of the list.
fn result_in(signature: &Signature, text: &Blob) -> Result<Value> {
    let mut value = signature.answer(&leetcode::text_of(text)?)?.pop().unwrap_or(Value::Null);
    if let Value::List(items) = &mut value {
        items.retain(|item| *item != Value::Blank);
    }
    Ok(value)
}
