//! Makes the one file to submit, and proves it by compiling it alone.

use super::{Built, Compiler, Options};
use crate::base::language::{Family, Unavailable};
use crate::base::units::Size;
use crate::bundle::{Obstacle, Source};
use crate::workspace::{OnlineJudge, OnlineJudges};
use anyhow::Result;
use std::sync::Arc;

/// What the file is made for.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub judge: Option<&'a OnlineJudge>,
    /// The problem's own, which comes before the judge's.
    pub source_limit: Option<Size>,
    pub online_judge: bool,
    /// Registry crates go in even if the judge may have them.
    pub inlines_all: bool,
}

impl Destination<'_> {
    /// The most that the file should hold, and the judge that says so, unless the problem does.
    fn limit(&self) -> Option<(Size, Option<String>)> {
        let judges = match self.judge {
            Some(judge) => judge.source_limit.map(|limit| (limit, Some(judge.name.clone()))),
            None => Some((OnlineJudges::LOWEST_LIMIT, Some(OnlineJudges::STRICTEST.to_string()))),
        };
        self.source_limit.map(|limit| (limit, None)).or(judges)
    }

    pub(super) fn options(&self) -> Options {
        let is_defined = self.judge.is_some_and(|judge| judge.online_judge);
        Options::to_prove(self.online_judge || is_defined)
    }
}

#[derive(Default)]
pub struct OneFile {
    /// Its `text` is the file.
    pub source: Source,
    /// The packages that the judge must have, each with its version.
    pub crates: Vec<String>,
    pub fault: Option<Flaw>,
    pub cautions: Vec<Caution>,
    /// What the judge adds to it.
    pub(super) surroundings: String,
}

/// Why the judge would not compile the file.
pub enum Flaw {
    /// With the compiler's messages about the user's files.
    DoesNotCompile(String),
    /// The solution compiles, and the file does not: these messages are about the file.
    NotAlone(String),
    /// Packages that it needs, and that cannot be inlined.
    Obstacles(Vec<(String, Obstacle)>),
}

/// What the judge may refuse, or what could not be made sure of.
pub enum Caution {
    /// With the judge whose limit it is, unless it is the problem's.
    TooLarge {
        limit: Size,
        judge: Option<String>,
    },
    /// A file that the solution needs, and that cannot be joined with it.
    LeftOut(String),
    /// The file is UTF-8, and so lacks some characters of the source.
    NotUtf8,
    OtherVersion {
        judge: String,
        package: String,
        here: String,
        there: String,
        /// The problem's `crates` may have chosen this version.
        has_stand_ins: bool,
    },
    /// `setting` is the judge's edition or version, under which the compiler gives this error.
    Refused {
        judge: String,
        setting: String,
        error: String,
    },
    /// A crate of the user's has its `own` edition, and the `file` a later one. With the file's
    /// lines that then do something else; with none, the file does not compile.
    LaterEdition {
        own: String,
        file: String,
        lines: Vec<usize>,
    },
    TooNew {
        judge: String,
        version: String,
        code: String,
        since: String,
    },
    /// With the reason why no compiler could be asked.
    Unproved(String),
}

impl Compiler<'_> {
    pub fn one_file(&self, source: &Source, destination: Destination) -> Result<OneFile> {
        let mut file = OneFile { source: source.alone(), ..OneFile::default() };
        match self.complete(&mut file, source, destination) {
            Err(error) if error.is::<Unavailable>() => {
                file.cautions.push(Caution::Unproved(error.to_string()))
            }
            other => other?,
        }
        if matches!(file.fault, Some(Flaw::DoesNotCompile(_))) {
            file.cautions.retain(|caution| !matches!(caution, Caution::LaterEdition { .. }));
        }
        let size = Size(file.source.text.len() as u64);
        let exceeded = destination.limit().filter(|(limit, _)| size > *limit);
        file.cautions.extend(exceeded.map(|(limit, judge)| Caution::TooLarge { limit, judge }));
        file.cautions.extend(source.left_out().map(Caution::LeftOut));
        file.cautions.extend(source.saved.as_ref().map(|_| Caution::NotUtf8));
        Ok(file)
    }

    fn complete(
        &self,
        file: &mut OneFile,
        source: &Source,
        destination: Destination,
    ) -> Result<()> {
        if source.language.family == Family::Rust {
            self.join_for_judge(file, source, destination)?;
        }
        if file.fault.is_some() {
            return Ok(());
        }
        let prove = |text: &str| {
            let mut whole = file.source.clone();
            whole.text = text.to_string() + &file.surroundings;
            self.build(&Arc::new(whole), destination.options())
        };
        if let Some(text) =
            destination.limit().and_then(|(limit, _)| file.source.stripped_to(limit))
            && let Built::Program(_) = prove(&text)?
        {
            file.source.text = text;
        } else if let Built::Rejected(messages) = prove(&file.source.text)? {
            file.fault =
                Some(self.own_fault(source, destination)?.unwrap_or(Flaw::NotAlone(messages)));
        }
        Ok(())
    }

    /// Whether the solution is to blame, and not the joining.
    pub(super) fn own_fault(
        &self,
        source: &Source,
        destination: Destination,
    ) -> Result<Option<Flaw>> {
        Ok(match self.build_loaded(source.clone(), destination.options())? {
            Built::Rejected(messages) => Some(Flaw::DoesNotCompile(messages)),
            Built::Program(_) => None,
        })
    }
}
