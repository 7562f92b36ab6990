//! Builds a source as a bundle. If the bundle does not compile, builds the files as they are,
//! because joining them can cause errors that the language's own tool would not report.

use super::{Built, Compiler, Meanwhile, Options};
use crate::base::cache::{self, CacheFolder};
use crate::base::language::Family;
use crate::bundle::{JoinPlan, SOLUTIONS, Source};
use anyhow::Result;
use std::sync::Arc;

impl Compiler<'_> {
    /// Builds a source that has just been loaded. The program's own `source` is the form that
    /// compiled, and is the one to use for later builds.
    pub fn build_loaded(
        &self,
        mut source: Source,
        options: Options,
        meanwhile: Meanwhile,
    ) -> Result<Built> {
        let mut may_lack_crates = false;
        if source.language.family == Family::Rust {
            let manifest = self.workspace.manifest()?;
            may_lack_crates = manifest.has_dependencies || !manifest.is_plain;
            if !manifest.is_plain {
                let packages = self.packages(&source, &manifest)?;
                let plan = JoinPlan::new(&packages, |package| package == SOLUTIONS);
                source = source.rejoin(&plan)?;
            }
        }
        let source = Arc::new(source);
        let make_unbundled = || source.unbundled(may_lack_crates).map(Arc::new);
        let cache = &self.workspace.cache;
        // An entry with this key records that the source compiled only when it was unbundled.
        let needs_unbundling_key = cache::key(["stands", &source.text]);
        if cache.get(CacheFolder::PROGRAMS, &needs_unbundling_key).is_some()
            && let Some(unbundled) = make_unbundled()
            && let Ok(built) = self.build_while(&unbundled, options, meanwhile)
        {
            return Ok(built);
        }
        let bundled = self.build_while(&source, options, meanwhile)?;
        if !matches!(bundled, Built::Rejected(_)) {
            return Ok(bundled);
        }
        let Some(unbundled) = make_unbundled() else { return Ok(bundled) };
        match self.build_while(&unbundled, options, meanwhile) {
            Ok(Built::Program(program)) => {
                cache.put_files(CacheFolder::PROGRAMS, &needs_unbundling_key, &[])?;
                Ok(Built::Program(program))
            }
            // If the first errors differ, joining may have caused the bundle's, so report these.
            Ok(rejected) if first_error(&rejected) != first_error(&bundled) => Ok(rejected),
            Ok(_) => Ok(bundled),
            // Cargo cannot build the library. The bundle's errors already show why.
            Err(_) => {
                self.cancel.check()?;
                Ok(bundled)
            }
        }
    }
}

fn first_error(built: &Built) -> Option<&str> {
    let Built::Rejected(messages) = built else { return None };
    messages.lines().find(|line| line.starts_with("error"))
}
