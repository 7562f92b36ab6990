//! Notices saves, and cancels the run that they make out of date.

use crate::paths::{is_litter, shown};
use crate::process::Cancel;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// One save is several events, such as a rename, a write and a change of mode.
const QUIET: Duration = Duration::from_millis(25);

pub struct Saves {
    _watcher: RecommendedWatcher,
    changes: Receiver<PathBuf>,
    interrupt: Cancel,
    /// Set by the next change.
    current: Arc<Mutex<Cancel>>,
}

impl Saves {
    /// Watches `places`, which are folders or files, and the library and the manifests.
    pub fn new(
        workspace: &Workspace,
        mut places: Vec<PathBuf>,
        interrupt: &Cancel,
    ) -> Result<Saves> {
        places.extend(
            ["solutions/src", "solutions/Cargo.toml", "Cargo.toml"]
                .map(|name| workspace.root.join(name)),
        );
        let places: Vec<PathBuf> =
            places.iter().filter_map(|place| place.canonicalize().ok()).collect();
        let (current, (sender, changes)) = (Arc::new(Mutex::new(interrupt.child()?)), channel());
        let (wanted, to_cancel) = (places.clone(), Arc::clone(&current));
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let Some(event) =
                    event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_)))
                else {
                    return;
                };
                let is_clean =
                    |rest: &Path| !rest.iter().any(|part| is_litter(&part.to_string_lossy()));
                for path in event.paths.into_iter().filter(|path| {
                    wanted.iter().any(|place| path.strip_prefix(place).is_ok_and(is_clean))
                }) {
                    let current = to_cancel.lock().unwrap_or_else(PoisonError::into_inner);
                    _ = sender.send(path);
                    current.set();
                }
            })?;
        for place in &places {
            // Editors replace a file, and a watch on the old one would see no more.
            let (folder, mode) = if place.is_dir() {
                (place.as_path(), RecursiveMode::Recursive)
            } else {
                (place.parent().unwrap_or(place), RecursiveMode::NonRecursive)
            };
            if place.is_dir()
                || !places.iter().any(|other| other.is_dir() && place.starts_with(other))
            {
                watcher
                    .watch(folder, mode)
                    .with_context(|| format!("cannot watch {}", shown(folder)))?;
            }
        }
        Ok(Saves { _watcher: watcher, changes, interrupt: interrupt.clone(), current })
    }

    /// The flag for a run that starts now.
    pub fn cancel(&self) -> Cancel {
        self.current.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Waits until something has been saved since the last call, and returns the paths in order.
    pub fn next(&self) -> Result<Vec<PathBuf>> {
        self.cancel().wait()?;
        let mut paths = Vec::new();
        while self.interrupt.check().is_ok()
            && let Ok(path) = self.changes.recv_timeout(QUIET)
        {
            paths.push(path);
        }
        self.interrupt.check()?;
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        paths.extend(self.changes.try_iter());
        *current = self.interrupt.child()?;
        Ok(paths)
    }
}
