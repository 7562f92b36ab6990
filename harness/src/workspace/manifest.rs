//! Reads `solutions/Cargo.toml`.

use super::binaries::without_problems;
use super::fields::TomlFile;
use super::{Problem, Warning, Workspace};
use crate::base::files;
use anyhow::Result;
use std::path::PathBuf;

pub struct Manifest {
    pub edition: String,
    /// The keys of `[dependencies]`.
    pub dependencies: Vec<String>,
    /// Whether there are any dependencies, counting those for a single platform.
    pub has_dependencies: bool,
    /// Whether the library is simply `src/lib.rs`, which no feature, build script or `[lib]`
    /// alters.
    pub is_plain: bool,
    /// The file without the problems' binaries.
    pub settings: String,
}

/// The part of a version that all compatible versions share. As in cargo, it runs up to the first
/// number that is not zero.
pub fn series(version: &str) -> Option<String> {
    let parts: Vec<&str> = version.split('.').collect();
    let significant = parts.iter().position(|part| *part != "0")?;
    parts[significant].parse::<u64>().is_ok().then(|| parts[..=significant].join("."))
}

impl Workspace {
    pub(super) fn manifest_path(&self) -> PathBuf {
        self.root.join("solutions/Cargo.toml")
    }

    pub fn manifest(&self) -> Result<Manifest> {
        let path = self.manifest_path();
        let text = if path.exists() { files::read_source(&path)? } else { String::new() };
        let settings = without_problems(&text);
        // If there is a mistake, the whole text is parsed, to get the right line number.
        let file = TomlFile::parse(&path, settings.clone())
            .or_else(|_| TomlFile::parse(&path, text.clone()))?;
        let mut edition = self.edition.clone();
        if let Some(package) =
            file.root().table("package")?.filter(|package| package.table("edition").is_err())
        {
            edition = package.text("edition")?;
        }
        let table = |name: &str| file.root().table(name).ok().flatten();
        let has = |name: &str, key: &str| table(name).is_some_and(|table| table.has(key));
        let keys = file.root().table("dependencies")?.into_iter().flat_map(|table| table.keys());
        let dependencies: Vec<String> = keys.map(str::to_string).collect();
        let library_keys =
            [("features", "default"), ("package", "build"), ("lib", "path"), ("lib", "name")];
        Ok(Manifest {
            edition: edition.unwrap_or("2021".to_string()),
            has_dependencies: !dependencies.is_empty() || file.root().has("target"),
            dependencies,
            is_plain: !library_keys.iter().any(|(name, key)| has(name, key))
                && !path.with_file_name("build.rs").exists(),
            settings,
        })
    }

    pub fn unknown_crates(&self, problem: &Problem) -> Result<Vec<Warning>> {
        let mut keys = problem.settings.crates.clone();
        if !keys.is_empty() {
            let known = self.manifest()?.dependencies;
            let normalised = |name: &str| name.replace('-', "_");
            keys.retain(|key| known.iter().all(|name| normalised(name) != normalised(key)));
        }
        Ok(keys.into_iter().map(Warning::UnknownCrate).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::series;

    #[test]
    fn a_series_ends_at_the_first_number_that_is_not_zero() {
        let known = [("1.2.3", "1"), ("0.14", "0.14"), ("0.4.1-beta.2", "0.4"), ("0.0.7", "0.0.7")];
        for (version, expected) in known {
            assert_eq!(series(version).as_deref(), Some(expected));
        }
        assert_eq!(["", "0", "*", "0.*"].map(series), [None, None, None, None]);
    }
}
