//! Makes the cases that are kept as recipes.

use super::Session;
use crate::base::cache::{self, CacheFolder, Entry};
use crate::base::paths::shown;
use crate::judge::{Generator, Judge};
use crate::workspace::{Case, Recipe};
use anyhow::{Context, Result};

impl Session<'_> {
    /// `cases` with files in place of recipes. The files last as long as the entries.
    pub fn make_recipes(
        &self,
        judge: &Judge,
        mut cases: Vec<Case>,
    ) -> Result<(Vec<Case>, Vec<Entry>)> {
        let mut entries = Vec::new();
        if cases.iter().any(Case::is_recipe) {
            let generator =
                self.generator(judge.problem, self.workspace.signature(judge.problem)?)?;
            for case in cases.iter_mut().filter(|case| case.is_recipe()) {
                let entry = self
                    .make(judge, &generator, &Recipe::read(&case.input)?)
                    .with_context(|| shown(&case.input))?;
                case.input = entry.folder.join("input");
                let made = Some(entry.folder.join("answer")).filter(|answer| answer.exists());
                case.answers = case.answers.iter().cloned().chain(made).collect();
                entries.push(entry);
            }
        }
        Ok((cases, entries))
    }

    fn make(&self, judge: &Judge, generator: &Generator, recipe: &Recipe) -> Result<Entry> {
        let problem = judge.problem;
        let model = recipe
            .answer
            .as_ref()
            .map(|name| self.build_helper(problem, &problem.folder.join(name)))
            .transpose()?;
        let plan = generator.full_plan(recipe.size);
        let origin = match generator {
            Generator::Described(own) => {
                let finish = own.finish.as_ref().map(|program| &program.key);
                format!(
                    "{} {:?} {finish:?} {}",
                    own.description,
                    own.signature,
                    env!("CARGO_PKG_VERSION")
                )
            }
            Generator::Program(program, _) => program.key.clone(),
        };
        let files = format!(
            "{:?} {:?} {}",
            problem.settings.input_file, problem.settings.output_file, problem.settings.raw
        );
        let key = cache::key([
            &origin,
            &files,
            &format!("{plan:?} {}", recipe.seed),
            model.as_ref().map_or(&String::new(), |model| &model.key),
        ]);
        if let Some(entry) = self.workspace.cache.get(CacheFolder::CASES, &key) {
            return Ok(entry);
        }
        self.with_worker(|worker| {
            let input = generator.generate(worker, plan, recipe.seed)?.input;
            let answer =
                model.as_ref().map(|model| judge.answer(worker, model, &input)).transpose()?;
            let files: Vec<_> = [("input", &input)]
                .into_iter()
                .chain(answer.as_ref().map(|answer| ("answer", answer)))
                .collect();
            self.workspace.cache.put_files(CacheFolder::CASES, &key, &files)
        })
    }
}
