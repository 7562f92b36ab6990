//! Makes the one file to submit, and proves that it works by compiling it alone.

use super::{Built, Compiler, Options};
use crate::base::language::{Family, Unavailable};
use crate::base::units::Size;
use crate::bundle::{Obstacle, Source};
use crate::workspace::{OnlineJudge, OnlineJudges};
use anyhow::Result;
use std::sync::Arc;

/// The judge and the problem that the file is made for.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub judge: Option<&'a OnlineJudge>,
    /// The problem's limit on the file's size. It overrides the judge's.
    pub source_limit: Option<Size>,
    pub online_judge: bool,
    /// Whether registry crates are inlined even if the judge may have them.
    pub inlines_all: bool,
}

impl Destination<'_> {
    /// The limit on the file's size, with the name of the judge that sets it. There is no name if
    /// the problem sets the limit. With no known judge, the strictest judge's limit applies.
    fn limit(&self) -> Option<(Size, Option<String>)> {
        let judge_limit = match self.judge {
            Some(judge) => judge.source_limit.map(|limit| (limit, Some(judge.name.clone()))),
            None => Some((OnlineJudges::LOWEST_LIMIT, Some(OnlineJudges::STRICTEST.to_string()))),
        };
        self.source_limit.map(|limit| (limit, None)).or(judge_limit)
    }

    pub(super) fn options(&self) -> Options {
        let is_defined = self.judge.is_some_and(|judge| judge.online_judge);
        Options::to_prove(self.online_judge || is_defined)
    }
}

/// The file to submit, and what is known to be wrong with it.
#[derive(Default)]
pub struct OneFile {
    /// Its `text` is the file.
    pub source: Source,
    /// The packages that the judge must have, each with its version.
    pub crates: Vec<String>,
    pub fault: Option<Flaw>,
    pub cautions: Vec<Caution>,
    /// The code that the judge adds to the file, as LeetCode does.
    pub(super) judge_code: String,
}

/// Why the judge would not compile the file.
pub enum Flaw {
    /// The solution itself does not compile. The messages point into the user's files.
    DoesNotCompile(String),
    /// The solution compiles, but the joined file does not. The messages point into that file.
    NotAlone(String),
    /// The solution needs these packages, which the judge lacks and which cannot be inlined.
    Obstacles(Vec<(String, Obstacle)>),
}

/// Something that the judge may refuse, or that could not be checked.
pub enum Caution {
    /// The file is over the limit of this `judge`, or over the problem's if there is none.
    TooLarge { limit: Size, judge: Option<String> },
    /// A file that the solution needs, and that cannot be joined with it.
    LeftOut(String),
    /// The source is in another encoding, and some of its characters are lost in the UTF-8 file.
    NotUtf8,
    /// The judge has an incompatible version of a package.
    OtherVersion {
        judge: String,
        package: String,
        here: String,
        there: String,
        /// Whether the problem has a `crates` setting, which may have chosen the local version.
        has_stand_ins: bool,
    },
    /// The compiler gives this error under `setting`, which is the judge's edition or version.
    Refused { judge: String, setting: String, error: String },
    /// A crate of the user's has this `edition`, and the `file` has a later one. `lines` are the
    /// file's lines that behave differently as a result. If it is empty, the file does not compile.
    LaterEdition { edition: String, file: String, lines: Vec<usize> },
    /// `code` needs the Rust version `since`, and the judge has the older `version`.
    TooNew { judge: String, version: String, code: String, since: String },
    /// No compiler could be asked, for this reason.
    Unproved(String),
}

impl Compiler<'_> {
    pub fn one_file(&self, source: &Source, destination: Destination) -> Result<OneFile> {
        let mut file = OneFile { source: source.alone(), ..OneFile::default() };
        match self.join_and_prove(&mut file, source, destination) {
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
        file.cautions.extend(source.raw_bytes.as_ref().map(|_| Caution::NotUtf8));
        Ok(file)
    }

    /// Joins a Rust solution's crates, strips the file if it is too large, and compiles it.
    fn join_and_prove(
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
            whole.text = text.to_string() + &file.judge_code;
            self.build(&Arc::new(whole), destination.options())
        };
        if let Some(text) =
            destination.limit().and_then(|(limit, _)| file.source.stripped_to(limit))
            && let Built::Program(_) = prove(&text)?
        {
            file.source.text = text;
        } else if let Built::Rejected(messages) = prove(&file.source.text)? {
            file.fault =
                Some(self.solution_flaw(source, destination)?.unwrap_or(Flaw::NotAlone(messages)));
        }
        Ok(())
    }

    /// Returns a flaw if the solution itself does not compile, so that joining is not to blame.
    pub(super) fn solution_flaw(
        &self,
        source: &Source,
        destination: Destination,
    ) -> Result<Option<Flaw>> {
        Ok(match self.build_loaded(source.clone(), destination.options(), &mut |_| {})? {
            Built::Rejected(messages) => Some(Flaw::DoesNotCompile(messages)),
            Built::Program(_) => None,
        })
    }
}
