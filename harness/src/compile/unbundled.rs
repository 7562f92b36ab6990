//! Builds a source as a bundle if that compiles, and otherwise unbundled, because joining files can
//! fail where the language's own tool would not.

use super::{Built, Compiler, Options};
use crate::base::cache::{self, CacheFolder};
use crate::base::language::Family;
use crate::bundle::{JoinPlan, SOLUTIONS, Source};
use anyhow::Result;
use std::sync::Arc;

impl Compiler<'_> {
    /// Builds a source that has just been loaded. The program's own `source` is the form that
    /// compiled, and is the one to use for later builds.
    pub fn build_loaded(&self, mut source: Source, options: Options) -> Result<Built> {
        let mut may_lack_crates = false;
        if source.language.family == Family::Rust {
            let manifest = self.workspace.manifest()?;
            may_lack_crates = manifest.has_dependencies || !manifest.is_plain;
            if !manifest.is_plain {
                let packages = self.packages(&source, &manifest)?;
                source = source.rejoin(&JoinPlan::new(&packages, |index| index == SOLUTIONS))?;
            }
        }
        let source = Arc::new(source);
        let unbundled = || source.unbundled(may_lack_crates).map(Arc::new);
        let cache = &self.workspace.cache;
        // An entry with this key records that the source compiled only when it was unbundled.
        let key = cache::key(["stands", &source.text]);
        if let Some(unbundled) = cache.get(CacheFolder::PROGRAMS, &key).and_then(|_| unbundled())
            && let Ok(built) = self.build(&unbundled, options)
        {
            return Ok(built);
        }
        let joined = self.build(&source, options)?;
        let Some(unbundled) = matches!(joined, Built::Rejected(_)).then(unbundled).flatten() else {
            return Ok(joined);
        };
        match self.build(&unbundled, options) {
            Ok(Built::Program(program)) => {
                cache.put_files(CacheFolder::PROGRAMS, &key, &[])?;
                Ok(Built::Program(program))
            }
            // Joining may have added errors of its own.
            Ok(rejected) if first_error(&rejected) != first_error(&joined) => Ok(rejected),
            Ok(_) => Ok(joined),
            // Cargo cannot build the library. The bundle's errors already show why.
            Err(_) => Ok(self.cancel.check().map(|()| joined)?),
        }
    }
}

fn first_error(built: &Built) -> Option<&str> {
    let Built::Rejected(messages) = built else { return None };
    messages.lines().find(|line| line.starts_with("error"))
}
