//! Joins a Rust solution with the crates that its judge lacks, and keeps of them what it uses.

use super::Compiler;
use super::crates::may_use_crates;
use super::diagnostics::Diagnostics;
use super::one_file::{Caution, Destination, Flaw, OneFile};
use crate::base::cache::{self, CacheFolder};
use crate::bundle::{Diagnostic, Joining, Links, OWN, Package, Source, mended, pruned, roots_in};
use crate::workspace::{OnlineJudge, series};
use anyhow::Result;

/// Each round of fixes may let the compiler get to a later pass.
const MAX_MENDS: usize = 6;

/// The lints for code that still compiles in a later edition, and does something else there.
const CHANGED_MEANINGS: [(&str, &str); 3] = [
    ("2021", "rust_2021_incompatible_closure_captures"),
    ("2024", "if_let_rescope"),
    ("2024", "tail_expr_drop_order"),
];

impl Compiler<'_> {
    pub(super) fn join_for_judge(
        &self,
        file: &mut OneFile,
        source: &Source,
        destination: Destination,
    ) -> Result<()> {
        let manifest = self.workspace.manifest()?;
        let plain = || vec![Package::plain(&self.workspace.library())];
        if source.leetcode.is_some() {
            // What is printed if there is no compiler to ask.
            let packages = plain();
            file.source = source
                .clone()
                .joined(&Joining { is_for_judge: true, ..Joining::of(&packages, |_| true) })?;
        }
        let packages = match (manifest.has_dependencies || !manifest.is_plain)
            .then(|| self.packages(source, &manifest))
        {
            None => plain(),
            Some(Err(_)) if manifest.is_plain && !may_use_crates(source, &manifest) => plain(),
            Some(account) => account?,
        };
        let is_lacking = |package: &Package| {
            let judge_lacks =
                destination.judge.is_some_and(|it| it.version_of(&package.name).is_none());
            !package.is_published || judge_lacks || destination.inlines_all
        };
        let joining = Joining {
            is_for_judge: true,
            ..Joining::of(&packages, |index| is_lacking(&packages[index]))
        };
        file.surroundings =
            source.leetcode.as_ref().map(|editor| editor.surroundings()).unwrap_or_default();

        let own = source.edition.clone().unwrap_or(manifest.edition);
        let accepted = destination.judge.map_or(&[][..], |judge| &judge.editions);
        let judges = accepted.last().filter(|_| accepted.iter().all(|edition| edition.0 != own));
        let mut refusal = None;
        let mut error = None;
        for edition in judges.map(|edition| edition.0.clone()).into_iter().chain([own]) {
            let mut source = source.clone();
            source.edition = Some(edition);
            error = self.join_as(file, &source, &joining, destination)?;
            if error.is_none() || refusal.is_some() {
                refusal = refusal.filter(|_| error.is_none());
                break;
            }
            refusal.clone_from(&error);
        }
        if let Some(((judge, edition), error)) = destination.judge.zip(judges).zip(refusal) {
            let setting = format!("edition {}", edition.0);
            file.cautions.push(Caution::Refused { judge: judge.name.clone(), setting, error });
        }

        let linked = linked_by(&file.source.text, &joining);
        let mut obstacles = Vec::new();
        for package in linked.iter().map(|(_, index)| &packages[*index]) {
            let there =
                destination.judge.and_then(|judge| Some((judge, judge.version_of(&package.name)?)));
            match package.obstacle.filter(|_| is_lacking(package)) {
                Some(obstacle) if there.is_none() || !package.is_published => {
                    obstacles.push((package.title(), obstacle))
                }
                _ => {
                    file.cautions.extend(there.and_then(|(judge, version)| {
                        other_version(source, judge, package, version)
                    }))
                }
            }
            file.crates.push(package.title());
        }
        file.source.links = Links::Only(linked);
        let later = self.later_edition(&file.source, &packages, error.is_none(), destination)?;
        file.cautions.extend(later);
        if !obstacles.is_empty() {
            file.fault =
                Some(self.own_fault(source, destination)?.unwrap_or(Flaw::Obstacles(obstacles)));
        } else if let Some(judge) = destination.judge.filter(|judge| !judge.rust_version.is_empty())
            && let Some(diagnostics) =
                self.diagnostics(&file.source, destination.options().online_judge)?
        {
            file.cautions.extend(too_new(
                &diagnostics,
                &(file.source.text.clone() + &file.surroundings),
                judge,
            )?);
        }
        Ok(())
    }

    /// What the user's oldest crate suffers from being in a file of a later edition.
    fn later_edition(
        &self,
        joined: &Source,
        packages: &[Package],
        compiles: bool,
        destination: Destination,
    ) -> Result<Option<Caution>> {
        let file = joined.edition.clone().unwrap_or_default();
        let users = packages.iter().skip(OWN + 1).filter(|package| !package.is_published);
        let oldest = users.map(|package| package.edition.clone()).min();
        let has_library = joined.own_length < joined.text.len();
        let Some(own) = oldest.filter(|own| has_library && *own < file) else { return Ok(None) };
        let mut lines = Vec::new();
        if compiles {
            let mut older = joined.clone();
            older.edition = Some(own.clone());
            let diagnostics = self.diagnostics(&older, destination.options().online_judge)?;
            let lints = CHANGED_MEANINGS.iter().filter(|(since, _)| **since <= *file);
            let flags: Vec<&str> = lints.flat_map(|(_, lint)| ["--force-warn", lint]).collect();
            let said = diagnostics.map(|it| it.ask(&joined.text, &flags)).transpose()?;
            let warnings = said.iter().flatten().filter(|it| flags.contains(&it.code.as_str()));
            let starts = warnings.filter_map(|it| Some(it.places.first()?.start));
            let in_library = starts.filter(|&start| start >= joined.own_length);
            lines.extend(in_library.map(|start| joined.text[..start].split('\n').count()));
            lines.sort();
            lines.dedup();
        }
        Ok((!compiles || !lines.is_empty()).then_some(Caution::LaterEdition { own, file, lines }))
    }

    /// Makes `file` of `source` in that one's edition. Returns the compiler's first error, if any.
    fn join_as(
        &self,
        file: &mut OneFile,
        source: &Source,
        joining: &Joining,
        destination: Destination,
    ) -> Result<Option<String>> {
        let mut first = None;
        for keeps_all in [false, true] {
            let mut joined =
                source.clone().joined(&Joining { keeps_all, ..joining.clone() })?.alone();
            joined.links = Links::Only(linked_by(&joined.text, joining));
            let Some(diagnostics) =
                self.diagnostics(&joined, destination.options().online_judge)?
            else {
                file.source = joined;
                return Ok(None);
            };
            let (own, library) = joined.text.split_at(joined.own_length);
            let error = match self.fitted(&diagnostics, library, [own, &file.surroundings])? {
                Ok(library) => {
                    joined.text = format!("{own}{library}");
                    file.source = joined;
                    return Ok(None);
                }
                Err(error) => error,
            };
            let is_hopeless = library.is_empty();
            if first.is_none() {
                (file.source, first) = (joined, Some(error));
            }
            if is_hopeless || self.own_fault(source, destination)?.is_some() {
                break;
            }
        }
        Ok(first)
    }

    /// What the text around it needs of `library`, or the compiler's first error.
    fn fitted(
        &self,
        diagnostics: &Diagnostics,
        library: &str,
        [before, after]: [&str; 2],
    ) -> Result<Result<String, String>> {
        let cache = &self.workspace.cache;
        let key = cache::key(["fitted", &diagnostics.identity(), before, library, after]);
        if let Some(text) =
            cache.get(CacheFolder::PROGRAMS, &key).and_then(|entry| entry.read("library"))
        {
            return Ok(Ok(text));
        }
        let mut text = [before, library, after].concat();
        let bounds = |text: &str| before.len()..text.len() - after.len();
        for round in 0.. {
            let said = diagnostics.ask(&text, &[])?;
            let Some(error) = first_error(&said) else { break };
            match mended(&text, bounds(&text), &said).filter(|_| round < MAX_MENDS) {
                Some(better) => text = better,
                None => return Ok(Err(error)),
            }
        }
        let mut library = text[bounds(&text)].to_string();
        if !library.is_empty() {
            library = pruned(&library, [before, after], &mut |text| {
                diagnostics.ask(text, &["--cap-lints=warn"])
            })?;
        }
        cache.put_files(CacheFolder::PROGRAMS, &key, &[("library", &library.as_str().into())])?;
        Ok(Ok(library))
    }
}

fn first_error(said: &[Diagnostic]) -> Option<String> {
    said.iter().find(|it| it.is_error).map(|error| error.message.clone())
}

/// The crates outside the file that `text` names, each with the index of its package.
fn linked_by(text: &str, joining: &Joining) -> Vec<(String, usize)> {
    let mut roots = roots_in(text);
    let inlined =
        (0..joining.packages.len()).filter(|&index| index == OWN || joining.inlined[index]);
    let needed = inlined.flat_map(|index| &joining.packages[index].dependencies);
    let mut named: Vec<_> = needed.filter(|(_, index)| !joining.inlined[*index]).collect();
    // Of two versions, the name is that of the one which is not renamed.
    named.sort_by_key(|(name, index)| *name != joining.packages[*index].crate_name);
    named
        .into_iter()
        .filter_map(|&(_, index)| Some((roots.take(&joining.packages[index].crate_name)?, index)))
        .collect()
}

fn other_version(
    source: &Source,
    judge: &OnlineJudge,
    package: &Package,
    there: &str,
) -> Option<Caution> {
    (series(&package.version)? != series(there)?).then(|| Caution::OtherVersion {
        judge: judge.name.clone(),
        package: package.name.clone(),
        here: package.version.clone(),
        there: there.to_string(),
        has_stand_ins: !source.stand_ins.is_empty(),
    })
}

fn too_new(diagnostics: &Diagnostics, text: &str, judge: &OnlineJudge) -> Result<Vec<Caution>> {
    let name = || judge.name.clone();
    let version = &judge.rust_version;
    if let Some(said) = diagnostics.ask_version(text, version)? {
        let refused = |error: String| Caution::Refused {
            judge: name(),
            setting: format!("Rust {version}"),
            error,
        };
        return Ok(first_error(&said).map(refused).into_iter().collect());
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
