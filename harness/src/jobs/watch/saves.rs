//! Notices saved files, also in a folder that is deleted and made again.

use super::Inbox;
use super::polling::{needs_polling, poll};
use crate::base::paths::{is_ignored_name, real};
use crate::process::Cancel;
use crate::workspace::Workspace;
use anyhow::Result;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

/// How often to look for a missing folder. The system sends no event when it returns.
const LOOK_AGAIN: Duration = Duration::from_millis(200);

/// An inbox that receives the path of each change in `paths`.
pub fn saves_in(
    workspace: &Workspace,
    paths: Vec<PathBuf>,
    interrupt: &Cancel,
) -> Result<Inbox<PathBuf>> {
    let inbox = Inbox::new(interrupt)?;
    let sender = inbox.sender();
    follow_saves(workspace, paths, move |path| sender.send(path))?;
    Ok(inbox)
}

/// Calls `on_change` for each change in `paths`, which are folders or files, for as long as the
/// process lives. The library, the manifests and the `include` folders are always followed too, and
/// so is each file that goes into a program.
pub fn follow_saves(
    workspace: &Workspace,
    mut paths: Vec<PathBuf>,
    on_change: impl Fn(PathBuf) + Send + Sync + 'static,
) -> Result<()> {
    paths.extend(
        ["solutions/src", "solutions/Cargo.toml", "Cargo.toml"]
            .map(|name| workspace.root.join(name)),
    );
    paths.extend(workspace.include_folders());
    let (sender, events) = channel();
    let on_change = Arc::new(on_change);
    let (mut polled, mut paths): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| needs_polling(path));
    let subscription = Subscription::new(&paths, &sender);
    // The system may have no watches left to give.
    if subscription.is_err() {
        polled.append(&mut paths);
    }
    let on_polled_change = Arc::clone(&on_change);
    poll(polled, &paths, workspace.files_read.clone(), move |path| on_polled_change(path));
    let Ok(mut subscription) = subscription else { return Ok(()) };
    std::thread::spawn(move || {
        loop {
            let event = events.recv_timeout(LOOK_AGAIN).ok();
            let has_lost_a_folder =
                event.as_ref().is_some_and(|event| subscription.is_lost_by(event));
            let mut changed = event.map(|event| subscription.changes_in(event)).unwrap_or_default();
            let come_or_gone: Vec<PathBuf> = subscription
                .paths
                .iter()
                .filter(|followed| followed.has_come_or_gone())
                .map(|followed| followed.given.clone())
                .collect();
            if (has_lost_a_folder || !come_or_gone.is_empty())
                && let Ok(renewed) = Subscription::new(&paths, &sender)
            {
                subscription = renewed;
                changed.extend(come_or_gone);
            }
            changed.into_iter().for_each(&*on_change);
        }
    });
    Ok(())
}

struct FollowedPath {
    /// The path as the caller gave it, which is how changes are reported.
    given: PathBuf,
    /// The path with links resolved, which is how events name it. `None` while it is missing.
    real: Option<PathBuf>,
    is_folder: bool,
}

impl FollowedPath {
    fn has_come_or_gone(&self) -> bool {
        self.given.exists() != self.real.is_some()
    }
}

/// The system's watch on the followed paths that exist now. It is renewed when one comes or goes.
struct Subscription {
    _watcher: RecommendedWatcher,
    paths: Vec<FollowedPath>,
}

impl Subscription {
    fn new(paths: &[PathBuf], sender: &Sender<Event>) -> Result<Subscription> {
        let sender = sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Some(event) =
                event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_)))
            {
                _ = sender.send(event);
            }
        })?;
        let follow = |given: &PathBuf| FollowedPath {
            given: given.clone(),
            real: real(given).ok(),
            is_folder: given.is_dir(),
        };
        let paths: Vec<FollowedPath> = paths.iter().map(follow).collect();
        let folders: Vec<&PathBuf> = paths
            .iter()
            .filter(|followed| followed.is_folder)
            .flat_map(|followed| &followed.real)
            .collect();
        // Editors save by replacing a file, which ends a watch on it. So its folder is watched
        // instead.
        let files = paths
            .iter()
            .flat_map(|followed| &followed.real)
            .filter(|path| !folders.iter().any(|folder| path.starts_with(folder)));
        let parents = files.filter_map(|file| Some((file.parent()?, RecursiveMode::NonRecursive)));
        for (folder, mode) in
            parents.chain(folders.iter().map(|folder| (folder.as_path(), RecursiveMode::Recursive)))
        {
            watcher.watch(folder, mode)?;
        }
        Ok(Subscription { _watcher: watcher, paths })
    }

    /// Whether `event` removed or renamed a watched folder. A new folder may have its name already.
    fn is_lost_by(&self, event: &Event) -> bool {
        let holds_a_followed_folder = |path: &PathBuf| {
            self.paths.iter().any(|followed| {
                followed.real.as_ref().is_some_and(|real| {
                    real.starts_with(path) && (followed.is_folder || real != path)
                })
            })
        };
        matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
            && event.paths.iter().any(holds_a_followed_folder)
    }

    /// The followed paths that `event` changed, without editors' temporary files.
    fn changes_in(&self, event: Event) -> Vec<PathBuf> {
        let is_clean =
            |rest: &&Path| !rest.iter().any(|part| is_ignored_name(&part.to_string_lossy()));
        let as_given = |path: &PathBuf| {
            self.paths.iter().find_map(|followed| {
                let rest = path.strip_prefix(followed.real.as_ref()?).ok().filter(is_clean)?;
                Some(followed.given.iter().chain(rest).collect())
            })
        };
        event.paths.iter().filter_map(as_given).collect()
    }
}
