//! Cargo's account of the `solutions` package, and of the packages that it depends on.

use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The index of `solutions` in a list of packages. The others refer to each other by index too.
pub const OWN: usize = 0;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    /// It is from a registry, so a judge may have it.
    pub is_published: bool,
    pub folder: PathBuf,
    pub licence: String,
    pub repository: String,
    /// Its library's name in code, and its first file. Both are empty if it has none.
    pub crate_name: String,
    pub root: PathBuf,
    pub edition: String,
    /// Its features and what its build script set, each as `--cfg` takes it.
    pub cfgs: Vec<String>,
    /// What `env!` finds in it.
    pub environment: Vec<(String, String)>,
    pub obstacle: Option<Obstacle>,
    /// Each with the name that this package has for it.
    pub dependencies: Vec<(String, usize)>,
    /// The built library, and the folders of the native ones that it needs.
    pub file: Option<PathBuf>,
    pub native_folders: Vec<String>,
}

/// Why a package cannot become part of one file.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Obstacle {
    ProceduralMacro,
    /// Its build script links code in another language.
    NativeCode,
}

impl Package {
    /// `solutions` as the harness makes it, of which cargo has nothing more to tell.
    pub fn plain(root: &Path) -> Package {
        let name = "solutions".to_string();
        Package { crate_name: name.clone(), name, root: root.to_path_buf(), ..Package::default() }
    }

    /// Its name and its version.
    pub fn title(&self) -> String {
        format!("{} {}", self.name, self.version)
    }
}

/// The crates that a solution may name: the dependencies of `solutions`, and its library.
pub fn in_scope(packages: &[Package]) -> Vec<(String, usize)> {
    let own = &packages[OWN];
    let library = own.root.is_file().then(|| (own.crate_name.clone(), OWN));
    own.dependencies.iter().cloned().chain(library).collect()
}
