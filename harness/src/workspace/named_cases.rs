//! The cases of a problem that a name means.

use super::{Case, Problem};
use crate::base::paths::shown;
use crate::base::text::escape::shell_word;
use crate::base::text::suggestion;
use anyhow::{Result, ensure};

impl Problem {
    /// Those of `cases` that go by one of these names, which may be of folders.
    pub fn cases_named(&self, mut cases: Vec<Case>, names: &[String]) -> Result<Vec<Case>> {
        ensure!(
            !cases.is_empty() || self.loose.is_none(),
            "there are no cases for it\n  help: put 1.in and 1.out beside it, or in test/ or tests/; \
             one that is named for another source is that source's"
        );
        ensure!(
            !cases.is_empty() || !self.is_interactive(),
            "there are no cases\n  help: put what the interactor is to read, such as the hidden number, in {}",
            shown(&self.input_path("1"))
        );
        ensure!(
            !cases.is_empty(),
            "there are no cases\n  help: add one by putting 1.in and 1.out in {}, or with `harness \
         add {}`",
            shown(&self.tests_folder()),
            shell_word(&self.name)
        );
        let is_meant = |case: &Case, name: &String| {
            let name = name.trim_end_matches('/');
            case.name == name
                || (name == "sample" && self.is_sample(case))
                || case.name.starts_with(&format!("{name}/"))
                || (name.contains('.') && case.input.ends_with(name))
        };
        for name in names {
            let help = || {
                suggestion(
                    name,
                    cases.iter().map(|case| case.name.as_str()),
                    &format!("the first is `{}`", cases[0].name),
                )
            };
            ensure!(
                cases.iter().any(|case| is_meant(case, name)),
                "there is no case named `{name}`\n  help: {}",
                help()
            );
        }
        cases.retain(|case| names.is_empty() || names.iter().any(|name| is_meant(case, name)));
        Ok(cases)
    }

    pub fn only_case(&self, name: &String) -> Result<Case> {
        let mut cases = self.cases_named(self.cases()?.cases, std::slice::from_ref(name))?;
        ensure!(
            cases.len() == 1,
            "`{name}` names {} cases\n  help: name one, such as `{}`",
            cases.len(),
            cases[0].name
        );
        Ok(cases.remove(0))
    }

    /// Whether `settings.samples` lists the case.
    pub fn is_sample(&self, case: &Case) -> bool {
        self.settings.samples.contains(&case.name)
    }

    /// The cases that are named as samples, or else the first.
    pub fn samples(&self) -> Result<Vec<Case>> {
        // An interactor's input is its secret.
        if self.program("interactor").is_some() {
            return Ok(Vec::new());
        }
        let mut cases = self.cases()?.cases;
        cases.retain(|case| !case.is_recipe());
        let is_sample = |case: &Case| {
            self.is_sample(case)
                || ["sample", "example"].iter().any(|word| case.name.to_lowercase().contains(word))
        };
        if cases.iter().any(is_sample) {
            cases.retain(is_sample);
        } else {
            cases.truncate(1);
        }
        Ok(cases)
    }
}
