//! The files that go with a source to its compiler, and what one file can carry of them.

use super::{LineMap, SearchPaths, Source, c, java, python};
use crate::base::files::read_source;
use crate::base::language::Family;
use crate::base::paths::relative_name;
use anyhow::Result;
use std::path::{Path, PathBuf};

impl Source {
    /// `others` are the rest of the program's folder.
    pub(super) fn add_companions(
        &mut self,
        others: &[PathBuf],
        around: &SearchPaths,
    ) -> Result<()> {
        for other in others.iter().filter(|_| self.language.family != Family::Rust) {
            let mut name = relative_name(&self.path, other);
            if name == self.name {
                name.insert(0, '_');
            }
            let text = match self.language.family {
                Family::C => c::inline(other, &c::read(other)?, around.headers)?.text,
                _ => read_source(other)?,
            };
            self.companions.push((name, text));
        }
        self.add_imported(around)
    }

    fn add_imported(&mut self, around: &SearchPaths) -> Result<()> {
        let imports = match self.language.family {
            Family::Python => python::imports,
            Family::Java if self.path.is_file() => java::imports,
            _ => return Ok(()),
        };
        let own = self.entry.parent().unwrap_or(Path::new(""));
        let folders = || [own].into_iter().chain(around.headers.iter().map(PathBuf::as_path));
        let mut unread = vec![(self.name.clone(), self.text.clone())];
        while let Some((user, users_text)) = unread.pop() {
            for name in imports(&user, &users_text) {
                if name != self.name
                    && self.companions.iter().all(|(known, _)| *known != name)
                    && let Some(path) = folders().map(|it| it.join(&name)).find(|it| it.is_file())
                    && let text = read_source(&path)?
                    && (self.language.family != Family::Java
                        || java::is_used_by(&users_text, &text))
                {
                    unread.push((name.clone(), text.clone()));
                    self.companions.push((name, text));
                }
            }
        }
        Ok(())
    }

    fn can_carry(&self, name: &str) -> bool {
        match self.language.family {
            Family::Python => name.ends_with(".py") && self.language.name != "python2",
            Family::Java => name.ends_with(".java"),
            _ => false,
        }
    }

    /// The source as a judge gets it: with no file beside it, and no map to the user's.
    pub fn alone(&self) -> Source {
        let mut carried = self.companions.clone();
        carried.retain(|(name, _)| self.can_carry(name));
        let mut alone =
            Source { map: LineMap::default(), companions: Vec::new(), saved: None, ..self.clone() };
        if !carried.is_empty() {
            let join =
                if self.language.family == Family::Java { java::joined } else { python::joined };
            alone.text = join(&self.text, &carried);
            alone.own_length = alone.text.len();
        }
        alone
    }

    /// The files that [`alone`](Self::alone) lacks.
    pub fn left_out(&self) -> impl Iterator<Item = String> {
        self.companions.iter().map(|(name, _)| name.clone()).filter(|name| !self.can_carry(name))
    }
}
