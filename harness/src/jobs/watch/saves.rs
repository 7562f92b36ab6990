//! Notices saves, also in a folder that vanishes and returns.

use crate::base::paths::{is_litter, real, shown};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

/// How often to look for a folder that is missing, since nothing tells of its return.
const LOOK_AGAIN: Duration = Duration::from_millis(200);

/// Tells `saved` of each change in `places`, which are folders or files, and in the library and the
/// manifests, for as long as the process lives.
pub fn follow_saves(
    workspace: &Workspace,
    mut places: Vec<PathBuf>,
    saved: impl Fn(PathBuf) + Send + 'static,
) -> Result<()> {
    places.extend(
        ["solutions/src", "solutions/Cargo.toml", "Cargo.toml"]
            .map(|name| workspace.root.join(name)),
    );
    places.extend(workspace.include_folders());
    let (sender, events) = channel();
    let mut armed = Armed::new(&places, &sender)?;
    std::thread::spawn(move || {
        loop {
            let event = events.recv_timeout(LOOK_AGAIN).ok();
            let has_lost_a_folder = event.as_ref().is_some_and(|event| armed.is_lost_by(event));
            let mut changed = event.map(|event| armed.changes_in(event)).unwrap_or_default();
            let moved: Vec<PathBuf> = armed
                .places
                .iter()
                .filter(|place| place.has_moved())
                .map(|place| place.given.clone())
                .collect();
            if (has_lost_a_folder || !moved.is_empty())
                && let Ok(again) = Armed::new(&places, &sender)
            {
                armed = again;
                changed.extend(moved);
            }
            changed.into_iter().for_each(&saved);
        }
    });
    Ok(())
}

struct Place {
    given: PathBuf,
    /// What events call it. `None` while it is missing.
    real: Option<PathBuf>,
    is_folder: bool,
}

impl Place {
    fn has_moved(&self) -> bool {
        self.given.exists() != self.real.is_some()
    }
}

/// A watch on the places that exist now.
struct Armed {
    _watcher: RecommendedWatcher,
    places: Vec<Place>,
}

impl Armed {
    fn new(places: &[PathBuf], sender: &Sender<Event>) -> Result<Armed> {
        let sender = sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Some(event) =
                event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_)))
            {
                _ = sender.send(event);
            }
        })?;
        let place = |given: &PathBuf| Place {
            given: given.clone(),
            real: real(given).ok(),
            is_folder: given.is_dir(),
        };
        let places: Vec<Place> = places.iter().map(place).collect();
        let folders: Vec<&PathBuf> =
            places.iter().filter(|place| place.is_folder).flat_map(|place| &place.real).collect();
        // Editors replace a file, and a watch on the old one would see no more.
        let files = places
            .iter()
            .flat_map(|place| &place.real)
            .filter(|path| !folders.iter().any(|folder| path.starts_with(folder)));
        let parents = files.filter_map(|file| Some((file.parent()?, RecursiveMode::NonRecursive)));
        for (folder, mode) in
            parents.chain(folders.iter().map(|folder| (folder.as_path(), RecursiveMode::Recursive)))
        {
            watcher
                .watch(folder, mode)
                .with_context(|| format!("cannot watch {}", shown(folder)))?;
        }
        Ok(Armed { _watcher: watcher, places })
    }

    /// Whether a watched folder is gone, though another may have its name already.
    fn is_lost_by(&self, event: &Event) -> bool {
        let holds_a_place = |path: &PathBuf| {
            self.places.iter().any(|place| {
                place
                    .real
                    .as_ref()
                    .is_some_and(|real| real.starts_with(path) && (place.is_folder || real != path))
            })
        };
        matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
            && event.paths.iter().any(holds_a_place)
    }

    fn changes_in(&self, event: Event) -> Vec<PathBuf> {
        let is_clean = |rest: &&Path| !rest.iter().any(|part| is_litter(&part.to_string_lossy()));
        let as_given = |path: &PathBuf| {
            self.places.iter().find_map(|place| {
                let rest = path.strip_prefix(place.real.as_ref()?).ok().filter(is_clean)?;
                Some(place.given.iter().chain(rest).collect())
            })
        };
        event.paths.iter().filter_map(as_given).collect()
    }
}
