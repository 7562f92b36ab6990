//! Loads cases, and remembers which large ones need no cleaning.
//!
//! To find that out takes a pass over the whole file before the solution can start. For a large
//! case that is a noticeable part of a check, and its files seldom change.

use super::Session;
use crate::base::blob::Blob;
use crate::base::cache::{self, CacheFolder};
use crate::base::filesystem::identity;
use crate::base::text::clean;
use crate::base::units::Size;
use crate::judge::Test;
use crate::workspace::{Answer, Case, Problem};
use anyhow::Result;
use std::path::Path;

/// A smaller case is read through in less time than it takes to ask the cache.
const LARGE: Size = Size::mib(4);

impl Session<'_> {
    /// Does what [`Test::load`] does, but sooner for a large case that was loaded before.
    pub fn load_test(&self, problem: &Problem, case: &Case) -> Result<Test> {
        if let [answer] = &case.answers[..]
            && self.are_large_and_clean([&case.input, answer]).unwrap_or(false)
        {
            return Ok(Test {
                name: case.name.clone(),
                input: Blob::open(&case.input)?,
                answer: Some(Answer::as_it_is(Blob::open(answer)?)),
            });
        }
        Test::load(problem, case)
    }

    fn are_large_and_clean(&self, [input, answer]: [&Path; 2]) -> Result<bool> {
        let identities = [identity(input)?, identity(answer)?];
        if identities.iter().all(|(_, length, _)| *length < LARGE.0) {
            return Ok(false);
        }
        let cache = &self.workspace.cache;
        let key = cache::key([format!("clean {input:?} {identities:?}")]);
        if cache.get(CacheFolder::CASES, &key).is_some() {
            return Ok(true);
        }
        let are_clean =
            clean::is_plain(&Blob::open(input)?)? && clean::is_plain(&Blob::open(answer)?)?;
        if are_clean {
            cache.put_files(CacheFolder::CASES, &key, &[])?;
        }
        Ok(are_clean)
    }
}
