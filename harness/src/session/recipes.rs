//! Makes the cases that are kept as recipes.

use super::Session;
use crate::base::cache::{self, CacheFolder, Entry};
use crate::base::paths::shown;
use crate::compile::Program;
use crate::description::Plan;
use crate::judge::{Generator, Judge};
use crate::workspace::{Case, Problem, Recipe};
use anyhow::{Context, Result};

impl Session<'_> {
    /// Returns `cases` with files in place of recipes. The files last as long as the entries.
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
                    .make_recipe(judge, &generator, &Recipe::read(&case.input)?)
                    .with_context(|| shown(&case.input))?;
                case.input = entry.folder.join("input");
                let made = Some(entry.folder.join("answer")).filter(|answer| answer.exists());
                case.answers = case.answers.iter().cloned().chain(made).collect();
                entries.push(entry);
            }
        }
        Ok((cases, entries))
    }

    /// The cache entry with the recipe's input, and its answer if the recipe names a solution.
    fn make_recipe(&self, judge: &Judge, generator: &Generator, recipe: &Recipe) -> Result<Entry> {
        let problem = judge.problem;
        let solution = recipe
            .answer
            .as_ref()
            .map(|name| self.build_helper(problem, &problem.folder.join(name)))
            .transpose()?;
        let plan = generator.full_plan(recipe.size);
        let key = cache_key(problem, generator, plan, recipe.seed, solution.as_ref());
        if let Some(entry) = self.workspace.cache.get(CacheFolder::CASES, &key) {
            return Ok(entry);
        }
        self.with_worker(|worker| {
            let input = generator.generate(worker, plan, recipe.seed)?.input;
            let answer = solution
                .as_ref()
                .map(|solution| judge.answer(worker, solution, &input))
                .transpose()?;
            let files: Vec<_> = [("input", &input)]
                .into_iter()
                .chain(answer.as_ref().map(|answer| ("answer", answer)))
                .collect();
            self.workspace.cache.put_files(CacheFolder::CASES, &key, &files)
        })
    }
}

/// Covers everything that the input and the answer depend on.
fn cache_key(
    problem: &Problem,
    generator: &Generator,
    plan: Plan,
    seed: u64,
    solution: Option<&Program>,
) -> String {
    let origin = match generator {
        Generator::Described(described) => {
            let finish = described.finish.as_ref().map(|program| &program.key);
            let version = env!("CARGO_PKG_VERSION");
            format!("{} {:?} {finish:?} {version}", **described.description, described.signature)
        }
        Generator::Program(program, _) => program.key.clone(),
    };
    let settings = &problem.settings;
    let files = format!("{:?} {:?} {}", settings.input_file, settings.output_file, settings.raw);
    let solution_key = solution.map(|solution| solution.key.clone()).unwrap_or_default();
    cache::key([origin, files, format!("{plan:?} {seed}"), solution_key])
}
