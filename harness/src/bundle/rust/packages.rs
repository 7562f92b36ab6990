//! What cargo reports about the `solutions` package and the packages that it depends on.

use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The index of `solutions` in a list of packages.
pub const SOLUTIONS: usize = 0;

/// The name by which code refers to a package's library, and that package's index in the list.
pub type NamedPackage = (String, usize);

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct CargoPackage {
    pub name: String,
    pub version: String,
    /// Whether the package is from a registry, so that a judge may have it.
    pub is_published: bool,
    pub folder: PathBuf,
    pub licence: String,
    pub repository: String,
    /// The name of the package's library in code, or empty if it has no library.
    pub crate_name: String,
    /// The library's first file, or empty if it has no library.
    pub root: PathBuf,
    pub edition: String,
    /// Its features and the options that its build script set, each as `--cfg` takes it.
    pub cfgs: Vec<String>,
    /// The variables that `env!` can read in this package, each with its value.
    pub environment: Vec<(String, String)>,
    pub obstacle: Option<Obstacle>,
    pub dependencies: Vec<NamedPackage>,
    /// The files of the built library, as cargo names them.
    pub files: Vec<PathBuf>,
    /// The folders of the native libraries that it links.
    pub native_folders: Vec<String>,
}

/// Why a package cannot become part of one file.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Obstacle {
    ProceduralMacro,
    /// Its build script links code in another language.
    NativeCode,
}

impl CargoPackage {
    /// Describes `solutions` as the harness creates it, for which cargo need not be asked.
    pub fn plain(root: &Path) -> CargoPackage {
        let name = "solutions".to_string();
        CargoPackage {
            crate_name: name.clone(),
            name,
            root: root.to_path_buf(),
            ..CargoPackage::default()
        }
    }

    /// Its name and its version.
    pub fn title(&self) -> String {
        format!("{} {}", self.name, self.version)
    }
}

/// The crates that a solution may name: the dependencies of `solutions`, and its library.
pub fn crates_in_scope(packages: &[CargoPackage]) -> Vec<NamedPackage> {
    let solutions = &packages[SOLUTIONS];
    let library = solutions.root.is_file().then(|| (solutions.crate_name.clone(), SOLUTIONS));
    solutions.dependencies.iter().cloned().chain(library).collect()
}
