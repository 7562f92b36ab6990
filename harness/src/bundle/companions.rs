//! Finds a source's *companions*: the files that its compiler needs beside it, such as Python
//! modules and Java classes. For a judge, it packs them into the one file where that is possible.

use super::{LineMap, SearchPaths, Source, c, java, python};
use crate::base::files::read_source;
use crate::base::language::Family;
use crate::base::paths::relative_name;
use anyhow::Result;
use std::path::{Path, PathBuf};

impl Source {
    /// Adds `others`, which are the other files of the program's folder, and all that is imported.
    pub(super) fn add_companions(
        &mut self,
        others: &[PathBuf],
        search_paths: &SearchPaths,
    ) -> Result<()> {
        for other in others.iter().filter(|_| self.language.family != Family::Rust) {
            let mut name = relative_name(&self.path, other);
            if name == self.name {
                name.insert(0, '_');
            }
            let text = match self.language.family {
                Family::C => c::inline(other, &c::read(other)?, search_paths.headers)?.text,
                _ => read_source(other)?,
            };
            self.companions.push((name, text));
        }
        self.add_imported(search_paths)
    }

    /// Adds the local files that the source imports, directly or through each other.
    fn add_imported(&mut self, search_paths: &SearchPaths) -> Result<()> {
        let imports = match self.language.family {
            Family::Python => python::imports,
            Family::Java if self.path.is_file() => java::imports,
            _ => return Ok(()),
        };
        let folder = self.entry.parent().unwrap_or(Path::new(""));
        let find_file = |name: &str| {
            let folders =
                [folder].into_iter().chain(search_paths.headers.iter().map(PathBuf::as_path));
            folders.map(|folder| folder.join(name)).find(|path| path.is_file())
        };
        let mut unread = vec![(self.name.clone(), self.text.clone())];
        while let Some((importer, importer_text)) = unread.pop() {
            for name in imports(&importer, &importer_text) {
                if name == self.name || self.companions.iter().any(|(known, _)| *known == name) {
                    continue;
                }
                let Some(path) = find_file(&name) else { continue };
                let text = read_source(&path)?;
                if self.language.family != Family::Java || java::is_used_by(&importer_text, &text) {
                    unread.push((name.clone(), text.clone()));
                    self.companions.push((name, text));
                }
            }
        }
        Ok(())
    }

    /// Whether the companion called `name` can be packed into the one file.
    fn can_carry(&self, name: &str) -> bool {
        match self.language.family {
            Family::Python => name.ends_with(".py") && self.language.name != "python2",
            Family::Java => name.ends_with(".java"),
            _ => false,
        }
    }

    /// Returns the source as a judge gets it: one file, with no companions and no line map.
    pub fn alone(&self) -> Source {
        let mut carried = self.companions.clone();
        carried.retain(|(name, _)| self.can_carry(name));
        let mut alone = Source {
            map: LineMap::default(),
            companions: Vec::new(),
            raw_bytes: None,
            is_alone: true,
            ..self.clone()
        };
        if !carried.is_empty() {
            let join =
                if self.language.family == Family::Java { java::joined } else { python::joined };
            alone.text = join(&self.text, &carried);
            alone.user_length = alone.text.len();
        }
        alone
    }

    /// The names of the companions that [`alone`](Self::alone) cannot pack into the file.
    pub fn left_out(&self) -> impl Iterator<Item = String> {
        self.companions.iter().map(|(name, _)| name.clone()).filter(|name| !self.can_carry(name))
    }
}
