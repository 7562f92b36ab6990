//! Solutions that are kept with the verdict they must get.

use super::Problem;
use super::expectation::Expectation;
use super::keys::innermost;
use crate::base::files::entries;
use crate::base::paths::name_of;
use anyhow::Result;
use std::path::PathBuf;

pub struct Submission {
    /// Its path below `submissions/`.
    pub name: String,
    pub path: PathBuf,
    /// `None` if neither the settings nor the folder's name give one.
    pub expectation: Option<Expectation>,
}

impl Problem {
    pub fn submissions(&self) -> Result<Vec<Submission>> {
        let mut submissions = Vec::new();
        for folder in entries(&self.folder.join("submissions"))? {
            for path in entries(&folder)? {
                let name = format!("{}/{}", name_of(&folder), name_of(&path));
                let stated = innermost(&self.settings.submissions, &name).cloned();
                submissions.push(Submission {
                    name,
                    path,
                    expectation: stated.or(Expectation::of_folder(&name_of(&folder))),
                });
            }
        }
        Ok(submissions)
    }
}
