//! Makes the file to submit for a Rust solution: joins it with the crates that its judge lacks,
//! prunes them, and finds what the judge's edition or version of Rust would refuse.

use super::Compiler;
use super::crates::may_use_crates;
use super::diagnostics::Diagnostics;
use super::one_file::{Caution, Destination, Flaw, OneFile};
use crate::base::cache::{self, CacheFolder};
use crate::bundle::{
    CargoPackage, Diagnostic, JoinPlan, Links, NamedPackage, Obstacle, SOLUTIONS, Source,
    apply_compiler_fixes, possible_crate_names, prune_libraries,
};
use crate::leetcode;
use crate::workspace::{Manifest, OnlineJudge, series};
use anyhow::Result;

/// Fixing takes several rounds, because each may let the compiler reach a later pass.
const MAX_FIX_ROUNDS: usize = 6;

/// The lints for code that compiles in a later edition but behaves differently there, each with
/// the edition that made the change.
const CHANGED_MEANINGS: [(&str, &str); 5] = [
    ("2021", "array_into_iter"),
    ("2024", "boxed_slice_into_iter"),
    ("2021", "rust_2021_incompatible_closure_captures"),
    ("2024", "if_let_rescope"),
    ("2024", "tail_expr_drop_order"),
];

impl Compiler<'_> {
    /// Fills in `file` with the joined source, the crates that it links, and any flaw or cautions.
    pub(super) fn join_for_judge(
        &self,
        file: &mut OneFile,
        source: &Source,
        destination: Destination,
    ) -> Result<()> {
        let manifest = self.workspace.manifest()?;
        if source.leetcode.is_some() {
            // This text is printed if it turns out that there is no compiler to ask.
            let packages = [CargoPackage::plain(&self.workspace.library())];
            let plan = JoinPlan { is_for_judge: true, ..JoinPlan::new(&packages, |_| true) };
            file.source = source.clone().rejoin(&plan)?;
        }
        let packages = self.packages_for_judge(source, &manifest)?;
        let is_inlined = |index: usize| needs_inlining(&packages[index], destination);
        let plan = JoinPlan { is_for_judge: true, ..JoinPlan::new(&packages, is_inlined) };
        file.judge_code = source
            .leetcode
            .as_ref()
            .map(|editor| leetcode::rust::surroundings(&editor.callee))
            .unwrap_or_default();

        let edition = source.edition.clone().unwrap_or(manifest.edition);
        let compiles = self.join_in_best_edition(file, source, edition, &plan, destination)?;

        let linked = linked_crates(&file.source.text, &plan);
        let linked_packages = linked.iter().map(|(_, index)| &packages[*index]);
        let obstacles = note_linked_crates(file, source, linked_packages, destination);
        file.source.links = Links::Only(linked);
        file.cautions.extend(self.edition_caution(
            &file.source,
            &packages,
            compiles,
            destination,
        )?);
        if !obstacles.is_empty() {
            let flaw = self.solution_flaw(source, destination)?;
            file.fault = Some(flaw.unwrap_or(Flaw::Obstacles(obstacles)));
        } else if let Some(judge) = destination.judge.filter(|judge| !judge.rust_version.is_empty())
            && let Some(diagnostics) =
                self.diagnostics(&file.source, destination.options().online_judge)?
        {
            let text = file.source.text.clone() + &file.judge_code;
            file.cautions.extend(too_new_for_judge(&diagnostics, &text, judge)?);
        }
        Ok(())
    }

    /// Asks cargo for the packages, unless the manifest is so plain that there is no need. A
    /// failure of cargo is ignored if the source does not seem to use any dependency.
    fn packages_for_judge(
        &self,
        source: &Source,
        manifest: &Manifest,
    ) -> Result<Vec<CargoPackage>> {
        let library_alone = || Ok(vec![CargoPackage::plain(&self.workspace.library())]);
        if manifest.is_plain && !manifest.has_dependencies {
            return library_alone();
        }
        match self.packages(source, manifest) {
            Err(_) if manifest.is_plain && !may_use_crates(source, manifest) => library_alone(),
            packages => packages,
        }
    }

    /// Joins in the user's `edition`, unless the judge lacks that one. Then the judge's last
    /// edition is tried first, and a caution is added if only the user's works.
    /// Returns whether the file compiles.
    fn join_in_best_edition(
        &self,
        file: &mut OneFile,
        source: &Source,
        edition: String,
        plan: &JoinPlan,
        destination: Destination,
    ) -> Result<bool> {
        let mut join = |edition: &str| {
            let mut source = source.clone();
            source.edition = Some(edition.to_string());
            self.join_in_edition(file, &source, plan, destination)
        };
        let lacks_edition =
            |judge: &&OnlineJudge| judge.editions.iter().all(|accepted| accepted.0 != edition);
        let judge = destination.judge.filter(lacks_edition);
        let Some((judge, judge_edition)) =
            judge.and_then(|judge| Some((judge, judge.editions.last()?)))
        else {
            return Ok(join(&edition)?.is_none());
        };
        let Some(error) = join(&judge_edition.0)? else { return Ok(true) };
        let compiles = join(&edition)?.is_none();
        if compiles {
            let setting = format!("edition {}", judge_edition.0);
            file.cautions.push(Caution::Refused { judge: judge.name.clone(), setting, error });
        }
        Ok(compiles)
    }

    /// Warns if the user's oldest crate fails, or behaves differently, in the file's later edition.
    fn edition_caution(
        &self,
        joined: &Source,
        packages: &[CargoPackage],
        compiles: bool,
        destination: Destination,
    ) -> Result<Option<Caution>> {
        let file_edition = joined.edition.clone().unwrap_or_default();
        let user_crates =
            packages.iter().skip(SOLUTIONS + 1).filter(|package| !package.is_published);
        let oldest = user_crates.map(|package| package.edition.clone()).min();
        let has_library = joined.user_length < joined.text.len();
        let Some(oldest) = oldest.filter(|oldest| has_library && *oldest < file_edition) else {
            return Ok(None);
        };
        let mut lines = Vec::new();
        if compiles {
            let mut older = joined.clone();
            older.edition = Some(oldest.clone());
            let diagnostics = self.diagnostics(&older, destination.options().online_judge)?;
            let lints = CHANGED_MEANINGS.iter().filter(|(since, _)| **since <= *file_edition);
            let flags: Vec<&str> = lints.flat_map(|(_, lint)| ["--force-warn", lint]).collect();
            let messages = diagnostics
                .map(|diagnostics| diagnostics.check(&joined.text, &flags))
                .transpose()?;
            let warnings = messages
                .iter()
                .flatten()
                .filter(|diagnostic| flags.contains(&diagnostic.code.as_str()));
            let starts = warnings.filter_map(|diagnostic| Some(diagnostic.places.first()?.start));
            let in_library = starts.filter(|&start| start >= joined.user_length);
            lines.extend(in_library.map(|start| joined.text[..start].split('\n').count()));
            lines.sort();
            lines.dedup();
        }
        let is_affected = !compiles || !lines.is_empty();
        Ok(is_affected.then_some(Caution::LaterEdition {
            edition: oldest,
            file: file_edition,
            lines,
        }))
    }

    /// Joins `source` in its edition, and stores the result in `file`. If that does not compile, it
    /// tries again with the whole of each library. Returns the compiler's first error, if any.
    fn join_in_edition(
        &self,
        file: &mut OneFile,
        source: &Source,
        plan: &JoinPlan,
        destination: Destination,
    ) -> Result<Option<String>> {
        let mut first_failure = None;
        let prunes = destination.reductions.prunes;
        let attempts: &[bool] = if prunes { &[false, true] } else { &[true] };
        for &keeps_all in attempts {
            let mut joined =
                source.clone().rejoin(&JoinPlan { keeps_all, ..plan.clone() })?.alone();
            joined.links = Links::Only(linked_crates(&joined.text, plan));
            let Some(diagnostics) =
                self.diagnostics(&joined, destination.options().online_judge)?
            else {
                file.source = joined;
                return Ok(None);
            };
            let (user_part, library) = joined.text.split_at(joined.user_length);
            let error = match self.fix_and_prune(
                &diagnostics,
                library,
                [user_part, &file.judge_code],
                prunes,
            )? {
                Ok(library) => {
                    joined.text = format!("{user_part}{library}");
                    file.source = joined;
                    return Ok(None);
                }
                Err(error) => error,
            };
            let is_hopeless = library.is_empty();
            if first_failure.is_none() {
                file.source = joined;
                first_failure = Some(error);
            }
            if is_hopeless || self.solution_flaw(source, destination)?.is_some() {
                break;
            }
        }
        Ok(first_failure)
    }

    /// Returns `library`, repaired so that it compiles. If it `prunes`, only the part that the text
    /// around it needs is left.
    /// The inner error is the compiler's first, if no repair is enough.
    fn fix_and_prune(
        &self,
        diagnostics: &Diagnostics,
        library: &str,
        [before, after]: [&str; 2],
        prunes: bool,
    ) -> Result<Result<String, String>> {
        let cache = &self.workspace.cache;
        let key = cache::key([
            if prunes { "pruned" } else { "fixed" },
            &diagnostics.identity(),
            before,
            library,
            after,
        ]);
        if let Some(text) =
            cache.get(CacheFolder::PROGRAMS, &key).and_then(|entry| entry.read("library"))
        {
            return Ok(Ok(text));
        }
        let mut text = [before, library, after].concat();
        let bounds = |text: &str| before.len()..text.len() - after.len();
        for round in 0.. {
            let messages = diagnostics.check(&text, &[])?;
            let Some(error) = first_error(&messages) else { break };
            match apply_compiler_fixes(&text, bounds(&text), &messages)
                .filter(|_| round < MAX_FIX_ROUNDS)
            {
                Some(better) => text = better,
                None => return Ok(Err(error)),
            }
        }
        let mut library = text[bounds(&text)].to_string();
        if prunes && !library.is_empty() {
            library = prune_libraries(&library, [before, after], &mut |text| {
                diagnostics.check(text, &["--cap-lints=warn"])
            })?;
        }
        cache.put_files(CacheFolder::PROGRAMS, &key, &[("library", &library.as_str().into())])?;
        Ok(Ok(library))
    }
}

/// Lists the `linked` crates in `file`, with a caution for each that the judge has in another
/// version. Returns those that the judge lacks and that cannot be inlined either.
fn note_linked_crates<'a>(
    file: &mut OneFile,
    source: &Source,
    linked: impl Iterator<Item = &'a CargoPackage>,
    destination: Destination,
) -> Vec<(String, Obstacle)> {
    let mut obstacles = Vec::new();
    for package in linked {
        let on_judge =
            destination.judge.and_then(|judge| Some((judge, judge.version_of(&package.name)?)));
        let is_unavailable = on_judge.is_none() || !package.is_published;
        if let Some(obstacle) = package.obstacle
            && is_unavailable
            && needs_inlining(package, destination)
        {
            obstacles.push((package.title(), obstacle));
        } else if let Some((judge, version)) = on_judge {
            file.cautions.extend(version_caution(source, judge, package, version));
        }
        file.crates.push(package.title());
    }
    obstacles
}

/// Whether the package should go into the file, instead of being linked by the judge.
fn needs_inlining(package: &CargoPackage, destination: Destination) -> bool {
    let judge_lacks =
        destination.judge.is_some_and(|judge| judge.version_of(&package.name).is_none());
    !package.is_published || judge_lacks || destination.inlines_all
}

fn first_error(messages: &[Diagnostic]) -> Option<String> {
    messages.iter().find(|diagnostic| diagnostic.is_error).map(|error| error.message.clone())
}

/// The crates outside the file that `text` names.
fn linked_crates(text: &str, plan: &JoinPlan) -> Vec<NamedPackage> {
    let mut roots = possible_crate_names(text);
    let inlined =
        (0..plan.packages.len()).filter(|&index| index == SOLUTIONS || plan.inlined[index]);
    let needed = inlined.flat_map(|index| &plan.packages[index].dependencies);
    let mut named: Vec<_> = needed.filter(|(_, index)| !plan.inlined[*index]).collect();
    // If there are two versions of a crate, its name means the one that is not renamed.
    named.sort_by_key(|(name, index)| *name != plan.packages[*index].crate_name);
    named
        .into_iter()
        .filter_map(|&(_, index)| Some((roots.take(&plan.packages[index].crate_name)?, index)))
        .collect()
}

/// Warns if the judge's version of `package`, which is `there`, is incompatible with the local one.
fn version_caution(
    source: &Source,
    judge: &OnlineJudge,
    package: &CargoPackage,
    there: &str,
) -> Option<Caution> {
    (series(&package.version)? != series(there)?).then(|| Caution::OtherVersion {
        judge: judge.name.clone(),
        package: package.name.clone(),
        here: package.version.clone(),
        there: there.to_string(),
        has_stand_ins: !source.renamed_crates.is_empty(),
    })
}

/// Finds what the judge's Rust is too old for. That version's own compiler is asked if rustup has
/// it. Otherwise clippy is, which finds only the newer functions of `std`.
fn too_new_for_judge(
    diagnostics: &Diagnostics,
    text: &str,
    judge: &OnlineJudge,
) -> Result<Vec<Caution>> {
    let name = || judge.name.clone();
    let version = &judge.rust_version;
    if let Some(messages) = diagnostics.check_with_version(text, version)? {
        let refused = |error: String| Caution::Refused {
            judge: name(),
            setting: format!("Rust {version}"),
            error,
        };
        return Ok(first_error(&messages).map(refused).into_iter().collect());
    }
    let mut found = Vec::new();
    for warning in diagnostics.newer_than(text, version)? {
        let code =
            warning.places.first().and_then(|bytes| text.get(bytes.clone())).unwrap_or_default();
        let code = code.split(['(', '\n']).next().unwrap_or_default().to_string();
        let since = warning.message.rsplit('`').nth(1).unwrap_or_default().to_string();
        if !found.contains(&(code.clone(), since.clone())) {
            found.push((code, since));
        }
    }
    let caution = |(code, since): (String, String)| Caution::TooNew {
        judge: name(),
        version: version.clone(),
        code,
        since,
    };
    Ok(found.into_iter().map(caution).collect())
}
